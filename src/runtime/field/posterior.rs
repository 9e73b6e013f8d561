//! The law of z = (X − y)/σ given y, from which every field follows, and sums of such laws.

use super::runtime::field::support::SeriesRows;
use super::runtime::linear::{distance, dot, max_norm, norm};

/// Absolute errors in log p, σs, σ²H and σ²ṡ.
pub type Errors = [f64; 4];

/// How far a piece's ‖z‖² may be from its mean, and its mass from its centre. Empirical.
const SQUARE_SPREAD: f64 = 20.0;
const SPREAD: f64 = 5.0;

/// The fields of a piece of the support or of all of it, in units of σ.
#[derive(Clone, Debug)]
pub struct Posterior {
    pub rows: SeriesRows,
    /// Laid out as `rows` says.
    pub values: Vec<f64>,
}

fn trace(matrix: &[f64], size: usize) -> f64 {
    (0..size).map(|a| matrix[a * (size + 1)]).sum()
}

impl Posterior {
    /// Room for the values, and for y, which is appended to those of a result.
    pub fn empty_values(rows: SeriesRows) -> Vec<f64> {
        Vec::with_capacity(rows.total() + rows.ambient)
    }

    /// The result where nothing could be computed.
    pub fn unknown(ambient: usize) -> Self {
        let rows = SeriesRows { ambient };
        let mut values = Self::empty_values(rows);
        values.resize(rows.total(), f64::NAN);
        Self { rows, values }
    }

    /// log ∫ exp(−‖z‖²/2) dq.
    pub fn log_mass(&self) -> f64 {
        self.values[0]
    }

    /// σs = E z.
    pub fn score(&self) -> &[f64] {
        &self.values[self.rows.score()]
    }

    /// σ²H = Cov z − I.
    pub fn hessian(&self) -> &[f64] {
        &self.values[self.rows.hessian()]
    }

    /// σ²ṡ = Cov(z, ‖z‖²) − 2E z.
    pub fn score_dot(&self) -> &[f64] {
        &self.values[self.rows.score_dot()]
    }

    pub fn errors(&self) -> Errors {
        std::array::from_fn(|field| self.values[self.rows.errors().start + field])
    }

    pub fn add_errors(&mut self, errors: Errors) {
        for (total, error) in self.values[self.rows.errors()].iter_mut().zip(errors) {
            *total += error;
        }
    }

    /// Allows for a relative error in each field, which matters where two pieces cancel.
    pub fn add_rounding(&mut self, share: f64) {
        self.add_errors(
            [1.0, max_norm(self.score()), max_norm(self.hessian()), max_norm(self.score_dot())]
                .map(|x| share * x),
        );
    }

    /// What a share of the mass does to the fields if it is wrong. It lies `distance` from the mean,
    /// where ‖z‖ is about `radius`.
    pub fn misplaced(&self, share: f64, distance: f64, radius: f64) -> Errors {
        if share == 0.0 {
            return [0.0; 4];
        }
        // Two bounds on ‖z‖² − E‖z‖². The second serves on a medial axis, where the distance is large.
        let by_distance = distance * (distance + 2.0 * norm(self.score()));
        let by_radius = (radius * radius - self.heat() - self.rows.ambient as f64).abs() + SQUARE_SPREAD;
        [1.0, distance, distance * distance, distance * by_distance.min(by_radius)].map(|x| share * x)
    }

    /// The largest of `errors` relative to its field, or infinity if anything is not a number.
    /// `resolution` is σ/D, below which a score counts as zero.
    pub fn relative(&self, errors: Errors, resolution: f64) -> f64 {
        let score = max_norm(self.score()).max(resolution);
        let hessian = max_norm(self.hessian()).max(resolution * resolution);
        let scales = [1.0, score, hessian, max_norm(self.score_dot()).max(score)];
        let is_known = self.values.iter().chain(&errors).all(|value| value.is_finite());
        let worst =
            errors.iter().zip(scales).fold(0.0, |worst: f64, (error, scale)| worst.max(error / scale));
        if is_known { worst } else { f64::INFINITY }
    }

    /// Whether the two differ by no more than their errors allow.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let fields = [0..1, self.rows.score(), self.rows.hessian(), self.rows.score_dot()];
        fields.into_iter().zip(self.errors()).zip(other.errors()).all(|((mut rows, ours), theirs)| {
            rows.all(|row| (self.values[row] - other.values[row]).abs() <= ours + theirs)
        })
    }

    /// σ ∂log p/∂σ, by the heat equation.
    fn heat(&self) -> f64 {
        trace(self.hessian(), self.rows.ambient) + dot(self.score(), self.score())
    }

    /// The fields of one or more disjoint pieces, together.
    pub fn sum(pieces: &[Self]) -> Self {
        let moments: Vec<_> = pieces.iter().map(Moments::of).collect();
        let mut whole = Moments::sum(moments.iter(), pieces[0].rows.ambient).posterior();
        for piece in pieces {
            whole.add_errors(whole.inherited(piece));
        }
        whole
    }

    /// The errors that one of its pieces causes in this sum.
    fn inherited(&self, piece: &Self) -> Errors {
        let [mass, score, hessian, score_dot] = piece.errors();
        let (mass, apart) = (mass.exp_m1(), distance(piece.score(), self.score()));
        let mean = score + mass * apart;
        let heat = self.rows.ambient as f64 * hessian + 2.0 * norm(piece.score()) * score;
        let errors = [
            mass,
            mean,
            hessian + apart * (score + mean) + mass * distance(piece.hessian(), self.hessian()),
            score_dot
                + mass * distance(piece.score_dot(), self.score_dot())
                + mean * (piece.heat() - self.heat()).abs()
                + apart * heat,
        ];
        errors.map(|error| error * (piece.log_mass() - self.log_mass()).exp())
    }
}

/// Hermite moments of ζ = z − `centre` under a signed measure, each divided by exp(`log_scale`).
///
/// They are the integrals of 1, ζ, ζζᵀ − I and ζ(‖ζ‖² − d − 2). All but the first vanish for a standard
/// normal ζ, so a small Hessian is never the difference of a covariance and I.
#[derive(Clone, Debug)]
pub struct Moments {
    pub log_scale: f64,
    pub mass: f64,
    ambient: usize,
    /// The centre, and then the other three moments.
    values: Vec<f64>,
}

impl Moments {
    /// The zero measure.
    pub fn new(log_scale: f64, centre: impl ExactSizeIterator<Item = f64>) -> Self {
        let d = centre.len();
        let mut values = Vec::with_capacity(d * (d + 3));
        values.extend(centre);
        values.resize(d * (d + 3), 0.0);
        Self { log_scale, mass: 0.0, ambient: d, values }
    }

    /// A point mass at z = `centre`.
    pub fn point(log_mass: f64, centre: impl ExactSizeIterator<Item = f64>) -> Self {
        let (d, mut point) = (centre.len(), Self { mass: 1.0, ..Self::new(log_mass, centre) });
        point.parts_mut()[1].iter_mut().step_by(d + 1).for_each(|diagonal| *diagonal = -1.0);
        point
    }

    fn of(piece: &Posterior) -> Self {
        let (score, hessian) = (piece.score(), piece.hessian());
        let mut moments = Self { mass: 1.0, ..Self::new(piece.log_mass(), score.iter().copied()) };
        let [_, second, third] = moments.parts_mut();
        second.copy_from_slice(hessian);
        for ((third, score_dot), row) in
            third.iter_mut().zip(piece.score_dot()).zip(hessian.chunks(score.len()))
        {
            *third = score_dot - 2.0 * dot(row, score);
        }
        moments
    }

    pub fn centre(&self) -> &[f64] {
        &self.values[..self.ambient]
    }

    /// The first, second and third moments.
    pub fn parts(&self) -> [&[f64]; 3] {
        let (first, rest) = self.values[self.ambient..].split_at(self.ambient);
        let (second, third) = rest.split_at(self.ambient * self.ambient);
        [first, second, third]
    }

    pub fn parts_mut(&mut self) -> [&mut [f64]; 3] {
        let (first, rest) = self.values[self.ambient..].split_at_mut(self.ambient);
        let (second, third) = rest.split_at_mut(self.ambient * self.ambient);
        [first, second, third]
    }

    /// The logarithm of the absolute mass.
    pub fn log_mass(&self) -> f64 {
        self.log_scale + self.mass.abs().ln()
    }

    /// How far this measure lies from `mean`, and its root mean square ‖z‖. Where its mass cancels,
    /// the first is still bounded by way of its centre.
    pub fn place(&self, mean: &[f64]) -> [f64; 2] {
        let (centre, [first, second, _]) = (self.centre(), self.parts());
        let offsets = centre.iter().zip(mean).map(|(centre, mean)| centre - mean);
        let centroid = norm(offsets.clone().zip(first).map(|(offset, first)| offset + first / self.mass));
        let excess = (2.0 * dot(centre, first) + trace(second, mean.len())) / self.mass + mean.len() as f64;
        [centroid.min(norm(offsets) + SPREAD), (dot(centre, centre) + excess).sqrt()]
    }

    /// The sum of `terms`, about the centre of the heaviest.
    pub fn sum<'a>(terms: impl Iterator<Item = &'a Self> + Clone, ambient: usize) -> Self {
        let heaviest = terms.clone().map(|term| (term.log_mass(), term)).max_by(|a, b| a.0.total_cmp(&b.0));
        let mut shift = vec![0.0; ambient];
        let (log_scale, centre) = heaviest.map_or((f64::NAN, &shift[..]), |(log, term)| (log, term.centre()));
        let mut sum = Self::new(log_scale, centre.iter().copied());
        for term in terms {
            for ((shift, from), to) in shift.iter_mut().zip(term.centre()).zip(sum.centre()) {
                *shift = from - to;
            }
            sum.add_shifted(term, &shift, (term.log_scale - log_scale).exp());
        }
        sum
    }

    /// Adds `weight` times the moments of ζ + `shift`.
    fn add_shifted(&mut self, term: &Self, shift: &[f64], weight: f64) {
        if weight == 0.0 {
            return;
        }
        let (d, square, [first, second, third]) = (shift.len(), dot(shift, shift), term.parts());
        let radial = trace(second, d) + 2.0 * dot(shift, first) + square * term.mass;
        self.mass += weight * term.mass;
        let [first_sum, second_sum, third_sum] = self.parts_mut();
        for a in 0..d {
            let (moved, row) = (first[a] + shift[a] * term.mass, &second[a * d..][..d]);
            first_sum[a] += weight * moved;
            for b in 0..d {
                second_sum[a * d + b] += weight * (row[b] + moved * shift[b] + shift[a] * first[b]);
            }
            third_sum[a] +=
                weight * (third[a] + 2.0 * dot(row, shift) + square * first[a] + shift[a] * radial);
        }
    }

    /// The fields of this measure, with no errors yet.
    pub fn posterior(&self) -> Posterior {
        let (d, rows) = (self.ambient, SeriesRows { ambient: self.ambient });
        let to_mean: Vec<_> = self.parts()[0].iter().map(|first| -first / self.mass).collect();
        let mut central = Self::new(0.0, self.centre().iter().zip(&to_mean).map(|(z, shift)| z - shift));
        central.add_shifted(self, &to_mean, self.mass.recip());
        let (score, [_, second, third]) = (central.centre(), central.parts());

        let mut values = Posterior::empty_values(rows);
        values.push(self.log_scale + self.mass.ln());
        values.extend(score);
        values.extend((0..d * d).map(|entry| second[entry].midpoint(second[entry % d * d + entry / d])));
        values.extend(third.iter().zip(second.chunks(d)).map(|(third, row)| third + 2.0 * dot(row, score)));
        values.extend([0.0; 4]);
        Posterior { rows, values }
    }
}

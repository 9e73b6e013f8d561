//! The law of z = (X − y)/σ given y, from which every field follows, and sums of such laws.

use crate::runtime::field::metric::{dot, length};
use crate::runtime::support::SeriesRows;

/// Absolute errors in log p, σs, σ²H and σ²ṡ.
pub type Errors = [f64; 4];

/// The fields of a piece of the support or of all of it, in units of σ.
#[derive(Clone, Debug)]
pub struct Posterior {
    pub rows: SeriesRows,
    /// Laid out as `rows` says, with the errors in place of the last terms.
    pub values: Vec<f64>,
}

/// The largest entry in size.
fn size(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |size, value| if value.abs() > size { value.abs() } else { size })
}

impl Posterior {
    /// The result where nothing could be computed.
    pub fn unknown(ambient: usize) -> Self {
        let rows = SeriesRows { ambient };
        Self { rows, values: vec![f64::NAN; rows.total()] }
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
        std::array::from_fn(|field| self.values[self.rows.last_terms().start + field])
    }

    pub fn add_errors(&mut self, errors: Errors) {
        for (total, error) in self.values[self.rows.last_terms()].iter_mut().zip(errors) {
            *total += error;
        }
    }

    /// Allows for a relative error in each field, which matters where two pieces cancel.
    pub fn add_rounding(&mut self, share: f64) {
        self.add_errors(
            [1.0, size(self.score()), size(self.hessian()), size(self.score_dot())].map(|x| share * x),
        );
    }

    /// What a share of the mass does to the fields if it is wrong. It lies `distance` from the mean,
    /// where ‖z‖ is about `radius`.
    pub fn misplaced(&self, share: f64, distance: f64, radius: f64) -> Errors {
        if share == 0.0 {
            return [0.0; 4];
        }
        // Two bounds on ‖z‖² − E‖z‖². The second serves on a medial axis, where the distance is large.
        let by_distance = distance * (distance + 2.0 * length(self.score().iter().copied()));
        let by_radius = (radius * radius - self.heat() - self.rows.ambient as f64).abs() + 20.0;
        [1.0, distance, distance * distance, distance * by_distance.min(by_radius)].map(|x| share * x)
    }

    /// The largest of `errors` relative to its field, or infinity if anything is not a number.
    /// `resolution` is σ/D, below which a score counts as zero.
    pub fn relative(&self, errors: Errors, resolution: f64) -> f64 {
        let score = size(self.score()).max(resolution);
        let hessian = size(self.hessian()).max(resolution * resolution);
        let scales = [1.0, score, hessian, size(self.score_dot()).max(score)];
        let is_known = self.values.iter().chain(&errors).all(|value| value.is_finite());
        let worst =
            errors.iter().zip(scales).fold(0.0, |worst: f64, (error, scale)| worst.max(error / scale));
        if is_known { worst } else { f64::INFINITY }
    }

    /// σ ∂log p/∂σ, by the heat equation.
    fn heat(&self) -> f64 {
        self.hessian().iter().step_by(self.rows.ambient + 1).sum::<f64>() + dot(self.score(), self.score())
    }

    /// The fields of this piece and others, which are disjoint, together.
    pub fn with_others(self, mut pieces: Vec<Self>) -> Self {
        if pieces.is_empty() {
            return self;
        }
        let ambient = self.rows.ambient;
        pieces.push(self);
        let moments: Vec<_> = pieces.iter().map(Moments::of).collect();
        let mut whole = Moments::sum(moments.iter(), ambient).posterior();
        for piece in &pieces {
            whole.add_errors(whole.inherited(piece));
        }
        whole
    }

    /// The errors that one of its pieces causes in this sum.
    fn inherited(&self, piece: &Self) -> Errors {
        let gap = |a: &[f64], b: &[f64]| length(a.iter().zip(b).map(|(a, b)| a - b));
        let [mass, score, hessian, score_dot] = piece.errors();
        let (mass, distance) = (mass.exp_m1(), gap(piece.score(), self.score()));
        let mean = score + mass * distance;
        let heat = self.rows.ambient as f64 * hessian + 2.0 * length(piece.score().iter().copied()) * score;
        let errors = [
            mass,
            mean,
            hessian + distance * (score + mean) + mass * gap(piece.hessian(), self.hessian()),
            score_dot
                + mass * gap(piece.score_dot(), self.score_dot())
                + mean * (piece.heat() - self.heat()).abs()
                + distance * heat,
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
    pub centre: Vec<f64>,
    pub mass: f64,
    pub first: Vec<f64>,
    pub second: Vec<f64>,
    pub third: Vec<f64>,
}

impl Moments {
    /// The zero measure.
    pub fn new(log_scale: f64, centre: Vec<f64>) -> Self {
        let d = centre.len();
        Self {
            log_scale,
            centre,
            mass: 0.0,
            first: vec![0.0; d],
            second: vec![0.0; d * d],
            third: vec![0.0; d],
        }
    }

    /// A point mass at z = `centre`.
    pub fn point(log_mass: f64, centre: Vec<f64>) -> Self {
        let mut point = Self { mass: 1.0, ..Self::new(log_mass, centre) };
        point.second.iter_mut().step_by(point.centre.len() + 1).for_each(|diagonal| *diagonal = -1.0);
        point
    }

    fn of(piece: &Posterior) -> Self {
        let (score, hessian) = (piece.score(), piece.hessian());
        let third = piece.score_dot().iter().zip(hessian.chunks(score.len()));
        Self {
            mass: 1.0,
            second: hessian.to_vec(),
            third: third.map(|(score_dot, row)| score_dot - 2.0 * dot(row, score)).collect(),
            ..Self::new(piece.log_mass(), score.to_vec())
        }
    }

    /// The logarithm of the absolute mass.
    pub fn log_mass(&self) -> f64 {
        self.log_scale + self.mass.abs().ln()
    }

    /// How far this measure lies from `mean`, and its root mean square ‖z‖. Where its mass cancels,
    /// the first is still bounded by way of its centre.
    pub fn place(&self, mean: &[f64]) -> [f64; 2] {
        let offsets = self.centre.iter().zip(mean).map(|(centre, mean)| centre - mean);
        let centroid =
            length(offsets.clone().zip(&self.first).map(|(offset, first)| offset + first / self.mass));
        let trace: f64 = self.second.iter().step_by(mean.len() + 1).sum();
        let excess = (2.0 * dot(&self.centre, &self.first) + trace) / self.mass + mean.len() as f64;
        [centroid.min(length(offsets) + 5.0), (dot(&self.centre, &self.centre) + excess).sqrt()]
    }

    /// The sum of `terms`, about the centre of the heaviest.
    pub fn sum<'a>(terms: impl Iterator<Item = &'a Self> + Clone, ambient: usize) -> Self {
        let heaviest = terms.clone().map(|term| (term.log_mass(), term)).max_by(|a, b| a.0.total_cmp(&b.0));
        let mut sum = match heaviest {
            Some((log_mass, term)) => Self::new(log_mass, term.centre.clone()),
            None => Self::new(f64::NAN, vec![0.0; ambient]),
        };
        terms.for_each(|term| sum.add(term));
        sum
    }

    fn add(&mut self, term: &Self) {
        let shift: Vec<_> = term.centre.iter().zip(&self.centre).map(|(from, to)| from - to).collect();
        self.add_shifted(term, &shift, (term.log_scale - self.log_scale).exp());
    }

    /// Adds `weight` times the moments of ζ + `shift`.
    fn add_shifted(&mut self, term: &Self, shift: &[f64], weight: f64) {
        if weight == 0.0 {
            return;
        }
        let (d, square) = (shift.len(), dot(shift, shift));
        let trace: f64 = term.second.iter().step_by(d + 1).sum();
        let radial = trace + 2.0 * dot(shift, &term.first) + square * term.mass;
        self.mass += weight * term.mass;
        for (a, row) in term.second.chunks(d).enumerate() {
            let first = term.first[a] + shift[a] * term.mass;
            self.first[a] += weight * first;
            for b in 0..d {
                self.second[a * d + b] += weight * (row[b] + first * shift[b] + shift[a] * term.first[b]);
            }
            self.third[a] +=
                weight * (term.third[a] + 2.0 * dot(row, shift) + square * term.first[a] + shift[a] * radial);
        }
    }

    /// The fields of this measure, with no errors yet.
    pub fn posterior(&self) -> Posterior {
        let d = self.centre.len();
        let to_mean: Vec<_> = self.first.iter().map(|first| -first / self.mass).collect();
        let mut central =
            Self::new(0.0, self.centre.iter().zip(&to_mean).map(|(z, shift)| z - shift).collect());
        central.add_shifted(self, &to_mean, self.mass.recip());
        let Self { centre: score, second, third, .. } = central;

        let mut values = vec![self.log_scale + self.mass.ln()];
        values.extend(&score);
        values.extend((0..d * d).map(|entry| second[entry].midpoint(second[entry % d * d + entry / d])));
        values.extend(third.iter().zip(second.chunks(d)).map(|(third, row)| third + 2.0 * dot(row, &score)));
        values.extend([0.0; 4]);
        Posterior { rows: SeriesRows { ambient: d }, values }
    }
}

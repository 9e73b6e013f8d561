//! A box of one piece: its integral by a tensor Gauss rule or a sweep, and what that may be out by.

use std::array::from_fn;

use itertools::Itertools;

use super::cut::{Crossing, Placement, Swept, sweep};
use super::piece::Piece;
use crate::check::arithmetic::range::{Axes, MAX_AXES, RANGE_COST, Range, fraction, whole_by};
use crate::check::arithmetic::real::UNDERFLOW;
use crate::check::arithmetic::tape::Visit;
use crate::check::moments::{add_moments, moment_count};
use crate::runtime::gauss::{legendre, legendre_on};

/// The nodes on each side, by dimension.
const NODES: [usize; MAX_AXES + 1] = [1, 16, 12, 10, 8];

/// Over a wider range of the exponent the nodes could miss the peak, so only the bound is taken.
const EXPONENT_SPAN: f64 = 48.0;

/// A cut that lowers that bound by this much on one part is better than any other.
const WORTHWHILE_DROP: f64 = 12.0;

/// No bound holds at a singular point. A cell there that is this narrow is taken to hold at most this
/// many times what its nodes show, which is so up to u^(−0.99).
const SINGULAR_WIDTH: f64 = 1e-6;
const SINGULAR_EXCESS: f64 = 30.0;

/// A side that is this narrow against its place has too few doubles in it to be cut again.
const NARROWEST: f64 = 1e-13;

/// Constraints often hold on a middle plane, where a cut would leave it to rounding which part has them.
const OFF_CENTRE: f64 = 0.971_873;

/// A curve or a surface in a box is taken to measure at most this many times the product of its longest sides.
const WINDING: f64 = 8.0;

/// No sweep aims at a larger relative error than this.
const ROUGHEST: f64 = 1e-3;

#[derive(Clone)]
pub struct Bounds {
    pub sides: Vec<[f64; 2]>,
    /// How often each side has been cut.
    pub cuts: [u32; MAX_AXES],
}

pub struct Cell {
    pub bounds: Bounds,
    pub sum: Sum,
    /// The logarithm of what the mass may be out by.
    pub log_doubt: f64,
    /// The side whose cut would remove the most doubt.
    axis: usize,
    /// The bound on the exponent, if its range is too wide to integrate.
    peak: Option<f64>,
    /// Roughly the operations that it took.
    pub cost: f64,
    /// The logarithm of a bound on the mass, and the share of that which samples could miss along each side.
    log_bound: f64,
    unseen: Axes,
    /// The bound on the exponent.
    log_unit: f64,
    /// The constraints that may cut it.
    crossing: Option<Crossing>,
    /// Whether it is cut, and a sweep would find its mass. That is costly, and so is put off until it matters.
    pub awaits_sweep: bool,
}

impl Cell {
    /// `None` if the box holds none of the support.
    pub fn new(piece: &Piece, bounds: Bounds) -> Option<Self> {
        let crossing =
            match piece.constraints.as_ref().map(|constraints| constraints.placement(&bounds.sides)) {
                Some(Placement::Outside) => return None,
                Some(Placement::Cut(crossing)) => Some(crossing),
                Some(Placement::Inside) | None => None,
            };
        let (ranges, dimension) = (bounds.ranges(piece), bounds.sides.len());
        let (factor, exponent) = (&ranges[0], &ranges[1]);
        let is_singular = factor.upper == f64::INFINITY || exponent.upper == f64::INFINITY;
        let is_peaked = exponent.width() > EXPONENT_SPAN;
        let unseen = if is_peaked { whole_by(&exponent.widths) } else { unseen_share(&ranges) };
        let is_cornered =
            is_singular && crossing.is_none() && bounds.width(bounds.worst(&unseen)) < SINGULAR_WIDTH;

        let is_integrated = (!is_peaked && crossing.is_none()) || is_cornered;
        let samples = Samples::new(piece, &bounds, if is_integrated { NODES[dimension] } else { 2 });
        let cost = piece.values.cost() * samples.weights.len() as f64 + RANGE_COST * piece.ranges.cost();
        let log_size: f64 = (0..dimension).map(|axis| bounds.width(axis).ln()).sum();
        let log_height = factor.upper.clamp(UNDERFLOW, f64::MAX).ln() + exponent.upper.min(f64::MAX);
        let mut log_bound = match piece.constraints.as_ref().map_or(0, |constraints| constraints.equalities) {
            0 => log_height + samples.largest_volume().ln() + log_size,
            equalities => log_height + log_volume_bound(&ranges[2..], dimension - equalities),
        };
        let sum = if is_integrated { samples.sum(piece.ambient) } else { NO_MASS };
        if is_cornered {
            log_bound = log_bound.min(sum.log_mass + SINGULAR_EXCESS.ln());
        }

        let (peak, log_unit) = (is_peaked.then_some(exponent.upper), exponent.upper);
        let (log_doubt, axis, awaits_sweep) = (log_bound, bounds.worst(&unseen), false);
        let mut cell = Self {
            bounds,
            sum,
            log_doubt,
            axis,
            peak,
            cost,
            log_bound,
            unseen,
            log_unit,
            crossing,
            awaits_sweep,
        };
        match &cell.crossing {
            None => cell.weigh_doubts(),
            Some(_) if unseen.iter().any(|&share| share >= 1.0) => {}
            Some(Crossing { unready: Some(blame), .. }) => cell.axis = cell.bounds.worst(blame),
            Some(_) => cell.awaits_sweep = true,
        }
        Some(cell)
    }

    /// Finds the doubt and its side, once there is a sum.
    fn weigh_doubts(&mut self) {
        let (sum, unseen) = (&self.sum, &self.unseen);
        let log_doubts: Axes =
            from_fn(|i| (self.log_bound + unseen[i].ln()).max(sum.log_mass + sum.errors[i].ln()));
        self.log_doubt = log_doubts.into_iter().fold(f64::NEG_INFINITY, f64::max);
        // Beside a huge logarithm the shares would be lost in rounding.
        let is_unseen = self.log_doubt > sum.log_mass + sum.errors.into_iter().fold(0.0, f64::max).ln();
        self.axis = self.bounds.worst(if is_unseen { unseen } else { &sum.errors });
    }

    /// Integrates a cell that [awaits](Self::awaits_sweep) it, as for [`points`](Self::points).
    pub fn sweep(&mut self, piece: &Piece, aim: f64, log_whole: f64) {
        (self.awaits_sweep, self.cost) = (false, 0.0);
        match self.points(piece, aim, log_whole) {
            Some(swept) => {
                self.sum = Sum::of(&swept, piece.ambient);
                self.weigh_doubts();
            }
            None => self.axis = self.bounds.worst(&[1.0; MAX_AXES]),
        }
    }

    /// The cell of a piece with constraints as weighted points, as a part of an integral that aims at the relative
    /// error `aim` and comes to at least exp(`log_whole`).
    pub fn points(&mut self, piece: &Piece, aim: f64, log_whole: f64) -> Option<Swept> {
        // Each level of the sweep has this tolerance, and dozens of cells share the error.
        let tolerance = (aim * (0.02 * (log_whole - self.log_bound).exp()).max(0.2)).min(ROUGHEST);
        let crossing = self.crossing.clone().unwrap_or_default();
        sweep(piece, &self.bounds.sides, &crossing, self.log_unit, tolerance, &mut self.cost)
    }

    /// The two parts of the best cut at `ratio` of a side, unless that is too narrow.
    pub fn parts(&self, piece: &Piece, ratio: f64) -> Option<[Bounds; 2]> {
        let ratio = if piece.constraints.is_some() { OFF_CENTRE * ratio } else { ratio };
        let Some(peak) = self.peak else { return self.bounds.cut(self.axis, ratio) };
        // A wide range may be due to values far below the peak, which no cut needs to resolve.
        let lower_peak =
            |parts: &[Bounds; 2]| parts[0].ranges(piece)[1].upper.min(parts[1].ranges(piece)[1].upper);
        let cuts = (0..self.bounds.sides.len()).filter_map(|axis| self.bounds.cut(axis, ratio));
        let best = cuts.map(|parts| (lower_peak(&parts), parts)).min_by(|x, y| x.0.total_cmp(&y.0));
        match best {
            Some((lower_peak, parts)) if lower_peak < peak - WORTHWHILE_DROP => Some(parts),
            _ => self.bounds.cut(self.axis, ratio),
        }
    }

    /// Whether it is so far out on an infinite range that mass here means more beyond the cut.
    pub fn is_in_tail(&self, piece: &Piece) -> bool {
        self.bounds.sides.iter().any(|&[lower, upper]| lower.max(-upper) > piece.tail)
    }
}

impl Bounds {
    fn ranges(&self, piece: &Piece) -> Vec<Range> {
        piece.ranges.enclose(&Range::sides(&self.sides))
    }

    fn cut(&self, axis: usize, ratio: f64) -> Option<[Self; 2]> {
        let [lower, upper] = *self.sides.get(axis)?;
        let cut = lower + ratio * (upper - lower);
        let part = |side: [f64; 2]| {
            let mut part = self.clone();
            part.sides[axis] = side;
            part.cuts[axis] += 1;
            part
        };
        (upper - lower > (NARROWEST * cut.abs()).max(UNDERFLOW))
            .then(|| [[lower, cut], [cut, upper]].map(part))
    }

    fn width(&self, axis: usize) -> f64 {
        self.sides.get(axis).map_or(0.0, |[lower, upper]| upper - lower)
    }

    /// Among the sides with nearly the largest `blame`, the one that was cut least.
    fn worst(&self, blame: &Axes) -> usize {
        let most = blame.iter().copied().fold(0.0, f64::max);
        (0..self.sides.len()).filter(|&i| blame[i] >= 0.7 * most).min_by_key(|&i| self.cuts[i]).unwrap_or(0)
    }
}

/// The logarithm of a bound on the volume of a support of this `dimension`, from the ranges of x.
fn log_volume_bound(x: &[Range], dimension: usize) -> f64 {
    let longest = x.iter().map(Range::width).sorted_by(|a, b| b.total_cmp(a)).take(dimension);
    WINDING.ln() + longest.map(|width| width.clamp(UNDERFLOW, f64::MAX).ln()).sum::<f64>()
}

/// The share of the integrand's bound that samples could miss, from the ranges of a [`Piece`].
fn unseen_share(ranges: &[Range]) -> Axes {
    let (factor, exponent, chart) = (&ranges[0], &ranges[1], &ranges[2..]);
    if !(UNDERFLOW..=f64::MAX).contains(&factor.upper) {
        return whole_by(&factor.widths);
    }
    let shares: Axes = from_fn(|i| {
        let in_chart: f64 = chart.iter().map(|x| fraction(x.unseen[i], x.width())).sum();
        fraction(factor.unseen[i], factor.upper) + exponent.unseen[i] + in_chart
    });
    if shares.iter().any(|&share| share > 1.0) { whole_by(&shares) } else { shares }
}

/// A piece's values at the nodes of a tensor rule, in which the first side runs fastest.
struct Samples {
    nodes: usize,
    dimension: usize,
    weights: Vec<f64>,
    rows: Vec<Vec<f64>>,
}

/// What a rule makes of a cell.
pub struct Sum {
    pub log_mass: f64,
    /// The means that [`add_moments`] lists.
    pub means: Vec<f64>,
    /// The relative error that is due to each side.
    errors: Axes,
}

const NO_MASS: Sum = Sum { log_mass: f64::NEG_INFINITY, means: Vec::new(), errors: [0.0; MAX_AXES] };

impl Sum {
    fn of(swept: &Swept, ambient: usize) -> Self {
        let mut sums = vec![0.0; moment_count(ambient)];
        for (i, &mass) in swept.masses.iter().enumerate() {
            add_moments(&mut sums, mass, &swept.offsets[i * ambient..][..ambient]);
        }
        Self::of_moments(&sums, swept.log_unit, [swept.error / sums[0]; MAX_AXES])
    }

    /// From the `sums` of [`add_moments`], which lack the factor exp(`log_unit`).
    fn of_moments(sums: &[f64], log_unit: f64, errors: Axes) -> Self {
        let mass = sums[0];
        if !mass.is_normal() {
            return NO_MASS;
        }
        Self { log_mass: mass.ln() + log_unit, means: sums.iter().map(|sum| sum / mass).collect(), errors }
    }
}

impl Samples {
    fn new(piece: &Piece, bounds: &Bounds, nodes: usize) -> Self {
        let lines: Vec<Vec<_>> =
            bounds.sides.iter().map(|&[from, to]| legendre_on(nodes, from, to).collect()).collect();
        let rule = |visit: Visit| {
            let mut point = vec![0.0; lines.len()];
            for index in 0..nodes.pow(lines.len() as u32) {
                let (mut rest, mut weight) = (index, 1.0);
                for (entry, line) in point.iter_mut().zip(&lines) {
                    let (node, share) = line[rest % nodes];
                    (*entry, weight, rest) = (node, weight * share, rest / nodes);
                }
                visit(&point, weight);
            }
        };
        let (weights, rows) = piece.values.sample(rule);
        Self { nodes, dimension: lines.len(), weights, rows }
    }

    /// A volume element that is undefined at every node could be anything.
    fn largest_volume(&self) -> f64 {
        self.rows[2].iter().copied().reduce(f64::max).unwrap_or(f64::NAN).min(f64::MAX)
    }

    fn sum(&self, ambient: usize) -> Sum {
        let (factors, exponents, volumes) = (&self.rows[0], &self.rows[1], &self.rows[2]);
        let largest_exponent = exponents.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let (mut sums, mut z) = (vec![0.0; moment_count(ambient)], vec![0.0; ambient]);
        let mut marginals = vec![vec![0.0; self.nodes]; self.dimension];
        for (index, weight) in self.weights.iter().enumerate() {
            let term = weight * factors[index] * volumes[index] * (exponents[index] - largest_exponent).exp();
            // Where a value is not finite, the ranges have put the whole cell in doubt.
            if !term.is_finite() || term <= 0.0 {
                continue;
            }
            z.iter_mut().zip(&self.rows[3..]).for_each(|(z, row)| *z = row[index]);
            add_moments(&mut sums, term, &z);
            let mut rest = index;
            for marginal in &mut marginals {
                marginal[rest % self.nodes] += term;
                rest /= self.nodes;
            }
        }
        let errors =
            from_fn(|axis| marginals.get(axis).map_or(0.0, |marginal| rule_error(marginal, sums[0])));
        Sum::of_moments(&sums, largest_exponent, errors)
    }
}

/// The relative error of a Gauss rule with these `terms`. It is about the Legendre coefficient of degree
/// 2n, which is the square of that of degree n if they fall evenly. The power 1.5 leaves a margin.
pub fn rule_error(terms: &[f64], mass: f64) -> f64 {
    let n = terms.len();
    let mut last_two = [0.0; 2];
    for (term, &(x, _)) in terms.iter().zip(legendre(n)) {
        let mut values = [1.0, x];
        for k in (1..n - 1).map(|k| k as f64) {
            values = [values[1], ((2.0 * k + 1.0) * x * values[1] - k * values[0]) / (k + 1.0)];
        }
        last_two = from_fn(|i| last_two[i] + term / mass * values[i]);
    }
    ((n as f64).sqrt() * (last_two[0].abs() + last_two[1].abs())).powf(1.5).min(1.0)
}

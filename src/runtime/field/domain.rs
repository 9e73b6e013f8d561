//! Boxes of coordinates, and what a chart does to them.

use std::sync::Arc;

use super::runtime::field::metric::{self, length};
use super::runtime::field::support::{ChartRows, Support};
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::simd::Instructions;
use super::runtime::patch::probe;

/// The two ends of one side of a box. Either may be infinite.
pub type Span = [f64; 2];

/// A side below this share of its coordinate's range is taken to hold a single singular point.
const THIN: f64 = 1e-5;
/// From here on, sides are cut in proportion to their logarithms, so that a tail takes few cuts.
const FAR: f64 = 1e4;
/// The furthest horizon, whose square is still a double.
const LAST_HORIZON: f64 = 1e150;
/// The share of the way to the horizon from which mass shows that a tail goes on.
const LAST_CUT: f64 = 0.9;
/// From this dimension on, the first pieces of an infinite side are several units wide, as their number
/// is raised to that power.
const DEAR_DIMENSION: usize = 4;
const COARSE_STEP: f64 = 3.0;
/// A tangent has no digits left once the bound on its rounding, which is pessimistic, is this many times its length.
const CANCELLED: f64 = 4.0;
/// Past this, a factor with no lower bound but zero may be a quotient whose divisor has overflowed.
const OVERFLOW_RANGE: f64 = 1e30;
/// The rounding of a formula that does not cancel, relative to its size. Error estimates allow for it anyway.
pub const USUAL_ROUNDING: f64 = 16.0 * f64::EPSILON;

/// The middle of a side. That of an infinite one is twice as far out as its end.
pub fn middle([lower, upper]: Span) -> f64 {
    match (lower.is_finite(), upper.is_finite()) {
        (true, true) => lower.midpoint(upper),
        (true, false) => lower + lower.abs().max(1.0),
        (false, true) => upper - upper.abs().max(1.0),
        (false, false) => 0.0,
    }
}

/// The two halves of a side, unless doubles cannot tell their nodes apart.
pub fn cut(side @ [lower, upper]: Span) -> Option<[Span; 2]> {
    let [near, far] = [Enclosure::over(side).smallest(), Enclosure::over(side).largest()];
    let is_far = near >= FAR && far > 4.0 * near;
    let middle = if is_far { (near.sqrt() * far.sqrt().min(near)).copysign(lower) } else { middle(side) };
    let has_room = upper - lower > 1e-150f64.max(4.0 * f64::EPSILON * middle.abs()) && middle.is_finite();
    has_room.then_some([[lower, middle], [middle, upper]])
}

/// Whether a box has no infinite side.
pub fn is_finite(sides: &[Span]) -> bool {
    sides.iter().all(|side| (side[1] - side[0]).is_finite())
}

/// The two halves of a box, if that side can be [`cut`].
pub fn halves(sides: &[Span], axis: usize) -> Option<[Vec<Span>; 2]> {
    Some(cut(sides[axis])?.map(|side| with_side(sides, axis, side)))
}

/// A copy of a box with one side replaced.
pub fn with_side(sides: &[Span], axis: usize, side: Span) -> Vec<Span> {
    let mut sides = sides.to_vec();
    sides[axis] = side;
    sides
}

/// A side shrunk to one inner point, off its middle, where a symmetric function may be singular.
pub fn pinched(side: Span) -> Span {
    let width = side[1] - side[0];
    [if width.is_finite() { side[0] + 0.382 * width } else { middle(side) + 0.382 }; 2]
}

/// A support with its box of coordinates.
#[derive(Clone)]
pub struct Domain {
    /// The programs.
    pub support: Arc<dyn Support>,
    /// Where the chart's program puts its outputs.
    pub rows: ChartRows,
    /// The range of each coordinate.
    pub sides: Vec<Span>,
    /// Where doubles end for this chart, and so where infinite sides do. Mass that is still there counts as error.
    horizon: f64,
    /// The extent of each entry of x, which may be infinite.
    extents: Vec<f64>,
}

impl Domain {
    /// The whole domain of `support`.
    pub fn of(support: Box<dyn Support>) -> Self {
        let rows = ChartRows { dimension: support.dimension(), ambient: support.ambient() };
        let somewhere = probe::generic_point(&*support, 0);
        let side = |coordinate| match support.bounds(coordinate, &somewhere) {
            bounds if !support.has_moving_bounds(coordinate) => bounds,
            [lower, upper] if (upper - lower).is_finite() => [0.0, 1.0],
            bounds => bounds.map(|bound| if bound.is_finite() { 0.0 } else { bound }),
        };
        let sides = (0..rows.dimension).map(side).collect();
        let mut domain =
            Self { support: support.into(), rows, sides, horizon: f64::INFINITY, extents: Vec::new() };
        domain.extents =
            domain.image(domain.sides.iter().copied()).position().iter().map(|x| x.width()).collect();
        if !is_finite(&domain.sides) {
            domain.horizon = domain.find_horizon();
        }
        domain
    }

    /// The furthest distance on a ladder up to which the density's bound does not overflow, and the volume
    /// element has not cancelled to nothing.
    fn find_horizon(&self) -> f64 {
        let is_usable = |distance: f64, direction: usize| {
            let far =
                |side: Span| [side[direction], side[1 - direction]].into_iter().find(|end| end.is_infinite());
            let corner = |&side: &Span| far(side).map_or(pinched(side), |end| [distance.copysign(end); 2]);
            let image = self.image(self.sides.iter().map(corner));
            let log_mass = image.log_ceiling() + image.exponent().upper + distance.ln();
            let is_saturated =
                distance > OVERFLOW_RANGE && image.factor().smallest() == 0.0 && log_mass > -200.0;
            let is_lost = |axis: usize| {
                let tangent = image.tangent(axis).iter();
                tangent.clone().map(|x| x.rounding).sum::<f64>()
                    > CANCELLED * length(tangent.map(|x| x.smallest()))
            };
            let has_cancelled = self.support.is_per_volume() && (0..self.rows.dimension).any(is_lost);
            log_mass < f64::INFINITY && !is_saturated && !has_cancelled
        };
        let ends =
            self.sides.iter().filter(|&&side| !is_finite(&[side])).flatten().filter(|end| end.is_finite());
        let mut horizon = 8.0 * ends.fold(1.0, |most: f64, end| most.max(end.abs()));
        // Short steps near the start, then long ones, and short ones again for the rest of the way.
        for (step, limit) in [(2.0, FAR), (1024.0, LAST_HORIZON), (2.0, LAST_HORIZON)] {
            while step * horizon <= limit && is_usable(step * horizon, 0) && is_usable(step * horizon, 1) {
                horizon *= step;
            }
        }
        horizon
    }

    /// A side that ends at the horizon, if it was infinite.
    pub fn clipped(&self, side: Span) -> Span {
        side.map(|end| if end.is_finite() { end } else { self.horizon.copysign(end) })
    }

    /// As [`cut`], but an infinite side only ever halves its way to the horizon, and at last ends there.
    pub fn cut(&self, side @ [lower, upper]: Span) -> Option<[Span; 2]> {
        let (halves, near) = (cut(side)?, Enclosure::over(side).smallest());
        if is_finite(&[side]) {
            return Some(halves);
        }
        let end = if lower.is_finite() { lower } else { upper };
        let is_coarse = self.sides.len() >= DEAR_DIMENSION && end.abs() < FAR;
        let point = if is_coarse { end + COARSE_STEP * (halves[0][1] - end) } else { halves[0][1] };
        let last = near.midpoint(self.horizon);
        let point = point.clamp(-last, last);
        let [lower, upper] = if point.abs() >= LAST_CUT * self.horizon { self.clipped(side) } else { side };
        Some([[lower, point], [point, upper]])
    }

    /// Whether a box lies in the last stretch before the horizon.
    pub fn is_at_horizon(&self, sides: &[Span]) -> bool {
        let is_last = |(side, whole): (&Span, &Span)| {
            !is_finite(&[*whole]) && Enclosure::over(*side).smallest() >= LAST_CUT * self.horizon
        };
        sides.iter().zip(&self.sides).any(is_last)
    }

    /// Encloses the chart on a box.
    pub fn image(&self, sides: impl IntoIterator<Item = Span>) -> Image {
        let coordinates: Vec<_> =
            sides.into_iter().enumerate().map(|(axis, side)| Enclosure::variable(axis, side)).collect();
        self.enclose(&coordinates)
    }

    /// The chart at a point whose coordinates are exact, so that all rounding is the program's own.
    pub fn image_of_point(&self, point: impl IntoIterator<Item = f64>) -> Image {
        self.enclose(&point.into_iter().map(Enclosure::exactly).collect::<Vec<_>>())
    }

    fn enclose(&self, coordinates: &[Enclosure]) -> Image {
        let mut values = vec![Enclosure::default(); self.rows.total()];
        self.support.enclose(coordinates, &mut values);
        Image { rows: self.rows, per_volume: self.support.is_per_volume(), values }
    }

    /// The same, as far as the horizon.
    pub fn image_to_horizon(&self, sides: &[Span]) -> Image {
        self.image(sides.iter().map(|&side| self.clipped(side)))
    }

    /// The chart at one point, in doubles.
    pub fn at(&self, coordinates: impl IntoIterator<Item = f64>) -> Sample {
        let count = self.support.columns(Instructions::Scalar);
        let inputs: Vec<_> = coordinates.into_iter().flat_map(|u| std::iter::repeat_n(u, count)).collect();
        let mut values = vec![0.0; self.rows.total() * count];
        self.support.chart(Instructions::Scalar, count, &inputs, &mut values);
        (0..self.rows.total()).for_each(|row| values[row] = values[row * count]);
        Sample { rows: self.rows, per_volume: self.support.is_per_volume(), values }
    }

    /// The chart at the middle of a box.
    pub fn centre(&self, sides: &[Span]) -> Sample {
        self.at(sides.iter().map(|&side| middle(side)))
    }

    /// The logarithm of a bound on the mass of a box, given its image as far as the horizon. It is infinite
    /// around a singular point.
    pub fn log_mass_ceiling(&self, sides: &[Span], image: &Image) -> f64 {
        if image.factor().largest() == 0.0 {
            return f64::NEG_INFINITY;
        }
        let mut log_mass = image.log_ceiling() + image.exponent().upper;
        // An exponent that falls at least at the rate λ leaves no more mass than a side of 1/λ has.
        let (may_decay, mut volume) = (!is_finite(sides) && !image.exponent().jumps, 1.0);
        for (axis, &side) in sides.iter().enumerate() {
            let [lower, upper] = self.clipped(side);
            if may_decay {
                let width =
                    if is_finite(&[side]) { upper - lower } else { (upper - lower).max(self.horizon) };
                log_mass += width.min(image.slope(axis).smallest().recip()).ln();
            } else if (1e-20..1e20).contains(&(volume * (upper - lower))) {
                volume *= upper - lower;
            } else {
                log_mass += (upper - lower).ln();
            }
        }
        if log_mass.is_nan() { f64::INFINITY } else { log_mass + f64::ln(volume) }
    }

    /// What rounding may do on an image, beyond the [usual](USUAL_ROUNDING).
    pub fn rounding(&self, image: &Image) -> Rounding {
        let excess = |rounding: f64, size: f64| {
            if rounding <= USUAL_ROUNDING * size {
                0.0
            } else {
                (rounding - USUAL_ROUNDING * size).min(f64::MAX)
            }
        };
        let sizes = image
            .position()
            .iter()
            .zip(&self.extents)
            .map(|(x, &extent)| if extent.is_finite() { extent } else { x.largest() });
        let total = |values: &[Enclosure]| values.iter().map(|value| value.rounding).sum::<f64>();
        let exponent = excess(image.exponent().rounding, 1.0 + image.exponent().largest());
        let mut volume = 0.0;
        for tangent in (0..self.rows.dimension).map(|axis| image.tangent(axis)) {
            let size = length(tangent.iter().map(|x| x.largest())).max(f64::MIN_POSITIVE);
            volume += excess(total(tangent), size) / size;
        }
        Rounding {
            position: excess(total(image.position()), length(sizes)),
            factor: image.factor().rounding,
            exponent,
            volume,
        }
    }

    /// The share of its coordinate's range that a side takes. That of an infinite side falls as it recedes.
    pub fn share(&self, axis: usize, side: Span) -> f64 {
        let [lower, upper] = self.sides[axis];
        if (upper - lower).is_finite() {
            return (side[1] - side[0]) / (upper - lower);
        }
        let unit = [lower, upper].into_iter().find(|end| end.is_finite()).map_or(1.0, |end| 1.0 + end.abs());
        let distance = unit + Enclosure::over(side).smallest();
        let width = side[1] - side[0];
        if width.is_finite() { width / distance } else { unit / distance }
    }

    /// Whether a side is so small, or so far out, that only a singular point can make it rough.
    pub fn is_thin(&self, axis: usize, side: Span) -> bool {
        self.share(axis, side) < THIN
    }

    /// The axis to split so as to reduce `defect`: the one without which it is least, or among near
    /// ties the one that has been split least.
    pub fn axis_that_reduces(&self, sides: &[Span], defect: impl Fn(&[Span]) -> f64) -> usize {
        let open = (0..sides.len()).filter(|&axis| sides[axis][0] < sides[axis][1]);
        let remaining: Vec<_> =
            open.map(|axis| (axis, defect(&with_side(sides, axis, pinched(sides[axis]))))).collect();
        let least = remaining.iter().fold(f64::INFINITY, |least, &(_, defect)| least.min(defect));
        let ties = remaining.iter().filter(|&&(_, defect)| least.is_infinite() || defect <= 1.2 * least);
        argmax(ties.map(|&(axis, _)| (axis, self.share(axis, sides[axis])))).0
    }
}

/// The axis with the largest value, and that value; (0, 0) if there is none.
pub fn argmax(values: impl IntoIterator<Item = (usize, f64)>) -> (usize, f64) {
    values.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 0.0))
}

/// Bounds on what the chart's and the density's own cancellation does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rounding {
    /// The error in x.
    pub position: f64,
    /// The error in the density's factor, its usual part included.
    factor: f64,
    /// The error in the density's exponent.
    exponent: f64,
    /// The relative error in the tangents, and so in the volume element.
    pub volume: f64,
}

impl Rounding {
    /// The relative error in the mass per unit of the box, where the density's factor is `factor`.
    pub fn share(self, factor: f64) -> f64 {
        (self.density(factor) + self.volume).min(1.0)
    }

    /// The same for the density alone.
    pub fn density(self, factor: f64) -> f64 {
        let excess = self.factor - USUAL_ROUNDING * factor.abs();
        (self.exponent + if excess <= 0.0 { 0.0 } else { excess / factor.abs() }).min(1.0)
    }
}

/// A chart's outputs at one point.
pub struct Sample {
    rows: ChartRows,
    per_volume: bool,
    values: Vec<f64>,
}

impl Sample {
    /// The point x.
    pub fn into_point(mut self) -> Vec<f64> {
        self.values.truncate(self.rows.ambient);
        self.values
    }

    /// All the tangents, in order.
    pub fn tangents(&self) -> &[f64] {
        &self.values[self.rows.tangents()]
    }

    /// The density's factor.
    pub fn factor(&self) -> f64 {
        self.values[self.rows.factor()]
    }

    /// The density's exponent.
    pub fn exponent(&self) -> f64 {
        self.values[self.rows.exponent()]
    }

    /// The mass per unit of the box, without the density's exponential.
    pub fn amplitude(&self) -> f64 {
        let ChartRows { dimension: m, ambient: d } = self.rows;
        if !self.per_volume || m == 0 {
            return self.factor();
        }
        let mut products = vec![0.0; m * m];
        metric::fill(&mut products, self.tangents(), m, d);
        self.factor() * metric::volume_element(&mut products, m)
    }

    /// The logarithm of the mass per unit of the box.
    pub fn log_density(&self) -> f64 {
        self.amplitude().ln() + self.exponent()
    }
}

/// Enclosures of a chart's outputs on one box.
#[derive(Clone)]
pub struct Image {
    rows: ChartRows,
    per_volume: bool,
    values: Vec<Enclosure>,
}

impl Image {
    /// The point x.
    pub fn position(&self) -> &[Enclosure] {
        &self.values[self.rows.position()]
    }

    /// The derivative of x in one coordinate.
    pub fn tangent(&self, axis: usize) -> &[Enclosure] {
        &self.values[self.rows.tangent(axis)]
    }

    /// The middles of x, which are its values if the box is a point.
    pub fn point(&self) -> Vec<f64> {
        self.position().iter().map(|entry| entry.lower.midpoint(entry.upper)).collect()
    }

    /// The middles of all the tangents, which are their values if the box is a point.
    pub fn tangents(&self) -> Vec<f64> {
        self.values[self.rows.tangents()].iter().map(|entry| entry.lower.midpoint(entry.upper)).collect()
    }

    /// The density's factor.
    pub fn factor(&self) -> Enclosure {
        self.values[self.rows.factor()]
    }

    /// The density's exponent.
    pub fn exponent(&self) -> Enclosure {
        self.values[self.rows.exponent()]
    }

    /// The exponent's derivative in one coordinate.
    pub fn slope(&self, axis: usize) -> Enclosure {
        self.values[self.rows.slope(axis)]
    }

    /// Hadamard's bound on the volume element.
    pub fn volume_ceiling(&self) -> f64 {
        (0..self.rows.dimension).map(|axis| length(self.tangent(axis).iter().map(|x| x.largest()))).product()
    }

    /// The logarithm of a bound on the mass per unit of the box, without the density's exponent.
    pub fn log_ceiling(&self) -> f64 {
        let factor = self.factor().largest();
        factor.ln() + if self.per_volume && factor > 0.0 { self.volume_ceiling().ln() } else { 0.0 }
    }

    /// Whether every output has finite bounds.
    pub fn is_bounded(&self) -> bool {
        self.values.iter().all(|value| value.width().is_finite())
    }

    /// The sum of the rough parts of all outputs, for comparing two boxes.
    pub fn total_rough(&self) -> f64 {
        if self.is_bounded() { self.values.iter().map(|value| value.rough).sum() } else { f64::INFINITY }
    }

    /// The share of the density and of the tangents that may not be smooth, on a bounded image.
    pub fn roughness(&self) -> f64 {
        // Samples say nothing of a factor that underflows.
        let underflow = f64::from(self.factor().largest() > 0.0 && self.factor().largest() < 1e-300);
        underflow + rough_share(&[self.factor()]) + self.exponent().rough + self.tangent_roughness()
    }

    /// The same for the tangents alone.
    pub fn tangent_roughness(&self) -> f64 {
        (0..self.rows.dimension).map(|axis| rough_share(self.tangent(axis))).sum()
    }

    /// How far the point x may be from a smooth function of the coordinates.
    pub fn position_rough(&self) -> f64 {
        self.position().iter().map(|x| x.rough).sum()
    }

    /// The least and the greatest distance from `y`.
    pub fn distances(&self, y: &[f64]) -> [f64; 2] {
        let (larger, mut squares) = (|a: f64, b: f64| if a > b { a } else { b }, [0.0; 2]);
        for (x, y) in self.position().iter().zip(y) {
            let [below, above] = [x.lower - y, y - x.upper];
            squares[0] += larger(larger(below, above), 0.0).powi(2);
            squares[1] += larger(-below, -above).powi(2);
        }
        squares.map(f64::sqrt)
    }
}

fn rough_share(vector: &[Enclosure]) -> f64 {
    let rough: f64 = vector.iter().map(|entry| entry.rough).sum();
    if rough == 0.0 { 0.0 } else { rough / length(vector.iter().map(|entry| entry.largest())).max(rough) }
}

/// log(eᵃ + eᵇ).
pub fn log_sum(a: f64, b: f64) -> f64 {
    let top = a.max(b);
    if top.is_finite() { top + (a.min(b) - top).exp().ln_1p() } else { top }
}

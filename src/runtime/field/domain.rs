//! Boxes of coordinates, and what a chart does to them.

use crate::runtime::enclosure::Enclosure;
use crate::runtime::field::metric::length;
use crate::runtime::probe;
use crate::runtime::support::{ChartRows, Support};

/// The two ends of one side of a box. Either may be infinite.
pub type Span = [f64; 2];

/// A side below this share of its coordinate's range is taken to hold a single singular point.
const THIN: f64 = 1e-5;
/// The logarithm of how much more mass than its centre suggests a box with no bound is allowed.
pub const GENEROSITY: f64 = 60.0;

/// The point at which a side is split. An infinite side loses a piece that doubles each time.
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
    let middle = middle(side);
    let has_room = upper - lower > 1e-150f64.max(4.0 * f64::EPSILON * middle.abs()) && middle.abs() < 1e150;
    has_room.then_some([[lower, middle], [middle, upper]])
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
pub struct Domain {
    /// The programs.
    pub support: Box<dyn Support>,
    /// Where the chart's program puts its outputs.
    pub rows: ChartRows,
    /// The range of each coordinate.
    pub sides: Vec<Span>,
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
        Self { support, rows, sides }
    }

    /// Encloses the chart on a box.
    pub fn image(&self, sides: impl IntoIterator<Item = Span>) -> Image {
        let coordinates: Vec<_> =
            sides.into_iter().enumerate().map(|(axis, side)| Enclosure::variable(axis, side)).collect();
        let mut values = vec![Enclosure::default(); self.rows.total()];
        self.support.enclose(&coordinates, &mut values);
        Image { rows: self.rows, per_volume: self.support.is_per_volume(), values }
    }

    /// The same, but where a far tail makes ∞/∞ of x, it is taken to lie between its two ends.
    pub fn image_with_limits(&self, sides: &[Span]) -> Image {
        let mut image = self.image(sides.iter().copied());
        let is_tail =
            |axis: usize| (sides[axis][1] - sides[axis][0]).is_infinite() && self.is_thin(axis, sides[axis]);
        if (0..sides.len()).any(is_tail) {
            let [start, end] =
                [0.4, 1e12].map(|stretch| {
                    self.image((0..sides.len()).map(|axis| {
                        if is_tail(axis) { [stretch * middle(sides[axis]); 2] } else { sides[axis] }
                    }))
                });
            for ((x, start), end) in image.values.iter_mut().zip(start.position()).zip(end.position()) {
                if x.width().is_infinite() {
                    *x = Enclosure::over([start.lower.min(end.lower), start.upper.max(end.upper)]);
                }
            }
        }
        image
    }

    /// The chart at the middle of a box, as enclosures of no width.
    pub fn centre(&self, sides: &[Span]) -> Image {
        self.image(sides.iter().map(|&side| [middle(side); 2]))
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
    pub fn culprit(&self, sides: &[Span], defect: impl Fn(&[Span]) -> f64) -> usize {
        let open = (0..sides.len()).filter(|&axis| sides[axis][0] < sides[axis][1]);
        let remaining: Vec<_> =
            open.map(|axis| (axis, defect(&with_side(sides, axis, pinched(sides[axis]))))).collect();
        let least = remaining.iter().fold(f64::INFINITY, |least, &(_, defect)| least.min(defect));
        let ties = remaining.iter().filter(|&&(_, defect)| least.is_infinite() || defect <= 1.2 * least);
        largest(ties.map(|&(axis, _)| (axis, self.share(axis, sides[axis])))).0
    }
}

/// The axis with the largest value, and that value; (0, 0) if there is none.
pub fn largest(values: impl IntoIterator<Item = (usize, f64)>) -> (usize, f64) {
    values.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 0.0))
}

/// The volume of a box, in which an infinite side counts as its first piece.
pub fn nominal_volume(sides: &[Span]) -> f64 {
    let width = |&side: &Span| Some(side[1] - side[0]).filter(|width| width.is_finite());
    sides.iter().map(|side| width(side).unwrap_or_else(|| middle(*side).abs().max(1.0))).product()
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
        let share = |values: &[Enclosure]| {
            let rough: f64 = values.iter().map(|value| value.rough).sum();
            if rough == 0.0 { 0.0 } else { rough / length(values.iter().map(|x| x.largest())).max(rough) }
        };
        let tangents: f64 = (0..self.rows.dimension).map(|axis| share(self.tangent(axis))).sum();
        share(&[self.factor()]) + self.exponent().rough + tangents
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

/// log(eᵃ + eᵇ).
pub fn log_sum(a: f64, b: f64) -> f64 {
    let top = a.max(b);
    if top.is_finite() { top + (a.min(b) - top).exp().ln_1p() } else { top }
}

/// The logarithm of a bound on the mass of a box, given its image and that of its centre.
///
/// Where the image is unbounded there is none. A singularity that can be integrated, or a tail, is
/// then allowed far more than the centre suggests.
pub fn log_mass_ceiling(sides: &[Span], image: &Image, centre: &Image) -> f64 {
    let volume: f64 = sides.iter().map(|side| side[1] - side[0]).product();
    if image.factor().largest() == 0.0 {
        return f64::NEG_INFINITY;
    }
    let or_generous =
        |bound: f64, typical: f64| if bound < f64::INFINITY { bound } else { typical + GENEROSITY };
    or_generous(image.exponent().upper, centre.exponent().upper.min(1e300))
        + or_generous(
            image.log_ceiling() + volume.ln(),
            centre.log_ceiling().clamp(0.0, 700.0) + nominal_volume(sides).ln().max(0.0),
        )
}

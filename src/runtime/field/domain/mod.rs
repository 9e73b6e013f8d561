//! Boxes of coordinates, and what a chart does to them.

mod horizon;
mod image;
mod rounding;
mod span;

use super::runtime;

use std::sync::Arc;

pub use image::{Image, Sample};
pub use rounding::{Rounding, USUAL_ROUNDING};
pub use span::{Span, between, cut, halves, is_finite, middle, pinched, with_side};

use runtime::field::support::{ChartRows, Support};
use runtime::lanes::enclosure::Enclosure;
use runtime::lanes::simd::Instructions;
use runtime::linear::argmax;
use runtime::patch::probe;

/// A side below this share of its coordinate's range is taken to hold a single singular point. Empirical.
const THIN: f64 = 1e-5;
/// Defects within this factor of the least count as ties. For speed.
const NEAR_TIE: f64 = 1.2;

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

    /// The same as a part of a support with this `image`, against whose size its rounding is judged.
    pub fn within(self, image: &Image) -> Self {
        Self { extents: image.position().iter().map(|x| x.width()).collect(), ..self }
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
        let ties = remaining.iter().filter(|&&(_, defect)| least.is_infinite() || defect <= NEAR_TIE * least);
        argmax(ties.map(|&(axis, _)| (axis, self.share(axis, sides[axis])))).0
    }
}

//! One component of a support, at given parameter values, as plain functions of its coordinates.

pub mod defect;
pub mod embedding;
pub mod margins;
pub mod premise;
pub mod probe;
pub mod region;
pub mod search;
pub mod search_box;
pub mod sheets;
pub mod topology;

use super::runtime;

use runtime::lanes::enclosure::Enclosure;

/// Which end of a coordinate's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The lower bound.
    Min,
    /// The upper bound.
    Max,
}

impl Side {
    /// How far along the range it lies: 0 or 1.
    pub fn fraction(self) -> f64 {
        f64::from(self as u8)
    }
}

/// The inequality `u ≥ lower` or `u ≤ upper` on one coordinate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoxFace {
    /// The coordinate's position in the spec.
    pub coordinate: usize,
    /// Which of its bounds.
    pub side: Side,
}

impl BoxFace {
    /// The lower and the upper face of a coordinate.
    pub fn both(coordinate: usize) -> [Self; 2] {
        [Side::Min, Side::Max].map(|side| Self { coordinate, side })
    }
}

/// A chart with its domain and density.
pub trait Patch: Sync {
    /// The number of coordinates, m.
    fn dimension(&self) -> usize;

    /// The dimension of the surrounding space, d.
    fn ambient(&self) -> usize;

    /// The range of one coordinate, which may be infinite. Only earlier entries of `u` are read.
    fn bounds(&self, coordinate: usize, u: &[f64]) -> [f64; 2];

    /// Writes the point with coordinates `u` to `x`, and returns the density there as the spec has it.
    fn locate(&self, u: &[f64], x: &mut [f64]) -> f64;
}

/// A patch whose functions can be bounded on a box of coordinates.
pub trait Enclosed: Patch {
    /// The lower and the upper bound of one coordinate. Only earlier entries of `u` matter.
    fn enclose_bounds(&self, coordinate: usize, u: &[Enclosure]) -> [Enclosure; 2];

    /// The chart's tangents, one after another.
    fn enclose_tangents(&self, u: &[Enclosure]) -> Vec<Enclosure>;

    /// What must not be negative: first the density without its exponentials, then the length of
    /// each range, and the argument of each root, logarithm and their kin.
    fn enclose_margins(&self, u: &[Enclosure]) -> Vec<Enclosure>;

    /// How many operations the margins take.
    fn margins_cost(&self) -> usize;
}

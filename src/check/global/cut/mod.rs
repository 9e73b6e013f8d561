//! Cells that constraints cut, by iterated adaptive rules between the roots on each line.
//!
//! No constraint has to be a graph over an axis: a line may meet it any number of times, or touch it.

mod constraints;
mod radius;
mod roots;
mod sweep;

pub use constraints::{Constraints, Crossing, Placement};
pub use radius::radius;
pub use sweep::{Swept, sweep};

/// The most coordinates that a component with constraints may have.
pub const MAX_CUT_AXES: usize = 3;

/// A point of a piece's box. Entries beyond its dimension are zero.
type Place = [f64; MAX_CUT_AXES];

/// A box, whose sides may have no width.
type Sides = [[f64; 2]; MAX_CUT_AXES];

/// How many operations an instruction takes at a single point.
const POINT_COST: f64 = 2.0;

fn padded(sides: &[[f64; 2]]) -> Sides {
    std::array::from_fn(|axis| sides.get(axis).copied().unwrap_or_default())
}

fn centre(sides: &Sides) -> Place {
    sides.map(|[lower, upper]| 0.5 * (lower + upper))
}

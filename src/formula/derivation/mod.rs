//! The coefficients as exact polynomials in the objects of the local geometry. Nothing here is printed.

pub mod invariants;
mod model;
pub mod oblique;
mod quantity;
pub mod right_angled;

pub use self::model::correlation;
pub use self::quantity::{Pattern, Quantities, Quantity};

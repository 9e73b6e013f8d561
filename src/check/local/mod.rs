//! The coefficients at one point of a stratum, by quadrature over its tangent cone.

mod base;
mod constraints;
mod integral;
mod line;
mod reference;
mod rule;

pub use base::BasePoint;
pub use constraints::settled;
pub use reference::{Obstacle, Reference, coefficients_by_quadrature};

//! Integrals over whole components: their masses, and the fields at any point.

mod adaptive;
mod cell;
mod cut;
pub mod iterated;
mod mass;
mod piece;

pub use adaptive::{Estimate, Factor, RATIOS, ScaledComponent, integrate, weighted_points};
pub use cut::MAX_CUT_AXES;
pub use mass::factor;
pub use piece::Gaussian;

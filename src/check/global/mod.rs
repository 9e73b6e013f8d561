//! Integrals over whole components: their masses, and the fields at any point.

mod adaptive;
mod cell;
pub mod iterated;
mod mass;
mod piece;

pub use adaptive::{Estimate, Factor, RATIOS, ScaledComponent, integrate};
pub use mass::factor;
pub use piece::Gaussian;

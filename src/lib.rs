//! Small-noise expansions of Gaussian-smoothed measures on manifolds with corners.

pub mod algebra;
pub mod check;
pub mod cli;
pub mod emit;
mod error;
pub mod expansion;
pub mod formula;
pub mod geometry;
pub mod program;
pub mod runtime;
pub mod spec;

pub use error::{Error, Result};

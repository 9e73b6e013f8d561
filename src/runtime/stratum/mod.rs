//! What the calls of a stratum need beside their kernels.

pub mod batch;
pub mod results;
pub mod rounding;

use super::runtime;

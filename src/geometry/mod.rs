//! Stage 3: the strata of a support, and the chart-free local model at a point of one.

mod strata;
mod stratum;

pub use strata::Strata;
pub use stratum::Stratum;

//! Stage 3: the strata of a support, and the chart-free local model at a point of one.

mod frame;
pub mod jets;
mod local_chart;
mod local_model;
mod strata;
mod stratum;

pub use frame::Frame;
pub use local_chart::{FaceForm, LocalChart, Site};
pub use local_model::LocalModel;
pub use strata::Strata;
pub use stratum::Stratum;

//! From a chart and its active faces to the local model at a point.

mod adapted;
mod chart;
pub mod derivatives;
pub mod exponentials;
mod frame;
pub mod jets;
mod model;

pub use chart::{FaceForm, LocalChart, Site};
pub use frame::Frame;
pub use model::LocalModel;

//! Stage 3: the strata of a support, and the chart-free local model at a point of one.

mod contacts;
mod domain;
pub mod exponentials;
mod frame;
pub mod jets;
mod local_chart;
mod local_model;
mod regular;
pub mod removable;
mod strata;
mod stratum;
mod survey;
mod validate;

pub use contacts::Contact;
pub use domain::{place, rounded};
pub use frame::Frame;
pub use local_chart::{FaceForm, LocalChart, Site};
pub use local_model::LocalModel;
pub use strata::Strata;
pub use stratum::Stratum;
pub use survey::{Condition, NearSeam};

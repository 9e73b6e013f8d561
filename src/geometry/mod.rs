//! Stage 3: the strata of a support, and the chart-free local model at a point of one.

mod bounded;
mod contacts;
mod domain;
pub mod exponentials;
mod faces;
mod frame;
mod isolation;
pub mod jets;
mod local_chart;
mod local_model;
mod nodes;
mod regular;
pub mod removable;
mod strata;
mod stratum;
mod survey;
mod validate;

pub use contacts::Contact;
pub use domain::{place, rounded};
pub use faces::Faces;
pub use frame::Frame;
pub use local_chart::{FaceForm, LocalChart, Site};
pub use local_model::LocalModel;
pub use nodes::Nodes;
pub use strata::Strata;
pub use stratum::Stratum;
pub use survey::{Condition, NearSeam};

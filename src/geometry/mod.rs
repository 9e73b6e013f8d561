//! Stage 3: the strata of a support, and the chart-free local model at a point of one.
//!
//! `boxes` finds the strata of a chart on a box. Later stages see only a [`Stratum`], with the
//! inequalities that are active on it, and the `local` model there.

mod boxes;
pub mod local;
pub mod removable;
mod stratum;

pub use boxes::{Condition, Contact, Faces, Instantiated, NearSeam, Nodes, Strata, place, rounded};
pub use local::{FaceForm, Frame, LocalChart, LocalModel, Site};
pub use stratum::Stratum;

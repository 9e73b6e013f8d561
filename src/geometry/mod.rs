//! Stage 3: the strata of a support, and the chart-free local model at a point of one.
//!
//! `boxes` finds the strata of a chart on a box, and `constrained` those that constraints cut out. Later
//! stages see only a [`Stratum`], with the inequalities that are active on it, and the `local` model there.

mod bounded;
mod boxes;
mod constrained;
mod home;
pub mod local;
mod locate;
mod nodes;
pub mod removable;
mod slacks;
mod solver;
mod strata;
mod stratum;
mod symmetry;
mod volume;

pub use bounded::Instantiated;
pub use boxes::{Condition, Contact, Faces, NearSeam, place, rounded};
pub use home::Home;
pub use local::{FaceForm, Frame, LocalChart, LocalModel, Site};
pub use nodes::Nodes;
pub use strata::{MAX_STRATA, Strata, bound_in_words};
pub use stratum::{Found, Stratum, TOLERANCE, tolerance};
pub use symmetry::rotation_blocks;
pub use volume::{log_sphere_area, log_volume};

//! The strata of charts on boxes: which faces are seams or have collapsed, where the others meet, and
//! where there is no expansion.

mod bounded;
mod contacts;
mod domain;
mod faces;
mod isolation;
mod nodes;
mod regular;
mod strata;
mod survey;
mod validate;

pub use contacts::Contact;
pub use domain::{place, rounded};
pub use faces::Faces;
pub use nodes::Nodes;
pub use strata::Strata;
pub use survey::{Condition, NearSeam};

use super::Stratum;
use super::local::{exponentials, jets};

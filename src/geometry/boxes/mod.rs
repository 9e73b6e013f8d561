//! The strata of charts on boxes: which faces are seams or have collapsed, where the others meet, and
//! where there is no expansion.

mod bounded;
mod caveats;
mod contacts;
mod domain;
mod faces;
mod isolation;
mod nodes;
mod regular;
mod strata;
mod validate;

pub use bounded::Instantiated;
pub use caveats::{Condition, NearSeam};
pub use contacts::Contact;
pub use domain::{place, rounded};
pub use faces::Faces;
pub use nodes::Nodes;
pub use strata::Strata;

use super::Stratum;
use super::local::{exponentials, jets};

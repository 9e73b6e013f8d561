//! The strata of charts on boxes: which faces are seams or have collapsed, where the others meet, and
//! where there is no expansion.

mod caveats;
mod contacts;
mod domain;
mod faces;
mod isolation;
mod names;
mod regular;
mod validate;

pub use caveats::{Condition, NearSeam};
pub use contacts::Contact;
pub(super) use domain::{ClassifiedDomain, position, quote};
pub use domain::{place, rounded};
pub use faces::Faces;
pub(super) use isolation::foreign_sheet;
pub(super) use validate::{check_fault, check_weight, explain};

use super::{Strata, Stratum};

//! A generated crate, built with cargo and called through a small program.

mod cargo;
mod driver;

pub use cargo::Profile;
pub use driver::{Answer, Answers, Call, Calls, Driver, Evaluation, FlatFields, Point};

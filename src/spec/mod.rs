//! Stage 1: a spec file, read into components whose expressions have every name resolved.

mod expr;
mod instance;
mod model;

pub use expr::{Expr, Function, Interpretation, Kind, Operator, Span, Variable};
pub use instance::Instance;
pub use model::{Component, Coordinate, Measure, Parameter, Spec, UserFunction};

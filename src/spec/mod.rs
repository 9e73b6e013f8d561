//! Stage 1: a spec file, read into components whose expressions have every name resolved.

mod component;
mod diagnostic;
mod document;
mod expr;
mod instance;
pub mod limits;
mod model;
mod parser;
mod print;
mod read;
mod scope;
mod token;
mod trace;

pub use diagnostic::suggest;
pub use expr::{Expr, Function, Interpretation, Kind, Operator, Span, Variable};
pub use instance::Instance;
pub use model::{Component, Coordinate, Measure, Parameter, Spec, UserFunction};
pub use parser::constant;
pub use trace::{Hazard, Trace};

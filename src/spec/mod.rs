//! Stage 1: a spec file, read into components whose expressions have every name resolved.

mod boxes;
mod built_in;
mod component;
mod diagnostic;
mod document;
mod exponents;
mod expr;
mod function;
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
pub use exponents::WholeExponent;
pub use expr::{Expr, Interpretation, Kind, Operator, Removable, Span, Variable};
pub use function::{Function, Tail};
pub use instance::Instance;
pub use model::{BaseMeasure, Component, Coordinate, Face, Parameter, Spec, UserFunction};
pub use parser::constant;

//! Stage 1: a spec file, read into components whose expressions have every name resolved.

mod assignment;
mod boxes;
mod built_in;
mod component;
mod constraints;
mod diagnostic;
mod document;
mod embedding;
mod exponents;
mod expr;
mod function;
mod instance;
pub mod limits;
mod model;
mod parameters;
mod parser;
mod print;
mod read;
mod restriction;
mod scope;
mod token;
mod trace;

pub use assignment::Table;
pub use diagnostic::suggest;
pub use exponents::WholeExponent;
pub use expr::{Expr, Interpretation, Kind, Operator, Removable, Span, Variable};
pub use function::{Function, Tail};
pub use instance::Instance;
pub use model::{
    BaseMeasure, Component, Constraint, Coordinate, Declared, DeclaredKind, Parameter, Spec, UserFunction,
};
pub use parser::constant;

//! Exact algebra, for formulas that people read.
//!
//! Later stages see three things: [`Term`], a printable tree; [`Polynomial`], with the ring
//! [`Polynomials`]; and [`ClosedForms`], which simplifies terms. Another algebra system could
//! stand behind these alone.

mod calculus;
mod closed;
mod factor;
mod monomial;
mod polynomial;
mod real;
mod term;
mod value;

pub use closed::{Angles, Closed, ClosedForms, Fault, Leaves, Sampler};
pub use monomial::{Monomial, Var};
pub use polynomial::{Polynomial, Polynomials};
pub use real::{Real, Wide};
pub use term::{Gaussian, Node, Symbol, Term};

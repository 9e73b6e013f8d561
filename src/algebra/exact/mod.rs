//! Exact algebra, for formulas that people read.
//!
//! It offers two things, for which another algebra system could stand in. [`Polynomial`] has sparse
//! arithmetic and factors, and its terms can be read as [`Monomial`]s. [`ClosedForms`] simplifies a
//! [`Term`](super::term::Term), and gives back a term.

mod closed;
mod factor;
mod monomial;
mod polynomial;

pub use closed::{Angles, Closed, ClosedForms, NoClosedForm, Sampler};
pub use monomial::{Monomial, Var};
pub use polynomial::Polynomial;

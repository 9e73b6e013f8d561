//! The check's own numbers, intervals, programs and derivatives.

pub mod growth;
pub mod pivots;
pub mod range;
pub mod real;
pub mod tape;
pub mod taylor;
pub mod walk;

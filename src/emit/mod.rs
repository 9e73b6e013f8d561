//! Stage 6: programs and formulas written out as crates and documents.

pub mod formulas;
pub mod latex;
pub mod rust;
pub mod template;

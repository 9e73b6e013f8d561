//! Stage 6: programs and formulas written out as crates and documents.

mod file;

pub use file::{buffered, write_file};

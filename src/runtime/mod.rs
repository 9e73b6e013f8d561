//! Numerical code that conejet and its generated crates share.
//!
//! This folder is copied into every generated crate, so it uses only `std`, `fearless_simd` and,
//! behind the `parallel` feature, `rayon`. Its tests are in `tests/suite/runtime`. This one file is not
//! copied: a crate's `lib.rs` declares the same modules.

pub mod cone;
pub mod error;
pub mod field;
pub mod gauss;
pub mod lanes;
pub mod linear;
pub mod patch;
pub mod stratum;

// Each module passes this name on, so that no path depends on where in a crate the runtime is put.
use super::runtime;

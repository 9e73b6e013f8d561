//! Numerical code that conejet and its generated crates share.
//!
//! This folder is copied into every generated crate, so it uses only `std`, `fearless_simd` and,
//! behind the `parallel` feature, `rayon`.

pub mod gauss;
pub mod patch;
pub mod probe;

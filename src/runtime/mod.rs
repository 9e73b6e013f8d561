//! Numerical code that conejet and its generated crates share.
//!
//! This folder is copied into every generated crate, so it uses only `std`, `fearless_simd` and,
//! behind the `parallel` feature, `rayon`.

pub mod batch;
pub mod cone;
pub mod corner;
pub mod defect;
pub mod elementary;
pub mod enclosure;
pub mod error;
pub mod field;
pub mod gauss;
pub mod half_line;
pub mod kernel;
pub mod lane;
pub mod margins;
pub mod patch;
pub mod premise;
pub mod probe;
pub mod region;
pub mod results;
pub mod rounding;
pub mod search;
pub mod sheets;
pub mod simd;
pub mod special;
pub mod support;
pub mod topology;

#![doc = include_str!("../README.md")]
// A spec's own numbers may be close to π or to a root of 2.
#![allow(clippy::approx_constant)]

#[cfg(feature = "evaluate")]
mod evaluate;
mod model;
pub mod runtime;
mod support;

pub mod interior;
pub mod x_min;
pub mod x_max;

#[cfg(feature = "evaluate")]
pub use evaluate::{Fields, evaluate, evaluate_batch, evaluate_with};
pub use model::{Model, Parameters};
pub use runtime::error::Error;
#[cfg(feature = "evaluate")]
pub use runtime::field::{Method, Options, Points};
pub use runtime::results::{Coefficients, Frame, Series};
pub use runtime::simd::Instructions;

/// The dimension d of the surrounding space.
pub const DIMENSION: usize = 1;

/// The highest power of σ in each expansion.
pub const ORDER: usize = 4;

/// The spec that this crate was generated from.
pub const SPEC: &str = include_str!("../spec.toml");

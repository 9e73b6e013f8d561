#![doc = include_str!("../README.md")]
// A spec's own numbers may be close to π or to a root of 2.
#![allow(clippy::approx_constant)]

#[cfg(feature = "evaluate")]
mod evaluate;
mod model;
mod support;

pub mod interior;

/// Special functions, SIMD and quadrature: the same in every crate from conejet.
#[allow(dead_code, unused_imports, reason = "each measure needs only a part of it")]
mod runtime {
    pub mod cone;
    pub mod error;
    #[cfg(feature = "evaluate")]
    pub mod field;
    pub mod gauss;
    pub mod lanes;
    pub mod linear;
    pub mod patch;
    pub mod stratum;

    use super::runtime;
}

#[cfg(feature = "evaluate")]
pub use evaluate::{Fields, evaluate, evaluate_batch, evaluate_with};
pub use model::{Model, Parameters};
pub use runtime::error::Error;
#[cfg(feature = "evaluate")]
pub use runtime::field::{Cause, FieldArrays, Method, Options, Points};
pub use runtime::stratum::results::{Coefficients, Frame, Series};
pub use runtime::lanes::simd::Instructions;

/// The dimension d of the surrounding space.
pub const DIMENSION: usize = 3;

/// The highest power of σ in each expansion.
pub const ORDER: usize = 4;

/// The spec that this crate was generated from.
pub const SPEC: &str = include_str!("../spec.toml");

//! Small-noise expansions of Gaussian-smoothed measures on manifolds with corners.
//!
//! Blur a measure with Gaussian noise of width σ. At y = x + σw, near a point x of its support, the
//! density, the score and the Hessian of the log density are series in σ.
//!
//! A [`Spec`] is the text that describes a measure, and a [`Measure`] is one that has been validated.
//! From it each of these is built once, and then used any number of times:
//!
//! | Call | Type | What it gives |
//! |---|---|---|
//! | [`Measure::describe`] | [`Description`] | The strata, the seams and the total mass |
//! | [`Measure::expansion`] | [`Expansion`] | The [`Coefficients`] on a stratum, as numbers |
//! | [`Measure::formulas`] | [`Formulas`] | The same as exact formulas, in any [`Format`] |
//! | [`Measure::blurred`] | [`Blurred`] | The true [`Fields`] at any y and σ |
//! | [`Measure::sampler`] | [`Sampler`] | Seeded samples |
//! | [`Measure::generate`] | [`Crate`] | Fast evaluators, as Rust source |
//!
//! For a single result there are the functions [`coefficients`], [`latex`] and [`module`].
//!
//! ```
//! let text = r#"
//!     [support]
//!     chart = ["r*cos(t)", "r*sin(t)"]
//!     density = "1"
//!
//!     [coordinates]
//!     r = [0, 2]
//!     t = [0, "2*pi"]
//! "#;
//! let disk = conejet::Spec::parse(text, "disk.toml")?;
//!
//! // On the rim, L₁ = −κλ/2. The curvature κ is 1/2, and λ is √(2/π) at a zero offset.
//! let terms = conejet::coefficients(&disk, "r_max", &[0.7], &[0.0, 0.0], 1)?;
//! assert!((terms.l[1] + (2.0 / std::f64::consts::PI).sqrt() / 4.0).abs() < 1e-15);
//!
//! assert!(conejet::latex(&disk, Some("r_max"), 1)?.contains(r"\lambda"));
//! # Ok::<(), conejet::Error>(())
//! ```

mod api;
mod error;

// The stages, in order. They are public for the tests, the benches and the fuzz targets, and may change freely.
#[doc(hidden)]
pub mod runtime;

#[doc(hidden)]
pub mod spec;

#[doc(hidden)]
pub mod algebra;

#[doc(hidden)]
pub mod geometry;

#[doc(hidden)]
pub mod expansion;

#[doc(hidden)]
pub mod formula;
#[doc(hidden)]
pub mod program;

#[doc(hidden)]
pub mod emit;

#[doc(hidden)]
pub mod sampler;

#[doc(hidden)]
pub mod disk;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod tables;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod harness;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod check;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use api::*;
/// How [`Formulas`] are written: for people, for LaTeX, or for another program.
#[doc(inline)]
pub use emit::formulas::Format;
pub use error::{Error, ErrorKind, Problem, Remedy, Result};
/// A field whose coefficients are printed: Cₙ, Lₙ, Sₙ, Hₙ, Ṡₙ, or those of the posterior's mean or covariance.
#[doc(inline)]
pub use formula::Field;
/// The kind of support for which [`Formulas::universal`] holds.
#[doc(inline)]
pub use formula::Hypotheses;
/// Which formulas to derive. [`Request::new`] asks for C, L, S, H and Ṡ through an order.
#[doc(inline)]
pub use formula::Request;
#[doc(inline)]
pub use {
    formula::Length,
    geometry::{Contact, NearSeam},
    program::{Coefficients, FrameVectors},
    runtime::field::{Cause, Fields, Method, Options, Points, Quantity},
    runtime::lanes::simd::Instructions,
    spec::Spec,
};

//! Small-noise expansions of Gaussian-smoothed measures on manifolds with corners.
//!
//! Blur a measure with Gaussian noise of width σ. At y = x + σw, near a point x of its support, the
//! density, the score and the Hessian of the log density are series in σ. From a [`Spec`], this library
//! gives their [`coefficients`] as numbers, as [`latex`], or as a [`module`] of fast Rust.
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
mod load;

// The stages, in order. They are public for the command and the tests, and may change freely.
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
pub mod harness;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod check;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use api::{coefficients, latex, module};
pub use error::{Error, ErrorKind, Problem, Remedy, Result};
#[doc(inline)]
pub use program::{Coefficients, FrameVectors};
#[doc(inline)]
pub use spec::Spec;

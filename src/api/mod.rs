//! The library: a [`Measure`], what it gives, and the three main jobs as functions.

mod blurred;
mod description;
mod expansion;
mod formulas;
mod load;
mod measure;
mod rust_crate;
mod sampler;

pub use blurred::Blurred;
pub use description::{Description, Seam, StratumInfo};
pub use expansion::Expansion;
pub use formulas::Formulas;
pub use measure::Measure;
pub use rust_crate::{Crate, Languages};
pub use sampler::{Draw, Sampler};

use crate::{Coefficients, Format, Request, Result, Spec};

/// The coefficients through `order` on the named `stratum`, where its free coordinates are `at`, for
/// the `offset` w = (y − x)/σ. Each call derives them again: for many points, keep an [`Expansion`].
///
/// # Errors
/// If the spec is not a valid measure, the stratum is unknown, the order is above 32, the point has no
/// expansion, or rounding leaves fewer than six digits.
pub fn coefficients(
    spec: &Spec,
    stratum: &str,
    at: &[f64],
    offset: &[f64],
    order: usize,
) -> Result<Coefficients> {
    Measure::new(spec.clone())?.expansion(stratum, order)?.coefficients(at, offset)
}

/// The formulas through `order`, as a LaTeX fragment for `\input`: those of one `stratum`, or of all.
///
/// # Errors
/// If the spec is not a valid measure, the stratum is unknown, or the formulas are too long to print.
pub fn latex(spec: &Spec, stratum: Option<&str>, order: usize) -> Result<String> {
    Measure::new(spec.clone())?.formulas(stratum, &Request::new(order))?.render(Format::Latex)
}

/// The evaluators of every stratum through `order`, as the Rust source of one module called `name`.
/// [`Crate::as_module`] says how to use it.
///
/// # Errors
/// If the spec is not a valid measure, or the code would be too large.
pub fn module(spec: &Spec, name: &str, order: usize) -> Result<String> {
    Ok(Measure::new(spec.clone())?.generate(None, order, Languages::Rust)?.as_module(name))
}

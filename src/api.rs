//! The three main jobs, as functions.

use crate::emit::formulas::{self, Format};
use crate::emit::rust::Crate;
use crate::formula::{self, Request};
use crate::geometry::Strata;
use crate::program::{Coefficients, Evaluator, OffsetForm};
use crate::spec::limits::check_order;
use crate::{Result, Spec};

/// The coefficients through `order` on the named `stratum`, where its free coordinates are `at`, for
/// the `offset` w = (y − x)/σ.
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
    let strata = Strata::validated(spec)?;
    let (stratum, values) = (strata.named(stratum)?, spec.parameter_values());
    if at.len() == stratum.free().len() {
        strata.check_point(&stratum, &stratum.point(&spec.instance(stratum.component, &values), at))?;
    }
    Evaluator::new(&strata, &stratum, OffsetForm::Any, order)?.coefficients(at, offset)?.accurate()
}

/// The formulas through `order`, as a LaTeX fragment for `\input`: those of one `stratum`, or of all.
///
/// # Errors
/// If the spec is not a valid measure, the stratum is unknown, or the formulas are too long to print.
pub fn latex(spec: &Spec, stratum: Option<&str>, order: usize) -> Result<String> {
    check_order(order)?;
    let strata = Strata::validated(spec)?;
    let document = formula::expand(&strata, &strata.select(stratum)?, &Request::new(order))?;
    formulas::render(&document, Format::Latex, false)
}

/// The evaluators of every stratum through `order`, as the Rust source of one module called `name`.
///
/// A build script writes this to a file, which the root of its crate includes. That crate needs the
/// dependency `fearless_simd = "1.4"` and edition 2024. The module's contents are those of a crate
/// from `conejet generate`, without threads, and they have not been through `conejet check`.
///
/// # Errors
/// If the spec is not a valid measure, or the code would be too large.
pub fn module(spec: &Spec, name: &str, order: usize) -> Result<String> {
    check_order(order)?;
    let strata = Strata::validated(spec)?;
    Ok(Crate::documented(&strata, &strata.select(None)?, order)?.as_module(name))
}

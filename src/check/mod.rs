//! Stage 7: compiled crates compared with quadrature of the original integral.
//!
//! `stratum` judges the coefficients by the quadrature in `local`, and `evaluate` judges the fields at any
//! point by that in `global`. Both run on `arithmetic`, so their derivatives, roots, frames, cones and masses
//! are their own. They take from the engine the parsed spec, its strata, the choice of generic points, the
//! nodes of Gauss's rules, and the values of the functions that a spec may call.

mod arithmetic;
mod evaluate;
mod fields;
mod global;
mod local;
mod moments;
mod report;
mod setting;
mod sites;
mod stratum;
mod table;

pub use evaluate::fields_by_quadrature;
pub use local::coefficients_by_quadrature;
pub use report::{EvaluateVerdict, Outcome, Report};
pub use table::Table;

use rayon::prelude::*;

use self::setting::{Setting, varied_parameters};
use crate::geometry::Stratum;
use crate::harness::{Calls, Driver};
use crate::{ErrorKind, Result, Spec};

/// Compares the crate behind `driver` with quadrature on each of `strata`, and calls `done` after each.
/// Then it compares `evaluate`, if that was compiled.
pub fn check(driver: &Driver, spec: &Spec, strata: &[Stratum], done: &(dyn Fn() + Sync)) -> Result<Report> {
    let defaults = spec.parameter_values();
    if let Some(reason) = driver.refusal(&defaults)? {
        return Err(ErrorKind::Mismatch
            .error(format!("the check failed: the crate refuses the spec's parameters: {reason}")));
    }
    let varied = varied_parameters(driver, &defaults)?;
    let mut notes = Vec::new();
    for (fixed, _) in spec.parameters.iter().zip(&varied).filter(|(own, value)| own.value == **value) {
        notes.push(format!("`{}` was not varied, as the crate refuses nearby values", fixed.name));
    }
    if strata.is_empty() {
        notes.push("no stratum has an expansion, so there was no coefficient to compare".into());
    }
    let mut values = vec![defaults, varied];
    values.dedup();
    let settings: Vec<Setting> = values.into_iter().map(|values| Setting::new(spec, values)).collect();
    let verdict = |stratum| stratum::verdict(driver, spec, stratum, &settings).inspect(|_| done());
    let has_evaluate = driver.calls == Calls::WithEvaluate;
    Ok(Report {
        order: driver.order,
        strata: strata.par_iter().map(verdict).collect::<Result<_>>()?,
        evaluate: has_evaluate.then(|| evaluate::verdict(driver, spec, &settings)).transpose()?,
        notes,
    })
}

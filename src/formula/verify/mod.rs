//! The check that formulas pass before anyone sees them.
//!
//! The trees that are printed are evaluated with their definitions, and compared with the numerical
//! route, which knows nothing of curvatures, invariants or closed forms (`compare`). A theorem is tried
//! on supports that are made up for it (`specimen`), and the steps against the chart itself (`steps`,
//! `tangent_steps`).
//!
//! Throughout, [`Error::Failure`] means that the formulas are wrong, and [`Error::Input`] that nothing
//! could be decided.

mod compare;
mod specimen;
mod steps;
mod tangent_steps;

use rayon::prelude::*;

use self::compare::Trial;
pub(super) use self::specimen::theorem;
use super::values::{Inputs, Integrals, log_mass};
use super::{Section, Topic, chart};
use crate::geometry::{Strata, Stratum};
use crate::program::{Evaluator, OffsetForm};
use crate::runtime::patch::{Patch, probe};
use crate::spec::Spec;
use crate::{Error, ErrorKind, Result};

/// How many points are to be decided at the spec's own parameters, and at moved ones.
const POINTS: usize = 3;
const MOVED_POINTS: usize = 1;
/// The largest share by which a parameter moves: far above the tolerance, yet seldom across a condition.
const PARAMETER_STEP: f64 = 0.04;
/// The size of a log density that is preferred, and the largest that the numbers of [`compare`] can hold.
const LOG_DENSITY_LIMITS: [f64; 2] = [1e6, 1e14];

/// Checks each stratum's formulas, and with `symbolic` parameters also at other values of them.
///
/// An outcome is a failure if the formulas are wrong, and an input error if no point decides.
pub fn verify(strata: &Strata, sections: &[(&Stratum, &Section)], symbolic: bool) -> Vec<Result<()>> {
    let integrals = Integrals::default();
    let at_defaults = |&(stratum, section): &(&Stratum, &Section)| {
        let spelled = section.spelled()?;
        at_points(strata, stratum, &spelled, &integrals, 0..POINTS).map(|()| spelled)
    };
    let mut outcomes: Vec<Result<Section>> = sections.par_iter().map(at_defaults).collect();

    let mut is_pending = vec![symbolic; sections.len()];
    for spec in moved_specs(strata.spec) {
        if !is_pending.iter().zip(&outcomes).any(|(&is_pending, outcome)| is_pending && outcome.is_ok()) {
            break;
        }
        let Ok(moved) = Strata::of(&spec) else { continue };
        let work = sections.par_iter().zip(&mut outcomes).zip(&mut is_pending);
        work.for_each(|((&(stratum, _), outcome), is_pending)| {
            let (Ok(spelled), true) = (&*outcome, *is_pending) else { return };
            if !chart::conditions_hold_throughout(&spec, stratum, spelled) {
                return;
            }
            // Points that were found on a stratum do not follow the parameters.
            let again =
                stratum.found.as_ref().map_or_else(|| Ok(stratum.clone()), |_| moved.named(&stratum.name));
            let Ok(stratum) = &again else { return };
            match at_points(&moved, stratum, spelled, &integrals, POINTS..POINTS + MOVED_POINTS) {
                Ok(()) => *is_pending = false,
                Err(Error::Input(_)) => {}
                Err(failure) => *outcome = Err(failure),
            }
        });
    }
    outcomes.into_iter().map(|outcome| outcome.map(drop)).collect()
}

/// The spec with its parameters moved up, then down, and then with whole ones left alone, as they may be
/// exponents or counts of turns.
fn moved_specs(spec: &Spec) -> impl Iterator<Item = Spec> {
    [(1.0, true), (-1.0, true), (1.0, false)].into_iter().filter_map(move |(direction, move_whole)| {
        let mut moved = spec.clone();
        for (index, parameter) in spec.parameters.iter().enumerate() {
            if move_whole || parameter.value.fract() != 0.0 {
                let size = if parameter.value == 0.0 { 1.0 } else { parameter.value.abs() };
                let value = parameter.value + direction * PARAMETER_STEP * probe::generic(index, 0) * size;
                moved.set(&format!("{}={value:e}", parameter.name)).ok()?;
            }
        }
        (moved.parameter_values() != spec.parameter_values()).then_some(moved)
    })
}

/// Tries the stratum's sample points from `wanted.start` on, until as many as `wanted` are decided.
fn at_points(
    strata: &Strata,
    stratum: &Stratum,
    spelled: &Section,
    integrals: &Integrals,
    wanted: std::ops::Range<usize>,
) -> Result<()> {
    let (spec, parameters) = (strata.spec, strata.spec.parameter_values());
    let evaluator = Evaluator::new(strata, stratum, OffsetForm::Normal, spelled.order)?;
    let has_steps = spelled.extras.iter().any(|&symbol| spelled.glossary[symbol].topic == Topic::Step);
    let is_implicit = chart::is_implicit(&spec.components[stratum.component], stratum);
    let compare_steps = if is_implicit { tangent_steps::compare } else { steps::compare };
    let log_mass = log_mass(strata, stratum.component);
    let (mut decided, mut obstacle) = (0, None);
    for index in wanted.start..chart::SAMPLES {
        let Some(at) = sample(&spec.instance(stratum.component, &parameters), stratum, &evaluator, index)
        else {
            obstacle = Some(ErrorKind::Undecided.error("the density is too small at every point tried"));
            continue;
        };
        let inputs = Inputs { integrals: Some(integrals), log_mass, ..Inputs::at(spec, stratum, &at, &[]) };
        let outcome = Trial::new(spec, stratum, &evaluator, &at, inputs, index).and_then(|trial| {
            trial.compare(spelled)?;
            if has_steps && decided == 0 { compare_steps(&trial, spelled) } else { Ok(()) }
        });
        match outcome {
            Ok(()) => decided += 1,
            Err(error @ Error::Input(_)) => obstacle = Some(error),
            Err(failure) => return Err(failure),
        }
        if decided == wanted.len() {
            break;
        }
    }
    obstacle.filter(|_| decided == 0).map_or(Ok(()), Err)
}

/// The free coordinates of a sample point. It is drawn in along infinite ranges until the density is in range,
/// as a narrow Gaussian is nowhere near it one unit out.
fn sample(patch: &dyn Patch, stratum: &Stratum, evaluator: &Evaluator, index: usize) -> Option<Vec<f64>> {
    let generic = stratum.sample(patch, index);
    let drawn_in = |share: f64| -> Vec<f64> {
        if stratum.found.is_some() {
            return generic.clone();
        }
        let point = stratum.point_along(patch, |i| {
            let fraction = probe::generic(index, i);
            let start = match patch.bounds(i, &generic).map(f64::is_finite) {
                [true, true] => fraction,
                [true, false] => 0.0,
                [false, true] => 1.0,
                [false, false] => 0.5,
            };
            start + share * (fraction - start)
        });
        stratum.free().into_iter().map(|i| point[i]).collect()
    };
    let zero = vec![0.0; patch.ambient()];
    let is_within = |limit: f64, at: &[f64]| {
        !evaluator.coefficients(at, &zero).is_ok_and(|terms| terms.l[0].abs() > limit)
    };
    let find = |limit| [1.0, 1e-4, 1e-8, 1e-12].into_iter().map(drawn_in).find(|at| is_within(limit, at));
    LOG_DENSITY_LIMITS.into_iter().find_map(find)
}

/// What to say of formulas for which no point decides.
pub(super) fn undecided(subject: &str, reason: &impl std::fmt::Display) -> Error {
    ErrorKind::Undecided.error(format!("{subject}: they cannot be checked: {reason}"))
}

/// What to say of formulas that the check has found wrong.
pub(super) fn wrong(subject: &str, detail: &str) -> Error {
    ErrorKind::Mismatch.error(format!(
        "the formulas for {subject} failed their check, so nothing is written: {detail}. This is a fault in conejet"
    ))
}

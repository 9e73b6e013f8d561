//! The check of a whole crate, stratum by stratum.

use rayon::prelude::*;

use super::compare::{compare, convergence};
use super::driver::Driver;
use super::probes::{Setting, varied_parameters};
use super::reference::Reference;
use super::report::{Outcome, Report, Verdict};
use crate::geometry::Stratum;
use crate::spec::Spec;
use crate::{Error, Result};

/// Compares the crate behind `driver` with quadrature on each of `strata`, and calls `done` after each.
pub fn check(driver: &Driver, spec: &Spec, strata: &[Stratum], done: &(dyn Fn() + Sync)) -> Result<Report> {
    let defaults = spec.parameter_values();
    if let Some(reason) = driver.refusal(&defaults)? {
        return Err(Error::Failure(format!(
            "the check failed: the crate refuses the spec's parameters: {reason}"
        )));
    }
    let varied = varied_parameters(driver, &defaults)?;
    let fixed = spec.parameters.iter().zip(&varied).filter(|(parameter, value)| parameter.value == **value);
    let notes = fixed
        .map(|(parameter, _)| {
            format!("`{}` was not varied, as the crate refuses nearby values", parameter.name)
        })
        .chain(
            strata.is_empty().then(|| "no stratum has an expansion, so there was nothing to compare".into()),
        )
        .collect();
    let mut values = vec![defaults, varied];
    values.dedup();
    let settings: Vec<Setting> =
        values.into_par_iter().map(|values| Setting::new(spec, strata, values)).collect();
    let verdict = |stratum| verdict(driver, spec, stratum, &settings).inspect(|_| done());
    Ok(Report {
        order: driver.order(),
        strata: strata.par_iter().map(verdict).collect::<Result<_>>()?,
        notes,
    })
}

/// The first setting holds the defaults.
fn verdict(driver: &Driver, spec: &Spec, stratum: &Stratum, settings: &[Setting]) -> Result<Verdict> {
    let mut verdict = Verdict { stratum: stratum.name.clone(), ..Verdict::default() };
    let rounds = settings.par_iter().enumerate();
    let rounds: Vec<_> =
        rounds.map(|(round, setting)| setting.references(spec, stratum, driver.order(), round)).collect();
    let first = match &rounds[0] {
        Ok(references) => references,
        Err(obstacle) => return Ok(Verdict { notes: vec![obstacle.to_string()], ..verdict }),
    };
    let answers = compare(driver, first, &mut verdict)?;
    for round in &rounds[1..] {
        match round {
            Ok(references) => drop(compare(driver, references, &mut verdict)?),
            Err(_) => verdict.notes.push("with other parameter values no regular point was found".into()),
        }
    }

    let all: Vec<&Reference> = rounds.iter().flatten().flatten().collect();
    verdict.probes = all.len();
    // An order is checked if it is resolved somewhere, for each setting.
    let best = |round: &Vec<Reference>| round.iter().map(Reference::resolved).max();
    let resolved = rounds.iter().flatten().filter_map(best).min().unwrap_or(0);
    if resolved <= driver.order() {
        let cause =
            if first[0].terms.len() == resolved { "would take too long" } else { "does not resolve them" };
        verdict.notes.push(format!("orders from {resolved} on are not checked: quadrature {cause}"));
    }
    if let Some(doubt) = all.iter().find_map(|reference| reference.mass_doubt()) {
        verdict.notes.push(format!("C and L_0 are checked only to {doubt:.0e}, as is the total mass"));
    }
    let sharpest = first.iter().zip(&answers).find(|(reference, _)| reference.resolved() >= resolved);
    if let Some((reference, Ok(terms))) = sharpest.filter(|_| verdict.faults.is_empty() && resolved > 0) {
        match convergence(reference, terms) {
            Ok(convergence) => verdict.convergence = Some(convergence),
            Err(fault) => verdict.add(fault),
        }
    }
    verdict.outcome = match (verdict.faults.is_empty(), resolved, verdict.notes.is_empty()) {
        (false, ..) => Outcome::Failed,
        (true, 0, _) => Outcome::Unchecked,
        (true, _, false) => Outcome::Partial,
        (true, _, true) => Outcome::Passed,
    };
    Ok(verdict)
}

//! A crate's calls on one stratum, against quadrature.

mod compare;
mod probes;

use rayon::prelude::*;

use self::compare::{borrow_mass, compare, convergence};
use super::local::Reference;
use super::report::{Outcome, Verdict};
use super::setting::Setting;
use crate::Result;
use crate::geometry::Stratum;
use crate::harness::Driver;
use crate::spec::Spec;

/// The first setting holds the defaults.
pub fn verdict(driver: &Driver, spec: &Spec, stratum: &Stratum, settings: &[Setting]) -> Result<Verdict> {
    let mut verdict = Verdict { stratum: stratum.name.clone(), ..Verdict::default() };
    let rounds = settings.par_iter().enumerate();
    let mut rounds: Vec<_> =
        rounds.map(|(round, setting)| setting.references(spec, stratum, driver.order, round)).collect();
    let mass_doubt = rounds.iter().flatten().flatten().find_map(Reference::mass_doubt);
    for references in rounds.iter_mut().flatten() {
        borrow_mass(driver, references)?;
    }
    let first = match &rounds[0] {
        Ok(references) => references,
        Err(obstacle) => return Ok(Verdict { notes: vec![obstacle.note().into()], ..verdict }),
    };
    let answers = compare(driver, first, &mut verdict)?;
    for round in &rounds[1..] {
        match round {
            Ok(references) => drop(compare(driver, references, &mut verdict)?),
            Err(_) => verdict.notes.push("with other parameter values no regular point was found".into()),
        }
    }

    verdict.probes = rounds.iter().flatten().flatten().count();
    // An order is checked if it is resolved somewhere, for each setting.
    let best =
        rounds.iter().flatten().filter_map(|round| round.iter().max_by_key(|reference| reference.resolved()));
    let limit = best.min_by_key(|reference| reference.resolved()).expect("the first round has references");
    let resolved = limit.resolved();
    if resolved <= driver.order {
        let cause = match (limit.terms.len() == resolved, limit.is_limited_by_rounding()) {
            (true, _) => "quadrature would take too long",
            (_, true) => {
                "rounding hides them, and more bits do not help in the time allowed; lower the order"
            }
            _ => "quadrature does not resolve them",
        };
        verdict.notes.push(format!("orders from {resolved} on are not checked: {cause}"));
    }
    if let Some(doubt) = mass_doubt {
        verdict.notes.push(match doubt < 1.0 {
            true => format!("C and L_0 are checked only to {doubt:.0e}, as is the total mass"),
            false => "C and L_0 are not checked: quadrature does not resolve the total mass".into(),
        });
    }
    let sharpest = first.iter().zip(&answers).find(|(reference, _)| reference.resolved() >= resolved);
    if let Some((reference, Ok(terms))) = sharpest.filter(|_| verdict.faults.is_empty() && resolved > 0) {
        match convergence(reference, terms) {
            Ok(convergence) => verdict.convergence = Some(convergence),
            Err(fault) => verdict.add(fault),
        }
    }
    let is_unchecked = resolved == 0 || limit.is_limited_by_rounding();
    verdict.outcome = Outcome::of(!verdict.faults.is_empty(), is_unchecked, !verdict.notes.is_empty());
    Ok(verdict)
}

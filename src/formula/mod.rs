//! Stage 5b: expansions lowered to exact formulas in named local quantities.
//!
//! The local model is filled with symbols for curvatures and derivatives of the density (`objects`),
//! expanded over exact polynomials (`derivation`) and grouped as by hand (`writing`), which makes a
//! `document`. A chart enters only through the definitions of those symbols (`chart`), so one derivation
//! serves `expand` and `universal`. Neither returns formulas until their numbers (`values`) agree with the
//! numerical route (`verify`).

mod chart;
mod derivation;
mod document;
mod limits;
mod objects;
mod universal;
mod values;
mod verify;
mod writing;

use rayon::prelude::*;

pub use self::document::{Condition, Demand, Document, Field, Length, Request, Section};
pub use self::document::{Entry, Glossary, Name, OPERAND, Role, Spelling, Topic};
use self::limits::Obstacle;
pub use self::universal::{Hypotheses, universal};
pub use self::values::{Inputs, Values};
pub use self::verify::verify;
use crate::geometry::{Strata, Stratum};
use crate::spec::{Component, Spec};
use crate::{Error, ErrorKind, Result};

/// The checked formulas of the `selected` strata of a spec.
///
/// # Errors
/// A failure if any formula disagrees with the numerical route. An input error if formulas are too long,
/// or if the only stratum has none that can be checked.
pub fn expand(strata: &Strata, selected: &[Stratum], request: &Request) -> Result<Document> {
    let spec = strata.spec;
    let conditions =
        strata.conditions().into_iter().filter(|_| !request.substitute).map(|condition| condition.text);
    let mut notes: Vec<String> = conditions.chain(strata.caveats()).collect();
    let subject = |stratum: &Stratum| format!("no formulas for {}", stratum.name);
    let mut leave_out = |refusal: Error| {
        let is_fatal = refusal.problem().kind == ErrorKind::Limit || selected.len() == 1;
        if is_fatal && request.length == Length::Full {
            return Err(refusal);
        }
        notes.push(refusal.to_string());
        Ok(())
    };

    let is_hopeless = |stratum: &&Stratum| {
        limits::is_hopeless(request, stratum.dimension(), |trial| chart::cost(spec, stratum, trial))
    };
    // Corners cost most and come last, so a refusal is soonest found from the end.
    if request.length == Length::Full
        && let Some(stratum) = selected.iter().rfind(is_hopeless)
    {
        leave_out(Obstacle::TooLong.error(&subject(stratum)))?;
    }
    let outcomes: Vec<_> = selected.par_iter().map(|stratum| within_length(spec, stratum, request)).collect();
    let mut derived = Vec::new();
    for (stratum, outcome) in selected.iter().zip(outcomes) {
        match outcome {
            Ok(section) => derived.push((stratum, section)),
            Err(obstacle) => leave_out(obstacle.error(&subject(stratum)))?,
        }
    }

    let pairs: Vec<_> = derived.iter().map(|(stratum, section)| (*stratum, section)).collect();
    let verdicts = verify(strata, &pairs, !request.substitute);
    let mut sections = Vec::new();
    for ((stratum, section), verdict) in derived.into_iter().zip(verdicts) {
        match verdict {
            Ok(()) => sections.push(with_mass_value(section, strata, stratum)),
            Err(Error::Input(reason)) => leave_out(verify::undecided(&subject(stratum), &reason))?,
            Err(Error::Failure(detail)) => {
                return Err(verify::wrong(&format!("`{}`", stratum.name), &detail));
            }
        }
    }
    let (title, order) = (spec.name.clone(), request.order);
    let (user_names, point_entries) = (user_names(spec), coordinate_names(spec, true).collect());
    let has_constraints = spec.components.iter().any(Component::is_constrained);
    Ok(Document { title, user_names, point_entries, has_constraints, order, notes, sections })
}

/// Says what a mass with no closed form comes to.
fn with_mass_value(mut section: Section, strata: &Strata, stratum: &Stratum) -> Section {
    if let Some(symbol) = section.open_mass()
        && let Some(log) = values::log_mass(strata, stratum.component)
    {
        let place =
            if strata.spec.parameters.is_empty() { "Here" } else { "With the parameters as they are set," };
        section.glossary[symbol].words += &format!(" {place} $log Z ≈ {log:.7}$.");
    }
    section
}

fn within_length(
    spec: &Spec,
    stratum: &Stratum,
    request: &Request,
) -> std::result::Result<Section, Obstacle> {
    let mut outcome = chart::section(spec, stratum, request);
    // Few strata are brief beyond order 7, and each attempt costs the whole budget.
    for order in (0..request.order.min(8)).rev().filter(|_| request.length == Length::Brief) {
        if !matches!(outcome, Err(Obstacle::TooLong)) {
            break;
        }
        outcome = chart::section(spec, stratum, &Request { order, ..request.clone() }).map(|mut section| {
            section.summary +=
                &format!(" Orders above {order} are too long to print here; the expand command gives them.");
            section
        });
    }
    outcome
}

fn user_names(spec: &Spec) -> Vec<String> {
    let names = spec.parameters.iter().map(|x| &x.name).chain(spec.functions.iter().map(|x| &x.name));
    names.cloned().chain(coordinate_names(spec, false)).collect()
}

/// Those of the components that are written in R^d itself, or those of the others.
fn coordinate_names(spec: &Spec, in_space: bool) -> impl Iterator<Item = String> {
    let components = spec.components.iter().filter(move |component| component.is_in_space() == in_space);
    components.flat_map(|component| &component.coordinates).map(|x| x.name.clone())
}

//! Stage 5b: expansions lowered to exact formulas in named local quantities.
//!
//! The local model is filled with symbols for curvatures and derivatives of the density
//! (`model`), expanded over exact polynomials (`coefficients`, `oblique`), rewritten in
//! invariants (`invariants`) and grouped as by hand (`arrange`). A chart enters only through the
//! definitions of those symbols (`chart`), so one derivation serves `expand` and `universal`.

mod arrange;
mod chart;
mod coefficients;
mod document;
mod general;
mod glossary;
mod invariants;
mod mills;
mod model;
mod oblique;
mod quantity;
mod section;
mod shape;
mod spell;
mod vocabulary;

use rayon::prelude::*;

pub use self::document::{Condition, Document, Field, Length, Request, Section};
pub use self::general::{Hypotheses, universal};
pub use self::glossary::{Entry, Glossary, Name, OPERAND, Role, Topic};
use self::section::Obstacle;
use crate::geometry::{Strata, Stratum};
use crate::spec::Spec;
use crate::{Error, Result};

/// The formulas of the `selected` strata of a spec.
pub fn expand(strata: &Strata, selected: &[Stratum], request: &Request) -> Result<Document> {
    let spec = strata.spec;
    let outcomes: Vec<_> = selected.par_iter().map(|stratum| within_length(spec, stratum, request)).collect();
    let conditions =
        strata.conditions().into_iter().filter(|_| !request.substitute).map(|condition| condition.text);
    let mut notes: Vec<String> = conditions.chain(strata.caveats()).collect();
    let mut sections = Vec::new();
    for (stratum, outcome) in selected.iter().zip(outcomes) {
        match outcome {
            Ok(section) => sections.push(section),
            Err(obstacle) => {
                let note = format!("no formulas for {}: {obstacle}", stratum.name);
                let alone = selected.len() == 1 || obstacle == Obstacle::TooLong;
                if alone && request.length == Length::Full {
                    return Err(Error::Input(note));
                }
                notes.push(note);
            }
        }
    }
    Ok(Document {
        title: spec.name.clone(),
        user_names: user_names(spec),
        order: request.order,
        notes,
        sections,
    })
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
    let coordinates = spec.components.iter().flat_map(|component| &component.coordinates).map(|x| &x.name);
    let names = spec.parameters.iter().map(|x| &x.name).chain(spec.functions.iter().map(|x| &x.name));
    names.chain(coordinates).cloned().collect()
}

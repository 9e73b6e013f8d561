//! The table of a component's constraints.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::diagnostic::{Reading, fault};
use super::document::Item;
use super::limits::MAX_CONSTRAINTS;
use super::parser::{Comparison, comparisons};
use super::scope::Scope;
use super::{Component, Constraint, token};

/// The words that name strata in other ways.
const RESERVED: [&str; 2] = ["interior", "all"];

/// Adds each constraint to the faces or to the equalities of `component`.
pub(super) fn read_constraints(table: &Item, scope: &Scope, component: &mut Component) -> Reading<()> {
    let mut taken: FxHashSet<String> = component.faces.iter().map(|face| face.name.clone()).collect();
    taken.extend(RESERVED.map(String::from));
    for item in table.entries(MAX_CONSTRAINTS)? {
        token::check_name(item.key).or_else(|message| fault(&item.key_span, message))?;
        item.string()?;
        let (text, place) = item.placed_text()?;
        for (indices, Comparison { slack, is_equality }) in comparisons(text, &place, scope)? {
            let name = format!("{}{}", item.key, indices.iter().join("_"));
            if !taken.insert(name.clone()) {
                return fault(
                    &item.key_span,
                    format!("`{name}` already names a face or a stratum; choose another"),
                );
            }
            if !slack.varies() {
                return fault(
                    &place,
                    format!("`{name}` uses no coordinate, so it holds everywhere or nowhere"),
                );
            }
            let list = if is_equality { &mut component.equalities } else { &mut component.faces };
            list.push(Constraint { name, slack, coordinate: None });
        }
        let (equalities, coordinates) = (component.equalities.len(), component.coordinates.len());
        if equalities > coordinates {
            return fault(
                &place,
                format!(
                    "{equalities} equalities in {coordinates} dimensions are dependent, or have no solution"
                ),
            );
        }
        if equalities + component.inequalities().len() > MAX_CONSTRAINTS {
            return fault(&place, format!("a component is limited to {MAX_CONSTRAINTS} constraints"));
        }
    }
    Ok(())
}

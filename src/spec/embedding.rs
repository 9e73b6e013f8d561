//! `embed`: a chart placed in a larger space.

use super::diagnostic::{Reading, fault};
use super::document::Item;
use super::limits::{MAX_AMBIENT, MAX_EMBEDDED};
use super::parameters::read_size;
use super::parser::Parsed;
use super::scope::{ArrayName, Meaning, Scope};
use super::{Operator, Parameter, Variable};
use crate::runtime::patch::embedding::confirm_orthonormal;

/// The entries of `chart`, padded with zeros or multiplied by a matrix, as `item` says.
pub(super) fn embedded(
    item: &Item,
    chart: &[Parsed],
    scope: &Scope,
    parameters: &[Parameter],
) -> Reading<Vec<Parsed>> {
    let (name, n) = (item.text()?.trim(), chart.len());
    let Some(Meaning::Array(array @ ArrayName { first: Some(first), rows, .. })) = scope.find(name) else {
        let size = read_size(item, scope)?;
        if size < n {
            return fault(&item.span, format!("the measure lies in R^{n}, and so does not fit in R^{size}"));
        }
        return Ok(chart.iter().cloned().chain(vec![Parsed::integer(0, &item.span)?; size - n]).collect());
    };
    if array.columns != Some(n) || !(n..=MAX_AMBIENT).contains(&rows) {
        let shape = itertools::join(array.shape(), " × ");
        return fault(
            &item.span,
            format!("`{name}` has {shape} entries, but needs {n} columns and from {n} to {MAX_AMBIENT} rows"),
        );
    }
    let entry = |row: usize, column: usize| first + row * n + column;
    let entries: Vec<f64> = parameters[first..][..rows * n].iter().map(|entry| entry.value).collect();
    confirm_orthonormal(name, &entries, n).or_else(|message| fault(&item.span, message))?;
    let mut operations = 0;
    let mut placed = Vec::new();
    for row in 0..rows {
        let mut terms = Vec::new();
        for (column, x) in chart.iter().enumerate() {
            let weight = Parsed::variable(Variable::Parameter(entry(row, column)), &x.expr.span)?;
            terms.push((Operator::Add, weight.joined(Operator::Multiply, x.clone())?));
        }
        placed.push(Parsed::chained(Operator::Add, terms)?);
        operations += placed[row].cost.operations;
        if operations > MAX_EMBEDDED {
            return fault(
                &item.span,
                format!("the embedded chart takes more than the limit of {MAX_EMBEDDED} operations"),
            );
        }
    }
    Ok(placed)
}

//! `[parameters]`: numbers, arrays, and the sizes that set dimensions.

use itertools::Itertools;

use super::diagnostic::{Reading, fault};
use super::document::Item;
use super::limits::{MAX_AMBIENT, MAX_ARRAY_ENTRIES};
use super::parser::constant_value;
use super::scope::{ArrayName, Meaning, Scope};
use super::{Declared, DeclaredKind, Parameter, Variable, token};

/// The names in the `ambient` and the `embed` of some components.
pub(super) fn size_names<'a>(components: &[Item<'a>]) -> Vec<&'a str> {
    let sizes = components.iter().cartesian_product(["ambient", "embed"]);
    sizes.filter_map(|(table, key)| table.get(key)?.text().ok()).flat_map(token::names).collect()
}

/// A dimension, which may be written in the parameters that are sizes.
pub(super) fn read_size(item: &Item, scope: &Scope) -> Reading<usize> {
    let size = item.expression(scope)?;
    if !size.cost.constant {
        return fault(&item.span, format!("`{}` takes a number, or a parameter that is one", item.key));
    }
    match constant_value(&size.expr)? {
        value if value.fract() == 0.0 && (1.0..=MAX_AMBIENT as f64).contains(&value) => Ok(value as usize),
        value => fault(
            &item.span,
            format!("a dimension is a whole number from 1 to {MAX_AMBIENT}, and this is {value}"),
        ),
    }
}

/// Declares each of `items` in `scope`. The numbers that are named in `sizes` are read as dimensions.
pub(super) fn read_parameters(
    items: &[Item],
    sizes: &[&str],
    scope: &mut Scope,
) -> Reading<(Vec<Parameter>, Vec<Declared>)> {
    let mut constants = Scope::default();
    for item in items {
        constants.bind(item.key, Meaning::Barred("is a parameter, and a default must be a constant"));
    }
    let (mut parameters, mut declared) = (Vec::new(), Vec::new());
    for item in items {
        let (first, (shape, entries)) = (parameters.len(), entries(item)?);
        let meaning = match shape[..] {
            [] if sizes.contains(&item.key) => Meaning::Size(read_size(item, &constants)?),
            [] => Meaning::Variable(Variable::Parameter(first)),
            [rows, ..] => {
                Meaning::Array(ArrayName { first: Some(first), rows, columns: shape.get(1).copied() })
            }
        };
        scope.declare(item.key, meaning).or_else(|message| fault(&item.key_span, message))?;
        let kind = if let Meaning::Size(size) = meaning {
            DeclaredKind::Size(size)
        } else {
            for (name, entry) in entries {
                let default = entry.expression(&constants)?.expr;
                parameters.push(Parameter { name, value: constant_value(&default)?, default });
            }
            DeclaredKind::Values { shape, positions: first..parameters.len() }
        };
        if parameters.len() > MAX_ARRAY_ENTRIES {
            return fault(
                &item.key_span,
                format!("arrays are limited to {MAX_ARRAY_ENTRIES} entries together"),
            );
        }
        declared.push(Declared { name: item.key.to_owned(), kind });
    }
    Ok((parameters, declared))
}

/// An entry of a parameter, with its name.
type Entry<'a> = (String, Item<'a>);

/// The shape of a parameter, and its entries, row by row.
pub(super) fn entries<'a>(item: &Item<'a>) -> Reading<(Vec<usize>, Vec<Entry<'a>>)> {
    let name = item.key;
    if item.get("file").is_some() {
        return fault(
            &item.span,
            format!("`{name}` is in a file, which only a spec that is read from one can name"),
        );
    }
    if !item.is_list() {
        return Ok((Vec::new(), vec![(name.to_owned(), item.clone())]));
    }
    let filled = |list: &Item<'a>| match list.list("a row of numbers", MAX_ARRAY_ENTRIES)? {
        entries if entries.is_empty() => fault(&list.span, "an array needs an entry"),
        entries => Ok(entries),
    };
    let rows = filled(item)?;
    if !rows[0].is_list() {
        return Ok((
            vec![rows.len()],
            rows.into_iter().zip(1..).map(|(entry, i)| (format!("{name}[{i}]"), entry)).collect(),
        ));
    }
    let (columns, mut all) = (filled(&rows[0])?.len(), Vec::new());
    for (row, i) in rows.iter().zip(1..) {
        let entries = filled(row)?;
        if entries.len() != columns {
            return fault(
                &row.span,
                format!("row {i} of `{name}` has {} entries, but row 1 has {columns}", entries.len()),
            );
        }
        all.extend(entries.into_iter().zip(1..).map(|(entry, j)| (format!("{name}[{i},{j}]"), entry)));
    }
    Ok((vec![rows.len(), columns], all))
}

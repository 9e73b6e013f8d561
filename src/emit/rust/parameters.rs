//! The fields of a crate's `Parameters`: numbers, vectors and matrices.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::names::{Names, markdown};
use crate::spec::{DeclaredKind, Spec};

/// What the templates need of one parameter.
#[derive(Serialize)]
pub struct ParameterField {
    field: String,
    /// Its name as Markdown, and as a string of Rust and of Python.
    name: String,
    literal: String,
    pub shape: Vec<usize>,
    rust_type: String,
    /// In Rust and in Python. A matrix takes a line for each row.
    default: String,
    /// Whether some component is embedded by it.
    embeds: bool,
}

/// Every parameter but the sizes, in order.
pub fn fields(spec: &Spec) -> Vec<ParameterField> {
    let (values, mut names, mut fields) = (spec.parameter_values(), Names::new(""), Vec::new());
    for declared in &spec.declared {
        let DeclaredKind::Values { shape, positions } = &declared.kind else { continue };
        fields.push(ParameterField {
            field: names.claim(&declared.name),
            name: markdown(&declared.name),
            literal: Value::from(declared.name.as_str()).to_string(),
            shape: shape.clone(),
            rust_type: shape.iter().rfold("f64".into(), |entry, length| format!("[{entry}; {length}]")),
            default: written(&values[positions.clone()], shape),
            embeds: spec.components.iter().any(|component| component.embed.as_ref() == Some(&declared.name)),
        });
    }
    fields
}

/// Each size with its value, as Markdown.
pub fn sizes(spec: &Spec) -> Vec<String> {
    let described = spec.declared.iter().filter_map(|declared| match declared.kind {
        DeclaredKind::Size(size) => Some(format!("{} = {size}", markdown(&declared.name))),
        DeclaredKind::Values { .. } => None,
    });
    described.collect()
}

fn written(values: &[f64], shape: &[usize]) -> String {
    match *shape {
        [] => format!("{:?}", values[0]),
        [_] => format!("{values:?}"),
        [.., columns] => {
            let rows = values.chunks(columns).map(|row| format!("    {row:?},\n"));
            format!("[\n{}]", rows.format(""))
        }
    }
}

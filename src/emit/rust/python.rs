//! The files that make a crate installable with pip.

use serde_json::{Value, json};

use crate::Result;
use crate::emit::template::render;
use crate::geometry::Stratum;
use crate::runtime::field::Quantity;

/// Names that a package cannot have: Python's keywords in lower case, and what it imports.
pub const RESERVED: &str = "and assert class def del elif except finally from global import is lambda \
    nonlocal not or pass raise with numpy pyo3 math typing collections";

/// What each of [`Quantity::ALL`] is.
const MEANINGS: [&str; 8] = [
    "The logarithm of the density of y.",
    "The gradient of the log density in y.",
    "The Hessian of the log density in y.",
    "The score's derivative in sigma.",
    "E[X | y].",
    "Cov(X | y).",
    "dy/dsigma of the probability flow, which is -sigma times the score.",
    "The eigenvalues of the Hessian, in increasing order.",
];

/// `context` is that of the crate's own templates.
pub fn files(chosen: &[Stratum], mut context: Value) -> Result<Vec<(String, String)>> {
    // A string of JSON is one of Python too.
    let literal = |name: &String| Value::from(name.as_str()).to_string();
    context["literals"] = json!({
        "strata": chosen.iter().map(|stratum| literal(&stratum.name)).collect::<Vec<_>>(),
    });
    let field = |((quantity, name), meaning): ((Quantity, _), _)| json!({ "name": name, "rank": quantity.rank(), "meaning": meaning });
    context["fields"] = Quantity::ALL.into_iter().zip(MEANINGS).map(field).collect();
    let package = context["package"].as_str().unwrap_or_default().to_owned();
    context["distribution"] = package.trim_matches('_').into();
    let mut files = vec![(format!("python/{package}/py.typed"), String::new())];
    for (path, template) in [
        ("pyproject.toml".into(), "pyproject.toml"),
        ("src/python.rs".into(), "python.rs"),
        (format!("python/{package}/__init__.py"), "package/__init__.py"),
        (format!("python/{package}/_native.pyi"), "package/_native.pyi"),
    ] {
        files.push((path, render(&format!("python/{template}"), &context)?));
    }
    Ok(files)
}

//! Supports that are written with constraints, indices and arrays.

mod check;
mod crates;
mod dimensions;
mod files;
mod formulas;
mod points;
mod quadrature;
mod recentred;
mod strata;
mod syntax;

use conejet::{Measure, Spec};

/// The text of a spec in R^`d` with the density 1, whose constraints are called `a`, `b` and so on.
pub fn cut(d: usize, constraints: &[&str]) -> String {
    let named = constraints.iter().zip('a'..).map(|(text, name)| format!("{name} = {text:?}\n"));
    format!("[support]\nambient = {d}\ndensity = \"1\"\n[constraints]\n{}", named.collect::<String>())
}

pub fn measure(text: &str) -> conejet::Result<Measure> {
    Measure::new(Spec::parse(text, "test.toml")?)
}

#[track_caller]
pub fn refused<T>(result: conejet::Result<T>, cause: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(cause), "expected `{cause}` in {message}");
}

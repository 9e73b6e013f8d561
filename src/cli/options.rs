//! Arguments that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::spec::limits::MAX_ORDER;
use crate::spec::{self, Spec, suggest};
use crate::{Error, ErrorKind, Measure, Result};

#[derive(Args)]
pub struct SpecArgs {
    /// The spec file
    #[arg(value_name = "SPEC")]
    pub path: PathBuf,
    /// Change a parameter's default, as in R=2, alpha=pi/3, A[1,2]=0.5 or v=[1,2,3] (repeatable)
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
}

impl SpecArgs {
    /// The measure of the spec, with its parameters set.
    pub fn measure(&self) -> Result<Measure> {
        let mut spec = Spec::read(&self.path)?;
        // A comma parts two assignments, unless it is in brackets.
        let mut depth = 0;
        let mut parts = |c: char| {
            depth += i32::from(matches!(c, '[' | '(')) - i32::from(matches!(c, ']' | ')'));
            c == ',' && depth == 0
        };
        let assignments: Vec<&str> =
            self.set.iter().flat_map(|list| list.split(&mut parts).collect::<Vec<_>>()).collect();
        spec.set_all(&assignments)?;
        Measure::new(spec)
    }
}

#[derive(Args)]
pub struct OrderArgs {
    /// Keep the terms n = 0..N [default: 1]
    #[arg(long, value_name = "N", value_parser = order, allow_negative_numbers = true)]
    pub order: Option<usize>,
}

impl OrderArgs {
    pub fn get(&self) -> usize {
        self.order.unwrap_or(1)
    }
}

#[derive(Args)]
pub struct StratumArgs {
    /// One stratum, such as interior, r_max or u_min,v_max [default: all]
    #[arg(long, value_name = "S")]
    pub stratum: Option<String>,
}

impl StratumArgs {
    pub fn name(&self) -> Option<&str> {
        self.stratum.as_deref()
    }
}

/// For the commands that print either for people or for programs.
#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// A list such as `-0.3,pi/4`. An option of this type needs `allow_hyphen_values`.
#[derive(Clone, Debug, PartialEq)]
pub struct Numbers(pub Vec<f64>);

impl std::str::FromStr for Numbers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split(',').map(spec::constant).collect::<Result<_>>().map(Self)
    }
}

/// The value that `given`, a list of `NAME=VALUE`, has for each of `names`. `role` says what a name is.
pub fn assignments(option: &str, given: &[String], names: &[String], role: &str) -> Result<Vec<Option<f64>>> {
    let mut values = vec![None; names.len()];
    for assignment in given {
        let fault = |cause: String| ErrorKind::Argument.error(format!("{option} {assignment}: {cause}"));
        let (name, value) = assignment.split_once('=').ok_or_else(|| fault("write NAME=VALUE".into()))?;
        let name = name.trim();
        let position = (names.iter().position(|known| known == name))
            .ok_or_else(|| fault(format!("`{name}` is not {role}{}", suggest(name, names))))?;
        if values[position].replace(spec::constant(value)?).is_some() {
            return Err(fault(format!("`{name}` is given twice")));
        }
    }
    Ok(values)
}

/// A value parser for σ and the like.
pub fn positive(text: &str) -> Result<f64> {
    let value = spec::constant(text)?;
    if value > 0.0 { Ok(value) } else { Err(ErrorKind::Argument.error("it must be positive")) }
}

fn order(text: &str) -> Result<usize> {
    let order = text.parse().ok().filter(|&order| order <= MAX_ORDER);
    order.ok_or_else(|| {
        ErrorKind::Argument.error(format!("the order is a whole number from 0 to {MAX_ORDER}"))
    })
}

/// A number that is positive or zero.
pub fn not_negative(text: &str) -> Result<f64> {
    let value = spec::constant(text)?;
    if value >= 0.0 { Ok(value) } else { Err(ErrorKind::Argument.error("it must be positive or zero")) }
}

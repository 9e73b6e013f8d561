//! The names that an expression may use.

use rustc_hash::FxHashMap;

use super::built_in::{self, BuiltIn};
use super::parser::{Cost, Parsed};
use super::{Expr, Operator, Span, Variable, suggest, token};

#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    Pi,
    Variable(Variable),
    /// A parameter that sets a dimension, and so stands for its value.
    Size(usize),
    Array(ArrayName),
    /// An entry of x, where it stands for that of the chart.
    Position(usize),
    BuiltIn(BuiltIn),
    /// `sum` or `prod`.
    Reduction(Operator),
    Defined {
        position: usize,
        arity: usize,
        cost: Cost,
    },
    /// A name that exists but cannot be used here, with the reason.
    Barred(&'static str),
}

/// A vector or a matrix of parameters, or x.
#[derive(Clone, Copy, Debug)]
pub(super) struct ArrayName {
    /// The position of the first parameter. x has none.
    pub first: Option<usize>,
    pub rows: usize,
    pub columns: Option<usize>,
}

impl ArrayName {
    pub fn shape(self) -> Vec<usize> {
        [self.rows].into_iter().chain(self.columns).collect()
    }
}

/// Names declared in one part of the file, inside those of an enclosing part.
#[derive(Default)]
pub(super) struct Scope<'a> {
    outer: Option<&'a Scope<'a>>,
    names: FxHashMap<String, Meaning>,
    /// What [`Meaning::Position`] refers to.
    pub chart: &'a [Parsed],
}

impl Scope<'_> {
    pub fn inner(&self) -> Scope<'_> {
        Scope { outer: Some(self), names: FxHashMap::default(), chart: self.chart }
    }

    /// An entry of the chart, where its name stands at `span`.
    pub fn position(&self, entry: usize, span: Span) -> Parsed {
        let Parsed { expr, cost } = self.chart[entry].clone();
        Parsed { expr: Expr { span, ..expr }, cost }
    }

    /// Gives `name` a meaning, whatever it had before.
    pub fn bind(&mut self, name: &str, meaning: Meaning) {
        self.names.insert(name.to_owned(), meaning);
    }

    /// Gives a meaning to a name that the user chose, unless it is malformed or taken.
    pub fn declare(&mut self, name: &str, meaning: Meaning) -> Result<(), String> {
        token::check_name(name)?;
        let is_taken = |meaning: &Meaning| match meaning {
            Meaning::BuiltIn(function) => !function.may_be_hidden(),
            _ => !matches!(meaning, Meaning::Reduction(_)),
        };
        let owner = match self.find(name).filter(is_taken) {
            None => {
                self.bind(name, meaning);
                return Ok(());
            }
            Some(Meaning::Variable(Variable::Parameter(_)) | Meaning::Size(_) | Meaning::Array(_)) => {
                "a parameter"
            }
            Some(Meaning::Variable(_) | Meaning::Position(_)) => "a variable",
            Some(Meaning::BuiltIn(_) | Meaning::Reduction(_) | Meaning::Defined { .. }) => "a function",
            Some(Meaning::Pi | Meaning::Barred(_)) => "a constant",
        };
        Err(format!("`{name}` is already the name of {owner}; choose another"))
    }

    pub fn find(&self, name: &str) -> Option<Meaning> {
        match (self.names.get(name), self.outer) {
            (Some(meaning), _) => Some(*meaning),
            (None, Some(outer)) => outer.find(name),
            (None, None) => built_in(name),
        }
    }

    /// The message for a name that [`find`](Self::find) does not know.
    pub fn unknown(&self, name: &str, called: bool) -> String {
        if name == "e" && !called {
            return "unknown name `e`; write exp(x) for e^x, and exp(1) for the constant".into();
        }
        let mut known: Vec<&str> = std::iter::successors(Some(self), |scope| scope.outer)
            .flat_map(|scope| &scope.names)
            .filter(|(_, meaning)| match meaning {
                Meaning::Defined { .. } => called,
                Meaning::Barred(_) => false,
                _ => !called,
            })
            .map(|(name, _)| name.as_str())
            .collect();
        known.sort_unstable();
        if called {
            format!("unknown function `{name}`{}", built_in::advice(name, known))
        } else {
            known.push("pi");
            format!("unknown name `{name}`{}", suggest(name, known))
        }
    }
}

fn built_in(name: &str) -> Option<Meaning> {
    match name {
        "pi" | "π" => Some(Meaning::Pi),
        "sum" => Some(Meaning::Reduction(Operator::Add)),
        "prod" => Some(Meaning::Reduction(Operator::Multiply)),
        "inf" => Some(Meaning::Barred("can only stand alone, as a coordinate's bound")),
        _ => BuiltIn::named(name).map(Meaning::BuiltIn),
    }
}

//! What is asked for, and the formulas that answer, before they take any format.

mod glossary;
mod spell;

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

pub use self::glossary::{Entry, Glossary, Name, OPERAND, Role, Spelling, Topic, apply, partial};
use crate::algebra::term::{Symbol, Syntax, Term};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Field {
    #[cfg_attr(feature = "cli", value(name = "C"))]
    Density,
    #[cfg_attr(feature = "cli", value(name = "L"))]
    LogDensity,
    #[cfg_attr(feature = "cli", value(name = "S"))]
    Score,
    #[cfg_attr(feature = "cli", value(name = "H"))]
    Hessian,
    #[cfg_attr(feature = "cli", value(name = "Sdot"))]
    ScoreRate,
    Denoiser,
    Covariance,
}

/// How much work and room a stratum may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Up to some hundreds of pages. More is refused.
    Full,
    /// Up to about ten pages. Orders that need more are left out.
    Brief,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub order: usize,
    pub fields: Vec<Field>,
    /// Whether to show the phase and the amplitude in the spec's own chart.
    pub steps: bool,
    /// Whether parameters give way to their values.
    pub substitute: bool,
    pub length: Length,
}

#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Plain text from the user.
    pub title: String,
    /// The names in the spec, to which ours give way.
    pub user_names: Vec<String>,
    /// The coordinates that are the entries of the point itself, and so may look like it.
    pub point_entries: Vec<String>,
    /// Whether constraints cut out any component.
    pub has_constraints: bool,
    pub order: usize,
    /// Where the formulas do not hold, as plain text.
    pub notes: Vec<String>,
    pub sections: Vec<Section>,
}

/// The formulas of one stratum.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// Plain text from the user.
    pub name: String,
    /// The dimensions and hypotheses, in the notation of a [`Glossary`].
    pub summary: String,
    pub ambient: usize,
    /// Less than the document's where a brief one leaves orders out.
    pub order: usize,
    pub glossary: Glossary,
    pub conditions: Vec<Condition>,
    /// Symbols that are printed whether or not a formula uses them.
    pub extras: Vec<Symbol>,
    /// The symbols whose values are the coefficients. After C₀, those of the density are Cₙ/C₀.
    pub fields: Vec<(Field, Vec<Symbol>)>,
}

/// What the formulas assume of a term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    pub term: Term,
    pub demand: Demand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// At the point.
    Positive,
    PositiveThroughout,
    Zero,
}

impl Field {
    /// Every field, in order.
    pub const ALL: [Self; 7] = [
        Self::Density,
        Self::LogDensity,
        Self::Score,
        Self::Hessian,
        Self::ScoreRate,
        Self::Denoiser,
        Self::Covariance,
    ];

    /// The fields that are printed unless others are asked for.
    pub const USUAL: [Self; 5] =
        [Self::Density, Self::LogDensity, Self::Score, Self::Hessian, Self::ScoreRate];

    /// The name in options and in exported modules.
    pub fn key(self) -> &'static str {
        ["C", "L", "S", "H", "Sdot", "denoiser", "covariance"][self as usize]
    }

    /// 0 for a scalar, 1 for a vector and 2 for a matrix.
    pub fn rank(self) -> usize {
        [0, 0, 1, 2, 1, 1, 2][self as usize]
    }

    /// The letter of its coefficients.
    pub fn letter(self) -> &'static str {
        ["C", "L", "S", "H", "Ṡ", "D", "V"][self as usize]
    }

    pub(super) fn coefficient_name(self, n: usize) -> String {
        let name = format!("{}_{{{n}}}", self.letter());
        if self == Self::Density && n > 0 { name + "/C_{0}" } else { name }
    }
}

impl Request {
    pub fn new(order: usize) -> Self {
        Self { order, fields: Field::USUAL.into(), steps: false, substitute: false, length: Length::Full }
    }

    /// The fields in the order of printing, each once.
    pub(super) fn distinct_fields(&self) -> Vec<Field> {
        self.fields.iter().copied().sorted().dedup().collect()
    }
}

impl Section {
    /// The symbols that are printed, each after those that its value uses.
    pub fn symbols(&self) -> Vec<Symbol> {
        let own = self.extras.iter().chain(self.fields.iter().flat_map(|field| &field.1));
        let conditions = self.conditions.iter().map(|condition| condition.term.clone());
        self.glossary.needed(&own.map(|&symbol| symbol.into()).chain(conditions).collect::<Vec<_>>())
    }

    /// The functions that are applied to one list of distinct variables and to no other, with that list.
    pub fn fixed_arguments(&self) -> BTreeMap<Symbol, Vec<Term>> {
        let mut pending: Vec<&Term> =
            self.symbols().into_iter().flat_map(|symbol| &self.glossary[symbol].value).collect();
        pending.extend(self.conditions.iter().map(|condition| &condition.term));
        let mut lists = BTreeMap::<Symbol, BTreeSet<&Vec<Term>>>::new();
        while let Some(term) = pending.pop() {
            if let Syntax::Apply(function, _, arguments) = term.syntax() {
                lists.entry(*function).or_default().insert(arguments);
            }
            pending.extend(term.children());
        }
        let mut fixed = BTreeMap::new();
        for (function, mut lists) in lists {
            let Some(list) = lists.pop_first().filter(|_| lists.is_empty()) else { continue };
            if list.iter().filter_map(Term::as_symbol).collect::<BTreeSet<_>>().len() == list.len() {
                fixed.insert(function, list.clone());
            }
        }
        fixed
    }

    /// The steps of the derivation, and then the "where" list, in the order of printing.
    pub fn explained(&self) -> [Vec<Symbol>; 2] {
        let is_coefficient = |symbol: &Symbol| self.fields.iter().any(|field| field.1.contains(symbol));
        let symbols = self.symbols().into_iter().filter(|x| !is_coefficient(x)).sorted().collect_vec();
        let first_with = |words: &str| symbols.iter().position(|&other| self.glossary[other].words == words);
        let mut sorted = symbols.clone();
        sorted.sort_by_cached_key(|&symbol| {
            let Entry { topic, words, name, .. } = &self.glossary[symbol];
            // Components go by rank, and then by their indices.
            let place = match name {
                Name::Ours(name) if *topic >= Topic::Curvature => Some(name.to_string()),
                _ => None,
            };
            (topic, first_with(words), place.map(|name| (name.chars().count(), name)))
        });
        let (steps, rest) =
            sorted.into_iter().partition(|&symbol| self.glossary[symbol].topic == Topic::Step);
        [steps, rest]
    }
}

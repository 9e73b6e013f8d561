//! The numerical value of printed formulas, from their definitions alone.

mod integral;
mod orthant;

use rustc_hash::FxHashMap;

pub use self::integral::Integrals;
use super::chart::Functions;
use super::{Condition, Demand, Field, Name, Role, Section, Topic};
use crate::algebra::term::{Real, Symbol, Syntax, Term, Wide};
use crate::geometry::{Strata, Stratum};
use crate::program::Coefficients;
use crate::program::field::{log_scale, weight};
use crate::spec::{Function, Spec};
use crate::{Error, ErrorKind, Result};

/// What a reader supplies to the formulas.
#[derive(Clone, Default)]
pub struct Inputs<'a> {
    /// The entries of each symbol that has no definition.
    pub given: FxHashMap<Name, Vec<f64>>,
    pub functions: Functions,
    /// Where integrals are remembered, if several evaluations share them.
    pub integrals: Option<&'a Integrals>,
    /// The logarithm of the total mass Z, for formulas that take it as an input. It may be past any double.
    pub log_mass: Option<f64>,
    /// Whether to move what is known only as a double by its own error, so that the effect shows.
    pub blurred: bool,
}

/// The spec's parameters, and then the free coordinates `at`.
pub fn named_values<'a>(
    spec: &'a Spec,
    stratum: &Stratum,
    at: &[f64],
) -> impl Iterator<Item = (&'a str, f64)> {
    let coordinates = &spec.components[stratum.component].coordinates;
    let free = stratum.free().into_iter().zip(at).map(|(i, &value)| (coordinates[i].name.as_str(), value));
    spec.parameters.iter().map(|parameter| (parameter.name.as_str(), parameter.value)).chain(free)
}

/// The logarithm of the mass of a normalised component that constraints cut out, as the numerical route has it.
pub fn log_mass(strata: &Strata, index: usize) -> Option<f64> {
    let (spec, component) = (strata.spec, &strata.spec.components[index]);
    if !(component.normalize && component.is_constrained()) {
        return None;
    }
    let log_scale = strata.log_scales[index].get_or_init(|| log_scale(spec, index)).as_ref().ok()?;
    Some(weight(spec, index).ln() - log_scale)
}

impl Inputs<'_> {
    /// The spec's parameters and functions, the free coordinates `at`, and the offset in R^d.
    pub fn at(spec: &Spec, stratum: &Stratum, at: &[f64], offset: &[f64]) -> Self {
        let given =
            named_values(spec, stratum, at).map(|(name, x)| (Name::User(name.into()), vec![x])).collect();
        Self { given, functions: Functions::of(spec, stratum), ..Self::default() }.with_offset(offset)
    }

    pub fn with_offset(mut self, offset: &[f64]) -> Self {
        self.given.insert(Name::Ours("w".into()), offset.to_vec());
        self
    }
}

/// Every symbol of a [spelled](Section::spelled) section, at one point and offset.
pub struct Values<'a, T> {
    section: &'a Section,
    inputs: &'a Inputs<'a>,
    symbols: FxHashMap<Symbol, Vec<T>>,
    /// Cone moments, integrals and unspecified functions, which are costly and recur.
    leaves: FxHashMap<Term, Vec<T>>,
    first_error: Option<Error>,
}

impl<'a, T: Real> Values<'a, T> {
    /// # Errors
    /// A failure if a symbol is used and not defined. An input error if a condition does not hold, or
    /// if an integral cannot be found.
    pub fn new(section: &'a Section, inputs: &'a Inputs<'a>) -> Result<Self> {
        let (symbols, leaves) = Default::default();
        let mut values = Self { section, inputs, symbols, leaves, first_error: None };
        for Condition { term, demand } in &section.conditions {
            let sign = f64::from(*demand != Demand::Zero);
            if *demand != Demand::PositiveThroughout
                && values.of(term)[0].call(Function::Sign).to_f64() != sign
            {
                let broken = "a condition of the formulas does not hold at this point";
                return Err(values.first_error.unwrap_or_else(|| ErrorKind::Undecided.error(broken)));
            }
        }
        // In this order no definition waits for another, so the recursion stays shallow.
        for symbol in section.symbols() {
            let entry = &section.glossary[symbol];
            if entry.value.is_some() && entry.topic != Topic::Step && entry.role != Role::Operator {
                values.symbol(symbol);
            }
        }
        values.first_error.take().map_or(Ok(values), Err)
    }

    /// The entries of a term in the section's symbols.
    pub fn of(&mut self, term: &Term) -> Vec<T> {
        term.value(&mut |leaf| match leaf.syntax() {
            Syntax::Symbol(symbol) => self.symbol(*symbol),
            _ => self.leaf(leaf),
        })
    }

    /// The entries of one of our symbols, by its name.
    pub fn named(&mut self, name: &str) -> Option<Vec<T>> {
        Some(self.symbol(self.section.glossary.find(&Name::Ours(name.into()))?))
    }

    /// Sets one of the local coordinates in which the steps are written.
    pub(super) fn set(&mut self, symbol: Symbol, value: T) {
        self.symbols.insert(symbol, vec![value]);
    }

    /// Sets the vector in which the steps are written, by its name.
    pub(super) fn set_named(&mut self, name: &str, value: Vec<T>) {
        self.symbols
            .extend(self.section.glossary.find(&Name::Ours(name.into())).map(|symbol| (symbol, value)));
    }

    /// The entries of a printed coefficient, row by row. After C₀, those of the density are Cₙ/C₀.
    /// They are undefined if the field was not asked for, or if the formula has the wrong shape.
    pub fn coefficient(&mut self, field: Field, n: usize) -> Vec<T> {
        let symbols = self.section.fields.iter().find(|known| known.0 == field);
        let value = symbols.map_or(Vec::new(), |known| self.symbol(known.1[n]));
        let entries = self.section.ambient.pow(field.rank() as u32);
        match &value[..] {
            _ if value.len() == entries => value,
            [only] if only.is_zero() => vec![only.clone(); entries],
            _ => vec![T::from_f64(f64::NAN); entries],
        }
    }

    fn symbol(&mut self, symbol: Symbol) -> Vec<T> {
        if let Some(known) = self.symbols.get(&symbol) {
            return known.clone();
        }
        let entry = &self.section.glossary[symbol];
        let value = match (&entry.value, self.inputs.given.get(&entry.name)) {
            (Some(value), _) => self.of(value),
            (None, Some(given)) => given.iter().map(|&x| T::from_f64(x)).collect(),
            (None, None)
                if let Some(log) = self.inputs.log_mass.filter(|_| entry.name == Name::Ours("Z".into())) =>
            {
                vec![T::from_f64(log).call(Function::Exp)]
            }
            (None, None) => {
                let name = self.section.glossary.plain_name(symbol);
                return self.fail(ErrorKind::Mismatch.error(format!("`{name}` is used and not defined")));
            }
        };
        // The steps change with the local coordinates.
        if entry.topic != Topic::Step {
            self.symbols.insert(symbol, value.clone());
        }
        value
    }

    fn leaf(&mut self, leaf: &Term) -> Vec<T> {
        if let Some(known) = self.leaves.get(leaf) {
            return known.clone();
        }
        let Inputs { functions, integrals, blurred, .. } = self.inputs;
        let value = match leaf.syntax() {
            Syntax::Moment(cone, q) => vec![orthant::moment(q, &self.symbol(*cone), *blurred)],
            Syntax::Apply(..) if let Some(body) = functions.unfolded(leaf) => self.of(&body),
            Syntax::Integral(..) => {
                let own = Integrals::default();
                let mut constant = |symbol| self.symbol(symbol)[0].to_f64();
                match integrals.unwrap_or(&own).log_value(&functions.written_out(leaf), &mut constant) {
                    Ok(log) => vec![T::from_f64(log).call(Function::Exp)],
                    Err(error) => self.fail(error),
                }
            }
            _ => self.fail(ErrorKind::Mismatch.error("a function or a derivative is used and not defined")),
        };
        self.leaves.insert(leaf.clone(), value.clone());
        value
    }

    fn fail(&mut self, error: Error) -> Vec<T> {
        self.first_error.get_or_insert(error);
        vec![T::from_f64(f64::NAN)]
    }
}

impl Section {
    /// The total mass Z, if the formulas take it as an input.
    pub(super) fn open_mass(&self) -> Option<Symbol> {
        self.glossary.find(&Name::Ours("Z".into())).filter(|&symbol| self.glossary[symbol].value.is_none())
    }

    /// What these formulas of `stratum` give at the spec's parameter values, where the free coordinates
    /// are `at`, for an `offset` in R^d that is normal to the stratum. They are evaluated as printed, with
    /// hundreds of bits. A field that was not asked for is NaN; the frame and the rounding are left empty.
    ///
    /// # Errors
    /// If a condition of the formulas does not hold there, or an integral in them cannot be found.
    pub fn evaluate(
        &self,
        spec: &Spec,
        stratum: &Stratum,
        at: &[f64],
        offset: &[f64],
    ) -> Result<Coefficients> {
        let (along, d) = (stratum.free().len(), self.ambient);
        if (at.len(), offset.len()) != (along, d) {
            let name = &self.name;
            return Err(ErrorKind::Undecided
                .error(format!("on `{name}` a point has {along} coordinates and an offset {d}")));
        }
        let (spelled, mut inputs) = (self.spelled()?, Inputs::at(spec, stratum, at, offset));
        if self.open_mass().is_some() {
            inputs.log_mass = log_mass(&Strata::of(spec)?, stratum.component);
        }
        let mut values = Values::<Wide>::new(&spelled, &inputs)?;
        let doubles = |entries: Vec<Wide>| entries.iter().map(Real::to_f64).collect::<Vec<_>>();
        let mut result =
            Coefficients { x: doubles(values.named("x").unwrap_or_default()), ..Default::default() };
        result.x.resize(d, 0.0);
        let leading = values.coefficient(Field::Density, 0).swap_remove(0);
        for n in 0..=self.order {
            let printed = values.coefficient(Field::Density, n).swap_remove(0);
            result.c.push(if n == 0 { printed } else { printed.times(&leading) }.to_f64());
            let mut entries = |field| doubles(values.coefficient(field, n));
            result.l.push(entries(Field::LogDensity)[0]);
            result.s.push(entries(Field::Score));
            result.h.push(entries(Field::Hessian).chunks(d).map(<[f64]>::to_vec).collect());
            result.s_dot.push(entries(Field::ScoreRate));
        }
        Ok(result)
    }
}

//! Closed forms: fractions in atoms such as `R`, `sin t` and `f'(z)`, with roots.
//!
//! A closed form is a polynomial times whole or half powers of factors from a shared table.
//! Denominators and radicands therefore stay factored, and cancelling is a trial division.
//! Each cosine, root and sign has a known square, which is substituted at once, so that a
//! numerator is zero whenever those identities make it so. A missed identity only leaves a
//! formula longer.

mod arithmetic;
mod display;
mod functions;
mod relations;
mod roots;
mod tensors;

use std::collections::BTreeMap;

use dashu_ratio::RBig;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::relations::Relations;
use super::{Polynomial, Var};
use crate::algebra::term::{Symbol, Syntax, Term, entrywise, stacked};

/// A scalar in closed form. It has a meaning only for the [`ClosedForms`] that made it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Closed {
    numerator: Polynomial,
    /// Twice the exponent of each factor.
    halves: BTreeMap<FactorId, i32>,
}

/// Why there is no closed form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoClosedForm {
    /// It would be too long, or take too long to find.
    TooLarge,
    /// It divides by zero, or stands on a kink.
    Undefined,
}

type Outcome<T = Closed> = Result<T, NoClosedForm>;

/// Gives the entries of a part of a term, or `None` to have it taken as it is written.
pub type Leaves<'a> = dyn FnMut(&mut ClosedForms, &Term) -> Option<Outcome<Vec<Closed>>> + 'a;

/// Gives a term's values at some points of the domain, which suggest the signs of roots.
pub type Sampler = Box<dyn Fn(&Term) -> Vec<f64>>;

/// Tells whether a term is proved to be positive all over the domain.
pub type Prover = Box<dyn Fn(&Term) -> bool>;

/// Whether sin 2t and sin(u + v) are written in the sines and cosines of t, u and v.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Angles {
    Kept,
    Expanded,
}

/// The largest argument of an atom.
const MAX_ARGUMENT: usize = 100;

type FactorId = usize;

struct Atom {
    term: Term,
    /// Its square, in earlier atoms.
    square: Option<Polynomial>,
    /// The factor of which it is the square root.
    radicand: Option<FactorId>,
}

struct Factor {
    polynomial: Polynomial,
    /// Whether it is known to be positive, by its form, by a condition or by standing under a root.
    positive: bool,
    /// A multiplier that rids the factor of atoms with known squares, and the product.
    norm: Option<(Polynomial, Polynomial)>,
}

/// The atoms, factors and sign conditions that a family of closed forms shares.
pub struct ClosedForms {
    atoms: Vec<Atom>,
    atom_ids: FxHashMap<Term, Var>,
    factors: Vec<Factor>,
    factor_ids: FxHashMap<Polynomial, FactorId>,
    slopes: FxHashMap<(Var, Symbol), Outcome>,
    conditions: Vec<Term>,
    relations: Relations,
    sample: Sampler,
    prover: Option<Prover>,
    angles: Angles,
    compound_angles: bool,
    budget: usize,
}

impl Closed {
    pub fn constant(value: impl Into<RBig>) -> Self {
        Self { numerator: Polynomial::constant(value), halves: BTreeMap::new() }
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn as_constant(&self) -> Option<&RBig> {
        self.numerator.as_constant().filter(|_| self.halves.is_empty())
    }

    /// The number of terms in the numerator, of which each takes room to print.
    pub fn terms(&self) -> usize {
        self.numerator.size()
    }

    fn scaled(&self, factor: &RBig) -> Self {
        let numerator = self.numerator.clone().scaled(factor);
        if numerator.is_zero() { Self::default() } else { Self { numerator, halves: self.halves.clone() } }
    }
}

impl ClosedForms {
    /// After `budget` products of terms, only very small operations succeed.
    pub fn new(sample: Sampler, angles: Angles, budget: usize) -> Self {
        Self {
            atoms: Vec::new(),
            atom_ids: FxHashMap::default(),
            factors: Vec::new(),
            factor_ids: FxHashMap::default(),
            slopes: FxHashMap::default(),
            conditions: Vec::new(),
            relations: Relations::default(),
            sample,
            prover: None,
            angles,
            compound_angles: false,
            budget,
        }
    }

    /// From now on, a sign that the samples suggest is taken only if `prover` confirms it.
    pub fn require_proofs(&mut self, prover: Prover) {
        self.prover = Some(prover);
    }

    /// The terms that have been taken to be positive.
    pub fn conditions(&self) -> &[Term] {
        &self.conditions
    }

    /// Whether the choice of [`Angles`] has made a difference.
    pub fn met_compound_angles(&self) -> bool {
        self.compound_angles
    }

    /// The closed form of a scalar in which every symbol is an atom.
    pub fn scalar(&mut self, term: &Term) -> Outcome {
        Ok(self.evaluate(term, &mut |_, _| None)?.swap_remove(0))
    }

    /// The entries of a term, row by row. If all are zero, they may come back as a single zero.
    pub fn evaluate(&mut self, term: &Term, leaves: &mut Leaves) -> Outcome<Vec<Closed>> {
        if let Some(entries) = leaves(self, term) {
            return entries;
        }
        let entries = self.evaluate_operation(term, leaves)?;
        Ok(entries.into_iter().map(|entry| self.related(entry)).collect())
    }

    fn evaluate_operation(&mut self, term: &Term, leaves: &mut Leaves) -> Outcome<Vec<Closed>> {
        let mut first = |forms: &mut Self, x: &Term| Ok(forms.evaluate(x, leaves)?.swap_remove(0));
        let scalar = match term.syntax() {
            Syntax::Sum(terms) => return self.evaluate_sum(terms, leaves),
            Syntax::Product(value, factors) => return self.evaluate_product(value, factors, leaves),
            Syntax::Vector(entries) => {
                return entries.iter().map(|x| self.evaluate(x, leaves)).try_collect().map(stacked);
            }
            Syntax::Contraction(contraction, operands) => {
                return self.contract(contraction, operands, leaves);
            }
            Syntax::Identity(_, size) => {
                return Ok((0..size * size)
                    .map(|i| Closed::constant(u8::from(i % (size + 1) == 0)))
                    .collect());
            }
            Syntax::Outer(x, y) => {
                let (x, y) = (self.evaluate(x, leaves)?, self.evaluate(y, leaves)?);
                return self.outer(&x, &y);
            }
            Syntax::Number(value) => Closed::constant(value.clone()),
            Syntax::Pi | Syntax::Symbol(_) => self.opaque(term.clone()),
            Syntax::Power(base, exponent) => {
                let (base, exponent) = (first(self, base)?, first(self, exponent)?);
                if exponent.as_constant().is_none_or(|k| !(k * RBig::from(2)).is_int()) {
                    self.check_argument(&base).and(self.check_argument(&exponent))?;
                }
                self.power(&base, &exponent)?
            }
            Syntax::Call(function, x) => {
                let x = first(self, x)?;
                self.check_argument(&x)?;
                self.call(*function, &x)?
            }
            Syntax::Apply(name, orders, arguments) => {
                let arguments = arguments.iter().map(|x| first(self, x).map(|x| self.term(&x)));
                let arguments = arguments.collect::<Outcome<_>>()?;
                self.opaque(Syntax::Apply(*name, orders.clone(), arguments).into())
            }
            Syntax::Entry(x, index) => self.evaluate(x, leaves)?.get(*index).cloned().unwrap_or_default(),
            Syntax::Dot(x, y) => {
                let (x, y) = (self.evaluate(x, leaves)?, self.evaluate(y, leaves)?);
                self.dot(&x, &y)?
            }
            Syntax::Norm(x) => {
                let x = self.evaluate(x, leaves)?;
                let square = self.dot(&x, &x)?;
                let square = self.related(square);
                self.root(&square, true)?
            }
            _ => return Err(NoClosedForm::TooLarge),
        };
        Ok(vec![scalar])
    }

    /// Each atom holds its argument written out, so nested ones could double in size at every level.
    fn check_argument(&self, x: &Closed) -> Outcome<()> {
        if self.plain_term(x).size() > MAX_ARGUMENT { Err(NoClosedForm::TooLarge) } else { Ok(()) }
    }

    fn evaluate_sum(&mut self, terms: &[Term], leaves: &mut Leaves) -> Outcome<Vec<Closed>> {
        let terms = terms.iter().map(|term| self.evaluate(term, leaves)).collect::<Outcome<Vec<_>>>()?;
        let entries = terms.iter().map(Vec::len).max().unwrap_or(1);
        (0..entries).map(|i| self.sum(terms.iter().filter_map(|term| term.get(i)))).collect()
    }

    fn evaluate_product(
        &mut self,
        value: &RBig,
        factors: &[Term],
        leaves: &mut Leaves,
    ) -> Outcome<Vec<Closed>> {
        let mut values = Vec::new();
        for factor in factors {
            match self.evaluate(factor, leaves) {
                // Zero times anything finite, however long, is zero.
                Ok(entries) if entries.iter().all(Closed::is_zero) => values.insert(0, Ok(entries)),
                Err(NoClosedForm::Undefined) => return Err(NoClosedForm::Undefined),
                // A short bracket, as in (R + r cos v) cos u, is likely to turn up under a root.
                Ok(entries)
                    if matches!(factor.syntax(), Syntax::Sum(_))
                        && entries.len() == 1
                        && entries[0].terms() <= 4 =>
                {
                    values.push(self.factored(&entries[0]).map(|x| vec![x]));
                }
                other => values.push(other),
            }
        }
        let mut product = vec![Closed::constant(value.clone())];
        for entries in values {
            product = entrywise(&product, &entries?, |x, y| self.multiply(x, y)).into_iter().try_collect()?;
            if product.iter().all(Closed::is_zero) {
                break;
            }
        }
        Ok(product)
    }

    fn dot(&mut self, x: &[Closed], y: &[Closed]) -> Outcome {
        let products = x.iter().zip(y).map(|(x, y)| self.multiply(x, y)).collect::<Outcome<Vec<_>>>()?;
        self.sum(&products)
    }

    /// The partial derivative in an atom that is a symbol.
    pub fn derivative(&mut self, x: &Closed, symbol: Symbol) -> Outcome {
        let powers = Closed { numerator: Polynomial::constant(1), halves: x.halves.clone() };
        let slope = self.polynomial_derivative(&x.numerator, symbol)?;
        let mut terms = vec![self.multiply(&slope, &powers)?];
        for (&id, &halves) in &x.halves {
            let slope = self.polynomial_derivative(&self.factors[id].polynomial.clone(), symbol)?;
            let mut lowered = x.scaled(&(RBig::from(halves) / RBig::from(2)));
            lowered.halves.insert(id, halves - 2);
            terms.push(self.multiply(&slope, &lowered)?);
        }
        self.sum(&terms)
    }

    fn polynomial_derivative(&mut self, polynomial: &Polynomial, symbol: Symbol) -> Outcome {
        let mut terms = Vec::new();
        for atom in polynomial.variables() {
            if !self.slopes.contains_key(&(atom, symbol)) {
                let slope = self.scalar(&self.atoms[atom as usize].term.partial_derivative(symbol));
                self.slopes.insert((atom, symbol), slope);
            }
            let slope = self.slopes[&(atom, symbol)].clone()?;
            if !slope.is_zero() {
                let partial = self.tidy(polynomial.derivative(atom), BTreeMap::new());
                terms.push(self.multiply(&partial, &slope)?);
            }
        }
        self.sum(&terms)
    }

    fn atom(&mut self, term: Term, square: Option<Polynomial>, radicand: Option<FactorId>) -> Var {
        *self.atom_ids.entry(term.clone()).or_insert_with(|| {
            self.atoms.push(Atom { term, square, radicand });
            (self.atoms.len() - 1) as Var
        })
    }

    /// An atom that obeys no identity.
    fn opaque(&mut self, term: Term) -> Closed {
        let atom = self.atom(term, None, None);
        self.tidy(Polynomial::variable(atom), BTreeMap::new())
    }

    fn factor(&mut self, polynomial: Polynomial) -> FactorId {
        if let Some(&id) = self.factor_ids.get(&polynomial) {
            return id;
        }
        let positive = roots::plainly_positive(&self.polynomial_term(&polynomial));
        self.factor_ids.insert(polynomial.clone(), self.factors.len());
        self.factors.push(Factor { polynomial, positive, norm: None });
        self.factors.len() - 1
    }
}

//! Closed forms made shorter by equations that the variables satisfy.
//!
//! Nothing is divided by that could vanish, so a result holds wherever the equations do.

use std::collections::BTreeSet;

use super::{Closed, ClosedForms, Outcome};
use crate::algebra::exact::{Monomial, Polynomial, Var};
use crate::algebra::term::{Symbol, Term};

/// The most rewritings of one closed form, and the most passes of one rule.
const MAX_STEPS: usize = 8;

/// The equations, and whether they are in force.
#[derive(Default)]
pub(super) struct Relations {
    variables: Vec<Symbol>,
    all: std::rc::Rc<Vec<Relation>>,
    apply: bool,
}

#[derive(Clone)]
struct Relation {
    zero: Polynomial,
    /// The constant atoms by which the equation itself divides.
    nonzero: BTreeSet<Var>,
    rules: Vec<Rule>,
}

/// An equation, solved for the highest power of one atom.
#[derive(Clone)]
struct Rule {
    atom: Var,
    degree: i32,
    value: Polynomial,
}

impl ClosedForms {
    /// Takes note that these terms vanish. Their gradients in the `variables` must be independent.
    pub fn relate(&mut self, zeros: &[Term], variables: &[Symbol]) {
        self.relations.variables = variables.to_vec();
        let mut all = Vec::new();
        for zero in zeros {
            all.extend(self.scalar(zero).and_then(|zero| self.relation(&zero, BTreeSet::new())));
        }
        // Each is shortened by the others, so that two circles give the line through their common points.
        for i in (0..all.len()).rev().cycle().take(2 * all.len()) {
            let own = all.remove(i);
            let zero = self.tidy(own.zero.clone(), Default::default());
            let zero = self.reduced(zero, &all);
            let shorter = self.relation(&zero, own.nonzero.clone()).ok().filter(|new| !new.zero.is_zero());
            all.insert(i, shorter.unwrap_or(own));
        }
        self.relations.all = all.into();
    }

    /// Sets whether [`Self::evaluate`] uses the equations, and tells whether it did. A value that is to be
    /// differentiated must do without them.
    pub fn use_relations(&mut self, apply: bool) -> bool {
        std::mem::replace(&mut self.relations.apply, apply)
    }

    pub(super) fn related(&mut self, x: Closed) -> Closed {
        if !self.relations.apply || self.relations.all.is_empty() {
            return x;
        }
        self.reduced(x, &self.relations.all.clone())
    }

    fn varies(&self, atom: Var) -> bool {
        let mut varies = false;
        let term = &self.atoms[atom as usize].term;
        term.for_each_symbol(&mut |symbol| varies |= self.relations.variables.contains(&symbol));
        varies
    }

    /// Constant factors are left out: with a gradient that is not zero, neither are they.
    fn relation(&mut self, x: &Closed, mut nonzero: BTreeSet<Var>) -> Outcome<Relation> {
        let mut factors = Vec::new();
        for (&id, &halves) in &x.halves {
            let polynomial = &self.factors[id].polynomial;
            if polynomial.variables().into_iter().any(|atom| self.varies(atom)) {
                factors.extend((halves > 0).then_some((id, halves)));
            } else if halves < 0 && polynomial.size() == 1 {
                nonzero.extend(polynomial.variables());
            }
        }
        nonzero.retain(|&atom| self.atoms[atom as usize].square.is_none());
        let zero = self.multiplied_out(&x.numerator, factors.into_iter())?;
        let mut rules = Vec::new();
        for atom in zero.variables().into_iter().filter(|&atom| self.varies(atom)) {
            let degree = zero.degree_in(atom);
            let power = Monomial::power(atom, degree);
            let lead = zero.collect(|other| other == atom).remove(&power).unwrap_or_default();
            if lead.size() == 1 && lead.variables().is_subset(&nonzero) {
                let value = &Polynomial::monomial(power) - &(&zero * &lead.inverse());
                rules.push(Rule { atom, degree, value });
            }
        }
        Ok(Relation { zero, nonzero, rules })
    }

    fn reduced(&mut self, mut x: Closed, relations: &[Relation]) -> Closed {
        for _ in 0..MAX_STEPS {
            match self.shorter(&x, relations) {
                Ok(Some(shorter)) => x = shorter,
                _ => break,
            }
        }
        x
    }

    /// The best that one equation makes of the numerator, with the powers of atoms that multiply it.
    fn shorter(&mut self, x: &Closed, relations: &[Relation]) -> Outcome<Option<Closed>> {
        let (mut numerator, mut halves) = (x.numerator.clone(), x.halves.clone());
        for (&id, &count) in x.halves.iter().filter(|(_, count)| **count > 0 && **count % 2 == 0) {
            let factor = &self.factors[id].polynomial;
            if factor.size() == 1 && factor.variables().into_iter().any(|atom| self.varies(atom)) {
                numerator = &numerator * &factor.pow(count.unsigned_abs() / 2);
                halves.remove(&id);
            }
        }
        let (mut best, mut least) = (None, self.length(&numerator));
        if least.1 == 0 {
            return Ok(None);
        }
        for relation in relations {
            if numerator.divide(&relation.zero).is_some() {
                return Ok(Some(Closed::default()));
            }
            for rule in relation.rules.iter().filter(|rule| numerator.degree_in(rule.atom) >= rule.degree) {
                let Ok(other) = self.rewritten(&numerator, rule) else { continue };
                let length = self.length(&other);
                if length < least {
                    (best, least) = (Some(other), length);
                }
            }
        }
        let Some(best) = best else { return Ok(None) };
        let (best, rest) =
            (self.tidy(best, Default::default()), Closed { numerator: Polynomial::constant(1), halves });
        self.multiply(&best, &rest).map(Some)
    }

    fn rewritten(&mut self, x: &Polynomial, Rule { atom, degree, value }: &Rule) -> Outcome<Polynomial> {
        let mut x = x.clone();
        for _ in 0..MAX_STEPS {
            let (high, low): (Vec<_>, Vec<_>) = x.terms().partition(|term| term.0.exponent(*atom) >= *degree);
            if high.is_empty() {
                break;
            }
            let power = Monomial::power(*atom, *degree);
            let high: Polynomial = high.into_iter().map(|(monomial, k)| (monomial.over(&power), k)).collect();
            let low: Polynomial = low.into_iter().map(|(monomial, k)| (monomial.clone(), k)).collect();
            x = &low + &self.times(&high, value)?;
        }
        Ok(x)
    }

    /// The terms, with those that vary counted twice, and then their total degree in what varies.
    fn length(&self, x: &Polynomial) -> (usize, i32) {
        let varying: BTreeSet<Var> = x.variables().into_iter().filter(|&atom| self.varies(atom)).collect();
        let degrees = x.terms.iter().map(|term| term.0.partition(|atom| varying.contains(&atom)).0.degree());
        degrees.fold((0, 0), |(terms, total), degree| (terms + 1 + usize::from(degree > 0), total + degree))
    }
}

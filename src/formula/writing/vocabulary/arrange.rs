//! A coefficient, grouped and factored as it would be by hand.
//!
//! It is a sum over vectors or matrices of the frame. Each weight is a sum of products of a
//! polynomial in the geometry and one in the offset, with whatever they share taken out.

use dashu_int::ops::Abs;
use dashu_ratio::RBig;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{Vocabulary, mills};
use crate::algebra::exact::{Monomial, Polynomial, Var};
use crate::algebra::term::Term;
use crate::formula::derivation::Quantity;

/// Longer polynomials are not searched for factors.
const MAX_FACTORED_TERMS: usize = 8;

/// Gathers the items whose polynomials are proportional, each with its multiple of the primitive one.
fn proportional<T>(items: impl IntoIterator<Item = (T, Polynomial)>) -> Vec<(Polynomial, Vec<(T, RBig)>)> {
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for (item, polynomial) in items {
        let place = *places.entry(polynomial.primitive()).or_insert(groups.len());
        if place == groups.len() {
            groups.push((polynomial.primitive(), Vec::new()));
        }
        groups[place].1.push((item, polynomial.scale().clone()));
    }
    groups
}

/// The powers that every term has, in its numerator or in its denominator, and what is left.
fn common_powers(x: &Polynomial, test: impl Fn(Var) -> bool) -> (Polynomial, Polynomial) {
    let shared = |variable: Var| {
        let exponents = || x.terms().map(|term| term.0.exponent(variable));
        (variable, exponents().min().unwrap_or(0).max(0) + exponents().max().unwrap_or(0).min(0))
    };
    let variables = x.variables().into_iter().filter(|&variable| test(variable));
    let common = Polynomial::monomial(variables.map(shared).collect());
    let rest = x * &common.inverse();
    (common, rest)
}

/// A sum as a factor: with whole coefficients, and with most of them positive.
fn bracket(sum: Term, scale: &RBig) -> Term {
    let negatives = sum.summands().iter().filter(|term| term.factors().0 < RBig::ZERO).count();
    let size = scale.clone().abs();
    let scale = if 2 * negatives > sum.summands().len() { -size } else { size };
    let mut terms: Vec<Term> =
        sum.summands().iter().map(|term| term.clone() / Term::number(scale.clone())).collect();
    if let Some(positive) = terms.iter().position(|term| term.factors().0 > RBig::ZERO) {
        terms[..=positive].rotate_right(1);
    }
    Term::sum(terms) * Term::number(scale)
}

impl Vocabulary<'_> {
    pub fn arrange(&mut self, x: &Polynomial) -> Term {
        let mut weights: Vec<_> =
            x.collect(|variable| self.ring[variable].probes() > 0).into_iter().collect();
        weights.sort_by_cached_key(|(direction, _)| self.quantities(direction));
        let weights = weights.into_iter().map(|(direction, weight)| {
            let (direction, share) = self.direction(&direction);
            (direction, weight.scaled(&share))
        });
        let groups = proportional(weights.collect::<Vec<_>>());
        let whole = Term::sum(groups.into_iter().map(|(weight, directions)| {
            let first = directions[0].1.clone();
            let parts = directions.into_iter().map(|(vector, scale)| vector * Term::number(scale / &first));
            let sum = Term::sum(parts);
            self.scalar(&weight.scaled(&first)) * sum
        }));
        match whole.factors() {
            (scale, [sum]) if scale == RBig::NEG_ONE => {
                Term::sum(sum.summands().iter().map(|term| -term.clone()))
            }
            _ => whole,
        }
    }

    fn quantities(&self, monomial: &Monomial) -> Vec<Quantity> {
        let repeated = |&(v, k): &(Var, i32)| vec![self.ring[v].clone(); k.unsigned_abs() as usize];
        monomial.powers().iter().flat_map(repeated).sorted().collect()
    }

    /// The vector or matrix that a product of the probe's components stands for, and its weight.
    fn direction(&mut self, monomial: &Monomial) -> (Term, RBig) {
        let terms: Vec<Term> = self.quantities(monomial).iter().map(|quantity| self.term(quantity)).collect();
        match &terms[..] {
            [u, v] if self.shape.ambient > 1 && u == v => (u.outer(v), RBig::ONE),
            [u, v] if self.shape.ambient > 1 => (u.outer(v) + v.outer(u), RBig::ONE / RBig::from(2)),
            _ => (Term::product(terms), RBig::ONE),
        }
    }

    fn scalar(&mut self, x: &Polynomial) -> Term {
        let (geometry, rest) = common_powers(x, |variable| !self.in_layer(variable));
        let (layer, core) = common_powers(&rest, |_| true);
        let mut candidates = vec![(geometry.clone(), rest)];
        if layer.as_constant().is_none() {
            candidates.insert(0, (&geometry * &layer, core));
        }
        let forms = candidates.into_iter().map(|(common, rest)| {
            let sum = self.grouped(&rest);
            match common.as_constant() {
                Some(_) => sum,
                None if sum.summands().len() == 1 => self.plain(&common) * sum,
                None => self.plain(&common) * bracket(sum, rest.scale()),
            }
        });
        let best = forms.min_by_key(Term::size).unwrap_or_else(|| Term::number(0));
        // As in κ²λ(3a + λ) tr K.
        let glossary = self.support.glossary();
        best.with_factors_sorted(|factor| {
            (glossary.is_phrase(factor), factor.as_power().0.summands().len() > 1)
        })
    }

    /// Whether a variable belongs to the polynomials in the offset. Beside a face, the offset
    /// from the support goes with the curvature that it multiplies.
    fn in_layer(&self, variable: Var) -> bool {
        self.ring[variable].in_layer()
            && (self.shape.faces == 0 || self.ring[variable] != Quantity::NormalOffset)
    }

    /// Σ (polynomial in the geometry)·(polynomial in the offset).
    fn grouped(&mut self, x: &Polynomial) -> Term {
        // Away from faces the terms go by powers of the offset, so that w = 0 can be read off.
        let pieces = x.collect(|variable| self.shape.faces == 0 && self.in_layer(variable));
        let mut groups = Vec::new();
        for (power, piece) in pieces {
            let power = Polynomial::monomial(power);
            let mut parts: Vec<_> =
                (&piece * &power).collect(|variable| !self.in_layer(variable)).into_iter().collect();
            parts.sort_by_cached_key(|(geometry, _)| {
                (self.kind(geometry), -geometry.degree(), self.quantities(geometry))
            });
            groups.extend(proportional(parts));
        }
        let mut terms = Vec::new();
        for (layer, geometry) in groups {
            let layer = self.layer(&layer);
            // Unless a function of the offset ties them, density and geometry keep apart.
            let together = |x: &(Monomial, RBig), y: &(Monomial, RBig)| {
                layer.as_number().is_none() || self.kind(&x.0) == self.kind(&y.0)
            };
            let sums: Vec<Polynomial> =
                geometry.chunk_by(together).map(|terms| terms.iter().cloned().collect()).collect();
            for sum in sums {
                let geometry = self.factored(&sum, &mut Self::plain);
                let is_phrase =
                    geometry.factors().1.iter().any(|factor| self.support.glossary().is_phrase(factor));
                let layer_first = is_phrase
                    || (sum.size() > 1 && layer.factors().1.iter().all(|x| x.summands().len() == 1));
                terms.push(if layer_first { layer.clone() * geometry } else { geometry * layer.clone() });
            }
        }
        Term::sum(terms)
    }

    /// Terms with the offset go last. Otherwise the density leads, and the geometry follows.
    fn kind(&self, monomial: &Monomial) -> (bool, bool, bool) {
        let any = |test: &dyn Fn(&Quantity) -> bool| {
            monomial.powers().iter().any(|power| self.ring[power.0].involves(test))
        };
        (any(&|x| *x == Quantity::NormalOffset), any(&|x| !x.is_density()), !any(&Quantity::is_density))
    }

    fn layer(&mut self, x: &Polynomial) -> Term {
        if let Some(known) = self.layer_forms.get(x) {
            return known.clone();
        }
        let whole = self.with_derivatives(x);
        let by_factors = self.factored(x, &mut Self::with_derivatives);
        let best = if whole.size() < by_factors.size() { whole } else { by_factors };
        self.layer_forms.insert(x.clone(), best.clone());
        best
    }

    fn with_derivatives(&mut self, x: &Polynomial) -> Term {
        let plain = self.factored(x, &mut Self::plain);
        mills::alternatives(&mut self.ring, x).iter().fold(plain, |best, other| {
            let other = self.factored(other, &mut Self::plain);
            if other.size() < best.size() { other } else { best }
        })
    }

    /// The product of the factors of `x`, each written by `write`.
    fn factored(&mut self, x: &Polynomial, write: &mut dyn FnMut(&mut Self, &Polynomial) -> Term) -> Term {
        let (common, rest) = common_powers(x, |_| true);
        let divisible = rest.size() <= MAX_FACTORED_TERMS && rest.without_monomial().0.is_one();
        let mut parts = if divisible { rest.split() } else { vec![(rest.primitive(), 1)] };
        if parts.iter().map(|part| part.0.size()).sum::<usize>() > rest.size() {
            parts = vec![(rest.primitive(), 1)];
        }
        let mut factors = vec![self.plain(&common), Term::number(rest.scale().clone())];
        for (part, multiplicity) in parts {
            let term = write(self, &part);
            let base = if term.summands().len() > 1 { bracket(term, &RBig::ONE) } else { term };
            factors.push(base.powi(multiplicity));
        }
        Term::product(factors)
    }

    /// The terms of `x` in a fixed order.
    pub fn plain(&mut self, x: &Polynomial) -> Term {
        let mut terms: Vec<_> = x.terms().collect();
        // A constant leads in 1 + λ', and otherwise comes last.
        let is_late = |monomial: &Monomial| monomial.is_one() && x.size() > 2;
        terms.sort_by_cached_key(|(monomial, _)| {
            (is_late(monomial), self.kind(monomial), -monomial.degree(), self.quantities(monomial))
        });
        Term::sum(terms.into_iter().map(|(monomial, coefficient)| {
            let powers = monomial.powers().iter().map(|&(v, k)| (self.ring[v].clone(), k)).sorted();
            Term::product(powers.map(|(quantity, k)| self.term(&quantity).powi(k)))
                * Term::number(coefficient)
        }))
    }
}

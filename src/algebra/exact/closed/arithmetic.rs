//! Sums, products and powers of closed forms, with cancellation.

use std::collections::{BTreeMap, BTreeSet};

use dashu_ratio::RBig;

use super::{Closed, ClosedForms, FactorId, NoClosedForm, Outcome};
use crate::algebra::exact::{Monomial, Polynomial, Var};
use crate::algebra::term::rational_power;

/// A numerator with more terms is given up: nothing that comes of it is likely to be short.
const MAX_TERMS: usize = 400;
/// Products of this many terms are made even when the budget is spent.
const FREE_WORK: usize = 12;
/// The largest exponent of a factor, doubled.
const MAX_HALVES: i32 = 1 << 13;

impl ClosedForms {
    pub(super) fn spend(&mut self, work: usize) -> Outcome<()> {
        if work > FREE_WORK {
            self.budget = self.budget.checked_sub(work).ok_or(NoClosedForm::TooLarge)?;
        }
        Ok(())
    }

    /// The product, with known squares substituted.
    pub(super) fn times(&mut self, x: &Polynomial, y: &Polynomial) -> Outcome<Polynomial> {
        self.spend(x.size() * y.size())?;
        let mut product = x * y;
        // A square is written in earlier atoms, so the last atom goes first.
        while let Some(atom) = self.last_reducible(&product) {
            let square = self.atoms[atom as usize].square.clone().unwrap_or_default();
            self.spend(product.size() * square.size() * product.degree_in(atom) as usize / 2)?;
            product = product.replace_square(atom, &square);
        }
        if product.size() > 2 * MAX_TERMS { Err(NoClosedForm::TooLarge) } else { Ok(product) }
    }

    fn last_reducible(&self, polynomial: &Polynomial) -> Option<Var> {
        let powers = polynomial.terms.iter().flat_map(|term| term.0.powers());
        let reducible = powers.filter(|&&(atom, k)| k > 1 && self.atoms[atom as usize].square.is_some());
        reducible.map(|power| power.0).max()
    }

    /// Moves the atoms that divide the numerator to the factors, and numbers the other way.
    pub(super) fn tidy(&mut self, numerator: Polynomial, mut halves: BTreeMap<FactorId, i32>) -> Closed {
        if numerator.is_zero() {
            return Closed::default();
        }
        let (common, mut numerator) = numerator.without_monomial();
        for &(atom, exponent) in common.powers() {
            let (id, step) = match self.atoms[atom as usize].radicand {
                Some(id) => (id, exponent),
                None => (self.factor(Polynomial::variable(atom)), 2 * exponent),
            };
            *halves.entry(id).or_insert(0) += step;
        }
        for (&id, halves) in &mut halves {
            let polynomial = &self.factors[id].polynomial;
            if let Some(power) =
                polynomial.as_constant().and_then(|x| rational_power(x, halves.div_euclid(2)))
            {
                numerator = numerator.scaled(&power);
                *halves = halves.rem_euclid(2);
            } else if self.is_sign(polynomial) {
                *halves = halves.rem_euclid(4);
            }
        }
        halves.retain(|_, halves| *halves != 0);
        Closed { numerator, halves }
    }

    fn is_sign(&self, polynomial: &Polynomial) -> bool {
        let [(monomial, _)] = &polynomial.terms[..] else { return false };
        let [(atom, 1)] = monomial.powers() else { return false };
        self.atoms[*atom as usize].square == Some(Polynomial::constant(1))
    }

    pub(super) fn multiply(&mut self, x: &Closed, y: &Closed) -> Outcome {
        if x.is_zero() || y.is_zero() {
            return Ok(Closed::default());
        }
        let mut halves = x.halves.clone();
        y.halves.iter().for_each(|(&id, &more)| *halves.entry(id).or_insert(0) += more);
        // Each numerator is already prime to its own denominator.
        let left = self.cancel(x.numerator.clone(), &mut halves, &y.halves)?;
        let right = self.cancel(y.numerator.clone(), &mut halves, &x.halves)?;
        let numerator = self.times(&left, &right)?;
        self.checked(numerator, halves)
    }

    fn checked(&mut self, numerator: Polynomial, halves: BTreeMap<FactorId, i32>) -> Outcome {
        let fits = numerator.size() <= MAX_TERMS && halves.values().all(|halves| halves.abs() <= MAX_HALVES);
        if fits { Ok(self.tidy(numerator, halves)) } else { Err(NoClosedForm::TooLarge) }
    }

    pub(super) fn sum<'a>(&mut self, terms: impl IntoIterator<Item = &'a Closed>) -> Outcome {
        let terms: Vec<&Closed> = terms.into_iter().filter(|term| !term.is_zero()).collect();
        if let [only] = terms[..] {
            return Ok(only.clone());
        }
        let ids: BTreeSet<FactorId> = terms.iter().flat_map(|term| term.halves.keys().copied()).collect();
        let halves_in = |term: &Closed, id| term.halves.get(&id).copied().unwrap_or(0);
        let least = |id| terms.iter().map(|term| halves_in(term, id)).min().unwrap_or(0);
        let mut common: BTreeMap<FactorId, i32> = ids.into_iter().map(|id| (id, least(id))).collect();
        let mut numerators = Vec::new();
        for term in &terms {
            let surplus = common.iter().map(|(&id, least)| (id, halves_in(term, id) - least));
            numerators.push(self.multiplied_out(&term.numerator, surplus)?);
        }
        let all = common.clone();
        let numerator = self.cancel(numerators.into_iter().sum(), &mut common, &all)?;
        self.checked(numerator, common)
    }

    /// `numerator` times factors with nonnegative exponents.
    pub(super) fn multiplied_out(
        &mut self,
        numerator: &Polynomial,
        halves: impl Iterator<Item = (FactorId, i32)>,
    ) -> Outcome<Polynomial> {
        let mut product = numerator.clone();
        for (id, halves) in halves.filter(|power| power.1 != 0) {
            let factor = self.factors[id].polynomial.clone();
            for _ in 0..halves / 2 {
                product = self.times(&product, &factor)?;
            }
            if halves % 2 == 1 {
                let term = self.polynomial_term(&factor).sqrt();
                let root = self.atom(term, Some(factor), Some(id));
                product = self.times(&product, &Polynomial::variable(root))?;
            }
        }
        Ok(product)
    }

    /// Divides `numerator` by the denominators in `halves` that are also among those of `candidates`.
    fn cancel(
        &mut self,
        mut numerator: Polynomial,
        halves: &mut BTreeMap<FactorId, i32>,
        candidates: &BTreeMap<FactorId, i32>,
    ) -> Outcome<Polynomial> {
        for (&id, halves) in halves.iter_mut().filter(|(id, _)| candidates.get(id).is_some_and(|&k| k < 0)) {
            while *halves < 0
                && let Some(quotient) = self.quotient(&numerator, id)?
            {
                numerator = quotient;
                *halves += 2;
            }
        }
        Ok(numerator)
    }

    /// Division up to the identities: cos²t divides 1 − sin²t.
    pub(super) fn quotient(&mut self, numerator: &Polynomial, id: FactorId) -> Outcome<Option<Polynomial>> {
        if numerator.size() < 2 || self.factors[id].polynomial.as_constant().is_some() {
            return Ok(None);
        }
        let (conjugate, norm) = self.norm(id)?;
        let plain_atom = norm.size() == 1 && conjugate.as_constant().is_some();
        if plain_atom || norm.as_constant().is_some() {
            return Ok(None);
        }
        let product = match conjugate.as_constant() {
            Some(_) => numerator.clone(),
            None => self.times(numerator, &conjugate)?,
        };
        self.spend(product.size())?;
        Ok(product.divide(&norm))
    }

    fn norm(&mut self, id: FactorId) -> Outcome<(Polynomial, Polynomial)> {
        if let Some(known) = &self.factors[id].norm {
            return Ok(known.clone());
        }
        let (mut multiplier, mut norm) = (Polynomial::constant(1), self.factors[id].polynomial.clone());
        while let Some(atom) =
            norm.variables().into_iter().rfind(|&atom| self.atoms[atom as usize].square.is_some())
        {
            let flip = |(monomial, x): (&Monomial, RBig)| {
                (monomial.clone(), if monomial.exponent(atom) % 2 == 1 { -x } else { x })
            };
            let conjugate: Polynomial = norm.terms().map(flip).collect();
            match (self.times(&multiplier, &conjugate), self.times(&norm, &conjugate)) {
                (Ok(more), Ok(product)) if product.size() <= MAX_TERMS / 8 => {
                    (multiplier, norm) = (more, product)
                }
                _ => break,
            }
        }
        Ok(self.factors[id].norm.insert((multiplier, norm)).clone())
    }

    /// The same value with a number for its numerator.
    pub(super) fn factored(&mut self, x: &Closed) -> Outcome {
        let (rest, mut halves) = self.known_factors(x)?;
        let (mut scale, parts) = self.split(&rest)?;
        for (mut part, multiplicity) in parts {
            if !self.factor_ids.contains_key(&part) && self.sampled_sign(&part) == Some(false) {
                part = -&part;
                scale *= RBig::from(1 - 2 * (multiplicity % 2));
            }
            *halves.entry(self.factor(part)).or_insert(0) += 2 * multiplicity;
        }
        self.checked(Polynomial::constant(scale), halves)
    }

    /// Takes out of the numerator every factor that has been met before.
    pub(super) fn known_factors(&mut self, x: &Closed) -> Outcome<(Polynomial, BTreeMap<FactorId, i32>)> {
        let mut x = x.clone();
        let mut atoms = x.numerator.variables();
        for (atom, known) in self.atoms.iter().enumerate() {
            let related = |square: &Polynomial| square.variables().is_subset(&atoms);
            if known.radicand.is_none() && known.square.as_ref().is_some_and(related) {
                atoms.insert(atom as Var);
            }
        }
        for id in 0..self.factors.len() {
            if x.terms() < 2 || !self.factors[id].polynomial.variables().is_subset(&atoms) {
                continue;
            }
            // 1 + cos t divides sin²t, but to no purpose.
            while let Some(quotient) =
                self.quotient(&x.numerator, id)?.filter(|quotient| quotient.size() <= x.terms())
            {
                *x.halves.entry(id).or_insert(0) += 2;
                x = self.tidy(quotient, x.halves);
            }
        }
        Ok((x.numerator, x.halves))
    }

    /// A number and primitive factors, looked for in sines and then in cosines.
    pub(super) fn split(&mut self, polynomial: &Polynomial) -> Outcome<(RBig, Vec<(Polynomial, i32)>)> {
        /// A greatest common divisor costs about as much as this many products for each term.
        const WORK_PER_TERM: usize = 400;
        if polynomial.size() < 3 || self.spend(WORK_PER_TERM * polynomial.size()).is_err() {
            let parts = (polynomial.size() > 1).then(|| (polynomial.primitive(), 1));
            return Ok((polynomial.scale().clone(), parts.into_iter().collect()));
        }
        let parts = polynomial.split();
        let in_cosines = self.in_cosines(polynomial);
        if parts.len() > 1 || parts[0].1 > 1 || in_cosines == *polynomial {
            return Ok((polynomial.scale().clone(), parts));
        }
        let (common, rest) = in_cosines.without_monomial();
        let atoms = common.powers().iter().map(|&(atom, k)| (Polynomial::variable(atom), k));
        let (mut scale, mut parts) = (rest.scale().clone(), Vec::new());
        for (part, multiplicity) in atoms.chain(rest.split()) {
            let part = self.times(&part, &Polynomial::constant(1))?;
            scale *= rational_power(part.scale(), multiplicity).ok_or(NoClosedForm::TooLarge)?;
            parts.push((part.primitive(), multiplicity));
        }
        Ok((scale, parts))
    }

    pub(super) fn whole_power(&mut self, x: &Closed, exponent: i32) -> Outcome {
        if x.is_zero() {
            return if exponent < 0 {
                Err(NoClosedForm::Undefined)
            } else {
                Ok(Closed::constant(u8::from(exponent == 0)))
            };
        }
        let x = self.factored(x)?;
        let scale = rational_power(x.numerator.scale(), exponent).ok_or(NoClosedForm::TooLarge)?;
        let halves = x.halves.iter().map(|(&id, halves)| (id, halves * exponent));
        self.checked(Polynomial::constant(scale), halves.collect())
    }
}

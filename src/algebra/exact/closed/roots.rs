//! Square roots and signs. A sign that is guessed from samples becomes a stated condition.
//! Where it must hold all over the domain, it is proved too.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_int::ops::{SquareRootRem, UnsignedAbs};
use dashu_ratio::RBig;

use super::{Closed, ClosedForms, FactorId, NoClosedForm, Outcome};
use crate::algebra::exact::Polynomial;
use crate::algebra::term::{Syntax, Term};
use crate::spec::Function;

/// Square factors of an integer are looked for up to this divisor.
const MAX_TRIAL_DIVISOR: u32 = 200;

impl ClosedForms {
    /// The positive root. A `length` vanishes nowhere, so each of its factors keeps one sign.
    pub(super) fn root(&mut self, x: &Closed, length: bool) -> Outcome {
        if x.is_zero() {
            return if length { Err(NoClosedForm::Undefined) } else { Ok(Closed::default()) };
        }
        let x = self.factored(x)?;
        if x.halves.values().any(|halves| halves % 2 != 0) {
            let term = self.term(&x).sqrt();
            return Ok(self.opaque(term));
        }
        let is_odd = |id: &FactorId| x.halves[id] % 4 != 0 && !self.factors[*id].positive;
        let odd: Vec<FactorId> = x.halves.keys().copied().filter(is_odd).collect();
        let negative = *x.numerator.scale() < RBig::ZERO;
        if negative && odd.is_empty() {
            return Err(NoClosedForm::Undefined);
        }
        // The odd factors may be negative in pairs, so they stay under one root.
        let mut radicand = Polynomial::constant(if negative { -1 } else { 1 });
        for &id in &odd {
            radicand = self.times(&radicand, &self.factors[id].polynomial.clone())?;
        }
        let mut root = self.rational_root(x.numerator.scale());
        if !odd.is_empty() {
            let id = self.factor(radicand);
            self.factors[id].positive = true;
            root = self.multiply(&root, &power_of(id, 1))?;
        }
        for (&id, &halves) in &x.halves {
            let halves = if odd.contains(&id) { halves - 2 } else { halves } / 2;
            root = self.multiply(&root, &power_of(id, halves))?;
            if halves % 4 != 0 {
                let sign = self.factor_sign(id, length);
                root = self.multiply(&root, &sign)?;
            }
        }
        Ok(root)
    }

    /// √|value|.
    fn rational_root(&mut self, value: &RBig) -> Closed {
        let mut rest = value.numerator().unsigned_abs() * value.denominator();
        let (mut outside, mut halves) = (UBig::ONE, BTreeMap::new());
        for divisor in 2..MAX_TRIAL_DIVISOR {
            while !rest.is_one() && &rest % divisor == 0 {
                rest /= divisor;
                *halves.entry(self.factor(Polynomial::constant(divisor))).or_insert(0) += 1;
            }
        }
        match rest.sqrt_rem() {
            (root, remainder) if remainder.is_zero() => outside = root,
            _ => halves.extend([(self.factor(Polynomial::constant(rest)), 1)]),
        }
        self.tidy(Polynomial::constant(RBig::from_parts(outside.into(), value.denominator().clone())), halves)
    }

    pub(super) fn sign(&mut self, x: &Closed) -> Outcome {
        if x.is_zero() {
            return Err(NoClosedForm::Undefined);
        }
        let x = self.factored(x)?;
        let mut sign = Closed::constant(x.numerator.scale().numerator().signum());
        for (&id, _) in x.halves.iter().filter(|(_, halves)| *halves % 4 != 0) {
            let more = self.factor_sign(id, false);
            sign = self.multiply(&sign, &more)?;
        }
        Ok(sign)
    }

    /// ±1, or an atom where the sign may change. Samples can miss a change, so they decide only
    /// for a factor that is `steady` or has one value throughout.
    fn factor_sign(&mut self, id: FactorId, steady: bool) -> Closed {
        if self.factors[id].positive {
            return Closed::constant(1);
        }
        let polynomial = self.factors[id].polynomial.clone();
        let term = self.polynomial_term(&polynomial);
        let values = (self.sample)(&term);
        let steady = steady || values.iter().all(|value| *value == values[0]);
        let signed = |positive: bool| if positive { term.clone() } else { -term.clone() };
        let is_proved =
            |&positive: &bool| self.prover.as_ref().is_none_or(|prover| prover(&signed(positive)));
        let Some(positive) = self.sampled_sign(&polynomial).filter(|_| steady).filter(is_proved) else {
            let atom = self.atom(term.call(Function::Sign), Some(Polynomial::constant(1)), None);
            return self.tidy(Polynomial::variable(atom), BTreeMap::new());
        };
        self.factors[id].positive = positive;
        self.conditions.push(signed(positive));
        Closed::constant(if positive { 1 } else { -1 })
    }

    /// Whether the samples are positive, if they agree.
    pub(super) fn sampled_sign(&self, polynomial: &Polynomial) -> Option<bool> {
        let values = (self.sample)(&self.polynomial_term(polynomial));
        let all = |sign: f64| !values.is_empty() && values.iter().all(|value| sign * value > 0.0);
        if all(1.0) { Some(true) } else { all(-1.0).then_some(false) }
    }
}

fn power_of(id: FactorId, halves: i32) -> Closed {
    Closed { numerator: Polynomial::constant(1), halves: BTreeMap::from([(id, halves)]) }
}

/// Whether its form shows that a term is never negative.
pub(super) fn plainly_positive(term: &Term) -> bool {
    match term.syntax() {
        Syntax::Number(value) => *value > RBig::ZERO,
        Syntax::Pi | Syntax::Call(Function::Exp | Function::Cosh, _) => true,
        Syntax::Sum(terms) => terms.iter().all(plainly_positive),
        Syntax::Product(value, factors) => *value > RBig::ZERO && factors.iter().all(plainly_positive),
        Syntax::Power(base, exponent) => {
            let even_or_fractional = |k: &RBig| !k.is_int() || (k / RBig::from(2)).is_int();
            plainly_positive(base) || exponent.as_number().is_some_and(even_or_fractional)
        }
        _ => false,
    }
}

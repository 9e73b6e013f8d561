//! Elementary functions of closed forms.

use std::collections::BTreeMap;

use dashu_ratio::RBig;

use super::{Angles, Closed, ClosedForms, NoClosedForm, Outcome};
use crate::algebra::exact::{Monomial, Polynomial};
use crate::algebra::term::{Syntax, Term, whole};
use crate::spec::Function;

/// The largest multiple of an angle that is expanded.
const MAX_MULTIPLE: i32 = 6;

/// A sine and a cosine, circular or hyperbolic.
type Pair = [Closed; 2];

impl ClosedForms {
    pub(super) fn power(&mut self, base: &Closed, exponent: &Closed) -> Outcome {
        let rational = exponent.as_constant();
        if let Some(whole) = rational.and_then(whole) {
            return self.whole_power(base, whole);
        }
        if let Some(halves) = rational.and_then(|k| whole(&(k * RBig::from(2)))) {
            let root = self.root(base, false)?;
            return self.whole_power(&root, halves);
        }
        if base.is_zero() {
            return if rational.is_some_and(|k| *k > RBig::ZERO) {
                Ok(Closed::default())
            } else {
                Err(NoClosedForm::Undefined)
            };
        }
        if base.as_constant().is_some_and(RBig::is_one) {
            return Ok(base.clone());
        }
        // x^(p − 1) is x^p/x, so that a power and its derivatives share one atom.
        let sum = self.as_polynomial(exponent).unwrap_or_default();
        let constant = sum.terms().find(|term| term.0.is_one());
        let shift = constant.and_then(|term| whole(&term.1.floor().into())).unwrap_or(0);
        let exponent = self.sum([exponent, &Closed::constant(-shift)])?;
        let atom = Syntax::Power(self.term(base), self.term(&exponent)).into();
        let (atom, rest) = (self.opaque(atom), self.whole_power(base, shift)?);
        self.multiply(&atom, &rest)
    }

    pub(super) fn call(&mut self, function: Function, x: &Closed) -> Outcome {
        use Function::*;
        match function {
            Sqrt => self.root(x, false),
            Sign => self.sign(x),
            Abs | Asin | Atan | Asinh | Atanh | Erf if x.is_zero() => Ok(Closed::default()),
            Abs => {
                let sign = self.sign(x)?;
                self.multiply(&sign, x)
            }
            Sin | Cos | Tan | Sinh | Cosh | Tanh => {
                let [sine, cosine] = self.pair(x, matches!(function, Sinh | Cosh | Tanh))?;
                match function {
                    Sin | Sinh => Ok(sine),
                    Cos | Cosh => Ok(cosine),
                    _ => self.whole_power(&cosine, -1).and_then(|secant| self.multiply(&sine, &secant)),
                }
            }
            Exp | Erfc if x.is_zero() => Ok(Closed::constant(1)),
            Exp => {
                let sign = if *x.numerator.scale() < RBig::ZERO { -1 } else { 1 };
                let multiple = whole(x.numerator.scale()).unwrap_or(sign);
                let unit = self.term(&x.scaled(&(RBig::ONE / RBig::from(multiple))));
                let atom = self.opaque(unit.call(Exp));
                self.whole_power(&atom, multiple)
            }
            Log if x.is_zero() => Err(NoClosedForm::Undefined),
            Log if x.as_constant().is_some_and(RBig::is_one) => Ok(Closed::default()),
            Log | Asin | Acos | Atan | Asinh | Acosh | Atanh | Expm1 | Log1p | Erf | Erfc | Gamma => {
                let term = self.term(x).call(function);
                Ok(self.opaque(term))
            }
        }
    }

    /// The value multiplied out, unless it has a denominator.
    fn as_polynomial(&mut self, x: &Closed) -> Option<Polynomial> {
        let halves = x.halves.iter().map(|(&id, &halves)| (id, halves));
        x.halves.values().all(|&halves| halves > 0).then(|| self.multiplied_out(&x.numerator, halves).ok())?
    }

    fn pair(&mut self, angle: &Closed, hyperbolic: bool) -> Outcome<Pair> {
        let Some(sum) = self.as_polynomial(angle) else { return Ok(self.atomic_pair(angle, hyperbolic)) };
        let pi = Monomial::power(self.atom(Syntax::Pi.into(), None, None), 1);
        let (mut parts, mut rest) = (Vec::new(), Vec::new());
        for (monomial, multiple) in sum.terms() {
            match self.multiple_of_pi(&multiple).filter(|_| *monomial == pi && !hyperbolic) {
                Some(terms) => parts.push([self.scalar(&terms[0])?, self.scalar(&terms[1])?]),
                None => rest.push((monomial.clone(), multiple)),
            }
        }
        let steps =
            |multiple: &RBig| whole(&multiple.numerator().clone().into()).filter(|k| k.abs() <= MAX_MULTIPLE);
        let expandable =
            rest.len() <= 3 && rest.iter().all(|term| !term.0.is_one() && steps(&term.1).is_some());
        let compound =
            expandable && rest.iter().filter_map(|term| steps(&term.1)).map(i32::abs).sum::<i32>() > 1;
        self.compound_angles |= compound;
        if compound && self.angles == Angles::Expanded {
            for (monomial, multiple) in rest {
                let count = steps(&multiple).unwrap_or(1).abs();
                let unit = Polynomial::monomial(monomial).scaled(&(multiple / RBig::from(count)));
                let unit = self.tidy(unit, BTreeMap::new());
                parts.extend(std::iter::repeat_n(self.atomic_pair(&unit, hyperbolic), count as usize));
            }
        } else if !rest.is_empty() {
            let angle = self.tidy(rest.into_iter().collect(), BTreeMap::new());
            parts.push(self.atomic_pair(&angle, hyperbolic));
        }
        let zero = [Closed::default(), Closed::constant(1)];
        parts.iter().try_fold(zero, |sum, part| self.add_angles(&sum, part, hyperbolic))
    }

    fn add_angles(&mut self, [s, c]: &Pair, [sine, cosine]: &Pair, hyperbolic: bool) -> Outcome<Pair> {
        let twist = s.scaled(&RBig::from(if hyperbolic { 1 } else { -1 }));
        let sines = [self.multiply(s, cosine)?, self.multiply(c, sine)?];
        let cosines = [self.multiply(c, cosine)?, self.multiply(&twist, sine)?];
        Ok([self.sum(&sines)?, self.sum(&cosines)?])
    }

    /// The sine and cosine of a multiple of 30° or 45°.
    fn multiple_of_pi(&self, multiple: &RBig) -> Option<[Term; 2]> {
        let twelfths = whole(&(multiple * RBig::from(12)))?;
        let sine = |twelfths: i32| {
            let reduced = twelfths.rem_euclid(12);
            let quarters = [0, 2, 3, 4, 6].iter().position(|&known| known == reduced.min(12 - reduced))?;
            let sign = if twelfths.rem_euclid(24) < 12 { 1 } else { -1 };
            Some(Term::number(quarters).sqrt() * Term::fraction(sign, 2))
        };
        Some([sine(twelfths)?, sine(twelfths + 6)?])
    }

    fn atomic_pair(&mut self, angle: &Closed, hyperbolic: bool) -> Pair {
        let sign = RBig::from(angle.numerator.scale().numerator().signum());
        let angle = self.term(&angle.scaled(&sign));
        let (functions, twist) = match hyperbolic {
            true => ([Function::Sinh, Function::Cosh], RBig::ONE),
            false => ([Function::Sin, Function::Cos], RBig::NEG_ONE),
        };
        let sine = Polynomial::variable(self.atom(angle.call(functions[0]), None, None));
        let square = &Polynomial::constant(1) + &sine.pow(2).scaled(&twist);
        let cosine = Polynomial::variable(self.atom(angle.call(functions[1]), Some(square), None));
        [self.tidy(sine.scaled(&sign), BTreeMap::new()), self.tidy(cosine, BTreeMap::new())]
    }
}

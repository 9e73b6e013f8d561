//! Exact division, and the factors that greatest common divisors reveal.

use std::collections::BTreeMap;

use dashu_int::IBig;
use dashu_int::ops::DivRem;
use dashu_ratio::RBig;
use num_bigint::BigInt;

use super::{Monomial, Polynomial, Var};

/// Polynomials with more terms, or of higher degree, are not searched for factors.
const MAX_TERMS: usize = 120;
const MAX_DEGREE: i32 = 64;

impl Polynomial {
    /// The quotient, if there is no remainder. Neither side may have a negative exponent.
    pub fn divide(&self, divisor: &Self) -> Option<Self> {
        let ((lead, lead_integer), tail) = divisor.terms.split_last()?;
        let Some((lowest, _)) = self.terms.first() else { return Some(Self::default()) };
        let floor = divisor.terms[0].0.divides(lowest).then(|| lowest.over(&divisor.terms[0].0))?;
        let mut remainder: BTreeMap<Monomial, IBig> = self.terms.iter().cloned().collect();
        let mut quotient = Vec::new();
        while let Some((monomial, integer)) = remainder.pop_last() {
            if integer.is_zero() {
                continue;
            }
            // Both sides are primitive, so by Gauss's lemma a quotient has integer coefficients.
            let (step, (multiple, rest)) = (monomial.over(lead), integer.div_rem(lead_integer));
            let is_exact = lead.divides(&monomial) && rest.is_zero() && step >= floor;
            if !is_exact || quotient.len() > 8 * self.size() + 64 {
                return None;
            }
            for (term, integer) in tail {
                *remainder.entry(term.times(&step)).or_default() -= &multiple * integer;
            }
            quotient.push((step, multiple));
        }
        Some(Self::from_integers(quotient, self.scale() / divisor.scale()))
    }

    /// Primitive factors with their multiplicities, for a polynomial that no variable divides.
    ///
    /// This separates repeated factors, and factors in different sets of variables.
    pub fn split(&self) -> Vec<(Self, i32)> {
        let mut factors = BTreeMap::new();
        let mut pending = vec![self.primitive()];
        while let Some(next) = pending.pop() {
            match next.proper_divisor().and_then(|divisor| Some([next.divide(&divisor)?, divisor])) {
                Some(parts) => pending.extend(parts),
                None if next.as_constant().is_none() => *factors.entry(next).or_insert(0) += 1,
                None => {}
            }
        }
        factors.into_iter().collect()
    }

    fn proper_divisor(&self) -> Option<Self> {
        let modest = self.terms.iter().all(|term| term.0.degree() <= MAX_DEGREE);
        if !modest || !(3..=MAX_TERMS).contains(&self.size()) {
            return None;
        }
        let variables: Vec<Var> = self.variables().into_iter().collect();
        // A variable that stands in one term alone, to the first power, rules out any factor.
        let slopes: Vec<Self> = variables.iter().map(|&variable| self.derivative(variable)).collect();
        let lone =
            |(slope, &variable): (&Self, &Var)| slope.size() == 1 && slope.terms[0].0.exponent(variable) == 0;
        if slopes.iter().zip(&variables).any(lone) {
            return None;
        }
        let candidates = slopes.iter().filter(|slope| slope.size() > 1);
        candidates.map(|slope| gcd(self, slope, &variables)).find(|divisor| divisor.as_constant().is_none())
    }
}

/// The primitive greatest common divisor of two polynomials in `variables`.
fn gcd(x: &Polynomial, y: &Polynomial, variables: &[Var]) -> Polynomial {
    let export = |polynomial: &Polynomial| {
        let terms = polynomial.terms.iter().map(|(monomial, integer)| {
            let exponents: Vec<u32> =
                variables.iter().map(|&v| monomial.exponent(v).unsigned_abs()).collect();
            (polycore::Monomial::new(exponents), BigInt::from_signed_bytes_le(&integer.to_le_bytes()).into())
        });
        polycore::Poly::new(terms.collect(), variables.len(), polycore::Order::Lex)
    };
    let integer = |value: &BigInt| RBig::from(IBig::from_le_bytes(&value.to_signed_bytes_le()));
    let divisor = zippel_gcd::gcd(&export(x), &export(y));
    let terms = divisor.terms.iter().map(|(monomial, value)| {
        let powers = variables.iter().zip(monomial.exps()).map(|(&variable, &k)| (variable, k as i32));
        (powers.collect(), integer(value.numer()) / integer(value.denom()))
    });
    terms.collect::<Polynomial>().primitive()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeated_and_unrelated_factors_come_apart() {
        let [x, y, z] = [0, 1, 2].map(Polynomial::variable);
        let first = &(&x.pow(2) + &y.pow(2)) + &Polynomial::constant(1);
        let second = &z - &Polynomial::constant(200);
        let product = (&first.pow(2) * &second).scaled(&RBig::from(-6));
        let mut factors = [(first.clone(), 2), (second.clone(), 1)];
        factors.sort();
        assert_eq!(product.split(), factors);
        assert_eq!(product.divide(&first.pow(2)), Some(second.scaled(&RBig::from(-6))));
        assert_eq!(product.divide(&(&x + &y)), None);
    }
}

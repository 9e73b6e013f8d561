//! Closed forms written back as terms, in the shortest mix of sines and cosines.

use dashu_int::ops::Abs;
use dashu_ratio::RBig;

use super::{Closed, ClosedForms};
use crate::algebra::exact::{Monomial, Polynomial, Var};
use crate::algebra::term::{Syntax, Term};
use crate::spec::Function;

/// Longer numerators are not searched for factors, since they will not be printed.
const MAX_FACTORED_TERMS: usize = 60;
const MAX_FACTORED_ENTRY: usize = 12;

impl ClosedForms {
    pub fn term(&mut self, x: &Closed) -> Term {
        let plain = self.plain_term(x);
        if !(2..=MAX_FACTORED_TERMS).contains(&x.terms()) {
            return plain;
        }
        let factored = self.known_factors(x).and_then(|(numerator, halves)| {
            let (scale, parts) = self.split(&numerator)?;
            Ok(self.assemble(&scale, &parts, &Closed { numerator, halves }))
        });
        factored.into_iter().chain([plain.clone()]).min_by_key(Term::size).unwrap_or(plain)
    }

    /// The value, without a search for the factors of its numerator.
    pub fn plain_term(&self, x: &Closed) -> Term {
        self.assemble(x.numerator.scale(), &[(x.numerator.primitive(), 1)], x)
    }

    /// A vector, with a common factor in front if that is shorter.
    pub fn vector_term(&mut self, entries: &[Closed]) -> Term {
        let plain = Term::vector(entries.iter().map(|entry| self.term(entry)).collect());
        let factored = |entry: &Closed| match entry.terms() {
            2..=MAX_FACTORED_ENTRY => self.factored(entry).unwrap_or_else(|_| entry.clone()),
            _ => entry.clone(),
        };
        let entries: Vec<Closed> = entries.iter().map(factored).collect();
        let scale_of = |(i, entry): (Var, &Closed)| (Monomial::power(i, 1), entry.numerator.scale().clone());
        let scales: Polynomial = (0..).zip(&entries).map(scale_of).collect();
        let scale = scales.scale().clone().abs();
        let mut common = Closed::constant(if scales.negatives() == scales.size() { -scale } else { scale });
        for &id in entries.iter().flat_map(|entry| entry.halves.keys()) {
            let present = entries.iter().filter(|entry| !entry.is_zero());
            let least = present.map(|entry| entry.halves.get(&id).copied().unwrap_or(0)).min();
            common.halves.extend(least.filter(|&halves| halves != 0).map(|halves| (id, halves)));
        }
        let pulled = self.whole_power(&common, -1).and_then(|inverse| {
            let rest =
                entries.iter().map(|entry| self.multiply(entry, &inverse).map(|rest| self.term(&rest)));
            let rest = Term::vector(rest.collect::<Result<_, _>>()?);
            Ok(self.plain_term(&common) * rest)
        });
        pulled.ok().filter(|pulled| pulled.size() + 1 < plain.size()).unwrap_or(plain)
    }

    /// `scale` times `parts` times the factors of `x`.
    fn assemble(&self, scale: &RBig, parts: &[(Polynomial, i32)], x: &Closed) -> Term {
        let factors = x.halves.iter().map(|(&id, &halves)| (&self.factors[id].polynomial, halves));
        let mut powers = vec![Term::number(scale.clone())];
        let mut surd = Term::number(1);
        for (polynomial, halves) in parts.iter().map(|(part, k)| (part, 2 * k)).chain(factors) {
            let exponent = Term::fraction(halves.into(), 2);
            let base = self.polynomial_term(polynomial);
            match base.syntax() {
                Syntax::Number(_) if halves == 1 => surd = surd * base,
                Syntax::Call(Function::Exp, x) => powers.push(scale_sum(x, &exponent).call(Function::Exp)),
                Syntax::Sum(_) if halves % 2 == 0 && 2 * polynomial.negatives() > polynomial.size() => {
                    powers.push((-self.polynomial_term(&-polynomial)).pow(&exponent));
                }
                _ => powers.push(base.pow(&exponent)),
            }
        }
        let product = Term::product(powers.into_iter().chain([surd.sqrt()]));
        product.with_factors_sorted(|factor| {
            let (base, _) = factor.as_power();
            (matches!(base.syntax(), Syntax::Sum(_)), base.clone())
        })
    }

    pub(super) fn polynomial_term(&self, polynomial: &Polynomial) -> Term {
        let mut best = polynomial.clone();
        for (sine, cosine) in self.angles_in(polynomial) {
            let groups = best.collect(|atom| atom != sine && atom != cosine).into_iter();
            best = groups
                .map(|(key, part)| &Polynomial::monomial(key) * &self.shortest(part, sine, cosine))
                .sum();
        }
        let (common, rest) = best.without_monomial();
        self.in_order(&Polynomial::monomial(common)) * self.in_order(&rest)
    }

    /// The sum as it is written by hand: in rising degree, and with a positive term first.
    fn in_order(&self, polynomial: &Polynomial) -> Term {
        let mut terms = Vec::new();
        for (monomial, coefficient) in polynomial.terms() {
            let mut powers: Vec<_> =
                monomial.powers().iter().map(|&(v, k)| (self.atoms[v as usize].term.clone(), -k)).collect();
            powers.sort();
            let calls = powers.iter().filter(|power| matches!(power.0.syntax(), Syntax::Call(..))).count();
            terms.push((monomial.degree(), calls, powers, coefficient));
        }
        terms.sort();
        if let Some(positive) = terms.iter().position(|term| term.3 > RBig::ZERO) {
            terms[..=positive].rotate_right(1);
        }
        Term::sum(terms.into_iter().map(|(_, _, powers, coefficient)| {
            Term::product(powers.into_iter().map(|(base, k)| base.powi(-k))) * Term::number(coefficient)
        }))
    }

    /// Rewrites a polynomial in one sine and its cosine with as few terms as it can.
    fn shortest(&self, polynomial: Polynomial, sine: Var, cosine: Var) -> Polynomial {
        let square = self.atoms[cosine as usize].square.clone().unwrap_or_default();
        let (mut common, mut rest) = polynomial.without_monomial();
        while let Some(quotient) = rest.divide(&square).filter(|_| rest.size() > 1) {
            (common, rest) = (common.times(&Monomial::power(cosine, 2)), quotient);
        }
        let common = Polynomial::monomial(common);
        let swapped = &common * &self.swap(&rest, sine, cosine);
        let candidates = [&common * &rest, swapped, self.swap(&polynomial, sine, cosine)];
        let cost = |x: &Polynomial| (x.size(), x.negatives().min(x.size() - x.negatives()));
        std::iter::once(polynomial).chain(candidates).min_by_key(cost).unwrap_or_default()
    }

    /// Writes squares of sines in cosines.
    pub(super) fn in_cosines(&self, polynomial: &Polynomial) -> Polynomial {
        let angles = self.angles_in(polynomial).into_iter();
        angles.fold(polynomial.clone(), |polynomial, (sine, cosine)| self.swap(&polynomial, sine, cosine))
    }

    fn swap(&self, polynomial: &Polynomial, sine: Var, cosine: Var) -> Polynomial {
        let hyperbolic = matches!(self.atoms[sine as usize].term.syntax(), Syntax::Call(Function::Sinh, _));
        let square = &Polynomial::constant(1) - &Polynomial::variable(cosine).pow(2);
        polynomial.replace_square(sine, &if hyperbolic { -&square } else { square })
    }

    /// Each sine that appears, with its cosine, which is the next atom.
    fn angles_in(&self, polynomial: &Polynomial) -> Vec<(Var, Var)> {
        let is_sine = |&atom: &Var| {
            matches!(self.atoms[atom as usize].term.syntax(), Syntax::Call(Function::Sin | Function::Sinh, _))
        };
        polynomial.variables().into_iter().filter(is_sine).map(|sine| (sine, sine + 1)).collect()
    }
}

fn scale_sum(sum: &Term, factor: &Term) -> Term {
    Term::sum(sum.summands().iter().map(|term| factor.clone() * term.clone()))
}

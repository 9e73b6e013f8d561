//! Sparse polynomials with rational coefficients.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Add, Mul, Neg, Sub};

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::{Monomial, Var};

/// A rational scale times coprime integers, so that products need no rational arithmetic.
/// The terms are sorted, and the last is positive.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polynomial {
    pub(super) terms: Vec<(Monomial, IBig)>,
    scale: RBig,
}

impl Polynomial {
    pub fn constant(value: impl Into<RBig>) -> Self {
        Self::monomial(Monomial::default()).scaled(&value.into())
    }

    pub fn variable(variable: Var) -> Self {
        Self::monomial(Monomial::power(variable, 1))
    }

    pub fn monomial(monomial: Monomial) -> Self {
        Self { terms: vec![(monomial, IBig::ONE)], scale: RBig::ONE }
    }

    pub(super) fn from_integers(terms: impl IntoIterator<Item = (Monomial, IBig)>, scale: RBig) -> Self {
        let mut terms: Vec<_> = terms.into_iter().filter(|term| !term.1.is_zero()).collect();
        terms.sort_unstable_by(|x, y| x.0.cmp(&y.0));
        let Some((_, last)) = terms.last() else { return Self::default() };
        let common = terms.iter().fold(UBig::ZERO, |common, term| match common.is_one() {
            true => common,
            false => common.gcd(&term.1),
        });
        let common = IBig::from_parts(last.sign(), common);
        if !common.is_one() {
            terms.iter_mut().for_each(|term| term.1 /= &common);
        }
        Self { terms, scale: scale * common }
    }

    /// Σ xᵢyᵢ.
    pub fn dot(pairs: &[(&Self, &Self)]) -> Self {
        // A product with one term keeps the order and the common divisor of the other's.
        if let &[(x, y)] = pairs
            && let (single, other) = if x.size() == 1 { (x, y) } else { (y, x) }
            && single.size() == 1
        {
            let terms = other.terms.iter().map(|(term, k)| (term.times(&single.terms[0].0), k.clone()));
            return Self { terms: terms.collect(), scale: &x.scale * &y.scale };
        }
        let scales: Vec<RBig> = pairs.iter().map(|(x, y)| &x.scale * &y.scale).collect();
        let denominator = common_denominator(&scales);
        let mut sum = FxHashMap::<Monomial, IBig>::default();
        for ((x, y), scale) in pairs.iter().zip(&scales) {
            let weight = scale.numerator() * (&denominator / scale.denominator());
            for (left, first) in &x.terms {
                let first = first * &weight;
                for (right, second) in &y.terms {
                    *sum.entry(left.times(right)).or_default() += &first * second;
                }
            }
        }
        Self::from_integers(sum, RBig::from_parts(IBig::ONE, denominator))
    }

    pub fn terms(&self) -> impl DoubleEndedIterator<Item = (&Monomial, RBig)> {
        self.terms.iter().map(|(monomial, integer)| (monomial, &self.scale * integer))
    }

    /// The highest exponent of a variable.
    pub fn degree_in(&self, variable: Var) -> i32 {
        self.terms.iter().map(|term| term.0.exponent(variable)).max().unwrap_or(0)
    }

    /// How many coefficients are negative.
    pub(super) fn negatives(&self) -> usize {
        self.terms.iter().filter(|term| term.1.sign() != self.scale.sign()).count()
    }

    /// The number of terms.
    pub fn size(&self) -> usize {
        self.terms.len()
    }

    pub fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    pub fn as_constant(&self) -> Option<&RBig> {
        self.terms.iter().all(|term| term.0.is_one()).then_some(&self.scale)
    }

    pub fn variables(&self) -> BTreeSet<Var> {
        self.terms.iter().flat_map(|term| term.0.powers()).map(|power| power.0).collect()
    }

    pub fn scaled(mut self, factor: &RBig) -> Self {
        self.scale *= factor;
        if factor.is_zero() { Self::default() } else { self }
    }

    /// The rational factor that [`Self::primitive`] leaves out.
    pub fn scale(&self) -> &RBig {
        &self.scale
    }

    /// The multiple that has coprime integer coefficients. Proportional polynomials share it.
    pub fn primitive(&self) -> Self {
        Self { terms: self.terms.clone(), scale: RBig::from(u8::from(!self.is_zero())) }
    }

    /// The greatest monomial that divides every term, and the quotient.
    pub fn without_monomial(&self) -> (Monomial, Self) {
        let monomials = self.terms.iter().map(|term| term.0.clone());
        let common = monomials.reduce(|x, y| x.gcd(&y)).unwrap_or_default();
        let terms = self.terms.iter().map(|(monomial, integer)| (monomial.over(&common), integer.clone()));
        let quotient = Self { terms: terms.collect(), scale: self.scale.clone() };
        (common, quotient)
    }

    pub fn pow(&self, exponent: u32) -> Self {
        (0..exponent).fold(Self::constant(1), |power, _| &power * self)
    }

    /// The reciprocal of a polynomial that has one term.
    pub fn inverse(&self) -> Self {
        self.terms().map(|(monomial, x)| (Monomial::default().over(monomial), RBig::ONE / x)).collect()
    }

    pub fn derivative(&self, variable: Var) -> Self {
        let once = Monomial::power(variable, 1);
        let terms =
            self.terms.iter().map(|(term, integer)| (term.over(&once), integer * term.exponent(variable)));
        Self::from_integers(terms, self.scale.clone())
    }

    /// The coefficient of each monomial in the variables that pass `test`.
    pub fn collect(&self, test: impl Fn(Var) -> bool) -> BTreeMap<Monomial, Self> {
        let mut groups = BTreeMap::<Monomial, Vec<_>>::new();
        for (monomial, integer) in &self.terms {
            let (key, rest) = monomial.partition(&test);
            groups.entry(key).or_default().push((rest, integer.clone()));
        }
        groups.into_iter().map(|(key, terms)| (key, Self::from_integers(terms, self.scale.clone()))).collect()
    }

    /// Replaces each monomial in the variables that pass `test` by its `image`.
    pub fn replace(&self, test: impl Fn(Var) -> bool, mut image: impl FnMut(&Monomial) -> Self) -> Self {
        let parts: Vec<_> = self.collect(test).into_iter().map(|(key, rest)| (image(&key), rest)).collect();
        Self::dot(&parts.iter().map(|(x, y)| (x, y)).collect::<Vec<_>>())
    }

    /// Puts `square` in place of the square of `variable`.
    pub(super) fn replace_square(&self, variable: Var, square: &Self) -> Self {
        let odd = |degree: i32| Self::monomial(Monomial::power(variable, degree % 2));
        self.replace(
            |other| other == variable,
            |power| &square.pow(power.degree().unsigned_abs() / 2) * &odd(power.degree()),
        )
    }
}

fn common_denominator<'a>(values: impl IntoIterator<Item = &'a RBig>) -> UBig {
    let denominators = values.into_iter().map(RBig::denominator);
    denominators.fold(UBig::ONE, |common, next| next / (&common).gcd(next) * &common)
}

impl FromIterator<(Monomial, RBig)> for Polynomial {
    fn from_iter<I: IntoIterator<Item = (Monomial, RBig)>>(terms: I) -> Self {
        let mut sum = FxHashMap::<Monomial, RBig>::default();
        for (monomial, coefficient) in terms {
            *sum.entry(monomial).or_default() += coefficient;
        }
        let denominator = common_denominator(sum.values());
        let terms = sum.into_iter().map(|(key, x)| (key, x.numerator() * (&denominator / x.denominator())));
        Self::from_integers(terms, RBig::from_parts(IBig::ONE, denominator.clone()))
    }
}

impl std::iter::Sum for Polynomial {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        let (terms, one): (Vec<Self>, _) = (terms.collect(), Self::constant(1));
        Self::dot(&terms.iter().map(|term| (term, &one)).collect::<Vec<_>>())
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        let one = Polynomial::constant(1);
        Polynomial::dot(&[(self, &one), (other, &one)])
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        Polynomial::dot(&[(self, &Polynomial::constant(1)), (other, &Polynomial::constant(-1))])
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        Polynomial::dot(&[(self, other)])
    }
}

impl Neg for &Polynomial {
    type Output = Polynomial;

    fn neg(self) -> Polynomial {
        self.clone().scaled(&RBig::NEG_ONE)
    }
}

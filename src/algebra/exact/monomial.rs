//! Products of integer powers of variables.

use std::cmp::Ordering;

use smallvec::SmallVec;

/// A variable of a polynomial. Its meaning is kept by whoever made it.
pub type Var = u32;

/// Nonzero exponents, which may be negative, sorted by variable. The order is lexicographic.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Monomial(SmallVec<[(Var, i32); 6]>);

impl Monomial {
    pub fn power(variable: Var, exponent: i32) -> Self {
        Self([(variable, exponent)].into_iter().filter(|&(_, exponent)| exponent != 0).collect())
    }

    pub fn powers(&self) -> &[(Var, i32)] {
        &self.0
    }

    pub fn is_one(&self) -> bool {
        self.0.is_empty()
    }

    pub fn exponent(&self, variable: Var) -> i32 {
        self.0.iter().find(|power| power.0 == variable).map_or(0, |power| power.1)
    }

    pub fn degree(&self) -> i32 {
        self.0.iter().map(|power| power.1).sum()
    }

    pub fn times(&self, other: &Self) -> Self {
        self.merge(other, |x, y| x + y)
    }

    pub fn over(&self, other: &Self) -> Self {
        self.merge(other, |x, y| x - y)
    }

    pub fn gcd(&self, other: &Self) -> Self {
        self.merge(other, i32::min)
    }

    pub fn divides(&self, other: &Self) -> bool {
        self.0.iter().all(|&(variable, exponent)| other.exponent(variable) >= exponent)
    }

    /// The part in the variables that pass `test`, and the rest.
    pub fn partition(&self, test: impl Fn(Var) -> bool) -> (Self, Self) {
        let (chosen, rest) = self.0.iter().copied().partition(|power| test(power.0));
        (Self(chosen), Self(rest))
    }

    fn merge(&self, other: &Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        let powers = self.pairs(other).map(|(variable, x, y)| (variable, combine(x, y)));
        Self(powers.filter(|power| power.1 != 0).collect())
    }

    /// Each variable of either monomial, with its two exponents.
    fn pairs<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Var, i32, i32)> + 'a {
        let (mut left, mut right) = (self.0.iter().peekable(), other.0.iter().peekable());
        std::iter::from_fn(move || {
            let variable = left.peek().into_iter().chain(right.peek()).map(|power| power.0).min()?;
            let x = left.next_if(|power| power.0 == variable).map_or(0, |power| power.1);
            let y = right.next_if(|power| power.0 == variable).map_or(0, |power| power.1);
            Some((variable, x, y))
        })
    }
}

impl FromIterator<(Var, i32)> for Monomial {
    fn from_iter<I: IntoIterator<Item = (Var, i32)>>(powers: I) -> Self {
        powers.into_iter().fold(Self::default(), |all, (variable, k)| all.times(&Self::power(variable, k)))
    }
}

impl Ord for Monomial {
    fn cmp(&self, other: &Self) -> Ordering {
        self.pairs(other).map(|(_, x, y)| x.cmp(&y)).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Monomial {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

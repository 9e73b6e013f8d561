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

    /// Combines the two exponents of each variable.
    fn merge(&self, other: &Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        let (mut left, mut right, mut merged) = (self.powers(), other.powers(), SmallVec::new());
        while let Some((variable, x, y)) = take_first(&mut left, &mut right) {
            if combine(x, y) != 0 {
                merged.push((variable, combine(x, y)));
            }
        }
        Self(merged)
    }
}

/// Removes the least variable from both lists of powers, and returns it with its two exponents.
#[inline(always)]
fn take_first(left: &mut &[(Var, i32)], right: &mut &[(Var, i32)]) -> Option<(Var, i32, i32)> {
    let (variable, x, y) = match (left.first(), right.first()) {
        (Some(&(u, x)), Some(&(v, y))) if u == v => (u, x, y),
        (Some(&(u, x)), Some(&(v, _))) if u < v => (u, x, 0),
        (_, Some(&(v, y))) => (v, 0, y),
        (Some(&(u, x)), None) => (u, x, 0),
        (None, None) => return None,
    };
    (*left, *right) = (&left[usize::from(x != 0)..], &right[usize::from(y != 0)..]);
    Some((variable, x, y))
}

impl FromIterator<(Var, i32)> for Monomial {
    fn from_iter<I: IntoIterator<Item = (Var, i32)>>(powers: I) -> Self {
        powers.into_iter().fold(Self::default(), |all, (variable, k)| all.times(&Self::power(variable, k)))
    }
}

impl Ord for Monomial {
    fn cmp(&self, other: &Self) -> Ordering {
        let (mut left, mut right) = (self.powers(), other.powers());
        while let Some((_, x, y)) = take_first(&mut left, &mut right) {
            if x != y {
                return x.cmp(&y);
            }
        }
        Ordering::Equal
    }
}

impl PartialOrd for Monomial {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

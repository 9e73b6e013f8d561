//! Products of variables, stored sparsely so that the number of variables costs nothing.

use smallvec::SmallVec;

/// The variables of a product, in ascending order, each as often as its power.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Monomial(SmallVec<[u8; 16]>);

impl Monomial {
    /// How many variables there may be.
    pub const VARIABLES: usize = 256;

    pub fn one() -> Self {
        Self::default()
    }

    pub fn variable(index: usize) -> Self {
        Self::from_iter([index])
    }

    pub fn degree(&self) -> usize {
        self.0.len()
    }

    /// Each variable as often as its power.
    pub fn factors(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.0.iter().map(|&variable| usize::from(variable))
    }

    /// Each variable once, with its power.
    pub fn powers(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.chunk_by(|x, y| x == y).map(|run| (usize::from(run[0]), run.len()))
    }

    pub fn power(&self, variable: usize) -> usize {
        self.factors().filter(|&factor| factor == variable).count()
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = self.0.clone();
        product.extend_from_slice(&other.0);
        product.sort_unstable();
        Self(product)
    }

    /// The quotient by one variable, if it divides.
    pub fn without(&self, variable: usize) -> Option<Self> {
        let position = self.factors().position(|factor| factor == variable)?;
        let mut quotient = self.clone();
        quotient.0.remove(position);
        Some(quotient)
    }

    /// The part in the variables before `first`, and the rest.
    pub fn split(&self, first: usize) -> (Self, Self) {
        let (before, rest) = self.0.split_at(self.0.partition_point(|&factor| usize::from(factor) < first));
        (Self(SmallVec::from_slice(before)), Self(SmallVec::from_slice(rest)))
    }
}

impl FromIterator<usize> for Monomial {
    fn from_iter<I: IntoIterator<Item = usize>>(variables: I) -> Self {
        let index = |variable| u8::try_from(variable).expect("the limit on dimensions bounds the variables");
        let mut factors: SmallVec<_> = variables.into_iter().map(index).collect();
        factors.sort_unstable();
        Self(factors)
    }
}

//! What a function may do on a cone that runs out to infinity. Plain intervals would give ∞ − ∞ there.

use super::range::Range;
use crate::spec::Function;

/// A value of the form r^`degree` times a number in `factor`, at each distance r from `start` on.
#[derive(Clone, Copy)]
pub struct Growth {
    pub degree: f64,
    pub factor: Range,
    pub start: f64,
}

impl Growth {
    /// The factor of the same value at another degree.
    fn factor_at(&self, degree: f64) -> Range {
        let excess = self.degree - degree;
        let [first, last] = [self.start, f64::INFINITY].map(|r| r.powf(excess));
        self.factor.times(&Range { lower: first.min(last), upper: first.max(last), ..Range::constant(0.0) })
    }

    pub fn plus(&self, other: &Self) -> Self {
        let degree = self.degree.max(other.degree);
        Self { degree, factor: self.factor_at(degree).plus(&other.factor_at(degree)), ..*self }
    }

    pub fn times(&self, other: &Self) -> Self {
        Self { degree: self.degree + other.degree, factor: self.factor.times(&other.factor), ..*self }
    }

    pub fn power(&self, exponent: f64) -> Self {
        Self { degree: self.degree * exponent, factor: self.factor.power(exponent), ..*self }
    }

    pub fn call(&self, function: Function) -> Self {
        match function {
            Function::Sqrt => self.power(0.5),
            _ => Self { degree: 0.0, factor: self.factor_at(0.0).call(function), ..*self },
        }
    }
}

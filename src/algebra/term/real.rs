//! The numbers in which a term can be evaluated: doubles, or hundreds of bits where doubles cancel.

use std::f64::consts::PI;

use dashu_ratio::RBig;

use crate::algebra::big::{Big, Precision, double};
use crate::runtime::lanes::half_line::half_line;
use crate::spec::Function;

/// Arithmetic in which an undefined result is a value, as NaN is, and spreads to all that uses it.
pub trait Real: Clone {
    fn from_f64(x: f64) -> Self;
    fn rational(x: &RBig) -> Self;
    fn pi() -> Self;
    fn to_f64(&self) -> f64;
    fn is_zero(&self) -> bool;
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn pow(&self, exponent: &Self) -> Self;
    fn call(&self, function: Function) -> Self;

    /// Φ, the standard normal distribution function.
    fn normal_cdf(&self) -> Self;

    /// φ, the standard normal density.
    fn normal_pdf(&self) -> Self {
        let root = Self::pi().scaled(2.0).call(Function::Sqrt);
        self.times(self).scaled(-0.5).call(Function::Exp).over(&root)
    }

    fn scaled(&self, factor: f64) -> Self {
        self.times(&Self::from_f64(factor))
    }

    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.scaled(-1.0))
    }

    fn over(&self, other: &Self) -> Self {
        self.times(&other.pow(&Self::from_f64(-1.0)))
    }

    fn dot(x: &[Self], y: &[Self]) -> Self {
        x.iter().zip(y).fold(Self::from_f64(0.0), |sum, (x, y)| sum.plus(&x.times(y)))
    }
}

impl Real for f64 {
    fn from_f64(x: f64) -> Self {
        x
    }

    fn rational(x: &RBig) -> Self {
        // Both parts of most numbers are exact in a double, and then one division rounds correctly.
        match (i32::try_from(x.numerator()), u32::try_from(x.denominator())) {
            (Ok(numerator), Ok(denominator)) => f64::from(numerator) / f64::from(denominator),
            _ => x.to_f64().value(),
        }
    }

    fn pi() -> Self {
        PI
    }

    fn to_f64(&self) -> f64 {
        *self
    }

    fn is_zero(&self) -> bool {
        *self == 0.0
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn pow(&self, exponent: &Self) -> Self {
        self.powf(*exponent)
    }

    fn call(&self, function: Function) -> Self {
        function.value(*self)
    }

    fn normal_cdf(&self) -> Self {
        let law = half_line(*self, &mut [0.0]);
        law.mass * law.exponent.exp()
    }
}

/// Enough for a polynomial of degree 10 that is multiplied out a billion units from its origin.
const BITS: Precision = Precision(384);
/// Exponentials keep their digits up to this size of the argument, since a formula may take their logarithm.
const MAX_EXPONENT: f64 = 1e15;

/// A number of 384 bits that neither overflows nor underflows, or else an undefined one.
#[derive(Clone, Debug)]
pub struct Wide(Option<Big>);

impl Wide {
    fn combined(&self, other: &Self, operation: impl Fn(&Big, &Big) -> Option<Big>) -> Self {
        Self(self.0.as_ref().zip(other.0.as_ref()).and_then(|(x, y)| operation(x, y)))
    }
}

impl Real for Wide {
    fn from_f64(x: f64) -> Self {
        Self(BITS.number(x))
    }

    fn rational(x: &RBig) -> Self {
        Self(Some(BITS.rational(x)))
    }

    fn pi() -> Self {
        Self(Some(BITS.pi()))
    }

    fn to_f64(&self) -> f64 {
        self.0.as_ref().map_or(f64::NAN, double)
    }

    fn is_zero(&self) -> bool {
        self.0.as_ref().is_some_and(|x| x.repr().significand().is_zero())
    }

    fn plus(&self, other: &Self) -> Self {
        self.combined(other, |x, y| Some(x + y))
    }

    fn times(&self, other: &Self) -> Self {
        self.combined(other, |x, y| Some(x * y))
    }

    fn pow(&self, exponent: &Self) -> Self {
        let near = exponent.to_f64();
        if self.is_zero() {
            Self::from_f64(0f64.powf(near))
        } else if near.fract().abs() == 0.5 && exponent.minus(&Self::from_f64(near)).is_zero() {
            self.call(Function::Sqrt).pow(&exponent.scaled(2.0))
        } else {
            self.combined(exponent, |x, k| Some(BITS.widened(BITS.power(x.clone(), k.clone())?)))
        }
    }

    fn call(&self, function: Function) -> Self {
        let (Some(x), near) = (&self.0, self.to_f64()) else { return Self(None) };
        let value = match function {
            _ if self.is_zero() && function != Function::Acos => None,
            Function::Exp | Function::Sin | Function::Cos | Function::Tan if near.abs() > MAX_EXPONENT => {
                None
            }
            Function::Exp => Some(x.exp()),
            _ => BITS.call(function, BITS.widened(x.clone())),
        };
        // At the end of a domain or of a range, as in asin 1, a double says all that there is to say.
        value.map_or_else(|| Self::from_f64(function.value(near)), |x| Self(Some(BITS.widened(x))))
    }

    fn normal_cdf(&self) -> Self {
        Self(self.0.as_ref().and_then(|x| BITS.normal_cdf(x)))
    }
}

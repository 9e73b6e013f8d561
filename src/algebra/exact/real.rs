//! The numbers in which a term can be evaluated: doubles, or hundreds of bits where doubles cancel.

use std::f64::consts::{PI, TAU};

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use dashu_int::IBig;
use dashu_ratio::RBig;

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

    fn normal_pdf(&self) -> Self {
        (-self * self / 2.0).exp() / TAU.sqrt()
    }
}

type Big = FBig<HalfEven>;

/// Enough for a polynomial of degree 10 that is multiplied out a billion units from its origin.
const BITS: usize = 384;
/// Past this size of its argument, an exponential counts as zero or as an overflow.
const MAX_EXPONENT: f64 = 1e15;
/// Up to here the power series of Φ(−x) keeps the 53 bits of a double: it loses x²/(2 log 2) of them.
const MAX_SERIES_ARGUMENT: f64 = 20.0;

/// A number of [`BITS`] bits that neither overflows nor underflows, or else an undefined one.
#[derive(Clone, Debug)]
pub struct Wide(Option<Big>);

fn widened(x: impl Into<Big>) -> Big {
    x.into().with_precision(BITS).value()
}

impl Wide {
    fn combined(&self, other: &Self, operation: impl Fn(&Big, &Big) -> Option<Big>) -> Self {
        Self(self.0.as_ref().zip(other.0.as_ref()).and_then(|(x, y)| operation(x, y)))
    }
}

impl Real for Wide {
    fn from_f64(x: f64) -> Self {
        Self(Big::try_from(x).ok().filter(|_| x.is_finite()).map(widened))
    }

    fn rational(x: &RBig) -> Self {
        Self(Some(widened(x.numerator().clone()) / widened(x.denominator().clone())))
    }

    fn pi() -> Self {
        Self(Some(Big::pi(BITS)))
    }

    fn to_f64(&self) -> f64 {
        self.0.as_ref().map_or(f64::NAN, |x| x.to_f64().value())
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
            return Self::from_f64(0f64.powf(near));
        }
        let is_exact = near.abs() < f64::from(i32::MAX) && exponent.minus(&Self::from_f64(near)).is_zero();
        if is_exact && near.fract() == 0.0 {
            Self(self.0.as_ref().map(|x| widened(x.powi(IBig::from(near as i32)))))
        } else if is_exact && near.fract().abs() == 0.5 {
            self.call(Function::Sqrt).pow(&exponent.scaled(2.0))
        } else {
            self.call(Function::Log).times(exponent).call(Function::Exp)
        }
    }

    fn call(&self, function: Function) -> Self {
        let (Some(x), near) = (&self.0, self.to_f64()) else { return Self(None) };
        let is_negative = !self.is_zero() && *x < Big::ZERO;
        let value = match function {
            _ if self.is_zero() && function != Function::Acos => return Self::from_f64(function.value(0.0)),
            Function::Sqrt | Function::Log if is_negative => return Self(None),
            Function::Sqrt => x.sqrt(),
            Function::Log => x.ln(),
            Function::Abs => return self.times(&self.call(Function::Sign)),
            Function::Sign => Big::from(if is_negative { -1 } else { 1 }),
            Function::Atan => x.atan(),
            Function::Asin if near.abs() < 1.0 => x.asin(),
            Function::Acos if near.abs() < 1.0 => x.acos(),
            Function::Erfc => {
                return self
                    .times(&Self::from_f64(2.0).call(Function::Sqrt))
                    .scaled(-1.0)
                    .normal_cdf()
                    .scaled(2.0);
            }
            Function::Erf => return Self::from_f64(1.0).minus(&self.call(Function::Erfc)),
            _ if near.abs() > MAX_EXPONENT => return Self::from_f64(function.value(near)),
            Function::Exp => x.exp(),
            Function::Sin => x.sin(),
            Function::Cos => x.cos(),
            Function::Tan => x.tan(),
            Function::Sinh => x.sinh(),
            Function::Cosh => x.cosh(),
            Function::Tanh => x.tanh(),
            _ => return Self::from_f64(function.value(near)),
        };
        Self(Some(widened(value)))
    }

    /// Φ(x) = 1/2 + φ(x) (x + x³/3 + x⁵/(3·5) + …).
    fn normal_cdf(&self) -> Self {
        let near = self.to_f64();
        let Some(x) = self.0.as_ref().filter(|_| near.abs() <= MAX_SERIES_ARGUMENT) else {
            let law = half_line(near, &mut [0.0]);
            return Self::from_f64(law.exponent).call(Function::Exp).scaled(law.mass);
        };
        // From term 2x² on, each is at most a quarter of the one before.
        let (square, terms) = (x * x, (2.0 * near * near) as usize + BITS / 2);
        let sum = (1..terms).rfold(widened(1), |sum, k| sum * &square / (2 * k + 1) + 1u8);
        Self(Some(x * sum)).times(&self.normal_pdf()).plus(&Self::from_f64(0.5))
    }
}

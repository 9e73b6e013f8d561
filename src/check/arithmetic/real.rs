//! The two kinds of number in which the check integrates: doubles, and sums of two doubles.

use std::ops::{Add, Div, Mul, Sub};

use crate::spec::Function;

/// A double below this may have lost digits to underflow, or be flushed to zero.
pub const UNDERFLOW: f64 = 1e-290;

/// A number in which a rule is built and a tape is run.
pub trait Real:
    Copy + From<f64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    /// Whether it has more bits than a double.
    const IS_WIDE: bool;

    fn from_wide(x: Wide) -> Self;
    fn wide(self) -> Wide;
    fn power(self, exponent: f64) -> Self;
    fn call(self, function: Function) -> Self;

    fn double(self) -> f64 {
        self.wide().high
    }
}

impl Real for f64 {
    const IS_WIDE: bool = false;

    fn from_wide(x: Wide) -> Self {
        x.high
    }

    fn wide(self) -> Wide {
        self.into()
    }

    fn power(self, exponent: f64) -> Self {
        match exponent {
            -1.0 => 1.0 / self,
            0.5 => self.sqrt(),
            _ => self.powf(exponent),
        }
    }

    fn call(self, function: Function) -> Self {
        function.value(self)
    }
}

/// A double and what rounding left of it: about 31 digits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wide {
    pub high: f64,
    pub low: f64,
}

const LN_2: Wide = Wide { high: std::f64::consts::LN_2, low: 2.3190468138462996e-17 };

/// The argument of exp is halved this often. Then this many terms leave less than 1e-33.
const HALVINGS: i32 = 5;
const EXP_TERMS: u32 = 15;

impl Wide {
    /// `high` + `low`, where the second is the smaller.
    #[inline]
    fn normalised(high: f64, low: f64) -> Self {
        let sum = high + low;
        if sum.is_finite() { Self { high: sum, low: low - (sum - high) } } else { high.into() }
    }

    fn exp(self) -> Self {
        let rounded = self.high.exp();
        if !rounded.is_normal() {
            return rounded.into();
        }
        let twos = (self.high / LN_2.high).floor();
        let small = (self - LN_2 * twos.into()) * 0.5f64.powi(HALVINGS).into();
        // Keeping e^x − 1 through the squarings loses no digits to the 1.
        let mut excess = Self::from(0.0);
        for n in (1..=EXP_TERMS).rev() {
            excess = (excess + 1.0.into()) * small / f64::from(n).into();
        }
        for _ in 0..HALVINGS {
            excess = excess * (excess + 2.0.into());
        }
        (excess + 1.0.into()) * twos.exp2().into()
    }

    /// One step of Newton's method doubles the digits of a double's logarithm.
    fn ln(self) -> Self {
        let guess = Self::from(self.high.ln());
        if self.high.is_normal() { guess + (self / guess.exp() - 1.0.into()) } else { guess }
    }
}

impl From<f64> for Wide {
    #[inline]
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Add for Wide {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let sum = self.high + other.high;
        // The rounding error of that sum, exactly.
        let part = sum - self.high;
        let error = (self.high - (sum - part)) + (other.high - part);
        Self::normalised(sum, error + (self.low + other.low))
    }
}

impl Sub for Wide {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + Self { high: -other.high, low: -other.low }
    }
}

impl Mul for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let product = self.high * other.high;
        let error = self.high.mul_add(other.high, -product);
        Self::normalised(product, error + (self.high * other.low + self.low * other.high))
    }
}

impl Div for Wide {
    type Output = Self;

    #[inline]
    fn div(self, other: Self) -> Self {
        let quotient = self.high / other.high;
        Self::normalised(quotient, (self - other * quotient.into()).high / other.high)
    }
}

impl Real for Wide {
    const IS_WIDE: bool = true;

    fn from_wide(x: Wide) -> Self {
        x
    }

    fn wide(self) -> Wide {
        self
    }

    fn power(self, exponent: f64) -> Self {
        let rounded = self.high.power(exponent);
        match exponent {
            _ if !rounded.is_normal() => rounded.into(),
            -1.0 => Self::from(1.0) / self,
            0.5 => (self / rounded.into() + rounded.into()) * 0.5.into(),
            2.0 => self * self,
            _ => ((self * self.high.signum().into()).ln() * exponent.into()).exp() * rounded.signum().into(),
        }
    }

    /// Only exp is taken at each node, and only powers must agree with their derivatives to the last
    /// digit. Any other value is a constant of integration in a series, so that rounding it to a double
    /// moves the chart or the density by as little, and is not amplified.
    fn call(self, function: Function) -> Self {
        match function {
            Function::Exp => self.exp(),
            Function::Sqrt => self.power(0.5),
            _ => function.value(self.high).into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_numbers_keep_thirty_digits() {
        let close = |got: Wide, want: Wide| assert!(((got - want) / want).high.abs() < 1e-30, "{got:?}");
        let e = Wide { high: std::f64::consts::E, low: 1.4456468917292502e-16 };
        close(Wide::from(1.0).exp(), e);
        close(Wide::from(-3.0).exp() * e * e * e, 1.0.into());
        close(Wide::from(2.0).ln(), LN_2);
        let root = Wide::from(3.0).power(0.5);
        close(root * root, 3.0.into());
        close(Wide::from(3.0).power(-1.5) * root, Wide::from(1.0) / 3.0.into());
        close(Wide::from(-1.5).power(3.0), (-3.375).into());
    }
}

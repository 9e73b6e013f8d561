//! Interval arithmetic that also bounds what samples of a function could miss.
//!
//! No finite set of samples can rule out a kink or a narrow bump between them. Running the same
//! program on enclosures can: such a feature arises only where an elementary function sees a wide
//! argument, or one that reaches a point where it is not analytic.

use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::runtime::lane::{Fma, Lane};

/// The widest argument over which `exp` counts as smooth.
const EXPONENTIAL_SPAN: f64 = 8.0;
/// The same for functions with a period or with poles off the real line: just over half a turn.
const ANGULAR_SPAN: f64 = 3.3;
/// The largest ratio between the ends of an argument for roots, logarithms and reciprocals.
const SINGULAR_RATIO: f64 = 3.0;

/// The values that a function takes on a box. Rounding is not accounted for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Enclosure {
    /// No value is smaller.
    pub lower: f64,
    /// No value is larger.
    pub upper: f64,
    /// How far the function may be from one that is smooth on the scale of the box.
    pub rough: f64,
    /// A hash of the polynomial in the variables that this is, or zero. With it x·x is known to be a
    /// square, without which a narrow bump could not be told from a singularity.
    identity: u64,
}

/// The identity of the result of an operation, unless an operand has none.
fn combined(operation: u64, a: u64, b: u64) -> u64 {
    let mixed = |x: u64| (x ^ x >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    if a == 0 || b == 0 { 0 } else { mixed(mixed(mixed(a) ^ operation) ^ b) }
}

/// A product in which zero wins over infinity.
fn times(a: f64, b: f64) -> f64 {
    if a == 0.0 || b == 0.0 { 0.0 } else { a * b }
}

impl Enclosure {
    const UNKNOWN: Self =
        Self { lower: f64::NEG_INFINITY, upper: f64::INFINITY, rough: f64::INFINITY, identity: 0 };

    /// Some function whose values lie in a range.
    pub fn over([lower, upper]: [f64; 2]) -> Self {
        Self { lower, upper, rough: 0.0, identity: 0 }
    }

    /// The variable with this index, which runs over a range.
    pub fn variable(index: usize, range: [f64; 2]) -> Self {
        Self { identity: combined(0, 1, index as u64 + 1), ..Self::over(range) }
    }

    /// A constant.
    pub fn exactly(value: f64) -> Self {
        Self { identity: !value.to_bits(), ..Self::new(value, value, 0.0) }
    }

    fn new(lower: f64, upper: f64, rough: f64) -> Self {
        if lower <= upper {
            Self { lower, upper, rough: rough.min(upper - lower), identity: 0 }
        } else {
            Self::UNKNOWN
        }
    }

    /// The largest absolute value.
    pub fn largest(self) -> f64 {
        f64::max(-self.lower, self.upper)
    }

    /// The smallest absolute value.
    pub fn smallest(self) -> f64 {
        f64::max(self.lower, -self.upper).max(0.0)
    }

    /// The distance between the ends.
    pub fn width(self) -> f64 {
        self.upper - self.lower
    }

    /// The result of a function whose extreme values are `a` and `b`, and whose slope is at most `slope`.
    fn mapped(self, a: f64, b: f64, smooth: bool, slope: f64) -> Self {
        let rough = if smooth { times(slope, self.rough) } else { f64::INFINITY };
        if a <= b { Self::new(a, b, rough) } else { Self::new(b, a, rough) }
    }

    fn is_clear_of_zero(self) -> bool {
        self.smallest() > 0.0 && self.largest() <= SINGULAR_RATIO * self.smallest()
    }

    fn straddles_zero(self) -> bool {
        self.lower < 0.0 && self.upper > 0.0
    }

    /// A sine wave that peaks at `crest`, and has the values `a` and `b` at the ends.
    fn wave(self, crest: f64, a: f64, b: f64) -> Self {
        let reaches = |phase: f64| ((self.lower - phase) / TAU).ceil() * TAU + phase <= self.upper;
        let lower = if reaches(crest + PI) { -1.0 } else { a.min(b) };
        let upper = if reaches(crest) { 1.0 } else { a.max(b) };
        self.mapped(lower, upper, self.width() <= ANGULAR_SPAN, 1.0)
    }
}

impl Neg for Enclosure {
    type Output = Self;

    fn neg(self) -> Self {
        Self {
            lower: -self.upper,
            upper: -self.lower,
            rough: self.rough,
            identity: self.identity.wrapping_neg(),
        }
    }
}

impl Add for Enclosure {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        // Not capped by the width, in which a small rough part may be lost to rounding.
        let rough = self.rough + other.rough;
        let (lower, upper) = (self.lower + other.lower, self.upper + other.upper);
        let identity = combined(1, self.identity, other.identity);
        if lower <= upper { Self { lower, upper, rough, identity } } else { Self::UNKNOWN }
    }
}

impl Sub for Enclosure {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(other.neg())
    }
}

impl Mul for Enclosure {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let [a, b] = [other.lower, other.upper].map(|end| times(self.lower, end));
        let [c, d] = [other.lower, other.upper].map(|end| times(self.upper, end));
        let rough = [(self, other), (other, self)].iter().map(|(x, y)| times(x.largest(), y.rough)).sum();
        let (mut lower, mut upper) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
        match other.identity {
            0 => {}
            identity if identity == self.identity => lower = lower.max(0.0),
            identity if identity == self.identity.wrapping_neg() => upper = upper.min(0.0),
            _ => {}
        }
        Self { identity: combined(2, self.identity, other.identity), ..Self::new(lower, upper, rough) }
    }
}

impl Div for Enclosure {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        self.mul(other.recip())
    }
}

macro_rules! with_constants {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<f64> for Enclosure {
            type Output = Self;

            fn $method(self, other: f64) -> Self {
                self.$method(Self::exactly(other))
            }
        }
    )*};
}
with_constants!(Add add, Sub sub, Mul mul, Div div);

impl<A, B> Fma<A, B> for Enclosure
where
    Self: Mul<A, Output = Self> + Add<B, Output = Self>,
{
    fn fma(self, a: A, b: B) -> Self {
        self.mul(a).add(b)
    }
}

/// Programs that are written for lanes run on enclosures too. Of the bits, only the sign is known.
impl Lane for Enclosure {
    const WIDTH: usize = 1;
    /// `None` where the answer differs across the box.
    type Mask = Option<bool>;
    type Wide = Self;

    fn splat(self, value: f64) -> Self {
        Self::exactly(value)
    }

    fn load(self, from: &[f64]) -> Self {
        Self::exactly(from[0])
    }

    fn store(self, to: &mut [f64]) {
        to[0] = self.lower.midpoint(self.upper);
    }

    fn widen(self) -> Self {
        self
    }

    fn isolate<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn sqrt(self) -> Self {
        let lower = self.lower.max(0.0).sqrt();
        self.mapped(lower, self.upper.sqrt(), self.is_clear_of_zero(), 0.5 / lower)
    }

    fn abs(self) -> Self {
        let kink = if self.straddles_zero() { 2.0 * f64::min(-self.lower, self.upper) } else { 0.0 };
        Self::new(self.smallest(), self.largest(), self.rough + kink)
    }

    fn min(self, other: Self) -> Self {
        Self::select(self.below(other), self, other)
    }

    fn max(self, other: Self) -> Self {
        Self::select(self.below(other), other, self)
    }

    fn below(self, other: Self) -> Option<bool> {
        let always = self.upper < other.lower;
        (always || self.lower >= other.upper).then_some(always)
    }

    fn select(mask: Option<bool>, yes: Self, no: Self) -> Self {
        match mask {
            Some(true) => yes,
            Some(false) => no,
            None => Self::new(yes.lower.min(no.lower), yes.upper.max(no.upper), f64::INFINITY),
        }
    }

    fn any(mask: Option<bool>) -> bool {
        mask != Some(false)
    }

    fn all(mask: Option<bool>) -> bool {
        mask == Some(true)
    }

    fn and_bits(self, _: Self) -> Self {
        Self::UNKNOWN
    }

    fn xor_bits(self, other: Self) -> Self {
        match other.lower.is_sign_negative() {
            _ if other.largest() != 0.0 => Self::UNKNOWN,
            true => -self,
            false => self,
        }
    }

    fn add_bits(self, _: Self) -> Self {
        Self::UNKNOWN
    }

    fn shift_left(self, _: u32) -> Self {
        Self::UNKNOWN
    }

    fn shift_right(self, _: u32) -> Self {
        Self::UNKNOWN
    }

    fn recip(self) -> Self {
        if self.straddles_zero() {
            return Self::UNKNOWN;
        }
        let (nearest, side) = (self.smallest().abs(), if self.upper > 0.0 { 1.0 } else { -1.0 });
        self.mapped(side / self.largest(), side / nearest, self.is_clear_of_zero(), nearest.powi(-2))
    }

    /// A zero at one end of the range is ignored: it has no measure.
    fn sign(self) -> Self {
        if self.straddles_zero() {
            Self::new(-1.0, 1.0, 2.0)
        } else {
            Self::exactly((self.lower + self.upper).sign())
        }
    }

    fn exp(self) -> Self {
        // A value that underflows is unknown, which is not the same as zero.
        // One that overflows on a box with values below 1 is a gross overestimate, and no singularity.
        let upper =
            if self.lower < 0.0 { self.upper.min(345.0) } else { self.upper }.exp().max(f64::MIN_POSITIVE);
        let smooth = self.width() <= EXPONENTIAL_SPAN && upper > f64::MIN_POSITIVE;
        self.mapped(self.lower.exp(), upper, smooth, upper)
    }

    fn ln(self) -> Self {
        self.mapped(self.lower.max(0.0).ln(), self.upper.ln(), self.is_clear_of_zero(), 1.0 / self.lower)
    }

    fn pow(self, exponent: Self) -> Self {
        let size = (self.abs().ln() * exponent).exp();
        let is_odd = exponent.width() == 0.0 && (exponent.lower % 2.0).abs() == 1.0;
        if is_odd { size * self.sign() } else { size }
    }

    fn sin_cos(self) -> (Self, Self) {
        if !self.width().is_finite() {
            return (Self::new(-1.0, 1.0, 2.0), Self::new(-1.0, 1.0, 2.0));
        }
        let first = self.lower.sin_cos();
        if self.width() == 0.0 {
            return (Self::exactly(first.0), Self::exactly(first.1));
        }
        let last = self.upper.sin_cos();
        (self.wave(FRAC_PI_2, first.0, last.0), self.wave(0.0, first.1, last.1))
    }

    fn sinh_cosh(self) -> (Self, Self) {
        let (smooth, steepest) = (self.width() <= EXPONENTIAL_SPAN, self.largest().cosh());
        (
            self.mapped(self.lower.sinh(), self.upper.sinh(), smooth, steepest),
            self.mapped(self.smallest().cosh(), steepest, smooth, steepest),
        )
    }

    fn tanh(self) -> Self {
        let slope = self.smallest().cosh().powi(-2);
        self.mapped(self.lower.tanh(), self.upper.tanh(), self.width() <= ANGULAR_SPAN, slope)
    }

    fn atan(self) -> Self {
        let smooth = self.width() <= 2.0 || self.is_clear_of_zero();
        self.mapped(self.lower.atan(), self.upper.atan(), smooth, 1.0 / (1.0 + self.smallest().powi(2)))
    }
}

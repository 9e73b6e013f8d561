//! Interval arithmetic that also bounds what samples of a function could miss.
//!
//! No finite set of samples can rule out a kink or a narrow bump between them. Running the same
//! program on enclosures can: such a feature arises only where an elementary function sees a wide
//! argument, or one that reaches a point where it is not analytic.
//!
//! Every end is rounded outwards, so the bounds hold for the exact function. A constant is the double
//! that it is given as: [`Enclosure::rounded`] stands for a number that a double only approximates.

use std::f64::consts::{FRAC_2_SQRT_PI, FRAC_PI_2, PI, TAU};
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::runtime::lanes::{Fma, Lane, derived_arithmetic, inlined};

/// The widest argument over which `exp` counts as smooth.
const EXPONENTIAL_SPAN: f64 = 8.0;
/// The same for functions with a period or with poles off the real line: just over half a turn.
const ANGULAR_SPAN: f64 = 3.3;
/// The largest ratio between the ends of an argument for roots, logarithms and reciprocals.
const SINGULAR_RATIO: f64 = 3.0;

/// The relative error of one correctly rounded operation.
const UNIT: f64 = f64::EPSILON / 2.0;
/// The relative error allowed to an elementary function. Mathematical libraries state two or three
/// units in the last place at most.
const LIBRARY: f64 = 4.0 * f64::EPSILON;
/// The same for the functions of [`special`](super::runtime::lanes::special), which are tested to half of it.
const OWN_FUNCTIONS: f64 = 1e-14;
/// Just past this argument, `erfc` underflows.
const ERFC_UNDERFLOW: f64 = 26.5;

/// The values that a function takes on a box, wherever it is defined.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Enclosure {
    /// No value is smaller.
    pub lower: f64,
    /// No value is larger.
    pub upper: f64,
    /// How far the function may be from one that is smooth on the scale of the box.
    pub rough: f64,
    /// How far from the exact value the same program may be in doubles, to first order and away from jumps.
    pub rounding: f64,
    /// Whether the function may be discontinuous, so that its derivative does not bound its change.
    pub jumps: bool,
    /// A hash of the algebraic function of the variables that this is, or zero. With it x·x is known to be a
    /// square, without which a narrow bump could not be told from a singularity.
    identity: u64,
}

/// The identity of the result of an operation, unless an operand has none.
fn combined(operation: u64, a: u64, b: u64) -> u64 {
    let mixed = |x: u64| (x ^ x >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    if a == 0 || b == 0 { 0 } else { mixed(mixed(mixed(a) ^ operation) ^ b) }
}

/// A product in which zero wins over infinity.
#[inline]
fn times(a: f64, b: f64) -> f64 {
    let product = a * b;
    if product.is_nan() { 0.0 } else { product }
}

/// The larger of two numbers, neither of which is NaN. It is quicker than `f64::max`.
#[inline]
pub fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// An upper bound on a number that was computed as `x`, with this relative error, and may have overflowed.
#[inline]
fn raised(x: f64, error: f64) -> f64 {
    let x = larger(-f64::MAX, x);
    x + x.abs() * error
}

/// The same for a number that may also have underflowed, to a zero of its own sign.
#[inline]
fn raised_past_zero(x: f64, error: f64) -> f64 {
    match x.abs() < f64::MIN_POSITIVE {
        true if x.is_sign_negative() => 0.0,
        true => 2.0 * f64::MIN_POSITIVE,
        false => raised(x, error),
    }
}

/// An upper bound on a + b. An exact sum stays as it is, so that 1 − u ends at zero where u ends at 1.
#[inline]
fn sum_above(a: f64, b: f64) -> f64 {
    let sum = a + b;
    if sum - a == b && sum - b == a { sum } else { raised(sum, f64::EPSILON) }
}

/// An upper bound on a·b, which is exact if the two have few enough digits.
#[inline]
fn product_above(a: f64, b: f64) -> f64 {
    let (product, spare_bits) = (a * b, |x: f64| (x.to_bits() | 1 << 52).trailing_zeros());
    if !product.is_normal() {
        return if a == 0.0 || b == 0.0 { 0.0 } else { raised_past_zero(product, f64::EPSILON) };
    }
    let is_exact = spare_bits(a) + spare_bits(b) > 52 || spare_bits(a).max(spare_bits(b)) == 52;
    if is_exact { product } else { product + product.abs() * f64::EPSILON }
}

/// An upper bound on the products of two ranges.
#[inline]
fn products_above([a, b]: [f64; 2], [c, d]: [f64; 2]) -> f64 {
    match (a >= 0.0, b <= 0.0) {
        (true, _) => product_above(if d >= 0.0 { b } else { a }, d),
        (_, true) => product_above(if c <= 0.0 { a } else { b }, c),
        _ => larger(product_above(a, c), product_above(b, d)),
    }
}

impl Enclosure {
    const UNKNOWN: Self = Self {
        lower: f64::NEG_INFINITY,
        upper: f64::INFINITY,
        rough: f64::INFINITY,
        rounding: f64::INFINITY,
        jumps: true,
        identity: 0,
    };

    /// Some function whose values lie in a range.
    #[inline]
    pub fn over([lower, upper]: [f64; 2]) -> Self {
        Self { lower, upper, ..Self::default() }
    }

    /// The variable with this index, which runs over a range. Its values are rounded to doubles.
    pub fn variable(index: usize, range: [f64; 2]) -> Self {
        let values = Self::over(range);
        Self { identity: combined(0, 1, index as u64 + 1), rounding: UNIT * values.largest(), ..values }
    }

    /// A constant.
    #[inline]
    pub fn exactly(value: f64) -> Self {
        if value.is_nan() {
            Self::UNKNOWN
        } else {
            Self { identity: !value.to_bits(), ..Self::over([value; 2]) }
        }
    }

    /// A constant such as π or 1/10, of which `value` is the nearest double.
    pub fn rounded(value: f64) -> Self {
        let ends = Self::new(value.next_down(), value.next_up(), 0.0);
        Self { rounding: UNIT * value.abs(), ..ends }
    }

    #[inline]
    fn new(lower: f64, upper: f64, rough: f64) -> Self {
        if lower <= upper {
            Self { rough: rough.min(upper - lower), ..Self::over([lower, upper]) }
        } else {
            Self::UNKNOWN
        }
    }

    /// The largest absolute value.
    #[inline]
    pub fn largest(self) -> f64 {
        larger(-self.lower, self.upper)
    }

    /// The smallest absolute value.
    #[inline]
    pub fn smallest(self) -> f64 {
        larger(larger(self.lower, -self.upper), 0.0)
    }

    /// The distance between the ends.
    #[inline]
    pub fn width(self) -> f64 {
        self.upper - self.lower
    }

    /// The result of a function whose extreme values were computed as `a` and `b`, and whose slope is
    /// at most `slope`. A computed zero is taken to be exact.
    fn mapped(self, a: f64, b: f64, smooth: bool, slope: f64) -> Self {
        let rough = if smooth { times(slope, self.rough) } else { f64::INFINITY };
        let computed = if a <= b { Self::new(a, b, rough) } else { Self::new(b, a, rough) };
        let above = |x: f64| if x == 0.0 { 0.0 } else { raised_past_zero(x, LIBRARY) };
        Self {
            lower: -above(-computed.lower),
            upper: above(computed.upper),
            rounding: times(slope, self.rounding) + f64::EPSILON * computed.largest(),
            jumps: self.jumps || computed.jumps,
            ..computed
        }
    }

    /// The same function, which is known to stay in a range.
    fn within(self, [lower, upper]: [f64; 2]) -> Self {
        Self { lower: self.lower.max(lower), upper: self.upper.min(upper), ..self }
    }

    fn is_clear_of_zero(self) -> bool {
        self.smallest() > 0.0 && self.largest() <= SINGULAR_RATIO * self.smallest()
    }

    fn straddles_zero(self) -> bool {
        self.lower < 0.0 && self.upper > 0.0
    }

    /// The inverse sine or cosine, which is not smooth at ±1.
    fn inverse_wave(self, function: fn(f64) -> f64) -> Self {
        let (above, below) = (-self + 1.0, self + 1.0);
        let [a, b] = [self.lower.max(-1.0), self.upper.min(1.0)].map(function);
        let slope = (above.smallest() * below.smallest()).sqrt().recip();
        self.mapped(a, b, above.is_clear_of_zero() && below.is_clear_of_zero(), slope)
    }

    /// A function that only rises or only falls, and may be one of ours, with a few more units of error.
    fn monotone(self, function: fn(f64) -> f64, smooth: bool, slope: f64) -> Self {
        let [a, b] = [self.lower, self.upper].map(function);
        let [least, most] = if a <= b { [a, b] } else { [b, a] };
        self.mapped(-raised(-least, OWN_FUNCTIONS), raised(most, OWN_FUNCTIONS), smooth, slope)
    }

    /// `erf` or `erfc`, which is as smooth as the exponential of −x².
    fn error_function(self, function: fn(f64) -> f64) -> Self {
        let smooth =
            2.0 * self.largest() * self.width() <= EXPONENTIAL_SPAN && self.largest() < ERFC_UNDERFLOW;
        self.monotone(function, smooth, FRAC_2_SQRT_PI * (-self.smallest().powi(2)).exp())
    }

    /// A sine wave that peaks at `crest`, and has the values `a` and `b` at the ends.
    fn wave(self, crest: f64, a: f64, b: f64) -> Self {
        // The multiples of a rounded 2π drift from those of the true one.
        let drift = LIBRARY * (self.largest() + TAU);
        let reaches =
            |phase: f64| ((self.lower - drift - phase) / TAU).ceil() * TAU + phase <= self.upper + drift;
        let lower = if reaches(crest + PI) { -1.0 } else { a.min(b) };
        let upper = if reaches(crest) { 1.0 } else { a.max(b) };
        self.mapped(lower, upper, self.width() <= ANGULAR_SPAN, 1.0).within([-1.0, 1.0])
    }
}

impl Neg for Enclosure {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower, identity: self.identity.wrapping_neg(), ..self }
    }
}

impl Add for Enclosure {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let (lower, upper) = (-sum_above(-self.lower, -other.lower), sum_above(self.upper, other.upper));
        let sum = Self {
            lower,
            upper,
            // Not capped by the width, in which a small rough part may be lost to rounding.
            rough: self.rough + other.rough,
            rounding: self.rounding + other.rounding + UNIT * larger(-lower, upper),
            jumps: self.jumps || other.jumps,
            identity: combined(1, self.identity, other.identity),
        };
        if lower <= upper { sum } else { Self::UNKNOWN }
    }
}

impl Sub for Enclosure {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.add(other.neg())
    }
}

impl Mul for Enclosure {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let mut lower = -products_above([-self.upper, -self.lower], [other.lower, other.upper]);
        let mut upper = products_above([self.lower, self.upper], [other.lower, other.upper]);
        match other.identity {
            0 => {}
            identity if identity == self.identity => lower = lower.max(0.0),
            identity if identity == self.identity.wrapping_neg() => upper = upper.min(0.0),
            _ => {}
        }
        let (ours, theirs) = (self.largest(), other.largest());
        let rough = times(ours, other.rough) + times(theirs, self.rough);
        Self {
            lower,
            upper,
            rough: -larger(lower - upper, -rough),
            rounding: times(ours, other.rounding)
                + times(theirs, self.rounding)
                + UNIT * larger(-lower, upper),
            jumps: self.jumps || other.jumps,
            identity: combined(2, self.identity, other.identity),
        }
    }
}

impl Div for Enclosure {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        self.mul(other.recip())
    }
}

derived_arithmetic!(Enclosure: Add add, Sub sub, Mul mul, Div div);

/// Programs that are written for lanes run on enclosures too. Of the bits, only the sign is known.
impl Lane for Enclosure {
    const WIDTH: usize = 1;
    /// `None` where the answer differs across the box.
    type Mask = Option<bool>;
    type Wide = Self;

    inlined! {
        fn splat(self, value: f64) -> Self = Self::exactly(value);
        fn load(self, from: &[f64]) -> Self = Self::exactly(from[0]);
        fn store(self, to: &mut [f64]) -> () = to[0] = self.lower.midpoint(self.upper);
        fn widen(self) -> Self = self;
        fn any(mask: Option<bool>) -> bool = mask != Some(false);
        fn all(mask: Option<bool>) -> bool = mask == Some(true);
        fn and_bits(self, _: Self) -> Self = Self::UNKNOWN;
        fn add_bits(self, _: Self) -> Self = Self::UNKNOWN;
        fn shift_left(self, _: u32) -> Self = Self::UNKNOWN;
        fn shift_right(self, _: u32) -> Self = Self::UNKNOWN;
        fn asin(self) -> Self = self.inverse_wave(f64::asin);
        fn acos(self) -> Self = self.inverse_wave(f64::acos);
        fn prefer(self, first: Self, second: Self) -> Self = if self.lower > 0.0 { first } else { second };
    }

    fn sqrt(self) -> Self {
        let lower = self.lower.max(0.0).sqrt();
        let root = self.mapped(lower, self.upper.sqrt(), self.is_clear_of_zero(), 0.5 / lower);
        Self { identity: combined(4, self.identity, 1), ..root }
    }

    fn abs(self) -> Self {
        let kink = if self.straddles_zero() { 2.0 * f64::min(-self.lower, self.upper) } else { 0.0 };
        let size = Self::new(self.smallest(), self.largest(), self.rough + kink);
        Self { rounding: self.rounding, jumps: self.jumps, ..size }
    }

    fn min(self, other: Self) -> Self {
        -(-self).max(-other)
    }

    fn max(self, other: Self) -> Self {
        let either = Self::select(self.below(other), other, self);
        Self { lower: self.lower.max(other.lower), jumps: self.jumps || other.jumps, ..either }
    }

    fn below(self, other: Self) -> Option<bool> {
        let always = self.upper < other.lower;
        (always || self.lower >= other.upper).then_some(always)
    }

    fn select(mask: Option<bool>, yes: Self, no: Self) -> Self {
        match mask {
            Some(true) => yes,
            Some(false) => no,
            None => Self {
                rounding: yes.rounding.max(no.rounding),
                jumps: true,
                ..Self::new(yes.lower.min(no.lower), yes.upper.max(no.upper), f64::INFINITY)
            },
        }
    }

    fn xor_bits(self, other: Self) -> Self {
        match other.lower.is_sign_negative() {
            _ if other.largest() != 0.0 => Self::UNKNOWN,
            true => -self,
            false => self,
        }
    }

    fn recip(self) -> Self {
        if self.straddles_zero() || self.largest() == 0.0 {
            return Self::UNKNOWN;
        }
        let (nearest, side) = (self.smallest(), if self.upper > 0.0 { 1.0 } else { -1.0 });
        // The slope 1/x² may underflow or overflow where its product with an error does not.
        let shares = Self { rough: self.rough / nearest, rounding: self.rounding / nearest, ..self };
        let inverse =
            shares.mapped(side / self.largest(), side / nearest, self.is_clear_of_zero(), 1.0 / nearest);
        // The reciprocal of what has overflowed is still within its bounds.
        let rounding =
            if nearest > 0.0 && inverse.rounding.is_finite() { inverse.rounding } else { inverse.width() };
        Self { rounding, identity: combined(3, self.identity, 1), ..inverse }
    }

    /// A zero at one end of the range is ignored: it has no measure.
    fn sign(self) -> Self {
        if self.straddles_zero() {
            Self { jumps: true, ..Self::new(-1.0, 1.0, 2.0) }
        } else {
            Self::exactly((self.lower + self.upper).sign())
        }
    }

    fn exp(self) -> Self {
        // A value that underflows is unknown, which is not the same as zero.
        let upper = self.upper.exp().max(f64::MIN_POSITIVE);
        let smooth = self.width() <= EXPONENTIAL_SPAN && upper > f64::MIN_POSITIVE;
        self.mapped(self.lower.exp(), upper, smooth, upper)
    }

    fn ln(self) -> Self {
        self.mapped(self.lower.max(0.0).ln(), self.upper.ln(), self.is_clear_of_zero(), 1.0 / self.smallest())
    }

    fn log_sum(self, other: Self) -> Self {
        let gap = self - other;
        // Bounds on the derivative in each operand.
        let (ours, theirs) = (gap.upper.min(0.0).exp(), (-gap.lower).min(0.0).exp());
        let bend =
            if gap.width() <= ANGULAR_SPAN { 0.0 } else { ours.min(theirs) * (1.0 + gap.width().min(1e3)) };
        let end = |a: f64, b: f64| if a.max(b).is_finite() { Lane::log_sum(a, b) } else { a.max(b) };
        let computed = Self::new(end(self.lower, other.lower), end(self.upper, other.upper), 0.0);
        Self {
            lower: -raised(LIBRARY - computed.lower, LIBRARY),
            upper: raised(computed.upper + LIBRARY, LIBRARY),
            rough: (times(ours, self.rough) + times(theirs, other.rough) + bend).min(computed.width()),
            rounding: times(ours, self.rounding)
                + times(theirs, other.rounding)
                + UNIT * (1.0 + computed.largest()),
            jumps: self.jumps || other.jumps,
            identity: 0,
        }
    }

    fn pow(self, exponent: Self) -> Self {
        let size = (self.abs().ln() * exponent).exp();
        if exponent.width() == 0.0 {
            return if (exponent.lower % 2.0).abs() == 1.0 { size * self.sign() } else { size };
        }
        // A negative base has a power only where the exponent is whole, and that may be odd.
        let may_be_negative = self.lower < 0.0 && exponent.lower.ceil() <= exponent.upper;
        if may_be_negative { Self::select(None, size, -size) } else { size }
    }

    fn sin_cos(self) -> (Self, Self) {
        if !self.width().is_finite() {
            let wave = self.mapped(-1.0, 1.0, false, 1.0).within([-1.0, 1.0]);
            return (wave, wave);
        }
        let first = self.lower.sin_cos();
        if self.width() == 0.0 {
            let at =
                |value: f64, slope: f64| self.mapped(value, value, true, slope.abs()).within([-1.0, 1.0]);
            return (at(first.0, first.1), at(first.1, first.0));
        }
        let last = self.upper.sin_cos();
        (self.wave(FRAC_PI_2, first.0, last.0), self.wave(0.0, first.1, last.1))
    }

    fn sinh_cosh(self) -> (Self, Self) {
        let (smooth, steepest) = (self.width() <= EXPONENTIAL_SPAN, self.largest().cosh());
        (
            self.mapped(self.lower.sinh(), self.upper.sinh(), smooth, steepest),
            self.mapped(self.smallest().cosh(), steepest, smooth, steepest).within([1.0, f64::INFINITY]),
        )
    }

    fn tanh(self) -> Self {
        let slope = self.smallest().cosh().powi(-2);
        self.mapped(self.lower.tanh(), self.upper.tanh(), self.width() <= ANGULAR_SPAN, slope)
            .within([-1.0, 1.0])
    }

    fn atan(self) -> Self {
        let smooth = self.width() <= 2.0 || self.is_clear_of_zero();
        self.mapped(self.lower.atan(), self.upper.atan(), smooth, 1.0 / (1.0 + self.smallest().powi(2)))
    }

    /// A zero at one end of the range is ignored, as it is by `sign`.
    fn piecewise(self, first: Self, second: Self) -> Self {
        Self::select((!self.straddles_zero()).then_some(self.upper > 0.0), first, second)
    }

    fn expm1(self) -> Self {
        self.monotone(f64::exp_m1, self.width() <= EXPONENTIAL_SPAN, self.upper.exp())
    }

    fn log1p(self) -> Self {
        let sum = self + 1.0;
        self.within([-1.0, f64::INFINITY]).monotone(f64::ln_1p, sum.is_clear_of_zero(), 1.0 / sum.smallest())
    }

    fn asinh(self) -> Self {
        let smooth = self.width() <= 2.0 || self.is_clear_of_zero();
        self.monotone(Lane::asinh, smooth, self.smallest().hypot(1.0).recip())
    }

    fn acosh(self) -> Self {
        let excess = self - 1.0;
        let slope = (excess.smallest() * (self.smallest() + 1.0)).sqrt().recip();
        self.within([1.0, f64::INFINITY]).monotone(Lane::acosh, excess.is_clear_of_zero(), slope)
    }

    fn atanh(self) -> Self {
        (self.log1p() - (-self).log1p()) * 0.5
    }

    fn erf(self) -> Self {
        self.error_function(Lane::erf).within([-1.0, 1.0])
    }

    fn erfc(self) -> Self {
        // A value that underflows is unknown, which is not the same as zero.
        let tail = self.error_function(|x| Lane::erfc(x).max(f64::MIN_POSITIVE)).within([0.0, 2.0]);
        if self.upper > ERFC_UNDERFLOW { Self { lower: 0.0, ..tail } } else { tail }
    }

    /// The argument is a constant, and so no wider than its rounding.
    fn gamma(self) -> Self {
        let is_narrow = self.width() <= 1e-9 * self.smallest();
        if !is_narrow || (self.lower <= 0.0 && self.lower.ceil() <= self.upper) {
            return Self::UNKNOWN;
        }
        let value = self.monotone(Lane::gamma, true, 0.0);
        Self { rounding: value.width(), ..value }
    }
}

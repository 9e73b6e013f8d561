//! One number or a vector of them, so that numerical code is written once for both.
//!
//! A value of a vector type proves that the processor has its instructions. That is why constants and
//! loads are methods: `x.splat(1.0)` is 1 in every lane of a vector like `x`.
//!
//! A function that is generic over [`Lane`] must be `#[inline(always)]`, and so must its closures.
//! Otherwise it is compiled without the vector instructions, and is right but slow.

pub mod elementary;
pub mod enclosure;
pub mod half_line;
pub mod jittered;
pub mod kernel;
pub mod simd;
pub mod special;

use super::runtime;

use std::ops::{Add, Div, Mul, Neg, Sub};

/// Writes methods that are one expression each, and always inlined.
macro_rules! inlined {
    ($($(#[$doc:meta])* fn $name:ident($($argument:tt)*) -> $output:ty = $body:expr;)*) => {
        $($(#[$doc])* #[inline(always)] fn $name($($argument)*) -> $output { $body })*
    };
}
pub(crate) use inlined;

/// From a lane type's own operators, writes those with a constant on the right, and an [`Fma`] in two steps.
macro_rules! derived_arithmetic {
    ($lane:ty: $($operator:ident $method:ident),*) => {
        $(impl $operator<f64> for $lane {
            type Output = Self;

            fn $method(self, other: f64) -> Self {
                self.$method(self.splat(other))
            }
        })*

        impl<A, B> Fma<A, B> for $lane where Self: Mul<A, Output = Self> + Add<B, Output = Self> {
            fn fma(self, a: A, b: B) -> Self {
                self.mul(a).add(b)
            }
        }
    };
}
pub(crate) use derived_arithmetic;

/// `self * a + b`, in one instruction on vectors.
pub trait Fma<A, B> {
    /// `self * a + b`.
    fn fma(self, a: A, b: B) -> Self;
}

/// `f64`, or several of them that are operated on together. Each operand after the first may be a constant.
pub trait Lane:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Add<f64, Output = Self>
    + Sub<Output = Self>
    + Sub<f64, Output = Self>
    + Mul<Output = Self>
    + Mul<f64, Output = Self>
    + Div<Output = Self>
    + Div<f64, Output = Self>
    + Fma<Self, Self>
    + Fma<Self, f64>
    + Fma<f64, Self>
    + Fma<f64, f64>
{
    /// How many numbers a value holds.
    const WIDTH: usize;
    /// One truth value for each number.
    type Mask: Copy;
    /// Twice as many numbers, where interleaving two vectors hides the latency of each.
    type Wide: Lane;

    /// `value` in every lane.
    fn splat(self, value: f64) -> Self;
    /// The first `WIDTH` numbers of `from`.
    fn load(self, from: &[f64]) -> Self;
    /// Overwrites the first `WIDTH` numbers of `to`.
    fn store(self, to: &mut [f64]);
    /// A value of the wider type, from which to make others.
    fn widen(self) -> Self::Wide;

    /// Runs `work` as a function of its own, which bounds what the compiler optimises at once.
    /// A vector type overrides this, to give that function its instructions.
    #[inline(never)]
    fn isolate<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// The square root.
    fn sqrt(self) -> Self;
    /// The absolute value.
    fn abs(self) -> Self;
    /// The smaller value. With a NaN, either may be returned.
    fn min(self, other: Self) -> Self;
    /// The larger value. With a NaN, either may be returned.
    fn max(self, other: Self) -> Self;
    /// Where `self < other`: false for NaN.
    fn below(self, other: Self) -> Self::Mask;
    /// `yes` where the mask holds, `no` elsewhere.
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// Whether the mask holds in some lane.
    fn any(mask: Self::Mask) -> bool;
    /// Whether the mask holds in every lane.
    fn all(mask: Self::Mask) -> bool;

    /// The bits that both values have set.
    fn and_bits(self, other: Self) -> Self;
    /// The bits in which the values differ.
    fn xor_bits(self, other: Self) -> Self;
    /// The wrapping sum of the bit patterns.
    fn add_bits(self, other: Self) -> Self;
    /// The bit pattern, shifted up.
    fn shift_left(self, places: u32) -> Self;
    /// The bit pattern, shifted down with zeros.
    fn shift_right(self, places: u32) -> Self;

    /// The number in one lane.
    #[inline(always)]
    fn lane(self, index: usize) -> f64 {
        let mut numbers = [0.0; MAX_WIDTH];
        self.store(&mut numbers);
        numbers[index]
    }

    /// Applies a scalar function to each lane, for arguments that a vector formula does not cover.
    #[inline(always)]
    fn map(self, f: fn(f64) -> f64) -> Self {
        let mut numbers = [0.0; MAX_WIDTH];
        self.store(&mut numbers);
        apply(&mut numbers[..Self::WIDTH], f);
        self.load(&numbers)
    }

    /// The polynomial with the given coefficients, lowest power first.
    #[inline(always)]
    fn polynomial<const N: usize>(self, coefficients: &[f64; N]) -> Self {
        // Horner's rule in x², on pairs of terms, halves the chain of dependent operations.
        let square = self * self;
        let mut sum = match N % 2 {
            0 => self.fma(coefficients[N - 1], coefficients[N - 2]),
            _ => self.splat(coefficients[N - 1]),
        };
        for i in (0..(N - 1) / 2).rev() {
            sum = sum.fma(square, self.fma(coefficients[2 * i + 1], coefficients[2 * i]));
        }
        sum
    }

    /// −1, 0 or 1.
    #[inline(always)]
    fn sign(self) -> Self {
        let unit = self.splat(1.0).xor_bits(self.and_bits(self.splat(-0.0)));
        Self::select(self.splat(0.0).below(self.abs()), unit, self)
    }

    /// The hyperbolic tangent.
    #[inline(always)]
    fn tanh(self) -> Self {
        let (sinh, cosh) =
            Self::select(self.splat(20.0).below(self.abs()), self.sign() * 20.0, self).sinh_cosh();
        sinh / cosh
    }

    inlined! {
        /// 1/x.
        fn recip(self) -> Self = self.splat(1.0) / self;
        /// `self` where `condition` is positive, and NaN elsewhere.
        fn provided(self, condition: Self) -> Self =
            Self::select(self.splat(0.0).below(condition), self, self.splat(f64::NAN));
        /// Of a function in two pieces: `first` where `self` is positive, and `second` elsewhere.
        fn piecewise(self, first: Self, second: Self) -> Self =
            Self::select(self.splat(0.0).below(self), first, second);
        /// Of two forms of one function: `first` where `self` is positive, and `second`, which holds
        /// there too but may cancel, elsewhere.
        fn prefer(self, first: Self, second: Self) -> Self = self.piecewise(first, second);
        /// The exponential. Vectors flush results below 1e-307 to zero.
        fn exp(self) -> Self = elementary::exp(self);
        /// The natural logarithm.
        fn ln(self) -> Self = elementary::ln(self);
        /// log(eˣ + eʸ), which does not overflow.
        fn log_sum(self, other: Self) -> Self = self.max(other) + ((-(self - other).abs()).exp() + 1.0).ln();
        /// `self` to any power.
        fn pow(self, exponent: Self) -> Self = elementary::pow(self, exponent);
        /// The sine and the cosine. Vectors give NaN beyond 1e14, where doubles are a degree apart.
        fn sin_cos(self) -> (Self, Self) = elementary::sin_cos(self);
        /// The hyperbolic sine and cosine.
        fn sinh_cosh(self) -> (Self, Self) = elementary::sinh_cosh(self);
        /// The inverse tangent.
        fn atan(self) -> Self = elementary::atan(self);
        /// The inverse sine.
        fn asin(self) -> Self = (self / ((-self + 1.0) * (self + 1.0)).sqrt()).atan();
        /// The inverse cosine.
        fn acos(self) -> Self = ((-self + 1.0) / (self + 1.0)).sqrt().atan() * 2.0;
        /// The inverse hyperbolic sine.
        fn asinh(self) -> Self = special::asinh(self);
        /// The inverse hyperbolic cosine.
        fn acosh(self) -> Self = special::acosh(self);
        /// The inverse hyperbolic tangent.
        fn atanh(self) -> Self = special::atanh(self);
        /// eˣ − 1.
        fn expm1(self) -> Self = special::expm1(self);
        /// log(1 + x).
        fn log1p(self) -> Self = special::log1p(self);
        /// The error function.
        fn erf(self) -> Self = special::erf(self);
        /// 1 − erf(x).
        fn erfc(self) -> Self = special::erfc(self);
        /// The gamma function.
        fn gamma(self) -> Self = self.map(special::gamma);
    }
}

/// The largest `WIDTH` of any lane type.
pub const MAX_WIDTH: usize = 32;

#[cold]
fn apply(numbers: &mut [f64], f: fn(f64) -> f64) {
    for number in numbers {
        *number = f(*number);
    }
}

impl Fma<f64, f64> for f64 {
    // Without the instruction, `mul_add` is a slow library call.
    inlined! { fn fma(self, a: f64, b: f64) -> f64 = self * a + b; }
}

impl Lane for f64 {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Wide = f64;

    inlined! {
        fn splat(self, value: f64) -> f64 = value;
        fn load(self, from: &[f64]) -> f64 = from[0];
        fn store(self, to: &mut [f64]) -> () = to[0] = self;
        fn widen(self) -> f64 = self;
        fn sqrt(self) -> f64 = f64::sqrt(self);
        fn abs(self) -> f64 = f64::abs(self);
        fn min(self, other: f64) -> f64 = f64::min(self, other);
        fn max(self, other: f64) -> f64 = f64::max(self, other);
        fn below(self, other: f64) -> bool = self < other;
        fn select(mask: bool, yes: f64, no: f64) -> f64 = if mask { yes } else { no };
        fn any(mask: bool) -> bool = mask;
        fn all(mask: bool) -> bool = mask;
        fn and_bits(self, other: f64) -> f64 = f64::from_bits(self.to_bits() & other.to_bits());
        fn xor_bits(self, other: f64) -> f64 = f64::from_bits(self.to_bits() ^ other.to_bits());
        fn add_bits(self, other: f64) -> f64 = f64::from_bits(self.to_bits().wrapping_add(other.to_bits()));
        fn shift_left(self, places: u32) -> f64 = f64::from_bits(self.to_bits() << places);
        fn shift_right(self, places: u32) -> f64 = f64::from_bits(self.to_bits() >> places);
        fn exp(self) -> f64 = f64::exp(self);
        fn ln(self) -> f64 = f64::ln(self);
        fn pow(self, exponent: f64) -> f64 = self.powf(exponent);
        fn sin_cos(self) -> (f64, f64) = f64::sin_cos(self);
        fn sinh_cosh(self) -> (f64, f64) = (self.sinh(), self.cosh());
        fn atan(self) -> f64 = f64::atan(self);
    }
}

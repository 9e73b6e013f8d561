//! Arithmetic that redraws its rounding errors.

use std::ops::{Add, Div, Mul, Neg, Sub};

use super::runtime::lanes::{Fma, Lane, derived_arithmetic, inlined};

/// A number whose arithmetic rounds at random, and a little worse than that of `f64`.
#[derive(Clone, Copy, Debug)]
pub struct Jittered {
    /// The number.
    pub value: f64,
    /// A hash of how it was computed. Two results that round to the same double still move apart.
    history: u64,
}

fn mixed(history: u64, other: u64) -> u64 {
    let product = (history.rotate_left(23) ^ other).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}

impl Jittered {
    /// An exact number, in the run with this `seed`.
    pub fn exact(value: f64, seed: u64) -> Self {
        Self { value, history: mixed(seed, value.to_bits()) }
    }

    /// A number that has been rounded once, as an input has.
    pub fn rounded(value: f64, seed: u64) -> Self {
        Self::exact(value, seed).result(0, value)
    }

    /// The rounded `value` of the operation with this `label`, on `self`.
    #[inline(never)]
    fn result(self, label: u64, value: f64) -> Self {
        let history = mixed(self.history, label);
        let step = if value.is_normal() { [-2, -1, 1, 2][(history >> 62) as usize] } else { 0 };
        Self { value: f64::from_bits(value.to_bits().wrapping_add_signed(step)), history }
    }

    /// The same for arithmetic, which is exact on whole numbers. An exponent has to stay whole.
    #[inline(never)]
    fn arithmetic(self, other: Self, label: u64, value: f64) -> Self {
        let moved = self.result(mixed(other.history, label), value);
        let is_whole = |x: f64| f64::from(x as i32) == x;
        if is_whole(value) && is_whole(self.value) && is_whole(other.value) {
            self.with(value)
        } else {
            moved
        }
    }

    fn with(self, value: f64) -> Self {
        Self { value, ..self }
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $label:literal),*) => {$(
        impl $operator for Jittered {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.arithmetic(other, $label, self.value.$method(other.value))
            }
        }
    )*};
}
operators!(Add add 1, Sub sub 2, Mul mul 3, Div div 4);
derived_arithmetic!(Jittered: Add add, Sub sub, Mul mul, Div div);

impl Neg for Jittered {
    type Output = Self;

    fn neg(self) -> Self {
        self.with(-self.value)
    }
}

impl Lane for Jittered {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Wide = Self;

    inlined! {
        fn splat(self, value: f64) -> Self = Self::exact(value, self.history);
        fn load(self, from: &[f64]) -> Self = Self::rounded(from[0], self.history);
        fn store(self, to: &mut [f64]) -> () = to[0] = self.value;
        fn widen(self) -> Self = self;
        fn abs(self) -> Self = self.with(self.value.abs());
        fn min(self, other: Self) -> Self = Self::select(self.below(other), self, other);
        fn max(self, other: Self) -> Self = Self::select(self.below(other), other, self);
        fn below(self, other: Self) -> bool = self.value < other.value;
        fn select(mask: bool, yes: Self, no: Self) -> Self = if mask { yes } else { no };
        fn any(mask: bool) -> bool = mask;
        fn all(mask: bool) -> bool = mask;
        fn and_bits(self, other: Self) -> Self = self.with(self.value.and_bits(other.value));
        fn xor_bits(self, other: Self) -> Self = self.with(self.value.xor_bits(other.value));
        fn add_bits(self, other: Self) -> Self = self.with(self.value.add_bits(other.value));
        fn shift_left(self, places: u32) -> Self = self.with(self.value.shift_left(places));
        fn shift_right(self, places: u32) -> Self = self.with(self.value.shift_right(places));
        fn sqrt(self) -> Self = self.result(5, self.value.sqrt());
        fn exp(self) -> Self = self.result(6, self.value.exp());
        fn ln(self) -> Self = self.result(7, self.value.ln());
        fn pow(self, exponent: Self) -> Self = self.result(exponent.history, self.value.powf(exponent.value));
        fn sin_cos(self) -> (Self, Self) = (self.result(8, self.value.sin()), self.result(9, self.value.cos()));
        fn sinh_cosh(self) -> (Self, Self) =
            (self.result(10, self.value.sinh()), self.result(11, self.value.cosh()));
        fn atan(self) -> Self = self.result(12, self.value.atan());
    }
}

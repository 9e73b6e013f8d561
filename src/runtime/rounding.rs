//! How many digits a program loses to rounding.
//!
//! The program is run again with each inexact result moved by a unit or two in the last place. That
//! redraws every rounding error, those inside the chart and the density too, and so shows their effect.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::runtime::error::Error;
use crate::runtime::kernel::Kernel;
use crate::runtime::lane::{Fma, Lane};
use crate::runtime::probe::norm;
use crate::runtime::results::{Coefficients, Series, split_order};

/// The largest relative error from rounding with which a result is given.
pub const ACCEPTED_LOSS: f64 = 1e-6;
/// The seeds of the repeated runs. One run in a hundred falls short of the true error, and so all
/// three do once in a million.
pub const SEEDS: [u64; 3] = [1, 2, 3];
/// A run errs by about five times as much as doubles do. The estimate keeps half of that as a margin.
const OVERSTATEMENT: f64 = 2.0;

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

    fn with_bits(self, bits: u64) -> Self {
        self.with(f64::from_bits(bits))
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

        impl $operator<f64> for Jittered {
            type Output = Self;

            fn $method(self, other: f64) -> Self {
                self.$method(self.splat(other))
            }
        }
    )*};
}
operators!(Add add 1, Sub sub 2, Mul mul 3, Div div 4);

impl Neg for Jittered {
    type Output = Self;

    fn neg(self) -> Self {
        self.with(-self.value)
    }
}

impl<A, B> Fma<A, B> for Jittered
where
    Self: Mul<A, Output = Self> + Add<B, Output = Self>,
{
    fn fma(self, a: A, b: B) -> Self {
        self.mul(a).add(b)
    }
}

impl Lane for Jittered {
    const WIDTH: usize = 1;
    type Mask = bool;
    type Wide = Self;

    crate::runtime::lane::inlined! {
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
        fn shift_left(self, places: u32) -> Self = self.with_bits(self.value.to_bits() << places);
        fn shift_right(self, places: u32) -> Self = self.with_bits(self.value.to_bits() >> places);
        fn sqrt(self) -> Self = self.result(5, self.value.sqrt());
        fn exp(self) -> Self = self.result(6, self.value.exp());
        fn ln(self) -> Self = self.result(7, self.value.ln());
        fn pow(self, exponent: Self) -> Self = self.result(exponent.history, self.value.powf(exponent.value));
        fn sin_cos(self) -> (Self, Self) = (self.result(8, self.value.sin()), self.result(9, self.value.cos()));
        fn sinh_cosh(self) -> (Self, Self) =
            (self.result(10, self.value.sinh()), self.result(11, self.value.cosh()));
        fn atan(self) -> Self = self.result(12, self.value.atan());
    }

    #[inline(never)]
    fn isolate<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// What the errors of coefficients are measured against, beside their own size.
#[derive(Clone, Copy, Debug)]
pub struct Scales {
    /// The dimension of the surrounding space, d.
    pub ambient: usize,
    /// The length of the offset.
    pub offset: f64,
    /// About the size of the support, and at least 1. Order n counts as zero below its −nth power.
    pub extent: f64,
}

/// The largest difference against the larger of `floor` and the length of `ours`. NaN counts as infinite.
fn relative_change(ours: &[f64], theirs: &[f64], floor: f64) -> f64 {
    let scale = norm(ours).max(floor) * OVERSTATEMENT;
    let changes = ours.iter().zip(theirs).map(|(x, y)| if x == y { 0.0 } else { (x - y).abs() / scale });
    changes.fold(0.0, |worst, change| if change.is_nan() { f64::INFINITY } else { worst.max(change) })
}

impl Scales {
    /// The relative error of each of the `terms` orders in a program's output, given that of `other` runs.
    pub fn losses(self, terms: usize, values: &[f64], others: &[impl AsRef<[f64]>]) -> Vec<f64> {
        let length = values.len() / terms;
        let mut losses = vec![0.0f64; terms];
        for (n, loss) in losses.iter_mut().enumerate() {
            let order = n * length..(n + 1) * length;
            let (_, log, fields) = split_order(self.ambient, &values[order.clone()]);
            // A field that vanishes is measured against the others, less their growth with the offset.
            let growth = (1.0 + self.offset).powi(2 * n as i32 + 2);
            let floor = (norm(&values[order.clone()][1..]) / growth).max(self.extent.powi(-(n as i32)));
            for other in others {
                let (_, other_log, other_fields) = split_order(self.ambient, &other.as_ref()[order.clone()]);
                *loss = loss.max(relative_change(&[log], &[other_log], floor));
                for (ours, theirs) in fields.iter().zip(other_fields) {
                    *loss = loss.max(relative_change(ours, theirs, floor));
                }
            }
        }
        losses
    }

    /// Refuses coefficients of which some order has lost its digits.
    pub fn confirm(self, terms: usize, values: &[f64], others: &[impl AsRef<[f64]>]) -> Result<(), Error> {
        let is_accurate = self.losses(terms, values, others).iter().all(|&loss| loss <= ACCEPTED_LOSS);
        if is_accurate { Ok(()) } else { Err(Error::Point(0)) }
    }

    /// Refuses a `sum` at `sigma` that has lost its digits. A small σ may forgive the last orders.
    pub fn confirm_sum<const D: usize, const TERMS: usize>(
        self,
        sum: &Series<D>,
        codimension: usize,
        sigma: f64,
        others: &[impl AsRef<[f64]>],
    ) -> Result<(), Error> {
        let length = sigma.max(self.extent);
        for other in others {
            let other = Series::sum(&Coefficients::<D>::unpack::<TERMS>(other.as_ref()), codimension, sigma)?;
            let changes = [
                relative_change(&[sum.log_density], &[other.log_density], 1.0),
                relative_change(&sum.score, &other.score, length.recip()),
                relative_change(sum.hessian.as_flattened(), other.hessian.as_flattened(), length.powi(-2)),
            ];
            if changes.iter().any(|&change| change > ACCEPTED_LOSS) {
                return Err(Error::Point(0));
            }
        }
        Ok(())
    }
}

/// The outputs of a compiled program in each of the repeated runs.
#[cold]
pub fn reruns<P: Kernel<K, I, W, O>, const K: usize, const I: usize, const W: usize, const O: usize>(
    k: &[f64; K],
    input: [f64; I],
) -> [Vec<f64>; SEEDS.len()] {
    SEEDS.map(|seed| {
        let outputs = P::outputs(Jittered::exact(0.0, seed), k, input.map(|x| Jittered::rounded(x, seed)));
        outputs.iter().map(|output| output.value).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancellation_shows_even_where_both_terms_round_to_one() {
        let loss = |u: f64| {
            let run = |seed| {
                let u = Jittered::rounded(u, seed);
                [((u.sinh_cosh().1 - u.sin_cos().1) / (u * u)).value]
            };
            let plain = [(u.cosh() - u.cos()) / (u * u)];
            SEEDS.map(|seed| relative_change(&plain, &run(seed), 1.0)).into_iter().fold(0.0, f64::max)
        };
        assert!(loss(1.0) < 1e-15 && (1e-11..1e-9).contains(&loss(1e-3)) && loss(1e-9) > 1.0);
    }
}

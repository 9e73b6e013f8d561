//! The rarer functions of the spec language, on lanes, to a few units in the last place.

use std::f64::consts::{FRAC_2_SQRT_PI, LN_2, PI, SQRT_2, TAU};

use super::runtime::lanes::Lane;
use super::runtime::lanes::half_line::mills_ratio;

/// Beyond this size, x² ± 1 is x².
const LARGE: f64 = 1e9;
/// Below this size `erf` comes from its series, and above it from `erfc`.
const ERF_SERIES_REACH: f64 = 0.5;
/// erf(x)/x in x², without the factor 2/√π: the terms (−1)ᵏ/(k!(2k + 1)).
const ERF: [f64; 13] = {
    let (mut terms, mut k, mut factorial) = ([0.0; 13], 0, 1.0);
    while k < terms.len() {
        terms[k] = 1.0 / (factorial * (2 * k + 1) as f64);
        k += 1;
        factorial *= -(k as f64);
    }
    terms
};
/// From here on Stirling's series gives Γ to the last place.
const STIRLING_START: f64 = 15.0;
/// x times the correction to Stirling's formula for log Γ(x), in 1/x².
const STIRLING: [f64; 6] =
    [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0, -1.0 / 1680.0, 1.0 / 1188.0, -691.0 / 360360.0];

/// eˣ − 1 = tanh(x/2)(eˣ + 1), in which nothing cancels.
#[inline(always)]
pub(super) fn expm1<V: Lane>(x: V) -> V {
    (x * 0.5).tanh() * (x.exp() + 1.0)
}

#[inline(always)]
pub(super) fn log1p<V: Lane>(x: V) -> V {
    // What rounding takes from the sum is given back to first order.
    let sum = x + 1.0;
    let correction = (x - (sum - 1.0)) / sum;
    sum.ln() + V::select(correction.abs().below(x.splat(1.0)), correction, x.splat(0.0))
}

#[inline(always)]
pub(super) fn asinh<V: Lane>(x: V) -> V {
    let (size, square) = (x.abs(), x * x);
    let moderate = log1p(size + square / ((square + 1.0).sqrt() + 1.0));
    V::select(size.below(x.splat(LARGE)), moderate, size.ln() + LN_2) * x.sign()
}

#[inline(always)]
pub(super) fn acosh<V: Lane>(x: V) -> V {
    let excess = x - 1.0;
    let moderate = log1p(excess + excess.sqrt() * (x + 1.0).sqrt());
    V::select(x.below(x.splat(LARGE)), moderate, x.ln() + LN_2)
}

#[inline(always)]
pub(super) fn atanh<V: Lane>(x: V) -> V {
    let size = x.abs();
    log1p(size * 2.0 / (-size + 1.0)) * 0.5 * x.sign()
}

/// erfc(|x|).
#[inline(always)]
fn upper_tail<V: Lane>(x: V) -> V {
    // Past 30 the result has underflowed, and the ratio's polynomials would overflow.
    let size = V::select(x.splat(30.0).below(x.abs()), x.splat(30.0), x.abs());
    // The square of a number with half the digits is exact, which keeps the tail's relative accuracy.
    let head = size.and_bits(x.splat(f64::from_bits(u64::MAX << 27)));
    let gaussian = (-head * head).exp() * ((head - size) * (head + size)).exp();
    gaussian * mills_ratio(size * SQRT_2) * (FRAC_2_SQRT_PI / SQRT_2)
}

#[inline(always)]
pub(super) fn erf<V: Lane>(x: V) -> V {
    let series = x * (x * x).polynomial(&ERF) * FRAC_2_SQRT_PI;
    V::select(x.abs().below(x.splat(ERF_SERIES_REACH)), series, (-upper_tail(x) + 1.0) * x.sign())
}

#[inline(always)]
pub(super) fn erfc<V: Lane>(x: V) -> V {
    let tail = upper_tail(x);
    V::select(x.below(x.splat(0.0)), -tail + 2.0, tail)
}

/// Γ(x), which is NaN at its poles.
pub fn gamma(x: f64) -> f64 {
    if x <= 0.0 {
        let turns = x.round();
        let sine = (PI * (x - turns)).sin() * if turns % 2.0 == 0.0 { 1.0 } else { -1.0 };
        return if sine == 0.0 { f64::NAN } else { PI / (sine * gamma(1.0 - x)) };
    }
    let (mut x, mut product) = (x, 1.0);
    while x < STIRLING_START {
        (x, product) = (x + 1.0, product * x);
    }
    // The power is taken in two halves, so that only the result can overflow.
    let half_power = x.min(200.0).powf(x / 2.0 - 0.25);
    let correction = (x * x).recip().polynomial(&STIRLING) / x;
    half_power * (-x.min(200.0)).exp() * half_power * TAU.sqrt() * correction.exp() / product
}

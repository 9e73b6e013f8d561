//! Elementary functions on vectors, to a few units in the last place.
//!
//! Each reduces its argument and evaluates a near-minimax polynomial. The reductions rely on the fused
//! multiply-add that every vector lane has. The common functions make no calls, even for rare
//! arguments: a call would make the compiler keep every vector in memory.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_PI, FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, SQRT_2};

use super::runtime::lanes::{Lane, MAX_WIDTH};

/// Adding this rounds to an integer, and leaves that integer in the low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
/// What the nearest doubles leave over of ln 2 and of π/2.
const LN_2_REST: f64 = 2.3190468138462996e-17;
const FRAC_PI_2_REST: f64 = 6.123233995736766e-17;

const E_SQUARED: f64 = 7.38905609893065;

/// (exp r − 1)/r for |r| ≤ ln 2 / 2.
const EXP: [f64; 11] = [
    1.0,
    0.5000000000000006,
    0.16666666666666563,
    0.0416666666665739,
    0.008333333333397837,
    0.0013888888932260097,
    0.00019841269707384068,
    2.480150460208744e-05,
    2.75574148677943e-06,
    2.762626242342677e-07,
    2.5052077641355156e-08,
];
/// (sin r − r)/r³ in r², for |r| ≤ π/4.
const SIN: [f64; 6] = [
    -0.16666666666666666,
    0.008333333333330925,
    -0.000198412698367278,
    2.7557316088602518e-06,
    -2.5051129262953628e-08,
    1.5917961986050742e-10,
];
/// cos r in r², for |r| ≤ π/4.
const COS: [f64; 8] = [
    1.0,
    -0.5,
    0.04166666666666664,
    -0.0013888888888880667,
    2.4801587293618622e-05,
    -2.75573155429794e-07,
    2.087588337544274e-09,
    -1.1367817120645249e-11,
];
/// 2 atanh(s)/s in s², for |s| ≤ (√2 − 1)².
const ATANH: [f64; 8] = [
    2.0,
    0.666666666666667,
    0.3999999999989912,
    0.2857142862613123,
    0.22222211111722173,
    0.1818289066919167,
    0.15331674012298527,
    0.14616999441325307,
];
/// (atan s − s)/s³ in s², for |s| ≤ tan(π/8).
const ATAN: [f64; 11] = [
    -0.3333333333333333,
    0.19999999999995607,
    -0.14285714284683507,
    0.11111111016519146,
    -0.09090904625768717,
    0.07692184223256955,
    -0.06664525071952822,
    0.05858260238262829,
    -0.05085999640113507,
    0.03924670155144705,
    -0.019194381887602956,
];

/// 2ⁿ and exp(r) − 1, where x = n ln 2 + r and |x| ≤ 709.
#[inline(always)]
fn split_exp<V: Lane>(x: V) -> (V, V) {
    // The exponent's bias rides along, so that a shift alone makes 2ⁿ.
    let biased = x.fma(LOG2_E, ROUNDER + 1023.0);
    let n = biased - (ROUNDER + 1023.0);
    let r = n.fma(-LN_2_REST, n.fma(-LN_2, x));
    (biased.shift_left(52), r * r.polynomial(&EXP))
}

/// exp(x) for x ≤ 709, and zero where that would lose precision to underflow.
#[inline(always)]
pub fn bounded_exp<V: Lane>(x: V) -> V {
    if V::WIDTH == 1 {
        return x.map(f64::exp);
    }
    let (scale, rest) = split_exp(x);
    V::select(x.below(x.splat(-708.0)), x.splat(0.0), scale.fma(rest, scale))
}

#[inline(always)]
pub(super) fn exp<V: Lane>(x: V) -> V {
    let large = x.splat(709.0).below(x);
    if !V::any(large) {
        return bounded_exp(x);
    }
    // The last factor overflows exactly where the result should.
    let lowered = V::select(large, x.min(x.splat(711.0)) - 2.0, x);
    bounded_exp(lowered) * V::select(large, x.splat(E_SQUARED), x.splat(1.0))
}

/// ln(x) for a positive x that is neither subnormal nor infinite.
#[inline(always)]
fn normal_ln<V: Lane>(x: V) -> V {
    // x = 2ⁿm with m in [1/√2, √2): the offset carries into the exponent exactly where m reaches √2.
    let offset = x.add_bits(x.splat(f64::from_bits(1f64.to_bits() - FRAC_1_SQRT_2.to_bits())));
    let n = offset.shift_right(52).xor_bits(x.splat(ROUNDER)) - (ROUNDER + 1023.0);
    let m = offset.and_bits(x.splat(f64::from_bits((1 << 52) - 1))).add_bits(x.splat(FRAC_1_SQRT_2));
    let s = (m - 1.0) / (m + 1.0);
    s.fma((s * s).polynomial(&ATANH), n * LN_2)
}

#[inline(always)]
pub(super) fn ln<V: Lane>(x: V) -> V {
    let (normal, finite) = (x.splat(f64::MIN_POSITIVE).below(x), x.below(x.splat(f64::INFINITY)));
    if V::all(normal) & V::all(finite) {
        return normal_ln(x);
    }
    let value = V::select(normal, normal_ln(x), normal_ln(x * (1u64 << 60) as f64) - 60.0 * LN_2);
    // This is −∞ at 0, +∞ at +∞, and NaN below 0.
    let special = x.sqrt() - x.abs().recip();
    V::select(finite, V::select(x.splat(0.0).below(x), value, special), special)
}

#[inline(always)]
pub(super) fn pow<V: Lane>(x: V, exponent: V) -> V {
    if V::all(x.splat(0.0).below(x)) {
        return (x.ln() * exponent).exp();
    }
    let mut powers = [0.0; MAX_WIDTH];
    for (i, power) in powers.iter_mut().enumerate().take(V::WIDTH) {
        *power = x.lane(i).powf(exponent.lane(i));
    }
    x.load(&powers)
}

#[inline(always)]
pub(super) fn sin_cos<V: Lane>(x: V) -> (V, V) {
    let quadrant = x.fma(FRAC_2_PI, ROUNDER);
    let n = quadrant - ROUNDER;
    let r = n.fma(-FRAC_PI_2_REST, n.fma(-FRAC_PI_2, x));
    let r = V::select(x.abs().below(x.splat(1e14)), r, x.splat(f64::NAN));
    let square = r * r;
    let (sin, cos) = ((r * square).fma(square.polynomial(&SIN), r), square.polynomial(&COS));
    // The quadrant's low bit turns (sin, cos) into (cos, −sin), and its next bit negates both.
    let odd = x.splat(0.0).below(quadrant.and_bits(x.splat(f64::from_bits(1))).shift_left(62));
    let negate = quadrant.shift_left(62).and_bits(x.splat(-0.0));
    (V::select(odd, cos, sin).xor_bits(negate), V::select(odd, -sin, cos).xor_bits(negate))
}

#[inline(always)]
pub(super) fn sinh_cosh<V: Lane>(x: V) -> (V, V) {
    if V::any(x.splat(708.0).below(x.abs())) {
        return (x.map(f64::sinh), x.map(f64::cosh));
    }
    let (scale, rest) = split_exp(x.abs());
    let excess = scale.fma(rest, scale - 1.0);
    let inverse = (excess + 1.0).recip();
    let sinh = excess.fma(inverse, excess) * 0.5;
    (sinh.xor_bits(x.and_bits(x.splat(-0.0))), sinh + inverse)
}

#[inline(always)]
pub(super) fn atan<V: Lane>(x: V) -> V {
    let (size, one) = (x.abs(), x.splat(1.0));
    let (small, large) = (size.below(x.splat(SQRT_2 - 1.0)), x.splat(SQRT_2 + 1.0).below(size));
    let top = V::select(small, size, V::select(large, -one, size - 1.0));
    let s = top / V::select(small, one, V::select(large, size, size + 1.0));
    let base = V::select(small, x.splat(0.0), V::select(large, x.splat(FRAC_PI_2), x.splat(FRAC_PI_4)));
    let square = s * s;
    (base + (s * square).fma(square.polynomial(&ATAN), s)).xor_bits(x.and_bits(x.splat(-0.0)))
}

//! The normal law N(b, 1) restricted to τ ≥ 0: what one face contributes.
//!
//! Moments are taken about the mode μ = max(b, 0). Raw moments would cancel deep inside, and moments
//! about b would cancel far outside.

use super::runtime::lanes::Lane;
use super::runtime::lanes::elementary::bounded_exp;

pub const FRAC_1_SQRT_TAU: f64 = 0.3989422804014327;

/// The Mills ratio Φ(−x)/φ(x) is the quotient of these, to 4e-16 for all x ≥ 0.
const MILLS_TOP: [f64; 10] = [
    1.2533141373154997,
    2.011390074836275,
    1.590923321694645,
    0.7991757926252852,
    0.27860982596396433,
    0.06968732027060781,
    0.012516354408515305,
    0.001563814474591941,
    0.00012450696381604377,
    4.902465537789518e-06,
];
const MILLS_BOTTOM: [f64; 11] = [
    1.0,
    2.402741647266776,
    2.6864836197557302,
    1.8457445259652858,
    0.8657845506700669,
    0.2908771651674334,
    0.07124132983992039,
    0.012640861372016256,
    0.0015687169401317274,
    0.00012450696381603886,
    4.90246553778952e-06,
];

/// Φ(−x)/φ(x), for 0 ≤ x ≤ 1e30.
#[inline(always)]
pub fn mills_ratio<V: Lane>(x: V) -> V {
    x.polynomial(&MILLS_TOP) / x.polynomial(&MILLS_BOTTOM)
}

/// The mass and the edge of a truncated normal law.
#[derive(Clone, Copy, Debug)]
pub struct HalfLine<V> {
    /// Φ(b) is `mass * exponent.exp()`, a form that does not underflow.
    pub mass: V,
    /// −b²/2 outside, and 0 inside.
    pub exponent: V,
    /// The mode μ = max(b, 0).
    pub centre: V,
    /// μ − b, the slope of the log density at the mode.
    pub multiplier: V,
    /// The inverse Mills ratio λ = φ(b)/Φ(b).
    pub mills: V,
}

/// Describes τ ~ N(b, 1) given τ ≥ 0, and sets `moments[p]` to E(τ − μ)ᵖ. Holds for |b| up to 1e30.
#[inline(always)]
pub fn half_line<V: Lane>(b: V, moments: &mut [V]) -> HalfLine<V> {
    let (zero, x) = (b.splat(0.0), b.abs());
    let outside = b.below(zero);
    let (top, bottom) = (x.polynomial(&MILLS_TOP), x.polynomial(&MILLS_BOTTOM));
    let exponent = b * (b * -0.5);
    // Inside, Φ = 1 − φ·top/bottom. Outside, Φ = φ·top/bottom, and the exponential stays apart.
    let density = V::select(outside, b.splat(1.0), bounded_exp(exponent)) * FRAC_1_SQRT_TAU;
    let tail = density * top;
    let scaled_mass = V::select(outside, tail, bottom - tail);
    let mills = density * bottom / scaled_mass;
    let centre = V::select(outside, zero, b);
    let multiplier = centre - b;

    // Integration by parts: m[p] = (p − 1) m[p − 2] − multiplier·m[p − 1] + (−μ)^(p − 1) λ.
    let mut edge = mills;
    for p in 0..moments.len() {
        moments[p] = match p {
            0 => b.splat(1.0),
            1 => mills - multiplier,
            _ => {
                edge = -(edge * centre);
                (-multiplier).fma(moments[p - 1], moments[p - 2].fma((p - 1) as f64, edge))
            }
        };
    }
    if moments.len() > 1 {
        // That recurrence amplifies rounding by about exp(2·multiplier·√degree).
        let limit = 6.5 / ((moments.len() - 1) as f64).sqrt();
        if V::any(b.splat(limit).below(multiplier)) {
            b.isolate(
                #[inline(always)]
                || recur_downward(multiplier, limit, moments),
            );
        }
    }
    HalfLine {
        mass: scaled_mass / bottom,
        exponent: V::select(outside, exponent, zero),
        centre,
        multiplier,
        mills,
    }
}

/// Replaces the moments of lanes whose `multiplier` exceeds `limit`, from the continued fraction
/// m[p]/m[p − 1] = p/(multiplier + m[p + 1]/m[p]).
#[inline(always)]
fn recur_downward<V: Lane>(multiplier: V, limit: f64, moments: &mut [V]) {
    let far = multiplier.splat(limit).below(multiplier);
    let x = V::select(far, multiplier, multiplier.splat(1e3));
    let nearest = (0..V::WIDTH).map(|i| x.lane(i)).fold(f64::INFINITY, f64::min);
    // The start is forgotten as exp(−2x(√depth − √p)), and it is already right to three digits.
    let degree = moments.len() - 1;
    let depth = ((degree as f64).sqrt() + 14.0 / nearest).powi(2) as usize + 8;
    let root = x.fma(x, 4.0 * depth as f64 + 2.0).sqrt();
    let mut ratio = x.splat(2.0 * depth as f64 + 1.0) / (x + root) * ((root * root).recip() + 1.0);
    for p in (degree + 1..=depth).rev() {
        ratio = x.splat(p as f64) / (x + ratio);
    }
    for p in (1..=degree).rev() {
        ratio = x.splat(p as f64) / (x + ratio);
        moments[p] = V::select(far, ratio, moments[p]);
    }
    for p in 2..=degree {
        moments[p] = V::select(far, moments[p] * moments[p - 1], moments[p]);
    }
}

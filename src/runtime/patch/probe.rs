//! Points of a patch's domain, named by how far along each coordinate's range they lie.

use super::runtime::linear::norm;
use super::runtime::patch::Patch;

/// The value that lies `fraction` of the way along `range`. The middle of an infinite range is
/// within a few units of its finite end, or of zero.
pub fn along([lower, upper]: [f64; 2], fraction: f64) -> f64 {
    let (ahead, behind) = (fraction, 1.0 - fraction);
    match (lower == f64::NEG_INFINITY, upper == f64::INFINITY) {
        (false, false) => behind * lower + ahead * upper,
        (false, true) => lower + ahead / behind.sqrt(),
        (true, false) => upper - behind / ahead.sqrt(),
        (true, true) => (ahead - 0.5) / (ahead * behind).sqrt(),
    }
}

/// The coordinates of the point that lies `fraction(i)` of the way along each range.
pub fn point(patch: &dyn Patch, fraction: impl Fn(usize) -> f64) -> Vec<f64> {
    let mut u = vec![0.0; patch.dimension()];
    for i in 0..u.len() {
        u[i] = along(patch.bounds(i, &u), fraction(i));
    }
    u
}

/// Entry `coordinate` of point `index` of a sequence that fills the unit cube evenly.
pub fn spread(index: usize, coordinate: usize) -> f64 {
    // Multiples of the roots of distinct primes are jointly equidistributed.
    let is_prime = |n: &u32| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
    let step = f64::from((2..).filter(is_prime).nth(coordinate).unwrap_or(2)).sqrt();
    (0.13 + (index as f64 + 1.0) * step).fract()
}

/// Like [`spread`], but at least 0.15 from either end.
pub fn generic(index: usize, coordinate: usize) -> f64 {
    0.15 + 0.7 * spread(index, coordinate)
}

/// The coordinates of point `index` of the [`generic`] sequence.
pub fn generic_point(patch: &dyn Patch, index: usize) -> Vec<f64> {
    point(patch, |j| generic(index, j))
}

/// A typical length for a range: its own, or 1 where that is infinite.
pub fn width([lower, upper]: [f64; 2]) -> f64 {
    if (upper - lower).is_finite() { upper - lower } else { 1.0 }
}

/// The [`width`] of each coordinate's range at `u`.
pub fn widths(patch: &dyn Patch, u: &[f64]) -> Vec<f64> {
    (0..u.len()).map(|i| width(patch.bounds(i, u))).collect()
}

/// The [`widths`] at a generic point.
pub fn usual_widths(patch: &dyn Patch) -> Vec<f64> {
    widths(patch, &generic_point(patch, 0))
}

/// The point of the surrounding space with coordinates `u`, and the density there.
pub fn image(patch: &dyn Patch, u: &[f64]) -> (Vec<f64>, f64) {
    let mut x = vec![0.0; patch.ambient()];
    let density = patch.locate(u, &mut x);
    (x, density)
}

/// The point of the surrounding space that lies `fractions` of the way along the ranges.
pub fn position(patch: &dyn Patch, fractions: &[f64]) -> Vec<f64> {
    image(patch, &point(patch, |i| fractions[i])).0
}

/// The [`image`] of the point that lies `fraction` of the way along one range, and in the middle of the others.
pub fn central_image(patch: &dyn Patch, coordinate: usize, fraction: f64) -> (Vec<f64>, f64) {
    image(patch, &point(patch, |j| if j == coordinate { fraction } else { 0.5 }))
}

/// How far a computed position near `x` may be off through rounding alone.
pub fn rounding(x: &[f64]) -> f64 {
    8.0 * f64::EPSILON * norm(x)
}

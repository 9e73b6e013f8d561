//! Points of a patch with their rounding, and what bounds on such small regions show.
//!
//! Every test here compares a value with its own rounding, so none depends on a scale.

use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::patch::{BoxFace, Enclosed, probe};

/// The share by which a coordinate may differ from the number that was meant: that of 15 digits of π.
pub const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// The middle of the bounds.
pub fn middle(x: Enclosure) -> f64 {
    x.lower.midpoint(x.upper)
}

/// Whether the bounds exclude zero.
pub fn is_nonzero(x: Enclosure) -> bool {
    x.lower > 0.0 || x.upper < 0.0
}

/// Whether two values may be the same.
pub fn may_be_equal(x: Enclosure, y: Enclosure) -> bool {
    x.lower <= y.upper && y.lower <= x.upper
}

/// Whether a range with these ends holds more than one value.
pub fn is_wide([lower, upper]: [Enclosure; 2]) -> bool {
    lower.upper < upper.lower
}

/// The values of `coordinate` that are within `slack` of `value`.
pub fn within(coordinate: usize, value: f64, slack: f64) -> Enclosure {
    Enclosure::variable(coordinate, [value - slack, value + slack])
}

/// The points that differ from `u` by rounding.
pub fn around(u: &[f64]) -> Vec<Enclosure> {
    u.iter().enumerate().map(|(j, &u)| within(j, u, ROUNDING * u.abs())).collect()
}

/// The value of `coordinate` that lies `fraction` of the way between `ends`, with its rounding.
pub fn along(coordinate: usize, ends: [Enclosure; 2], fraction: f64) -> Enclosure {
    if fraction == 0.0 || fraction == 1.0 {
        let end = ends[fraction as usize];
        let slack = ROUNDING * end.largest();
        return Enclosure::variable(coordinate, [end.lower - slack, end.upper + slack]);
    }
    let value = probe::along(ends.map(middle), fraction);
    within(coordinate, value, ROUNDING * value.abs())
}

/// The point that lies `fraction(j)` of the way along each range, with its rounding.
pub fn point(patch: &dyn Enclosed, fraction: impl Fn(usize) -> f64) -> Vec<Enclosure> {
    let mut u = vec![Enclosure::default(); patch.dimension()];
    for j in 0..u.len() {
        u[j] = along(j, patch.enclose_bounds(j, &u), fraction(j));
    }
    u
}

/// Point `index` of a generic sequence on `face`.
pub fn point_on(patch: &dyn Enclosed, face: BoxFace, index: usize) -> Vec<Enclosure> {
    point(patch, |j| if j == face.coordinate { face.side.fraction() } else { probe::generic(index, j) })
}

/// The chart's tangents at the point `u`, as numbers.
pub fn tangents(patch: &dyn Enclosed, u: &[Enclosure]) -> Vec<Vec<f64>> {
    let entries: Vec<f64> = patch.enclose_tangents(u).into_iter().map(middle).collect();
    entries.chunks(patch.ambient()).map(<[_]>::to_vec).collect()
}

/// Whether the chart's tangents are shown to be finite and independent throughout `u`.
pub fn has_full_rank(patch: &dyn Enclosed, u: &[Enclosure]) -> bool {
    are_independent(patch.enclose_tangents(u).chunks(patch.ambient()).map(<[_]>::to_vec).collect())
}

/// Whether all vectors within these bounds are finite and independent, by Gauss's elimination.
pub fn are_independent(mut vectors: Vec<Vec<Enclosure>>) -> bool {
    if !vectors.iter().flatten().all(|x| x.largest().is_finite()) {
        return false;
    }
    while !vectors.is_empty() {
        let Some((row, column)) = pivot(&vectors) else { return false };
        let chosen = vectors.swap_remove(row);
        for vector in vectors.iter_mut().filter(|vector| vector[column].largest() > 0.0) {
            let multiple = vector[column] / chosen[column];
            for (x, &y) in vector.iter_mut().zip(&chosen).filter(|(_, y)| y.largest() > 0.0) {
                *x = *x - multiple * y;
            }
            vector[column] = Enclosure::default();
        }
    }
    true
}

/// The vector and the entry that most dominate the same entry of the others, each vector at its own scale.
fn pivot(vectors: &[Vec<Enclosure>]) -> Option<(usize, usize)> {
    let sizes: Vec<f64> = vectors.iter().map(|vector| vector.iter().map(|x| x.largest()).sum()).collect();
    let (mut best, mut best_share) = (None, 0.0);
    for column in 0..vectors[0].len() {
        let total: f64 =
            vectors.iter().zip(&sizes).map(|(vector, size)| vector[column].largest() / size).sum();
        for (row, vector) in vectors.iter().enumerate() {
            let share = vector[column].smallest() / sizes[row] / total;
            if share > best_share {
                (best, best_share) = (Some((row, column)), share);
            }
        }
    }
    best
}

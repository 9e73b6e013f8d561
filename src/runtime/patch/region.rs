//! Boxes of a patch's coordinates, and what bounds on them show.
//!
//! Every test here compares a value with its own rounding, so none depends on a scale.

use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::patch::Enclosed;
use super::runtime::patch::probe;

/// The share by which a coordinate may differ from the number that was meant: that of 15 digits of π.
pub const ROUNDING: f64 = 8.0 * f64::EPSILON;
/// Where searches take an infinite range to end. Tenth powers still fit in a double there.
const FAR: f64 = 1e30;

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

/// A box of coordinates, in a search by halving.
#[derive(Clone, Debug)]
pub struct SearchBox {
    /// The least and the greatest value of each coordinate.
    pub sides: Vec<[f64; 2]>,
    /// How often each side has been halved.
    cuts: Vec<u32>,
}

impl SearchBox {
    /// A box that holds every domain of this dimension.
    pub fn everywhere(dimension: usize) -> Self {
        Self { sides: vec![[-FAR, FAR]; dimension], cuts: vec![0; dimension] }
    }

    /// The coordinates, as arguments for bounds.
    pub fn coordinates(&self) -> Vec<Enclosure> {
        self.sides.iter().enumerate().map(|(j, &side)| Enclosure::variable(j, side)).collect()
    }

    /// Cuts the box down to the domain, with each range moved by its entry of `shifts`, if it has one.
    /// False if nothing is left. A reversed range cuts nothing, so that a search can still find it.
    pub fn restrict(&mut self, patch: &dyn Enclosed, shifts: &[f64]) -> bool {
        let mut u = self.coordinates();
        for (j, side) in self.sides.iter_mut().enumerate() {
            let ([lower, upper], shift) = (patch.enclose_bounds(j, &u), shifts.get(j).unwrap_or(&0.0));
            if lower.lower <= upper.upper {
                *side = [side[0].max(lower.lower + shift), side[1].min(upper.upper + shift)];
            }
            if side[0] > side[1] {
                return false;
            }
            u[j] = Enclosure::variable(j, *side);
        }
        true
    }

    /// The value `fraction` of the way along a side. A side that spans magnitudes is measured in those.
    pub fn along(&self, axis: usize, fraction: f64) -> f64 {
        /// The length of a side, against its distance from zero or 1, from which it spans magnitudes.
        const SPAN: f64 = 64.0;
        let [lower, upper] = self.sides[axis];
        let value = if upper - lower > SPAN * lower.max(-upper).max(1.0) {
            (lower.asinh() + fraction * (upper.asinh() - lower.asinh())).sinh()
        } else {
            lower + fraction * (upper - lower)
        };
        value.clamp(lower, upper)
    }

    /// The point at which all sides would be halved.
    pub fn centre(&self) -> Vec<f64> {
        (0..self.sides.len()).map(|axis| self.along(axis, 0.5)).collect()
    }

    /// Whether a side is too short to be halved.
    pub fn is_thin(&self, axis: usize) -> bool {
        let [lower, upper] = self.sides[axis];
        upper - lower <= 0.5 * ROUNDING * upper.max(-lower) + f64::MIN_POSITIVE
    }

    /// The box with one side shrunk to its middle.
    pub fn slice(&self, axis: usize) -> Self {
        self.with_side(axis, [self.along(axis, 0.5); 2])
    }

    /// The box with one side replaced.
    pub fn with_side(&self, axis: usize, side: [f64; 2]) -> Self {
        let mut region = self.clone();
        region.sides[axis] = side;
        region
    }

    /// The halves across the side with the greatest `gain`, or among equals the least halved.
    /// `None` if every side is thin.
    pub fn halves(&self, mut gain: impl FnMut(usize) -> f64) -> Option<[Self; 2]> {
        let axes = (0..self.sides.len()).filter(|&axis| !self.is_thin(axis));
        let gains = axes.map(|axis| (axis, if self.sides.len() == 1 { 0.0 } else { gain(axis).max(0.0) }));
        let (axis, _) = gains.max_by(|a, b| a.1.total_cmp(&b.1).then(self.cuts[b.0].cmp(&self.cuts[a.0])))?;
        let ([lower, upper], cut) = (self.sides[axis], self.along(axis, 0.5));
        let mut halves = [[lower, cut], [cut, upper]].map(|side| self.with_side(axis, side));
        halves.iter_mut().for_each(|half| half.cuts[axis] += 1);
        Some(halves)
    }
}

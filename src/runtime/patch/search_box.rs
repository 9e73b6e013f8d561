//! The boxes of a search by halving, in the coordinates of the spec, whose bounds may move.

use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::patch::Enclosed;
use super::runtime::patch::region::ROUNDING;

/// Where searches take an infinite range to end. Tenth powers still fit in a double there.
const FAR: f64 = 1e30;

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

//! A set of points at which the same faces meet.

use crate::runtime::patch::{Face, Patch, Side};
use crate::runtime::probe;

/// One stratum of one component.
///
/// In a box, `faces` lists the pinned coordinates. They differ where a bound uses earlier
/// coordinates: a triangle's vertex pins `u` at its maximum, yet its faces are `v_min` and `v_max`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stratum {
    /// As users write it: `interior`, `u_min,v_max` or `stick/u_min`.
    pub name: String,
    /// The component's position in the spec.
    pub component: usize,
    /// For each coordinate, the bound at which it is held. The others parametrise the stratum.
    pub pins: Vec<Option<Side>>,
    /// The inequalities that are active, in order: one for each pin, with independent gradients.
    pub faces: Vec<Face>,
}

impl Stratum {
    /// The coordinates that parametrise the stratum, in declared order.
    pub fn free(&self) -> Vec<usize> {
        (0..self.pins.len()).filter(|&i| self.pins[i].is_none()).collect()
    }

    /// All the coordinates of the point whose free coordinates have these values.
    pub fn point(&self, patch: &dyn Patch, free: &[f64]) -> Vec<f64> {
        assert_eq!(free.len(), self.free().len(), "one value for each free coordinate");
        let mut u = vec![0.0; self.pins.len()];
        let mut given = 0;
        for (i, pin) in self.pins.iter().enumerate() {
            u[i] = pin.map_or_else(|| free[given], |side| patch.bounds(i, &u)[side as usize]);
            given += usize::from(pin.is_none());
        }
        u
    }

    /// All the coordinates of the `index`th of a fixed sequence of generic points, which keep away
    /// from the stratum's own ends.
    pub fn sample(&self, patch: &dyn Patch, index: usize) -> Vec<f64> {
        probe::point(patch, |i| self.pins[i].map_or_else(|| probe::generic(index, i), Side::fraction))
    }
}

//! A set of points at which the same faces meet.

use crate::runtime::patch::{Face, Side};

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
}

//! A set of points at which the same faces meet.

use crate::runtime::patch::{Patch, Side, probe};
use crate::spec::{Component, Expr};

/// One stratum of one component: the faces that are active on it, and a chart of its own.
///
/// That chart holds some coordinates at a bound, and leaves the others free. In a plain box each face
/// holds its own coordinate. Not so where a bound uses earlier ones: a triangle's vertex holds `u` at
/// its maximum, yet its faces are `v_min` and `v_max`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stratum {
    /// As users write it: `interior`, `u_min,v_max` or `stick/u_min`.
    pub name: String,
    /// The component's position in the spec.
    pub component: usize,
    /// Positions in the component's faces, in order: one for each held coordinate, with independent gradients.
    pub faces: Vec<usize>,
    /// For each coordinate, the bound at which it is held.
    pub(super) pins: Vec<Option<Side>>,
}

impl Stratum {
    /// The dimension m of the component.
    pub fn dimension(&self) -> usize {
        self.pins.len()
    }

    /// The whole component, under this stratum's name.
    pub fn interior(&self) -> Self {
        Self { faces: Vec::new(), pins: vec![None; self.dimension()], ..self.clone() }
    }

    /// The coordinates that parametrise the stratum, in declared order.
    pub fn free(&self) -> Vec<usize> {
        (0..self.dimension()).filter(|&i| self.pins[i].is_none()).collect()
    }

    /// For each coordinate that is not free, its value in terms of the earlier ones.
    pub fn held<'c>(&self, component: &'c Component) -> Vec<Option<&'c Expr>> {
        let pairs = component.coordinates.iter().zip(&self.pins);
        pairs.map(|(coordinate, pin)| coordinate.bounds()[(*pin)? as usize]).collect()
    }

    /// All the coordinates of the point whose free coordinates have these values.
    pub fn point(&self, patch: &dyn Patch, free: &[f64]) -> Vec<f64> {
        assert_eq!(free.len(), self.free().len(), "one value for each free coordinate");
        let mut u = vec![0.0; self.dimension()];
        let mut given = 0;
        for (i, pin) in self.pins.iter().enumerate() {
            u[i] = pin.map_or_else(|| free[given], |side| patch.bounds(i, &u)[side as usize]);
            given += usize::from(pin.is_none());
        }
        u
    }

    /// All the coordinates of the point that lies `fraction(i)` of the way along each free range.
    pub fn point_along(&self, patch: &dyn Patch, fraction: impl Fn(usize) -> f64) -> Vec<f64> {
        probe::point(patch, |i| self.pins[i].map_or_else(|| fraction(i), Side::fraction))
    }

    /// All the coordinates of the `index`th of a fixed sequence of generic points, which keep away
    /// from the stratum's own ends.
    pub fn sample(&self, patch: &dyn Patch, index: usize) -> Vec<f64> {
        self.point_along(patch, |i| probe::generic(index, i))
    }
}

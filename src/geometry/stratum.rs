//! A set of points at which the same faces meet.

use crate::runtime::patch::{Patch, Side, probe};
use crate::spec::{Component, Expr};

/// One stratum of one component: the faces that are active on it, and a chart of its own.
///
/// Where constraints cut it out it has none, and a point is given by all its coordinates. On a box,
/// the chart holds some coordinates at a bound, and leaves the others free. In a plain box each face
/// holds its own coordinate. Not so where a bound uses earlier ones: a triangle's vertex holds `u` at
/// its maximum, yet its faces are `v_min` and `v_max`.
#[derive(Clone, Debug, PartialEq)]
pub struct Stratum {
    /// As users write it: `interior`, `u_min,v_max` or `stick/u_min`.
    pub name: String,
    /// The component's position in the spec.
    pub component: usize,
    /// Positions in the component's faces, in order. Their gradients are independent.
    pub faces: Vec<usize>,
    /// For each coordinate, the bound at which it is held.
    pub(super) pins: Vec<Option<Side>>,
    pub(super) dimension: usize,
    /// `None` on a box.
    pub found: Option<Found>,
}

/// What a search has found of a stratum that constraints cut out.
#[derive(Clone, Debug)]
pub struct Found {
    /// One or more generic points that have an expansion, those well inside the other faces first.
    pub points: Vec<Vec<f64>>,
    /// A length in the coordinates that the support is at least about as large as.
    pub extent: f64,
}

/// Two searches of one stratum may find different points.
impl PartialEq for Found {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A point that is given to about nine digits is off by up to `size` times its own size, plus `extent` times
/// that of the support. That has to stay below `most` of the support, apart from the `rounding` of doubles.
pub struct Tolerance {
    pub size: f64,
    pub extent: f64,
    pub most: f64,
    pub rounding: f64,
}

pub const TOLERANCE: Tolerance =
    Tolerance { size: 1e-8, extent: 1e-9, most: 1e-5, rounding: 16.0 * f64::EPSILON };

/// How far from a support of this `extent` a point of this `size` may be, and still stand for one on it.
pub fn tolerance(size: f64, extent: f64) -> f64 {
    f64::min(
        TOLERANCE.size * size + TOLERANCE.extent * extent,
        TOLERANCE.most * extent + TOLERANCE.rounding * size,
    )
}

impl Stratum {
    /// The dimension m of the component.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The dimension of the stratum itself.
    pub fn along(&self) -> usize {
        self.dimension - self.faces.len()
    }

    /// The whole component, under this stratum's name.
    pub fn interior(&self) -> Self {
        Self { faces: Vec::new(), pins: vec![None; self.pins.len()], ..self.clone() }
    }

    /// The coordinates by which a point of the stratum is given, in declared order.
    pub fn free(&self) -> Vec<usize> {
        (0..self.pins.len()).filter(|&i| self.pins[i].is_none()).collect()
    }

    /// For each coordinate that is not free, its value in terms of the earlier ones.
    pub fn held<'c>(&self, component: &'c Component) -> Vec<Option<&'c Expr>> {
        let pairs = component.coordinates.iter().zip(&self.pins);
        pairs.map(|(coordinate, pin)| coordinate.bounds()[(*pin)? as usize]).collect()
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

    /// All the coordinates of the point that lies `fraction(i)` of the way along each free range of a box.
    pub fn point_along(&self, patch: &dyn Patch, fraction: impl Fn(usize) -> f64) -> Vec<f64> {
        probe::point(patch, |i| self.pins[i].map_or_else(|| fraction(i), Side::fraction))
    }

    /// All the coordinates of the `index`th of a fixed sequence of generic points, which keep away
    /// from the stratum's own ends.
    pub fn sample(&self, patch: &dyn Patch, index: usize) -> Vec<f64> {
        match &self.found {
            Some(Found { points, .. }) => points[index % points.len()].clone(),
            None => self.point_along(patch, |i| probe::generic(index, i)),
        }
    }
}

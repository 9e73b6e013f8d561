//! What cancellation in a chart or a density does, beyond the rounding of any formula.

use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::linear::norm;
use super::{Domain, Image};

/// The rounding of a formula that does not cancel, relative to its size. Error estimates allow for it anyway.
pub const USUAL_ROUNDING: f64 = 16.0 * f64::EPSILON;

/// Bounds on what the chart's and the density's own cancellation does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rounding {
    /// The error in x.
    pub position: f64,
    /// The error in the density's factor, its usual part included.
    factor: f64,
    /// The error in the density's exponent.
    exponent: f64,
    /// The relative error in the tangents, and so in the volume element.
    pub volume: f64,
}

impl Rounding {
    /// The relative error in the mass per unit of the box, where the density's factor is `factor`.
    pub fn share(self, factor: f64) -> f64 {
        (self.density(factor) + self.volume).min(1.0)
    }

    /// The same for the density alone.
    pub fn density(self, factor: f64) -> f64 {
        let excess = self.factor - USUAL_ROUNDING * factor.abs();
        (self.exponent + if excess <= 0.0 { 0.0 } else { excess / factor.abs() }).min(1.0)
    }
}

impl Domain {
    /// What rounding may do on an image, beyond the usual.
    pub fn rounding(&self, image: &Image) -> Rounding {
        let sizes = image
            .position()
            .iter()
            .zip(&self.extents)
            .map(|(x, &extent)| if extent.is_finite() { extent } else { x.largest() });
        let total = |values: &[Enclosure]| values.iter().map(|value| value.rounding).sum::<f64>();
        let exponent = excess(image.exponent().rounding, 1.0 + image.exponent().largest());
        let mut volume = 0.0;
        for tangent in (0..self.rows.dimension).map(|axis| image.tangent(axis)) {
            let size = norm(tangent.iter().map(|x| x.largest())).max(f64::MIN_POSITIVE);
            volume += excess(total(tangent), size) / size;
        }
        Rounding {
            position: excess(total(image.position()), norm(sizes)),
            factor: image.factor().rounding,
            exponent,
            volume,
        }
    }
}

/// The part of `rounding` that is not usual for a value of this `size`.
fn excess(rounding: f64, size: f64) -> f64 {
    if rounding <= USUAL_ROUNDING * size { 0.0 } else { (rounding - USUAL_ROUNDING * size).min(f64::MAX) }
}

//! The outputs of a chart's program: numbers at a point, or enclosures on a box.

use super::runtime::field::metric;
use super::runtime::field::support::ChartRows;
use super::runtime::lanes::enclosure::{Enclosure, larger};
use super::runtime::linear::norm;

/// A chart's outputs.
#[derive(Clone)]
pub struct Outputs<T> {
    pub(super) rows: ChartRows,
    pub(super) per_volume: bool,
    pub(super) values: Vec<T>,
}

/// Their values at one point.
pub type Sample = Outputs<f64>;
/// Their enclosures on one box.
pub type Image = Outputs<Enclosure>;

impl<T: Copy> Outputs<T> {
    /// The point x.
    pub fn position(&self) -> &[T] {
        &self.values[self.rows.position()]
    }

    /// The derivative of x in one coordinate.
    pub fn tangent(&self, axis: usize) -> &[T] {
        &self.values[self.rows.tangent(axis)]
    }

    /// All the tangents, in order.
    pub fn tangents(&self) -> &[T] {
        &self.values[self.rows.tangents()]
    }

    /// The density's factor.
    pub fn factor(&self) -> T {
        self.values[self.rows.factor()]
    }

    /// The density's exponent.
    pub fn exponent(&self) -> T {
        self.values[self.rows.exponent()]
    }

    /// The exponent's derivative in one coordinate.
    pub fn slope(&self, axis: usize) -> T {
        self.values[self.rows.slope(axis)]
    }
}

impl Sample {
    /// The point x.
    pub fn into_point(mut self) -> Vec<f64> {
        self.values.truncate(self.rows.ambient);
        self.values
    }

    /// The mass per unit of the box, without the density's exponential.
    pub fn amplitude(&self) -> f64 {
        let ChartRows { dimension: m, ambient: d } = self.rows;
        if !self.per_volume || m == 0 {
            return self.factor();
        }
        let mut products = vec![0.0; m * m];
        metric::fill(&mut products, self.tangents(), m, d);
        self.factor() * metric::volume_element(&mut products, m)
    }

    /// The logarithm of the mass per unit of the box.
    pub fn log_density(&self) -> f64 {
        self.amplitude().ln() + self.exponent()
    }
}

impl Image {
    /// Hadamard's bound on the volume element.
    pub fn volume_ceiling(&self) -> f64 {
        (0..self.rows.dimension).map(|axis| norm(self.tangent(axis).iter().map(|x| x.largest()))).product()
    }

    /// The logarithm of a bound on the mass per unit of the box.
    pub fn log_ceiling(&self) -> f64 {
        let factor = self.factor().largest();
        let log_volume = if self.per_volume && factor > 0.0 { self.volume_ceiling().ln() } else { 0.0 };
        factor.ln() + log_volume + self.exponent().upper
    }

    /// Whether every output has finite bounds.
    pub fn is_bounded(&self) -> bool {
        self.values.iter().all(|value| value.width().is_finite())
    }

    /// The sum of the rough parts of all outputs, for comparing two boxes.
    pub fn total_rough(&self) -> f64 {
        if self.is_bounded() { self.values.iter().map(|value| value.rough).sum() } else { f64::INFINITY }
    }

    /// The share of the density and of the tangents that may not be smooth, on a bounded image.
    pub fn roughness(&self) -> f64 {
        // Samples say nothing of a factor that underflows.
        let underflow = f64::from(self.factor().largest() > 0.0 && self.factor().largest() < 1e-300);
        underflow + rough_share(&[self.factor()]) + self.exponent().rough + self.tangent_roughness()
    }

    /// The same for the tangents alone.
    pub fn tangent_roughness(&self) -> f64 {
        (0..self.rows.dimension).map(|axis| rough_share(self.tangent(axis))).sum()
    }

    /// How far the point x may be from a smooth function of the coordinates.
    pub fn position_rough(&self) -> f64 {
        self.position().iter().map(|x| x.rough).sum()
    }

    /// The least and the greatest distance from `y`.
    pub fn distances(&self, y: &[f64]) -> [f64; 2] {
        let mut squares = [0.0; 2];
        for (x, y) in self.position().iter().zip(y) {
            let [below, above] = [x.lower - y, y - x.upper];
            squares[0] += larger(larger(below, above), 0.0).powi(2);
            squares[1] += larger(-below, -above).powi(2);
        }
        squares.map(f64::sqrt)
    }
}

fn rough_share(vector: &[Enclosure]) -> f64 {
    let rough: f64 = vector.iter().map(|entry| entry.rough).sum();
    if rough == 0.0 { 0.0 } else { rough / norm(vector.iter().map(|entry| entry.largest())).max(rough) }
}

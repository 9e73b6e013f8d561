//! Vectors of plain numbers, and of lanes.

use std::borrow::Borrow;

use super::runtime::lanes::Lane;

/// Σ xᵢyᵢ, for vectors that are not empty.
#[inline(always)]
pub fn dot<V: Lane>(x: &[V], y: &[V]) -> V {
    let mut sum = x[0] * y[0];
    for (&x, &y) in x[1..].iter().zip(&y[1..]) {
        sum = x.fma(y, sum);
    }
    sum
}

/// ‖x‖.
pub fn norm(x: impl IntoIterator<Item: Borrow<f64>>) -> f64 {
    x.into_iter().map(|x| x.borrow() * x.borrow()).sum::<f64>().sqrt()
}

/// The largest entry in size.
pub fn max_norm(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |size, value| if value.abs() > size { value.abs() } else { size })
}

/// The axis with the largest value, and that value; (0, 0) if there is none.
pub fn argmax(values: impl IntoIterator<Item = (usize, f64)>) -> (usize, f64) {
    values.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((0, 0.0))
}

/// log(eᵃ + eᵇ).
pub fn log_sum(a: f64, b: f64) -> f64 {
    let top = a.max(b);
    if top.is_finite() { top + (a.min(b) - top).exp().ln_1p() } else { top }
}

/// x − y.
pub fn difference(x: &[f64], y: &[f64]) -> Vec<f64> {
    x.iter().zip(y).map(|(x, y)| x - y).collect()
}

/// ‖x − y‖.
pub fn distance(x: &[f64], y: &[f64]) -> f64 {
    norm(x.iter().zip(y).map(|(x, y)| x - y))
}

/// The Gram-Schmidt factors of a list of vectors.
#[derive(Default)]
pub struct Basis {
    units: Vec<Vec<f64>>,
    /// For each vector, its parts along the earlier units.
    parts: Vec<Vec<f64>>,
    /// For each vector, its distance from the span of the earlier ones.
    pub heights: Vec<f64>,
}

impl Basis {
    /// Orthonormalises `vectors`, in order.
    pub fn of(vectors: impl IntoIterator<Item = Vec<f64>>) -> Self {
        let mut basis = Self::default();
        for mut vector in vectors {
            basis.parts.push(basis.remove_from(&mut vector));
            let height = norm(&vector);
            basis.units.push(vector.iter().map(|x| if height > 0.0 { x / height } else { 0.0 }).collect());
            basis.heights.push(height);
        }
        basis
    }

    /// Leaves the part of `vector` that is normal to the span, and returns its parts along the units.
    pub fn remove_from(&self, vector: &mut [f64]) -> Vec<f64> {
        let remove = |unit: &Vec<f64>| {
            let part = dot(unit, vector);
            vector.iter_mut().zip(unit).for_each(|(x, unit)| *x -= part * unit);
            part
        };
        self.units.iter().map(remove).collect()
    }

    /// The shortest vector that has these `products` with one or more unit vectors. One that is nearly
    /// dependent on the earlier ones is passed over.
    pub fn least_norm(&self, products: &[f64]) -> Vec<f64> {
        let (mut weights, mut sum) = (Vec::new(), vec![0.0; self.units[0].len()]);
        for (j, product) in products.iter().enumerate() {
            let rest = product - self.parts[j].iter().zip(&weights).map(|(a, b)| a * b).sum::<f64>();
            weights.push(if self.heights[j] < 1e-13 { 0.0 } else { rest / self.heights[j] });
            sum.iter_mut().zip(&self.units[j]).for_each(|(sum, unit)| *sum += weights[j] * unit);
        }
        sum
    }

    /// The combination of the vectors that comes nearest to `target`.
    pub fn least_squares(&self, mut target: Vec<f64>) -> Vec<f64> {
        let mut weights = self.remove_from(&mut target);
        for j in (0..weights.len()).rev() {
            let weight = if self.heights[j] > 0.0 { weights[j] / self.heights[j] } else { 0.0 };
            weights[j] = weight;
            weights.iter_mut().zip(&self.parts[j]).for_each(|(earlier, part)| *earlier -= part * weight);
        }
        weights
    }
}

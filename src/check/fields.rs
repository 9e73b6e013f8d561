//! The five fields, in the one shape in which the check compares them.

use std::f64::consts::TAU;

use crate::harness::FlatFields;

/// The names of the coefficients, in the order of [`FlatFields`].
pub const NAMES: [&str; 5] = ["C", "L", "S", "H", "Sdot"];

/// The largest size among `values`, which is infinite if one is NaN.
pub fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, |most, x| if x.is_nan() { f64::INFINITY } else { most.max(x.abs()) })
}

/// The largest entry of each field.
pub fn sizes(fields: &FlatFields) -> [f64; 5] {
    fields.each_ref().map(|field| largest(field.iter().copied()))
}

/// The largest difference in each field.
pub fn distances(x: &FlatFields, y: &FlatFields) -> [f64; 5] {
    std::array::from_fn(|field| largest(x[field].iter().zip(&y[field]).map(|(x, y)| x - y)))
}

/// Σ σⁿ `coefficient(n)`, over n below `count`.
pub fn power_sum(count: usize, sigma: f64, coefficient: impl Fn(usize) -> f64) -> f64 {
    (0..count).rfold(0.0, |sum, n| sum * sigma + coefficient(n))
}

/// The same for each entry of each field.
pub fn summed(terms: &[FlatFields], sigma: f64) -> FlatFields {
    std::array::from_fn(|field| {
        let entry = |i: usize| power_sum(terms.len(), sigma, |n| terms[n][field][i]);
        (0..terms[0][field].len()).map(entry).collect()
    })
}

/// What log p lacks of the sum of the Lₙ, in dimension `ambient` and `codimension` k.
pub fn log_prefactor(ambient: usize, codimension: usize, sigma: f64) -> f64 {
    codimension as f64 * sigma.ln() + 0.5 * ambient as f64 * TAU.ln()
}

//! The five fields, in the one shape in which the check compares them.

use std::f64::consts::TAU;

pub use crate::harness::Fields;

/// The names of the coefficients, in the order of [`Fields`].
pub const NAMES: [&str; 5] = ["C", "L", "S", "H", "Sdot"];

/// The largest size among `values`, which is infinite if one is NaN.
pub fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, |most, x| if x.is_nan() { f64::INFINITY } else { most.max(x.abs()) })
}

/// The largest entry of each field.
pub fn sizes(fields: &Fields) -> [f64; 5] {
    fields.each_ref().map(|field| largest(field.iter().copied()))
}

/// The largest difference in each field.
pub fn distances(x: &Fields, y: &Fields) -> [f64; 5] {
    std::array::from_fn(|field| largest(x[field].iter().zip(&y[field]).map(|(x, y)| x - y)))
}

/// Σ σⁿ termₙ.
pub fn summed(terms: &[Fields], sigma: f64) -> Fields {
    std::array::from_fn(|field| {
        let entry = |i: usize| terms.iter().rfold(0.0, |sum, term| sum * sigma + term[field][i]);
        (0..terms[0][field].len()).map(entry).collect()
    })
}

/// What log p lacks of the sum of the Lₙ, in dimension `ambient` and `codimension` k.
pub fn log_prefactor(ambient: usize, codimension: usize, sigma: f64) -> f64 {
    codimension as f64 * sigma.ln() + 0.5 * ambient as f64 * TAU.ln()
}

/// How many sums [`add_moments`] keeps in dimension `d`.
pub fn moment_count(d: usize) -> usize {
    2 + 2 * d + d * (d + 1) / 2
}

/// Adds to `sums` `weight` times 1, ‖z‖², z, z‖z‖², and zᵢzⱼ for j ≤ i.
pub fn add_moments(sums: &mut [f64], weight: f64, z: &[f64]) {
    let (d, square) = (z.len(), z.iter().map(|z| z * z).sum::<f64>());
    (sums[0], sums[1]) = (sums[0] + weight, sums[1] + weight * square);
    for i in 0..d {
        sums[2 + i] += weight * z[i];
        sums[2 + d + i] += weight * z[i] * square;
        (0..=i).for_each(|j| sums[2 + 2 * d + i * (i + 1) / 2 + j] += weight * z[i] * z[j]);
    }
}

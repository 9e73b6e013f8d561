//! The five fields, in the one shape in which the check compares them.

use std::f64::consts::TAU;

/// The names of the coefficients, in the order of [`Fields`].
pub const NAMES: [&str; 5] = ["C", "L", "S", "H", "Sdot"];

/// C, L, S, H by rows, and Ṡ: the coefficients of one order, or sums of them. In a sum these are
/// σᵏ(2π)^(d/2) p, its logarithm, σs, σ²H and σ²ṡ.
pub type Fields = [Vec<f64>; 5];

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

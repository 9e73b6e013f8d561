//! Eigenvalues of small symmetric matrices, stored row by row.

use super::runtime::linear::max_norm;

/// A budget. The rotations converge quadratically, so a few sweeps are usual.
const MAX_SWEEPS: usize = 64;

/// A covariance in which an eigenvalue that errors have pushed below zero is raised to it.
pub fn semidefinite(covariance: &[f64], d: usize) -> Vec<f64> {
    if covariance.iter().all(|entry| entry.is_nan()) {
        return covariance.to_vec();
    }
    let (values, vectors) = eigen(covariance, d);
    // The margin keeps the sum below positive semidefinite in spite of its rounding.
    let least = 8.0 * f64::EPSILON * values.iter().fold(0.0, |most: f64, value| most.max(*value));
    let variance = |value: f64| if value < least { least } else { value };
    let entry = |entry: usize| {
        let terms = values.iter().zip(vectors.chunks(d));
        terms.map(|(&value, vector)| variance(value) * (vector[entry / d] * vector[entry % d])).sum()
    };
    (0..d * d).map(entry).collect()
}

/// The eigenvalues, in increasing order.
pub fn eigenvalues(matrix: &[f64], d: usize) -> Vec<f64> {
    let (mut values, _) = eigen(matrix, d);
    values.sort_by(f64::total_cmp);
    values
}

/// The eigenvalues of a symmetric matrix and its eigenvectors, as rows, by Jacobi's rotations.
pub fn eigen(matrix: &[f64], d: usize) -> (Vec<f64>, Vec<f64>) {
    let mut matrix = matrix.to_vec();
    let mut vectors: Vec<_> = (0..d * d).map(|entry| f64::from(entry % (d + 1) == 0)).collect();
    let negligible = 0.01 * f64::EPSILON * max_norm(&matrix);
    for _ in 0..MAX_SWEEPS {
        let mut is_diagonal = true;
        for (p, q) in (0..d).flat_map(|q| (0..q).map(move |p| (p, q))) {
            let coupling = matrix[p * d + q];
            if coupling.abs() > negligible {
                let ratio = (matrix[q * d + q] - matrix[p * d + p]) / (2.0 * coupling);
                let tangent = ratio.signum() / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
                let cosine = (tangent * tangent + 1.0).sqrt().recip();
                let rotate = |values: &mut [f64], i: usize, j: usize| {
                    (values[i], values[j]) = (
                        cosine * (values[i] - tangent * values[j]),
                        cosine * (values[j] + tangent * values[i]),
                    );
                };
                (0..d).for_each(|k| rotate(&mut matrix, p * d + k, q * d + k));
                (0..d).for_each(|k| rotate(&mut matrix, k * d + p, k * d + q));
                (0..d).for_each(|k| rotate(&mut vectors, p * d + k, q * d + k));
                (matrix[p * d + q], matrix[q * d + p], is_diagonal) = (0.0, 0.0, false);
            }
        }
        if is_diagonal {
            break;
        }
    }
    (matrix.into_iter().step_by(d + 1).collect(), vectors)
}

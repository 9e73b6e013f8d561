//! The metric JᵀJ of a chart, on lanes. Matrices are square, and stored row by row.

use super::runtime::lanes::Lane;
use super::runtime::linear::dot;

/// Writes the inner products of `m` tangents with `d` entries each.
#[inline(always)]
pub fn fill<V: Lane>(metric: &mut [V], tangents: &[V], m: usize, d: usize) {
    for i in 0..m {
        for j in 0..=i {
            metric[i * m + j] = dot(&tangents[i * d..][..d], &tangents[j * d..][..d]);
            metric[j * m + i] = metric[i * m + j];
        }
    }
}

/// The volume element √det, for m ≥ 1. Overwrites the metric.
#[inline(always)]
pub fn volume_element<V: Lane>(metric: &mut [V], m: usize) -> V {
    let mut determinant = metric[0];
    for k in 1..m {
        let pivot = metric[(k - 1) * (m + 1)].max(determinant.splat(f64::MIN_POSITIVE)).recip();
        for i in k..m {
            let multiple = -metric[i * m + k - 1] * pivot;
            for j in k..=i {
                metric[i * m + j] = multiple.fma(metric[j * m + k - 1], metric[i * m + j]);
            }
        }
        determinant = determinant * metric[k * (m + 1)];
    }
    determinant.abs().sqrt()
}

/// Inverts a positive definite matrix in place.
#[inline(always)]
pub fn invert<V: Lane>(metric: &mut [V], m: usize) {
    for k in 0..m {
        let pivot = metric[k * m + k].recip();
        metric[k * m + k] = pivot.splat(1.0);
        for entry in &mut metric[k * m..][..m] {
            *entry = *entry * pivot;
        }
        for i in 0..m {
            if i != k {
                let multiple = -metric[i * m + k];
                metric[i * m + k] = pivot.splat(0.0);
                for j in 0..m {
                    metric[i * m + j] = multiple.fma(metric[k * m + j], metric[i * m + j]);
                }
            }
        }
    }
}

/// For each coordinate, the distance between its level sets per unit of it.
pub fn heights(tangents: &[f64], m: usize, d: usize) -> Vec<f64> {
    let mut metric = vec![0.0; m * m];
    fill(&mut metric, tangents, m, d);
    invert(&mut metric, m);
    metric.iter().step_by(m + 1).map(|inverse| inverse.sqrt().recip()).collect()
}

//! The volumes that have closed forms in any dimension: those of an ellipsoid and of a simplex.

use std::f64::consts::PI;

use itertools::Itertools;
use nalgebra::{DMatrix, DVector};

use super::slacks::Slacks;
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::patch::region::middle;
use crate::spec::Instance;

/// The largest bound on the relative error with which a volume is used.
const ACCEPTED: f64 = 1e-8;

/// The logarithm of the area of the unit sphere in R^`n`.
pub fn log_sphere_area(n: usize) -> f64 {
    let lowest = if n % 2 == 1 { 2f64 } else { 2.0 * PI };
    lowest.ln() + (2 - n % 2..n).step_by(2).map(|k| (2.0 * PI / k as f64).ln()).sum::<f64>()
}

/// The logarithm of the volume of a component with no chart, if it is one of those and rounding allows.
pub fn log_volume(patch: Instance) -> Option<f64> {
    let component = patch.component;
    let degrees: Vec<u32> = component.constraints().map(|own| own.slack.degree()).collect::<Option<_>>()?;
    let (n, faces) = (component.coordinates.len(), component.faces.len());
    let (log_volume, error) = match degrees[..] {
        [2] if faces == 1 => ellipsoid(&Slacks::new(patch), n),
        _ if faces == component.dimension() + 1 && degrees.iter().all(|&degree| degree == 1) => {
            simplex(&Slacks::new(patch), n, faces)
        }
        _ => None,
    }?;
    (log_volume.is_finite() && error <= ACCEPTED).then_some(log_volume)
}

fn exactly(u: &DVector<f64>) -> Vec<Enclosure> {
    u.iter().map(|&u| Enclosure::exactly(u)).collect()
}

/// A matrix, and how far each entry may be from that of the constraints or move in a factorisation.
fn with_errors(n: usize, columns: impl Iterator<Item = Vec<Enclosure>>) -> [DMatrix<f64>; 2] {
    let entries = columns.flatten().collect_vec();
    let errors = entries.iter().map(|x| x.width() + n as f64 * f64::EPSILON * x.largest());
    [
        DMatrix::from_iterator(n, entries.len() / n, entries.iter().copied().map(middle)),
        DMatrix::from_iterator(n, entries.len() / n, errors),
    ]
}

/// The volume of c − (x − x₀)ᵀA(x − x₀) ≥ 0, and a first-order bound on its relative error.
fn ellipsoid(slacks: &Slacks, n: usize) -> Option<(f64, f64)> {
    let slope_at = |u: &DVector<f64>| slacks.gradient(0, &exactly(u));
    let at_origin = slope_at(&DVector::zeros(n));
    let column = |i: usize| {
        let moved = slope_at(&DVector::from_fn(n, |j, _| f64::from(i == j)));
        at_origin.iter().zip(moved).map(|(&before, after)| (before - after) * 0.5).collect()
    };
    let [form, errors] = with_errors(n, (0..n).map(column));
    let factors = form.cholesky()?;
    let centre =
        factors.solve(&DVector::from_iterator(n, at_origin.iter().map(|&slope| middle(slope) / 2.0)));
    let (level, half) = (slacks.values(&exactly(&centre))[0], n as f64 / 2.0);
    let log_ball = log_sphere_area(n) - (n as f64).ln();
    let error = factors.inverse().abs().dot(&errors) + half * level.width() / level.lower.abs();
    Some((log_ball + half * middle(level).ln() - factors.ln_determinant() / 2.0, error))
}

/// The same for m + 1 flat `faces` in the plane that flat equalities leave.
///
/// All slacks but the first are coordinates, in which the first is c − Σ λⱼsⱼ. So there the volume is cᵐ/(m! Π λⱼ).
fn simplex(slacks: &Slacks, n: usize, faces: usize) -> Option<(f64, f64)> {
    let origin = exactly(&DVector::zeros(n));
    let [gradients, errors] = with_errors(n, (0..=n).map(|index| slacks.gradient(index, &origin)));
    let (factors, m) = (gradients.columns(1, n).lu(), faces - 1);
    let inverse = factors.try_inverse()?;
    let rates = -&inverse * gradients.column(0);
    let rate_errors = inverse.abs() * (errors.column(0) + errors.columns(1, n) * rates.abs());
    let (mut level, mut level_error) = (0.0, 0.0);
    for (index, value) in slacks.values(&origin).into_iter().enumerate() {
        let (rate, rate_error) =
            index.checked_sub(1).map_or((1.0, f64::EPSILON), |j| (rates[j], rate_errors[j]));
        level += rate * middle(value);
        level_error += rate_error * value.largest() + rate.abs() * value.width();
    }
    let log_jacobian: f64 = factors.u().diagonal().iter().map(|pivot| pivot.abs().ln()).sum();
    let normals = gradients.columns(faces, n - m);
    let log_normals = (normals.transpose() * normals).cholesky()?.ln_determinant() / 2.0;
    let log_sides: f64 = (0..m).map(|j| (level / rates[j] / (j + 1) as f64).ln()).sum();
    let side_errors: f64 = (0..m).map(|j| rate_errors[j] / rates[j].abs() + level_error / level.abs()).sum();
    let error = inverse.transpose().abs().dot(&errors.columns(1, n)) + side_errors;
    (level > 0.0).then_some((log_sides + log_normals - log_jacobian, error))
}

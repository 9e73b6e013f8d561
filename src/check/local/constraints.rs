//! The constraints that hold on a stratum, to first order, and Newton's method on them.

use nalgebra::{DMatrix, DVector};

use crate::check::arithmetic::tape::Tape;
use crate::check::arithmetic::walk::{Dual, Walk};
use crate::runtime::patch::probe;
use crate::spec::Instance;

/// The most steps of Newton's method.
const STEPS: usize = 40;

/// After a step of this part of the support's extent, the next would be lost in rounding.
const LAST_STEP: f64 = 1e-9;

/// Each row is a value, and then its gradient in the coordinates.
pub struct Linearised {
    pub chart: DMatrix<f64>,
    /// The slacks of some faces, and then those of the equalities.
    pub gaps: DMatrix<f64>,
}

pub fn linearise(instance: Instance, faces: &[usize], u: &[f64]) -> Linearised {
    let mut tape = Tape::new::<f64>();
    // Approaching from inside settles the sign of anything that vanishes on a face.
    let inside = probe::point(&instance, |_| 0.5);
    let path: Vec<_> =
        u.iter().zip(inside).map(|(&u, to)| vec![tape.constant(u), tape.constant(to - u)]).collect();
    let mut walk = Walk::new(&mut tape, instance, &path, 2);
    let (gaps, chart) = (walk.gaps(faces), walk.x);
    let matrix = |rows: &[Dual]| {
        DMatrix::from_fn(rows.len(), u.len() + 1, |i, j| {
            let series = if j == 0 { &rows[i].value } else { &rows[i].slopes[j - 1] };
            tape.value(series[0]).expect("the tape has no input")
        })
    };
    Linearised { chart: matrix(&chart), gaps: matrix(&gaps) }
}

/// A point near `start` that is on these `faces`, meets the equalities and is beyond no other face.
/// `extent` is a length in the coordinates that the support is at least about as large as.
pub fn settled(instance: Instance, faces: &[usize], start: &[f64], extent: f64) -> Option<Vec<f64>> {
    let mut u = DVector::from_row_slice(start);
    for _ in 0..STEPS {
        let gaps = linearise(instance, faces, u.as_slice()).gaps;
        let gradients = gaps.columns(1, u.len());
        let step = gradients.tr_mul(&(gradients * gradients.transpose()).cholesky()?.solve(&gaps.column(0)));
        u -= &step;
        if step.norm() <= LAST_STEP * extent + 16.0 * f64::EPSILON * u.norm() {
            let mut all = instance.component.faces.iter().enumerate();
            let is_within = all
                .all(|(i, face)| faces.contains(&i) || instance.value(&face.slack, u.as_slice(), &[]) >= 0.0);
            return is_within.then(|| u.as_slice().to_vec());
        }
    }
    None
}

//! Local components, turned into vectors and matrices of R^d.

use crate::algebra::Ring;
use crate::algebra::matrix::{self, Matrix};
use crate::geometry::{Frame, LocalModel};

pub fn ambient_vector<R: Ring>(
    ring: &mut R,
    frame: &Frame<R::Element>,
    local: &[R::Element],
) -> Vec<R::Element> {
    let basis = frame.basis(ring);
    matrix::combination(ring, local, &basis, frame.ambient)
}

/// The matrix with these `local` components, which hold H₀ with the weight `leading`: 1 for H₀
/// itself, 0 for a later coefficient, and 1/σ² for the sum.
pub fn ambient_matrix<R: Ring>(
    ring: &mut R,
    frame: &Frame<R::Element>,
    model: &LocalModel<R::Element>,
    local: &[Vec<R::Element>],
    leading: &R::Element,
) -> Matrix<R::Element> {
    let (basis, d) = (frame.basis(ring), frame.ambient);
    let mut local = local.to_vec();
    if frame.codimension() > 1 {
        // H₀ has −I on all of R^d in place of −P_N, so the tangent projector is added back.
        let mut projector = matrix::identity(ring, model.dimension());
        for (row, correlations) in projector[model.along..].iter_mut().zip(&model.correlation) {
            row[model.along..].clone_from_slice(correlations);
        }
        let minus = ring.neg(leading);
        for (row, projector) in local.iter_mut().zip(&projector) {
            let sum = matrix::reduced(ring, row, &minus, projector);
            row[..sum.len()].clone_from_slice(&sum);
        }
    }
    let half: Matrix<_> = local.iter().map(|row| matrix::combination(ring, row, &basis, d)).collect();
    let mut result = Matrix::<R::Element>::new();
    for (i, weights) in matrix::transposed(&basis).iter().enumerate() {
        let mirrored = result.iter().map(|row| row[i].clone());
        let tails: Matrix<_> = half.iter().map(|row| row[i..].to_vec()).collect();
        result.push(mirrored.chain(matrix::combination(ring, weights, &tails, d - i)).collect());
    }
    result
}

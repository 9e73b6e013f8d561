//! The support near one point, with the chart gone.

use crate::algebra::matrix::{Matrix, transposed};
use crate::algebra::{Ring, Series};

/// Everything that an expansion depends on, as Taylor series in t = (t_S, τ).
///
/// The support is the graph of f over its tangent space. The first `along` variables are orthonormal
/// along the stratum, and τⱼ = nⱼ·(X − x) follows the inward normal of face j. An expansion to order N
/// needs f and g through degree N + 1, and the amplitude through degree N.
#[derive(Clone, Debug)]
pub struct LocalModel<E> {
    /// The dimension of the stratum.
    pub along: usize,
    /// How many directions each of the last variables along it stands for, as their length. Others stand for one.
    pub multiplicities: Vec<usize>,
    /// R, with Rᵢⱼ = nᵢ·nⱼ.
    pub correlation: Matrix<E>,
    /// R⁻¹.
    pub precision: Matrix<E>,
    /// The components of the normal part f = O(t²) of X − x, on any orthonormal vectors that span it.
    pub normal: Vec<Series<E>>,
    /// gⱼ = O(t²): face j is τⱼ ≥ gⱼ(t).
    pub faces: Vec<Series<E>>,
    /// The mass per unit of tangent volume, relative to that at x, is `factor`·exp(`log_amplitude`).
    /// A polynomial density stays short in the first, and an exponential one in the second.
    pub factor: Series<E>,
    pub log_amplitude: Series<E>,
}

impl<E: Clone> LocalModel<E> {
    /// The dimension m of the support.
    pub fn dimension(&self) -> usize {
        self.along + self.faces.len()
    }

    /// How many directions a variable along the stratum stands for.
    pub fn multiplicity(&self, variable: usize) -> usize {
        (variable + self.multiplicities.len())
            .checked_sub(self.along)
            .map_or(1, |last| self.multiplicities[last])
    }

    /// The faces, in groups that are at right angles to each other.
    pub fn blocks<R: Ring<Element = E>>(&self, ring: &R) -> Vec<Vec<usize>> {
        let mut blocks: Vec<Vec<usize>> = Vec::new();
        for (j, row) in self.correlation.iter().enumerate() {
            let linked = blocks.extract_if(.., |block| block.iter().any(|&i| !ring.is_zero(&row[i])));
            let mut block: Vec<_> = linked.flatten().chain([j]).collect();
            block.sort_unstable();
            blocks.push(block);
        }
        blocks
    }

    /// The log of the graph's volume element, ½ log det(I + ∇fᵀ∇f) in orthonormal variables.
    pub fn log_volume_element<R: Ring<Element = E>>(&self, ring: &mut R) -> Series<E> {
        let (m, top) = (self.dimension(), self.log_amplitude.top());
        let gradients: Matrix<_> =
            self.normal.iter().map(|f| (0..m).map(|i| f.derivative(ring, i)).collect()).collect();
        // The inverse metric of t is I ⊕ R, which raises an index.
        let mut raised = gradients.clone();
        for (gradient, raised) in gradients.iter().zip(&mut raised) {
            for (row, entry) in self.correlation.iter().zip(&mut raised[self.along..]) {
                *entry = Series::combination(ring, row.iter().zip(&gradient[self.along..]), top);
            }
        }
        // det(I + AᵀB) = det(I + BAᵀ), so the smaller of the two matrices serves.
        let is_wide = self.normal.len() <= m;
        let [left, right] = [gradients, raised].map(|rows| if is_wide { rows } else { transposed(&rows) });
        let mut entry =
            |x: &[Series<E>], y: &[Series<E>]| Series::dot(ring, &x.iter().zip(y).collect::<Vec<_>>(), top);
        let excess = left.iter().map(|x| right.iter().map(|y| entry(x, y)).collect()).collect();
        let half = ring.fraction(1, 2);
        log_determinant(ring, excess, top).scale(ring, &half)
    }
}

/// log det(I + `excess`) through degree `top`, for a matrix of Taylor series that vanish at the origin.
pub(super) fn log_determinant<R: Ring>(
    ring: &mut R,
    mut excess: Matrix<Series<R::Element>>,
    top: usize,
) -> Series<R::Element> {
    let mut sum = Series::zero(top);
    while let Some(mut last) = excess.pop() {
        let diagonal = last.swap_remove(excess.len());
        let pivot = Series::one(ring, top).add(ring, &diagonal);
        for row in &mut excess {
            let multiple = row.swap_remove(last.len()).divide(ring, &pivot);
            for (entry, other) in row.iter_mut().zip(&last) {
                let change = multiple.mul(ring, other);
                *entry = entry.sub(ring, &change);
            }
        }
        let log = pivot.log(ring);
        sum = sum.add(ring, &log);
    }
    sum
}

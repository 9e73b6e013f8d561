//! The orthonormal frame at a point of a stratum, and the linear variables that go with it.

use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Analytic, Ring};

/// Up to this dimension a cross product costs less than a step of Gram-Schmidt.
const CROSS_PRODUCT_LIMIT: usize = 3;

/// Vectors in R^d, one to a row.
#[derive(Clone, Debug)]
pub struct Frame<E> {
    /// d, the length of each vector.
    pub ambient: usize,
    /// S: orthonormal, along the stratum.
    pub along: Matrix<E>,
    /// C: orthonormal, along the support and across the stratum.
    pub across: Matrix<E>,
    /// N, where the support has codimension one.
    pub normal: Option<Vec<E>>,
    /// The inward unit normal nⱼ of each face.
    pub inward: Matrix<E>,
    /// The vectors vⱼ in the span of C with nᵢ·vⱼ = δᵢⱼ. At a right-angled corner vⱼ = nⱼ = Cⱼ.
    pub dual: Matrix<E>,
    /// Upper triangular, with ξ = `whitening`·t to first order, for t = (t_S, τ).
    pub whitening: Matrix<E>,
    /// The volume that the tangents span.
    pub volume: E,
}

/// Which way the normal of a hypersurface points.
pub enum Orientation<E> {
    /// ±1, as the tangents are oriented like the chart's own or not. The normal then completes those.
    Sign(E),
    /// To the side of this vector.
    Toward(Vec<E>),
}

impl<E: Clone> Frame<E> {
    /// The frame of the `tangents` ∂X/∂ξ, of which the first `along` follow the stratum and the rest
    /// point inward.
    pub fn new<R: Analytic<Element = E>>(
        ring: &mut R,
        tangents: &[Vec<E>],
        along: usize,
        ambient: usize,
        orientation: &Orientation<E>,
    ) -> Self {
        let m = tangents.len();
        let (basis, triangle) = orthonormalised(ring, tangents);
        let volume = (0..m).fold(ring.integer(1), |volume, i| ring.mul(&volume, &triangle[i][i]));
        let normal = (ambient == m + 1).then(|| match orientation {
            Orientation::Sign(sign) => cross_product(ring, &basis, sign),
            Orientation::Toward(side) => {
                orthonormalised(ring, &[&basis[..], std::slice::from_ref(side)].concat()).0.swap_remove(m)
            }
        });
        let mut whitening = matrix::inverse(ring, &triangle);
        let (mut inward, mut dual) = (Vec::new(), Vec::new());
        // Row j of the inverse is the gradient of ξⱼ. Taken relative to its diagonal, it is a unit
        // vector at a right angle, with no root to take.
        let gradients = whitening.clone();
        for j in along..m {
            let gradient = matrix::scaled(ring, &triangle[j][j], &gradients[j]);
            let square = matrix::inner(ring, &gradient, &gradient);
            let length = ring.length(&square);
            let inverse = ring.recip(&length);
            let unit = matrix::scaled(ring, &inverse, &gradient);
            inward.push(matrix::combination(ring, &unit, &basis, ambient));

            let steepness = ring.mul(&length, &gradients[j][j]);
            let column: Vec<_> = (along..m).map(|i| ring.mul(&triangle[i][j], &steepness)).collect();
            dual.push(matrix::combination(ring, &column, &basis[along..], ambient));
            for (row, gradient) in whitening.iter_mut().zip(&gradients) {
                row[j] = matrix::inner(ring, &gradient[along..], &column);
            }
        }
        let (along, across) = (basis[..along].to_vec(), basis[along..].to_vec());
        Self { ambient, along, across, normal, inward, dual, whitening, volume }
    }

    /// The codimension k of the support.
    pub fn codimension(&self) -> usize {
        self.ambient - self.along.len() - self.across.len()
    }

    /// The vectors to which local components refer: S, the duals, then N or, for k ≥ 2, the axes of R^d.
    pub fn basis<R: Ring<Element = E>>(&self, ring: &mut R) -> Matrix<E> {
        let normal = match &self.normal {
            Some(normal) => vec![normal.clone()],
            None if self.codimension() > 1 => matrix::identity(ring, self.ambient),
            None => Vec::new(),
        };
        [self.along.clone(), self.dual.clone(), normal].concat()
    }
}

/// Gram-Schmidt: orthonormal rows Q and an upper triangular U, with vectorⱼ = Σᵢ Uᵢⱼ Qᵢ.
fn orthonormalised<R: Analytic>(
    ring: &mut R,
    vectors: &[Vec<R::Element>],
) -> (Matrix<R::Element>, Matrix<R::Element>) {
    let mut basis: Matrix<R::Element> = Vec::new();
    let mut triangle = matrix::identity(ring, vectors.len());
    for (j, vector) in vectors.iter().enumerate() {
        if j + 1 == vector.len() && j < CROSS_PRODUCT_LIMIT {
            // The last vector of a full basis follows from the others up to its sign, with no root.
            let one = ring.integer(1);
            let normal = cross_product(ring, &basis, &one);
            let height = matrix::inner(ring, &normal, vector);
            let sign;
            (triangle[j][j], sign) = size_and_sign(ring, &height);
            (0..j).for_each(|i| triangle[i][j] = matrix::inner(ring, &basis[i], vector));
            basis.push(matrix::scaled(ring, &sign, &normal));
            continue;
        }
        let mut rest = vector.clone();
        for (i, unit) in basis.iter().enumerate() {
            triangle[i][j] = matrix::inner(ring, unit, &rest);
            rest = matrix::reduced(ring, &rest, &triangle[i][j], unit);
        }
        let square = matrix::inner(ring, &rest, &rest);
        triangle[j][j] = ring.length(&square);
        let inverse = ring.recip(&triangle[j][j]);
        basis.push(matrix::scaled(ring, &inverse, &rest));
    }
    (basis, triangle)
}

/// |x| and x/|x|, for a value that vanishes nowhere on the stratum.
pub(super) fn size_and_sign<R: Analytic>(ring: &mut R, x: &R::Element) -> (R::Element, R::Element) {
    let square = ring.mul(x, x);
    let size = ring.length(&square);
    let sign = ring.quotient(x, &size);
    (size, sign)
}

/// The unit vector that completes d − 1 orthonormal `rows` to a frame whose determinant is `orientation`.
fn cross_product<R: Ring>(
    ring: &mut R,
    rows: &[Vec<R::Element>],
    orientation: &R::Element,
) -> Vec<R::Element> {
    let cofactor = |column: usize| {
        let minor: Matrix<_> = rows.iter().map(|row| [&row[..column], &row[column + 1..]].concat()).collect();
        let minor = matrix::determinant(ring, &minor);
        let signed = if (rows.len() + column) % 2 == 1 { ring.neg(&minor) } else { minor };
        ring.mul(orientation, &signed)
    };
    (0..=rows.len()).map(cofactor).collect()
}

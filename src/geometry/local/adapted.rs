//! Variables ξ about a site in which each face is a coordinate plane, and the equalities hold.
//!
//! ξ holds variables along the stratum, and then the slack of each face.

use itertools::Itertools;

use super::Site;
use super::frame::size_and_sign;
use super::jets::Jets;
use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Analytic, Monomial, Series, Substitution};

/// The change of variables to first order. The slacks of the equalities follow ξ here.
pub(super) struct Linear<E> {
    /// ∂u/∂ξ, with a row for each coordinate.
    inverse: Matrix<E>,
    /// ∂ξ/∂u, with the size and the sign of its determinant.
    pub gradients: Matrix<E>,
    pub stretch: E,
    pub orientation: E,
    /// That of each face and then each equality, at the site.
    pub slacks: Vec<E>,
}

impl<E: Clone> Linear<E> {
    pub fn new<R: Analytic<Element = E>>(ring: &mut R, site: &Site<E>, is_on_faces: bool) -> Self {
        let n = site.coordinates.len();
        let variables = (0..n).map(|i| Series::variable(ring, i, 1)).collect_vec();
        let series = slacks(ring, site, &variables, 1);
        let slacks = series.iter().map(|slack| slack.value(ring)).collect_vec();
        let rows = jacobian(ring, &series, n);
        if site.component.is_constrained() {
            let vanishing = &slacks[if is_on_faces { 0 } else { site.faces.len() }..];
            let reflected = Reflected::new(ring, &rows, site.faces.len(), vanishing, n);
            return reflected.into_linear(ring, rows, site.faces.len(), slacks);
        }
        // On a box the free coordinates serve along the stratum.
        let units = matrix::identity(ring, n);
        let gradients = site.free.iter().map(|&i| units[i].clone()).chain(rows).collect_vec();
        let determinant = matrix::determinant(ring, &gradients);
        let (stretch, orientation) = size_and_sign(ring, &determinant);
        Self { inverse: matrix::inverse(ring, &gradients), gradients, stretch, orientation, slacks }
    }

    /// The step in the coordinates that raises the slack of the last equality alone.
    pub fn outward(&self) -> Vec<E> {
        self.inverse.iter().filter_map(|row| row.last().cloned()).collect()
    }

    /// u − u₀ as a function of ξ, through degree `top`.
    pub fn steps<R: Analytic<Element = E>>(
        &self,
        ring: &mut R,
        site: &Site<E>,
        top: usize,
    ) -> Vec<Series<E>> {
        let linear = self.inverse.iter().map(|row| Series::linear(ring, row, top)).collect_vec();
        let bends = slacks(ring, site, &linear, top)
            .iter()
            .map(|x| x.filtered(|term| term.degree() > 1))
            .collect_vec();
        let m = site.component.dimension();
        let mut wanted = (0..m).map(|i| Series::variable(ring, i, top)).collect_vec();
        wanted.resize(linear.len(), Series::zero(top));
        // The linear variables ζ at which the slacks are as wanted. Each round gains a degree.
        let mut solved = wanted.clone();
        for degree in 2..=top {
            let mut substitution = Substitution::new(solved.clone(), degree);
            for (variable, bend) in (site.along()..).zip(&bends) {
                let bend = substitution.apply(ring, bend.terms().filter(|term| term.0.degree() <= degree));
                solved[variable] = wanted[variable].sub(ring, &bend);
            }
        }
        self.inverse.iter().map(|row| Series::combination(ring, row.iter().zip(&solved), top)).collect()
    }
}

/// The slacks of the site's faces and then of the equalities, where the coordinates have moved by `steps`.
fn slacks<R: Analytic>(
    ring: &mut R,
    site: &Site<R::Element>,
    steps: &[Series<R::Element>],
    top: usize,
) -> Vec<Series<R::Element>> {
    let u = site.moved(ring, steps);
    let mut jets = Jets::new(ring, site.spec, &site.parameters, &u, top);
    site.constraints().map(|constraint| constraint.slack.interpret(&mut jets)).collect()
}

/// The first derivatives of each function, in a row.
pub(super) fn jacobian<R: Analytic>(
    ring: &mut R,
    functions: &[Series<R::Element>],
    variables: usize,
) -> Matrix<R::Element> {
    let row =
        |f: &Series<_>| (0..variables).map(|i| f.coefficient(ring, 1, &Monomial::variable(i))).collect();
    functions.iter().map(row).collect()
}

/// Some gradients, those of the equalities first, on an orthonormal basis made by Householder's reflections.
///
/// No pivot can vanish, so it serves at every point. Nothing differentiates it, so it may jump between them.
struct Reflected<E> {
    /// The first of them span the gradients, and the rest run along the stratum.
    basis: Matrix<E>,
    /// Upper triangular with a positive diagonal: gradient a is Σ `triangle[b][a]`·`basis[b]`.
    triangle: Matrix<E>,
    /// The determinant of `basis`.
    orientation: E,
}

impl<E: Clone> Reflected<E> {
    /// `rows` has the gradients of so many `faces` first. The values in `vanishing` are zero at the site.
    fn new<R: Analytic<Element = E>>(
        ring: &mut R,
        rows: &[Vec<E>],
        faces: usize,
        vanishing: &[E],
        n: usize,
    ) -> Self {
        let rows = [&rows[faces..], &rows[..faces]].concat();
        let triangle = cholesky(ring, &rows, vanishing);
        let (mut basis, mut orientation) = (matrix::identity(ring, n), ring.integer(1));
        for (a, row) in rows.iter().enumerate() {
            let mut mirror = basis[a..].iter().map(|unit| matrix::inner(ring, unit, row)).collect_vec();
            let side = ring.side(&mirror[0]);
            let lead = ring.mul(&side, &triangle[a][a]);
            mirror[0] = ring.add(&mirror[0], &lead);
            // Written with the mirror's own length, the reflection is orthogonal as an identity.
            let (two, square) = (ring.integer(2), matrix::inner(ring, &mirror, &mirror));
            let (factor, normal) =
                (ring.quotient(&two, &square), matrix::combination(ring, &mirror, &basis[a..], n));
            for (unit, share) in basis[a..].iter_mut().zip(matrix::scaled(ring, &factor, &mirror)) {
                *unit = matrix::reduced(ring, unit, &share, &normal);
            }
            let turn = ring.neg(&side);
            basis[a] = matrix::scaled(ring, &turn, &basis[a]);
            orientation = ring.mul(&orientation, &side);
        }
        Self { basis, triangle, orientation }
    }

    fn into_linear<R: Analytic<Element = E>>(
        self,
        ring: &mut R,
        rows: Matrix<E>,
        faces: usize,
        slacks: Vec<E>,
    ) -> Linear<E> {
        let (count, n) = (rows.len(), self.basis.len());
        let (spanning, along) = self.basis.split_at(count);
        let inverse = matrix::inverse(ring, &self.triangle);
        let mut duals = inverse.iter().map(|row| matrix::combination(ring, row, spanning, n)).collect_vec();
        duals.rotate_left(count - faces);
        let stretch = (0..count).fold(ring.integer(1), |product, a| ring.mul(&product, &self.triangle[a][a]));
        // The order goes from equalities, faces and the rest to the reverse.
        let swaps = count * along.len() + faces * (count - faces);
        let orientation = if swaps % 2 == 1 { ring.neg(&self.orientation) } else { self.orientation };
        let inverse = matrix::transposed(&[along, &duals].concat());
        Linear { inverse, gradients: [along, &rows].concat(), stretch, orientation, slacks }
    }
}

/// The upper triangular U for which UᵀU holds the inner products of `rows`. A product that is a multiple of
/// a `vanishing` value is zero, which shows the right angle between a circle and a line through its centre.
fn cholesky<R: Analytic>(
    ring: &mut R,
    rows: &[Vec<R::Element>],
    vanishing: &[R::Element],
) -> Matrix<R::Element> {
    let mut columns: Matrix<R::Element> = Vec::new();
    for (a, row) in rows.iter().enumerate() {
        let mut column = Vec::new();
        for (b, earlier) in rows[..=a].iter().enumerate() {
            let mut product = matrix::inner(ring, row, earlier);
            if b < a && vanishing.iter().any(|zero| ring.is_multiple(&product, zero)) {
                product = ring.integer(0);
            }
            let known = matrix::inner(ring, &column, columns.get(b).unwrap_or(&column));
            let rest = ring.sub(&product, &known);
            column.push(if b < a { ring.quotient(&rest, &columns[b][b]) } else { ring.length(&rest) });
        }
        column.resize(rows.len(), ring.integer(0));
        columns.push(column);
    }
    matrix::transposed(&columns)
}

//! One point of a stratum, with its frame and with the variables in which the check integrates.
//!
//! To first order the variables v move the point by Σ vᵢEᵢ. The first Eᵢ are the frame along the stratum.
//! The others are the unit edges of the tangent cone, so that the support is exactly vⱼ ≥ 0 in those.
//! Each equality adds a direction off the support, along which it is solved.

use nalgebra::{DMatrix, DVector};

use super::constraints::{Linearised, linearise};
use crate::check::arithmetic::pivots::pivots_first;
use crate::geometry::Stratum;
use crate::harness::Point;
use crate::runtime::patch::Patch;
use crate::spec::Instance;

#[derive(Clone)]
pub struct BasePoint<'a> {
    pub instance: Instance<'a>,
    pub stratum: &'a Stratum,
    pub u: Vec<f64>,
    pub x: DVector<f64>,
    /// The columns of S, then of C.
    frame: DMatrix<f64>,
    /// The unit normal of a hypersurface.
    normal: Option<DVector<f64>>,
    /// The directions Eᵢ, as columns.
    pub axes: DMatrix<f64>,
    /// ∂u/∂v at the point, and then for each equality the step that raises its slack alone, by 1.
    pub steps: DMatrix<f64>,
    /// ∂(gap of face j)/∂vⱼ, everywhere.
    pub gap_rates: Vec<f64>,
    /// The lengths of the shortest and the longest range of a coordinate, were the chart linear.
    /// An infinite range counts as 1. Under constraints, each range is the extent that was found.
    pub extents: [f64; 2],
    /// The size of the numbers whose rounding blurs the position.
    pub magnitude: f64,
}

impl<'a> BasePoint<'a> {
    /// `None` where the chart has no tangent space, or the faces do not meet at the point `u`.
    pub fn new(instance: Instance<'a>, stratum: &'a Stratum, u: Vec<f64>) -> Option<Self> {
        let (n, m, along) = (u.len(), stratum.dimension(), stratum.along());
        let Linearised { chart, gaps } = linearise(instance, &stratum.faces, &u);
        let (x, jacobian, gradients) =
            (chart.column(0).into_owned(), chart.columns(1, n), gaps.columns(1, n));
        let extent = stratum.found.as_ref().map(|found| found.extent);
        let width =
            |i: usize| extent.unwrap_or_else(|| instance.bounds(i, &u)[1] - instance.bounds(i, &u)[0]);
        let slack = 1e-12 * u.iter().map(|u| u.abs()).sum::<f64>();
        // The slack of a side of the box is a length in the coordinates. That of a constraint has any scale.
        let allowed =
            |j: usize| extent.map_or(slack, |extent| (slack + 1e-12 * extent) * gradients.row(j).norm());
        if (0..gaps.nrows()).any(|j| gaps[(j, 0)].abs() > allowed(j)) {
            return None;
        }

        // The local coordinates are the free ones, then the gaps. By the implicit function theorem, the inverse
        // of their Jacobian holds the tangents.
        let free = match extent {
            Some(_) => pivots_first(gradients.into_owned()).split_off(n - along),
            None => stratum.free(),
        };
        let local = DMatrix::from_fn(n, n, |i, j| match free.get(i) {
            Some(&coordinate) => f64::from(coordinate == j),
            None => gradients[(i - along, j)],
        });
        let mut steps = local.try_inverse()?;
        let tangents = jacobian * steps.columns(0, m);
        let frame = gram_schmidt(tangents.clone());
        let triangle = (frame.transpose() * tangents).upper_triangle();
        let mut axes = DMatrix::identity(m, m);
        let mut gap_rates = Vec::new();
        for j in along..m {
            let edge = triangle.view((along, j), (m - along, 1));
            axes.view_mut((along, j), edge.shape()).copy_from(&edge.normalize());
            gap_rates.push(edge.norm().recip());
        }
        let within = steps.columns(0, m) * triangle.solve_upper_triangular(&axes)?;
        steps.columns_mut(0, m).copy_from(&within);
        for j in m..n {
            // At right angles to the stratum, the way back to the support is shortest.
            let drift = frame.columns(0, along).tr_mul(&(jacobian * steps.column(j)));
            steps.set_column(j, &(steps.column(j) - within.columns(0, along) * drift));
        }
        if !steps.iter().chain(&x).all(|entry| entry.is_finite()) {
            return None;
        }

        let speed = |i: usize| jacobian.column(i).norm();
        let lengths = (0..n).filter(|&i| width(i) > slack).map(|i| width(i) * speed(i));
        let lengths = lengths.map(|length| if length.is_finite() { length } else { 1.0 });
        let extents = [f64::min, f64::max].map(|pick| lengths.clone().reduce(pick).unwrap_or(1.0));
        let magnitude = x.norm() + (0..n).map(|i| u[i].abs() * speed(i)).sum::<f64>();
        let normal = (x.len() == m + 1).then(|| match n == m {
            true => right_handed_normal(&gram_schmidt(jacobian.into_owned())),
            false => gram_schmidt(jacobian * &steps).column(m).into_owned(),
        });
        let axes = &frame * axes;
        Some(Self { instance, stratum, u, x, frame, normal, axes, steps, gap_rates, extents, magnitude })
    }

    /// The values of the stratum's own coordinates.
    pub fn at(&self) -> Vec<f64> {
        self.stratum.free().into_iter().map(|i| self.u[i]).collect()
    }

    /// The dimension of the stratum.
    pub fn along(&self) -> usize {
        self.stratum.along()
    }

    /// The codimension k of the support.
    pub fn codimension(&self) -> usize {
        self.x.len() - self.stratum.dimension()
    }

    /// The part of an ambient vector that is not along the stratum.
    pub fn across(&self, vector: &DVector<f64>) -> DVector<f64> {
        let along = self.frame.columns(0, self.along());
        vector - along * along.tr_mul(vector)
    }

    /// A unit vector that points into the support, or off it if the stratum has no faces.
    pub fn inward(&self) -> Option<DVector<f64>> {
        let direction = match (self.gap_rates.len(), &self.normal) {
            (0, Some(normal)) => normal.clone(),
            (0, None) if self.codimension() == 0 => return None,
            (0, None) => farthest_from(&self.frame),
            (faces, _) => self.axes.columns(self.along(), faces).column_sum(),
        };
        Some(direction.normalize())
    }

    /// Whether `values` are x and then the vectors of the frame, up to rounding.
    pub fn has_frame(&self, values: &[f64]) -> bool {
        let (point, vectors) = values.split_at(self.x.len());
        let mut frame = self.frame.iter().chain(self.normal.iter().flatten()).copied().collect::<Vec<_>>();
        if vectors.len() != frame.len() {
            return false;
        }
        if self.stratum.found.is_some() && self.along() > 0 {
            // Any orthonormal basis will do along the stratum: take the one that the given vectors suggest.
            let own = self.frame.columns(0, self.along());
            let given = DMatrix::from_column_slice(own.nrows(), own.ncols(), &vectors[..own.len()]);
            frame[..own.len()].copy_from_slice(gram_schmidt(own * own.tr_mul(&given)).as_slice());
        }
        let allowed = 1e-10 * (self.magnitude + self.extents[0]);
        point.iter().zip(&self.x).all(|(got, want)| (got - want).abs() <= allowed)
            && vectors.iter().zip(frame).all(|(got, want)| (got - want).abs() <= 1e-8)
    }

    /// This point with the offset `w`, as a generated crate takes them: in the frame if k ≤ 1.
    pub fn arguments(&self, w: &DVector<f64>, sigma: f64) -> Point {
        let across = self.frame.column_iter().skip(self.along()).map(|column| column.dot(w));
        let in_frame = across.chain(self.normal.as_ref().map(|normal| normal.dot(w)));
        let offset = if self.codimension() > 1 { w.as_slice().to_vec() } else { in_frame.collect() };
        Point { at: self.at(), offset, sigma }
    }
}

fn gram_schmidt(mut columns: DMatrix<f64>) -> DMatrix<f64> {
    for j in 0..columns.ncols() {
        // The second pass removes what rounding left of the earlier columns.
        for _ in 0..2 {
            let (earlier, column) = (columns.columns(0, j), columns.column(j));
            let rest = column - earlier * earlier.tr_mul(&column);
            columns.set_column(j, &rest.normalize());
        }
    }
    columns
}

/// The longest normal part of a coordinate axis, for orthonormal `columns`.
fn farthest_from(columns: &DMatrix<f64>) -> DVector<f64> {
    let normal = DMatrix::identity(columns.nrows(), columns.nrows()) - columns * columns.transpose();
    normal.column(normal.diagonal().imax()).into_owned()
}

fn right_handed_normal(tangents: &DMatrix<f64>) -> DVector<f64> {
    let normal = farthest_from(tangents).normalize();
    let mut basis = tangents.clone().insert_column(tangents.ncols(), 0.0);
    basis.set_column(tangents.ncols(), &normal);
    normal * basis.determinant().signum()
}

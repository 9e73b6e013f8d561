//! One point of a stratum, with its frame and with the variables in which the check integrates.
//!
//! To first order the variables v move the point by Σ vᵢEᵢ. The first Eᵢ are the frame along the stratum.
//! The others are the unit edges of the tangent cone, so that the support is exactly vⱼ ≥ 0 in those.

use nalgebra::{DMatrix, DVector};

use crate::check::arithmetic::tape::Tape;
use crate::check::arithmetic::walk::{Dual, Walk};
use crate::geometry::Stratum;
use crate::harness::Point;
use crate::runtime::patch::{Patch, probe};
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
    /// ∂u/∂v at the point.
    pub steps: DMatrix<f64>,
    /// ∂(gap of face j)/∂vⱼ, everywhere.
    pub gap_rates: Vec<f64>,
    /// The lengths of the shortest and the longest range of a coordinate, were the chart linear.
    /// An infinite range counts as 1.
    pub extents: [f64; 2],
    /// The size of the numbers whose rounding blurs the position.
    pub magnitude: f64,
}

impl<'a> BasePoint<'a> {
    /// `None` where the chart has no tangent space, or the faces do not meet at the point `u`.
    pub fn new(instance: Instance<'a>, stratum: &'a Stratum, u: Vec<f64>) -> Option<Self> {
        let (m, free) = (u.len(), stratum.free());
        let (chart, gaps) = linearise(instance, stratum, &u);
        let (x, jacobian) = (chart.column(0).into_owned(), chart.columns(1, m));
        let width = |i: usize| instance.bounds(i, &u)[1] - instance.bounds(i, &u)[0];
        let slack = 1e-12 * u.iter().map(|u| u.abs()).sum::<f64>();
        if gaps.column(0).iter().any(|gap| gap.abs() > slack) {
            return None;
        }

        // The local coordinates are the free ones, then the gaps.
        let local = DMatrix::from_fn(m, m, |i, j| match free.get(i) {
            Some(&coordinate) => f64::from(coordinate == j),
            None => gaps[(i - free.len(), j + 1)],
        });
        let from_local = local.try_inverse()?;
        let tangents = jacobian * &from_local;
        let frame = gram_schmidt(tangents.clone());
        let triangle = (frame.transpose() * tangents).upper_triangle();
        let mut axes = DMatrix::identity(m, m);
        let mut gap_rates = Vec::new();
        for j in free.len()..m {
            let edge = triangle.view((free.len(), j), (m - free.len(), 1));
            axes.view_mut((free.len(), j), edge.shape()).copy_from(&edge.normalize());
            gap_rates.push(edge.norm().recip());
        }
        let steps = from_local * triangle.solve_upper_triangular(&axes)?;
        if !steps.iter().chain(&x).all(|entry| entry.is_finite()) {
            return None;
        }

        let speed = |i: usize| jacobian.column(i).norm();
        let lengths = (0..m).filter(|&i| width(i) > slack).map(|i| width(i) * speed(i));
        let lengths = lengths.map(|length| if length.is_finite() { length } else { 1.0 });
        let extents = [f64::min, f64::max].map(|pick| lengths.clone().reduce(pick).unwrap_or(1.0));
        let magnitude = x.norm() + (0..m).map(|i| u[i].abs() * speed(i)).sum::<f64>();
        let normal = (x.len() == m + 1).then(|| right_handed_normal(&gram_schmidt(jacobian.into_owned())));
        let axes = &frame * axes;
        Some(Self { instance, stratum, u, x, frame, normal, axes, steps, gap_rates, extents, magnitude })
    }

    /// The values of the stratum's own coordinates.
    pub fn at(&self) -> Vec<f64> {
        self.stratum.free().into_iter().map(|i| self.u[i]).collect()
    }

    /// The dimension of the stratum.
    pub fn along(&self) -> usize {
        self.u.len() - self.gap_rates.len()
    }

    /// The codimension k of the support.
    pub fn codimension(&self) -> usize {
        self.x.len() - self.u.len()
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
        let frame = self.frame.iter().chain(self.normal.iter().flatten());
        let allowed = 1e-10 * (self.magnitude + self.extents[0]);
        point.iter().zip(&self.x).all(|(got, want)| (got - want).abs() <= allowed)
            && vectors.len() == frame.clone().count()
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

/// The chart and the gaps of the faces: each row is a value, then its gradient.
fn linearise(instance: Instance, stratum: &Stratum, u: &[f64]) -> (DMatrix<f64>, DMatrix<f64>) {
    let mut tape = Tape::new::<f64>();
    // Approaching from inside settles the sign of anything that vanishes on a face.
    let inside = probe::point(&instance, |_| 0.5);
    let path: Vec<_> =
        u.iter().zip(inside).map(|(&u, to)| vec![tape.constant(u), tape.constant(to - u)]).collect();
    let mut walk = Walk::new(&mut tape, instance, &path, 2);
    let (gaps, chart) = (walk.gaps(&stratum.faces), walk.x);
    let matrix = |rows: &[Dual]| {
        DMatrix::from_fn(rows.len(), u.len() + 1, |i, j| {
            let series = if j == 0 { &rows[i].value } else { &rows[i].slopes[j - 1] };
            tape.value(series[0]).expect("the tape has no input")
        })
    };
    (matrix(&chart), matrix(&gaps))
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

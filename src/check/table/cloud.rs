//! The measure near a base point as weighted points, from which the fields follow at any offset.

use nalgebra::{DMatrix, DVector};

use crate::check::arithmetic::tape::Visit;
use crate::check::global::iterated::{iterated, mass_and_position};
use crate::check::global::{Gaussian, RATIOS, ScaledComponent, weighted_points};
use crate::check::local::BasePoint;
use crate::check::moments::{add_moments, fields, moment_count};
use crate::harness::FlatFields;
use crate::runtime::gauss::legendre_on;
use crate::runtime::linear::norm;

/// On a box, the reach in σ and the nodes in each coordinate of the two clouds.
const WINDOWS: [(f64, usize); 2] = [(11.5, 72), (13.0, 96)];

/// Under constraints a cloud is the rule for a Gaussian of this many σ, which covers those at all the offsets.
const WIDENING: f64 = 1.4;

/// The relative errors that the two such rules aim at.
const AIMS: [f64; 2] = [1e-9, 1e-10];

pub struct Cloud {
    masses: Vec<f64>,
    /// (X − x)/σ, one to a column.
    points: DMatrix<f64>,
    /// The part of its mass that the rule itself has in doubt.
    pub doubt: f64,
}

impl Cloud {
    /// A coarse cloud and a fine one, whose difference is the noise, for offsets about `middle`.
    pub fn pair(
        base: &BasePoint,
        component: ScaledComponent,
        sigma: f64,
        middle: &DVector<f64>,
    ) -> [Self; 2] {
        if base.stratum.found.is_some() {
            return [0, 1]
                .map(|i| Self::under_constraints(base, component, sigma, middle, AIMS[i], RATIOS[i]));
        }
        WINDOWS.map(|(reach, nodes)| Self::on_box(base, component.factor.logarithm, sigma, reach, nodes))
    }

    fn under_constraints(
        base: &BasePoint,
        component: ScaledComponent,
        sigma: f64,
        middle: &DVector<f64>,
        aim: f64,
        ratio: f64,
    ) -> Self {
        let (d, y) = (base.x.len(), &base.x + sigma * middle);
        let kernel = Gaussian { y: y.as_slice(), sigma: WIDENING * sigma };
        let (cells, doubt) = weighted_points(component, kernel, aim, ratio);
        let log_volume = base.stratum.dimension() as f64 * sigma.ln();
        let (mut masses, mut points) = (Vec::new(), Vec::new());
        for cell in cells {
            for (mass, z) in cell.masses.iter().zip(cell.offsets.chunks(d)) {
                // This takes the kernel out again.
                masses.push(mass * (cell.log_unit + 0.5 * norm(z).powi(2) - log_volume).exp());
                points.extend(z.iter().zip(middle).map(|(z, middle)| WIDENING * z + middle));
            }
        }
        Self { points: DMatrix::from_vec(d, masses.len(), points), masses, doubt }
    }

    /// Covers `reach`·σ around the base point, with `nodes` nodes in each coordinate.
    fn on_box(base: &BasePoint, log_factor: f64, sigma: f64, reach: f64, nodes: usize) -> Self {
        let (m, d) = (base.u.len(), base.x.len());
        let spread = &base.steps
            * base.axes.tr_mul(&base.axes).try_inverse().expect("the axes are independent")
            * base.steps.transpose();
        let line = |i: usize, [lower, upper]: [f64; 2]| {
            let half = reach * sigma * spread[(i, i)].sqrt();
            let (from, to) = (lower.max(base.u[i] - half), upper.min(base.u[i] + half));
            // The part that an end cuts off may come back across a seam, at the other end.
            let wraps = base.stratum.free().contains(&i)
                && (from == lower || to == upper)
                && upper - lower < 4.0 * half;
            let (from, to) = if wraps { (lower, upper) } else { (from, to) };
            // A face cuts the window short, and with it the nodes that are needed.
            let share = (0.25 + 0.75 * (to - from) / (2.0 * half)).min(1.0);
            legendre_on((nodes as f64 * share) as usize, from, to).filter(|_| from < to).collect()
        };
        let rule =
            |visit: Visit| iterated(base.instance, &line, &mut Vec::new(), 1.0 / sigma.powi(m as i32), visit);
        let (weights, rows) = mass_and_position(base.instance, -log_factor, true).sample(rule);
        let masses = weights.iter().zip(&rows[0]).map(|(weight, mass)| weight * mass).collect();
        let points = DMatrix::from_fn(d, weights.len(), |i, j| (rows[i + 1][j] - base.x[i]) / sigma);
        Self { masses, points, doubt: 0.0 }
    }

    /// The fields at the offset `w`.
    pub fn fields(&self, w: &DVector<f64>) -> FlatFields {
        let d = w.len();
        let (mut sums, mut z) = (vec![0.0; moment_count(d)], vec![0.0; d]);
        for (point, mass) in self.points.as_slice().chunks(d).zip(&self.masses) {
            z.iter_mut().zip(point.iter().zip(w.as_slice())).for_each(|(z, (x, w))| *z = x - w);
            let square: f64 = z.iter().map(|z| z * z).sum();
            if square > 200.0 {
                continue;
            }
            add_moments(&mut sums, mass * (-0.5 * square).exp(), &z);
        }
        fields(&sums, d, 1).remove(0)
    }
}

//! The derivatives of a blurred solid, by the divergence theorem.
//!
//! Inside, σ²H is of the order of σ², and a covariance less I has few of its digits. For a quadratic
//! density, ∫ z f G = ∫ ∇f G − ∮ n f G leaves only the mass and integrals over the boundary, which do not cancel.

use conejet::runtime::field::domain::{Domain, with_side};
use conejet::runtime::patch::probe;
use conejet::runtime::patch::topology::{FaceKind, Topology};
use nalgebra::{DMatrix, DVector};

use super::boxes::Survey;
use super::grid::{Grid, rules};
use super::{Gaussian, Moments};

/// A component of full dimension whose density per unit of volume is (1, x)ᵀ `form` (1, x).
pub struct QuadraticSolid {
    form: DMatrix<f64>,
    topology: Topology,
}

impl QuadraticSolid {
    /// Fits the form to the density, and is `None` unless they agree to rounding.
    pub fn of(domain: &Domain) -> Option<Self> {
        let (support, d) = (&*domain.support, domain.rows.ambient);
        if domain.sides.len() != d || !support.is_per_volume() {
            return None;
        }
        let samples: Vec<_> = (0..200)
            .map(|index| probe::image(support, &probe::point(support, |axis| probe::spread(index, axis))))
            .map(|(x, density)| (DVector::from(x).insert_row(0, 1.0), density))
            .collect();
        let pairs: Vec<_> = (0..=d).flat_map(|a| (0..=a).map(move |b| (a, b))).collect();
        let monomial = |row: usize, k: usize| samples[row].0[pairs[k].0] * samples[row].0[pairs[k].1];
        let monomials = DMatrix::from_fn(samples.len(), pairs.len(), monomial);
        let densities = DVector::from_iterator(samples.len(), samples.iter().map(|sample| sample.1));
        let factors = monomials.clone().qr();
        let fit = factors.r().solve_upper_triangular(&factors.q().tr_mul(&densities))?;
        let mut lower = DMatrix::zeros(d + 1, d + 1);
        pairs.iter().zip(&fit).for_each(|(&pair, &coefficient)| lower[pair] = coefficient / 2.0);
        ((monomials * &fit - &densities).norm() < 1e-13 * densities.norm())
            .then(|| Self { form: &lower + lower.transpose(), topology: support.topology() })
    }

    /// Calls `visit` with z, and with the outward normal times G, the weight and σ, on the boundary.
    fn boundary(&self, domain: &Domain, at: &Gaussian, mut visit: impl FnMut(DVector<f64>, DVector<f64>)) {
        let (d, mut grid, mut survey) = (at.y.len(), Grid::default(), Survey::new(at.y, at.sigma));
        survey.top = at.top;
        for (face, _) in self.topology.iter().filter(|&(_, kind)| kind == FaceKind::Boundary) {
            let (axis, side) = (face.coordinate, face.side as usize);
            let whole = with_side(&domain.sides, axis, [domain.sides[axis][side]; 2]);
            for sides in survey.gentle(vec![(domain, whole)]).remove(0) {
                for node in 0..grid.cover(domain, &rules(&sides)) {
                    let z = DVector::from_fn(d, |a, _| (grid.row(a)[node] - at.y[a]) / at.sigma);
                    let tangent = |a, i| grid.row(domain.rows.tangent(i).start + a)[node];
                    let jacobian = DMatrix::from_fn(d, d, tangent);
                    let weight = grid.weights[node] * (-z.norm_squared() / 2.0 - at.top).exp();
                    let size = [-1.0, 1.0][side] * at.sigma * weight * jacobian.determinant().abs();
                    visit(z, size * jacobian.try_inverse().unwrap().row(axis).transpose());
                }
            }
        }
    }

    /// The moments about y, given the `mass`, unless the density is nearly zero there.
    pub fn moments(&self, domain: &Domain, mass: f64, at: &Gaussian) -> Option<Moments> {
        let (d, y) = (at.y.len(), DVector::from_column_slice(at.y).insert_row(0, 1.0));
        // The density, as a function of z, is level + slope·z + zᵀ bend z/2.
        let (level, slope) = (y.dot(&(&self.form * &y)), 2.0 * at.sigma * self.form.rows(1, d) * &y);
        let bend = 2.0 * at.sigma * at.sigma * self.form.view((1, 1), (d, d));
        let mut lost = Moments::zero(d);
        self.boundary(domain, at, |z, normal| {
            let gradient = &slope + &bend * &z;
            let density = level + z.dot(&(&slope + &gradient)) / 2.0;
            lost.mass += normal.dot(&(&slope + &gradient)) / 2.0;
            lost.first += density * &normal + &bend * &normal;
            lost.second += &gradient * normal.transpose() + density * &normal * z.transpose();
            lost.third += (bend.trace() - density) * &normal + normal.dot(&(gradient + density * &z)) * z;
        });
        let volume = (mass + lost.mass) / (level + bend.trace() / 2.0);
        (level > slope.norm()).then(|| Moments {
            mass,
            first: volume * slope - lost.first,
            second: volume * bend - lost.second,
            third: -lost.third,
        })
    }
}

//! A separate rule for the true fields: no enclosures, no series, no error estimate and many more nodes.
//!
//! Boxes are halved until samples show the exponent to be gentle on them, and then get 20 nodes a side.
//! This is sound for the examples, which hide nothing between samples.

mod boxes;
mod by_parts;
mod grid;

use conejet::program::field::components;
use conejet::runtime::field::domain::Domain;
use conejet::runtime::linear::norm;
use conejet::spec::Spec;
use nalgebra::{DMatrix, DVector};

use self::boxes::Survey;
use self::by_parts::QuadraticSolid;
use self::grid::Grid;

/// log p, σs, σ²H and σ²ṡ.
pub type Scaled = [Vec<f64>; 4];

/// Below this σ, rounding hides the Hessian inside a solid from a plain rule.
const SMALL_SIGMA: f64 = 0.01;
/// Within this many σ of the support, moments are taken about y.
const NEAR: f64 = 4.0;

pub struct Judge(Vec<Component>);

struct Component {
    domain: Domain,
    scale: f64,
    solid: Option<QuadraticSolid>,
}

/// The integrand is the density times exp(−‖z‖²/2 − `top`), with z = (x − y)/σ and ζ = z − `centre`.
struct Gaussian<'a> {
    y: &'a [f64],
    sigma: f64,
    centre: Vec<f64>,
    top: f64,
}

/// The integrals of 1, ζ, ζζᵀ − I and ζ(‖ζ‖² − d − 2).
struct Moments {
    mass: f64,
    first: DVector<f64>,
    second: DMatrix<f64>,
    third: DVector<f64>,
}

impl Moments {
    fn zero(d: usize) -> Self {
        Self { mass: 0.0, first: DVector::zeros(d), second: DMatrix::zeros(d, d), third: DVector::zeros(d) }
    }

    fn add(&mut self, weight: f64, other: &Self) {
        self.mass += weight * other.mass;
        self.first += weight * &other.first;
        self.second += weight * &other.second;
        self.third += weight * &other.third;
    }

    fn fields(&self, gaussian: &Gaussian) -> Scaled {
        let (mean, second) = (&self.first / self.mass, &self.second / self.mass);
        let hessian = &second - &mean * mean.transpose();
        let third = &self.third / self.mass - &mean * second.trace() - 2.0 * &hessian * &mean;
        let score = mean + DVector::from_column_slice(&gaussian.centre);
        let score_dot = third + 2.0 * &hessian * &score;
        let log_width = (std::f64::consts::TAU.sqrt() * gaussian.sigma).ln();
        let log_density = gaussian.top + self.mass.ln() - score.len() as f64 * log_width;
        [&[log_density], score.as_slice(), hessian.as_slice(), score_dot.as_slice()].map(Vec::from)
    }
}

/// The absolute error of a sum in which z is rounded, as where I is taken from a covariance.
pub fn rounding(y: &[f64], sigma: f64) -> f64 {
    1e-13 + 2.0 * f64::EPSILON * (1.0 + norm(y)) / sigma
}

impl Judge {
    pub fn new(spec: &Spec) -> Self {
        let component = |(support, log_scale): (_, f64)| {
            let domain = Domain::of(support);
            Component { solid: QuadraticSolid::of(&domain), domain, scale: log_scale.exp() }
        };
        Self(components(spec, None).unwrap().into_iter().map(component).collect())
    }

    /// The fields, and the share of [`rounding`] that their derivatives have.
    pub fn fields(&self, y: &[f64], sigma: f64) -> (Scaled, f64) {
        let (d, far, mut grid) = (y.len(), norm(y) + 15.0 * sigma + 30.0, Grid::default());
        let whole = |Component { domain, .. }: &Component| {
            domain
                .sides
                .iter()
                .map(|side| side.map(|end| if end.is_finite() { end } else { far.copysign(end) }))
                .collect()
        };
        let mut survey = Survey::new(y, sigma);
        let boxes = survey.gentle(self.0.iter().map(|part| (&part.domain, whole(part))).collect());
        let is_near = norm(&survey.peak) < NEAR;
        let centre = if is_near { vec![0.0; d] } else { survey.peak.clone() };
        let gaussian = Gaussian { y, sigma, centre, top: survey.top };

        let (mut all, mut rounded_mass) = (Moments::zero(d), 0.0);
        for (Component { domain, scale, solid }, boxes) in self.0.iter().zip(boxes) {
            let mut moments = Moments::zero(d);
            boxes.iter().for_each(|sides| moments.add(1.0, &grid.moments(domain, sides, &gaussian)));
            let solid = solid.as_ref().filter(|_| is_near && sigma < SMALL_SIGMA && moments.mass > 0.0);
            match solid.and_then(|solid| solid.moments(domain, moments.mass, &gaussian)) {
                Some(by_parts) => moments = by_parts,
                None => rounded_mass += scale * moments.mass,
            }
            all.add(*scale, &moments);
        }
        (all.fields(&gaussian), rounding(y, sigma) * rounded_mass / all.mass)
    }
}

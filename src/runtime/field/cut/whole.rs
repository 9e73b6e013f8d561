//! The chart of a component with constraints, on its whole box.

use super::piece::Volume;
use super::runtime::field::constraints::{Constraints, Outline};
use super::runtime::field::domain::{Domain, Span};
use super::runtime::field::metric;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::linear::{max_norm, norm};

/// Tangents count as constant, and their products as those of unit vectors, to this share.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// Whether bounds are no wider than the rounding of one number.
pub fn is_constant(values: Enclosure) -> bool {
    values.width().is_finite() && values.width() <= ROUNDING * values.largest()
}

pub struct Whole {
    pub domain: Domain,
    pub outline: Outline,
    /// `None` unless the chart is affine.
    pub affine: Option<Affine>,
}

/// The chart x = `origin` + Σ uᵢ·tangentᵢ.
pub struct Affine {
    pub origin: Vec<f64>,
    /// One after another.
    pub tangents: Vec<f64>,
    /// The inverse of the matrix of their products.
    pub inverse_metric: Vec<f64>,
    is_isometric: bool,
}

impl Affine {
    fn of(domain: &Domain) -> Option<Self> {
        let (n, d) = (domain.rows.dimension, domain.rows.ambient);
        let image = domain.image(vec![[f64::NEG_INFINITY, f64::INFINITY]; n]);
        if !image.tangents().iter().copied().all(is_constant) || image.position().iter().any(|x| x.jumps) {
            return None;
        }
        let (sample, mut products) = (domain.at(vec![0.0; n]), vec![0.0; n * n]);
        metric::fill(&mut products, sample.tangents(), n, d);
        let excess: Vec<_> =
            products.iter().enumerate().map(|(entry, x)| x - f64::from(entry % (n + 1) == 0)).collect();
        metric::invert(&mut products, n);
        Some(Self {
            tangents: sample.tangents().to_vec(),
            origin: sample.into_point(),
            inverse_metric: products,
            is_isometric: max_norm(&excess) <= ROUNDING,
        })
    }
}

impl Whole {
    pub fn new(domain: Domain, outline: Outline) -> Self {
        Self { affine: Affine::of(&domain), domain, outline }
    }

    pub fn constraints(&self) -> &dyn Constraints {
        self.domain.support.constraints().expect("it has an outline")
    }

    /// Where the pieces are to have their volume element.
    pub(super) fn volume(&self) -> Volume {
        let is_isometric = self.affine.as_ref().is_some_and(|affine| affine.is_isometric);
        if is_isometric || !self.domain.support.is_per_volume() {
            Volume::InFactor
        } else {
            Volume::OfTangents
        }
    }

    /// The most points of the support that can share the values of m coordinates, if Bézout's theorem tells.
    pub fn sheets(&self) -> Option<f64> {
        self.outline.degree.map(f64::from)
    }

    /// The logarithm of a bound on the mass in a finite box, where the support has at most so many `sheets`.
    ///
    /// Its volume is at most that of its shadows on all the planes of m coordinates, each counted that often.
    pub fn log_mass_ceiling(&self, sides: &[Span], sheets: f64) -> f64 {
        let (image, m) = (self.domain.image(sides.iter().copied()), self.outline.dimension());
        if image.factor().largest() == 0.0 {
            return f64::NEG_INFINITY;
        }
        // For each k, the sum of the products of k widths, in units of the widest.
        let widest = sides.iter().map(|side| side[1] - side[0]).fold(f64::MIN_POSITIVE, f64::max);
        let mut shadows = vec![0.0; m + 1];
        shadows[0] = 1.0;
        for side in sides {
            (1..=m).rev().for_each(|k| shadows[k] += shadows[k - 1] * (side[1] - side[0]) / widest);
        }
        let speed = match self.volume() {
            Volume::InFactor => 1.0,
            Volume::OfTangents => norm(image.tangents().iter().map(|entry| entry.largest())),
        };
        let log_volume = (sheets * shadows[m]).ln() + m as f64 * (widest * speed).ln();
        let log_mass = image.factor().largest().ln() + image.exponent().upper + log_volume;
        if log_mass.is_nan() { f64::INFINITY } else { log_mass }
    }
}

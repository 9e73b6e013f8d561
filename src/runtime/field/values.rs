//! The fields at one point, and those that Tweedie's formulas derive from them.

use std::f64::consts::TAU;

use super::runtime::field::cause::Cause;
use super::runtime::field::clean::{CleanMoments, LEAST_VARIANCE};
use super::runtime::field::eigen::{eigenvalues, semidefinite};
use super::runtime::field::posterior::Posterior;
use super::runtime::field::quantity::Quantity;
use super::runtime::field::request::{Method, Noise};
use super::runtime::linear::{distance, max_norm};

/// The law of y = αX + σZ at one point. Matrices are given row by row.
#[derive(Clone, Debug)]
pub struct Fields {
    /// The method that gave the values.
    pub method: Method,
    /// The largest relative error in any field.
    pub error_estimate: f64,
    /// Whether that is within the tolerance. If not, the values are not to be relied on.
    pub converged: bool,
    /// Why it is not, if it is not.
    pub cause: Option<Cause>,
    pub(super) noise: Noise,
    /// Its values are followed by y/α.
    pub(super) posterior: Posterior,
    /// The denoiser and the covariance, where they do not follow from the others.
    pub(super) clean: Option<Box<CleanMoments>>,
}

impl Fields {
    fn dimension(&self) -> usize {
        self.posterior.rows.ambient
    }

    /// log p.
    pub fn log_density(&self) -> f64 {
        self.posterior.log_mass() - self.dimension() as f64 * (TAU.sqrt() * self.noise.sigma).ln()
    }

    /// s = ∇ log p.
    pub fn score(&self) -> impl ExactSizeIterator<Item = f64> {
        self.posterior.score().iter().map(|entry| entry / self.noise.sigma)
    }

    /// H = ∇² log p.
    pub fn hessian(&self) -> impl ExactSizeIterator<Item = f64> {
        self.posterior.hessian().iter().map(|entry| entry / (self.noise.sigma * self.noise.sigma))
    }

    /// ∂s/∂σ, at fixed y and α.
    pub fn score_dot(&self) -> impl ExactSizeIterator<Item = f64> {
        self.posterior.score_dot().iter().map(|entry| entry / (self.noise.sigma * self.noise.sigma))
    }

    /// E[X | y] = (y + σ²s)/α.
    pub fn denoiser(&self) -> impl ExactSizeIterator<Item = f64> {
        let y = &self.posterior.values[self.posterior.rows.total()..];
        let tweedie = move |a: usize| y[a] + self.noise.sigma / self.noise.alpha * self.posterior.score()[a];
        (0..y.len()).map(move |a| self.clean.as_ref().map_or_else(|| tweedie(a), |clean| clean.mean[a]))
    }

    /// Cov(X | y), in which errors may have left a negative eigenvalue.
    pub(super) fn raw_covariance(&self) -> impl Iterator<Item = f64> {
        let (d, variance) = (self.dimension(), (self.noise.sigma / self.noise.alpha).powi(2));
        (0..d).flat_map(move |a| {
            (0..d).map(move |b| match &self.clean {
                Some(clean) => clean.covariance[a * d + b],
                None => variance * (f64::from(a == b) + self.posterior.hessian()[a * d + b]),
            })
        })
    }

    /// Counts as an error how far these fields are from `other`, which should be the same.
    pub(super) fn confirm(&mut self, other: &Self, diameter: f64, tolerance: f64) {
        let gap = |quantity: Quantity, floor: f64| {
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            quantity.append(self, &mut ours);
            quantity.append(other, &mut theirs);
            distance(&ours, &theirs) / max_norm(&ours).max(floor)
        };
        let gaps = [
            gap(Quantity::LogDensity, 1.0),
            gap(Quantity::Denoiser, diameter),
            gap(Quantity::Covariance, LEAST_VARIANCE * diameter * diameter),
        ];
        for gap in gaps.into_iter().filter(|&gap| gap > tolerance || gap.is_nan()) {
            self.error_estimate = if gap.is_nan() { f64::INFINITY } else { self.error_estimate.max(gap) };
            (self.converged, self.cause) = (false, self.cause.or(Some(Cause::Moments)));
        }
    }

    /// dy/dσ = −σs, of the probability flow.
    pub fn velocity(&self) -> impl ExactSizeIterator<Item = f64> {
        self.posterior.score().iter().map(|entry| 0.0 - entry)
    }

    /// Cov(X | y) = (σ²I + σ⁴H)/α², which is positive semidefinite.
    pub fn covariance(&self) -> impl ExactSizeIterator<Item = f64> {
        semidefinite(&self.raw_covariance().collect::<Vec<_>>(), self.dimension()).into_iter()
    }

    /// The eigenvalues of the Hessian, in increasing order.
    pub fn eigenvalues(&self) -> impl ExactSizeIterator<Item = f64> {
        eigenvalues(self.posterior.hessian(), self.dimension())
            .into_iter()
            .map(|x| x / (self.noise.sigma * self.noise.sigma))
    }
}

//! The fields at one point, and those that Tweedie's formulas derive from them.

use std::f64::consts::TAU;

use super::runtime::field::cause::Cause;
use super::runtime::field::clean::{CleanMoments, LEAST_VARIANCE};
use super::runtime::field::posterior::Posterior;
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
    fn raw_covariance(&self) -> impl Iterator<Item = f64> {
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

/// [`Fields`] in R^D, as plain arrays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldArrays<const D: usize> {
    /// log p.
    pub log_density: f64,
    /// s = ∇ log p.
    pub score: [f64; D],
    /// H = ∇² log p.
    pub hessian: [[f64; D]; D],
    /// ∂s/∂σ, at fixed y and α.
    pub score_dot: [f64; D],
    /// E[X | y].
    pub denoiser: [f64; D],
    /// The method that gave the values.
    pub method: Method,
    /// The largest relative error in any field.
    pub error_estimate: f64,
    /// Whether that is within the tolerance. If not, the values are not to be relied on.
    pub converged: bool,
    /// Why it is not, if it is not.
    pub cause: Option<Cause>,
    sigma: f64,
    raw_covariance: [[f64; D]; D],
}

fn array<const D: usize>(entries: &mut impl Iterator<Item = f64>) -> [f64; D] {
    std::array::from_fn(|_| entries.next().unwrap_or(f64::NAN))
}

fn matrix<const D: usize>(mut entries: impl Iterator<Item = f64>) -> [[f64; D]; D] {
    std::array::from_fn(|_| array(&mut entries))
}

impl<const D: usize> From<&Fields> for FieldArrays<D> {
    fn from(fields: &Fields) -> Self {
        let Fields { method, error_estimate, converged, cause, noise: Noise { sigma, .. }, .. } = *fields;
        Self {
            log_density: fields.log_density(),
            score: array(&mut fields.score()),
            hessian: matrix(fields.hessian()),
            score_dot: array(&mut fields.score_dot()),
            denoiser: array(&mut fields.denoiser()),
            method,
            error_estimate,
            converged,
            cause,
            sigma,
            raw_covariance: matrix(fields.raw_covariance()),
        }
    }
}

impl<const D: usize> FieldArrays<D> {
    pub(super) const UNKNOWN: Self = Self {
        log_density: f64::NAN,
        score: [f64::NAN; D],
        hessian: [[f64::NAN; D]; D],
        score_dot: [f64::NAN; D],
        denoiser: [f64::NAN; D],
        method: Method::Auto,
        error_estimate: f64::INFINITY,
        converged: false,
        cause: None,
        sigma: f64::NAN,
        raw_covariance: [[f64::NAN; D]; D],
    };

    /// dy/dσ = −σs, of the probability flow.
    pub fn velocity(&self) -> [f64; D] {
        self.score.map(|entry| -self.sigma * entry)
    }

    /// Cov(X | y), which is positive semidefinite.
    pub fn covariance(&self) -> [[f64; D]; D] {
        matrix(semidefinite(self.raw_covariance.as_flattened(), D).into_iter())
    }

    /// The eigenvalues of the Hessian, in increasing order.
    pub fn eigenvalues(&self) -> [f64; D] {
        array(&mut eigenvalues(self.hessian.as_flattened(), D).into_iter())
    }
}

/// One of the fields, for programs that choose among them at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    /// [`Fields::log_density`].
    LogDensity,
    /// [`Fields::score`].
    Score,
    /// [`Fields::hessian`].
    Hessian,
    /// [`Fields::score_dot`].
    ScoreDot,
    /// [`Fields::denoiser`].
    Denoiser,
    /// [`Fields::covariance`].
    Covariance,
    /// [`Fields::velocity`].
    Velocity,
    /// [`Fields::eigenvalues`].
    Eigenvalues,
}

impl Quantity {
    /// Each quantity with its name, in the order of output.
    pub const ALL: [(Self, &str); 8] = [
        (Self::LogDensity, "log_density"),
        (Self::Score, "score"),
        (Self::Hessian, "hessian"),
        (Self::ScoreDot, "score_dot"),
        (Self::Denoiser, "denoiser"),
        (Self::Covariance, "covariance"),
        (Self::Velocity, "velocity"),
        (Self::Eigenvalues, "eigenvalues"),
    ];

    /// The name of the method of [`Fields`].
    pub fn name(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    /// 0 for a number, 1 for a vector and 2 for a matrix.
    pub fn rank(self) -> u32 {
        match self {
            Self::LogDensity => 0,
            Self::Hessian | Self::Covariance => 2,
            _ => 1,
        }
    }

    /// Appends the entries of this quantity.
    pub fn append(self, fields: &Fields, to: &mut Vec<f64>) {
        match self {
            Self::LogDensity => to.push(fields.log_density()),
            Self::Score => to.extend(fields.score()),
            Self::Hessian => to.extend(fields.hessian()),
            Self::ScoreDot => to.extend(fields.score_dot()),
            Self::Denoiser => to.extend(fields.denoiser()),
            Self::Covariance => to.extend(fields.covariance()),
            Self::Velocity => to.extend(fields.velocity()),
            Self::Eigenvalues => to.extend(fields.eigenvalues()),
        }
    }
}

/// A covariance in which an eigenvalue that errors have pushed below zero is raised to it.
fn semidefinite(covariance: &[f64], d: usize) -> Vec<f64> {
    let (values, vectors) = eigen(covariance, d);
    // The margin keeps the sum below positive semidefinite in spite of its rounding.
    let least = 8.0 * f64::EPSILON * values.iter().fold(0.0, |most: f64, value| most.max(*value));
    let variance = |value: f64| if value < least { least } else { value };
    let entry = |entry: usize| {
        let terms = values.iter().zip(vectors.chunks(d));
        terms.map(|(&value, vector)| variance(value) * (vector[entry / d] * vector[entry % d])).sum()
    };
    (0..d * d).map(entry).collect()
}

fn eigenvalues(matrix: &[f64], d: usize) -> Vec<f64> {
    let (mut values, _) = eigen(matrix, d);
    values.sort_by(f64::total_cmp);
    values
}

/// The eigenvalues of a symmetric matrix and its eigenvectors, as rows, by Jacobi's rotations.
pub fn eigen(matrix: &[f64], d: usize) -> (Vec<f64>, Vec<f64>) {
    let mut matrix = matrix.to_vec();
    let mut vectors: Vec<_> = (0..d * d).map(|entry| f64::from(entry % (d + 1) == 0)).collect();
    let negligible = 0.01 * f64::EPSILON * max_norm(&matrix);
    for _ in 0..64 {
        let mut is_diagonal = true;
        for (p, q) in (0..d).flat_map(|q| (0..q).map(move |p| (p, q))) {
            let coupling = matrix[p * d + q];
            if coupling.abs() > negligible {
                let ratio = (matrix[q * d + q] - matrix[p * d + p]) / (2.0 * coupling);
                let tangent = ratio.signum() / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
                let cosine = (tangent * tangent + 1.0).sqrt().recip();
                let rotate = |values: &mut [f64], i: usize, j: usize| {
                    (values[i], values[j]) = (
                        cosine * (values[i] - tangent * values[j]),
                        cosine * (values[j] + tangent * values[i]),
                    );
                };
                (0..d).for_each(|k| rotate(&mut matrix, p * d + k, q * d + k));
                (0..d).for_each(|k| rotate(&mut matrix, k * d + p, k * d + q));
                (0..d).for_each(|k| rotate(&mut vectors, p * d + k, q * d + k));
                (matrix[p * d + q], matrix[q * d + p], is_diagonal) = (0.0, 0.0, false);
            }
        }
        if is_diagonal {
            break;
        }
    }
    (matrix.into_iter().step_by(d + 1).collect(), vectors)
}

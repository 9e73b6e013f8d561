//! The fields at one point as plain arrays, which generated crates return.

use super::runtime::field::cause::Cause;
use super::runtime::field::eigen::{eigenvalues, semidefinite};
use super::runtime::field::request::{Method, Noise};
use super::runtime::field::values::Fields;

/// The fields at one point of R^D, as plain arrays.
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

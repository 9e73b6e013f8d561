//! The mean and the covariance of the clean data X given y, and how their errors are judged.
//!
//! Tweedie's formulas give them from the score and the Hessian. Those cancel where σ/α is far wider
//! than the posterior, and quadrature then takes them from the moments of x itself.

use super::runtime::field::posterior::Posterior;
use super::runtime::field::request::Target;
use super::runtime::linear::max_norm;

/// A covariance counts as zero below this share of min(σ/α, D)², as it may be that of one point mass.
pub const LEAST_VARIANCE: f64 = 1e-4;

/// E[X | y] and Cov(X | y), found from the moments of x.
#[derive(Clone, Debug)]
pub struct CleanMoments {
    pub mean: Vec<f64>,
    /// Row by row.
    pub covariance: Vec<f64>,
    /// The larger relative error of the two.
    pub error: f64,
}

/// What errors in the mean and in the covariance are relative to, given the largest entry of each.
pub fn scales(target: &Target, mean: f64, variance: f64) -> [f64; 2] {
    let unit = target.sigma.min(target.diameter);
    [mean.max(unit), variance.max(LEAST_VARIANCE * unit * unit)]
}

/// The larger relative error that Tweedie's formulas would have.
pub fn tweedie_error(posterior: &Posterior, target: &Target) -> f64 {
    let (Target { y, sigma, .. }, [_, score_error, hessian_error, _]) = (*target, posterior.errors());
    let (mut mean, mut variance) = (0.0, 0.0);
    for (a, (y, score)) in y.iter().zip(posterior.score()).enumerate() {
        mean = f64::max(mean, (y + sigma * score).abs());
        variance = f64::max(variance, 1.0 + posterior.hessian()[a * (target.y.len() + 1)]);
    }
    let [mean, variance] = scales(target, mean, sigma * sigma * variance);
    let mean_error = sigma * score_error + 2.0 * f64::EPSILON * max_norm(y);
    f64::max(mean_error / mean, sigma * sigma * (hessian_error + 2.0 * f64::EPSILON) / variance)
}

//! The fields by name.

use super::runtime::field::values::Fields;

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

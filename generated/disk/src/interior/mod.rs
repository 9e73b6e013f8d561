//! The stratum interior, expanded through order 2 at y = x + σw.
//!
//! `at` holds the coordinates of x: r, t.
//! Nothing lies across or normal to the stratum, so `offset` is empty.
//!
//! # Formulas
//!
//! ```text
//! The support has dimension 2 and codimension k = 0 in d = 2 dimensions. The point lies on no
//! face.
//!
//!     C_0     = 2 π ρ
//!     C_1/C_0 = 0
//!     C_2/C_0 = 0
//!
//!     L_0 = log(2 π) + log(ρ)
//!     L_1 = 0
//!     L_2 = 0
//!
//!     S_0 = 0
//!     S_1 = ∇ℓ
//!     S_2 = 0
//!
//!     H_0 = 0
//!     H_1 = 0
//!     H_2 = ∇²ℓ
//!
//!     Ṡ_0 = 0
//!     Ṡ_1 = 0
//!     Ṡ_2 = 0
//!
//! where
//!
//! The point is x. The e_i are an orthonormal frame along the stratum.
//!     x   = (r cos(t), r sin(t))
//!     e_1 = (cos(t), sin(t))
//!     e_2 = (-sin(t), cos(t))
//! Traces, norms and gradients are written out in the frame.
//!     ∇ℓ  = (1/(2 + r cos(t)), 0)
//!     ∇²ℓ = -ℓ_1² e_1 e_1ᵀ - ℓ_1 ℓ_2 (e_1 e_2ᵀ + e_2 e_1ᵀ) - ℓ_2² e_2 e_2ᵀ
//! ρ is the density at x, per unit of the support's volume. ℓ = log ρ, and its indices are
//! derivatives in fixed directions. Index i stands for e_i.
//!     ρ   = (2 + r cos(t))/2
//!     ℓ_1 = cos(t)/(2 + r cos(t))
//!     ℓ_2 = -sin(t)/(2 + r cos(t))
//! ```

#[rustfmt::skip]
pub(super) mod kernels;

use super::runtime::stratum::batch::Batch;
use super::runtime::lanes::kernel::{Kernel, joined};
use super::runtime::stratum::rounding::{Scales, reruns};
use super::{Coefficients, Error, Frame, Model, Series};

/// The point x and its frame.
///
/// # Errors
/// If `at` is not a regular point of the stratum.
#[inline]
pub fn frame(model: &Model, at: [f64; 2]) -> Result<Frame<2, 2>, Error> {
    kernels::Frame::point(&model.interior, at).map(|values| Frame::unpack(&values))
}

/// The coefficients of σⁿ, for n = 0 to 2.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn coefficients(model: &Model, at: [f64; 2], offset: [f64; 0]) -> Result<[Coefficients<2>; 3], Error> {
    let (k, input) = (&model.interior, joined(at.into_iter().chain(offset)));
    let values = kernels::Coefficients::point(k, input)?;
    if kernels::Sure::point(k, input).is_err() {
        scales(&offset).confirm(3, &values, &reruns::<kernels::Coefficients, _, _, _, _>(k, input))?;
    }
    Ok(Coefficients::unpack(&values))
}

/// What rounding errors are measured against.
fn scales(offset: &[f64]) -> Scales {
    Scales { ambient: 2, offset: super::runtime::linear::norm(offset), extent: 1e0 }
}

/// [`coefficients`] without the refusal, so that `conejet check` can name one that is not finite.
#[doc(hidden)]
#[inline]
pub fn unguarded(model: &Model, at: [f64; 2], offset: [f64; 0]) -> [Coefficients<2>; 3] {
    let input = joined(at.into_iter().chain(offset));
    Coefficients::unpack(&kernels::Coefficients::unguarded(&model.interior, input))
}

/// The log density, the score and the Hessian, summed at `sigma`.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn series(model: &Model, at: [f64; 2], offset: [f64; 0], sigma: f64) -> Result<Series<2>, Error> {
    let (k, input) = (&model.interior, joined(at.into_iter().chain(offset).chain([sigma])));
    let near = kernels::SeriesRest::point(k, kernels::SeriesStart::unguarded(k, input));
    near.map(|values| Series::unpack(&values)).or_else(|_| series_from_coefficients(model, input))
}

/// The summed programs decline a point where their terms may cancel: many σ from a face, or next to a pole.
#[inline]
fn series_from_coefficients(model: &Model, input: [f64; 3]) -> Result<Series<2>, Error> {
    let (k, [point @ .., sigma]) = (&model.interior, input);
    let terms: [_; 3] = Coefficients::unpack(&kernels::Coefficients::point(k, point)?);
    let sum = Series::sum(&terms, 0, sigma)?;
    if kernels::Sure::point(k, point).is_err() {
        let others = reruns::<kernels::Coefficients, _, _, _, _>(k, point);
        scales(&point[2..]).confirm_sum::<2, 3>(&sum, 0, sigma, &others)?;
    }
    Ok(sum)
}

/// [`series`] at many points, with one slice for each component. `hessian` is the upper triangle, by
/// rows. An input of length one holds for every point.
///
/// # Errors
/// If the lengths differ, or a point has no expansion. That point gets NaN, and the others their values.
#[inline]
pub fn series_batch(
    model: &Model,
    at: [&[f64]; 2],
    offset: [&[f64]; 0],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 2],
    hessian: [&mut [f64]; 3],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score).chain(hessian));
    let (stages, careful) = ((kernels::SeriesStart, kernels::SeriesRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.interior, stages, careful)
}

/// [`series_batch`] without the cost of the Hessian.
///
/// # Errors
/// As for [`series_batch`].
#[inline]
pub fn score_batch(
    model: &Model,
    at: [&[f64]; 2],
    offset: [&[f64]; 0],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 2],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score));
    let (stages, careful) = ((kernels::ScoreStart, kernels::ScoreRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.interior, stages, careful)
}

//! The stratum interior, expanded through order 4 at y = x + σw.
//!
//! `at` holds the coordinates of x: r, theta, phi.
//! Nothing lies across or normal to the stratum, so `offset` is empty.
//!
//! # Formulas
//!
//! ```text
//! The support has dimension 3 and codimension k = 0 in d = 3 dimensions. The point lies on no
//! face.
//! These formulas assume that a > 0, b > 0, c > 0.
//!
//!     C_0     = (2 π)^(3/2) ρ
//!     C_1/C_0 = 0
//!     C_2/C_0 = 0
//!     C_3/C_0 = 0
//!     C_4/C_0 = 0
//!
//!     L_0 = 3 log(2 π)/2 + log(ρ)
//!     L_1 = 0
//!     L_2 = 0
//!     L_3 = 0
//!     L_4 = 0
//!
//!     S_0 = 0
//!     S_1 = 0
//!     S_2 = 0
//!     S_3 = 0
//!     S_4 = 0
//!
//!     H_0 = 0
//!     H_1 = 0
//!     H_2 = 0
//!     H_3 = 0
//!     H_4 = 0
//!
//!     Ṡ_0 = 0
//!     Ṡ_1 = 0
//!     Ṡ_2 = 0
//!     Ṡ_3 = 0
//!     Ṡ_4 = 0
//!
//! where
//!
//! The point is x.
//!     x = r (a sin(θ) cos(ϕ), b sin(θ) sin(ϕ), c cos(θ))
//! ρ is the density at x, per unit of the support's volume.
//!     ρ = 3/(4 π a b c)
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
pub fn frame(model: &Model, at: [f64; 3]) -> Result<Frame<3, 3>, Error> {
    kernels::Frame::point(&model.interior, at).map(|values| Frame::unpack(&values))
}

/// The coefficients of σⁿ, for n = 0 to 4.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn coefficients(model: &Model, at: [f64; 3], offset: [f64; 0]) -> Result<[Coefficients<3>; 5], Error> {
    let (k, input) = (&model.interior, joined(at.into_iter().chain(offset)));
    let values = kernels::Coefficients::point(k, input)?;
    if kernels::Sure::point(k, input).is_err() {
        scales(&offset).confirm(5, &values, &reruns::<kernels::Coefficients, _, _, _, _>(k, input))?;
    }
    Ok(Coefficients::unpack(&values))
}

/// What rounding errors are measured against.
fn scales(offset: &[f64]) -> Scales {
    Scales { ambient: 3, offset: super::runtime::linear::norm(offset), extent: 1e0 }
}

/// [`coefficients`] without the refusal, so that `conejet check` can name one that is not finite.
#[doc(hidden)]
#[inline]
pub fn unguarded(model: &Model, at: [f64; 3], offset: [f64; 0]) -> [Coefficients<3>; 5] {
    let input = joined(at.into_iter().chain(offset));
    Coefficients::unpack(&kernels::Coefficients::unguarded(&model.interior, input))
}

/// The log density, the score and the Hessian, summed at `sigma`.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn series(model: &Model, at: [f64; 3], offset: [f64; 0], sigma: f64) -> Result<Series<3>, Error> {
    let (k, input) = (&model.interior, joined(at.into_iter().chain(offset).chain([sigma])));
    let near = kernels::SeriesRest::point(k, kernels::SeriesStart::unguarded(k, input));
    near.map(|values| Series::unpack(&values)).or_else(|_| series_from_coefficients(model, input))
}

/// The summed programs decline a point where their terms may cancel: many σ from a face, or next to a pole.
#[inline]
fn series_from_coefficients(model: &Model, input: [f64; 4]) -> Result<Series<3>, Error> {
    let (k, [point @ .., sigma]) = (&model.interior, input);
    let terms: [_; 5] = Coefficients::unpack(&kernels::Coefficients::point(k, point)?);
    let sum = Series::sum(&terms, 0, sigma)?;
    if kernels::Sure::point(k, point).is_err() {
        let others = reruns::<kernels::Coefficients, _, _, _, _>(k, point);
        scales(&point[3..]).confirm_sum::<3, 5>(&sum, 0, sigma, &others)?;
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
    at: [&[f64]; 3],
    offset: [&[f64]; 0],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 3],
    hessian: [&mut [f64]; 6],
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
    at: [&[f64]; 3],
    offset: [&[f64]; 0],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 3],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score));
    let (stages, careful) = ((kernels::ScoreStart, kernels::ScoreRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.interior, stages, careful)
}

//! The stratum x\_max, expanded through order 4 at y = x + σw.
//!
//! The stratum is the one point x, so `at` is empty.
//! `offset` is w in the frame: its components along C, which points inward.
//!
//! # Formulas
//!
//! ```text
//! The support has dimension 1 and codimension k = 0 in d = 1 dimensions. The point lies on one
//! face, of dimension 0.
//!
//!     C_0     = 4 √(2 π) Φ(a)/3
//!     C_1/C_0 = -(a + λ)/2
//!     C_2/C_0 = 0
//!     C_3/C_0 = 0
//!     C_4/C_0 = 0
//!
//!     L_0 = log(2 π)/2 + log(4/3) + log(Φ(a))
//!     L_1 = -(a + λ)/2
//!     L_2 = -(a + λ)²/8
//!     L_3 = -(a + λ)³/24
//!     L_4 = -(a + λ)⁴/64
//!
//!     S_0 = -λ
//!     S_1 = (1 + λ')/2
//!     S_2 = -(λ λ' - a + λ'')/4
//!     S_3 = -(λ λ' - a + λ'') (a + λ)/8
//!     S_4 = (2 a³ λ² + 3 a² λ³ - λ⁵ + a³ + a λ λ'' + λ³ + a λ''')/16
//!
//!     H_0 = λ'
//!     H_1 = -λ''/2
//!     H_2 = -(a λ'' + 2 λ' - λ''' + 2)/8
//!     H_3 = -(3 a² λ³ + 7 a λ⁴ + 4 λ⁵ - λ³ - a λ''' + 2 a - 2 λ'')/8
//!     H_4 = -(6 a³ λ'' + 36 a² λ' - 11 a² λ''' + 72 a² + 36 a λ - 39 a λ'' + 6 a λ^(4) - 12 λ'
//!           + 8 λ''' - λ^(5))/384
//!
//!     Ṡ_0 = a λ' + λ
//!     Ṡ_1 = -a λ''/2
//!     Ṡ_2 = -(a² λ'' + a λ' - a λ''' - λ + λ'')/8
//!     Ṡ_3 = -(3 a³ λ³ + 7 a² λ⁴ + 4 a λ⁵ + a λ³ + 2 λ⁴ - a² λ''' + 2 λ')/8
//!     Ṡ_4 = -λ (a⁶ - a⁴ λ² + 16 a³ λ³ + 21 a² λ⁴ + 5 a λ⁵ - 4 a⁴ + 9 a³ λ'' - 3 a² λ² + 5 a λ³
//!           + 3 λ⁴ - 3 a² - 6 a λ - 3 λ²)/16
//!
//! where
//!
//! The point is ξ. n is the inward unit normal of the face, within the support. a is the offset
//! from the face, positive inside. λ is the inverse Mills ratio, where φ and Φ are the standard
//! normal density and distribution function. Primes on λ are derivatives.
//!     ξ     = (1)
//!     n     = (-1)
//!     a     = ⟨n, w⟩
//!     λ     = φ(a)/Φ(a)
//!     λ'    = -λ (a + λ)
//!     λ''   = -λ' (a + 2 λ) - λ
//!     λ'''  = -λ'' (a + 2 λ) - 2 λ' - 2 (λ')²
//!     λ^(4) = -λ''' (a + 2 λ) - 3 λ'' - 6 λ' λ''
//!     λ^(5) = -λ^(4) (a + 2 λ) - 4 λ''' - 8 λ' λ''' - 6 (λ'')²
//! ```

#[rustfmt::skip]
pub(super) mod kernels;

use super::runtime::stratum::batch::Batch;
use super::runtime::lanes::kernel::{Kernel, joined};
use super::{Coefficients, Error, Frame, Model, Series};

/// The point x and its frame.
///
/// # Errors
/// If `at` is not a regular point of the stratum.
#[inline]
pub fn frame(model: &Model, at: [f64; 0]) -> Result<Frame<1, 1>, Error> {
    kernels::Frame::point(&model.x_max, at).map(|values| Frame::unpack(&values))
}

/// The coefficients of σⁿ, for n = 0 to 4.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn coefficients(model: &Model, at: [f64; 0], offset: [f64; 1]) -> Result<[Coefficients<1>; 5], Error> {
    let (k, input) = (&model.x_max, joined(at.into_iter().chain(offset)));
    let values = kernels::Coefficients::point(k, input)?;
    Ok(Coefficients::unpack(&values))
}

/// [`coefficients`] without the refusal, so that `conejet check` can name one that is not finite.
#[doc(hidden)]
#[inline]
pub fn unguarded(model: &Model, at: [f64; 0], offset: [f64; 1]) -> [Coefficients<1>; 5] {
    let input = joined(at.into_iter().chain(offset));
    Coefficients::unpack(&kernels::Coefficients::unguarded(&model.x_max, input))
}

/// The log density, the score and the Hessian, summed at `sigma`.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn series(model: &Model, at: [f64; 0], offset: [f64; 1], sigma: f64) -> Result<Series<1>, Error> {
    let (k, input) = (&model.x_max, joined(at.into_iter().chain(offset).chain([sigma])));
    let near = kernels::SeriesRest::point(k, kernels::SeriesStart::unguarded(k, input));
    near.map(|values| Series::unpack(&values)).or_else(|_| series_from_coefficients(model, input))
}

/// The summed programs decline a point where their terms may cancel: many σ from a face, or next to a pole.
#[inline]
fn series_from_coefficients(model: &Model, input: [f64; 2]) -> Result<Series<1>, Error> {
    let (k, [point @ .., sigma]) = (&model.x_max, input);
    let terms: [_; 5] = Coefficients::unpack(&kernels::Coefficients::point(k, point)?);
    Series::sum(&terms, 0, sigma)
}

/// [`series`] at many points, with one slice for each component. `hessian` is the upper triangle, by
/// rows. An input of length one holds for every point.
///
/// # Errors
/// If the lengths differ, or a point has no expansion. That point gets NaN, and the others their values.
#[inline]
pub fn series_batch(
    model: &Model,
    at: [&[f64]; 0],
    offset: [&[f64]; 1],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 1],
    hessian: [&mut [f64]; 1],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score).chain(hessian));
    let (stages, careful) = ((kernels::SeriesStart, kernels::SeriesRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.x_max, stages, careful)
}

/// [`series_batch`] without the cost of the Hessian.
///
/// # Errors
/// As for [`series_batch`].
#[inline]
pub fn score_batch(
    model: &Model,
    at: [&[f64]; 0],
    offset: [&[f64]; 1],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 1],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score));
    let (stages, careful) = ((kernels::ScoreStart, kernels::ScoreRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.x_max, stages, careful)
}

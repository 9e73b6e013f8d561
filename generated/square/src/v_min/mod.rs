//! The stratum v\_min, expanded through order 2 at y = x + σw.
//!
//! `at` holds the coordinates of x: u.
//! `offset` is w in the frame: its components along C, which points inward.
//!
//! # Formulas
//!
//! ```text
//! The support has dimension 2 and codimension k = 0 in d = 2 dimensions. The point lies on one
//! face, of dimension 1.
//!
//!     C_0     = 2 π ρ Φ(z)
//!     C_1/C_0 = β (z + λ)
//!     C_2/C_0 = 0
//!
//!     L_0 = log(2 π) + log(ρ) + log(Φ(z))
//!     L_1 = β (z + λ)
//!     L_2 = -β² (z + λ)²/2
//!
//!     S_0 = λ n
//!     S_1 = ℓ_s e + β (1 + λ') n
//!     S_2 = ℓ_sn (z + λ) e + β² (λ λ' - z + λ'') n
//!
//!     H_0 = λ' n nᵀ
//!     H_1 = β λ'' n nᵀ
//!     H_2 = -ℓ_s² e eᵀ + ℓ_sn (1 + λ') (e nᵀ + n eᵀ) - β² (z λ'' + 2 λ' - λ''' + 2) n nᵀ/2
//!
//!     Ṡ_0 = -(z λ' + λ) n
//!     Ṡ_1 = -β z λ'' n
//!     Ṡ_2 = -ℓ_sn (z λ' - λ) e + β² (z² λ'' + z λ' - z λ''' - λ + λ'') n/2
//!
//! where
//!
//! The point is x. e is the unit tangent of the stratum. n is the inward unit normal of the face,
//! within the support. z is the offset from the face, positive inside. λ is the inverse Mills
//! ratio, where φ and Φ are the standard normal density and distribution function. Primes on λ are
//! derivatives.
//!     x    = (u, 0)
//!     e    = (1, 0)
//!     n    = (0, 1)
//!     z    = ⟨n, w⟩
//!     λ    = φ(z)/Φ(z)
//!     λ'   = -λ (z + λ)
//!     λ''  = -λ' (z + 2 λ) - λ
//!     λ''' = -λ'' (z + 2 λ) - 2 λ' - 2 (λ')²
//! ρ is the density at x, per unit of the support's volume. ℓ = log ρ, and its indices are
//! derivatives in fixed directions. The indices s and n stand for e and n. β is the derivative of
//! log ρ along n.
//!     ρ    = (2 + u)/2
//!     ℓ_s  = 1/(2 + u)
//!     ℓ_sn = 4/(3 (2 + u)²)
//!     β    = 2 u/(3 (2 + u))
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
pub fn frame(model: &Model, at: [f64; 1]) -> Result<Frame<2, 2>, Error> {
    kernels::Frame::point(&model.v_min, at).map(|values| Frame::unpack(&values))
}

/// The coefficients of σⁿ, for n = 0 to 2.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn coefficients(model: &Model, at: [f64; 1], offset: [f64; 1]) -> Result<[Coefficients<2>; 3], Error> {
    let (k, input) = (&model.v_min, joined(at.into_iter().chain(offset)));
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
pub fn unguarded(model: &Model, at: [f64; 1], offset: [f64; 1]) -> [Coefficients<2>; 3] {
    let input = joined(at.into_iter().chain(offset));
    Coefficients::unpack(&kernels::Coefficients::unguarded(&model.v_min, input))
}

/// The log density, the score and the Hessian, summed at `sigma`.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn series(model: &Model, at: [f64; 1], offset: [f64; 1], sigma: f64) -> Result<Series<2>, Error> {
    let (k, input) = (&model.v_min, joined(at.into_iter().chain(offset).chain([sigma])));
    let near = kernels::SeriesRest::point(k, kernels::SeriesStart::unguarded(k, input));
    near.map(|values| Series::unpack(&values)).or_else(|_| series_from_coefficients(model, input))
}

/// The summed programs decline a point where their terms may cancel: many σ from a face, or next to a pole.
#[inline]
fn series_from_coefficients(model: &Model, input: [f64; 3]) -> Result<Series<2>, Error> {
    let (k, [point @ .., sigma]) = (&model.v_min, input);
    let terms: [_; 3] = Coefficients::unpack(&kernels::Coefficients::point(k, point)?);
    let sum = Series::sum(&terms, 0, sigma)?;
    if kernels::Sure::point(k, point).is_err() {
        let others = reruns::<kernels::Coefficients, _, _, _, _>(k, point);
        scales(&point[1..]).confirm_sum::<2, 3>(&sum, 0, sigma, &others)?;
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
    at: [&[f64]; 1],
    offset: [&[f64]; 1],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 2],
    hessian: [&mut [f64]; 3],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score).chain(hessian));
    let (stages, careful) = ((kernels::SeriesStart, kernels::SeriesRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.v_min, stages, careful)
}

/// [`series_batch`] without the cost of the Hessian.
///
/// # Errors
/// As for [`series_batch`].
#[inline]
pub fn score_batch(
    model: &Model,
    at: [&[f64]; 1],
    offset: [&[f64]; 1],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 2],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score));
    let (stages, careful) = ((kernels::ScoreStart, kernels::ScoreRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.v_min, stages, careful)
}

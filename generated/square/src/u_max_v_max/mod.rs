//! The stratum u\_max,v\_max, expanded through order 2 at y = x + σw.
//!
//! The stratum is the one point x, so `at` is empty.
//! `offset` is w in the frame: its components along C, which points inward.
//!
//! # Formulas
//!
//! ```text
//! The support has dimension 2 and codimension k = 0 in d = 2 dimensions. The point lies where 2
//! faces meet at right angles, on a stratum of dimension 0.
//!
//!     C_0     = 2 π ρ Φ(z_1) Φ(z_2)
//!     C_1/C_0 = β_1 (z_1 + λ_1) + β_2 (z_2 + λ_2)
//!     C_2/C_0 = (β_1 β_2 + ℓ_12) (z_2 + λ_2) (z_1 + λ_1)
//!
//!     L_0 = log(2 π) + log(ρ) + log(Φ(z_1)) + log(Φ(z_2))
//!     L_1 = β_1 (z_1 + λ_1) + β_2 (z_2 + λ_2)
//!     L_2 = -β_1² (z_1 + λ_1)²/2 - β_2² (z_2 + λ_2)²/2 + ℓ_12 (z_2 + λ_2) (z_1 + λ_1)
//!
//!     S_0 = λ_1 n_1 + λ_2 n_2
//!     S_1 = β_1 (1 + λ_1') n_1 + β_2 (1 + λ_2') n_2
//!     S_2 = (β_1² (λ_1 λ_1' - z_1 + λ_1'') + ℓ_12 (1 + λ_1') (z_2 + λ_2)) n_1
//!           + (β_2² (λ_2 λ_2' - z_2 + λ_2'') + ℓ_12 (1 + λ_2') (z_1 + λ_1)) n_2
//!
//!     H_0 = λ_1' n_1 n_1ᵀ + λ_2' n_2 n_2ᵀ
//!     H_1 = β_1 λ_1'' n_1 n_1ᵀ + β_2 λ_2'' n_2 n_2ᵀ
//!     H_2 = (-β_1² (z_1 λ_1'' + 2 λ_1' - λ_1''' + 2)/2 + ℓ_12 λ_1'' (z_2 + λ_2)) n_1 n_1ᵀ
//!           + ℓ_12 (1 + λ_2') (1 + λ_1') (n_1 n_2ᵀ + n_2 n_1ᵀ)
//!           + (-β_2² (z_2 λ_2'' + 2 λ_2' - λ_2''' + 2)/2 + ℓ_12 λ_2'' (z_1 + λ_1)) n_2 n_2ᵀ
//!
//!     Ṡ_0 = -(z_1 λ_1' + λ_1) n_1 - (z_2 λ_2' + λ_2) n_2
//!     Ṡ_1 = -β_1 z_1 λ_1'' n_1 - β_2 z_2 λ_2'' n_2
//!     Ṡ_2 = (β_1² (z_1² λ_1'' + z_1 λ_1' - z_1 λ_1''' - λ_1 + λ_1'')/2
//!           - ℓ_12 (z_1 z_2 λ_1'' + z_1 λ_1'' λ_2 + z_2 λ_1' λ_2' + z_2 λ_2' - λ_1' λ_2 - λ_2))
//!           × n_1 + (β_2² (z_2² λ_2'' + z_2 λ_2' - z_2 λ_2''' - λ_2 + λ_2'')/2
//!           - ℓ_12 (z_1 z_2 λ_2'' + z_1 λ_1' λ_2' + z_2 λ_1 λ_2'' + z_1 λ_1' - λ_1 λ_2' - λ_1))
//!           × n_2
//!
//! where
//!
//! The point is x. n_j is the inward unit normal of face j, within the support. z_j is the offset
//! from face j, positive inside. λ is the inverse Mills ratio, where φ and Φ are the standard
//! normal density and distribution function. Primes on λ are derivatives.
//!     x      = (a, a)
//!     n_2    = (0, -1)
//!     n_1    = (-1, 0)
//!     z_1    = ⟨n_1, w⟩
//!     z_2    = ⟨n_2, w⟩
//!     λ_1    = φ(z_1)/Φ(z_1)
//!     λ_2    = φ(z_2)/Φ(z_2)
//!     λ_1'   = -λ_1 (z_1 + λ_1)
//!     λ_2'   = -λ_2 (z_2 + λ_2)
//!     λ_1''  = -λ_1' (z_1 + 2 λ_1) - λ_1
//!     λ_2''  = -λ_2' (z_2 + 2 λ_2) - λ_2
//!     λ_1''' = -λ_1'' (z_1 + 2 λ_1) - 2 λ_1' - 2 (λ_1')²
//!     λ_2''' = -λ_2'' (z_2 + 2 λ_2) - 2 λ_2' - 2 (λ_2')²
//! ρ is the density at x, per unit of the support's volume. β_j is the derivative of log ρ along
//! n_j. ℓ = log ρ, and its indices are derivatives in fixed directions. Index j stands for n_j.
//!     ρ    = (6 + 3 a + 2 a²)/6
//!     β_1  = -(3 + 2 a)/(6 + 3 a + 2 a²)
//!     β_2  = -2 a/(6 + 3 a + 2 a²)
//!     ℓ_12 = 12/(6 + 3 a + 2 a²)²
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
pub fn frame(model: &Model, at: [f64; 0]) -> Result<Frame<2, 2>, Error> {
    kernels::Frame::point(&model.u_max_v_max, at).map(|values| Frame::unpack(&values))
}

/// The coefficients of σⁿ, for n = 0 to 2.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn coefficients(model: &Model, at: [f64; 0], offset: [f64; 2]) -> Result<[Coefficients<2>; 3], Error> {
    let (k, input) = (&model.u_max_v_max, joined(at.into_iter().chain(offset)));
    let values = kernels::Coefficients::point(k, input)?;
    Ok(Coefficients::unpack(&values))
}

/// [`coefficients`] without the refusal, so that `conejet check` can name one that is not finite.
#[doc(hidden)]
#[inline]
pub fn unguarded(model: &Model, at: [f64; 0], offset: [f64; 2]) -> [Coefficients<2>; 3] {
    let input = joined(at.into_iter().chain(offset));
    Coefficients::unpack(&kernels::Coefficients::unguarded(&model.u_max_v_max, input))
}

/// The log density, the score and the Hessian, summed at `sigma`.
///
/// # Errors
/// If the point has no expansion: see [`Error::Point`].
#[inline]
pub fn series(model: &Model, at: [f64; 0], offset: [f64; 2], sigma: f64) -> Result<Series<2>, Error> {
    let (k, input) = (&model.u_max_v_max, joined(at.into_iter().chain(offset).chain([sigma])));
    let near = kernels::SeriesRest::point(k, kernels::SeriesStart::unguarded(k, input));
    near.map(|values| Series::unpack(&values)).or_else(|_| series_from_coefficients(model, input))
}

/// The summed programs decline a point where their terms may cancel: many σ from a face, or next to a pole.
#[inline]
fn series_from_coefficients(model: &Model, input: [f64; 3]) -> Result<Series<2>, Error> {
    let (k, [point @ .., sigma]) = (&model.u_max_v_max, input);
    let terms: [_; 3] = Coefficients::unpack(&kernels::Coefficients::point(k, point)?);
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
    offset: [&[f64]; 2],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 2],
    hessian: [&mut [f64]; 3],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score).chain(hessian));
    let (stages, careful) = ((kernels::SeriesStart, kernels::SeriesRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.u_max_v_max, stages, careful)
}

/// [`series_batch`] without the cost of the Hessian.
///
/// # Errors
/// As for [`series_batch`].
#[inline]
pub fn score_batch(
    model: &Model,
    at: [&[f64]; 0],
    offset: [&[f64]; 2],
    sigma: &[f64],
    log_density: &mut [f64],
    score: [&mut [f64]; 2],
) -> Result<(), Error> {
    let inputs = joined(at.into_iter().chain(offset).chain([sigma]));
    let outputs = joined([log_density].into_iter().chain(score));
    let (stages, careful) = ((kernels::ScoreStart, kernels::ScoreRest), |input| Ok(joined(series_from_coefficients(model, input)?.values())));
    Batch::new(inputs, outputs)?.run(model.instructions, &model.u_max_v_max, stages, careful)
}

//! Quadrature as a way to evaluate: plain where that serves, and with baselines and collars inside a solid.

use super::baseline::{Collar, collar, with_baselines, without_collar};
use super::runtime::field::cause::Cause;
use super::runtime::field::clean::tweedie_error;
use super::runtime::field::component::PreparedComponent;
use super::runtime::field::request::{Method, Options, TOLERANCE, Target};
use super::runtime::field::ways::{Outcome, Task, Way};

/// Below this σ/D, the Hessian inside a solid is too small for plain quadrature to resolve with ease. Empirical.
const FINE_RESOLUTION: f64 = 4e-3;
/// For speed: the share of the tolerance that one cell may have at first. In a solid it is smaller by σ/D, but by
/// no more than the second.
const FIRST_SLACK: f64 = 1e-3;
const SOLID_SLACK: f64 = 1e-2;
/// For a curve, a surface and anything larger: the fewest quadratures that are worth waking other threads for.
#[cfg(feature = "parallel")]
const SHARED_POINTS: [usize; 3] = [64, 16, 2];

pub struct Cells;

impl Way for Cells {
    fn method(&self) -> Method {
        Method::Quadrature
    }

    fn evaluate(&self, Task { components, targets, options }: Task) -> Vec<Result<Outcome, Cause>> {
        let outcome = |target: &Target| Ok(integrate(components, target, options));
        #[cfg(feature = "parallel")]
        if components.iter().any(|x| targets.len() >= SHARED_POINTS[x.limits.len().clamp(1, 3) - 1]) {
            use rayon::prelude::*;
            return targets.par_iter().map(outcome).collect();
        }
        targets.iter().map(outcome).collect()
    }
}

/// The fields at one point. Baselines are taken out only where they are needed, and collars only after a miss.
fn integrate(components: &[PreparedComponent], target: &Target, options: Options) -> Outcome {
    let Target { y, sigma, resolution, .. } = *target;
    if resolution * resolution * options.tolerance >= FINE_RESOLUTION * FINE_RESOLUTION * TOLERANCE {
        return converge(components, &[], target, options);
    }
    let collars: Vec<_> = components.iter().map(|component| without_collar(component, y, sigma)).collect();
    let plain = converge(components, &collars, target, options);
    if plain.error(target) <= options.tolerance {
        return plain;
    }
    let collars: Vec<_> =
        components.iter().map(|component| collar(component, y, sigma, resolution)).collect();
    if collars.iter().flatten().all(Vec::is_empty) {
        return plain;
    }
    // A chart may fold beyond its faces, so a collar may only sharpen what is already known.
    let collared = converge(components, &collars, target, options);
    let is_sharper = collared.error(target) < plain.error(target);
    if is_sharper && collared.posterior.agrees_with(&plain.posterior) { collared } else { plain }
}

/// One run of the quadrature, with a baseline for each component that has a collar.
fn converge(
    components: &[PreparedComponent],
    collars: &[Option<Collar>],
    target: &Target,
    options: Options,
) -> Outcome {
    let Target { y, sigma, resolution, .. } = *target;
    let Options { tolerance, instructions, .. } = options;
    let has_solid = components.iter().any(|component| component.domain.rows.is_solid());
    let slack = tolerance * FIRST_SLACK * if has_solid { resolution.max(SOLID_SLACK) } else { 1.0 };
    let problems = components.iter().map(|component| component.problem(y, sigma, instructions)).collect();
    let mut quadrature = with_baselines(problems, collars);
    let posterior =
        quadrature.converge(tolerance, slack, |result, errors| result.relative(errors, resolution));
    let cancels = tweedie_error(&posterior, target) > tolerance;
    let clean = if cancels { quadrature.clean(target, tolerance).map(Box::new) } else { None };
    let mut outcome = Outcome { posterior, clean, cause: Cause::Rounding };
    if outcome.error(target) > tolerance {
        outcome.cause = quadrature.cause(&outcome.posterior);
    }
    outcome
}

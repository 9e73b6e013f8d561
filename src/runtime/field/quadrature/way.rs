//! Quadrature as a way to evaluate: plain where that serves, and with baselines and collars inside a solid.

use super::Problem;
use super::baseline::{Collar, Solid, View, collar_of_cut, with_baselines};
use super::runtime::field::cause::Cause;
use super::runtime::field::clean::tweedie_error;
use super::runtime::field::component::PreparedComponent;
use super::runtime::field::cut::{Cut, Halves};
use super::runtime::field::request::{Method, TOLERANCE, Target};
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

    fn evaluate(&self, task: Task) -> Vec<Result<Outcome, Cause>> {
        if task.cuts.iter().any(|cut| cut.pieces.is_none()) {
            return vec![Err(Cause::Dimension); task.targets.len()];
        }
        let outcome = |target: &Target| Ok(integrate(task, target));
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            let of_cuts = task.cuts.iter().map(|cut| cut.whole.outline.dimension());
            let mut dimensions =
                task.components.iter().map(|component| component.limits.len()).chain(of_cuts);
            if dimensions.any(|m| task.targets.len() >= SHARED_POINTS[m.clamp(1, 3) - 1]) {
                return task.targets.par_iter().map(outcome).collect();
            }
        }
        task.targets.iter().map(outcome).collect()
    }
}

/// The collar of each component that is to have a baseline. The lists may end early.
#[derive(Default)]
struct Collars {
    of_charts: Vec<Option<Collar>>,
    of_cuts: Vec<Option<Collar>>,
}

/// The fields at one point. Baselines are taken out only where they are needed, and collars only after a miss.
fn integrate(task: Task, target: &Target) -> Outcome {
    let (Target { y, sigma, resolution, .. }, tolerance) = (*target, task.options.tolerance);
    if resolution * resolution * tolerance >= FINE_RESOLUTION * FINE_RESOLUTION * TOLERANCE {
        return converge(task, &Collars::default(), target);
    }
    let views = task.components.iter().map(|PreparedComponent { domain, topology, .. }| View {
        domain,
        topology,
        y,
        sigma,
    });
    let of_charts = views.clone().map(View::without_collar).collect();
    let plain = converge(task, &Collars { of_charts, of_cuts: Vec::new() }, target);
    if plain.error(target) <= tolerance {
        return plain;
    }
    let collars = Collars {
        of_charts: views.map(|view| view.collar(resolution)).collect(),
        of_cuts: task.cuts.iter().map(|cut| collar_of_cut(cut, y, sigma, resolution)).collect(),
    };
    if collars.of_charts.iter().flatten().all(Vec::is_empty) && collars.of_cuts.iter().all(Option::is_none) {
        return plain;
    }
    // A chart may fold beyond its faces, so a collar may only sharpen what is already known.
    let collared = converge(task, &collars, target);
    let is_sharper = collared.error(target) < plain.error(target);
    if is_sharper && collared.posterior.agrees_with(&plain.posterior) { collared } else { plain }
}

/// The problems of every component, and the solids among them that have a collar.
fn problems<'a>(
    task: Task<'a>,
    collars: &'a Collars,
    target: &Target<'a>,
) -> (Vec<Problem<'a>>, Vec<Solid<'a>>) {
    let (Target { y, sigma, .. }, set) = (*target, task.options.instructions);
    let mut all: Vec<_> = task.components.iter().map(|component| component.problem(y, sigma, set)).collect();
    let mut solids = Vec::new();
    for (index, collar) in collars.of_charts.iter().enumerate() {
        let Some(collar) = collar else { continue };
        let outside = collar.iter().map(|tree| Problem { tree, ..all[index] }).collect();
        solids.push(Solid { inside: index..index + 1, outside });
    }
    for (index, cut) in task.cuts.iter().enumerate() {
        let Some(Some(collar)) = collars.of_cuts.get(index) else {
            all.extend(cut.pieces.iter().flat_map(|pieces| cut.problems(pieces, y, sigma, set)));
            continue;
        };
        let (Halves { inside, outside }, Cut { whole, log_weight, .. }, first) =
            (cut.halves(), cut, all.len());
        all.extend(cut.problems(inside, y, sigma, set));
        let beyond =
            |tree| Problem { log_weight: *log_weight, ..Problem::new(&whole.domain, tree, y, sigma, set) };
        let outside = cut.problems(outside, y, sigma, set).chain(collar.iter().map(beyond)).collect();
        solids.push(Solid { inside: first..all.len(), outside });
    }
    (all, solids)
}

/// One run of the quadrature, with a baseline for each component that has a collar.
fn converge(task: Task, collars: &Collars, target: &Target) -> Outcome {
    let (resolution, tolerance) = (target.resolution, task.options.tolerance);
    let has_solid = task.components.iter().any(|component| component.domain.rows.is_solid())
        || task.cuts.iter().any(Cut::is_solid);
    let slack = tolerance * FIRST_SLACK * if has_solid { resolution.max(SOLID_SLACK) } else { 1.0 };
    let (problems, solids) = problems(task, collars, target);
    let mut quadrature = with_baselines(problems, solids);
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

//! The ways to evaluate, and the rule by which one takes over from another.
//!
//! A new way is a type that implements [`Way`], and a line in [`Ways::new`].

use super::runtime::field::cause::Cause;
use super::runtime::field::clean::{CleanMoments, tweedie_error};
use super::runtime::field::component::PreparedComponent;
use super::runtime::field::cut::Cut;
use super::runtime::field::posterior::Posterior;
use super::runtime::field::quadrature::Cells;
use super::runtime::field::request::{Method, Options, Target};
use super::runtime::field::series::Expansions;
use super::runtime::field::values::Fields;

/// A block of points at which to blur a measure.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    /// The components that are charts on a box, and those that have constraints.
    pub components: &'a [PreparedComponent],
    pub cuts: &'a [Cut],
    pub targets: &'a [Target<'a>],
    pub options: Options,
}

/// One way to find the fields. It may keep what it works out for its measure.
pub trait Way: Send + Sync {
    /// The method that selects it, and that its results name.
    fn method(&self) -> Method;

    /// For each target, values with their errors, or the reason for which there are none.
    fn evaluate(&self, task: Task) -> Vec<Result<Outcome, Cause>>;

    /// The same, if it has a way to go on where it cannot bound its errors. Those are then infinite.
    fn best_effort(&self, _: Task) -> Option<Vec<Result<Outcome, Cause>>> {
        None
    }
}

/// What one way finds at one point.
#[derive(Clone)]
pub struct Outcome {
    pub posterior: Posterior,
    /// The denoiser and the covariance, where Tweedie's formulas would cancel.
    pub clean: Option<Box<CleanMoments>>,
    /// What is to blame if the tolerance is missed.
    pub cause: Cause,
}

impl Outcome {
    /// The largest relative error in any field.
    pub fn error(&self, target: &Target) -> f64 {
        let Self { posterior, clean, .. } = self;
        let clean = clean.as_ref().map_or_else(|| tweedie_error(posterior, target), |clean| clean.error);
        posterior.relative(posterior.errors(), target.resolution).max(clean)
    }
}

/// Every way for one measure, the cheapest first.
pub struct Ways(Vec<Box<dyn Way>>);

impl Ways {
    pub fn new() -> Self {
        Self(vec![Box::new(Expansions::default()), Box::new(Cells)])
    }

    /// Goes down the list, giving each way the targets that still miss the tolerance.
    pub fn evaluate(&self, task: Task) -> Vec<Fields> {
        let method = task.options.method;
        let mut ways = self.0.iter().filter(|way| method == Method::Auto || way.method() == method);
        let mut all = attempt(&**ways.next().expect("each method has a way"), task);
        for way in ways {
            let missed = task.targets.iter().zip(&all).filter(|(_, fields)| !fields.converged);
            let targets: Vec<_> = missed.map(|(&target, _)| target).collect();
            if targets.is_empty() {
                return all;
            }
            let attempts = attempt(&**way, Task { targets: &targets, ..task });
            for (best, next) in all.iter_mut().filter(|fields| !fields.converged).zip(attempts) {
                keep_better(best, next);
            }
        }
        for (best, &target) in all.iter_mut().zip(task.targets) {
            if method == Method::Auto && !has_values(best) {
                self.last_resort(best, Task { targets: &[target], ..task });
            }
        }
        all
    }

    /// Where no way has values for a target, those that are not to be trusted are the best that there are.
    fn last_resort(&self, best: &mut Fields, task: Task) {
        for way in &self.0 {
            let Some(outcomes) = way.best_effort(task) else { continue };
            if let Some(guess) = judged(outcomes, way.method(), task).pop().filter(has_values) {
                *best = Fields { cause: guess.cause.and(best.cause), ..guess };
                return;
            }
        }
    }
}

/// Every target without values, for a measure that no way can serve.
pub fn unserved(task: Task) -> Vec<Fields> {
    judged(vec![Err(Cause::Dimension); task.targets.len()], Method::Expansion, task)
}

/// The fields by one way. One that was asked for by its method does all that it can.
fn attempt(way: &dyn Way, task: Task) -> Vec<Fields> {
    let forced = if task.options.method == Method::Auto { None } else { way.best_effort(task) };
    judged(forced.unwrap_or_else(|| way.evaluate(task)), way.method(), task)
}

fn has_values(fields: &Fields) -> bool {
    !fields.log_density().is_nan()
}

/// Keeps the better values, with the later way's cause.
fn keep_better(best: &mut Fields, next: Fields) {
    if next.error_estimate > best.error_estimate || (has_values(best) && !has_values(&next)) {
        best.cause = next.cause;
    } else {
        *best = next;
    }
}

/// Holds each outcome against the tolerance.
fn judged(outcomes: Vec<Result<Outcome, Cause>>, method: Method, task: Task) -> Vec<Fields> {
    let mut all = Vec::with_capacity(outcomes.len());
    for (outcome, target) in outcomes.into_iter().zip(task.targets) {
        let unknown = |cause| Outcome { posterior: Posterior::unknown(target.y.len()), clean: None, cause };
        let outcome = outcome.unwrap_or_else(unknown);
        let error_estimate = outcome.error(target);
        let converged = error_estimate <= task.options.tolerance;
        let Outcome { mut posterior, clean, cause } = outcome;
        posterior.values.extend(target.y);
        let cause = (!converged).then_some(cause);
        all.push(Fields { method, error_estimate, converged, cause, noise: target.noise, posterior, clean });
    }
    all
}

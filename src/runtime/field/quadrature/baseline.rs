//! Quadrature inside a solid, with a constant taken out of the density.
//!
//! There σ²H is of the order of σ², far below the rounding of a covariance. But a constant density
//! gives an exact Gaussian, and what is left is small enough for its rounding not to matter. Near a
//! face, the part of that Gaussian which lies beyond it is integrated too, and taken away.

use std::f64::consts::TAU;

use super::runtime::field::clean::tweedie_error;
use super::runtime::field::component::PreparedComponent;
use super::runtime::field::domain::{Domain, Span, halves, with_side};
use super::runtime::field::posterior::Moments;
use super::runtime::field::request::{Options, TOLERANCE, Target};
use super::runtime::field::{Cause, Outcome};
use super::runtime::patch::BoxFace;
use super::runtime::patch::topology::FaceKind;
use super::{Problem, Quadrature, RegionTree};

/// Below this σ/D, the Hessian inside a solid is too small for plain quadrature to resolve with ease.
const FINE_RESOLUTION: f64 = 4e-3;
/// Beyond this many σ from y, a Gaussian's moments are below the rounding of the smallest Hessian.
const CLEARANCE: f64 = 9.5;
/// A collar starts as this multiple of σ/D of its coordinate's range, and grows threefold up to the second share.
const FIRST_WIDTH: f64 = 16.0;
const LAST_WIDTH: f64 = 3.0;

/// Boxes beyond the faces of a solid, which together with its domain surround a point.
type Collar = Vec<RegionTree>;

/// The fields at one point. Baselines are taken out only where they are needed, and collars only after a miss.
pub fn integrate(components: &[PreparedComponent], target: &Target, options: Options) -> Outcome {
    let Target { y, sigma, resolution, .. } = *target;
    let Options { tolerance, instructions, .. } = options;
    let has_solid = components.iter().any(|component| component.domain.rows.is_solid());
    let slack = tolerance * 1e-3 * if has_solid { resolution.max(1e-2) } else { 1.0 };
    let converge = |collars: &[Option<Collar>]| {
        let problems = components.iter().map(|component| component.problem(y, sigma, instructions)).collect();
        let mut quadrature = with_baselines(problems, collars);
        let posterior =
            quadrature.converge(tolerance, slack, |result, errors| result.relative(errors, resolution));
        let cancels = tweedie_error(&posterior, target) > tolerance;
        let clean = cancels.then(|| quadrature.clean(target, tolerance)).flatten().map(Box::new);
        let mut outcome = Outcome { posterior, clean, cause: Cause::Rounding };
        if outcome.error(target) > tolerance {
            outcome.cause = quadrature.cause(&outcome.posterior);
        }
        outcome
    };
    if resolution * resolution * tolerance >= FINE_RESOLUTION * FINE_RESOLUTION * TOLERANCE {
        return converge(&[]);
    }
    let error = |result: &Outcome| result.error(target);
    let plain =
        converge(&Vec::from_iter(components.iter().map(|component| without_collar(component, y, sigma))));
    if error(&plain) <= tolerance {
        return plain;
    }
    let collars: Vec<_> =
        components.iter().map(|component| collar(component, y, sigma, resolution)).collect();
    let collared = collars.iter().flatten().any(|collar| !collar.is_empty()).then(|| converge(&collars));
    // A chart may fold beyond its faces, so a collar may only sharpen what is already known.
    collared
        .filter(|result| error(result) < error(&plain) && result.posterior.agrees_with(&plain.posterior))
        .unwrap_or(plain)
}

/// Starts with a baseline taken out of each problem that has a collar and does surround y. The baseline is
/// the blurred density that a first, coarse pass finds.
fn with_baselines<'a>(mut problems: Vec<Problem<'a>>, collars: &'a [Option<Collar>]) -> Quadrature<'a> {
    if collars.iter().all(Option::is_none) {
        return Quadrature::new(problems, Vec::new());
    }
    for (problem, collar) in problems.iter_mut().zip(collars) {
        problem.log_baseline = collar.as_ref().map(|_| f64::NEG_INFINITY);
    }
    let mut coarse = Quadrature::new(problems.clone(), Vec::new());
    coarse.refine(1e-5);
    let (mut outside, mut gaussians) = (Vec::new(), Vec::new());
    for ((problem, [log_mass, log_volume]), collar) in problems.iter_mut().zip(coarse.totals()).zip(collars) {
        let d = problem.y.len();
        let log_gaussian = d as f64 * (TAU.sqrt() / problem.inverse_sigma).ln();
        // The number of times that the chart covers the neighbourhood of y.
        let sheets = (log_volume - log_gaussian).exp();
        let surrounds = sheets > 0.5 && (sheets - sheets.round()).abs() < 1e-3 && log_mass.is_finite();
        problem.log_baseline = surrounds.then_some(log_mass - log_volume - problem.log_weight);
        if surrounds {
            let mut gaussian =
                Moments::new(log_mass - log_volume + log_gaussian, std::iter::repeat_n(0.0, d));
            gaussian.mass = sheets.round();
            gaussians.push(gaussian);
            outside.extend(collar.iter().flatten().map(|tree| Problem {
                tree,
                is_outside: true,
                ..*problem
            }));
        }
    }
    if gaussians.is_empty() { coarse } else { Quadrature::new([problems, outside].concat(), gaussians) }
}

/// The edges of the box `sides` that are not shown to be far from `y`.
fn near_edges(
    component: &PreparedComponent,
    sides: &[Span],
    y: &[f64],
    sigma: f64,
) -> impl Iterator<Item = BoxFace> {
    component.edges().filter(move |&BoxFace { coordinate, side }| {
        let end = sides[coordinate][side as usize].clamp(-1e100, 1e100);
        !is_clear(&component.domain, with_side(sides, coordinate, [end; 2]), y, sigma)
    })
}

/// The empty collar, if `part` is a solid with no edge near `y`.
fn without_collar(component: &PreparedComponent, y: &[f64], sigma: f64) -> Option<Collar> {
    (component.domain.rows.is_solid()
        && near_edges(component, &component.domain.sides, y, sigma).next().is_none())
    .then(Vec::new)
}

/// Continues the chart of a solid past each boundary near `y`, until it is far. `resolution` is σ/D.
fn collar(component: &PreparedComponent, y: &[f64], sigma: f64, resolution: f64) -> Option<Collar> {
    let (domain, mut outer) = (&component.domain, component.domain.sides.clone());
    let widths = std::iter::successors(Some(FIRST_WIDTH * resolution.max(1e-12)), |width| Some(3.0 * width));
    for width in widths.take_while(|&width| width <= LAST_WIDTH && domain.rows.is_solid()) {
        let near: Vec<_> = near_edges(component, &outer, y, sigma).collect();
        if near.is_empty() {
            return Some(between(&domain.sides, &outer));
        }
        for face @ BoxFace { coordinate, side } in near {
            if component.topology.kind(face) != FaceKind::Boundary {
                return None;
            }
            let [lower, upper] = domain.sides[coordinate];
            let step = width * if (upper - lower).is_finite() { upper - lower } else { 1.0 };
            outer[coordinate][side as usize] = [lower - step, upper + step][side as usize];
        }
    }
    None
}

/// The disjoint boxes that make up the box `outer`, less `inner`.
fn between(inner: &[Span], outer: &[Span]) -> Collar {
    let beyond = |axis: usize| {
        let spans = [[outer[axis][0], inner[axis][0]], [inner[axis][1], outer[axis][1]]];
        let spans = spans.into_iter().filter(|[lower, upper]| lower < upper);
        spans.map(move |span| RegionTree::new([&outer[..axis], &[span], &inner[axis + 1..]].concat(), 0))
    };
    (0..inner.len()).flat_map(beyond).collect()
}

/// Whether the image of a box is shown to be far from `y`, as a Gaussian sees it.
fn is_clear(domain: &Domain, sides: Vec<Span>, y: &[f64], sigma: f64) -> bool {
    let mut pending = vec![sides];
    let distances = |sides: &[Span]| domain.image(sides.iter().copied()).distances(y);
    for _ in 0..300 {
        let Some(sides) = pending.pop() else { return true };
        let [nearest, farthest] = distances(&sides);
        if nearest <= CLEARANCE * sigma {
            let spread = |sides: &[Span]| distances(sides)[1] - distances(sides)[0];
            match halves(&sides, domain.axis_that_reduces(&sides, spread)) {
                Some(halves) if farthest - nearest > 0.1 * sigma => pending.extend(halves),
                _ => return false,
            }
        }
    }
    false
}

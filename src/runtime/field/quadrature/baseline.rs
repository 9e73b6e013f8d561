//! Quadrature inside a solid, with a constant taken out of the density.
//!
//! There σ²H is of the order of σ², far below the rounding of a covariance. But a constant density
//! gives an exact Gaussian, and what is left is small enough for its rounding not to matter. Near a
//! face, the part of that Gaussian which lies beyond it is integrated too, and taken away.

use std::f64::consts::TAU;

use super::runtime::field::component::PreparedComponent;
use super::runtime::field::domain::{Domain, Span, halves, with_side};
use super::runtime::field::posterior::Moments;
use super::runtime::patch::topology::FaceKind;
use super::runtime::patch::{BoxFace, probe};
use super::{Problem, Quadrature, RegionTree, Totals};

/// Beyond this many σ from y, a Gaussian's moments are below the rounding of the smallest Hessian.
const CLEARANCE: f64 = 9.5;
/// For speed: a collar starts as this multiple of σ/D of its coordinate's range, and grows threefold up to the second share.
const FIRST_WIDTH: f64 = 16.0;
const LAST_WIDTH: f64 = 3.0;
/// For speed: the error that one cell may have in the pass that finds the baselines, against the mass.
const COARSE_SLACK: f64 = 1e-5;
/// How near that pass has to come to a whole number of sheets. Empirical.
const WHOLE_SHEETS: f64 = 1e-3;
/// Budgets for showing that a face is far: the boxes, and the least spread of their distances in units of σ.
const CLEARING_BOXES: usize = 300;
const LEAST_SPREAD: f64 = 0.1;

/// Boxes beyond the faces of a solid, which together with its domain surround a point.
pub type Collar = Vec<RegionTree>;

/// Starts with a baseline taken out of each problem that has a collar and does surround y. The baseline is
/// the blurred density that a first, coarse pass finds.
pub fn with_baselines<'a>(mut problems: Vec<Problem<'a>>, collars: &'a [Option<Collar>]) -> Quadrature<'a> {
    if collars.iter().all(Option::is_none) {
        return Quadrature::new(problems, Vec::new());
    }
    for (problem, collar) in problems.iter_mut().zip(collars) {
        problem.log_baseline = collar.as_ref().map(|_| f64::NEG_INFINITY);
    }
    let mut coarse = Quadrature::new(problems.clone(), Vec::new());
    coarse.refine(COARSE_SLACK);
    let (mut outside, mut gaussians) = (Vec::new(), Vec::new());
    for ((problem, Totals { log_mass, log_volume }), collar) in
        problems.iter_mut().zip(coarse.totals()).zip(collars)
    {
        let d = problem.y.len();
        let log_gaussian = d as f64 * (TAU.sqrt() / problem.inverse_sigma).ln();
        // The number of times that the chart covers the neighbourhood of y.
        let sheets = (log_volume - log_gaussian).exp();
        let surrounds =
            sheets > 0.5 && (sheets - sheets.round()).abs() < WHOLE_SHEETS && log_mass.is_finite();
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
pub fn without_collar(component: &PreparedComponent, y: &[f64], sigma: f64) -> Option<Collar> {
    (component.domain.rows.is_solid()
        && near_edges(component, &component.domain.sides, y, sigma).next().is_none())
    .then(Vec::new)
}

/// Continues the chart of a solid past each boundary near `y`, until it is far. `resolution` is σ/D.
pub fn collar(component: &PreparedComponent, y: &[f64], sigma: f64, resolution: f64) -> Option<Collar> {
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
            let step = width * probe::width([lower, upper]);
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
    for _ in 0..CLEARING_BOXES {
        let Some(sides) = pending.pop() else { return true };
        let [nearest, farthest] = distances(&sides);
        if nearest <= CLEARANCE * sigma {
            let spread = |sides: &[Span]| distances(sides)[1] - distances(sides)[0];
            match halves(&sides, domain.axis_that_reduces(&sides, spread)) {
                Some(halves) if farthest - nearest > LEAST_SPREAD * sigma => pending.extend(halves),
                _ => return false,
            }
        }
    }
    false
}

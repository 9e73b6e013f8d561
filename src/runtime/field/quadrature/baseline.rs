//! Quadrature inside a solid, with a constant taken out of the density.
//!
//! There σ²H is of the order of σ², far below the rounding of a covariance. But a constant density
//! gives an exact Gaussian, and what is left is small enough for its rounding not to matter. Near a
//! face, the part of that Gaussian which lies beyond it is integrated too, and taken away.

use std::f64::consts::TAU;
use std::ops::Range;

use super::runtime::field::cut::{Cut, Halves};
use super::runtime::field::domain::{Domain, Span, between, halves, with_side};
use super::runtime::field::posterior::Moments;
use super::runtime::patch::topology::{FaceKind, Topology};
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

/// A solid that may get a baseline.
pub struct Solid<'a> {
    /// The positions of its problems.
    pub inside: Range<usize>,
    /// Those of all else that is near y.
    pub outside: Vec<Problem<'a>>,
}

/// Starts with a baseline taken out of each of the `solids` that does surround y. The baseline is the blurred
/// density that a first, coarse pass finds.
pub fn with_baselines<'a>(mut problems: Vec<Problem<'a>>, solids: Vec<Solid<'a>>) -> Quadrature<'a> {
    if solids.is_empty() {
        return Quadrature::new(problems, Vec::new());
    }
    for index in solids.iter().flat_map(|solid| solid.inside.clone()) {
        problems[index].log_baseline = Some(f64::NEG_INFINITY);
    }
    let mut coarse = Quadrature::new(problems.clone(), Vec::new());
    coarse.refine(COARSE_SLACK);
    let mut gaussians = Vec::new();
    for Solid { inside, outside } in solids {
        let (Totals { log_mass, log_volume }, first) = (coarse.totals(&inside), problems[inside.start]);
        let d = first.y.len();
        let log_gaussian = d as f64 * (TAU.sqrt() / first.inverse_sigma).ln();
        // The number of times that the chart covers the neighbourhood of y.
        let sheets = (log_volume - log_gaussian).exp();
        let surrounds =
            sheets > 0.5 && (sheets - sheets.round()).abs() < WHOLE_SHEETS && log_mass.is_finite();
        let log_baseline = surrounds.then_some(log_mass - log_volume - first.log_weight);
        problems[inside].iter_mut().for_each(|problem| problem.log_baseline = log_baseline);
        if surrounds {
            let mut gaussian =
                Moments::new(log_mass - log_volume + log_gaussian, std::iter::repeat_n(0.0, d));
            gaussian.mass = sheets.round();
            gaussians.push(gaussian);
            problems.extend(outside.into_iter().map(|problem| Problem {
                is_outside: true,
                log_baseline,
                ..problem
            }));
        }
    }
    if gaussians.is_empty() { coarse } else { Quadrature::new(problems, gaussians) }
}

/// A chart on its box, seen from one point.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub domain: &'a Domain,
    pub topology: &'a Topology,
    pub y: &'a [f64],
    pub sigma: f64,
}

impl View<'_> {
    /// The edges of the box `sides` that are not shown to be far from y.
    fn near_edges(self, sides: &[Span]) -> impl Iterator<Item = BoxFace> {
        self.topology.edges().filter(move |&BoxFace { coordinate, side }| {
            let end = sides[coordinate][side as usize].clamp(-1e100, 1e100);
            !is_clear(self.domain, with_side(sides, coordinate, [end; 2]), self.y, self.sigma)
        })
    }

    /// The empty collar, if the chart is a solid with no edge near y.
    pub fn without_collar(self) -> Option<Collar> {
        (self.domain.rows.is_solid() && self.near_edges(&self.domain.sides).next().is_none()).then(Vec::new)
    }

    /// Continues the chart of a solid past each boundary near y, until it is far. `resolution` is σ/D.
    pub fn collar(self, resolution: f64) -> Option<Collar> {
        let (domain, mut outer) = (self.domain, self.domain.sides.clone());
        let widths =
            std::iter::successors(Some(FIRST_WIDTH * resolution.max(1e-12)), |width| Some(3.0 * width));
        for width in widths.take_while(|&width| width <= LAST_WIDTH && domain.rows.is_solid()) {
            let near: Vec<_> = self.near_edges(&outer).collect();
            if near.is_empty() {
                let boxes = between(&domain.sides, &outer).into_iter();
                return Some(boxes.map(|sides| RegionTree::new(sides, 0)).collect());
            }
            for face @ BoxFace { coordinate, side } in near {
                if self.topology.kind(face) != FaceKind::Boundary {
                    return None;
                }
                let [lower, upper] = domain.sides[coordinate];
                let step = width * probe::width([lower, upper]);
                outer[coordinate][side as usize] = [lower - step, upper + step][side as usize];
            }
        }
        None
    }
}

/// The collar of a solid that constraints cut out. Its [`Halves`] fill its chart's box, unless they are
/// unresolved near y.
pub fn collar_of_cut(cut: &Cut, y: &[f64], sigma: f64, resolution: f64) -> Option<Collar> {
    let view = View { domain: &cut.whole.domain, topology: &cut.topology, y, sigma };
    let collar = cut.is_solid().then(|| view.collar(resolution))??;
    let Halves { inside, outside } = cut.halves();
    let mut unresolved = inside.unresolved.iter().chain(&outside.unresolved);
    unresolved.all(|region| region.image.distances(y)[0] > CLEARANCE * sigma).then_some(collar)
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

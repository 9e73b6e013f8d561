//! What keeps a patch from being a measure on a manifold.

use std::fmt;

use super::runtime::linear::{self, Basis};
use super::runtime::patch::search::{self, COVER, INSET};
use super::runtime::patch::sheets::Sheets;
use super::runtime::patch::topology::Topology;
use super::runtime::patch::{Enclosed, Patch, margins, probe, region};

/// How far from a face or a fold a second sheet is looked for, against the range.
const BESIDE: f64 = 0.00137;

/// A fault of a patch, with the coordinates of a point that shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Defect {
    /// What is wrong.
    pub kind: DefectKind,
    /// Where.
    pub at: Vec<f64>,
}

/// The faults that are looked for.
#[derive(Clone, Debug, PartialEq)]
pub enum DefectKind {
    /// This coordinate's lower bound is not below its upper one.
    Bounds(usize),
    /// The chart is not a finite real number.
    Chart,
    /// The density is negative, or not a real number.
    Density,
    /// The chart's tangents are dependent on a whole region.
    Rank,
    /// The chart covers a region twice. These other coordinates give the same point.
    Overlap(Vec<f64>),
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.kind {
            DefectKind::Bounds(_) => "a lower bound is not below its upper bound",
            DefectKind::Chart => "the chart is not finite",
            DefectKind::Density => "the density is negative or undefined",
            DefectKind::Rank => "the chart loses rank",
            DefectKind::Overlap(_) => "the chart is not one-to-one",
        };
        write!(f, "{cause} at the coordinates {:?}", self.at)
    }
}

type Verdict = Result<(), Defect>;

fn found<T>(kind: DefectKind, at: Vec<f64>) -> Result<T, Defect> {
    Err(Defect { kind, at })
}

/// Looks at a few generic points, which is enough for the faces to be classified.
pub fn glance(patch: &dyn Enclosed) -> Verdict {
    let points = [0, 1, 2].map(|k| probe::generic_point(patch, k));
    for u in &points {
        let is_ordered = |[lower, upper]: [f64; 2]| lower < upper;
        if let Some(j) = (0..u.len()).find(|&j| !is_ordered(patch.bounds(j, u))) {
            return found(DefectKind::Bounds(j), u.clone());
        }
        check_point(patch, u)?;
    }
    // NaN may also be the quotient of two values that overflow, whose bounds still have a sign.
    let is_undefined = |u: &Vec<f64>| {
        probe::image(patch, u).1.is_nan() && patch.enclose_margins(&region::around(u))[0].lower.is_infinite()
    };
    if points.iter().all(is_undefined) {
        return found(DefectKind::Density, points[0].clone());
    }
    if points.iter().all(|u| !probe::image(patch, u).0.iter().all(|x| x.is_finite())) {
        return found(DefectKind::Chart, points[0].clone());
    }
    // An analytic chart that has full rank at one point loses it only on a set of measure zero.
    if (0..COVER).any(|k| region::has_full_rank(patch, &region::point(patch, |j| probe::spread(k, j)))) {
        Ok(())
    } else {
        found(DefectKind::Rank, points[0].clone())
    }
}

/// Searches the whole domain for a negative margin and for an overlap.
pub fn search(patch: &dyn Enclosed, topology: &Topology) -> Verdict {
    let doubtful = margins::doubtful(patch);
    if !doubtful.is_empty() {
        // Bounds find what is narrow. Values find what is shallow, where bounds in many coordinates are too loose.
        let point = |fractions: &[f64]| probe::point(patch, |j| fractions[j]);
        let (dimension, widths) = (patch.dimension(), probe::usual_widths(patch));
        check_point(patch, &point(&search::lowest(dimension, &|at| narrowness(patch, &point(at), &widths))))?;
        check_point(patch, &point(&search::lowest(dimension, &|at| probe::image(patch, &point(at)).1)))?;
        for u in search::cover(dimension, COVER, INSET).map(|at| point(&at)) {
            if diagnosis(patch, &u).is_some() {
                check_point(patch, &u)?;
            }
        }
        margins::negative_points(patch, &doubtful).try_for_each(|u| check_point(patch, &u))?;
    }
    check_overlap(patch, topology)
}

/// The least ratio of a range at `u` to its `usual` width.
pub fn narrowness(patch: &dyn Patch, u: &[f64], usual: &[f64]) -> f64 {
    probe::widths(patch, u).iter().zip(usual).map(|(here, usual)| here / usual).fold(f64::INFINITY, f64::min)
}

/// The fractions of the ranges at a point inside the domain where the chart loses rank, if one is found.
pub fn lost_rank(patch: &dyn Enclosed) -> Option<Vec<f64>> {
    let volume = |at: &[f64]| {
        Basis::of(region::tangents(patch, &region::point(patch, |j| at[j]))).heights.iter().product()
    };
    search::zero(patch.dimension(), &volume)
}

/// Refuses a point whose values are wrong, if a margin shows that neither rounding nor overflow made them so.
fn check_point(patch: &dyn Enclosed, u: &[f64]) -> Verdict {
    match diagnosis(patch, u) {
        Some(kind) if patch.enclose_margins(&region::around(u)).into_iter().any(margins::is_negative) => {
            found(kind, u.to_vec())
        }
        _ => Ok(()),
    }
}

/// What is wrong with the values at `u`, as doubles give them.
fn diagnosis(patch: &dyn Patch, u: &[f64]) -> Option<DefectKind> {
    let is_ordered = |[lower, upper]: [f64; 2]| lower <= upper;
    if let Some(j) = (0..u.len()).find(|&j| !is_ordered(patch.bounds(j, u))) {
        return Some(DefectKind::Bounds(j));
    }
    let (x, density) = probe::image(patch, u);
    if x.iter().any(|x| x.is_nan()) {
        Some(DefectKind::Chart)
    } else {
        (density.is_nan() || density.is_sign_negative()).then_some(DefectKind::Density)
    }
}

/// Sheets that only cross or touch miss a generic point, so a second sheet there is an overlap.
fn check_overlap(patch: &dyn Enclosed, topology: &Topology) -> Verdict {
    let dimension = patch.dimension();
    let sheets = Sheets::new(patch, topology, 96);
    let verdict = |u: Vec<f64>, other: Option<Vec<f64>>| match other {
        Some(other) if coincide(patch, &u, &other) => found(DefectKind::Overlap(other), u),
        _ => Ok(()),
    };
    // One point in the middle, and one just inside each end of the first few ranges.
    for target in 0..=2 * dimension.min(3) {
        let end = if target % 2 == 1 { BESIDE } else { 1.0 - BESIDE };
        let fraction = |j| if j + 1 == target.div_ceil(2) { end } else { probe::generic(target, j) };
        let u = probe::point(patch, fraction);
        let other = sheets.through(&u, if dimension <= 3 { 6 } else { 2 });
        verdict(u, other)?;
    }
    // Where the chart folds, a point on one side has its twin on the other.
    let Some(fold) = lost_rank(patch) else { return Ok(()) };
    let [near, far] = [BESIDE, -BESIDE]
        .map(|step| fold.iter().zip(0..).map(|(at, j)| at + step * probe::generic(1, j)).collect::<Vec<_>>());
    let u = probe::point(patch, |j| near[j]);
    let other = sheets.reached_from(far, &u);
    verdict(u, other)
}

/// Whether each entry of the chart agrees at `u` and `v`, against what a small step changes in that entry.
/// Their distance alone would take the two sides of a cusp, or the turns of a flat helix, for one sheet.
fn coincide(patch: &dyn Patch, u: &[f64], v: &[f64]) -> bool {
    /// The step, against each range. It is well above the error of the search that found `v`.
    const STEP: f64 = 1e-7;
    let (x, y) = (probe::image(patch, u).0, probe::image(patch, v).0);
    let mut slack: Vec<f64> = x.iter().map(|x| region::ROUNDING * x.abs()).collect();
    for (j, width) in probe::widths(patch, u).into_iter().enumerate() {
        let moved = probe::image(patch, &[&u[..j], &[u[j] + STEP * width], &u[j + 1..]].concat()).0;
        for (slack, change) in slack.iter_mut().zip(linear::difference(&moved, &x)) {
            *slack += change.abs();
        }
    }
    linear::difference(&x, &y).iter().zip(slack).all(|(gap, slack)| gap.abs() <= slack)
}

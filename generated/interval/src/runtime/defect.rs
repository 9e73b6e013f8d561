//! What keeps a patch from being a measure on a manifold.

use std::fmt;

use crate::runtime::patch::Patch;
use crate::runtime::probe::{self, Basis, STEP};
use crate::runtime::search;
use crate::runtime::sheets::Sheets;
use crate::runtime::topology::Topology;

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
    /// The chart's tangents are dependent.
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

/// Refuses a patch that has a defect, or whose faces are not as `recorded`: the text of the
/// [`Topology`] that code was derived for.
pub fn confirm(patch: &dyn Patch, recorded: &str) -> Result<(), String> {
    let found = validate(patch).map_err(|defect| defect.to_string())?.to_string();
    if found == recorded { Ok(()) } else { Err(format!("the faces are now {found}, and were {recorded}")) }
}

/// The topology of a patch in which neither [`glance`] nor [`search`](fn@search) finds a defect.
pub fn validate(patch: &dyn Patch) -> Result<Topology, Defect> {
    glance(patch)?;
    let topology = Topology::of(patch);
    search(patch, &topology)?;
    Ok(topology)
}

/// Looks at a few generic points, which is enough for [`Topology::of`] to make sense.
pub fn glance(patch: &dyn Patch) -> Verdict {
    let points = [0, 1, 2].map(|k| probe::generic_point(patch, k));
    for u in &points {
        check_values(patch, u)?;
    }
    let is_regular = |u: &Vec<f64>| {
        let tangents = probe::tangents(patch, u, &probe::widths(patch, u), STEP);
        let heights = Basis::of(tangents.clone()).heights;
        heights.iter().zip(&tangents).all(|(&height, tangent)| height > 1e-8 * probe::norm(tangent))
    };
    if points.iter().any(is_regular) { Ok(()) } else { found(DefectKind::Rank, points[0].clone()) }
}

/// Searches the whole domain. It takes some thousands of values of the chart, and can miss a fault
/// that is confined to a small part.
pub fn search(patch: &dyn Patch, topology: &Topology) -> Verdict {
    let dimension = patch.dimension();
    let point = |fractions: &[f64]| probe::point(patch, |j| fractions[j]);
    let middle = probe::generic_point(patch, 0);
    let widths = probe::usual_widths(patch);
    // Far along an infinite range, sound formulas overflow.
    let is_open = |j: usize| patch.bounds(j, &middle).iter().any(|bound| bound.is_infinite());
    for fractions in search::cover(dimension, 192, 1e-6) {
        let moderate = |j| if is_open(j) { f64::clamp(fractions[j], 0.01, 0.99) } else { fractions[j] };
        check_values(patch, &probe::point(patch, moderate))?;
    }
    let narrowest = |at: &[f64]| narrowness(patch, &point(at), &widths);
    check_bounds(patch, &point(&search::lowest(dimension, &narrowest)))?;

    let lightest = point(&search::lowest(dimension, &|at| probe::image(patch, &point(at)).1));
    if is_negative(patch, probe::image(patch, &lightest).1) {
        return found(DefectKind::Density, lightest);
    }
    // Where a range closes up, the cube's inside lies on the domain's faces, which may be collapsed.
    let volume = |at: &[f64]| match narrowest(at) {
        ..1e-4 => f64::NAN,
        _ => Basis::of(probe::tangents(patch, &point(at), &widths, STEP)).heights.iter().product(),
    };
    match search::zero(dimension, &volume) {
        Some(at) => found(DefectKind::Rank, point(&at)),
        None => check_overlap(patch, topology),
    }
}

/// The least ratio of a range at `u` to its `usual` width.
pub fn narrowness(patch: &dyn Patch, u: &[f64], usual: &[f64]) -> f64 {
    probe::widths(patch, u).iter().zip(usual).map(|(here, usual)| here / usual).fold(f64::INFINITY, f64::min)
}

fn check_bounds(patch: &dyn Patch, u: &[f64]) -> Verdict {
    let middle = probe::generic_point(patch, 0);
    let is_ordered = |j: usize| {
        let ([lower, upper], [usual_lower, usual_upper]) = (patch.bounds(j, u), patch.bounds(j, &middle));
        // A range may close up at some points, where rounding can reverse it.
        usual_lower < usual_upper && lower <= upper + 1e-9 * (usual_upper - usual_lower)
    };
    (0..u.len()).find(|&j| !is_ordered(j)).map_or(Ok(()), |j| found(DefectKind::Bounds(j), u.to_vec()))
}

fn check_values(patch: &dyn Patch, u: &[f64]) -> Verdict {
    check_bounds(patch, u)?;
    let (x, density) = probe::image(patch, u);
    if !x.iter().all(|x| x.is_finite()) {
        found(DefectKind::Chart, u.to_vec())
    } else if density.is_nan() || is_negative(patch, density) {
        found(DefectKind::Density, u.to_vec())
    } else {
        Ok(())
    }
}

/// Whether `density` is below zero by more than the rounding of its usual values.
fn is_negative(patch: &dyn Patch, density: f64) -> bool {
    let usual = |k| probe::image(patch, &probe::generic_point(patch, k)).1;
    density < 0.0 && density < -1e-12 * (0..3).map(usual).fold(0.0, f64::max)
}

/// Sheets that only cross or touch miss a generic point, so a second sheet there is an overlap.
fn check_overlap(patch: &dyn Patch, topology: &Topology) -> Verdict {
    let dimension = patch.dimension();
    let sheets = Sheets::new(patch, topology, 96);
    // One point in the middle, and one just inside the start of each of the first few ranges.
    for target in 0..=dimension.min(3) {
        let u = probe::point(patch, |j| if j + 1 == target { 0.00137 } else { probe::generic(target, j) });
        let starts = if dimension <= 3 { 6 } else { 2 };
        if let Some(other) = sheets.through(&probe::image(patch, &u).0, Some(&u), starts) {
            return found(DefectKind::Overlap(other), u);
        }
    }
    Ok(())
}

//! The points of a stratum at which a crate is tried.

use super::local::settled;
use crate::geometry::Stratum;
use crate::runtime::linear::distance;
use crate::spec::Instance;

/// The coordinates of point `index` of a fixed sequence. Where constraints cut the stratum out, its points were
/// found at the spec's own parameters, and one may not survive the move to those of `instance`.
pub fn site(instance: Instance, stratum: &Stratum, index: usize) -> Option<Vec<f64>> {
    let Some(found) = &stratum.found else { return Some(stratum.sample(&instance, index)) };
    let start = far_apart(&found.points)[index % found.points.len()];
    settled(instance, &stratum.faces, start, found.extent)
}

/// Each point is the farthest from those before it, so that a few reach every piece of a stratum.
fn far_apart(points: &[Vec<f64>]) -> Vec<&[f64]> {
    let mut ordered: Vec<&[f64]> = points.iter().map(Vec::as_slice).collect();
    for next in 1..ordered.len() {
        let (taken, rest) = ordered.split_at_mut(next);
        let gap = |i: usize| taken.iter().map(|other| distance(rest[i], other)).fold(f64::INFINITY, f64::min);
        let farthest = (0..rest.len()).max_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        rest.swap(0, farthest);
    }
    ordered
}

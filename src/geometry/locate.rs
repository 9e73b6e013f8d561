//! From a place in R^d to the stratum that it lies on, and its coordinates there.

use itertools::Itertools;

use super::boxes::{ClassifiedDomain, foreign_sheet, quote};
use super::nodes::Owner;
use super::solver::{Demand, Solver};
use super::{Strata, Stratum, rounded, tolerance};
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::linear::{distance, norm};
use crate::runtime::patch::topology::FaceKind;
use crate::runtime::patch::{probe, region};
use crate::{ErrorKind, Remedy, Result};

/// Budgets: the points of a chart's box that are looked at, and the nearest of them that start a search.
const CLOUD: usize = 1024;
const STARTS: usize = 12;

/// The point of one component that is nearest to a place.
struct Nearest {
    component: usize,
    u: Vec<f64>,
    distance: f64,
    /// The distance up to which the two count as the same.
    tolerance: f64,
}

impl Strata<'_> {
    /// The stratum through `x`, a point of the support to about nine digits, and the point's free coordinates.
    pub fn locate(&self, x: &[f64]) -> Result<(Stratum, Vec<f64>)> {
        let (d, shown) = (self.spec.ambient(), super::boxes::position(x));
        if x.len() != d || !x.iter().all(|x| x.is_finite()) {
            let message = format!("a point of R^{d} is {d} finite numbers, and {shown} has {}", x.len());
            return Err(ErrorKind::Argument.error(message));
        }
        let all = (0..self.spec.components.len()).filter_map(|component| self.nearest(component, x));
        let nearest = all.min_by(|a, b| a.distance.total_cmp(&b.distance));
        let Some(Nearest { component, u, tolerance, .. }) =
            nearest.as_ref().filter(|near| near.distance <= near.tolerance)
        else {
            let away = nearest
                .map_or(String::new(), |near| format!(": it is about {} away", rounded(near.distance)));
            return Err(ErrorKind::Argument
                .error(format!("{shown} is not on the support{away}"))
                .with(Remedy::UseFields));
        };
        let domain = self.domain(*component);
        let (faces, blurred) = faces_within(domain, u, *tolerance);
        let stratum = self.stratum_through(*component, faces, u.clone())?;
        // Whatever passes within the tolerance may be what was meant.
        let rough = match self.constrained(*component) {
            Some(constrained) => constrained.obstacle_at(&stratum, &blurred),
            None => {
                let hazard =
                    domain.bounded.hazard_within(&blurred, |owner| !matches!(owner, Owner::Bound(_)));
                hazard.map(|hazard| format!("{} is not smooth there", quote(self.spec, &hazard.span)))
            }
        };
        if let Some(reason) = rough.or_else(|| self.contact_at(*component, &blurred)) {
            let message = format!("{shown} has no expansion on `{}` alone, because {reason}", stratum.name);
            return Err(ErrorKind::NoExpansion.error(message).with(Remedy::UseFields));
        }
        let at = stratum.free().into_iter().map(|j| u[j]).collect();
        Ok((stratum, at))
    }

    fn nearest(&self, component: usize, x: &[f64]) -> Option<Nearest> {
        let domain = self.domain(component);
        let (bounded, solver) = (domain.bounded, Solver::new(domain.bounded, &[], Demand::NotNegative));
        let inner = self.constrained(component).map(|constrained| constrained.inner());
        let best = |starts: Vec<Vec<f64>>| {
            starts.into_iter().filter_map(|start| solver.nearest(x, start)).min_by(|a, b| a.1.total_cmp(&b.1))
        };
        if let Some((inner, extent)) = inner.filter(|_| !domain.patch.component.has_chart) {
            // The chart is the identity, or multiplies by orthonormal columns.
            let own = Solver { demands: vec![Demand::Nothing; solver.demands.len()], bounded };
            let start = own.nearest(x, vec![0.0; inner.len()]).map(|(u, _)| u);
            let (u, distance) = best(start.into_iter().chain([inner.to_vec()]).collect())?;
            return Some(Nearest { component, u, distance, tolerance: tolerance(norm(x), extent) });
        }
        let cloud = (0..CLOUD).map(|index| probe::point(bounded, |j| probe::spread(index, j)));
        let cloud = cloud
            .map(|u| (probe::image(bounded, &u).0, u))
            .filter(|(image, _)| norm(image).is_finite())
            .collect_vec();
        let extent =
            cloud.iter().take(STARTS).tuple_windows().map(|(a, b)| distance(&a.0, &b.0)).fold(0.0, f64::max);
        let tolerance = tolerance(norm(x), if extent > 0.0 { extent } else { norm(x) });
        let nearest = cloud.into_iter().sorted_by(|a, b| distance(&a.0, x).total_cmp(&distance(&b.0, x)));
        let mut found =
            best(nearest.take(STARTS).map(|(_, u)| u).chain(inner.map(|inner| inner.0.to_vec())).collect());
        if found.as_ref().is_none_or(|(_, distance)| *distance > tolerance) {
            // A winding chart passes between the points of any cloud, but not through a search by bounds.
            let mut target =
                x.iter().enumerate().map(|(i, &x)| region::within(i, x, tolerance)).collect_vec();
            target.push(target.iter().fold(Enclosure::default(), |sum, &x| sum + x * x));
            let starts = foreign_sheet(domain, &target).map(|meeting| meeting.u).into_iter();
            found = best(starts.chain(found.map(|(u, _)| u)).collect());
        }
        found.map(|(u, distance)| Nearest { component, u, distance, tolerance })
    }
}

/// The faces whose image passes within `tolerance` of that of `u`, and bounds on the coordinates that do.
fn faces_within(domain: ClassifiedDomain, u: &[f64], tolerance: f64) -> (Vec<usize>, Vec<Enclosure>) {
    let (bounded, point) = (domain.bounded, region::around(u));
    let tangents = domain.patch.component.has_chart.then(|| region::tangents(bounded, &point));
    // The distance in R^d per unit of a direction in the coordinates.
    let stretch = |direction: &[f64]| {
        let Some(tangents) = &tangents else { return 1.0 };
        let entry =
            |a: usize| tangents.iter().zip(direction).map(|(tangent, share)| tangent[a] * share).sum::<f64>();
        norm((0..domain.patch.component.chart.len()).map(entry))
    };
    let (solver, slacks) = (Solver::new(bounded, &[], Demand::Nothing), bounded.slacks().values(&point));
    let widths = probe::widths(bounded, u);
    // Where the chart hardly moves, as at a pole, a distance says little about the coordinates.
    let reach = |direction: &[f64], width: f64| (tolerance / stretch(direction)).min(1e-3 * width).max(0.0);
    let is_near = |&(face, kind): &(usize, FaceKind)| {
        let (direction, length) = solver.direction(face, &point);
        let width = if tangents.is_some() {
            norm(direction.iter().zip(&widths).map(|(a, b)| a * b))
        } else {
            f64::INFINITY
        };
        !matches!(kind, FaceKind::Seam(_))
            && (slacks[face].lower <= 0.0 || slacks[face].lower / length <= reach(&direction, width))
    };
    let faces = domain.face_kinds().into_iter().enumerate().filter(is_near).map(|(face, _)| face).collect();
    let blurred = (0..u.len()).map(|j| match &tangents {
        Some(_) => {
            region::within(j, u[j], reach(&(0..u.len()).map(|i| f64::from(i == j)).collect_vec(), widths[j]))
        }
        None => region::within(j, u[j], tolerance),
    });
    (faces, blurred.collect())
}

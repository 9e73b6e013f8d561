//! Where a crate is tried: points and offsets on a stratum.

use nalgebra::DVector;

use crate::check::local::{BasePoint, Obstacle, Reference};
use crate::check::setting::Setting;
use crate::check::sites::site;
use crate::geometry::Stratum;
use crate::runtime::patch::probe::spread;
use crate::spec::Spec;

/// How many sample points are tried, where the first ones are singular.
const CANDIDATES: usize = 16;

/// A stratum that constraints cut out has few points, so a round goes on about where the last one ended.
const FOUND_PER_ROUND: usize = 4;

/// Above this many operations for one integral, fewer probes are taken.
const COSTLY: f64 = 2e8;

impl Setting {
    /// References at several points and offsets. Each value of `round` gives other ones.
    pub fn references<'a>(
        &'a self,
        spec: &'a Spec,
        stratum: &'a Stratum,
        order: usize,
        round: usize,
    ) -> Result<Vec<Reference<'a>>, Obstacle> {
        let instance = spec.instance(stratum.component, &self.parameters);
        let mut found: Vec<Reference> = Vec::new();
        let first = round * if stratum.found.is_some() { FOUND_PER_ROUND } else { CANDIDATES };
        for index in first..first + CANDIDATES {
            let Some(base) =
                site(instance, stratum, index).and_then(|u| BasePoint::new(instance, stratum, u))
            else {
                continue;
            };
            let offset = offset(&base, index, found.len());
            match Reference::new::<f64>(base, offset, self.component(spec, stratum.component).factor, order) {
                Ok(reference) => found.push(reference),
                Err(Obstacle::Singular) => continue,
                Err(obstacle) => return Err(obstacle),
            }
            if found.len() >= probe_count(&found[0], round) {
                break;
            }
        }
        // An order need only be resolved at one of them.
        let best =
            found.iter_mut().rev().max_by_key(|reference| reference.resolved()).ok_or(Obstacle::Singular)?;
        best.widen();
        Ok(found)
    }
}

/// How many probes to take, to judge by the `first`.
fn probe_count(first: &Reference, round: usize) -> usize {
    let axes = &first.base.axes;
    // Far outside a face the batch calls take another path. Only exact rules reach that far.
    let reaches_far = (1..=3).contains(&first.base.gap_rates.len()) && axes.tr_mul(axes).is_identity(1e-12);
    match (first.cost > COSTLY, round) {
        (true, _) => 2 - round,
        (false, 0) => 4 + usize::from(reaches_far),
        (false, _) => 3,
    }
}

/// A generic offset. Successive `turn`s lie outside, inside, well outside, to one side of the faces,
/// and in their tail.
fn offset(base: &BasePoint, index: usize, turn: usize) -> DVector<f64> {
    let wander = base.across(&DVector::from_fn(base.x.len(), |i, _| spread(index, base.u.len() + i) - 0.5));
    let Some(inward) = base.inward() else { return 0.0 * wander };
    // Far behind three or more faces the rules would need many more nodes.
    let far = if base.gap_rates.len() <= 2 { -3.1 } else { -1.4 };
    let tail = -9.0 * (base.gap_rates.len() as f64).sqrt();
    let (depth, sideways) = [(-0.6, 0.3), (1.1, 0.7), (far, 0.5), (0.2, 1.3), (tail, 0.4)][turn];
    depth * inward + (sideways * (0.5 + spread(index, 0)) / wander.norm()) * wander
}

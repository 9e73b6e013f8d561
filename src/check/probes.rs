//! Where a crate is tried: parameter values, points and offsets.

use std::sync::OnceLock;

use nalgebra::DVector;

use super::adaptive::{Factor, Term};
use super::domain::factor;
use super::reference::{Obstacle, Reference};
use super::site::Site;
use crate::Result;
use crate::geometry::Stratum;
use crate::harness::Driver;
use crate::runtime::patch::probe::spread;
use crate::spec::Spec;

/// How many sample points are tried, where the first ones are singular.
const CANDIDATES: usize = 16;

/// Above this many operations for one integral, fewer probes are taken.
const COSTLY: f64 = 2e8;

/// Values of the parameters, with the factor of each component once it is needed.
pub struct Setting {
    pub parameters: Vec<f64>,
    factors: Vec<OnceLock<Factor>>,
}

impl Setting {
    pub fn new(spec: &Spec, parameters: Vec<f64>) -> Self {
        Self { factors: vec![OnceLock::new(); spec.components.len()], parameters }
    }

    pub fn term<'a>(&'a self, spec: &'a Spec, component: usize) -> Term<'a> {
        let instance = spec.instance(component, &self.parameters);
        Term { instance, factor: *self.factors[component].get_or_init(|| factor(instance)) }
    }

    fn site<'a>(&'a self, spec: &'a Spec, stratum: &'a Stratum, index: usize) -> Option<Site<'a>> {
        let instance = spec.instance(stratum.component, &self.parameters);
        Site::new(instance, stratum, stratum.sample(&instance, index))
    }

    /// References at several points and offsets. Each value of `round` gives other ones.
    pub fn references<'a>(
        &'a self,
        spec: &'a Spec,
        stratum: &'a Stratum,
        order: usize,
        round: usize,
    ) -> std::result::Result<Vec<Reference<'a>>, Obstacle> {
        let mut found: Vec<Reference> = Vec::new();
        for index in (0..CANDIDATES).map(|i| round * CANDIDATES + i) {
            let Some(site) = self.site(spec, stratum, index) else { continue };
            let offset = offset(&site, index, found.len());
            match Reference::new(site, offset, self.term(spec, stratum.component).factor, order) {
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
        if best.is_limited_by_rounding() {
            best.widen();
        }
        Ok(found)
    }
}

/// How many probes to take, to judge by the `first`.
fn probe_count(first: &Reference, round: usize) -> usize {
    let axes = &first.site.axes;
    // Far outside a face the batch calls take another path. Only exact rules reach that far.
    let reaches_far = (1..=3).contains(&first.site.gap_rates.len()) && axes.tr_mul(axes).is_identity(1e-12);
    match (first.cost > COSTLY, round) {
        (true, _) => 2 - round,
        (false, 0) => 4 + usize::from(reaches_far),
        (false, _) => 3,
    }
}

/// The defaults with as many of them moved by a few per cent as the crate accepts.
pub fn varied_parameters(driver: &Driver, defaults: &[f64]) -> Result<Vec<f64>> {
    let moved = |i: usize, step: f64| {
        let step = step * (1.0 + 2.0 * spread(i, 0));
        if defaults[i] == 0.0 { step } else { defaults[i] * (1.0 + step) }
    };
    let all: Vec<f64> = (0..defaults.len()).map(|i| moved(i, 0.03)).collect();
    if driver.refusal(&all)?.is_none() {
        return Ok(all);
    }
    let mut accepted = defaults.to_vec();
    for i in 0..accepted.len() {
        for step in [0.03, -0.03, 0.003, -0.003] {
            accepted[i] = moved(i, step);
            if driver.refusal(&accepted)?.is_none() {
                break;
            }
            accepted[i] = defaults[i];
        }
    }
    Ok(accepted)
}

/// A generic offset. Successive `turn`s lie outside, inside, well outside, to one side of the faces,
/// and in their tail.
fn offset(site: &Site, index: usize, turn: usize) -> DVector<f64> {
    let wander = site.across(&DVector::from_fn(site.x.len(), |i, _| spread(index, site.u.len() + i) - 0.5));
    let Some(inward) = site.inward() else { return 0.0 * wander };
    // Far behind three or more faces the rules would need many more nodes.
    let far = if site.gap_rates.len() <= 2 { -3.1 } else { -1.4 };
    let tail = -9.0 * (site.gap_rates.len() as f64).sqrt();
    let (depth, sideways) = [(-0.6, 0.3), (1.1, 0.7), (far, 0.5), (0.2, 1.3), (tail, 0.4)][turn];
    depth * inward + (sideways * (0.5 + spread(index, 0)) / wander.norm()) * wander
}

//! Whether the expansion's hypotheses hold at a point: a smooth chart of full rank, faces that meet
//! in a corner, and a smooth positive density. Each is shown by bounds on the point and its rounding.

use super::Strata;
use super::domain::{ClassifiedDomain, Locus, quote};
use crate::algebra::{Analytic, Graph, Node, Ring};
use crate::geometry::Site;
use crate::geometry::nodes::{HazardKind, Nodes, Owner};
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::patch::region::{ROUNDING, are_independent, has_full_rank, is_nonzero};
use crate::spec::Function;

impl ClassifiedDomain<'_> {
    /// Why there is no expansion at the locus's point, if there is none.
    pub fn obstacle(self, locus: &Locus) -> Option<String> {
        let faces = self.facets(&locus.active);
        let codimension = locus.pins.iter().flatten().count();
        let count = faces.len();
        if count != codimension {
            return Some(format!("{count} faces meet there, where a corner would have {codimension}"));
        }
        let patch = self.bounded;
        let [here, nearby] = [&locus.u, &locus.nearby].map(|u| patch.hazard_margins.on(u));
        for (k, hazard) in patch.hazards.iter().enumerate() {
            let applies = !matches!(hazard.owner, Owner::Bound(face) if !faces.contains(&face));
            if applies && !is_nonzero(here[k]) && (!locus.is_generic || is_nonzero(nearby[k])) {
                return Some(format!("{} is not smooth there", quote(self.patch.spec, &hazard.span)));
            }
        }
        // A density that is not positive nearby either may only have underflowed, which the evaluator can tell.
        let is_positive = |u: &[Enclosure]| patch.density_factor.on(u)[0].lower > 0.0;
        if !is_positive(&locus.u) && is_positive(&locus.nearby) {
            return Some("the density is zero there, so its logarithm has no series".into());
        }
        if !has_full_rank(patch, &locus.u) && (!locus.is_generic || has_full_rank(patch, &locus.nearby)) {
            return Some("the chart loses rank there".into());
        }
        let gradients = || {
            let positions = self.patch.component.face_positions(&faces).into_iter();
            positions.map(|face| patch.slacks().gradient(face, &locus.u)).collect()
        };
        let is_cusp = faces != locus.active && !are_independent(gradients());
        is_cusp.then(|| "the faces are tangent there, and form a cusp".into())
    }
}

impl Strata<'_> {
    /// What is positive while `site` is clear of every kink of its `component`: each margin, less what
    /// rounding the coordinates changes it by. Programs test this, as they have no bounds.
    pub fn clearances(&self, component: usize, graph: &mut Graph, site: &Site<Node>) -> Vec<Node> {
        let equalities = site.component.faces.len()..site.component.constraints().count();
        let held = site.faces.iter().copied().chain(equalities).map(Owner::Constraint);
        let owners: Vec<Owner> = held.chain([Owner::Chart, Owner::Density]).collect();
        if !owners.iter().any(|&owner| self.domain(component).bounded.has_pieces(owner)) {
            return Vec::new();
        }
        let stretch = graph.rational(&(1.0 + ROUNDING).try_into().expect("a finite number is a fraction"));
        let mut moved = site.coordinates.clone();
        site.free.iter().for_each(|&j| moved[j] = graph.mul(&stretch, &moved[j]));
        let [here, there] = [&site.coordinates, &moved]
            .map(|u| Nodes::new(graph, site.spec, site.component, &site.parameters, u).hazards());
        let mut clearances = Vec::new();
        for (here, there) in here.iter().zip(&there) {
            if here.kind == HazardKind::Kink && owners.contains(&here.owner) && !graph.is_fixed(here.margin) {
                let change = graph.sub(&there.margin, &here.margin);
                let [size, change] = [here.margin, change].map(|x| graph.call(Function::Abs, &x));
                clearances.push(graph.sub(&size, &change));
            }
        }
        clearances
    }
}

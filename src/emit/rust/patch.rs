//! A component as a crate's `Patch`: its kernels, and what was proved of its faces.

use super::kernel::{Kernel, Signature};
use super::stratum::vector;
use crate::geometry::Strata;
use crate::program::{Tape, patch};
use crate::runtime::patch::topology::{FaceKind, Topology};

pub fn kernels(strata: &Strata, index: usize) -> Vec<Kernel> {
    let (spec, component) = (strata.spec, &strata.spec.components[index]);
    let parameters = spec.parameters.iter().map(|parameter| parameter.name.clone());
    let inputs: Vec<_> = parameters.chain(component.coordinates.iter().map(|u| u.name.clone())).collect();
    let located = [vector("x", spec.ambient()), vec!["density".into()]].concat();
    let ends =
        component.coordinates.iter().flat_map(|u| ["min", "max"].map(|end| format!("{}_{end}", u.name)));
    let kernel = |tape: Tape, name: &str, purpose, outputs: &[String]| {
        let name = &format!("{name}{index}");
        Kernel::new(&tape, &Signature { name, purpose, fixed: 0, inputs: &inputs, outputs })
    };
    let numbered = |tape: Tape, name, purpose, label| {
        let outputs = vector(label, tape.outputs.len());
        kernel(tape, name, purpose, &outputs)
    };
    vec![
        kernel(patch::locate(spec, component), "Locate", "The chart and the density", &located),
        kernel(
            patch::bounds(spec, component),
            "Bounds",
            "The range of each coordinate",
            &ends.collect::<Vec<_>>(),
        ),
        numbered(patch::tangents(spec, component), "Tangents", "The chart's tangents", "slope"),
        numbered(patch::margins(spec, component), "Margins", "What must not be negative", "margin"),
        numbered(patch::premises(strata.faces(index)), "Premises", "The two sides of each premise", "side"),
    ]
}

/// For each coordinate, the kinds of its two faces as a Rust expression.
pub fn faces(topology: &Topology) -> Vec<String> {
    let written = |kind: FaceKind| match kind {
        FaceKind::Seam(gluing) => format!(
            "topology::FaceKind::Seam(topology::Gluing {{ partner: patch::Side::{:?}, flipped: {:#b}, turned: {:#b} }})",
            gluing.partner, gluing.flipped, gluing.turned
        ),
        _ => format!("topology::FaceKind::{kind:?}"),
    };
    topology.faces.iter().map(|kinds| format!("[{}]", kinds.map(written).join(", "))).collect()
}

/// Each premise of a component's faces as a Rust expression.
pub fn premises(strata: &Strata, index: usize) -> Vec<String> {
    let mut premises = Vec::new();
    for (face, assumption) in &strata.faces(index).assumptions {
        let (relation, claim) = (assumption.relation, strata.claim(index, *face));
        premises.push(format!(
            "premise::Premise {{ relation: premise::Relation::{relation:?}, claim: {claim:?} }}"
        ));
    }
    premises
}

//! The components of a crate: their kernels, and what was proved of their faces.

use serde_json::{Value, json};

use super::kernel::{Kernel, Signature};
use super::labels::{coordinates, matrix, parameters, vector};
use super::module::Module;
use crate::geometry::Strata;
use crate::program::Tape;
use crate::program::compiled::{ComponentTapes, FoundMass, Programs};
use crate::program::field::{has_moving_bounds, is_intrinsic, is_product, outline};
use crate::runtime::patch::topology::{FaceKind, Topology};
use crate::spec::{BaseMeasure, DeclaredKind, Spec};

/// What the templates need of one component.
pub fn context(strata: &Strata, index: usize, tapes: &ComponentTapes) -> Value {
    let component = &strata.spec.components[index];
    json!({
        "dimension": component.coordinates.len(),
        "faces": faces(strata.topology(index)),
        "premises": premises(strata, index),
        "margins_cost": tapes.margins.operations(),
        "per_volume": component.measure == BaseMeasure::Volume,
        "moving": component.coordinates.iter().map(has_moving_bounds).collect::<Vec<_>>(),
        "intrinsic": is_intrinsic(component),
        "product": is_product(strata.spec, component),
        "constrained": component.is_constrained(),
        "has_chart": component.has_chart,
        "outline": format!("{:?}", outline(strata.spec.instance(index, &strata.spec.parameter_values()))),
        "known_mass": tapes.mass.as_ref().map(|mass| known_mass(strata.spec, mass)),
        "normalize": component.normalize,
    })
}

/// The modules of the kernels that every crate compiles, and of those that only quadrature needs.
pub fn modules(spec: &Spec, programs: &Programs) -> [Module; 2] {
    let (mut patches, mut charts) = (Vec::new(), Vec::new());
    for (index, (component, tapes)) in spec.components.iter().zip(&programs.components).enumerate() {
        let (d, m) = (spec.ambient(), component.coordinates.len());
        let inputs = [parameters(spec), coordinates(component)].concat();
        let kernel = |tape: &Tape, name: &str, purpose, outputs: &[String]| {
            let name = &format!("{name}{index}");
            Kernel::new(tape, &Signature { name, purpose, fixed: 0, inputs: &inputs, outputs })
        };
        let numbered = |tape: &Tape, name, purpose, label| {
            kernel(tape, name, purpose, &vector(label, tape.outputs.len()))
        };
        let located = [vector("x", d), vec!["density".into()]].concat();
        let ends =
            component.coordinates.iter().flat_map(|u| [u.name.clone() + "_min", u.name.clone() + "_max"]);
        patches.extend([
            kernel(&tapes.locate, "Locate", "The chart and the density", &located),
            kernel(&tapes.bounds, "Bounds", "The range of each coordinate", &Vec::from_iter(ends)),
            numbered(&tapes.tangents, "Tangents", "The chart's tangents", "slope"),
            numbered(&tapes.margins, "Margins", "What must not be negative", "margin"),
            numbered(&tapes.premises, "Premises", "The two sides of each premise", "side"),
        ]);
        let density = vec!["factor".into(), "exponent".into()];
        let rows = [vector("x", d), matrix("tangents", m, d), density, vector("slopes", m)].concat();
        let purpose = "The chart, its tangents and the density, on a box";
        charts.push(kernel(&tapes.chart, "Chart", purpose, &rows));
        if component.is_constrained() {
            let rows = component
                .constraints()
                .flat_map(|own| [vec![own.name.clone()], vector("slopes", m)].concat());
            let purpose = "Each constraint's slack and its gradient";
            charts.push(kernel(
                &tapes.slacks,
                "Slacks",
                purpose,
                &rows.take(tapes.slacks.outputs.len()).collect::<Vec<_>>(),
            ));
        }
    }
    if let Some(weights) = &programs.weights {
        let purpose = "The weight of each component";
        charts.push(Kernel::of_parameters(weights, "Weights", purpose, &parameters(spec)));
    }
    [Module::of_kernels("support", "kernels", &patches), Module::of_kernels("support", "charts", &charts)]
}

/// The runtime's `KnownMass`, as a Rust expression.
fn known_mass(spec: &Spec, mass: &FoundMass) -> String {
    let mut parameters = Vec::new();
    for declared in &spec.declared {
        let DeclaredKind::Values { positions, .. } = &declared.kind else { continue };
        let used = || mass.parameters.range(positions.clone());
        if let (Some(first), Some(last)) = (used().next(), used().next_back()) {
            parameters.push((&declared.name, *first..last + 1));
        }
    }
    let FoundMass { log_mass, can_be_redone, .. } = mass;
    format!(
        "KnownMass {{ log_mass: {log_mass:?}, parameters: &{parameters:?}, can_be_redone: {can_be_redone} }}"
    )
}

/// For each coordinate, the kinds of its two faces as a Rust expression.
fn faces(topology: &Topology) -> Vec<String> {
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
fn premises(strata: &Strata, index: usize) -> Vec<String> {
    let mut premises = Vec::new();
    for (face, assumption) in &strata.faces(index).assumptions {
        let (relation, claim) = (assumption.relation, strata.claim(index, *face));
        premises.push(format!(
            "premise::Premise {{ relation: premise::Relation::{relation:?}, claim: {claim:?} }}"
        ));
    }
    premises
}

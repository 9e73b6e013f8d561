//! The programs behind a generated crate's `Patch`: a component's chart, density and bounds, and what
//! new values of the parameters are tested by.
//!
//! Their inputs are the parameters and then all the coordinates.

use super::{Hoisted, Operand, Tape};
use crate::algebra::{Graph, Node};
use crate::geometry::{Faces, Nodes};
use crate::spec::{Component, Spec};

/// The tape for the values that `outputs` picks.
fn tape(spec: &Spec, component: &Component, outputs: impl FnOnce(&mut Nodes) -> Vec<Node>) -> Tape {
    let (mut graph, count) = (Graph::default(), spec.parameters.len());
    let inputs = graph.parameters(count + component.coordinates.len());
    let outputs = outputs(&mut Nodes::new(&mut graph, spec, component, &inputs[..count], &inputs[count..]));
    Hoisted::whole(&graph, &outputs)
}

/// The point, and then the density there.
pub fn locate(spec: &Spec, component: &Component) -> Tape {
    tape(spec, component, |nodes| [nodes.position(), vec![nodes.density()]].concat())
}

/// The lower and the upper bound of each coordinate.
pub fn bounds(spec: &Spec, component: &Component) -> Tape {
    let mut tape = tape(spec, component, |nodes| nodes.bounds().into_iter().flatten().flatten().collect());
    let bounds = component.coordinates.iter().flat_map(|u| [&u.lower, &u.upper]);
    for (i, _) in bounds.enumerate().filter(|(_, bound)| bound.is_none()) {
        tape.outputs.insert(i, Operand::literal(f64::INFINITY).negated_if(i % 2 == 0));
    }
    tape
}

/// The chart's tangents, one after another.
pub fn tangents(spec: &Spec, component: &Component) -> Tape {
    tape(spec, component, |nodes| nodes.slopes(&component.chart))
}

/// What must not be negative.
pub fn margins(spec: &Spec, component: &Component) -> Tape {
    tape(spec, component, |nodes| {
        let hazards = nodes.hazards();
        nodes.margins(&hazards)
    })
}

/// The two sides of each assumption that the proofs about the faces make.
pub fn premises(faces: &Faces) -> Tape {
    let sides: Vec<Node> = faces.assumptions.iter().flat_map(|(_, assumption)| assumption.sides).collect();
    Hoisted::whole(&faces.graph, &sides)
}

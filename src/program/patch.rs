//! The programs behind a generated crate's `Patch`: a component's chart, density and bounds.
//!
//! Their inputs are the parameters and then all the coordinates.

use super::{Hoisted, Operand, Tape};
use crate::algebra::{Graph, Input, Node, Series};
use crate::geometry::jets::{self, Jets};
use crate::spec::{Component, Spec};

fn inputs(graph: &mut Graph, spec: &Spec, component: &Component) -> (Vec<Node>, Vec<Node>) {
    let count = spec.parameters.len();
    let mut parameters: Vec<_> =
        (0..count + component.coordinates.len()).map(|i| graph.input(Input::Parameter(i))).collect();
    let coordinates = parameters.split_off(count);
    (parameters, coordinates)
}

/// The point, and then the density there.
pub fn locate(spec: &Spec, component: &Component) -> Tape {
    let mut graph = Graph::default();
    let (parameters, u) = inputs(&mut graph, spec, component);
    let u: Vec<_> = u.into_iter().map(|u| Series::constant(&graph, u, 0)).collect();
    let mut jets = Jets::new(&mut graph, spec, &parameters, &u, 0);
    let x: Vec<_> = component.chart.iter().map(|x| x.interpret(&mut jets)).collect();
    let density = component.density.interpret(&mut Jets { ambient: &x, ..jets });
    let outputs: Vec<_> = x.iter().chain([&density]).map(|value| value.value(&mut graph)).collect();
    Hoisted::whole(&graph, &outputs)
}

/// The lower and the upper bound of each coordinate.
pub fn bounds(spec: &Spec, component: &Component) -> Tape {
    let mut graph = Graph::default();
    let (parameters, u) = inputs(&mut graph, spec, component);
    let bounds: Vec<_> = component.coordinates.iter().flat_map(|u| [&u.lower, &u.upper]).collect();
    let finite: Vec<_> =
        bounds.iter().copied().flatten().map(|x| jets::value(&mut graph, spec, &parameters, &u, x)).collect();
    let mut tape = Hoisted::whole(&graph, &finite);
    for (i, _) in bounds.iter().enumerate().filter(|(_, bound)| bound.is_none()) {
        tape.outputs.insert(i, Operand::literal(f64::INFINITY).negated_if(i % 2 == 0));
    }
    tape
}

//! Coordinates that a component with no chart uses only through their sum of squares.

use itertools::Itertools;

use super::nodes::Nodes;
use crate::algebra::{Analytic, Graph, Node, matrix};
use crate::spec::{Component, Function, Spec};

/// The sets of at least `least` coordinates under whose rotations the constraints and the density do not change.
pub fn rotation_blocks(spec: &Spec, component: &Component, least: usize) -> Vec<Vec<usize>> {
    let n = component.coordinates.len();
    // With the density in the coordinates too, one pass finds all slopes.
    let spec = &spec.restricted(component, &(0..n).collect_vec());
    let (component, graph) = (&spec.components[0], &mut Graph::default());
    let density = component.density.in_coordinates();
    let exprs = component.constraints().map(|own| own.slack.clone()).chain([density]).collect_vec();
    let (parameters, u) = (graph.parameters(spec.parameters.len()), graph.point(n));
    let values_at = |graph: &mut Graph, u: &[Node]| {
        let mut nodes = Nodes::new(graph, spec, component, &parameters, u);
        exprs.iter().map(|expr| nodes.value(expr)).collect_vec()
    };

    // Within a block, each slope over its coordinate is the same. That proposes the blocks.
    let slopes = Nodes::new(graph, spec, component, &parameters, &u).slopes(&exprs);
    let rates = slopes.chunks(exprs.len()).zip(&u).map(|(slopes, u)| {
        let used = slopes.iter().enumerate().filter(|(_, slope)| **slope != Node::ZERO);
        used.map(|(index, slope)| (index, graph.quotient(slope, u))).collect_vec()
    });
    let proposed =
        rates.zip(0..).into_group_map().into_values().filter(|block| block.len() >= least).sorted();

    // A block is proved by turning its part of the point onto its first axis.
    let values = values_at(graph, &u);
    let is_proved = |block: &Vec<usize>| {
        let (part, mut turned) = (block.iter().map(|&i| u[i]).collect_vec(), u.clone());
        let square = matrix::inner(graph, &part, &part);
        block.iter().for_each(|&i| turned[i] = Node::ZERO);
        turned[block[0]] = graph.call(Function::Sqrt, &square);
        values_at(graph, &turned) == values && graph.fault().is_none()
    };
    proposed.filter(is_proved).collect()
}

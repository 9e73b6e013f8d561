//! Cheap tests that tell a compiled program where doubles may not be enough.
//!
//! Terms cancel at a corner that is nearly flat or very sharp, far behind an oblique one, and next to a
//! zero of anything that the chart or the density divides by, as at a pole.

use rustc_hash::FxHashMap;

use super::StratumPrograms;
use crate::algebra::{Graph, Input, Node, Operation, Ring};
use crate::geometry::LocalModel;

/// What doubles may lose of their 16 digits, as a factor, before a result is in doubt.
const TOLERATED_GROWTH: f64 = 1e10;

/// What is positive while doubles keep about six digits of `order`, at each pair of oblique faces.
///
/// With x = 1/(2(1 − |ρ|)), errors were measured to grow as x^(N/2 + 1) at a flat corner. If a face is
/// curved they grow as x^2N/20 there, and as x^(N/2 + 1) at a sharp corner.
pub(super) fn angle_margins(graph: &mut Graph, model: &LocalModel<Node>, order: usize) -> Vec<Node> {
    let mild = TOLERATED_GROWTH.powf(2.0 / (order as f64 + 2.0));
    let steep = mild.min(2e11f64.powf(0.5 / order as f64));
    let is_curved = |face: usize| model.faces[face].terms().next().is_some();
    let mut margins = Vec::new();
    for (i, row) in model.correlation.iter().enumerate() {
        for (j, &rho) in row[..i].iter().enumerate().filter(|(_, rho)| **rho != Node::ZERO) {
            let limits =
                if is_curved(i) || is_curved(j) { &[(rho, steep), (-rho, mild)][..] } else { &[(rho, mild)] };
            for &(signed, x) in limits {
                // |ρ| < 1 − 1/2x, with 2x rounded to hundredths.
                let hundredths = (200.0 * x).round() as i64;
                let bound = graph.fraction(hundredths - 100, hundredths);
                margins.push(graph.sub(&bound, &signed));
            }
        }
    }
    margins
}

impl StratumPrograms<'_> {
    /// What is positive while no divisor behind `outputs` is far below its usual size, if there is any.
    ///
    /// Each order divides once more. So where a divisor has shrunk by a factor f, terms of order N may be
    /// up to f^(N + 2) times their sum.
    pub(super) fn divisor_margin(&mut self, outputs: &[Node]) -> Option<Node> {
        let (graph, along) = (&mut self.graph, self.reference.len());
        let operands =
            |node| if graph.is_fixed(node) { Default::default() } else { graph.operation(node).operands() };
        let (mut uses_offset, mut reciprocals) = (vec![false; graph.size()], Vec::new());
        for node in graph.in_order(outputs, operands) {
            uses_offset[node.index()] = match graph.operation(node) {
                Operation::Input(Input::Point(i)) => *i >= along,
                _ => operands(node).iter().any(|operand| uses_offset[operand.index()]),
            };
            if let &Operation::Recip(divisor) = graph.operation(node)
                && !graph.is_fixed(node)
                && !uses_offset[node.index()]
            {
                reciprocals.push((node, divisor));
            }
        }
        let limit = TOLERATED_GROWTH.powf(2.0 / (self.order as f64 + 2.0)).ceil();
        let mut margin = graph.integer((self.typical.len() as f64 * limit) as i64);
        let mut copies = self.typical.each_ref().map(|_| FxHashMap::default());
        for &(reciprocal, divisor) in &reciprocals {
            let mut usual = Node::ZERO;
            for (point, copies) in self.typical.iter().zip(&mut copies) {
                let value = at_point(graph, divisor, point, copies);
                usual = graph.dot(&[(&Node::ONE, &usual), (&value, &value)]);
            }
            let square = graph.mul(&reciprocal, &reciprocal);
            margin = graph.dot(&[(&Node::ONE, &margin), (&-usual, &square)]);
        }
        (!reciprocals.is_empty()).then_some(margin)
    }
}

/// The value of `node` where the free coordinates are `point`. `copies` holds those found so far.
fn at_point(graph: &mut Graph, node: Node, point: &[Node], copies: &mut FxHashMap<Node, Node>) -> Node {
    let is_done = |graph: &Graph, node: Node| graph.is_fixed(node) || copies.contains_key(&node.unsigned());
    let needs =
        |node| if is_done(graph, node) { Default::default() } else { graph.operation(node).operands() };
    for entry in graph.in_order(&[node], needs) {
        let copy = |x: Node| copies.get(&x.unsigned()).map_or(x, |copy| copy.negated_if(x.is_negated()));
        if graph.is_fixed(entry) || copies.contains_key(&entry) {
            continue;
        }
        let value = match graph.operation(entry).clone() {
            Operation::Input(Input::Point(i)) => point[i],
            operation => graph.unsimplified(operation.map(copy)),
        };
        copies.insert(entry, value);
    }
    copies[&node.unsigned()]
}

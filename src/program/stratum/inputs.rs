//! What a stratum's programs make of their inputs, and when they refuse them.

use dashu_ratio::RBig;

use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Graph, Node, Ring};
use crate::geometry::{Frame, Site, jets};
use crate::program::lower::ARBITRARY;
use crate::runtime::patch::{Face, Side};
use crate::runtime::topology::Topology;

/// An offset given in R^d may lean along the stratum by this share of its size, which is rounding.
const LEAN_TOLERANCE: f64 = 1e-11;

/// How a point's offset w is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OffsetForm {
    /// As (a_C, a_N). The codimension must be at most one.
    Frame,
    /// As a vector of R^d, which is refused if it has a part along the stratum.
    Normal,
    /// As any vector of R^d.
    Any,
}

/// The offset's part along the stratum, and the local components of the rest.
pub fn resolved(
    graph: &mut Graph,
    frame: &Frame<Node>,
    form: OffsetForm,
    given: &[Node],
) -> (Vec<Node>, Vec<Node>) {
    let project = |graph: &mut Graph, rows: &[Vec<Node>], w: &[Node]| -> Vec<Node> {
        rows.iter().map(|row| matrix::inner(graph, row, w)).collect()
    };
    let zeros = vec![Node::ZERO; frame.along.len()];
    if form == OffsetForm::Frame {
        let (across, normal) = given.split_at(frame.across.len());
        let cosines: Matrix<_> = frame.inward.iter().map(|n| project(graph, &frame.across, n)).collect();
        return (zeros.clone(), [zeros, project(graph, &cosines, across), normal.to_vec()].concat());
    }
    let (lean, means) = (project(graph, &frame.along, given), project(graph, &frame.inward, given));
    let normal = if frame.codimension() > 1 {
        let basis = frame.basis(graph);
        let tangential = matrix::combination(graph, &[&lean[..], &means].concat(), &basis, frame.ambient);
        matrix::reduced(graph, given, &Node::ONE, &tangential)
    } else {
        project(graph, frame.normal.as_slice(), given)
    };
    (lean, [zeros, means, normal].concat())
}

/// What is positive if `lean`, the part of `w` along the stratum, is only rounding.
pub fn small_lean(graph: &mut Graph, lean: &[Node], w: &[Node]) -> Node {
    let tolerance = graph.rational(&RBig::simplest_from_f64(LEAN_TOLERANCE.powi(2)).unwrap_or_default());
    let (size, lean) = (matrix::inner(graph, w, w), matrix::inner(graph, lean, lean));
    matrix::inner(graph, &[tolerance, tolerance, lean], &[Node::ONE, size, -Node::ONE])
}

/// A generic value of each free coordinate, and what is positive while they are inside their ranges.
/// A coordinate with a seam has no range to leave.
pub fn ranges(graph: &mut Graph, site: &Site<Node>, topology: &Topology) -> (Vec<Node>, Vec<Node>) {
    let (mut reference, mut conditions) = (Vec::new(), Vec::new());
    for &coordinate in &site.free {
        let [lower, upper] = [Side::Min, Side::Max].map(|side| {
            let bound = site.component.bound(Face { coordinate, side })?;
            Some(jets::value(graph, site.spec, &site.parameters, &site.coordinates, bound))
        });
        let share = RBig::simplest_from_f64(ARBITRARY + 0.0113 * (coordinate % 9) as f64).unwrap_or_default();
        let share = graph.rational(&share);
        reference.push(match (lower, upper) {
            (Some(lower), Some(upper)) => {
                matrix::inner(graph, &[lower, upper, lower], &[Node::ONE, share, -share])
            }
            (None, Some(upper)) => graph.sub(&upper, &share),
            (lower, None) => graph.add(&lower.unwrap_or(Node::ZERO), &share),
        });
        if !topology
            .seams()
            .any(|(face, gluing)| face.coordinate == coordinate && face.side != gluing.partner)
        {
            let u = site.coordinates[coordinate];
            conditions.extend(lower.map(|lower| graph.sub(&u, &lower)));
            conditions.extend(upper.map(|upper| graph.sub(&upper, &u)));
        }
    }
    (reference, conditions)
}

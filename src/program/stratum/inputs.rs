//! What a stratum's programs make of their inputs, and when they refuse them.

use dashu_ratio::RBig;

use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Analytic, Graph, Node, Ring};
use crate::geometry::local::jets;
use crate::geometry::{Frame, Nodes, Site, Stratum, TOLERANCE};
use crate::program::lower::ARBITRARY;
use crate::runtime::patch::topology::Topology;
use crate::spec::{Function, WholeExponent};

/// An offset given in R^d may have a part along the stratum of this share of its size, which is rounding.
const ALONG_TOLERANCE: f64 = 1e-11;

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
    let (offset_along, means) = (project(graph, &frame.along, given), project(graph, &frame.inward, given));
    let normal = if frame.codimension() > 1 {
        let basis = frame.basis(graph);
        let tangential =
            matrix::combination(graph, &[&offset_along[..], &means].concat(), &basis, frame.ambient);
        matrix::reduced(graph, given, &Node::ONE, &tangential)
    } else {
        project(graph, frame.normal.as_slice(), given)
    };
    (offset_along, [zeros, means, normal].concat())
}

/// What is positive if `offset_along`, the part of `w` along the stratum, is only rounding.
pub fn across_margin(graph: &mut Graph, offset_along: &[Node], w: &[Node]) -> Node {
    let tolerance = graph.rational(&RBig::simplest_from_f64(ALONG_TOLERANCE.powi(2)).unwrap_or_default());
    let (size, offset_along) = (matrix::inner(graph, w, w), matrix::inner(graph, offset_along, offset_along));
    matrix::inner(graph, &[tolerance, tolerance, offset_along], &[Node::ONE, size, -Node::ONE])
}

/// A generic value of each free coordinate, and what is positive while they are inside their ranges.
/// A coordinate with a seam has no range to leave.
pub fn ranges(graph: &mut Graph, site: &Site<Node>, topology: &Topology) -> (Vec<Node>, Vec<Node>) {
    let (mut reference, mut conditions) = (Vec::new(), Vec::new());
    for &coordinate in &site.free {
        let [lower, upper] = site.component.coordinates[coordinate]
            .bounds()
            .map(|bound| Some(jets::value(graph, site.spec, &site.parameters, &site.coordinates, bound?)));
        reference.push(generic_value(graph, coordinate, lower, upper));
        let mut seams = topology.seams();
        if !seams.any(|(face, gluing)| face.coordinate == coordinate && face.side != gluing.partner) {
            let u = site.coordinates[coordinate];
            conditions.extend(lower.map(|lower| graph.sub(&u, &lower)));
            conditions.extend(upper.map(|upper| graph.sub(&upper, &u)));
        }
    }
    (reference, conditions)
}

/// The exact values of some doubles.
pub fn constants(graph: &mut Graph, values: &[f64]) -> Vec<Node> {
    values.iter().map(|&value| graph.rational(&RBig::try_from(value).unwrap_or_default())).collect()
}

/// What is positive while the point of `site` is on its stratum, to the [`TOLERANCE`] for a support of this
/// `extent`, and inside every other face. A seam is no face to be inside of.
pub fn on_stratum(graph: &mut Graph, site: &Site<Node>, topology: &Topology, extent: f64) -> Vec<Node> {
    let (component, u) = (site.component, &site.coordinates);
    let mut nodes = Nodes::new(graph, site.spec, component, &site.parameters, u);
    let seams = component.face_positions(&topology.seams().map(|(face, _)| face).collect::<Vec<_>>());
    let others =
        (0..component.faces.len()).filter(|face| !site.faces.contains(face) && !seams.contains(face));
    let mut conditions: Vec<Node> = others.map(|face| nodes.value(&component.faces[face].slack)).collect();
    let mut misses = Vec::new();
    for constraint in site.constraints() {
        let (slack, slopes) =
            (nodes.value(&constraint.slack), nodes.slopes(std::slice::from_ref(&constraint.slack)));
        let (top, bottom) = (nodes.graph.mul(&slack, &slack), matrix::inner(nodes.graph, &slopes, &slopes));
        misses.push(nodes.graph.quotient(&top, &bottom));
    }
    let (miss, size) = (graph.sum(misses), matrix::inner(graph, u, u));
    let limits = [[TOLERANCE.size, TOLERANCE.extent * extent], [TOLERANCE.rounding, TOLERANCE.most * extent]];
    for limit in limits.iter().filter(|_| miss != Node::ZERO) {
        let squares = constants(graph, &limit.map(|x| x * x));
        conditions.push(matrix::inner(
            graph,
            &[squares[0], squares[1], miss],
            &[size, Node::ONE, -Node::ONE],
        ));
    }
    conditions
}

/// What is positive while an exponent has the whole value that the programs were derived for.
pub fn stays_whole(graph: &mut Graph, site: &Site<Node>, exponent: &WholeExponent) -> Node {
    let (value, whole) =
        (jets::value(graph, site.spec, &site.parameters, &[], &exponent.expr), graph.integer(exponent.value));
    let (gap, rounding) = (graph.sub(&value, &whole), graph.fraction(1, 1 << 44));
    graph.dot(&[(&rounding, &rounding), (&gap, &-gap)])
}

/// The free coordinates of the point that is `percent` of the way along each range. An infinite range
/// counts as two units long.
pub fn inner_point(graph: &mut Graph, site: &Site<Node>, stratum: &Stratum, percent: i64) -> Vec<Node> {
    let (mut u, two) = (Vec::new(), graph.integer(2));
    for (coordinate, held) in site.component.coordinates.iter().zip(stratum.held(site.component)) {
        let [lower, upper] = held
            .map_or(coordinate.bounds(), |value| [Some(value); 2])
            .map(|bound| Some(jets::value(graph, site.spec, &site.parameters, &u, bound?)));
        let lower = lower.unwrap_or_else(|| graph.sub(&upper.unwrap_or(Node::ONE), &two));
        let upper = upper.unwrap_or_else(|| graph.add(&lower, &two));
        let (ahead, behind) = (graph.fraction(percent, 100), graph.fraction(100 - percent, 100));
        u.push(graph.dot(&[(&behind, &lower), (&ahead, &upper)]));
    }
    site.free.iter().map(|&i| u[i]).collect()
}

/// A value well inside a range, and as near zero as that allows, where identities such as
/// cosh² − sinh² = 1 lose least to rounding.
fn generic_value(graph: &mut Graph, coordinate: usize, lower: Option<Node>, upper: Option<Node>) -> Node {
    let target = RBig::simplest_from_f64(ARBITRARY - 0.0113 * (coordinate % 9) as f64).unwrap_or_default();
    let (mut value, half) = (graph.rational(&target), graph.fraction(1, 2));
    let mut margin = value;
    if let (Some(lower), Some(upper)) = (lower, upper) {
        let width = graph.sub(&upper, &lower);
        let total = graph.add(&Node::ONE, &width);
        let inverse = graph.recip(&total);
        margin = graph.product([margin, width, inverse]);
    }
    for (bound, inward) in [(lower, Node::ONE), (upper, -Node::ONE)] {
        let Some(bound) = bound else { continue };
        // The value is clamped to `limit`, by max(x, 0) = (x + |x|)/2.
        let limit = matrix::inner(graph, &[bound, margin], &[Node::ONE, inward]);
        let depth = matrix::inner(graph, &[value, limit], &[inward, -inward]);
        let size = graph.call(Function::Abs, &depth);
        let (twice, share) = (graph.add(&depth, &size), graph.mul(&half, &inward));
        value = matrix::inner(graph, &[limit, twice], &[Node::ONE, share]);
    }
    value
}

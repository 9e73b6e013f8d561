//! The errors of a shifted series, in the log of the mass, σs, σ²H and σ²ṡ.

use crate::algebra::{Analytic, Graph, Node, Ring, matrix};
use crate::expansion::{Expansion, Scaled};
use crate::geometry::LocalModel;
use crate::runtime::cone;
use crate::spec::Function;

/// The bound on rounding at an oblique corner is this many times the error of one of its moments.
const ROUNDING_MARGIN: f64 = 16.0;

/// Bounds on the error of each of the `sums` of `series`, where `powers[n]` is σⁿ and `depths` are
/// the distances inside the faces, in σ.
pub fn estimated(
    graph: &mut Graph,
    model: &LocalModel<Node>,
    series: &Expansion<Node>,
    depths: &[Node],
    powers: &[Node],
    sums: &Scaled<Node>,
) -> Vec<Node> {
    // At an oblique corner the components go with vectors that are longer than 1.
    let stretch = model.precision.iter().enumerate().fold(Node::ONE, |sum, (j, row)| {
        graph.dot(&[(&Node::ONE, &sum), (&Node::ONE, &row[j]), (&-Node::ONE, &Node::ONE)])
    });
    let mut others = vec![rounding(graph, model, stretch, sums)];
    if powers.len() > 1 {
        for (face, &depth) in depths.iter().enumerate() {
            others.push(distant_face(graph, model, series, powers, face, depth));
        }
    }
    let error = |field: usize| {
        let truncation = last_terms(graph, series, powers, field);
        let truncation = graph.mul(&stretch, &truncation);
        others.iter().fold(truncation, |sum, other| graph.add(&sum, &other[field]))
    };
    (0..4).map(error).collect()
}

fn length(graph: &mut Graph, entries: &[Node]) -> Node {
    let square = matrix::inner(graph, entries, entries);
    graph.call(Function::Sqrt, &square)
}

/// The size of the last two terms of one field: symmetry often removes one of them.
fn last_terms(graph: &mut Graph, series: &Expansion<Node>, powers: &[Node], field: usize) -> Node {
    let order = powers.len() - 1;
    let mut total = if order == 0 { Node::ONE } else { Node::ZERO };
    for (n, power) in powers.iter().enumerate().skip(order.max(2) - 1) {
        let entries = match field {
            0 => vec![series.logs[n]],
            1 => series.score[n].clone(),
            2 => series.hessian[n].concat(),
            _ => series.score_dot[n].clone(),
        };
        let length = length(graph, &entries);
        total = graph.dot(&[(&Node::ONE, &total), (power, &length)]);
    }
    total
}

/// The terms that a face still has to give, which may be tiny at the last order and yet growing.
///
/// At a `depth` μ it adds φ(μ) eˣ, expanded in x, where x/μ is how far the posterior's drift and the
/// bending of the face's coordinate move it. Past order N, that leaves about xᴺ⁺¹(1 + eˣ⁻ᴺ)/(N + 1)!.
fn distant_face(
    graph: &mut Graph,
    model: &LocalModel<Node>,
    series: &Expansion<Node>,
    powers: &[Node],
    face: usize,
    depth: Node,
) -> [Node; 4] {
    let (order, half) = (powers.len() - 1, graph.fraction(1, 2));
    let size = graph.call(Function::Abs, &depth);
    let depth = graph.dot(&[(&half, &depth), (&half, &size)]);
    let square = graph.mul(&depth, &depth);
    let mut shift = graph.call(Function::Abs, &series.score[1][model.along + face]);
    for (monomial, bend) in model.faces[face].terms() {
        if monomial.degree() == 2 && monomial.factors().all(|variable| variable >= model.along) {
            let bend = graph.call(Function::Abs, bend);
            shift = graph.dot(&[(&Node::ONE, &shift), (&bend, &square)]);
        }
    }
    let x = graph.product([shift, powers[1], depth]);
    let first_omitted = (1..=order + 1).fold(Node::ONE, |term, n| {
        let share = graph.fraction(1, n as i64);
        graph.product([term, share, x])
    });
    let (gaussian, order) = (-graph.mul(&half, &square), graph.integer(order as i64));
    let grown = graph.sum([gaussian, x, -order]);
    let [gaussian, grown] = [gaussian, grown].map(|exponent| graph.call(Function::Exp, &exponent));
    let flux = graph.dot(&[(&first_omitted, &gaussian), (&first_omitted, &grown)]);
    // Each derivative brings a factor of the depth.
    let second = graph.mul(&flux, &size);
    [flux, flux, second, graph.mul(&second, &size)]
}

/// What cancels at an oblique corner. Each power of z multiplies the error of a moment by √`stretch`,
/// so a cumulant of degree n is wrong by that to the nth power, even deep inside, where it vanishes.
fn rounding(graph: &mut Graph, model: &LocalModel<Node>, stretch: Node, sums: &Scaled<Node>) -> [Node; 4] {
    let Some(faces @ 2..) = model.blocks(graph).iter().map(Vec::len).max() else { return [Node::ZERO; 4] };
    let unit = graph.fraction(1, (ROUNDING_MARGIN * cone::accuracy(faces)).recip() as i64);
    let root = graph.call(Function::Sqrt, &stretch);
    let second = graph.mul(&unit, &stretch);
    let third = graph.mul(&second, &root);
    let fourth = graph.mul(&third, &root);
    // σs and σ²H stand for the first two orders of the weight, each of which raises the degree.
    let [score, hessian] = [&sums.score, &sums.hessian].map(|sum| length(graph, sum));
    [
        second,
        graph.mul(&second, &score),
        graph.dot(&[(&third, &score), (&fourth, &hessian)]),
        graph.dot(&[(&third, &Node::ONE), (&fourth, &score)]),
    ]
}

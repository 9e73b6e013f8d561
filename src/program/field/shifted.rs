//! The series about a nearest point, with each near face shifted by its distance.

use super::chart::{coordinates, has_moving_bounds};
use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Analytic, Graph, Input, Node, Ring};
use crate::expansion::{Basis, Expansion, ambient_matrix, ambient_vector, expand};
use crate::geometry::{FaceForm, LocalChart, Site};
use crate::program::stratum::{log_leading, ranges, resolved};
use crate::program::{GraphCone, Hoisted, OffsetForm, Tape};
use crate::runtime::patch::Face;
use crate::runtime::topology::Topology;
use crate::spec::{Component, Function, Spec};

/// The order for a support of dimension `m`, near `faces` faces. The error is judged by the last two
/// terms, and a higher order leaves fewer points to quadrature, but its cost grows fast with m.
pub fn default_order(m: usize, faces: usize) -> usize {
    match (m, faces) {
        (0..=2, _) | (3, 0) => 6,
        (3..=8, _) => 4,
        _ => 3,
    }
}

/// The programs of `Support::expand` for one set of faces.
pub struct Shifted {
    /// From the parameters to the fixed values.
    pub prologue: Tape,
    pub series: Tape,
}

impl Shifted {
    /// `None` if there is no such series, or it is too large to derive.
    pub fn new(spec: &Spec, component: &Component, faces: &[Face], order: usize) -> Option<Self> {
        let (graph, m, d) = (&mut Graph::default(), component.coordinates.len(), spec.ambient());
        let parameters: Vec<_> =
            (0..spec.parameters.len()).map(|i| graph.input(Input::Parameter(i))).collect();
        let inputs: Vec<_> = (0..=m + d).map(|i| graph.input(Input::Point(i))).collect();
        let (w, sigma) = (&inputs[m..m + d], inputs[m + d]);
        let coordinates = coordinates(graph, spec, component, &parameters, &inputs[..m]);
        let mut site =
            Site { spec, component, parameters, coordinates, free: (0..m).collect(), faces: faces.to_vec() };
        let reference = reference(graph, &site);
        site.free.retain(|&i| faces.iter().all(|face| face.coordinate != i));

        let chart = LocalChart::new(graph, &site, FaceForm::Shifted, order);
        let (_, offset) = resolved(graph, &chart.frame, OffsetForm::Normal, w);
        let (across, normal) = offset[site.free.len()..].split_at(faces.len());
        let inverse = graph.recip(&sigma);
        let means = matrix::reduced(graph, across, &-inverse, &chart.gaps);
        let mut cone = GraphCone::new(graph, &chart.model, means).ok()?;
        let expansion = expand(graph, &chart.model, normal, &mut cone, &Basis::Shifted, order);
        let volume = (0..m).fold(Node::ONE, |power, _| graph.mul(&power, &sigma));
        let leading = log_leading(graph, &chart, &mut cone, normal, m as i64, volume);
        let conditions = graph.conditions().to_vec();
        let leading =
            conditions.into_iter().fold(leading, |value, condition| graph.provided(value, condition));

        let mut powers = vec![Node::ONE];
        (0..order).for_each(|n| powers.push(graph.mul(&powers[n], &sigma)));
        let outputs = [
            summed(graph, &chart, &expansion, leading, &powers),
            last_terms(graph, &chart, &expansion, &powers),
        ];
        let mut hoisted = Hoisted::default();
        let series = graph.fault().is_none().then(|| hoisted.lower(graph, &outputs.concat()))?;
        Some(Self { prologue: hoisted.prologue(graph, &reference), series })
    }
}

/// A regular point of the box. `site` has every coordinate free.
fn reference(graph: &mut Graph, site: &Site<Node>) -> Vec<Node> {
    let (mut point, _) = ranges(graph, site, &Topology { faces: Vec::new() });
    let inside = graph.fraction(4371, 10_000);
    for (value, coordinate) in point.iter_mut().zip(&site.component.coordinates) {
        if has_moving_bounds(coordinate) {
            *value = inside.negated_if(coordinate.lower.is_none());
        }
    }
    point
}

/// The log of the mass, σs, σ²H and σ²ṡ.
fn summed(
    graph: &mut Graph,
    chart: &LocalChart<Node>,
    series: &Expansion<Node>,
    leading: Node,
    powers: &[Node],
) -> Vec<Node> {
    let size = series.score[0].len();
    let log_mass = matrix::inner(graph, &[&[leading], &series.logs[1..]].concat(), powers);
    let [score, score_dot] = [&series.score, &series.score_dot].map(|terms| {
        let local = matrix::combination(graph, powers, terms, size);
        ambient_vector(graph, &chart.frame, &local)
    });
    let rows = |i: usize| series.hessian.iter().map(|term| term[i].clone()).collect::<Matrix<_>>();
    let local: Matrix<_> = (0..size).map(|i| matrix::combination(graph, powers, &rows(i), size)).collect();
    let hessian = ambient_matrix(graph, &chart.frame, &chart.model, &local, &Node::ONE);
    [vec![log_mass], score, hessian.concat(), score_dot].concat()
}

/// The size of the last two terms of each series: symmetry often removes one of them.
fn last_terms(
    graph: &mut Graph,
    chart: &LocalChart<Node>,
    series: &Expansion<Node>,
    powers: &[Node],
) -> Vec<Node> {
    // At an oblique corner the components go with vectors that are longer than 1.
    let lengths = chart.model.precision.iter().enumerate().map(|(j, row)| row[j]);
    let stretch = lengths.fold(Node::ONE, |sum, square| {
        graph.dot(&[(&Node::ONE, &sum), (&Node::ONE, &square), (&-Node::ONE, &Node::ONE)])
    });
    let order = powers.len() - 1;
    let size = |field: usize| {
        let mut total = if order == 0 { Node::ONE } else { Node::ZERO };
        for (n, power) in powers.iter().enumerate().skip(order.max(2) - 1) {
            let entries = match field {
                0 => vec![series.logs[n]],
                1 => series.score[n].clone(),
                2 => series.hessian[n].concat(),
                _ => series.score_dot[n].clone(),
            };
            let square = matrix::inner(graph, &entries, &entries);
            let length = graph.call(Function::Sqrt, &square);
            total = graph.dot(&[(&Node::ONE, &total), (power, &length)]);
        }
        graph.mul(&stretch, &total)
    };
    (0..4).map(size).collect()
}

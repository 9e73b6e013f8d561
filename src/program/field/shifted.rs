//! The series about a nearest point, with each near face shifted by its distance.

use super::chart::{coordinates, has_moving_bounds};
use super::series_errors;
use crate::algebra::{Analytic, Graph, Node, Ring, matrix};
use crate::expansion::{Basis, Derivation, Method};
use crate::geometry::{FaceForm, LocalChart, Site};
use crate::program::stratum::{log_leading, ranges, resolved};
use crate::program::{GraphCone, Hoisted, OffsetForm, Tape};
use crate::runtime::patch::BoxFace;
use crate::runtime::patch::topology::Topology;
use crate::spec::{Component, Spec};

/// The order that a series has unless it is too dear. The error is judged by the last two terms, and
/// a higher order leaves fewer points to quadrature.
pub const FULL_ORDER: usize = 6;
/// A series of a lower order is raised if it took no more multiplications than this to derive.
const CHEAP: usize = 10_000;

/// The programs of `Support::expand` or `Constraints::expand_near` for one set of faces.
pub struct Shifted {
    pub order: usize,
    /// From the parameters to the fixed values.
    pub prologue: Tape,
    pub series: Tape,
    work: usize,
}

impl Shifted {
    /// [`Self::affordable_near`], for sides of the box.
    pub fn affordable(spec: &Spec, component: &Component, faces: &[BoxFace], highest: usize) -> Option<Self> {
        Self::affordable_near(spec, component, &component.face_positions(faces), highest)
    }

    /// The series of the highest order, up to `highest`, that is quick to derive. Cost grows fast with
    /// the dimension, so in three or more a lower order comes first. `faces` are positions in the component's.
    pub fn affordable_near(
        spec: &Spec,
        component: &Component,
        faces: &[usize],
        highest: usize,
    ) -> Option<Self> {
        let first = match (component.dimension(), faces.len()) {
            (0..=2, _) | (3, 0) => FULL_ORDER,
            (3..=8, _) => 4,
            // There is no quadrature to fall back on, and order 3 seldom meets a tolerance.
            (9..=16, _) if component.is_constrained() => 4,
            _ => 3,
        };
        let series = Self::new(spec, component, faces, first.min(highest))?;
        let next = (series.order / 2 * 2 + 2).min(highest);
        let is_raised = next > series.order && series.work <= CHEAP;
        is_raised.then(|| Self::new(spec, component, faces, next)).flatten().or(Some(series))
    }

    /// `None` if there is no such series, or it is too large to derive.
    pub fn new(spec: &Spec, component: &Component, faces: &[usize], order: usize) -> Option<Self> {
        // Only the weight keeps its digits far outside a face. Without one, the cheaper way is taken.
        let derive = |method| Self::by(method, spec, component, faces, order);
        if !faces.is_empty() {
            return derive(Method::Weight);
        }
        let methods = [Method::RecursionOfLogarithm, Method::Recursion];
        methods.into_iter().map_while(derive).min_by_key(|derived| derived.series.cost())
    }

    fn by(method: Method, spec: &Spec, component: &Component, faces: &[usize], order: usize) -> Option<Self> {
        let graph = &mut Graph::for_strata_of(component);
        let (n, m, d) = (component.coordinates.len(), component.dimension(), spec.ambient());
        let (parameters, inputs) = (graph.parameters(spec.parameters.len()), graph.point(n + d + 1));
        let (w, sigma) = (&inputs[n..n + d], inputs[n + d]);
        let coordinates = coordinates(graph, spec, component, &parameters, &inputs[..n]);
        let free = (0..n).collect();
        let mut site = Site { spec, component, parameters, coordinates, free, faces: faces.to_vec() };
        let reference = reference(graph, &site);
        if !component.is_constrained() {
            site.free.retain(|&i| faces.iter().all(|&face| component.faces[face].coordinate != Some(i)));
        }

        let chart = LocalChart::new(graph, &site, FaceForm::Shifted, order);
        let (_, offset) = resolved(graph, &chart.frame, OffsetForm::Normal, w);
        let (across, normal) = offset[site.along()..].split_at(faces.len());
        let inverse = graph.recip(&sigma);
        let means = matrix::reduced(graph, across, &-inverse, &chart.gaps);
        let mut cone = GraphCone::new(graph, &chart.model, means.clone()).ok()?;
        let basis = if faces.is_empty() { Basis::Raw } else { Basis::Shifted };
        let mut expansion = Derivation::new(graph, &chart.model, normal, &mut cone, &basis, method, order)
            .coefficients(graph);
        if faces.is_empty() {
            let w = [&vec![Node::ZERO; m], normal].concat();
            expansion.score_dot = (0..=order).map(|n| expansion.score_dot_at(graph, n, &w)).collect();
        }
        let volume = graph.product(vec![sigma; m]);
        let leading = log_leading(graph, &chart, &mut cone, normal, m as i64, volume);
        let conditions = graph.conditions().to_vec();
        let leading = graph.provided(leading, &conditions);

        let mut powers = vec![Node::ONE];
        (0..order).for_each(|n| powers.push(graph.mul(&powers[n], &sigma)));
        let sums = expansion.scaled(graph, &chart, leading, &powers);
        let errors = series_errors::estimated(graph, &chart.model, &expansion, &means, &powers, &sums);
        let (mut hoisted, work) = (Hoisted::default(), graph.work());
        if graph.fault().is_some() {
            return None;
        }
        let outputs = [vec![sums.log_mass], sums.score, sums.hessian, sums.score_dot, errors].concat();
        // Regrouping takes longer than deriving, and pays only where most points are.
        let outputs = if faces.is_empty() { hoisted.shortened(graph, outputs) } else { outputs };
        let series = hoisted.lower(graph, &outputs);
        Some(Self { order, prologue: hoisted.prologue(graph, &reference), series, work })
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

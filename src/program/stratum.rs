//! The programs of one stratum: its frame, its coefficients and its summed series.
//!
//! A point's inputs are its free coordinates, then the offset, then σ. The prologue's inputs are the
//! parameters, then the factor that normalises the stratum's component. Matrices are written out as
//! their upper triangle, by rows.

use dashu_ratio::RBig;

use super::lower::ARBITRARY;
use super::{GraphCone, Hoisted, Tape};
use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Analytic, Fault, Graph, Input, Node, Ring, WORK_LIMIT};
use crate::expansion::{Basis, Expansion, ambient_matrix, ambient_vector, expand};
use crate::geometry::{FaceForm, Frame, LocalChart, Site, Strata, Stratum, jets};
use crate::runtime::patch::{Face, Side};
use crate::runtime::topology::Topology;
use crate::spec::Function;
use crate::{Error, Result};

/// An offset given in R^d may lean along the stratum by this share of its size, which is rounding.
pub const LEAN_TOLERANCE: f64 = 1e-11;
/// Up to this many normal directions, σ⁻ᵏ stays in range and can share the density's logarithm.
const FEW_NORMALS: usize = 4;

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

/// The fields that a summed series gives, after log p.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summed {
    Score,
    ScoreAndHessian,
}

/// A stratum's derivation in a graph, from which tapes are lowered on demand.
pub struct StratumPrograms<'a> {
    stratum: &'a Stratum,
    order: usize,
    graph: Graph,
    hoisted: Hoisted,
    chart: LocalChart<Node>,
    cone: GraphCone,
    /// The offset's part along the stratum, in the frame, and its local components across and normal.
    lean: Vec<Node>,
    offset: Vec<Node>,
    sigma: Node,
    scale: Node,
    /// What is positive at every point that has an expansion.
    conditions: Vec<Node>,
    /// What is positive if the offset has no part along the stratum, where that has to be tested.
    upright: Option<Node>,
    reference: Vec<Node>,
}

impl<'a> StratumPrograms<'a> {
    pub fn new(strata: &Strata, stratum: &'a Stratum, form: OffsetForm, order: usize) -> Result<Self> {
        let (spec, mut graph) = (strata.spec, Graph::default());
        let (along, m, d) = (stratum.free().len(), stratum.pins.len(), spec.ambient());
        let given = if form == OffsetForm::Frame { d - along } else { d };
        let parameters = (0..spec.parameters.len()).map(|i| graph.input(Input::Parameter(i))).collect();
        let scale = graph.input(Input::Parameter(spec.parameters.len()));
        let inputs: Vec<_> = (0..=along + given).map(|i| graph.input(Input::Point(i))).collect();
        let (at, given, sigma) = (&inputs[..along], &inputs[along..along + given], inputs[along + given]);

        let site = Site::on(&mut graph, spec, stratum, parameters, at);
        let chart = LocalChart::new(&mut graph, &site, FaceForm::Solved, order);
        let (reference, mut conditions) = ranges(&mut graph, &site, strata.topology(stratum.component));
        conditions.extend(graph.conditions());

        let (mut lean, offset) = resolved(&mut graph, &chart.frame, form, given);
        let upright = (form == OffsetForm::Normal && along > 0).then(|| small_lean(&mut graph, &lean, given));
        if form != OffsetForm::Any {
            lean.fill(Node::ZERO);
        }
        let means = offset[along..m].to_vec();
        let cone = GraphCone::new(&graph, &chart.model, means)?;
        let hoisted = Hoisted::default();
        let this = Self {
            stratum,
            order,
            graph,
            hoisted,
            chart,
            cone,
            lean,
            offset,
            sigma,
            scale,
            conditions,
            upright,
            reference,
        };
        this.sound()?;
        Ok(this)
    }

    /// The multiplications that the derivation has taken so far.
    pub fn work(&self) -> usize {
        self.graph.work()
    }

    /// The point x, then the vectors of S, of C and, in codimension one, N.
    pub fn frame(&mut self) -> Result<Tape> {
        let frame = &self.chart.frame;
        let vectors = frame.along.iter().chain(&frame.across).chain(&frame.normal);
        let mut outputs: Vec<_> = self.chart.point.iter().chain(vectors.flatten()).copied().collect();
        outputs[0] = self
            .conditions
            .iter()
            .fold(outputs[0], |value, &condition| self.graph.provided(value, condition));
        self.lower(&outputs)
    }

    /// For each order in turn: Cₙ, Lₙ, Sₙ, Hₙ and Ṡₙ. σ is not read.
    pub fn coefficients(&mut self) -> Result<Tape> {
        let expansion = self.expand(&Basis::Centred { along: self.lean.clone() });
        let m = self.chart.model.dimension();
        let log_c0 = self.log_leading(m as i64, Node::ONE);
        let (graph, LocalChart { frame, model, .. }) = (&mut self.graph, &self.chart);
        let c0 = graph.call(Function::Exp, &log_c0);
        let mut local = self.offset.clone();
        local[..self.lean.len()].copy_from_slice(&self.lean);
        let w = ambient_vector(graph, frame, &local);

        let mut outputs = Vec::new();
        for n in 0..=self.order {
            let score = ambient_vector(graph, frame, &expansion.score[n]);
            let leading = if n == 0 { Node::ONE } else { Node::ZERO };
            let hessian = ambient_matrix(graph, frame, model, &expansion.hessian[n], &leading);
            let weight = graph.integer(n as i64 - 1);
            let (scaled, pushed) =
                (matrix::scaled(graph, &weight, &score), matrix::combination(graph, &w, &hessian, w.len()));
            outputs.extend([
                graph.mul(&c0, &expansion.ratios[n]),
                if n == 0 { log_c0 } else { expansion.logs[n] },
            ]);
            outputs.extend(score.into_iter().chain(upper_triangle(&hessian)));
            outputs.extend(matrix::reduced(graph, &scaled, &Node::ONE, &pushed));
        }
        self.lower(&outputs)
    }

    /// log p, the score and perhaps the Hessian, summed at σ in the frame and then rotated once.
    pub fn series(&mut self, fields: Summed) -> Result<Tape> {
        let expansion = self.expand(&Basis::Raw);
        let k = self.chart.frame.codimension();
        let inverse = self.graph.recip(&self.sigma);
        // powers[n] is σⁿ⁻².
        let mut powers = vec![self.graph.mul(&inverse, &inverse), inverse, Node::ONE];
        for n in 0..self.order {
            powers.push(self.graph.mul(&powers[n + 2], &self.sigma));
        }
        let spread = (0..k).fold(Node::ONE, |power, _| self.graph.mul(&power, &inverse));
        let mut log_density =
            self.log_leading(-(k as i64), if k <= FEW_NORMALS { spread } else { Node::ONE });

        let (graph, LocalChart { frame, model, .. }) = (&mut self.graph, &self.chart);
        if k > FEW_NORMALS {
            let (log_sigma, count) = (graph.call(Function::Log, &inverse), graph.integer(k as i64));
            log_density = graph.dot(&[(&Node::ONE, &log_density), (&count, &log_sigma)]);
        }
        let logs = [&[log_density], &expansion.logs[1..]].concat();
        let log_density = matrix::inner(graph, &logs, &powers[2..]);
        let mut outputs = vec![graph.provided(log_density, self.sigma)];
        let size = self.offset.len();
        let score = matrix::combination(graph, &powers[1..], &expansion.score, size);
        outputs.extend(ambient_vector(graph, frame, &score));
        if fields == Summed::ScoreAndHessian {
            let rows = |i: usize| expansion.hessian.iter().map(|h| h[i].clone()).collect::<Matrix<_>>();
            let hessian: Matrix<_> =
                (0..size).map(|i| matrix::combination(graph, &powers, &rows(i), size)).collect();
            outputs.extend(upper_triangle(&ambient_matrix(graph, frame, model, &hessian, &powers[0])));
        }
        self.lower(&outputs)
    }

    /// The tape of the values that the tapes above read as fixed.
    pub fn prologue(&self) -> Tape {
        self.hoisted.prologue(&self.graph, &self.reference)
    }

    fn expand(&mut self, basis: &Basis<Node>) -> Expansion<Node> {
        let normal = &self.offset[self.chart.model.dimension()..];
        expand(&mut self.graph, &self.chart.model, normal, &mut self.cone, basis, self.order)
    }

    /// log(factor·(2π)^(halves/2)·ρ·P) − ‖P_N w‖²/2, which is NaN where a condition fails.
    fn log_leading(&mut self, halves: i64, factor: Node) -> Node {
        let normal = &self.offset[self.chart.model.dimension()..];
        let factor = self.graph.mul(&self.scale, &factor);
        let log = log_leading(&mut self.graph, &self.chart, &mut self.cone, normal, halves, factor);
        self.conditions
            .iter()
            .chain(&self.upright)
            .fold(log, |value, &condition| self.graph.provided(value, condition))
    }

    fn lower(&mut self, outputs: &[Node]) -> Result<Tape> {
        self.sound()?;
        Ok(self.hoisted.lower(&self.graph, outputs))
    }

    fn sound(&self) -> Result<()> {
        let name = &self.stratum.name;
        match self.graph.fault() {
            None => Ok(()),
            Some(Fault::DivisionByZero) => Err(Error::Input(format!(
                "stratum `{name}` has no expansion: the density is zero or infinite on it, or the chart or the \
                 density is not smooth there, so log p, the score and the Hessian are not power series in σ. \
                 `eval --y` still gives their values"
            ))),
            Some(Fault::TooLarge) => Err(too_large(name, self.order, None)),
        }
    }
}

/// log(factor·(2π)^(halves/2)·ρ·P) − ‖normal‖²/2, with one logarithm and no exponential to underflow.
pub fn log_leading(
    graph: &mut Graph,
    chart: &LocalChart<Node>,
    cone: &mut GraphCone,
    normal: &[Node],
    halves: i64,
    factor: Node,
) -> Node {
    let (pi, two, half) = (graph.pi(), graph.integer(2), graph.fraction(1, 2));
    let (tau, exponent) = (graph.mul(&two, &pi), graph.fraction(halves, 2));
    let constant = if halves == 0 { Node::ONE } else { graph.power(&tau, &exponent) };
    let (mass, exponent) = cone.probability(graph);
    let product = [factor, chart.density, mass].iter().fold(constant, |product, x| graph.mul(&product, x));
    let (log, square) = (graph.call(Function::Log, &product), matrix::inner(graph, normal, normal));
    matrix::inner(
        graph,
        &[exponent, chart.log_density, square, log],
        &[Node::ONE, Node::ONE, -half, Node::ONE],
    )
}

pub(super) fn too_large(stratum: &str, order: usize, estimate: Option<f64>) -> Error {
    let size = estimate
        .map_or("more than the".into(), |work| format!("at least {work:.0e} multiplications, past the"));
    Error::Input(format!(
        "stratum `{stratum}` at order {order} takes {size} limit of {WORK_LIMIT:e} multiplications. \
         Lower --order, or the number of coordinates"
    ))
}

fn upper_triangle(matrix: &[Vec<Node>]) -> Vec<Node> {
    matrix.iter().enumerate().flat_map(|(i, row)| &row[i..]).copied().collect()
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
fn small_lean(graph: &mut Graph, lean: &[Node], w: &[Node]) -> Node {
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

//! The programs of one stratum: its frame, its coefficients and its summed series.
//!
//! A point's inputs are its free coordinates, then the offset, then σ. The prologue's inputs are the
//! parameters, then the logarithm of the factor that normalises the stratum's component. Matrices are written out as
//! their upper triangle, by rows.

mod caution;
mod inputs;
mod series;

pub use self::inputs::{OffsetForm, ranges, resolved};
pub use self::series::SeriesTapes;
use super::lower::ARBITRARY;
use super::{GraphCone, Hoisted, Interpreter, RawCone, Tape};
use crate::algebra::{Analytic, Breakdown, Graph, Input, Monomial, Node, Ring, WORK_LIMIT, matrix};
use crate::expansion::{Basis, Expansion, ambient_matrix, ambient_vector, expand};
use crate::geometry::{FaceForm, LocalChart, Site, Strata, Stratum};
use crate::spec::{Function, Spec, WholeExponent, limits};
use crate::{Error, ErrorKind, Remedy, Result};

/// A stratum's derivation in a graph, from which tapes are lowered on demand.
#[derive(Clone)]
pub struct StratumPrograms<'a> {
    stratum: &'a Stratum,
    order: usize,
    graph: Graph,
    hoisted: Hoisted,
    chart: LocalChart<Node>,
    cone: GraphCone,
    /// The offset's part along the stratum, in the frame, and its local components across and normal.
    offset_along: Vec<Node>,
    offset: Vec<Node>,
    sigma: Node,
    log_scale: Node,
    /// What is positive at every point that has an expansion.
    conditions: Vec<Node>,
    /// What is positive if the offset has no part along the stratum, where that has to be tested.
    across_margin: Option<Node>,
    reference: Vec<Node>,
    /// Two points well inside the stratum, at which divisors have their usual size.
    typical: [Vec<Node>; 2],
}

impl<'a> StratumPrograms<'a> {
    /// The programs for all values of the parameters. A stratum may have a series only because an exponent
    /// is whole, as the end of a Beta law has at α = 1. Its programs then refuse other exponents.
    pub fn new(strata: &Strata, stratum: &'a Stratum, form: OffsetForm, order: usize) -> Result<Self> {
        Self::of(strata.spec, &[], strata, stratum, form, order)
            .or_else(|_| Self::at_whole_exponents(strata, stratum, form, order))
    }

    /// The programs for those values of the parameters that keep each whole exponent as it is.
    pub fn at_whole_exponents(
        strata: &Strata,
        stratum: &'a Stratum,
        form: OffsetForm,
        order: usize,
    ) -> Result<Self> {
        let (spec, exponents) = strata.spec.with_whole_exponents();
        Self::of(&spec, &exponents, strata, stratum, form, order)
    }

    fn of(
        spec: &Spec,
        exponents: &[WholeExponent],
        strata: &Strata,
        stratum: &'a Stratum,
        form: OffsetForm,
        order: usize,
    ) -> Result<Self> {
        limits::check_order(order)?;
        let component = &spec.components[stratum.component];
        // Each face brings a second variable into the series.
        if component.coordinates.len() + stratum.faces.len() > Monomial::VARIABLES {
            return Err(too_large(&stratum.name, order, None));
        }
        let mut graph = Graph::for_strata_of(component);
        let (free, along, m, d) =
            (stratum.free().len(), stratum.along(), stratum.dimension(), spec.ambient());
        let given = if form == OffsetForm::Frame { d - along } else { d };
        let parameters = graph.parameters(spec.parameters.len());
        let log_scale = graph.input(Input::Parameter(spec.parameters.len()));
        let inputs = graph.point(free + given + 1);
        let (at, given, sigma) = (&inputs[..free], &inputs[free..free + given], inputs[free + given]);

        let site = Site::on(&mut graph, spec, stratum, parameters, at);
        let chart = LocalChart::new(&mut graph, &site, FaceForm::Solved, order);
        let topology = strata.topology(stratum.component);
        let (reference, mut conditions) = match &stratum.found {
            Some(found) => (
                inputs::constants(&mut graph, &found.points[0]),
                inputs::on_stratum(&mut graph, &site, topology, found.extent),
            ),
            None => ranges(&mut graph, &site, topology),
        };
        conditions.extend(graph.conditions());
        conditions.extend(strata.clearances(stratum.component, &mut graph, &site));
        conditions.extend(exponents.iter().map(|exponent| inputs::stays_whole(&mut graph, &site, exponent)));
        let typical = match &stratum.found {
            Some(found) => {
                [0, found.points.len() / 2].map(|index| inputs::constants(&mut graph, &found.points[index]))
            }
            None => [31, 77].map(|percent| inputs::inner_point(&mut graph, &site, stratum, percent)),
        };

        let (mut offset_along, offset) = resolved(&mut graph, &chart.frame, form, given);
        let across_margin = (form == OffsetForm::Normal && along > 0)
            .then(|| inputs::across_margin(&mut graph, &offset_along, given));
        if form != OffsetForm::Any {
            offset_along.fill(Node::ZERO);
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
            offset_along,
            offset,
            sigma,
            log_scale,
            conditions,
            across_margin,
            reference,
            typical,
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
        outputs[0] = self.graph.provided(outputs[0], &self.conditions);
        self.lower(&outputs)
    }

    /// For each order in turn: Cₙ, Lₙ, Sₙ, Hₙ and Ṡₙ. σ is not read.
    pub fn coefficients(&mut self) -> Result<Tape> {
        let outputs = self.centred_coefficients();
        self.lower(&outputs)
    }

    /// The same, and a tape whose output is finite where they are sure to keep their digits, unless
    /// that is everywhere.
    pub fn cautious_coefficients(&mut self) -> Result<(Tape, Option<Tape>)> {
        let outputs = self.centred_coefficients();
        let coefficients = self.lower(&outputs)?;
        let mut margins = self.cone.near_oblique_corners(&mut self.graph);
        margins.extend(self.divisor_margin(&outputs));
        let sure = self.graph.provided(Node::ONE, &margins);
        Ok((coefficients, (!margins.is_empty()).then(|| self.lower(&[sure])).transpose()?))
    }

    fn centred_coefficients(&mut self) -> Vec<Node> {
        let (m, basis) = (self.chart.model.dimension(), Basis::Centred { along: self.offset_along.clone() });
        let expansion =
            expand(&mut self.graph, &self.chart.model, &self.offset[m..], &mut self.cone, &basis, self.order);
        self.coefficient_nodes(&expansion)
    }

    /// The same from the fluxes through the faces alone, as a graph to be evaluated with many digits.
    pub(super) fn raw_coefficients(mut self) -> Result<(Graph, Vec<Node>)> {
        let (model, basis) = (&self.chart.model, Basis::Centred { along: self.offset_along.clone() });
        let (normal, mut cone) = (&self.offset[model.dimension()..], RawCone::new(&mut self.cone, model));
        let expansion = expand(&mut self.graph, model, normal, &mut cone, &basis, self.order);
        let outputs = self.coefficient_nodes(&expansion);
        self.sound()?;
        Ok((self.graph, outputs))
    }

    /// Makes the programs refuse a corner so flat or so sharp that doubles would lose their last order.
    /// It is an error if they would then refuse every sample point, at the spec's own parameters.
    pub fn refusing_cancellation(mut self, spec: &Spec) -> Result<Self> {
        let margins = caution::angle_margins(&mut self.graph, &self.chart.model, self.order);
        let (mut hoisted, parameters) = (Hoisted::default(), spec.parameter_values());
        let tape = hoisted.lower(&self.graph, &margins);
        let prologue = Interpreter::new(&hoisted.prologue(&self.graph, &self.reference), &[]);
        let test = Interpreter::new(&tape, &prologue.evaluate(&[&parameters[..], &[1.0]].concat()));
        let is_refused = |index: usize| {
            let u = self.stratum.sample(&spec.instance(self.stratum.component, &parameters), index);
            let at = self.stratum.free().into_iter().map(|i| u[i]);
            let inputs: Vec<f64> = at.chain(vec![ARBITRARY; spec.ambient() + 1]).collect();
            test.evaluate(&inputs).iter().any(|&margin| margin <= 0.0)
        };
        if (0..4).all(is_refused) {
            let (name, order) = (&self.stratum.name, self.order);
            let message = format!(
                "the corner `{name}` is so flat or so sharp that order {order} would cancel to a few digits in a crate"
            );
            return Err(ErrorKind::Limit.error(message).with(Remedy::LowerOrderOrInterpret));
        }
        self.conditions.extend(margins);
        Ok(self)
    }

    fn coefficient_nodes(&mut self, expansion: &Expansion<Node>) -> Vec<Node> {
        let m = self.chart.model.dimension();
        let log_c0 = self.log_leading(m as i64, Node::ONE);
        let (graph, LocalChart { frame, model, .. }) = (&mut self.graph, &self.chart);
        let c0 = graph.call(Function::Exp, &log_c0);
        // The offset's products with the basis. Ṡ is formed from these, as H·w would cancel far away.
        let across =
            matrix::combination(graph, &self.offset[model.along..m], &model.precision, m - model.along);
        let w = [&self.offset_along, &across, &self.offset[m..]].concat();

        let mut outputs = Vec::new();
        for (n, (score, hessian)) in expansion.score.iter().zip(&expansion.hessian).enumerate() {
            let (leading, score_dot) =
                (graph.integer(i64::from(n == 0)), expansion.score_dot_at(graph, n, &w));
            outputs.push(graph.mul(&c0, &expansion.ratios[n]));
            outputs.push(if n == 0 { log_c0 } else { expansion.logs[n] });
            outputs.extend(ambient_vector(graph, frame, score));
            outputs.extend(upper_triangle(&ambient_matrix(graph, frame, model, hessian, &leading)));
            outputs.extend(ambient_vector(graph, frame, &score_dot));
        }
        outputs
    }

    /// The tape of the values that the tapes above read as fixed.
    pub fn prologue(&self) -> Tape {
        self.hoisted.prologue(&self.graph, &self.reference)
    }

    /// log(factor·(2π)^(halves/2)·ρ·P) − ‖P_N w‖²/2, which is NaN where a condition fails.
    fn log_leading(&mut self, halves: i64, factor: Node) -> Node {
        let normal = &self.offset[self.chart.model.dimension()..];
        let log = log_leading(&mut self.graph, &self.chart, &mut self.cone, normal, halves, factor);
        let log = self.graph.add(&log, &self.log_scale);
        let log = self.graph.provided(log, &self.conditions);
        self.graph.provided(log, self.across_margin.as_slice())
    }

    fn lower(&mut self, outputs: &[Node]) -> Result<Tape> {
        self.sound()?;
        Ok(self.hoisted.lower(&self.graph, outputs))
    }

    fn sound(&self) -> Result<()> {
        let name = &self.stratum.name;
        match self.graph.fault() {
            None => Ok(()),
            Some(Breakdown::DivisionByZero) => Err(ErrorKind::NoExpansion.error(format!(
                "stratum `{name}` has no expansion: the density is zero or infinite on it, or the chart or the \
                 density is not smooth there, so log p, the score and the Hessian are not power series in σ"
            )).with(Remedy::UseFields)),
            Some(Breakdown::TooLarge) => Err(too_large(name, self.order, None)),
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
    let product = graph.product([constant, factor, chart.density, mass]);
    let (log, square) = (graph.call(Function::Log, &product), matrix::inner(graph, normal, normal));
    let terms = [exponent, chart.log_density, square, log];
    matrix::inner(graph, &terms, &[Node::ONE, Node::ONE, -half, Node::ONE])
}

pub(super) fn too_large(stratum: &str, order: usize, estimate: Option<f64>) -> Error {
    let size = estimate
        .map_or("more than the".into(), |work| format!("at least {work:.0e} multiplications, past the"));
    let message =
        format!("stratum `{stratum}` at order {order} takes {size} limit of {WORK_LIMIT:e} multiplications");
    ErrorKind::Limit.error(message).with(Remedy::LowerOrder)
}

fn upper_triangle(matrix: &[Vec<Node>]) -> Vec<Node> {
    matrix.iter().enumerate().flat_map(|(i, row)| &row[i..]).copied().collect()
}

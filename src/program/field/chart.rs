//! The program of a chart on its box: the point, the tangents and the density.
//!
//! It runs on enclosures, and at kinks and poles, where Taylor series do not exist. So it takes first
//! derivatives by the textbook rules, none of which divides by a value that may vanish.

use dashu_ratio::RBig;

use super::squares::completed;
use crate::algebra::{Analytic, Choice, Graph, Node, Ring, matrix};
use crate::geometry::local::derivatives::derivative;
use crate::geometry::local::exponentials::{Exponentials, split_exponentials};
use crate::program::{Hoisted, Tape};
use crate::spec::{
    BaseMeasure, Component, Coordinate, Expr, Function, Interpretation, Operator, Removable, Spec, Variable,
};
use crate::{ErrorKind, Result};

/// A higher power can be a narrow bump, which an enclosure sees in `pow` but not in a chain of products.
const PLAIN_POWER: i64 = 8;

fn uses_coordinates(expr: &Expr) -> bool {
    expr.mentions(&|variable| matches!(variable, Variable::Coordinate(_)))
}

/// Whether a bound of `coordinate` uses earlier coordinates.
pub fn has_moving_bounds(coordinate: &Coordinate) -> bool {
    coordinate.lower.iter().chain(&coordinate.upper).any(uses_coordinates)
}

/// Whether the density is per unit of volume and uses no coordinate.
pub fn is_intrinsic(component: &Component) -> bool {
    component.measure == BaseMeasure::Volume && !uses_coordinates(&component.density)
}

/// The chart and the density at one point of the box.
struct Outputs {
    ambient: Vec<Dual>,
    factor: Node,
    exponent: Dual,
}

impl Outputs {
    fn at(graph: &mut Graph, spec: &Spec, component: &Component, parameters: &[Node], at: &[Node]) -> Self {
        let mut duals = Duals::new(graph, spec, parameters, at.len());
        let stretch = duals.enter_box(component, at);
        duals.ambient = component.chart.iter().map(|x| x.interpret(&mut duals)).collect();
        let (Dual { value: mut factor, .. }, exponent) =
            split_exponentials(spec, &component.density, &mut duals);
        if component.measure == BaseMeasure::Coordinates {
            factor = duals.graph.mul(&factor, &stretch);
        }
        Self { ambient: duals.ambient, factor, exponent }
    }

    fn tangents(&self) -> Vec<Vec<Node>> {
        (0..self.exponent.slopes.len()).map(|i| self.ambient.iter().map(|x| x.slopes[i]).collect()).collect()
    }

    /// The volume element, its square or its negative, if the density is per unit of volume.
    fn volume(&self, graph: &mut Graph, component: &Component) -> Node {
        if component.measure != BaseMeasure::Volume {
            return Node::ONE;
        }
        let tangents = self.tangents();
        let square =
            if tangents.len() == self.ambient.len() { tangents } else { matrix::gram(graph, &tangents) };
        matrix::determinant(graph, &square)
    }
}

/// Whether the mass per unit of the box is a product of functions of one coordinate each.
///
/// It is if f(u)·f(c)ᵐ⁻¹ = Π f(c with uᵢ in place of cᵢ) is an identity in u and c, for the density's
/// factor, for the volume element and for the exponential.
pub fn is_product(spec: &Spec, component: &Component) -> bool {
    if component.is_constrained() {
        return false;
    }
    let (graph, m) = (&mut Graph::default(), component.coordinates.len());
    let (parameters, inputs) = (graph.parameters(spec.parameters.len()), graph.point(2 * m));
    let (point, base) = inputs.split_at(m);
    let parts_at = |graph: &mut Graph, at: &[Node]| {
        let outputs = Outputs::at(graph, spec, component, &parameters, at);
        [outputs.factor, outputs.volume(graph, component), outputs.exponent.value]
    };
    let joined = |graph: &mut Graph, x: [Node; 3], y: [Node; 3]| {
        [graph.mul(&x[0], &y[0]), graph.mul(&x[1], &y[1]), graph.add(&x[2], &y[2])]
    };
    // Both sides have one more factor f(c), so that each takes m steps.
    let at_base = parts_at(graph, base);
    let (mut whole, mut lines) = (parts_at(graph, point), at_base);
    for i in 0..m {
        let on_line = parts_at(graph, &[&base[..i], &[point[i]], &base[i + 1..]].concat());
        (whole, lines) = (joined(graph, whole, at_base), joined(graph, lines, on_line));
    }
    graph.fault().is_none() && whole == lines
}

/// The tape from the parameters and then the coordinates of the box to the rows of `ChartRows`.
pub fn chart(spec: &Spec, component: &Component) -> Result<Tape> {
    let (mut graph, count, m) = (Graph::default(), spec.parameters.len(), component.coordinates.len());
    let inputs = graph.parameters(count + m);
    let parts = Outputs::at(&mut graph, spec, component, &inputs[..count], &inputs[count..]);
    let outputs = parts.ambient.iter().map(|x| x.value).chain(parts.tangents().concat());
    let outputs: Vec<_> =
        outputs.chain([parts.factor, parts.exponent.value]).chain(parts.exponent.slopes).collect();
    if graph.fault().is_some() {
        return Err(ErrorKind::Spec
            .error(format!("the chart or the density of `{}` divides by zero", component.name)));
    }
    Ok(Hoisted::whole(&graph, &outputs))
}

/// The tape from the same inputs to the rows of `Constraints::slacks`.
pub fn slacks(spec: &Spec, component: &Component) -> Result<Tape> {
    let (mut graph, count, n) = (Graph::default(), spec.parameters.len(), component.coordinates.len());
    let inputs = graph.parameters(count + n);
    let (mut duals, mut outputs) = (Duals::new(&mut graph, spec, &inputs[..count], n), Vec::new());
    duals.enter_box(component, &inputs[count..]);
    for constraint in component.constraints() {
        let Dual { value, slopes } = constraint.slack.interpret(&mut duals);
        outputs.push(value);
        outputs.extend(slopes);
    }
    if graph.fault().is_some() {
        return Err(ErrorKind::Spec.error(format!("a constraint of `{}` divides by zero", component.name)));
    }
    Ok(Hoisted::whole(&graph, &outputs))
}

/// The tape from the parameters to each component's weight, which is 1 where it has none.
pub fn weights(spec: &Spec) -> Tape {
    let mut graph = Graph::default();
    let parameters = graph.parameters(spec.parameters.len());
    let mut duals = Duals::new(&mut graph, spec, &parameters, 0);
    let weights = spec.components.iter().map(|component| component.weight.as_ref());
    let weights: Vec<_> = weights.map(|x| x.map_or(Node::ONE, |x| x.interpret(&mut duals).value)).collect();
    Hoisted::whole(&graph, &weights)
}

/// The spec's coordinates at a point of the box.
pub fn coordinates(
    graph: &mut Graph,
    spec: &Spec,
    component: &Component,
    parameters: &[Node],
    at: &[Node],
) -> Vec<Node> {
    let mut duals = Duals::new(graph, spec, parameters, 0);
    duals.enter_box(component, at);
    duals.coordinates.iter().map(|u| u.value).collect()
}

/// A value with its derivative in each coordinate of the box.
#[derive(Clone)]
struct Dual {
    value: Node,
    slopes: Vec<Node>,
}

struct Duals<'a> {
    graph: &'a mut Graph,
    spec: &'a Spec,
    parameters: &'a [Node],
    slopes: usize,
    coordinates: Vec<Dual>,
    ambient: Vec<Dual>,
    arguments: Vec<Dual>,
    /// The coordinates of the box that have an infinite range.
    unbounded: Vec<Node>,
}

impl<'a> Duals<'a> {
    fn new(graph: &'a mut Graph, spec: &'a Spec, parameters: &'a [Node], slopes: usize) -> Self {
        let (coordinates, ambient, arguments, unbounded) = Default::default();
        Self { graph, spec, parameters, slopes, coordinates, ambient, arguments, unbounded }
    }

    /// Sets the coordinates from a point of the box, and returns the Jacobian of that map.
    fn enter_box(&mut self, component: &Component, at: &[Node]) -> Node {
        let mut stretch = Node::ONE;
        for (i, (coordinate, &value)) in component.coordinates.iter().zip(at).enumerate() {
            let slopes = (0..self.slopes).map(|j| if i == j { Node::ONE } else { Node::ZERO }).collect();
            let mut u = Dual { value, slopes };
            if has_moving_bounds(coordinate) {
                let bounds: Vec<_> =
                    coordinate.lower.iter().chain(&coordinate.upper).map(|x| x.interpret(self)).collect();
                if let [lower, upper] = &bounds[..] {
                    let width = self.binary(Operator::Subtract, upper.clone(), lower.clone());
                    stretch = self.graph.mul(&stretch, &width.value);
                    u = self.binary(Operator::Multiply, width, u);
                }
                u = self.binary(Operator::Add, bounds[0].clone(), u);
            }
            self.unbounded
                .extend((coordinate.lower.is_none() || coordinate.upper.is_none()).then_some(value));
            self.coordinates.push(u);
        }
        stretch
    }

    fn constant(&self, value: Node) -> Dual {
        Dual { value, slopes: vec![Node::ZERO; self.slopes] }
    }

    /// `value`, given its partial derivative in each of its operands.
    fn chain(&mut self, value: Node, partials: &[(Node, &Dual)]) -> Dual {
        let slope = |i| {
            self.graph.dot(&partials.iter().map(|(partial, x)| (partial, &x.slopes[i])).collect::<Vec<_>>())
        };
        Dual { value, slopes: (0..self.slopes).map(slope).collect() }
    }

    /// `first` where `test` is positive, and `second` elsewhere.
    fn choose(&mut self, choice: Choice, test: Node, first: &Dual, second: &Dual) -> Dual {
        let mut choose = |(x, y): (&Node, &Node)| self.graph.choose(choice, &test, x, y);
        let value = choose((&first.value, &second.value));
        Dual { value, slopes: first.slopes.iter().zip(&second.slopes).map(choose).collect() }
    }

    fn raised(&mut self, x: Node, exponent: Node) -> Node {
        let Some(halves) = self.graph.halves(&exponent).filter(|halves| halves.abs() <= 2 * PLAIN_POWER)
        else {
            return self.graph.power(&x, &exponent);
        };
        let root = if halves % 2 == 0 { Node::ONE } else { self.graph.call(Function::Sqrt, &x) };
        // Squares come first, as an enclosure knows that they are not negative.
        let (whole, square) = (halves.abs() / 2, self.graph.mul(&x, &x));
        let factors = (0..whole / 2).map(|_| square).chain((whole % 2 == 1).then_some(x));
        let power = self.graph.product([root].into_iter().chain(factors));
        if halves < 0 { self.graph.recip(&power) } else { power }
    }

    fn power(&mut self, x: &Dual, exponent: &Dual) -> Dual {
        let varies = |x: &Dual| x.slopes.iter().any(|&slope| slope != Node::ZERO);
        let (value, mut partials) = (self.raised(x.value, exponent.value), Vec::new());
        if varies(x) && exponent.value != Node::ZERO {
            let lowered = self.graph.sub(&exponent.value, &Node::ONE);
            let lower = self.raised(x.value, lowered);
            partials.push((self.graph.mul(&exponent.value, &lower), x));
        }
        if varies(exponent) {
            let log = self.graph.call(Function::Log, &x.value);
            partials.push((self.graph.mul(&value, &log), exponent));
        }
        self.chain(value, &partials)
    }
}

impl Exponentials for Duals<'_> {
    fn in_body(&mut self, expr: &Expr, arguments: &[Dual]) -> Dual {
        let outer = std::mem::replace(&mut self.arguments, arguments.to_vec());
        let Dual { value, slopes } = expr.interpret(self);
        self.arguments = outer;
        Dual { value: completed(self.graph, value, &self.unbounded).unwrap_or(value), slopes }
    }

    /// Each term's share is a logistic function. Enclosures cannot see that the two add up to 1, so the
    /// factors are made equal where they can be.
    fn add_terms(&mut self, first: [Dual; 2], second: [Dual; 2]) -> [Dual; 2] {
        let [[f, a], [g, b]] = [first, second].map(|[factor, exponent]| {
            if self.graph.constant(factor.value).is_none_or(|value| value <= RBig::ZERO) {
                return [factor, exponent];
            }
            let log = self.call(Function::Log, factor);
            [self.constant(Node::ONE), self.binary(Operator::Add, exponent, log)]
        });
        let gap = self.graph.sub(&b.value, &a.value);
        let [p, q] = [gap, -gap].map(|gap| {
            let ratio = self.graph.call(Function::Exp, &gap);
            let total = self.graph.add(&Node::ONE, &ratio);
            self.graph.recip(&total)
        });
        let common = self.graph.log_sum(&a.value, &b.value);
        let exponent = self.chain(common, &[(p, &a), (q, &b)]);
        if f.value == g.value {
            return [f, exponent];
        }
        let value = self.graph.dot(&[(&p, &f.value), (&q, &g.value)]);
        let (both, difference) = (self.graph.mul(&p, &q), self.graph.sub(&f.value, &g.value));
        let rate = self.graph.mul(&both, &difference);
        [self.chain(value, &[(p, &f), (q, &g), (rate, &a), (-rate, &b)]), exponent]
    }
}

impl Interpretation for Duals<'_> {
    type Value = Dual;

    fn number(&mut self, value: &RBig) -> Dual {
        let value = self.graph.rational(value);
        self.constant(value)
    }

    fn pi(&mut self) -> Dual {
        let pi = self.graph.pi();
        self.constant(pi)
    }

    fn variable(&mut self, variable: Variable) -> Dual {
        match variable {
            Variable::Parameter(i) => self.constant(self.parameters[i]),
            Variable::Coordinate(i) => self.coordinates[i].clone(),
            Variable::Ambient(i) => self.ambient[i].clone(),
            Variable::Argument(i) => self.arguments[i].clone(),
        }
    }

    fn negate(&mut self, x: Dual) -> Dual {
        self.chain(-x.value, &[(-Node::ONE, &x)])
    }

    fn binary(&mut self, operator: Operator, x: Dual, y: Dual) -> Dual {
        let (value, partials) = match operator {
            Operator::Add => (self.graph.add(&x.value, &y.value), [Node::ONE, Node::ONE]),
            Operator::Subtract => (self.graph.sub(&x.value, &y.value), [Node::ONE, -Node::ONE]),
            Operator::Multiply => (self.graph.mul(&x.value, &y.value), [y.value, x.value]),
            Operator::Divide => {
                let inverse = self.graph.recip(&y.value);
                let quotient = self.graph.mul(&x.value, &inverse);
                (quotient, [inverse, -self.graph.mul(&quotient, &inverse)])
            }
            Operator::Power => return self.power(&x, &y),
            Operator::Min | Operator::Max => {
                let lead = self.graph.sub(&x.value, &y.value).negated_if(operator == Operator::Min);
                return self.choose(Choice::Pieces, lead, &x, &y);
            }
            Operator::Atan2 => {
                let square = self.graph.dot(&[(&x.value, &x.value), (&y.value, &y.value)]);
                let inverse = self.graph.recip(&square);
                let partials = [y.value, -x.value].map(|leg| self.graph.mul(&leg, &inverse));
                (self.graph.atan2(&x.value, &y.value), partials)
            }
        };
        self.chain(value, &[(partials[0], &x), (partials[1], &y)])
    }

    fn call(&mut self, function: Function, x: Dual) -> Dual {
        let value = self.graph.call(function, &x.value);
        if x.slopes.iter().all(|&slope| slope == Node::ZERO) {
            return self.constant(value);
        }
        // Constants have no slopes, so this asks for no second derivative.
        let (argument, result) = (self.constant(x.value), self.constant(value));
        let rate = derivative(self, function, &argument, &result).value;
        self.chain(value, &[(rate, &x)])
    }

    fn removable(&mut self, quotient: &Removable) -> Dual {
        let remoteness = quotient.remoteness.interpret(self).value;
        let margin = self.graph.sub(&Node::ONE, &remoteness);
        let near = quotient.near.interpret(self);
        if margin == Node::ONE {
            return near;
        }
        let written = quotient.written.interpret(self);
        self.choose(Choice::Forms, margin, &near, &written)
    }

    fn apply(&mut self, function: usize, arguments: Vec<Dual>) -> Dual {
        let outer = std::mem::replace(&mut self.arguments, arguments);
        let value = self.spec.functions[function].body.interpret(self);
        self.arguments = outer;
        value
    }
}

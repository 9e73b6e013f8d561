//! A component's expressions as values in a graph, with the places where they stop being smooth.

use dashu_ratio::RBig;
use itertools::Itertools;

use super::local::exponentials::without_exponentials;
use super::local::jets::Jets;
use crate::algebra::{Analytic, Choice, Graph, Monomial, Node, Ring, Series};
use crate::runtime::patch::BoxFace;
use crate::spec::{Component, Expr, Function, Interpretation, Kind, Operator, Removable, Span, Spec};

/// An operation that is not smooth where some quantity is zero.
#[derive(Clone, Debug)]
pub struct Hazard {
    /// The operation's place in the file.
    pub span: Span,
    /// That quantity.
    pub margin: Node,
    pub kind: HazardKind,
    pub owner: Owner,
}

/// What happens at the zero of a margin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HazardKind {
    /// The value is not real beyond it, as a root's is not.
    Edge,
    Pole,
    /// The value or its slope jumps.
    Kink,
}

/// The expression that holds a hazard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Bound(BoxFace),
    /// One that is no side of the box, by its position among the faces and then the equalities.
    Constraint(usize),
    Chart,
    Density,
}

type Value = Series<Node>;

/// A component at the given nodes for its parameters and coordinates.
pub struct Nodes<'a> {
    pub graph: &'a mut Graph,
    spec: &'a Spec,
    component: &'a Component,
    parameters: &'a [Node],
    coordinates: Vec<Value>,
    ambient: Vec<Value>,
}

impl<'a> Nodes<'a> {
    pub fn new(
        graph: &'a mut Graph,
        spec: &'a Spec,
        component: &'a Component,
        parameters: &'a [Node],
        u: &[Node],
    ) -> Self {
        let coordinates = u.iter().map(|&u| Series::constant(graph, u, 0)).collect();
        let mut nodes = Self { graph, spec, component, parameters, coordinates, ambient: Vec::new() };
        nodes.ambient = component.chart.iter().map(|x| x.interpret(&mut nodes.jets(&[]))).collect();
        nodes
    }

    fn jets<'j>(&'j mut self, arguments: &'j [Value]) -> Jets<'j, Graph> {
        let jets = Jets::new(self.graph, self.spec, self.parameters, &self.coordinates, 0);
        Jets { ambient: &self.ambient, arguments, ..jets }
    }

    pub fn value(&mut self, expr: &Expr) -> Node {
        expr.interpret(&mut self.jets(&[])).value(self.graph)
    }

    pub fn position(&mut self) -> Vec<Node> {
        self.ambient.iter().map(|x| x.value(self.graph)).collect()
    }

    pub fn density(&mut self) -> Node {
        self.value(&self.component.density)
    }

    /// The density without its exponentials, which has its sign and does not underflow with them.
    pub fn density_factor(&mut self) -> Node {
        without_exponentials(self.spec, &self.component.density, &mut self.jets(&[])).value(self.graph)
    }

    /// The lower and the upper bound of each coordinate, where they are finite.
    pub fn bounds(&mut self) -> Vec<[Option<Node>; 2]> {
        let component = self.component;
        let ends = |j| BoxFace::both(j).map(|face| component.bound(face).map(|bound| self.value(bound)));
        (0..component.coordinates.len()).map(ends).collect()
    }

    /// The derivatives of all `exprs` in the first coordinate, then in the second, and so on.
    pub fn slopes(&mut self, exprs: &[Expr]) -> Vec<Node> {
        let (n, mut slopes) = (self.coordinates.len(), Vec::new());
        for first in (0..n).step_by(Monomial::VARIABLES) {
            let mut moving = self.coordinates.iter().map(|u| u.resized(1)).collect_vec();
            let count = Monomial::VARIABLES.min(n - first);
            for (j, u) in moving[first..first + count].iter_mut().enumerate() {
                *u = Series::variable(self.graph, j, 1).add(self.graph, u);
            }
            let mut jets = Jets::new(self.graph, self.spec, self.parameters, &moving, 1);
            let series: Vec<Value> = exprs.iter().map(|expr| expr.interpret(&mut jets)).collect();
            let pairs = (0..count).cartesian_product(&series);
            slopes.extend(pairs.map(|(j, x)| x.coefficient(self.graph, 1, &Monomial::variable(j))));
        }
        slopes
    }

    /// What must not be negative, in the order of `Enclosed::enclose_margins`.
    pub fn margins(&mut self, hazards: &[Hazard]) -> Vec<Node> {
        let mut margins = vec![self.density_factor()];
        for ends in self.bounds() {
            if let [Some(lower), Some(upper)] = ends {
                margins.push(self.graph.sub(&upper, &lower));
            }
        }
        let edges = hazards.iter().filter(|hazard| hazard.kind == HazardKind::Edge);
        margins.extend(edges.map(|hazard| hazard.margin).sorted().dedup());
        margins
    }

    /// The hazards of the bounds, the other constraints, the chart and the density, inner operations first.
    pub fn hazards(&mut self) -> Vec<Hazard> {
        let component = self.component;
        let bounds =
            component.box_faces().filter_map(|face| Some((Owner::Bound(face), component.bound(face)?)));
        let chart = component.chart.iter().map(|x| (Owner::Chart, x));
        let others = component.constraints().enumerate().filter(|(_, own)| own.coordinate.is_none());
        let others = others.map(|(index, own)| (Owner::Constraint(index), &own.slack));
        let mut hazards = Vec::new();
        for (owner, expr) in bounds.chain(others).chain(chart).chain([(Owner::Density, &component.density)]) {
            Walk { nodes: self, owner, hazards: &mut hazards }.visit(expr, &[]);
        }
        hazards
    }
}

/// An evaluation that notes the hazards on its way.
struct Walk<'w, 'a> {
    nodes: &'w mut Nodes<'a>,
    owner: Owner,
    hazards: &'w mut Vec<Hazard>,
}

impl Walk<'_, '_> {
    fn visit(&mut self, expr: &Expr, arguments: &[Value]) -> Value {
        if let Kind::Removable(quotient) = &expr.kind {
            self.visit_forms(quotient, arguments);
            return expr.interpret(&mut self.nodes.jets(arguments));
        }
        let operands: Vec<Value> =
            expr.children().into_iter().map(|child| self.visit(child, arguments)).collect();
        let graph = &mut *self.nodes.graph;
        let values: Vec<Node> = operands.iter().map(|operand| operand.value(graph)).collect();
        let found = match expr.kind {
            Kind::Binary(operator, ..) => of_operator(graph, operator, values[0], values[1]),
            Kind::Call(function, _) => of_function(graph, function, values[0]),
            _ => None,
        };
        let (span, owner) = (expr.span.clone(), self.owner);
        self.hazards.extend(found.map(|(kind, margin)| Hazard { span, margin, kind, owner }));

        let spec = self.nodes.spec;
        match (&expr.kind, &operands[..]) {
            (&Kind::Apply(function, _), _) => self.visit(&spec.functions[function].body, &operands),
            (Kind::Negate(_), [x]) => self.nodes.jets(&[]).negate(x.clone()),
            (&Kind::Binary(operator, ..), [x, y]) => {
                self.nodes.jets(&[]).binary(operator, x.clone(), y.clone())
            }
            (&Kind::Call(function, _), [x]) => self.nodes.jets(&[]).call(function, x.clone()),
            _ => expr.interpret(&mut self.nodes.jets(arguments)),
        }
    }

    /// The hazards of each form count only where that form is used.
    fn visit_forms(&mut self, quotient: &Removable, arguments: &[Value]) {
        let remoteness =
            quotient.remoteness.interpret(&mut self.nodes.jets(arguments)).value(self.nodes.graph);
        let closeness = self.nodes.graph.sub(&Node::ONE, &remoteness);
        for (form, is_used) in [(&quotient.near, closeness), (&quotient.written, -closeness)] {
            if self.nodes.graph.constant(is_used).is_some_and(|value| value < RBig::ZERO) {
                continue;
            }
            let first = self.hazards.len();
            self.visit(form, arguments);
            for Hazard { margin, kind, .. } in &mut self.hazards[first..] {
                let graph = &mut *self.nodes.graph;
                let size =
                    if *kind == HazardKind::Edge { *margin } else { graph.call(Function::Abs, margin) };
                *margin = graph.choose(Choice::Pieces, &-is_used, &Node::ONE, &size);
            }
        }
    }
}

fn of_operator(graph: &mut Graph, operator: Operator, x: Node, y: Node) -> Option<(HazardKind, Node)> {
    match operator {
        Operator::Add | Operator::Subtract | Operator::Multiply => None,
        Operator::Divide => Some((HazardKind::Pole, y)),
        Operator::Power => match graph.constant(y).filter(RBig::is_int) {
            Some(whole) => (whole < RBig::ZERO).then_some((HazardKind::Pole, x)),
            None => Some((HazardKind::Edge, x)),
        },
        Operator::Min | Operator::Max => Some((HazardKind::Kink, graph.sub(&x, &y))),
        Operator::Atan2 => {
            // The cut is where the first operand is zero and the second is not positive.
            let (height, ahead) =
                (graph.call(Function::Abs, &x), graph.choose(Choice::Pieces, &y, &y, &Node::ZERO));
            Some((HazardKind::Kink, graph.add(&height, &ahead)))
        }
    }
}

fn of_function(graph: &mut Graph, function: Function, x: Node) -> Option<(HazardKind, Node)> {
    use Function::*;
    Some(match function {
        Sqrt | Log => (HazardKind::Edge, x),
        Log1p => (HazardKind::Edge, graph.add(&x, &Node::ONE)),
        Acosh => (HazardKind::Edge, graph.sub(&x, &Node::ONE)),
        Asin | Acos | Atanh => (HazardKind::Edge, graph.dot(&[(&Node::ONE, &Node::ONE), (&x, &-x)])),
        Tan => (HazardKind::Pole, graph.call(Cos, &x)),
        Abs | Sign => (HazardKind::Kink, x),
        Exp | Expm1 | Sin | Cos | Sinh | Cosh | Tanh | Atan | Asinh | Erf | Erfc | Gamma => return None,
    })
}

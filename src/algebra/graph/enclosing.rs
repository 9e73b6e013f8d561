//! Bounds on some values of a graph, from bounds on its inputs.

use std::f64::consts::PI;

use rustc_hash::FxHashMap;

use super::{Graph, Input, Node, Operation};
use crate::algebra::{Analytic, Choice, Ring, matrix};
use crate::runtime::lanes::Lane;
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::patch::region::is_nonzero;
use crate::spec::Function;

/// The operations behind some outputs, apart from their graph. A node here is a position in `steps`.
pub struct Enclosing {
    steps: Vec<Step>,
    outputs: Vec<Node>,
}

enum Step {
    Known(Enclosure),
    Computed(Operation),
}

impl Graph {
    /// The program for `outputs`, at these values of the parameters.
    pub fn enclosing(&self, outputs: &[Node], parameters: &[f64]) -> Enclosing {
        let order = self.behind(outputs);
        let positions: FxHashMap<Node, Node> =
            order.iter().zip(0..).map(|(&node, i)| (node, Node(2 * i))).collect();
        let placed = |node: Node| Node(positions[&node.unsigned()].0 | u32::from(node.is_negated()));
        let rounded = |value: f64| Step::Known(Enclosure::rounded(value));
        let step = |&node: &Node| match self.operation(node) {
            Operation::Constant(value) => match value.to_f64() {
                value if value.error_ref().is_none() => Step::Known(Enclosure::exactly(value.value())),
                value => rounded(value.value()),
            },
            Operation::Pi => rounded(PI),
            &Operation::Input(Input::Parameter(i)) => Step::Known(Enclosure::exactly(parameters[i])),
            operation => Step::Computed(operation.clone().map(placed)),
        };
        Enclosing {
            steps: order.iter().map(step).collect(),
            outputs: outputs.iter().copied().map(placed).collect(),
        }
    }

    /// The `outputs`, which use no parameter, with each sign and each choice that is certain at `point` taken for granted.
    pub fn piece_at(&mut self, outputs: &[Node], point: &[Enclosure]) -> Vec<Node> {
        let order = self.behind(outputs);
        let values: FxHashMap<Node, Enclosure> =
            order.iter().copied().zip(self.enclosing(&order, &[]).on(point)).collect();
        let is_negative = |x: Node| {
            let value = values[&x.unsigned()];
            is_nonzero(value).then(|| (value.upper < 0.0) != x.is_negated())
        };
        self.replayed(outputs, |operation| match *operation {
            Operation::Call(Function::Abs, x) => Some(x.negated_if(is_negative(x)?)),
            Operation::Call(Function::Sign, x) => Some(Node::ONE.negated_if(is_negative(x)?)),
            Operation::Choose(_, [test, first, second]) => {
                Some(if is_negative(test)? { second } else { first })
            }
            _ => None,
        })
    }

    /// Σ xᵢ², in a form without sines and cosines if they cancel, as they do on a spiral or a sphere.
    pub fn squared_norm(&mut self, x: &[Node]) -> Node {
        let unturned = self.replayed(x, |operation| match operation {
            Operation::Call(Function::Sin, _) => Some(Node::ZERO),
            Operation::Call(Function::Cos, _) => Some(Node::ONE),
            _ => None,
        });
        // If the two are equal, the second is found as the first.
        matrix::inner(self, &unturned, &unturned);
        matrix::inner(self, x, x)
    }

    /// The `outputs`, with each operation that `replacement` names replaced by that operand or constant.
    fn replayed(&mut self, outputs: &[Node], replacement: impl Fn(&Operation) -> Option<Node>) -> Vec<Node> {
        let mut images = FxHashMap::from_iter([Node::ZERO, Node::ONE].map(|node| (node, node)));
        for (node, operation) in self.steps(outputs) {
            let of = |x: Node| images[&x.unsigned()].negated_if(x.is_negated());
            let image = match operation {
                _ if let Some(other) = replacement(&operation) => of(other),
                Operation::Add(x, y) => self.add(&of(x), &of(y)),
                Operation::Mul(x, y) => self.mul(&of(x), &of(y)),
                Operation::Recip(x) if of(x) != Node::ZERO => self.recip(&of(x)),
                Operation::Call(function, x) => self.call(function, &of(x)),
                Operation::LogSum(x, y) => self.log_sum(&of(x), &of(y)),
                Operation::Power(x, y) => self.power(&of(x), &of(y)),
                _ => node,
            };
            images.insert(node, image);
        }
        outputs.iter().map(|x| images[&x.unsigned()].negated_if(x.is_negated())).collect()
    }

    /// Every entry that `outputs` are computed from, after its operands.
    pub fn behind(&self, outputs: &[Node]) -> Vec<Node> {
        self.in_order(outputs, |node| self.operation(node).operands())
    }

    /// The same with a copy of each operation, as building on the graph may give an entry other operands.
    pub fn steps(&self, outputs: &[Node]) -> Vec<(Node, Operation)> {
        self.behind(outputs).into_iter().map(|node| (node, self.operation(node).clone())).collect()
    }

    /// The inputs that `outputs` are computed from.
    pub fn inputs_behind(&self, outputs: &[Node]) -> Vec<Input> {
        let input =
            |node| if let Operation::Input(input) = *self.operation(node) { Some(input) } else { None };
        self.behind(outputs).into_iter().filter_map(input).collect()
    }
}

impl Enclosing {
    /// The number of operations.
    pub fn size(&self) -> usize {
        self.steps.len()
    }

    /// The outputs, where each input of the point lies in its entry of `point`.
    pub fn on(&self, point: &[Enclosure]) -> Vec<Enclosure> {
        let values = self.values(point);
        self.outputs.iter().map(|&node| read(&values, node)).collect()
    }

    /// Whether some step is so large throughout `point` that its reciprocal nearly underflows.
    pub fn overflows_on(&self, point: &[Enclosure]) -> bool {
        self.values(point).iter().any(|value| value.smallest() > 0.5 / f64::MIN_POSITIVE)
    }

    fn values(&self, point: &[Enclosure]) -> Vec<Enclosure> {
        let mut values = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            values.push(match step {
                Step::Known(value) => *value,
                Step::Computed(operation) => enclose(operation, &values, point),
            });
        }
        values
    }
}

fn read(values: &[Enclosure], node: Node) -> Enclosure {
    if node.is_negated() { -values[node.index()] } else { values[node.index()] }
}

fn enclose(operation: &Operation, values: &[Enclosure], point: &[Enclosure]) -> Enclosure {
    let of = |node| read(values, node);
    match *operation {
        Operation::Input(Input::Point(i)) => point[i],
        Operation::Add(x, y) => of(x) + of(y),
        Operation::Mul(x, y) if x.unsigned() == y.unsigned() => {
            let square = of(x).abs() * of(x).abs();
            if x == y { square } else { -square }
        }
        Operation::Mul(x, y) => of(x) * of(y),
        Operation::Recip(x) => of(x).recip(),
        Operation::Call(function, x) => function.on_lanes(of(x)),
        Operation::LogSum(x, y) => of(x).log_sum(of(y)),
        Operation::Power(x, y) => of(x).pow(of(y)),
        Operation::Choose(Choice::Pieces, [test, x, y]) => of(test).piecewise(of(x), of(y)),
        Operation::Choose(Choice::Forms, [test, x, y]) => of(test).prefer(of(x), of(y)),
        _ => Enclosure::over([f64::NEG_INFINITY, f64::INFINITY]),
    }
}

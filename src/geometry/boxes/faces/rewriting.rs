//! A component's values at other coordinates, in a form in which equal values are the same node.
//!
//! The graph knows the identities of algebra. This adds the parity of functions and the shifts of
//! sines by quarter turns, and notes what it has to assume of the parameters on the way.

use dashu_int::IBig;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use crate::algebra::{Analytic, Graph, Input, Node, Operation, Ring, Series};
use crate::geometry::local::jets::Jets;
use crate::runtime::patch::premise::Relation;
use crate::runtime::patch::region::middle;
use crate::spec::{Function, Interpretation, Operator, Spec};

/// How many earlier angles, among those that differ from it by a constant, a new one is compared with.
const COMPARED: usize = 16;

/// A relation between two functions of the parameters, which holds at their defaults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assumption {
    pub relation: Relation,
    pub sides: [Node; 2],
}

/// The new value of each entry, or `None` where it is undefined.
type Images = FxHashMap<Node, Option<Node>>;

/// What a value may be assumed to equal, if it does so at the defaults.
#[derive(Clone, Copy)]
enum Expected<'a> {
    Nothing,
    /// A sum or an angle that has stopped varying may be zero.
    Zero,
    /// An angle may be its own earlier image.
    Like(&'a Images),
}

/// An angle, as `base` plus a whole number of quarter turns.
struct Shifted {
    base: Node,
    quarters: i64,
}

pub struct Rewriting<'a> {
    pub graph: &'a mut Graph,
    spec: &'a Spec,
    /// What stands for each parameter: itself, or its default.
    parameters: &'a [Node],
    defaults: &'a [f64],
    /// What must not be assumed.
    barred: &'a [Assumption],
    /// What was assumed. A relation between constants is not listed, as nothing can change it.
    pub assumed: Vec<Assumption>,
    /// The angles met so far, by their [`Graph::variation`].
    angles: FxHashMap<u64, Vec<Node>>,
}

impl<'a> Rewriting<'a> {
    pub fn new(
        graph: &'a mut Graph,
        spec: &'a Spec,
        parameters: &'a [Node],
        defaults: &'a [f64],
        barred: &'a [Assumption],
    ) -> Self {
        Self { graph, spec, parameters, defaults, barred, assumed: Vec::new(), angles: FxHashMap::default() }
    }

    /// The `values` at the coordinates `u`, unless one is undefined there.
    pub fn at(&mut self, values: &[Node], u: &[Node]) -> Option<Vec<Node>> {
        read_all(&self.images(values, u, Expected::Nothing), values)
    }

    /// The same on a face, where some of them are meant to vanish.
    pub fn on_face(&mut self, values: &[Node], u: &[Node]) -> Option<Vec<Node>> {
        read_all(&self.images(values, u, Expected::Zero), values)
    }

    /// Whether the `values` are the same at `u` and at `v`.
    pub fn agree(&mut self, values: &[Node], u: &[Node], v: &[Node]) -> bool {
        let first = self.images(values, u, Expected::Nothing);
        let second = self.images(values, v, Expected::Like(&first));
        read_all(&first, values).is_some_and(|first| Some(first) == read_all(&second, values))
    }

    fn images(&mut self, values: &[Node], u: &[Node], expected: Expected) -> Images {
        let mut images = Images::default();
        for (node, operation) in self.graph.steps(values) {
            let image = match operation {
                Operation::Constant(_) | Operation::Pi => Some(node),
                Operation::Input(Input::Parameter(i)) => Some(self.parameters[i]),
                Operation::Input(Input::Point(j)) => Some(u[j]),
                _ if self.graph.is_fixed(node) => self.image(&operation, &images, Expected::Nothing),
                _ => self.image(&operation, &images, expected),
            };
            images.insert(node, image);
        }
        images
    }

    fn image(&mut self, operation: &Operation, images: &Images, expected: Expected) -> Option<Node> {
        let of = |node| read(images, node);
        match *operation {
            Operation::Add(x, y) => {
                let (x, y) = (of(x)?, of(y)?);
                let sum = self.graph.add(&x, &y);
                let may_cancel = matches!(expected, Expected::Zero) && sum != Node::ZERO;
                Some(if may_cancel && self.assume(Relation::Equal, [x, -y]) { Node::ZERO } else { sum })
            }
            Operation::Mul(x, y) => Some(self.graph.mul(&of(x)?, &of(y)?)),
            Operation::Recip(x) => of(x).filter(|&x| x != Node::ZERO).map(|x| self.graph.recip(&x)),
            Operation::Power(x, exponent) => self.power(of(x)?, of(exponent)?),
            Operation::Call(function @ (Function::Sin | Function::Cos), x) => {
                let like = match expected {
                    Expected::Nothing => None,
                    Expected::Zero => Some(Node::ZERO),
                    Expected::Like(earlier) => read(earlier, x),
                };
                Some(self.sine(of(x)?, i64::from(function == Function::Cos), like))
            }
            Operation::Call(function, x) => self.call(function, of(x)?),
            Operation::Choose(choice, [test, first, second]) => match self.graph.constant(of(test)?) {
                Some(value) => of(if value > RBig::ZERO { first } else { second }),
                None => Some(self.graph.choose(choice, &of(test)?, &of(first)?, &of(second)?)),
            },
            _ => None,
        }
    }

    fn power(&mut self, x: Node, exponent: Node) -> Option<Node> {
        if x == Node::ZERO {
            return self.assume(Relation::Greater, [exponent, Node::ZERO]).then_some(Node::ZERO);
        }
        // An exponent that has become a whole number is multiplied out.
        let [x, exponent] = [x, exponent].map(|node| Series::constant(self.graph, node, 0));
        let power = Jets::new(self.graph, self.spec, &[], &[], 0).binary(Operator::Power, x, exponent);
        Some(power.value(self.graph))
    }

    fn call(&mut self, function: Function, x: Node) -> Option<Node> {
        use Function::*;
        Some(match function {
            // These values are not the limits from inside the domain.
            Log | Sign if x == Node::ZERO => return None,
            Atanh | Log1p if x == -Node::ONE || (function == Atanh && x == Node::ONE) => return None,
            Abs => self.graph.call(Abs, &x.unsigned()),
            Sign | Tanh | Asin | Atan | Asinh | Atanh | Erf => {
                self.graph.call(function, &x.unsigned()).negated_if(x.is_negated())
            }
            _ => self.graph.call(function, &x),
        })
    }

    /// sin(angle + quarters·π/2), in terms of the angle that it is expected to be `like`, or of an earlier one.
    fn sine(&mut self, angle: Node, quarters: i64, like: Option<Node>) -> Node {
        if let Some(shifted) = like.and_then(|like| self.shifted(angle, like, true)) {
            return self.sine(shifted.base, quarters + shifted.quarters, None);
        }
        let variation = self.graph.variation(angle);
        let earlier = self.angles.get(&variation).cloned().unwrap_or_default();
        let shifted = earlier.iter().find_map(|&base| self.shifted(angle, base, false));
        if shifted.is_none() && earlier.len() < COMPARED {
            self.angles.entry(variation).or_default().push(angle);
        }
        let shifted = shifted.unwrap_or(Shifted { base: angle, quarters: 0 });
        let quarters = (quarters + shifted.quarters).rem_euclid(4);
        let function = if quarters % 2 == 0 { Function::Sin } else { Function::Cos };
        self.graph.call(function, &shifted.base).negated_if(quarters >= 2)
    }

    fn shifted(&mut self, angle: Node, base: Node, may_assume: bool) -> Option<Shifted> {
        [base, -base].into_iter().find_map(|base| {
            let difference = self.graph.sub(&angle, &base);
            let quarters =
                self.graph.is_fixed(difference).then(|| self.quarters(difference, may_assume))??;
            Some(Shifted { base, quarters })
        })
    }

    /// The whole number of quarter turns in a fixed angle, modulo 4.
    fn quarters(&mut self, angle: Node, may_assume: bool) -> Option<i64> {
        let pi = self.graph.pi();
        let halves = self.graph.quotient(&angle, &pi);
        if let Some(whole) = self.graph.constant(halves).and_then(|n| IBig::try_from(n * RBig::from(2)).ok())
        {
            return i64::try_from(whole % IBig::from(4)).ok();
        }
        let halves = may_assume.then(|| self.without_coordinates(halves))??;
        let quarters = (2.0 * self.at_defaults(halves)).round().rem_euclid(4.0) as i64;
        let target = self.graph.fraction(quarters, 2);
        self.assume(Relation::SameAngle, [halves, target]).then_some(quarters)
    }

    /// Whether the relation may be taken to hold.
    fn assume(&mut self, relation: Relation, [left, right]: [Node; 2]) -> bool {
        let sides = [left, right].map(|side| self.without_coordinates(side));
        let [Some(left), Some(right)] = sides else { return false };
        let assumption = Assumption { relation, sides: [left, right] };
        if self.barred.contains(&assumption)
            || !relation.holds(self.at_defaults(left), self.at_defaults(right))
        {
            return false;
        }
        if !self.assumed.contains(&assumption) && !self.graph.inputs_behind(&assumption.sides).is_empty() {
            self.assumed.push(assumption);
        }
        true
    }

    /// A fixed value, computed from the parameters alone.
    fn without_coordinates(&mut self, value: Node) -> Option<Node> {
        if !self.graph.is_fixed(value) {
            return None;
        }
        // At zero, k(t + 2π) − kt is 2πk, which does not cancel.
        let origin = [Node::ZERO; crate::spec::limits::MAX_DIMENSION];
        let mut plain = Rewriting::new(self.graph, self.spec, self.parameters, self.defaults, &[]);
        Some(plain.at(&[value], &origin)?[0])
    }

    fn at_defaults(&self, value: Node) -> f64 {
        value_at(self.graph, value, self.defaults)
    }
}

/// A fixed value at these parameters. Where its form still has coordinates, they are zero.
pub fn value_at(graph: &Graph, value: Node, parameters: &[f64]) -> f64 {
    let origin = [Default::default(); crate::spec::limits::MAX_DIMENSION];
    middle(graph.enclosing(&[value], parameters).on(&origin)[0])
}

fn read(images: &Images, node: Node) -> Option<Node> {
    Some((*images.get(&node.unsigned())?)?.negated_if(node.is_negated()))
}

fn read_all(images: &Images, nodes: &[Node]) -> Option<Vec<Node>> {
    nodes.iter().map(|&node| read(images, node)).collect()
}

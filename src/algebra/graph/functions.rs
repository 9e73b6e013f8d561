//! Quotients, roots and elementary functions in the graph.

use dashu_int::IBig;
use dashu_int::ops::SquareRoot;
use dashu_ratio::RBig;

use super::fingerprint::Residues;
use super::{Breakdown, Graph, Node, Operation};
use crate::algebra::{Analytic, Choice, Ring};
use crate::spec::Function;

/// How many entries are searched for the root of a perfect square. The chart's own come first.
const SEARCH_LIMIT: usize = 20_000;

impl Graph {
    fn square_root(&mut self, x: Node) -> Node {
        if let Some(value) = self.constant(x).filter(|value| *value >= RBig::ZERO) {
            let root = RBig::from_parts(value.numerator().sqrt().into(), value.denominator().sqrt());
            if &root * &root == value {
                return self.rational(&root);
            }
        }
        let square = self.residues(x);
        let print = self.roots.root(square, Residues::opaque(Function::Sqrt, &[square]));
        self.intern(Operation::Call(Function::Sqrt, x), print)
    }

    /// The sign of a value that keeps one sign, so that it is found once for all points.
    fn constant_sign(&mut self, x: Node) -> Node {
        let print = self.roots.root(Residues::ONE, Residues::variable(("sign", x), false));
        self.intern(Operation::Call(Function::Sign, x), print)
    }

    /// A value whose square is a fixed multiple of `square`.
    fn known_root(&self, square: Node) -> Option<Node> {
        let print = self.print(square);
        let fits = |&node: &Node| {
            let candidate = self.roots.product(self.print(node), self.print(node));
            print.roots == 0 && print.residues.is_fixed_multiple_of(candidate.residues)
        };
        (1..self.size().min(SEARCH_LIMIT) as u32).map(|index| Node(2 * index)).find(fits)
    }

    /// sin(nπ/12), where that is a fraction or the root of one.
    fn special_sine(&mut self, twelfths: i64) -> Option<Node> {
        let angle = twelfths.rem_euclid(24);
        let quarters = match (angle % 12).min(12 - angle % 12) {
            0 => 0,
            2 => 1,
            3 => 2,
            4 => 3,
            6 => 4,
            _ => return None,
        };
        let square = self.fraction(quarters, 4);
        Some(self.square_root(square).negated_if(angle > 12))
    }

    /// A sine or a cosine, circular or hyperbolic. Each pair lies on its conic, and has its parity.
    fn on_conic(&mut self, function: Function, x: Node) -> Node {
        let circular = matches!(function, Function::Sin | Function::Cos);
        let odd = matches!(function, Function::Sin | Function::Sinh);
        let pi = self.pi();
        if (circular || x == Node::ZERO)
            && let Some(turns) = self.residues(x).small_ratio(self.residues(pi))
            && let Ok(twelfths) = IBig::try_from(turns * RBig::from(12))
            && let Ok(twelfths) = i64::try_from(twelfths)
            && let Some(value) = self.special_sine(if odd { twelfths } else { twelfths + 6 })
        {
            return value;
        }
        // The rational parametrisation by t = tan(x/2) or tanh(x/2).
        let t = Residues::opaque(circular, &[self.residues(x.unsigned())]);
        let square = if circular { t.times(t) } else { t.times(t).negated() };
        let top = if odd { t.plus(t) } else { Residues::ONE.plus(square.negated()) };
        let print = top.times(Residues::ONE.plus(square).inverse()).into();
        self.intern(Operation::Call(function, x.unsigned()), print).negated_if(odd && x.is_negated())
    }
}

impl Analytic for Graph {
    fn pi(&mut self) -> Node {
        self.intern(Operation::Pi, Residues::variable("pi", false).into())
    }

    fn recip(&mut self, &x: &Node) -> Node {
        if x == Node::ZERO {
            return self.fail(Breakdown::DivisionByZero);
        }
        match self.constant(x) {
            Some(value) => self.rational(&(RBig::ONE / value)),
            None => self.intern(Operation::Recip(x), self.roots.inverse(self.print(x))),
        }
    }

    fn call(&mut self, function: Function, &x: &Node) -> Node {
        use Function::*;
        match function {
            Sqrt => self.square_root(x),
            Sin | Cos | Sinh | Cosh => self.on_conic(function, x),
            Tan => {
                let (sin, cos) = (self.on_conic(Sin, x), self.on_conic(Cos, x));
                self.quotient(&sin, &cos)
            }
            Exp | Erfc if x == Node::ZERO => Node::ONE,
            Log | Acos | Acosh if x == Node::ONE => Node::ZERO,
            Tanh | Asin | Atan | Abs | Sign | Asinh | Atanh | Expm1 | Log1p | Erf if x == Node::ZERO => {
                Node::ZERO
            }
            Abs | Sign if let Some(value) = self.constant(x) => {
                if function == Abs { x } else { Node::ONE }.negated_if(value < RBig::ZERO)
            }
            _ => self.opaque(function, Operation::Call(function, x)),
        }
    }

    fn power(&mut self, &x: &Node, &exponent: &Node) -> Node {
        if x == Node::ONE { x } else { self.opaque("power", Operation::Power(x, exponent)) }
    }

    fn choose(&mut self, choice: Choice, &test: &Node, &first: &Node, &second: &Node) -> Node {
        match self.constant(test) {
            Some(value) if value > RBig::ZERO => first,
            None if first != second => self.opaque(choice, Operation::Choose(choice, [test, first, second])),
            _ => second,
        }
    }

    fn log_sum(&mut self, &x: &Node, &y: &Node) -> Node {
        self.opaque("log_sum", Operation::LogSum(x, y))
    }

    fn length(&mut self, &square: &Node) -> Node {
        let root = if self.is_fixed(square) || self.signs_vary { None } else { self.known_root(square) };
        let Some(root) = root else { return self.square_root(square) };
        let sign = self.constant_sign(root);
        let size = self.mul(&sign, &root);
        if !self.conditions.contains(&size) {
            self.conditions.push(size);
        }
        let root_squared = self.mul(&root, &root);
        let rest = self.quotient(&square, &root_squared);
        let scale = self.square_root(rest);
        self.mul(&scale, &size)
    }

    fn side(&mut self, &x: &Node) -> Node {
        if let Some(value) = self.constant(x) {
            return Node::ONE.negated_if(value < RBig::ZERO);
        }
        let print = self.roots.root(Residues::ONE, Residues::opaque("side", &[self.residues(x)]));
        self.intern(Operation::Choose(Choice::Pieces, [-x, -Node::ONE, Node::ONE]), print)
    }

    fn is_multiple(&self, &x: &Node, &y: &Node) -> bool {
        !self.is_fixed(y) && self.residues(x).is_fixed_multiple_of(self.residues(y))
    }

    fn as_rational(&self, &x: &Node) -> Option<RBig> {
        self.constant(x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::Input;

    #[test]
    fn identities_are_found_and_near_identities_are_not() {
        let mut graph = Graph::default();
        let (t, radius) = (graph.input(Input::Point(0)), graph.input(Input::Parameter(0)));
        let (sin, cos) = (graph.call(Function::Sin, &t), graph.call(Function::Cos, &-t));
        assert_eq!(graph.dot(&[(&sin, &sin), (&cos, &cos)]), Node::ONE);

        let (x, y) = (graph.mul(&radius, &cos), graph.mul(&radius, &sin));
        let square = graph.dot(&[(&x, &x), (&y, &y)]);
        assert!(graph.is_fixed(square) && !graph.is_fixed(x));
        let length = graph.length(&square);
        assert_eq!(graph.mul(&length, &length), square);
        assert_ne!(length.unsigned(), radius, "the radius may be negative");

        let tiny = graph.rational(&(RBig::ONE / RBig::from(10).pow(60)));
        let nudge = graph.mul(&tiny, &t);
        assert_ne!(graph.add(&Node::ONE, &nudge), Node::ONE);
    }

    #[test]
    fn multiples_of_pi_have_exact_sines() {
        let mut graph = Graph::default();
        let pi = graph.pi();
        for (sixths, want) in [(9, (-1, 1)), (12, (0, 1)), (5, (1, 2)), (-1, (-1, 2))] {
            let turns = graph.fraction(sixths, 6);
            let angle = graph.mul(&turns, &pi);
            assert_eq!(graph.call(Function::Sin, &angle), graph.fraction(want.0, want.1));
        }
    }
}

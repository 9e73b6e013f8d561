//! The ring behind numerical programs: a graph in which equal values are one node.
//!
//! Equality is decided by [fingerprints](fingerprint), not by form. So sin²t + cos²t is the constant 1,
//! and a sphere's curvature is known to depend on its radius alone, with no simplifier to wait for.

mod enclosing;
mod field;
mod fingerprint;
mod functions;
mod regroup;

use dashu_int::ops::BitTest;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

pub use self::enclosing::Enclosing;
use self::fingerprint::{Fingerprint, Key, Residues, Roots};
use super::{Choice, ConePart, Ring};
use crate::spec::{Component, Function};

/// The most multiplications that one graph may be asked for: about 20 s, and under 4 GB.
pub const WORK_LIMIT: usize = 20_000_000;
/// Looking for constant multiples costs more than it saves once a graph is too large to compile.
const MULTIPLES_LIMIT: usize = 100_000;
/// Longer constants are left as arithmetic, which keeps folding cheap.
const CONSTANT_BITS: usize = 256;

/// A value in a [`Graph`]: one of its entries, perhaps negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(2);

    pub fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    /// The entry itself, without the sign.
    pub fn unsigned(self) -> Self {
        Self(self.0 & !1)
    }

    pub fn negated_if(self, negate: bool) -> Self {
        if self == Self::ZERO { self } else { Self(self.0 ^ u32::from(negate)) }
    }
}

impl std::ops::Neg for Node {
    type Output = Self;

    fn neg(self) -> Self {
        self.negated_if(true)
    }
}

/// What a program is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// The same for every point.
    Parameter(usize),
    /// Different at each point.
    Point(usize),
}

/// How an entry is computed.
#[derive(Clone, Debug)]
pub enum Operation {
    Constant(Box<RBig>),
    Pi,
    Input(Input),
    Add(Node, Node),
    Mul(Node, Node),
    Recip(Node),
    Call(Function, Node),
    Power(Node, Node),
    /// log(eˣ + eʸ).
    LogSum(Node, Node),
    /// The first value where the second is positive, and NaN elsewhere.
    Provided(Node, Node),
    /// The second value where the first is positive, and the third elsewhere.
    Choose(Choice, [Node; 3]),
    /// A part of the cone with these means and, after them, correlations.
    Cone(Box<(Vec<Node>, ConePart)>),
}

impl Operation {
    pub fn operands(&self) -> smallvec::SmallVec<[Node; 2]> {
        match self {
            Self::Constant(_) | Self::Pi | Self::Input(_) => Default::default(),
            Self::LogSum(x, y) => [*x, *y].into(),
            Self::Recip(x) | Self::Call(_, x) => [*x][..].into(),
            Self::Add(x, y) | Self::Mul(x, y) | Self::Power(x, y) | Self::Provided(x, y) => [*x, *y].into(),
            Self::Choose(_, operands) => operands[..].into(),
            Self::Cone(cone) => cone.0[..].into(),
        }
    }

    /// The same operation on other operands.
    pub fn map(self, mut f: impl FnMut(Node) -> Node) -> Self {
        match self {
            Self::Constant(_) | Self::Pi | Self::Input(_) => self,
            Self::Add(x, y) => Self::Add(f(x), f(y)),
            Self::Mul(x, y) => Self::Mul(f(x), f(y)),
            Self::LogSum(x, y) => Self::LogSum(f(x), f(y)),
            Self::Recip(x) => Self::Recip(f(x)),
            Self::Call(function, x) => Self::Call(function, f(x)),
            Self::Power(x, y) => Self::Power(f(x), f(y)),
            Self::Provided(x, y) => Self::Provided(f(x), f(y)),
            Self::Choose(choice, operands) => Self::Choose(choice, operands.map(f)),
            Self::Cone(cone) => Self::Cone(Box::new((cone.0.into_iter().map(f).collect(), cone.1))),
        }
    }
}

/// Why a graph's values are not to be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakdown {
    DivisionByZero,
    TooLarge,
}

#[derive(Clone)]
struct Entry {
    operation: Operation,
    print: Fingerprint,
    /// More than that of any operand.
    depth: u32,
    fixed: bool,
}

#[derive(Clone)]
pub struct Graph {
    entries: Vec<Entry>,
    by_value: FxHashMap<Key, Node>,
    /// The first value met in each direction, with each set of roots.
    by_direction: FxHashMap<([u64; 2], u64), Node>,
    roots: Roots,
    conditions: Vec<Node>,
    /// Whether a value that vanishes nowhere may still take both signs.
    signs_vary: bool,
    work: usize,
    fault: Option<Breakdown>,
}

impl Default for Graph {
    fn default() -> Self {
        let mut graph = Self {
            entries: Vec::new(),
            by_value: FxHashMap::default(),
            by_direction: FxHashMap::default(),
            roots: Roots::default(),
            conditions: Vec::new(),
            signs_vary: false,
            work: 0,
            fault: None,
        };
        for (value, residues) in [(RBig::ZERO, Residues::ZERO), (RBig::ONE, Residues::ONE)] {
            graph.insert(Operation::Constant(Box::new(value)), residues.into());
        }
        graph
    }
}

impl Graph {
    /// A graph for the local models of `component`. Where constraints cut a stratum out, it may come in pieces,
    /// or surround the zeros of a value that does not vanish on it.
    pub fn for_strata_of(component: &Component) -> Self {
        Self { signs_vary: component.is_constrained(), ..Self::default() }
    }

    pub fn input(&mut self, input: Input) -> Node {
        let residues = Residues::variable(input, matches!(input, Input::Point(_)));
        self.intern(Operation::Input(input), residues.into())
    }

    /// The first `count` parameters.
    pub fn parameters(&mut self, count: usize) -> Vec<Node> {
        (0..count).map(|i| self.input(Input::Parameter(i))).collect()
    }

    /// The first `count` inputs of a point.
    pub fn point(&mut self, count: usize) -> Vec<Node> {
        (0..count).map(|i| self.input(Input::Point(i))).collect()
    }

    /// The sum of the `terms`, taken from the left.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = Node>) -> Node {
        terms.into_iter().fold(Node::ZERO, |sum, term| self.add(&sum, &term))
    }

    /// The product of the `factors`, taken from the left.
    pub fn product(&mut self, factors: impl IntoIterator<Item = Node>) -> Node {
        factors.into_iter().reduce(|product, factor| self.mul(&product, &factor)).unwrap_or(Node::ONE)
    }

    /// `value` where all `conditions` are positive, and NaN elsewhere.
    pub fn provided(&mut self, value: Node, conditions: &[Node]) -> Node {
        conditions
            .iter()
            .fold(value, |value, &test| self.opaque("provided", Operation::Provided(value, test)))
    }

    /// The result of `operation`, about which nothing is then known. So it cannot divide by zero here.
    pub fn unsimplified(&mut self, operation: Operation) -> Node {
        self.opaque(("unsimplified", self.size()), operation)
    }

    /// One number that describes the normal law with these `means` on an orthant.
    pub fn cone(&mut self, means: &[Node], correlations: &[Node], part: ConePart) -> Node {
        self.opaque(&part.clone(), Operation::Cone(Box::new(([means, correlations].concat(), part))))
    }

    /// How the entry behind `node` is computed. The node's own sign comes on top.
    pub fn operation(&self, node: Node) -> &Operation {
        &self.entries[node.index()].operation
    }

    /// Whether the value is the same at every point. Its operands need not be.
    pub fn is_fixed(&self, node: Node) -> bool {
        self.entries[node.index()].fixed
    }

    /// A key that ±`node` shares with every value that differs from it by a fixed one.
    pub fn variation(&self, node: Node) -> u64 {
        self.residues(node).variation()
    }

    pub fn constant(&self, node: Node) -> Option<RBig> {
        let Operation::Constant(value) = self.operation(node) else { return None };
        Some(if node.is_negated() { -&**value } else { (**value).clone() })
    }

    /// Values that were taken to be positive, which a program has to verify at each point.
    pub fn conditions(&self) -> &[Node] {
        &self.conditions
    }

    /// One more than the largest [`Node::index`].
    pub fn size(&self) -> usize {
        self.entries.len()
    }

    /// The entries behind `outputs`, without signs, each once and after those that it `needs`.
    pub fn in_order<I>(&self, outputs: &[Node], needs: impl Fn(Node) -> I) -> Vec<Node>
    where
        I: IntoIterator<Item = Node, IntoIter: DoubleEndedIterator>,
    {
        // Depth first, with a stack of our own: a long sum is a deep graph.
        let (mut order, mut is_done) = (Vec::new(), vec![false; self.size()]);
        let mut pending: Vec<_> = outputs.iter().rev().map(|&node| (node, false)).collect();
        while let Some((node, is_ready)) = pending.pop() {
            if is_done[node.index()] {
                continue;
            }
            if is_ready {
                is_done[node.index()] = true;
                order.push(node.unsigned());
            } else {
                pending.push((node, true));
                pending.extend(needs(node).into_iter().rev().map(|needed| (needed, false)));
            }
        }
        order
    }

    /// The multiplications asked for so far.
    pub fn work(&self) -> usize {
        self.work
    }

    pub fn fault(&self) -> Option<Breakdown> {
        self.fault
    }

    fn fail(&mut self, fault: Breakdown) -> Node {
        self.fault.get_or_insert(fault);
        Node::ZERO
    }

    fn print(&self, node: Node) -> Fingerprint {
        let print = self.entries[node.index()].print;
        if node.is_negated() { print.negated() } else { print }
    }

    fn residues(&self, node: Node) -> Residues {
        self.roots.flatten(self.print(node))
    }

    fn depth(&self, operation: &Operation) -> u32 {
        operation.operands().iter().map(|x| self.entries[x.index()].depth + 1).max().unwrap_or(0)
    }

    fn find(&self, print: Fingerprint) -> Option<Node> {
        if print.residues == Residues::ZERO {
            return Some(Node::ZERO);
        }
        let (key, negate) = print.key();
        Some(self.by_value.get(&key)?.negated_if(negate))
    }

    fn insert(&mut self, operation: Operation, print: Fingerprint) -> Node {
        let node = Node(2 * self.entries.len() as u32);
        let (depth, fixed) = (self.depth(&operation), self.roots.flatten(print).is_fixed());
        self.entries.push(Entry { operation, print, depth, fixed });
        let (key, negate) = print.key();
        self.by_value.insert(key, node.negated_if(negate));
        node
    }

    fn intern(&mut self, operation: Operation, print: Fingerprint) -> Node {
        self.find(print).unwrap_or_else(|| self.insert(operation, print))
    }

    fn opaque(&mut self, name: impl std::hash::Hash + Copy, operation: Operation) -> Node {
        let arguments: Vec<_> = operation.operands().iter().map(|&x| self.residues(x)).collect();
        self.intern(operation, Residues::opaque(name, &arguments).into())
    }

    /// The node for a sum or a product, in the cheapest form that is known for its value.
    fn arithmetic(&mut self, operation: Operation, print: Fingerprint) -> Node {
        if self.fault.is_some() {
            return Node::ZERO;
        }
        if let Some(value) = self.folded(&operation) {
            return self.find_constant(print, &value).unwrap_or_else(|| self.rational(&value));
        }
        if let Some(known) = self.find(print) {
            self.shorten(known, operation);
            return known;
        }
        if print.roots == 0
            && let Some(value) = print.residues.small_rational()
        {
            return self.insert(Operation::Constant(Box::new(value)), print);
        }
        if self.entries.len() < MULTIPLES_LIMIT && !print.residues.is_fixed() {
            let direction = (print.residues.direction(), print.roots);
            let base = *self.by_direction.entry(direction).or_insert(Node(2 * self.entries.len() as u32));
            if let Some(entry) = self.entries.get(base.index())
                && let Some(ratio) = print.residues.small_ratio(entry.print.residues)
            {
                let ratio = self.rational(&ratio);
                return self.insert(Operation::Mul(ratio, base), print);
            }
        }
        self.insert(operation, print)
    }

    /// Gives a known value a shallower way to compute it. Being shallower, that way cannot use the value.
    fn shorten(&mut self, known: Node, operation: Operation) {
        let depth = self.depth(&operation);
        let entry = &mut self.entries[known.index()];
        if depth < entry.depth {
            let sign = known.is_negated();
            entry.depth = depth;
            entry.operation = match operation {
                Operation::Add(x, y) => Operation::Add(x.negated_if(sign), y.negated_if(sign)),
                Operation::Mul(x, y) => Operation::Mul(x.negated_if(sign), y),
                _ => unreachable!("only sums and products are shortened"),
            };
        }
    }

    fn find_constant(&self, print: Fingerprint, value: &RBig) -> Option<Node> {
        self.find(print).filter(|&node| self.constant(node).as_ref() == Some(value))
    }

    fn folded(&self, operation: &Operation) -> Option<RBig> {
        let is_constant = |node| matches!(self.operation(node), Operation::Constant(_));
        let value = match *operation {
            Operation::Add(x, y) if is_constant(y) => self.constant(x)? + self.constant(y)?,
            Operation::Mul(x, y) if is_constant(y) => self.constant(x)? * self.constant(y)?,
            _ => return None,
        };
        (value.numerator().bit_len().max(value.denominator().bit_len()) <= CONSTANT_BITS).then_some(value)
    }

    /// `node` as a fixed factor times a varying one, if it is such a product.
    pub fn scaling(&self, node: Node) -> Option<(Node, Node)> {
        match *self.operation(node) {
            Operation::Mul(scale, rest) if self.is_fixed(scale) && !self.is_fixed(rest) => {
                Some((scale.negated_if(node.is_negated()), rest))
            }
            _ => None,
        }
    }
}

impl Ring for Graph {
    type Element = Node;

    fn rational(&mut self, value: &RBig) -> Node {
        // A constant that the primes cannot tell from zero or from another is a variable to the tests.
        // That hides some identities, and makes up none.
        let is_taken = |node| self.constant(node).is_some_and(|other| other != *value);
        let residues =
            Residues::rational(value).filter(|&residues| !self.find(residues.into()).is_some_and(is_taken));
        let print = residues.unwrap_or_else(|| Residues::variable(value, false)).into();
        let known = self.find_constant(print, value);
        known.unwrap_or_else(|| self.insert(Operation::Constant(Box::new(value.clone())), print))
    }

    fn integer(&mut self, value: i64) -> Node {
        match value {
            0 => Node::ZERO,
            1 | -1 => Node::ONE.negated_if(value < 0),
            _ => self.rational(&RBig::from(value)),
        }
    }

    fn add(&mut self, &x: &Node, &y: &Node) -> Node {
        if x == Node::ZERO || y == Node::ZERO {
            return if x == Node::ZERO { y } else { x };
        }
        self.arithmetic(Operation::Add(x, y), self.roots.sum(self.print(x), self.print(y)))
    }

    fn neg(&mut self, &x: &Node) -> Node {
        -x
    }

    fn mul(&mut self, &x: &Node, &y: &Node) -> Node {
        // The fixed factor goes first, where `scaling` looks for it.
        let (x, y) = if self.is_fixed(y) && x.unsigned() > Node::ONE { (y, x) } else { (x, y) };
        if x == Node::ZERO {
            return x;
        }
        if x.unsigned() == Node::ONE {
            return y.negated_if(x.is_negated());
        }
        if self.is_fixed(x)
            && let Some((scale, rest)) = self.scaling(y)
        {
            let scale = self.mul(&x, &scale);
            return self.mul(&scale, &rest);
        }
        self.arithmetic(Operation::Mul(x, y), self.roots.product(self.print(x), self.print(y)))
    }

    fn is_zero(&self, x: &Node) -> bool {
        *x == Node::ZERO
    }

    fn afford(&mut self, products: usize) -> bool {
        self.work = self.work.saturating_add(products);
        if self.work > WORK_LIMIT {
            self.fail(Breakdown::TooLarge);
        }
        self.fault.is_none()
    }
}

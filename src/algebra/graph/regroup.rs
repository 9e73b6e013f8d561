//! Rewriting the arithmetic behind some outputs, so that it takes fewer operations.
//!
//! The derivation builds sums in the order of its formulas. Here each shared value is opened up into
//! a sum of products, like terms are merged, fixed factors are gathered, and common factors are taken
//! out. Only associativity and distributivity are used, so nothing new can cancel.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Graph, Node, Operation};
use crate::algebra::Ring;

/// Deeper graphs are left as they are, which bounds the recursion.
const DEPTH_LIMIT: u32 = 600;

/// A product of varying values, in order, each without its sign.
type Factors = Vec<Node>;

struct Regrouping<'a> {
    graph: &'a mut Graph,
    reads: Vec<Reads>,
    rebuilt: Vec<Option<Node>>,
}

/// How often an entry is read.
#[derive(Clone, Copy, Default)]
struct Reads {
    all: u32,
    /// Next to another factor that varies.
    as_factor: u32,
}

impl Graph {
    /// New nodes with the values of `outputs`.
    pub fn regrouped(&mut self, outputs: &[Node]) -> Vec<Node> {
        if outputs.iter().any(|output| self.entries[output.index()].depth > DEPTH_LIMIT) {
            return outputs.to_vec();
        }
        // Old forms of a value must not be found in place of the new one.
        let entries = &self.entries;
        self.by_value.retain(|_, node| entries[node.index()].fixed);
        self.by_direction.clear();
        let mut pass = Regrouping {
            reads: vec![Reads::default(); self.size()],
            rebuilt: vec![None; self.size()],
            graph: self,
        };
        outputs.iter().for_each(|&output| pass.count(output, true));
        outputs.iter().map(|&output| pass.rebuild(output)).collect()
    }
}

impl Regrouping<'_> {
    fn count(&mut self, node: Node, as_factor: bool) {
        let reads = &mut self.reads[node.index()];
        reads.all += 1;
        reads.as_factor += u32::from(as_factor);
        if reads.all == 1 && !self.graph.is_fixed(node) {
            let is_linear = matches!(self.graph.operation(node), Operation::Add(..))
                || self.graph.scaling(node).is_some();
            for operand in self.graph.operation(node).operands() {
                self.count(operand, !is_linear);
            }
        }
    }

    fn rebuild(&mut self, node: Node) -> Node {
        if self.graph.is_fixed(node) {
            return node;
        }
        let entry = node.unsigned();
        let rebuilt =
            self.rebuilt[entry.index()].unwrap_or_else(|| match self.graph.operation(entry).clone() {
                Operation::Add(..) | Operation::Mul(..) => {
                    let mut terms = BTreeMap::new();
                    self.open(entry, Node::ONE, true, &mut terms);
                    self.sum(terms.into_iter().filter(|term| term.1 != Node::ZERO).collect())
                }
                other => {
                    let operation = other.map(|operand| self.rebuild(operand));
                    self.graph.intern(operation, self.graph.print(entry))
                }
            });
        self.rebuilt[entry.index()] = Some(rebuilt);
        rebuilt.negated_if(node.is_negated())
    }

    /// Adds scale·node to `terms`. A node that is not `owned` by its reader has to stay whole.
    fn open(&mut self, node: Node, scale: Node, owned: bool, terms: &mut BTreeMap<Factors, Node>) {
        let is_single = |this: &Self, node: Node| this.reads[node.index()].all == 1;
        if let Some((factor, rest)) = self.graph.scaling(node) {
            // In a sum a fixed factor is free, so even a shared multiple is opened.
            let scale = self.graph.mul(&scale, &factor);
            return self.open(rest, scale, owned && is_single(self, rest), terms);
        }
        if let (Operation::Add(x, y), true) =
            (self.graph.operation(node).clone(), owned && !self.graph.is_fixed(node))
        {
            for part in [x, y] {
                self.open(part, scale.negated_if(node.is_negated()), is_single(self, part), terms);
            }
            return;
        }
        let (mut scale, mut factors) = (scale, Factors::new());
        self.gather(node, owned, &mut scale, &mut factors);
        // A term that needs a scale anyway may as well take those of its factors.
        if scale.unsigned() != Node::ONE || factors.len() == 1 {
            for factor in &mut factors {
                if let Some((multiple, rest)) = self.graph.scaling(*factor) {
                    (scale, *factor) =
                        (self.graph.mul(&scale, &multiple).negated_if(rest.is_negated()), rest.unsigned());
                }
            }
        }
        factors.sort_unstable();
        let total = terms.entry(factors).or_insert(Node::ZERO);
        *total = self.graph.add(total, &scale);
    }

    /// Multiplies `scale` and `factors` by `node`.
    fn gather(&mut self, node: Node, owned: bool, scale: &mut Node, factors: &mut Factors) {
        match *self.graph.operation(node) {
            _ if self.graph.is_fixed(node) => *scale = self.graph.mul(scale, &node),
            Operation::Mul(x, y)
                if owned
                    || (self.graph.scaling(node).is_some() && self.reads[node.index()].as_factor == 1) =>
            {
                *scale = scale.negated_if(node.is_negated());
                for part in [x, y] {
                    self.gather(part, owned && self.reads[part.index()].all == 1, scale, factors);
                }
            }
            _ => {
                let mut factor = self.rebuild(node);
                if let Some((multiple, rest)) =
                    self.graph.scaling(factor).filter(|_| self.reads[node.index()].as_factor <= 1)
                {
                    (*scale, factor) = (self.graph.mul(scale, &multiple), rest);
                }
                *scale = scale.negated_if(factor.is_negated());
                factors.push(factor.unsigned());
            }
        }
    }

    /// Σ scale·Π factors, with the commonest factor or scale taken out first.
    fn sum(&mut self, mut terms: Vec<(Factors, Node)>) -> Node {
        let mut parts = Vec::new();
        while let Some(common) = commonest(&terms) {
            let sharing = terms
                .extract_if(.., |(factors, scale)| factors.contains(&common) || scale.unsigned() == common);
            let divided = |(mut factors, scale): (Factors, Node)| {
                let Some(position) = factors.iter().position(|&factor| factor == common) else {
                    return (factors, Node::ONE.negated_if(scale.is_negated()));
                };
                factors.remove(position);
                (factors, scale)
            };
            let inner = sharing.map(divided).collect();
            let inner = self.sum(inner);
            parts.push((vec![common, inner], Node::ONE));
        }
        terms.extend(parts);
        // The terms that are ready last go last, so that the chain of multiply-adds does not wait for
        // them. It starts with a term that needs no multiplication, if there is one.
        let ready =
            |factors: &Factors| factors.iter().map(|factor| self.graph.entries[factor.index()].depth).max();
        terms.sort_by_key(|(factors, _)| ready(factors));
        let bare = terms.iter().position(|(factors, scale)| operands(factors, *scale).count() < 2);
        if let Some(bare) = bare.filter(|&bare| bare < 2 || bare + 1 < terms.len()) {
            terms[..=bare].rotate_right(1);
        }
        terms.into_iter().fold(Node::ZERO, |sum, (factors, scale)| {
            let product = self.product(factors, scale);
            self.graph.add(&sum, &product)
        })
    }

    /// Multiplies first the pair whose product is already known, if there is one.
    fn product(&mut self, factors: Factors, scale: Node) -> Node {
        let mut factors = operands(&factors, scale).collect_vec();
        while factors.len() > 1 {
            let mut pairs = (0..factors.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
            let graph = &*self.graph;
            let print = |i: usize| graph.print(factors[i]);
            let is_known =
                |&(i, j): &(usize, usize)| graph.find(graph.roots.product(print(i), print(j))).is_some();
            let (i, j) = pairs.find(is_known).unwrap_or((0, 1));
            let other = factors.remove(j);
            factors[i] = self.graph.mul(&factors[i], &other);
        }
        factors.first().unwrap_or(&Node::ONE).negated_if(scale.is_negated())
    }
}

/// What a term multiplies: its factors, and then its scale unless that is ±1.
fn operands(factors: &[Node], scale: Node) -> impl Iterator<Item = Node> {
    factors.iter().copied().chain((scale.unsigned() != Node::ONE).then_some(scale.unsigned()))
}

/// The factor or scale that saves most when it is taken out, if any saves.
fn commonest(terms: &[(Factors, Node)]) -> Option<Node> {
    let mut counts = BTreeMap::<Node, usize>::new();
    for (factors, scale) in terms {
        // A term of two operands is one multiply-add either way.
        let saving = if operands(factors, *scale).count() > 2 { 2 } else { 1 };
        let distinct: Factors = factors.iter().copied().dedup().collect();
        for factor in operands(&distinct, *scale) {
            *counts.entry(factor).or_default() += saving;
        }
    }
    let (factor, count) = counts.into_iter().max_by_key(|&(_, count)| count)?;
    (count > 2).then_some(factor)
}

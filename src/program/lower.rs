//! From a graph to tapes: what is unused is dropped, and what depends on the parameters alone is hoisted.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{Instruction, Operand, Origin, Table, Tape};
use crate::algebra::{ConePart, Graph, Input, Node, Operation};
use crate::runtime::cone::corner::face_count;
use crate::runtime::cone::table::{EXPONENT, MASS, centres, moment_index, multipliers};
use crate::spec::Function;

/// Longer programs are not regrouped, as each pass copies the graph.
const REGROUP_LIMIT: usize = 20_000;

/// The fixed values that one or more tapes read, in the order of their [`Origin::Fixed`] positions.
#[derive(Clone, Default)]
pub struct Hoisted {
    nodes: Vec<Node>,
    positions: FxHashMap<Node, u32>,
}

impl Hoisted {
    /// The tape that takes a point's inputs to `outputs`.
    pub fn lower(&mut self, graph: &Graph, outputs: &[Node]) -> Tape {
        Lowering::new(graph, Stage::Point(self)).run(outputs)
    }

    /// Regroups `graph` while that makes the tape cheaper, and returns the nodes that stand for `outputs`.
    pub fn shortened(&self, graph: &mut Graph, mut outputs: Vec<Node>) -> Vec<Node> {
        let mut tape = self.clone().lower(graph, &outputs);
        while tape.instructions.len() < REGROUP_LIMIT {
            let mut trial = graph.clone();
            let regrouped = trial.regrouped(&outputs);
            let shorter = self.clone().lower(&trial, &regrouped);
            if shorter.cost() >= tape.cost() {
                break;
            }
            (*graph, outputs, tape) = (trial, regrouped, shorter);
        }
        outputs
    }

    /// The tape that takes the parameters to the fixed values of every tape lowered so far.
    ///
    /// A fixed value may be written in terms of a point, as R²cos²t + R²sin²t is. Any point then
    /// serves, and `reference` gives one that is regular. Inputs past its end are an arbitrary number.
    pub fn prologue(&self, graph: &Graph, reference: &[Node]) -> Tape {
        Lowering::new(graph, Stage::Prologue(reference)).run(&self.nodes)
    }

    /// The tape for `outputs` that depend on parameters alone, with nothing hoisted.
    pub fn whole(graph: &Graph, outputs: &[Node]) -> Tape {
        Lowering::new(graph, Stage::Prologue(&[])).run(outputs)
    }
}

enum Stage<'a> {
    Point(&'a mut Hoisted),
    Prologue(&'a [Node]),
}

/// Values that come from one call, such as a sine and its cosine, are keyed by its arguments.
type Family = (Table, Vec<Node>);

struct Lowering<'a> {
    graph: &'a Graph,
    stage: Stage<'a>,
    tape: Tape,
    lowered: Vec<Option<Operand>>,
    reads: Vec<Reads>,
    families: FxHashMap<Family, Vec<Node>>,
}

/// How often an entry is read.
#[derive(Clone, Copy, Default)]
struct Reads {
    all: u32,
    outside_sums: u32,
}

impl<'a> Lowering<'a> {
    fn new(graph: &'a Graph, stage: Stage<'a>) -> Self {
        let (lowered, reads) = (vec![None; graph.size()], vec![Reads::default(); graph.size()]);
        Self { graph, stage, tape: Tape::default(), lowered, reads, families: FxHashMap::default() }
    }

    fn run(mut self, outputs: &[Node]) -> Tape {
        self.survey(outputs);
        for node in self.graph.in_order(outputs, |node| self.needs(node)) {
            if self.lowered[node.index()].is_none() {
                self.emit(node);
            }
        }
        self.tape.outputs = outputs.iter().map(|&node| self.operand(node)).collect();
        self.tape.without_repeats().checked()
    }

    fn is_hoisted(&self, node: Node) -> bool {
        matches!(self.stage, Stage::Point(_)) && self.graph.is_fixed(node)
    }

    fn operands(&self, node: Node) -> smallvec::SmallVec<[Node; 2]> {
        match (self.graph.operation(node), &self.stage) {
            _ if self.is_hoisted(node) => Default::default(),
            (Operation::Input(Input::Point(i)), Stage::Prologue(reference)) => {
                reference.get(*i).copied().into_iter().collect()
            }
            (operation, _) => operation.operands(),
        }
    }

    /// Counts the reads of every entry that the outputs need, and gathers the families.
    fn survey(&mut self, outputs: &[Node]) {
        let mut pending: Vec<_> = outputs.iter().map(|&node| (node, false)).collect();
        while let Some((node, as_term)) = pending.pop() {
            let reads = &mut self.reads[node.index()];
            reads.all += 1;
            reads.outside_sums += u32::from(!as_term);
            if reads.all == 1 {
                let is_sum = matches!(self.graph.operation(node), Operation::Add(..));
                pending.extend(self.operands(node).into_iter().map(|operand| (operand, is_sum)));
                if let Some(family) = self.family(node) {
                    self.families.entry(family).or_default().push(node.unsigned());
                }
            }
        }
    }

    fn family(&self, node: Node) -> Option<Family> {
        match self.graph.operation(node) {
            _ if self.is_hoisted(node) => None,
            Operation::Call(Function::Sin | Function::Cos, x) => Some((Table::SinCos, vec![*x])),
            Operation::Call(Function::Sinh | Function::Cosh, x) => Some((Table::SinhCosh, vec![*x])),
            Operation::Cone(cone) => {
                Some((Table::Corner { faces: face_count(cone.0.len()), degree: 0 }, cone.0.clone()))
            }
            _ => None,
        }
    }

    /// The factors of `node`, if it is a product that only sums read.
    fn fusable(&self, node: Node) -> Option<(Node, Node)> {
        match *self.graph.operation(node) {
            Operation::Mul(x, y) if self.reads[node.index()].outside_sums == 0 && !self.is_hoisted(node) => {
                Some((x.negated_if(node.is_negated()), y))
            }
            _ => None,
        }
    }

    /// A sum as x·y + z, where that saves computing the product.
    fn fused(&self, node: Node) -> Option<[Node; 3]> {
        let Operation::Add(x, y) = *self.graph.operation(node) else { return None };
        let candidates = [(y, x), (x, y)].into_iter().filter(|_| !self.is_hoisted(node));
        let candidates = candidates.filter(|(product, _)| self.lowered[product.index()].is_none());
        let candidates =
            candidates.filter_map(|(product, rest)| Some((product, self.fusable(product)?, rest)));
        let (_, (x, y), rest) = candidates.min_by_key(|(product, ..)| self.reads[product.index()].all)?;
        Some([x, y, rest])
    }

    /// A product as x/y, where nothing else reads the reciprocal.
    fn quotient(&self, node: Node) -> Option<[Node; 2]> {
        let Operation::Mul(x, y) = *self.graph.operation(node) else { return None };
        let mut candidates = [(x, y), (y, x)].into_iter().filter(|_| !self.is_hoisted(node));
        candidates.find_map(|(top, inverse)| match *self.graph.operation(inverse) {
            Operation::Recip(bottom) if self.reads[inverse.index()].all == 1 && !self.is_hoisted(inverse) => {
                Some([top.negated_if(inverse.is_negated()), bottom])
            }
            _ => None,
        })
    }

    /// What has to be lowered before `node`.
    fn needs(&self, node: Node) -> smallvec::SmallVec<[Node; 3]> {
        match (self.fused(node), self.quotient(node)) {
            (Some([x, y, rest]), _) => [rest, x, y].into(),
            (_, Some(operands)) => operands[..].into(),
            _ => self.operands(node)[..].into(),
        }
    }

    fn operand(&self, node: Node) -> Operand {
        self.lowered[node.index()].expect("operands are lowered first").negated_if(node.is_negated())
    }

    fn push(&mut self, instruction: Instruction) -> Operand {
        self.tape.instructions.push(instruction);
        Origin::Value(self.tape.instructions.len() as u32 - 1).into()
    }

    fn emit(&mut self, node: Node) {
        if let Some(family) = self.family(node) {
            return self.emit_family(&family);
        }
        let graph = self.graph;
        let operand = match (graph.operation(node), &mut self.stage) {
            (Operation::Constant(value), _) => Operand::literal(value.to_f64().value()),
            (Operation::Pi, Stage::Prologue(_)) => Operand::literal(std::f64::consts::PI),
            (_, Stage::Point(hoisted)) if graph.is_fixed(node) => {
                let position = *hoisted.positions.entry(node).or_insert_with(|| {
                    hoisted.nodes.push(node);
                    hoisted.nodes.len() as u32 - 1
                });
                Origin::Fixed(position).into()
            }
            (Operation::Input(Input::Point(i)), Stage::Prologue(reference)) => {
                reference.get(*i).copied().map_or(Operand::literal(ARBITRARY), |node| self.operand(node))
            }
            (Operation::Input(Input::Point(i) | Input::Parameter(i)), _) => Origin::Input(*i as u32).into(),
            _ => {
                let instruction = self.instruction(node);
                self.push(instruction)
            }
        };
        self.lowered[node.index()] = Some(operand);
    }

    fn instruction(&self, node: Node) -> Instruction {
        let of = |node: &Node| self.operand(*node);
        if let Some([x, y, rest]) = &self.fused(node) {
            return Instruction::Fma(of(x), of(y), of(rest));
        }
        if let Some([top, bottom]) = &self.quotient(node) {
            return Instruction::Div(of(top), of(bottom));
        }
        match self.graph.operation(node) {
            Operation::Add(x, y) => Instruction::Add(of(x), of(y)),
            Operation::Mul(x, y) => Instruction::Mul(of(x), of(y)),
            Operation::LogSum(x, y) => Instruction::LogSum(of(x), of(y)),
            Operation::Recip(x) => Instruction::Div(Operand::literal(1.0), of(x)),
            Operation::Call(function, x) => Instruction::Call(*function, of(x)),
            Operation::Power(x, y) => Instruction::Power(of(x), of(y)),
            Operation::Provided(x, y) => Instruction::Provided(of(x), of(y)),
            Operation::Choose(choice, [x, y, z]) => Instruction::Choose(*choice, of(x), of(y), of(z)),
            other => unreachable!("{other:?} needs no instruction of its own"),
        }
    }

    fn emit_family(&mut self, family: &Family) {
        let (graph, mut table) = (self.graph, family.0);
        let members = self.families.remove(family).unwrap_or_default();
        if let Table::Corner { degree, .. } = &mut table {
            for &member in &members {
                if let Operation::Cone(cone) = graph.operation(member)
                    && let ConePart::Moment { powers, .. } = &cone.1
                {
                    *degree = powers.iter().sum::<usize>().max(*degree);
                }
            }
        }
        self.push(Instruction::Table(table, family.1.iter().map(|&x| self.operand(x)).collect()));
        let entry = |node: Node| match (table, graph.operation(node)) {
            (Table::Corner { faces, degree }, Operation::Cone(cone)) => match &cone.1 {
                ConePart::Mass => MASS,
                ConePart::Exponent => EXPONENT,
                ConePart::Centre(j) => centres(faces).start + j,
                ConePart::Multiplier(j) => multipliers(faces).start + j,
                ConePart::Moment { on, powers } => moment_index(faces, degree, *on, powers),
            },
            (_, Operation::Call(Function::Cos | Function::Cosh, _)) => 1,
            _ => 0,
        };
        let entries: BTreeSet<usize> = members.iter().map(|&member| entry(member)).collect();
        let picks: BTreeMap<_, _> =
            entries.into_iter().map(|i| (i, self.push(Instruction::Pick(i)))).collect();
        for member in members {
            self.lowered[member.index()] = Some(picks[&entry(member)]);
        }
    }
}

/// A number that nothing is likely to single out.
pub const ARBITRARY: f64 = 0.4371;

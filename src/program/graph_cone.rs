//! A corner's numbers, as calls in a graph.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{ConePart, Graph, Node, Ring};
use crate::expansion::Cone;
use crate::geometry::LocalModel;
use crate::runtime::cone::MAX_FACES;
use crate::{ErrorKind, Result};

/// How many σ outside and inside a face raw moments still give a summed series to about 1e-11.
const RAW_OUTSIDE: i64 = 8;
const RAW_INSIDE: i64 = 12;

/// The faces of a local model, with τ ~ N(means, R).
#[derive(Clone)]
pub struct GraphCone {
    means: Vec<Node>,
    correlation: Matrix<Node>,
    blocks: Vec<Vec<usize>>,
}

impl GraphCone {
    pub fn new(graph: &Graph, model: &LocalModel<Node>, means: Vec<Node>) -> Result<Self> {
        let blocks = model.blocks(graph);
        match blocks.iter().map(Vec::len).max() {
            Some(faces) if faces > MAX_FACES => Err(ErrorKind::Limit.error(format!(
                "{faces} faces meet here at oblique angles to each other, and the limit is {MAX_FACES}"
            ))),
            _ => Ok(Self { means, correlation: model.correlation.clone(), blocks }),
        }
    }

    /// The probability of the cone, as a factor and the exponent of another.
    pub fn probability(&mut self, graph: &mut Graph) -> (Node, Node) {
        let (mut factor, mut exponent) = (Node::ONE, Node::ZERO);
        for block in self.blocks.clone() {
            let (mass, power) =
                (self.part(graph, &block, ConePart::Mass), self.part(graph, &block, ConePart::Exponent));
            (factor, exponent) = (graph.mul(&factor, &mass), graph.add(&exponent, &power));
        }
        (factor, exponent)
    }

    /// What is positive while each face is near enough for a [`RawCone`].
    pub fn near(&mut self, graph: &mut Graph) -> Vec<Node> {
        let (outside, inside) = (graph.integer(RAW_OUTSIDE), graph.integer(RAW_INSIDE));
        let mut margins = Vec::new();
        for block in self.blocks.clone() {
            for (j, &face) in block.iter().enumerate() {
                let mean = self.means[face];
                let multiplier =
                    if block.len() == 1 { -mean } else { self.part(graph, &block, ConePart::Multiplier(j)) };
                margins.extend([graph.sub(&outside, &multiplier), graph.sub(&inside, &mean)]);
            }
        }
        margins
    }

    /// What is positive while the offset is not far behind any oblique corner, where all moments cancel.
    pub fn near_oblique_corners(&mut self, graph: &mut Graph) -> Vec<Node> {
        let (outside, mut margins) = (graph.integer(RAW_OUTSIDE), Vec::new());
        for block in self.blocks.clone().into_iter().filter(|block| block.len() > 1) {
            for j in 0..block.len() {
                let multiplier = self.part(graph, &block, ConePart::Multiplier(j));
                margins.push(graph.sub(&outside, &multiplier));
            }
        }
        margins
    }
}

impl Cone<Graph> for GraphCone {
    fn part(&mut self, graph: &mut Graph, block: &[usize], part: ConePart) -> Node {
        let means: Vec<_> = block.iter().map(|&j| self.means[j]).collect();
        let above = block.iter().tuple_combinations().map(|(&i, &j)| self.correlation[i][j]);
        graph.cone(&means, &above.collect_vec(), part)
    }
}

/// The same cone with its moments taken about zero, from the fluxes through its faces alone.
///
/// The recurrence runs upward. It takes few operations, and loses digits in the tails.
pub struct RawCone<'a> {
    cone: &'a mut GraphCone,
    precision: &'a Matrix<Node>,
    known: FxHashMap<(usize, ConePart), Node>,
}

impl<'a> RawCone<'a> {
    pub fn new(cone: &'a mut GraphCone, model: &'a LocalModel<Node>) -> Self {
        Self { cone, precision: &model.precision, known: FxHashMap::default() }
    }

    fn moment(&mut self, graph: &mut Graph, block: &[usize], on: usize, mut powers: Vec<usize>) -> Node {
        let Some(j) = powers.iter().position(|&power| power > 0) else {
            let part = ConePart::Moment { on, powers };
            return if on == 0 { Node::ONE } else { self.cone.part(graph, block, part) };
        };
        powers[j] -= 1;
        // By parts along each face i that is off: E[h·(R⁻¹(τ − b))ᵢ] = E[∂ᵢh] + E[h·δ(τᵢ)].
        let off: Vec<_> = (0..block.len()).filter(|i| on >> i & 1 == 0).collect();
        let rows: Matrix<_> =
            off.iter().map(|&i| off.iter().map(|&l| self.precision[block[i]][block[l]]).collect()).collect();
        let covariance = matrix::inverse(graph, &rows).swap_remove(off.partition_point(|&i| i < j));
        let (mut parts, mut multipliers) = (Vec::new(), Vec::new());
        for &i in &off {
            let (mut lower, count) = (powers.clone(), graph.integer(powers[i].max(1) as i64));
            lower[i] = powers[i].saturating_sub(1);
            let on = on | usize::from(powers[i] == 0) << i;
            let lower = self.part(graph, block, ConePart::Moment { on, powers: lower });
            parts.push(graph.mul(&count, &lower));
            multipliers.push(self.part(graph, block, ConePart::Multiplier(i)));
        }
        let (spread, mean) =
            (matrix::inner(graph, &covariance, &parts), -matrix::inner(graph, &covariance, &multipliers));
        let last = self.part(graph, block, ConePart::Moment { on, powers });
        graph.dot(&[(&Node::ONE, &spread), (&mean, &last)])
    }
}

impl Cone<Graph> for RawCone<'_> {
    fn part(&mut self, graph: &mut Graph, block: &[usize], part: ConePart) -> Node {
        let key = (block[0], part);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let value = match key.1.clone() {
            ConePart::Centre(_) => Node::ZERO,
            ConePart::Multiplier(j) => -matrix::inner(graph, &self.precision[block[j]], &self.cone.means),
            ConePart::Moment { on, powers } => self.moment(graph, block, on, powers),
            part @ (ConePart::Mass | ConePart::Exponent) => self.cone.part(graph, block, part),
        };
        self.known.insert(key, value);
        value
    }
}

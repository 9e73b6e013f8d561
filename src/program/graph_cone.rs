//! A corner's numbers, as calls in a graph.

use crate::algebra::matrix::Matrix;
use crate::algebra::{ConePart, Graph, Node, Ring};
use crate::expansion::Cone;
use crate::geometry::LocalModel;
use crate::runtime::cone::MAX_FACES;
use crate::{Error, Result};

/// The faces of a local model, with τ ~ N(means, R).
pub struct GraphCone {
    means: Vec<Node>,
    correlation: Matrix<Node>,
    blocks: Vec<Vec<usize>>,
}

impl GraphCone {
    pub fn new(graph: &Graph, model: &LocalModel<Node>, means: Vec<Node>) -> Result<Self> {
        let blocks = model.blocks(graph);
        match blocks.iter().map(Vec::len).max() {
            Some(faces) if faces > MAX_FACES => Err(Error::Input(format!(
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
}

impl Cone<Graph> for GraphCone {
    fn part(&mut self, graph: &mut Graph, block: &[usize], part: ConePart) -> Node {
        let means: Vec<_> = block.iter().map(|&j| self.means[j]).collect();
        let above = block.iter().enumerate().flat_map(|(n, &i)| block[n + 1..].iter().map(move |&j| (i, j)));
        graph.cone(&means, &above.map(|(i, j)| self.correlation[i][j]).collect::<Vec<_>>(), part)
    }
}

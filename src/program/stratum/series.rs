//! The fast programs of a stratum: its series, summed at σ.
//!
//! They use raw moments, and give NaN where a face is too far for those. The caller then sums the
//! coefficients instead.

use super::{StratumPrograms, upper_triangle};
use crate::Result;
use crate::algebra::{Analytic, Node, Ring};
use crate::expansion::{Basis, Derivation, Method, Summation};
use crate::program::{RawCone, Tape};
use crate::spec::Function;

/// Up to this many normal directions, σ⁻ᵏ stays in range and can share the density's logarithm.
const FEW_NORMALS: usize = 4;
/// No further method is tried once the trials have taken this many multiplications.
const SEARCH_WORK: usize = 500_000;

/// The summed series, from the point's inputs.
pub struct SeriesTapes {
    /// log p, the score and the Hessian.
    pub full: Tape,
    /// log p and the score.
    pub score: Tape,
}

impl StratumPrograms<'_> {
    /// Derives the series in each way, and keeps the cheapest. Which that is depends on the symmetries.
    pub fn series(&mut self) -> Result<SeriesTapes> {
        let methods = [Method::Weight, Method::RecursionOfLogarithm, Method::Recursion, Method::Exponential];
        let (mut trials, mut work) = (Vec::new(), 0);
        for way in methods.into_iter().flat_map(|method| [(method, Summation::Last), (method, Summation::First)]) {
            if work < SEARCH_WORK {
                let mut trial = self.clone();
                let outputs = trial.summed(way.0, way.1);
                let tape = trial.lower(&outputs)?;
                work += trial.work();
                trials.push((trial, outputs, tape));
            }
        }
        let (best, outputs, full) = trials.into_iter().min_by_key(|trial| trial.2.cost()).expect("one way is always tried");
        *self = best;
        Ok(SeriesTapes { full, score: self.lower(&outputs[..=self.chart.frame.ambient])? })
    }

    fn summed(&mut self, method: Method, summation: Summation) -> Vec<Node> {
        let inverse = self.graph.recip(&self.sigma);
        let mut powers = vec![self.graph.mul(&inverse, &inverse), inverse, Node::ONE];
        for n in 0..self.order {
            powers.push(self.graph.mul(&powers[n + 2], &self.sigma));
        }
        let leading = self.leading_log_density(inverse);

        let (graph, model) = (&mut self.graph, &self.chart.model);
        let (normal, mut cone) = (&self.offset[model.dimension()..], RawCone::new(&mut self.cone, model));
        let derivation = Derivation::new(graph, model, normal, &mut cone, &Basis::Raw, method, self.order);
        let sums = derivation.summed(graph, &self.chart.frame, &powers, summation);
        [vec![graph.add(&leading, &sums.log)], sums.score, upper_triangle(&sums.hessian)].concat()
    }

    /// The terms of log p that do not vanish with σ, given 1/σ. NaN where the program does not apply.
    fn leading_log_density(&mut self, inverse: Node) -> Node {
        let k = self.chart.frame.codimension();
        let shared = if k <= FEW_NORMALS { k } else { 0 };
        let spread = (0..shared).fold(Node::ONE, |power, _| self.graph.mul(&power, &inverse));
        let log = self.log_leading(-(k as i64), spread);
        let graph = &mut self.graph;
        let (log_inverse, count) = (graph.call(Function::Log, &inverse), graph.integer((k - shared) as i64));
        let log = graph.dot(&[(&Node::ONE, &log), (&count, &log_inverse)]);
        let margins = self.cone.near(graph);
        margins.into_iter().chain([self.sigma]).fold(log, |value, margin| graph.provided(value, margin))
    }
}

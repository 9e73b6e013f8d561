//! The fast programs of a stratum: its series, summed at σ.
//!
//! They use raw moments, and give NaN where a face is too far for those, or a divisor is so small that
//! terms may cancel. The caller then sums the coefficients instead.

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
    /// Whether they give NaN at some points that have an expansion.
    pub declines: bool,
}

/// The first grows most slowly with the dimension, and a large problem tries no other.
fn ways() -> impl Iterator<Item = (Method, Summation)> {
    let methods = [Method::RecursionOfLogarithm, Method::Weight, Method::Recursion, Method::Exponential];
    methods.into_iter().flat_map(|method| [(method, Summation::Last), (method, Summation::First)])
}

impl StratumPrograms<'_> {
    /// Derives the series in each way, and keeps the cheapest. Which that is depends on the symmetries.
    pub fn series(&mut self) -> Result<SeriesTapes> {
        let (mut trials, mut work) = (Vec::new(), 0);
        for (method, summation) in ways() {
            if work < SEARCH_WORK {
                let mut trial = self.clone();
                let outputs = trial.summed(method, summation);
                trial.sound()?;
                let cost = self.hoisted.clone().lower(&trial.graph, &outputs).cost();
                work += trial.work();
                trials.push((trial, outputs, cost));
            }
        }
        let outputs;
        (*self, outputs, _) =
            trials.into_iter().min_by_key(|trial| trial.2).expect("one way is always tried");
        let mut outputs = self.hoisted.shortened(&mut self.graph, outputs);
        let margin = self.divisor_margin(&outputs);
        outputs[0] = self.graph.provided(outputs[0], margin.as_slice());
        Ok(SeriesTapes {
            full: self.lower(&outputs)?,
            score: self.lower(&outputs[..=self.chart.frame.ambient])?,
            declines: margin.is_some() || !self.stratum.faces.is_empty(),
        })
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
        let spread = self.graph.product(vec![inverse; shared]);
        let log = self.log_leading(-(k as i64), spread);
        let graph = &mut self.graph;
        let (log_inverse, count) = (graph.call(Function::Log, &inverse), graph.integer((k - shared) as i64));
        let log = graph.dot(&[(&Node::ONE, &log), (&count, &log_inverse)]);
        let log = graph.provided(log, &[self.sigma]);
        let margins = self.cone.near(graph);
        graph.provided(log, &margins)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Strata;
    use crate::program::{Evaluator, Interpreter, OffsetForm};
    use crate::spec::Spec;

    const ORDER: usize = 4;
    const SIGMA: f64 = 0.02;

    /// Every way of summing, against the coefficients, up to the distances at which it declines.
    #[test]
    fn every_method_gives_the_sum_of_the_coefficients() {
        let cases = [
            ("interval_exponential", "x_max"),
            ("helix", "t_min"),
            ("curve_r4", "interior"),
            ("torus", "interior"),
            ("moebius", "v_max"),
            ("annular_sector", "r_max,t_min"),
            ("saddle", "u_min,v_max"),
            ("curved_block", "u_max,w_min"),
            ("parallelepiped", "u_min,v_min,w_min"),
        ];
        for (name, stratum) in cases {
            let spec = Spec::read(format!("{}/examples/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
            let strata = Strata::of(&spec).unwrap();
            let (stratum, d) = (strata.named(stratum).unwrap(), spec.ambient());
            let (at, exact) = (
                vec![0.4; stratum.free().len()],
                Evaluator::new(&strata, &stratum, OffsetForm::Any, ORDER).unwrap(),
            );
            let frame = exact.coefficients(&at, &vec![0.0; d]).unwrap().frame;
            let offsets = [-7.9, -3.0, 0.3, 6.0, 11.9].map(|depth| {
                let mut w: Vec<f64> = (0..d).map(|i| 0.3 - 0.5 * i as f64).collect();
                crate::runtime::linear::Basis::of([frame.along.clone(), frame.across.clone()].concat())
                    .remove_from(&mut w);
                frame
                    .across
                    .iter()
                    .take(1)
                    .for_each(|c| w.iter_mut().zip(c).for_each(|(w, c)| *w += depth * c));
                (depth, w)
            });
            for (method, summation) in ways() {
                let mut programs =
                    StratumPrograms::new(&strata, &stratum, OffsetForm::Normal, ORDER).unwrap();
                let outputs = programs.summed(method, summation);
                let tape = programs.lower(&outputs).unwrap();
                let fixed = Interpreter::new(&programs.prologue(), &[])
                    .evaluate(&[spec.parameter_values(), vec![0.0]].concat());
                let stages = tape.staged();
                let [start, rest] =
                    [stages.start, stages.rest].map(|tape| Interpreter::new(&tape.scheduled(), &fixed));
                for (depth, w) in &offsets {
                    let got = rest.evaluate(&start.evaluate(&[&at, w, &[SIGMA][..]].concat()));
                    if got[0].is_nan() && stratum.faces.len() > 1 && f64::abs(*depth) > 5.0 {
                        continue;
                    }
                    let terms = exact.coefficients(&at, w).unwrap();
                    let sum =
                        |part: &dyn Fn(usize) -> f64| (0..=ORDER).rfold(0.0, |sum, n| sum * SIGMA + part(n));
                    let constant = (d - stratum.dimension()) as f64 * SIGMA.ln()
                        + d as f64 / 2.0 * std::f64::consts::TAU.ln();
                    let mut pairs = vec![(got[0], sum(&|n| terms.l[n]) - constant)];
                    pairs.extend((0..d).map(|i| (got[1 + i] * SIGMA, sum(&|n| terms.s[n][i]))));
                    let upper = (0..d).flat_map(|i| (i..d).map(move |j| (i, j)));
                    pairs.extend(
                        upper
                            .zip(&got[1 + d..])
                            .map(|((i, j), h)| (h * SIGMA * SIGMA, sum(&|n| terms.h[n][i][j]))),
                    );
                    for (got, want) in pairs {
                        let error = (got - want).abs() / want.abs().max(1.0);
                        assert!(error < 1e-11, "{name} {method:?} {summation:?} at {depth}: {got} vs {want}");
                    }
                }
            }
        }
    }
}

//! How much of each order is lost to rounding.
//!
//! Terms cancel far from a curved face, and at a corner that is nearly flat or very sharp. Moving the
//! offset by a few units in the last place redraws every rounding error, and so shows their size.

use super::Coefficients;
use crate::Result;
use crate::algebra::{Graph, Node, Ring};
use crate::geometry::LocalModel;
use crate::runtime::probe::norm;

/// The nudges to the offset, relative to its size.
const NUDGES: [f64; 2] = [6e-16, -13e-16];

/// What is positive while doubles keep about six digits of `order`, at each pair of oblique faces.
///
/// With x = 1/(2(1 − |ρ|)), errors were measured to grow as x^(N/2 + 1) at a flat corner. If a face is
/// curved they grow as x^2N/20 there, and as x^(N/2 + 1) at a sharp corner.
pub(super) fn angle_margins(graph: &mut Graph, model: &LocalModel<Node>, order: usize) -> Vec<Node> {
    let mild = 1e10f64.powf(2.0 / (order as f64 + 2.0));
    let steep = mild.min(2e11f64.powf(0.5 / order as f64));
    let is_curved = |face: usize| model.faces[face].terms().next().is_some();
    let mut margins = Vec::new();
    for (i, row) in model.correlation.iter().enumerate() {
        for (j, &rho) in row[..i].iter().enumerate().filter(|(_, rho)| **rho != Node::ZERO) {
            let limits = if is_curved(i) || is_curved(j) {
                vec![(rho, steep), (-rho, mild)]
            } else {
                vec![(rho, mild)]
            };
            for (signed, x) in limits {
                // |ρ| < 1 − 1/2x, with 2x rounded to hundredths.
                let hundredths = (200.0 * x).round() as i64;
                let bound = graph.fraction(hundredths - 100, hundredths);
                margins.push(graph.sub(&bound, &signed));
            }
        }
    }
    margins
}

impl Coefficients {
    /// For each order, the largest relative change when `evaluate` is given an `offset` that differs
    /// by rounding, and the size of that nudge. The offset is in the frame if `in_frame`, or else in R^d.
    pub(super) fn rounding(
        &self,
        offset: &[f64],
        in_frame: bool,
        evaluate: impl Fn(&[f64], f64) -> Result<Self>,
    ) -> Result<Vec<f64>> {
        let across = |i: usize| -> f64 {
            let entries = self.frame.across.iter().enumerate();
            entries.map(|(j, axis)| (j + 1) as f64 * if in_frame { f64::from(i == j) } else { axis[i] }).sum()
        };
        let (reach, mut losses) = (1.0 + norm(offset), vec![0.0f64; self.l.len()]);
        for nudge in NUDGES {
            let moved: Vec<f64> =
                offset.iter().enumerate().map(|(i, w)| w + nudge * (w + reach * across(i))).collect();
            let other = evaluate(&moved, nudge)?;
            for (n, loss) in losses.iter_mut().enumerate() {
                let (ours, theirs) = (self.order(n), other.order(n));
                // A field that vanishes is measured against the others, less their growth with the offset.
                let floor = (norm(&ours.concat()) / reach.powi(2 * n as i32 + 2)).max(1.0);
                for (ours, theirs) in ours.iter().zip(&theirs) {
                    let change = ours.iter().zip(theirs).map(|(x, y)| (x - y).abs()).fold(0.0, f64::max);
                    *loss = loss.max(change / norm(ours).max(floor));
                }
            }
        }
        Ok(losses)
    }

    /// Takes from `other` each order that it has more accurately.
    pub(super) fn keep_better(&mut self, other: Self) {
        for n in 0..self.l.len() {
            if other.rounding[n] < self.rounding[n] {
                (self.c[n], self.l[n], self.rounding[n]) = (other.c[n], other.l[n], other.rounding[n]);
                self.s[n].clone_from(&other.s[n]);
                self.h[n].clone_from(&other.h[n]);
                self.s_dot[n].clone_from(&other.s_dot[n]);
            }
        }
    }

    /// Lₙ, Sₙ, Hₙ and Ṡₙ.
    fn order(&self, n: usize) -> [Vec<f64>; 4] {
        [vec![self.l[n]], self.s[n].clone(), self.h[n].concat(), self.s_dot[n].clone()]
    }
}

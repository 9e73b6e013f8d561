//! How much of each order is lost to rounding.
//!
//! Terms cancel far from a curved face, and at a corner that is nearly flat or very sharp. Moving the
//! offset by a few units in the last place redraws every rounding error, and so shows their size.

use super::Coefficients;
use crate::Result;
use crate::runtime::probe::norm;

/// The nudges to the offset, relative to its size.
const NUDGES: [f64; 2] = [6e-16, -13e-16];

impl Coefficients {
    /// For each order, the largest relative change when `evaluate` is given an `offset` that differs
    /// by rounding. The offset is in the frame if `in_frame`, and otherwise in R^d.
    pub(super) fn rounding(
        &self,
        offset: &[f64],
        in_frame: bool,
        evaluate: impl Fn(&[f64]) -> Result<Self>,
    ) -> Result<Vec<f64>> {
        let across = |i: usize| -> f64 {
            let entries = self.frame.across.iter().enumerate();
            entries.map(|(j, axis)| (j + 1) as f64 * if in_frame { f64::from(i == j) } else { axis[i] }).sum()
        };
        let (reach, mut losses) = (1.0 + norm(offset), vec![0.0f64; self.l.len()]);
        for nudge in NUDGES {
            let moved: Vec<f64> =
                offset.iter().enumerate().map(|(i, w)| w + nudge * (w + reach * across(i))).collect();
            let other = evaluate(&moved)?;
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

    /// Lₙ, Sₙ, Hₙ and Ṡₙ.
    fn order(&self, n: usize) -> [Vec<f64>; 4] {
        [vec![self.l[n]], self.s[n].clone(), self.h[n].concat(), self.s_dot[n].clone()]
    }
}

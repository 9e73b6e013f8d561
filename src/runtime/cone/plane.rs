//! The innermost work of the quadrature: the last variable in closed form, on many slices at once.

use super::MAX_DEGREE;
use super::runtime::gauss::{MAX_NODES, legendre_on};
use super::runtime::lanes::elementary::bounded_exp;
use super::runtime::lanes::half_line::half_line;
use super::runtime::lanes::simd::Job;
use super::runtime::lanes::{Lane, MAX_WIDTH};
use super::table::BELOW;
use super::tilted::{Slices, Tilted};

/// Sets `moments[p]` to weight·exp(−cost) ∫ yᵖ f(y) dy, for `f` of one variable with the given `mean`.
#[inline(always)]
pub(super) fn line<V: Lane>(f: &Tilted, mean: V, cost: V, weight: V, moments: &mut [V]) {
    let (variance, tilt, lower) = (f.covariance[0][0], f.tilt[0], f.lower[0]);
    let (summit, deviation) = (mean - variance * tilt, variance.sqrt());
    let peak = summit.max(mean.splat(lower));
    let cost = cost + (peak - mean) * (peak - mean) * (0.5 / variance) + peak * tilt;
    let mut scale = half_line((summit - lower) / deviation, moments).mass * weight * bounded_exp(-cost);
    for moment in moments.iter_mut() {
        *moment = *moment * scale;
        scale = scale * deviation;
    }
    // From powers of y − peak to powers of y, by Pascal's triangle.
    for row in 1..moments.len() {
        for p in (row..moments.len()).rev() {
            moments[p] = peak.fma(moments[p - 1], moments[p]);
        }
    }
}

/// The scratch space that a [`Panel`] needs.
pub(super) fn scratch_len(degree: usize) -> usize {
    (degree + 2) * MAX_NODES
}

/// One Gauss rule across the slices of a function of two variables, to be added to `sums`.
pub(super) struct Panel<'a> {
    pub slices: &'a Slices,
    pub cost: f64,
    pub degree: usize,
    pub range: [f64; 2],
    /// The fewest nodes that will do.
    pub nodes: usize,
    pub sums: &'a mut [f64],
    pub scratch: &'a mut [f64],
}

impl Job for Panel<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lane>(self, like: V) {
        let Self { slices, cost, degree, range: [from, to], sums, scratch, .. } = self;
        let nodes = self.nodes.next_multiple_of(V::WIDTH);
        let (places, rows) = scratch.split_at_mut(nodes);
        for (i, (t, weight)) in legendre_on(nodes, from, to).enumerate() {
            (places[i], rows[i]) = (t, weight * slices.norm);
        }
        // Row q holds each slice's weighted moment of degree q.
        let mut moments = [like; MAX_DEGREE + 1];
        for i in (0..nodes).step_by(V::WIDTH) {
            let t = like.load(&places[i..]);
            let (mean, cost) = (slices.mean_at(0, t), slices.cost_at(t) + cost);
            line(&slices.slice, mean, cost, like.load(&rows[i..]), &mut moments[..=degree]);
            for (q, moment) in moments[..=degree].iter().enumerate() {
                moment.store(&mut rows[q * nodes + i..]);
            }
        }
        for q in 0..=degree {
            let totals = &mut moments[..=degree - q];
            totals.fill(like.splat(0.0));
            for i in (0..nodes).step_by(V::WIDTH) {
                let (t, mut term) = (like.load(&places[i..]), like.load(&rows[q * nodes + i..]));
                for total in totals.iter_mut() {
                    (*total, term) = (*total + term, term * t);
                }
            }
            let mut numbers = [0.0; MAX_WIDTH];
            for (p, total) in totals.iter().enumerate() {
                total.store(&mut numbers);
                sums[BELOW[2][p + q] + q] += numbers[..V::WIDTH].iter().sum::<f64>();
            }
        }
    }
}

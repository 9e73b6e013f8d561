//! The moments of a [`Tilted`] by nested Gauss rules, with the last variable in closed form.
//!
//! Every term of every sum is positive up to the sign of a power, so nothing cancels in a tail or
//! in a thin wedge. The rules are sized beforehand from the *profile*, the least cost on each slice.
//! The integrand can turn sharply only near a *joint*, where the mode of some face of the slice
//! crosses one of that face's own bounds.

use super::plane::{Panel, line};
use super::runtime::gauss::legendre_on;
use super::runtime::lanes::simd::Instructions;
use super::table::{BELOW, moment_count};
use super::tilted::{Mode, Slices, Tilted};

/// A panel that needs more nodes than this is cut in two.
const PANEL_NODES: f64 = 72.0;

/// What a step in the integrand outside a panel can add to its bend, per unit of depth.
const CLEAR_BEND: f64 = 6.0;

/// The exponential of minus this cost is zero.
const UNDERFLOW: f64 = 745.0;

/// Which moments are wanted, and how well.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub degree: usize,
    /// Minus the logarithm of the relative error allowed.
    pub depth: f64,
}

impl Demand {
    /// The demand on a part whose cost exceeds the least by `rise`. High powers make up for some of it.
    fn lowered(self, rise: f64) -> Self {
        let powers = self.degree as f64 + 1.0;
        let loss = if rise > powers { rise - powers - powers * (rise / powers).ln() } else { 0.0 };
        Self { depth: self.depth - loss, ..self }
    }

    /// The rise in cost at which nothing more is demanded.
    fn horizon(self) -> f64 {
        let powers = self.degree as f64 + 1.0;
        (0..3)
            .fold(2.0 * (self.depth + powers), |rise, _| self.depth + powers + powers * (rise / powers).ln())
    }
}

/// Writes exp(−cost) ∫ yᵖ f(y) dy to the front of `work`, and uses the rest for tables of slices.
pub(super) fn moments(f: &Tilted, cost: f64, demand: Demand, work: &mut [f64]) {
    match f.size {
        0 => work[0] = (-cost).exp(),
        1 => line(f, f.mean[0], cost, 1.0, &mut work[..=demand.degree]),
        size => {
            let (sums, work) = work.split_at_mut(moment_count(size, demand.degree));
            sums.fill(0.0);
            let mode = f.mode();
            if cost + mode.cost < UNDERFLOW {
                let sharpest = f.narrowest_variance().recip();
                let mut sweep =
                    Sweep { slices: f.slices(0), cost, least: mode.cost, sharpest, demand, sums, work };
                let (peak, slope) = (mode.point[0], mode.multipliers[0]);
                let variance = f.covariance[0][0];
                let from = f.lower[0].max(sweep.end(peak, -1.0, slope, variance, peak - f.lower[0]));
                let to = sweep.end(peak, 1.0, slope, variance, f64::INFINITY);
                sweep.cover(from, to, peak);
            }
        }
    }
}

/// The integration over the first variable.
struct Sweep<'a> {
    slices: Slices,
    /// What the enclosing variables add to the cost.
    cost: f64,
    /// The minimum of the profile.
    least: f64,
    /// The largest curvature that the logarithm of the integrand can have.
    sharpest: f64,
    demand: Demand,
    sums: &'a mut [f64],
    work: &'a mut [f64],
}

impl Sweep<'_> {
    /// The profile at `t`, above its minimum.
    fn profile(&mut self, t: f64) -> f64 {
        self.slices.hold(t) + self.slices.slice.mode().cost - self.least
    }

    /// The curvature of the cost times `width`², on the sharpest face of a slice that matters here:
    /// the one with the mode, or one with a joint, where a multiplier changes sign, within `width`.
    fn local_bend(&mut self, middle: f64, width: f64) -> f64 {
        self.slices.hold(middle);
        let (active, faces) = (self.slices.slice.mode().active, 1 << self.slices.slice.size);
        let bend = |face: usize| {
            let [before, centre, after] = [middle - width, middle, middle + width].map(|t| {
                let own = self.slices.hold(t);
                let mode = self.slices.slice.pinned(face);
                Mode { cost: own + mode.cost, ..mode }
            });
            let joint = before.multipliers.iter().zip(after.multipliers).any(|(x, y)| x * y < 0.0);
            if joint || face == active { before.cost - 2.0 * centre.cost + after.cost } else { 0.0 }
        };
        (0..faces).map(bend).fold(0.0, f64::max)
    }

    /// A point just past the horizon on one side of the peak, or past the `room` that there is.
    fn end(&mut self, peak: f64, side: f64, slope: f64, variance: f64, room: f64) -> f64 {
        let horizon = self.demand.horizon();
        let reach =
            |curvature: f64| 2.0 * horizon / (slope + (slope * slope + 2.0 * curvature * horizon).sqrt());
        let (mut near, mut far) = (reach(self.sharpest), reach(variance.recip()));
        while near < room && far > 1.04 * near {
            let middle = (near * far).sqrt();
            *(if self.profile(peak + side * middle) < horizon { &mut near } else { &mut far }) = middle;
        }
        peak + side * far
    }

    fn cover(&mut self, from: f64, to: f64, peak: f64) {
        let (width, middle) = (to - from, 0.5 * (from + to));
        let lowest = self.profile(peak.max(from).min(to));
        let Demand { degree, depth } = self.demand.lowered(lowest);
        if depth <= 0.0 {
            return;
        }
        let rise = self.profile(from).max(self.profile(to)) - lowest;
        let mut bend = self.sharpest * width * width;
        if bend > CLEAR_BEND * depth {
            bend = bend.min(self.local_bend(middle, width) + CLEAR_BEND * depth);
        }
        // The error of n nodes is about exp(−4n²/rise) on an exponential, exp(−8n²/bend) on a bell.
        let nodes = ((depth + degree as f64) * (rise / 4.0).max(bend / 8.0)).sqrt() + 0.15 * depth + 1.0;
        if nodes > PANEL_NODES && from < middle && middle < to {
            self.cover(from, middle, peak);
            return self.cover(middle, to, peak);
        }
        let nodes = (nodes.min(PANEL_NODES) as usize).max(degree / 2 + 1).next_multiple_of(2);
        if self.slices.slice.size == 1 {
            let Self { slices, cost, sums, work: scratch, .. } = self;
            let range = [from, to];
            Instructions::best().run(Panel { slices, cost: *cost, degree, range, nodes, sums, scratch });
        } else {
            legendre_on(nodes, from, to).for_each(|(t, weight)| self.add_slice(t, weight));
        }
    }

    fn add_slice(&mut self, t: f64, weight: f64) {
        let inner = self.slices.slice.size;
        let demand = self.demand.lowered(self.profile(t));
        if demand.depth <= 0.0 {
            return;
        }
        let cost = self.cost + self.slices.hold(t);
        moments(&self.slices.slice, cost, demand, self.work);

        // The block of total degree s is t times the block before, then the slice's own of degree s.
        let weight = weight * self.slices.norm;
        for total in 0..=demand.degree {
            let (start, end) = (BELOW[inner][total], BELOW[inner][total + 1]);
            self.work[..start].iter_mut().for_each(|term| *term *= t);
            let sums = &mut self.sums[BELOW[inner + 1][total]..];
            sums.iter_mut().zip(&self.work[..end]).for_each(|(sum, term)| *sum += weight * term);
        }
    }
}

//! Locally nearest points of a support, by Gauss–Newton steps on many points at once.
//!
//! The steps contract by about distance × curvature. Where that is too slow, so is the series.

use super::runtime::field::component::PreparedComponent;
use super::runtime::field::domain::Span;
use super::runtime::field::metric;
use super::runtime::field::support::ChartRows;
use super::runtime::field::vectors::{Aligned, specialised};
use super::runtime::lanes::Lane;
use super::runtime::lanes::simd::{Instructions, Job};
use super::runtime::linear::dot;

/// A budget. A search that needs more leaves its point to quadrature.
const MAX_STEPS: usize = 24;
/// A point has converged when its step is below this many σ, or is rounding. Empirical.
const CLOSE: f64 = 1e-10;

/// Rows of `count` searches on one component. As a [`Job`] they descend, within its limits on each coordinate.
pub struct Searches<'a> {
    component: &'a PreparedComponent,
    set: Instructions,
    pub count: usize,
    /// The starting points, and then the results.
    pub coordinates: &'a mut [f64],
    pub y: &'a mut [f64],
    pub sigma: &'a mut [f64],
    /// The chart at the results.
    pub chart: &'a mut [f64],
    /// The distance per unit of each coordinate at the results, or NaN where a search did not converge.
    pub heights: &'a mut [f64],
}

impl<'a> Searches<'a> {
    pub fn new(
        component: &'a PreparedComponent,
        set: Instructions,
        count: usize,
        space: &'a mut Aligned,
    ) -> Self {
        let rows @ ChartRows { dimension: m, ambient: d } = component.domain.rows;
        let (coordinates, rest) = space.take((2 * m + d + 1 + rows.total()) * count).split_at_mut(m * count);
        let (heights, rest) = rest.split_at_mut(m * count);
        let (y, rest) = rest.split_at_mut(d * count);
        let (sigma, chart) = rest.split_at_mut(count);
        Self { component, set, count, coordinates, y, sigma, chart, heights }
    }

    #[inline(always)]
    fn descend<V: Lane>(&mut self, mut step: Step<V>) {
        let PreparedComponent { domain, limits, .. } = self.component;
        // Each entry says whether one vector of searches has converged.
        let mut done = vec![false; self.count / V::WIDTH];
        for _ in 0..MAX_STEPS {
            domain.support.chart(self.set, self.count, self.coordinates, self.chart);
            for (index, done) in done.iter_mut().enumerate() {
                if !*done {
                    step.load(self, index * V::WIDTH);
                    *done = step.take(self, index * V::WIDTH, &limits[..step.downhill.len()]);
                }
            }
            if !done.contains(&false) {
                break;
            }
        }
        for start in (0..self.count).step_by(V::WIDTH) {
            step.load(self, start);
            step.write_heights(self, start);
        }
    }
}

impl Job for &mut Searches<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lane>(self, like: V) {
        let rows @ ChartRows { dimension: m, ambient: d } = self.component.domain.rows;
        specialised(
            rows,
            (m + 1) * (m + d),
            like,
            #[inline(always)]
            |ChartRows { dimension: m, ambient: d }, space| {
                let (residual, space) = space.split_at_mut(d);
                let (tangents, space) = space.split_at_mut(m * d);
                let (metric, space) = space.split_at_mut(m * m);
                self.descend(Step { residual, tangents, metric, downhill: &mut space[..m], allowed: like });
            },
        );
    }
}

/// The linearised problem for one vector of searches.
struct Step<'a, V> {
    residual: &'a mut [V],
    tangents: &'a mut [V],
    metric: &'a mut [V],
    downhill: &'a mut [V],
    /// The largest step that counts as none.
    allowed: V,
}

impl<V: Lane> Step<'_, V> {
    #[inline(always)]
    fn load(&mut self, searches: &Searches, start: usize) {
        let (like, count, d) = (self.allowed, searches.count, self.residual.len());
        let mut size = like.splat(0.0);
        for (a, residual) in self.residual.iter_mut().enumerate() {
            let y = like.load(&searches.y[a * count + start..]);
            *residual = y - like.load(&searches.chart[a * count + start..]);
            size = size + y.abs();
        }
        for (row, tangent) in self.tangents.iter_mut().enumerate() {
            *tangent = like.load(&searches.chart[(d + row) * count + start..]);
        }
        metric::fill(self.metric, self.tangents, self.downhill.len(), d);
        self.allowed = like.load(&searches.sigma[start..]).fma(CLOSE, size * (2.0 * f64::EPSILON));
    }

    /// Moves the searches that have not converged, and says whether there were none.
    /// Leaves NaN in the first row of heights for those that moved, and zero for the others.
    #[inline(always)]
    fn take(&mut self, searches: &mut Searches, start: usize, limits: &[Span]) -> bool {
        let (zero, count) = (self.allowed.splat(0.0), searches.count);
        let (m, d) = (self.downhill.len(), self.residual.len());
        let mut allowed = self.allowed;
        for (i, &[lower, upper]) in limits.iter().enumerate() {
            let u = zero.load(&searches.coordinates[i * count + start..]);
            let downhill = dot(&self.tangents[i * d..][..d], self.residual);
            allowed = (u.abs() * self.metric[i * m + i].sqrt()).fma(2.0 * f64::EPSILON, allowed);
            // A coordinate that presses on its bound is left out of the system.
            let is_free = zero.below(V::select(downhill.below(zero), u - lower, -u + upper));
            self.downhill[i] = V::select(is_free, downhill, zero);
            for j in 0..m {
                self.metric[i * m + j] =
                    V::select(is_free, self.metric[i * m + j], zero.splat(f64::from(i == j)));
                self.metric[j * m + i] = self.metric[i * m + j];
            }
        }
        metric::invert(self.metric, m);
        let mut square = zero;
        for i in 0..m {
            self.tangents[i] = dot(&self.metric[i * m..][..m], self.downhill);
            square = self.tangents[i].fma(self.downhill[i], square);
        }
        let has_converged = square.below(allowed * allowed);
        for (i, &[lower, upper]) in limits.iter().enumerate() {
            let row = &mut searches.coordinates[i * count + start..];
            let u = zero.load(row);
            let moved = (u + self.tangents[i]).max(zero.splat(lower)).min(zero.splat(upper));
            V::select(has_converged, u, moved).store(row);
        }
        V::select(has_converged, zero, zero.splat(f64::NAN)).store(&mut searches.heights[start..]);
        V::all(has_converged)
    }

    #[inline(always)]
    fn write_heights(&mut self, searches: &mut Searches, start: usize) {
        let (m, failure) = (self.downhill.len(), self.allowed.load(&searches.heights[start..]));
        metric::invert(self.metric, m);
        for i in 0..m {
            (self.metric[i * m + i].sqrt().recip() + failure)
                .store(&mut searches.heights[i * searches.count + start..]);
        }
    }
}

//! Locally nearest points of a support, by Gauss–Newton steps on many points at once.
//!
//! The steps contract by about distance × curvature. Where that is too slow, so is the series.

use crate::runtime::field::domain::{Domain, Span};
use crate::runtime::field::metric::{self, dot};
use crate::runtime::lane::Lane;
use crate::runtime::simd::{Instructions, Job};

const MAX_STEPS: usize = 24;
/// A point has converged when its step is below this many σ, or is rounding.
const CLOSE: f64 = 1e-10;

/// Rows of `count` searches on one component.
pub struct Searches {
    pub count: usize,
    /// The starting points, and then the results.
    pub coordinates: Vec<f64>,
    pub y: Vec<f64>,
    pub sigma: Vec<f64>,
    /// The chart at the results.
    pub chart: Vec<f64>,
    /// The distance per unit of each coordinate at the results, or NaN where a search did not converge.
    pub heights: Vec<f64>,
}

impl Searches {
    pub fn new(domain: &Domain, count: usize) -> Self {
        let rows = |number: usize| vec![0.0; number * count];
        let (m, d) = (domain.rows.dimension, domain.rows.ambient);
        Self {
            count,
            coordinates: rows(m),
            y: rows(d),
            sigma: rows(1),
            chart: rows(domain.rows.total()),
            heights: rows(m),
        }
    }

    /// Runs the searches, within `limits` on each coordinate.
    pub fn descend(&mut self, set: Instructions, domain: &Domain, limits: &[Span]) {
        set.run(Descent { searches: self, set, domain, limits });
    }
}

struct Descent<'a> {
    searches: &'a mut Searches,
    set: Instructions,
    domain: &'a Domain,
    limits: &'a [Span],
}

impl Job for Descent<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lane>(self, like: V) {
        let Self { searches, set, domain, limits } = self;
        let (m, d) = (domain.rows.dimension, domain.rows.ambient);
        let mut step = Step {
            residual: vec![like; d],
            tangents: vec![like; m * d],
            metric: vec![like; m * m],
            downhill: vec![like; m],
            allowed: like,
        };
        // Each entry says whether one vector of searches has converged.
        let mut done = vec![false; searches.count / V::WIDTH];
        for _ in 0..MAX_STEPS {
            domain.support.chart(set, searches.count, &searches.coordinates, &mut searches.chart);
            for (index, done) in done.iter_mut().enumerate() {
                if !*done {
                    step.load(searches, index * V::WIDTH);
                    *done = step.take(searches, index * V::WIDTH, limits);
                }
            }
            if !done.contains(&false) {
                break;
            }
        }
        for start in (0..searches.count).step_by(V::WIDTH) {
            step.load(searches, start);
            step.write_heights(searches, start);
        }
    }
}

/// The linearised problem for one vector of searches.
struct Step<V> {
    residual: Vec<V>,
    tangents: Vec<V>,
    metric: Vec<V>,
    downhill: Vec<V>,
    /// The square of the largest step that counts as none.
    allowed: V,
}

impl<V: Lane> Step<V> {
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
        metric::fill(&mut self.metric, &self.tangents, self.downhill.len(), d);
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
            let downhill = dot(&self.tangents[i * d..][..d], &self.residual);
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
        metric::invert(&mut self.metric, m);
        let mut square = zero;
        for i in 0..m {
            self.tangents[i] = dot(&self.metric[i * m..][..m], &self.downhill);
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
        metric::invert(&mut self.metric, m);
        for i in 0..m {
            (self.metric[i * m + i].sqrt().recip() + failure)
                .store(&mut searches.heights[i * searches.count + start..]);
        }
    }
}

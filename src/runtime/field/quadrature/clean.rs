//! The mean and the covariance of x, from the cells.

use super::cell::Cell;
use super::runtime::field::clean::{CleanMoments, scales};
use super::runtime::field::posterior::Moments;
use super::runtime::field::request::Target;
use super::runtime::linear::{distance, log_sum, max_norm};
use super::{BUDGET, Quadrature};

/// A Gaussian leaves nothing of a cell beyond this many σ from its nearest point. Empirical.
const REACH: f64 = 5.0;

/// The moments of one cell or point mass, with the x that they are about.
struct Term<'a> {
    moments: &'a Moments,
    centre: &'a [f64],
    /// Empty for a point mass.
    squares: &'a [f64],
}

impl Quadrature<'_> {
    /// Refines until the mean and the covariance are within `tolerance`, or nothing more is to be gained.
    /// There are none if a baseline has been taken out.
    pub fn clean(&mut self, target: &Target, tolerance: f64) -> Option<CleanMoments> {
        if self.problems.iter().any(|problem| problem.log_baseline.is_some_and(f64::is_finite)) {
            return None;
        }
        loop {
            let (log_mass, mut clean) = self.moments_of_x(target.sigma);
            let [mean, variance] = scales(target, max_norm(&clean.mean), max_norm(&clean.covariance));
            let shift = distance(&clean.mean, target.y);
            // The logarithm of the relative error that one unit of misplaced mass causes.
            let log_leverage = |cell: &Cell| {
                let gaussian = shift + (cell.nearest + REACH) * target.sigma;
                let reach = cell.region.image.distances(&clean.mean)[1].min(gaussian);
                (reach / mean).max(1.0 + reach * reach / variance).ln() - log_mass
            };
            let total = |cell: &Cell| {
                let rounding = cell.integral().map_or(f64::NEG_INFINITY, |integral| integral.log_rounding);
                (log_sum(cell.log_error, rounding) + log_leverage(cell)).exp()
            };
            let error =
                self.all().map(total).sum::<f64>() + f64::EPSILON * max_norm(&clean.mean) / variance.sqrt();
            let limit = (0.5 * tolerance / self.all().count() as f64).ln();
            let is_coarse = |cell: &Cell| cell.log_error + log_leverage(cell) > limit;
            if error <= tolerance
                || error.is_nan()
                || self.work >= BUDGET
                || !self.cells.iter().any(is_coarse)
            {
                let is_known = !error.is_nan() && clean.covariance.iter().all(|entry| entry.is_finite());
                clean.error = if is_known { error } else { f64::INFINITY };
                return Some(clean);
            }
            let (coarse, fine): (Vec<_>, Vec<_>) = self.cells.drain().partition(is_coarse);
            self.cells.extend(fine);
            for cell in coarse {
                let digits = cell.log_error + log_leverage(&cell) - limit;
                self.improve(cell, digits.min(-limit));
            }
        }
    }

    fn terms(&self) -> Vec<Term<'_>> {
        let cells = self.all().filter_map(|cell| {
            cell.integral().map(|x| Term {
                moments: &x.moments,
                centre: &cell.region.centre,
                squares: &x.squares,
            })
        });
        let points = self.problems.iter().filter(|problem| problem.domain.sides.is_empty());
        let points = points.zip(&self.exact).map(|(problem, moments)| Term {
            moments,
            centre: &problem.tree.root(problem.domain).centre,
            squares: &[],
        });
        cells.chain(points).filter(|term| term.moments.log_mass() > f64::NEG_INFINITY).collect()
    }

    /// The logarithm of the mass, and the two moments with no error yet.
    fn moments_of_x(&self, sigma: f64) -> (f64, CleanMoments) {
        let (terms, d) = (self.terms(), self.problems[0].y.len());
        let log_heaviest = terms.iter().map(|term| term.moments.log_mass()).fold(f64::NEG_INFINITY, f64::max);
        let weight = |term: &Term| (term.moments.log_scale - log_heaviest).exp();
        let mass: f64 = terms.iter().map(|term| weight(term) * term.moments.mass).sum();
        let mean_of = |a: usize| {
            let first = |term: &Term| term.moments.mass * term.centre[a] + sigma * term.moments.parts()[0][a];
            terms.iter().map(|term| weight(term) * first(term)).sum::<f64>() / mass
        };
        let (mean, mut covariance): (Vec<_>, _) = ((0..d).map(mean_of).collect(), vec![0.0; d * d]);
        for term in &terms {
            let ([first, second, _], share) = (term.moments.parts(), weight(term) / mass);
            for (entry, sum) in covariance.iter_mut().enumerate() {
                let (a, b) = (entry / d, entry % d);
                let own = if a == b { term.squares.get(a).copied().unwrap_or(0.0) } else { second[entry] };
                let [along, across] = [a, b].map(|i| term.centre[i] - mean[i]);
                let cross = along * first[b] + across * first[a];
                *sum += share * (term.moments.mass * (along * across) + sigma * (cross + sigma * own));
            }
        }
        (log_heaviest + mass.ln(), CleanMoments { mean, covariance, error: 0.0 })
    }
}

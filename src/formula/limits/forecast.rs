//! An early refusal of formulas that would be too long.
//!
//! Dimensions alone say little, as symmetry removes most terms. So low orders are derived, and their cost
//! is extrapolated.

use super::{Cost, Obstacle};
use crate::formula::Request;

/// Up to this order the trials would take a noticeable share of the work itself.
const MAX_UNTRIED_ORDER: usize = 8;
/// In more dimensions a trial is costly itself, and the number of components soon ends a high order.
const MAX_TRIED_DIMENSION: usize = 4;
/// Below this order new kinds of terms still appear, and the growth is erratic.
const FIRST_TELLING_ORDER: usize = 6;
/// Trials stop at the first order that takes this share of a limit, or that foresees less for the whole.
const TRIAL_SHARE: f64 = 0.01;
/// Unless the growth is seen to quicken, an estimate may be several times too high, and must pass a limit
/// by this factor.
const MARGIN: f64 = 10.0;

/// `cost` derives the coefficients through a given order, apart from those that will be printed.
pub fn is_hopeless(
    request: &Request,
    dimension: usize,
    cost: impl Fn(&Request) -> Result<Cost, Obstacle>,
) -> bool {
    if request.order <= MAX_UNTRIED_ORDER || dimension > MAX_TRIED_DIMENSION {
        return false;
    }
    // Even orders only, since odd ones often vanish.
    let target = request.order - request.order % 2;
    let mut trends = [Trend::default(); 2];
    for order in (2..request.order - 2).step_by(2) {
        let shares = match cost(&Request { order, ..request.clone() }) {
            Ok(cost) => cost.shares(request.length),
            Err(obstacle) => return obstacle == Obstacle::TooLong,
        };
        trends = [0, 1].map(|i| trends[i].next(order, shares[i]));
        let is_telling = order >= FIRST_TELLING_ORDER;
        if is_telling && trends.iter().any(|trend| trend.passes_limit_at(target)) {
            return true;
        }
        let is_far_within = is_telling && trends.iter().all(|trend| trend.share_at(target) < TRIAL_SHARE);
        if is_far_within || shares.iter().any(|&share| share > TRIAL_SHARE) {
            break;
        }
    }
    false
}

/// A share of a limit at the last order that was tried, and the power of the order by which it grew.
#[derive(Clone, Copy, Default)]
struct Trend {
    order: f64,
    share: f64,
    power: f64,
    quickens: bool,
}

impl Trend {
    fn next(self, order: usize, share: f64) -> Self {
        let order = order as f64;
        let power =
            if self.share > 0.0 { (share / self.share).ln() / (order / self.order).ln() } else { 0.0 };
        Self { order, share, power, quickens: self.power > 0.0 && power > self.power }
    }

    /// This errs low, as long as the power does not fall.
    fn share_at(&self, order: usize) -> f64 {
        self.share * (order as f64 / self.order).powf(self.power)
    }

    fn passes_limit_at(&self, order: usize) -> bool {
        self.share_at(order) > if self.quickens { 1.0 } else { MARGIN }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refuses(order: usize, terms: fn(usize) -> usize) -> bool {
        is_hopeless(&Request::new(order), 2, |trial| Ok(Cost { work: 1, terms: terms(trial.order) }))
    }

    #[test]
    fn an_order_within_the_limit_is_not_refused() {
        let quickening = |n: usize| 4 * (n + 1) * (n + 2) * (n + 3);
        let slowing = |n: usize| 6 * (n - 1).pow(3);
        let in_even_orders = |n: usize| 2 * (n - n % 2 + 1).pow(4);
        for terms in [quickening, slowing, in_even_orders] {
            assert!((9..=32).all(|order| terms(order) > 200_000 || !refuses(order, terms)));
        }
        assert!(refuses(32, in_even_orders));
    }
}

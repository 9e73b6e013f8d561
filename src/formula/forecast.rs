//! An early refusal of formulas that would be too long.
//!
//! Dimensions alone say little, as symmetry removes most terms. So low orders are derived, and their cost
//! is extrapolated.

use super::Request;
use super::section::{Cost, Obstacle};

/// Up to this order the trials would take a noticeable share of the work itself.
const MAX_UNTRIED_ORDER: usize = 8;
/// In more dimensions a trial is costly itself, and the number of components soon ends a high order.
const MAX_TRIED_DIMENSION: usize = 4;
/// Below this order new kinds of terms still appear, and the growth is erratic.
const FIRST_TELLING_ORDER: usize = 6;
/// Trials stop at the first order that takes this share of a limit.
const TRIAL_SHARE: f64 = 0.01;
/// An estimate must pass a limit by this factor, in case the growth slows.
const MARGIN: f64 = 2.0;

/// `cost` derives the coefficients through a given order, apart from those that will be printed.
pub fn refuse_if_hopeless(
    request: &Request,
    dimension: usize,
    cost: impl Fn(&Request) -> Result<Cost, Obstacle>,
) -> Result<(), Obstacle> {
    if request.order <= MAX_UNTRIED_ORDER || dimension > MAX_TRIED_DIMENSION {
        return Ok(());
    }
    let mut last = [f64::INFINITY; 2];
    // Even orders only, since odd ones often vanish.
    for order in (2..request.order - 2).step_by(2) {
        let shares = cost(&Request { order, ..request.clone() })?.shares(request.length);
        // The local power of the order only rises, so this errs low.
        let reach = (request.order as f64 / order as f64).ln() / (order as f64 / (order - 2) as f64).ln();
        let is_hopeless =
            |(share, last): (&f64, f64)| last > 0.0 && share * (share / last).powf(reach) > MARGIN;
        if order >= FIRST_TELLING_ORDER && shares.iter().zip(last).any(is_hopeless) {
            return Err(Obstacle::TooLong);
        }
        if shares.iter().any(|&share| share > TRIAL_SHARE) {
            break;
        }
        last = shares;
    }
    Ok(())
}

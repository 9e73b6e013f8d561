//! An early refusal of derivations that cannot finish.
//!
//! Dimensions alone say little, as symmetry removes most terms: a vertex of the 20-cube is easy. So the
//! low orders are derived, and their cost is extrapolated.

use super::stratum::too_large;
use super::{OffsetForm, StratumPrograms};
use crate::Result;
use crate::algebra::WORK_LIMIT;
use crate::geometry::{Strata, Stratum};

/// While dimension × order is below this, even a dense derivation is quick.
const ALWAYS_QUICK: usize = 20;
/// Trials stop at the first order that takes this many multiplications.
const TRIAL_WORK: f64 = 3e5;

pub fn refuse_if_hopeless(strata: &Strata, stratum: &Stratum, form: OffsetForm, order: usize) -> Result<()> {
    crate::spec::limits::check_order(order)?;
    if stratum.dimension() * order < ALWAYS_QUICK {
        return Ok(());
    }
    let mut last = f64::INFINITY;
    for trial in 0..order {
        let mut programs = StratumPrograms::new(strata, stratum, form, trial)?;
        programs.coefficients()?;
        let work = programs.work() as f64;
        if work > TRIAL_WORK && trial > 0 {
            // The local power of the order only rises, so this errs low, and refuses nothing feasible.
            let size = |order: usize| order as f64 + 2.0;
            let power = (work / last).ln() / (size(trial) / size(trial - 1)).ln();
            let estimate = work * (size(order) / size(trial)).powf(power);
            let hopeless = estimate > WORK_LIMIT as f64;
            return if hopeless { Err(too_large(&stratum.name, order, Some(estimate))) } else { Ok(()) };
        }
        last = work;
    }
    Ok(())
}

//! How many digits a program loses to rounding.
//!
//! The program is run again with each inexact result moved by a unit or two in the last place. That
//! redraws every rounding error, those inside the chart and the density too, and so shows their effect.

use super::runtime::error::Error;
use super::runtime::lanes::jittered::Jittered;
use super::runtime::lanes::kernel::Kernel;
use super::runtime::linear::norm;
use super::runtime::stratum::results::{Coefficients, Series, split_order};

/// The largest relative error from rounding with which a result is given.
pub const ACCEPTED_LOSS: f64 = 1e-6;
/// The seeds of the repeated runs. One run in a hundred falls short of the true error, and so all
/// three do once in a million.
pub const SEEDS: [u64; 3] = [1, 2, 3];
/// A run errs by about five times as much as doubles do. The estimate keeps half of that as a margin.
const OVERSTATEMENT: f64 = 2.0;

/// What the errors of coefficients are measured against, beside their own size.
#[derive(Clone, Copy, Debug)]
pub struct Scales {
    /// The dimension of the surrounding space, d.
    pub ambient: usize,
    /// The length of the offset.
    pub offset: f64,
    /// About the size of the support, and at least 1. Order n counts as zero below its −nth power.
    pub extent: f64,
}

/// The largest difference against the larger of `floor` and the length of `ours`. NaN counts as infinite.
pub fn relative_change(ours: &[f64], theirs: &[f64], floor: f64) -> f64 {
    let scale = norm(ours).max(floor) * OVERSTATEMENT;
    let changes = ours.iter().zip(theirs).map(|(x, y)| if x == y { 0.0 } else { (x - y).abs() / scale });
    changes.fold(0.0, |worst, change| if change.is_nan() { f64::INFINITY } else { worst.max(change) })
}

impl Scales {
    /// The relative error of each of the `terms` orders in a program's output, given that of `other` runs.
    pub fn losses(self, terms: usize, values: &[f64], others: &[impl AsRef<[f64]>]) -> Vec<f64> {
        let length = values.len() / terms;
        let mut losses = vec![0.0f64; terms];
        for (n, loss) in losses.iter_mut().enumerate() {
            let order = n * length..(n + 1) * length;
            let (_, log, fields) = split_order(self.ambient, &values[order.clone()]);
            // A field that vanishes is measured against the others, less their growth with the offset.
            let growth = (1.0 + self.offset).powi(2 * n as i32 + 2);
            let floor = (norm(&values[order.clone()][1..]) / growth).max(self.extent.powi(-(n as i32)));
            for other in others {
                let (_, other_log, other_fields) = split_order(self.ambient, &other.as_ref()[order.clone()]);
                *loss = loss.max(relative_change(&[log], &[other_log], floor));
                for (ours, theirs) in fields.iter().zip(other_fields) {
                    *loss = loss.max(relative_change(ours, theirs, floor));
                }
            }
        }
        losses
    }

    /// Refuses coefficients of which some order has lost its digits.
    pub fn confirm(self, terms: usize, values: &[f64], others: &[impl AsRef<[f64]>]) -> Result<(), Error> {
        let is_accurate = self.losses(terms, values, others).iter().all(|&loss| loss <= ACCEPTED_LOSS);
        if is_accurate { Ok(()) } else { Err(Error::Point(0)) }
    }

    /// Refuses a `sum` at `sigma` that has lost its digits. A small σ may forgive the last orders.
    pub fn confirm_sum<const D: usize, const TERMS: usize>(
        self,
        sum: &Series<D>,
        codimension: usize,
        sigma: f64,
        others: &[impl AsRef<[f64]>],
    ) -> Result<(), Error> {
        let length = sigma.max(self.extent);
        for other in others {
            let other = Series::sum(&Coefficients::<D>::unpack::<TERMS>(other.as_ref()), codimension, sigma)?;
            let changes = [
                relative_change(&[sum.log_density], &[other.log_density], 1.0),
                relative_change(&sum.score, &other.score, length.recip()),
                relative_change(sum.hessian.as_flattened(), other.hessian.as_flattened(), length.powi(-2)),
            ];
            if changes.iter().any(|&change| change > ACCEPTED_LOSS) {
                return Err(Error::Point(0));
            }
        }
        Ok(())
    }
}

/// The outputs of a compiled program in each of the repeated runs.
#[cold]
pub fn reruns<P: Kernel<K, I, W, O>, const K: usize, const I: usize, const W: usize, const O: usize>(
    k: &[f64; K],
    input: [f64; I],
) -> [Vec<f64>; SEEDS.len()] {
    SEEDS.map(|seed| {
        let outputs = P::outputs(Jittered::exact(0.0, seed), k, input.map(|x| Jittered::rounded(x, seed)));
        outputs.iter().map(|output| output.value).collect()
    })
}

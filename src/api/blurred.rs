//! The true fields of a blurred measure.

use crate::program::field;
use crate::runtime::field::Mixture;
use crate::spec::limits::check_order;
use crate::{Fields, Measure, Options, Points, Result};

/// The law of y = αX + σZ, for X from a measure and Gaussian Z, at any y, σ and α.
///
/// It keeps the series and the cells that points have needed, so later calls are faster than the first.
///
/// ```
/// use conejet::{Measure, Options, Points, Spec};
///
/// let disk = Measure::new(Spec::example("disk")?)?.blurred(None)?;
/// let fields = disk.evaluate(Points::new(&[0.0, 0.0, 0.0, 1.5], &[0.75]), Options::default())?;
///
/// // At the centre of this disk, p = 1 − exp(−R²/2σ²) with R = 1.5. On the rim, the score points inward.
/// let density = -f64::exp_m1(-2.0);
/// assert!(fields[0].converged && (fields[0].log_density() - density.ln()).abs() < 1e-6);
/// assert!(fields[1].score().last().unwrap() < 0.0);
/// # Ok::<(), conejet::Error>(())
/// ```
pub struct Blurred(Mixture);

impl Measure {
    /// The fields at any point. Where a series serves, it has this `order`, or else one that is affordable.
    ///
    /// # Errors
    /// If a density that is to be normalised cannot be, or the order is above 32.
    pub fn blurred(&self, order: Option<usize>) -> Result<Blurred> {
        order.map(check_order).transpose()?;
        field::mixture(self.spec(), order).map(Blurred)
    }
}

impl Blurred {
    /// The fields at each point, in order. With the `parallel` feature, every core is used.
    ///
    /// # Errors
    /// If the lengths do not agree, y is not finite, or σ or α is out of range. A point that misses the
    /// tolerance is no error: see [`Fields::converged`].
    pub fn evaluate(&self, points: Points, options: Options) -> Result<Vec<Fields>> {
        Ok(self.0.evaluate(points, options)?)
    }

    /// The same, but keeps only what `finish` makes of each block of consecutive points, on the thread
    /// that computed it.
    pub fn map_blocks<T: Send>(
        &self,
        points: Points,
        options: Options,
        finish: impl Fn(Vec<Fields>) -> T + Sync,
    ) -> Result<Vec<T>> {
        Ok(self.0.map_blocks(points, options, finish)?)
    }
}

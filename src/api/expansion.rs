//! The coefficients of one stratum, as numbers.

use std::sync::OnceLock;

use crate::geometry::Stratum;
use crate::program::{Evaluator, OffsetForm};
use crate::spec::limits::check_order;
use crate::{Coefficients, ErrorKind, Measure, Result};

/// The series of one stratum through some order, for use at any number of points.
///
/// Each way to give the offset is derived once, when a point first needs it. In every call, `at` holds
/// the stratum's [coordinates](crate::StratumInfo::coordinates). A call is refused if that is no point of
/// the stratum, if the measure has no expansion there, or if rounding leaves fewer than six digits.
///
/// ```
/// use std::f64::consts::PI;
///
/// use conejet::{Measure, Spec};
///
/// let rim = Measure::new(Spec::example("disk")?)?.expansion("r_max", 1)?;
/// for t in [0.5 * PI, 1.5 * PI] {
///     // Here the density is level across the rim, so L₁ = −κλ/2, with κ = 2/3 and λ = √(2/π).
///     let terms = rim.coefficients(&[t], &[0.0, 0.0])?;
///     assert!((terms.l[1] + (2.0 / PI).sqrt() / 3.0).abs() < 1e-14);
/// }
/// # Ok::<(), conejet::Error>(())
/// ```
pub struct Expansion {
    measure: Measure,
    stratum: Stratum,
    order: usize,
    /// One for each [`OffsetForm`].
    evaluators: [OnceLock<Result<Evaluator>>; 3],
}

impl Measure {
    /// The series of the named `stratum`, with the terms n = 0..=`order`.
    ///
    /// # Errors
    /// If the stratum is unknown or has no expansion, or the order is above 32.
    pub fn expansion(&self, stratum: &str, order: usize) -> Result<Expansion> {
        self.expansion_on(self.geometry().named(stratum)?, order)
    }

    /// The series of the stratum through `x`, a point of the support to about nine digits, and that point's
    /// coordinates on it.
    ///
    /// # Errors
    /// If `x` is further off or has no expansion, or the order is above 32.
    pub fn expansion_at(&self, x: &[f64], order: usize) -> Result<(Expansion, Vec<f64>)> {
        let (stratum, at) = self.geometry().locate(x)?;
        Ok((self.expansion_on(stratum, order)?, at))
    }

    pub(crate) fn expansion_on(&self, stratum: Stratum, order: usize) -> Result<Expansion> {
        check_order(order)?;
        Ok(Expansion { measure: self.clone(), stratum, order, evaluators: Default::default() })
    }
}

impl Expansion {
    /// The name of the stratum.
    pub fn stratum(&self) -> &str {
        &self.stratum.name
    }

    /// The coefficients for the `offset` w = (y − x)/σ, which is any vector of R^d.
    pub fn coefficients(&self, at: &[f64], offset: &[f64]) -> Result<Coefficients> {
        self.evaluate(OffsetForm::Any, at, offset)
    }

    /// The coefficients for an offset `a` in the [frame](crate::FrameVectors): inward across the stratum,
    /// and then along the normal. The codimension must be at most one.
    pub fn coefficients_in_frame(&self, at: &[f64], a: &[f64]) -> Result<Coefficients> {
        if self.measure.spec().ambient() > self.stratum.dimension() + 1 {
            return Err(ErrorKind::Argument.error("in codimension 2 or more there is no normal frame"));
        }
        self.evaluate(OffsetForm::Frame, at, a)
    }

    /// The coefficients at y = x, which take less to derive than those for any offset.
    pub fn coefficients_on_support(&self, at: &[f64]) -> Result<Coefficients> {
        self.evaluate(OffsetForm::Normal, at, &vec![0.0; self.measure.spec().ambient()])
    }

    fn evaluate(&self, form: OffsetForm, at: &[f64], offset: &[f64]) -> Result<Coefficients> {
        let (spec, strata, stratum) = (self.measure.spec(), self.measure.geometry(), &self.stratum);
        // The evaluator refuses any other length.
        let mut at = at.to_vec();
        if at.len() == stratum.free().len() {
            let u = stratum.point(&spec.instance(stratum.component, &spec.parameter_values()), &at);
            at = strata.check_point(stratum, &u)?;
        }
        let derive = || Evaluator::new(strata, stratum, form, self.order);
        let evaluator = self.evaluators[form as usize].get_or_init(derive).as_ref().map_err(Clone::clone)?;
        evaluator.coefficients(&at, offset)?.accurate()
    }
}

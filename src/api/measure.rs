//! A spec that has been validated, from which everything else is derived.

use std::sync::Arc;

use crate::geometry::Strata;
use crate::program::field;
use crate::{Result, Spec};

self_cell::self_cell!(
    struct Validated {
        owner: Spec,
        #[covariant]
        dependent: Strata,
    }
);

/// A spec that is known to describe a measure, with its faces classified.
///
/// A clone is cheap, and shares that work. Neither it nor anything that it gives borrows, and all may
/// be shared among threads.
///
/// ```
/// use conejet::{Measure, Spec};
///
/// let mut spec = Spec::example("disk")?;
/// spec.set("R=2")?;
/// let disk = Measure::new(spec)?;
///
/// let names: Vec<String> = disk.strata()?.into_iter().map(|stratum| stratum.name).collect();
/// assert_eq!(names, ["interior", "r_max"]);
/// assert!((disk.total_mass()?.unwrap() - 4.0 * std::f64::consts::PI).abs() < 1e-9);
/// # Ok::<(), conejet::Error>(())
/// ```
#[derive(Clone)]
pub struct Measure(Arc<Validated>);

impl Measure {
    /// Validates `spec` at the present values of its parameters.
    ///
    /// # Errors
    /// If it describes no measure: for instance its density is negative, or its chart is singular.
    pub fn new(spec: Spec) -> Result<Self> {
        Ok(Self(Arc::new(Validated::try_new(spec, |spec| Strata::validated(spec))?)))
    }

    /// The spec that it was made from.
    pub fn spec(&self) -> &Spec {
        self.0.borrow_owner()
    }

    /// The total mass, unless it is infinite or cannot be found.
    ///
    /// # Errors
    /// If a density that is to be normalised cannot be.
    pub fn total_mass(&self) -> Result<Option<f64>> {
        field::total_mass(self.spec())
    }

    /// What the later stages start from.
    pub(crate) fn geometry(&self) -> &Strata<'_> {
        self.0.borrow_dependent()
    }
}

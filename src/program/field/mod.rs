//! The programs behind the true fields, and a spec as a mixture that interprets them.

mod chart;
mod interpreted;
mod series_errors;
mod shifted;
mod squares;

pub use chart::{chart, has_moving_bounds, is_intrinsic, is_product, weights};
pub use shifted::{FULL_ORDER, Shifted};

use std::sync::Arc;

use self::interpreted::Interpreted;
use crate::runtime::field::Mixture;
use crate::runtime::field::domain::Domain;
use crate::runtime::field::mass::{self, MASS_FAULTS};
use crate::runtime::field::support::Support;
use crate::spec::Spec;
use crate::{Error, Result};

fn support(spec: &Arc<Spec>, component: usize, order: Option<usize>) -> Result<Box<dyn Support>> {
    Ok(Box::new(Interpreted::new(spec.clone(), component, order)?))
}

fn log_scale_of(spec: &Arc<Spec>, index: usize) -> Result<f64> {
    let (component, values) = (&spec.components[index], spec.parameter_values());
    if !component.normalize {
        return Ok(0.0);
    }
    let weight =
        component.weight.as_ref().map_or(1.0, |weight| spec.instance(index, &values).value(weight, &[], &[]));
    let log_mass = mass::log_mass(&Domain::of(support(spec, index, None)?));
    log_mass.map(|log_mass| weight.ln() - log_mass).ok_or_else(|| {
        spec.error_at(&component.density.span, format!("this density cannot be normalised: {MASS_FAULTS}"))
    })
}

/// The logarithm of the factor on a component's density as the spec has it: its weight over its mass,
/// if it is normalised.
pub fn log_scale(spec: &Spec, component: usize) -> Result<f64> {
    if spec.components[component].normalize {
        log_scale_of(&Arc::new(spec.clone()), component)
    } else {
        Ok(0.0)
    }
}

/// The total mass of the measure, unless it is infinite or cannot be found.
pub fn total_mass(spec: &Spec) -> Result<Option<f64>> {
    let (spec, values) = (Arc::new(spec.clone()), spec.parameter_values());
    let mass = |(index, component): (usize, &crate::spec::Component)| {
        if component.normalize {
            log_scale_of(&spec, index)?;
            let weight = |weight| spec.instance(index, &values).value(weight, &[], &[]);
            return Ok(Some(component.weight.as_ref().map_or(1.0, weight)));
        }
        Ok::<_, Error>(mass::log_mass(&Domain::of(support(&spec, index, None)?)).map(f64::exp))
    };
    spec.components.iter().enumerate().map(mass).sum()
}

/// Each component with the logarithm of the factor on its density.
pub fn components(spec: &Spec, order: Option<usize>) -> Result<Vec<(Box<dyn Support>, f64)>> {
    let spec = Arc::new(spec.clone());
    (0..spec.components.len())
        .map(|index| Ok((support(&spec, index, order)?, log_scale_of(&spec, index)?)))
        .collect()
}

/// The measure of `spec`, ready to give its fields. Expansions are derived when a point first needs
/// them, through `order` or else as [`Shifted::affordable`] chooses.
pub fn mixture(spec: &Spec, order: Option<usize>) -> Result<Mixture> {
    Ok(Mixture::new(components(spec, order)?))
}

//! The programs behind the true fields, and a spec as a mixture that interprets them.

mod chart;
mod interpreted;
mod outline;
mod series_errors;
mod shifted;
mod squares;

pub use chart::{chart, has_moving_bounds, is_intrinsic, is_product, slacks, weights};
pub use outline::outline;
pub use shifted::{FULL_ORDER, Shifted};

use std::sync::Arc;

use self::interpreted::Interpreted;
use crate::Result;
use crate::runtime::field::Mixture;
use crate::runtime::field::constraints::MAX_CUT;
use crate::runtime::field::domain::Domain;
use crate::runtime::field::mass::{self, MASS_FAULTS};
use crate::runtime::field::support::Support;
use crate::spec::{Component, Spec};

fn support(spec: &Arc<Spec>, component: usize, order: Option<usize>) -> Result<Box<dyn Support>> {
    Ok(Box::new(Interpreted::new(spec.clone(), component, order)?))
}

/// Whether `component` has constraints, and too many coordinates to be cut into pieces.
pub fn is_beyond_quadrature(component: &Component) -> bool {
    component.is_constrained() && component.coordinates.len() > MAX_CUT
}

/// The logarithm of the mass of one component as the spec has it, if that is finite and there is a way to find it.
pub fn log_mass(spec: &Spec, index: usize) -> Result<Option<f64>> {
    let component = &spec.components[index];
    if !component.has_chart && component.coordinates.len() > 3 {
        return super::reduction::log_mass_by_parts(spec, index, &|part| integrated(part, 0));
    }
    integrated(spec, index)
}

fn integrated(spec: &Spec, index: usize) -> Result<Option<f64>> {
    if is_beyond_quadrature(&spec.components[index]) {
        return Ok(None);
    }
    Ok(mass::log_mass(&Domain::of(support(&Arc::new(spec.clone()), index, None)?)))
}

pub fn weight(spec: &Spec, index: usize) -> f64 {
    let (weight, values) = (spec.components[index].weight.as_ref(), spec.parameter_values());
    weight.map_or(1.0, |weight| spec.instance(index, &values).value(weight, &[], &[]))
}

/// The logarithm of the factor on a component's density as the spec has it: its weight over its mass,
/// if it is normalised.
pub fn log_scale(spec: &Spec, index: usize) -> Result<f64> {
    let component = &spec.components[index];
    if !component.normalize {
        return Ok(0.0);
    }
    log_mass(spec, index)?.map(|log_mass| weight(spec, index).ln() - log_mass).ok_or_else(|| {
        let cause = if is_beyond_quadrature(component) {
            format!(
                "there is no way to find the mass of these constraints in more than {MAX_CUT} coordinates"
            )
        } else {
            MASS_FAULTS.into()
        };
        spec.error_at(&component.density.span, format!("this density cannot be normalised: {cause}"))
    })
}

/// The total mass of the measure, unless it is infinite or cannot be found.
pub fn total_mass(spec: &Spec) -> Result<Option<f64>> {
    let mass = |index: usize| {
        if spec.components[index].normalize {
            log_scale(spec, index).map(|_| Some(weight(spec, index)))
        } else {
            Ok(log_mass(spec, index)?.map(f64::exp))
        }
    };
    (0..spec.components.len()).map(mass).sum()
}

/// Each component with the logarithm of the factor on its density.
pub fn components(spec: &Spec, order: Option<usize>) -> Result<Vec<(Box<dyn Support>, f64)>> {
    let spec = Arc::new(spec.clone());
    (0..spec.components.len()).map(|i| Ok((support(&spec, i, order)?, log_scale(&spec, i)?))).collect()
}

/// The measure of `spec`, ready to give its fields. Expansions are derived when a point first needs
/// them, through `order` or else as [`Shifted::affordable`] chooses.
pub fn mixture(spec: &Spec, order: Option<usize>) -> Result<Mixture> {
    Ok(Mixture::new(components(spec, order)?))
}

//! The values of the parameters at which a crate is tried.

use std::sync::OnceLock;

use super::global::{Factor, ScaledComponent, factor};
use crate::harness::Driver;
use crate::runtime::patch::probe::spread;
use crate::{Result, Spec};

/// Values of the parameters, with the factor of each component once it is needed.
pub struct Setting {
    pub parameters: Vec<f64>,
    factors: Vec<OnceLock<Factor>>,
}

impl Setting {
    pub fn new(spec: &Spec, parameters: Vec<f64>) -> Self {
        Self { factors: vec![OnceLock::new(); spec.components.len()], parameters }
    }

    pub fn component<'a>(&'a self, spec: &'a Spec, component: usize) -> ScaledComponent<'a> {
        let instance = spec.instance(component, &self.parameters);
        ScaledComponent { instance, factor: *self.factors[component].get_or_init(|| factor(instance)) }
    }
}

/// The defaults with as many of them moved by a few per cent as the crate accepts.
pub fn varied_parameters(driver: &Driver, defaults: &[f64]) -> Result<Vec<f64>> {
    let moved = |i: usize, step: f64| {
        let step = step * (1.0 + 2.0 * spread(i, 0));
        if defaults[i] == 0.0 { step } else { defaults[i] * (1.0 + step) }
    };
    let all: Vec<f64> = (0..defaults.len()).map(|i| moved(i, 0.03)).collect();
    if driver.refusal(&all)?.is_none() {
        return Ok(all);
    }
    let mut accepted = defaults.to_vec();
    for i in 0..accepted.len() {
        for step in [0.03, -0.03, 0.003, -0.003] {
            accepted[i] = moved(i, step);
            if driver.refusal(&accepted)?.is_none() {
                break;
            }
            accepted[i] = defaults[i];
        }
    }
    Ok(accepted)
}

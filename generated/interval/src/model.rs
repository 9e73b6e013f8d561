//! The parameters, and what is computed from them once.

use super::runtime::error::Error;
use super::runtime::lanes::kernel::{Kernel, joined};
use super::runtime::lanes::simd::Instructions;
use super::support::Component;

/// The spec's parameters. [`Default`] gives the spec's values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(non_snake_case, reason = "the names are the spec's, in which case matters")]
pub struct Parameters {
}

impl Parameters {
    /// The parameters with these values, in the spec's order and with matrices by rows.
    pub fn from_array([]: [f64; 0]) -> Self {
        Self {}
    }

    /// The values, in that order.
    pub fn to_array(self) -> [f64; 0] {
        []
    }
}

/// The measure at validated parameters.
#[derive(Clone, Debug)]
pub struct Model {
    parameters: Parameters,
    pub(super) instructions: Instructions,
    /// The logarithm of the factor on each component's density.
    #[cfg(feature = "evaluate")]
    pub(super) log_scales: [f64; 1],
    #[cfg(feature = "evaluate")]
    pub(super) mixture: std::sync::Arc<std::sync::OnceLock<super::runtime::field::Mixture>>,
    pub(super) interior: [f64; 5],
    pub(super) x_min: [f64; 2],
    pub(super) x_max: [f64; 2],
}

impl Model {
    /// Validates the parameters, and does all the work that depends on them alone.
    ///
    /// # Errors
    /// If the bounds are reversed, the density is negative or the chart degenerate, or if a seam or a
    /// collapsed face is not shown to be as it is at the default parameters.
    pub fn new(parameters: Parameters) -> Result<Self, Error> {
        let values = parameters.to_array();
        if !values.iter().all(|value| value.is_finite()) {
            return Err(Error::Parameters("one is not finite".into()));
        }
        // The spec's own values were validated when this crate was generated.
        let defaults = Parameters::default().to_array();
        if values != defaults {
            for (component, original) in Component::all(values).iter().zip(Component::all(defaults)) {
                component.confirm(&original).map_err(Error::Parameters)?;
            }
        }
        let log_scales = [0.0; 1];
        let inputs = |component: usize| joined(values.into_iter().chain([log_scales[component]]));
        Ok(Self {
            parameters,
            instructions: Instructions::best(),
            #[cfg(feature = "evaluate")]
            log_scales,
            #[cfg(feature = "evaluate")]
            mixture: Default::default(),
            interior: super::interior::kernels::Prologue::outputs(0.0, &[], inputs(0)),
            x_min: super::x_min::kernels::Prologue::outputs(0.0, &[], inputs(0)),
            x_max: super::x_max::kernels::Prologue::outputs(0.0, &[], inputs(0)),
        })
    }

    /// The parameters that were given.
    pub fn parameters(&self) -> Parameters {
        self.parameters
    }

    /// The instructions that batches use: by default the fastest that the processor has.
    pub fn instructions(&self) -> Instructions {
        self.instructions
    }

    /// The same model, with batches that use these instructions.
    pub fn with_instructions(self, instructions: Instructions) -> Self {
        Self { instructions, ..self }
    }
}

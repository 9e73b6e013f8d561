//! The parameters, and what is computed from them once.

use crate::runtime::defect::confirm;
use crate::runtime::error::Error;
use crate::runtime::kernel::Kernel;
use crate::runtime::simd::Instructions;
use crate::support::Component;

/// What the faces of each component were found to be, which the formulas rest on.
const FACES: [&str; 1] = [
    "[collapsed, boundary] [collapsed, collapsed] [seam, seam]",
];

/// The spec's parameters. [`Default`] gives the spec's values.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(non_snake_case, reason = "the names are the spec's, in which case matters")]
pub struct Parameters {
    /// The parameter a, by default 2.0.
    pub a: f64,
    /// The parameter b, by default 1.5.
    pub b: f64,
    /// The parameter c, by default 1.1.
    pub c: f64,
}

impl Default for Parameters {
    fn default() -> Self {
        Self { a: 2.0, b: 1.5, c: 1.1 }
    }
}

impl Parameters {
    /// The parameters with these values, in the spec's order.
    pub fn from_array(values: [f64; 3]) -> Self {
        Self { a: values[0], b: values[1], c: values[2] }
    }

    /// The values, in the spec's order.
    pub fn to_array(self) -> [f64; 3] {
        [self.a, self.b, self.c]
    }
}

/// The measure at validated parameters.
#[derive(Clone, Debug)]
pub struct Model {
    parameters: Parameters,
    pub(crate) instructions: Instructions,
    /// The factor on each component's density.
    #[cfg(feature = "evaluate")]
    pub(crate) scales: [f64; 1],
    #[cfg(feature = "evaluate")]
    pub(crate) mixture: std::sync::Arc<std::sync::OnceLock<crate::runtime::field::Mixture>>,
    pub(crate) interior: [f64; 9],
    pub(crate) r_max: [f64; 14],
}

impl Model {
    /// Validates the parameters, and does all the work that depends on them alone.
    ///
    /// # Errors
    /// If the bounds are reversed, the density is negative or the chart degenerate, or if a seam or a
    /// collapsed face is not as it is at the default parameters.
    pub fn new(parameters: Parameters) -> Result<Self, Error> {
        let values = parameters.to_array();
        if !values.iter().all(|value| value.is_finite()) {
            return Err(Error::Parameters("one is not finite".into()));
        }
        for (component, faces) in Component::all(values).iter().zip(FACES) {
            confirm(component, faces).map_err(Error::Parameters)?;
        }
        let scales = [1.0; 1];
        let inputs = |component: usize| [values[0], values[1], values[2], scales[component]];
        Ok(Self {
            parameters,
            instructions: Instructions::best(),
            #[cfg(feature = "evaluate")]
            scales,
            #[cfg(feature = "evaluate")]
            mixture: Default::default(),
            interior: crate::interior::kernels::Prologue::outputs(0.0, &[], inputs(0)),
            r_max: crate::r_max::kernels::Prologue::outputs(0.0, &[], inputs(0)),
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

//! Every program of an evaluator that is compiled ahead of time, whatever language it is written in.

mod component;
mod masses;
mod near_faces;
mod stratum;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

pub use self::component::ComponentTapes;
pub use self::masses::FoundMass;
pub use self::near_faces::NearFaces;
pub use self::stratum::StratumTapes;
use super::{Tape, field};
use crate::geometry::{Strata, Stratum};
use crate::spec::Spec;
use crate::{ErrorKind, Remedy, Result};

/// The most operations in all strata together. The compiler already takes minutes over a fifth of this.
pub const MAX_OPERATIONS: usize = 1_000_000;

/// The most numbers that a kernel may take or give. They are arrays on the stack, and each output is a line of source.
const MAX_PARAMETERS: usize = 16_384;
const MAX_OUTPUTS: usize = 200_000;

pub struct Programs {
    /// One entry for each chosen stratum.
    pub strata: Vec<StratumTapes>,
    pub components: Vec<ComponentTapes>,
    /// The weight of each component, if any is normalised.
    pub weights: Option<Tape>,
    /// The series that make the true fields fast. Without them, quadrature serves everywhere.
    pub near_faces: Vec<NearFaces>,
}

impl Programs {
    /// Derives the `chosen` strata through `order`, and stops as soon as they are too large together.
    pub fn new(strata: &Strata, chosen: &[Stratum], order: usize) -> Result<Self> {
        let (spec, spent) = (strata.spec, Spent::default());
        refuse_large_arrays(spec, order)?;
        let derived = chosen.par_iter().map(|stratum| StratumTapes::new(strata, stratum, order, &spent));
        let derived = derived.collect::<Result<_>>()?;
        let components = (0..spec.components.len()).map(|index| ComponentTapes::new(strata, index, &spent));
        let components = components.collect::<Result<_>>()?;
        let is_normalized = spec.components.iter().any(|component| component.normalize);
        let weights = is_normalized.then(|| field::weights(spec));
        Ok(Self { strata: derived, components, weights, near_faces: Vec::new() })
    }

    /// Adds the series that are worth compiling.
    pub fn with_fast_fields(self, strata: &Strata) -> Self {
        Self { near_faces: near_faces::worth_compiling(strata), ..self }
    }
}

fn refuse_large_arrays(spec: &Spec, order: usize) -> Result<()> {
    let (parameters, d) = (spec.parameters.len(), spec.ambient());
    let hessian_entries = (order + 1) * d * (d + 1) / 2;
    let cause = if parameters > MAX_PARAMETERS {
        format!(
            "the parameters of a crate are limited to {MAX_PARAMETERS} numbers, and these have {parameters}"
        )
    } else if hessian_entries > MAX_OUTPUTS {
        format!(
            "a crate writes out each entry of the Hessian's coefficients; in R^{d} through order {order} there are \
             {hessian_entries}, and the limit is {MAX_OUTPUTS}"
        )
    } else {
        return Ok(());
    };
    Err(ErrorKind::Limit.error(format!("{cause}; the interpreter has no such limit")))
}

/// The operations of the large tapes so far, on all threads.
#[derive(Default)]
struct Spent(AtomicUsize);

impl Spent {
    fn add(&self, tape: &Tape) -> Result<()> {
        let reached = self.0.fetch_add(tape.operations(), Ordering::Relaxed) + tape.operations();
        if reached <= MAX_OPERATIONS {
            return Ok(());
        }
        let message = format!(
            "this crate would have at least {reached} operations, and the limit is {MAX_OPERATIONS}, for all \
             its strata together"
        );
        Err(ErrorKind::Limit.error(message).with(Remedy::LowerOrderOrInterpret))
    }
}

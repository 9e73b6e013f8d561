//! Every program of an evaluator that is compiled ahead of time, whatever language it is written in.

mod masses;
mod near_faces;
mod stratum;

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

pub use self::masses::FixedScale;
pub use self::near_faces::NearFaces;
pub use self::stratum::StratumTapes;
use super::{Tape, field, patch};
use crate::geometry::{Strata, Stratum};
use crate::spec::Component;
use crate::{ErrorKind, Remedy, Result};

/// The most operations in all strata together. The compiler already takes minutes over a fifth of this.
pub const MAX_OPERATIONS: usize = 1_000_000;

pub struct Programs {
    /// One entry for each chosen stratum.
    pub strata: Vec<StratumTapes>,
    pub components: Vec<ComponentTapes>,
    /// The weight of each component, if any is normalised.
    pub weights: Option<Tape>,
    /// The series that make the true fields fast. Without them, quadrature serves everywhere.
    pub near_faces: Vec<NearFaces>,
    /// Whether the true fields are served at all.
    pub has_fields: bool,
}

/// What is known of one component, from the parameters and then its coordinates.
pub struct ComponentTapes {
    pub locate: Tape,
    pub bounds: Tape,
    pub tangents: Tape,
    pub margins: Tape,
    pub premises: Tape,
    pub chart: Option<Tape>,
    pub fixed_scale: Option<FixedScale>,
}

impl Programs {
    /// Derives the `chosen` strata through `order`, and stops as soon as they are too large together.
    pub fn new(strata: &Strata, chosen: &[Stratum], order: usize) -> Result<Self> {
        let (spec, spent) = (strata.spec, Spent::default());
        let has_fields = !spec.components.iter().any(Component::is_constrained);
        let derived = chosen.par_iter().map(|stratum| StratumTapes::new(strata, stratum, order, &spent));
        let derived = derived.collect::<Result<_>>()?;
        let mut components = Vec::new();
        for (index, component) in spec.components.iter().enumerate() {
            components.push(ComponentTapes {
                locate: patch::locate(spec, component),
                bounds: patch::bounds(spec, component),
                tangents: patch::tangents(spec, component),
                margins: patch::margins(spec, component),
                premises: patch::premises(strata.faces(index)),
                chart: has_fields.then(|| field::chart(spec, component)).transpose()?,
                fixed_scale: (component.normalize && !has_fields)
                    .then(|| FixedScale::of(strata, index))
                    .transpose()?,
            });
        }
        let is_normalized = spec.components.iter().any(|component| component.normalize);
        let weights = (is_normalized && has_fields).then(|| field::weights(spec));
        Ok(Self { strata: derived, components, weights, near_faces: Vec::new(), has_fields })
    }

    /// Adds the series that are worth compiling.
    pub fn with_fast_fields(self, strata: &Strata) -> Self {
        Self { near_faces: near_faces::worth_compiling(strata), ..self }
    }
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

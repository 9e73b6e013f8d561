//! The tapes behind the calls of one stratum.

use super::Spent;
use crate::Result;
use crate::geometry::{Strata, Stratum};
use crate::program::{OffsetForm, SeriesTapes, StratumPrograms, Tape, refuse_if_hopeless};

/// [`StratumPrograms`] describes each tape.
pub struct StratumTapes {
    pub form: OffsetForm,
    pub prologue: Tape,
    pub frame: Tape,
    pub coefficients: Tape,
    /// Finite where the coefficients are sure to keep their digits, unless that is everywhere.
    pub sure: Option<Tape>,
    pub series: SeriesTapes,
}

impl StratumTapes {
    pub(super) fn new(strata: &Strata, stratum: &Stratum, order: usize, spent: &Spent) -> Result<Self> {
        let has_frame = strata.spec.ambient() <= stratum.dimension() + 1;
        let form = if has_frame { OffsetForm::Frame } else { OffsetForm::Normal };
        refuse_if_hopeless(strata, stratum, form, order)?;
        let mut programs =
            StratumPrograms::new(strata, stratum, form, order)?.refusing_cancellation(strata.spec)?;
        // The fastest program goes first: those after it would lend it values that they compute dearly.
        let series = programs.series()?;
        spent.add(&series.full)?;
        spent.add(&series.score)?;
        let frame = programs.frame()?;
        let (coefficients, sure) = programs.cautious_coefficients()?;
        spent.add(&coefficients)?;
        Ok(Self { form, prologue: programs.prologue(), frame, coefficients, sure, series })
    }
}

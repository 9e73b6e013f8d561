//! What the check found, for people and for programs.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use crate::{ErrorKind, Result};

/// The verdicts on one crate.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The order of the crate.
    pub order: usize,
    /// One for each stratum.
    pub strata: Vec<Verdict>,
    /// That on `evaluate` and the total mass, if they were part of the check.
    pub evaluate: Option<EvaluateVerdict>,
    /// What limits the check of every stratum.
    pub notes: Vec<String>,
}

/// The result for one stratum, from worst to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The crate differs from quadrature.
    Failed,
    /// Quadrature gave nothing to compare with, or rounding hid an order.
    #[default]
    Unchecked,
    /// All that quadrature could resolve agrees. The notes say what it could not.
    Partial,
    /// Everything agrees.
    Passed,
}

/// What was found on one stratum.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Verdict {
    /// The stratum's name.
    pub stratum: String,
    /// The result.
    pub outcome: Outcome,
    /// How many combinations of parameters, point and offset were tried.
    pub probes: usize,
    /// The largest error in a coefficient, relative to the size of those of its order.
    pub largest_error: f64,
    /// How the summed series approaches the original integral.
    pub convergence: Option<Convergence>,
    /// The first fault of each coefficient or call.
    pub faults: Vec<Discrepancy>,
    /// What could not be checked, and why.
    pub notes: Vec<String>,
}

/// The error of the summed series in log p, σs, σ²H and σ²ṡ.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Convergence {
    /// The lowest observed power of σ, unless the error is lost in rounding.
    pub order: Option<f64>,
    /// The smallest σ that was tried.
    pub sigma: f64,
    /// The largest error there.
    pub remainder: f64,
}

/// One disagreement.
#[derive(Clone, Debug, Serialize)]
pub struct Discrepancy {
    /// A coefficient, such as `H_2`, or a call.
    pub name: String,
    /// What is wrong with it.
    pub problem: String,
    /// The stratum's coordinates there.
    pub at: Vec<f64>,
    /// The offset there, in R^d.
    pub offset: Vec<f64>,
    /// The parameters there, in declared order.
    pub parameters: Vec<f64>,
}

/// What was found of `evaluate`. Here [`Outcome::Unchecked`] is no failure: each result has its own estimate.
#[derive(Clone, Debug, Default, Serialize)]
pub struct EvaluateVerdict {
    /// The result.
    pub outcome: Outcome,
    /// At how many points it agrees with quadrature.
    pub points: usize,
    /// The largest relative error there, in log p, σs, σ²H and σ²ṡ.
    pub largest_error: f64,
    /// The points at which it does not.
    pub faults: Vec<WrongPoint>,
    /// What could not be compared, and why.
    pub notes: Vec<String>,
}

/// A point at which `evaluate` is wrong, and does not say so.
#[derive(Clone, Debug, Serialize)]
pub struct WrongPoint {
    /// What is wrong.
    pub problem: String,
    /// Where the point lies, or what it was to show.
    pub place: String,
    /// The point.
    pub y: Vec<f64>,
    /// The width of the noise.
    pub sigma: f64,
    /// The parameters, in declared order.
    pub parameters: Vec<f64>,
}

impl Verdict {
    pub(super) fn add(&mut self, fault: Discrepancy) {
        if self.faults.iter().all(|earlier| earlier.name != fault.name) {
            self.faults.push(fault);
        }
    }
}

impl Report {
    /// An error unless every stratum passed, wholly or as far as it could be checked.
    pub fn result(&self) -> Result<()> {
        let having = |outcome| self.strata.iter().filter(move |verdict| verdict.outcome == outcome);
        if let Some(first) = having(Outcome::Failed).next() {
            let (names, stratum) = (first.faults.iter().map(|fault| &fault.name).join(", "), &first.stratum);
            let others = match having(Outcome::Failed).count() - 1 {
                0 => String::new(),
                count => format!(", and on {count} more"),
            };
            return Err(
                ErrorKind::Mismatch.error(format!("the check failed: {names} on `{stratum}`{others}"))
            );
        }
        if let Some(first) = self.evaluate.iter().flat_map(|verdict| &verdict.faults).next() {
            return Err(ErrorKind::Mismatch.error(format!("the check failed: `evaluate` {}", first.place)));
        }
        let Some(Verdict { stratum, notes, .. }) = having(Outcome::Unchecked).next() else { return Ok(()) };
        Err(ErrorKind::Inaccurate.error(format!("`{stratum}` could not be checked: {}", notes.join("; "))))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.strata.iter().map(|verdict| verdict.stratum.chars().count()).max().unwrap_or(0);
        for verdict in &self.strata {
            writeln!(f, "{:width$}  {verdict}", verdict.stratum)?;
        }
        if let Some(verdict) = &self.evaluate {
            writeln!(f, "{:width$}  {verdict}", "evaluate")?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))
    }
}

impl Outcome {
    /// The worst that applies.
    pub(super) fn of(has_faults: bool, is_unchecked: bool, has_gaps: bool) -> Self {
        let cases = [(has_faults, Self::Failed), (is_unchecked, Self::Unchecked), (has_gaps, Self::Partial)];
        cases.into_iter().find(|(applies, _)| *applies).map_or(Self::Passed, |(_, outcome)| outcome)
    }

    fn label(self) -> &'static str {
        match self {
            Self::Failed => "FAILED",
            Self::Unchecked => "NOT CHECKED",
            Self::Partial => "ok in part",
            Self::Passed => "ok",
        }
    }
}

/// The text lists no more of the points at which `evaluate` is wrong.
const WRONG_POINTS_SHOWN: usize = 4;

impl fmt::Display for EvaluateVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (label, points, wrong) = (self.outcome.label(), self.points, self.faults.len());
        let error = self.largest_error.max(f64::EPSILON);
        match self.outcome {
            Outcome::Failed => write!(f, "{label}  wrong at {wrong} of {} points", wrong + points)?,
            Outcome::Unchecked => f.write_str("not compared")?,
            _ => write!(f, "{label}  fields agree to {error:.0e} at {points} points")?,
        }
        for WrongPoint { problem, place, y, sigma, parameters } in
            &self.faults[..wrong.min(WRONG_POINTS_SHOWN)]
        {
            write!(f, "\n    {place}, it {problem}")?;
            write!(f, "\n        y {y:?}, σ {sigma:e}, parameters {parameters:.4?}")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n    {note}"))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.outcome.label())?;
        if let Some(Convergence { order, remainder, .. }) = self.convergence {
            write!(f, "  coefficients agree to {:.0e}, ", self.largest_error.max(f64::EPSILON))?;
            match order {
                Some(order) => write!(f, "remainder ~ σ^{order:.1}")?,
                None => write!(f, "remainder lost in rounding ({remainder:.0e})")?,
            }
        }
        for Discrepancy { name, problem, at, offset, parameters } in &self.faults {
            write!(f, "\n    {name} {problem}")?;
            write!(f, "\n        at {at:.4?}, offset {offset:.4?}, parameters {parameters:.4?}")?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n    {note}"))
    }
}

//! What the check found, for people and for programs.

use std::fmt;

use serde::Serialize;

use crate::{Error, Result};

/// The verdicts on one crate.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The order of the crate.
    pub order: usize,
    /// One for each stratum.
    pub strata: Vec<Verdict>,
    /// What limits the check of every stratum.
    pub notes: Vec<String>,
}

/// The result for one stratum, from worst to best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The crate differs from quadrature.
    Failed,
    /// Quadrature gave nothing to compare with.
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
    pub faults: Vec<Fault>,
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
pub struct Fault {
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

impl Verdict {
    pub(super) fn add(&mut self, fault: Fault) {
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
            let names: Vec<&str> = first.faults.iter().map(|fault| fault.name.as_str()).collect();
            let others = match having(Outcome::Failed).count() - 1 {
                0 => String::new(),
                count => format!(", and on {count} more"),
            };
            return Err(Error::Failure(format!(
                "the check failed: {} on `{}`{others}",
                names.join(", "),
                first.stratum
            )));
        }
        match having(Outcome::Unchecked).next() {
            Some(first) => Err(Error::Failure(format!(
                "`{}` could not be checked: {}",
                first.stratum,
                first.notes.join("; ")
            ))),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.strata.iter().map(|verdict| verdict.stratum.chars().count()).max().unwrap_or(0);
        for verdict in &self.strata {
            writeln!(f, "{:width$}  {verdict}", verdict.stratum)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.outcome {
            Outcome::Failed => "FAILED",
            Outcome::Unchecked => "NOT CHECKED",
            Outcome::Partial => "ok in part",
            Outcome::Passed => "ok",
        })?;
        if let Some(Convergence { order, remainder, .. }) = self.convergence {
            write!(f, "  coefficients agree to {:.0e}, ", self.largest_error.max(f64::EPSILON))?;
            match order {
                Some(order) => write!(f, "remainder ~ σ^{order:.1}")?,
                None => write!(f, "remainder lost in rounding ({remainder:.0e})")?,
            }
        }
        for Fault { name, problem, at, offset, parameters } in &self.faults {
            write!(
                f,
                "\n    {name} {problem}\n        at {at:.4?}, offset {offset:.4?}, parameters {parameters:.4?}"
            )?;
        }
        self.notes.iter().try_for_each(|note| write!(f, "\n    {note}"))
    }
}

//! Why a stratum may get no formulas, and how much work and room they may take.

mod forecast;

use std::fmt;

pub use self::forecast::is_hopeless;
use super::Length;
use super::derivation::invariants::MAX_ORDER;
use crate::{Error, ErrorKind, Remedy};

/// Why a stratum has no formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    TooLong,
    /// There are more than [`MAX_COORDINATES`].
    Dimension,
    /// The density is zero or infinite.
    Density,
    Singular,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLong => "they would be too long to read",
            Self::Dimension => return write!(f, "they are limited to {MAX_COORDINATES} coordinates"),
            Self::Density => "the density is zero or infinite there, or 0/0 as it is written",
            Self::Singular => "the chart or the density is not smooth there",
        })
    }
}

impl Obstacle {
    /// The refusal, which starts with `subject`.
    pub fn error(self, subject: &str) -> Error {
        let message = format!("{subject}: {self}");
        match self {
            Self::TooLong => ErrorKind::Limit.error(message).with(Remedy::LowerOrder),
            Self::Dimension => ErrorKind::Limit.error(message),
            Self::Density | Self::Singular => ErrorKind::NoExpansion.error(message),
        }
    }
}

/// With more coordinates, the matrices of a stratum that constraints cut out take too long to check.
pub const MAX_COORDINATES: usize = 256;

/// Refuses sums over a frame of so many dimensions that merely going through them would take too long.
pub fn check_sums(along: usize, order: usize) -> Result<(), Obstacle> {
    const MAX_TERMS: usize = 30_000;
    if along.saturating_pow(order.min(MAX_ORDER) as u32 + 1) > MAX_TERMS {
        Err(Obstacle::TooLong)
    } else {
        Ok(())
    }
}

impl Length {
    /// The most products of terms that finding the coefficients may take.
    pub(super) fn work(self) -> usize {
        if self == Self::Full { 30_000_000 } else { 1_500_000 }
    }

    /// The most products of terms that the search for closed forms may take. Past it, definitions stay.
    pub(super) fn closed_form_work(self) -> usize {
        if self == Self::Full { 1_000_000 } else { 200_000 }
    }

    /// The most terms that the coefficients may have together, multiplied out.
    fn terms(self) -> usize {
        if self == Self::Full { 200_000 } else { 6_000 }
    }
}

/// What a derivation has taken.
pub struct Cost {
    work: usize,
    terms: usize,
}

impl Cost {
    /// The cost of coefficients with so many `terms`, unless that is past a limit.
    pub fn of(remaining_work: Option<usize>, terms: usize, length: Length) -> Result<Self, Obstacle> {
        let remaining = remaining_work.filter(|_| terms <= length.terms()).ok_or(Obstacle::TooLong)?;
        Ok(Self { work: length.work() - remaining, terms })
    }

    /// The work and the terms, as shares of their limits.
    fn shares(&self, length: Length) -> [f64; 2] {
        [self.work as f64 / length.work() as f64, self.terms as f64 / length.terms() as f64]
    }
}

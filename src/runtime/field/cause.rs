//! Why a point misses the tolerance.

use std::fmt;

/// The main reason for which a point is marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Doubles lack the digits.
    Rounding,
    /// Quadrature used up its work.
    Work,
    /// The mass at a singular point or in a tail could not be bounded.
    Unbounded,
    /// No mass was found.
    NoMass,
    /// The support has too many dimensions for quadrature, and the series does not serve.
    Dimension,
    /// Only the series was asked for, and it does not serve.
    Series,
    /// At α = 0 the posterior is the measure itself, which lacks a mass, a mean or a variance.
    Moments,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Rounding => {
                "rounding: the chart, the density or a field cancels here, or σ is too small beside y or its \
                 distance from the support"
            }
            Self::Work => {
                "quadrature reached its limit of work, as it does in many dimensions or along a jump that is \
                 oblique to the coordinates"
            }
            Self::Unbounded => "the mass at a singular point or in a tail cannot be bounded, and may be infinite",
            Self::NoMass => "the density is zero, not a number or out of the range of doubles where the posterior lies",
            Self::Dimension => "the series does not serve here, and there are too many dimensions for quadrature",
            Self::Series => "the series does not serve here: σ is too wide, y is too far from a smooth part of the support, \
                 or a curved support has too many dimensions to be searched",
            Self::Moments => "at α = 0 the posterior is the measure itself, whose mass, mean or variance is not finite",
        })
    }
}

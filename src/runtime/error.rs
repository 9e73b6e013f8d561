//! Why an evaluator gave no result.

use std::fmt;

/// A refusal. Evaluators give one rather than a number that may be wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The parameters do not describe the support that the code was derived for.
    Parameters(String),
    /// The slices of a batch differ in length.
    Lengths,
    /// There is no expansion at the point with this index, the first such in its batch.
    Point(usize),
    /// The point with this index is not finite, or its σ or α is out of range.
    Query(usize),
}

/// Everything that can be behind an [`Error::Point`].
pub const POINT_FAULTS: &str = "it is not on the stratum, an input is not finite, σ is not positive, \
    the offset has a part along the stratum, the density is zero or infinite there, \
    the chart or the density is not smooth there, or rounding would leave fewer than six digits: \
    next to a pole, far behind an oblique corner, or at one too flat or too sharp for so high an order";

/// What the true fields ask of a point, and so what is behind an [`Error::Query`].
pub const QUERY_RANGE: &str =
    "y must be finite, and σ and α must lie between 1e-100 and 1e100, though α may be 0";

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parameters(reason) => write!(f, "these parameters are refused: {reason}"),
            Self::Lengths => f.write_str("each input needs one value, or as many as each output"),
            Self::Point(index) => write!(f, "point {index} has no expansion: {POINT_FAULTS}"),
            Self::Query(index) => write!(f, "point {index} is refused: {QUERY_RANGE}"),
        }
    }
}

impl std::error::Error for Error {}

//! What the true fields need from a component that constraints cut out, beyond its [`Support`].
//!
//! That `Support` is the chart on its whole box, as if there were no constraints: the identity on R^n where
//! the spec has no chart. Its `dimension` is n, the number of coordinates, its `expand` is never called, and
//! [`Support::constraints`] returns the rest. [`Mixture::new`] and [`log_mass`] then take it
//! as they take any other.
//!
//! [`Support`]: super::support::Support
//! [`Support::constraints`]: super::support::Support::constraints
//! [`Mixture::new`]: super::Mixture::new
//! [`log_mass`]: super::mass::log_mass

use std::ops::Range;

use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::simd::Instructions;

/// The most coordinates for which there are masses, samples and quadrature.
pub const MAX_CUT: usize = 3;
/// The most for which there is a series. With more, a [`Mixture`](super::Mixture) marks every point, and
/// runs none of the component's programs.
pub const MAX_EXPANDED: usize = 24;

/// The programs for the constraints. They take the same coordinates and the same `count` as the chart's.
///
/// A constraint is named by its position among the sides of the box, the inequalities and the equalities.
pub trait Constraints {
    /// How many there are of each kind.
    fn outline(&self) -> Outline;

    /// From rows of coordinates to each slack, followed by its derivative in each coordinate.
    fn slacks(&self, set: Instructions, count: usize, coordinates: &[f64], rows: &mut [f64]);

    /// The same program, on one box of coordinates.
    fn enclose_slacks(&self, coordinates: &[Enclosure], rows: &mut [Enclosure]);

    /// As [`Support::expand`](super::support::Support::expand), for `faces` that are named by their positions,
    /// in increasing order. Returns false if there is no program for them, which is always safe.
    fn expand_near(
        &self,
        set: Instructions,
        faces: &[usize],
        count: usize,
        inputs: &[f64],
        rows: &mut [f64],
    ) -> bool;
}

/// The constraints of a component in numbers, which hold for all values of the parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// The number of coordinates, n.
    pub coordinates: usize,
    /// The finite sides of the box.
    pub sides: usize,
    /// The other inequalities.
    pub inequalities: usize,
    /// Each takes away one dimension.
    pub equalities: usize,
    /// Where the support is likely to lie, and how large it is likely to be. Any values give right results.
    pub centre: [f64; MAX_CUT],
    /// See `centre`.
    pub scale: f64,
    /// The product of the equalities' degrees, if all are polynomials in the coordinates.
    pub degree: Option<u32>,
}

impl Outline {
    /// The dimension m of the support.
    pub fn dimension(self) -> usize {
        self.coordinates - self.equalities
    }

    /// The positions of the sides and the inequalities.
    pub fn faces(self) -> Range<usize> {
        0..self.sides + self.inequalities
    }

    /// The positions of the equalities.
    pub fn held(self) -> Range<usize> {
        self.faces().end..self.faces().end + self.equalities
    }

    /// The row of a constraint's slack.
    pub fn slack(self, constraint: usize) -> usize {
        constraint * (self.coordinates + 1)
    }

    /// The rows of its gradient.
    pub fn gradient(self, constraint: usize) -> Range<usize> {
        self.slack(constraint) + 1..self.slack(constraint + 1)
    }

    /// The number of rows.
    pub fn total(self) -> usize {
        self.slack(self.held().end)
    }
}

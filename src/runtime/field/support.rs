//! What the true fields need from one component, whether it is interpreted or compiled.
//!
//! The programs here work on *rows*: `count` values of the first quantity, then `count` of the
//! second, and so on. `count` is a multiple of [`Support::columns`].

use std::marker::PhantomData;
use std::ops::Range;

use super::runtime::field::constraints::Constraints;
use super::runtime::lanes::Lane;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::kernel::Kernel;
use super::runtime::lanes::simd::{Instructions, Job};
use super::runtime::patch::topology::Topology;
use super::runtime::patch::{BoxFace, Patch};

/// A patch with programs for its chart and its local expansions.
///
/// The programs work on a box. A coordinate whose bounds move with earlier ones is replaced by the
/// fraction of its range, or by the distance from its bound if it has only one.
pub trait Support: Patch + Send {
    /// What each face has been proved to be.
    fn topology(&self) -> Topology;

    /// Whether the density is per unit of volume on the support, and not per unit of the box.
    fn is_per_volume(&self) -> bool;

    /// Whether the density is per unit of volume and uses no coordinate, so that it owes nothing to the chart.
    fn is_intrinsic(&self) -> bool;

    /// Whether the mass per unit of the box is proved to be a product of functions of one coordinate each.
    fn is_product(&self) -> bool {
        false
    }

    /// Whether a bound of this coordinate uses earlier coordinates.
    fn has_moving_bounds(&self, coordinate: usize) -> bool;

    /// The constraints that cut the support out of the chart's image, if there are any.
    fn constraints(&self) -> Option<&dyn Constraints> {
        None
    }

    /// What a run of its programs costs, against that of a chart with as many outputs.
    fn cost(&self) -> usize {
        1
    }

    /// How many columns the programs take at a time.
    fn columns(&self, set: Instructions) -> usize {
        set.width()
    }

    /// From rows of coordinates to the rows of [`ChartRows`].
    fn chart(&self, set: Instructions, count: usize, coordinates: &[f64], rows: &mut [f64]);

    /// The same program, on one box of coordinates.
    fn enclose(&self, coordinates: &[Enclosure], rows: &mut [Enclosure]);

    /// Sums the expansion about a nearest point x, with `faces` shifted by their distances from it.
    /// The inputs are x's coordinates, (y − x)/σ and σ, and the outputs are the rows of [`SeriesRows`].
    /// Returns false if there is no program for these faces.
    fn expand(
        &self,
        set: Instructions,
        faces: &[BoxFace],
        count: usize,
        inputs: &[f64],
        rows: &mut [f64],
    ) -> bool;
}

/// Runs a compiled program on rows. Its first inputs are `shared` by all columns.
pub fn run_on_rows<P: Kernel<K, I, W, O>, const K: usize, const I: usize, const W: usize, const O: usize>(
    set: Instructions,
    fixed: &[f64; K],
    shared: &[f64],
    count: usize,
    inputs: &[f64],
    rows: &mut [f64],
) {
    set.run(Rows::<P, K, I, W, O> { fixed, shared, count, inputs, rows, program: PhantomData });
}

struct Rows<'a, P, const K: usize, const I: usize, const W: usize, const O: usize> {
    fixed: &'a [f64; K],
    shared: &'a [f64],
    count: usize,
    inputs: &'a [f64],
    rows: &'a mut [f64],
    program: PhantomData<P>,
}

impl<P: Kernel<K, I, W, O>, const K: usize, const I: usize, const W: usize, const O: usize> Job
    for Rows<'_, P, K, I, W, O>
{
    type Output = ();

    #[inline(always)]
    fn run<V: Lane>(self, like: V) {
        let (mut input, mut work, mut output) = ([like; I], [like; W], [like; O]);
        for start in (0..self.count).step_by(V::WIDTH) {
            for (i, value) in input.iter_mut().enumerate() {
                *value = match i.checked_sub(self.shared.len()) {
                    Some(row) => like.load(&self.inputs[row * self.count + start..]),
                    None => like.splat(self.shared[i]),
                };
            }
            P::apply(like, self.fixed, &input, &mut work, &mut output);
            for (row, value) in output.iter().enumerate() {
                value.store(&mut self.rows[row * self.count + start..]);
            }
        }
    }
}

/// The outputs of a chart's program.
///
/// The density is `factor · exp(exponent)`, which keeps Gaussian and exponential tails from underflowing.
#[derive(Clone, Copy, Debug)]
pub struct ChartRows {
    /// The number of coordinates, m.
    pub dimension: usize,
    /// The dimension of the surrounding space, d.
    pub ambient: usize,
}

impl ChartRows {
    /// Whether the support has the dimension of its space.
    pub fn is_solid(self) -> bool {
        self.dimension == self.ambient
    }

    /// The point x.
    pub fn position(self) -> Range<usize> {
        0..self.ambient
    }

    /// The derivative of x in one coordinate.
    pub fn tangent(self, coordinate: usize) -> Range<usize> {
        (coordinate + 1) * self.ambient..(coordinate + 2) * self.ambient
    }

    /// All the tangents, in order.
    pub fn tangents(self) -> Range<usize> {
        self.ambient..self.factor()
    }

    /// The density's factor.
    pub fn factor(self) -> usize {
        (self.dimension + 1) * self.ambient
    }

    /// The density's exponent.
    pub fn exponent(self) -> usize {
        self.factor() + 1
    }

    /// The exponent's derivative in one coordinate.
    pub fn slope(self, coordinate: usize) -> usize {
        self.exponent() + 1 + coordinate
    }

    /// The number of rows.
    pub fn total(self) -> usize {
        self.slope(self.dimension)
    }
}

/// The outputs of an expansion's program. Row 0 is log ∫ exp(−‖x − y‖²/2σ²) dq(x).
#[derive(Clone, Copy, Debug)]
pub struct SeriesRows {
    /// The dimension of the surrounding space, d.
    pub ambient: usize,
}

impl SeriesRows {
    /// σs.
    pub fn score(self) -> Range<usize> {
        1..1 + self.ambient
    }

    /// σ²H, row by row.
    pub fn hessian(self) -> Range<usize> {
        self.score().end..self.score().end + self.ambient * self.ambient
    }

    /// σ²ṡ.
    pub fn score_dot(self) -> Range<usize> {
        self.hessian().end..self.hessian().end + self.ambient
    }

    /// An estimate of the error in each of those four.
    pub fn errors(self) -> Range<usize> {
        self.score_dot().end..self.score_dot().end + 4
    }

    /// The number of rows.
    pub fn total(self) -> usize {
        self.errors().end
    }
}

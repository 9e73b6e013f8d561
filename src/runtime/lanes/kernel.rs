//! What a generated straight-line program is.

use super::runtime::error::Error;
use super::runtime::lanes::Lane;

/// A program with K values that depend on the parameters alone, I inputs, W slots that carry values
/// between its parts, and O outputs.
pub trait Kernel<const K: usize, const I: usize, const W: usize, const O: usize>: Sized {
    /// Fills `output`. `like` is any value of the lane type.
    fn apply<V: Lane>(like: V, k: &[f64; K], input: &[V; I], work: &mut [V; W], output: &mut [V; O]);

    /// The outputs for one set of lanes.
    #[inline(always)]
    fn outputs<V: Lane>(like: V, k: &[f64; K], input: [V; I]) -> [V; O] {
        let mut output = [like; O];
        Self::apply(like, k, &input, &mut [like; W], &mut output);
        output
    }

    /// The outputs at one point, finite or not.
    #[inline(never)]
    fn unguarded(k: &[f64; K], input: [f64; I]) -> [f64; O] {
        Self::outputs(0.0, k, input)
    }

    /// The outputs at one point, unless one is not finite.
    #[inline]
    fn point(k: &[f64; K], input: [f64; I]) -> Result<[f64; O], Error> {
        let output = Self::unguarded(k, input);
        if output.iter().all(|value| value.is_finite()) { Ok(output) } else { Err(Error::Point(0)) }
    }
}

/// The first N `items`, as an array.
#[inline]
pub fn joined<T: Default, const N: usize>(mut items: impl Iterator<Item = T>) -> [T; N] {
    std::array::from_fn(|_| items.next().unwrap_or_default())
}

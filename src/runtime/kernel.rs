//! Running a generated program on one point, or on a batch with vectors and threads.

use std::marker::PhantomData;

use crate::runtime::error::Error;
use crate::runtime::lane::Lane;
use crate::runtime::simd::{Instructions, Job};

/// A straight-line program with K values that depend on the parameters alone, I inputs,
/// W slots that carry values between its parts, and O outputs.
pub trait Kernel<const K: usize, const I: usize, const W: usize, const O: usize>: Sized {
    /// Whether the program waits on latency, so that two vectors at a time are faster than one.
    const WIDE: bool;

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

    /// The outputs at many points, with one slice for each input and output. An input of length one
    /// holds for every point. A refused point gets NaN throughout, and the others are still computed.
    fn batch(
        set: Instructions,
        k: &[f64; K],
        inputs: [&[f64]; I],
        outputs: [&mut [f64]; O],
    ) -> Result<(), Error> {
        let count = outputs[0].len();
        if outputs.iter().any(|column| column.len() != count)
            || inputs.iter().any(|column| column.len() != count && column.len() != 1)
        {
            return Err(Error::Lengths);
        }
        let batch = Batch::<Self, K, I, W, O> { k, inputs, outputs, kernel: PhantomData };
        batch.share_out(set).map_or(Ok(()), |index| Err(Error::Point(index)))
    }
}

/// A shorter batch is not worth sharing between threads.
#[cfg(feature = "parallel")]
const PARALLEL_POINTS: usize = 1 << 14;

struct Batch<'a, P, const K: usize, const I: usize, const W: usize, const O: usize> {
    k: &'a [f64; K],
    inputs: [&'a [f64]; I],
    outputs: [&'a mut [f64]; O],
    kernel: PhantomData<fn() -> P>,
}

impl<P: Kernel<K, I, W, O>, const K: usize, const I: usize, const W: usize, const O: usize>
    Batch<'_, P, K, I, W, O>
{
    fn count(&self) -> usize {
        self.outputs[0].len()
    }

    /// Computes every point, and returns the first that is refused.
    fn share_out(mut self, set: Instructions) -> Option<usize> {
        #[cfg(feature = "parallel")]
        if self.count() > PARALLEL_POINTS && rayon::current_num_threads() > 1 {
            // Cutting at whole vectors keeps the caller's alignment.
            let half = (self.count() / 2).next_multiple_of(crate::runtime::lane::MAX_WIDTH);
            let rest = self.split_off(half);
            let (first, second) = rayon::join(|| self.share_out(set), || rest.share_out(set));
            return first.or(second.map(|index| half + index));
        }
        if set.run(&mut self) { None } else { self.blank_refused() }
    }

    #[cfg(feature = "parallel")]
    fn split_off(&mut self, at: usize) -> Self {
        let inputs = self.inputs.each_mut().map(|column| match column.len() {
            1 => *column,
            _ => column.split_off(at..).unwrap_or_default(),
        });
        let outputs = self.outputs.each_mut().map(|column| column.split_off_mut(at..).unwrap_or_default());
        Self { inputs, outputs, ..*self }
    }

    /// Blanks each point that has an output which is not finite, and returns the first.
    #[cold]
    fn blank_refused(&mut self) -> Option<usize> {
        let mut first = None;
        for index in (0..self.count()).rev() {
            if self.outputs.iter().any(|column| !column[index].is_finite()) {
                self.outputs.iter_mut().for_each(|column| column[index] = f64::NAN);
                first = Some(index);
            }
        }
        first
    }

    #[inline(never)]
    fn on_scalars(&mut self) -> bool {
        for index in 0..self.count() {
            let input = self.inputs.map(|column| column[index.min(column.len() - 1)]);
            let output = P::point(self.k, input).unwrap_or([f64::NAN; O]);
            self.outputs.iter_mut().zip(output).for_each(|(column, value)| column[index] = value);
        }
        self.outputs[0].iter().all(|value| value.is_finite())
    }

    /// Computes every point, and says whether all outputs are known to be finite.
    #[inline(always)]
    fn on_vectors<V: Lane>(&mut self, like: V) -> bool {
        let count = self.count();
        if V::WIDTH == 1 || count < V::WIDTH {
            return self.on_scalars();
        }
        let (mut input, mut work, mut output) = ([like; I], [like; W], [like; O]);
        let mut total = like.splat(0.0);
        for start in (0..count).step_by(V::WIDTH) {
            // The last vector overlaps the one before, so there is no remainder.
            let start = start.min(count - V::WIDTH);
            for (value, column) in input.iter_mut().zip(self.inputs) {
                *value =
                    if let [shared] = column { like.splat(*shared) } else { like.load(&column[start..]) };
            }
            P::apply(like, self.k, &input, &mut work, &mut output);
            let mut sum = output[0];
            for (i, column) in self.outputs.iter_mut().enumerate() {
                output[i].store(&mut column[start..]);
                sum = if i == 0 { sum } else { sum + output[i] };
            }
            total = total + sum;
        }
        V::all(total.abs().below(like.splat(f64::INFINITY)))
    }
}

impl<P: Kernel<K, I, W, O>, const K: usize, const I: usize, const W: usize, const O: usize> Job
    for &mut Batch<'_, P, K, I, W, O>
{
    type Output = bool;

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> bool {
        if P::WIDE { self.on_vectors(like.widen()) } else { self.on_vectors(like) }
    }
}

/// The first N `items`, as an array.
#[inline]
pub fn joined<T: Default, const N: usize>(mut items: impl Iterator<Item = T>) -> [T; N] {
    std::array::from_fn(|_| items.next().unwrap_or_default())
}

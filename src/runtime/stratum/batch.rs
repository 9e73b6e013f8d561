//! Many points through a program, with vectors and threads.

use std::marker::PhantomData;
use std::ops::Range;

use super::runtime::error::Error;
use super::runtime::lanes::Lane;
use super::runtime::lanes::kernel::Kernel;
use super::runtime::lanes::simd::{Instructions, Job};

/// How many points go through one stage before the next stage starts.
const BLOCK: usize = 64;
/// A shorter batch is not worth sharing between threads.
#[cfg(feature = "parallel")]
const PARALLEL_POINTS: usize = 1 << 14;

/// Points, with one slice for each input and output. An input of length one holds for every point.
pub struct Batch<'a, const I: usize, const O: usize> {
    inputs: [&'a [f64]; I],
    outputs: [&'a mut [f64]; O],
}

/// Computes a part of a batch on vectors, and says whether every output is then known to be finite.
type Fast<'a, const I: usize, const O: usize> = &'a (dyn Fn(&mut Batch<I, O>) -> bool + Sync);
/// Computes one point.
type Careful<'a, const I: usize, const O: usize> = &'a (dyn Fn([f64; I]) -> Result<[f64; O], Error> + Sync);

impl<'a, const I: usize, const O: usize> Batch<'a, I, O> {
    /// The batch with these columns, unless their lengths differ.
    pub fn new(inputs: [&'a [f64]; I], outputs: [&'a mut [f64]; O]) -> Result<Self, Error> {
        let count = outputs[0].len();
        let fits = outputs.iter().all(|column| column.len() == count)
            && inputs.iter().all(|column| column.len() == count || column.len() == 1);
        if fits { Ok(Self { inputs, outputs }) } else { Err(Error::Lengths) }
    }

    /// Runs two kernels in turn on vectors, and `careful` on each point for which they give no finite
    /// answer. A point that it refuses too gets NaN throughout, and the others are still computed.
    pub fn run<A, B, const K: usize, const X: usize, const P: usize, const W: usize>(
        self,
        set: Instructions,
        k: &[f64; K],
        _stages: (A, B),
        careful: impl Fn([f64; I]) -> Result<[f64; O], Error> + Sync,
    ) -> Result<(), Error>
    where
        A: Kernel<K, I, X, P>,
        B: Kernel<K, P, W, O>,
    {
        let fast = |batch: &mut Batch<I, O>| {
            set.run(Staged::<A, B, K, I, X, P, W, O> { k, batch, stages: PhantomData })
        };
        self.share_out(&fast, &careful).map_or(Ok(()), |index| Err(Error::Point(index)))
    }

    fn count(&self) -> usize {
        self.outputs[0].len()
    }

    /// Computes every point, and returns the first that is refused.
    fn share_out(mut self, fast: Fast<I, O>, careful: Careful<I, O>) -> Option<usize> {
        #[cfg(feature = "parallel")]
        if self.count() > PARALLEL_POINTS && rayon::current_num_threads() > 1 {
            // Cutting between blocks keeps the caller's alignment.
            let half = (self.count() / 2).next_multiple_of(BLOCK);
            let inputs = self.inputs.each_mut().map(|column| column.split_off(half..).unwrap_or(column));
            let outputs =
                self.outputs.each_mut().map(|column| column.split_off_mut(half..).unwrap_or_default());
            let rest = Self { inputs, outputs };
            let (first, second) =
                rayon::join(|| self.share_out(fast, careful), || rest.share_out(fast, careful));
            return first.or(second.map(|index| half + index));
        }
        if fast(&mut self) { None } else { self.mend(careful) }
    }

    /// Computes again each point that has an output which is not finite.
    fn mend(&mut self, careful: Careful<I, O>) -> Option<usize> {
        let mut first_refused = None;
        for index in 0..self.count() {
            if self.outputs.iter().any(|column| !column[index].is_finite()) {
                let answer = careful(point(&self.inputs, index));
                first_refused = first_refused.or(answer.is_err().then_some(index));
                let values = answer.unwrap_or([f64::NAN; O]);
                self.outputs.iter_mut().zip(values).for_each(|(column, value)| column[index] = value);
            }
        }
        first_refused
    }
}

fn point<const I: usize>(inputs: &[&[f64]; I], index: usize) -> [f64; I] {
    inputs.map(|column| column[index.min(column.len() - 1)])
}

struct Staged<
    'a,
    'b,
    A,
    B,
    const K: usize,
    const I: usize,
    const X: usize,
    const P: usize,
    const W: usize,
    const O: usize,
> {
    k: &'a [f64; K],
    batch: &'a mut Batch<'b, I, O>,
    stages: PhantomData<(A, B)>,
}

/// One quantity for a block of points, on whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f64; BLOCK]);

impl<A, B, const K: usize, const I: usize, const X: usize, const P: usize, const W: usize, const O: usize> Job
    for Staged<'_, '_, A, B, K, I, X, P, W, O>
where
    A: Kernel<K, I, X, P>,
    B: Kernel<K, P, W, O>,
{
    type Output = bool;

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> bool {
        let (k, Batch { inputs, outputs }) = (self.k, self.batch);
        let (count, wide) = (outputs[0].len(), V::Wide::WIDTH);
        if V::WIDTH == 1 || count < wide {
            for index in 0..count {
                let output = B::unguarded(k, A::unguarded(k, point(inputs, index)));
                outputs.iter_mut().zip(output).for_each(|(column, value)| column[index] = value);
            }
            return false;
        }
        // Restating that the lengths are equal lets one bounds check serve every column.
        assert!(outputs.iter().all(|column| column.len() == count));
        let (mut rows, mut work, mut total) = ([Row([0.0; BLOCK]); P], [like; W], like.splat(0.0));
        let mut next = 0;
        while next < count {
            // The last points go in a vector that overlaps the one before.
            let start = next.min(count - wide);
            let length = BLOCK.min((count - start) / wide * wide);
            next = start + length;
            like.isolate(
                #[inline(always)]
                || first_stage::<_, A, K, I, X, P>(like.widen(), k, inputs, start..next, &mut rows),
            );
            for vector in 0..length / V::WIDTH {
                let at = vector % (BLOCK / V::WIDTH) * V::WIDTH;
                let (mut input, mut output) = ([like; P], [like; O]);
                for i in 0..P {
                    input[i] = like.load(&rows[i].0[at..]);
                }
                B::apply(like, k, &input, &mut work, &mut output);
                let mut sum = output[0];
                for i in 0..O {
                    output[i].store(&mut outputs[i][start + at..]);
                    sum = if i == 0 { sum } else { sum + output[i] };
                }
                total = total + sum;
            }
        }
        V::all(total.abs().below(like.splat(f64::INFINITY)))
    }
}

#[inline(always)]
fn first_stage<
    V: Lane,
    A: Kernel<K, I, X, P>,
    const K: usize,
    const I: usize,
    const X: usize,
    const P: usize,
>(
    like: V,
    k: &[f64; K],
    inputs: &[&[f64]; I],
    points: Range<usize>,
    rows: &mut [Row; P],
) {
    for vector in 0..points.len() / V::WIDTH {
        let at = vector % (BLOCK / V::WIDTH) * V::WIDTH;
        let mut input = [like; I];
        for i in 0..I {
            input[i] = if let [shared] = inputs[i] {
                like.splat(*shared)
            } else {
                like.load(&inputs[i][points.start + at..])
            };
        }
        let output = A::outputs(like, k, input);
        for i in 0..P {
            output[i].store(&mut rows[i].0[at..]);
        }
    }
}

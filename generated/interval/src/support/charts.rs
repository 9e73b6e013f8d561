//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart, its tangents and the density, on a box: 2 operations.
pub struct Chart0;

impl Kernel<0, 1, 0, 5> for Chart0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 5]) {
        let x = input[0];
        output[2] = (x + 1.0) * 0.6666666666666666; // factor
        output[0] = x; // x[0]
        output[1] = like.splat(1.0); // tangents[0][0]
        output[3] = like.splat(0.0); // exponent
        output[4] = like.splat(0.0); // slopes[0]
    }
}

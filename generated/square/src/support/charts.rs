//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart, its tangents and the density, on a box: 5 operations.
pub struct Chart0;

impl Kernel<0, 3, 0, 10> for Chart0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
        let u = input[1];
        let v = input[2];
        output[6] = (v * u).fma(0.3333333333333333, u.fma(0.5, 1.0)); // factor
        output[0] = u; // x[0]
        output[1] = v; // x[1]
        output[2] = like.splat(1.0); // tangents[0][0]
        output[3] = like.splat(0.0); // tangents[0][1]
        output[4] = like.splat(0.0); // tangents[1][0]
        output[5] = like.splat(1.0); // tangents[1][1]
        output[7] = like.splat(0.0); // exponent
        output[8] = like.splat(0.0); // slopes[0]
        output[9] = like.splat(0.0); // slopes[1]
    }
}

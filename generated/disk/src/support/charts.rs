//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart, its tangents and the density, on a box: 5 operations.
pub struct Chart0;

impl Kernel<0, 3, 0, 10> for Chart0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
        let r_ = input[1];
        let t = input[2];
        let (sin_1, cos_2) = t.sin_cos();
        output[3] = sin_1; // tangents[0][1]
        output[2] = cos_2; // tangents[0][0]
        let v_3 = cos_2 * r_;
        output[0] = v_3; // x[0]
        output[5] = v_3; // tangents[1][1]
        let v_4 = -(sin_1 * r_);
        output[1] = -v_4; // x[1]
        output[4] = v_4; // tangents[1][0]
        output[6] = v_3.fma(0.5, 1.0); // factor
        output[7] = like.splat(0.0); // exponent
        output[8] = like.splat(0.0); // slopes[0]
        output[9] = like.splat(0.0); // slopes[1]
    }
}

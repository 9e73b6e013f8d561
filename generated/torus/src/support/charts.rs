//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart, its tangents and the density, on a box: 13 operations.
pub struct Chart0;

impl Kernel<0, 4, 0, 13> for Chart0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 13]) {
        let r = input[0];
        let r_ = input[1];
        let u = input[2];
        let v = input[3];
        let (sin_1, cos_2) = u.sin_cos();
        let (sin_3, cos_4) = v.sin_cos();
        let v_5 = cos_4 * r_;
        output[8] = v_5; // tangents[1][2]
        let v_6 = -(sin_3 * r_);
        output[2] = -v_6; // x[2]
        let v_7 = r + v_5;
        output[6] = v_6 * cos_2; // tangents[1][0]
        output[7] = v_6 * sin_1; // tangents[1][1]
        let v_8 = cos_2 * v_7;
        output[0] = v_8; // x[0]
        output[4] = v_8; // tangents[0][1]
        let v_9 = -(sin_1 * v_7);
        output[1] = -v_9; // x[1]
        output[3] = v_9; // tangents[0][0]
        output[9] = v_6.fma(-0.3333333333333333, v_8.fma(0.2, 1.0)); // factor
        output[5] = like.splat(0.0); // tangents[0][2]
        output[10] = like.splat(0.0); // exponent
        output[11] = like.splat(0.0); // slopes[0]
        output[12] = like.splat(0.0); // slopes[1]
    }
}

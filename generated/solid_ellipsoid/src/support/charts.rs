//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart, its tangents and the density, on a box: 27 operations.
pub struct Chart0;

impl Kernel<0, 6, 0, 17> for Chart0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 17]) {
        let a = input[0];
        let b = input[1];
        let c = input[2];
        let r = input[3];
        let theta = input[4];
        let phi = input[5];
        let (sin_1, cos_2) = phi.sin_cos();
        let (sin_3, cos_4) = theta.sin_cos();
        let v_5 = r * a;
        let v_6 = r * b;
        let v_7 = r * c;
        output[5] = c * cos_4; // tangents[0][2]
        let v_8 = sin_3 * v_5;
        let v_9 = sin_3 * v_6;
        output[2] = cos_4 * v_7; // x[2]
        output[3] = a * sin_3 * cos_2; // tangents[0][0]
        output[4] = b * sin_3 * sin_1; // tangents[0][1]
        output[8] = -(sin_3 * v_7); // tangents[1][2]
        output[0] = cos_2 * v_8; // x[0]
        output[1] = sin_1 * v_9; // x[1]
        output[9] = -(sin_1 * v_8); // tangents[2][0]
        output[10] = cos_2 * v_9; // tangents[2][1]
        output[6] = cos_4 * v_5 * cos_2; // tangents[1][0]
        output[7] = cos_4 * v_6 * sin_1; // tangents[1][1]
        let v_10 = b * (a * (like.splat(4.0) * 3.141592653589793));
        output[12] = like.splat(3.0) / (c * v_10); // factor
        output[11] = like.splat(0.0); // tangents[2][2]
        output[13] = like.splat(0.0); // exponent
        output[14] = like.splat(0.0); // slopes[0]
        output[15] = like.splat(0.0); // slopes[1]
        output[16] = like.splat(0.0); // slopes[2]
    }
}

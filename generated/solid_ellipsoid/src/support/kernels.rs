//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart and the density: 15 operations.
pub struct Locate0;

impl Kernel<0, 6, 0, 4> for Locate0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 4]) {
        let a = input[0];
        let b = input[1];
        let c = input[2];
        let r = input[3];
        let theta = input[4];
        let phi = input[5];
        let (sin_1, cos_2) = phi.sin_cos();
        let (sin_3, cos_4) = theta.sin_cos();
        output[2] = cos_4 * (r * c); // x[2]
        output[0] = cos_2 * (sin_3 * (r * a)); // x[0]
        output[1] = sin_1 * (sin_3 * (r * b)); // x[1]
        let v_5 = b * (a * (like.splat(4.0) * 3.141592653589793));
        output[3] = like.splat(3.0) / (c * v_5); // density
    }
}

/// The range of each coordinate: 1 operations.
pub struct Bounds0;

impl Kernel<0, 6, 0, 6> for Bounds0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 6]) {
        output[5] = like.splat(2.0) * 3.141592653589793; // phi_max
        output[0] = like.splat(0.0); // r_min
        output[1] = like.splat(1.0); // r_max
        output[2] = like.splat(0.0); // theta_min
        output[3] = like.splat(3.141592653589793); // theta_max
        output[4] = like.splat(0.0); // phi_min
    }
}

/// The chart's tangents: 19 operations.
pub struct Tangents0;

impl Kernel<0, 6, 0, 9> for Tangents0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 9]) {
        let a = input[0];
        let b = input[1];
        let c = input[2];
        let r = input[3];
        let theta = input[4];
        let phi = input[5];
        let (sin_1, cos_2) = phi.sin_cos();
        let (sin_3, cos_4) = theta.sin_cos();
        output[2] = cos_4 * c; // slope[2]
        let v_5 = r * a;
        let v_6 = r * b;
        output[0] = cos_2 * (sin_3 * a); // slope[0]
        output[1] = sin_1 * (sin_3 * b); // slope[1]
        output[5] = -(sin_3 * (r * c)); // slope[5]
        output[3] = cos_2 * (cos_4 * v_5); // slope[3]
        output[4] = sin_1 * (cos_4 * v_6); // slope[4]
        output[6] = -(sin_1 * (sin_3 * v_5)); // slope[6]
        output[7] = cos_2 * (sin_3 * v_6); // slope[7]
        output[8] = like.splat(0.0); // slope[8]
    }
}

/// What must not be negative: 6 operations.
pub struct Margins0;

impl Kernel<0, 6, 0, 4> for Margins0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 4]) {
        let a = input[0];
        let b = input[1];
        let c = input[2];
        output[3] = like.splat(2.0) * 3.141592653589793; // margin[3]
        let v_1 = b * (a * (like.splat(4.0) * 3.141592653589793));
        output[0] = like.splat(3.0) / (c * v_1); // margin[0]
        output[1] = like.splat(1.0); // margin[1]
        output[2] = like.splat(3.141592653589793); // margin[2]
    }
}

/// The two sides of each premise: 0 operations.
pub struct Premises0;

impl Kernel<0, 6, 0, 0> for Premises0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], _input: &[V; 6], _work: &mut [V; 0], _output: &mut [V; 0]) {
    }
}

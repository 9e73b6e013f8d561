//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart and the density: 11 operations.
pub struct Locate0;

impl Kernel<0, 4, 0, 4> for Locate0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 4]) {
        let r = input[0];
        let r_ = input[1];
        let u = input[2];
        let v = input[3];
        let (sin_1, cos_2) = u.sin_cos();
        let (sin_3, cos_4) = v.sin_cos();
        let v_5 = cos_4.fma(r_, r);
        let v_6 = sin_3 * r_;
        output[2] = v_6; // x[2]
        let v_7 = cos_2 * v_5;
        output[0] = v_7; // x[0]
        output[1] = sin_1 * v_5; // x[1]
        output[3] = v_6.fma(0.3333333333333333, v_7.fma(0.2, 1.0)); // density
    }
}

/// The range of each coordinate: 1 operations.
pub struct Bounds0;

impl Kernel<0, 4, 0, 4> for Bounds0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 4]) {
        let v_1 = like.splat(2.0) * 3.141592653589793;
        output[1] = v_1; // u_max
        output[3] = v_1; // v_max
        output[0] = like.splat(0.0); // u_min
        output[2] = like.splat(0.0); // v_min
    }
}

/// The chart's tangents: 9 operations.
pub struct Tangents0;

impl Kernel<0, 4, 0, 6> for Tangents0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 6]) {
        let r = input[0];
        let r_ = input[1];
        let u = input[2];
        let v = input[3];
        let (sin_1, cos_2) = u.sin_cos();
        let (sin_3, cos_4) = v.sin_cos();
        let v_5 = cos_4 * r_;
        output[5] = v_5; // slope[5]
        let v_6 = sin_3 * r_;
        let v_7 = r + v_5;
        output[3] = -(cos_2 * v_6); // slope[3]
        output[4] = -(sin_1 * v_6); // slope[4]
        output[0] = -(sin_1 * v_7); // slope[0]
        output[1] = cos_2 * v_7; // slope[1]
        output[2] = like.splat(0.0); // slope[2]
    }
}

/// What must not be negative: 11 operations.
pub struct Margins0;

impl Kernel<0, 4, 0, 3> for Margins0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 3]) {
        let r = input[0];
        let r_ = input[1];
        let u = input[2];
        let v = input[3];
        let (_, cos_1) = u.sin_cos();
        let (sin_2, cos_3) = v.sin_cos();
        let v_4 = like.splat(2.0) * 3.141592653589793;
        output[1] = v_4; // margin[1]
        output[2] = v_4; // margin[2]
        output[0] = (sin_2 * r_).fma(0.3333333333333333, (cos_1 * cos_3.fma(r_, r)).fma(0.2, 1.0)); // margin[0]
    }
}

/// The two sides of each premise: 0 operations.
pub struct Premises0;

impl Kernel<0, 4, 0, 0> for Premises0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], _input: &[V; 4], _work: &mut [V; 0], _output: &mut [V; 0]) {
    }
}

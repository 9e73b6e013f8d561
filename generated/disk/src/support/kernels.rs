//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart and the density: 5 operations.
pub struct Locate0;

impl Kernel<0, 3, 0, 3> for Locate0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 3]) {
        let r_ = input[1];
        let t = input[2];
        let (sin_1, cos_2) = t.sin_cos();
        let v_3 = cos_2 * r_;
        output[0] = v_3; // x[0]
        output[1] = sin_1 * r_; // x[1]
        output[2] = v_3.fma(0.5, 1.0); // density
    }
}

/// The range of each coordinate: 1 operations.
pub struct Bounds0;

impl Kernel<0, 3, 0, 4> for Bounds0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 4]) {
        let r = input[0];
        output[3] = like.splat(2.0) * 3.141592653589793; // t_max
        output[0] = like.splat(0.0); // r_min
        output[1] = r; // r_max
        output[2] = like.splat(0.0); // t_min
    }
}

/// The chart's tangents: 3 operations.
pub struct Tangents0;

impl Kernel<0, 3, 0, 4> for Tangents0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 4]) {
        let r_ = input[1];
        let t = input[2];
        let (sin_1, cos_2) = t.sin_cos();
        output[1] = sin_1; // slope[1]
        output[0] = cos_2; // slope[0]
        output[2] = -(sin_1 * r_); // slope[2]
        output[3] = cos_2 * r_; // slope[3]
    }
}

/// What must not be negative: 5 operations.
pub struct Margins0;

impl Kernel<0, 3, 0, 3> for Margins0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 3]) {
        let r = input[0];
        let r_ = input[1];
        let t = input[2];
        let (_, cos_1) = t.sin_cos();
        output[2] = like.splat(2.0) * 3.141592653589793; // margin[2]
        output[0] = (cos_1 * r_).fma(0.5, 1.0); // margin[0]
        output[1] = r; // margin[1]
    }
}

/// The two sides of each premise: 0 operations.
pub struct Premises0;

impl Kernel<0, 3, 0, 0> for Premises0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], _input: &[V; 3], _work: &mut [V; 0], _output: &mut [V; 0]) {
    }
}

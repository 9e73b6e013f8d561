//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart and the density: 5 operations.
pub struct Locate0;

impl Kernel<0, 3, 0, 3> for Locate0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 3]) {
        let u = input[1];
        let v = input[2];
        output[2] = (v * u).fma(0.3333333333333333, u.fma(0.5, 1.0)); // density
        output[0] = u; // x[0]
        output[1] = v; // x[1]
    }
}

/// The range of each coordinate: 0 operations.
pub struct Bounds0;

impl Kernel<0, 3, 0, 4> for Bounds0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 4]) {
        let a = input[0];
        output[0] = like.splat(0.0); // u_min
        output[1] = a; // u_max
        output[2] = like.splat(0.0); // v_min
        output[3] = a; // v_max
    }
}

/// The chart's tangents: 0 operations.
pub struct Tangents0;

impl Kernel<0, 3, 0, 4> for Tangents0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 4]) {
        output[0] = like.splat(1.0); // slope[0]
        output[1] = like.splat(0.0); // slope[1]
        output[2] = like.splat(0.0); // slope[2]
        output[3] = like.splat(1.0); // slope[3]
    }
}

/// What must not be negative: 5 operations.
pub struct Margins0;

impl Kernel<0, 3, 0, 3> for Margins0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 3]) {
        let a = input[0];
        let u = input[1];
        let v = input[2];
        output[0] = (v * u).fma(0.3333333333333333, u.fma(0.5, 1.0)); // margin[0]
        output[1] = a; // margin[1]
        output[2] = a; // margin[2]
    }
}

/// The two sides of each premise: 0 operations.
pub struct Premises0;

impl Kernel<0, 3, 0, 0> for Premises0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], _input: &[V; 3], _work: &mut [V; 0], _output: &mut [V; 0]) {
    }
}

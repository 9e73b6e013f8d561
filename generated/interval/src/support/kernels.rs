//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// The chart and the density: 2 operations.
pub struct Locate0;

impl Kernel<0, 1, 0, 2> for Locate0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        let x = input[0];
        output[1] = (x + 1.0) * 0.6666666666666666; // density
        output[0] = x; // x[0]
    }
}

/// The range of each coordinate: 0 operations.
pub struct Bounds0;

impl Kernel<0, 1, 0, 2> for Bounds0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        output[0] = like.splat(0.0); // x_min
        output[1] = like.splat(1.0); // x_max
    }
}

/// The chart's tangents: 0 operations.
pub struct Tangents0;

impl Kernel<0, 1, 0, 1> for Tangents0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 1]) {
        output[0] = like.splat(1.0); // slope[0]
    }
}

/// What must not be negative: 2 operations.
pub struct Margins0;

impl Kernel<0, 1, 0, 2> for Margins0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        let x = input[0];
        output[0] = (x + 1.0) * 0.6666666666666666; // margin[0]
        output[1] = like.splat(1.0); // margin[1]
    }
}

/// The two sides of each premise: 0 operations.
pub struct Premises0;

impl Kernel<0, 1, 0, 0> for Premises0 {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 0], _input: &[V; 1], _work: &mut [V; 0], _output: &mut [V; 0]) {
    }
}

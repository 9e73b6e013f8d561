//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use crate::runtime::kernel::Kernel;
use crate::runtime::lane::Lane;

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

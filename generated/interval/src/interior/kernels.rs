//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 18 operations.
pub struct Prologue;

impl Kernel<0, 1, 0, 5> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 5]) {
        let log_scale = input[0];
        let v_1 = like.splat(0.31).fma(0.6666666666666666, 0.6666666666666666);
        let v_2 = like.splat(0.77).fma(0.6666666666666666, 0.6666666666666666);
        let v_3 = (like.splat(1.0) + 0.31) * 0.6666666666666666;
        let v_4 = (like.splat(1.0) + 0.77) * 0.6666666666666666;
        let v_5 = (like.splat(2.0) * 3.141592653589793).pow(like.splat(0.5));
        let v_6 = v_2.fma(v_2, v_1 * v_1);
        output[4] = v_6;
        output[3] = v_4.fma(v_4, v_3 * v_3);
        output[1] = -(v_6 * 2.25);
        output[2] = v_5 * 0.6666666666666666;
        output[0] = log_scale;
    }
}

/// The point and its frame: 3 operations.
pub struct Frame;

impl Kernel<5, 1, 0, 2> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 5], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        let x = input[0];
        output[0] = x.provided(x).provided(-(x - 1.0)); // x[0]
        output[1] = like.splat(1.0); // vectors[0][0]
    }
}

/// Every coefficient: 14 operations.
pub struct Coefficients;

impl Kernel<5, 1, 0, 25> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 5], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 25]) {
        let x = input[0];
        let v_1 = x + 1.0;
        let v_2 = x.fma(0.6666666666666666, 0.6666666666666666);
        let v_3 = like.splat(0.6666666666666666) / v_2;
        output[7] = like.splat(0.6666666666666666) / (v_1 * 0.6666666666666666); // S_1[0]
        output[13] = -(v_3 * v_3); // H_2[0][0]
        let v_4 = ((v_1 * k[2]).ln() + k[0]).provided(x).provided(-(x - 1.0));
        output[1] = v_4; // L_0
        output[0] = v_4.exp(); // C_0
        output[2] = like.splat(0.0); // S_0[0]
        output[3] = like.splat(0.0); // H_0[0][0]
        output[4] = like.splat(0.0); // Sdot_0[0]
        output[5] = like.splat(0.0); // C_1
        output[6] = like.splat(0.0); // L_1
        output[8] = like.splat(0.0); // H_1[0][0]
        output[9] = like.splat(0.0); // Sdot_1[0]
        output[10] = like.splat(0.0); // C_2
        output[11] = like.splat(0.0); // L_2
        output[12] = like.splat(0.0); // S_2[0]
        output[14] = like.splat(0.0); // Sdot_2[0]
        output[15] = like.splat(0.0); // C_3
        output[16] = like.splat(0.0); // L_3
        output[17] = like.splat(0.0); // S_3[0]
        output[18] = like.splat(0.0); // H_3[0][0]
        output[19] = like.splat(0.0); // Sdot_3[0]
        output[20] = like.splat(0.0); // C_4
        output[21] = like.splat(0.0); // L_4
        output[22] = like.splat(0.0); // S_4[0]
        output[23] = like.splat(0.0); // H_4[0][0]
        output[24] = like.splat(0.0); // Sdot_4[0]
    }
}

/// NaN where terms of the coefficients may cancel: 9 operations.
pub struct Sure;

impl Kernel<5, 1, 0, 1> for Sure {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 5], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 1]) {
        let x = input[0];
        let v_1 = ((x + 1.0) * 0.6666666666666666).recip();
        let v_2 = v_1 * v_1;
        output[0] = like.splat(1.0).provided(v_2.fma(-k[4], v_2.fma(-k[3], 4310.0)));
    }
}

/// The special functions that [`SeriesRest`] needs: 3 operations.
pub struct SeriesStart;

impl Kernel<5, 2, 0, 4> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 5], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 4]) {
        let x = input[0];
        let sigma = input[1];
        let v_1 = x.fma(0.6666666666666666, 0.6666666666666666);
        output[0] = v_1; // v0
        output[3] = like.splat(0.6666666666666666) / v_1; // v3
        output[1] = x; // x
        output[2] = sigma; // sigma
    }
}

/// The log density, the score and the Hessian, summed: 10 operations.
pub struct SeriesRest;

impl Kernel<5, 4, 0, 3> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 5], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 3]) {
        let v0 = input[0];
        let x = input[1];
        let sigma = input[2];
        let v3 = input[3];
        let v_1 = v3 * v3;
        output[2] = -v_1; // hessian[0][0]
        let v_2 = (v0.ln() + k[0]).provided(x).provided(-(x - 1.0));
        output[0] = v_2.provided(sigma).provided(v_1.fma(k[1], 4310.0)); // log p
        output[1] = v3; // score[0]
    }
}

/// The special functions that [`ScoreRest`] needs: 3 operations.
pub struct ScoreStart;

impl Kernel<5, 2, 0, 4> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 5], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 4]) {
        let x = input[0];
        let sigma = input[1];
        let v_1 = x.fma(0.6666666666666666, 0.6666666666666666);
        output[0] = v_1; // v0
        output[3] = like.splat(0.6666666666666666) / v_1; // v3
        output[1] = x; // x
        output[2] = sigma; // sigma
    }
}

/// The log density and the score, summed: 10 operations.
pub struct ScoreRest;

impl Kernel<5, 4, 0, 2> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 5], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 2]) {
        let v0 = input[0];
        let x = input[1];
        let sigma = input[2];
        let v3 = input[3];
        let v_1 = (v0.ln() + k[0]).provided(x).provided(-(x - 1.0));
        output[0] = v_1.provided(sigma).provided((v3 * v3).fma(k[1], 4310.0)); // log p
        output[1] = v3; // score[0]
    }
}

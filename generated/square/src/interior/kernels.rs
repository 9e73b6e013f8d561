//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 29 operations.
pub struct Prologue;

impl Kernel<0, 2, 0, 5> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 5]) {
        let a = input[0];
        let log_scale = input[1];
        let v_1 = a * 0.31;
        let v_2 = a * 0.77;
        output[3] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        let v_3 = v_1.fma(v_1.fma(0.3333333333333333, 0.5), 1.0);
        let v_4 = v_2.fma(v_2.fma(0.3333333333333333, 0.5), 1.0);
        let v_5 = (v_1 * v_1).fma(0.3333333333333333, v_1.fma(0.5, 1.0));
        let v_6 = (v_2 * v_2).fma(0.3333333333333333, v_2.fma(0.5, 1.0));
        output[4] = v_6.fma(v_6, v_5 * v_5);
        output[2] = -(v_4.fma(v_4, v_3 * v_3) * 3.0);
        output[0] = log_scale;
        output[1] = a;
    }
}

/// The point and its frame: 6 operations.
pub struct Frame;

impl Kernel<5, 2, 0, 6> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 5], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 6]) {
        let u = input[0];
        let v = input[1];
        let v_1 = u.provided(u).provided(-(u - k[1])).provided(v);
        output[0] = v_1.provided(-(v - k[1])); // x[0]
        output[1] = v; // x[1]
        output[2] = like.splat(1.0); // vectors[0][0]
        output[3] = like.splat(0.0); // vectors[0][1]
        output[4] = like.splat(0.0); // vectors[1][0]
        output[5] = like.splat(1.0); // vectors[1][1]
    }
}

/// Every coefficient: 26 operations.
pub struct Coefficients;

impl Kernel<5, 2, 0, 27> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 5], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 27]) {
        let u = input[0];
        let v = input[1];
        let v_1 = u * 0.5;
        let v_2 = (u * v).fma(0.3333333333333333, v_1 + 1.0);
        let v_3 = v_2.recip();
        let v_4 = v_3 * v.fma(0.3333333333333333, 0.5);
        output[11] = v_4; // S_1[0]
        let v_5 = v_3 * (v_1 * 0.6666666666666666);
        output[12] = v_5; // S_1[1]
        output[22] = -(v_4 * v_4); // H_2[0][0]
        output[24] = -(v_5 * v_5); // H_2[1][1]
        output[23] = v_4.fma(-v_5, v_3 * 0.3333333333333333); // H_2[0][1]
        let v_6 = ((v_2 * k[3]).ln() + k[0]).provided(u).provided(-(u - k[1]));
        let v_7 = v_6.provided(v).provided(-(v - k[1]));
        output[1] = v_7; // L_0
        output[0] = v_7.exp(); // C_0
        output[2] = like.splat(0.0); // S_0[0]
        output[3] = like.splat(0.0); // S_0[1]
        output[4] = like.splat(0.0); // H_0[0][0]
        output[5] = like.splat(0.0); // H_0[0][1]
        output[6] = like.splat(0.0); // H_0[1][1]
        output[7] = like.splat(0.0); // Sdot_0[0]
        output[8] = like.splat(0.0); // Sdot_0[1]
        output[9] = like.splat(0.0); // C_1
        output[10] = like.splat(0.0); // L_1
        output[13] = like.splat(0.0); // H_1[0][0]
        output[14] = like.splat(0.0); // H_1[0][1]
        output[15] = like.splat(0.0); // H_1[1][1]
        output[16] = like.splat(0.0); // Sdot_1[0]
        output[17] = like.splat(0.0); // Sdot_1[1]
        output[18] = like.splat(0.0); // C_2
        output[19] = like.splat(0.0); // L_2
        output[20] = like.splat(0.0); // S_2[0]
        output[21] = like.splat(0.0); // S_2[1]
        output[25] = like.splat(0.0); // Sdot_2[0]
        output[26] = like.splat(0.0); // Sdot_2[1]
    }
}

/// NaN where terms of the coefficients may cancel: 10 operations.
pub struct Sure;

impl Kernel<5, 2, 0, 1> for Sure {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 5], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 1]) {
        let u = input[0];
        let v = input[1];
        let v_1 = (u * v).fma(0.3333333333333333, u.fma(0.5, 1.0));
        let v_2 = v_1.recip();
        output[0] = like.splat(1.0).provided((v_2 * v_2).fma(-k[4], 200000.0));
    }
}

/// The special functions that [`SeriesRest`] needs: 5 operations.
pub struct SeriesStart;

impl Kernel<5, 3, 0, 6> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 5], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 6]) {
        let u = input[0];
        let v = input[1];
        let sigma = input[2];
        let v_1 = v.fma(0.3333333333333333, 0.5);
        output[5] = v_1; // v5
        let v_2 = u.fma(v_1, 1.0);
        output[0] = v_2; // v0
        output[4] = v_2.recip(); // v4
        output[1] = u; // u
        output[2] = v; // v2
        output[3] = sigma; // sigma
    }
}

/// The log density, the score and the Hessian, summed: 20 operations.
pub struct SeriesRest;

impl Kernel<5, 6, 0, 6> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 5], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 6]) {
        let v0 = input[0];
        let u = input[1];
        let v2 = input[2];
        let sigma = input[3];
        let v4 = input[4];
        let v5 = input[5];
        let v_1 = v5 * v4;
        output[1] = v_1; // score[0]
        output[3] = -(v_1 * v_1); // hessian[0][0]
        let v_2 = u * v4 * 0.3333333333333333;
        output[2] = v_2; // score[1]
        let v_3 = v_1.fma(-v_2, v4 * 0.3333333333333333);
        output[4] = v_3; // hessian[0][1]
        output[5] = -(v_2 * v_2); // hessian[1][1]
        let v_4 = (v0.ln() + k[0]).provided(u).provided(-(u - k[1]));
        let v_5 = v_4.provided(v2).provided(-(v2 - k[1])).provided(sigma);
        output[0] = v_5.provided(v_3.fma(k[2], 200000.0)); // log p
    }
}

/// The special functions that [`ScoreRest`] needs: 5 operations.
pub struct ScoreStart;

impl Kernel<5, 3, 0, 6> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 5], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 6]) {
        let u = input[0];
        let v = input[1];
        let sigma = input[2];
        let v_1 = v.fma(0.3333333333333333, 0.5);
        output[5] = v_1; // v5
        let v_2 = u.fma(v_1, 1.0);
        output[0] = v_2; // v0
        output[4] = v_2.recip(); // v4
        output[1] = u; // u
        output[2] = v; // v2
        output[3] = sigma; // sigma
    }
}

/// The log density and the score, summed: 18 operations.
pub struct ScoreRest;

impl Kernel<5, 6, 0, 3> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 5], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 3]) {
        let v0 = input[0];
        let u = input[1];
        let v2 = input[2];
        let sigma = input[3];
        let v4 = input[4];
        let v5 = input[5];
        let v_1 = v5 * v4;
        output[1] = v_1; // score[0]
        let v_2 = u * v4 * 0.3333333333333333;
        output[2] = v_2; // score[1]
        let v_3 = v_1.fma(-v_2, v4 * 0.3333333333333333).fma(k[2], 200000.0);
        let v_4 = (v0.ln() + k[0]).provided(u).provided(-(u - k[1]));
        let v_5 = v_4.provided(v2).provided(-(v2 - k[1])).provided(sigma);
        output[0] = v_5.provided(v_3); // log p
    }
}

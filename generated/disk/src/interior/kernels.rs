//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 35 operations.
pub struct Prologue;

impl Kernel<0, 2, 0, 6> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 6]) {
        let r = input[0];
        let log_scale = input[1];
        let v_1 = r + 1.0;
        let v_2 = r * 0.4371;
        let v_3 = like.splat(2.0) * 3.141592653589793;
        let v_4 = v_2 / v_1;
        output[4] = v_3.pow(like.splat(1.0));
        let (_, cos_5) = (v_3 * 0.31).sin_cos();
        let (_, cos_6) = (v_3 * 0.77).sin_cos();
        let v_7 = (r * 0.31 * cos_5).fma(0.5, 1.0);
        let v_8 = (r * 0.77 * cos_6).fma(0.5, 1.0);
        let v_9 = v_1.recip().fma(-v_2, r);
        let v_10 = -(v_4 - 0.4371);
        let v_11 = v_8.fma(v_8, v_7 * v_7);
        output[5] = v_11;
        output[3] = v_11 * 8.0;
        let v_12 = v_9 - (v_10 + v_10.abs()).fma(0.5, v_4);
        output[2] = (v_12 + v_12.abs()).fma(-0.5, v_9).sign();
        output[0] = log_scale;
        output[1] = r;
    }
}

/// The point and its frame: 10 operations.
pub struct Frame;

impl Kernel<6, 2, 0, 6> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 6], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 6]) {
        let r = input[0];
        let t = input[1];
        let (sin_1, cos_2) = t.sin_cos();
        output[3] = sin_1; // vectors[0][1]
        output[2] = cos_2; // vectors[0][0]
        output[1] = r * sin_1; // x[1]
        output[4] = -(sin_1 * k[2]); // vectors[1][0]
        output[5] = cos_2 * k[2]; // vectors[1][1]
        let v_3 = (r * cos_2).provided(r).provided(-(r - k[1]));
        output[0] = v_3.provided(r * k[2]); // x[0]
    }
}

/// Every coefficient: 25 operations.
pub struct Coefficients;

impl Kernel<6, 2, 0, 27> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 6], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 27]) {
        let r = input[0];
        let t = input[1];
        let (sin_1, cos_2) = t.sin_cos();
        let v_3 = -(sin_1 * k[2]);
        let v_4 = (r * cos_2).fma(0.5, 1.0);
        let v_5 = v_4.recip();
        let v_6 = v_5 * (cos_2 * 0.5);
        let v_7 = v_5 * (v_3 * 0.5);
        let v_8 = ((v_4 * k[4]).ln() + k[0]).provided(r).provided(-(r - k[1]));
        output[11] = v_7.fma(v_3, v_6 * cos_2); // S_1[0]
        output[22] = -v_7.fma(v_7, v_6 * v_6); // H_2[0][0]
        let v_9 = v_8.provided(r * k[2]);
        output[1] = v_9; // L_0
        output[0] = v_9.exp(); // C_0
        output[2] = like.splat(0.0); // S_0[0]
        output[3] = like.splat(0.0); // S_0[1]
        output[4] = like.splat(0.0); // H_0[0][0]
        output[5] = like.splat(0.0); // H_0[0][1]
        output[6] = like.splat(0.0); // H_0[1][1]
        output[7] = like.splat(0.0); // Sdot_0[0]
        output[8] = like.splat(0.0); // Sdot_0[1]
        output[9] = like.splat(0.0); // C_1
        output[10] = like.splat(0.0); // L_1
        output[12] = like.splat(0.0); // S_1[1]
        output[13] = like.splat(0.0); // H_1[0][0]
        output[14] = like.splat(0.0); // H_1[0][1]
        output[15] = like.splat(0.0); // H_1[1][1]
        output[16] = like.splat(0.0); // Sdot_1[0]
        output[17] = like.splat(0.0); // Sdot_1[1]
        output[18] = like.splat(0.0); // C_2
        output[19] = like.splat(0.0); // L_2
        output[20] = like.splat(0.0); // S_2[0]
        output[21] = like.splat(0.0); // S_2[1]
        output[23] = like.splat(0.0); // H_2[0][1]
        output[24] = like.splat(0.0); // H_2[1][1]
        output[25] = like.splat(0.0); // Sdot_2[0]
        output[26] = like.splat(0.0); // Sdot_2[1]
    }
}

/// NaN where terms of the coefficients may cancel: 9 operations.
pub struct Sure;

impl Kernel<6, 2, 0, 1> for Sure {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 6], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 1]) {
        let r = input[0];
        let t = input[1];
        let (_, cos_1) = t.sin_cos();
        let v_2 = (r * cos_1).fma(0.5, 1.0).recip();
        output[0] = like.splat(1.0).provided((v_2 * v_2).fma(-k[5], 200000.0));
    }
}

/// The special functions that [`SeriesRest`] needs: 5 operations.
pub struct SeriesStart;

impl Kernel<6, 3, 0, 6> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 6], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 6]) {
        let r = input[0];
        let t = input[1];
        let sigma = input[2];
        let (sin_1, cos_2) = t.sin_cos();
        output[5] = sin_1; // sin
        output[3] = cos_2; // cos
        let v_3 = (r * cos_2).fma(0.5, 1.0);
        output[0] = v_3; // v0
        output[4] = v_3.recip(); // v4
        output[1] = r; // r
        output[2] = sigma; // sigma
    }
}

/// The log density, the score and the Hessian, summed: 27 operations.
pub struct SeriesRest;

impl Kernel<6, 6, 0, 6> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 6], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 6]) {
        let v0 = input[0];
        let r = input[1];
        let sigma = input[2];
        let cos = input[3];
        let v4 = input[4];
        let sin = input[5];
        let v_1 = -(sin * k[2]);
        let v_2 = v4 * (cos * 0.5);
        let v_3 = v4 * (v_1 * 0.5);
        output[1] = v_3.fma(v_1, v_2 * cos); // score[0]
        output[3] = -v_3.fma(v_3, v_2 * v_2); // hessian[0][0]
        let v_4 = (v0.ln() + k[0]).provided(r).provided(-(r - k[1]));
        let v_5 = (v_3 * 0.5).fma(-v_3, -(v_2 * 0.5 * v_2)).fma(k[3], 200000.0);
        output[0] = v_4.provided(r * k[2]).provided(sigma).provided(v_5); // log p
        output[2] = like.splat(0.0); // score[1]
        output[4] = like.splat(0.0); // hessian[0][1]
        output[5] = like.splat(0.0); // hessian[1][1]
    }
}

/// The special functions that [`ScoreRest`] needs: 5 operations.
pub struct ScoreStart;

impl Kernel<6, 3, 0, 6> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 6], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 6]) {
        let r = input[0];
        let t = input[1];
        let sigma = input[2];
        let (sin_1, cos_2) = t.sin_cos();
        output[5] = sin_1; // sin
        output[3] = cos_2; // cos
        let v_3 = (r * cos_2).fma(0.5, 1.0);
        output[0] = v_3; // v0
        output[4] = v_3.recip(); // v4
        output[1] = r; // r
        output[2] = sigma; // sigma
    }
}

/// The log density and the score, summed: 24 operations.
pub struct ScoreRest;

impl Kernel<6, 6, 0, 3> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 6], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 3]) {
        let v0 = input[0];
        let r = input[1];
        let sigma = input[2];
        let cos = input[3];
        let v4 = input[4];
        let sin = input[5];
        let v_1 = -(sin * k[2]);
        let v_2 = v4 * (cos * 0.5);
        let v_3 = v4 * (v_1 * 0.5);
        output[1] = v_3.fma(v_1, v_2 * cos); // score[0]
        let v_4 = (v0.ln() + k[0]).provided(r).provided(-(r - k[1]));
        let v_5 = (v_3 * 0.5).fma(-v_3, -(v_2 * 0.5 * v_2)).fma(k[3], 200000.0);
        output[0] = v_4.provided(r * k[2]).provided(sigma).provided(v_5); // log p
        output[2] = like.splat(0.0); // score[1]
    }
}

//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::cone::corner::corner;
use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 23 operations.
pub struct Prologue;

impl Kernel<0, 2, 0, 8> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 8]) {
        let a = input[0];
        let log_scale = input[1];
        let v_1 = a.fma(0.5, 1.0);
        output[1] = v_1;
        let v_2 = a * 0.3333333333333333;
        output[2] = v_2;
        let v_3 = a * 0.31;
        let v_4 = a * 0.77;
        let v_5 = v_2.fma(v_3, v_1);
        let v_6 = v_2.fma(v_4, v_1);
        output[5] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        let v_7 = (a * v_3).fma(0.3333333333333333, v_1);
        let v_8 = (a * v_4).fma(0.3333333333333333, v_1);
        let v_9 = v_6.fma(v_6, v_5 * v_5);
        output[4] = v_9;
        output[7] = v_9;
        output[6] = v_8.fma(v_8, v_7 * v_7);
        output[0] = log_scale;
        output[3] = a;
    }
}

/// The point and its frame: 3 operations.
pub struct Frame;

impl Kernel<8, 1, 0, 6> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 8], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 6]) {
        let v = input[0];
        output[0] = like.splat(k[3]).provided(v).provided(-(v - k[3])); // x[0]
        output[1] = v; // x[1]
        output[2] = like.splat(0.0); // vectors[0][0]
        output[3] = like.splat(1.0); // vectors[0][1]
        output[4] = like.splat(-1.0); // vectors[1][0]
        output[5] = like.splat(0.0); // vectors[1][1]
    }
}

/// Every coefficient: 73 operations.
pub struct Coefficients;

impl Kernel<8, 2, 0, 27> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 8], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 27]) {
        let v = input[0];
        let a1 = input[1];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = -mills_3; // S_0[0]
        let mut table = [like; 9];
        corner(1, 3, &[a1], &mut table);
        let centre_4 = table[2];
        let moment_5 = table[5];
        let moment_6 = table[6];
        let moment_7 = table[7];
        let v_8 = (v * k[3]).fma(0.3333333333333333, k[1]);
        let v_9 = moment_5.fma(-mills_3, -(centre_4 * mills_3));
        output[4] = v_9; // H_0[0][0]
        let v_10 = like.splat(k[2]) / v.fma(k[2], k[1]);
        let v_11 = v_8.recip();
        output[7] = -a1.fma(-v_9, -mills_3); // Sdot_0[0]
        output[24] = -(v_10 * v_10); // H_2[1][1]
        let v_12 = v_11 * v.fma(-0.3333333333333333, -0.5);
        let v_13 = v_11 * k[2];
        output[12] = v_13; // S_1[1]
        let v_14 = -(v_11 * 0.3333333333333333);
        let v_15 = v_12 * moment_5;
        let v_16 = v_12 * centre_4;
        let v_17 = v_14 * centre_4;
        let v_18 = v_15 + v_16;
        output[10] = v_18; // L_1
        let v_19 = v_16.fma(moment_5, v_12 * moment_6);
        let v_20 = exponent_2 + (v_8 * k[5] * mass_1).ln() + k[0];
        let v_21 = v_18.fma(-moment_5, v_19);
        output[11] = -v_21; // S_1[0]
        let v_22 = v_18.fma(-v_13, v_14.fma(moment_5, v_17));
        output[21] = v_22; // S_2[1]
        let v_23 = v_20.provided(v).provided(-(v - k[3]));
        output[1] = v_23; // L_0
        output[19] = -(v_18 * 0.5 * v_18); // L_2
        let v_24 = v_23.exp();
        output[0] = v_24; // C_0
        let v_25 = -(v_18 * v_21);
        output[20] = -v_25; // S_2[0]
        let v_26 = v_12.fma(moment_7, -(moment_6 * v_15)) - v_21.fma(moment_5, moment_5 * v_19);
        let v_27 = v_14.fma(moment_6, v_17 * moment_5) - v_22.fma(moment_5, v_13 * v_19);
        output[23] = -v_27; // H_2[0][1]
        let v_28 = v_18.fma(moment_5 * moment_5, v_26);
        output[13] = v_28; // H_1[0][0]
        output[26] = a1.fma(-v_27, v_22); // Sdot_2[1]
        output[16] = a1 * v_28; // Sdot_1[0]
        let v_29 = v_18.fma(-v_28, -v_25.fma(moment_5, v_21 * v_19));
        output[22] = v_29; // H_2[0][0]
        output[9] = v_24 * v_18; // C_1
        output[25] = -a1.fma(-v_29, v_25); // Sdot_2[0]
        output[3] = like.splat(0.0); // S_0[1]
        output[5] = like.splat(0.0); // H_0[0][1]
        output[6] = like.splat(0.0); // H_0[1][1]
        output[8] = like.splat(0.0); // Sdot_0[1]
        output[14] = like.splat(0.0); // H_1[0][1]
        output[15] = like.splat(0.0); // H_1[1][1]
        output[17] = like.splat(0.0); // Sdot_1[1]
        output[18] = like.splat(0.0); // C_2
    }
}

/// NaN where terms of the coefficients may cancel: 9 operations.
pub struct Sure;

impl Kernel<8, 2, 0, 1> for Sure {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 8], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 1]) {
        let v = input[0];
        let v_1 = v.fma(k[2], k[1]).recip();
        let v_2 = v_1 * v_1;
        output[0] = like.splat(1.0).provided(v_2.fma(-k[7], v_2.fma(-k[6], 200000.0)));
    }
}

/// The special functions that [`SeriesRest`] needs: 5 operations.
pub struct SeriesStart;

impl Kernel<8, 3, 0, 9> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 8], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 9]) {
        let v = input[0];
        let a1 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = mass_1; // mass
        output[0] = exponent_2; // exponent
        output[7] = mills_3; // mills
        let v_4 = v.fma(k[2], k[1]);
        output[1] = v_4; // v1
        output[8] = sigma.recip(); // v8
        output[6] = v_4.recip(); // v6
        output[3] = v; // v3
        output[4] = sigma; // sigma
        output[5] = a1; // a1
    }
}

/// The log density, the score and the Hessian, summed: 69 operations.
pub struct SeriesRest;

impl Kernel<8, 9, 0, 6> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 8], input: &[V; 9], _work: &mut [V; 0], output: &mut [V; 6]) {
        let exponent = input[0];
        let v1 = input[1];
        let mass = input[2];
        let v3 = input[3];
        let sigma = input[4];
        let a1 = input[5];
        let v6 = input[6];
        let mills = input[7];
        let v8 = input[8];
        let v_1 = a1 + mills;
        let v_2 = mills * v8;
        let v_3 = v6 * k[2];
        let v_4 = v6 * 0.3333333333333333;
        let v_5 = a1.fma(v_1, 1.0);
        let v_6 = v6 * v3.fma(-0.3333333333333333, -0.5);
        output[5] = -(v_3 * v_3); // hessian[1][1]
        let v_7 = v_6 * v_1;
        let v_8 = v_6 * v_5;
        let v_9 = sigma * v_7;
        let v_10 = v_1.fma(-v_7, v_8);
        let v_11 = v_7.fma(-v_3, -(v_1 * v_4));
        let v_12 = v_7 * v_10;
        let v_13 = (exponent + k[0] + (v1 * mass).ln()).provided(v3);
        output[2] = sigma.fma(v_11, v_3); // score[1]
        output[4] = -v_1.fma(-v_11, v_8.fma(-v_3, -(v_5 * v_4))); // hessian[0][1]
        let v_14 = (v_7 * v_1.fma(-v_1, v_5)).fma(-2.0, v_1.fma(-v_8, v_6 * a1.fma(v_5, v_1 * 2.0)));
        output[1] = -sigma.fma(-v_12, v_2 + v_10); // score[0]
        let v_15 = v_13.provided(-(v3 - k[3])).provided(sigma).provided(a1 + 8.0);
        let v_16 = v_9.fma(v_9.fma(-0.5, 1.0), v_15.provided(-(a1 - 12.0)));
        output[3] = v8.fma(v_1.fma(-v_2, v_14), v_7.fma(-v_14, v_1.fma(v_12, -(v_8 * v_10)))); // hessian[0][0]
        output[0] = v_16.provided((v6 * v6).fma(-k[4], 200000.0)); // log p
    }
}

/// The special functions that [`ScoreRest`] needs: 5 operations.
pub struct ScoreStart;

impl Kernel<8, 3, 0, 9> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 8], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 9]) {
        let v = input[0];
        let a1 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = mass_1; // mass
        output[0] = exponent_2; // exponent
        output[7] = mills_3; // mills
        let v_4 = v.fma(k[2], k[1]);
        output[1] = v_4; // v1
        output[8] = sigma.recip(); // v8
        output[6] = v_4.recip(); // v6
        output[3] = v; // v3
        output[4] = sigma; // sigma
        output[5] = a1; // a1
    }
}

/// The log density and the score, summed: 43 operations.
pub struct ScoreRest;

impl Kernel<8, 9, 0, 3> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 8], input: &[V; 9], _work: &mut [V; 0], output: &mut [V; 3]) {
        let exponent = input[0];
        let v1 = input[1];
        let mass = input[2];
        let v3 = input[3];
        let sigma = input[4];
        let a1 = input[5];
        let v6 = input[6];
        let mills = input[7];
        let v8 = input[8];
        let v_1 = a1 + mills;
        let v_2 = v6 * k[2];
        let v_3 = v6 * v3.fma(-0.3333333333333333, -0.5);
        let v_4 = v_3 * v_1;
        let v_5 = sigma * v_4;
        let v_6 = v_1.fma(-v_4, v_3 * a1.fma(v_1, 1.0));
        let v_7 = v_4.fma(-v_2, -(v_1 * (v6 * 0.3333333333333333)));
        let v_8 = (exponent + k[0] + (v1 * mass).ln()).provided(v3);
        output[2] = sigma.fma(v_7, v_2); // score[1]
        output[1] = -sigma.fma(-(v_4 * v_6), mills.fma(v8, v_6)); // score[0]
        let v_9 = v_8.provided(-(v3 - k[3])).provided(sigma).provided(a1 + 8.0);
        let v_10 = v_5.fma(v_5.fma(-0.5, 1.0), v_9.provided(-(a1 - 12.0)));
        output[0] = v_10.provided((v6 * v6).fma(-k[4], 200000.0)); // log p
    }
}

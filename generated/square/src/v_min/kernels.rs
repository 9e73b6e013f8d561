//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::cone::corner::corner;
use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 12 operations.
pub struct Prologue;

impl Kernel<0, 2, 0, 6> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 6]) {
        let a = input[0];
        let log_scale = input[1];
        let v_1 = (a * 0.31).fma(0.5, 1.0);
        let v_2 = (a * 0.77).fma(0.5, 1.0);
        output[3] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        let v_3 = v_2.fma(v_2, v_1 * v_1);
        output[4] = v_3;
        output[5] = v_3;
        output[2] = -(v_3 * 4.0);
        output[0] = log_scale;
        output[1] = a;
    }
}

/// The point and its frame: 3 operations.
pub struct Frame;

impl Kernel<6, 1, 0, 6> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 6], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 6]) {
        let u = input[0];
        output[0] = u.provided(u).provided(-(u - k[1])); // x[0]
        output[1] = like.splat(0.0); // x[1]
        output[2] = like.splat(1.0); // vectors[0][0]
        output[3] = like.splat(0.0); // vectors[0][1]
        output[4] = like.splat(0.0); // vectors[1][0]
        output[5] = like.splat(1.0); // vectors[1][1]
    }
}

/// Every coefficient: 71 operations.
pub struct Coefficients;

impl Kernel<6, 2, 0, 27> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 6], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 27]) {
        let u = input[0];
        let a1 = input[1];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[3] = mills_3; // S_0[1]
        let v_4 = u * 0.5;
        let mut table = [like; 9];
        corner(1, 3, &[a1], &mut table);
        let centre_5 = table[2];
        let moment_6 = table[5];
        let moment_7 = table[6];
        let moment_8 = table[7];
        let v_9 = v_4 + 1.0;
        let v_10 = moment_6.fma(-mills_3, -(centre_5 * mills_3));
        output[6] = v_10; // H_0[1][1]
        let v_11 = like.splat(0.5) / u.fma(0.5, 1.0);
        let v_12 = v_9.recip();
        output[8] = a1.fma(-v_10, -mills_3); // Sdot_0[1]
        output[22] = -(v_11 * v_11); // H_2[0][0]
        let v_13 = v_12 * (v_4 * 0.6666666666666666);
        let v_14 = v_12 * 0.5;
        output[11] = v_14; // S_1[0]
        let v_15 = v_13 * moment_6;
        let v_16 = v_13 * centre_5;
        let v_17 = v_14 * 0.6666666666666666;
        let v_18 = v_15 + v_16;
        output[10] = v_18; // L_1
        let v_19 = v_16.fma(moment_6, v_13 * moment_7);
        let v_20 = v_17 * centre_5;
        let v_21 = exponent_2 + (v_9 * k[3] * mass_1).ln() + k[0];
        let v_22 = v_18.fma(-moment_6, v_19);
        output[12] = v_22; // S_1[1]
        let v_23 = v_21.provided(u).provided(-(u - k[1]));
        output[1] = v_23; // L_0
        output[19] = -(v_18 * 0.5 * v_18); // L_2
        let v_24 = v_23.exp();
        output[0] = v_24; // C_0
        let v_25 = -(v_18 * v_22);
        output[21] = v_25; // S_2[1]
        let v_26 = v_18.fma(-v_14, v_17.fma(moment_6, v_20));
        output[20] = v_26; // S_2[0]
        let v_27 = v_13.fma(moment_8, -(moment_7 * v_15)) - v_22.fma(moment_6, moment_6 * v_19);
        let v_28 = v_18.fma(moment_6 * moment_6, v_27);
        output[15] = v_28; // H_1[1][1]
        let v_29 = v_17.fma(moment_7, v_20 * moment_6) - v_26.fma(moment_6, v_14 * v_19);
        output[23] = v_29; // H_2[0][1]
        output[17] = -(a1 * v_28); // Sdot_1[1]
        let v_30 = v_18.fma(-v_28, -v_25.fma(moment_6, v_22 * v_19));
        output[24] = v_30; // H_2[1][1]
        output[25] = a1.fma(-v_29, v_26); // Sdot_2[0]
        output[9] = v_24 * v_18; // C_1
        output[26] = a1.fma(-v_30, v_25); // Sdot_2[1]
        output[2] = like.splat(0.0); // S_0[0]
        output[4] = like.splat(0.0); // H_0[0][0]
        output[5] = like.splat(0.0); // H_0[0][1]
        output[7] = like.splat(0.0); // Sdot_0[0]
        output[13] = like.splat(0.0); // H_1[0][0]
        output[14] = like.splat(0.0); // H_1[0][1]
        output[16] = like.splat(0.0); // Sdot_1[0]
        output[18] = like.splat(0.0); // C_2
    }
}

/// NaN where terms of the coefficients may cancel: 9 operations.
pub struct Sure;

impl Kernel<6, 2, 0, 1> for Sure {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 6], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 1]) {
        let u = input[0];
        let v_1 = u.fma(0.5, 1.0).recip();
        let v_2 = v_1 * v_1;
        output[0] = like.splat(1.0).provided(v_2.fma(-k[5], v_2.fma(-k[4], 200000.0)));
    }
}

/// The special functions that [`SeriesRest`] needs: 5 operations.
pub struct SeriesStart;

impl Kernel<6, 3, 0, 9> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 6], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 9]) {
        let u = input[0];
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
        let v_4 = u.fma(0.5, 1.0);
        output[1] = v_4; // v1
        output[8] = sigma.recip(); // v8
        output[6] = v_4.recip(); // v6
        output[3] = u; // u
        output[4] = sigma; // sigma
        output[5] = a1; // a1
    }
}

/// The log density, the score and the Hessian, summed: 67 operations.
pub struct SeriesRest;

impl Kernel<6, 9, 0, 6> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 6], input: &[V; 9], _work: &mut [V; 0], output: &mut [V; 6]) {
        let exponent = input[0];
        let v1 = input[1];
        let mass = input[2];
        let u = input[3];
        let sigma = input[4];
        let a1 = input[5];
        let v6 = input[6];
        let mills = input[7];
        let v8 = input[8];
        let v_1 = a1 + mills;
        let v_2 = v6 * 0.5;
        let v_3 = v6 * 0.3333333333333333;
        let v_4 = mills * v8;
        let v_5 = a1.fma(v_1, 1.0);
        let v_6 = u * v6 * 0.3333333333333333;
        let v_7 = v_2 * v_2;
        output[3] = -v_7; // hessian[0][0]
        let v_8 = v_6 * v_1;
        let v_9 = v_6 * v_5;
        let v_10 = sigma * v_8;
        let v_11 = v_8.fma(-v_2, v_1 * v_3);
        let v_12 = v_1.fma(-v_8, v_9);
        output[1] = sigma.fma(v_11, v_2); // score[0]
        let v_13 = (exponent + k[0] + (v1 * mass).ln()).provided(u);
        let v_14 = v_8 * v_12;
        output[4] = v_1.fma(-v_11, v_2.fma(-v_9, v_3 * v_5)); // hessian[0][1]
        let v_15 = (v_8 * v_1.fma(-v_1, v_5)).fma(-2.0, v_1.fma(-v_9, v_6 * a1.fma(v_5, v_1 * 2.0)));
        output[2] = sigma.fma(-v_14, v_4 + v_12); // score[1]
        let v_16 = v_13.provided(-(u - k[1])).provided(sigma).provided(a1 + 8.0);
        let v_17 = v_10.fma(v_10.fma(-0.5, 1.0), v_16.provided(-(a1 - 12.0)));
        output[5] = v8.fma(v_1.fma(-v_4, v_15), v_8.fma(-v_15, v_1.fma(v_14, -(v_9 * v_12)))); // hessian[1][1]
        output[0] = v_17.provided(v_7.fma(k[2], 200000.0)); // log p
    }
}

/// The special functions that [`ScoreRest`] needs: 5 operations.
pub struct ScoreStart;

impl Kernel<6, 3, 0, 9> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 6], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 9]) {
        let u = input[0];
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
        let v_4 = u.fma(0.5, 1.0);
        output[1] = v_4; // v1
        output[8] = sigma.recip(); // v8
        output[6] = v_4.recip(); // v6
        output[3] = u; // u
        output[4] = sigma; // sigma
        output[5] = a1; // a1
    }
}

/// The log density and the score, summed: 42 operations.
pub struct ScoreRest;

impl Kernel<6, 9, 0, 3> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 6], input: &[V; 9], _work: &mut [V; 0], output: &mut [V; 3]) {
        let exponent = input[0];
        let v1 = input[1];
        let mass = input[2];
        let u = input[3];
        let sigma = input[4];
        let a1 = input[5];
        let v6 = input[6];
        let mills = input[7];
        let v8 = input[8];
        let v_1 = a1 + mills;
        let v_2 = v6 * 0.5;
        let v_3 = u * v6 * 0.3333333333333333;
        let v_4 = v_3 * v_1;
        let v_5 = sigma * v_4;
        let v_6 = v_4.fma(-v_2, v_1 * (v6 * 0.3333333333333333));
        let v_7 = v_1.fma(-v_4, v_3 * a1.fma(v_1, 1.0));
        output[1] = sigma.fma(v_6, v_2); // score[0]
        let v_8 = (exponent + k[0] + (v1 * mass).ln()).provided(u);
        output[2] = sigma.fma(-(v_4 * v_7), mills.fma(v8, v_7)); // score[1]
        let v_9 = v_8.provided(-(u - k[1])).provided(sigma).provided(a1 + 8.0);
        let v_10 = v_5.fma(v_5.fma(-0.5, 1.0), v_9.provided(-(a1 - 12.0)));
        output[0] = v_10.provided((v_2 * v_2).fma(k[2], 200000.0)); // log p
    }
}

//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::cone::corner::corner;
use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 6 operations.
pub struct Prologue;

impl Kernel<0, 2, 0, 5> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 5]) {
        let a = input[0];
        let log_scale = input[1];
        let v_1 = a.fma(0.3333333333333333, 0.5);
        output[1] = v_1;
        output[4] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        output[2] = -(v_1 * (v_1 * 0.5));
        output[0] = log_scale;
        output[3] = a;
    }
}

/// The point and its frame: 0 operations.
pub struct Frame;

impl Kernel<5, 0, 0, 6> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 5], _input: &[V; 0], _work: &mut [V; 0], output: &mut [V; 6]) {
        output[0] = like.splat(0.0); // x[0]
        output[1] = like.splat(k[3]); // x[1]
        output[2] = like.splat(1.0); // vectors[0][0]
        output[3] = like.splat(0.0); // vectors[0][1]
        output[4] = like.splat(0.0); // vectors[1][0]
        output[5] = like.splat(-1.0); // vectors[1][1]
    }
}

/// Every coefficient: 138 operations.
pub struct Coefficients;

impl Kernel<5, 2, 0, 27> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 5], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 27]) {
        let a1 = input[0];
        let a2 = input[1];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = mills_3; // S_0[0]
        let mut table = [like; 6];
        corner(1, 0, &[a2], &mut table);
        let mass_4 = table[0];
        let exponent_5 = table[1];
        let mills_6 = table[5];
        output[3] = -mills_6; // S_0[1]
        let mut table = [like; 9];
        corner(1, 3, &[a1], &mut table);
        let centre_7 = table[2];
        let moment_8 = table[5];
        let moment_9 = table[6];
        let moment_10 = table[7];
        let mut table = [like; 9];
        corner(1, 3, &[a2], &mut table);
        let centre_11 = table[2];
        let moment_12 = table[5];
        let moment_13 = table[6];
        let moment_14 = table[7];
        let v_15 = moment_8 * k[1];
        let v_16 = centre_7 * k[1];
        let v_17 = moment_8 * moment_8;
        let v_18 = -(centre_11 * 0.3333333333333333);
        let v_19 = moment_8 * moment_12;
        let v_20 = -(centre_7 * 0.3333333333333333);
        let v_21 = moment_9 * moment_12;
        let v_22 = moment_8 * moment_13;
        let v_23 = moment_8.fma(-mills_3, -(centre_7 * mills_3));
        output[4] = v_23; // H_0[0][0]
        let v_24 = moment_12.fma(-mills_6, -(centre_11 * mills_6));
        output[6] = v_24; // H_0[1][1]
        let v_25 = v_15 + v_16;
        output[10] = v_25; // L_1
        let v_26 = v_16.fma(moment_8, moment_9 * k[1]);
        let v_27 = -(centre_7 * centre_11 * 0.3333333333333333);
        output[7] = a1.fma(-v_23, -mills_3); // Sdot_0[0]
        output[8] = -a2.fma(-v_24, -mills_6); // Sdot_0[1]
        let v_28 = v_25.fma(-moment_8, v_26);
        output[11] = v_28; // S_1[0]
        let v_29 = v_19.fma(-0.3333333333333333, v_18 * moment_8);
        let v_30 = v_21.fma(-0.3333333333333333, v_18 * moment_9);
        let v_31 = (moment_10 * moment_12).fma(-0.3333333333333333, v_18 * moment_10);
        let v_32 = (moment_9 * moment_13).fma(-0.3333333333333333, v_18 * v_21);
        let v_33 = (moment_8 * moment_14).fma(-0.3333333333333333, v_18 * v_22);
        let v_34 = v_20.fma(moment_12, v_29);
        let v_35 = v_20.fma(moment_13, v_22.fma(-0.3333333333333333, v_18 * v_19));
        let v_36 = moment_10.fma(k[1], -(moment_9 * v_15)) - v_28.fma(moment_8, moment_8 * v_26);
        let v_37 = v_34 + v_27;
        let v_38 = v_27.fma(moment_8, v_20.fma(v_19, v_30));
        let v_39 = v_27.fma(moment_12, v_35);
        let v_40 = exponent_2 + exponent_5 + (mass_1 * mass_4 * k[4]).ln();
        let v_41 = v_25.fma(v_17, v_36);
        output[13] = v_41; // H_1[0][0]
        output[19] = (v_25 * 0.5).fma(-v_25, v_37); // L_2
        let v_42 = moment_13.fma(-v_34, v_20.fma(moment_14, v_33));
        let v_43 = v_40 + k[0];
        output[1] = v_43; // L_0
        let v_44 = v_37.fma(-moment_12, v_39);
        output[21] = -v_44; // S_2[1]
        let v_45 = v_43.exp();
        output[0] = v_45; // C_0
        output[16] = -(a1 * v_41); // Sdot_1[0]
        let v_46 = v_25.fma(-v_28, v_37.fma(-moment_8, v_38));
        output[20] = v_46; // S_2[0]
        let v_47 = v_28.fma(v_16.fma(moment_12, v_19 * k[1]), moment_8 * v_39);
        let v_48 = v_46.fma(moment_8, v_28.fma(v_26, moment_8 * v_38));
        let v_49 = v_37.fma(moment_12 * moment_12, v_42 - v_44.fma(moment_12, moment_12 * v_39));
        output[24] = v_49; // H_2[1][1]
        let v_50 = moment_9.fma(-v_34, v_20.fma(v_21, v_31)) - v_48;
        let v_51 = v_19.fma(-v_34, v_20.fma(v_22, v_32)) - v_46.fma(moment_12, v_47);
        output[9] = v_45 * v_25; // C_1
        output[18] = v_45 * v_37; // C_2
        let v_52 = v_37.fma(v_19, v_51);
        output[23] = -v_52; // H_2[0][1]
        let v_53 = v_25.fma(-v_41, v_37.fma(v_17, v_50));
        output[22] = v_53; // H_2[0][0]
        output[26] = -(v_44 - a2.fma(v_49, a1 * v_52)); // Sdot_2[1]
        output[25] = v_46 - a2.fma(v_52, a1 * v_53); // Sdot_2[0]
        output[5] = like.splat(0.0); // H_0[0][1]
        output[12] = like.splat(0.0); // S_1[1]
        output[14] = like.splat(0.0); // H_1[0][1]
        output[15] = like.splat(0.0); // H_1[1][1]
        output[17] = like.splat(0.0); // Sdot_1[1]
    }
}

/// The special functions that [`SeriesRest`] needs: 3 operations.
pub struct SeriesStart;

impl Kernel<5, 3, 0, 10> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 5], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
        let a1 = input[0];
        let a2 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = mass_1; // mass2
        output[0] = exponent_2; // exponent0
        output[7] = mills_3; // mills7
        let mut table = [like; 6];
        corner(1, 0, &[a2], &mut table);
        let mass_4 = table[0];
        let exponent_5 = table[1];
        let mills_6 = table[5];
        output[3] = mass_4; // mass3
        output[1] = exponent_5; // exponent1
        output[8] = mills_6; // mills8
        output[9] = sigma.recip(); // v
        output[4] = sigma; // sigma
        output[5] = a1; // a1
        output[6] = a2; // a2
    }
}

/// The log density, the score and the Hessian, summed: 98 operations.
pub struct SeriesRest;

impl Kernel<5, 10, 0, 6> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 5], input: &[V; 10], _work: &mut [V; 0], output: &mut [V; 6]) {
        let exponent0 = input[0];
        let exponent1 = input[1];
        let mass2 = input[2];
        let mass3 = input[3];
        let sigma = input[4];
        let a1 = input[5];
        let a2 = input[6];
        let mills7 = input[7];
        let mills8 = input[8];
        let v = input[9];
        let v_1 = a1 + mills7;
        let v_2 = a2 + mills8;
        let v_3 = v * v;
        let v_4 = v_1 * k[1];
        let v_5 = v_1 * v_2;
        let v_6 = v_1 * v_1;
        let v_7 = a1.fma(v_1, 1.0);
        let v_8 = a2.fma(v_2, 1.0);
        let v_9 = v_5 * 0.3333333333333333;
        let v_10 = v_7 * k[1];
        let v_11 = v_1 * v_8;
        let v_12 = a1.fma(v_7, v_1 * 2.0);
        let v_13 = v_1.fma(-v_4, v_10);
        let v_14 = v_2 * v_7 * 0.3333333333333333;
        let v_15 = v_11 * 0.3333333333333333;
        let v_16 = exponent0 + k[0] + exponent1 + (mass2 * mass3).ln();
        let v_17 = (v_2 * v_12).fma(-0.3333333333333333, v_9 * (v_7 - v_6));
        let v_18 = v_5 * v_2.fma(-v_2, v_8) * 0.6666666666666666;
        let v_19 = v_4.fma(-v_13, v_1.fma(v_9, -v_14));
        output[2] = -sigma.fma(v_2.fma(v_9, -v_15), mills8 * v); // score[1]
        let v_20 = v_1.fma(v_13.fma(-2.0, -v_10), v_12 * k[1]);
        let v_21 = v_16.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        let v_22 = (v_1 * a2.fma(v_8, v_2 * 2.0)).fma(-0.3333333333333333, v_18);
        output[1] = sigma.fma(v_19, mills7.fma(v, v_13)); // score[0]
        let v_23 = v_21.provided(a2 + 8.0).provided(-(a2 - 12.0));
        let v_24 = v_1.fma(v_11, -(v_7 * v_8)).fma(0.3333333333333333, -(v_5 * v_13 * k[1]));
        output[5] = v_2.fma(mills8.fma(-v_3, v_15), v_22); // hessian[1][1]
        let v_25 = v_1.fma(mills7.fma(-v_3, v_14) - v_19, v_10.fma(-v_13, v_17));
        output[0] = sigma.fma(sigma.fma(v_6.fma(k[2], -v_9), v_4), v_23); // log p
        output[4] = -v_2.fma(-v_19, v_24); // hessian[0][1]
        output[3] = v.fma(v_20, v_4.fma(-v_20, v_25)); // hessian[0][0]
    }
}

/// The special functions that [`ScoreRest`] needs: 3 operations.
pub struct ScoreStart;

impl Kernel<5, 3, 0, 10> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 5], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
        let a1 = input[0];
        let a2 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = mass_1; // mass2
        output[0] = exponent_2; // exponent0
        output[7] = mills_3; // mills7
        let mut table = [like; 6];
        corner(1, 0, &[a2], &mut table);
        let mass_4 = table[0];
        let exponent_5 = table[1];
        let mills_6 = table[5];
        output[3] = mass_4; // mass3
        output[1] = exponent_5; // exponent1
        output[8] = mills_6; // mills8
        output[9] = sigma.recip(); // v
        output[4] = sigma; // sigma
        output[5] = a1; // a1
        output[6] = a2; // a2
    }
}

/// The log density and the score, summed: 50 operations.
pub struct ScoreRest;

impl Kernel<5, 10, 0, 3> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 5], input: &[V; 10], _work: &mut [V; 0], output: &mut [V; 3]) {
        let exponent0 = input[0];
        let exponent1 = input[1];
        let mass2 = input[2];
        let mass3 = input[3];
        let sigma = input[4];
        let a1 = input[5];
        let a2 = input[6];
        let mills7 = input[7];
        let mills8 = input[8];
        let v = input[9];
        let v_1 = a1 + mills7;
        let v_2 = a2 + mills8;
        let v_3 = v_1 * k[1];
        let v_4 = a1.fma(v_1, 1.0);
        let v_5 = v_1 * v_2 * 0.3333333333333333;
        let v_6 = v_4.fma(k[1], -(v_1 * v_3));
        let v_7 = exponent0 + k[0] + exponent1 + (mass2 * mass3).ln();
        let v_8 = (v_2 * v_4).fma(-0.3333333333333333, v_1 * v_5);
        let v_9 = (v_1 * a2.fma(v_2, 1.0)).fma(-0.3333333333333333, v_2 * v_5);
        output[2] = -sigma.fma(v_9, mills8 * v); // score[1]
        let v_10 = v_7.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        output[1] = sigma.fma(v_3.fma(-v_6, v_8), mills7.fma(v, v_6)); // score[0]
        let v_11 = v_10.provided(a2 + 8.0).provided(-(a2 - 12.0));
        output[0] = sigma.fma(sigma.fma((v_1 * v_1).fma(k[2], -v_5), v_3), v_11); // log p
    }
}

//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::cone::corner::corner;
use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 10 operations.
pub struct Prologue;

impl Kernel<0, 2, 0, 7> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 7]) {
        let a = input[0];
        let log_scale = input[1];
        let v_1 = a.fma(0.5, 1.0);
        output[1] = v_1;
        let v_2 = v_1.recip();
        let v_3 = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        output[2] = -(v_2 * 0.5);
        output[3] = a * 0.3333333333333333 * v_2;
        output[4] = -(v_2 * 0.3333333333333333);
        output[6] = v_1 * v_3;
        output[0] = log_scale;
        output[5] = a;
    }
}

/// The point and its frame: 0 operations.
pub struct Frame;

impl Kernel<7, 0, 0, 6> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 7], _input: &[V; 0], _work: &mut [V; 0], output: &mut [V; 6]) {
        output[0] = like.splat(k[5]); // x[0]
        output[1] = like.splat(0.0); // x[1]
        output[2] = like.splat(-1.0); // vectors[0][0]
        output[3] = like.splat(0.0); // vectors[0][1]
        output[4] = like.splat(0.0); // vectors[1][0]
        output[5] = like.splat(1.0); // vectors[1][1]
    }
}

/// Every coefficient: 168 operations.
pub struct Coefficients;

impl Kernel<7, 2, 0, 27> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 7], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 27]) {
        let a1 = input[0];
        let a2 = input[1];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = -mills_3; // S_0[0]
        let mut table = [like; 6];
        corner(1, 0, &[a2], &mut table);
        let mass_4 = table[0];
        let exponent_5 = table[1];
        let mills_6 = table[5];
        output[3] = mills_6; // S_0[1]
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
        let v_15 = centre_7 * k[2];
        let v_16 = moment_8 * moment_12;
        let v_17 = moment_9 * moment_12;
        let v_18 = moment_8 * moment_8;
        let v_19 = moment_8 * moment_13;
        let v_20 = moment_12 * moment_12;
        let v_21 = centre_11 * k[4];
        let v_22 = moment_8.fma(-mills_3, -(centre_7 * mills_3));
        output[4] = v_22; // H_0[0][0]
        let v_23 = moment_12.fma(-mills_6, -(centre_11 * mills_6));
        output[6] = v_23; // H_0[1][1]
        let v_24 = moment_12.fma(k[3], moment_8 * k[2]);
        let v_25 = centre_11.fma(k[3], v_15);
        let v_26 = v_15 * 0.6666666666666666;
        let v_27 = v_16 * k[4];
        let v_28 = v_19 * k[4];
        let v_29 = centre_7 * centre_11 * k[4];
        output[7] = -a1.fma(-v_22, -mills_3); // Sdot_0[0]
        output[8] = a2.fma(-v_23, -mills_6); // Sdot_0[1]
        let v_30 = v_24 + v_25;
        output[10] = v_30; // L_1
        let v_31 = v_25.fma(moment_8, v_16.fma(k[3], moment_9 * k[2]));
        let v_32 = moment_9.fma(-v_24, v_17.fma(k[3], moment_10 * k[2]));
        let v_33 = (moment_10 * moment_12).fma(k[4], v_21 * moment_10);
        let v_34 = (moment_9 * moment_13).fma(k[4], v_21 * v_17);
        let v_35 = (moment_8 * moment_14).fma(k[4], v_21 * v_19);
        let v_36 = v_30.fma(-moment_8, v_31);
        output[11] = -v_36; // S_1[0]
        let v_37 = v_26.fma(moment_12, v_21.fma(moment_8, v_27));
        let v_38 = v_26.fma(v_16, v_17.fma(k[4], v_21 * moment_9));
        let v_39 = v_25.fma(moment_12, moment_13.fma(k[3], v_27 * 1.5));
        let v_40 = v_37 + v_29;
        let v_41 = moment_13.fma(-v_24, moment_14.fma(k[3], v_28 * 1.5));
        let v_42 = v_29.fma(moment_12, v_26.fma(moment_13, v_21.fma(v_16, v_28)));
        let v_43 = v_29.fma(moment_8, v_38);
        let v_44 = exponent_2 + exponent_5 + (mass_1 * mass_4 * k[6]).ln();
        output[19] = (v_30 * 0.5).fma(-v_30, v_40); // L_2
        let v_45 = moment_13.fma(-v_37, v_26.fma(moment_14, v_35));
        let v_46 = v_44 + k[0];
        output[1] = v_46; // L_0
        let v_47 = v_30.fma(-moment_12, v_39);
        output[12] = v_47; // S_1[1]
        let v_48 = v_46.exp();
        output[0] = v_48; // C_0
        let v_49 = v_30.fma(v_18, v_32 - v_36.fma(moment_8, moment_8 * v_31));
        output[13] = v_49; // H_1[0][0]
        let v_50 = v_30.fma(-v_47, v_40.fma(-moment_12, v_42));
        output[21] = v_50; // S_2[1]
        let v_51 = v_30.fma(-v_36, v_40.fma(-moment_8, v_43));
        output[20] = -v_51; // S_2[0]
        output[16] = a1 * v_49; // Sdot_1[0]
        let v_52 = v_51.fma(moment_8, v_36.fma(v_31, moment_8 * v_43));
        let v_53 = v_51.fma(moment_12, v_36.fma(v_39, moment_8 * v_42));
        let v_54 = v_50.fma(moment_12, v_47.fma(v_39, moment_12 * v_42));
        let v_55 = v_30.fma(v_20, v_41 - v_47.fma(moment_12, moment_12 * v_39));
        output[15] = v_55; // H_1[1][1]
        output[9] = v_48 * v_30; // C_1
        output[18] = v_48 * v_40; // C_2
        let v_56 = moment_9.fma(-v_37, v_26.fma(v_17, v_33)) - v_52;
        output[17] = -(a2 * v_55); // Sdot_1[1]
        let v_57 = v_40.fma(v_16, v_16.fma(-v_37, v_26.fma(v_19, v_34)) - v_53);
        output[23] = -v_57; // H_2[0][1]
        let v_58 = v_30.fma(-v_49, v_40.fma(v_18, v_56));
        output[22] = v_58; // H_2[0][0]
        let v_59 = v_30.fma(-v_55, v_40.fma(v_20, v_45 - v_54));
        output[24] = v_59; // H_2[1][1]
        output[26] = v_50 - a2.fma(v_59, a1 * v_57); // Sdot_2[1]
        output[25] = -(v_51 - a2.fma(v_57, a1 * v_58)); // Sdot_2[0]
        output[5] = like.splat(0.0); // H_0[0][1]
        output[14] = like.splat(0.0); // H_1[0][1]
    }
}

/// The special functions that [`SeriesRest`] needs: 3 operations.
pub struct SeriesStart;

impl Kernel<7, 3, 0, 10> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 7], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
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

/// The log density, the score and the Hessian, summed: 130 operations.
pub struct SeriesRest;

impl Kernel<7, 10, 0, 6> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 7], input: &[V; 10], _work: &mut [V; 0], output: &mut [V; 6]) {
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
        let v_4 = v_1 * v_2;
        let v_5 = a1.fma(v_1, 1.0);
        let v_6 = a2.fma(v_2, 1.0);
        let v_7 = v_2.fma(k[3], v_1 * k[2]);
        let v_8 = v_4 * k[4];
        let v_9 = v_2 * v_5;
        let v_10 = v_1.fma(-v_1, v_5);
        let v_11 = a1.fma(v_5, v_1 * 2.0);
        let v_12 = v_2.fma(-v_2, v_6);
        let v_13 = a2.fma(v_6, v_2 * 2.0);
        let v_14 = v_5.fma(k[2], v_4 * k[3]);
        let v_15 = v_9 * k[4];
        let v_16 = v_1 * v_6 * k[4];
        let v_17 = v_6.fma(k[3], v_8 * 1.5);
        let v_18 = v_1.fma(-v_7, v_14);
        let v_19 = exponent0 + k[0] + exponent1 + (mass2 * mass3 * k[1]).ln();
        let v_20 = v_2.fma(-v_7, v_17);
        let v_21 = v_7.fma(-v_18, v_1.fma(-v_8, v_15));
        let v_22 = v_14.fma(-v_18, (v_2 * v_11).fma(k[4], -(v_8 * v_10)));
        let v_23 = v_18.fma(-v_17, v_1.fma(-v_16, v_5 * v_6 * k[4]));
        output[1] = -sigma.fma(v_21, mills7.fma(v, v_18)); // score[0]
        let v_24 = v_7.fma(-v_20, v_2.fma(-v_8, v_16));
        let v_25 = v_17.fma(-v_20, (v_1 * v_13).fma(k[4], -(v_8 * v_12)));
        let v_26 = v_11.fma(k[2], v_7.fma(-v_10, v_1.fma(-v_14, v_9 * k[3])));
        output[4] = -v_2.fma(-v_21, v_23); // hessian[0][1]
        let v_27 = v_19.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        output[2] = sigma.fma(v_24, mills8.fma(v, v_20)); // score[1]
        let v_28 = v_1.fma(-v_18, v_26);
        let v_29 = v_27.provided(a2 + 8.0).provided(-(a2 - 12.0));
        let v_30 = v_2.fma(-v_17, v_13.fma(k[3], v_7.fma(-v_12, v_16 * 1.5)));
        output[0] = sigma.fma(sigma.fma((v_7 * v_7).fma(-0.5, v_8), v_7), v_29); // log p
        let v_31 = v_2.fma(-v_20, v_30);
        output[3] = v_1.fma(mills7.fma(-v_3, -v_15) - v_21, v.fma(v_28, v_7.fma(-v_28, v_22))); // hessian[0][0]
        output[5] = v_2.fma(mills8.fma(-v_3, -v_16) - v_24, v.fma(v_31, v_7.fma(-v_31, v_25))); // hessian[1][1]
    }
}

/// The special functions that [`ScoreRest`] needs: 3 operations.
pub struct ScoreStart;

impl Kernel<7, 3, 0, 10> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 7], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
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

/// The log density and the score, summed: 63 operations.
pub struct ScoreRest;

impl Kernel<7, 10, 0, 3> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 7], input: &[V; 10], _work: &mut [V; 0], output: &mut [V; 3]) {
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
        let v_3 = v_1 * v_2;
        let v_4 = a1.fma(v_1, 1.0);
        let v_5 = a2.fma(v_2, 1.0);
        let v_6 = v_2.fma(k[3], v_1 * k[2]);
        let v_7 = v_3 * k[4];
        let v_8 = v_1.fma(-v_6, v_4.fma(k[2], v_3 * k[3]));
        let v_9 = exponent0 + k[0] + exponent1 + (mass2 * mass3 * k[1]).ln();
        let v_10 = v_6.fma(-v_8, (v_2 * v_4).fma(k[4], -(v_1 * v_7)));
        let v_11 = v_2.fma(-v_6, v_5.fma(k[3], v_7 * 1.5));
        output[1] = -sigma.fma(v_10, mills7.fma(v, v_8)); // score[0]
        let v_12 = v_6.fma(-v_11, (v_1 * v_5).fma(k[4], -(v_2 * v_7)));
        let v_13 = v_9.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        output[2] = sigma.fma(v_12, mills8.fma(v, v_11)); // score[1]
        let v_14 = v_13.provided(a2 + 8.0).provided(-(a2 - 12.0));
        output[0] = sigma.fma(sigma.fma((v_6 * v_6).fma(-0.5, v_7), v_6), v_14); // log p
    }
}

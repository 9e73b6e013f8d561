//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use crate::runtime::corner::corner;
use crate::runtime::kernel::Kernel;
use crate::runtime::lane::Lane;

/// What depends on the parameters alone: 37 operations.
pub struct Prologue;

impl Kernel<0, 2, 0, 9> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 9]) {
        let r = input[0];
        let scale = input[1];
        let v_1 = -(r * 0.5);
        output[1] = v_1;
        let v_2 = like.splat(2.0) * 3.141592653589793;
        let v_3 = v_2 + 1.0;
        let v_4 = v_2 * 0.4258;
        let v_5 = v_4 / v_3;
        output[8] = scale * v_2.pow(like.splat(1.0));
        let v_6 = v_3.recip().fma(-v_4, v_2);
        let v_7 = -(v_5 - 0.4258);
        let v_8 = v_6 - (v_7 + v_7.abs()).fma(0.5, v_5);
        let (sin_9, cos_10) = (v_8 + v_8.abs()).fma(-0.5, v_6).sin_cos();
        let v_11 = -(r * sin_9);
        let v_12 = r * cos_10;
        let v_13 = v_12.fma(v_12, v_11 * v_11).sqrt().recip();
        let v_14 = r * v_13;
        output[4] = v_14;
        let v_15 = -(v_13 * v_13 * v_1);
        output[2] = v_15;
        let v_16 = v_14 * 0.5;
        output[5] = v_16;
        output[6] = v_16 * (v_15 * 3.0);
        output[3] = v_15 * (v_15 * 0.5) * 3.0;
        output[0] = scale;
        output[7] = r;
    }
}

/// The point and its frame: 5 operations.
pub struct Frame;

impl Kernel<9, 1, 0, 6> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 9], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 6]) {
        let t = input[0];
        let (sin_1, cos_2) = t.sin_cos();
        output[5] = -sin_1; // vectors[1][1]
        output[4] = -cos_2; // vectors[1][0]
        output[0] = cos_2 * k[7]; // x[0]
        output[1] = sin_1 * k[7]; // x[1]
        output[2] = -(sin_1 * k[4]); // vectors[0][0]
        output[3] = cos_2 * k[4]; // vectors[0][1]
    }
}

/// Every coefficient: 167 operations.
pub struct Coefficients;

impl Kernel<9, 2, 0, 27> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 9], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 27]) {
        let t = input[0];
        let a1 = input[1];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        let (sin_4, cos_5) = t.sin_cos();
        let v_6 = cos_5.fma(-k[1], 1.0);
        output[2] = -(mills_3 * cos_5); // S_0[0]
        output[3] = -(mills_3 * sin_4); // S_0[1]
        let mut table = [like; 9];
        corner(1, 3, &[a1], &mut table);
        let centre_7 = table[2];
        let pull_8 = table[3];
        let moment_9 = table[5];
        let moment_10 = table[6];
        let moment_11 = table[7];
        let v_12 = -(centre_7 * mills_3);
        let v_13 = mills_3 * k[2];
        let v_14 = -(sin_4 * k[4]);
        let v_15 = cos_5 * k[4];
        let v_16 = moment_9 * moment_9;
        let (sin_17, cos_18) = t.sin_cos();
        let v_19 = v_6.recip();
        let v_20 = moment_9.fma(-mills_3, v_12);
        let v_21 = -(v_13 * 2.0);
        let v_22 = pull_8.fma(mills_3, v_12);
        let v_23 = sin_17 / cos_18.fma(-k[1], 1.0);
        let v_24 = -(v_20 * sin_4);
        let v_25 = a1.fma(-v_20, -mills_3);
        let v_26 = v_21 * v_15;
        let v_27 = v_22 * k[3];
        let v_28 = centre_7.fma(-v_22, -mills_3);
        output[4] = cos_5 * (v_20 * cos_5); // H_0[0][0]
        output[5] = -(cos_5 * v_24); // H_0[0][1]
        output[6] = -(sin_4 * v_24); // H_0[1][1]
        output[7] = -(v_25 * cos_5); // Sdot_0[0]
        output[8] = -(v_25 * sin_4); // Sdot_0[1]
        let v_29 = v_28 * k[3];
        let v_30 = -(v_19 * (cos_5 * 0.5));
        let v_31 = v_19 * (v_14 * 0.5);
        let v_32 = v_23 * k[5];
        let v_33 = centre_7.fma(-v_28, -v_12).fma(k[3], -(moment_10 * v_27));
        let v_34 = v_30.fma(moment_9, -v_13);
        let v_35 = v_30 * centre_7;
        let v_36 = exponent_2 + (v_6 * k[8] * mass_1).ln();
        output[1] = v_36; // L_0
        let v_37 = v_34 + v_35;
        output[10] = v_37; // L_1
        let v_38 = (centre_7 * v_12).fma(k[2], v_30 * moment_11);
        let v_39 = v_36.exp();
        output[0] = v_39; // C_0
        let v_40 = v_37.fma(-v_31, mills_3 * v_23 * k[6]);
        let v_41 = v_37.fma(-v_21, v_32.fma(-v_32, v_27 * 4.0));
        let v_42 = v_35.fma(moment_9, v_12.fma(-k[2], v_30 * moment_10));
        output[19] = (v_37 * 0.5).fma(-v_37, v_27); // L_2
        let v_43 = v_37.fma(-moment_9, v_42);
        output[11] = v_43.fma(-cos_5, v_31 * v_14); // S_1[0]
        output[12] = v_43.fma(-sin_4, v_31 * v_15); // S_1[1]
        output[9] = v_39 * v_37; // C_1
        output[18] = v_39 * v_27; // C_2
        let v_44 = v_37.fma(-v_43, v_27.fma(-moment_9, v_29));
        let v_45 = moment_10.fma(-v_34, v_38) - v_43.fma(moment_9, moment_9 * v_42);
        output[20] = v_44.fma(-cos_5, v_40 * v_14); // S_2[0]
        output[21] = v_44.fma(-sin_4, v_40 * v_15); // S_2[1]
        let v_46 = (v_31 * k[2] * 3.0).fma(-v_12, -v_40.fma(moment_9, v_31 * v_42));
        let v_47 = v_44.fma(moment_9, v_43.fma(v_42, moment_9 * v_29));
        let v_48 = v_37.fma(v_16, v_45);
        let v_49 = v_46.fma(-sin_4, v_41 * v_15);
        let v_50 = -(v_48 * sin_4);
        let v_51 = a1 * v_48;
        let v_52 = a1.fma(-v_46, v_40);
        output[13] = cos_5.fma(v_48 * cos_5, v_14 * (v_21 * v_14)); // H_1[0][0]
        output[14] = cos_5.fma(-v_50, v_14 * v_26); // H_1[0][1]
        output[15] = sin_4.fma(-v_50, v_15 * v_26); // H_1[1][1]
        output[16] = v_51 * cos_5; // Sdot_1[0]
        output[17] = v_51 * sin_4; // Sdot_1[1]
        let v_53 = v_37.fma(-v_48, v_27.fma(v_16, v_33 - v_47));
        let v_54 = v_53.fma(-sin_4, v_46 * v_15);
        let v_55 = a1.fma(-v_53, v_44);
        output[22] = cos_5.fma(-v_53.fma(-cos_5, v_46 * v_14), v_14 * v_46.fma(-cos_5, v_41 * v_14)); // H_2[0][0]
        output[23] = cos_5.fma(-v_54, v_14 * v_49); // H_2[0][1]
        output[24] = sin_4.fma(-v_54, v_15 * v_49); // H_2[1][1]
        output[25] = v_55.fma(-cos_5, v_52 * v_14); // Sdot_2[0]
        output[26] = v_55.fma(-sin_4, v_52 * v_15); // Sdot_2[1]
    }
}

/// NaN where a face is too far for the summed programs: 4 operations.
pub struct Near;

impl Kernel<9, 3, 0, 1> for Near {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, _k: &[f64; 9], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 1]) {
        let a1 = input[1];
        let sigma = input[2];
        output[0] = sigma.provided(a1 + 8.0).provided(-(a1 - 12.0));
    }
}

/// The special functions that [`SeriesRest`] needs: 6 operations.
pub struct SeriesStart;

impl Kernel<9, 3, 0, 10> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 9], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
        let t = input[0];
        let a1 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[1] = mass_1; // mass
        output[2] = exponent_2; // exponent
        output[5] = mills_3; // mills
        let (sin_4, cos_5) = t.sin_cos();
        output[8] = sin_4; // sin
        output[6] = cos_5; // cos
        let v_6 = cos_5.fma(-k[1], 1.0);
        output[0] = v_6; // v0
        output[9] = sigma.recip(); // v9
        output[7] = v_6.recip(); // v7
        output[3] = sigma; // sigma
        output[4] = a1; // a1
    }
}

/// The log density, the score and the Hessian, summed: 109 operations.
pub struct SeriesRest;

impl Kernel<9, 10, 0, 6> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 9], input: &[V; 10], _work: &mut [V; 0], output: &mut [V; 6]) {
        let v0 = input[0];
        let mass = input[1];
        let exponent = input[2];
        let sigma = input[3];
        let a1 = input[4];
        let mills = input[5];
        let cos = input[6];
        let v7 = input[7];
        let sin = input[8];
        let v9 = input[9];
        let v_1 = mills * k[2];
        let v_2 = a1 + mills;
        let v_3 = sin * k[4];
        let v_4 = v7 * sin;
        let v_5 = cos * k[4];
        let v_6 = a1.fma(v_2, 1.0);
        let v_7 = -(v_1 * 2.0);
        let v_8 = cos * v7 * 0.5;
        let v_9 = a1 * mills * k[3];
        let v_10 = cos * v_3;
        let v_11 = v_4 * k[5];
        let v_12 = v_2.fma(-v_2, v_6);
        let v_13 = v_8.fma(-v_2, -v_1);
        let v_14 = v_8 * v_6;
        let v_15 = v_2.fma(-v_13, -v_14);
        let v_16 = v_13.fma(v_11, mills * v_4 * k[6]);
        let v_17 = v_2.fma(v_14, -(v_8 * a1.fma(v_6, v_2 * 2.0)));
        let v_18 = v_13.fma(-v_15, v_2.fma(v_9, -(mills * k[3])));
        let v_19 = v_13.fma(-v_7, v_11.fma(-v_11, -(v_9 * 4.0)));
        let v_20 = sigma.fma(v_16, -v_11);
        let v_21 = v_2.fma(v_16, v_11 * v_14);
        let v_22 = sigma.fma((v_13 * v_13).fma(-0.5, -v_9), v_13);
        let v_23 = sigma.fma(v_18, mills.fma(v9, v_15));
        let v_24 = (exponent + (v0 * mass * k[0]).ln()).provided(sigma);
        let v_25 = v9.fma(v_7, v_19);
        let v_26 = v_3 * v_21;
        let v_27 = v_2.fma(-v_15, v_13.fma(-v_12, v_17));
        let v_28 = v_24.provided(a1 + 8.0).provided(-(a1 - 12.0));
        output[1] = cos.fma(-v_23, -(v_3 * v_20)); // score[0]
        output[2] = sin.fma(-v_23, v_20 * v_5); // score[1]
        output[0] = sigma.fma(v_22, v_28); // log p
        let v_29 = v_13.fma(-v_27, v_14.fma(v_15, v_9.fma(v_12, -v_25)));
        let v_30 = v_2.fma(mills.fma(v9.fma(-v9, k[3]), -v_18), v9.fma(v_27, v_29));
        let v_31 = sin.fma(-v_30, -(v_5 * v_21));
        output[3] = cos.fma(-cos.fma(-v_30, v_26), v_10.fma(-v_21, v_25)); // hessian[0][0]
        output[4] = cos.fma(-v_31, -(sin * v_26)); // hessian[0][1]
        output[5] = sin.fma(-v_31, v_10.fma(v_21, v_25)); // hessian[1][1]
    }
}

/// The special functions that [`ScoreRest`] needs: 6 operations.
pub struct ScoreStart;

impl Kernel<9, 3, 0, 10> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 9], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
        let t = input[0];
        let a1 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[1] = mass_1; // mass
        output[2] = exponent_2; // exponent
        output[5] = mills_3; // mills
        let (sin_4, cos_5) = t.sin_cos();
        output[8] = sin_4; // sin
        output[6] = cos_5; // cos
        let v_6 = cos_5.fma(-k[1], 1.0);
        output[0] = v_6; // v0
        output[9] = sigma.recip(); // v9
        output[7] = v_6.recip(); // v7
        output[3] = sigma; // sigma
        output[4] = a1; // a1
    }
}

/// The log density and the score, summed: 54 operations.
pub struct ScoreRest;

impl Kernel<9, 10, 0, 3> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 9], input: &[V; 10], _work: &mut [V; 0], output: &mut [V; 3]) {
        let v0 = input[0];
        let mass = input[1];
        let exponent = input[2];
        let sigma = input[3];
        let a1 = input[4];
        let mills = input[5];
        let cos = input[6];
        let v7 = input[7];
        let sin = input[8];
        let v9 = input[9];
        let v_1 = a1 + mills;
        let v_2 = v7 * sin;
        let v_3 = cos * v7 * 0.5;
        let v_4 = a1 * mills * k[3];
        let v_5 = v_2 * k[5];
        let v_6 = v_3.fma(-v_1, -(mills * k[2]));
        let v_7 = v_1.fma(-v_6, -(v_3 * a1.fma(v_1, 1.0)));
        let v_8 = sigma.fma(v_6.fma(v_5, mills * v_2 * k[6]), -v_5);
        let v_9 = sigma.fma(v_6.fma(-v_7, v_1.fma(v_4, -(mills * k[3]))), mills.fma(v9, v_7));
        let v_10 = (exponent + (v0 * mass * k[0]).ln()).provided(sigma);
        let v_11 = v_10.provided(a1 + 8.0).provided(-(a1 - 12.0));
        output[1] = cos.fma(-v_9, -(sin * k[4] * v_8)); // score[0]
        output[2] = sin.fma(-v_9, v_8 * (cos * k[4])); // score[1]
        output[0] = sigma.fma(sigma.fma((v_6 * v_6).fma(-0.5, -v_4), v_6), v_11); // log p
    }
}

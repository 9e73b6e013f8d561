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
        let v_16 = v_6.recip();
        let v_17 = moment_9 * moment_9;
        let (sin_18, cos_19) = t.sin_cos();
        let v_20 = moment_9.fma(-mills_3, v_12);
        let v_21 = -(v_13 * 2.0);
        let v_22 = pull_8.fma(mills_3, v_12);
        let v_23 = -(v_20 * sin_4);
        let v_24 = a1.fma(-v_20, -mills_3);
        let v_25 = v_21 * v_15;
        let v_26 = v_22 * k[3];
        let v_27 = sin_18 / cos_19.fma(-k[1], 1.0);
        let v_28 = centre_7.fma(-v_22, -mills_3);
        output[4] = cos_5 * (v_20 * cos_5); // H_0[0][0]
        output[5] = -(cos_5 * v_23); // H_0[0][1]
        output[6] = -(sin_4 * v_23); // H_0[1][1]
        output[7] = -(v_24 * cos_5); // Sdot_0[0]
        output[8] = -(v_24 * sin_4); // Sdot_0[1]
        let v_29 = -(v_16 * (cos_5 * 0.5));
        let v_30 = v_16 * (v_14 * 0.5);
        let v_31 = v_28 * k[3];
        let v_32 = v_29.fma(moment_9, -v_13);
        let v_33 = v_29 * centre_7;
        let v_34 = exponent_2 + (v_6 * k[8] * mass_1).ln();
        output[1] = v_34; // L_0
        let v_35 = v_32 + v_33;
        output[10] = v_35; // L_1
        let v_36 = v_27 * k[5];
        let v_37 = v_34.exp();
        output[0] = v_37; // C_0
        let v_38 = (centre_7 * v_12).fma(k[2], v_29 * moment_11);
        let v_39 = centre_7.fma(-v_28, -v_12).fma(k[3], -(moment_10 * v_26));
        let v_40 = v_33.fma(moment_9, v_12.fma(-k[2], v_29 * moment_10));
        output[19] = (v_35 * 0.5).fma(-v_35, v_26); // L_2
        let v_41 = v_35.fma(-v_30, mills_3 * v_27 * k[6]);
        let v_42 = v_35.fma(-v_21, v_36.fma(-v_36, v_26 * 4.0));
        let v_43 = v_35.fma(-moment_9, v_40);
        output[9] = v_37 * v_35; // C_1
        output[18] = v_37 * v_26; // C_2
        output[11] = v_43.fma(-cos_5, v_30 * v_14); // S_1[0]
        output[12] = v_43.fma(-sin_4, v_30 * v_15); // S_1[1]
        let v_44 = v_35.fma(-v_43, v_26.fma(-moment_9, v_31));
        let v_45 = moment_10.fma(-v_32, v_38) - v_43.fma(moment_9, moment_9 * v_40);
        output[20] = v_44.fma(-cos_5, v_41 * v_14); // S_2[0]
        output[21] = v_44.fma(-sin_4, v_41 * v_15); // S_2[1]
        let v_46 = (v_30 * k[2] * 3.0).fma(-v_12, -v_41.fma(moment_9, v_30 * v_40));
        let v_47 = v_44.fma(moment_9, v_43.fma(v_40, moment_9 * v_31));
        let v_48 = v_35.fma(v_17, v_45);
        let v_49 = -(v_48 * sin_4);
        let v_50 = a1 * v_48;
        let v_51 = v_46.fma(-sin_4, v_42 * v_15);
        let v_52 = a1.fma(-v_46, v_41);
        output[13] = cos_5.fma(v_48 * cos_5, v_14 * (v_21 * v_14)); // H_1[0][0]
        output[14] = cos_5.fma(-v_49, v_14 * v_25); // H_1[0][1]
        output[15] = sin_4.fma(-v_49, v_15 * v_25); // H_1[1][1]
        output[16] = v_50 * cos_5; // Sdot_1[0]
        output[17] = v_50 * sin_4; // Sdot_1[1]
        let v_53 = v_35.fma(-v_48, v_26.fma(v_17, v_39 - v_47));
        let v_54 = v_53.fma(-sin_4, v_46 * v_15);
        let v_55 = a1.fma(-v_53, v_44);
        output[22] = cos_5.fma(-v_53.fma(-cos_5, v_46 * v_14), v_14 * v_46.fma(-cos_5, v_42 * v_14)); // H_2[0][0]
        output[23] = cos_5.fma(-v_54, v_14 * v_51); // H_2[0][1]
        output[24] = sin_4.fma(-v_54, v_15 * v_51); // H_2[1][1]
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
        output[9] = sin_4; // sin
        output[6] = cos_5; // cos
        let v_6 = cos_5.fma(-k[1], 1.0);
        output[0] = v_6; // v0
        output[8] = sigma.recip(); // v8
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
        let v8 = input[8];
        let sin = input[9];
        let v_1 = mills * k[2];
        let v_2 = a1 + mills;
        let v_3 = sin * k[4];
        let v_4 = a1.fma(v_2, 1.0);
        let v_5 = v7 * sin;
        let v_6 = cos * k[4];
        let v_7 = cos * v7 * 0.5;
        let v_8 = -(v_1 * 2.0);
        let v_9 = a1 * mills * k[3];
        let v_10 = cos * v_3;
        let v_11 = v_5 * k[5];
        let v_12 = v_7.fma(-v_2, -v_1);
        let v_13 = v_7 * v_4;
        let v_14 = v_2.fma(-v_2, v_4);
        let v_15 = v_2.fma(-v_12, -v_13);
        let v_16 = v_12.fma(-v_15, v_2.fma(v_9, -(mills * k[3])));
        let v_17 = (mills * v_5).fma(k[6], v_12 * v_11);
        let v_18 = v_2.fma(v_13, -(v_7 * v_2.fma(2.0, a1 * v_4)));
        let v_19 = (exponent + (v0 * mass * k[0]).ln()).provided(sigma);
        let v_20 = sigma.fma((v_12 * v_12).fma(-0.5, -v_9), v_12);
        let v_21 = sigma.fma(v_17, -v_11);
        let v_22 = v_11.fma(-v_11, v_9.fma(-4.0, -(v_12 * v_8)));
        let v_23 = v_19.provided(a1 + 8.0).provided(-(a1 - 12.0));
        let v_24 = mills.fma(v8, sigma.fma(v_16, v_15));
        let v_25 = v_11.fma(v_13, v_2 * v_17);
        output[0] = sigma.fma(v_20, v_23); // log p
        let v_26 = v8.fma(v_8, v_22);
        let v_27 = v_12.fma(-v_14, v_2.fma(-v_15, v_18));
        let v_28 = v_3 * v_25;
        output[1] = v_3.fma(-v_21, -(cos * v_24)); // score[0]
        output[2] = v_21.fma(v_6, -(sin * v_24)); // score[1]
        let v_29 = v8.fma(v_27, v_9.fma(v_14, v_12.fma(-v_27, -v_26)));
        let v_30 = v_2.fma(mills.fma(v8.fma(-v8, k[3]), -v_16), v_13.fma(v_15, v_29));
        output[3] = cos.fma(-cos.fma(-v_30, v_28), v_10.fma(-v_25, v_26)); // hessian[0][0]
        let v_31 = v_6.fma(-v_25, -(sin * v_30));
        output[5] = sin.fma(-v_31, v_10.fma(v_25, v_26)); // hessian[1][1]
        output[4] = sin.fma(-v_28, -(cos * v_31)); // hessian[0][1]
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
        output[9] = sin_4; // sin
        output[6] = cos_5; // cos
        let v_6 = cos_5.fma(-k[1], 1.0);
        output[0] = v_6; // v0
        output[8] = sigma.recip(); // v8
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
        let v8 = input[8];
        let sin = input[9];
        let v_1 = a1 + mills;
        let v_2 = v7 * sin;
        let v_3 = cos * v7 * 0.5;
        let v_4 = a1 * mills * k[3];
        let v_5 = v_2 * k[5];
        let v_6 = v_3.fma(-v_1, -(mills * k[2]));
        let v_7 = v_1.fma(-v_6, -(v_3 * a1.fma(v_1, 1.0)));
        let v_8 = (exponent + (v0 * mass * k[0]).ln()).provided(sigma);
        let v_9 = sigma.fma(v_6.fma(-v_7, v_1.fma(v_4, -(mills * k[3]))), v_7);
        let v_10 = sigma.fma((mills * v_2).fma(k[6], v_6 * v_5), -v_5);
        let v_11 = v_8.provided(a1 + 8.0).provided(-(a1 - 12.0));
        let v_12 = mills.fma(v8, v_9);
        output[0] = sigma.fma(sigma.fma((v_6 * v_6).fma(-0.5, -v_4), v_6), v_11); // log p
        output[1] = (sin * k[4]).fma(-v_10, -(cos * v_12)); // score[0]
        output[2] = v_10.fma(cos * k[4], -(sin * v_12)); // score[1]
    }
}

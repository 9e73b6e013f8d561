//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::cone::corner::corner;
use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 47 operations.
pub struct Prologue;

impl Kernel<0, 2, 0, 12> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 12]) {
        let r = input[0];
        let log_scale = input[1];
        let v_1 = -(r * 0.5);
        output[1] = v_1;
        let v_2 = like.splat(2.0) * 3.141592653589793;
        let v_3 = v_2 + 1.0;
        let v_4 = v_2 * 0.4258;
        output[9] = v_2.pow(like.splat(1.0));
        let v_5 = v_4 / v_3;
        let (_, cos_6) = (v_2 * 0.31).sin_cos();
        let v_7 = v_1.fma(-cos_6, 1.0);
        let (_, cos_8) = (v_2 * 0.77).sin_cos();
        let v_9 = v_1.fma(-cos_8, 1.0);
        let v_10 = v_9.fma(v_9, v_7 * v_7);
        output[4] = v_10;
        output[10] = v_10;
        output[11] = v_10;
        let v_11 = v_3.recip().fma(-v_4, v_2);
        let v_12 = -(v_5 - 0.4258);
        let v_13 = v_11 - (v_12 + v_12.abs()).fma(0.5, v_5);
        let (sin_14, cos_15) = (v_13 + v_13.abs()).fma(-0.5, v_11).sin_cos();
        let v_16 = -(r * sin_14);
        let v_17 = r * cos_15;
        let v_18 = v_17.fma(v_17, v_16 * v_16).sqrt().recip();
        let v_19 = r * v_18;
        output[5] = v_19;
        let v_20 = -(v_18 * v_18 * v_1);
        output[2] = v_20;
        let v_21 = v_19 * 0.5;
        output[6] = v_21;
        output[7] = v_21 * (v_20 * 3.0);
        output[3] = v_20 * (v_20 * 0.5) * 3.0;
        output[0] = log_scale;
        output[8] = r;
    }
}

/// The point and its frame: 5 operations.
pub struct Frame;

impl Kernel<12, 1, 0, 6> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 12], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 6]) {
        let t = input[0];
        let (sin_1, cos_2) = t.sin_cos();
        output[5] = -sin_1; // vectors[1][1]
        output[4] = -cos_2; // vectors[1][0]
        output[0] = cos_2 * k[8]; // x[0]
        output[1] = sin_1 * k[8]; // x[1]
        output[2] = -(sin_1 * k[5]); // vectors[0][0]
        output[3] = cos_2 * k[5]; // vectors[0][1]
    }
}

/// Every coefficient: 165 operations.
pub struct Coefficients;

impl Kernel<12, 2, 0, 27> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 12], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 27]) {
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
        let multiplier_8 = table[3];
        let moment_9 = table[5];
        let moment_10 = table[6];
        let moment_11 = table[7];
        let v_12 = -(centre_7 * mills_3);
        let v_13 = mills_3 * k[2];
        let v_14 = -(sin_4 * k[5]);
        let v_15 = cos_5 * k[5];
        let v_16 = moment_9 * moment_9;
        let v_17 = v_6.recip();
        let v_18 = sin_4 / v_6;
        let v_19 = moment_9.fma(-mills_3, v_12);
        let v_20 = -(v_13 * 2.0);
        let v_21 = multiplier_8.fma(mills_3, v_12);
        let v_22 = -(v_19 * sin_4);
        let v_23 = a1.fma(-v_19, -mills_3);
        let v_24 = v_20 * v_15;
        let v_25 = v_21 * k[3];
        let v_26 = centre_7.fma(-v_21, -mills_3);
        output[4] = cos_5 * (v_19 * cos_5); // H_0[0][0]
        output[5] = -(cos_5 * v_22); // H_0[0][1]
        output[6] = -(sin_4 * v_22); // H_0[1][1]
        output[7] = -(v_23 * cos_5); // Sdot_0[0]
        output[8] = -(v_23 * sin_4); // Sdot_0[1]
        let v_27 = v_26 * k[3];
        let v_28 = -(v_17 * (cos_5 * 0.5));
        let v_29 = v_17 * (v_14 * 0.5);
        let v_30 = v_18 * k[6];
        let v_31 = centre_7.fma(-v_26, -v_12).fma(k[3], -(moment_10 * v_25));
        let v_32 = v_28.fma(moment_9, -v_13);
        let v_33 = v_28 * centre_7;
        let v_34 = v_32 + v_33;
        output[10] = v_34; // L_1
        let v_35 = (centre_7 * v_12).fma(k[2], v_28 * moment_11);
        let v_36 = exponent_2 + (v_6 * k[9] * mass_1).ln() + k[0];
        output[1] = v_36; // L_0
        let v_37 = v_34.fma(-v_29, mills_3 * v_18 * k[7]);
        let v_38 = v_34.fma(-v_20, v_30.fma(-v_30, v_25 * 4.0));
        let v_39 = v_36.exp();
        output[0] = v_39; // C_0
        let v_40 = v_33.fma(moment_9, v_12.fma(-k[2], v_28 * moment_10));
        output[19] = (v_34 * 0.5).fma(-v_34, v_25); // L_2
        let v_41 = v_34.fma(-moment_9, v_40);
        output[11] = v_41.fma(-cos_5, v_29 * v_14); // S_1[0]
        output[12] = v_41.fma(-sin_4, v_29 * v_15); // S_1[1]
        let v_42 = v_34.fma(-v_41, v_25.fma(-moment_9, v_27));
        output[9] = v_39 * v_34; // C_1
        output[18] = v_39 * v_25; // C_2
        let v_43 = moment_10.fma(-v_32, v_35) - v_41.fma(moment_9, moment_9 * v_40);
        output[20] = v_42.fma(-cos_5, v_37 * v_14); // S_2[0]
        output[21] = v_42.fma(-sin_4, v_37 * v_15); // S_2[1]
        let v_44 = (v_29 * k[2] * 3.0).fma(-v_12, -v_37.fma(moment_9, v_29 * v_40));
        let v_45 = v_42.fma(moment_9, v_41.fma(v_40, moment_9 * v_27));
        let v_46 = v_34.fma(v_16, v_43);
        let v_47 = v_44.fma(-sin_4, v_38 * v_15);
        let v_48 = a1.fma(-v_44, v_37);
        let v_49 = -(v_46 * sin_4);
        let v_50 = a1 * v_46;
        output[13] = cos_5.fma(v_46 * cos_5, v_14 * (v_20 * v_14)); // H_1[0][0]
        output[14] = cos_5.fma(-v_49, v_14 * v_24); // H_1[0][1]
        output[15] = sin_4.fma(-v_49, v_15 * v_24); // H_1[1][1]
        output[16] = v_50 * cos_5; // Sdot_1[0]
        output[17] = v_50 * sin_4; // Sdot_1[1]
        let v_51 = v_34.fma(-v_46, v_25.fma(v_16, v_31 - v_45));
        let v_52 = v_51.fma(-sin_4, v_44 * v_15);
        let v_53 = a1.fma(-v_51, v_42);
        output[22] = cos_5.fma(-v_51.fma(-cos_5, v_44 * v_14), v_14 * v_44.fma(-cos_5, v_38 * v_14)); // H_2[0][0]
        output[23] = cos_5.fma(-v_52, v_14 * v_47); // H_2[0][1]
        output[24] = sin_4.fma(-v_52, v_15 * v_47); // H_2[1][1]
        output[25] = v_53.fma(-cos_5, v_48 * v_14); // Sdot_2[0]
        output[26] = v_53.fma(-sin_4, v_48 * v_15); // Sdot_2[1]
    }
}

/// NaN where terms of the coefficients may cancel: 10 operations.
pub struct Sure;

impl Kernel<12, 2, 0, 1> for Sure {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 12], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 1]) {
        let t = input[0];
        let (_, cos_1) = t.sin_cos();
        let v_2 = cos_1.fma(-k[1], 1.0).recip();
        let v_3 = v_2 * v_2;
        output[0] = like.splat(1.0).provided(v_3.fma(-k[11], v_3.fma(-k[10], 200000.0)));
    }
}

/// The special functions that [`SeriesRest`] needs: 6 operations.
pub struct SeriesStart;

impl Kernel<12, 3, 0, 10> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 12], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
        let t = input[0];
        let a1 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = mass_1; // mass
        output[0] = exponent_2; // exponent
        output[5] = mills_3; // mills
        let (sin_4, cos_5) = t.sin_cos();
        output[8] = sin_4; // sin
        output[6] = cos_5; // cos
        let v_6 = cos_5.fma(-k[1], 1.0);
        output[1] = v_6; // v1
        output[9] = sigma.recip(); // v9
        output[7] = v_6.recip(); // v7
        output[3] = sigma; // sigma
        output[4] = a1; // a1
    }
}

/// The log density, the score and the Hessian, summed: 113 operations.
pub struct SeriesRest;

impl Kernel<12, 10, 0, 6> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 12], input: &[V; 10], _work: &mut [V; 0], output: &mut [V; 6]) {
        let exponent = input[0];
        let v1 = input[1];
        let mass = input[2];
        let sigma = input[3];
        let a1 = input[4];
        let mills = input[5];
        let cos = input[6];
        let v7 = input[7];
        let sin = input[8];
        let v9 = input[9];
        let v_1 = mills * k[2];
        let v_2 = a1 + mills;
        let v_3 = sin * k[5];
        let v_4 = v7 * sin;
        let v_5 = cos * k[5];
        let v_6 = a1.fma(v_2, 1.0);
        let v_7 = -(v_1 * 2.0);
        let v_8 = -(cos * v7 * 0.5);
        let v_9 = a1 * mills * k[3];
        let v_10 = cos * v_3;
        let v_11 = v_4 * k[6];
        let v_12 = v_2.fma(-v_2, v_6);
        let v_13 = v_8.fma(v_2, -v_1);
        let v_14 = v_8 * v_6;
        let v_15 = v_2.fma(-v_13, v_14);
        let v_16 = v_13.fma(v_11, mills * v_4 * k[7]);
        let v_17 = v_13.fma(-v_15, v_2.fma(v_9, -(mills * k[3])));
        let v_18 = (exponent + k[0] + (v1 * mass).ln()).provided(sigma);
        let v_19 = v_13.fma(-v_7, v_11.fma(-v_11, -(v_9 * 4.0)));
        let v_20 = sigma.fma(v_16, -v_11);
        let v_21 = v_2.fma(v_16, -(v_11 * v_14));
        let v_22 = v_13.fma(-v_12, v_2.fma(-v_14, v_8 * a1.fma(v_6, v_2 * 2.0)));
        let v_23 = sigma.fma((v_13 * v_13).fma(-0.5, -v_9), v_13);
        let v_24 = sigma.fma(v_17, mills.fma(v9, v_15));
        let v_25 = v_18.provided(a1 + 8.0).provided(-(a1 - 12.0));
        let v_26 = v9.fma(v_7, v_19);
        let v_27 = v_3 * v_21;
        let v_28 = v_2.fma(-v_15, v_22);
        output[1] = cos.fma(-v_24, -(v_3 * v_20)); // score[0]
        output[2] = sin.fma(-v_24, v_20 * v_5); // score[1]
        output[0] = sigma.fma(v_23, v_25).provided((v7 * v7).fma(-k[4], 200000.0)); // log p
        let v_29 = v_13.fma(-v_28, v_14.fma(-v_15, v_9.fma(v_12, -v_26)));
        let v_30 = v_2.fma(mills.fma(v9.fma(-v9, k[3]), -v_17), v9.fma(v_28, v_29));
        let v_31 = sin.fma(-v_30, -(v_5 * v_21));
        output[3] = cos.fma(-cos.fma(-v_30, v_27), v_10.fma(-v_21, v_26)); // hessian[0][0]
        output[4] = cos.fma(-v_31, -(sin * v_27)); // hessian[0][1]
        output[5] = sin.fma(-v_31, v_10.fma(v_21, v_26)); // hessian[1][1]
    }
}

/// The special functions that [`ScoreRest`] needs: 6 operations.
pub struct ScoreStart;

impl Kernel<12, 3, 0, 10> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 12], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 10]) {
        let t = input[0];
        let a1 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = mass_1; // mass
        output[0] = exponent_2; // exponent
        output[5] = mills_3; // mills
        let (sin_4, cos_5) = t.sin_cos();
        output[8] = sin_4; // sin
        output[6] = cos_5; // cos
        let v_6 = cos_5.fma(-k[1], 1.0);
        output[1] = v_6; // v1
        output[9] = sigma.recip(); // v9
        output[7] = v_6.recip(); // v7
        output[3] = sigma; // sigma
        output[4] = a1; // a1
    }
}

/// The log density and the score, summed: 58 operations.
pub struct ScoreRest;

impl Kernel<12, 10, 0, 3> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 12], input: &[V; 10], _work: &mut [V; 0], output: &mut [V; 3]) {
        let exponent = input[0];
        let v1 = input[1];
        let mass = input[2];
        let sigma = input[3];
        let a1 = input[4];
        let mills = input[5];
        let cos = input[6];
        let v7 = input[7];
        let sin = input[8];
        let v9 = input[9];
        let v_1 = a1 + mills;
        let v_2 = v7 * sin;
        let v_3 = -(cos * v7 * 0.5);
        let v_4 = a1 * mills * k[3];
        let v_5 = v_2 * k[6];
        let v_6 = v_3.fma(v_1, -(mills * k[2]));
        let v_7 = v_1.fma(-v_6, v_3 * a1.fma(v_1, 1.0));
        let v_8 = (exponent + k[0] + (v1 * mass).ln()).provided(sigma);
        let v_9 = sigma.fma(v_6.fma(v_5, mills * v_2 * k[7]), -v_5);
        let v_10 = sigma.fma(v_6.fma(-v_7, v_1.fma(v_4, -(mills * k[3]))), mills.fma(v9, v_7));
        let v_11 = v_8.provided(a1 + 8.0).provided(-(a1 - 12.0));
        let v_12 = sigma.fma(sigma.fma((v_6 * v_6).fma(-0.5, -v_4), v_6), v_11);
        output[1] = cos.fma(-v_10, -(sin * k[5] * v_9)); // score[0]
        output[2] = sin.fma(-v_10, v_9 * (cos * k[5])); // score[1]
        output[0] = v_12.provided((v7 * v7).fma(-k[4], 200000.0)); // log p
    }
}

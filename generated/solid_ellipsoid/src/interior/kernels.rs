//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use crate::runtime::kernel::Kernel;
use crate::runtime::lane::Lane;

/// What depends on the parameters alone: 106 operations.
pub struct Prologue;

impl Kernel<0, 4, 0, 9> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 9]) {
        let a = input[0];
        let b = input[1];
        let c = input[2];
        let scale = input[3];
        let v_1 = a * 0.4371;
        let v_2 = like.splat(1.0) + 3.141592653589793;
        let v_3 = like.splat(0.4258) * 3.141592653589793;
        let v_4 = like.splat(2.0) * 3.141592653589793;
        let v_5 = b * 0.4371;
        let v_6 = v_3 / v_2;
        let v_7 = v_4 + 1.0;
        let v_8 = v_4 * 0.4145;
        let v_9 = b * (a * (like.splat(4.0) * 3.141592653589793));
        let v_10 = v_8 / v_7;
        let v_11 = v_2.recip().fma(-v_3, 3.141592653589793);
        let v_12 = like.splat(3.0) / (c * v_9);
        let v_13 = -(v_6 - 0.4258);
        let v_14 = v_7.recip().fma(-v_8, v_4);
        let v_15 = -(v_10 - 0.4145);
        output[0] = (v_12 * scale).ln();
        output[8] = (v_12 * (scale * v_4.pow(like.splat(1.5)))).ln();
        let v_16 = v_11 - (v_13 + v_13.abs()).fma(0.5, v_6);
        let v_17 = v_14 - (v_15 + v_15.abs()).fma(0.5, v_10);
        let (sin_18, cos_19) = (v_16 + v_16.abs()).fma(-0.5, v_11).sin_cos();
        let v_20 = c * cos_19;
        let v_21 = -(c * 0.4371 * sin_18);
        let (sin_22, cos_23) = (v_17 + v_17.abs()).fma(-0.5, v_14).sin_cos();
        let v_24 = v_1 * cos_19 * cos_23;
        let v_25 = a * sin_18 * cos_23;
        let v_26 = b * sin_18 * sin_22;
        let v_27 = v_5 * cos_19 * sin_22;
        let v_28 = v_20.fma(v_20, v_26.fma(v_26, v_25 * v_25)).sqrt();
        let v_29 = v_28.recip();
        let v_30 = v_29 * v_25;
        let v_31 = v_29 * v_26;
        let v_32 = v_29 * v_20;
        let v_33 = v_32.fma(v_21, v_31.fma(v_27, v_30 * v_24));
        let v_34 = v_33.fma(-v_30, v_24);
        let v_35 = v_33.fma(-v_31, v_27);
        let v_36 = v_33.fma(-v_32, v_21);
        let v_37 = v_36.fma(v_36, v_35.fma(v_35, v_34 * v_34)).sqrt();
        let v_38 = v_37.recip();
        let v_39 = v_38 * v_36;
        let v_40 = v_32.fma(v_38 * v_35, -(v_39 * v_31)) * (v_1 * sin_18 * sin_22);
        let v_41 = v_32.fma(v_38 * v_34, -(v_39 * v_30)).fma(v_5 * sin_18 * cos_23, v_40);
        let v_42 = v_41.sign();
        output[7] = v_42;
        output[2] = b * v_42;
        output[6] = a * v_42;
        output[1] = like.splat(3.141592653589793);
        output[3] = c;
        output[4] = a;
        output[5] = b;
    }
}

/// The point and its frame: 72 operations.
pub struct Frame;

impl Kernel<9, 3, 0, 12> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 9], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 12]) {
        let r = input[0];
        let theta = input[1];
        let phi = input[2];
        let v_1 = r * k[4];
        let (sin_2, cos_3) = theta.sin_cos();
        let (sin_4, cos_5) = phi.sin_cos();
        let v_6 = cos_3 * k[3];
        let v_7 = r * k[5];
        let v_8 = r * k[3];
        let v_9 = v_1 * sin_2;
        let v_10 = sin_2 * k[4] * cos_5;
        let v_11 = sin_2 * k[5] * sin_4;
        let v_12 = -(v_8 * sin_2);
        let v_13 = v_7 * sin_2;
        output[2] = v_8 * cos_3; // x[2]
        let v_14 = v_1 * cos_3 * cos_5;
        let v_15 = v_7 * cos_3 * sin_4;
        output[1] = v_13 * sin_4; // x[1]
        let v_16 = (v_9 * cos_5).provided(r).provided(-(r - 1.0));
        let v_17 = v_16.provided(theta).provided(-(theta - k[1]));
        let v_18 = v_6.fma(v_6, v_11.fma(v_11, v_10 * v_10)).sqrt();
        let v_19 = v_18.recip();
        let v_20 = v_19 * v_10;
        output[3] = v_20; // vectors[0][0]
        let v_21 = v_19 * v_11;
        output[4] = v_21; // vectors[0][1]
        let v_22 = v_19 * v_6;
        output[5] = v_22; // vectors[0][2]
        let v_23 = v_22.fma(v_12, v_21.fma(v_15, v_20 * v_14));
        let v_24 = v_23.fma(-v_20, v_14);
        let v_25 = v_23.fma(-v_21, v_15);
        let v_26 = v_23.fma(-v_22, v_12);
        let v_27 = v_26.fma(v_26, v_25.fma(v_25, v_24 * v_24)).sqrt();
        let v_28 = v_27.recip();
        let v_29 = v_28 * v_26;
        output[8] = v_29; // vectors[1][2]
        let v_30 = v_28 * v_25;
        output[7] = v_30; // vectors[1][1]
        let v_31 = v_28 * v_24;
        output[6] = v_31; // vectors[1][0]
        let v_32 = v_22.fma(v_30, -(v_29 * v_21));
        let v_33 = v_22.fma(v_31, -(v_29 * v_20));
        output[9] = -(v_32 * k[7]); // vectors[2][0]
        output[10] = v_33 * k[7]; // vectors[2][1]
        let v_34 = v_33.fma(v_13 * cos_5, v_32 * (v_9 * sin_4)) * k[7];
        output[0] = v_17.provided(v_34); // x[0]
        output[11] = like.splat(0.0); // vectors[2][2]
    }
}

/// Every coefficient: 68 operations.
pub struct Coefficients;

impl Kernel<9, 3, 0, 70> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 9], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 70]) {
        let r = input[0];
        let theta = input[1];
        let phi = input[2];
        let v_1 = r * k[4];
        let (sin_2, cos_3) = theta.sin_cos();
        let (sin_4, cos_5) = phi.sin_cos();
        let v_6 = cos_3 * k[3];
        let v_7 = r * k[5];
        let v_8 = like.splat(k[8]).provided(r).provided(-(r - 1.0));
        let v_9 = sin_2 * k[4] * cos_5;
        let v_10 = sin_2 * k[5] * sin_4;
        let v_11 = v_8.provided(theta).provided(-(theta - k[1]));
        let v_12 = -(r * k[3] * sin_2);
        let v_13 = v_1 * cos_3 * cos_5;
        let v_14 = v_7 * cos_3 * sin_4;
        let v_15 = v_6.fma(v_6, v_10.fma(v_10, v_9 * v_9)).sqrt();
        let v_16 = v_15.recip();
        let v_17 = v_16 * v_9;
        let v_18 = v_16 * v_10;
        let v_19 = v_16 * v_6;
        let v_20 = v_19.fma(v_12, v_18.fma(v_14, v_17 * v_13));
        let v_21 = v_20.fma(-v_17, v_13);
        let v_22 = v_20.fma(-v_18, v_14);
        let v_23 = v_20.fma(-v_19, v_12);
        let v_24 = v_23.fma(v_23, v_22.fma(v_22, v_21 * v_21)).sqrt();
        let v_25 = v_24.recip();
        let v_26 = v_25 * v_23;
        let v_27 = v_19.fma(v_25 * v_22, -(v_26 * v_18)) * (v_1 * sin_2 * sin_4);
        let v_28 = v_19.fma(v_25 * v_21, -(v_26 * v_17)).fma(v_7 * sin_2 * cos_5, v_27);
        let v_29 = v_11.provided(v_28 * k[7]);
        output[1] = v_29; // L_0
        output[0] = v_29.exp(); // C_0
        output[2] = like.splat(0.0); // S_0[0]
        output[3] = like.splat(0.0); // S_0[1]
        output[4] = like.splat(0.0); // S_0[2]
        output[5] = like.splat(0.0); // H_0[0][0]
        output[6] = like.splat(0.0); // H_0[0][1]
        output[7] = like.splat(0.0); // H_0[0][2]
        output[8] = like.splat(0.0); // H_0[1][1]
        output[9] = like.splat(0.0); // H_0[1][2]
        output[10] = like.splat(0.0); // H_0[2][2]
        output[11] = like.splat(0.0); // Sdot_0[0]
        output[12] = like.splat(0.0); // Sdot_0[1]
        output[13] = like.splat(0.0); // Sdot_0[2]
        output[14] = like.splat(0.0); // C_1
        output[15] = like.splat(0.0); // L_1
        output[16] = like.splat(0.0); // S_1[0]
        output[17] = like.splat(0.0); // S_1[1]
        output[18] = like.splat(0.0); // S_1[2]
        output[19] = like.splat(0.0); // H_1[0][0]
        output[20] = like.splat(0.0); // H_1[0][1]
        output[21] = like.splat(0.0); // H_1[0][2]
        output[22] = like.splat(0.0); // H_1[1][1]
        output[23] = like.splat(0.0); // H_1[1][2]
        output[24] = like.splat(0.0); // H_1[2][2]
        output[25] = like.splat(0.0); // Sdot_1[0]
        output[26] = like.splat(0.0); // Sdot_1[1]
        output[27] = like.splat(0.0); // Sdot_1[2]
        output[28] = like.splat(0.0); // C_2
        output[29] = like.splat(0.0); // L_2
        output[30] = like.splat(0.0); // S_2[0]
        output[31] = like.splat(0.0); // S_2[1]
        output[32] = like.splat(0.0); // S_2[2]
        output[33] = like.splat(0.0); // H_2[0][0]
        output[34] = like.splat(0.0); // H_2[0][1]
        output[35] = like.splat(0.0); // H_2[0][2]
        output[36] = like.splat(0.0); // H_2[1][1]
        output[37] = like.splat(0.0); // H_2[1][2]
        output[38] = like.splat(0.0); // H_2[2][2]
        output[39] = like.splat(0.0); // Sdot_2[0]
        output[40] = like.splat(0.0); // Sdot_2[1]
        output[41] = like.splat(0.0); // Sdot_2[2]
        output[42] = like.splat(0.0); // C_3
        output[43] = like.splat(0.0); // L_3
        output[44] = like.splat(0.0); // S_3[0]
        output[45] = like.splat(0.0); // S_3[1]
        output[46] = like.splat(0.0); // S_3[2]
        output[47] = like.splat(0.0); // H_3[0][0]
        output[48] = like.splat(0.0); // H_3[0][1]
        output[49] = like.splat(0.0); // H_3[0][2]
        output[50] = like.splat(0.0); // H_3[1][1]
        output[51] = like.splat(0.0); // H_3[1][2]
        output[52] = like.splat(0.0); // H_3[2][2]
        output[53] = like.splat(0.0); // Sdot_3[0]
        output[54] = like.splat(0.0); // Sdot_3[1]
        output[55] = like.splat(0.0); // Sdot_3[2]
        output[56] = like.splat(0.0); // C_4
        output[57] = like.splat(0.0); // L_4
        output[58] = like.splat(0.0); // S_4[0]
        output[59] = like.splat(0.0); // S_4[1]
        output[60] = like.splat(0.0); // S_4[2]
        output[61] = like.splat(0.0); // H_4[0][0]
        output[62] = like.splat(0.0); // H_4[0][1]
        output[63] = like.splat(0.0); // H_4[0][2]
        output[64] = like.splat(0.0); // H_4[1][1]
        output[65] = like.splat(0.0); // H_4[1][2]
        output[66] = like.splat(0.0); // H_4[2][2]
        output[67] = like.splat(0.0); // Sdot_4[0]
        output[68] = like.splat(0.0); // Sdot_4[1]
        output[69] = like.splat(0.0); // Sdot_4[2]
    }
}

/// The special functions that [`SeriesRest`] needs: 43 operations.
pub struct SeriesStart;

impl Kernel<9, 4, 0, 13> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 9], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 13]) {
        let r = input[0];
        let theta = input[1];
        let phi = input[2];
        let sigma = input[3];
        let (sin_1, cos_2) = theta.sin_cos();
        output[11] = sin_1; // sin11
        let (sin_3, cos_4) = phi.sin_cos();
        output[10] = sin_3; // sin10
        output[7] = cos_4; // cos
        let v_5 = cos_2 * k[3];
        let v_6 = cos_4 * sin_1 * k[4];
        let v_7 = sin_1 * sin_3 * k[5];
        let v_8 = cos_2 * sin_3 * (r * k[5]);
        let v_9 = r * sin_1 * k[3];
        let v_10 = r * k[4] * cos_2 * cos_4;
        let v_11 = v_7.fma(v_7, v_6.fma(v_6, v_5 * v_5)).sqrt().recip();
        let v_12 = v_5 * v_11;
        output[2] = v_12; // v2
        let v_13 = v_6 * v_11;
        output[6] = v_13; // v6
        let v_14 = v_7 * v_11;
        output[9] = v_14; // v9
        let v_15 = v_12.fma(-v_9, v_14.fma(v_8, v_10 * v_13));
        let v_16 = v_13.fma(-v_15, v_10);
        output[3] = v_16; // v3
        let v_17 = v_14.fma(-v_15, v_8);
        output[8] = v_17; // v8
        let v_18 = v_12.fma(-v_15, -v_9);
        output[5] = v_18; // v5
        let v_19 = v_18.fma(v_18, v_17.fma(v_17, v_16 * v_16)).sqrt();
        output[4] = v_19.recip(); // v4
        output[0] = r; // r
        output[1] = theta; // theta
        output[12] = sigma; // sigma
    }
}

/// The log density, the score and the Hessian, summed: 24 operations.
pub struct SeriesRest;

impl Kernel<9, 13, 0, 10> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 9], input: &[V; 13], _work: &mut [V; 0], output: &mut [V; 10]) {
        let r = input[0];
        let theta = input[1];
        let v2 = input[2];
        let v3 = input[3];
        let v4 = input[4];
        let v5 = input[5];
        let v6 = input[6];
        let cos = input[7];
        let v8 = input[8];
        let v9 = input[9];
        let sin10 = input[10];
        let sin11 = input[11];
        let sigma = input[12];
        let v_1 = v5 * v4;
        let v_2 = like.splat(k[0]).provided(r).provided(-(r - 1.0));
        let v_3 = v_2.provided(theta).provided(-(theta - k[1]));
        let v_4 = (sin10 * v9.fma(-v_1, v2 * v8 * v4)).fma(k[6], cos * v6.fma(-v_1, v2 * v3 * v4) * k[2]);
        output[0] = v_3.provided(sin11 * (r * v_4)).provided(sigma); // log p
        output[1] = like.splat(0.0); // score[0]
        output[2] = like.splat(0.0); // score[1]
        output[3] = like.splat(0.0); // score[2]
        output[4] = like.splat(0.0); // hessian[0][0]
        output[5] = like.splat(0.0); // hessian[0][1]
        output[6] = like.splat(0.0); // hessian[0][2]
        output[7] = like.splat(0.0); // hessian[1][1]
        output[8] = like.splat(0.0); // hessian[1][2]
        output[9] = like.splat(0.0); // hessian[2][2]
    }
}

/// The special functions that [`ScoreRest`] needs: 43 operations.
pub struct ScoreStart;

impl Kernel<9, 4, 0, 13> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 9], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 13]) {
        let r = input[0];
        let theta = input[1];
        let phi = input[2];
        let sigma = input[3];
        let (sin_1, cos_2) = theta.sin_cos();
        output[11] = sin_1; // sin11
        let (sin_3, cos_4) = phi.sin_cos();
        output[10] = sin_3; // sin10
        output[7] = cos_4; // cos
        let v_5 = cos_2 * k[3];
        let v_6 = cos_4 * sin_1 * k[4];
        let v_7 = sin_1 * sin_3 * k[5];
        let v_8 = cos_2 * sin_3 * (r * k[5]);
        let v_9 = r * sin_1 * k[3];
        let v_10 = r * k[4] * cos_2 * cos_4;
        let v_11 = v_7.fma(v_7, v_6.fma(v_6, v_5 * v_5)).sqrt().recip();
        let v_12 = v_5 * v_11;
        output[2] = v_12; // v2
        let v_13 = v_6 * v_11;
        output[6] = v_13; // v6
        let v_14 = v_7 * v_11;
        output[9] = v_14; // v9
        let v_15 = v_12.fma(-v_9, v_14.fma(v_8, v_10 * v_13));
        let v_16 = v_13.fma(-v_15, v_10);
        output[3] = v_16; // v3
        let v_17 = v_14.fma(-v_15, v_8);
        output[8] = v_17; // v8
        let v_18 = v_12.fma(-v_15, -v_9);
        output[5] = v_18; // v5
        let v_19 = v_18.fma(v_18, v_17.fma(v_17, v_16 * v_16)).sqrt();
        output[4] = v_19.recip(); // v4
        output[0] = r; // r
        output[1] = theta; // theta
        output[12] = sigma; // sigma
    }
}

/// The log density and the score, summed: 24 operations.
pub struct ScoreRest;

impl Kernel<9, 13, 0, 4> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 9], input: &[V; 13], _work: &mut [V; 0], output: &mut [V; 4]) {
        let r = input[0];
        let theta = input[1];
        let v2 = input[2];
        let v3 = input[3];
        let v4 = input[4];
        let v5 = input[5];
        let v6 = input[6];
        let cos = input[7];
        let v8 = input[8];
        let v9 = input[9];
        let sin10 = input[10];
        let sin11 = input[11];
        let sigma = input[12];
        let v_1 = v5 * v4;
        let v_2 = like.splat(k[0]).provided(r).provided(-(r - 1.0));
        let v_3 = v_2.provided(theta).provided(-(theta - k[1]));
        let v_4 = (sin10 * v9.fma(-v_1, v2 * v8 * v4)).fma(k[6], cos * v6.fma(-v_1, v2 * v3 * v4) * k[2]);
        output[0] = v_3.provided(sin11 * (r * v_4)).provided(sigma); // log p
        output[1] = like.splat(0.0); // score[0]
        output[2] = like.splat(0.0); // score[1]
        output[3] = like.splat(0.0); // score[2]
    }
}

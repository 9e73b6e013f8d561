//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 276 operations.
pub struct Prologue;

impl Kernel<0, 4, 0, 13> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 13]) {
        let a = input[0];
        let b = input[1];
        let c = input[2];
        let log_scale = input[3];
        let v_1 = a * 0.4371;
        let v_2 = like.splat(1.0) + 3.141592653589793;
        let v_3 = like.splat(0.4258) * 3.141592653589793;
        let v_4 = like.splat(2.0) * 3.141592653589793;
        let v_5 = b * 0.4371;
        let v_6 = b * 0.31;
        let v_7 = b * 0.77;
        let v_8 = v_3 / v_2;
        let v_9 = v_4 + 1.0;
        let v_10 = v_4 * 0.4145;
        let (sin_11, cos_12) = (like.splat(0.31) * 3.141592653589793).sin_cos();
        let v_13 = c * cos_12;
        let (sin_14, cos_15) = (like.splat(0.77) * 3.141592653589793).sin_cos();
        let v_16 = c * cos_15;
        let v_17 = b * (a * (like.splat(4.0) * 3.141592653589793));
        let v_18 = v_10 / v_9;
        let (sin_19, cos_20) = (v_4 * 0.31).sin_cos();
        let (sin_21, cos_22) = (v_4 * 0.77).sin_cos();
        let v_23 = a * 0.31 * cos_12 * cos_20;
        let v_24 = c * (sin_11 * 0.31);
        let v_25 = a * 0.77 * cos_15 * cos_22;
        let v_26 = c * (sin_14 * 0.77);
        let v_27 = a * sin_11 * cos_20;
        let v_28 = b * sin_11 * sin_19;
        let v_29 = a * sin_14 * cos_22;
        let v_30 = a * (cos_20 * sin_11);
        let v_31 = v_2.recip().fma(-v_3, 3.141592653589793);
        let v_32 = b * (sin_11 * sin_19);
        let v_33 = a * (cos_22 * sin_14);
        let v_34 = b * (sin_14 * sin_21);
        let v_35 = -(c * 0.31 * sin_11);
        let v_36 = cos_12 * sin_19 * v_6;
        let v_37 = like.splat(3.0) / (c * v_17);
        let v_38 = -(v_8 - 0.4258);
        let v_39 = cos_15 * sin_21 * v_7;
        let v_40 = -(c * 0.77 * sin_14);
        let v_41 = b * sin_14 * sin_21;
        let v_42 = v_9.recip().fma(-v_10, v_4);
        let v_43 = v_6 * cos_12 * sin_19;
        let v_44 = v_7 * cos_15 * sin_21;
        let v_45 = -(v_18 - 0.4145);
        let v_46 = v_32.fma(v_32, v_30.fma(v_30, v_13 * v_13)).sqrt();
        let v_47 = v_34.fma(v_34, v_33.fma(v_33, v_16 * v_16)).sqrt();
        let v_48 = v_13.fma(v_13, v_28.fma(v_28, v_27 * v_27)).sqrt();
        let v_49 = v_16.fma(v_16, v_41.fma(v_41, v_29 * v_29)).sqrt();
        let v_50 = v_31 - (v_38 + v_38.abs()).fma(0.5, v_8);
        let v_51 = v_46.recip();
        let v_52 = v_47.recip();
        output[0] = v_37.ln() + log_scale;
        let v_53 = v_42 - (v_45 + v_45.abs()).fma(0.5, v_18);
        let v_54 = v_48.recip();
        output[7] = v_47.fma(v_47, v_46 * v_46);
        let v_55 = v_49.recip();
        output[10] = (v_37 * v_4.pow(like.splat(1.5))).ln() + log_scale;
        output[11] = v_49.fma(v_49, v_48 * v_48);
        let v_56 = v_30 * v_51;
        let v_57 = v_32 * v_51;
        let v_58 = v_13 * v_51;
        let v_59 = v_33 * v_52;
        let v_60 = v_34 * v_52;
        let v_61 = v_16 * v_52;
        let v_62 = v_54 * v_27;
        let v_63 = v_54 * v_28;
        let v_64 = v_54 * v_13;
        let v_65 = v_55 * v_29;
        let v_66 = v_55 * v_41;
        let v_67 = v_55 * v_16;
        let (sin_68, cos_69) = (v_50 + v_50.abs()).fma(-0.5, v_31).sin_cos();
        let v_70 = c * cos_69;
        let v_71 = -(c * 0.4371 * sin_68);
        let (sin_72, cos_73) = (v_53 + v_53.abs()).fma(-0.5, v_42).sin_cos();
        let v_74 = v_1 * cos_69 * cos_73;
        let v_75 = a * sin_68 * cos_73;
        let v_76 = b * sin_68 * sin_72;
        let v_77 = v_5 * cos_69 * sin_72;
        let v_78 = v_58.fma(-v_24, v_57.fma(v_36, v_23 * v_56));
        let v_79 = v_61.fma(-v_26, v_60.fma(v_39, v_25 * v_59));
        let v_80 = v_56.fma(-v_78, v_23);
        let v_81 = v_57.fma(-v_78, v_36);
        let v_82 = v_58.fma(-v_78, -v_24);
        let v_83 = v_59.fma(-v_79, v_25);
        let v_84 = v_60.fma(-v_79, v_39);
        let v_85 = v_61.fma(-v_79, -v_26);
        let v_86 = v_64.fma(v_35, v_63.fma(v_43, v_62 * v_23));
        let v_87 = v_67.fma(v_40, v_66.fma(v_44, v_65 * v_25));
        let v_88 = v_86.fma(-v_62, v_23);
        let v_89 = v_86.fma(-v_63, v_43);
        let v_90 = v_86.fma(-v_64, v_35);
        let v_91 = v_87.fma(-v_65, v_25);
        let v_92 = v_87.fma(-v_66, v_44);
        let v_93 = v_87.fma(-v_67, v_40);
        let v_94 = v_70.fma(v_70, v_76.fma(v_76, v_75 * v_75)).sqrt();
        let v_95 = v_82.fma(v_82, v_81.fma(v_81, v_80 * v_80)).sqrt();
        let v_96 = v_85.fma(v_85, v_84.fma(v_84, v_83 * v_83)).sqrt();
        let v_97 = v_90.fma(v_90, v_89.fma(v_89, v_88 * v_88)).sqrt();
        let v_98 = v_94.recip();
        let v_99 = v_93.fma(v_93, v_92.fma(v_92, v_91 * v_91)).sqrt();
        output[8] = v_96.fma(v_96, v_95 * v_95);
        let v_100 = v_98 * v_75;
        let v_101 = v_98 * v_76;
        let v_102 = v_98 * v_70;
        output[12] = v_99.fma(v_99, v_97 * v_97);
        let v_103 = v_102.fma(v_71, v_101.fma(v_77, v_100 * v_74));
        let v_104 = v_103.fma(-v_100, v_74);
        let v_105 = v_103.fma(-v_101, v_77);
        let v_106 = v_103.fma(-v_102, v_71);
        let v_107 = v_106.fma(v_106, v_105.fma(v_105, v_104 * v_104));
        let v_108 = v_107.sqrt().recip();
        let v_109 = v_108 * v_106;
        let v_110 = v_102.fma(v_108 * v_105, -(v_109 * v_101)) * (v_1 * sin_68 * sin_72);
        let v_111 = v_102.fma(v_108 * v_104, -(v_109 * v_100)).fma(v_5 * sin_68 * cos_73, v_110);
        let v_112 = v_111.sign();
        output[9] = v_112;
        output[2] = b * v_112;
        output[6] = a * v_112;
        output[1] = like.splat(3.141592653589793);
        output[3] = c;
        output[4] = a;
        output[5] = b;
    }
}

/// The point and its frame: 72 operations.
pub struct Frame;

impl Kernel<13, 3, 0, 12> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 13], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 12]) {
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
        output[9] = -(v_32 * k[9]); // vectors[2][0]
        output[10] = v_33 * k[9]; // vectors[2][1]
        let v_34 = v_33.fma(v_13 * cos_5, v_32 * (v_9 * sin_4)) * k[9];
        output[0] = v_17.provided(v_34); // x[0]
        output[11] = like.splat(0.0); // vectors[2][2]
    }
}

/// Every coefficient: 68 operations.
pub struct Coefficients;

impl Kernel<13, 3, 0, 70> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 13], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 70]) {
        let r = input[0];
        let theta = input[1];
        let phi = input[2];
        let v_1 = r * k[4];
        let (sin_2, cos_3) = theta.sin_cos();
        let (sin_4, cos_5) = phi.sin_cos();
        let v_6 = cos_3 * k[3];
        let v_7 = r * k[5];
        let v_8 = like.splat(k[10]).provided(r).provided(-(r - 1.0));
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
        let v_29 = v_11.provided(v_28 * k[9]);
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

/// NaN where terms of the coefficients may cancel: 50 operations.
pub struct Sure;

impl Kernel<13, 3, 0, 1> for Sure {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 13], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 1]) {
        let r = input[0];
        let theta = input[1];
        let phi = input[2];
        let (sin_1, cos_2) = theta.sin_cos();
        let v_3 = cos_2 * k[3];
        let (sin_4, cos_5) = phi.sin_cos();
        let v_6 = cos_5 * sin_1 * k[4];
        let v_7 = sin_1 * sin_4 * k[5];
        let v_8 = cos_2 * sin_4 * (r * k[5]);
        let v_9 = r * sin_1 * k[3];
        let v_10 = r * k[4] * cos_2 * cos_5;
        let v_11 = v_7.fma(v_7, v_6.fma(v_6, v_3 * v_3)).sqrt().recip();
        let v_12 = v_6 * v_11;
        let v_13 = v_7 * v_11;
        let v_14 = v_3 * v_11;
        let v_15 = v_14.fma(-v_9, v_13.fma(v_8, v_10 * v_12));
        let v_16 = v_12.fma(-v_15, v_10);
        let v_17 = v_13.fma(-v_15, v_8);
        let v_18 = v_14.fma(-v_15, -v_9);
        let v_19 = v_18.fma(v_18, v_17.fma(v_17, v_16 * v_16)).sqrt();
        let v_20 = v_19.recip();
        let v_21 = (v_20 * v_20).fma(-k[12], (v_11 * v_11).fma(-k[11], 4310.0));
        output[0] = like.splat(1.0).provided(v_21);
    }
}

/// The special functions that [`SeriesRest`] needs: 43 operations.
pub struct SeriesStart;

impl Kernel<13, 4, 0, 14> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 13], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 14]) {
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
        output[13] = v_11; // v13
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

/// The log density, the score and the Hessian, summed: 31 operations.
pub struct SeriesRest;

impl Kernel<13, 14, 0, 10> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 13], input: &[V; 14], _work: &mut [V; 0], output: &mut [V; 10]) {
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
        let v13 = input[13];
        let v_1 = v5 * v4;
        let v_2 = like.splat(k[0]).provided(r).provided(-(r - 1.0));
        let v_3 = v_2.provided(theta).provided(-(theta - k[1]));
        let v_4 = (v4 * v4).fma(-k[8], (v13 * v13).fma(-k[7], 4310.0));
        let v_5 = (sin10 * v9.fma(-v_1, v2 * v8 * v4)).fma(k[6], cos * v6.fma(-v_1, v2 * v3 * v4) * k[2]);
        let v_6 = v_3.provided(sin11 * (r * v_5)).provided(sigma);
        output[0] = v_6.provided(v_4); // log p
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

impl Kernel<13, 4, 0, 14> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 13], input: &[V; 4], _work: &mut [V; 0], output: &mut [V; 14]) {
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
        output[13] = v_11; // v13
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

/// The log density and the score, summed: 31 operations.
pub struct ScoreRest;

impl Kernel<13, 14, 0, 4> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 13], input: &[V; 14], _work: &mut [V; 0], output: &mut [V; 4]) {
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
        let v13 = input[13];
        let v_1 = v5 * v4;
        let v_2 = like.splat(k[0]).provided(r).provided(-(r - 1.0));
        let v_3 = v_2.provided(theta).provided(-(theta - k[1]));
        let v_4 = (v4 * v4).fma(-k[8], (v13 * v13).fma(-k[7], 4310.0));
        let v_5 = (sin10 * v9.fma(-v_1, v2 * v8 * v4)).fma(k[6], cos * v6.fma(-v_1, v2 * v3 * v4) * k[2]);
        let v_6 = v_3.provided(sin11 * (r * v_5)).provided(sigma);
        output[0] = v_6.provided(v_4); // log p
        output[1] = like.splat(0.0); // score[0]
        output[2] = like.splat(0.0); // score[1]
        output[3] = like.splat(0.0); // score[2]
    }
}

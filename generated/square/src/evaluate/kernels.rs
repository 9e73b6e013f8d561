//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::cone::corner::corner;
use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What `Series0` needs of the parameters: 2 operations.
pub struct Fixed0;

impl Kernel<0, 1, 0, 1> for Fixed0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 1]) {
        output[0] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
    }
}

/// The series of component 0 near no face, through order 6: 22 operations.
pub struct Series0;

impl Kernel<1, 5, 0, 13> for Series0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 1], input: &[V; 5], _work: &mut [V; 0], output: &mut [V; 13]) {
        let u = input[0];
        let v = input[1];
        let sigma = input[4];
        let v_1 = sigma * sigma;
        let v_2 = v.fma(0.3333333333333333, 0.5);
        let v_3 = u.fma(v_2, 1.0);
        let v_4 = v_3.recip();
        output[0] = (v_1 * v_3 * k[0]).ln(); // log mass
        let v_5 = v_2 * v_4;
        output[1] = sigma * v_5; // σ score[0]
        let v_6 = u * v_4 * 0.3333333333333333;
        output[2] = sigma * v_6; // σ score[1]
        output[3] = -(v_1 * v_5 * v_5); // σ² hessian[0][0]
        let v_7 = v_1 * v_5.fma(-v_6, v_4 * 0.3333333333333333);
        output[4] = v_7; // σ² hessian[0][1]
        output[5] = v_7; // σ² hessian[1][0]
        output[6] = -(v_1 * v_6 * v_6); // σ² hessian[1][1]
        output[7] = like.splat(0.0); // σ² score_dot[0]
        output[8] = like.splat(0.0); // σ² score_dot[1]
        output[9] = like.splat(0.0); // errors[0]
        output[10] = like.splat(0.0); // errors[1]
        output[11] = like.splat(0.0); // errors[2]
        output[12] = like.splat(0.0); // errors[3]
    }
}

/// What `Series1` needs of the parameters: 2 operations.
pub struct Fixed1;

impl Kernel<0, 1, 0, 1> for Fixed1 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 1]) {
        output[0] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
    }
}

/// The series of component 0 near `u_min`, through order 6: 389 operations.
pub struct Series1;

impl Kernel<1, 5, 0, 13> for Series1 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 1], input: &[V; 5], _work: &mut [V; 0], output: &mut [V; 13]) {
        let u = input[0];
        let v = input[1];
        let w1 = input[2];
        let sigma = input[4];
        let v_1 = sigma * sigma;
        let v_2 = u * 0.5;
        let v_3 = v_1 * sigma;
        let v_4 = (u * v).fma(0.3333333333333333, v_2 + 1.0);
        let v_5 = v_3 * sigma;
        let v_6 = v_4.recip();
        let v_7 = sigma.recip().fma(u, w1);
        let v_8 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_7], &mut table);
        let mass_9 = table[0];
        let exponent_10 = table[1];
        let centre_11 = table[2];
        let multiplier_12 = table[3];
        let moment_13 = table[5];
        let moment_14 = table[6];
        let moment_15 = table[7];
        let moment_16 = table[8];
        let mills_17 = table[9];
        let v_18 = multiplier_12 * 2.0;
        let v_19 = v_8 * sigma;
        let v_20 = v_7.abs();
        let v_21 = moment_13.fma(-mills_17, -(centre_11 * mills_17));
        let v_22 = v_6 * v.fma(0.3333333333333333, 0.5);
        let v_23 = v_6 * (v_2 * 0.6666666666666666);
        let v_24 = v_6 * 0.3333333333333333;
        let v_25 = v_18.fma(moment_13, 1.0) + moment_14;
        let v_26 = v_22 * moment_13;
        let v_27 = v_22 * moment_14;
        let v_28 = v_24 * moment_13;
        let v_29 = v_22 * moment_15;
        let v_30 = v_24 * moment_14;
        let v_31 = v_25.fma(-moment_13, v_18.fma(moment_14, moment_13) + moment_15);
        let v_32 = v_20.fma(0.5, v_7 * 0.5);
        let v_33 = exponent_10 + (v_1 * k[0] * v_4 * mass_9).ln();
        let v_34 = v_26.fma(-moment_13, v_27);
        let v_35 = -(v_26 * v_23);
        let v_36 = v_26 * moment_13.fma(-moment_13, moment_14);
        let v_37 = -(v_26 * 0.5 * v_26);
        let v_38 = -(v_26 * v_34);
        let v_39 = v_28 + v_35;
        let v_40 = -(v_26 * 0.6666666666666666 * v_37);
        let v_41 = -(v_26 * v_39);
        let v_42 = -(v_26 * v_38);
        let v_43 = v_26.fma(-v_25, v_18.fma(v_27, v_26) + v_29);
        let v_44 = v_32 * v_32 * 0.5;
        let v_45 = v_24.fma(moment_15, v_18.fma(v_30, v_28 * 3.0));
        let v_46 = v_40.fma(v_3, v_37.fma(v_1, v_26.fma(sigma, v_33)));
        let v_47 = -(v_26 * 0.75 * v_40);
        let v_48 = -(v_26 * v_41);
        let v_49 = v_29 - moment_13.fma(v_27, v_36) - v_36;
        let v_50 = v_3.fma(v_42, v_1.fma(v_38, sigma.fma(v_34, mills_17)));
        let v_51 = -(v_26 * v_42);
        let v_52 = v_26.fma(-v_49, -v_38.fma(moment_13, v_34 * v_27));
        let v_53 = v_1 * (v_30 - v_39.fma(moment_13, v_23 * v_27));
        let v_54 = v_41 * v_23;
        let v_55 = -(v_26 * 0.8 * v_47);
        let v_56 = v_5.fma(v_48, v_3.fma(v_41, v_1.fma(v_39, sigma * v_23)));
        let v_57 = -(v_26 * v_48);
        let v_58 = -(v_26 * v_51);
        let v_59 = v_3.fma(-(v_39 * v_23 * 2.0), -(v_1 * (v_23 * v_23)));
        let v_60 = v_26.fma(-v_52, -v_42.fma(moment_13, v_38 * v_27));
        let v_61 = v_43 * moment_13;
        let v_62 = -(v_26 * 0.8333333333333334 * v_55);
        let v_63 = -(v_26 * v_57);
        let v_64 = v_3.fma(-(v_41.fma(moment_13, v_39 * v_27) * 2.0), v_53);
        let v_65 = -(v_26 * v_58);
        let v_66 = v_3.fma(v_60, v_1.fma(v_52, sigma.fma(v_49, v_21)));
        let v_67 = v_26.fma(-v_60, -v_51.fma(moment_13, v_42 * v_27));
        let v_68 = v_54.fma(-2.0, -v_39.fma(v_28, v_54));
        output[0] = v_62.fma(v_19, v_55.fma(v_8, v_47.fma(v_5, v_46))); // log mass
        let v_69 = -(v_26 * v_43);
        output[2] = v_19.fma(v_63, v_8.fma(v_57, v_56)); // σ score[1]
        let v_70 = -(v_57.fma(moment_13, v_48 * v_27) * 4.0);
        output[1] = v_19.fma(v_65, v_8.fma(v_58, v_5.fma(v_51, v_50))); // σ score[0]
        let v_71 = v_5.fma(-(v_48.fma(moment_13, v_41 * v_27) * 3.0), v_64);
        let v_72 = v_26.fma(-v_67, -v_58.fma(moment_13, v_51 * v_27));
        let v_73 = v_26.fma(-v_68, -v_48.fma(v_23, v_41 * v_28));
        let v_74 = v_22.fma(moment_16, v_18.fma(v_29, v_27)) - v_25.fma(v_27, v_61);
        let v_75 = -(v_26 * v_69);
        let v_76 = -(v_63.fma(moment_13, v_57 * v_27) * 5.0);
        let v_77 = v_74 - v_61;
        let v_78 = v_34.abs() * sigma * v_32;
        let v_79 = v_35.fma(2.0, v_45 - v_43.fma(v_23, v_25 * v_28));
        let v_80 = v_26.fma(-v_72, -v_65.fma(moment_13, v_58 * v_27));
        let v_81 = v_26.fma(-v_73, -v_57.fma(v_23, v_48 * v_28));
        let v_82 = v_26.fma(-v_77, -v_69.fma(moment_13, v_43 * v_27));
        let v_83 = -(v_26 * v_75);
        let v_84 = v_19.fma(v_76, v_8.fma(v_70, v_71));
        output[4] = v_84; // σ² hessian[0][1]
        output[5] = v_84; // σ² hessian[1][0]
        output[3] = v_19.fma(v_80, v_8.fma(v_72, v_5.fma(v_67, v_66))); // σ² hessian[0][0]
        output[6] = v_19.fma(v_81, v_8.fma(v_73, v_5.fma(v_68, v_59))); // σ² hessian[1][1]
        let v_85 = sigma.fma(v_34.fma(-2.0, v_77), mills_17.fma(-2.0, v_31));
        let v_86 = v_26.fma(-v_82, -v_75.fma(moment_13, v_69 * v_27));
        let v_87 = v_70 * v_70;
        let v_88 = -(v_26 * v_83);
        let v_89 = v_76 * v_76;
        let v_90 = v_26.fma(-v_86, -v_83.fma(moment_13, v_75 * v_27));
        let v_91 = -(v_83.fma(v_23, v_75 * v_28) * 4.0);
        let v_92 = v_3.fma(-(v_69.fma(v_23, v_43 * v_28) * 2.0), v_1 * v_39.fma(-2.0, v_79));
        let v_93 = v_3.fma(v_42.fma(-2.0, v_86), v_1.fma(v_38.fma(-2.0, v_82), v_85));
        let v_94 = v_19.fma((v_62 * v_62).sqrt(), v_8 * (v_55 * v_55).sqrt());
        let v_95 = v_26.fma(-v_90, -v_88.fma(moment_13, v_83 * v_27));
        let v_96 = -(v_88.fma(v_23, v_83 * v_28) * 5.0);
        let v_97 = v_78 * 0.5 * v_78 * 0.3333333333333333 * v_78;
        let v_98 = v_5.fma(-(v_75.fma(v_23, v_69 * v_28) * 3.0), v_92);
        let v_99 = v_58.fma(-2.0, v_95);
        let v_100 = v_26.fma(-v_95, -(v_26 * v_88).fma(-moment_13, v_88 * v_27));
        let v_101 = v_8.fma(v_99, v_5.fma(v_51.fma(-2.0, v_90), v_93));
        let v_102 = v_72.fma(v_72, v_73.fma(v_73, v_87) + v_87).sqrt();
        let v_103 = v_65.fma(-2.0, v_100);
        let v_104 = v_80.fma(v_80, v_81.fma(v_81, v_89) + v_89).sqrt();
        output[8] = v_19.fma(v_96, v_8.fma(v_91, v_98)); // σ² score_dot[1]
        output[7] = v_19.fma(v_103, v_101); // σ² score_dot[0]
        let v_105 = v_19.fma(v_65.fma(v_65, v_63 * v_63).sqrt(), v_8 * v_58.fma(v_58, v_57 * v_57).sqrt());
        let v_106 = v_97 * 0.25 * v_78 * 0.2 * v_78 * 0.16666666666666666;
        let v_107 = v_19.fma(v_103.fma(v_103, v_96 * v_96).sqrt(), v_8 * v_99.fma(v_99, v_91 * v_91).sqrt());
        let v_108 = v_106 * v_78 * 0.14285714285714285 * v_78;
        let v_109 = v_108.fma((v_78 - v_44 - 6.0).exp(), v_108 * (-v_44).exp());
        output[9] = v_94 + v_109; // errors[0]
        output[10] = v_105 + v_109; // errors[1]
        let v_110 = v_109 * v_20;
        output[11] = v_19.fma(v_104, v_8 * v_102) + v_110; // errors[2]
        output[12] = v_110.fma(v_20, v_107); // errors[3]
    }
}

/// What `Series2` needs of the parameters: 2 operations.
pub struct Fixed2;

impl Kernel<0, 1, 0, 2> for Fixed2 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        let a = input[0];
        output[1] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        output[0] = a;
    }
}

/// The series of component 0 near `u_max`, through order 6: 390 operations.
pub struct Series2;

impl Kernel<2, 5, 0, 13> for Series2 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 2], input: &[V; 5], _work: &mut [V; 0], output: &mut [V; 13]) {
        let u = input[0];
        let v = input[1];
        let w1 = input[2];
        let sigma = input[4];
        let v_1 = sigma * sigma;
        let v_2 = u * 0.5;
        let v_3 = v_1 * sigma;
        let v_4 = (u * v).fma(0.3333333333333333, v_2 + 1.0);
        let v_5 = v_3 * sigma;
        let v_6 = v_4.recip();
        let v_7 = sigma.recip().fma(-(u - k[0]), -w1);
        let v_8 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_7], &mut table);
        let mass_9 = table[0];
        let exponent_10 = table[1];
        let centre_11 = table[2];
        let multiplier_12 = table[3];
        let moment_13 = table[5];
        let moment_14 = table[6];
        let moment_15 = table[7];
        let moment_16 = table[8];
        let mills_17 = table[9];
        let v_18 = multiplier_12 * 2.0;
        let v_19 = v_8 * sigma;
        let v_20 = v_7.abs();
        let v_21 = moment_13.fma(-mills_17, -(centre_11 * mills_17));
        let v_22 = v_6 * v.fma(-0.3333333333333333, -0.5);
        let v_23 = v_6 * (v_2 * 0.6666666666666666);
        let v_24 = -(v_6 * 0.3333333333333333);
        let v_25 = v_18.fma(moment_13, 1.0) + moment_14;
        let v_26 = v_22 * moment_13;
        let v_27 = v_22 * moment_14;
        let v_28 = v_24 * moment_13;
        let v_29 = v_22 * moment_15;
        let v_30 = v_24 * moment_14;
        let v_31 = v_25.fma(-moment_13, v_18.fma(moment_14, moment_13) + moment_15);
        let v_32 = v_20.fma(0.5, v_7 * 0.5);
        let v_33 = exponent_10 + (v_1 * k[1] * v_4 * mass_9).ln();
        let v_34 = v_26.fma(-moment_13, v_27);
        let v_35 = -(v_26 * v_23);
        let v_36 = v_26 * moment_13.fma(-moment_13, moment_14);
        let v_37 = -(v_26 * 0.5 * v_26);
        let v_38 = -(v_26 * v_34);
        let v_39 = v_28 + v_35;
        let v_40 = -(v_26 * 0.6666666666666666 * v_37);
        let v_41 = -(v_26 * v_39);
        let v_42 = -(v_26 * v_38);
        let v_43 = v_26.fma(-v_25, v_18.fma(v_27, v_26) + v_29);
        let v_44 = v_32 * v_32 * 0.5;
        let v_45 = v_24.fma(moment_15, v_18.fma(v_30, v_28 * 3.0));
        let v_46 = v_40.fma(v_3, v_37.fma(v_1, v_26.fma(sigma, v_33)));
        let v_47 = -(v_26 * 0.75 * v_40);
        let v_48 = -(v_26 * v_41);
        let v_49 = v_29 - moment_13.fma(v_27, v_36) - v_36;
        let v_50 = v_3.fma(v_42, v_1.fma(v_38, sigma.fma(v_34, mills_17)));
        let v_51 = -(v_26 * v_42);
        let v_52 = v_26.fma(-v_49, -v_38.fma(moment_13, v_34 * v_27));
        let v_53 = v_1 * (v_30 - v_39.fma(moment_13, v_23 * v_27));
        let v_54 = v_41 * v_23;
        let v_55 = -(v_26 * 0.8 * v_47);
        let v_56 = v_5.fma(v_48, v_3.fma(v_41, v_1.fma(v_39, sigma * v_23)));
        let v_57 = -(v_26 * v_48);
        let v_58 = -(v_26 * v_51);
        let v_59 = v_3.fma(-(v_39 * v_23 * 2.0), -(v_1 * (v_23 * v_23)));
        let v_60 = v_26.fma(-v_52, -v_42.fma(moment_13, v_38 * v_27));
        let v_61 = v_43 * moment_13;
        let v_62 = -(v_26 * 0.8333333333333334 * v_55);
        let v_63 = -(v_26 * v_57);
        let v_64 = v_3.fma(-(v_41.fma(moment_13, v_39 * v_27) * 2.0), v_53);
        let v_65 = -(v_26 * v_58);
        let v_66 = v_3.fma(v_60, v_1.fma(v_52, sigma.fma(v_49, v_21)));
        let v_67 = v_26.fma(-v_60, -v_51.fma(moment_13, v_42 * v_27));
        let v_68 = v_54.fma(-2.0, -v_39.fma(v_28, v_54));
        output[0] = v_62.fma(v_19, v_55.fma(v_8, v_47.fma(v_5, v_46))); // log mass
        let v_69 = -(v_26 * v_43);
        output[2] = v_19.fma(v_63, v_8.fma(v_57, v_56)); // σ score[1]
        let v_70 = -(v_57.fma(moment_13, v_48 * v_27) * 4.0);
        output[1] = -v_19.fma(v_65, v_8.fma(v_58, v_5.fma(v_51, v_50))); // σ score[0]
        let v_71 = v_5.fma(-(v_48.fma(moment_13, v_41 * v_27) * 3.0), v_64);
        let v_72 = v_26.fma(-v_67, -v_58.fma(moment_13, v_51 * v_27));
        let v_73 = v_26.fma(-v_68, -v_48.fma(v_23, v_41 * v_28));
        let v_74 = v_22.fma(moment_16, v_18.fma(v_29, v_27)) - v_25.fma(v_27, v_61);
        let v_75 = -(v_26 * v_69);
        let v_76 = -(v_63.fma(moment_13, v_57 * v_27) * 5.0);
        let v_77 = v_74 - v_61;
        let v_78 = v_34.abs() * sigma * v_32;
        let v_79 = v_35.fma(2.0, v_45 - v_43.fma(v_23, v_25 * v_28));
        let v_80 = v_26.fma(-v_72, -v_65.fma(moment_13, v_58 * v_27));
        let v_81 = v_26.fma(-v_73, -v_57.fma(v_23, v_48 * v_28));
        let v_82 = v_26.fma(-v_77, -v_69.fma(moment_13, v_43 * v_27));
        let v_83 = -(v_26 * v_75);
        let v_84 = v_19.fma(v_76, v_8.fma(v_70, v_71));
        output[4] = -v_84; // σ² hessian[0][1]
        output[5] = -v_84; // σ² hessian[1][0]
        output[3] = v_19.fma(v_80, v_8.fma(v_72, v_5.fma(v_67, v_66))); // σ² hessian[0][0]
        output[6] = v_19.fma(v_81, v_8.fma(v_73, v_5.fma(v_68, v_59))); // σ² hessian[1][1]
        let v_85 = sigma.fma(v_34.fma(-2.0, v_77), mills_17.fma(-2.0, v_31));
        let v_86 = v_26.fma(-v_82, -v_75.fma(moment_13, v_69 * v_27));
        let v_87 = v_70 * v_70;
        let v_88 = -(v_26 * v_83);
        let v_89 = v_76 * v_76;
        let v_90 = v_26.fma(-v_86, -v_83.fma(moment_13, v_75 * v_27));
        let v_91 = -(v_83.fma(v_23, v_75 * v_28) * 4.0);
        let v_92 = v_3.fma(-(v_69.fma(v_23, v_43 * v_28) * 2.0), v_1 * v_39.fma(-2.0, v_79));
        let v_93 = v_3.fma(v_42.fma(-2.0, v_86), v_1.fma(v_38.fma(-2.0, v_82), v_85));
        let v_94 = v_19.fma((v_62 * v_62).sqrt(), v_8 * (v_55 * v_55).sqrt());
        let v_95 = v_26.fma(-v_90, -v_88.fma(moment_13, v_83 * v_27));
        let v_96 = -(v_88.fma(v_23, v_83 * v_28) * 5.0);
        let v_97 = v_78 * 0.5 * v_78 * 0.3333333333333333 * v_78;
        let v_98 = v_5.fma(-(v_75.fma(v_23, v_69 * v_28) * 3.0), v_92);
        let v_99 = v_58.fma(-2.0, v_95);
        let v_100 = v_26.fma(-v_95, -(v_26 * v_88).fma(-moment_13, v_88 * v_27));
        let v_101 = v_8.fma(v_99, v_5.fma(v_51.fma(-2.0, v_90), v_93));
        let v_102 = v_72.fma(v_72, v_73.fma(v_73, v_87) + v_87).sqrt();
        let v_103 = v_65.fma(-2.0, v_100);
        let v_104 = v_80.fma(v_80, v_81.fma(v_81, v_89) + v_89).sqrt();
        output[8] = v_19.fma(v_96, v_8.fma(v_91, v_98)); // σ² score_dot[1]
        output[7] = -v_19.fma(v_103, v_101); // σ² score_dot[0]
        let v_105 = v_19.fma(v_65.fma(v_65, v_63 * v_63).sqrt(), v_8 * v_58.fma(v_58, v_57 * v_57).sqrt());
        let v_106 = v_97 * 0.25 * v_78 * 0.2 * v_78 * 0.16666666666666666;
        let v_107 = v_19.fma(v_103.fma(v_103, v_96 * v_96).sqrt(), v_8 * v_99.fma(v_99, v_91 * v_91).sqrt());
        let v_108 = v_106 * v_78 * 0.14285714285714285 * v_78;
        let v_109 = v_108.fma((v_78 - v_44 - 6.0).exp(), v_108 * (-v_44).exp());
        output[9] = v_94 + v_109; // errors[0]
        output[10] = v_105 + v_109; // errors[1]
        let v_110 = v_109 * v_20;
        output[11] = v_19.fma(v_104, v_8 * v_102) + v_110; // errors[2]
        output[12] = v_110.fma(v_20, v_107); // errors[3]
    }
}

/// What `Series3` needs of the parameters: 2 operations.
pub struct Fixed3;

impl Kernel<0, 1, 0, 1> for Fixed3 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 1]) {
        output[0] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
    }
}

/// The series of component 0 near `v_min`, through order 6: 389 operations.
pub struct Series3;

impl Kernel<1, 5, 0, 13> for Series3 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 1], input: &[V; 5], _work: &mut [V; 0], output: &mut [V; 13]) {
        let u = input[0];
        let v = input[1];
        let w2 = input[3];
        let sigma = input[4];
        let v_1 = sigma * sigma;
        let v_2 = u * 0.5;
        let v_3 = v_1 * sigma;
        let v_4 = (u * v).fma(0.3333333333333333, v_2 + 1.0);
        let v_5 = v_3 * sigma;
        let v_6 = v_4.recip();
        let v_7 = sigma.recip().fma(v, w2);
        let v_8 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_7], &mut table);
        let mass_9 = table[0];
        let exponent_10 = table[1];
        let centre_11 = table[2];
        let multiplier_12 = table[3];
        let moment_13 = table[5];
        let moment_14 = table[6];
        let moment_15 = table[7];
        let moment_16 = table[8];
        let mills_17 = table[9];
        let v_18 = multiplier_12 * 2.0;
        let v_19 = v_8 * sigma;
        let v_20 = v_7.abs();
        let v_21 = moment_13.fma(-mills_17, -(centre_11 * mills_17));
        let v_22 = v_6 * (v_2 * 0.6666666666666666);
        let v_23 = v_6 * v.fma(0.3333333333333333, 0.5);
        let v_24 = v_6 * 0.3333333333333333;
        let v_25 = v_18.fma(moment_13, 1.0) + moment_14;
        let v_26 = v_22 * moment_13;
        let v_27 = v_24 * moment_13;
        let v_28 = v_22 * moment_14;
        let v_29 = v_24 * moment_14;
        let v_30 = v_22 * moment_15;
        let v_31 = v_25.fma(-moment_13, v_18.fma(moment_14, moment_13) + moment_15);
        let v_32 = v_20.fma(0.5, v_7 * 0.5);
        let v_33 = exponent_10 + (v_1 * k[0] * v_4 * mass_9).ln();
        let v_34 = -(v_26 * v_23);
        let v_35 = v_26.fma(-moment_13, v_28);
        let v_36 = v_26 * moment_13.fma(-moment_13, moment_14);
        let v_37 = -(v_26 * 0.5 * v_26);
        let v_38 = v_27 + v_34;
        let v_39 = -(v_26 * v_35);
        let v_40 = -(v_26 * v_38);
        let v_41 = -(v_26 * 0.6666666666666666 * v_37);
        let v_42 = v_26.fma(-v_25, v_18.fma(v_28, v_26) + v_30);
        let v_43 = v_32 * v_32 * 0.5;
        let v_44 = -(v_26 * v_39);
        let v_45 = v_24.fma(moment_15, v_18.fma(v_29, v_27 * 3.0));
        let v_46 = -(v_26 * v_40);
        let v_47 = v_41.fma(v_3, v_37.fma(v_1, v_26.fma(sigma, v_33)));
        let v_48 = -(v_26 * 0.75 * v_41);
        let v_49 = v_40 * v_23;
        let v_50 = v_3.fma(v_44, v_1.fma(v_39, sigma.fma(v_35, mills_17)));
        let v_51 = -(v_26 * v_44);
        let v_52 = v_30 - moment_13.fma(v_28, v_36) - v_36;
        let v_53 = v_1 * (v_29 - v_38.fma(moment_13, v_23 * v_28));
        let v_54 = v_5.fma(v_46, v_3.fma(v_40, v_1.fma(v_38, sigma * v_23)));
        let v_55 = -(v_26 * v_46);
        let v_56 = -(v_26 * 0.8 * v_48);
        let v_57 = v_3.fma(-(v_38 * v_23 * 2.0), -(v_1 * (v_23 * v_23)));
        let v_58 = -(v_26 * v_51);
        let v_59 = v_26.fma(-v_52, -v_39.fma(moment_13, v_35 * v_28));
        let v_60 = -(v_26 * v_55);
        let v_61 = -(v_26 * 0.8333333333333334 * v_56);
        let v_62 = v_49.fma(-2.0, -v_38.fma(v_27, v_49));
        let v_63 = v_3.fma(-(v_40.fma(moment_13, v_38 * v_28) * 2.0), v_53);
        let v_64 = v_34.fma(2.0, v_45 - v_42.fma(v_23, v_25 * v_27));
        let v_65 = -(v_26 * v_58);
        let v_66 = v_26.fma(-v_59, -v_44.fma(moment_13, v_39 * v_28));
        let v_67 = -(v_26 * v_42);
        output[1] = v_19.fma(v_60, v_8.fma(v_55, v_54)); // σ score[0]
        let v_68 = v_42 * moment_13;
        output[0] = v_61.fma(v_19, v_56.fma(v_8, v_48.fma(v_5, v_47))); // log mass
        let v_69 = v_26.fma(-v_62, -v_46.fma(v_23, v_40 * v_27));
        let v_70 = v_5.fma(-(v_46.fma(moment_13, v_40 * v_28) * 3.0), v_63);
        output[2] = v_19.fma(v_65, v_8.fma(v_58, v_5.fma(v_51, v_50))); // σ score[1]
        let v_71 = -(v_55.fma(moment_13, v_46 * v_28) * 4.0);
        let v_72 = v_3.fma(v_66, v_1.fma(v_59, sigma.fma(v_52, v_21)));
        let v_73 = v_26.fma(-v_66, -v_51.fma(moment_13, v_44 * v_28));
        let v_74 = -(v_26 * v_67);
        let v_75 = v_26.fma(-v_69, -v_55.fma(v_23, v_46 * v_27));
        let v_76 = -(v_60.fma(moment_13, v_55 * v_28) * 5.0);
        let v_77 = v_26.fma(-v_73, -v_58.fma(moment_13, v_51 * v_28));
        let v_78 = -(v_26 * v_74);
        let v_79 = v_22.fma(moment_16, v_18.fma(v_30, v_28)) - v_25.fma(v_28, v_68);
        output[3] = v_19.fma(v_75, v_8.fma(v_69, v_5.fma(v_62, v_57))); // σ² hessian[0][0]
        let v_80 = v_71 * v_71;
        let v_81 = v_35.abs() * sigma * v_32;
        let v_82 = v_19.fma(v_76, v_8.fma(v_71, v_70));
        output[4] = v_82; // σ² hessian[0][1]
        output[5] = v_82; // σ² hessian[1][0]
        let v_83 = v_76 * v_76;
        let v_84 = v_79 - v_68;
        let v_85 = v_26.fma(-v_77, -v_65.fma(moment_13, v_58 * v_28));
        let v_86 = v_3.fma(-(v_67.fma(v_23, v_42 * v_27) * 2.0), v_1 * v_38.fma(-2.0, v_64));
        let v_87 = -(v_26 * v_78);
        let v_88 = v_26.fma(-v_84, -v_67.fma(moment_13, v_42 * v_28));
        output[6] = v_19.fma(v_85, v_8.fma(v_77, v_5.fma(v_73, v_72))); // σ² hessian[1][1]
        let v_89 = v_5.fma(-(v_74.fma(v_23, v_67 * v_27) * 3.0), v_86);
        let v_90 = -(v_78.fma(v_23, v_74 * v_27) * 4.0);
        let v_91 = sigma.fma(v_35.fma(-2.0, v_84), mills_17.fma(-2.0, v_31));
        let v_92 = v_26.fma(-v_88, -v_74.fma(moment_13, v_67 * v_28));
        let v_93 = -(v_87.fma(v_23, v_78 * v_27) * 5.0);
        let v_94 = v_26.fma(-v_92, -v_78.fma(moment_13, v_74 * v_28));
        let v_95 = v_19.fma((v_61 * v_61).sqrt(), v_8 * (v_56 * v_56).sqrt());
        output[7] = v_19.fma(v_93, v_8.fma(v_90, v_89)); // σ² score_dot[0]
        let v_96 = v_3.fma(v_44.fma(-2.0, v_92), v_1.fma(v_39.fma(-2.0, v_88), v_91));
        let v_97 = v_26.fma(-v_94, -v_87.fma(moment_13, v_78 * v_28));
        let v_98 = v_77.fma(v_77, v_69.fma(v_69, v_80) + v_80).sqrt();
        let v_99 = v_81 * 0.5 * v_81 * 0.3333333333333333 * v_81;
        let v_100 = v_85.fma(v_85, v_75.fma(v_75, v_83) + v_83).sqrt();
        let v_101 = v_58.fma(-2.0, v_97);
        let v_102 = v_26.fma(-v_97, -(v_26 * v_87).fma(-moment_13, v_87 * v_28));
        let v_103 = v_19.fma(v_65.fma(v_65, v_60 * v_60).sqrt(), v_8 * v_58.fma(v_58, v_55 * v_55).sqrt());
        let v_104 = v_8.fma(v_101, v_5.fma(v_51.fma(-2.0, v_94), v_96));
        let v_105 = v_65.fma(-2.0, v_102);
        output[8] = v_19.fma(v_105, v_104); // σ² score_dot[1]
        let v_106 = v_99 * 0.25 * v_81 * 0.2 * v_81 * 0.16666666666666666;
        let v_107 = v_19.fma(v_105.fma(v_105, v_93 * v_93).sqrt(), v_8 * v_101.fma(v_101, v_90 * v_90).sqrt());
        let v_108 = v_106 * v_81 * 0.14285714285714285 * v_81;
        let v_109 = v_108.fma((v_81 - v_43 - 6.0).exp(), v_108 * (-v_43).exp());
        output[9] = v_95 + v_109; // errors[0]
        output[10] = v_103 + v_109; // errors[1]
        let v_110 = v_109 * v_20;
        output[11] = v_19.fma(v_100, v_8 * v_98) + v_110; // errors[2]
        output[12] = v_110.fma(v_20, v_107); // errors[3]
    }
}

/// What `Series4` needs of the parameters: 2 operations.
pub struct Fixed4;

impl Kernel<0, 1, 0, 2> for Fixed4 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        let a = input[0];
        output[1] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        output[0] = a;
    }
}

/// The series of component 0 near `v_max`, through order 6: 390 operations.
pub struct Series4;

impl Kernel<2, 5, 0, 13> for Series4 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 2], input: &[V; 5], _work: &mut [V; 0], output: &mut [V; 13]) {
        let u = input[0];
        let v = input[1];
        let w2 = input[3];
        let sigma = input[4];
        let v_1 = sigma * sigma;
        let v_2 = u * 0.5;
        let v_3 = v_1 * sigma;
        let v_4 = (u * v).fma(0.3333333333333333, v_2 + 1.0);
        let v_5 = v_3 * sigma;
        let v_6 = v_4.recip();
        let v_7 = sigma.recip().fma(-(v - k[0]), -w2);
        let v_8 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_7], &mut table);
        let mass_9 = table[0];
        let exponent_10 = table[1];
        let centre_11 = table[2];
        let multiplier_12 = table[3];
        let moment_13 = table[5];
        let moment_14 = table[6];
        let moment_15 = table[7];
        let moment_16 = table[8];
        let mills_17 = table[9];
        let v_18 = multiplier_12 * 2.0;
        let v_19 = v_7.abs();
        let v_20 = v_8 * sigma;
        let v_21 = moment_13.fma(-mills_17, -(centre_11 * mills_17));
        let v_22 = -(v_6 * (v_2 * 0.6666666666666666));
        let v_23 = v_6 * v.fma(0.3333333333333333, 0.5);
        let v_24 = -(v_6 * 0.3333333333333333);
        let v_25 = v_18.fma(moment_13, 1.0) + moment_14;
        let v_26 = v_22 * moment_13;
        let v_27 = v_24 * moment_13;
        let v_28 = v_22 * moment_14;
        let v_29 = v_24 * moment_14;
        let v_30 = v_22 * moment_15;
        let v_31 = v_25.fma(-moment_13, v_18.fma(moment_14, moment_13) + moment_15);
        let v_32 = v_19.fma(0.5, v_7 * 0.5);
        let v_33 = exponent_10 + (v_1 * k[1] * v_4 * mass_9).ln();
        let v_34 = -(v_26 * v_23);
        let v_35 = v_26.fma(-moment_13, v_28);
        let v_36 = v_26 * moment_13.fma(-moment_13, moment_14);
        let v_37 = -(v_26 * 0.5 * v_26);
        let v_38 = v_27 + v_34;
        let v_39 = -(v_26 * v_35);
        let v_40 = -(v_26 * v_38);
        let v_41 = -(v_26 * 0.6666666666666666 * v_37);
        let v_42 = v_26.fma(-v_25, v_18.fma(v_28, v_26) + v_30);
        let v_43 = v_32 * v_32 * 0.5;
        let v_44 = -(v_26 * v_39);
        let v_45 = v_24.fma(moment_15, v_18.fma(v_29, v_27 * 3.0));
        let v_46 = -(v_26 * v_40);
        let v_47 = v_41.fma(v_3, v_37.fma(v_1, v_26.fma(sigma, v_33)));
        let v_48 = -(v_26 * 0.75 * v_41);
        let v_49 = v_40 * v_23;
        let v_50 = v_3.fma(v_44, v_1.fma(v_39, sigma.fma(v_35, mills_17)));
        let v_51 = -(v_26 * v_44);
        let v_52 = v_30 - moment_13.fma(v_28, v_36) - v_36;
        let v_53 = v_1 * (v_29 - v_38.fma(moment_13, v_23 * v_28));
        let v_54 = v_5.fma(v_46, v_3.fma(v_40, v_1.fma(v_38, sigma * v_23)));
        let v_55 = -(v_26 * v_46);
        let v_56 = -(v_26 * 0.8 * v_48);
        let v_57 = v_3.fma(-(v_38 * v_23 * 2.0), -(v_1 * (v_23 * v_23)));
        let v_58 = -(v_26 * v_51);
        let v_59 = v_26.fma(-v_52, -v_39.fma(moment_13, v_35 * v_28));
        let v_60 = -(v_26 * v_55);
        let v_61 = -(v_26 * 0.8333333333333334 * v_56);
        let v_62 = v_49.fma(-2.0, -v_38.fma(v_27, v_49));
        let v_63 = v_3.fma(-(v_40.fma(moment_13, v_38 * v_28) * 2.0), v_53);
        let v_64 = v_34.fma(2.0, v_45 - v_42.fma(v_23, v_25 * v_27));
        let v_65 = -(v_26 * v_58);
        let v_66 = v_26.fma(-v_59, -v_44.fma(moment_13, v_39 * v_28));
        let v_67 = -(v_26 * v_42);
        output[1] = v_20.fma(v_60, v_8.fma(v_55, v_54)); // σ score[0]
        let v_68 = v_42 * moment_13;
        output[0] = v_61.fma(v_20, v_56.fma(v_8, v_48.fma(v_5, v_47))); // log mass
        let v_69 = v_26.fma(-v_62, -v_46.fma(v_23, v_40 * v_27));
        let v_70 = v_5.fma(-(v_46.fma(moment_13, v_40 * v_28) * 3.0), v_63);
        output[2] = -v_20.fma(v_65, v_8.fma(v_58, v_5.fma(v_51, v_50))); // σ score[1]
        let v_71 = -(v_55.fma(moment_13, v_46 * v_28) * 4.0);
        let v_72 = v_3.fma(v_66, v_1.fma(v_59, sigma.fma(v_52, v_21)));
        let v_73 = v_26.fma(-v_66, -v_51.fma(moment_13, v_44 * v_28));
        let v_74 = -(v_26 * v_67);
        let v_75 = v_26.fma(-v_69, -v_55.fma(v_23, v_46 * v_27));
        let v_76 = -(v_60.fma(moment_13, v_55 * v_28) * 5.0);
        let v_77 = v_26.fma(-v_73, -v_58.fma(moment_13, v_51 * v_28));
        let v_78 = -(v_26 * v_74);
        let v_79 = v_22.fma(moment_16, v_18.fma(v_30, v_28)) - v_25.fma(v_28, v_68);
        output[3] = v_20.fma(v_75, v_8.fma(v_69, v_5.fma(v_62, v_57))); // σ² hessian[0][0]
        let v_80 = v_71 * v_71;
        let v_81 = v_35.abs() * sigma * v_32;
        let v_82 = v_20.fma(v_76, v_8.fma(v_71, v_70));
        output[4] = -v_82; // σ² hessian[0][1]
        output[5] = -v_82; // σ² hessian[1][0]
        let v_83 = v_76 * v_76;
        let v_84 = v_79 - v_68;
        let v_85 = v_26.fma(-v_77, -v_65.fma(moment_13, v_58 * v_28));
        let v_86 = v_3.fma(-(v_67.fma(v_23, v_42 * v_27) * 2.0), v_1 * v_38.fma(-2.0, v_64));
        let v_87 = -(v_26 * v_78);
        let v_88 = v_26.fma(-v_84, -v_67.fma(moment_13, v_42 * v_28));
        output[6] = v_20.fma(v_85, v_8.fma(v_77, v_5.fma(v_73, v_72))); // σ² hessian[1][1]
        let v_89 = v_5.fma(-(v_74.fma(v_23, v_67 * v_27) * 3.0), v_86);
        let v_90 = -(v_78.fma(v_23, v_74 * v_27) * 4.0);
        let v_91 = sigma.fma(v_35.fma(-2.0, v_84), mills_17.fma(-2.0, v_31));
        let v_92 = v_26.fma(-v_88, -v_74.fma(moment_13, v_67 * v_28));
        let v_93 = -(v_87.fma(v_23, v_78 * v_27) * 5.0);
        let v_94 = v_26.fma(-v_92, -v_78.fma(moment_13, v_74 * v_28));
        let v_95 = v_20.fma((v_61 * v_61).sqrt(), v_8 * (v_56 * v_56).sqrt());
        output[7] = v_20.fma(v_93, v_8.fma(v_90, v_89)); // σ² score_dot[0]
        let v_96 = v_3.fma(v_44.fma(-2.0, v_92), v_1.fma(v_39.fma(-2.0, v_88), v_91));
        let v_97 = v_26.fma(-v_94, -v_87.fma(moment_13, v_78 * v_28));
        let v_98 = v_77.fma(v_77, v_69.fma(v_69, v_80) + v_80).sqrt();
        let v_99 = v_81 * 0.5 * v_81 * 0.3333333333333333 * v_81;
        let v_100 = v_85.fma(v_85, v_75.fma(v_75, v_83) + v_83).sqrt();
        let v_101 = v_58.fma(-2.0, v_97);
        let v_102 = v_26.fma(-v_97, -(v_26 * v_87).fma(-moment_13, v_87 * v_28));
        let v_103 = v_20.fma(v_65.fma(v_65, v_60 * v_60).sqrt(), v_8 * v_58.fma(v_58, v_55 * v_55).sqrt());
        let v_104 = v_8.fma(v_101, v_5.fma(v_51.fma(-2.0, v_94), v_96));
        let v_105 = v_65.fma(-2.0, v_102);
        output[8] = -v_20.fma(v_105, v_104); // σ² score_dot[1]
        let v_106 = v_99 * 0.25 * v_81 * 0.2 * v_81 * 0.16666666666666666;
        let v_107 = v_20.fma(v_105.fma(v_105, v_93 * v_93).sqrt(), v_8 * v_101.fma(v_101, v_90 * v_90).sqrt());
        let v_108 = v_106 * v_81 * 0.14285714285714285 * v_81;
        let v_109 = v_108.fma((v_81 - v_43 - 6.0).exp(), v_108 * (-v_43).exp());
        output[9] = v_95 + v_109; // errors[0]
        output[10] = v_103 + v_109; // errors[1]
        let v_110 = v_109 * v_19;
        output[11] = v_20.fma(v_100, v_8 * v_98) + v_110; // errors[2]
        output[12] = v_110.fma(v_19, v_107); // errors[3]
    }
}

/// What `Series5` needs of the parameters: 2 operations.
pub struct Fixed5;

impl Kernel<0, 1, 0, 1> for Fixed5 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 1]) {
        output[0] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
    }
}

/// The series of component 0 near `u_min` and `v_min`, through order 6: 701 operations.
pub struct Series5;

impl Kernel<1, 5, 0, 13> for Series5 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 1], input: &[V; 5], _work: &mut [V; 0], output: &mut [V; 13]) {
        let u = input[0];
        let v = input[1];
        let w1 = input[2];
        let w2 = input[3];
        let sigma = input[4];
        let v_1 = sigma.recip();
        let v_2 = sigma * sigma;
        let v_3 = u * 0.5;
        let v_4 = v_2 * sigma;
        let v_5 = (u * v).fma(0.3333333333333333, v_3 + 1.0);
        let v_6 = v_4 * sigma;
        let v_7 = v_5.recip();
        let v_8 = v_1.fma(u, w1);
        let v_9 = v_1.fma(v, w2);
        let v_10 = v_6 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_8], &mut table);
        let mass_11 = table[0];
        let exponent_12 = table[1];
        let centre_13 = table[2];
        let multiplier_14 = table[3];
        let moment_15 = table[5];
        let moment_16 = table[6];
        let moment_17 = table[7];
        let moment_18 = table[8];
        let mills_19 = table[9];
        let mut table = [like; 10];
        corner(1, 4, &[v_9], &mut table);
        let mass_20 = table[0];
        let exponent_21 = table[1];
        let centre_22 = table[2];
        let multiplier_23 = table[3];
        let moment_24 = table[5];
        let moment_25 = table[6];
        let moment_26 = table[7];
        let moment_27 = table[8];
        let mills_28 = table[9];
        let v_29 = moment_15 * moment_24;
        let v_30 = moment_16 * moment_24;
        let v_31 = v_10 * sigma;
        let v_32 = moment_15 * moment_25;
        let v_33 = moment_15.fma(-moment_15, moment_16);
        let v_34 = moment_17 * moment_24;
        let v_35 = moment_16 * moment_25;
        let v_36 = moment_24.fma(-moment_24, moment_25);
        let v_37 = moment_15 * moment_26;
        let v_38 = multiplier_14 * 2.0;
        let v_39 = multiplier_23 * 2.0;
        let v_40 = v_8.abs();
        let v_41 = moment_15.fma(-mills_19, -(centre_13 * mills_19));
        let v_42 = v_9.abs();
        let v_43 = v_7 * v.fma(0.3333333333333333, 0.5);
        let v_44 = v_7 * (v_3 * 0.6666666666666666);
        let v_45 = v_7 * 0.3333333333333333;
        let v_46 = moment_24.fma(-mills_28, -(centre_22 * mills_28));
        let v_47 = (v_2 * k[0] * v_5 * (mass_11 * mass_20)).ln();
        let v_48 = v_45 * v_29;
        let v_49 = v_45 * v_30;
        let v_50 = v_45 * v_32;
        let v_51 = v_45 * v_34;
        let v_52 = v_45 * v_35;
        let v_53 = v_45 * v_37;
        let v_54 = v_39.fma(v_29, v_38.fma(moment_16, moment_17));
        let v_55 = v_39.fma(moment_24, v_38.fma(moment_15, moment_16));
        let v_56 = v_44.fma(moment_24, v_43 * moment_15);
        let v_57 = v_44.fma(v_29, v_43 * moment_16);
        let v_58 = v_44.fma(moment_25, v_43 * v_29);
        let v_59 = v_44.fma(v_30, v_43 * moment_17);
        let v_60 = v_44.fma(moment_26, v_43 * v_32);
        let v_61 = v_55 + moment_25;
        let v_62 = v_56.fma(-moment_15, v_57);
        let v_63 = v_56.fma(-moment_24, v_58);
        let v_64 = v_61.fma(-moment_15, v_54 + v_32);
        let v_65 = v_44.fma(v_32, v_43 * v_30);
        let v_66 = v_56.fma(sigma, exponent_12 + exponent_21 + v_47);
        let v_67 = v_38.fma(v_59, v_44.fma(v_34, v_43 * moment_18));
        let v_68 = (v_56 * 0.5).fma(-v_56, v_48);
        let v_69 = v_39.fma(moment_25, v_38.fma(v_29, v_30)) + moment_26;
        let v_70 = v_56.fma(-v_62, v_48.fma(-moment_15, v_49));
        let v_71 = v_56.fma(-v_63, v_48.fma(-moment_24, v_50));
        let v_72 = (v_56 * 0.6666666666666666).fma(-v_68, -(v_48 * 0.3333333333333333 * v_56));
        let v_73 = v_56.fma(-v_70, -(v_48 * v_62));
        let v_74 = v_56.fma(-v_71, -(v_48 * v_63));
        let v_75 = v_70.fma(moment_15, v_62.fma(v_57, moment_15 * v_49));
        let v_76 = (v_56 * 0.75).fma(-v_72, -(v_48 * 0.5 * v_68));
        let v_77 = v_70.fma(moment_24, v_62.fma(v_58, moment_15 * v_50));
        let v_78 = v_56.fma(-v_33, v_59 - v_62.fma(moment_15, moment_15 * v_57));
        let v_79 = v_4.fma(v_73, v_2.fma(v_70, sigma.fma(v_62, mills_19)));
        let v_80 = v_56.fma(-v_73, -(v_48 * v_70));
        let v_81 = v_4.fma(v_74, v_2.fma(v_71, sigma.fma(v_63, mills_28)));
        let v_82 = v_56.fma(-v_74, -(v_48 * v_71));
        let v_83 = v_73.fma(moment_15, v_70.fma(v_57, v_62 * v_49));
        let v_84 = v_76.fma(v_6, v_72.fma(v_4, v_68.fma(v_2, v_66)));
        let v_85 = (v_56 * 0.8).fma(-v_76, -(v_48 * 0.6 * v_72));
        let v_86 = v_52 - v_77;
        let v_87 = v_73.fma(moment_24, v_70.fma(v_58, v_62 * v_50));
        let v_88 = v_56.fma(-v_80, -(v_48 * v_73));
        let v_89 = v_56.fma(-v_82, -(v_48 * v_74));
        let v_90 = v_80.fma(moment_15, v_73.fma(v_57, v_70 * v_49));
        let v_91 = (v_56 * 0.8333333333333334).fma(-v_85, -(v_48 * 0.6666666666666666 * v_76));
        let v_92 = v_56.fma(-v_78, v_48.fma(-v_33, v_51 - v_75));
        let v_93 = -(v_87 * 2.0);
        let v_94 = v_80.fma(moment_24, v_73.fma(v_58, v_70 * v_50));
        let v_95 = v_56.fma(-v_88, -(v_48 * v_80));
        let v_96 = v_56.fma(-v_36, v_60 - v_63.fma(moment_24, moment_24 * v_58));
        let v_97 = v_56.fma(-v_89, -(v_48 * v_82));
        let v_98 = v_71.fma(moment_24, v_63.fma(v_58, moment_24 * v_50));
        let v_99 = v_88.fma(moment_15, v_80.fma(v_57, v_73 * v_49));
        output[0] = v_91.fma(v_31, v_85.fma(v_10, v_84)); // log mass
        let v_100 = v_56.fma(-v_92, v_48.fma(-v_78, -v_83));
        output[1] = v_31.fma(v_95, v_10.fma(v_88, v_6.fma(v_80, v_79))); // σ score[0]
        output[2] = v_31.fma(v_97, v_10.fma(v_89, v_6.fma(v_82, v_81))); // σ score[1]
        let v_101 = v_74.fma(moment_24, v_71.fma(v_58, v_63 * v_50));
        let v_102 = v_95.fma(moment_15, v_88.fma(v_57, v_80 * v_49));
        let v_103 = v_88.fma(moment_24, v_80.fma(v_58, v_73 * v_50));
        let v_104 = v_4.fma(v_100, v_2.fma(v_92, sigma.fma(v_78, v_41)));
        let v_105 = v_56.fma(-v_100, v_48.fma(-v_92, -v_90));
        let v_106 = v_56.fma(-v_93, v_48.fma(-v_86, -v_94));
        let v_107 = v_95.fma(moment_24, v_88.fma(v_58, v_80 * v_50));
        let v_108 = v_61.fma(-moment_24, v_69);
        let v_109 = v_82.fma(moment_24, v_74.fma(v_58, v_71 * v_50));
        let v_110 = v_39.fma(v_65, v_67) + v_44.fma(v_37, v_43 * v_35);
        let v_111 = v_89.fma(moment_24, v_82.fma(v_58, v_74 * v_50));
        let v_112 = v_56.fma(-v_105, v_48.fma(-v_100, -v_99));
        let v_113 = v_56.fma(-v_96, v_48.fma(-v_36, v_53 - v_98));
        let v_114 = v_39.fma(v_52, v_45.fma(moment_18 * moment_24, v_38 * v_51));
        let v_115 = v_56.fma(-v_61, v_39.fma(v_58, v_38.fma(v_57, v_59)) + v_60);
        let v_116 = v_97.fma(moment_24, v_89.fma(v_58, v_82 * v_50));
        let v_117 = v_56.fma(-v_106, v_48.fma(-v_93, -v_103));
        let v_118 = v_48.fma(-v_61, v_39.fma(v_50, v_38.fma(v_49, v_51)) + v_53);
        let v_119 = v_56.fma(-v_112, v_48.fma(-v_105, -v_102));
        let v_120 = v_56.fma(-v_113, v_48.fma(-v_96, -v_101));
        let v_121 = v_39.fma(v_60, v_38.fma(v_65, v_44.fma(v_35, v_43 * v_34)));
        let v_122 = v_10.fma(v_117, v_6.fma(v_106, v_4.fma(v_93, v_2 * v_86)));
        let v_123 = v_56.fma(-v_117, v_48.fma(-v_106, -v_107));
        let v_124 = v_56.fma(-v_115, v_118);
        output[3] = v_31.fma(v_119, v_10.fma(v_112, v_6.fma(v_105, v_104))); // σ² hessian[0][0]
        let v_125 = v_4.fma(v_120, v_2.fma(v_113, sigma.fma(v_96, v_46)));
        let v_126 = v_56.fma(-v_120, v_48.fma(-v_113, -v_109));
        let v_127 = v_40.fma(0.5, v_8 * 0.5);
        let v_128 = v_31.fma(v_123, v_122);
        output[4] = v_128; // σ² hessian[0][1]
        output[5] = v_128; // σ² hessian[1][0]
        let v_129 = v_42.fma(0.5, v_9 * 0.5);
        let v_130 = v_124.fma(moment_15, v_115.fma(v_57, v_61 * v_49));
        let v_131 = v_56.fma(-v_64, v_110 - v_115.fma(moment_15, v_61 * v_57));
        let v_132 = v_56.fma(-v_124, -(v_48 * v_115));
        let v_133 = v_121 + v_44.fma(moment_27, v_43 * v_37) - v_115.fma(moment_24, v_61 * v_58);
        let v_134 = v_56.fma(-v_126, v_48.fma(-v_120, -v_111));
        let v_135 = v_39.fma(v_53, v_45.fma(moment_17 * moment_25, v_38 * v_52));
        let v_136 = v_124.fma(moment_24, v_115.fma(v_58, v_61 * v_50));
        let v_137 = v_56.fma(-v_108, v_133);
        let v_138 = v_45.fma(moment_16 * moment_26, v_114) - v_130;
        let v_139 = v_132.fma(moment_15, v_124.fma(v_57, v_115 * v_49));
        let v_140 = v_56.fma(-v_132, -(v_48 * v_124));
        let v_141 = v_56.fma(-v_134, v_48.fma(-v_126, -v_116));
        let v_142 = v_132.fma(moment_24, v_124.fma(v_58, v_115 * v_50));
        let v_143 = v_127 * v_127 * 0.5;
        let v_144 = v_129 * v_129 * 0.5;
        let v_145 = sigma.fma(v_62.fma(-2.0, v_131), mills_19.fma(-2.0, v_64));
        let v_146 = v_140.fma(moment_15, v_132.fma(v_57, v_124 * v_49));
        let v_147 = v_56.fma(-v_140, -(v_48 * v_132));
        output[6] = v_31.fma(v_141, v_10.fma(v_134, v_6.fma(v_126, v_125))); // σ² hessian[1][1]
        let v_148 = v_56.fma(-v_131, v_48.fma(-v_64, v_138));
        let v_149 = v_45.fma(moment_15 * moment_27, v_135) - v_136;
        let v_150 = v_140.fma(moment_24, v_132.fma(v_58, v_124 * v_50));
        let v_151 = sigma.fma(v_63.fma(-2.0, v_137), mills_28.fma(-2.0, v_108));
        let v_152 = v_31.fma((v_91 * v_91).sqrt(), v_10 * (v_85 * v_85).sqrt());
        let v_153 = v_147.fma(moment_15, v_140.fma(v_57, v_132 * v_49));
        let v_154 = v_56.fma(-v_148, v_48.fma(-v_131, -v_139));
        let v_155 = v_56.fma(-v_147, -(v_48 * v_140));
        let v_156 = v_117 * v_117;
        let v_157 = v_147.fma(moment_24, v_140.fma(v_58, v_132 * v_50));
        let v_158 = v_62.abs() * sigma * v_127;
        let v_159 = v_123 * v_123;
        let v_160 = v_63.abs() * sigma * v_129;
        let v_161 = v_56.fma(-v_137, v_48.fma(-v_108, v_149));
        let v_162 = v_56.fma(-v_154, v_48.fma(-v_148, -v_146));
        let v_163 = v_155.fma(moment_15, v_147.fma(v_57, v_140 * v_49));
        let v_164 = v_155.fma(moment_24, v_147.fma(v_58, v_140 * v_50));
        let v_165 = v_56.fma(-v_161, v_48.fma(-v_137, -v_142));
        let v_166 = v_4.fma(v_73.fma(-2.0, v_154), v_2.fma(v_70.fma(-2.0, v_148), v_145));
        let v_167 = v_56.fma(-v_162, v_48.fma(-v_154, -v_153));
        let v_168 = v_56.fma(-v_165, v_48.fma(-v_161, -v_150));
        let v_169 = v_134.fma(v_134, v_112.fma(v_112, v_156) + v_156);
        let v_170 = v_88.fma(-2.0, v_167);
        let v_171 = v_4.fma(v_74.fma(-2.0, v_165), v_2.fma(v_71.fma(-2.0, v_161), v_151));
        let v_172 = v_56.fma(-v_168, v_48.fma(-v_165, -v_157));
        let v_173 = v_141.fma(v_141, v_119.fma(v_119, v_159) + v_159);
        let v_174 = v_10.fma(v_170, v_6.fma(v_80.fma(-2.0, v_162), v_166));
        let v_175 = v_95.fma(-2.0, v_56.fma(-v_167, v_48.fma(-v_162, -v_163)));
        let v_176 = v_158 * 0.5 * v_158 * 0.3333333333333333 * v_158;
        let v_177 = v_160 * 0.5 * v_160 * 0.3333333333333333 * v_160;
        let v_178 = v_89.fma(-2.0, v_172);
        output[7] = v_31.fma(v_175, v_174); // σ² score_dot[0]
        let v_179 = v_31.fma(v_97.fma(v_97, v_95 * v_95).sqrt(), v_10 * v_89.fma(v_89, v_88 * v_88).sqrt());
        let v_180 = v_10.fma(v_178, v_6.fma(v_82.fma(-2.0, v_168), v_171));
        let v_181 = v_97.fma(-2.0, v_56.fma(-v_172, v_48.fma(-v_168, -v_164)));
        output[8] = v_31.fma(v_181, v_180); // σ² score_dot[1]
        let v_182 = v_176 * 0.25 * v_158 * 0.2 * v_158 * 0.16666666666666666;
        let v_183 = v_177 * 0.25 * v_160 * 0.2 * v_160 * 0.16666666666666666;
        let v_184 = v_10 * v_178.fma(v_178, v_170 * v_170).sqrt();
        let v_185 = v_31.fma(v_181.fma(v_181, v_175 * v_175).sqrt(), v_184);
        let v_186 = v_182 * v_158 * 0.14285714285714285 * v_158;
        let v_187 = v_183 * v_160 * 0.14285714285714285 * v_160;
        let v_188 = v_186.fma((v_158 - v_143 - 6.0).exp(), v_186 * (-v_143).exp());
        let v_189 = v_187.fma((v_160 - v_144 - 6.0).exp(), v_187 * (-v_144).exp());
        let v_190 = v_188 * v_40;
        let v_191 = v_189 * v_42;
        output[9] = v_152 + v_188 + v_189; // errors[0]
        output[10] = v_179 + v_188 + v_189; // errors[1]
        let v_192 = v_31.fma(v_173.sqrt(), v_10 * v_169.sqrt()) + v_190;
        output[11] = v_192 + v_191; // errors[2]
        output[12] = v_191.fma(v_42, v_190.fma(v_40, v_185)); // errors[3]
    }
}

/// What `Series6` needs of the parameters: 2 operations.
pub struct Fixed6;

impl Kernel<0, 1, 0, 2> for Fixed6 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        let a = input[0];
        output[1] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        output[0] = a;
    }
}

/// The series of component 0 near `u_min` and `v_max`, through order 6: 702 operations.
pub struct Series6;

impl Kernel<2, 5, 0, 13> for Series6 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 2], input: &[V; 5], _work: &mut [V; 0], output: &mut [V; 13]) {
        let u = input[0];
        let v = input[1];
        let w1 = input[2];
        let w2 = input[3];
        let sigma = input[4];
        let v_1 = sigma.recip();
        let v_2 = sigma * sigma;
        let v_3 = u * 0.5;
        let v_4 = v_2 * sigma;
        let v_5 = (u * v).fma(0.3333333333333333, v_3 + 1.0);
        let v_6 = v_4 * sigma;
        let v_7 = v_5.recip();
        let v_8 = v_1.fma(u, w1);
        let v_9 = v_1.fma(-(v - k[0]), -w2);
        let v_10 = v_6 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_8], &mut table);
        let mass_11 = table[0];
        let exponent_12 = table[1];
        let centre_13 = table[2];
        let multiplier_14 = table[3];
        let moment_15 = table[5];
        let moment_16 = table[6];
        let moment_17 = table[7];
        let moment_18 = table[8];
        let mills_19 = table[9];
        let mut table = [like; 10];
        corner(1, 4, &[v_9], &mut table);
        let mass_20 = table[0];
        let exponent_21 = table[1];
        let centre_22 = table[2];
        let multiplier_23 = table[3];
        let moment_24 = table[5];
        let moment_25 = table[6];
        let moment_26 = table[7];
        let moment_27 = table[8];
        let mills_28 = table[9];
        let v_29 = moment_15 * moment_24;
        let v_30 = moment_16 * moment_24;
        let v_31 = moment_15 * moment_25;
        let v_32 = v_10 * sigma;
        let v_33 = moment_15.fma(-moment_15, moment_16);
        let v_34 = moment_17 * moment_24;
        let v_35 = moment_16 * moment_25;
        let v_36 = moment_24.fma(-moment_24, moment_25);
        let v_37 = moment_15 * moment_26;
        let v_38 = multiplier_14 * 2.0;
        let v_39 = multiplier_23 * 2.0;
        let v_40 = v_8.abs();
        let v_41 = moment_15.fma(-mills_19, -(centre_13 * mills_19));
        let v_42 = v_9.abs();
        let v_43 = moment_24.fma(-mills_28, -(centre_22 * mills_28));
        let v_44 = v_7 * v.fma(0.3333333333333333, 0.5);
        let v_45 = -(v_7 * (v_3 * 0.6666666666666666));
        let v_46 = -(v_7 * 0.3333333333333333);
        let v_47 = (v_2 * k[1] * v_5 * (mass_11 * mass_20)).ln();
        let v_48 = v_46 * v_29;
        let v_49 = v_46 * v_30;
        let v_50 = v_46 * v_31;
        let v_51 = v_46 * v_34;
        let v_52 = v_46 * v_35;
        let v_53 = v_46 * v_37;
        let v_54 = v_39.fma(v_29, v_38.fma(moment_16, moment_17));
        let v_55 = v_39.fma(moment_24, v_38.fma(moment_15, moment_16));
        let v_56 = v_45.fma(moment_24, v_44 * moment_15);
        let v_57 = v_45.fma(v_29, v_44 * moment_16);
        let v_58 = v_45.fma(moment_25, v_44 * v_29);
        let v_59 = v_45.fma(v_30, v_44 * moment_17);
        let v_60 = v_45.fma(moment_26, v_44 * v_31);
        let v_61 = v_55 + moment_25;
        let v_62 = v_56.fma(-moment_15, v_57);
        let v_63 = v_56.fma(-moment_24, v_58);
        let v_64 = v_61.fma(-moment_15, v_54 + v_31);
        let v_65 = v_45.fma(v_31, v_44 * v_30);
        let v_66 = v_56.fma(sigma, exponent_12 + exponent_21 + v_47);
        let v_67 = v_38.fma(v_59, v_45.fma(v_34, v_44 * moment_18));
        let v_68 = (v_56 * 0.5).fma(-v_56, v_48);
        let v_69 = v_39.fma(moment_25, v_38.fma(v_29, v_30)) + moment_26;
        let v_70 = v_56.fma(-v_62, v_48.fma(-moment_15, v_49));
        let v_71 = v_56.fma(-v_63, v_48.fma(-moment_24, v_50));
        let v_72 = (v_56 * 0.6666666666666666).fma(-v_68, -(v_48 * 0.3333333333333333 * v_56));
        let v_73 = v_56.fma(-v_70, -(v_48 * v_62));
        let v_74 = v_56.fma(-v_71, -(v_48 * v_63));
        let v_75 = v_70.fma(moment_15, v_62.fma(v_57, moment_15 * v_49));
        let v_76 = (v_56 * 0.75).fma(-v_72, -(v_48 * 0.5 * v_68));
        let v_77 = v_70.fma(moment_24, v_62.fma(v_58, moment_15 * v_50));
        let v_78 = v_56.fma(-v_33, v_59 - v_62.fma(moment_15, moment_15 * v_57));
        let v_79 = v_4.fma(v_73, v_2.fma(v_70, sigma.fma(v_62, mills_19)));
        let v_80 = v_56.fma(-v_73, -(v_48 * v_70));
        let v_81 = v_4.fma(v_74, v_2.fma(v_71, sigma.fma(v_63, mills_28)));
        let v_82 = v_56.fma(-v_74, -(v_48 * v_71));
        let v_83 = v_73.fma(moment_15, v_70.fma(v_57, v_62 * v_49));
        let v_84 = v_76.fma(v_6, v_72.fma(v_4, v_68.fma(v_2, v_66)));
        let v_85 = (v_56 * 0.8).fma(-v_76, -(v_48 * 0.6 * v_72));
        let v_86 = v_52 - v_77;
        let v_87 = v_73.fma(moment_24, v_70.fma(v_58, v_62 * v_50));
        let v_88 = v_56.fma(-v_80, -(v_48 * v_73));
        let v_89 = v_56.fma(-v_82, -(v_48 * v_74));
        let v_90 = v_80.fma(moment_15, v_73.fma(v_57, v_70 * v_49));
        let v_91 = (v_56 * 0.8333333333333334).fma(-v_85, -(v_48 * 0.6666666666666666 * v_76));
        let v_92 = v_56.fma(-v_78, v_48.fma(-v_33, v_51 - v_75));
        let v_93 = -(v_87 * 2.0);
        let v_94 = v_80.fma(moment_24, v_73.fma(v_58, v_70 * v_50));
        let v_95 = v_56.fma(-v_88, -(v_48 * v_80));
        let v_96 = v_56.fma(-v_36, v_60 - v_63.fma(moment_24, moment_24 * v_58));
        let v_97 = v_56.fma(-v_89, -(v_48 * v_82));
        let v_98 = v_71.fma(moment_24, v_63.fma(v_58, moment_24 * v_50));
        let v_99 = v_88.fma(moment_15, v_80.fma(v_57, v_73 * v_49));
        output[0] = v_91.fma(v_32, v_85.fma(v_10, v_84)); // log mass
        let v_100 = v_56.fma(-v_92, v_48.fma(-v_78, -v_83));
        output[1] = v_32.fma(v_95, v_10.fma(v_88, v_6.fma(v_80, v_79))); // σ score[0]
        output[2] = -v_32.fma(v_97, v_10.fma(v_89, v_6.fma(v_82, v_81))); // σ score[1]
        let v_101 = v_74.fma(moment_24, v_71.fma(v_58, v_63 * v_50));
        let v_102 = v_95.fma(moment_15, v_88.fma(v_57, v_80 * v_49));
        let v_103 = v_88.fma(moment_24, v_80.fma(v_58, v_73 * v_50));
        let v_104 = v_4.fma(v_100, v_2.fma(v_92, sigma.fma(v_78, v_41)));
        let v_105 = v_56.fma(-v_100, v_48.fma(-v_92, -v_90));
        let v_106 = v_56.fma(-v_93, v_48.fma(-v_86, -v_94));
        let v_107 = v_95.fma(moment_24, v_88.fma(v_58, v_80 * v_50));
        let v_108 = v_61.fma(-moment_24, v_69);
        let v_109 = v_82.fma(moment_24, v_74.fma(v_58, v_71 * v_50));
        let v_110 = v_39.fma(v_65, v_67) + v_45.fma(v_37, v_44 * v_35);
        let v_111 = v_89.fma(moment_24, v_82.fma(v_58, v_74 * v_50));
        let v_112 = v_56.fma(-v_105, v_48.fma(-v_100, -v_99));
        let v_113 = v_56.fma(-v_96, v_48.fma(-v_36, v_53 - v_98));
        let v_114 = v_39.fma(v_52, v_46.fma(moment_18 * moment_24, v_38 * v_51));
        let v_115 = v_56.fma(-v_61, v_39.fma(v_58, v_38.fma(v_57, v_59)) + v_60);
        let v_116 = v_97.fma(moment_24, v_89.fma(v_58, v_82 * v_50));
        let v_117 = v_56.fma(-v_106, v_48.fma(-v_93, -v_103));
        let v_118 = v_48.fma(-v_61, v_39.fma(v_50, v_38.fma(v_49, v_51)) + v_53);
        let v_119 = v_56.fma(-v_112, v_48.fma(-v_105, -v_102));
        let v_120 = v_56.fma(-v_113, v_48.fma(-v_96, -v_101));
        let v_121 = v_39.fma(v_60, v_38.fma(v_65, v_45.fma(v_35, v_44 * v_34)));
        let v_122 = v_10.fma(v_117, v_6.fma(v_106, v_4.fma(v_93, v_2 * v_86)));
        let v_123 = v_56.fma(-v_117, v_48.fma(-v_106, -v_107));
        let v_124 = v_56.fma(-v_115, v_118);
        output[3] = v_32.fma(v_119, v_10.fma(v_112, v_6.fma(v_105, v_104))); // σ² hessian[0][0]
        let v_125 = v_4.fma(v_120, v_2.fma(v_113, sigma.fma(v_96, v_43)));
        let v_126 = v_56.fma(-v_120, v_48.fma(-v_113, -v_109));
        let v_127 = v_40.fma(0.5, v_8 * 0.5);
        let v_128 = v_32.fma(v_123, v_122);
        output[4] = -v_128; // σ² hessian[0][1]
        output[5] = -v_128; // σ² hessian[1][0]
        let v_129 = v_42.fma(0.5, v_9 * 0.5);
        let v_130 = v_124.fma(moment_15, v_115.fma(v_57, v_61 * v_49));
        let v_131 = v_56.fma(-v_64, v_110 - v_115.fma(moment_15, v_61 * v_57));
        let v_132 = v_56.fma(-v_124, -(v_48 * v_115));
        let v_133 = v_121 + v_45.fma(moment_27, v_44 * v_37) - v_115.fma(moment_24, v_61 * v_58);
        let v_134 = v_56.fma(-v_126, v_48.fma(-v_120, -v_111));
        let v_135 = v_39.fma(v_53, v_46.fma(moment_17 * moment_25, v_38 * v_52));
        let v_136 = v_124.fma(moment_24, v_115.fma(v_58, v_61 * v_50));
        let v_137 = v_56.fma(-v_108, v_133);
        let v_138 = v_46.fma(moment_16 * moment_26, v_114) - v_130;
        let v_139 = v_132.fma(moment_15, v_124.fma(v_57, v_115 * v_49));
        let v_140 = v_56.fma(-v_132, -(v_48 * v_124));
        let v_141 = v_56.fma(-v_134, v_48.fma(-v_126, -v_116));
        let v_142 = v_132.fma(moment_24, v_124.fma(v_58, v_115 * v_50));
        let v_143 = v_127 * v_127 * 0.5;
        let v_144 = v_129 * v_129 * 0.5;
        let v_145 = sigma.fma(v_62.fma(-2.0, v_131), mills_19.fma(-2.0, v_64));
        let v_146 = v_140.fma(moment_15, v_132.fma(v_57, v_124 * v_49));
        let v_147 = v_56.fma(-v_140, -(v_48 * v_132));
        output[6] = v_32.fma(v_141, v_10.fma(v_134, v_6.fma(v_126, v_125))); // σ² hessian[1][1]
        let v_148 = v_56.fma(-v_131, v_48.fma(-v_64, v_138));
        let v_149 = v_46.fma(moment_15 * moment_27, v_135) - v_136;
        let v_150 = v_140.fma(moment_24, v_132.fma(v_58, v_124 * v_50));
        let v_151 = sigma.fma(v_63.fma(-2.0, v_137), mills_28.fma(-2.0, v_108));
        let v_152 = v_32.fma((v_91 * v_91).sqrt(), v_10 * (v_85 * v_85).sqrt());
        let v_153 = v_147.fma(moment_15, v_140.fma(v_57, v_132 * v_49));
        let v_154 = v_56.fma(-v_148, v_48.fma(-v_131, -v_139));
        let v_155 = v_56.fma(-v_147, -(v_48 * v_140));
        let v_156 = v_117 * v_117;
        let v_157 = v_147.fma(moment_24, v_140.fma(v_58, v_132 * v_50));
        let v_158 = v_62.abs() * sigma * v_127;
        let v_159 = v_123 * v_123;
        let v_160 = v_63.abs() * sigma * v_129;
        let v_161 = v_56.fma(-v_137, v_48.fma(-v_108, v_149));
        let v_162 = v_56.fma(-v_154, v_48.fma(-v_148, -v_146));
        let v_163 = v_155.fma(moment_15, v_147.fma(v_57, v_140 * v_49));
        let v_164 = v_155.fma(moment_24, v_147.fma(v_58, v_140 * v_50));
        let v_165 = v_56.fma(-v_161, v_48.fma(-v_137, -v_142));
        let v_166 = v_4.fma(v_73.fma(-2.0, v_154), v_2.fma(v_70.fma(-2.0, v_148), v_145));
        let v_167 = v_56.fma(-v_162, v_48.fma(-v_154, -v_153));
        let v_168 = v_56.fma(-v_165, v_48.fma(-v_161, -v_150));
        let v_169 = v_134.fma(v_134, v_112.fma(v_112, v_156) + v_156);
        let v_170 = v_88.fma(-2.0, v_167);
        let v_171 = v_4.fma(v_74.fma(-2.0, v_165), v_2.fma(v_71.fma(-2.0, v_161), v_151));
        let v_172 = v_56.fma(-v_168, v_48.fma(-v_165, -v_157));
        let v_173 = v_141.fma(v_141, v_119.fma(v_119, v_159) + v_159);
        let v_174 = v_10.fma(v_170, v_6.fma(v_80.fma(-2.0, v_162), v_166));
        let v_175 = v_95.fma(-2.0, v_56.fma(-v_167, v_48.fma(-v_162, -v_163)));
        let v_176 = v_158 * 0.5 * v_158 * 0.3333333333333333 * v_158;
        let v_177 = v_160 * 0.5 * v_160 * 0.3333333333333333 * v_160;
        let v_178 = v_89.fma(-2.0, v_172);
        output[7] = v_32.fma(v_175, v_174); // σ² score_dot[0]
        let v_179 = v_32.fma(v_97.fma(v_97, v_95 * v_95).sqrt(), v_10 * v_89.fma(v_89, v_88 * v_88).sqrt());
        let v_180 = v_10.fma(v_178, v_6.fma(v_82.fma(-2.0, v_168), v_171));
        let v_181 = v_97.fma(-2.0, v_56.fma(-v_172, v_48.fma(-v_168, -v_164)));
        output[8] = -v_32.fma(v_181, v_180); // σ² score_dot[1]
        let v_182 = v_176 * 0.25 * v_158 * 0.2 * v_158 * 0.16666666666666666;
        let v_183 = v_177 * 0.25 * v_160 * 0.2 * v_160 * 0.16666666666666666;
        let v_184 = v_10 * v_178.fma(v_178, v_170 * v_170).sqrt();
        let v_185 = v_32.fma(v_181.fma(v_181, v_175 * v_175).sqrt(), v_184);
        let v_186 = v_182 * v_158 * 0.14285714285714285 * v_158;
        let v_187 = v_183 * v_160 * 0.14285714285714285 * v_160;
        let v_188 = v_186.fma((v_158 - v_143 - 6.0).exp(), v_186 * (-v_143).exp());
        let v_189 = v_187.fma((v_160 - v_144 - 6.0).exp(), v_187 * (-v_144).exp());
        let v_190 = v_188 * v_40;
        let v_191 = v_189 * v_42;
        output[9] = v_152 + v_188 + v_189; // errors[0]
        output[10] = v_179 + v_188 + v_189; // errors[1]
        let v_192 = v_32.fma(v_173.sqrt(), v_10 * v_169.sqrt()) + v_190;
        output[11] = v_192 + v_191; // errors[2]
        output[12] = v_191.fma(v_42, v_190.fma(v_40, v_185)); // errors[3]
    }
}

/// What `Series7` needs of the parameters: 2 operations.
pub struct Fixed7;

impl Kernel<0, 1, 0, 2> for Fixed7 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        let a = input[0];
        output[1] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        output[0] = a;
    }
}

/// The series of component 0 near `u_max` and `v_min`, through order 6: 702 operations.
pub struct Series7;

impl Kernel<2, 5, 0, 13> for Series7 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 2], input: &[V; 5], _work: &mut [V; 0], output: &mut [V; 13]) {
        let u = input[0];
        let v = input[1];
        let w1 = input[2];
        let w2 = input[3];
        let sigma = input[4];
        let v_1 = sigma.recip();
        let v_2 = sigma * sigma;
        let v_3 = u * 0.5;
        let v_4 = v_2 * sigma;
        let v_5 = (u * v).fma(0.3333333333333333, v_3 + 1.0);
        let v_6 = v_4 * sigma;
        let v_7 = v_5.recip();
        let v_8 = v_1.fma(-(u - k[0]), -w1);
        let v_9 = v_1.fma(v, w2);
        let v_10 = v_6 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_8], &mut table);
        let mass_11 = table[0];
        let exponent_12 = table[1];
        let centre_13 = table[2];
        let multiplier_14 = table[3];
        let moment_15 = table[5];
        let moment_16 = table[6];
        let moment_17 = table[7];
        let moment_18 = table[8];
        let mills_19 = table[9];
        let mut table = [like; 10];
        corner(1, 4, &[v_9], &mut table);
        let mass_20 = table[0];
        let exponent_21 = table[1];
        let centre_22 = table[2];
        let multiplier_23 = table[3];
        let moment_24 = table[5];
        let moment_25 = table[6];
        let moment_26 = table[7];
        let moment_27 = table[8];
        let mills_28 = table[9];
        let v_29 = moment_15 * moment_24;
        let v_30 = moment_16 * moment_24;
        let v_31 = moment_15 * moment_25;
        let v_32 = v_10 * sigma;
        let v_33 = moment_15.fma(-moment_15, moment_16);
        let v_34 = moment_17 * moment_24;
        let v_35 = moment_16 * moment_25;
        let v_36 = moment_24.fma(-moment_24, moment_25);
        let v_37 = moment_15 * moment_26;
        let v_38 = multiplier_14 * 2.0;
        let v_39 = multiplier_23 * 2.0;
        let v_40 = v_8.abs();
        let v_41 = moment_15.fma(-mills_19, -(centre_13 * mills_19));
        let v_42 = v_9.abs();
        let v_43 = moment_24.fma(-mills_28, -(centre_22 * mills_28));
        let v_44 = v_7 * v.fma(-0.3333333333333333, -0.5);
        let v_45 = v_7 * (v_3 * 0.6666666666666666);
        let v_46 = -(v_7 * 0.3333333333333333);
        let v_47 = (v_2 * k[1] * v_5 * (mass_11 * mass_20)).ln();
        let v_48 = v_46 * v_29;
        let v_49 = v_46 * v_30;
        let v_50 = v_46 * v_31;
        let v_51 = v_46 * v_34;
        let v_52 = v_46 * v_35;
        let v_53 = v_46 * v_37;
        let v_54 = v_39.fma(v_29, v_38.fma(moment_16, moment_17));
        let v_55 = v_39.fma(moment_24, v_38.fma(moment_15, moment_16));
        let v_56 = v_45.fma(moment_24, v_44 * moment_15);
        let v_57 = v_45.fma(v_29, v_44 * moment_16);
        let v_58 = v_45.fma(moment_25, v_44 * v_29);
        let v_59 = v_45.fma(v_30, v_44 * moment_17);
        let v_60 = v_45.fma(moment_26, v_44 * v_31);
        let v_61 = v_55 + moment_25;
        let v_62 = v_56.fma(-moment_15, v_57);
        let v_63 = v_56.fma(-moment_24, v_58);
        let v_64 = v_61.fma(-moment_15, v_54 + v_31);
        let v_65 = v_45.fma(v_31, v_44 * v_30);
        let v_66 = v_56.fma(sigma, exponent_12 + exponent_21 + v_47);
        let v_67 = v_38.fma(v_59, v_45.fma(v_34, v_44 * moment_18));
        let v_68 = (v_56 * 0.5).fma(-v_56, v_48);
        let v_69 = v_39.fma(moment_25, v_38.fma(v_29, v_30)) + moment_26;
        let v_70 = v_56.fma(-v_62, v_48.fma(-moment_15, v_49));
        let v_71 = v_56.fma(-v_63, v_48.fma(-moment_24, v_50));
        let v_72 = (v_56 * 0.6666666666666666).fma(-v_68, -(v_48 * 0.3333333333333333 * v_56));
        let v_73 = v_56.fma(-v_70, -(v_48 * v_62));
        let v_74 = v_56.fma(-v_71, -(v_48 * v_63));
        let v_75 = v_70.fma(moment_15, v_62.fma(v_57, moment_15 * v_49));
        let v_76 = (v_56 * 0.75).fma(-v_72, -(v_48 * 0.5 * v_68));
        let v_77 = v_70.fma(moment_24, v_62.fma(v_58, moment_15 * v_50));
        let v_78 = v_56.fma(-v_33, v_59 - v_62.fma(moment_15, moment_15 * v_57));
        let v_79 = v_4.fma(v_73, v_2.fma(v_70, sigma.fma(v_62, mills_19)));
        let v_80 = v_56.fma(-v_73, -(v_48 * v_70));
        let v_81 = v_4.fma(v_74, v_2.fma(v_71, sigma.fma(v_63, mills_28)));
        let v_82 = v_56.fma(-v_74, -(v_48 * v_71));
        let v_83 = v_73.fma(moment_15, v_70.fma(v_57, v_62 * v_49));
        let v_84 = v_76.fma(v_6, v_72.fma(v_4, v_68.fma(v_2, v_66)));
        let v_85 = (v_56 * 0.8).fma(-v_76, -(v_48 * 0.6 * v_72));
        let v_86 = v_52 - v_77;
        let v_87 = v_73.fma(moment_24, v_70.fma(v_58, v_62 * v_50));
        let v_88 = v_56.fma(-v_80, -(v_48 * v_73));
        let v_89 = v_56.fma(-v_82, -(v_48 * v_74));
        let v_90 = v_80.fma(moment_15, v_73.fma(v_57, v_70 * v_49));
        let v_91 = (v_56 * 0.8333333333333334).fma(-v_85, -(v_48 * 0.6666666666666666 * v_76));
        let v_92 = v_56.fma(-v_78, v_48.fma(-v_33, v_51 - v_75));
        let v_93 = -(v_87 * 2.0);
        let v_94 = v_80.fma(moment_24, v_73.fma(v_58, v_70 * v_50));
        let v_95 = v_56.fma(-v_88, -(v_48 * v_80));
        let v_96 = v_56.fma(-v_36, v_60 - v_63.fma(moment_24, moment_24 * v_58));
        let v_97 = v_56.fma(-v_89, -(v_48 * v_82));
        let v_98 = v_71.fma(moment_24, v_63.fma(v_58, moment_24 * v_50));
        let v_99 = v_88.fma(moment_15, v_80.fma(v_57, v_73 * v_49));
        output[0] = v_91.fma(v_32, v_85.fma(v_10, v_84)); // log mass
        let v_100 = v_56.fma(-v_92, v_48.fma(-v_78, -v_83));
        output[1] = -v_32.fma(v_95, v_10.fma(v_88, v_6.fma(v_80, v_79))); // σ score[0]
        output[2] = v_32.fma(v_97, v_10.fma(v_89, v_6.fma(v_82, v_81))); // σ score[1]
        let v_101 = v_74.fma(moment_24, v_71.fma(v_58, v_63 * v_50));
        let v_102 = v_95.fma(moment_15, v_88.fma(v_57, v_80 * v_49));
        let v_103 = v_88.fma(moment_24, v_80.fma(v_58, v_73 * v_50));
        let v_104 = v_4.fma(v_100, v_2.fma(v_92, sigma.fma(v_78, v_41)));
        let v_105 = v_56.fma(-v_100, v_48.fma(-v_92, -v_90));
        let v_106 = v_56.fma(-v_93, v_48.fma(-v_86, -v_94));
        let v_107 = v_95.fma(moment_24, v_88.fma(v_58, v_80 * v_50));
        let v_108 = v_61.fma(-moment_24, v_69);
        let v_109 = v_82.fma(moment_24, v_74.fma(v_58, v_71 * v_50));
        let v_110 = v_39.fma(v_65, v_67) + v_45.fma(v_37, v_44 * v_35);
        let v_111 = v_89.fma(moment_24, v_82.fma(v_58, v_74 * v_50));
        let v_112 = v_56.fma(-v_105, v_48.fma(-v_100, -v_99));
        let v_113 = v_56.fma(-v_96, v_48.fma(-v_36, v_53 - v_98));
        let v_114 = v_39.fma(v_52, v_46.fma(moment_18 * moment_24, v_38 * v_51));
        let v_115 = v_56.fma(-v_61, v_39.fma(v_58, v_38.fma(v_57, v_59)) + v_60);
        let v_116 = v_97.fma(moment_24, v_89.fma(v_58, v_82 * v_50));
        let v_117 = v_56.fma(-v_106, v_48.fma(-v_93, -v_103));
        let v_118 = v_48.fma(-v_61, v_39.fma(v_50, v_38.fma(v_49, v_51)) + v_53);
        let v_119 = v_56.fma(-v_112, v_48.fma(-v_105, -v_102));
        let v_120 = v_56.fma(-v_113, v_48.fma(-v_96, -v_101));
        let v_121 = v_39.fma(v_60, v_38.fma(v_65, v_45.fma(v_35, v_44 * v_34)));
        let v_122 = v_10.fma(v_117, v_6.fma(v_106, v_4.fma(v_93, v_2 * v_86)));
        let v_123 = v_56.fma(-v_117, v_48.fma(-v_106, -v_107));
        let v_124 = v_56.fma(-v_115, v_118);
        output[3] = v_32.fma(v_119, v_10.fma(v_112, v_6.fma(v_105, v_104))); // σ² hessian[0][0]
        let v_125 = v_4.fma(v_120, v_2.fma(v_113, sigma.fma(v_96, v_43)));
        let v_126 = v_56.fma(-v_120, v_48.fma(-v_113, -v_109));
        let v_127 = v_40.fma(0.5, v_8 * 0.5);
        let v_128 = v_32.fma(v_123, v_122);
        output[4] = -v_128; // σ² hessian[0][1]
        output[5] = -v_128; // σ² hessian[1][0]
        let v_129 = v_42.fma(0.5, v_9 * 0.5);
        let v_130 = v_124.fma(moment_15, v_115.fma(v_57, v_61 * v_49));
        let v_131 = v_56.fma(-v_64, v_110 - v_115.fma(moment_15, v_61 * v_57));
        let v_132 = v_56.fma(-v_124, -(v_48 * v_115));
        let v_133 = v_121 + v_45.fma(moment_27, v_44 * v_37) - v_115.fma(moment_24, v_61 * v_58);
        let v_134 = v_56.fma(-v_126, v_48.fma(-v_120, -v_111));
        let v_135 = v_39.fma(v_53, v_46.fma(moment_17 * moment_25, v_38 * v_52));
        let v_136 = v_124.fma(moment_24, v_115.fma(v_58, v_61 * v_50));
        let v_137 = v_56.fma(-v_108, v_133);
        let v_138 = v_46.fma(moment_16 * moment_26, v_114) - v_130;
        let v_139 = v_132.fma(moment_15, v_124.fma(v_57, v_115 * v_49));
        let v_140 = v_56.fma(-v_132, -(v_48 * v_124));
        let v_141 = v_56.fma(-v_134, v_48.fma(-v_126, -v_116));
        let v_142 = v_132.fma(moment_24, v_124.fma(v_58, v_115 * v_50));
        let v_143 = v_127 * v_127 * 0.5;
        let v_144 = v_129 * v_129 * 0.5;
        let v_145 = sigma.fma(v_62.fma(-2.0, v_131), mills_19.fma(-2.0, v_64));
        let v_146 = v_140.fma(moment_15, v_132.fma(v_57, v_124 * v_49));
        let v_147 = v_56.fma(-v_140, -(v_48 * v_132));
        output[6] = v_32.fma(v_141, v_10.fma(v_134, v_6.fma(v_126, v_125))); // σ² hessian[1][1]
        let v_148 = v_56.fma(-v_131, v_48.fma(-v_64, v_138));
        let v_149 = v_46.fma(moment_15 * moment_27, v_135) - v_136;
        let v_150 = v_140.fma(moment_24, v_132.fma(v_58, v_124 * v_50));
        let v_151 = sigma.fma(v_63.fma(-2.0, v_137), mills_28.fma(-2.0, v_108));
        let v_152 = v_32.fma((v_91 * v_91).sqrt(), v_10 * (v_85 * v_85).sqrt());
        let v_153 = v_147.fma(moment_15, v_140.fma(v_57, v_132 * v_49));
        let v_154 = v_56.fma(-v_148, v_48.fma(-v_131, -v_139));
        let v_155 = v_56.fma(-v_147, -(v_48 * v_140));
        let v_156 = v_117 * v_117;
        let v_157 = v_147.fma(moment_24, v_140.fma(v_58, v_132 * v_50));
        let v_158 = v_62.abs() * sigma * v_127;
        let v_159 = v_123 * v_123;
        let v_160 = v_63.abs() * sigma * v_129;
        let v_161 = v_56.fma(-v_137, v_48.fma(-v_108, v_149));
        let v_162 = v_56.fma(-v_154, v_48.fma(-v_148, -v_146));
        let v_163 = v_155.fma(moment_15, v_147.fma(v_57, v_140 * v_49));
        let v_164 = v_155.fma(moment_24, v_147.fma(v_58, v_140 * v_50));
        let v_165 = v_56.fma(-v_161, v_48.fma(-v_137, -v_142));
        let v_166 = v_4.fma(v_73.fma(-2.0, v_154), v_2.fma(v_70.fma(-2.0, v_148), v_145));
        let v_167 = v_56.fma(-v_162, v_48.fma(-v_154, -v_153));
        let v_168 = v_56.fma(-v_165, v_48.fma(-v_161, -v_150));
        let v_169 = v_134.fma(v_134, v_112.fma(v_112, v_156) + v_156);
        let v_170 = v_88.fma(-2.0, v_167);
        let v_171 = v_4.fma(v_74.fma(-2.0, v_165), v_2.fma(v_71.fma(-2.0, v_161), v_151));
        let v_172 = v_56.fma(-v_168, v_48.fma(-v_165, -v_157));
        let v_173 = v_141.fma(v_141, v_119.fma(v_119, v_159) + v_159);
        let v_174 = v_10.fma(v_170, v_6.fma(v_80.fma(-2.0, v_162), v_166));
        let v_175 = v_95.fma(-2.0, v_56.fma(-v_167, v_48.fma(-v_162, -v_163)));
        let v_176 = v_158 * 0.5 * v_158 * 0.3333333333333333 * v_158;
        let v_177 = v_160 * 0.5 * v_160 * 0.3333333333333333 * v_160;
        let v_178 = v_89.fma(-2.0, v_172);
        output[7] = -v_32.fma(v_175, v_174); // σ² score_dot[0]
        let v_179 = v_32.fma(v_97.fma(v_97, v_95 * v_95).sqrt(), v_10 * v_89.fma(v_89, v_88 * v_88).sqrt());
        let v_180 = v_10.fma(v_178, v_6.fma(v_82.fma(-2.0, v_168), v_171));
        let v_181 = v_97.fma(-2.0, v_56.fma(-v_172, v_48.fma(-v_168, -v_164)));
        output[8] = v_32.fma(v_181, v_180); // σ² score_dot[1]
        let v_182 = v_176 * 0.25 * v_158 * 0.2 * v_158 * 0.16666666666666666;
        let v_183 = v_177 * 0.25 * v_160 * 0.2 * v_160 * 0.16666666666666666;
        let v_184 = v_10 * v_178.fma(v_178, v_170 * v_170).sqrt();
        let v_185 = v_32.fma(v_181.fma(v_181, v_175 * v_175).sqrt(), v_184);
        let v_186 = v_182 * v_158 * 0.14285714285714285 * v_158;
        let v_187 = v_183 * v_160 * 0.14285714285714285 * v_160;
        let v_188 = v_186.fma((v_158 - v_143 - 6.0).exp(), v_186 * (-v_143).exp());
        let v_189 = v_187.fma((v_160 - v_144 - 6.0).exp(), v_187 * (-v_144).exp());
        let v_190 = v_188 * v_40;
        let v_191 = v_189 * v_42;
        output[9] = v_152 + v_188 + v_189; // errors[0]
        output[10] = v_179 + v_188 + v_189; // errors[1]
        let v_192 = v_32.fma(v_173.sqrt(), v_10 * v_169.sqrt()) + v_190;
        output[11] = v_192 + v_191; // errors[2]
        output[12] = v_191.fma(v_42, v_190.fma(v_40, v_185)); // errors[3]
    }
}

/// What `Series8` needs of the parameters: 2 operations.
pub struct Fixed8;

impl Kernel<0, 1, 0, 2> for Fixed8 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        let a = input[0];
        output[1] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        output[0] = a;
    }
}

/// The series of component 0 near `u_max` and `v_max`, through order 6: 703 operations.
pub struct Series8;

impl Kernel<2, 5, 0, 13> for Series8 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 2], input: &[V; 5], _work: &mut [V; 0], output: &mut [V; 13]) {
        let u = input[0];
        let v = input[1];
        let w1 = input[2];
        let w2 = input[3];
        let sigma = input[4];
        let v_1 = sigma.recip();
        let v_2 = sigma * sigma;
        let v_3 = u * 0.5;
        let v_4 = v_2 * sigma;
        let v_5 = (u * v).fma(0.3333333333333333, v_3 + 1.0);
        let v_6 = v_4 * sigma;
        let v_7 = v_5.recip();
        let v_8 = v_1.fma(-(u - k[0]), -w1);
        let v_9 = v_1.fma(-(v - k[0]), -w2);
        let v_10 = v_6 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_8], &mut table);
        let mass_11 = table[0];
        let exponent_12 = table[1];
        let centre_13 = table[2];
        let multiplier_14 = table[3];
        let moment_15 = table[5];
        let moment_16 = table[6];
        let moment_17 = table[7];
        let moment_18 = table[8];
        let mills_19 = table[9];
        let mut table = [like; 10];
        corner(1, 4, &[v_9], &mut table);
        let mass_20 = table[0];
        let exponent_21 = table[1];
        let centre_22 = table[2];
        let multiplier_23 = table[3];
        let moment_24 = table[5];
        let moment_25 = table[6];
        let moment_26 = table[7];
        let moment_27 = table[8];
        let mills_28 = table[9];
        let v_29 = moment_15 * moment_24;
        let v_30 = moment_16 * moment_24;
        let v_31 = moment_15 * moment_25;
        let v_32 = v_10 * sigma;
        let v_33 = moment_15.fma(-moment_15, moment_16);
        let v_34 = moment_17 * moment_24;
        let v_35 = moment_16 * moment_25;
        let v_36 = moment_24.fma(-moment_24, moment_25);
        let v_37 = moment_15 * moment_26;
        let v_38 = multiplier_14 * 2.0;
        let v_39 = multiplier_23 * 2.0;
        let v_40 = v_8.abs();
        let v_41 = moment_15.fma(-mills_19, -(centre_13 * mills_19));
        let v_42 = v_9.abs();
        let v_43 = moment_24.fma(-mills_28, -(centre_22 * mills_28));
        let v_44 = v_7 * v.fma(-0.3333333333333333, -0.5);
        let v_45 = -(v_7 * (v_3 * 0.6666666666666666));
        let v_46 = v_7 * 0.3333333333333333;
        let v_47 = (v_2 * k[1] * v_5 * (mass_11 * mass_20)).ln();
        let v_48 = v_46 * v_29;
        let v_49 = v_46 * v_30;
        let v_50 = v_46 * v_31;
        let v_51 = v_46 * v_34;
        let v_52 = v_46 * v_35;
        let v_53 = v_46 * v_37;
        let v_54 = v_39.fma(v_29, v_38.fma(moment_16, moment_17));
        let v_55 = v_39.fma(moment_24, v_38.fma(moment_15, moment_16));
        let v_56 = v_45.fma(moment_24, v_44 * moment_15);
        let v_57 = v_45.fma(v_29, v_44 * moment_16);
        let v_58 = v_45.fma(moment_25, v_44 * v_29);
        let v_59 = v_45.fma(v_30, v_44 * moment_17);
        let v_60 = v_45.fma(moment_26, v_44 * v_31);
        let v_61 = v_55 + moment_25;
        let v_62 = v_56.fma(-moment_15, v_57);
        let v_63 = v_56.fma(-moment_24, v_58);
        let v_64 = v_61.fma(-moment_15, v_54 + v_31);
        let v_65 = v_45.fma(v_31, v_44 * v_30);
        let v_66 = v_56.fma(sigma, exponent_12 + exponent_21 + v_47);
        let v_67 = v_38.fma(v_59, v_45.fma(v_34, v_44 * moment_18));
        let v_68 = (v_56 * 0.5).fma(-v_56, v_48);
        let v_69 = v_39.fma(moment_25, v_38.fma(v_29, v_30)) + moment_26;
        let v_70 = v_56.fma(-v_62, v_48.fma(-moment_15, v_49));
        let v_71 = v_56.fma(-v_63, v_48.fma(-moment_24, v_50));
        let v_72 = (v_56 * 0.6666666666666666).fma(-v_68, -(v_48 * 0.3333333333333333 * v_56));
        let v_73 = v_56.fma(-v_70, -(v_48 * v_62));
        let v_74 = v_56.fma(-v_71, -(v_48 * v_63));
        let v_75 = v_70.fma(moment_15, v_62.fma(v_57, moment_15 * v_49));
        let v_76 = (v_56 * 0.75).fma(-v_72, -(v_48 * 0.5 * v_68));
        let v_77 = v_70.fma(moment_24, v_62.fma(v_58, moment_15 * v_50));
        let v_78 = v_56.fma(-v_33, v_59 - v_62.fma(moment_15, moment_15 * v_57));
        let v_79 = v_4.fma(v_73, v_2.fma(v_70, sigma.fma(v_62, mills_19)));
        let v_80 = v_56.fma(-v_73, -(v_48 * v_70));
        let v_81 = v_4.fma(v_74, v_2.fma(v_71, sigma.fma(v_63, mills_28)));
        let v_82 = v_56.fma(-v_74, -(v_48 * v_71));
        let v_83 = v_73.fma(moment_15, v_70.fma(v_57, v_62 * v_49));
        let v_84 = v_76.fma(v_6, v_72.fma(v_4, v_68.fma(v_2, v_66)));
        let v_85 = (v_56 * 0.8).fma(-v_76, -(v_48 * 0.6 * v_72));
        let v_86 = v_52 - v_77;
        let v_87 = v_73.fma(moment_24, v_70.fma(v_58, v_62 * v_50));
        let v_88 = v_56.fma(-v_80, -(v_48 * v_73));
        let v_89 = v_56.fma(-v_82, -(v_48 * v_74));
        let v_90 = v_80.fma(moment_15, v_73.fma(v_57, v_70 * v_49));
        let v_91 = (v_56 * 0.8333333333333334).fma(-v_85, -(v_48 * 0.6666666666666666 * v_76));
        let v_92 = v_56.fma(-v_78, v_48.fma(-v_33, v_51 - v_75));
        let v_93 = -(v_87 * 2.0);
        let v_94 = v_80.fma(moment_24, v_73.fma(v_58, v_70 * v_50));
        let v_95 = v_56.fma(-v_88, -(v_48 * v_80));
        let v_96 = v_56.fma(-v_36, v_60 - v_63.fma(moment_24, moment_24 * v_58));
        let v_97 = v_56.fma(-v_89, -(v_48 * v_82));
        let v_98 = v_71.fma(moment_24, v_63.fma(v_58, moment_24 * v_50));
        let v_99 = v_88.fma(moment_15, v_80.fma(v_57, v_73 * v_49));
        output[0] = v_91.fma(v_32, v_85.fma(v_10, v_84)); // log mass
        let v_100 = v_56.fma(-v_92, v_48.fma(-v_78, -v_83));
        output[1] = -v_32.fma(v_95, v_10.fma(v_88, v_6.fma(v_80, v_79))); // σ score[0]
        output[2] = -v_32.fma(v_97, v_10.fma(v_89, v_6.fma(v_82, v_81))); // σ score[1]
        let v_101 = v_74.fma(moment_24, v_71.fma(v_58, v_63 * v_50));
        let v_102 = v_95.fma(moment_15, v_88.fma(v_57, v_80 * v_49));
        let v_103 = v_88.fma(moment_24, v_80.fma(v_58, v_73 * v_50));
        let v_104 = v_4.fma(v_100, v_2.fma(v_92, sigma.fma(v_78, v_41)));
        let v_105 = v_56.fma(-v_100, v_48.fma(-v_92, -v_90));
        let v_106 = v_56.fma(-v_93, v_48.fma(-v_86, -v_94));
        let v_107 = v_95.fma(moment_24, v_88.fma(v_58, v_80 * v_50));
        let v_108 = v_61.fma(-moment_24, v_69);
        let v_109 = v_82.fma(moment_24, v_74.fma(v_58, v_71 * v_50));
        let v_110 = v_39.fma(v_65, v_67) + v_45.fma(v_37, v_44 * v_35);
        let v_111 = v_89.fma(moment_24, v_82.fma(v_58, v_74 * v_50));
        let v_112 = v_56.fma(-v_105, v_48.fma(-v_100, -v_99));
        let v_113 = v_56.fma(-v_96, v_48.fma(-v_36, v_53 - v_98));
        let v_114 = v_39.fma(v_52, v_46.fma(moment_18 * moment_24, v_38 * v_51));
        let v_115 = v_56.fma(-v_61, v_39.fma(v_58, v_38.fma(v_57, v_59)) + v_60);
        let v_116 = v_97.fma(moment_24, v_89.fma(v_58, v_82 * v_50));
        let v_117 = v_56.fma(-v_106, v_48.fma(-v_93, -v_103));
        let v_118 = v_48.fma(-v_61, v_39.fma(v_50, v_38.fma(v_49, v_51)) + v_53);
        let v_119 = v_56.fma(-v_112, v_48.fma(-v_105, -v_102));
        let v_120 = v_56.fma(-v_113, v_48.fma(-v_96, -v_101));
        let v_121 = v_39.fma(v_60, v_38.fma(v_65, v_45.fma(v_35, v_44 * v_34)));
        let v_122 = v_10.fma(v_117, v_6.fma(v_106, v_4.fma(v_93, v_2 * v_86)));
        let v_123 = v_56.fma(-v_117, v_48.fma(-v_106, -v_107));
        let v_124 = v_56.fma(-v_115, v_118);
        output[3] = v_32.fma(v_119, v_10.fma(v_112, v_6.fma(v_105, v_104))); // σ² hessian[0][0]
        let v_125 = v_4.fma(v_120, v_2.fma(v_113, sigma.fma(v_96, v_43)));
        let v_126 = v_56.fma(-v_120, v_48.fma(-v_113, -v_109));
        let v_127 = v_40.fma(0.5, v_8 * 0.5);
        let v_128 = v_32.fma(v_123, v_122);
        output[4] = v_128; // σ² hessian[0][1]
        output[5] = v_128; // σ² hessian[1][0]
        let v_129 = v_42.fma(0.5, v_9 * 0.5);
        let v_130 = v_124.fma(moment_15, v_115.fma(v_57, v_61 * v_49));
        let v_131 = v_56.fma(-v_64, v_110 - v_115.fma(moment_15, v_61 * v_57));
        let v_132 = v_56.fma(-v_124, -(v_48 * v_115));
        let v_133 = v_121 + v_45.fma(moment_27, v_44 * v_37) - v_115.fma(moment_24, v_61 * v_58);
        let v_134 = v_56.fma(-v_126, v_48.fma(-v_120, -v_111));
        let v_135 = v_39.fma(v_53, v_46.fma(moment_17 * moment_25, v_38 * v_52));
        let v_136 = v_124.fma(moment_24, v_115.fma(v_58, v_61 * v_50));
        let v_137 = v_56.fma(-v_108, v_133);
        let v_138 = v_46.fma(moment_16 * moment_26, v_114) - v_130;
        let v_139 = v_132.fma(moment_15, v_124.fma(v_57, v_115 * v_49));
        let v_140 = v_56.fma(-v_132, -(v_48 * v_124));
        let v_141 = v_56.fma(-v_134, v_48.fma(-v_126, -v_116));
        let v_142 = v_132.fma(moment_24, v_124.fma(v_58, v_115 * v_50));
        let v_143 = v_127 * v_127 * 0.5;
        let v_144 = v_129 * v_129 * 0.5;
        let v_145 = sigma.fma(v_62.fma(-2.0, v_131), mills_19.fma(-2.0, v_64));
        let v_146 = v_140.fma(moment_15, v_132.fma(v_57, v_124 * v_49));
        let v_147 = v_56.fma(-v_140, -(v_48 * v_132));
        output[6] = v_32.fma(v_141, v_10.fma(v_134, v_6.fma(v_126, v_125))); // σ² hessian[1][1]
        let v_148 = v_56.fma(-v_131, v_48.fma(-v_64, v_138));
        let v_149 = v_46.fma(moment_15 * moment_27, v_135) - v_136;
        let v_150 = v_140.fma(moment_24, v_132.fma(v_58, v_124 * v_50));
        let v_151 = sigma.fma(v_63.fma(-2.0, v_137), mills_28.fma(-2.0, v_108));
        let v_152 = v_32.fma((v_91 * v_91).sqrt(), v_10 * (v_85 * v_85).sqrt());
        let v_153 = v_147.fma(moment_15, v_140.fma(v_57, v_132 * v_49));
        let v_154 = v_56.fma(-v_148, v_48.fma(-v_131, -v_139));
        let v_155 = v_56.fma(-v_147, -(v_48 * v_140));
        let v_156 = v_117 * v_117;
        let v_157 = v_147.fma(moment_24, v_140.fma(v_58, v_132 * v_50));
        let v_158 = v_62.abs() * sigma * v_127;
        let v_159 = v_123 * v_123;
        let v_160 = v_63.abs() * sigma * v_129;
        let v_161 = v_56.fma(-v_137, v_48.fma(-v_108, v_149));
        let v_162 = v_56.fma(-v_154, v_48.fma(-v_148, -v_146));
        let v_163 = v_155.fma(moment_15, v_147.fma(v_57, v_140 * v_49));
        let v_164 = v_155.fma(moment_24, v_147.fma(v_58, v_140 * v_50));
        let v_165 = v_56.fma(-v_161, v_48.fma(-v_137, -v_142));
        let v_166 = v_4.fma(v_73.fma(-2.0, v_154), v_2.fma(v_70.fma(-2.0, v_148), v_145));
        let v_167 = v_56.fma(-v_162, v_48.fma(-v_154, -v_153));
        let v_168 = v_56.fma(-v_165, v_48.fma(-v_161, -v_150));
        let v_169 = v_134.fma(v_134, v_112.fma(v_112, v_156) + v_156);
        let v_170 = v_88.fma(-2.0, v_167);
        let v_171 = v_4.fma(v_74.fma(-2.0, v_165), v_2.fma(v_71.fma(-2.0, v_161), v_151));
        let v_172 = v_56.fma(-v_168, v_48.fma(-v_165, -v_157));
        let v_173 = v_141.fma(v_141, v_119.fma(v_119, v_159) + v_159);
        let v_174 = v_10.fma(v_170, v_6.fma(v_80.fma(-2.0, v_162), v_166));
        let v_175 = v_95.fma(-2.0, v_56.fma(-v_167, v_48.fma(-v_162, -v_163)));
        let v_176 = v_158 * 0.5 * v_158 * 0.3333333333333333 * v_158;
        let v_177 = v_160 * 0.5 * v_160 * 0.3333333333333333 * v_160;
        let v_178 = v_89.fma(-2.0, v_172);
        output[7] = -v_32.fma(v_175, v_174); // σ² score_dot[0]
        let v_179 = v_32.fma(v_97.fma(v_97, v_95 * v_95).sqrt(), v_10 * v_89.fma(v_89, v_88 * v_88).sqrt());
        let v_180 = v_10.fma(v_178, v_6.fma(v_82.fma(-2.0, v_168), v_171));
        let v_181 = v_97.fma(-2.0, v_56.fma(-v_172, v_48.fma(-v_168, -v_164)));
        output[8] = -v_32.fma(v_181, v_180); // σ² score_dot[1]
        let v_182 = v_176 * 0.25 * v_158 * 0.2 * v_158 * 0.16666666666666666;
        let v_183 = v_177 * 0.25 * v_160 * 0.2 * v_160 * 0.16666666666666666;
        let v_184 = v_10 * v_178.fma(v_178, v_170 * v_170).sqrt();
        let v_185 = v_32.fma(v_181.fma(v_181, v_175 * v_175).sqrt(), v_184);
        let v_186 = v_182 * v_158 * 0.14285714285714285 * v_158;
        let v_187 = v_183 * v_160 * 0.14285714285714285 * v_160;
        let v_188 = v_186.fma((v_158 - v_143 - 6.0).exp(), v_186 * (-v_143).exp());
        let v_189 = v_187.fma((v_160 - v_144 - 6.0).exp(), v_187 * (-v_144).exp());
        let v_190 = v_188 * v_40;
        let v_191 = v_189 * v_42;
        output[9] = v_152 + v_188 + v_189; // errors[0]
        output[10] = v_179 + v_188 + v_189; // errors[1]
        let v_192 = v_32.fma(v_173.sqrt(), v_10 * v_169.sqrt()) + v_190;
        output[11] = v_192 + v_191; // errors[2]
        output[12] = v_191.fma(v_42, v_190.fma(v_40, v_185)); // errors[3]
    }
}

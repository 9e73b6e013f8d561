//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use crate::runtime::corner::corner;
use crate::runtime::kernel::Kernel;
use crate::runtime::lane::Lane;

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

/// The series of component 0 near `u_min`, through order 6: 355 operations.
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
        let v_7 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[sigma.recip().fma(u, w1)], &mut table);
        let mass_8 = table[0];
        let exponent_9 = table[1];
        let centre_10 = table[2];
        let pull_11 = table[3];
        let moment_12 = table[5];
        let moment_13 = table[6];
        let moment_14 = table[7];
        let moment_15 = table[8];
        let mills_16 = table[9];
        let v_17 = pull_11 * 2.0;
        let v_18 = v_7 * sigma;
        let v_19 = moment_12.fma(-mills_16, -(centre_10 * mills_16));
        let v_20 = v_6 * v.fma(0.3333333333333333, 0.5);
        let v_21 = v_6 * (v_2 * 0.6666666666666666);
        let v_22 = v_6 * 0.3333333333333333;
        let v_23 = v_17.fma(moment_12, 1.0) + moment_13;
        let v_24 = v_20 * moment_12;
        let v_25 = v_20 * moment_13;
        let v_26 = v_22 * moment_12;
        let v_27 = v_20 * moment_14;
        let v_28 = v_22 * moment_13;
        let v_29 = v_23.fma(-moment_12, v_17.fma(moment_13, moment_12) + moment_14);
        let v_30 = exponent_9 + (v_1 * k[0] * v_4 * mass_8).ln();
        let v_31 = v_24.fma(-moment_12, v_25);
        let v_32 = -(v_24 * v_21);
        let v_33 = v_24 * moment_12.fma(-moment_12, moment_13);
        let v_34 = -(v_24 * 0.5 * v_24);
        let v_35 = -(v_24 * v_31);
        let v_36 = v_26 + v_32;
        let v_37 = -(v_24 * 0.6666666666666666 * v_34);
        let v_38 = -(v_24 * v_36);
        let v_39 = -(v_24 * v_35);
        let v_40 = v_24.fma(-v_23, v_17.fma(v_25, v_24) + v_27);
        let v_41 = v_22.fma(moment_14, v_17.fma(v_28, v_26 * 3.0));
        let v_42 = v_37.fma(v_3, v_34.fma(v_1, v_24.fma(sigma, v_30)));
        let v_43 = -(v_24 * 0.75 * v_37);
        let v_44 = -(v_24 * v_38);
        let v_45 = v_27 - moment_12.fma(v_25, v_33) - v_33;
        let v_46 = v_3.fma(v_39, v_1.fma(v_35, sigma.fma(v_31, mills_16)));
        let v_47 = -(v_24 * v_39);
        let v_48 = v_24.fma(-v_45, -v_35.fma(moment_12, v_31 * v_25));
        let v_49 = v_1 * (v_28 - v_36.fma(moment_12, v_21 * v_25));
        let v_50 = v_38 * v_21;
        let v_51 = -(v_24 * 0.8 * v_43);
        let v_52 = v_5.fma(v_44, v_3.fma(v_38, v_1.fma(v_36, sigma * v_21)));
        let v_53 = -(v_24 * v_44);
        let v_54 = -(v_24 * v_47);
        let v_55 = v_3.fma(-(v_36 * v_21 * 2.0), -(v_1 * (v_21 * v_21)));
        let v_56 = v_24.fma(-v_48, -v_39.fma(moment_12, v_35 * v_25));
        let v_57 = v_40 * moment_12;
        let v_58 = -(v_24 * 0.8333333333333334 * v_51);
        let v_59 = -(v_24 * v_53);
        let v_60 = v_3.fma(-(v_38.fma(moment_12, v_36 * v_25) * 2.0), v_49);
        let v_61 = -(v_24 * v_54);
        let v_62 = v_3.fma(v_56, v_1.fma(v_48, sigma.fma(v_45, v_19)));
        let v_63 = v_24.fma(-v_56, -v_47.fma(moment_12, v_39 * v_25));
        let v_64 = v_50.fma(-2.0, -v_36.fma(v_26, v_50));
        output[0] = v_58.fma(v_18, v_51.fma(v_7, v_43.fma(v_5, v_42))); // log mass
        let v_65 = -(v_24 * v_40);
        output[2] = v_18.fma(v_59, v_7.fma(v_53, v_52)); // σ score[1]
        let v_66 = -(v_53.fma(moment_12, v_44 * v_25) * 4.0);
        output[1] = v_18.fma(v_61, v_7.fma(v_54, v_5.fma(v_47, v_46))); // σ score[0]
        let v_67 = v_5.fma(-(v_44.fma(moment_12, v_38 * v_25) * 3.0), v_60);
        let v_68 = v_24.fma(-v_63, -v_54.fma(moment_12, v_47 * v_25));
        let v_69 = v_24.fma(-v_64, -v_44.fma(v_21, v_38 * v_26));
        let v_70 = v_20.fma(moment_15, v_17.fma(v_27, v_25)) - v_23.fma(v_25, v_57);
        let v_71 = -(v_24 * v_65);
        let v_72 = -(v_59.fma(moment_12, v_53 * v_25) * 5.0);
        let v_73 = v_70 - v_57;
        let v_74 = v_32.fma(2.0, v_41 - v_40.fma(v_21, v_23 * v_26));
        let v_75 = v_24.fma(-v_68, -v_61.fma(moment_12, v_54 * v_25));
        let v_76 = v_24.fma(-v_69, -v_53.fma(v_21, v_44 * v_26));
        let v_77 = v_24.fma(-v_73, -v_65.fma(moment_12, v_40 * v_25));
        let v_78 = -(v_24 * v_71);
        let v_79 = v_18.fma(v_72, v_7.fma(v_66, v_67));
        output[4] = v_79; // σ² hessian[0][1]
        output[5] = v_79; // σ² hessian[1][0]
        let v_80 = v_66 * v_66;
        let v_81 = v_72 * v_72;
        output[3] = v_18.fma(v_75, v_7.fma(v_68, v_5.fma(v_63, v_62))); // σ² hessian[0][0]
        output[6] = v_18.fma(v_76, v_7.fma(v_69, v_5.fma(v_64, v_55))); // σ² hessian[1][1]
        let v_82 = sigma.fma(v_31.fma(-2.0, v_73), mills_16.fma(-2.0, v_29));
        let v_83 = v_24.fma(-v_77, -v_71.fma(moment_12, v_65 * v_25));
        let v_84 = -(v_24 * v_78);
        let v_85 = v_24.fma(-v_83, -v_78.fma(moment_12, v_71 * v_25));
        let v_86 = -(v_78.fma(v_21, v_71 * v_26) * 4.0);
        let v_87 = v_3.fma(-(v_65.fma(v_21, v_40 * v_26) * 2.0), v_1 * v_36.fma(-2.0, v_74));
        let v_88 = v_3.fma(v_39.fma(-2.0, v_83), v_1.fma(v_35.fma(-2.0, v_77), v_82));
        output[9] = v_18.fma((v_58 * v_58).sqrt(), v_7 * (v_51 * v_51).sqrt()); // errors[0]
        let v_89 = v_24.fma(-v_85, -v_84.fma(moment_12, v_78 * v_25));
        let v_90 = -(v_84.fma(v_21, v_78 * v_26) * 5.0);
        let v_91 = v_5.fma(-(v_71.fma(v_21, v_65 * v_26) * 3.0), v_87);
        let v_92 = v_54.fma(-2.0, v_89);
        let v_93 = v_68.fma(v_68, v_69.fma(v_69, v_80) + v_80).sqrt();
        let v_94 = v_24.fma(-v_89, -(v_24 * v_84).fma(-moment_12, v_84 * v_25));
        let v_95 = v_75.fma(v_75, v_76.fma(v_76, v_81) + v_81).sqrt();
        let v_96 = v_7.fma(v_92, v_5.fma(v_47.fma(-2.0, v_85), v_88));
        let v_97 = v_61.fma(-2.0, v_94);
        output[10] = v_18.fma(v_61.fma(v_61, v_59 * v_59).sqrt(), v_7 * v_54.fma(v_54, v_53 * v_53).sqrt()); // errors[1]
        output[8] = v_18.fma(v_90, v_7.fma(v_86, v_91)); // σ² score_dot[1]
        output[7] = v_18.fma(v_97, v_96); // σ² score_dot[0]
        output[11] = v_18.fma(v_95, v_7 * v_93); // errors[2]
        output[12] = v_18.fma(v_97.fma(v_97, v_90 * v_90).sqrt(), v_7 * v_92.fma(v_92, v_86 * v_86).sqrt()); // errors[3]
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

/// The series of component 0 near `u_max`, through order 6: 356 operations.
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
        let v_7 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[sigma.recip().fma(-(u - k[0]), -w1)], &mut table);
        let mass_8 = table[0];
        let exponent_9 = table[1];
        let centre_10 = table[2];
        let pull_11 = table[3];
        let moment_12 = table[5];
        let moment_13 = table[6];
        let moment_14 = table[7];
        let moment_15 = table[8];
        let mills_16 = table[9];
        let v_17 = pull_11 * 2.0;
        let v_18 = v_7 * sigma;
        let v_19 = moment_12.fma(-mills_16, -(centre_10 * mills_16));
        let v_20 = v_6 * v.fma(-0.3333333333333333, -0.5);
        let v_21 = v_6 * (v_2 * 0.6666666666666666);
        let v_22 = -(v_6 * 0.3333333333333333);
        let v_23 = v_17.fma(moment_12, 1.0) + moment_13;
        let v_24 = v_20 * moment_12;
        let v_25 = v_20 * moment_13;
        let v_26 = v_22 * moment_12;
        let v_27 = v_20 * moment_14;
        let v_28 = v_22 * moment_13;
        let v_29 = v_23.fma(-moment_12, v_17.fma(moment_13, moment_12) + moment_14);
        let v_30 = exponent_9 + (v_1 * k[1] * v_4 * mass_8).ln();
        let v_31 = v_24.fma(-moment_12, v_25);
        let v_32 = -(v_24 * v_21);
        let v_33 = v_24 * moment_12.fma(-moment_12, moment_13);
        let v_34 = -(v_24 * 0.5 * v_24);
        let v_35 = -(v_24 * v_31);
        let v_36 = v_26 + v_32;
        let v_37 = -(v_24 * 0.6666666666666666 * v_34);
        let v_38 = -(v_24 * v_36);
        let v_39 = -(v_24 * v_35);
        let v_40 = v_24.fma(-v_23, v_17.fma(v_25, v_24) + v_27);
        let v_41 = v_22.fma(moment_14, v_17.fma(v_28, v_26 * 3.0));
        let v_42 = v_37.fma(v_3, v_34.fma(v_1, v_24.fma(sigma, v_30)));
        let v_43 = -(v_24 * 0.75 * v_37);
        let v_44 = -(v_24 * v_38);
        let v_45 = v_27 - moment_12.fma(v_25, v_33) - v_33;
        let v_46 = v_3.fma(v_39, v_1.fma(v_35, sigma.fma(v_31, mills_16)));
        let v_47 = -(v_24 * v_39);
        let v_48 = v_24.fma(-v_45, -v_35.fma(moment_12, v_31 * v_25));
        let v_49 = v_1 * (v_28 - v_36.fma(moment_12, v_21 * v_25));
        let v_50 = v_38 * v_21;
        let v_51 = -(v_24 * 0.8 * v_43);
        let v_52 = v_5.fma(v_44, v_3.fma(v_38, v_1.fma(v_36, sigma * v_21)));
        let v_53 = -(v_24 * v_44);
        let v_54 = -(v_24 * v_47);
        let v_55 = v_3.fma(-(v_36 * v_21 * 2.0), -(v_1 * (v_21 * v_21)));
        let v_56 = v_24.fma(-v_48, -v_39.fma(moment_12, v_35 * v_25));
        let v_57 = v_40 * moment_12;
        let v_58 = -(v_24 * 0.8333333333333334 * v_51);
        let v_59 = -(v_24 * v_53);
        let v_60 = v_3.fma(-(v_38.fma(moment_12, v_36 * v_25) * 2.0), v_49);
        let v_61 = -(v_24 * v_54);
        let v_62 = v_3.fma(v_56, v_1.fma(v_48, sigma.fma(v_45, v_19)));
        let v_63 = v_24.fma(-v_56, -v_47.fma(moment_12, v_39 * v_25));
        let v_64 = v_50.fma(-2.0, -v_36.fma(v_26, v_50));
        output[0] = v_58.fma(v_18, v_51.fma(v_7, v_43.fma(v_5, v_42))); // log mass
        let v_65 = -(v_24 * v_40);
        output[2] = v_18.fma(v_59, v_7.fma(v_53, v_52)); // σ score[1]
        let v_66 = -(v_53.fma(moment_12, v_44 * v_25) * 4.0);
        output[1] = -v_18.fma(v_61, v_7.fma(v_54, v_5.fma(v_47, v_46))); // σ score[0]
        let v_67 = v_5.fma(-(v_44.fma(moment_12, v_38 * v_25) * 3.0), v_60);
        let v_68 = v_24.fma(-v_63, -v_54.fma(moment_12, v_47 * v_25));
        let v_69 = v_24.fma(-v_64, -v_44.fma(v_21, v_38 * v_26));
        let v_70 = v_20.fma(moment_15, v_17.fma(v_27, v_25)) - v_23.fma(v_25, v_57);
        let v_71 = -(v_24 * v_65);
        let v_72 = -(v_59.fma(moment_12, v_53 * v_25) * 5.0);
        let v_73 = v_70 - v_57;
        let v_74 = v_32.fma(2.0, v_41 - v_40.fma(v_21, v_23 * v_26));
        let v_75 = v_24.fma(-v_68, -v_61.fma(moment_12, v_54 * v_25));
        let v_76 = v_24.fma(-v_69, -v_53.fma(v_21, v_44 * v_26));
        let v_77 = v_24.fma(-v_73, -v_65.fma(moment_12, v_40 * v_25));
        let v_78 = -(v_24 * v_71);
        let v_79 = v_18.fma(v_72, v_7.fma(v_66, v_67));
        output[4] = -v_79; // σ² hessian[0][1]
        output[5] = -v_79; // σ² hessian[1][0]
        let v_80 = v_66 * v_66;
        let v_81 = v_72 * v_72;
        output[3] = v_18.fma(v_75, v_7.fma(v_68, v_5.fma(v_63, v_62))); // σ² hessian[0][0]
        output[6] = v_18.fma(v_76, v_7.fma(v_69, v_5.fma(v_64, v_55))); // σ² hessian[1][1]
        let v_82 = sigma.fma(v_31.fma(-2.0, v_73), mills_16.fma(-2.0, v_29));
        let v_83 = v_24.fma(-v_77, -v_71.fma(moment_12, v_65 * v_25));
        let v_84 = -(v_24 * v_78);
        let v_85 = v_24.fma(-v_83, -v_78.fma(moment_12, v_71 * v_25));
        let v_86 = -(v_78.fma(v_21, v_71 * v_26) * 4.0);
        let v_87 = v_3.fma(-(v_65.fma(v_21, v_40 * v_26) * 2.0), v_1 * v_36.fma(-2.0, v_74));
        let v_88 = v_3.fma(v_39.fma(-2.0, v_83), v_1.fma(v_35.fma(-2.0, v_77), v_82));
        output[9] = v_18.fma((v_58 * v_58).sqrt(), v_7 * (v_51 * v_51).sqrt()); // errors[0]
        let v_89 = v_24.fma(-v_85, -v_84.fma(moment_12, v_78 * v_25));
        let v_90 = -(v_84.fma(v_21, v_78 * v_26) * 5.0);
        let v_91 = v_5.fma(-(v_71.fma(v_21, v_65 * v_26) * 3.0), v_87);
        let v_92 = v_54.fma(-2.0, v_89);
        let v_93 = v_68.fma(v_68, v_69.fma(v_69, v_80) + v_80).sqrt();
        let v_94 = v_24.fma(-v_89, -(v_24 * v_84).fma(-moment_12, v_84 * v_25));
        let v_95 = v_75.fma(v_75, v_76.fma(v_76, v_81) + v_81).sqrt();
        let v_96 = v_7.fma(v_92, v_5.fma(v_47.fma(-2.0, v_85), v_88));
        let v_97 = v_61.fma(-2.0, v_94);
        output[10] = v_18.fma(v_61.fma(v_61, v_59 * v_59).sqrt(), v_7 * v_54.fma(v_54, v_53 * v_53).sqrt()); // errors[1]
        output[8] = v_18.fma(v_90, v_7.fma(v_86, v_91)); // σ² score_dot[1]
        output[7] = -v_18.fma(v_97, v_96); // σ² score_dot[0]
        output[11] = v_18.fma(v_95, v_7 * v_93); // errors[2]
        output[12] = v_18.fma(v_97.fma(v_97, v_90 * v_90).sqrt(), v_7 * v_92.fma(v_92, v_86 * v_86).sqrt()); // errors[3]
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

/// The series of component 0 near `v_min`, through order 6: 355 operations.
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
        let v_7 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[sigma.recip().fma(v, w2)], &mut table);
        let mass_8 = table[0];
        let exponent_9 = table[1];
        let centre_10 = table[2];
        let pull_11 = table[3];
        let moment_12 = table[5];
        let moment_13 = table[6];
        let moment_14 = table[7];
        let moment_15 = table[8];
        let mills_16 = table[9];
        let v_17 = pull_11 * 2.0;
        let v_18 = v_7 * sigma;
        let v_19 = moment_12.fma(-mills_16, -(centre_10 * mills_16));
        let v_20 = v_6 * (v_2 * 0.6666666666666666);
        let v_21 = v_6 * v.fma(0.3333333333333333, 0.5);
        let v_22 = v_6 * 0.3333333333333333;
        let v_23 = v_17.fma(moment_12, 1.0) + moment_13;
        let v_24 = v_20 * moment_12;
        let v_25 = v_22 * moment_12;
        let v_26 = v_20 * moment_13;
        let v_27 = v_22 * moment_13;
        let v_28 = v_20 * moment_14;
        let v_29 = v_23.fma(-moment_12, v_17.fma(moment_13, moment_12) + moment_14);
        let v_30 = exponent_9 + (v_1 * k[0] * v_4 * mass_8).ln();
        let v_31 = -(v_24 * v_21);
        let v_32 = v_24.fma(-moment_12, v_26);
        let v_33 = v_24 * moment_12.fma(-moment_12, moment_13);
        let v_34 = -(v_24 * 0.5 * v_24);
        let v_35 = v_25 + v_31;
        let v_36 = -(v_24 * v_32);
        let v_37 = -(v_24 * v_35);
        let v_38 = -(v_24 * 0.6666666666666666 * v_34);
        let v_39 = v_24.fma(-v_23, v_17.fma(v_26, v_24) + v_28);
        let v_40 = -(v_24 * v_36);
        let v_41 = v_22.fma(moment_14, v_17.fma(v_27, v_25 * 3.0));
        let v_42 = -(v_24 * v_37);
        let v_43 = v_38.fma(v_3, v_34.fma(v_1, v_24.fma(sigma, v_30)));
        let v_44 = -(v_24 * 0.75 * v_38);
        let v_45 = v_37 * v_21;
        let v_46 = v_3.fma(v_40, v_1.fma(v_36, sigma.fma(v_32, mills_16)));
        let v_47 = -(v_24 * v_40);
        let v_48 = v_28 - moment_12.fma(v_26, v_33) - v_33;
        let v_49 = v_1 * (v_27 - v_35.fma(moment_12, v_21 * v_26));
        let v_50 = v_5.fma(v_42, v_3.fma(v_37, v_1.fma(v_35, sigma * v_21)));
        let v_51 = -(v_24 * v_42);
        let v_52 = -(v_24 * 0.8 * v_44);
        let v_53 = v_3.fma(-(v_35 * v_21 * 2.0), -(v_1 * (v_21 * v_21)));
        let v_54 = -(v_24 * v_47);
        let v_55 = v_24.fma(-v_48, -v_36.fma(moment_12, v_32 * v_26));
        let v_56 = -(v_24 * v_51);
        let v_57 = -(v_24 * 0.8333333333333334 * v_52);
        let v_58 = v_45.fma(-2.0, -v_35.fma(v_25, v_45));
        let v_59 = v_3.fma(-(v_37.fma(moment_12, v_35 * v_26) * 2.0), v_49);
        let v_60 = v_31.fma(2.0, v_41 - v_39.fma(v_21, v_23 * v_25));
        let v_61 = -(v_24 * v_54);
        let v_62 = v_24.fma(-v_55, -v_40.fma(moment_12, v_36 * v_26));
        let v_63 = -(v_24 * v_39);
        output[1] = v_18.fma(v_56, v_7.fma(v_51, v_50)); // σ score[0]
        let v_64 = v_39 * moment_12;
        output[0] = v_57.fma(v_18, v_52.fma(v_7, v_44.fma(v_5, v_43))); // log mass
        let v_65 = v_24.fma(-v_58, -v_42.fma(v_21, v_37 * v_25));
        let v_66 = v_5.fma(-(v_42.fma(moment_12, v_37 * v_26) * 3.0), v_59);
        output[2] = v_18.fma(v_61, v_7.fma(v_54, v_5.fma(v_47, v_46))); // σ score[1]
        let v_67 = -(v_51.fma(moment_12, v_42 * v_26) * 4.0);
        let v_68 = v_3.fma(v_62, v_1.fma(v_55, sigma.fma(v_48, v_19)));
        let v_69 = v_24.fma(-v_62, -v_47.fma(moment_12, v_40 * v_26));
        let v_70 = -(v_24 * v_63);
        let v_71 = v_24.fma(-v_65, -v_51.fma(v_21, v_42 * v_25));
        let v_72 = -(v_56.fma(moment_12, v_51 * v_26) * 5.0);
        let v_73 = v_24.fma(-v_69, -v_54.fma(moment_12, v_47 * v_26));
        let v_74 = v_67 * v_67;
        let v_75 = -(v_24 * v_70);
        let v_76 = v_20.fma(moment_15, v_17.fma(v_28, v_26)) - v_23.fma(v_26, v_64);
        output[3] = v_18.fma(v_71, v_7.fma(v_65, v_5.fma(v_58, v_53))); // σ² hessian[0][0]
        let v_77 = v_72 * v_72;
        let v_78 = v_18.fma(v_72, v_7.fma(v_67, v_66));
        output[4] = v_78; // σ² hessian[0][1]
        output[5] = v_78; // σ² hessian[1][0]
        let v_79 = v_76 - v_64;
        let v_80 = v_24.fma(-v_73, -v_61.fma(moment_12, v_54 * v_26));
        let v_81 = v_3.fma(-(v_63.fma(v_21, v_39 * v_25) * 2.0), v_1 * v_35.fma(-2.0, v_60));
        let v_82 = -(v_24 * v_75);
        let v_83 = v_24.fma(-v_79, -v_63.fma(moment_12, v_39 * v_26));
        output[6] = v_18.fma(v_80, v_7.fma(v_73, v_5.fma(v_69, v_68))); // σ² hessian[1][1]
        let v_84 = v_5.fma(-(v_70.fma(v_21, v_63 * v_25) * 3.0), v_81);
        let v_85 = -(v_75.fma(v_21, v_70 * v_25) * 4.0);
        let v_86 = sigma.fma(v_32.fma(-2.0, v_79), mills_16.fma(-2.0, v_29));
        let v_87 = v_24.fma(-v_83, -v_70.fma(moment_12, v_63 * v_26));
        let v_88 = -(v_82.fma(v_21, v_75 * v_25) * 5.0);
        let v_89 = v_24.fma(-v_87, -v_75.fma(moment_12, v_70 * v_26));
        output[9] = v_18.fma((v_57 * v_57).sqrt(), v_7 * (v_52 * v_52).sqrt()); // errors[0]
        let v_90 = v_73.fma(v_73, v_65.fma(v_65, v_74) + v_74).sqrt();
        output[7] = v_18.fma(v_88, v_7.fma(v_85, v_84)); // σ² score_dot[0]
        let v_91 = v_80.fma(v_80, v_71.fma(v_71, v_77) + v_77).sqrt();
        let v_92 = v_3.fma(v_40.fma(-2.0, v_87), v_1.fma(v_36.fma(-2.0, v_83), v_86));
        let v_93 = v_24.fma(-v_89, -v_82.fma(moment_12, v_75 * v_26));
        let v_94 = v_54.fma(-2.0, v_93);
        let v_95 = v_24.fma(-v_93, -(v_24 * v_82).fma(-moment_12, v_82 * v_26));
        output[10] = v_18.fma(v_61.fma(v_61, v_56 * v_56).sqrt(), v_7 * v_54.fma(v_54, v_51 * v_51).sqrt()); // errors[1]
        let v_96 = v_7.fma(v_94, v_5.fma(v_47.fma(-2.0, v_89), v_92));
        let v_97 = v_61.fma(-2.0, v_95);
        output[8] = v_18.fma(v_97, v_96); // σ² score_dot[1]
        output[11] = v_18.fma(v_91, v_7 * v_90); // errors[2]
        output[12] = v_18.fma(v_97.fma(v_97, v_88 * v_88).sqrt(), v_7 * v_94.fma(v_94, v_85 * v_85).sqrt()); // errors[3]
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

/// The series of component 0 near `v_max`, through order 6: 356 operations.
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
        let v_7 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[sigma.recip().fma(-(v - k[0]), -w2)], &mut table);
        let mass_8 = table[0];
        let exponent_9 = table[1];
        let centre_10 = table[2];
        let pull_11 = table[3];
        let moment_12 = table[5];
        let moment_13 = table[6];
        let moment_14 = table[7];
        let moment_15 = table[8];
        let mills_16 = table[9];
        let v_17 = pull_11 * 2.0;
        let v_18 = v_7 * sigma;
        let v_19 = moment_12.fma(-mills_16, -(centre_10 * mills_16));
        let v_20 = -(v_6 * (v_2 * 0.6666666666666666));
        let v_21 = v_6 * v.fma(0.3333333333333333, 0.5);
        let v_22 = -(v_6 * 0.3333333333333333);
        let v_23 = v_17.fma(moment_12, 1.0) + moment_13;
        let v_24 = v_20 * moment_12;
        let v_25 = v_22 * moment_12;
        let v_26 = v_20 * moment_13;
        let v_27 = v_22 * moment_13;
        let v_28 = v_20 * moment_14;
        let v_29 = v_23.fma(-moment_12, v_17.fma(moment_13, moment_12) + moment_14);
        let v_30 = exponent_9 + (v_1 * k[1] * v_4 * mass_8).ln();
        let v_31 = -(v_24 * v_21);
        let v_32 = v_24.fma(-moment_12, v_26);
        let v_33 = v_24 * moment_12.fma(-moment_12, moment_13);
        let v_34 = -(v_24 * 0.5 * v_24);
        let v_35 = v_25 + v_31;
        let v_36 = -(v_24 * v_32);
        let v_37 = -(v_24 * v_35);
        let v_38 = -(v_24 * 0.6666666666666666 * v_34);
        let v_39 = v_24.fma(-v_23, v_17.fma(v_26, v_24) + v_28);
        let v_40 = -(v_24 * v_36);
        let v_41 = v_22.fma(moment_14, v_17.fma(v_27, v_25 * 3.0));
        let v_42 = -(v_24 * v_37);
        let v_43 = v_38.fma(v_3, v_34.fma(v_1, v_24.fma(sigma, v_30)));
        let v_44 = -(v_24 * 0.75 * v_38);
        let v_45 = v_37 * v_21;
        let v_46 = v_3.fma(v_40, v_1.fma(v_36, sigma.fma(v_32, mills_16)));
        let v_47 = -(v_24 * v_40);
        let v_48 = v_28 - moment_12.fma(v_26, v_33) - v_33;
        let v_49 = v_1 * (v_27 - v_35.fma(moment_12, v_21 * v_26));
        let v_50 = v_5.fma(v_42, v_3.fma(v_37, v_1.fma(v_35, sigma * v_21)));
        let v_51 = -(v_24 * v_42);
        let v_52 = -(v_24 * 0.8 * v_44);
        let v_53 = v_3.fma(-(v_35 * v_21 * 2.0), -(v_1 * (v_21 * v_21)));
        let v_54 = -(v_24 * v_47);
        let v_55 = v_24.fma(-v_48, -v_36.fma(moment_12, v_32 * v_26));
        let v_56 = -(v_24 * v_51);
        let v_57 = -(v_24 * 0.8333333333333334 * v_52);
        let v_58 = v_45.fma(-2.0, -v_35.fma(v_25, v_45));
        let v_59 = v_3.fma(-(v_37.fma(moment_12, v_35 * v_26) * 2.0), v_49);
        let v_60 = v_31.fma(2.0, v_41 - v_39.fma(v_21, v_23 * v_25));
        let v_61 = -(v_24 * v_54);
        let v_62 = v_24.fma(-v_55, -v_40.fma(moment_12, v_36 * v_26));
        let v_63 = -(v_24 * v_39);
        output[1] = v_18.fma(v_56, v_7.fma(v_51, v_50)); // σ score[0]
        let v_64 = v_39 * moment_12;
        output[0] = v_57.fma(v_18, v_52.fma(v_7, v_44.fma(v_5, v_43))); // log mass
        let v_65 = v_24.fma(-v_58, -v_42.fma(v_21, v_37 * v_25));
        let v_66 = v_5.fma(-(v_42.fma(moment_12, v_37 * v_26) * 3.0), v_59);
        output[2] = -v_18.fma(v_61, v_7.fma(v_54, v_5.fma(v_47, v_46))); // σ score[1]
        let v_67 = -(v_51.fma(moment_12, v_42 * v_26) * 4.0);
        let v_68 = v_3.fma(v_62, v_1.fma(v_55, sigma.fma(v_48, v_19)));
        let v_69 = v_24.fma(-v_62, -v_47.fma(moment_12, v_40 * v_26));
        let v_70 = -(v_24 * v_63);
        let v_71 = v_24.fma(-v_65, -v_51.fma(v_21, v_42 * v_25));
        let v_72 = -(v_56.fma(moment_12, v_51 * v_26) * 5.0);
        let v_73 = v_24.fma(-v_69, -v_54.fma(moment_12, v_47 * v_26));
        let v_74 = v_67 * v_67;
        let v_75 = -(v_24 * v_70);
        let v_76 = v_20.fma(moment_15, v_17.fma(v_28, v_26)) - v_23.fma(v_26, v_64);
        output[3] = v_18.fma(v_71, v_7.fma(v_65, v_5.fma(v_58, v_53))); // σ² hessian[0][0]
        let v_77 = v_72 * v_72;
        let v_78 = v_18.fma(v_72, v_7.fma(v_67, v_66));
        output[4] = -v_78; // σ² hessian[0][1]
        output[5] = -v_78; // σ² hessian[1][0]
        let v_79 = v_76 - v_64;
        let v_80 = v_24.fma(-v_73, -v_61.fma(moment_12, v_54 * v_26));
        let v_81 = v_3.fma(-(v_63.fma(v_21, v_39 * v_25) * 2.0), v_1 * v_35.fma(-2.0, v_60));
        let v_82 = -(v_24 * v_75);
        let v_83 = v_24.fma(-v_79, -v_63.fma(moment_12, v_39 * v_26));
        output[6] = v_18.fma(v_80, v_7.fma(v_73, v_5.fma(v_69, v_68))); // σ² hessian[1][1]
        let v_84 = v_5.fma(-(v_70.fma(v_21, v_63 * v_25) * 3.0), v_81);
        let v_85 = -(v_75.fma(v_21, v_70 * v_25) * 4.0);
        let v_86 = sigma.fma(v_32.fma(-2.0, v_79), mills_16.fma(-2.0, v_29));
        let v_87 = v_24.fma(-v_83, -v_70.fma(moment_12, v_63 * v_26));
        let v_88 = -(v_82.fma(v_21, v_75 * v_25) * 5.0);
        let v_89 = v_24.fma(-v_87, -v_75.fma(moment_12, v_70 * v_26));
        output[9] = v_18.fma((v_57 * v_57).sqrt(), v_7 * (v_52 * v_52).sqrt()); // errors[0]
        let v_90 = v_73.fma(v_73, v_65.fma(v_65, v_74) + v_74).sqrt();
        output[7] = v_18.fma(v_88, v_7.fma(v_85, v_84)); // σ² score_dot[0]
        let v_91 = v_80.fma(v_80, v_71.fma(v_71, v_77) + v_77).sqrt();
        let v_92 = v_3.fma(v_40.fma(-2.0, v_87), v_1.fma(v_36.fma(-2.0, v_83), v_86));
        let v_93 = v_24.fma(-v_89, -v_82.fma(moment_12, v_75 * v_26));
        let v_94 = v_54.fma(-2.0, v_93);
        let v_95 = v_24.fma(-v_93, -(v_24 * v_82).fma(-moment_12, v_82 * v_26));
        output[10] = v_18.fma(v_61.fma(v_61, v_56 * v_56).sqrt(), v_7 * v_54.fma(v_54, v_51 * v_51).sqrt()); // errors[1]
        let v_96 = v_7.fma(v_94, v_5.fma(v_47.fma(-2.0, v_89), v_92));
        let v_97 = v_61.fma(-2.0, v_95);
        output[8] = -v_18.fma(v_97, v_96); // σ² score_dot[1]
        output[11] = v_18.fma(v_91, v_7 * v_90); // errors[2]
        output[12] = v_18.fma(v_97.fma(v_97, v_88 * v_88).sqrt(), v_7 * v_94.fma(v_94, v_85 * v_85).sqrt()); // errors[3]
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

/// The series of component 0 near `u_min` and `v_min`, through order 6: 633 operations.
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
        let v_8 = v_6 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_1.fma(u, w1)], &mut table);
        let mass_9 = table[0];
        let exponent_10 = table[1];
        let centre_11 = table[2];
        let pull_12 = table[3];
        let moment_13 = table[5];
        let moment_14 = table[6];
        let moment_15 = table[7];
        let moment_16 = table[8];
        let mills_17 = table[9];
        let mut table = [like; 10];
        corner(1, 4, &[v_1.fma(v, w2)], &mut table);
        let mass_18 = table[0];
        let exponent_19 = table[1];
        let centre_20 = table[2];
        let pull_21 = table[3];
        let moment_22 = table[5];
        let moment_23 = table[6];
        let moment_24 = table[7];
        let moment_25 = table[8];
        let mills_26 = table[9];
        let v_27 = moment_13 * moment_22;
        let v_28 = moment_14 * moment_22;
        let v_29 = v_8 * sigma;
        let v_30 = moment_13 * moment_23;
        let v_31 = moment_13.fma(-moment_13, moment_14);
        let v_32 = moment_15 * moment_22;
        let v_33 = moment_14 * moment_23;
        let v_34 = moment_22.fma(-moment_22, moment_23);
        let v_35 = moment_13 * moment_24;
        let v_36 = pull_12 * 2.0;
        let v_37 = pull_21 * 2.0;
        let v_38 = moment_13.fma(-mills_17, -(centre_11 * mills_17));
        let v_39 = v_7 * v.fma(0.3333333333333333, 0.5);
        let v_40 = v_7 * (v_3 * 0.6666666666666666);
        let v_41 = v_7 * 0.3333333333333333;
        let v_42 = moment_22.fma(-mills_26, -(centre_20 * mills_26));
        let v_43 = v_41 * v_27;
        let v_44 = v_41 * v_28;
        let v_45 = v_41 * v_30;
        let v_46 = v_41 * v_32;
        let v_47 = v_41 * v_33;
        let v_48 = v_41 * v_35;
        let v_49 = v_37.fma(v_27, v_36.fma(moment_14, moment_15));
        let v_50 = v_37.fma(moment_22, v_36.fma(moment_13, moment_14));
        let v_51 = v_40.fma(moment_22, v_39 * moment_13);
        let v_52 = v_40.fma(v_27, v_39 * moment_14);
        let v_53 = v_40.fma(moment_23, v_39 * v_27);
        let v_54 = v_40.fma(v_28, v_39 * moment_15);
        let v_55 = v_40.fma(moment_24, v_39 * v_30);
        let v_56 = v_50 + moment_23;
        let v_57 = exponent_10 + exponent_19 + (v_2 * k[0] * v_5 * (mass_9 * mass_18)).ln();
        let v_58 = v_51.fma(-moment_13, v_52);
        let v_59 = v_51.fma(-moment_22, v_53);
        let v_60 = v_56.fma(-moment_13, v_49 + v_30);
        let v_61 = v_40.fma(v_30, v_39 * v_28);
        let v_62 = v_36.fma(v_54, v_40.fma(v_32, v_39 * moment_16));
        let v_63 = (v_51 * 0.5).fma(-v_51, v_43);
        let v_64 = v_37.fma(moment_23, v_36.fma(v_27, v_28)) + moment_24;
        let v_65 = v_51.fma(-v_58, v_43.fma(-moment_13, v_44));
        let v_66 = v_51.fma(-v_59, v_43.fma(-moment_22, v_45));
        let v_67 = (v_51 * 0.6666666666666666).fma(-v_63, -(v_43 * 0.3333333333333333 * v_51));
        let v_68 = v_51.fma(-v_65, -(v_43 * v_58));
        let v_69 = v_51.fma(-v_66, -(v_43 * v_59));
        let v_70 = v_65.fma(moment_13, v_58.fma(v_52, moment_13 * v_44));
        let v_71 = v_67.fma(v_4, v_63.fma(v_2, v_51.fma(sigma, v_57)));
        let v_72 = (v_51 * 0.75).fma(-v_67, -(v_43 * 0.5 * v_63));
        let v_73 = v_65.fma(moment_22, v_58.fma(v_53, moment_13 * v_45));
        let v_74 = v_51.fma(-v_31, v_54 - v_58.fma(moment_13, moment_13 * v_52));
        let v_75 = v_4.fma(v_68, v_2.fma(v_65, sigma.fma(v_58, mills_17)));
        let v_76 = v_51.fma(-v_68, -(v_43 * v_65));
        let v_77 = v_4.fma(v_69, v_2.fma(v_66, sigma.fma(v_59, mills_26)));
        let v_78 = v_51.fma(-v_69, -(v_43 * v_66));
        let v_79 = v_68.fma(moment_13, v_65.fma(v_52, v_58 * v_44));
        let v_80 = (v_51 * 0.8).fma(-v_72, -(v_43 * 0.6 * v_67));
        let v_81 = v_47 - v_73;
        let v_82 = v_68.fma(moment_22, v_65.fma(v_53, v_58 * v_45));
        let v_83 = v_51.fma(-v_76, -(v_43 * v_68));
        let v_84 = v_51.fma(-v_78, -(v_43 * v_69));
        let v_85 = v_76.fma(moment_13, v_68.fma(v_52, v_65 * v_44));
        let v_86 = (v_51 * 0.8333333333333334).fma(-v_80, -(v_43 * 0.6666666666666666 * v_72));
        let v_87 = v_51.fma(-v_74, v_43.fma(-v_31, v_46 - v_70));
        let v_88 = -(v_82 * 2.0);
        let v_89 = v_76.fma(moment_22, v_68.fma(v_53, v_65 * v_45));
        let v_90 = v_51.fma(-v_83, -(v_43 * v_76));
        let v_91 = v_51.fma(-v_34, v_55 - v_59.fma(moment_22, moment_22 * v_53));
        let v_92 = v_51.fma(-v_84, -(v_43 * v_78));
        let v_93 = v_66.fma(moment_22, v_59.fma(v_53, moment_22 * v_45));
        let v_94 = v_83.fma(moment_13, v_76.fma(v_52, v_68 * v_44));
        output[0] = v_86.fma(v_29, v_80.fma(v_8, v_72.fma(v_6, v_71))); // log mass
        let v_95 = v_51.fma(-v_87, v_43.fma(-v_74, -v_79));
        output[1] = v_29.fma(v_90, v_8.fma(v_83, v_6.fma(v_76, v_75))); // σ score[0]
        output[2] = v_29.fma(v_92, v_8.fma(v_84, v_6.fma(v_78, v_77))); // σ score[1]
        let v_96 = v_69.fma(moment_22, v_66.fma(v_53, v_59 * v_45));
        let v_97 = v_90.fma(moment_13, v_83.fma(v_52, v_76 * v_44));
        let v_98 = v_83.fma(moment_22, v_76.fma(v_53, v_68 * v_45));
        let v_99 = v_4.fma(v_95, v_2.fma(v_87, sigma.fma(v_74, v_38)));
        let v_100 = v_51.fma(-v_95, v_43.fma(-v_87, -v_85));
        let v_101 = v_51.fma(-v_88, v_43.fma(-v_81, -v_89));
        let v_102 = v_90.fma(moment_22, v_83.fma(v_53, v_76 * v_45));
        let v_103 = v_56.fma(-moment_22, v_64);
        let v_104 = v_78.fma(moment_22, v_69.fma(v_53, v_66 * v_45));
        let v_105 = v_37.fma(v_61, v_62) + v_40.fma(v_35, v_39 * v_33);
        let v_106 = v_84.fma(moment_22, v_78.fma(v_53, v_69 * v_45));
        let v_107 = v_51.fma(-v_100, v_43.fma(-v_95, -v_94));
        let v_108 = v_51.fma(-v_91, v_43.fma(-v_34, v_48 - v_93));
        let v_109 = v_37.fma(v_47, v_41.fma(moment_16 * moment_22, v_36 * v_46));
        let v_110 = v_51.fma(-v_56, v_37.fma(v_53, v_36.fma(v_52, v_54)) + v_55);
        let v_111 = v_92.fma(moment_22, v_84.fma(v_53, v_78 * v_45));
        let v_112 = v_51.fma(-v_101, v_43.fma(-v_88, -v_98));
        let v_113 = v_43.fma(-v_56, v_37.fma(v_45, v_36.fma(v_44, v_46)) + v_48);
        let v_114 = v_51.fma(-v_107, v_43.fma(-v_100, -v_97));
        let v_115 = v_51.fma(-v_108, v_43.fma(-v_91, -v_96));
        let v_116 = v_37.fma(v_55, v_36.fma(v_61, v_40.fma(v_33, v_39 * v_32)));
        let v_117 = v_8.fma(v_112, v_6.fma(v_101, v_4.fma(v_88, v_2 * v_81)));
        let v_118 = v_51.fma(-v_112, v_43.fma(-v_101, -v_102));
        let v_119 = v_51.fma(-v_110, v_113);
        output[3] = v_29.fma(v_114, v_8.fma(v_107, v_6.fma(v_100, v_99))); // σ² hessian[0][0]
        let v_120 = v_4.fma(v_115, v_2.fma(v_108, sigma.fma(v_91, v_42)));
        let v_121 = v_51.fma(-v_115, v_43.fma(-v_108, -v_104));
        let v_122 = v_112 * v_112;
        let v_123 = v_29.fma(v_118, v_117);
        output[4] = v_123; // σ² hessian[0][1]
        output[5] = v_123; // σ² hessian[1][0]
        let v_124 = v_118 * v_118;
        let v_125 = v_119.fma(moment_13, v_110.fma(v_52, v_56 * v_44));
        let v_126 = v_51.fma(-v_60, v_105 - v_110.fma(moment_13, v_56 * v_52));
        let v_127 = v_51.fma(-v_119, -(v_43 * v_110));
        let v_128 = v_116 + v_40.fma(moment_25, v_39 * v_35) - v_110.fma(moment_22, v_56 * v_53);
        let v_129 = v_51.fma(-v_121, v_43.fma(-v_115, -v_106));
        let v_130 = v_37.fma(v_48, v_41.fma(moment_15 * moment_23, v_36 * v_47));
        let v_131 = v_119.fma(moment_22, v_110.fma(v_53, v_56 * v_45));
        let v_132 = v_51.fma(-v_103, v_128);
        let v_133 = v_41.fma(moment_14 * moment_24, v_109) - v_125;
        let v_134 = v_127.fma(moment_13, v_119.fma(v_52, v_110 * v_44));
        let v_135 = v_51.fma(-v_127, -(v_43 * v_119));
        let v_136 = v_51.fma(-v_129, v_43.fma(-v_121, -v_111));
        let v_137 = v_127.fma(moment_22, v_119.fma(v_53, v_110 * v_45));
        let v_138 = sigma.fma(v_58.fma(-2.0, v_126), mills_17.fma(-2.0, v_60));
        let v_139 = v_135.fma(moment_13, v_127.fma(v_52, v_119 * v_44));
        let v_140 = v_51.fma(-v_135, -(v_43 * v_127));
        output[6] = v_29.fma(v_136, v_8.fma(v_129, v_6.fma(v_121, v_120))); // σ² hessian[1][1]
        let v_141 = v_51.fma(-v_126, v_43.fma(-v_60, v_133));
        let v_142 = v_41.fma(moment_13 * moment_25, v_130) - v_131;
        let v_143 = v_135.fma(moment_22, v_127.fma(v_53, v_119 * v_45));
        let v_144 = sigma.fma(v_59.fma(-2.0, v_132), mills_26.fma(-2.0, v_103));
        let v_145 = v_129.fma(v_129, v_107.fma(v_107, v_122) + v_122);
        output[9] = v_29.fma((v_86 * v_86).sqrt(), v_8 * (v_80 * v_80).sqrt()); // errors[0]
        let v_146 = v_140.fma(moment_13, v_135.fma(v_52, v_127 * v_44));
        let v_147 = v_51.fma(-v_141, v_43.fma(-v_126, -v_134));
        let v_148 = v_51.fma(-v_140, -(v_43 * v_135));
        let v_149 = v_140.fma(moment_22, v_135.fma(v_53, v_127 * v_45));
        let v_150 = v_51.fma(-v_132, v_43.fma(-v_103, v_142));
        let v_151 = v_51.fma(-v_147, v_43.fma(-v_141, -v_139));
        let v_152 = v_148.fma(moment_13, v_140.fma(v_52, v_135 * v_44));
        let v_153 = v_136.fma(v_136, v_114.fma(v_114, v_124) + v_124);
        let v_154 = v_148.fma(moment_22, v_140.fma(v_53, v_135 * v_45));
        let v_155 = v_51.fma(-v_150, v_43.fma(-v_132, -v_137));
        let v_156 = v_4.fma(v_68.fma(-2.0, v_147), v_2.fma(v_65.fma(-2.0, v_141), v_138));
        let v_157 = v_51.fma(-v_151, v_43.fma(-v_147, -v_146));
        output[10] = v_29.fma(v_92.fma(v_92, v_90 * v_90).sqrt(), v_8 * v_84.fma(v_84, v_83 * v_83).sqrt()); // errors[1]
        let v_158 = v_51.fma(-v_155, v_43.fma(-v_150, -v_143));
        let v_159 = v_83.fma(-2.0, v_157);
        let v_160 = v_4.fma(v_69.fma(-2.0, v_155), v_2.fma(v_66.fma(-2.0, v_150), v_144));
        let v_161 = v_51.fma(-v_158, v_43.fma(-v_155, -v_149));
        let v_162 = v_8.fma(v_159, v_6.fma(v_76.fma(-2.0, v_151), v_156));
        let v_163 = v_90.fma(-2.0, v_51.fma(-v_157, v_43.fma(-v_151, -v_152)));
        let v_164 = v_84.fma(-2.0, v_161);
        output[7] = v_29.fma(v_163, v_162); // σ² score_dot[0]
        output[11] = v_29.fma(v_153.sqrt(), v_8 * v_145.sqrt()); // errors[2]
        let v_165 = v_8.fma(v_164, v_6.fma(v_78.fma(-2.0, v_158), v_160));
        let v_166 = v_92.fma(-2.0, v_51.fma(-v_161, v_43.fma(-v_158, -v_154)));
        output[8] = v_29.fma(v_166, v_165); // σ² score_dot[1]
        output[12] = v_29.fma(v_166.fma(v_166, v_163 * v_163).sqrt(), v_8 * v_164.fma(v_164, v_159 * v_159).sqrt()); // errors[3]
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

/// The series of component 0 near `u_min` and `v_max`, through order 6: 634 operations.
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
        let v_8 = v_6 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_1.fma(u, w1)], &mut table);
        let mass_9 = table[0];
        let exponent_10 = table[1];
        let centre_11 = table[2];
        let pull_12 = table[3];
        let moment_13 = table[5];
        let moment_14 = table[6];
        let moment_15 = table[7];
        let moment_16 = table[8];
        let mills_17 = table[9];
        let mut table = [like; 10];
        corner(1, 4, &[v_1.fma(-(v - k[0]), -w2)], &mut table);
        let mass_18 = table[0];
        let exponent_19 = table[1];
        let centre_20 = table[2];
        let pull_21 = table[3];
        let moment_22 = table[5];
        let moment_23 = table[6];
        let moment_24 = table[7];
        let moment_25 = table[8];
        let mills_26 = table[9];
        let v_27 = moment_13 * moment_22;
        let v_28 = moment_14 * moment_22;
        let v_29 = moment_13 * moment_23;
        let v_30 = v_8 * sigma;
        let v_31 = moment_13.fma(-moment_13, moment_14);
        let v_32 = moment_15 * moment_22;
        let v_33 = moment_14 * moment_23;
        let v_34 = moment_22.fma(-moment_22, moment_23);
        let v_35 = moment_13 * moment_24;
        let v_36 = pull_12 * 2.0;
        let v_37 = pull_21 * 2.0;
        let v_38 = moment_13.fma(-mills_17, -(centre_11 * mills_17));
        let v_39 = moment_22.fma(-mills_26, -(centre_20 * mills_26));
        let v_40 = v_7 * v.fma(0.3333333333333333, 0.5);
        let v_41 = -(v_7 * (v_3 * 0.6666666666666666));
        let v_42 = -(v_7 * 0.3333333333333333);
        let v_43 = v_42 * v_27;
        let v_44 = v_42 * v_28;
        let v_45 = v_42 * v_29;
        let v_46 = v_42 * v_32;
        let v_47 = v_42 * v_33;
        let v_48 = v_42 * v_35;
        let v_49 = v_37.fma(v_27, v_36.fma(moment_14, moment_15));
        let v_50 = v_37.fma(moment_22, v_36.fma(moment_13, moment_14));
        let v_51 = v_41.fma(moment_22, v_40 * moment_13);
        let v_52 = v_41.fma(v_27, v_40 * moment_14);
        let v_53 = v_41.fma(moment_23, v_40 * v_27);
        let v_54 = v_41.fma(v_28, v_40 * moment_15);
        let v_55 = v_41.fma(moment_24, v_40 * v_29);
        let v_56 = v_50 + moment_23;
        let v_57 = exponent_10 + exponent_19 + (v_2 * k[1] * v_5 * (mass_9 * mass_18)).ln();
        let v_58 = v_51.fma(-moment_13, v_52);
        let v_59 = v_51.fma(-moment_22, v_53);
        let v_60 = v_56.fma(-moment_13, v_49 + v_29);
        let v_61 = v_41.fma(v_29, v_40 * v_28);
        let v_62 = v_36.fma(v_54, v_41.fma(v_32, v_40 * moment_16));
        let v_63 = (v_51 * 0.5).fma(-v_51, v_43);
        let v_64 = v_37.fma(moment_23, v_36.fma(v_27, v_28)) + moment_24;
        let v_65 = v_51.fma(-v_58, v_43.fma(-moment_13, v_44));
        let v_66 = v_51.fma(-v_59, v_43.fma(-moment_22, v_45));
        let v_67 = (v_51 * 0.6666666666666666).fma(-v_63, -(v_43 * 0.3333333333333333 * v_51));
        let v_68 = v_51.fma(-v_65, -(v_43 * v_58));
        let v_69 = v_51.fma(-v_66, -(v_43 * v_59));
        let v_70 = v_65.fma(moment_13, v_58.fma(v_52, moment_13 * v_44));
        let v_71 = v_67.fma(v_4, v_63.fma(v_2, v_51.fma(sigma, v_57)));
        let v_72 = (v_51 * 0.75).fma(-v_67, -(v_43 * 0.5 * v_63));
        let v_73 = v_65.fma(moment_22, v_58.fma(v_53, moment_13 * v_45));
        let v_74 = v_51.fma(-v_31, v_54 - v_58.fma(moment_13, moment_13 * v_52));
        let v_75 = v_4.fma(v_68, v_2.fma(v_65, sigma.fma(v_58, mills_17)));
        let v_76 = v_51.fma(-v_68, -(v_43 * v_65));
        let v_77 = v_4.fma(v_69, v_2.fma(v_66, sigma.fma(v_59, mills_26)));
        let v_78 = v_51.fma(-v_69, -(v_43 * v_66));
        let v_79 = v_68.fma(moment_13, v_65.fma(v_52, v_58 * v_44));
        let v_80 = (v_51 * 0.8).fma(-v_72, -(v_43 * 0.6 * v_67));
        let v_81 = v_47 - v_73;
        let v_82 = v_68.fma(moment_22, v_65.fma(v_53, v_58 * v_45));
        let v_83 = v_51.fma(-v_76, -(v_43 * v_68));
        let v_84 = v_51.fma(-v_78, -(v_43 * v_69));
        let v_85 = v_76.fma(moment_13, v_68.fma(v_52, v_65 * v_44));
        let v_86 = (v_51 * 0.8333333333333334).fma(-v_80, -(v_43 * 0.6666666666666666 * v_72));
        let v_87 = v_51.fma(-v_74, v_43.fma(-v_31, v_46 - v_70));
        let v_88 = -(v_82 * 2.0);
        let v_89 = v_76.fma(moment_22, v_68.fma(v_53, v_65 * v_45));
        let v_90 = v_51.fma(-v_83, -(v_43 * v_76));
        let v_91 = v_51.fma(-v_34, v_55 - v_59.fma(moment_22, moment_22 * v_53));
        let v_92 = v_51.fma(-v_84, -(v_43 * v_78));
        let v_93 = v_66.fma(moment_22, v_59.fma(v_53, moment_22 * v_45));
        let v_94 = v_83.fma(moment_13, v_76.fma(v_52, v_68 * v_44));
        output[0] = v_86.fma(v_30, v_80.fma(v_8, v_72.fma(v_6, v_71))); // log mass
        let v_95 = v_51.fma(-v_87, v_43.fma(-v_74, -v_79));
        output[1] = v_30.fma(v_90, v_8.fma(v_83, v_6.fma(v_76, v_75))); // σ score[0]
        output[2] = -v_30.fma(v_92, v_8.fma(v_84, v_6.fma(v_78, v_77))); // σ score[1]
        let v_96 = v_69.fma(moment_22, v_66.fma(v_53, v_59 * v_45));
        let v_97 = v_90.fma(moment_13, v_83.fma(v_52, v_76 * v_44));
        let v_98 = v_83.fma(moment_22, v_76.fma(v_53, v_68 * v_45));
        let v_99 = v_4.fma(v_95, v_2.fma(v_87, sigma.fma(v_74, v_38)));
        let v_100 = v_51.fma(-v_95, v_43.fma(-v_87, -v_85));
        let v_101 = v_51.fma(-v_88, v_43.fma(-v_81, -v_89));
        let v_102 = v_90.fma(moment_22, v_83.fma(v_53, v_76 * v_45));
        let v_103 = v_56.fma(-moment_22, v_64);
        let v_104 = v_78.fma(moment_22, v_69.fma(v_53, v_66 * v_45));
        let v_105 = v_37.fma(v_61, v_62) + v_41.fma(v_35, v_40 * v_33);
        let v_106 = v_84.fma(moment_22, v_78.fma(v_53, v_69 * v_45));
        let v_107 = v_51.fma(-v_100, v_43.fma(-v_95, -v_94));
        let v_108 = v_51.fma(-v_91, v_43.fma(-v_34, v_48 - v_93));
        let v_109 = v_37.fma(v_47, v_42.fma(moment_16 * moment_22, v_36 * v_46));
        let v_110 = v_51.fma(-v_56, v_37.fma(v_53, v_36.fma(v_52, v_54)) + v_55);
        let v_111 = v_92.fma(moment_22, v_84.fma(v_53, v_78 * v_45));
        let v_112 = v_51.fma(-v_101, v_43.fma(-v_88, -v_98));
        let v_113 = v_43.fma(-v_56, v_37.fma(v_45, v_36.fma(v_44, v_46)) + v_48);
        let v_114 = v_51.fma(-v_107, v_43.fma(-v_100, -v_97));
        let v_115 = v_51.fma(-v_108, v_43.fma(-v_91, -v_96));
        let v_116 = v_37.fma(v_55, v_36.fma(v_61, v_41.fma(v_33, v_40 * v_32)));
        let v_117 = v_8.fma(v_112, v_6.fma(v_101, v_4.fma(v_88, v_2 * v_81)));
        let v_118 = v_51.fma(-v_112, v_43.fma(-v_101, -v_102));
        let v_119 = v_51.fma(-v_110, v_113);
        output[3] = v_30.fma(v_114, v_8.fma(v_107, v_6.fma(v_100, v_99))); // σ² hessian[0][0]
        let v_120 = v_4.fma(v_115, v_2.fma(v_108, sigma.fma(v_91, v_39)));
        let v_121 = v_51.fma(-v_115, v_43.fma(-v_108, -v_104));
        let v_122 = v_112 * v_112;
        let v_123 = v_30.fma(v_118, v_117);
        output[4] = -v_123; // σ² hessian[0][1]
        output[5] = -v_123; // σ² hessian[1][0]
        let v_124 = v_118 * v_118;
        let v_125 = v_119.fma(moment_13, v_110.fma(v_52, v_56 * v_44));
        let v_126 = v_51.fma(-v_60, v_105 - v_110.fma(moment_13, v_56 * v_52));
        let v_127 = v_51.fma(-v_119, -(v_43 * v_110));
        let v_128 = v_116 + v_41.fma(moment_25, v_40 * v_35) - v_110.fma(moment_22, v_56 * v_53);
        let v_129 = v_51.fma(-v_121, v_43.fma(-v_115, -v_106));
        let v_130 = v_37.fma(v_48, v_42.fma(moment_15 * moment_23, v_36 * v_47));
        let v_131 = v_119.fma(moment_22, v_110.fma(v_53, v_56 * v_45));
        let v_132 = v_51.fma(-v_103, v_128);
        let v_133 = v_42.fma(moment_14 * moment_24, v_109) - v_125;
        let v_134 = v_127.fma(moment_13, v_119.fma(v_52, v_110 * v_44));
        let v_135 = v_51.fma(-v_127, -(v_43 * v_119));
        let v_136 = v_51.fma(-v_129, v_43.fma(-v_121, -v_111));
        let v_137 = v_127.fma(moment_22, v_119.fma(v_53, v_110 * v_45));
        let v_138 = sigma.fma(v_58.fma(-2.0, v_126), mills_17.fma(-2.0, v_60));
        let v_139 = v_135.fma(moment_13, v_127.fma(v_52, v_119 * v_44));
        let v_140 = v_51.fma(-v_135, -(v_43 * v_127));
        output[6] = v_30.fma(v_136, v_8.fma(v_129, v_6.fma(v_121, v_120))); // σ² hessian[1][1]
        let v_141 = v_51.fma(-v_126, v_43.fma(-v_60, v_133));
        let v_142 = v_42.fma(moment_13 * moment_25, v_130) - v_131;
        let v_143 = v_135.fma(moment_22, v_127.fma(v_53, v_119 * v_45));
        let v_144 = sigma.fma(v_59.fma(-2.0, v_132), mills_26.fma(-2.0, v_103));
        let v_145 = v_129.fma(v_129, v_107.fma(v_107, v_122) + v_122);
        output[9] = v_30.fma((v_86 * v_86).sqrt(), v_8 * (v_80 * v_80).sqrt()); // errors[0]
        let v_146 = v_140.fma(moment_13, v_135.fma(v_52, v_127 * v_44));
        let v_147 = v_51.fma(-v_141, v_43.fma(-v_126, -v_134));
        let v_148 = v_51.fma(-v_140, -(v_43 * v_135));
        let v_149 = v_140.fma(moment_22, v_135.fma(v_53, v_127 * v_45));
        let v_150 = v_51.fma(-v_132, v_43.fma(-v_103, v_142));
        let v_151 = v_51.fma(-v_147, v_43.fma(-v_141, -v_139));
        let v_152 = v_148.fma(moment_13, v_140.fma(v_52, v_135 * v_44));
        let v_153 = v_136.fma(v_136, v_114.fma(v_114, v_124) + v_124);
        let v_154 = v_148.fma(moment_22, v_140.fma(v_53, v_135 * v_45));
        let v_155 = v_51.fma(-v_150, v_43.fma(-v_132, -v_137));
        let v_156 = v_4.fma(v_68.fma(-2.0, v_147), v_2.fma(v_65.fma(-2.0, v_141), v_138));
        let v_157 = v_51.fma(-v_151, v_43.fma(-v_147, -v_146));
        output[10] = v_30.fma(v_92.fma(v_92, v_90 * v_90).sqrt(), v_8 * v_84.fma(v_84, v_83 * v_83).sqrt()); // errors[1]
        let v_158 = v_51.fma(-v_155, v_43.fma(-v_150, -v_143));
        let v_159 = v_83.fma(-2.0, v_157);
        let v_160 = v_4.fma(v_69.fma(-2.0, v_155), v_2.fma(v_66.fma(-2.0, v_150), v_144));
        let v_161 = v_51.fma(-v_158, v_43.fma(-v_155, -v_149));
        let v_162 = v_8.fma(v_159, v_6.fma(v_76.fma(-2.0, v_151), v_156));
        let v_163 = v_90.fma(-2.0, v_51.fma(-v_157, v_43.fma(-v_151, -v_152)));
        let v_164 = v_84.fma(-2.0, v_161);
        output[7] = v_30.fma(v_163, v_162); // σ² score_dot[0]
        output[11] = v_30.fma(v_153.sqrt(), v_8 * v_145.sqrt()); // errors[2]
        let v_165 = v_8.fma(v_164, v_6.fma(v_78.fma(-2.0, v_158), v_160));
        let v_166 = v_92.fma(-2.0, v_51.fma(-v_161, v_43.fma(-v_158, -v_154)));
        output[8] = -v_30.fma(v_166, v_165); // σ² score_dot[1]
        output[12] = v_30.fma(v_166.fma(v_166, v_163 * v_163).sqrt(), v_8 * v_164.fma(v_164, v_159 * v_159).sqrt()); // errors[3]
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

/// The series of component 0 near `u_max` and `v_min`, through order 6: 634 operations.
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
        let v_8 = v_6 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_1.fma(-(u - k[0]), -w1)], &mut table);
        let mass_9 = table[0];
        let exponent_10 = table[1];
        let centre_11 = table[2];
        let pull_12 = table[3];
        let moment_13 = table[5];
        let moment_14 = table[6];
        let moment_15 = table[7];
        let moment_16 = table[8];
        let mills_17 = table[9];
        let mut table = [like; 10];
        corner(1, 4, &[v_1.fma(v, w2)], &mut table);
        let mass_18 = table[0];
        let exponent_19 = table[1];
        let centre_20 = table[2];
        let pull_21 = table[3];
        let moment_22 = table[5];
        let moment_23 = table[6];
        let moment_24 = table[7];
        let moment_25 = table[8];
        let mills_26 = table[9];
        let v_27 = moment_13 * moment_22;
        let v_28 = moment_14 * moment_22;
        let v_29 = moment_13 * moment_23;
        let v_30 = v_8 * sigma;
        let v_31 = moment_13.fma(-moment_13, moment_14);
        let v_32 = moment_15 * moment_22;
        let v_33 = moment_14 * moment_23;
        let v_34 = moment_22.fma(-moment_22, moment_23);
        let v_35 = moment_13 * moment_24;
        let v_36 = pull_12 * 2.0;
        let v_37 = pull_21 * 2.0;
        let v_38 = moment_13.fma(-mills_17, -(centre_11 * mills_17));
        let v_39 = moment_22.fma(-mills_26, -(centre_20 * mills_26));
        let v_40 = v_7 * v.fma(-0.3333333333333333, -0.5);
        let v_41 = v_7 * (v_3 * 0.6666666666666666);
        let v_42 = -(v_7 * 0.3333333333333333);
        let v_43 = v_42 * v_27;
        let v_44 = v_42 * v_28;
        let v_45 = v_42 * v_29;
        let v_46 = v_42 * v_32;
        let v_47 = v_42 * v_33;
        let v_48 = v_42 * v_35;
        let v_49 = v_37.fma(v_27, v_36.fma(moment_14, moment_15));
        let v_50 = v_37.fma(moment_22, v_36.fma(moment_13, moment_14));
        let v_51 = v_41.fma(moment_22, v_40 * moment_13);
        let v_52 = v_41.fma(v_27, v_40 * moment_14);
        let v_53 = v_41.fma(moment_23, v_40 * v_27);
        let v_54 = v_41.fma(v_28, v_40 * moment_15);
        let v_55 = v_41.fma(moment_24, v_40 * v_29);
        let v_56 = v_50 + moment_23;
        let v_57 = exponent_10 + exponent_19 + (v_2 * k[1] * v_5 * (mass_9 * mass_18)).ln();
        let v_58 = v_51.fma(-moment_13, v_52);
        let v_59 = v_51.fma(-moment_22, v_53);
        let v_60 = v_56.fma(-moment_13, v_49 + v_29);
        let v_61 = v_41.fma(v_29, v_40 * v_28);
        let v_62 = v_36.fma(v_54, v_41.fma(v_32, v_40 * moment_16));
        let v_63 = (v_51 * 0.5).fma(-v_51, v_43);
        let v_64 = v_37.fma(moment_23, v_36.fma(v_27, v_28)) + moment_24;
        let v_65 = v_51.fma(-v_58, v_43.fma(-moment_13, v_44));
        let v_66 = v_51.fma(-v_59, v_43.fma(-moment_22, v_45));
        let v_67 = (v_51 * 0.6666666666666666).fma(-v_63, -(v_43 * 0.3333333333333333 * v_51));
        let v_68 = v_51.fma(-v_65, -(v_43 * v_58));
        let v_69 = v_51.fma(-v_66, -(v_43 * v_59));
        let v_70 = v_65.fma(moment_13, v_58.fma(v_52, moment_13 * v_44));
        let v_71 = v_67.fma(v_4, v_63.fma(v_2, v_51.fma(sigma, v_57)));
        let v_72 = (v_51 * 0.75).fma(-v_67, -(v_43 * 0.5 * v_63));
        let v_73 = v_65.fma(moment_22, v_58.fma(v_53, moment_13 * v_45));
        let v_74 = v_51.fma(-v_31, v_54 - v_58.fma(moment_13, moment_13 * v_52));
        let v_75 = v_4.fma(v_68, v_2.fma(v_65, sigma.fma(v_58, mills_17)));
        let v_76 = v_51.fma(-v_68, -(v_43 * v_65));
        let v_77 = v_4.fma(v_69, v_2.fma(v_66, sigma.fma(v_59, mills_26)));
        let v_78 = v_51.fma(-v_69, -(v_43 * v_66));
        let v_79 = v_68.fma(moment_13, v_65.fma(v_52, v_58 * v_44));
        let v_80 = (v_51 * 0.8).fma(-v_72, -(v_43 * 0.6 * v_67));
        let v_81 = v_47 - v_73;
        let v_82 = v_68.fma(moment_22, v_65.fma(v_53, v_58 * v_45));
        let v_83 = v_51.fma(-v_76, -(v_43 * v_68));
        let v_84 = v_51.fma(-v_78, -(v_43 * v_69));
        let v_85 = v_76.fma(moment_13, v_68.fma(v_52, v_65 * v_44));
        let v_86 = (v_51 * 0.8333333333333334).fma(-v_80, -(v_43 * 0.6666666666666666 * v_72));
        let v_87 = v_51.fma(-v_74, v_43.fma(-v_31, v_46 - v_70));
        let v_88 = -(v_82 * 2.0);
        let v_89 = v_76.fma(moment_22, v_68.fma(v_53, v_65 * v_45));
        let v_90 = v_51.fma(-v_83, -(v_43 * v_76));
        let v_91 = v_51.fma(-v_34, v_55 - v_59.fma(moment_22, moment_22 * v_53));
        let v_92 = v_51.fma(-v_84, -(v_43 * v_78));
        let v_93 = v_66.fma(moment_22, v_59.fma(v_53, moment_22 * v_45));
        let v_94 = v_83.fma(moment_13, v_76.fma(v_52, v_68 * v_44));
        output[0] = v_86.fma(v_30, v_80.fma(v_8, v_72.fma(v_6, v_71))); // log mass
        let v_95 = v_51.fma(-v_87, v_43.fma(-v_74, -v_79));
        output[1] = -v_30.fma(v_90, v_8.fma(v_83, v_6.fma(v_76, v_75))); // σ score[0]
        output[2] = v_30.fma(v_92, v_8.fma(v_84, v_6.fma(v_78, v_77))); // σ score[1]
        let v_96 = v_69.fma(moment_22, v_66.fma(v_53, v_59 * v_45));
        let v_97 = v_90.fma(moment_13, v_83.fma(v_52, v_76 * v_44));
        let v_98 = v_83.fma(moment_22, v_76.fma(v_53, v_68 * v_45));
        let v_99 = v_4.fma(v_95, v_2.fma(v_87, sigma.fma(v_74, v_38)));
        let v_100 = v_51.fma(-v_95, v_43.fma(-v_87, -v_85));
        let v_101 = v_51.fma(-v_88, v_43.fma(-v_81, -v_89));
        let v_102 = v_90.fma(moment_22, v_83.fma(v_53, v_76 * v_45));
        let v_103 = v_56.fma(-moment_22, v_64);
        let v_104 = v_78.fma(moment_22, v_69.fma(v_53, v_66 * v_45));
        let v_105 = v_37.fma(v_61, v_62) + v_41.fma(v_35, v_40 * v_33);
        let v_106 = v_84.fma(moment_22, v_78.fma(v_53, v_69 * v_45));
        let v_107 = v_51.fma(-v_100, v_43.fma(-v_95, -v_94));
        let v_108 = v_51.fma(-v_91, v_43.fma(-v_34, v_48 - v_93));
        let v_109 = v_37.fma(v_47, v_42.fma(moment_16 * moment_22, v_36 * v_46));
        let v_110 = v_51.fma(-v_56, v_37.fma(v_53, v_36.fma(v_52, v_54)) + v_55);
        let v_111 = v_92.fma(moment_22, v_84.fma(v_53, v_78 * v_45));
        let v_112 = v_51.fma(-v_101, v_43.fma(-v_88, -v_98));
        let v_113 = v_43.fma(-v_56, v_37.fma(v_45, v_36.fma(v_44, v_46)) + v_48);
        let v_114 = v_51.fma(-v_107, v_43.fma(-v_100, -v_97));
        let v_115 = v_51.fma(-v_108, v_43.fma(-v_91, -v_96));
        let v_116 = v_37.fma(v_55, v_36.fma(v_61, v_41.fma(v_33, v_40 * v_32)));
        let v_117 = v_8.fma(v_112, v_6.fma(v_101, v_4.fma(v_88, v_2 * v_81)));
        let v_118 = v_51.fma(-v_112, v_43.fma(-v_101, -v_102));
        let v_119 = v_51.fma(-v_110, v_113);
        output[3] = v_30.fma(v_114, v_8.fma(v_107, v_6.fma(v_100, v_99))); // σ² hessian[0][0]
        let v_120 = v_4.fma(v_115, v_2.fma(v_108, sigma.fma(v_91, v_39)));
        let v_121 = v_51.fma(-v_115, v_43.fma(-v_108, -v_104));
        let v_122 = v_112 * v_112;
        let v_123 = v_30.fma(v_118, v_117);
        output[4] = -v_123; // σ² hessian[0][1]
        output[5] = -v_123; // σ² hessian[1][0]
        let v_124 = v_118 * v_118;
        let v_125 = v_119.fma(moment_13, v_110.fma(v_52, v_56 * v_44));
        let v_126 = v_51.fma(-v_60, v_105 - v_110.fma(moment_13, v_56 * v_52));
        let v_127 = v_51.fma(-v_119, -(v_43 * v_110));
        let v_128 = v_116 + v_41.fma(moment_25, v_40 * v_35) - v_110.fma(moment_22, v_56 * v_53);
        let v_129 = v_51.fma(-v_121, v_43.fma(-v_115, -v_106));
        let v_130 = v_37.fma(v_48, v_42.fma(moment_15 * moment_23, v_36 * v_47));
        let v_131 = v_119.fma(moment_22, v_110.fma(v_53, v_56 * v_45));
        let v_132 = v_51.fma(-v_103, v_128);
        let v_133 = v_42.fma(moment_14 * moment_24, v_109) - v_125;
        let v_134 = v_127.fma(moment_13, v_119.fma(v_52, v_110 * v_44));
        let v_135 = v_51.fma(-v_127, -(v_43 * v_119));
        let v_136 = v_51.fma(-v_129, v_43.fma(-v_121, -v_111));
        let v_137 = v_127.fma(moment_22, v_119.fma(v_53, v_110 * v_45));
        let v_138 = sigma.fma(v_58.fma(-2.0, v_126), mills_17.fma(-2.0, v_60));
        let v_139 = v_135.fma(moment_13, v_127.fma(v_52, v_119 * v_44));
        let v_140 = v_51.fma(-v_135, -(v_43 * v_127));
        output[6] = v_30.fma(v_136, v_8.fma(v_129, v_6.fma(v_121, v_120))); // σ² hessian[1][1]
        let v_141 = v_51.fma(-v_126, v_43.fma(-v_60, v_133));
        let v_142 = v_42.fma(moment_13 * moment_25, v_130) - v_131;
        let v_143 = v_135.fma(moment_22, v_127.fma(v_53, v_119 * v_45));
        let v_144 = sigma.fma(v_59.fma(-2.0, v_132), mills_26.fma(-2.0, v_103));
        let v_145 = v_129.fma(v_129, v_107.fma(v_107, v_122) + v_122);
        output[9] = v_30.fma((v_86 * v_86).sqrt(), v_8 * (v_80 * v_80).sqrt()); // errors[0]
        let v_146 = v_140.fma(moment_13, v_135.fma(v_52, v_127 * v_44));
        let v_147 = v_51.fma(-v_141, v_43.fma(-v_126, -v_134));
        let v_148 = v_51.fma(-v_140, -(v_43 * v_135));
        let v_149 = v_140.fma(moment_22, v_135.fma(v_53, v_127 * v_45));
        let v_150 = v_51.fma(-v_132, v_43.fma(-v_103, v_142));
        let v_151 = v_51.fma(-v_147, v_43.fma(-v_141, -v_139));
        let v_152 = v_148.fma(moment_13, v_140.fma(v_52, v_135 * v_44));
        let v_153 = v_136.fma(v_136, v_114.fma(v_114, v_124) + v_124);
        let v_154 = v_148.fma(moment_22, v_140.fma(v_53, v_135 * v_45));
        let v_155 = v_51.fma(-v_150, v_43.fma(-v_132, -v_137));
        let v_156 = v_4.fma(v_68.fma(-2.0, v_147), v_2.fma(v_65.fma(-2.0, v_141), v_138));
        let v_157 = v_51.fma(-v_151, v_43.fma(-v_147, -v_146));
        output[10] = v_30.fma(v_92.fma(v_92, v_90 * v_90).sqrt(), v_8 * v_84.fma(v_84, v_83 * v_83).sqrt()); // errors[1]
        let v_158 = v_51.fma(-v_155, v_43.fma(-v_150, -v_143));
        let v_159 = v_83.fma(-2.0, v_157);
        let v_160 = v_4.fma(v_69.fma(-2.0, v_155), v_2.fma(v_66.fma(-2.0, v_150), v_144));
        let v_161 = v_51.fma(-v_158, v_43.fma(-v_155, -v_149));
        let v_162 = v_8.fma(v_159, v_6.fma(v_76.fma(-2.0, v_151), v_156));
        let v_163 = v_90.fma(-2.0, v_51.fma(-v_157, v_43.fma(-v_151, -v_152)));
        let v_164 = v_84.fma(-2.0, v_161);
        output[7] = -v_30.fma(v_163, v_162); // σ² score_dot[0]
        output[11] = v_30.fma(v_153.sqrt(), v_8 * v_145.sqrt()); // errors[2]
        let v_165 = v_8.fma(v_164, v_6.fma(v_78.fma(-2.0, v_158), v_160));
        let v_166 = v_92.fma(-2.0, v_51.fma(-v_161, v_43.fma(-v_158, -v_154)));
        output[8] = v_30.fma(v_166, v_165); // σ² score_dot[1]
        output[12] = v_30.fma(v_166.fma(v_166, v_163 * v_163).sqrt(), v_8 * v_164.fma(v_164, v_159 * v_159).sqrt()); // errors[3]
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

/// The series of component 0 near `u_max` and `v_max`, through order 6: 635 operations.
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
        let v_8 = v_6 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_1.fma(-(u - k[0]), -w1)], &mut table);
        let mass_9 = table[0];
        let exponent_10 = table[1];
        let centre_11 = table[2];
        let pull_12 = table[3];
        let moment_13 = table[5];
        let moment_14 = table[6];
        let moment_15 = table[7];
        let moment_16 = table[8];
        let mills_17 = table[9];
        let mut table = [like; 10];
        corner(1, 4, &[v_1.fma(-(v - k[0]), -w2)], &mut table);
        let mass_18 = table[0];
        let exponent_19 = table[1];
        let centre_20 = table[2];
        let pull_21 = table[3];
        let moment_22 = table[5];
        let moment_23 = table[6];
        let moment_24 = table[7];
        let moment_25 = table[8];
        let mills_26 = table[9];
        let v_27 = moment_13 * moment_22;
        let v_28 = moment_14 * moment_22;
        let v_29 = moment_13 * moment_23;
        let v_30 = v_8 * sigma;
        let v_31 = moment_13.fma(-moment_13, moment_14);
        let v_32 = moment_15 * moment_22;
        let v_33 = moment_14 * moment_23;
        let v_34 = moment_22.fma(-moment_22, moment_23);
        let v_35 = moment_13 * moment_24;
        let v_36 = pull_12 * 2.0;
        let v_37 = pull_21 * 2.0;
        let v_38 = moment_13.fma(-mills_17, -(centre_11 * mills_17));
        let v_39 = moment_22.fma(-mills_26, -(centre_20 * mills_26));
        let v_40 = v_7 * v.fma(-0.3333333333333333, -0.5);
        let v_41 = -(v_7 * (v_3 * 0.6666666666666666));
        let v_42 = v_7 * 0.3333333333333333;
        let v_43 = v_42 * v_27;
        let v_44 = v_42 * v_28;
        let v_45 = v_42 * v_29;
        let v_46 = v_42 * v_32;
        let v_47 = v_42 * v_33;
        let v_48 = v_42 * v_35;
        let v_49 = v_37.fma(v_27, v_36.fma(moment_14, moment_15));
        let v_50 = v_37.fma(moment_22, v_36.fma(moment_13, moment_14));
        let v_51 = v_41.fma(moment_22, v_40 * moment_13);
        let v_52 = v_41.fma(v_27, v_40 * moment_14);
        let v_53 = v_41.fma(moment_23, v_40 * v_27);
        let v_54 = v_41.fma(v_28, v_40 * moment_15);
        let v_55 = v_41.fma(moment_24, v_40 * v_29);
        let v_56 = v_50 + moment_23;
        let v_57 = exponent_10 + exponent_19 + (v_2 * k[1] * v_5 * (mass_9 * mass_18)).ln();
        let v_58 = v_51.fma(-moment_13, v_52);
        let v_59 = v_51.fma(-moment_22, v_53);
        let v_60 = v_56.fma(-moment_13, v_49 + v_29);
        let v_61 = v_41.fma(v_29, v_40 * v_28);
        let v_62 = v_36.fma(v_54, v_41.fma(v_32, v_40 * moment_16));
        let v_63 = (v_51 * 0.5).fma(-v_51, v_43);
        let v_64 = v_37.fma(moment_23, v_36.fma(v_27, v_28)) + moment_24;
        let v_65 = v_51.fma(-v_58, v_43.fma(-moment_13, v_44));
        let v_66 = v_51.fma(-v_59, v_43.fma(-moment_22, v_45));
        let v_67 = (v_51 * 0.6666666666666666).fma(-v_63, -(v_43 * 0.3333333333333333 * v_51));
        let v_68 = v_51.fma(-v_65, -(v_43 * v_58));
        let v_69 = v_51.fma(-v_66, -(v_43 * v_59));
        let v_70 = v_65.fma(moment_13, v_58.fma(v_52, moment_13 * v_44));
        let v_71 = v_67.fma(v_4, v_63.fma(v_2, v_51.fma(sigma, v_57)));
        let v_72 = (v_51 * 0.75).fma(-v_67, -(v_43 * 0.5 * v_63));
        let v_73 = v_65.fma(moment_22, v_58.fma(v_53, moment_13 * v_45));
        let v_74 = v_51.fma(-v_31, v_54 - v_58.fma(moment_13, moment_13 * v_52));
        let v_75 = v_4.fma(v_68, v_2.fma(v_65, sigma.fma(v_58, mills_17)));
        let v_76 = v_51.fma(-v_68, -(v_43 * v_65));
        let v_77 = v_4.fma(v_69, v_2.fma(v_66, sigma.fma(v_59, mills_26)));
        let v_78 = v_51.fma(-v_69, -(v_43 * v_66));
        let v_79 = v_68.fma(moment_13, v_65.fma(v_52, v_58 * v_44));
        let v_80 = (v_51 * 0.8).fma(-v_72, -(v_43 * 0.6 * v_67));
        let v_81 = v_47 - v_73;
        let v_82 = v_68.fma(moment_22, v_65.fma(v_53, v_58 * v_45));
        let v_83 = v_51.fma(-v_76, -(v_43 * v_68));
        let v_84 = v_51.fma(-v_78, -(v_43 * v_69));
        let v_85 = v_76.fma(moment_13, v_68.fma(v_52, v_65 * v_44));
        let v_86 = (v_51 * 0.8333333333333334).fma(-v_80, -(v_43 * 0.6666666666666666 * v_72));
        let v_87 = v_51.fma(-v_74, v_43.fma(-v_31, v_46 - v_70));
        let v_88 = -(v_82 * 2.0);
        let v_89 = v_76.fma(moment_22, v_68.fma(v_53, v_65 * v_45));
        let v_90 = v_51.fma(-v_83, -(v_43 * v_76));
        let v_91 = v_51.fma(-v_34, v_55 - v_59.fma(moment_22, moment_22 * v_53));
        let v_92 = v_51.fma(-v_84, -(v_43 * v_78));
        let v_93 = v_66.fma(moment_22, v_59.fma(v_53, moment_22 * v_45));
        let v_94 = v_83.fma(moment_13, v_76.fma(v_52, v_68 * v_44));
        output[0] = v_86.fma(v_30, v_80.fma(v_8, v_72.fma(v_6, v_71))); // log mass
        let v_95 = v_51.fma(-v_87, v_43.fma(-v_74, -v_79));
        output[1] = -v_30.fma(v_90, v_8.fma(v_83, v_6.fma(v_76, v_75))); // σ score[0]
        output[2] = -v_30.fma(v_92, v_8.fma(v_84, v_6.fma(v_78, v_77))); // σ score[1]
        let v_96 = v_69.fma(moment_22, v_66.fma(v_53, v_59 * v_45));
        let v_97 = v_90.fma(moment_13, v_83.fma(v_52, v_76 * v_44));
        let v_98 = v_83.fma(moment_22, v_76.fma(v_53, v_68 * v_45));
        let v_99 = v_4.fma(v_95, v_2.fma(v_87, sigma.fma(v_74, v_38)));
        let v_100 = v_51.fma(-v_95, v_43.fma(-v_87, -v_85));
        let v_101 = v_51.fma(-v_88, v_43.fma(-v_81, -v_89));
        let v_102 = v_90.fma(moment_22, v_83.fma(v_53, v_76 * v_45));
        let v_103 = v_56.fma(-moment_22, v_64);
        let v_104 = v_78.fma(moment_22, v_69.fma(v_53, v_66 * v_45));
        let v_105 = v_37.fma(v_61, v_62) + v_41.fma(v_35, v_40 * v_33);
        let v_106 = v_84.fma(moment_22, v_78.fma(v_53, v_69 * v_45));
        let v_107 = v_51.fma(-v_100, v_43.fma(-v_95, -v_94));
        let v_108 = v_51.fma(-v_91, v_43.fma(-v_34, v_48 - v_93));
        let v_109 = v_37.fma(v_47, v_42.fma(moment_16 * moment_22, v_36 * v_46));
        let v_110 = v_51.fma(-v_56, v_37.fma(v_53, v_36.fma(v_52, v_54)) + v_55);
        let v_111 = v_92.fma(moment_22, v_84.fma(v_53, v_78 * v_45));
        let v_112 = v_51.fma(-v_101, v_43.fma(-v_88, -v_98));
        let v_113 = v_43.fma(-v_56, v_37.fma(v_45, v_36.fma(v_44, v_46)) + v_48);
        let v_114 = v_51.fma(-v_107, v_43.fma(-v_100, -v_97));
        let v_115 = v_51.fma(-v_108, v_43.fma(-v_91, -v_96));
        let v_116 = v_37.fma(v_55, v_36.fma(v_61, v_41.fma(v_33, v_40 * v_32)));
        let v_117 = v_8.fma(v_112, v_6.fma(v_101, v_4.fma(v_88, v_2 * v_81)));
        let v_118 = v_51.fma(-v_112, v_43.fma(-v_101, -v_102));
        let v_119 = v_51.fma(-v_110, v_113);
        output[3] = v_30.fma(v_114, v_8.fma(v_107, v_6.fma(v_100, v_99))); // σ² hessian[0][0]
        let v_120 = v_4.fma(v_115, v_2.fma(v_108, sigma.fma(v_91, v_39)));
        let v_121 = v_51.fma(-v_115, v_43.fma(-v_108, -v_104));
        let v_122 = v_112 * v_112;
        let v_123 = v_30.fma(v_118, v_117);
        output[4] = v_123; // σ² hessian[0][1]
        output[5] = v_123; // σ² hessian[1][0]
        let v_124 = v_118 * v_118;
        let v_125 = v_119.fma(moment_13, v_110.fma(v_52, v_56 * v_44));
        let v_126 = v_51.fma(-v_60, v_105 - v_110.fma(moment_13, v_56 * v_52));
        let v_127 = v_51.fma(-v_119, -(v_43 * v_110));
        let v_128 = v_116 + v_41.fma(moment_25, v_40 * v_35) - v_110.fma(moment_22, v_56 * v_53);
        let v_129 = v_51.fma(-v_121, v_43.fma(-v_115, -v_106));
        let v_130 = v_37.fma(v_48, v_42.fma(moment_15 * moment_23, v_36 * v_47));
        let v_131 = v_119.fma(moment_22, v_110.fma(v_53, v_56 * v_45));
        let v_132 = v_51.fma(-v_103, v_128);
        let v_133 = v_42.fma(moment_14 * moment_24, v_109) - v_125;
        let v_134 = v_127.fma(moment_13, v_119.fma(v_52, v_110 * v_44));
        let v_135 = v_51.fma(-v_127, -(v_43 * v_119));
        let v_136 = v_51.fma(-v_129, v_43.fma(-v_121, -v_111));
        let v_137 = v_127.fma(moment_22, v_119.fma(v_53, v_110 * v_45));
        let v_138 = sigma.fma(v_58.fma(-2.0, v_126), mills_17.fma(-2.0, v_60));
        let v_139 = v_135.fma(moment_13, v_127.fma(v_52, v_119 * v_44));
        let v_140 = v_51.fma(-v_135, -(v_43 * v_127));
        output[6] = v_30.fma(v_136, v_8.fma(v_129, v_6.fma(v_121, v_120))); // σ² hessian[1][1]
        let v_141 = v_51.fma(-v_126, v_43.fma(-v_60, v_133));
        let v_142 = v_42.fma(moment_13 * moment_25, v_130) - v_131;
        let v_143 = v_135.fma(moment_22, v_127.fma(v_53, v_119 * v_45));
        let v_144 = sigma.fma(v_59.fma(-2.0, v_132), mills_26.fma(-2.0, v_103));
        let v_145 = v_129.fma(v_129, v_107.fma(v_107, v_122) + v_122);
        output[9] = v_30.fma((v_86 * v_86).sqrt(), v_8 * (v_80 * v_80).sqrt()); // errors[0]
        let v_146 = v_140.fma(moment_13, v_135.fma(v_52, v_127 * v_44));
        let v_147 = v_51.fma(-v_141, v_43.fma(-v_126, -v_134));
        let v_148 = v_51.fma(-v_140, -(v_43 * v_135));
        let v_149 = v_140.fma(moment_22, v_135.fma(v_53, v_127 * v_45));
        let v_150 = v_51.fma(-v_132, v_43.fma(-v_103, v_142));
        let v_151 = v_51.fma(-v_147, v_43.fma(-v_141, -v_139));
        let v_152 = v_148.fma(moment_13, v_140.fma(v_52, v_135 * v_44));
        let v_153 = v_136.fma(v_136, v_114.fma(v_114, v_124) + v_124);
        let v_154 = v_148.fma(moment_22, v_140.fma(v_53, v_135 * v_45));
        let v_155 = v_51.fma(-v_150, v_43.fma(-v_132, -v_137));
        let v_156 = v_4.fma(v_68.fma(-2.0, v_147), v_2.fma(v_65.fma(-2.0, v_141), v_138));
        let v_157 = v_51.fma(-v_151, v_43.fma(-v_147, -v_146));
        output[10] = v_30.fma(v_92.fma(v_92, v_90 * v_90).sqrt(), v_8 * v_84.fma(v_84, v_83 * v_83).sqrt()); // errors[1]
        let v_158 = v_51.fma(-v_155, v_43.fma(-v_150, -v_143));
        let v_159 = v_83.fma(-2.0, v_157);
        let v_160 = v_4.fma(v_69.fma(-2.0, v_155), v_2.fma(v_66.fma(-2.0, v_150), v_144));
        let v_161 = v_51.fma(-v_158, v_43.fma(-v_155, -v_149));
        let v_162 = v_8.fma(v_159, v_6.fma(v_76.fma(-2.0, v_151), v_156));
        let v_163 = v_90.fma(-2.0, v_51.fma(-v_157, v_43.fma(-v_151, -v_152)));
        let v_164 = v_84.fma(-2.0, v_161);
        output[7] = -v_30.fma(v_163, v_162); // σ² score_dot[0]
        output[11] = v_30.fma(v_153.sqrt(), v_8 * v_145.sqrt()); // errors[2]
        let v_165 = v_8.fma(v_164, v_6.fma(v_78.fma(-2.0, v_158), v_160));
        let v_166 = v_92.fma(-2.0, v_51.fma(-v_161, v_43.fma(-v_158, -v_154)));
        output[8] = -v_30.fma(v_166, v_165); // σ² score_dot[1]
        output[12] = v_30.fma(v_166.fma(v_166, v_163 * v_163).sqrt(), v_8 * v_164.fma(v_164, v_159 * v_159).sqrt()); // errors[3]
    }
}

//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::cone::corner::corner;
use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What `Series0` needs of the parameters: 2 operations.
pub struct Fixed0;

impl Kernel<0, 0, 0, 1> for Fixed0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 0], _work: &mut [V; 0], output: &mut [V; 1]) {
        output[0] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(0.5));
    }
}

/// The series of component 0 near no face, through order 6: 8 operations.
pub struct Series0;

impl Kernel<1, 3, 0, 8> for Series0 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 1], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 8]) {
        let x = input[0];
        let sigma = input[2];
        let v_1 = x.fma(0.6666666666666666, 0.6666666666666666);
        output[0] = (sigma * v_1 * k[0]).ln(); // log mass
        let v_2 = sigma * (like.splat(0.6666666666666666) / v_1);
        output[1] = v_2; // σ score[0]
        output[2] = -(v_2 * v_2); // σ² hessian[0][0]
        output[3] = like.splat(0.0); // σ² score_dot[0]
        output[4] = like.splat(0.0); // errors[0]
        output[5] = like.splat(0.0); // errors[1]
        output[6] = like.splat(0.0); // errors[2]
        output[7] = like.splat(0.0); // errors[3]
    }
}

/// What `Series1` needs of the parameters: 2 operations.
pub struct Fixed1;

impl Kernel<0, 0, 0, 1> for Fixed1 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 0], _work: &mut [V; 0], output: &mut [V; 1]) {
        output[0] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(0.5));
    }
}

/// The series of component 0 near `x_min`, through order 6: 245 operations.
pub struct Series1;

impl Kernel<1, 3, 0, 8> for Series1 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 1], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 8]) {
        let x = input[0];
        let w1 = input[1];
        let sigma = input[2];
        let v_1 = sigma * sigma;
        let v_2 = (x + 1.0) * 0.6666666666666666;
        let v_3 = v_1 * sigma;
        let v_4 = like.splat(0.6666666666666666) / v_2;
        let v_5 = v_3 * sigma;
        let v_6 = sigma.recip().fma(x, w1);
        let v_7 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_6], &mut table);
        let mass_8 = table[0];
        let exponent_9 = table[1];
        let centre_10 = table[2];
        let multiplier_11 = table[3];
        let moment_12 = table[5];
        let moment_13 = table[6];
        let moment_14 = table[7];
        let moment_15 = table[8];
        let mills_16 = table[9];
        let v_17 = multiplier_11 * 2.0;
        let v_18 = v_7 * sigma;
        let v_19 = v_6.abs();
        let v_20 = v_4 * moment_12;
        let v_21 = v_4 * moment_13;
        let v_22 = v_4 * moment_14;
        let v_23 = moment_12.fma(-mills_16, -(centre_10 * mills_16));
        let v_24 = v_17.fma(moment_12, moment_13);
        let v_25 = v_20.fma(-moment_12, v_21);
        let v_26 = v_20 * moment_12.fma(-moment_12, moment_13);
        let v_27 = v_24.fma(-moment_12, v_17.fma(moment_13, moment_14));
        let v_28 = -(v_20 * 0.5 * v_20);
        let v_29 = -(v_20 * v_25);
        let v_30 = v_20.fma(-v_24, v_17.fma(v_21, v_22));
        let v_31 = v_19.fma(0.5, v_6 * 0.5);
        let v_32 = -(v_20 * 0.6666666666666666 * v_28);
        let v_33 = exponent_9 + (sigma * k[0] * v_2 * mass_8).ln();
        let v_34 = -(v_20 * v_29);
        let v_35 = v_30 * moment_12;
        let v_36 = -(v_20 * v_30);
        let v_37 = -(v_20 * 0.75 * v_32);
        let v_38 = v_22 - moment_12.fma(v_21, v_26) - v_26;
        let v_39 = v_3.fma(v_34, v_1.fma(v_29, sigma.fma(v_25, mills_16)));
        let v_40 = -(v_20 * v_34);
        let v_41 = v_20.fma(-v_38, -v_29.fma(moment_12, v_25 * v_21));
        let v_42 = -(v_20 * 0.8 * v_37);
        let v_43 = -(v_20 * v_36);
        let v_44 = v_31 * v_31 * 0.5;
        let v_45 = -(v_20 * v_40);
        let v_46 = v_20.fma(-v_41, -v_34.fma(moment_12, v_29 * v_21));
        let v_47 = v_32.fma(v_3, v_28.fma(v_1, v_20.fma(sigma, v_33)));
        let v_48 = v_4.fma(moment_15, v_17 * v_22) - v_24.fma(v_21, v_35);
        let v_49 = -(v_20 * 0.8333333333333334 * v_42);
        let v_50 = -(v_20 * v_43);
        let v_51 = v_48 - v_35;
        let v_52 = -(v_20 * v_45);
        let v_53 = v_3.fma(v_46, v_1.fma(v_41, sigma.fma(v_38, v_23)));
        let v_54 = v_20.fma(-v_46, -v_40.fma(moment_12, v_34 * v_21));
        let v_55 = v_20.fma(-v_51, -v_36.fma(moment_12, v_30 * v_21));
        let v_56 = v_25.abs() * sigma * v_31;
        let v_57 = -(v_20 * v_50);
        output[1] = v_18.fma(v_52, v_7.fma(v_45, v_5.fma(v_40, v_39))); // σ score[0]
        let v_58 = v_20.fma(-v_54, -v_45.fma(moment_12, v_40 * v_21));
        let v_59 = sigma.fma(v_25.fma(-2.0, v_51), mills_16.fma(-2.0, v_27));
        let v_60 = v_20.fma(-v_55, -v_43.fma(moment_12, v_36 * v_21));
        output[0] = v_49.fma(v_18, v_42.fma(v_7, v_37.fma(v_5, v_47))); // log mass
        let v_61 = v_20.fma(-v_58, -v_52.fma(moment_12, v_45 * v_21));
        let v_62 = v_20.fma(-v_60, -v_50.fma(moment_12, v_43 * v_21));
        output[2] = v_18.fma(v_61, v_7.fma(v_58, v_5.fma(v_54, v_53))); // σ² hessian[0][0]
        let v_63 = v_3.fma(v_34.fma(-2.0, v_60), v_1.fma(v_29.fma(-2.0, v_55), v_59));
        let v_64 = v_20.fma(-v_62, -v_57.fma(moment_12, v_50 * v_21));
        let v_65 = v_45.fma(-2.0, v_64);
        let v_66 = v_20.fma(-v_64, -(v_20 * v_57).fma(-moment_12, v_57 * v_21));
        let v_67 = v_18.fma((v_49 * v_49).sqrt(), v_7 * (v_42 * v_42).sqrt());
        let v_68 = v_56 * 0.5 * v_56 * 0.3333333333333333 * v_56;
        let v_69 = v_7.fma(v_65, v_5.fma(v_40.fma(-2.0, v_62), v_63));
        let v_70 = v_52.fma(-2.0, v_66);
        let v_71 = v_18.fma((v_52 * v_52).sqrt(), v_7 * (v_45 * v_45).sqrt());
        output[3] = v_18.fma(v_70, v_69); // σ² score_dot[0]
        let v_72 = v_18.fma((v_61 * v_61).sqrt(), v_7 * (v_58 * v_58).sqrt());
        let v_73 = v_68 * 0.25 * v_56 * 0.2 * v_56 * 0.16666666666666666;
        let v_74 = v_18.fma((v_70 * v_70).sqrt(), v_7 * (v_65 * v_65).sqrt());
        let v_75 = v_73 * v_56 * 0.14285714285714285 * v_56;
        let v_76 = v_75.fma((v_56 - v_44 - 6.0).exp(), v_75 * (-v_44).exp());
        output[4] = v_67 + v_76; // errors[0]
        output[5] = v_71 + v_76; // errors[1]
        let v_77 = v_76 * v_19;
        output[6] = v_72 + v_77; // errors[2]
        output[7] = v_77.fma(v_19, v_74); // errors[3]
    }
}

/// What `Series2` needs of the parameters: 2 operations.
pub struct Fixed2;

impl Kernel<0, 0, 0, 1> for Fixed2 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], _input: &[V; 0], _work: &mut [V; 0], output: &mut [V; 1]) {
        output[0] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(0.5));
    }
}

/// The series of component 0 near `x_max`, through order 6: 246 operations.
pub struct Series2;

impl Kernel<1, 3, 0, 8> for Series2 {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 1], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 8]) {
        let x = input[0];
        let w1 = input[1];
        let sigma = input[2];
        let v_1 = sigma * sigma;
        let v_2 = (x + 1.0) * 0.6666666666666666;
        let v_3 = v_1 * sigma;
        let v_4 = like.splat(-0.6666666666666666) / v_2;
        let v_5 = v_3 * sigma;
        let v_6 = sigma.recip().fma(-(x - 1.0), -w1);
        let v_7 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[v_6], &mut table);
        let mass_8 = table[0];
        let exponent_9 = table[1];
        let centre_10 = table[2];
        let multiplier_11 = table[3];
        let moment_12 = table[5];
        let moment_13 = table[6];
        let moment_14 = table[7];
        let moment_15 = table[8];
        let mills_16 = table[9];
        let v_17 = multiplier_11 * 2.0;
        let v_18 = v_7 * sigma;
        let v_19 = v_6.abs();
        let v_20 = v_4 * moment_12;
        let v_21 = v_4 * moment_13;
        let v_22 = v_4 * moment_14;
        let v_23 = moment_12.fma(-mills_16, -(centre_10 * mills_16));
        let v_24 = v_17.fma(moment_12, moment_13);
        let v_25 = v_20.fma(-moment_12, v_21);
        let v_26 = v_20 * moment_12.fma(-moment_12, moment_13);
        let v_27 = v_24.fma(-moment_12, v_17.fma(moment_13, moment_14));
        let v_28 = -(v_20 * 0.5 * v_20);
        let v_29 = -(v_20 * v_25);
        let v_30 = v_20.fma(-v_24, v_17.fma(v_21, v_22));
        let v_31 = v_19.fma(0.5, v_6 * 0.5);
        let v_32 = -(v_20 * 0.6666666666666666 * v_28);
        let v_33 = exponent_9 + (sigma * k[0] * v_2 * mass_8).ln();
        let v_34 = -(v_20 * v_29);
        let v_35 = v_30 * moment_12;
        let v_36 = -(v_20 * v_30);
        let v_37 = -(v_20 * 0.75 * v_32);
        let v_38 = v_22 - moment_12.fma(v_21, v_26) - v_26;
        let v_39 = v_3.fma(v_34, v_1.fma(v_29, sigma.fma(v_25, mills_16)));
        let v_40 = -(v_20 * v_34);
        let v_41 = v_20.fma(-v_38, -v_29.fma(moment_12, v_25 * v_21));
        let v_42 = -(v_20 * 0.8 * v_37);
        let v_43 = -(v_20 * v_36);
        let v_44 = v_31 * v_31 * 0.5;
        let v_45 = -(v_20 * v_40);
        let v_46 = v_32.fma(v_3, v_28.fma(v_1, v_20.fma(sigma, v_33)));
        let v_47 = v_20.fma(-v_41, -v_34.fma(moment_12, v_29 * v_21));
        let v_48 = v_4.fma(moment_15, v_17 * v_22) - v_24.fma(v_21, v_35);
        let v_49 = -(v_20 * 0.8333333333333334 * v_42);
        let v_50 = -(v_20 * v_43);
        let v_51 = v_48 - v_35;
        let v_52 = -(v_20 * v_45);
        let v_53 = v_3.fma(v_47, v_1.fma(v_41, sigma.fma(v_38, v_23)));
        let v_54 = v_20.fma(-v_47, -v_40.fma(moment_12, v_34 * v_21));
        let v_55 = v_20.fma(-v_51, -v_36.fma(moment_12, v_30 * v_21));
        let v_56 = v_25.abs() * sigma * v_31;
        let v_57 = -(v_20 * v_50);
        output[1] = -v_18.fma(v_52, v_7.fma(v_45, v_5.fma(v_40, v_39))); // σ score[0]
        let v_58 = v_20.fma(-v_54, -v_45.fma(moment_12, v_40 * v_21));
        let v_59 = sigma.fma(v_25.fma(-2.0, v_51), mills_16.fma(-2.0, v_27));
        let v_60 = v_20.fma(-v_55, -v_43.fma(moment_12, v_36 * v_21));
        output[0] = v_49.fma(v_18, v_42.fma(v_7, v_37.fma(v_5, v_46))); // log mass
        let v_61 = v_20.fma(-v_58, -v_52.fma(moment_12, v_45 * v_21));
        let v_62 = v_20.fma(-v_60, -v_50.fma(moment_12, v_43 * v_21));
        output[2] = v_18.fma(v_61, v_7.fma(v_58, v_5.fma(v_54, v_53))); // σ² hessian[0][0]
        let v_63 = v_3.fma(v_34.fma(-2.0, v_60), v_1.fma(v_29.fma(-2.0, v_55), v_59));
        let v_64 = v_20.fma(-v_62, -v_57.fma(moment_12, v_50 * v_21));
        let v_65 = v_45.fma(-2.0, v_64);
        let v_66 = v_20.fma(-v_64, -(v_20 * v_57).fma(-moment_12, v_57 * v_21));
        let v_67 = v_18.fma((v_49 * v_49).sqrt(), v_7 * (v_42 * v_42).sqrt());
        let v_68 = v_56 * 0.5 * v_56 * 0.3333333333333333 * v_56;
        let v_69 = v_7.fma(v_65, v_5.fma(v_40.fma(-2.0, v_62), v_63));
        let v_70 = v_52.fma(-2.0, v_66);
        let v_71 = v_18.fma((v_52 * v_52).sqrt(), v_7 * (v_45 * v_45).sqrt());
        output[3] = -v_18.fma(v_70, v_69); // σ² score_dot[0]
        let v_72 = v_18.fma((v_61 * v_61).sqrt(), v_7 * (v_58 * v_58).sqrt());
        let v_73 = v_68 * 0.25 * v_56 * 0.2 * v_56 * 0.16666666666666666;
        let v_74 = v_18.fma((v_70 * v_70).sqrt(), v_7 * (v_65 * v_65).sqrt());
        let v_75 = v_73 * v_56 * 0.14285714285714285 * v_56;
        let v_76 = v_75.fma((v_56 - v_44 - 6.0).exp(), v_75 * (-v_44).exp());
        output[4] = v_67 + v_76; // errors[0]
        output[5] = v_71 + v_76; // errors[1]
        let v_77 = v_76 * v_19;
        output[6] = v_72 + v_77; // errors[2]
        output[7] = v_77.fma(v_19, v_74); // errors[3]
    }
}

//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use crate::runtime::corner::corner;
use crate::runtime::kernel::Kernel;
use crate::runtime::lane::Lane;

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

/// The series of component 0 near `x_min`, through order 6: 211 operations.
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
        let v_6 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[sigma.recip().fma(x, w1)], &mut table);
        let mass_7 = table[0];
        let exponent_8 = table[1];
        let centre_9 = table[2];
        let pull_10 = table[3];
        let moment_11 = table[5];
        let moment_12 = table[6];
        let moment_13 = table[7];
        let moment_14 = table[8];
        let mills_15 = table[9];
        let v_16 = pull_10 * 2.0;
        let v_17 = v_6 * sigma;
        let v_18 = v_4 * moment_11;
        let v_19 = v_4 * moment_12;
        let v_20 = v_4 * moment_13;
        let v_21 = moment_11.fma(-mills_15, -(centre_9 * mills_15));
        let v_22 = v_16.fma(moment_11, moment_12);
        let v_23 = v_18.fma(-moment_11, v_19);
        let v_24 = v_18 * moment_11.fma(-moment_11, moment_12);
        let v_25 = v_22.fma(-moment_11, v_16.fma(moment_12, moment_13));
        let v_26 = -(v_18 * 0.5 * v_18);
        let v_27 = -(v_18 * v_23);
        let v_28 = v_18.fma(-v_22, v_16.fma(v_19, v_20));
        let v_29 = -(v_18 * 0.6666666666666666 * v_26);
        let v_30 = exponent_8 + (sigma * k[0] * v_2 * mass_7).ln();
        let v_31 = -(v_18 * v_27);
        let v_32 = v_28 * moment_11;
        let v_33 = -(v_18 * v_28);
        let v_34 = -(v_18 * 0.75 * v_29);
        let v_35 = v_20 - moment_11.fma(v_19, v_24) - v_24;
        let v_36 = v_3.fma(v_31, v_1.fma(v_27, sigma.fma(v_23, mills_15)));
        let v_37 = -(v_18 * v_31);
        let v_38 = v_18.fma(-v_35, -v_27.fma(moment_11, v_23 * v_19));
        let v_39 = -(v_18 * 0.8 * v_34);
        let v_40 = -(v_18 * v_33);
        let v_41 = -(v_18 * v_37);
        let v_42 = v_18.fma(-v_38, -v_31.fma(moment_11, v_27 * v_19));
        let v_43 = v_29.fma(v_3, v_26.fma(v_1, v_18.fma(sigma, v_30)));
        let v_44 = v_4.fma(moment_14, v_16 * v_20) - v_22.fma(v_19, v_32);
        let v_45 = -(v_18 * 0.8333333333333334 * v_39);
        let v_46 = -(v_18 * v_40);
        let v_47 = v_44 - v_32;
        let v_48 = -(v_18 * v_41);
        let v_49 = v_3.fma(v_42, v_1.fma(v_38, sigma.fma(v_35, v_21)));
        let v_50 = v_18.fma(-v_42, -v_37.fma(moment_11, v_31 * v_19));
        let v_51 = v_18.fma(-v_47, -v_33.fma(moment_11, v_28 * v_19));
        let v_52 = -(v_18 * v_46);
        output[1] = v_17.fma(v_48, v_6.fma(v_41, v_5.fma(v_37, v_36))); // σ score[0]
        let v_53 = v_18.fma(-v_50, -v_41.fma(moment_11, v_37 * v_19));
        let v_54 = sigma.fma(v_23.fma(-2.0, v_47), mills_15.fma(-2.0, v_25));
        let v_55 = v_18.fma(-v_51, -v_40.fma(moment_11, v_33 * v_19));
        output[0] = v_45.fma(v_17, v_39.fma(v_6, v_34.fma(v_5, v_43))); // log mass
        let v_56 = v_18.fma(-v_53, -v_48.fma(moment_11, v_41 * v_19));
        let v_57 = v_18.fma(-v_55, -v_46.fma(moment_11, v_40 * v_19));
        output[2] = v_17.fma(v_56, v_6.fma(v_53, v_5.fma(v_50, v_49))); // σ² hessian[0][0]
        let v_58 = v_3.fma(v_31.fma(-2.0, v_55), v_1.fma(v_27.fma(-2.0, v_51), v_54));
        let v_59 = v_18.fma(-v_57, -v_52.fma(moment_11, v_46 * v_19));
        let v_60 = v_41.fma(-2.0, v_59);
        let v_61 = v_18.fma(-v_59, -(v_18 * v_52).fma(-moment_11, v_52 * v_19));
        output[4] = v_17.fma((v_45 * v_45).sqrt(), v_6 * (v_39 * v_39).sqrt()); // errors[0]
        output[5] = v_17.fma((v_48 * v_48).sqrt(), v_6 * (v_41 * v_41).sqrt()); // errors[1]
        let v_62 = v_6.fma(v_60, v_5.fma(v_37.fma(-2.0, v_57), v_58));
        let v_63 = v_48.fma(-2.0, v_61);
        output[3] = v_17.fma(v_63, v_62); // σ² score_dot[0]
        output[6] = v_17.fma((v_56 * v_56).sqrt(), v_6 * (v_53 * v_53).sqrt()); // errors[2]
        output[7] = v_17.fma((v_63 * v_63).sqrt(), v_6 * (v_60 * v_60).sqrt()); // errors[3]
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

/// The series of component 0 near `x_max`, through order 6: 212 operations.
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
        let v_6 = v_5 * sigma;
        let mut table = [like; 10];
        corner(1, 4, &[sigma.recip().fma(-(x - 1.0), -w1)], &mut table);
        let mass_7 = table[0];
        let exponent_8 = table[1];
        let centre_9 = table[2];
        let pull_10 = table[3];
        let moment_11 = table[5];
        let moment_12 = table[6];
        let moment_13 = table[7];
        let moment_14 = table[8];
        let mills_15 = table[9];
        let v_16 = pull_10 * 2.0;
        let v_17 = v_6 * sigma;
        let v_18 = v_4 * moment_11;
        let v_19 = v_4 * moment_12;
        let v_20 = v_4 * moment_13;
        let v_21 = moment_11.fma(-mills_15, -(centre_9 * mills_15));
        let v_22 = v_16.fma(moment_11, moment_12);
        let v_23 = v_18.fma(-moment_11, v_19);
        let v_24 = v_18 * moment_11.fma(-moment_11, moment_12);
        let v_25 = v_22.fma(-moment_11, v_16.fma(moment_12, moment_13));
        let v_26 = -(v_18 * 0.5 * v_18);
        let v_27 = -(v_18 * v_23);
        let v_28 = v_18.fma(-v_22, v_16.fma(v_19, v_20));
        let v_29 = -(v_18 * 0.6666666666666666 * v_26);
        let v_30 = exponent_8 + (sigma * k[0] * v_2 * mass_7).ln();
        let v_31 = -(v_18 * v_27);
        let v_32 = v_28 * moment_11;
        let v_33 = -(v_18 * v_28);
        let v_34 = -(v_18 * 0.75 * v_29);
        let v_35 = v_20 - moment_11.fma(v_19, v_24) - v_24;
        let v_36 = v_3.fma(v_31, v_1.fma(v_27, sigma.fma(v_23, mills_15)));
        let v_37 = -(v_18 * v_31);
        let v_38 = v_18.fma(-v_35, -v_27.fma(moment_11, v_23 * v_19));
        let v_39 = -(v_18 * 0.8 * v_34);
        let v_40 = -(v_18 * v_33);
        let v_41 = -(v_18 * v_37);
        let v_42 = v_29.fma(v_3, v_26.fma(v_1, v_18.fma(sigma, v_30)));
        let v_43 = v_18.fma(-v_38, -v_31.fma(moment_11, v_27 * v_19));
        let v_44 = v_4.fma(moment_14, v_16 * v_20) - v_22.fma(v_19, v_32);
        let v_45 = -(v_18 * 0.8333333333333334 * v_39);
        let v_46 = -(v_18 * v_40);
        let v_47 = v_44 - v_32;
        let v_48 = -(v_18 * v_41);
        let v_49 = v_3.fma(v_43, v_1.fma(v_38, sigma.fma(v_35, v_21)));
        let v_50 = v_18.fma(-v_43, -v_37.fma(moment_11, v_31 * v_19));
        let v_51 = v_18.fma(-v_47, -v_33.fma(moment_11, v_28 * v_19));
        let v_52 = -(v_18 * v_46);
        output[1] = -v_17.fma(v_48, v_6.fma(v_41, v_5.fma(v_37, v_36))); // σ score[0]
        let v_53 = v_18.fma(-v_50, -v_41.fma(moment_11, v_37 * v_19));
        let v_54 = sigma.fma(v_23.fma(-2.0, v_47), mills_15.fma(-2.0, v_25));
        let v_55 = v_18.fma(-v_51, -v_40.fma(moment_11, v_33 * v_19));
        output[0] = v_45.fma(v_17, v_39.fma(v_6, v_34.fma(v_5, v_42))); // log mass
        let v_56 = v_18.fma(-v_53, -v_48.fma(moment_11, v_41 * v_19));
        let v_57 = v_18.fma(-v_55, -v_46.fma(moment_11, v_40 * v_19));
        output[2] = v_17.fma(v_56, v_6.fma(v_53, v_5.fma(v_50, v_49))); // σ² hessian[0][0]
        let v_58 = v_3.fma(v_31.fma(-2.0, v_55), v_1.fma(v_27.fma(-2.0, v_51), v_54));
        let v_59 = v_18.fma(-v_57, -v_52.fma(moment_11, v_46 * v_19));
        let v_60 = v_41.fma(-2.0, v_59);
        let v_61 = v_18.fma(-v_59, -(v_18 * v_52).fma(-moment_11, v_52 * v_19));
        output[4] = v_17.fma((v_45 * v_45).sqrt(), v_6 * (v_39 * v_39).sqrt()); // errors[0]
        output[5] = v_17.fma((v_48 * v_48).sqrt(), v_6 * (v_41 * v_41).sqrt()); // errors[1]
        let v_62 = v_6.fma(v_60, v_5.fma(v_37.fma(-2.0, v_57), v_58));
        let v_63 = v_48.fma(-2.0, v_61);
        output[3] = -v_17.fma(v_63, v_62); // σ² score_dot[0]
        output[6] = v_17.fma((v_56 * v_56).sqrt(), v_6 * (v_53 * v_53).sqrt()); // errors[2]
        output[7] = v_17.fma((v_63 * v_63).sqrt(), v_6 * (v_60 * v_60).sqrt()); // errors[3]
    }
}

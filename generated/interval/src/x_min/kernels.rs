//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::cone::corner::corner;
use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 3 operations.
pub struct Prologue;

impl Kernel<0, 1, 0, 2> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 2]) {
        let log_scale = input[0];
        let v_1 = (like.splat(2.0) * 3.141592653589793).pow(like.splat(0.5));
        output[1] = v_1 * 0.6666666666666666;
        output[0] = log_scale;
    }
}

/// The point and its frame: 0 operations.
pub struct Frame;

impl Kernel<2, 0, 0, 2> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 2], _input: &[V; 0], _work: &mut [V; 0], output: &mut [V; 2]) {
        output[0] = like.splat(0.0); // x[0]
        output[1] = like.splat(1.0); // vectors[0][0]
    }
}

/// Every coefficient: 60 operations.
pub struct Coefficients;

impl Kernel<2, 1, 0, 25> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 2], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 25]) {
        let a1 = input[0];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[2] = mills_3; // S_0[0]
        let mut table = [like; 9];
        corner(1, 3, &[a1], &mut table);
        let centre_4 = table[2];
        let moment_5 = table[5];
        let moment_6 = table[6];
        let moment_7 = table[7];
        let v_8 = moment_5 + centre_4;
        output[6] = v_8; // L_1
        let v_9 = centre_4.fma(moment_5, moment_6);
        let v_10 = moment_5.fma(-mills_3, -(centre_4 * mills_3));
        output[3] = v_10; // H_0[0][0]
        let v_11 = v_8.fma(-moment_5, v_9);
        output[7] = v_11; // S_1[0]
        let v_12 = -(v_8 * 0.5 * v_8);
        output[11] = v_12; // L_2
        output[4] = a1.fma(-v_10, -mills_3); // Sdot_0[0]
        let v_13 = -(v_8 * v_11);
        output[12] = v_13; // S_2[0]
        let v_14 = -(v_8 * 0.6666666666666666 * v_12);
        output[16] = v_14; // L_3
        let v_15 = -(v_8 * v_13);
        output[17] = v_15; // S_3[0]
        let v_16 = moment_6.fma(-moment_5, moment_7) - v_11.fma(moment_5, moment_5 * v_9);
        output[21] = -(v_8 * 0.75 * v_14); // L_4
        let v_17 = v_8.fma(moment_5 * moment_5, v_16);
        output[8] = v_17; // H_1[0][0]
        let v_18 = -(v_8 * v_15);
        output[22] = v_18; // S_4[0]
        let v_19 = exponent_2 + (mass_1 * k[1]).ln() + k[0];
        output[1] = v_19; // L_0
        output[9] = -(a1 * v_17); // Sdot_1[0]
        let v_20 = v_8.fma(-v_17, -v_13.fma(moment_5, v_11 * v_9));
        output[13] = v_20; // H_2[0][0]
        let v_21 = v_19.exp();
        output[0] = v_21; // C_0
        output[14] = a1.fma(-v_20, v_13); // Sdot_2[0]
        let v_22 = v_8.fma(-v_20, -v_15.fma(moment_5, v_13 * v_9));
        output[18] = v_22; // H_3[0][0]
        output[19] = a1.fma(-v_22, v_15 * 2.0); // Sdot_3[0]
        let v_23 = v_8.fma(-v_22, -v_18.fma(moment_5, v_15 * v_9));
        output[23] = v_23; // H_4[0][0]
        output[5] = v_21 * v_8; // C_1
        output[24] = a1.fma(-v_23, v_18 * 3.0); // Sdot_4[0]
        output[10] = like.splat(0.0); // C_2
        output[15] = like.splat(0.0); // C_3
        output[20] = like.splat(0.0); // C_4
    }
}

/// The special functions that [`SeriesRest`] needs: 2 operations.
pub struct SeriesStart;

impl Kernel<2, 2, 0, 6> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 2], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 6]) {
        let a1 = input[0];
        let sigma = input[1];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[4] = mass_1; // mass
        output[3] = exponent_2; // exponent
        output[1] = mills_3; // mills
        output[5] = sigma.recip(); // v
        output[0] = a1; // a1
        output[2] = sigma; // sigma
    }
}

/// The log density, the score and the Hessian, summed: 65 operations.
pub struct SeriesRest;

impl Kernel<2, 6, 0, 3> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 2], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 3]) {
        let a1 = input[0];
        let mills = input[1];
        let sigma = input[2];
        let exponent = input[3];
        let mass = input[4];
        let v = input[5];
        let v_1 = a1 + mills;
        let v_2 = sigma * sigma;
        let v_3 = mills * v;
        let v_4 = sigma * v_1;
        let v_5 = v_1 * v_1;
        let v_6 = a1.fma(v_1, 1.0);
        let v_7 = sigma * v_2;
        let v_8 = v_6 - v_5;
        let v_9 = v_1 * v_8;
        let v_10 = v_1 * v_9;
        let v_11 = (v_1 * v_7).fma(v_4.fma(-0.25, 0.3333333333333333), -(v_2 * 0.5));
        let v_12 = v_9.fma(-2.0, v_1.fma(-v_6, a1.fma(v_6, v_1 * 2.0)));
        let v_13 = exponent + k[0] + (mass * 0.6666666666666666).ln();
        let v_14 = v_1 * v_10;
        output[1] = v_7.fma(-v_14, v_2.fma(v_10, sigma.fma(-v_9, v_3 + v_8))); // score[0]
        let v_15 = v_1.fma(-v_12, v_6.fma(-v_8, v_10));
        let v_16 = v_13.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        let v_17 = v_1.fma(-v_15, v_6.fma(v_9, -v_14));
        output[0] = v_5.fma(v_11, v_4 + v_16); // log p
        let v_18 = sigma.fma(v_17, v.fma(v_1.fma(-v_3, v_12), v_15));
        output[2] = v_2.fma(v_1.fma(-v_17, v_1.fma(v_14, -(v_6 * v_10))), v_18); // hessian[0][0]
    }
}

/// The special functions that [`ScoreRest`] needs: 2 operations.
pub struct ScoreStart;

impl Kernel<2, 2, 0, 6> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 2], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 6]) {
        let a1 = input[0];
        let sigma = input[1];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[4] = mass_1; // mass
        output[3] = exponent_2; // exponent
        output[1] = mills_3; // mills
        output[5] = sigma.recip(); // v
        output[0] = a1; // a1
        output[2] = sigma; // sigma
    }
}

/// The log density and the score, summed: 37 operations.
pub struct ScoreRest;

impl Kernel<2, 6, 0, 2> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 2], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 2]) {
        let a1 = input[0];
        let mills = input[1];
        let sigma = input[2];
        let exponent = input[3];
        let mass = input[4];
        let v = input[5];
        let v_1 = a1 + mills;
        let v_2 = sigma * sigma;
        let v_3 = sigma * v_1;
        let v_4 = v_1 * v_1;
        let v_5 = sigma * v_2;
        let v_6 = a1.fma(v_1, 1.0) - v_4;
        let v_7 = v_1 * v_6;
        let v_8 = v_1 * v_7;
        let v_9 = (v_1 * v_5).fma(v_3.fma(-0.25, 0.3333333333333333), -(v_2 * 0.5));
        let v_10 = exponent + k[0] + (mass * 0.6666666666666666).ln();
        let v_11 = v_2.fma(v_8, sigma.fma(-v_7, mills.fma(v, v_6)));
        output[1] = v_5.fma(-(v_1 * v_8), v_11); // score[0]
        let v_12 = v_10.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        output[0] = v_4.fma(v_9, v_3 + v_12); // log p
    }
}

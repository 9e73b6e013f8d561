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
        output[1] = v_1 * 1.3333333333333333;
        output[0] = log_scale;
    }
}

/// The point and its frame: 0 operations.
pub struct Frame;

impl Kernel<2, 0, 0, 2> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 2], _input: &[V; 0], _work: &mut [V; 0], output: &mut [V; 2]) {
        output[0] = like.splat(1.0); // x[0]
        output[1] = like.splat(-1.0); // vectors[0][0]
    }
}

/// Every coefficient: 64 operations.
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
        output[2] = -mills_3; // S_0[0]
        let mut table = [like; 9];
        corner(1, 3, &[a1], &mut table);
        let centre_4 = table[2];
        let moment_5 = table[5];
        let moment_6 = table[6];
        let moment_7 = table[7];
        let v_8 = -(moment_5 * 0.5);
        let v_9 = -(centre_4 * 0.5);
        let v_10 = moment_5.fma(-mills_3, -(centre_4 * mills_3));
        output[3] = v_10; // H_0[0][0]
        let v_11 = v_8 + v_9;
        output[6] = v_11; // L_1
        let v_12 = v_9.fma(moment_5, -(moment_6 * 0.5));
        output[4] = -a1.fma(-v_10, -mills_3); // Sdot_0[0]
        let v_13 = v_11.fma(-moment_5, v_12);
        output[7] = -v_13; // S_1[0]
        let v_14 = -(v_11 * 0.5 * v_11);
        output[11] = v_14; // L_2
        let v_15 = -(v_11 * v_13);
        output[12] = -v_15; // S_2[0]
        let v_16 = -(v_11 * 0.6666666666666666 * v_14);
        output[16] = v_16; // L_3
        let v_17 = -(v_11 * v_15);
        output[17] = -v_17; // S_3[0]
        let v_18 = moment_7.fma(-0.5, -(moment_6 * v_8)) - v_13.fma(moment_5, moment_5 * v_12);
        let v_19 = exponent_2 + (mass_1 * k[1]).ln() + k[0];
        output[1] = v_19; // L_0
        output[21] = -(v_11 * 0.75 * v_16); // L_4
        let v_20 = v_11.fma(moment_5 * moment_5, v_18);
        output[8] = v_20; // H_1[0][0]
        let v_21 = v_19.exp();
        output[0] = v_21; // C_0
        let v_22 = -(v_11 * v_17);
        output[22] = -v_22; // S_4[0]
        output[9] = a1 * v_20; // Sdot_1[0]
        let v_23 = v_11.fma(-v_20, -v_15.fma(moment_5, v_13 * v_12));
        output[13] = v_23; // H_2[0][0]
        output[14] = -a1.fma(-v_23, v_15); // Sdot_2[0]
        let v_24 = v_11.fma(-v_23, -v_17.fma(moment_5, v_15 * v_12));
        output[18] = v_24; // H_3[0][0]
        output[5] = v_21 * v_11; // C_1
        output[19] = -a1.fma(-v_24, v_17 * 2.0); // Sdot_3[0]
        let v_25 = v_11.fma(-v_24, -v_22.fma(moment_5, v_17 * v_12));
        output[23] = v_25; // H_4[0][0]
        output[24] = -a1.fma(-v_25, v_22 * 3.0); // Sdot_4[0]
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
        output[1] = mass_1; // mass
        output[0] = exponent_2; // exponent
        output[4] = mills_3; // mills
        output[5] = sigma.recip(); // v
        output[2] = sigma; // sigma
        output[3] = a1; // a1
    }
}

/// The log density, the score and the Hessian, summed: 70 operations.
pub struct SeriesRest;

impl Kernel<2, 6, 0, 3> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 2], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 3]) {
        let exponent = input[0];
        let mass = input[1];
        let sigma = input[2];
        let a1 = input[3];
        let mills = input[4];
        let v = input[5];
        let v_1 = a1 + mills;
        let v_2 = sigma * sigma;
        let v_3 = mills * v;
        let v_4 = sigma * v_1;
        let v_5 = v_1 * v_1;
        let v_6 = v_1 * 0.5;
        let v_7 = sigma * v_2;
        let v_8 = a1.fma(v_1, 1.0) * 0.5;
        let v_9 = v_5.fma(0.5, -v_8);
        let v_10 = (v_1 * v_7).fma(v_4.fma(-0.015625, -0.041666666666666664), -(v_2 * 0.125));
        let v_11 = exponent + k[0] + (mass * 1.3333333333333333).ln();
        let v_12 = v_9 * v_6;
        let v_13 = v_6 * v_12;
        let v_14 = v_12.fma(-4.0, v_1.fma(v_8, a1.fma(-v_8, -v_1)));
        let v_15 = v_11.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        let v_16 = v_6 * v_13;
        output[0] = v_5.fma(v_10, v_4.fma(-0.5, v_15)); // log p
        output[1] = -v_7.fma(v_16, v_2.fma(v_13, sigma.fma(v_12, v_3 + v_9))); // score[0]
        let v_17 = v_6.fma(v_14, v_13.fma(-2.0, v_8 * v_9));
        let v_18 = v_6.fma(v_17, v_16.fma(-2.0, v_8 * v_12));
        let v_19 = sigma.fma(v_18, v.fma(v_1.fma(-v_3, v_14), v_17));
        output[2] = v_2.fma(v_6.fma(v_18, v_1.fma(-v_16, v_8 * v_13)), v_19); // hessian[0][0]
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
        output[1] = mass_1; // mass
        output[0] = exponent_2; // exponent
        output[4] = mills_3; // mills
        output[5] = sigma.recip(); // v
        output[2] = sigma; // sigma
        output[3] = a1; // a1
    }
}

/// The log density and the score, summed: 41 operations.
pub struct ScoreRest;

impl Kernel<2, 6, 0, 2> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 2], input: &[V; 6], _work: &mut [V; 0], output: &mut [V; 2]) {
        let exponent = input[0];
        let mass = input[1];
        let sigma = input[2];
        let a1 = input[3];
        let mills = input[4];
        let v = input[5];
        let v_1 = a1 + mills;
        let v_2 = sigma * sigma;
        let v_3 = sigma * v_1;
        let v_4 = v_1 * v_1;
        let v_5 = v_1 * 0.5;
        let v_6 = sigma * v_2;
        let v_7 = a1.fma(v_1, 1.0).fma(-0.5, v_4 * 0.5);
        let v_8 = (v_1 * v_6).fma(v_3.fma(-0.015625, -0.041666666666666664), -(v_2 * 0.125));
        let v_9 = v_7 * v_5;
        let v_10 = exponent + k[0] + (mass * 1.3333333333333333).ln();
        let v_11 = v_5 * v_9;
        let v_12 = v_10.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        let v_13 = v_2.fma(v_11, sigma.fma(v_9, mills.fma(v, v_7)));
        output[1] = -v_6.fma(v_5 * v_11, v_13); // score[0]
        output[0] = v_4.fma(v_8, v_3.fma(-0.5, v_12)); // log p
    }
}

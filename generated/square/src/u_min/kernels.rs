//! Straight-line programs, generic over the lane type. `x.fma(y, z)` is x·y + z, and `k` holds the
//! values that depend on the parameters alone.

use super::super::runtime::cone::corner::corner;
use super::super::runtime::lanes::kernel::Kernel;
use super::super::runtime::lanes::Lane;

/// What depends on the parameters alone: 2 operations.
pub struct Prologue;

impl Kernel<0, 2, 0, 3> for Prologue {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 0], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 3]) {
        let a = input[0];
        let log_scale = input[1];
        output[2] = (like.splat(2.0) * 3.141592653589793).pow(like.splat(1.0));
        output[0] = log_scale;
        output[1] = a;
    }
}

/// The point and its frame: 3 operations.
pub struct Frame;

impl Kernel<3, 1, 0, 6> for Frame {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 3], input: &[V; 1], _work: &mut [V; 0], output: &mut [V; 6]) {
        let v = input[0];
        output[0] = like.splat(0.0).provided(v).provided(-(v - k[1])); // x[0]
        output[1] = v; // x[1]
        output[2] = like.splat(0.0); // vectors[0][0]
        output[3] = like.splat(1.0); // vectors[0][1]
        output[4] = like.splat(1.0); // vectors[1][0]
        output[5] = like.splat(0.0); // vectors[1][1]
    }
}

/// Every coefficient: 57 operations.
pub struct Coefficients;

impl Kernel<3, 2, 0, 27> for Coefficients {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 3], input: &[V; 2], _work: &mut [V; 0], output: &mut [V; 27]) {
        let v = input[0];
        let a1 = input[1];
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
        let v_8 = v.fma(0.3333333333333333, 0.5);
        let v_9 = centre_4 * 0.3333333333333333;
        let v_10 = moment_5.fma(-mills_3, -(centre_4 * mills_3));
        output[4] = v_10; // H_0[0][0]
        let v_11 = v_8 * moment_5;
        let v_12 = v_8 * centre_4;
        let v_13 = moment_5.fma(0.3333333333333333, v_9);
        output[21] = v_13; // S_2[1]
        output[7] = a1.fma(-v_10, -mills_3); // Sdot_0[0]
        let v_14 = v_11 + v_12;
        output[10] = v_14; // L_1
        let v_15 = v_12.fma(moment_5, v_8 * moment_6);
        let v_16 = moment_6.fma(0.3333333333333333, v_9 * moment_5);
        let v_17 = v_14.fma(-moment_5, v_15);
        output[11] = v_17; // S_1[0]
        let v_18 = v_13.fma(-moment_5, v_16);
        output[23] = v_18; // H_2[0][1]
        output[19] = -(v_14 * 0.5 * v_14); // L_2
        let v_19 = -(v_14 * v_17);
        output[20] = v_19; // S_2[0]
        output[26] = a1.fma(-v_18, v_13); // Sdot_2[1]
        let v_20 = (exponent_2 + (mass_1 * k[2]).ln() + k[0]).provided(v);
        let v_21 = v_20.provided(-(v - k[1]));
        output[1] = v_21; // L_0
        let v_22 = v_8.fma(moment_7, -(moment_6 * v_11)) - v_17.fma(moment_5, moment_5 * v_15);
        let v_23 = v_21.exp();
        output[0] = v_23; // C_0
        let v_24 = v_14.fma(moment_5 * moment_5, v_22);
        output[13] = v_24; // H_1[0][0]
        output[16] = -(a1 * v_24); // Sdot_1[0]
        let v_25 = v_14.fma(-v_24, -v_19.fma(moment_5, v_17 * v_15));
        output[22] = v_25; // H_2[0][0]
        output[25] = a1.fma(-v_25, v_19); // Sdot_2[0]
        output[9] = v_23 * v_14; // C_1
        output[3] = like.splat(0.0); // S_0[1]
        output[5] = like.splat(0.0); // H_0[0][1]
        output[6] = like.splat(0.0); // H_0[1][1]
        output[8] = like.splat(0.0); // Sdot_0[1]
        output[12] = like.splat(0.0); // S_1[1]
        output[14] = like.splat(0.0); // H_1[0][1]
        output[15] = like.splat(0.0); // H_1[1][1]
        output[17] = like.splat(0.0); // Sdot_1[1]
        output[18] = like.splat(0.0); // C_2
        output[24] = like.splat(0.0); // H_2[1][1]
    }
}

/// The special functions that [`SeriesRest`] needs: 2 operations.
pub struct SeriesStart;

impl Kernel<3, 3, 0, 7> for SeriesStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 3], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 7]) {
        let v = input[0];
        let a1 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[1] = mass_1; // mass
        output[0] = exponent_2; // exponent
        output[5] = mills_3; // mills
        output[6] = sigma.recip(); // v6
        output[2] = v; // v2
        output[3] = sigma; // sigma
        output[4] = a1; // a1
    }
}

/// The log density, the score and the Hessian, summed: 52 operations.
pub struct SeriesRest;

impl Kernel<3, 7, 0, 6> for SeriesRest {
    #[inline(always)]
    fn apply<V: Lane>(like: V, k: &[f64; 3], input: &[V; 7], _work: &mut [V; 0], output: &mut [V; 6]) {
        let exponent = input[0];
        let mass = input[1];
        let v2 = input[2];
        let sigma = input[3];
        let a1 = input[4];
        let mills = input[5];
        let v6 = input[6];
        let v_1 = v2.fma(0.3333333333333333, 0.5);
        let v_2 = a1 + mills;
        let v_3 = mills * v6;
        let v_4 = a1.fma(v_2, 1.0);
        let v_5 = v_2 * 0.3333333333333333;
        let v_6 = v_1 * v_2;
        let v_7 = v_1 * v_4;
        output[2] = sigma * v_5; // score[1]
        let v_8 = sigma * v_6;
        let v_9 = v_2.fma(-v_6, v_7);
        output[4] = v_4.fma(0.3333333333333333, -(v_2 * v_5)); // hessian[0][1]
        let v_10 = v_6 * v_9;
        let v_11 = (exponent + k[0] + mass.ln()).provided(v2).provided(-(v2 - k[1]));
        output[1] = sigma.fma(-v_10, v_3 + v_9); // score[0]
        let v_12 = v_2.fma(v_9.fma(-2.0, -v_7), v_1 * a1.fma(v_4, v_2 * 2.0));
        let v_13 = v_11.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        output[0] = v_8.fma(v_8.fma(-0.5, 1.0), v_13); // log p
        output[3] = v6.fma(v_2.fma(-v_3, v_12), v_6.fma(-v_12, v_2.fma(v_10, -(v_7 * v_9)))); // hessian[0][0]
        output[5] = like.splat(0.0); // hessian[1][1]
    }
}

/// The special functions that [`ScoreRest`] needs: 2 operations.
pub struct ScoreStart;

impl Kernel<3, 3, 0, 7> for ScoreStart {
    #[inline(always)]
    fn apply<V: Lane>(like: V, _k: &[f64; 3], input: &[V; 3], _work: &mut [V; 0], output: &mut [V; 7]) {
        let v = input[0];
        let a1 = input[1];
        let sigma = input[2];
        let mut table = [like; 6];
        corner(1, 0, &[a1], &mut table);
        let mass_1 = table[0];
        let exponent_2 = table[1];
        let mills_3 = table[5];
        output[1] = mass_1; // mass
        output[0] = exponent_2; // exponent
        output[5] = mills_3; // mills
        output[6] = sigma.recip(); // v6
        output[2] = v; // v2
        output[3] = sigma; // sigma
        output[4] = a1; // a1
    }
}

/// The log density and the score, summed: 32 operations.
pub struct ScoreRest;

impl Kernel<3, 7, 0, 3> for ScoreRest {
    #[inline(always)]
    fn apply<V: Lane>(_like: V, k: &[f64; 3], input: &[V; 7], _work: &mut [V; 0], output: &mut [V; 3]) {
        let exponent = input[0];
        let mass = input[1];
        let v2 = input[2];
        let sigma = input[3];
        let a1 = input[4];
        let mills = input[5];
        let v6 = input[6];
        let v_1 = v2.fma(0.3333333333333333, 0.5);
        let v_2 = a1 + mills;
        let v_3 = v_1 * v_2;
        output[2] = sigma * (v_2 * 0.3333333333333333); // score[1]
        let v_4 = sigma * v_3;
        let v_5 = v_2.fma(-v_3, v_1 * a1.fma(v_2, 1.0));
        let v_6 = (exponent + k[0] + mass.ln()).provided(v2).provided(-(v2 - k[1]));
        output[1] = sigma.fma(-(v_3 * v_5), mills.fma(v6, v_5)); // score[0]
        let v_7 = v_6.provided(sigma).provided(a1 + 8.0).provided(-(a1 - 12.0));
        output[0] = v_4.fma(v_4.fma(-0.5, 1.0), v_7); // log p
    }
}

//! Cones.

use approx::assert_relative_eq;
use nalgebra::DMatrix;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use conejet::runtime::cone::*;
use conejet::runtime::lanes::half_line::half_line;
use conejet::runtime::lanes::simd::{Instructions, Job};
use conejet::runtime::lanes::{Lane, MAX_WIDTH};

fn table(degree: usize, b: &[f64], correlation: &[f64]) -> Vec<f64> {
    let mut out = vec![0.0; table_len(b.len(), degree)];
    cone(b.len(), degree, b, correlation, &mut out);
    out
}

fn log_mass(table: &[f64]) -> f64 {
    table[0].ln() + table[1]
}

/// The correlations of τⱼ = bⱼ + loadingⱼ Z + independent noise.
fn one_factor(loadings: &[f64]) -> Vec<f64> {
    let row = |i: usize| loadings[i + 1..].iter().map(move |other| loadings[i] * other);
    (0..loadings.len()).flat_map(row).collect()
}

#[test]
fn two_faces_match_thirty_digit_quadrature() {
    // b, ρ, then log P, E y₁ and E y₁⁴y₂⁶ from mpmath.
    let cases = [
        ([0.4, -0.7], -0.5, [-2.350573647159775, 0.5822828418060577, 0.6026105163252136]),
        ([-1.5, 2.0], 0.8, [-2.7059444110549236, 0.4386771700234465, 24.543368760852456]),
        ([-26.0, -20.0], -0.54, [-1165.333624012967, 0.019224065561157667, 1.8631026796000528e-13]),
        ([-26.0, 3.0], 0.35, [-342.17850892992783, 0.03834857949547079, 0.0005310352056058877]),
        ([-20.0, 20.1], -0.9998, [-204.0610183748899, 0.034941933076905324, 4.943562095786426e-12]),
        ([-30.0, -29.9], 0.9998, [-454.32124409417685, 0.03325967154433288, 6.073970134623771e-09]),
        ([-10.0, -8.0], -0.5, [-170.15027494416574, 0.05306272121117869, 4.156845311143303e-09]),
    ];
    for (b, rho, want) in cases {
        let out = table(10, &b, &[rho]);
        assert_relative_eq!(log_mass(&out), want[0], max_relative = 1e-14);
        for (powers, want) in [([1, 0], want[1]), ([4, 6], want[2])] {
            let got = out[moment_index(2, 10, 0, &powers)];
            assert_relative_eq!(got, want, epsilon = 0.0, max_relative = 1e-11);
        }
    }
}

#[test]
fn probabilities_match_the_single_integral_of_a_one_factor_law() {
    let mut random = Pcg64::seed_from_u64(3);
    for (faces, cases, extreme) in
        [(2, 150, 0.99992), (3, 40, 0.99992), (4, 6, 0.9), (5, 2, 0.7), (6, 1, 0.7)]
    {
        for _ in 0..cases {
            let size = [1.0, 4.0, 28.0][random.random_range(0..3)];
            let mut draw = || random.random_range(-1.3..1.3f64).clamp(-1.0, 1.0);
            let loadings: Vec<f64> = (0..faces).map(|_| extreme * draw()).collect();
            let common = size * draw();
            let noise = |loading: f64| ((1.0 - loading) * (1.0 + loading)).sqrt();
            let b: Vec<f64> = loadings.iter().map(|&l| l * common + noise(l) * size * draw()).collect();
            let log_term = |z: f64| {
                let laws = b.iter().zip(&loadings).map(|(b, &l)| half_line((b + l * z) / noise(l), &mut []));
                laws.map(|law| law.mass.ln() + law.exponent).sum::<f64>() - 0.5 * z * z
            };
            let coarse = (-800..800).map(|i| f64::from(i) / 8.0);
            let peak = coarse.max_by(|x, y| log_term(*x).total_cmp(&log_term(*y))).unwrap();
            let terms: Vec<f64> = (-5000..5000).map(|i| log_term(peak + f64::from(i) / 512.0)).collect();
            let top = terms.iter().copied().fold(f64::MIN, f64::max);
            let sum = terms.iter().map(|term| (term - top).exp()).sum::<f64>() / 512.0;
            let want = top + (sum / std::f64::consts::TAU.sqrt()).ln();
            let got = log_mass(&table(0, &b, &one_factor(&loadings)));
            let tolerance = if faces <= 4 { 1e-12 } else { 1e-10 };
            assert_relative_eq!(got, want, epsilon = tolerance, max_relative = tolerance);
        }
    }
}

/// Integration by parts in τⱼ ties each moment to others, and to one on the face j.
#[test]
fn moments_on_every_face_obey_the_divergence_theorem() {
    let mut random = Pcg64::seed_from_u64(5);
    for case in 0..60 {
        let (faces, degree, size) = (2 + case % 3, 6, [1.0, 5.0, 30.0, 1e6][case % 4]);
        let loadings: Vec<f64> = (0..faces).map(|_| random.random_range(-0.9..0.9)).collect();
        let b: Vec<f64> = (0..faces).map(|_| random.random_range(-size..size)).collect();
        let out = table(degree, &b, &one_factor(&loadings));
        let entry = |i: usize, j: usize| if i == j { 1.0 } else { loadings[i] * loadings[j] };
        let precision = DMatrix::from_fn(faces, faces, entry).try_inverse().unwrap();
        let (mode, multiplier) = (&out[2..], &out[2 + faces..]);
        // On a face, y is the constant −μ.
        let moment = |on: usize, powers: &[usize]| {
            let held = (0..faces).filter(|j| on >> j & 1 == 1);
            held.map(|j| (-mode[j]).powi(powers[j] as i32)).product::<f64>()
                * out[moment_index(faces, degree, on, powers)]
        };
        for (on, j) in (0..1 << faces).flat_map(|on| (0..faces).map(move |j| (on, j))) {
            if on >> j & 1 == 1 {
                continue;
            }
            let mut powers = vec![0usize; faces];
            (0..random.random_range(0..degree)).for_each(|_| powers[random.random_range(0..faces)] += 1);
            let shifted = |i: usize, step: isize| {
                let mut powers = powers.clone();
                powers[i] = powers[i].saturating_add_signed(step);
                moment(on, &powers)
            };
            let mut terms = vec![moment(on | 1 << j, &powers), powers[j] as f64 * shifted(j, -1)];
            terms.push(-multiplier[j] * moment(on, &powers));
            terms.extend((0..faces).map(|i| -precision[(j, i)] * shifted(i, 1)));
            let scale = terms.iter().map(|term| term.abs()).sum::<f64>();
            // The mode itself is rounded, at the size of b.
            let tolerance = 1e-10 * scale + (1e-12 + 1e-14 * size) * moment(on, &[0; 4]).max(1.0);
            assert!(terms.iter().sum::<f64>().abs() <= tolerance, "{b:?} {on} {terms:?}");
        }
    }
}

/// Lanes that the fast path serves, beside lanes that it does not.
struct Mixed;

impl Job for Mixed {
    type Output = ();

    #[inline(always)]
    fn run<V: Lane>(self, like: V) {
        let inputs = [[0.3, -9.0, 1e6, f64::NAN], [-0.8, -7.0, 0.1, 0.0], [0.0, -0.6, 0.99, 0.2]];
        let [first, second, rho] = inputs.map(|row| like.load(&row.repeat(MAX_WIDTH / 4)));
        let mut out = vec![like; table_len(2, 6)];
        cone(2, 6, &[first, second], &[rho], &mut out);
        for lane in 0..V::WIDTH {
            let want = table(6, &[first.lane(lane), second.lane(lane)], &[rho.lane(lane)]);
            for (got, want) in out.iter().map(|got| got.lane(lane)).zip(want) {
                let close = approx::relative_eq!(got, want, epsilon = 1e-13, max_relative = 1e-13);
                assert!(if lane % 4 == 3 { got.is_nan() } else { close }, "lane {lane}: {got} {want}");
            }
        }
    }
}

#[test]
fn vectors_agree_with_scalars() {
    Instructions::available().for_each(|set| set.run(Mixed));
}

#[test]
fn input_that_describes_no_cone_gives_nan() {
    let bad: [(&[f64], &[f64]); 7] = [
        (&[0.0, f64::NAN], &[0.5]),
        (&[0.0, f64::INFINITY], &[0.5]),
        (&[-1e200, 1.0], &[0.5]),
        (&[0.0, 1.0], &[f64::NAN]),
        (&[0.0, 1.0], &[1.0]),
        (&[0.0, 1.0, f64::NAN], &[0.1, 0.2, 0.3]),
        (&[0.0, 1.0, 2.0], &[-0.9, -0.9, -0.9]),
    ];
    for (b, correlation) in bad {
        assert!(table(4, b, correlation).iter().all(|x| x.is_nan()), "{b:?} {correlation:?}");
    }
}

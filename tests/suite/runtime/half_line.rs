//! The normal law on a half-line.

use approx::assert_relative_eq;

use conejet::runtime::lanes::half_line::*;

/// The mass, relative to the density at the mode, and the moments, by the tanh-sinh rule.
fn integrated(b: f64, degree: usize) -> (f64, Vec<f64>) {
    let (centre, multiplier) = (b.max(0.0), (-b).max(0.0));
    let mut sums = vec![0.0; degree + 1];
    for end in [-centre.min(40.0), 200.0 / (multiplier + 10.0)] {
        for i in -1000..=1000 {
            let t = f64::from(i) / 256.0;
            let y = end / (1.0 + (-2.0 * t.sinh()).exp());
            let weight = end.abs() * t.cosh() / (2.0 * t.sinh().cosh().powi(2)) / 256.0;
            for (p, sum) in sums.iter_mut().enumerate() {
                *sum += weight * y.powi(p as i32) * (-y * (multiplier + y / 2.0)).exp();
            }
        }
    }
    (sums[0] * FRAC_1_SQRT_TAU, sums.iter().map(|sum| sum / sums[0]).collect())
}

#[test]
fn moments_keep_their_relative_accuracy_on_both_sides() {
    for b in [-1e6, -300.0, -38.0, -8.0, -6.4, -4.7, -3.2, -2.1, -2.0, -1.3, -0.4, 0.0, 0.7, 1.9] {
        for degree in [1, 2, 4, 10, 26] {
            let mut moments = vec![0.0; degree + 1];
            let law = half_line(b, &mut moments);
            let (mass, want) = integrated(b, degree);
            assert_relative_eq!(law.mass, mass, max_relative = 1e-14);
            for (got, want) in moments.iter().zip(want) {
                assert_relative_eq!(*got, want, epsilon = 0.0, max_relative = 1e-10);
            }
        }
    }
}

#[test]
fn deep_inside_the_law_is_normal() {
    let mut moments = [0.0; 7];
    let law = half_line(1e6, &mut moments);
    assert_eq!((law.mass, law.exponent, law.mills), (1.0, 0.0, 0.0));
    assert_eq!(moments, [1.0, 0.0, 1.0, 0.0, 3.0, 0.0, 15.0]);
}

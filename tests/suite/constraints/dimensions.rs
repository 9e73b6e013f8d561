//! Supports in many dimensions, against closed forms and against other ways to write them.

use std::f64::consts::{PI, TAU};

use approx::assert_relative_eq;
use conejet::{Measure, Spec};
use itertools::Itertools;
use nalgebra::{DMatrix, Rotation3};

use super::points::{difference, terms_at};
use super::{cut, measure, refused};
use crate::suite::support::{example, spec_text};

fn with(name: &str, assignments: &[&str]) -> Measure {
    let mut spec: Spec = example(name);
    spec.set_all(assignments).unwrap();
    Measure::new(spec).unwrap()
}

/// A vector of R^`d` with this length, along no axis.
fn vector(d: usize, length: f64, turn: f64) -> Vec<f64> {
    let entries = (1..=d).map(|i| (turn * i as f64).sin()).collect_vec();
    let norm = entries.iter().map(|x| x * x).sum::<f64>().sqrt();
    entries.iter().map(|x| x * length / norm).collect()
}

/// log Γ(n/2).
fn log_gamma_half(n: usize) -> f64 {
    (2 - n % 2..n).step_by(2).map(|k| (k as f64 / 2.0).ln()).sum::<f64>() + (n % 2) as f64 * PI.sqrt().ln()
}

#[test]
fn the_ball_has_its_closed_form_in_a_hundred_dimensions() {
    let (d, radius, a) = (100.0, 1.5, 0.4);
    let (rim, at) = with("n_ball", &["d=100", "R=1.5"]).expansion_at(&vector(100, radius, 1.0), 4).unwrap();
    let terms = rim.coefficients_in_frame(&at, &[a]).unwrap();
    // Φ(0.4), and then λ = φ/Φ and its derivative.
    let cdf = 0.655_421_741_610_324_2;
    let mills = f64::exp(-a * a / 2.0) / TAU.sqrt() / cdf;
    let slope = -mills * (a + mills);
    let log_volume = d / 2.0 * PI.ln() + d * radius.ln() - log_gamma_half(102);
    assert_relative_eq!(terms.l[0], d / 2.0 * TAU.ln() + f64::ln(cdf) - log_volume, max_relative = 1e-12);
    assert_relative_eq!(terms.l[1], -(d - 1.0) * mills / (2.0 * radius), max_relative = 1e-12);
    let second = (d - 1.0) * ((d - 1.0) * slope - 2.0 * a * mills) / (8.0 * radius * radius);
    assert_relative_eq!(terms.l[2], second, max_relative = 1e-12);
}

/// p is a constant times exp(−(r − R)²/2σ²) r^(−(d − 1)/2) times Hankel's series of I_(d/2 − 1) at Rr/σ².
#[test]
fn the_sphere_has_the_bessel_series_in_a_hundred_dimensions() {
    let (d, radius, a) = (100.0, 1.5, -0.7);
    let x = vector(100, radius, 1.0);
    let offset = x.iter().map(|x| a * x / radius).collect_vec();
    let terms = terms_at(&with("n_sphere", &["d=100", "R=1.5"]), &x, &offset, 4).unwrap();
    let (half, mu, s) = ((d - 1.0) / 2.0, (d - 2.0) * (d - 2.0), a / radius);
    let first = -(mu - 1.0) / (8.0 * radius * radius);
    let second = (mu - 1.0) * (mu - 9.0) / (128.0 * radius.powi(4)) - first * first / 2.0;
    let logs = [
        -half * s,
        half * s * s / 2.0 + first,
        -half * s.powi(3) / 3.0 - first * s,
        half * s.powi(4) / 4.0 + first * s * s + second,
    ];
    for (n, want) in (1..).zip(logs) {
        assert_relative_eq!(terms.l[n], want, max_relative = 1e-11);
    }
    let log_area = 2f64.ln() + d / 2.0 * PI.ln() + (d - 1.0) * radius.ln() - log_gamma_half(100);
    assert_relative_eq!(terms.l[0], half * TAU.ln() - a * a / 2.0 - log_area, max_relative = 1e-12);
}

/// With a matrix for a parameter no symmetry shows, so each direction is expanded on its own.
#[test]
fn a_symmetry_changes_no_coefficient() {
    let unit = (0..8).map(|i| format!("{:?}", (0..8).map(|j| u8::from(i == j)).collect_vec())).join(",");
    let (x, offset) = (vector(8, 1.0, 2.0), vector(8, 1.3, 0.7));
    let rim = format!("x1 >= {:?}", x[0]);
    for (relation, others) in [("<=", vec![]), ("=", vec![]), ("=", vec![&rim[..]]), ("<=", vec![&rim[..]])] {
        let [plain, hidden] = ["sum(x[i]^2, i)", "sum(A[i,j]*x[i]*x[j], i, j)"].map(|square| {
            let text = cut(8, &[&[&format!("{square} {relation} 1")[..]], &others[..]].concat());
            let text = text.replace("\"1\"", &format!("'exp(x1 - {square})'"))
                + &format!("[parameters]\nA = [{unit}]");
            terms_at(&measure(&text).unwrap(), &x, &offset, 2).unwrap()
        });
        assert!(difference(&plain, &hidden) < 1e-12, "{relation} {others:?}");
        assert_eq!((plain.exponent, plain.frame.along.len()), (hidden.exponent, hidden.frame.along.len()));
    }
}

#[test]
fn an_embedding_changes_no_coefficient() {
    let turned = "[parameters]\nQ = [[0.6, 0], [0, 0.28], [0.8, 0], [0, 0.96], [0, 0]]\n";
    let cut =
        cut(2, &["x1^2 + x2^2 = 1"]).replace("density = \"1\"", "embed = 'Q'\ndensity = '2 + x2'") + turned;
    let chart = spec_text(
        &["0.6*cos(t)", "0.28*sin(t)", "0.8*cos(t)", "0.96*sin(t)", "0"],
        "2 + sin(t)",
        "t = [0, 3]",
    );
    let x = [0.36, 0.224, 0.48, 0.768, 0.0];
    let [got, want] =
        [cut, chart].map(|text| terms_at(&measure(&text).unwrap(), &x, &vector(5, 1.0, 1.0), 4).unwrap());
    assert!(difference(&got, &want) < 1e-12 && got.exponent == want.exponent);
    assert_relative_eq!(got.c[4], want.c[4], max_relative = 1e-12);
}

#[test]
fn an_ellipsoid_with_a_full_matrix_has_its_score() {
    let d = std::env::var("ELLIPSOID_DIMENSION").map_or(8, |d| d.parse().unwrap());
    let form = DMatrix::from_fn(d, d, |i, j| 1.0 / (1 + i + j) as f64 + f64::from(i == j));
    let rows = form.row_iter().map(|row| format!("{:?}", row.iter().collect_vec())).join(",");
    let text = cut(d, &["sum(A[i,j]*x[i]*x[j], i, j) <= 1"]).replace("\"1\"", "'uniform'");
    let x = nalgebra::DVector::from_vec(vector(d, 1.0, 1.0));
    let x = &x / (&form * &x).dot(&x).sqrt();
    let terms = terms_at(
        &measure(&format!("{text}[parameters]\nA = [{rows}]")).unwrap(),
        x.as_slice(),
        &vec![0.0; d],
        2,
    )
    .unwrap();
    // At a zero offset λ' = −2/π.
    let (length, normal) = ((&form * &x).norm(), -(&form * &x).normalize());
    let score = &normal * (form.trace() - (&form * &normal).dot(&normal)) / (PI * length);
    assert_relative_eq!(terms.s[1][..], score.as_slice()[..], epsilon = 1e-12);
    let log_volume = d as f64 / 2.0 * PI.ln() - log_gamma_half(d + 2) - form.determinant().ln() / 2.0;
    assert_relative_eq!(terms.l[0], d as f64 / 2.0 * TAU.ln() - 2f64.ln() - log_volume, epsilon = 1e-11);
}

#[test]
fn rotations_by_their_equations_agree_with_euler_angles() {
    let chart = [
        "cos(c)*cos(b)",
        "cos(c)*sin(b)*sin(a) - sin(c)*cos(a)",
        "cos(c)*sin(b)*cos(a) + sin(c)*sin(a)",
        "sin(c)*cos(b)",
        "sin(c)*sin(b)*sin(a) + cos(c)*cos(a)",
        "sin(c)*sin(b)*cos(a) - cos(c)*sin(a)",
        "-sin(b)",
        "cos(b)*sin(a)",
        "cos(b)*cos(a)",
    ];
    let density = "2 + x1 - x6/2";
    let by_chart = measure(&spec_text(&chart, density, "a = [0, 1]\nb = [0, 1]\nc = [0, 1]")).unwrap();
    let by_equations = measure(&example("so3").source.replace("\"1\"", &format!("{density:?}"))).unwrap();
    assert_eq!(by_equations.strata().unwrap().len(), 1, "the determinant is no face");
    let x = Rotation3::from_euler_angles(0.3, 0.5, 0.8).matrix().transpose();
    let [got, want] =
        [by_equations, by_chart].map(|own| terms_at(&own, x.as_slice(), &vector(9, 1.0, 1.0), 4).unwrap());
    assert!(difference(&got, &want) < 1e-11);
}

#[test]
fn masses_have_their_closed_forms() {
    let factorial = |n: usize| (1..=n).map(|k| k as f64).product::<f64>();
    let torus = cut(7, &["x1^2 + x2^2 + x3^2 = 1", "x4^2 + x5^2 + x6^2 = 4", "x7 >= 0", "x7 <= 3"]);
    for (text, want) in [
        (cut(12, &["sum(x[i], i) = 2", "x[i] >= 0"]), 12f64.sqrt() * 2f64.powi(11) / factorial(11)),
        (cut(6, &["sum(i*x[i], i) <= 22", "x[i] >= 1"]), 1.0 / factorial(6).powi(2)),
        (cut(5, &["sum(i*(x[i] - 3)^2, i) <= 4"]), 8.0 * PI * PI / 15.0 * 32.0 / factorial(5).sqrt()),
        (cut(9, &["x[i] >= 0", "x[i] <= 2"]).replace("\"1\"", "'3*prod(x[i], i)'"), 3.0 * 512.0),
        (cut(80, &[]).replace("\"1\"", "'exp(-sum(x[i]^2, i))'"), PI.powi(40)),
        (cut(5, &["sum(x[i]^2, i) = 1"]).replace("\"1\"", "'exp(x1)'"), 8.0 * PI * PI / 1f64.exp()),
        (torus, 4.0 * PI * 16.0 * PI * 3.0),
    ] {
        assert_relative_eq!(
            measure(&text).unwrap().total_mass().unwrap().expect(&text),
            want,
            max_relative = 1e-9
        );
    }
    // A cone is no simplex, and a hyperboloid no ellipsoid.
    for constraints in [&["x[i] >= 0", "x1 + x2 >= 1"][..], &["sum(x[i]^2*(i - 1.5), i) <= 1"]] {
        assert_eq!(measure(&cut(4, constraints)).unwrap().total_mass().unwrap(), None);
    }
    refused(
        measure(&example("so3").source.replace("\"1\"", "'uniform'")).unwrap().total_mass(),
        "cannot be normalised",
    );
}

#[test]
fn a_sphere_is_described_in_a_thousand_dimensions() {
    let sphere = with("n_sphere", &["d=1000"]).describe(None).unwrap();
    assert_eq!((sphere.dimension, sphere.stratum_count, sphere.total_mass), (999, 1, Some(1.0)));
}

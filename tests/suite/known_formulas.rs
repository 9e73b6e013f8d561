//! Formulas that are known by hand, against the numbers of the engine.

use std::f64::consts::TAU;

use conejet::program::Coefficients;
use conejet::runtime::lanes::half_line::half_line;
use nalgebra::{DMatrix, DVector};

use super::support::{example, interpreted, parse, scaled_error, spec_text};

type Vector = DVector<f64>;

#[track_caller]
fn assert_close(got: &[f64], want: &[f64]) {
    assert!(scaled_error(got, want) < 1e-12, "{got:?} vs {want:?}");
}

#[track_caller]
fn assert_order(got: &Coefficients, n: usize, score: Vector, hessian: DMatrix<f64>) {
    assert_close(&got.s[n], score.as_slice());
    assert_close(&got.h[n].concat(), hessian.as_slice());
}

fn vector<const N: usize>(entries: [f64; N]) -> Vector {
    Vector::from_row_slice(&entries)
}

fn outer(x: &Vector) -> DMatrix<f64> {
    x * x.transpose()
}

/// Φ(a), then λ and its first two derivatives.
fn mills(a: f64) -> [f64; 4] {
    let law = half_line(a, &mut [0.0]);
    let slope = -law.mills * (a + law.mills);
    [law.mass * law.exponent.exp(), law.mills, slope, -slope * (a + law.mills) - law.mills * (1.0 + slope)]
}

#[test]
fn a_corner_holds_the_mass_of_its_cone() {
    // The parallelogram has the angle 1 at the origin, and density 1 there.
    let spec = example("parallelogram");
    assert_close(&interpreted(&spec, "u_min,v_min", &[], &[0.0, 0.0], 0).c, &[1.0]);
    let w = vector([0.4, -0.7]);
    let got = interpreted(&spec, "u_min,v_min", &[], w.as_slice(), 3);
    for n in 0..=3 {
        let want = Vector::from_vec(got.s[n].clone()) * (n as f64 - 1.0)
            - DMatrix::from_vec(2, 2, got.h[n].concat()) * &w;
        assert_close(&got.s_dot[n], want.as_slice());
    }
}

#[test]
fn a_density_on_the_whole_space() {
    let spec = parse(&spec_text(&["u", "v"], "2 + sin(u + 2*v)", "u = [-inf, inf]\nv = [-inf, inf]"));
    let (got, (sin, cos)) = (interpreted(&spec, "interior", &[0.3, 0.2], &[0.0, 0.0], 2), 0.7f64.sin_cos());
    assert_close(&[got.c[1], got.c[2] / got.c[0]], &[0.0, -5.0 * sin / (2.0 * (2.0 + sin))]);
    assert_close(&got.s[1], &[cos / (2.0 + sin), 2.0 * cos / (2.0 + sin)]);
}

#[test]
fn the_end_of_an_interval() {
    let (a, beta) = (-0.6, -1.5);
    let (got, [_, lambda, slope, curve]) =
        (interpreted(&example("interval_exponential"), "x_min", &[], &[a], 1), mills(a));
    let want = [beta * (a + lambda), lambda, beta * (1.0 + slope), slope, beta * curve];
    assert_close(&[got.l[1], got.s[0][0], got.s[1][0], got.h[0][0][0], got.h[1][0][0]], &want);
}

#[test]
fn a_closed_surface() {
    // The torus has the radii 2 and 0.8, and the density 1 + x1/5 + x3/3.
    let (u, v, a) = (0.9f64, 2.2f64, 0.7);
    let (radial, up) = (vector([u.cos(), u.sin(), 0.0]), vector([0.0, 0.0, 1.0]));
    let (normal, first, second) = (
        &radial * v.cos() + &up * v.sin(),
        vector([-u.sin(), u.cos(), 0.0]),
        &up * v.cos() - &radial * v.sin(),
    );
    let (k1, k2) = (-v.cos() / (2.0 + 0.8 * v.cos()), -1.0 / 0.8);
    let (gradient, w) = (vector([0.2, 0.0, 1.0 / 3.0]), &normal * a);
    let rho = 1.0 + gradient.dot(&(&radial * 2.0 + &normal * 0.8));

    let got = interpreted(&example("torus"), "interior", &[u, v], w.as_slice(), 1);
    assert_close(&got.c[..1], &[TAU * rho * (-a * a / 2.0f64).exp()]);
    assert_order(&got, 0, -&w, -outer(&normal));
    let tangential = (outer(&first) + outer(&second)) * &gradient / rho;
    assert_order(
        &got,
        1,
        tangential + &normal * ((k1 + k2) / 2.0),
        (outer(&first) * k1 + outer(&second) * k2) * a,
    );
    assert_close(&got.s_dot[0], (w * 2.0).as_slice());

    // A linear function has the Laplacian h·gradient, and the rest is (κ₁ − κ₂)²/8.
    let got = interpreted(&example("torus"), "interior", &[u, v], &[0.0; 3], 2);
    let want =
        (k1 + k2) * gradient.dot(&normal) / (2.0 * rho) + (k1 * k1 + k2 * k2) / 4.0 - (k1 + k2).powi(2) / 8.0;
    assert_close(&[got.c[2] / got.c[0]], &[want]);
    let uniform = example("torus").source.replace("1 + x1/5 + x3/3", "1");
    let got = interpreted(&parse(&uniform), "interior", &[u, v], &[0.0; 3], 2);
    assert_close(&[got.c[2] / got.c[0]], &[(k1 - k2).powi(2) / 8.0]);
}

#[test]
fn the_boundary_of_a_solid() {
    // The ball has the radius 1.5 and the density 1 + x3/3.
    let (theta, phi, a) = (1.1f64, 0.4f64, 0.8);
    let n = -vector([theta.sin() * phi.cos(), theta.sin() * phi.sin(), theta.cos()]);
    let (rho, [cdf, lambda, slope, curve]) = (1.0 - 1.5 * n[2] / 3.0, mills(a));
    let (gradient, projector) = (vector([0.0, 0.0, 1.0 / 3.0]) / rho, DMatrix::identity(3, 3) - outer(&n));
    let (shape, beta) = (&projector / 1.5, gradient.dot(&n));

    let got = interpreted(&example("ball"), "r_max", &[theta, phi], (&n * a).as_slice(), 1);
    assert_close(&got.c[..1], &[TAU.powf(1.5) * rho * cdf]);
    assert_order(&got, 0, &n * lambda, outer(&n) * slope);
    let score = projector * gradient + &n * (beta * (1.0 + slope) - slope * shape.trace() / 2.0);
    assert_order(&got, 1, score, outer(&n) * (curve * (beta - shape.trace() / 2.0)) - shape * lambda);
}

#[test]
fn a_uniform_planar_domain() {
    // Above the parabola y = x²/2, with q = 1 + x², κ = q^(−3/2) and d/ds = q^(−1/2) d/dx.
    let spec = parse(&spec_text(&["u", "u^2/2 + v"], "1", "u = [-2, 2]\nv = [0, 1]"));
    let (x, a) = (0.6f64, -0.3);
    let (q, [_, lambda, ..]) = (1.0 + x * x, mills(a));
    let (kappa, first, second) = (q.powf(-1.5), -3.0 * x / q.powi(3), (15.0 * x * x - 3.0) / q.powf(4.5));
    let (tangent, n) = (vector([1.0, x]) / q.sqrt(), vector([-x, 1.0]) / q.sqrt());
    let got = interpreted(&spec, "v_min", &[x], (n * a).as_slice(), 3);
    assert_close(&got.l[1..3], &[-kappa * lambda / 2.0, -kappa * kappa * lambda * (3.0 * a + lambda) / 8.0]);
    assert_close(&[tangent.dot(&Vector::from_vec(got.s[2].clone()))], &[-first * lambda / 2.0]);
    assert_close(
        &[got.c[3] / got.c[0]],
        &[-lambda * (kappa.powi(3) * (5.0 * a * a + 1.0) + 2.0 * second) / 16.0],
    );
}

#[test]
fn a_right_angled_corner() {
    let (c1, c2, normal) =
        (vector([2.0, 2.0, -1.0]) / 3.0, vector([-1.0, 2.0, 2.0]) / 3.0, vector([2.0, -1.0, 2.0]) / 3.0);
    let (w, [_, lambda1, slope1, _], [_, lambda2, slope2, _]) =
        (&c1 * 0.5 - &c2 * 1.2 + &normal * 0.3, mills(0.5), mills(-1.2));
    let got = interpreted(&example("square_r3"), "u_min,v_min", &[], w.as_slice(), 0);
    let hessian = outer(&c1) * slope1 + outer(&c2) * slope2 - outer(&normal);
    assert_order(&got, 0, c1 * lambda1 + c2 * lambda2 - normal * 0.3, hessian);
}

//! Far tails, sharp corners, high orders and high dimensions, against values found in other ways.

use std::f64::consts::{PI, TAU};

use approx::assert_relative_eq;
use conejet::check::coefficients_by_quadrature;
use conejet::geometry::Strata;
use conejet::program::{Coefficients, Evaluator, OffsetForm};
use conejet::runtime::gauss::legendre_on;
use conejet::runtime::lanes::half_line::half_line;
use nalgebra::{DMatrix, DVector, Matrix2, Vector2};
use serde::Deserialize;

use super::support::{parse, reference, scaled_error, spec_text};

fn evaluator(text: &str, stratum: &str, order: usize) -> Evaluator {
    let spec = parse(text);
    let strata = Strata::of(&spec).unwrap();
    Evaluator::new(&strata, &strata.named(stratum).unwrap(), OffsetForm::Any, order).unwrap()
}

/// A spec and a stratum, then rows of an offset, a field, an order, and the value of its first entry.
pub type Tail = (String, &'static str, Vec<(Vec<f64>, &'static str, usize, f64)>);

/// Where log Φ, its derivatives and the mass of an orthant underflow or cancel if they are computed plainly.
pub fn tails() -> [Tail; 3] {
    let ray = |density| spec_text(&["u"], density, "u = [0, 'inf']");
    let wedge = "u = [0, 'inf']\nv = [0, 'inf']\n[parameters]\nb = 0.5";
    [
        (
            ray("1"),
            "u_min",
            vec![
                (vec![-40.0], "L", 0, -803.6895034805),
                (vec![-40.0], "S", 0, 40.02496884721),
                (vec![-40.0], "H", 0, -0.9993773316214),
            ],
        ),
        (
            ray("1 + u"),
            "u_min",
            vec![
                (vec![-30.0], "L", 1, 0.03325966743368),
                (vec![-30.0], "S", 1, 0.00110377151189),
                (vec![-30.0], "H", 1, 7.309993015784e-5),
                (vec![-1e6], "L", 1, 1e-6),
                (vec![-1e6], "S", 1, 1e-12),
                (vec![-1e6], "H", 0, -0.999999999999),
            ],
        ),
        (
            spec_text(&["u + v*cos(b)", "v*sin(b)"], "1", wedge),
            "u_min,v_min",
            vec![
                (vec![0.0, 0.0], "L", 0, 0.5f64.ln()),
                (vec![-8.0, -2.0], "L", 0, -38.93439805191),
                (vec![-40.0, -10.0], "L", 0, -858.112160587),
            ],
        ),
    ]
}

#[test]
fn tails_keep_their_relative_accuracy() {
    for (text, stratum, rows) in tails() {
        let evaluator = evaluator(&text, stratum, 1);
        for (offset, field, n, want) in rows {
            let all = evaluator.coefficients(&[], &offset).unwrap();
            let got = match field {
                "L" => all.l[n],
                "S" => all.s[n][0],
                _ => all.h[n][0][0],
            };
            assert_relative_eq!(got, want, epsilon = 0.0, max_relative = 1e-11);
            assert!((-1.0..0.0).contains(&all.h[0][0][0]));
        }
    }
}

#[test]
fn curved_oblique_corners_stay_finite_a_million_widths_away() {
    let chart = ["u + v/2 + v*w/7", "v - w/3 + u^2/7", "w + u*v/7"];
    let text = spec_text(&chart, "2 + x1", "u = [0, 1]\nv = [0, 1]\nw = [0, 1]");
    for (stratum, at) in [("u_min,v_min,w_min", &[][..]), ("u_min,v_min", &[0.5])] {
        let evaluator = evaluator(&text, stratum, 3);
        let across = evaluator.coefficients(at, &[0.0; 3]).unwrap().frame.across;
        for (size, turn) in
            [40.0, 1e3, 1e6].into_iter().flat_map(|size| (0..40).map(move |turn| (size, turn)))
        {
            let part = |j: usize| {
                DVector::from_row_slice(&across[j]) * (f64::from(turn) * (0.9 + j as f64 * 0.77)).cos()
            };
            let offset = (0..across.len()).map(part).sum::<DVector<f64>>().normalize() * size;
            // A result that is not finite would be refused.
            let got = evaluator.coefficients(at, offset.as_slice()).unwrap();
            let spectrum = DMatrix::from_row_slice(3, 3, &got.h[0].concat()).symmetric_eigenvalues();
            let rounding = 1e-12 + 1e-15 * size;
            assert!(
                spectrum.min() >= -1.0 - rounding && spectrum.max() <= rounding,
                "{offset:?}: {spectrum:?}"
            );
        }
    }
}

/// A corner with curved faces, at the angle `a`.
pub fn bent_corner(degrees: u32) -> String {
    let chart = ["u + v*cos(a)", "v*sin(a) + (u + v*cos(a))^2/7"];
    spec_text(
        &chart,
        "exp(x1/2 + x2/3)",
        &format!("u = [0, 1]\nv = [0, 1]\n[parameters]\na = '{degrees}*pi/180'"),
    )
}

#[test]
fn orders_that_cancel_in_doubles_are_right_at_every_angle() {
    for degrees in [1, 10, 150, 170, 179] {
        let (text, name) = (bent_corner(degrees), "u_min,v_min");
        let (spec, evaluator) = (parse(&text), evaluator(&text, name, 6));
        let stratum = Strata::of(&spec).unwrap().named(name).unwrap();
        for offset in [[0.4, -0.6], [-1.0, 1.2]] {
            let got = evaluator.coefficients(&[], &offset).unwrap();
            let want = coefficients_by_quadrature(&spec, &stratum, &[], &offset, 6);
            assert_eq!(want.len(), 7);
            for (n, want) in want.iter().enumerate() {
                let error = scaled_error(&flattened(&got, n), &want.concat());
                assert!(error < 1e-10, "{degrees}°, {offset:?}: order {n} errs by {error:e}");
            }
        }
    }
}

/// On a uniform planar domain L₂ = −κ²λ(3a + λ)/8, so that far outside its second derivative is κ²/2.
#[test]
fn a_curved_face_keeps_its_digits_a_million_widths_away() {
    let text = spec_text(&["2*r*cos(t)", "r*sin(t)"], "1", "r = [0, 1]\nt = [0, '2*pi']");
    let spec = parse(&text);
    let strata = Strata::of(&spec).unwrap();
    let evaluator = Evaluator::new(&strata, &strata.named("r_max").unwrap(), OffsetForm::Frame, 4).unwrap();
    let (t, a) = (0.7f64, -1e6);
    let curvature = 2.0 / (4.0 * t.sin().powi(2) + t.cos().powi(2)).powf(1.5);
    let got = evaluator.coefficients(&[t], &[a]).unwrap();
    let normal = Vector2::from_row_slice(&got.frame.across[0]);
    let across = normal.dot(&(Matrix2::from_row_slice(&got.h[2].concat()) * normal));
    assert_relative_eq!(got.l[2], (curvature * a).powi(2) / 4.0, max_relative = 1e-10);
    // The entries that turn with the face are 1e12 times as large, and are rounded in R^d.
    assert_relative_eq!(across, curvature.powi(2) / 2.0, epsilon = 1e-3);
    assert_relative_eq!(
        normal.dot(&Vector2::from_row_slice(&got.s[2])),
        curvature.powi(2) * a / 2.0,
        max_relative = 1e-10
    );
    assert!(got.rounding.iter().all(|&loss| loss < 1e-11), "{:?}", got.rounding);
}

/// ∫_D p = area − perimeter·σ/√(2π) + (σ²/2) Σ (1/π + (1 − γ/π) cot γ), for ρ = 1 on a convex polygon.
#[test]
fn corners_and_edges_add_up_to_the_heat_content_of_a_polygon() {
    let triangle = spec_text(&["2*u - v", "v"], "1", "u = [0, 1]\nv = [0, '1 - u']");
    let quadrilateral = spec_text(&["u + v/2", "v"], "1", "u = [0, 2]\nv = [0, '1 + u/2']");
    let polygons = [
        (
            triangle,
            vec![([0.0, 0.0], "u_min,v_min"), ([2.0, 0.0], "v_min,v_max"), ([-1.0, 1.0], "u_min,v_max")],
        ),
        (
            quadrilateral,
            vec![
                ([0.0, 0.0], "u_min,v_min"),
                ([2.0, 0.0], "u_max,v_min"),
                ([3.0, 2.0], "u_max,v_max"),
                ([0.5, 1.0], "u_min,v_max"),
            ],
        ),
    ];
    let rule: Vec<_> = legendre_on(40, 0.0, 9.0).collect();
    for (text, vertices) in polygons {
        let (mut got, mut want) = (0.0, 0.0);
        for (i, (_, name)) in vertices.iter().enumerate() {
            let vertex = |step: usize| Vector2::from(vertices[(i + step) % vertices.len()].0);
            let angle: f64 = (vertex(1) - vertex(0)).angle(&(vertex(vertices.len() - 1) - vertex(0)));
            want += 0.5 * (1.0 / PI + (1.0 - angle / PI) / angle.tan());

            // What each edge lacks of p = 1, at each depth of the rule.
            let (mut normals, mut deficits) = (Vec::new(), Vec::new());
            for face in name.split(',') {
                let edge = evaluator(&text, face, 0);
                let normal =
                    Vector2::from_vec(edge.coefficients(&[0.3], &[0.0; 2]).unwrap().frame.across.remove(0));
                let deficit =
                    |a: f64| 1.0 - edge.coefficients(&[0.3], (a * normal).as_slice()).unwrap().c[0] / TAU;
                let deficit: Vec<f64> = rule.iter().map(|&(a, _)| deficit(a)).collect();
                let moment = |p: i32| {
                    rule.iter().zip(&deficit).map(|((a, w), lack)| w * a.powi(p) * lack).sum::<f64>()
                };
                assert_relative_eq!(moment(0), TAU.sqrt().recip(), epsilon = 1e-12);
                // At depth a, the corner shortens the edge by a·cot γ.
                got += moment(1) / angle.tan();
                normals.push(normal.transpose());
                deficits.push(deficit);
            }
            let (corner, from_depths) =
                (evaluator(&text, name, 0), Matrix2::from_rows(&normals).try_inverse().unwrap());
            for (&(a, first), one) in rule.iter().zip(&deficits[0]) {
                for (&(b, second), other) in rule.iter().zip(&deficits[1]) {
                    let offset = from_depths * Vector2::new(a, b);
                    let p = corner.coefficients(&[], offset.as_slice()).unwrap().c[0] / TAU;
                    got += first * second * from_depths.determinant().abs() * (p - 1.0 + one + other);
                }
            }
        }
        assert_relative_eq!(got, want, epsilon = 1e-10);
    }
}

/// C, L, S, H and Ṡ of order `n`, in a row.
fn flattened(got: &Coefficients, n: usize) -> Vec<f64> {
    [vec![got.c[n], got.l[n]], got.s[n].clone(), got.h[n].concat(), got.s_dot[n].clone()].concat()
}

#[test]
fn high_orders_match_quadrature_in_hundreds_of_digits() {
    #[derive(Deserialize)]
    struct Case {
        spec: String,
        stratum: String,
        at: Vec<f64>,
        offset: Vec<f64>,
        terms: Vec<Vec<f64>>,
    }
    for case in reference::<Case>("high_order.json") {
        let got = evaluator(&case.spec, &case.stratum, case.terms.len() - 1)
            .coefficients(&case.at, &case.offset)
            .unwrap();
        for (n, want) in case.terms.iter().enumerate() {
            let got = flattened(&got, n);
            let error = scaled_error(&got[..1], &want[..1]).max(scaled_error(&got[1..], &want[1..]));
            assert!(error < 1e-12, "order {n} errs by {error:e} on {}", case.spec);
        }
    }
}

/// Compares L, S and H with closed forms, and Ṡ with (n − 1)Sₙ − Hₙw.
fn assert_terms(got: &Coefficients, offset: &DVector<f64>, want: [(f64, DVector<f64>, DMatrix<f64>); 3]) {
    for (n, (l, s, h)) in want.into_iter().enumerate() {
        let s_dot = (n as f64 - 1.0) * &s - &h * offset;
        let want = [&[l], s.as_slice(), h.as_slice(), s_dot.as_slice()].concat();
        let error = scaled_error(&flattened(got, n)[1..], &want);
        assert!(error < 1e-12, "order {n} errs by {error:e}");
    }
}

/// log Φ(a), then λ and its first three derivatives.
fn log_cdf_derivatives(a: f64) -> [f64; 5] {
    let law = half_line(a, &mut []);
    let (lambda, mean) = (law.mills, a + law.mills);
    let first = -lambda * mean;
    let second = -first * mean - lambda * (1.0 + first);
    [
        law.mass.ln() + law.exponent,
        lambda,
        first,
        second,
        -second * (mean + lambda) - 2.0 * first * (1.0 + first),
    ]
}

/// The unit sphere of dimension `m` in polar angles, their ranges, and a point.
fn sphere(m: usize) -> (Vec<String>, String, Vec<f64>) {
    let sines = |count: usize| (0..count).map(|i| format!("sin(t{i})*")).collect::<String>();
    let chart = (0..m).map(|i| format!("{}cos(t{i})", sines(i))).chain([sines(m) + "1"]).collect();
    let ranges = (0..m).map(|i| format!("t{i} = [0, '{}*pi']\n", if i + 1 == m { 2 } else { 1 })).collect();
    (chart, ranges, (0..m).map(|i| 0.9 + 0.13 * i as f64).collect())
}

fn spec_of(chart: &[String], density: &str, ranges: &str) -> String {
    spec_text(&chart.iter().map(String::as_str).collect::<Vec<_>>(), density, ranges)
}

/// p is a noncentral χ² distribution function, and the expansion of its Bessel function gives
/// p = Φ − σhφ − σ²h(h + 1)aφ/2 + .., with h = (d − 1)/2.
#[test]
fn the_boundary_of_the_ten_ball_matches_the_noncentral_chi_square() {
    let (chart, ranges, at) = sphere(9);
    let chart: Vec<String> = chart.iter().map(|x| format!("r*{x}")).collect();
    let evaluator = evaluator(&spec_of(&chart, "1", &format!("r = [0, 1]\n{ranges}")), "r_max", 2);
    let inward = -DVector::from_vec(evaluator.coefficients(&at, &[0.0; 10]).unwrap().x);
    let (a, h, k) = (-0.7, 4.5, 4.5 * 5.5 / 2.0);
    let [log_cdf, l0, l1, l2, _] = log_cdf_derivatives(a);
    // Each Lₙ with two derivatives in a.
    let l = [
        [log_cdf + 5.0 * TAU.ln(), l0, l1],
        [-h * l0, -h * l1, -h * l2],
        [
            -k * a * l0 - h * h * l0 * l0 / 2.0,
            -k * (l0 + a * l1) - h * h * l0 * l1,
            -k * (2.0 * l1 + a * l2) - h * h * (l1 * l1 + l0 * l2),
        ],
    ];
    let (radial, offset) = (&inward * inward.transpose(), a * &inward);
    let turning = [0.0, -l[0][1], -l[1][1] - a * l[0][1]];
    let term = |n: usize| {
        (l[n][0], l[n][1] * &inward, l[n][2] * &radial + turning[n] * (DMatrix::identity(10, 10) - &radial))
    };
    assert_terms(&evaluator.coefficients(&at, offset.as_slice()).unwrap(), &offset, [0, 1, 2].map(term));
}

/// At radius r = 1 + σa in the sphere's own subspace, the Bessel function's expansion gives
/// log p = const − ‖w‖²/2 − (m/2) log r − m(m − 2)σ²/8r + ...
#[test]
fn the_ten_sphere_turned_into_a_hundred_dimensions_matches_the_bessel_function() {
    let (unit, ranges, at) = sphere(10);
    let turn =
        DMatrix::from_fn(100, 11, |i, j| ((i * i + 7 * i * j + 3 * j * j) as f64 + 0.5).sin()).qr().q();
    let entry =
        |i: usize| (0..11).map(|j| format!("({})*{}", turn[(i, j)], unit[j])).collect::<Vec<_>>().join(" + ");
    let evaluator =
        evaluator(&spec_of(&(0..100).map(entry).collect::<Vec<_>>(), "1", &ranges), "interior", 2);
    let outward = DVector::from_vec(evaluator.coefficients(&at, &[0.0; 100]).unwrap().x);
    let (radial, inside) = (&outward * outward.transpose(), &turn * turn.transpose());
    let (tangent, outside) = (&inside - &radial, DMatrix::identity(100, 100) - &inside);
    let (a, h) = (0.6, 5.0);
    let offset = a * &outward + &outside * DVector::from_fn(100, |i, _| 0.2 * (i as f64).cos());
    let want = [
        (h * TAU.ln() - offset.norm_squared() / 2.0, -&offset, -&radial - outside),
        (-h * a, -h * &outward, -a * &tangent),
        (h * a * a / 2.0 - h * (h - 1.0) / 2.0, h * a * &outward, h * radial + (a * a - h) * tangent),
    ];
    assert_terms(&evaluator.coefficients(&at, offset.as_slice()).unwrap(), &offset, want);
}

/// The faces are independent, so L₂ = E(Στ)² = (Σ means)² + Σ variances.
#[test]
fn a_vertex_of_the_twenty_cube_matches_its_closed_form() {
    let names: Vec<String> = (0..20).map(|i| format!("u{i}")).collect();
    let ranges: String = names.iter().map(|name| format!("{name} = [0, 1]\n")).collect();
    let density = format!("1 + ({})^2", (1..=20).map(|i| format!("x{i}")).collect::<Vec<_>>().join(" + "));
    let evaluator = evaluator(&spec_of(&names, &density, &ranges), &(names.join("_min,") + "_min"), 2);
    let offset = DVector::from_fn(20, |i, _| 1.5 * (i as f64).sin());
    let [log_cdf, l0, l1, l2, l3] = [0, 1, 2, 3, 4].map(|k| offset.map(|a| log_cdf_derivatives(a)[k]));
    let (mean, variances) = ((&offset + &l0).sum(), l1.add_scalar(1.0));
    let want = [
        (10.0 * TAU.ln() + log_cdf.sum(), l0, DMatrix::from_diagonal(&l1)),
        (0.0, DVector::zeros(20), DMatrix::zeros(20, 20)),
        (
            mean * mean + variances.sum(),
            2.0 * mean * &variances + &l2,
            2.0 * &variances * variances.transpose() + DMatrix::from_diagonal(&(2.0 * mean * l2 + l3)),
        ),
    ];
    assert_terms(&evaluator.coefficients(&[], offset.as_slice()).unwrap(), &offset, want);
}

//! The check's own quadrature under constraints, against reference values and closed forms.

use std::f64::consts::{PI, TAU};

use conejet::Spec;
use conejet::check::{coefficients_by_quadrature, fields_by_quadrature};
use conejet::geometry::Strata;

use super::cut;
use crate::suite::support::{example, field_cases, parse, point_cases, scaled_error, spec_text};

#[test]
fn local_quadrature_reproduces_the_reference_points() {
    for case in point_cases() {
        let spec = case.load();
        let stratum = Strata::of(&spec).unwrap().named(&case.stratum).unwrap();
        let got =
            coefficients_by_quadrature(&spec, &stratum, &case.free_values(&spec), &case.offset, case.order);
        let error = case.error(&got);
        assert!(error < 1e-10, "{} {} {:?}: {error:e}", case.spec, case.stratum, case.offset);
    }
}

/// A half-plane, whose series ends at order 0. As it is written, terms above 30⁷ have to cancel at order 7.
#[test]
fn local_quadrature_solves_constraints_with_more_bits() {
    let spec = parse(&cut(3, &["exp(30*(x2 - x1/3)) >= 1", "exp(x3 - x1) = 1"]));
    let stratum = Strata::of(&spec).unwrap().named("a").unwrap();
    let got = coefficients_by_quadrature(&spec, &stratum, &[0.3, 0.1, 0.3], &[0.2, -0.5, 0.4], 7);
    assert!(got[7].concat().iter().all(|entry| entry.abs() < 1e-10), "{:?}", got[7]);
}

#[test]
fn whole_quadrature_reproduces_the_fields_of_the_charted_twins() {
    let twins = ["ellipse", "solid_ellipse", "solid_ellipsoid", "torus"];
    let cases: Vec<_> = field_cases().into_iter().filter(|case| twins.contains(&&case.spec[..])).collect();
    assert_eq!(cases.len(), 12);
    for case in cases {
        let (spec, sigma) = (example(&format!("implicit_{}", case.spec)), case.sigma);
        let got = fields_by_quadrature(&spec, &case.y, sigma).unwrap();
        let scaled = |values: &[f64], unit: f64| values.iter().map(|value| value * unit).collect::<Vec<_>>();
        let want = [
            vec![case.log_density],
            scaled(&case.score, sigma),
            scaled(&case.hessian.concat(), sigma * sigma),
            scaled(&case.score_dot, sigma * sigma),
        ];
        let error = got.iter().zip(&want).map(|(got, want)| scaled_error(got, want)).fold(0.0, f64::max);
        assert!(error < 1e-6, "{} at {:?}: {error:e}", case.spec, case.y);
    }
}

/// The mass of a support, from how far `normalize` lowers L_0.
fn mass(text: &str) -> f64 {
    let leading = |spec: Spec| {
        let stratum = Strata::of(&spec).unwrap().named("interior").unwrap();
        let at = &stratum.found.as_ref().unwrap().points[0];
        coefficients_by_quadrature(&spec, &stratum, at, &vec![0.0; spec.ambient()], 0)[0][1][0]
    };
    (leading(parse(text)) - leading(parse(&text.replace("density", "normalize = true\ndensity")))).exp()
}

#[track_caller]
fn assert_masses(cases: &[(String, f64)]) {
    for (text, want) in cases {
        let error = mass(text) / want - 1.0;
        assert!(error.abs() < 1e-7, "{text}: {error:e}");
    }
}

const BALL: &str = "sum(x[i]^2, i) <= 1";

#[test]
fn whole_quadrature_finds_masses() {
    let sphere = |constraint: &str| {
        let rest = format!("a = [0, 'pi']\nb = [0, '2*pi']\n[constraints]\nrim = {constraint:?}");
        spec_text(&["sin(a)*sin(b)", "cos(a)", "sin(a)*cos(b)"], "1", &rest)
    };
    let normal = |text: String| text.replace("\"1\"", "'exp(-sum(x[i]^2, i)/2)'");
    assert_masses(&[
        (cut(1, &["x1^3 = x1"]), 3.0),
        (example("lens").source, TAU / 3.0 - 0.75f64.sqrt()),
        // Γ(1/4)²/(2√π).
        (example("squircle").source, 3.708149354602744),
        (cut(2, &["abs(x1) + abs(x2) <= 1"]), 2.0),
        (cut(2, &["x1^2 + x2^2 = 1e-12"]), TAU * 1e-6),
        (cut(2, &["(x1 - 3000)^2 + x2^2 <= 1e6"]), PI * 1e6),
        // The hole is far smaller than the gaps between any nodes.
        (cut(2, &[BALL, "(x1 - 0.3)^2 + (x2 - 0.2)^2 >= 1e-6"]), PI * (1.0 - 1e-6)),
        (cut(2, &["(x1^2 + x2^2 - 1)*((x1 - 50)^2 + x2^2 - 4) <= 0"]), 5.0 * PI),
        (normal(cut(2, &["x2 >= 0", "x1 >= x2"])), TAU / 8.0),
        (normal(cut(2, &["x1 + x2 = 0"])), TAU.sqrt()),
        (cut(3, &["x3 = 0", BALL]), PI),
        (cut(3, &["sum(x[i]^2, i) = 1", "x1 + x2 + x3 = 1"]), TAU * (2.0f64 / 3.0).sqrt()),
        (cut(3, &["x[i] >= 0", "sum(x[i], i) <= 1"]), 1.0 / 6.0),
        (cut(3, &["x1^2 + x2^2 <= 1", "x1^2 + x3^2 <= 1"]), 16.0 / 3.0),
        (sphere("x3 >= 1/2"), PI),
        (sphere("x3 = 1/2"), PI * 3f64.sqrt()),
    ]);
}

#[test]
#[ignore = "takes some seconds for each mass"]
fn whole_quadrature_finds_costly_masses() {
    assert_masses(&[
        (example("quadric").source, 4.0 / 3.0 * PI / 2.5f64.sqrt()),
        (example("implicit_torus").source, TAU * TAU * 1.6),
    ]);
}

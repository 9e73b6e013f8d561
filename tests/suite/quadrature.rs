//! The check's own quadrature, against the reference values.

use conejet::check::coefficients_by_quadrature;
use conejet::geometry::Strata;

use super::support::{coefficient_cases, parse, spec_text};

#[test]
fn it_reproduces_the_reference_values_near_the_support() {
    for case in coefficient_cases().iter().filter(|case| case.group != "tail") {
        let spec = case.load();
        let stratum = Strata::of(&spec).unwrap().named(&case.stratum).unwrap();
        let got =
            coefficients_by_quadrature(&spec, &stratum, &case.free_values(&spec), &case.offset, case.order);
        let error = case.error(&got);
        assert!(error < 1e-9, "{} {} {:?}: {error:e}", case.spec, case.stratum, case.offset);
    }
}

#[test]
fn it_finds_masses_that_are_narrow_far_or_tiny() {
    use std::f64::consts::{PI, TAU};
    // L_0 inside a solid is the logarithm of (2π)^(d/2) times the normalised density.
    let log_mass = |chart: &[&str], density: &str, ranges: &str, at: &[f64], log_density: f64| {
        let spec = parse(
            &spec_text(chart, density, ranges).replace("[coordinates]", "normalize = true\n[coordinates]"),
        );
        let stratum = Strata::of(&spec).unwrap().named("interior").unwrap();
        let terms = coefficients_by_quadrature(&spec, &stratum, at, &vec![0.0; at.len()], 0);
        log_density + 0.5 * at.len() as f64 * TAU.ln() - terms[0][1][0]
    };
    let (funnel, plane) = ("exp(-a^2/18 - b^2/(2*exp(a)) - a/2)", "a = ['-inf', 'inf']\nb = ['-inf', 'inf']");
    for (got, want) in [
        (log_mass(&["a", "b"], funnel, plane, &[0.0, 0.0], 0.0), (6.0 * PI).ln()),
        (
            log_mass(&["u"], "1/cosh(u) + 1/cosh(u - 1e6)", "u = [0, 'inf']", &[1.0], -1f64.cosh().ln()),
            (1.5 * PI).ln(),
        ),
        (log_mass(&["u"], "1 + 1e6*exp(-(1e6*(u - 0.3))^2)", "u = [0, 1]", &[0.7], 0.0), PI.sqrt().ln_1p()),
        (log_mass(&["u"], "exp(-2000*u)", "u = [1, 'inf']", &[1.5], -3000.0), -2000.0 - 2000f64.ln()),
    ] {
        assert!((got - want).abs() < 1e-9, "{got} is not {want}");
    }
}

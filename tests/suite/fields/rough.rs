//! Densities and charts that are not smooth, and what defeats a series.

use std::f64::consts::{PI, TAU};

use approx::assert_relative_eq;
use conejet::program::field::total_mass;

use super::*;
use crate::suite::support::{Scratch, conejet, example};

#[test]
fn densities_may_vanish_jump_or_be_infinite() {
    let points: [&[f64]; 4] = [&[0.0], &[0.002], &[-0.01], &[1.0]];
    let ramp = spec_text(&["u"], "u", "u = [0, 1]");
    assert_same(&parse(&ramp), &ramp, &points);
    assert_same(
        &support(&["u"], "u^(-1/2)", "u = [0, 1]"),
        &spec_text(&["s^2"], "2", "s = [0, 1]").replace("[coord", "measure = 'coordinates'\n[coord"),
        &points,
    );
    let arcsine =
        spec_text(&["sin(s)^2"], "2", "s = [0, 'pi/2']").replace("[coord", "measure = 'coordinates'\n[coord");
    assert_same(&support(&["u"], "1/sqrt(u*(1 - u))", "u = [0, 1]"), &arcsine, &points);
    let steps =
        component("low", &["u"], "1", "u = [0, 0.3]") + &component("high", &["u"], "3", "u = [0.3, 1]");
    assert_same(&support(&["u"], "2 + sign(u - 0.3)", "u = [0, 1]"), &steps, &[&[0.3], &[0.3021]]);
}

#[test]
fn a_narrow_bump_is_not_missed() {
    let spec = support(&["u"], "1 + exp(-((u - 0.3137)/1e-6)^2)", "u = [-4, 5]");
    let bump = component("flat", &["u"], "1", "u = [-4, 5]")
        + &component("bump", &["0.3137 + s/1e6"], "exp(-s^2)", "s = [-8, 8]");
    assert_same(&spec, &bump, &[&[0.3137], &[0.3175], &[0.4]]);
    assert_relative_eq!(total_mass(&spec).unwrap().unwrap(), 9.0 + 1e-6 * PI.sqrt(), max_relative = 1e-12);
}

#[test]
fn a_bump_far_narrower_than_any_rule_is_found() {
    for (bump, area) in [
        ("exp(-((u - 0.3137)*1e10)^2)", PI.sqrt()),
        ("exp(-1e20*(u - 0.3137)*(u - 0.3137))", PI.sqrt()),
        ("1/(1 + 1e20*(u - 0.3137)^2)", PI),
    ] {
        let got = at(&support(&["u"], &format!("1 + 1e4*{bump}"), "u = [-4, 5]"), &[0.3137], 0.01);
        assert_relative_eq!(got[0][0], (1e-6 * area / (TAU.sqrt() * 0.01)).ln_1p(), max_relative = 1e-4);
    }
}

#[test]
fn singular_charts_agree_with_regular_ones() {
    let bounds = "u = [-1, 1]\nv = ['-sqrt(1 - u^2)', 'sqrt(1 - u^2)']";
    let graph = support(&["u", "v", "sqrt(1 - u^2 - v^2)"], "1", bounds);
    let cap = support(&["sin(a)*cos(t)", "sin(a)*sin(t)", "cos(a)"], "1", "a = [0, 'pi/2']\nt = [0, '2*pi']");
    assert_close(&at(&graph, &[0.6, 0.8, 0.0], 0.02), &at(&cap, &[0.6, 0.8, 0.0], 0.02), 0.01);
    let rational = support(&["2*u/(1 + u^2)", "(u^2 - 1)/(1 + u^2)"], "1", "u = ['-inf', 'inf']");
    assert_same(&rational, &spec_text(&CIRCLE, "1", "t = [0, '2*pi']"), &[&[0.0, 1.0], &[0.6, 0.8]]);
}

#[test]
fn a_cube_of_many_dimensions_has_series_but_no_quadrature() {
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let spec = support(&names, "1 + a*b", &names.map(|name| format!("{name} = [0, 1]\n")).concat());
    assert_eq!(total_mass(&spec), Ok(None));
    assert_relative_eq!(
        at(&spec, &[0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 1.0], 1e-3)[0][0],
        0.625f64.ln(),
        epsilon = 1e-9
    );
    let wide = at_with(&mixture(&spec, None).unwrap(), &[0.5; 8], 0.5, Method::Auto);
    assert!(!wide.converged && wide.cause == Some(Cause::Dimension) && wide.log_density().is_finite());
}

#[test]
fn an_end_that_is_only_locally_nearest_does_not_hide_the_rest() {
    let helix = example("helix");
    assert_same(&helix, &helix.source, &[&[-6.0, -4.4, 0.26], &[3.0, -4.8, 3.7], &[-24.9, -9.3, -27.1]]);
}

#[test]
fn a_series_whose_last_terms_vanish_is_not_trusted() {
    let flat = spec_text(&["u"], "1 + u^8", "u = [-1, 1]");
    let got = at(&parse(&flat), &[0.0], 0.05);
    assert_relative_eq!(got[2][0], 840.0 * 0.05f64.powi(8), max_relative = 1e-3);
}

#[test]
fn a_series_is_not_trusted_where_the_whole_support_is_a_speck() {
    for (chart, y) in [(&["u", "v"][..], &[0.5, 0.5][..]), (&["u", "v", "0"], &[0.5, 0.5, 0.0])] {
        let (spec, sigma) = (&support(chart, "1", "u = [0, 1]\nv = [0, 1]"), 1e14);
        let want = -(y.len() as f64) * (TAU.sqrt() * sigma).ln();
        assert_relative_eq!(at(spec, y, sigma)[0][0], want, max_relative = 1e-12);
        assert!(!at_with(&mixture(spec, None).unwrap(), y, sigma, Method::Expansion).converged);
    }
}

#[test]
fn a_steep_density_moves_the_posterior_out_of_a_series_reach() {
    let toward_a_face = spec_text(&["u"], "exp(-60*u)", "u = [0, 1]");
    let (spec, judge) = (parse(&toward_a_face), Judge::new(&parse(&toward_a_face)));
    for (sigma, depth) in [0.01, 0.03, 0.1].into_iter().flat_map(|sigma| (5..10).map(move |x| (sigma, x))) {
        let y = [f64::from(depth) * sigma];
        let error = error(&at(&spec, &y, sigma), &judge.fields(&y, sigma).0, sigma, 1e-13);
        assert!(error < 1e-6, "{y:?}, σ = {sigma}: {error:e}");
    }
    // Flat around y, with nearly all of the posterior at the far end.
    let hidden = support(&["u"], "exp(600*(u*u*u*u)^5)", "u = [-0.5, 1]");
    assert_relative_eq!(at(&hidden, &[0.0], 0.033)[1][0], 1.0 / 0.033, max_relative = 1e-3);
}

#[test]
fn terms_that_are_tiny_but_still_growing_are_not_trusted() {
    // The measure is uniform on an interval, in a coordinate that bends near its lower end.
    let spec = support(&["u + 0.0366*exp(-(13.9*u + 0.771)^2)"], "1", "u = [0, 1]");
    let (judge, end) = (Judge::new(&spec), 0.0366 * f64::exp(-0.771 * 0.771));
    for (sigma, tenths) in [0.003, 0.0037].into_iter().flat_map(|sigma| (60..90).map(move |x| (sigma, x))) {
        let y = [end + f64::from(tenths) / 10.0 * sigma];
        let fields = at_with(&mixture(&spec, None).unwrap(), &y, sigma, Method::Expansion);
        let error = error(&scaled(&fields, sigma), &judge.fields(&y, sigma).0, sigma, 0.0);
        assert!(error < fields.error_estimate + 1e-9, "{y:?}, σ = {sigma}: {error:e} {fields:?}");
    }
}

#[test]
fn a_point_that_cannot_be_resolved_is_marked() {
    let spec = Scratch::default();
    let path = spec
        .write("step.toml", spec_text(&["u", "v"], "2 + sign(u^2 + v^2 - 1/2)", "u = [0, 1]\nv = [0, 1]"));
    let run = conejet(&[
        "eval",
        &path,
        "--y",
        "0.5,0.5",
        "--sigma",
        "0.1",
        "--format",
        "json",
        "--method",
        "expansion",
    ]);
    assert_eq!(run.status, 1, "{run:?}");
    let result: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert!(result["converged"] == false && result["error_estimate"].as_f64().unwrap() > 1e-6);
    assert!(result["cause"].as_str().is_some_and(|cause| run.stderr.contains(cause)), "{run:?}");
}

/// Regrouping this series meets a factor that turns out to be a constant.
#[test]
fn a_sphere_of_five_dimensions_has_its_series() {
    let names = ["a", "b", "c", "d", "e"];
    let sines = |count: usize| names[..count].iter().map(|name| format!("*sin({name})")).collect::<String>();
    let chart: Vec<_> =
        (0..5).map(|i| format!("cos({}){}", names[i], sines(i))).chain([format!("1{}", sines(5))]).collect();
    let ranges = names.map(|name| format!("{name} = [1, 2]\n")).concat();
    let spec = support(&chart.iter().map(String::as_str).collect::<Vec<_>>(), "1", &ranges);
    let fields =
        at_with(&mixture(&spec, None).unwrap(), &[0.0, 0.0, 0.0, 0.0, 0.0, 1.0], 1e-3, Method::Expansion);
    // From the Bessel function of order 2, log p is 15σ²/8 below that of a plane.
    assert_relative_eq!(fields.log_density(), -(TAU.sqrt() * 1e-3).ln() - 15e-6 / 8.0, epsilon = 1e-9);
}

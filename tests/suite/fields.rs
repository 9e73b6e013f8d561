//! The true fields at any point: reference values, seeded points, closed forms and awkward supports.

use std::f64::consts::{PI, TAU};

use approx::assert_relative_eq;
use conejet::program::field::{Sampler, mixture, total_mass};
use conejet::runtime::field::{Fields, Method, Mixture, Options, Points};
use conejet::runtime::probe::{distance, norm};
use conejet::runtime::simd::Instructions;
use conejet::spec::Spec;
use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::judge::{Judge, Scaled};
use super::support::{FieldCase, Scratch, conejet, example, example_names, field_cases, parse, spec_text};

const CIRCLE: [&str; 2] = ["cos(t)", "sin(t)"];
const POLAR: [&str; 2] = ["r*cos(t)", "r*sin(t)"];

fn at_with(mixture: &Mixture, y: &[f64], sigma: f64, method: Method) -> Fields {
    mixture.evaluate(Points::new(y, &[sigma]), Options { method, ..Options::default() }).unwrap().remove(0)
}

/// The fields with default settings, which must have converged.
#[track_caller]
fn at(spec: &Spec, y: &[f64], sigma: f64) -> Scaled {
    let fields = at_with(&mixture(spec, None).unwrap(), y, sigma, Method::Auto);
    assert!(fields.converged, "{y:?}, σ = {sigma}: {fields:?}");
    scaled(&fields, sigma)
}

fn support(chart: &[&str], density: &str, coordinates: &str) -> Spec {
    parse(&spec_text(chart, density, coordinates))
}

fn in_units(unscaled: Scaled, sigma: f64) -> Scaled {
    let mut powers = [0, 1, 2, 2].into_iter();
    unscaled.map(|values| {
        let unit = sigma.powi(powers.next().unwrap());
        values.iter().map(|value| value * unit).collect()
    })
}

fn scaled(x: &Fields, sigma: f64) -> Scaled {
    in_units(
        [vec![x.log_density()], x.score().collect(), x.hessian().collect(), x.score_dot().collect()],
        sigma,
    )
}

fn wanted(case: &FieldCase) -> Scaled {
    in_units(
        [vec![case.log_density], case.score.clone(), case.hessian.concat(), case.score_dot.clone()],
        case.sigma,
    )
}

/// The error that the tolerance refers to, after allowing `noise` in the wanted values. `resolution` is σ/D.
fn error(got: &Scaled, want: &Scaled, resolution: f64, noise: f64) -> f64 {
    let score = norm(&want[1]).max(resolution);
    let floors = [1.0, score, resolution * resolution, score];
    let errors = (0..4).map(|i| (distance(&got[i], &want[i]) - noise) / norm(&want[i]).max(floors[i]));
    errors.fold(0.0, |worst, error| if error.is_nan() { f64::INFINITY } else { worst.max(error) })
}

#[track_caller]
fn assert_close(got: &Scaled, want: &Scaled, resolution: f64) {
    assert!(error(got, want, resolution, 0.0) < 1e-6, "{got:?}\nis not\n{want:?}");
}

#[test]
fn every_reference_case_is_matched_by_default_and_by_quadrature() {
    let cases = field_cases();
    assert_eq!(cases.len(), 108);
    cases.par_chunk_by(|a, b| a.spec == b.spec).for_each(|group| {
        let mixture = mixture(&example(&group[0].spec), None).unwrap();
        for (case, method) in group.iter().flat_map(|case| [(case, Method::Auto), (case, Method::Quadrature)])
        {
            let fields = at_with(&mixture, &case.y, case.sigma, method);
            let error =
                error(&scaled(&fields, case.sigma), &wanted(case), mixture.resolution(case.sigma), 0.0);
            assert!(
                fields.converged && error <= fields.error_estimate + 1e-10,
                "{case:?}: {error:e} {fields:?}"
            );
        }
    });
}

#[test]
fn the_series_of_order_four_converges_as_the_fifth_power() {
    let is_near_a_face = |name: &str| ["edge", "corner", "transition"].iter().any(|kind| name.contains(kind));
    let mut cases = field_cases();
    cases.retain(|case| is_near_a_face(case.series.as_ref().unwrap()));
    assert_eq!(cases.len(), 48);
    for series in cases.chunks(3) {
        let mixture = mixture(&example(&series[0].spec), Some(4)).unwrap();
        let error = |case: &FieldCase| {
            let got = scaled(&at_with(&mixture, &case.y, case.sigma, Method::Expansion), case.sigma);
            distance(&got.concat(), &wanted(case).concat())
        };
        let [coarse, fine] = [error(&series[1]), error(&series[2])];
        assert!(fine < coarse / 2f64.powf(4.5) + 1e-12, "{:?}: {coarse:e}, then {fine:e}", series[0].series);
    }
}

/// `count` points from p_σ, and a tenth as many up to 1000σ away, with σ log-uniform from 1e-4 to 10.
fn seeded_points(spec: &Spec, count: usize) -> (Vec<f64>, Vec<f64>) {
    let (sampler, mut random) = (Sampler::new(spec).unwrap(), Pcg64::seed_from_u64(6));
    let (mut points, mut sigmas) = (Vec::new(), Vec::new());
    for index in 0..count + count.div_ceil(10) {
        let (x, sigma) = (sampler.draw(&mut random).unwrap(), 10f64.powf(random.random_range(-4.0..1.0)));
        let z: Vec<f64> = x.iter().map(|_| random.sample(StandardNormal)).collect();
        let stretch = if index < count { 1.0 } else { 10f64.powf(random.random_range(0.5..3.0)) / norm(&z) };
        points.extend(x.iter().zip(z).map(|(x, z)| x + sigma * stretch * z));
        sigmas.push(sigma);
    }
    (points, sigmas)
}

/// `FIELD_POINTS` sets the points for each example, and `FIELD_EXAMPLES` chooses among them.
#[test]
fn seeded_points_agree_with_a_separate_rule() {
    let count = std::env::var("FIELD_POINTS").map_or(10, |text| text.parse().unwrap());
    let chosen = std::env::var("FIELD_EXAMPLES").map(|text| text.split(',').map(String::from).collect());
    let judge_example = |name: &String| {
        let spec = example(name);
        let (mixture, judge, (y, sigma)) =
            (mixture(&spec, None).unwrap(), Judge::new(&spec), seeded_points(&spec, count));
        let all = mixture.evaluate(Points::new(&y, &sigma), Options::default()).unwrap();
        let judge_point = |((fields, y), &sigma): ((&Fields, &[f64]), &f64)| {
            let (want, noise) = judge.fields(y, sigma);
            let error = error(&scaled(fields, sigma), &want, mixture.resolution(sigma), noise);
            if !fields.converged || error > 1e-6 {
                let estimate = fields.error_estimate;
                println!("{name} at {y:?}, σ = {sigma}: error {error:.1e}, estimate {estimate:.1e}");
            }
            fields.converged.then_some(error)
        };
        let points = all.par_iter().zip(y.par_chunks(spec.ambient())).zip(&sigma);
        let errors: Vec<_> = points.filter_map(judge_point).collect();
        let (marked, wrong) = (all.len() - errors.len(), errors.iter().filter(|&&x| x > 1e-6).count());
        let worst = errors.into_iter().fold(0.0, f64::max);
        println!("{name}: {} points, {marked} marked, {wrong} wrong, largest error {worst:.1e}", all.len());
        wrong == 0 && marked * 1000 < all.len()
    };
    let verdicts: Vec<_> = chosen.unwrap_or_else(|_| example_names()).iter().map(judge_example).collect();
    assert!(!verdicts.contains(&false));
}

#[test]
fn the_separate_rule_matches_the_reference_cases() {
    field_cases().par_iter().for_each(|case| {
        let (got, noise) = Judge::new(&example(&case.spec)).fields(&case.y, case.sigma);
        let error = error(&got, &wanted(case), case.sigma / 40.0, noise);
        assert!(error < 1e-8, "{case:?}: {error:e}");
    });
}

/// Deep inside, blurring leaves an affine density as it is. σ²H is then about 1e-9.
#[test]
fn a_small_hessian_keeps_its_digits_at_poles_and_seams() {
    let disk = [[0.0, 0.0], [1e-4, -2e-4], [0.7, 0.0], [-0.3, 0.4]].map(Vec::from);
    let ball = [[0.0; 3], [0.0, 0.0, 1.0], [1e-4, 2e-4, -0.6], [0.5, 0.0, 0.2]].map(Vec::from);
    for (name, slope, points) in [("disk", vec![0.5, 0.0], disk), ("ball", vec![0.0, 0.0, 1.0 / 3.0], ball)] {
        let mixture = mixture(&example(name), None).unwrap();
        for (y, method) in points.iter().flat_map(|y| [(y, Method::Auto), (y, Method::Quadrature)]) {
            let density = 1.0 + conejet::runtime::probe::dot(&slope, y);
            let score: Vec<_> = slope.iter().map(|slope| slope / density).collect();
            let hessian = score.iter().flat_map(|a| score.iter().map(move |b| -a * b)).collect();
            let want = in_units([vec![density.ln()], score.clone(), hessian, vec![0.0; y.len()]], 1e-4);
            let fields = at_with(&mixture, y, 1e-4, method);
            assert!(fields.converged, "{name} at {y:?}: {fields:?}");
            assert_close(&scaled(&fields, 1e-4), &want, 1e-4 / 3.0);
        }
    }
}

/// Compares `spec` with the judge on `smooth`, which is the same measure in pieces that hide nothing.
#[track_caller]
fn assert_same(spec: &Spec, smooth: &str, points: &[&[f64]]) {
    let judge = Judge::new(&parse(smooth));
    for (y, sigma) in points.iter().flat_map(|y| [0.3, 0.02, 1e-3].map(|sigma| (y, sigma))) {
        let error = error(&at(spec, y, sigma), &judge.fields(y, sigma).0, sigma / 3.0, 1e-12);
        assert!(error < 1e-6, "{y:?}, σ = {sigma}: {error:e}");
    }
}

fn component(name: &str, chart: &[&str], density: &str, coordinates: &str) -> String {
    format!(
        "[[component]]\nname = {name:?}\nchart = {chart:?}\ndensity = {density:?}\ncoordinates = {{ {coordinates} }}\n"
    )
}

#[test]
fn a_seam_where_the_density_jumps_is_not_glued() {
    let got = at(&support(&CIRCLE, "1 + t", "t = [0, '2*pi']"), &[1.0, 0.0], 0.02);
    assert!((got[1][1] + 0.600).abs() < 5e-4, "{got:?}");
}

#[test]
fn components_that_touch_have_no_boundary_between_them() {
    let rectangles = [("foot", "u = [0, 2], v = [0, 1]"), ("leg", "u = [0, 1], v = [1, 3]")];
    let spec = parse(&rectangles.map(|(name, ranges)| component(name, &["u", "v"], "1", ranges)).concat());
    for sigma in [0.05, 0.01, 0.003] {
        assert_close(
            &at(&spec, &[0.5, 1.0], sigma),
            &[vec![0.0], vec![0.0; 2], vec![0.0; 4], vec![0.0; 2]],
            sigma / 3.6,
        );
    }
}

#[test]
fn both_faces_of_a_thin_strip_count() {
    let got = at(&support(&["u", "v"], "1", "u = [0, 4]\nv = [0, 0.05]"), &[2.0, 0.0], 0.05);
    // (φ(0) − φ(1))/(Φ(1) − Φ(0)).
    assert_relative_eq!(got[1][1], 0.459862229286, max_relative = 1e-7);
}

#[test]
fn a_seam_that_nearly_closes_leaves_a_gap() {
    let y = [6.2816f64.cos(), 6.2816f64.sin()];
    assert!(at(&support(&CIRCLE, "1", "t = [0, 6.28]"), &y, 1e-4)[0][0] < -100.0);
    for y in [y, [1.0, 0.0]] {
        let closed = at(&support(&CIRCLE, "1", "t = [0, 6.283185307179586]"), &y, 1e-4);
        assert_relative_eq!(closed[0][0], -(TAU.sqrt() * 1e-4).ln(), epsilon = 1e-7);
    }
}

#[test]
fn a_chart_that_covers_twice_counts_twice_throughout() {
    let [once, twice] = ["2*pi", "4*pi"].map(|end| support(&CIRCLE, "1", &format!("t = [0, '{end}']")));
    for (y, sigma) in [([1.0, 0.0], 0.01), ([1.0, 0.02], 0.01), ([-0.6, 0.8], 1e-3), ([0.0, 0.0], 0.5)] {
        assert_relative_eq!(
            at(&twice, &y, sigma)[0][0] - at(&once, &y, sigma)[0][0],
            2f64.ln(),
            epsilon = 1e-7
        );
    }
}

#[test]
fn tips_kinks_and_crossings_are_right() {
    let cone = spec_text(&["r*cos(t)", "r*sin(t)", "r"], "1", "r = [0, 1]\nt = [0, '2*pi']");
    assert_same(&parse(&cone), &cone, &[&[0.0; 3], &[0.002, 0.0, 0.001], &[0.0, 0.0, 0.01]]);
    let sector = spec_text(&POLAR, "1 + r", "r = [0, 1]\nt = [0, 4]");
    assert_same(&parse(&sector), &sector, &[&[0.0; 2], &[0.001, -0.002]]);
    let eight = spec_text(&["sin(t)", "sin(2*t)/2"], "1", "t = [0, '2*pi']");
    assert_same(&parse(&eight), &eight, &[&[0.0; 2], &[0.002, 0.001]]);
    for lower in ["-1", "-0.7"] {
        let arms = component("left", &["u", "-u"], "1", &format!("u = [{lower}, 0]"))
            + &component("right", &["u", "u"], "1", "u = [0, 1]");
        let kinked = support(&["u", "abs(u)"], "1", &format!("u = [{lower}, 1]"));
        assert_same(&kinked, &arms, &[&[0.0; 2], &[0.003, 0.002], &[0.0, 0.2]]);
    }
}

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
fn the_centre_of_a_circle_sees_all_of_it() {
    let want = [vec![-5000.0 - 1e-4f64.ln()], vec![0.0; 2], vec![4999.0, 0.0, 0.0, 4999.0], vec![0.0; 2]];
    assert_close(&at(&support(&CIRCLE, "1", "t = [0, '2*pi']"), &[0.0; 2], 0.01), &want, 0.005);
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
    assert!(!at_with(&mixture(&spec, None).unwrap(), &[0.5; 8], 0.5, Method::Auto).converged);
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
}

#[test]
fn masses_match_closed_forms() {
    let mass = |spec: &Spec| total_mass(spec).unwrap().unwrap();
    for (name, want) in [
        ("disk", 2.25 * PI),
        ("half_line", 1.25),
        ("plane", 5.76 * PI),
        ("swiss_roll", 1.0),
        ("solid_ellipsoid", 1.0),
    ] {
        assert_relative_eq!(mass(&example(name)), want, max_relative = 1e-12);
    }
    assert_relative_eq!(mass(&support(&["u", "sqrt(1 - u^2)"], "1", "u = [-1, 1]")), PI, max_relative = 1e-9);
    assert_relative_eq!(mass(&support(&["u"], "u^(-0.9)", "u = [0, 1]")), 10.0, max_relative = 1e-9);
    assert_relative_eq!(
        mass(&support(&["u", "v"], "exp(-v)", "u = [0, 'inf']\nv = ['u', 'inf']")),
        1.0,
        max_relative = 1e-12
    );
    let names: Vec<_> = (1..=9).map(|i| format!("u{i}")).collect();
    let range = |i: usize| {
        format!(
            "{} = [0, '1{}']\n",
            names[i],
            names[..i].iter().map(|u| format!(" - {u}")).collect::<String>()
        )
    };
    let simplex = support(
        &names.iter().map(String::as_str).collect::<Vec<_>>(),
        "1",
        &(0..9).map(range).collect::<String>(),
    );
    assert_relative_eq!(mass(&simplex), 1.0 / 362_880.0, max_relative = 1e-10);
}

#[test]
fn an_infinite_mass_cannot_be_normalised_or_sampled() {
    let scratch = Scratch::default();
    for (density, range) in [("1", "u = [0, 'inf']"), ("1/u", "u = [0, 1]"), ("1/(1 + u)", "u = [0, 'inf']")]
    {
        let text = spec_text(&["u"], density, range);
        assert_eq!(total_mass(&parse(&text)), Ok(None));
        conejet(&["sample", &scratch.write("plain.toml", &text), "--sigma", "1"]).refused("infinite");
        let normalised = scratch.write("spec.toml", text.replace("[coord", "normalize = true\n[coord"));
        conejet(&["eval", &normalised, "--y", "1", "--sigma", "1"]).refused("infinite");
    }
}

#[test]
fn normalisation_follows_the_parameters() {
    let mut spec = example("circles");
    spec.set("factor=0.25").unwrap();
    let want = (0.5 / (TAU * 0.25) / (TAU.sqrt() * 1e-4)).ln();
    assert_relative_eq!(at(&spec, &[0.0, 0.25], 1e-4)[0][0], want, epsilon = 1e-6);
}

#[test]
fn derived_fields_and_alpha_match_a_gaussian() {
    // X ~ N(1, 4), so y = αX + σZ is N(α, 4α² + σ²).
    let mixture =
        mixture(&support(&["u"], "exp(-(u - 1)^2/8)/sqrt(8*pi)", "u = ['-inf', 'inf']"), None).unwrap();
    for (y, sigma, alpha) in [(0.3, 0.01, 0.9), (-2.0, 0.8, 0.6), (400.0, 1.0, 1.0), (1.0, 1.0, 1e-3)] {
        let points = Points { y: &[y], sigma: &[sigma], alpha: &[alpha] };
        let got = mixture.evaluate(points, Options::default()).unwrap().remove(0);
        let variance = 4.0 * alpha * alpha + sigma * sigma;
        let score = (alpha - y) / variance;
        let pairs = [
            (Some(got.log_density()), -(y - alpha).powi(2) / (2.0 * variance) - (TAU * variance).ln() / 2.0),
            (got.score().next(), score),
            (got.eigenvalues().next(), -1.0 / variance),
            (got.score_dot().next(), -2.0 * sigma * score / variance),
            (got.denoiser().next(), 1.0 - 4.0 * alpha * score),
            (got.covariance().next(), 4.0 * sigma * sigma / variance),
            (got.velocity().next(), -sigma * score),
        ];
        assert!(got.converged);
        pairs
            .into_iter()
            .for_each(|(got, want)| assert_relative_eq!(got.unwrap(), want, max_relative = 1e-6));
    }
}

#[test]
fn every_instruction_set_gives_the_same_fields() {
    let spec = example("lollipop");
    let (mixture, (y, sigma)) = (mixture(&spec, None).unwrap(), seeded_points(&spec, 150));
    let run = |instructions| {
        mixture.evaluate(Points::new(&y, &sigma), Options { instructions, ..Options::default() }).unwrap()
    };
    let scalar = run(Instructions::Scalar);
    for all in Instructions::available().map(run) {
        for ((got, want), &sigma) in all.iter().zip(&scalar).zip(&sigma) {
            assert_close(&scaled(got, sigma), &scaled(want, sigma), mixture.resolution(sigma));
            let covariance: Vec<_> = got.covariance().collect();
            assert!(covariance[0] >= 0.0 && covariance[0] * covariance[3] >= covariance[1] * covariance[2]);
        }
    }
}

#[test]
fn samples_have_the_right_means() {
    let cases = [
        (example("lollipop"), 4.0 / 3.0),
        (example("tetrahedron"), 0.25),
        (example("disk"), 0.28125),
        (support(&["u"], "u^(-1/2)", "u = [0, 1]"), 1.0 / 3.0),
        (support(&["u"], "(1 - u)^(-1/2)", "u = [0, 1]"), 2.0 / 3.0),
        (support(&["u"], "1/(1 + u)^5", "u = [0, 'inf']"), 1.0 / 3.0),
        (support(&["u"], "1 + 1e5*exp(-pi*((u - 0.9)*1e5)^2)", "u = [0, 1]"), 0.7),
    ];
    for (spec, want) in cases {
        let (sampler, mut random, count) = (Sampler::new(&spec).unwrap(), Pcg64::seed_from_u64(1), 20_000.0);
        let errors: Vec<_> =
            (0..count as usize).map(|_| sampler.draw(&mut random).unwrap()[0] - want).collect();
        assert!(errors.iter().sum::<f64>().abs() < 4.0 * norm(&errors), "{}", spec.source);
    }
}

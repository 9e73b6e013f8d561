//! Supports that constraints cut out, against charts of the same measures.

use std::f64::consts::{PI, TAU};

use approx::assert_relative_eq;
use conejet::program::field::total_mass;
use conejet::sampler::Sampler;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::reference::assert_matches;
use super::seeded::{Seeded, blurred, point_count};
use super::*;
use crate::suite::constraints::{cut, refused};
use crate::suite::support::{example, field_cases};

const TWINS: [(&str, &str); 6] = [
    ("implicit_cap", "spherical_cap"),
    ("implicit_ellipse", "ellipse"),
    ("implicit_sector", "annular_sector"),
    ("implicit_solid_ellipse", "solid_ellipse"),
    ("implicit_solid_ellipsoid", "solid_ellipsoid"),
    ("implicit_torus", "torus"),
];

fn weighted(d: usize, density: &str, constraints: &[&str]) -> Spec {
    parse(&cut(d, constraints).replace("density = \"1\"", &format!("density = {density:?}")))
}

fn points_about(spec: &Spec, least_sigma: f64) -> Seeded {
    let sampler = Sampler::new(spec).unwrap();
    blurred(point_count(), least_sigma, |random| sampler.draw(random).unwrap())
}

/// Asserts that no point is wrong unless it is marked, and that fewer than one in 1000 is marked. `right` gives
/// the wanted values and their own noise, if it has any.
fn assert_agrees(spec: &Spec, (y, sigma): &Seeded, right: impl Fn(&[f64], f64) -> Option<(Scaled, f64)>) {
    let mixture = mixture(spec, None).unwrap();
    let all = mixture.evaluate(Points::new(y, sigma), Options::default()).unwrap();
    let (mut marked, mut expanded, mut compared, mut worst) = (0, 0, 0, 0.0);
    for ((fields, y), &sigma) in all.iter().zip(y.chunks(spec.ambient())).zip(sigma) {
        expanded += usize::from(fields.method == Method::Expansion);
        if !fields.converged {
            println!("marked at {y:?}, σ = {sigma}: {:.1e}, {:?}", fields.error_estimate, fields.cause);
            marked += 1;
        } else if let Some((want, noise)) = right(y, sigma) {
            let error = error(&scaled(fields, sigma), &want, mixture.resolution(sigma), noise);
            assert!(error < 1e-6, "{} at {y:?}, σ = {sigma}: {error:e} {fields:?}", spec.name);
            (compared, worst) = (compared + 1, f64::max(worst, error));
        }
    }
    println!(
        "{}: {compared} compared, {marked} marked, {expanded} expanded, largest error {worst:.1e}",
        spec.name
    );
    assert!(marked * 1000 < all.len() && compared * 10 >= all.len() * 9);
}

/// Against the fields of a `charted` spec of the same measure, with σ from `least_sigma` to 10.
fn assert_twins(spec: &Spec, charted: &Spec, least_sigma: f64) {
    let original = mixture(charted, None).unwrap();
    assert_agrees(spec, &points_about(charted, least_sigma), |y, sigma| {
        let fields = at_with(&original, y, sigma, Method::Auto);
        fields.converged.then(|| (scaled(&fields, sigma), 0.0))
    });
}

/// Against the separate rule, on a `charted` spec of the same measure.
fn assert_judged_by_chart(spec: &Spec, charted: &str) {
    let charted = parse(charted);
    let judge = Judge::new(&charted);
    assert_agrees(spec, &points_about(&charted, 1e-3), |y, sigma| Some(judge.fields(y, sigma)));
    assert_relative_eq!(mass(spec), mass(&charted), max_relative = 1e-11);
}

fn mass(spec: &Spec) -> f64 {
    total_mass(spec).unwrap().expect("it has a mass")
}

#[test]
fn each_twin_matches_the_reference_cases_of_its_original() {
    let (cases, mut count) = (field_cases(), 0);
    for (twin, original) in TWINS {
        let mixture = mixture(&example(twin), None).unwrap();
        for case in cases.iter().filter(|case| case.spec == original) {
            assert_matches(&mixture, case);
            count += 1;
        }
    }
    assert_eq!(count, 24);
}

#[test]
fn each_twin_agrees_with_its_original_at_seeded_points() {
    for (twin, original) in TWINS {
        assert_twins(&example(twin), &example(original), 1e-3);
        assert_relative_eq!(mass(&example(twin)), mass(&example(original)), max_relative = 1e-11);
    }
}

#[test]
fn the_lens_agrees_with_a_separate_rule() {
    let chart = ["s*(cos(t) - 1/2)", "sin(t)"];
    assert_judged_by_chart(
        &example("lens"),
        &spec_text(&chart, "1 + x1/3", "t = ['-pi/3', 'pi/3']\ns = [-1, 1]"),
    );
}

#[test]
fn the_squircle_agrees_with_a_separate_rule() {
    let chart = ["r*cos(t)/(cos(t)^4 + sin(t)^4)^(1/4)", "r*sin(t)/(cos(t)^4 + sin(t)^4)^(1/4)"];
    assert_judged_by_chart(&example("squircle"), &spec_text(&chart, "1", "r = [0, 1]\nt = [0, '2*pi']"));
}

#[test]
fn the_pierced_sphere_agrees_with_a_separate_rule() {
    let ring = |name: &str, sign: &str| {
        let chart = ["1/2 + cos(t)", "sin(t)", &format!("{sign}sqrt(11/4 - cos(t))")];
        component(name, &chart, "1 + x3/4", "t = [0, '2*pi']")
    };
    assert_judged_by_chart(&example("pierced_sphere"), &(ring("top", "") + &ring("bottom", "-")));
}

#[test]
fn masses_match_closed_forms() {
    let gaussian = "exp(-sum(x[i]^2, i)/2)";
    let octahedron = ["x1 + x2 + x3", "x1 + x2 - x3", "x1 - x2 + x3", "x1 - x2 - x3"];
    let octahedron: Vec<_> =
        octahedron.iter().flat_map(|sum| [format!("{sum} <= 1"), format!("{sum} >= -1")]).collect();
    let cases: [(usize, &str, &[&str], f64); 22] = [
        (1, "1", &["x1^2 <= 2"], 8f64.sqrt()),
        (1, "2 + x1", &["x1^3 = x1"], 6.0),
        (2, "1", &["x1^2 + x2^2 = 1", "x2 = x1/3"], 2.0),
        (2, "1", &["x1^2 - x1*x2 + x2^2 <= 1"], TAU / 3f64.sqrt()),
        (2, "1", &["x1^2 + x2^2 = 1e-12"], 1e-6 * TAU),
        (2, "1", &["(x1 - 300)^2 + (x2 + 100)^2 <= 1"], PI),
        (2, "1", &["x1^2/1e6 + x2^2 <= 1"], 1e3 * PI),
        (2, "1", &["x2 >= 2*x1", "x2 >= -x1", "x2 <= 1 + x1/2"], 2.0 / 3.0),
        (2, "1", &["abs(x1) + abs(x2) <= 1"], 2.0),
        (2, "1", &["max(abs(x1), abs(x2)) <= 1"], 4.0),
        (2, "x1^2", &["x[i] >= 0", "x1^1.5 + x2^(1/2) <= 1"], 1.0 / 18.0),
        // Two circles that touch, and two lines that cross.
        (2, "1", &["x1^2 + x2^2 <= 4", "(x1 - 1)^2 + x2^2 >= 1"], 3.0 * PI),
        (2, "1", &["x1^2 = x2^2", "x1^2 + x2^2 <= 1"], 4.0),
        (2, gaussian, &["x1 + x2 >= 0"], PI),
        (2, "exp(-x2)", &["x2 >= x1^2"], PI.sqrt()),
        (2, "exp(-x2)/sqrt(1 + 4*x1^2)", &["x2 = x1^2"], PI.sqrt()),
        (3, "1", &["x[i] >= 0", "x1 + x2 + x3 <= 1"], 1.0 / 6.0),
        (3, "1", &octahedron.iter().map(String::as_str).collect::<Vec<_>>(), 4.0 / 3.0),
        (3, "1", &["sum(x[i]^2, i) = 1", "x1 + 2*x2 + 2*x3 = 1"], TAU * (8.0f64 / 9.0).sqrt()),
        (3, "1", &["x[i] >= 0", "x1 + x2 + x3 = 1"], 0.75f64.sqrt()),
        (3, "1", &["x1^2 + x2^2 = x3^2", "x3 >= 0", "x3 <= 1"], PI * 2f64.sqrt()),
        (3, gaussian, &["x3 >= x1"], TAU.powf(1.5) / 2.0),
    ];
    let mut wrong = Vec::new();
    for (d, density, constraints, want) in cases {
        let got = total_mass(&weighted(d, density, constraints)).unwrap();
        if got.is_none_or(|got| (got / want - 1.0).abs() > 1e-9) {
            wrong.push((constraints, got, want));
        }
    }
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn an_infinite_mass_is_not_a_number_and_still_has_fields() {
    for constraints in [&["x2 >= 0"][..], &["x2 = x1^2"], &["x1 - x2 >= 0", "x1 - x2 <= 1"]] {
        let spec = weighted(2, "1", constraints);
        assert_eq!(total_mass(&spec).unwrap(), None, "{constraints:?}");
        refused(Sampler::new(&spec), "cannot be sampled");
    }
    let points: &[&[f64]] = &[&[0.3, 0.01], &[7.0, -0.02], &[-1.0, 1.0]];
    let half_plane = spec_text(&["u", "v"], "1", "u = [-30, 30]\nv = [0, 30]");
    assert_same(&weighted(2, "1", &["x2 >= 0"]), &half_plane, points);
    assert_same(
        &weighted(2, "1", &["x2 = x1^2"]),
        &spec_text(&["u", "u^2"], "1", "u = [-9, 9]"),
        &[&[1.0, 1.0], &[0.0, 0.1]],
    );
}

#[test]
fn a_point_mass_on_a_face_is_neither_counted_nor_dropped() {
    assert_eq!(total_mass(&weighted(1, "1", &["x1^3 = x1", "x1 >= 0"])).unwrap(), None);
}

#[test]
fn a_truncated_gaussian_agrees_with_its_chart() {
    let density = "exp(-(x1^2 - x1*x2 + x2^2)/2)";
    let charted = support(&["u", "v"], density, "u = ['-inf', 'inf']\nv = [0.5, 'inf']");
    assert_twins(&weighted(2, density, &["x2 >= 1/2"]), &charted, 1e-3);
}

#[test]
fn a_trimmed_chart_agrees_with_a_smaller_one() {
    let sphere = ["sin(u)*cos(v)", "sin(u)*sin(v)", "cos(u)"];
    let trimmed =
        support(&sphere, "2 + x1", "u = [0, 'pi']\nv = [0, '2*pi']\n[constraints]\ncut = 'x1 >= 1/2'");
    let cap =
        support(&["cos(u)", "sin(u)*cos(v)", "sin(u)*sin(v)"], "2 + x1", "u = [0, 'pi/3']\nv = [0, '2*pi']");
    assert_twins(&trimmed, &cap, 1e-3);

    // Inside a solid, only a baseline resolves the Hessian at the smallest σ.
    let bent = ["u + v^2/4", "v"];
    let trimmed = support(&bent, "2 + x1", "u = [0, 2]\nv = [0, 2]\n[constraints]\ncut = 'u + v <= 2'");
    assert_twins(&trimmed, &support(&bent, "2 + x1", "u = [0, 2]\nv = [0, '2 - u']"), 1e-4);

    let by_coordinates = |rest: &str| {
        parse(
            &spec_text(&["u^2 + v", "v"], "u", rest)
                .replace("[support]", "[support]\nmeasure = 'coordinates'"),
        )
    };
    let trimmed = by_coordinates("u = [1, 2]\nv = [0, 'u']\n[constraints]\ncut = 'u + v <= 2'");
    assert_twins(&trimmed, &by_coordinates("u = [1, 2]\nv = [0, '2 - u']"), 1e-3);
}

#[test]
fn an_embedded_circle_agrees_with_its_chart() {
    let text = cut(2, &["x1^2 + x2^2 = 1"]).replace("[support]", "[support]\nembed = 4");
    assert_twins(&parse(&text), &support(&["cos(t)", "sin(t)", "0", "0"], "1", "t = [0, '2*pi']"), 1e-4);
}

#[test]
fn a_mixture_of_charts_and_constraints_agrees_with_one_of_charts() {
    let implicit = |name: &str, constraint: &str| {
        format!(
            "[[component]]\nname = {name:?}\nambient = 2\ndensity = 'uniform'\nconstraints = {{ rim = {constraint:?} }}\n"
        )
    };
    let stick = component("stick", &["u", "0"], "1", "u = [1, 3]");
    let mixed = implicit("disk", "x1^2 + x2^2 <= 1") + &implicit("ring", "(x1 - 2)^2 + x2^2 = 1/4") + &stick;
    let charted = component("disk", &POLAR, "uniform", "r = [0, 1], t = [0, '2*pi']")
        + &component("ring", &["2 + cos(t)/2", "sin(t)/2"], "uniform", "t = [0, '2*pi']")
        + &stick;
    assert_twins(&parse(&mixed), &parse(&charted), 1e-3);
}

#[test]
fn a_narrow_hole_and_a_second_sheet_are_not_overlooked() {
    let holed = weighted(2, "1", &["x1^2 + x2^2 <= 1", "x1^2 + x2^2 >= 1e-8"]);
    assert_same(&holed, &spec_text(&POLAR, "1", "r = [1e-4, 1]\nt = [0, '2*pi']"), &[&[0.002, 0.001]]);
    let rings = weighted(2, "1", &["(x1^2 + x2^2 - 1)*(x1^2 + x2^2 - 1.0201) = 0"]);
    let ring = |name: &str, r: f64| {
        component(name, &[&format!("{r}*cos(t)"), &format!("{r}*sin(t)")], "1", "t = [0, '2*pi']")
    };
    assert_same(&rings, &(ring("inner", 1.0) + &ring("outer", 1.01)), &[&[0.6, 0.8], &[0.0, 1.005]]);
}

#[test]
fn samples_lie_on_the_support_and_have_its_mean() {
    const COUNT: usize = 4000;
    for name in ["lens", "implicit_cap", "pierced_sphere"] {
        let (spec, mut random) = (example(name), Pcg64::seed_from_u64(3));
        let (sampler, parameters) = (Sampler::new(&spec).unwrap(), spec.parameter_values());
        let points: Vec<_> = (0..COUNT).map(|_| sampler.draw(&mut random).unwrap()).collect();
        let (component, instance) = (&spec.components[0], spec.instance(0, &parameters));
        for x in &points {
            assert!(component.faces.iter().all(|face| instance.value(&face.slack, x, &[]) > -1e-14));
            assert!(component.equalities.iter().all(|own| instance.value(&own.slack, x, &[]).abs() < 1e-14));
        }
        let clean = Points { y: &points[0], sigma: &[1.0], alpha: &[0.0] };
        let moments = mixture(&spec, None).unwrap().evaluate(clean, Options::default()).unwrap().remove(0);
        assert!(moments.converged);
        let variances = moments.covariance().step_by(spec.ambient() + 1);
        for (a, (mean, variance)) in moments.denoiser().zip(variances).enumerate() {
            let drawn = points.iter().map(|x| x[a]).sum::<f64>() / COUNT as f64;
            assert!(
                (drawn - mean).abs() < 4.0 * (variance / COUNT as f64).sqrt(),
                "{name}: {drawn}, not {mean}"
            );
        }
    }
}

#[test]
fn with_more_coordinates_there_is_the_series_alone() {
    let (twin, original) = (mixture(&example("implicit_clifford"), None).unwrap(), example("clifford_torus"));
    let y = [0.601, 0.802, -0.003, 1.401];
    let fields = at_with(&twin, &y, 0.003, Method::Auto);
    assert!(fields.converged, "{fields:?}");
    assert_close(&scaled(&fields, 0.003), &at(&original, &y, 0.003), 0.003 / 3.0);
    assert_eq!(at_with(&twin, &y, 1.0, Method::Auto).cause, Some(Cause::Dimension));

    let sphere = weighted(300, "1", &["sum(x[i]^2, i) = 1"]);
    let fields = at_with(&mixture(&sphere, None).unwrap(), &[0.1; 300], 0.01, Method::Auto);
    assert_eq!(fields.cause, Some(Cause::Dimension));
    refused(Sampler::new(&sphere), "more than 3 coordinates");
}

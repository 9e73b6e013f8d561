//! Inputs that trip code generators, through the interpreter and through compiled crates.

use std::f64::consts::FRAC_PI_2;

use conejet::emit::rust::Crate;
use conejet::geometry::Strata;
use conejet::harness::{Call, Calls, Driver, Point, Profile};
use conejet::runtime::lanes::simd::Instructions;
use conejet::spec::Spec;

use super::support::{Scratch, cargo, conejet, example, interpreted, parse, scaled_error, spec_text};

const NAMES: &str = "type = 1\nself = 2\nR = 3\nr = 4\nsigma = 5\na = 6\nlambda = 7\nkappa = 8\nk = 9\nv_1 = 10\n\"θ\" = 11\ntheta = 12\nA = 3\nB = 5";

/// Densities on [0, 1], with ρ(0) and ρ'(0).
const DENSITIES: [(&str, f64, f64); 8] = [
    ("1/2 + u/3", 0.5, 1.0 / 3.0),
    ("2 + 16/(1+u)^2 + log(2)", 18.0 + std::f64::consts::LN_2, -32.0),
    ("1 + 0.123456789012345678901234567*u", 1.0, 0.12345678901234568),
    ("(A-1)*(B-2)", 6.0, 0.0),
    ("5 - 2^2 + (-2)^2*(u-1)^2", 5.0, -8.0),
    ("((1+u)^2 - u^2 - 1)/2 + sin(u)^2 + cos(u)^2", 1.0, 1.0),
    (
        "type + 2*self + 4*R + 8*r + u*(sigma + 2*a + 4*lambda + 8*kappa + 16*k + 32*v_1 + 64*θ + 128*theta)",
        49.0,
        2813.0,
    ),
    ("6.28 + 3.14*u", 157.0 / 25.0, 157.0 / 50.0),
];

/// One component for each density, far enough apart, so that one crate serves them all.
fn densities() -> Spec {
    let component = |(i, (density, ..)): (usize, &(&str, f64, f64))| {
        format!(
            "[[component]]\nname = \"c{i}\"\nchart = [\"u + {}\"]\ndensity = {density:?}\ncoordinates = {{ u = [0, 1] }}\n",
            2 * i
        )
    };
    parse(&format!(
        "[parameters]\n{NAMES}\n{}",
        DENSITIES.iter().enumerate().map(component).collect::<String>()
    ))
}

fn files(spec: &Spec, stratum: Option<&str>, order: usize) -> Vec<(String, String)> {
    let strata = Strata::of(spec).unwrap();
    Crate::new(&strata, &strata.select(stratum).unwrap(), order).unwrap().files
}

fn compiled(spec: &Spec, stratum: Option<&str>, order: usize, calls: Calls) -> Driver {
    Driver::of(&files(spec, stratum, order), calls, Profile::Quick).unwrap()
}

fn point(at: &[f64], offset: &[f64]) -> [Point; 1] {
    [Point { at: at.to_vec(), offset: offset.to_vec(), sigma: 0.01 }]
}

#[test]
fn numbers_and_names_keep_their_meaning() {
    let spec = densities();
    let driver = compiled(&spec, None, 1, Calls::Scalar);
    for (i, (density, value, slope)) in DENSITIES.into_iter().enumerate() {
        let (stratum, want) = (format!("c{i}/u_min"), [value * FRAC_PI_2.sqrt(), slope]);
        assert!(scaled_error(&interpreted(&spec, &stratum, &[], &[0.0], 1).c, &want) < 1e-15, "{density}");
        let got = driver
            .coefficients(&stratum, &spec.parameter_values(), &point(&[], &[0.0]))
            .unwrap()
            .remove(0)
            .unwrap();
        assert!(scaled_error(&[got[0][0][0], got[1][0][0]], &want) < 1e-15, "{density}");
    }
}

#[test]
fn a_hidden_identity_changes_nothing_and_orders_nest() {
    let [plain, hidden] =
        ["1 + u", DENSITIES[5].0].map(|density| parse(&spec_text(&["u"], density, "u = [0, 1]")));
    let (low, high) =
        (interpreted(&plain, "u_min", &[], &[0.3], 2), interpreted(&hidden, "u_min", &[], &[0.3], 4));
    assert_eq!((&low.c[..], &low.s[..], &low.h[..]), (&high.c[..3], &high.s[..3], &high.h[..3]));
    assert_eq!(high.c[2..], [0.0; 3]);
}

#[test]
fn roots_and_powers_respect_signs() {
    let cubic = parse(&spec_text(&["u", "u^3"], "1", "u = [-2, -1]"));
    assert_eq!(interpreted(&cubic, "interior", &[-1.5], &[0.0, 0.0], 0).x, [-1.5, -3.375]);
    // The chart runs backwards, so the inward direction at u_max is +x.
    let folded = parse(&spec_text(&["u^2/2"], "1", "u = [-2, -1]"));
    let got = interpreted(&folded, "u_max", &[], &[1.0], 0);
    assert!(scaled_error(&[got.c[0], got.s[0][0]], &[2.10894, 0.28760]) < 3e-6);
    let got = compiled(&folded, Some("u_max"), 0, Calls::Scalar)
        .coefficients("u_max", &[], &point(&[], &[1.0]))
        .unwrap()
        .remove(0)
        .unwrap();
    assert!(scaled_error(&[got[0][0][0], got[0][2][0]], &[2.10894, 0.28760]) < 3e-6);
}

#[test]
fn parameters_given_to_a_crate_are_followed_or_refused() {
    let ranges = "t = [0, \"2*pi*f\"]\n[parameters]\nR = 1.5\nf = 1";
    let mut spec = parse(&spec_text(&["R*cos(t)", "R*sin(t)"], "2 + x1/3", ranges));
    let driver = compiled(&spec, None, 2, Calls::Scalar);
    assert!(driver.refusal(&[1.5, 0.5]).unwrap().is_some(), "an arc has ends, which this crate lacks");
    assert!(driver.refusal(&[0.0, 1.0]).unwrap().is_some());

    // With the radius negated, t = 0.7 is the point that was at t = 0.7 + π.
    let (t, normal) = (0.7f64, [-0.7f64.cos(), -0.7f64.sin()]);
    let want = interpreted(&spec, "interior", &[t + std::f64::consts::PI], &normal.map(|n| -0.4 * n), 2);
    spec.set("R=-1.5").unwrap();
    let got = interpreted(&spec, "interior", &[t], &normal.map(|n| -0.4 * n), 2);
    assert!(
        scaled_error(&[got.c, got.s.concat()].concat(), &[want.c.clone(), want.s.concat()].concat()) < 1e-13
    );
    let got = driver.coefficients("interior", &[-1.5, 1.0], &point(&[t], &[0.4])).unwrap().remove(0).unwrap();
    assert!(scaled_error(&got.iter().map(|order| order[0][0]).collect::<Vec<_>>(), &want.c) < 1e-13);
}

#[test]
fn a_density_that_vanishes_on_the_stratum_is_refused() {
    let scratch = Scratch::default();
    for (density, cause) in [("u", "density"), ("u^(-1/2)", "`u^(-1/2)` is not smooth")] {
        let path = scratch.write("spec.toml", spec_text(&["u"], density, "u = [0, 1]"));
        conejet(&["eval", &path, "--stratum", "u_min", "--offset", "0"]).refused(cause);
    }
}

#[test]
fn output_is_the_same_on_every_run() {
    let (spec, first) = (example("disk"), files(&example("disk"), None, 4));
    assert!((0..9).all(|_| files(&spec, None, 4) == first));
}

#[test]
fn a_huge_function_builds() {
    let spec = parse(&spec_text(&["u", "v", "exp(u*v)*sin(u+v^2)"], "1", "u = [0, 1]\nv = [0, 1]"));
    let got = compiled(&spec, Some("u_min"), 6, Calls::Scalar)
        .coefficients("u_min", &[], &point(&[0.4], &[0.0, 0.0]))
        .unwrap();
    let want = interpreted(&spec, "u_min", &[0.4], &[0.0; 3], 6);
    assert!(scaled_error(&got[0].as_ref().unwrap()[6][3], &want.h[6].concat()) < 1e-11);
}

#[test]
fn batches_of_any_length_agree_with_single_points_in_the_tails_too() {
    let spec = example("spherical_cap");
    let (driver, parameters) = (compiled(&spec, Some("theta_max"), 2, Calls::All), spec.parameter_values());
    let depths = [0.3, -7.9, -8.1, 11.9, 12.1, -1e6, 1e6, -2.0, 1.0];
    let points: Vec<_> = (0..211)
        .map(|i| Point { at: vec![i as f64 * 0.1], offset: vec![depths[i % 9], 0.5], sigma: 1e-8 })
        .collect();
    let single = driver.series("theta_max", Call::Series, &parameters, &points).unwrap();
    for (set, count) in
        Instructions::available().flat_map(|set| [1, 7, 16, 17, 64, 211].map(|count| (set, count)))
    {
        for call in [Call::Batch(set), Call::ScoreBatch(set)] {
            for (got, want) in driver
                .series("theta_max", call, &parameters, &points[..count])
                .unwrap()
                .into_iter()
                .zip(&single)
            {
                for (got, want) in
                    got.unwrap().iter().zip(want.as_ref().unwrap()).filter(|(got, _)| !got.is_empty())
                {
                    assert!(
                        scaled_error(got, want) < 1e-11,
                        "{call:?} on {count} points: {got:?} vs {want:?}"
                    );
                }
            }
        }
    }
    for bad in [Point { sigma: 0.0, ..points[0].clone() }, Point { at: vec![f64::NAN], ..points[0].clone() }]
    {
        let batch = [&points[..40], &[bad]].concat();
        let answers =
            driver.series("theta_max", Call::Batch(Instructions::best()), &parameters, &batch).unwrap();
        assert!(answers[0].as_ref().unwrap_err().contains("point 40"));
    }
}

/// The crates' own tests pass, their examples run, and neither clippy nor rustdoc has anything to say.
#[test]
#[ignore = "its compiling takes minutes; .ci/run includes it"]
fn generated_crates_are_clean() {
    let scratch = Scratch::default();
    let empty = "[support]\nname = \"50% of #1 & $x_y ```\"\nchart = [\"1\", \"2\"]\ndensity = \"1\"\n";
    let specs = [("0", empty.to_owned()), ("1", densities().source), ("2", example("helix").source)];
    for (order, text) in specs {
        let (spec, folder) = (scratch.write("spec.toml", text), scratch.path(&format!("crate{order}")));
        conejet(&["generate", &spec, "--order", order, "--no-check", "-o", &folder]).success();
        assert_clean(&folder);
    }
}

pub fn assert_clean(folder: &str) {
    for arguments in
        [&["clippy", "--all-targets", "--", "-D", "warnings"][..], &["doc", "--no-deps"], &["test"]]
    {
        cargo(folder, arguments);
    }
}

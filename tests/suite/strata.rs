//! Faces, strata, contacts and defects.

mod proofs;

use std::f64::consts::PI;

use conejet::geometry::{Faces, Strata};
use conejet::runtime::linear::distance;
use conejet::runtime::patch::Side;
use conejet::runtime::patch::probe;
use conejet::runtime::patch::probe::image;
use conejet::runtime::patch::search;
use conejet::runtime::patch::topology::{FaceKind, Gluing};
use conejet::spec::Spec;

use super::support::{Scratch, coefficient_cases, conejet, example, example_names, parse, spec_text};

const CIRCLE: [&str; 2] = ["cos(t)", "sin(t)"];
const TURN: &str = "t = [0, '2*pi']";

fn spec(chart: &[&str], density: &str, rest: &str) -> Spec {
    parse(&spec_text(chart, density, rest))
}

fn names(spec: &Spec) -> Vec<String> {
    let strata = Strata::validated(spec).unwrap();
    strata.select(None).unwrap().into_iter().map(|stratum| stratum.name).collect()
}

#[track_caller]
fn assert_says<T>(result: conejet::Result<T>, cause: &str) {
    let message = result.err().expect("a refusal").to_string();
    assert!(message.contains(cause), "expected `{cause}` in: {message}");
}

fn validate(spec: &Spec) -> conejet::Result<()> {
    Strata::validated(spec).map(drop)
}

fn check_point(spec: &Spec, stratum: &str, free: &[f64]) -> conejet::Result<Vec<f64>> {
    let strata = Strata::of(spec)?;
    let stratum = strata.named(stratum)?;
    strata.check_point(
        &stratum,
        &stratum.point(&spec.instance(stratum.component, &spec.parameter_values()), free),
    )
}

fn caveats(spec: &Spec) -> String {
    Strata::of(spec).unwrap().caveats().join("\n")
}

#[test]
fn examples_are_valid_and_their_strata_answer_to_their_names() {
    for name in example_names() {
        let spec = example(&name);
        let strata = Strata::validated(&spec).unwrap();
        strata.iter().for_each(|stratum| assert_eq!(strata.named(&stratum.name).unwrap(), stratum));
    }
}

#[test]
fn reference_points_are_regular_and_touch_nothing() {
    for case in coefficient_cases() {
        let spec = case.load();
        check_point(&spec, &case.stratum, &case.free_values(&spec)).unwrap();
        assert!(Strata::of(&spec).unwrap().contacts().is_empty(), "{}", case.spec);
    }
}

#[test]
fn seams_and_collapsed_faces_are_no_strata() {
    assert_eq!(names(&example("torus")), ["interior"]);
    assert_eq!(names(&example("solid_ellipsoid")), ["interior", "r_max"]);
    assert_eq!(names(&example("moebius")), ["interior", "v_min", "v_max"]);
    assert_eq!(names(&example("half_line")), ["interior", "x_min"]);
    let disk = example("disk");
    let strata = Strata::of(&disk).unwrap();
    assert_says(strata.named("t_min"), "seam");
    assert_says(strata.named("r_min"), "collapsed");
    assert_says(strata.named("rmax"), "did you mean `r_max`");
    assert_says(check_point(&disk, "interior", &[0.0, 1.0]), "collapsed face `r_min`");
    assert_says(check_point(&disk, "interior", &[2.0, 1.0]), "beyond `r_max`");
    check_point(&disk, "r_max", &[0.0]).unwrap();
    check_point(&disk, "r_max", &[-7.0]).unwrap();
}

#[test]
fn gluings_carry_points_back_into_the_domain() {
    let (x, y, z) = ("sin(a)*cos(t)", "sin(a)*sin(t)", "cos(a)");
    let chart = [format!("{x}*{y}"), format!("{x}*{z}"), format!("({y})^2 - {z}^2"), format!("2*{y}*{z}")];
    let projective = spec(&chart.each_ref().map(String::as_str), "1", &format!("a = [0, 'pi/2']\n{TURN}"));
    let cases = [
        (example("moebius"), Gluing { partner: Side::Min, flipped: 0b10, turned: 0 }, [7.0, 0.2]),
        (projective, Gluing { partner: Side::Max, flipped: 0, turned: 0b10 }, [1.7, 5.0]),
    ];
    for (spec, gluing, beyond) in cases {
        let parameters = spec.parameter_values();
        let patch = spec.instance(0, &parameters);
        let topology = Faces::of(&spec, 0).topology;
        assert_eq!(topology.faces[0][1], FaceKind::Seam(gluing));
        let mut inside = beyond;
        topology.wrap(&patch, &mut inside);
        assert!(
            inside[0] < beyond[0] && distance(&image(&patch, &inside).0, &image(&patch, &beyond).0) < 1e-14
        );
    }
}

#[test]
fn dependent_bounds_give_true_vertices() {
    let triangle = spec(&["u", "v"], "1", "u = [0, 1]\nv = [0, '1 - u']");
    assert_eq!(
        names(&triangle)[1..],
        ["u_min", "v_min", "v_max", "u_min,v_min", "u_min,v_max", "v_min,v_max"]
    );
    let strata = Strata::of(&triangle).unwrap();
    let vertex = strata.named("v_max,v_min").unwrap();
    assert_eq!(vertex.point(&triangle.instance(0, &[]), &[]), [1.0, 0.0]);
    assert!((strata.angle(&vertex).unwrap()[0] - 45.0).abs() < 1e-6);
    assert_says(strata.named("u_max"), "`v_min,v_max`");

    let tetrahedron = spec(&["u", "v", "w"], "1", "u = [0, 1]\nv = [0, '1 - u']\nw = [0, '1 - u - v']");
    assert_eq!(names(&tetrahedron).len(), 1 + 4 + 6 + 4);
    check_point(&tetrahedron, "w_min,w_max", &[0.3]).unwrap();
    check_point(&tetrahedron, "v_min,w_min,w_max", &[]).unwrap();

    let arch = spec(&["u", "v"], "1", "u = [0, 'pi']\nv = [0, 'sin(u)']");
    assert_eq!(names(&arch)[3..], ["u_min,v_min,v_max", "u_max,v_min,v_max"]);
    assert_says(Strata::of(&arch).unwrap().named("v_min,v_max"), "more than one place");
    check_point(&arch, "u_max,v_min,v_max", &[]).unwrap();
}

#[test]
fn places_that_are_no_corner_have_no_expansion() {
    let pyramid = spec(&["u", "v", "w"], "1", "w = [0, 1]\nu = ['-w', 'w']\nv = ['-w', 'w']");
    assert_says(check_point(&pyramid, "u_min,u_max,v_min,v_max", &[]), "4 faces meet");
    assert_says(
        check_point(&spec(&["u", "v"], "1", "u = [0, 1]\nv = [0, 'u^2']"), "v_min,v_max", &[]),
        "cusp",
    );
    let disk = spec(&["u", "v"], "1", "u = [-1, 1]\nv = ['-sqrt(1 - u^2)', 'sqrt(1 - u^2)']");
    assert_eq!(names(&disk), ["interior", "v_min", "v_max"]);
    let squircle = spec(&["u*sqrt(1 - v^2/2)", "v*sqrt(1 - u^2/2)"], "1", "u = [-1, 1]\nv = [-1, 1]");
    assert_says(check_point(&squircle, "u_max,v_max", &[]), "loses rank");
    assert_says(check_point(&spec(&["u^2"], "1", "u = [0, 1]"), "u_min", &[]), "singular");
}

#[test]
fn a_density_may_be_zero_infinite_or_kinked_on_a_face() {
    for (density, reason) in
        [("u", "density is zero"), ("u^(-1/2)", "`u^(-1/2)`"), ("1 + abs(u)", "`abs(u)`")]
    {
        let interval = spec(&["u"], density, "u = [0, 1]");
        assert_eq!(names(&interval), ["interior", "u_max"]);
        assert_says(check_point(&interval, "u_min", &[]), reason);
    }
}

#[test]
fn high_dimensions_are_not_enumerated() {
    let u: Vec<String> = (1..=20).map(|i| format!("x{i}")).collect();
    let chart: Vec<&str> = u.iter().map(String::as_str).collect();
    let cube = spec(&chart, "1", &u.iter().map(|u| format!("{u} = [0, 1]\n")).collect::<String>());
    let strata = Strata::of(&cube).unwrap();
    assert_eq!(strata.count(), 3u128.pow(20));
    assert_says(strata.select(None), "choose one stratum");
    check_point(&cube, &format!("{}_min", u.join("_min,")), &[]).unwrap();

    // Its mass is no product, and too large a job for quadrature.
    let text = cube.source.replace("density = \"1\"", "density = '1 + (x1 + x2)^2'");
    let scratch = Scratch::default();
    assert!(conejet(&["info", &scratch.write("cube.toml", text)]).success().contains("too many to list"));

    let bound = |i: usize| format!("{} = [0, '{}']\n", u[i], [&["1"], &chart[..i]].concat().join(" - "));
    let simplex = spec(&chart, "1", &(0..20).map(bound).collect::<String>());
    check_point(&simplex, &format!("{}_min,x20_max", u[1..].join("_min,")), &[]).unwrap();
}

#[test]
fn a_seam_that_depends_on_a_parameter_is_a_condition() {
    let mut circle = spec(&CIRCLE, "R", "t = [0, '2*pi*f']\n[parameters]\nR = 2\nf = 1");
    let conditions = Strata::of(&circle).unwrap().conditions();
    assert!(matches!(&conditions[..], [only] if only.parameter == 1 && only.text.contains("f = 1")));
    let faces = Faces::of(&circle, 0);
    assert!(faces.unproved_at(&[3.0, 1.0]).is_none() && faces.unproved_at(&[2.0, 0.5]).is_some());
    circle.set("f=0.5").unwrap();
    assert_eq!(names(&circle), ["interior", "t_min", "t_max"]);
}

#[test]
fn a_seam_needs_the_density_and_its_slope_to_continue() {
    for density in ["1 + t", "1 + t*(2*pi - t)", "1 + abs(t - pi)"] {
        let circle = spec(&CIRCLE, density, TURN);
        assert_eq!(names(&circle), ["interior", "t_min", "t_max"]);
        assert_says(check_point(&circle, "t_min", &[]), "touches `t_max`");
    }
}

#[test]
fn a_seam_that_nearly_closes_is_two_ends() {
    assert_eq!(names(&spec(&CIRCLE, "1", "t = [0, 6.283185307179586]")), ["interior"]);
    let scratch = Scratch::default();
    let path = scratch.write("arc.toml", spec_text(&CIRCLE, "1", "t = [0, 6.28]"));
    let info = conejet(&["info", &path, "--format", "json"]).json();
    assert_eq!(info["stratum_count"], 3);
    assert!((info["near_seams"][0]["gap"].as_f64().unwrap() - 0.003185306).abs() < 1e-9);
    assert!(conejet(&["info", &path]).success().contains("gap of 0.00318531"));
}

#[test]
fn components_that_touch_are_named_and_refused() {
    let rectangle = |name: &str, bounds: &str| {
        format!(
            "[[component]]\nname = '{name}'\nchart = ['u', 'v']\ndensity = 1\ncoordinates = {{ {bounds} }}\n"
        )
    };
    let ell =
        parse(&(rectangle("foot", "u = [0, 2], v = [0, 1]") + &rectangle("leg", "u = [0, 1], v = [1, 2]")));
    assert!(caveats(&ell).contains("foot/v_max meets leg/v_min"));
    assert_says(check_point(&ell, "foot/v_max", &[0.5]), "touches `leg/v_min`");
    check_point(&ell, "foot/v_max", &[1.001]).unwrap();
    assert_says(check_point(&ell, "v_max", &[0.5]), "`foot/v_max`");
}

#[test]
fn a_point_mass_anywhere_on_an_example_is_a_contact() {
    for name in example_names() {
        let mut spec = example(&name);
        let parameters = spec.parameter_values();
        let dot = spec.components.len();
        spec.components.push(spec.components[0].clone());
        let (patch, dimension) = (spec.instance(0, &parameters), spec.components[0].coordinates.len());
        let points: Vec<Vec<f64>> = if patch.component.is_constrained() {
            Strata::of(&example(&name)).unwrap().iter().map(|stratum| stratum.sample(&patch, 0)).collect()
        } else {
            search::cover(dimension, 24, 0.0).map(|fractions| probe::position(&patch, &fractions)).collect()
        };
        for x in points {
            if x.iter().all(|x| x.is_finite()) {
                let chart: Vec<String> = x.iter().map(f64::to_string).collect();
                spec.components[dot] = parse(&format!("[support]\nchart = {chart:?}")).components.remove(0);
                let strata = Strata::of(&spec).unwrap();
                let result = strata.check_point(&strata.named("test/interior").unwrap(), &[]);
                assert!(result.is_err(), "{name} at {x:?}");
            }
        }
    }
}

#[test]
fn every_crossing_of_a_lissajous_curve_is_refused() {
    let curve = spec(&["sin(7*t)", "sin(8*t)"], "1", TURN);
    let refused = |k: &u32| check_point(&curve, "interior", &[f64::from(*k) * PI / 56.0]).is_err();
    let position = |k: u32| image(&curve.instance(0, &[]), &[f64::from(k) * PI / 56.0]).0;
    let crosses = |k: &u32| (0..112).any(|j| j != *k && distance(&position(j), &position(*k)) < 1e-12);
    let crossings: Vec<u32> = (0..112).filter(crosses).collect();
    assert!(crossings.len() > 80);
    assert_eq!((0..112).filter(refused).collect::<Vec<_>>(), crossings);
}

#[test]
fn formulas_that_do_not_repeat_make_no_seam() {
    let circle = spec(&CIRCLE, "1 + exp(-(t - 2)^2/1e-4)", TURN);
    check_point(&circle, "interior", &[2.0]).unwrap();
    assert_says(check_point(&circle, "interior", &[2.0 + 2.0 * PI]), "beyond `t_max`");
}

#[test]
fn kinks_tips_and_crossings_are_named_and_refused() {
    let kink = spec(&["u", "abs(u)"], "1", "u = [-1, 1]");
    assert!(caveats(&kink).contains("`abs(u)` is not smooth, as at u = 0"));
    assert_says(check_point(&kink, "interior", &[0.0]), "`abs(u)`");
    check_point(&kink, "interior", &[1e-6]).unwrap();

    assert!(
        caveats(&spec(&CIRCLE, "1 + abs(sin(t/2))", TURN)).contains("on the seam t_min: `abs(sin(t/2))`")
    );

    let eight = spec(&["sin(t)", "sin(2*t)"], "1", TURN);
    assert!(caveats(&eight).contains("interior meets itself, as at x = (0, 0)"));
    assert_says(check_point(&eight, "interior", &[PI]), "touches");

    let cone = spec(&["r*cos(t)", "r*sin(t)", "r"], "1", &format!("r = [0, 1]\n{TURN}"));
    assert!(caveats(&cone).contains("no expansion on r_min"));
    let graph = spec(&["u", "v", "sqrt(u^2 + v^2)"], "1", "u = [-1, 2]\nv = [-1, 1]");
    assert!(caveats(&graph).contains("as at u = 0, v = 0"));
}

#[test]
fn defects_are_refused_with_their_place() {
    let square = "u = [-1, 2]\nv = [-1, 1]";
    let cases: [(&[&str], &str, &str, &str, usize); 11] = [
        (&["u"], "1", "u = [1, 0]", "bounds of `u` are reversed", 5),
        (&["u"], "1", "u = [1, 1]", "no room", 5),
        (&["u", "v"], "1", "u = [0, 1.01]\nv = [0, '1 - u']", "bounds of `v` are reversed", 6),
        (&["u"], "(u - 0.3)^2 - 1e-6", "u = [0, 1]", "density is negative at u = 0.3", 3),
        (&["u"], "1 - u/100", "u = [0, inf]", "density is negative", 3),
        (&["u"], "log(u - 0.01)^2", "u = [0, 1]", "`log(u - 0.01)` is not", 3),
        (&["u", "u^(1/3)"], "1", "u = [-2, -1]", "`u^(1/3)` is not", 2),
        (&["u^2", "u^4"], "1", "u = [-0.1, 2]", "not one-to-one", 2),
        (&["u + v", "2*u + 2*v"], "1", square, "loses rank", 2),
        (&["u + abs(u)", "v"], "1", square, "loses rank at u = -", 2),
        (&CIRCLE, "1", "t = [0, '4*pi']", "not one-to-one", 2),
    ];
    for (chart, density, bounds, cause, line) in cases {
        let spec = spec(chart, density, bounds);
        assert_says(validate(&spec), cause);
        assert_says(validate(&spec), &format!("test.toml:{line}:"));
    }
}

#[test]
fn awkward_but_sound_specs_are_accepted() {
    let cases: [(&[&str], &str, &str, usize); 7] = [
        (&["u"], "exp(u)/(1 + exp(u))^2", "u = [-inf, inf]", 1),
        (&["u"], "sin(u)^2/u^2", "u = [-1, 1]", 3),
        (&["u", "log(1 + u)"], "1", "u = [0, 1e6]", 3),
        (&["u + 1e6", "v"], "1", "u = [0, 1]\nv = [0, 0.001]", 9),
        (&["1e-9*cos(t)", "1e-9*sin(t)"], "1 + cos(t)", TURN, 1),
        (&["cos(t)", "sin(t)", "t/500"], "1", "t = [0, '200*pi']", 3),
        (&["r*cos(t)", "r*sin(t)"], "1", "t = [0, '2*pi']\nr = [0, '1 + cos(t)']", 2),
    ];
    for (chart, density, bounds, count) in cases {
        assert_eq!(names(&spec(chart, density, bounds)).len(), count, "{chart:?} {density}");
    }
}

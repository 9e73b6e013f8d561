//! Generated crates of specs with constraints and arrays.

use std::f64::consts::{PI, TAU};
use std::process::Command;

use conejet::emit::rust::Crate;
use conejet::geometry::Strata;
use conejet::harness::{Call, Calls, Driver, Point, Profile};
use conejet::runtime::lanes::simd::Instructions;
use conejet::runtime::linear::{Basis, norm};
use conejet::{Coefficients, Languages, Measure, Options, Points, Spec};
use itertools::Itertools;

use super::{cut, measure, refused};
use crate::suite::awkward::assert_clean;
use crate::suite::compiled::{assert_matched, point};
use crate::suite::support::{
    CoefficientCase, Run, Scratch, conejet, example, interpreted, parse, point_cases, program, scaled_error,
};

/// An ellipse whose faces have awkward names, a rod that a matrix places, and a chart with a seam and a trim.
const AWKWARD: &str = r#"
name = "awkward"

[parameters]
d = 2
A = [[2, 0.5], [0.5, 1]]
type = [0.25, 0]
Q = [[0.6], [0.8]]
turns = 1
tilt = 0.5

[[component]]
name = "oval"
ambient = "d"
density = "1 + sum(type[i]*x[i], i)"
constraints = { self = "sum(A[i,j]*x[i]*x[j], i, j) <= 1" }

[[component]]
name = "rod"
ambient = 1
embed = "Q"
density = "1"
constraints = { Type = "x1 >= 3", type = "x1 <= 4" }

[[component]]
name = "arc"
chart = ["cos(t) - 4", "sin(t)"]
density = "1 + tilt*x2"
coordinates = { t = [0, "2*pi*turns"] }
constraints = { fn = "x2 >= -1/2" }
"#;

fn compile(spec: &Spec, order: usize, calls: Calls) -> Driver {
    let strata = Strata::of(spec).unwrap();
    let generated = Crate::new(&strata, &strata.select(None).unwrap(), order).unwrap();
    Driver::of(&generated.files, calls, Profile::Quick).unwrap()
}

fn changed(spec: &Spec, assignments: &[&str]) -> Spec {
    let mut spec = spec.clone();
    spec.set_all(assignments).unwrap();
    spec
}

/// A crate takes no offset with a part along the stratum. If the case has one, it is taken out, and the
/// interpreter gives the new values once it has matched the old ones. Returns whether that was so.
fn straighten(case: &mut CoefficientCase) -> bool {
    let spec = case.load();
    let terms =
        |offset: &[f64]| interpreted(&spec, &case.stratum, &case.free_values(&spec), offset, case.order);
    let (given, mut across) = (terms(&case.offset), case.offset.clone());
    if norm(Basis::of(given.frame.along.clone()).remove_from(&mut across)) < 1e-12 {
        return false;
    }
    let order = |n: usize| {
        [vec![given.c[n]], vec![given.l[n]], given.s[n].clone(), given.h[n].concat(), given.s_dot[n].clone()]
    };
    assert!(case.error(&(0..=case.order).map(order).collect_vec()) <= case.tolerance);
    let Coefficients { c, l, s, h, s_dot, .. } = terms(&across);
    *case = CoefficientCase { offset: across, c: Some(c), l, s, h, s_dot, ..case.clone() };
    true
}

#[test]
#[ignore = "it compiles eleven crates"]
fn slow_every_reference_point_is_matched() {
    let mut cases = point_cases();
    let straightened = cases.iter_mut().map(straighten).filter(|&was_leaning| was_leaning).count();
    assert_eq!((cases.len(), straightened), (54, 8));
    assert_matched(cases);
}

#[test]
#[ignore = "it compiles every call of a mixture"]
fn slow_arrays_change_at_run_time_unless_the_result_would_be_wrong() {
    let spec = parse(AWKWARD);
    let driver = compile(&spec, 2, Calls::WithEvaluate);
    let other = changed(&spec, &["A=[[1,0.3],[-0.1,4]]", "type=[0.1,-0.2]", "Q=[[1],[0]]", "tilt=1.5"]);
    let values = other.parameter_values();
    // At right angles to the new ellipse at (1, 0).
    let offset = [-0.5, -0.05];
    for (stratum, at) in [("oval/self", vec![1.0, 0.0]), ("rod/Type", vec![3.0]), ("rod/type", vec![4.0])] {
        let (want, sigma) = (interpreted(&other, stratum, &at, &offset, 2), 0.01);
        let points = [Point { sigma, ..point(&other, stratum, at, &offset) }];
        let terms = driver.coefficients(stratum, &values, &points).unwrap().remove(0).unwrap();
        for (n, [_, l, s, h, _]) in terms.iter().enumerate() {
            let want = [&[want.l[n]][..], &want.s[n], &want.h[n].concat()].concat();
            assert!(scaled_error(&[&l[..], s, h].concat(), &want) < 1e-12, "{stratum}, order {n}");
        }
        let score = (0..2).map(|i| terms.iter().rfold(0.0, |sum, term| sum * sigma + term[2][i]) / sigma);
        let batch = driver.series(stratum, Call::Batch(Instructions::best()), &values, &points).unwrap();
        assert!(scaled_error(&batch[0].as_ref().unwrap()[1], &score.collect_vec()) < 1e-12, "{stratum}");
    }
    let y = [[0.9, 0.1], [3.5, 0.05], [-4.9, -0.45]];
    let points = y.map(|y| Point { at: y.to_vec(), offset: Vec::new(), sigma: 0.1 });
    let blurred = Measure::new(other.clone()).unwrap().blurred(None).unwrap();
    let want = blurred.evaluate(Points::new(y.as_flattened(), &[0.1]), Options::default()).unwrap();
    for (got, want) in driver.evaluate(&values, &points).unwrap().into_iter().zip(want) {
        let got = got.unwrap();
        assert!(got.converged && want.converged);
        let want = [want.log_density()].into_iter().chain(want.score()).collect_vec();
        assert!(scaled_error(&got.fields[..2].concat(), &want) < 2e-6, "{got:?}");
    }
    // This point is on the ellipse at the spec's own values only.
    let old = [Point { at: vec![0.0, 1.0], offset: vec![0.0], sigma: 0.01 }];
    assert!(driver.coefficients("oval/self", &spec.parameter_values(), &old).unwrap()[0].is_ok());
    assert!(driver.coefficients("oval/self", &values, &old).unwrap()[0].is_err());

    let refusal = |position: usize, value: f64| {
        let mut values = spec.parameter_values();
        values[position] = value;
        driver.refusal(&values).unwrap().unwrap_or_default()
    };
    for (position, value, cause) in [
        (4, 1.4, "the density is negative at x"),
        (6, 0.7, "the columns of `Q` are not orthonormal"),
        (8, 0.9, "is a seam"),
        (9, 2.1, "the density is negative at x"),
        (0, f64::NAN, "not finite"),
    ] {
        assert!(refusal(position, value).contains(cause), "{position}: {}", refusal(position, value));
    }
    // The ellipse reaches x1 = −0.756, and the density may be negative beyond a trim.
    assert_eq!([refusal(4, 1.3), refusal(9, 1.9)], ["", ""]);
}

#[test]
fn a_mass_in_many_coordinates_holds_its_parameters() {
    let solid = |name: &str, radius: &str, weight: &str| {
        format!(
            "[[component]]\nname = '{name}'\nambient = 4\ndensity = '1'\nweight = '{weight}'\nconstraints = {{ rim = 'sum(i*x[i]^2, i) <= {radius}^2' }}\n"
        )
    };
    let parameters = "[parameters]\nr = [1, 2, 3]\nw = 0.25\n[functions]\n'f(z)' = 'z*r[2]'\n";
    let spec = parse(&(parameters.to_owned() + &solid("a", "r[1]", "w") + &solid("b", "f(1)", "1 - w")));
    let driver = compile(&spec, 0, Calls::Scalar);
    let on_b = [Point { at: vec![0.0, 1.0, 0.0, 0.0], offset: Vec::new(), sigma: 0.01 }];
    let terms = driver.coefficients("b/interior", &[1.0, 2.0, 7.0, 0.5], &on_b).unwrap().remove(0).unwrap();
    let volume = 8.0 * PI.powi(2) / 24f64.sqrt();
    approx::assert_relative_eq!(terms[0][0][0], 0.5 * TAU * TAU / volume, max_relative = 1e-11);
    for values in [[1.5, 2.0, 3.0, 0.25], [1.0, 2.5, 3.0, 0.25]] {
        assert!(driver.refusal(&values).unwrap().unwrap().contains("`r` cannot change"));
    }
}

/// The uniform law on an ellipse, which at run time becomes the disk of radius 2.
#[test]
#[ignore = "its compiling takes minutes; .ci/run includes it"]
fn the_mass_and_the_fields_follow_an_array() {
    let text = "[support]\nambient = 2\ndensity = 'uniform'\n[parameters]\nA = [[2, 0.5], [0.25, 1]]\n\
                [constraints]\nrim = 'sum(A[i,j]*x[i]*x[j], i, j) <= 1'";
    let main = r#"
        #![deny(warnings)]
        include!("subject.rs");
        use oval::{Method, Model, Options, Parameters, Points, evaluate, evaluate_with, rim};
        fn main() {
            assert_eq!(Parameters::default().A[1], [0.25, 1.0]);
            let model = Model::new(Parameters { A: [[0.25, 0.0], [0.0, 0.25]] }).unwrap();
            let centre = evaluate(&model, [0.0; 2], 1.5).unwrap();
            let options = Options { tolerance: 1e-6, method: Method::Expansion, instructions: model.instructions() };
            let edge = evaluate_with(&model, Points::new(&[1.2, 1.6], &[1e-3]), options).unwrap()[0];
            assert!(centre.converged && edge.converged);
            let terms = rim::coefficients(&model, [1.2, 1.6], [0.0]).unwrap();
            print!("{:?}", [centre.log_density, edge.log_density, terms[0].c, terms[1].l]);

            let flat = Model::new(Parameters { A: [[0.25, 0.0], [0.0, 0.0]] });
            assert!(flat.unwrap_err().to_string().contains("mass is zero or infinite"));
        }"#;
    let module = conejet::module(&parse(text), "oval", 1).unwrap();
    let got = Run::of(&mut Command::new(program("arrays", &module, main))).json();
    // On the rim L₁ = −κλ/2, with κ = 1/2 and λ = √(2/π).
    let (density, l_1) = (1.0 / (4.0 * PI), -(2.0 / PI).sqrt() / 4.0);
    let centre = density * (1.0 - f64::exp(-2.0 / (1.5 * 1.5)));
    let want =
        [(centre.ln(), 1e-6), ((density / 2.0).ln() + 1e-3 * l_1, 1e-6), (PI * density, 1e-9), (l_1, 1e-14)];
    for (i, (want, tolerance)) in want.into_iter().enumerate() {
        approx::assert_abs_diff_eq!(got[i].as_f64().unwrap(), want, epsilon = tolerance);
    }
}

#[test]
fn a_large_array_is_written_once() {
    let rows = (0..784).map(|i| format!("[{}.5, 2, 3]", i + 1000)).join(", ");
    let spec = parse(&format!("{}[parameters]\nP = [{rows}]", cut(3, &["sum(P[1,j]*x[j]^2, j) <= 1"])));
    let strata = Strata::of(&spec).unwrap();
    let source = |spec: &Crate| -> usize {
        let own = spec.files.iter().filter(|(path, _)| path.ends_with(".rs") && !path.contains("runtime"));
        own.map(|(_, text)| text.len()).sum()
    };
    assert!(source(&Crate::new(&strata, &strata.select(None).unwrap(), 1).unwrap()) < 100_000);

    let padded = measure(&cut(1, &["x1^2 <= 1"]).replace("density", "embed = 784\ndensity")).unwrap();
    refused(padded.generate(None, 0, Languages::Rust), "in R^784 through order 0 there are 307720");
}

#[test]
#[ignore = "it lints, documents and tests four crates"]
fn slow_crates_with_constraints_are_clean() {
    let names = "[support]\nname = 'rim'\nambient = 1\ndensity = '1'\n[constraints]\nrim = 'x1^2 >= 1'\n\
                 bin = 'x1^2 <= 16'\nkernels = '(x1 - 2)^2 >= 0.01'\nself = '(x1 - 3)^2 >= 0.01'\n\
                 Self = '(x1 + 2)^2 >= 0.01'\nf64 = '(x1 + 3)^2 >= 0.01'\nrayon = '(x1 + 1.5)^2 >= 0.01'\n";
    let scratch = Scratch::default();
    for (text, stratum) in
        [(AWKWARD, "all"), (names, "all"), (names, "rim"), (&example("n_ellipsoid").source, "all")]
    {
        let (spec, folder) = (scratch.write("spec.toml", text), scratch.path("crate"));
        conejet(&["generate", &spec, "--stratum", stratum, "--no-check", "-o", &folder]).success();
        assert_clean(&folder);
    }
}

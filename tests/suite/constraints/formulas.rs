//! Printed formulas of supports that constraints cut out.

use std::collections::BTreeMap;

use conejet::formula::{Field, Request};
use conejet::{Format, Measure, Spec};
use itertools::Itertools;
use rayon::prelude::*;

use super::points::{difference, terms_at};
use super::recentred::Recentred;
use super::{cut, measure};
use crate::suite::formulas::{assert_prints, wanted};
use crate::suite::printed::{Values, coefficient, inputs, printed, section, slightly_more, verdict};
use crate::suite::support::{
    CoefficientCase, Scratch, conejet, example, interpreted, parse, point_cases, scaled_error, spec_path,
};

/// Whether the case's offset has a part along the stratum.
fn leaves_the_normal_space(case: &CoefficientCase) -> bool {
    let terms = terms_at(&Measure::new(case.load()).unwrap(), &case.x, &case.offset, 0).unwrap();
    let share = |tangent: &Vec<f64>| tangent.iter().zip(&case.offset).map(|(e, w)| e * w).sum::<f64>();
    terms.frame.along.iter().any(|tangent| share(tangent).abs() > 1e-12)
}

#[test]
fn printed_formulas_match_every_reference_point_through_its_own_order() {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for case in point_cases() {
        groups.entry((case.spec.clone(), case.stratum.clone())).or_default().push(case);
    }
    groups.par_iter().for_each(|((name, stratum), cases)| {
        // The formulas are derived once, at the default parameters, and must hold for the others too.
        let order = cases[0].order;
        let section = section(&example(name), stratum, &Request::new(order));
        for case in cases {
            let at = case.at.iter().map(|(name, value)| (name.as_str(), *value)).collect_vec();
            let inputs = inputs(&case.load(), &at, &case.offset);
            let got = if leaves_the_normal_space(case) {
                Recentred { section: &section, inputs: &inputs }.coefficients(&case.x, &case.offset)
            } else {
                let mut values = Values::new(&section, &inputs).unwrap();
                Field::USUAL
                    .map(|field| (0..=order).map(|n| coefficient(&mut values, field, n)).collect())
                    .into()
            };
            for ((field, got), n) in Field::USUAL.iter().zip(&got).cartesian_product(0..=order) {
                let error = scaled_error(&got[n], &wanted(case, *field, n));
                assert!(error <= case.tolerance, "{name} {stratum} {field:?} {n}: {error:e}");
            }
        }
    });
    assert_eq!(groups.values().map(Vec::len).sum::<usize>(), 54);
}

/// Compares the formulas, as derived without knowing of it, with the numbers at the point `x`.
#[track_caller]
fn check_at(spec: &Spec, stratum: &str, order: usize, points: &[&[f64]]) {
    let strata = conejet::geometry::Strata::of(spec).unwrap();
    let (section, named) = (printed(spec, stratum, &Request::new(order)), strata.named(stratum).unwrap());
    for x in points {
        let mut offset = (0..x.len()).map(|i| 0.7 - 0.4 * i as f64).collect_vec();
        for tangent in interpreted(spec, stratum, x, &vec![0.0; x.len()], 0).frame.along {
            let share: f64 = tangent.iter().zip(&offset).map(|(e, w)| e * w).sum();
            offset.iter_mut().zip(tangent).for_each(|(w, e)| *w -= share * e);
        }
        let got = section.evaluate(spec, &named, x, &offset).unwrap();
        let error = difference(&got, &interpreted(spec, stratum, x, &offset, order));
        assert!(error < 1e-11, "{stratum} at {x:?}: {error:e}");
    }
}

#[test]
fn definitions_hold_on_every_axis_and_on_every_piece() {
    check_at(&example("squircle"), "rim", 3, &[&[1.0, 0.0], &[0.0, -1.0], &[-1.0, 0.0]]);
    let height = 0.75f64.sqrt();
    check_at(&example("lens"), "left,right", 2, &[&[0.0, height], &[0.0, -height]]);
    let poles: [&[f64]; 3] = [&[2.0, 0.0, 0.0], &[0.0, -1.5, 0.0], &[0.0, 0.0, 1.1]];
    check_at(&example("implicit_solid_ellipsoid"), "shell", 4, &poles);
    // Its gradient keeps one sign on each of two lines, and a search is likely to find only the near one.
    let lines = parse(&cut(2, &["x1*(x1 - 1000) = 0"]).replace("\"1\"", "\"2 + sin(x1 + x2)\""));
    check_at(&lines, "interior", 2, &[&[0.0, 0.3], &[1000.0, 0.3]]);
}

/// Every stratum gets formulas and steps, and so has passed the check.
#[track_caller]
fn assert_served(text: &str, order: usize) {
    let request = Request { steps: true, fields: Field::ALL.into(), ..Request::new(order) };
    let formulas =
        measure(text).unwrap().formulas(None, &request).unwrap_or_else(|error| panic!("{text}\n{error}"));
    let printed = formulas.render(Format::Text).unwrap();
    assert!(!printed.contains("no formulas"), "{printed}");
    formulas.render(Format::Json).unwrap();
}

#[test]
fn corners_several_equalities_and_any_dimension() {
    let stiefel = ["x1^2 + x2^2 + x3^2 = 1", "x4^2 + x5^2 + x6^2 = 1", "x1*x4 + x2*x5 + x3*x6 = 0"];
    let cases: [(usize, &[&str], usize); 9] = [
        (1, &["x1^2 <= 2"], 2),
        (2, &["x1^2 + x2^2 = 1", "x2 = x1^2"], 1),
        (2, &["x1^2 + 2*x2^2 = 1", "x2 >= x1/2"], 2),
        (3, &["x1^2 + 2*x2^2 + 3*x3^2 <= 1", "x3 >= x1^2 - 1/4", "x2 >= x1/3"], 1),
        (4, &["x1^2 + 2*x2^2 + 3*x3^2 + x4^4 = 1", "x3 >= x1^2 - 1/4"], 1),
        (4, &["sum(x[i]^2, i) <= 1", "x1 >= 1/3"], 2),
        (5, &["sum(x[i]^2, i) = 4", "x1 + x2 >= 1"], 1),
        (6, &stiefel, 2),
        (6, &["x1^2 + x2^2 = 1", "x3 = x1*x2", "x4 = x1", "x5 = x2^3", "x6 = 0"], 1),
    ];
    cases.par_iter().for_each(|(d, constraints, order)| {
        assert_served(&cut(*d, constraints).replace("\"1\"", "\"3 + x1\""), *order);
    });
}

#[test]
fn trimmed_charts_and_embeddings() {
    let cases = [
        "chart = ['u', 'v', 'u*v']\ndensity = '2 + x3'\n[coordinates]\nu = [0, 1]\nv = [-1, 1]\n\
            [constraints]\nrim = 'u^2 + v^2 <= 1/2'",
        "chart = ['r*cos(t)', 'r*sin(t)']\ndensity = '1 + r'\nmeasure = 'coordinates'\n[coordinates]\n\
            r = [1, 2]\nt = [0, 1]\n[constraints]\ncut = 'x1 <= 3/2'",
        "chart = ['u', 'v + u^2', 'w']\ndensity = '3 + u'\n[coordinates]\nu = [-2, 2]\nv = [-2, 2]\nw = [-2, 2]\n\
            [constraints]\nshell = 'u^2 + v^2 + w^2 = 1'",
        "ambient = 3\nembed = 5\ndensity = '3 + x1'\n[constraints]\nsphere = 'sum(x[i]^2, i) = 2'",
        "ambient = 2\nembed = 'Q'\ndensity = '3 + x1'\n[parameters]\nQ = [[0.6, 0], [0.8, 0], [0, 1]]\n\
            [constraints]\nrim = 'x1^2 + 2*x2^2 <= 1'",
    ];
    cases.par_iter().for_each(|text| assert_served(&format!("[support]\n{text}"), 2));
}

#[test]
fn wrong_definitions_and_steps_are_caught() {
    let solid = parse(&cut(3, &["x1^2 + 2*x2^2 + x3^4 <= 1"]).replace("\"1\"", "\"3 + x1\""));
    ["K", "P_{S}", "∇K", "∇²ℓ", "Θ", "A_{1}"].par_iter().for_each(|name| {
        verdict(&solid, "a", name, slightly_more);
    });
    verdict(&example("implicit_ellipse"), "interior", "Λ", slightly_more);
}

#[test]
fn closed_forms_use_the_constraints() {
    let expand = |name: &str, options: &str| format!("expand {} {options}", spec_path(name));
    let cap = ["F = ‖x‖² - R²", "The support satisfies F = 0.", "N = x/R", "L_1 = -a/R"];
    assert_prints(&expand("implicit_cap", "--stratum interior"), &cap);
    assert_prints(&expand("implicit_ellipse", "--order 1"), &["κ = -a⁴ b⁴/(a⁴ x2² + b⁴ x1²)^(3/2)"]);
    assert_prints(&expand("lens", "--stratum left,right"), &["n_1 = (1/2, -x2)", "sin γ = √3/2"]);
    let quadric = ["n = -∇F/‖∇F‖", "P_S = Id - n nᵀ", "K = P_S ∇²F P_S/‖∇F‖"];
    assert_prints(&expand("quadric", "--stratum shell"), &quadric);
}

#[test]
fn balls_and_spheres_are_short_in_many_dimensions() {
    let expand = |name: &str, options: &str| format!("expand {} --order 2 {options}", spec_path(name));
    let ball = ["L_1 = -19 λ/(2 R)", "L_2 = -19 λ (21 a + 19 λ)/(8 R²)", "Z = π¹⁰ R²⁰/3628800"];
    assert_prints(&expand("n_ball", "--set d=20"), &ball);
    assert_prints(&expand("n_sphere", "--set d=100"), &["L_1 = -99 a/(2 R)", "L_2 = 99 (2 a² - 97)/(8 R²)"]);
    conejet(&["expand", &spec_path("n_sphere"), "--set=d=300"]).refused("limited to 256 coordinates");
    conejet(&["expand", &spec_path("n_ball"), "--set=d=100", "--order=4"]).refused("too long");
}

#[test]
fn masses_have_closed_forms_or_are_inputs() {
    let uniform = |d: usize, constraints: &[&str]| cut(d, constraints).replace("\"1\"", "\"uniform\"");
    let cases = [
        (uniform(2, &["(x1 - 1)^2/4 + x2^2 <= 9"]), "Z = 18 π"),
        (uniform(2, &["2*x1^2 + 2*x1*x2 + x2^2 <= 3"]), "Z = 3 π"),
        (uniform(3, &["4 = x1^2 + x2^2 + (x3 - 1)^2"]), "Z = 16 π"),
        (uniform(2, &["2*x[i] >= 1", "x[i] <= 3"]), "Z = 25/4"),
        (uniform(2, &["x[i] >= 1", "x1 + 2*x2 <= 7"]), "Z = 4"),
        (uniform(2, &["x[i] >= 0", "3*x1 + 4*x2 = 12"]), "Z = 5"),
        (
            uniform(2, &["x1^2 + x2^2 <= 1", "x1 >= 0"]),
            "Z is the volume of the support. Here log Z ≈ 0.4515827.",
        ),
    ];
    cases.par_iter().for_each(|(text, line)| {
        let scratch = Scratch::default();
        assert_prints(
            &format!("expand {} --stratum interior --fields L", scratch.write("spec.toml", text)),
            &[line],
        );
    });
}

#[test]
fn entries_of_arrays_have_names_of_their_own() {
    let scratch = Scratch::default();
    let text = "[support]\nambient = 2\ndensity = 'exp(A[1,2]*x1 + A12*x2 + A_1_2*x1^2 + alpha[2]*x1*x2)'\n\
        [parameters]\nA = [[1, 2], [3, 4]]\nA12 = 5\nA_1_2 = -1\nalpha = [1, 2]";
    let document = conejet(&["expand", &scratch.write("arrays.toml", text), "--format=json"]).json();
    let program = document["strata"][0]["program"].as_array().unwrap();
    for (language, is_allowed) in [("sympy", '_'), ("mathematica", '$')] {
        let names = program.iter().map(|line| line[language][0].as_str().unwrap()).collect_vec();
        assert!(names.iter().all_unique(), "{names:?}");
        assert!(names.concat().chars().all(|c| c.is_ascii_alphanumeric() || c == is_allowed), "{names:?}");
    }
    let latex = document.to_string();
    assert!(latex.contains("A_{1,2}") && latex.contains(r"\\alpha_{2}") && latex.contains("x_{1}"));
}

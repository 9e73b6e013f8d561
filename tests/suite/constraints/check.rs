//! The check passes right crates under constraints, and fails wrong ones.

use conejet::check::{Outcome, Table};
use conejet::geometry::Strata;
use conejet::harness::{Calls, Driver, Profile};

use super::cut;
use crate::suite::check::{generated, mutated, report};
use crate::suite::support::{Scratch, conejet, example, parse, spec_path};

/// One compiled crate serves for all mutants: it reads from a file which output to spoil.
#[test]
fn a_crate_passes_until_a_coefficient_is_spoilt() {
    let (spec, stratum, scratch) = (example("implicit_cap"), Some("rim"), Scratch::default());
    let path = scratch.write("fault", "none");
    let mut files = generated(&spec, stratum, 2);
    let (_, kernels) = files.iter_mut().find(|(path, _)| path == "src/rim/kernels.rs").unwrap();
    *kernels = mutated(kernels, |label| {
        Some(format!(
            "(if std::fs::read_to_string({path:?}).unwrap() == {label:?} {{ 1.001 }} else {{ 1.0 }})"
        ))
    });
    let driver = Driver::of(&files, Calls::All, Profile::Quick).unwrap();
    let right = report(&driver, &spec, stratum);
    assert!(right.strata[0].outcome == Outcome::Passed && right.strata[0].probes == 8, "{right}");

    let rim = Strata::of(&spec).unwrap().named("rim").unwrap();
    let table = Table::new(&driver, &spec, &rim, &[0.02, 0.01]).unwrap();
    for (terms, want) in [(1, 2.0), (2, 4.0), (3, 8.0)] {
        let fall = table.rows[0].errors[1][terms - 1] / table.rows[1].errors[1][terms - 1];
        assert!((fall / want - 1.0).abs() < 0.1, "{table}");
    }

    for name in ["C_0", "L_1", "S_2", "H_2", "Sdot_1"] {
        scratch.write("fault", name);
        let wrong = report(&driver, &spec, stratum);
        let names: Vec<&str> = wrong.strata[0].faults.iter().map(|fault| &fault.name[..]).collect();
        assert!(wrong.result().is_err() && names[0] == name, "{wrong}");
    }
}

#[test]
fn a_fault_at_either_corner_of_the_lens_is_caught() {
    let (lens, corners) = (example("lens"), Some("left,right"));
    let driver = Driver::of(&generated(&lens, corners, 1), Calls::All, Profile::Quick).unwrap();
    assert_eq!(report(&driver, &lens, corners).strata[0].outcome, Outcome::Passed);
    for side in [1.0, -1.0] {
        let other =
            parse(&lens.source.replace("1 + x1/3", &format!("1 + x1/3 + exp(-40*(x2 - ({side}))^2)/500")));
        let verdict = report(&driver, &other, corners).strata.remove(0);
        assert!(verdict.outcome == Outcome::Failed && verdict.faults[0].at[1] * side > 0.0, "{verdict}");
    }
}

/// One of these coefficients is first derived with a σ in it that cancels.
#[test]
#[ignore = "its compiling takes minutes; .ci/run includes it"]
fn a_surface_in_four_coordinates_passes() {
    let spec = example("implicit_clifford");
    let driver = Driver::of(&generated(&spec, None, 2), Calls::All, Profile::Quick).unwrap();
    assert_eq!(report(&driver, &spec, None).strata[0].outcome, Outcome::Passed);
}

#[test]
#[ignore = "compiles `evaluate`"]
fn evaluate_fails_where_a_piece_of_the_support_is_lost() {
    let disk = parse(&cut(2, &["x1^2 + x2^2 <= 1"]));
    let driver =
        Driver::of(&generated(&disk, Some("interior"), 0), Calls::WithEvaluate, Profile::Quick).unwrap();
    let verdict = |spec| conejet::check::check(&driver, spec, &[], &|| ()).unwrap().evaluate.unwrap();
    assert_eq!(verdict(&disk).outcome, Outcome::Passed);
    let with_island = parse(&cut(2, &["(x1^2 + x2^2 - 1)*((x1 - 3)^2 + x2^2 - 1/1000) <= 0"]));
    let wrong = verdict(&with_island);
    assert!(wrong.faults.iter().any(|fault| fault.place == "for the total mass"), "{wrong}");
}

/// The verdicts of `generate --order 2`, which must succeed.
fn generate(path: &str) -> String {
    let (scratch, start) = (Scratch::default(), std::time::Instant::now());
    let verdicts = conejet(&["generate", path, "--order", "2", "-o", &scratch.path("crate")]).success();
    println!("{path}, {:.0?}\n{verdicts}", start.elapsed());
    verdicts
}

#[test]
#[ignore = "compiles eleven crates with optimisation, which takes minutes"]
fn every_reference_spec_is_generated_and_passes() {
    let twins = ["solid_ellipse", "ellipse", "solid_ellipsoid", "torus", "cap", "clifford", "sector"];
    let others = ["lens", "squircle", "pierced_sphere", "quadric"].map(String::from);
    for name in twins.map(|twin| format!("implicit_{twin}")).into_iter().chain(others) {
        let verdicts = generate(&spec_path(&name));
        assert!(!verdicts.contains("in part"), "{name}: {verdicts}");
        // The Clifford torus has four coordinates.
        assert_eq!(verdicts.contains("not compared"), name == "implicit_clifford", "{name}: {verdicts}");
    }
}

#[test]
#[ignore = "compiles three crates with optimisation, which takes minutes"]
fn other_forms_of_spec_are_generated_and_pass() {
    let mixture = "[parameters]\nk = 0.5
        [[component]]\nname = 'trimmed'\nweight = 0.4\ndensity = '2 + x1'\nconstraints = { rim = 'x3 >= k' }
        chart = ['sin(a)*sin(b)', 'cos(a)', 'sin(a)*cos(b)']\ncoordinates = { a = [0, 'pi'], b = [0, '2*pi'] }
        [[component]]\nname = 'stick'\nweight = 0.6\ndensity = '1 + u'\nchart = ['u', 'u^2', '3']
        coordinates = { u = [0, 1] }";
    let embedded = "[support]\nambient = 2\nembed = 'Q'\ndensity = 'uniform'
        [parameters]\nQ = [[0.6, 0], [0, 1], [0.8, 0]]\nA = [[2, 0.5], [0.5, 1]]
        [constraints]\nrim = 'sum(A[i,j]*x[i]*x[j], i, j) <= 1'";
    let rotations = cut(
        9,
        &[
            "x1^2 + x2^2 + x3^2 = 1",
            "x4^2 + x5^2 + x6^2 = 1",
            "x7^2 + x8^2 + x9^2 = 1",
            "x1*x4 + x2*x5 + x3*x6 = 0",
            "x1*x7 + x2*x8 + x3*x9 = 0",
            "x4*x7 + x5*x8 + x6*x9 = 0",
            "x1*(x5*x9 - x6*x8) - x2*(x4*x9 - x6*x7) + x3*(x4*x8 - x5*x7) >= 0",
        ],
    );
    let scratch = Scratch::default();
    for (name, text) in [("mixture", mixture), ("embedded", embedded), ("rotations", &rotations)] {
        let verdicts = generate(&scratch.write(&format!("{name}.toml"), text));
        assert!(!verdicts.contains("in part"), "{name}: {verdicts}");
    }
}

//! The check passes right crates, fails wrong ones, and says what it could not resolve.

mod builds;
mod evaluate;

use std::fs;

use conejet::check::{Outcome, Report, check};
use conejet::emit::rust::Crate;
use conejet::geometry::Strata;
use conejet::harness::{Calls, Driver, Profile};
use conejet::spec::Spec;

use super::support::{Scratch, conejet, example, example_names, parse, spec_text};

/// Multiplies each output of a kernel by what `factor` makes of its label, such as `S_1` or `score`.
pub fn mutated(source: &str, factor: impl Fn(&str) -> Option<String>) -> String {
    let mutate = |line: &str| {
        let (statement, label) = line.split_once("; // ")?;
        let (target, value) = statement.split_once(" = ").filter(|(target, _)| target.contains("output["))?;
        Some(format!("{target} = ({value}) * {};", factor(label.split('[').next()?)?))
    };
    source.lines().map(|line| mutate(line).unwrap_or_else(|| line.into()) + "\n").collect()
}

pub fn generated(spec: &Spec, stratum: Option<&str>, order: usize) -> Vec<(String, String)> {
    let strata = Strata::of(spec).unwrap();
    Crate::new(&strata, &strata.select(stratum).unwrap(), order).unwrap().files
}

pub fn report(driver: &Driver, spec: &Spec, stratum: Option<&str>) -> Report {
    check(driver, spec, &Strata::of(spec).unwrap().select(stratum).unwrap(), &|| ()).unwrap()
}

/// One compiled crate serves for all mutants: it reads from a file which output to spoil, and how.
#[test]
fn every_spoilt_coefficient_is_named() {
    let (spec, stratum, scratch) = (example("saddle"), "u_min,v_min", Scratch::default());
    let fault = format!(
        "fn fault<V: Lane>(label: &str) -> f64 {{
            let text = std::fs::read_to_string({:?}).unwrap();
            let words: Vec<&str> = text.split(':').collect();
            let applies = words[0] == label && (words[2] == \"all\" || V::WIDTH > 1);
            if applies {{ words[1].parse().unwrap() }} else {{ 1.0 }}
        }}",
        scratch.write("fault", "none:1:all")
    );
    let mut files = generated(&spec, Some(stratum), 3);
    let (_, kernels) = files.iter_mut().find(|(path, _)| path == "src/u_min_v_min/kernels.rs").unwrap();
    *kernels = mutated(kernels, |label| Some(format!("fault::<V>({label:?})"))) + &fault;
    let driver = Driver::of(&files, Calls::All, Profile::Quick).unwrap();
    let faults = |fault: &str| {
        scratch.write("fault", fault);
        let report = report(&driver, &spec, Some(stratum));
        let names: Vec<String> = report.strata[0].faults.iter().map(|fault| fault.name.clone()).collect();
        assert_eq!(report.result().is_ok(), names.is_empty());
        names
    };

    assert_eq!(faults("none:1:all"), [""; 0]);
    for name in
        ["C", "L", "S", "H", "Sdot"].iter().flat_map(|field| (0..=3).map(move |n| format!("{field}_{n}")))
    {
        assert_eq!(faults(&format!("{name}:1.001:all")), [name]);
    }
    assert_eq!(faults("H_3:1.000002:all"), ["H_3"]);
    assert_eq!(faults("S_2:NaN:all"), ["S_2", "coefficients"]);
    assert_eq!(faults("x:1.001:all"), ["frame"]);
    assert_eq!(faults("log p:1.001:all")[0], "series");
    if conejet::runtime::lanes::simd::Instructions::available().count() > 1 {
        let names = faults("hessian:1.001:vectors");
        assert!(!names.is_empty() && names.iter().all(|name| name.starts_with("series_batch")), "{names:?}");
        // A batch computes a point that is not finite again, from the coefficients.
        assert_eq!(faults("hessian:NaN:vectors"), [""; 0]);
    }
}

#[test]
fn a_crate_is_checked_as_it_is_on_disk() {
    let scratch = Scratch::default();
    let (folder, kernels) = (scratch.path("disk"), scratch.path("disk/src/r_max/kernels.rs"));
    let verdicts = conejet(&["generate", "examples/disk.toml", "--order", "3", "-o", &folder]).success();
    assert!(verdicts.contains("r_max     ok") && verdicts.contains("σ^4.0"), "{verdicts}");
    assert!(verdicts.contains("evaluate  ok  fields agree"), "{verdicts}");

    // The edit keeps the file's date, as a restored copy would.
    let date = fs::metadata(&kernels).unwrap().modified().unwrap();
    let spoilt =
        mutated(&fs::read_to_string(&kernels).unwrap(), |label| (label == "H_2").then(|| "1.001".into()));
    fs::write(&kernels, spoilt).unwrap();
    fs::File::options().write(true).open(&kernels).unwrap().set_modified(date).unwrap();
    let run = conejet(&["check", &folder]);
    assert!(
        run.status == 1 && run.stdout.contains("interior  ok") && run.stderr.contains("failed: H_2"),
        "{run:#?}"
    );
    conejet(&["check", &folder, "--order", "2"]).refused("as it was generated");
    conejet(&["check", "examples"]).refused("not the manifest");
}

/// The published errors for ρ = ⅔(1 + x) on [0, 1], in p, σs and σ²H, with one term and with two.
#[test]
fn the_table_of_the_affine_interval_is_reproduced() {
    let want = [
        (0.1, [2.0e-1, 1.7e-12, 7.7e-2, 2.3e-2, 2.4e-2, 8.6e-3]),
        (0.05, [1.0e-1, 0.0, 4.3e-2, 6.4e-3, 1.3e-2, 2.5e-3]),
        (0.025, [5.0e-2, 0.0, 2.3e-2, 1.7e-3, 6.9e-3, 6.7e-4]),
        (0.0125, [2.5e-2, 0.0, 1.2e-2, 4.5e-4, 3.6e-3, 1.8e-4f64]),
    ];
    let arguments =
        ["check", "examples/interval_affine.toml", "--stratum", "x_min", "--table", "--format", "json"];
    let output = conejet(&arguments).json();
    assert_eq!(output["passed"], true);
    let rows = output["tables"][0]["rows"].as_array().unwrap();
    assert_eq!(rows.len(), want.len());
    for (row, (sigma, want)) in rows.iter().zip(want) {
        assert_eq!(row["sigma"], sigma);
        for (i, want) in want.into_iter().enumerate() {
            let got = row["errors"][i / 2][i % 2].as_f64().unwrap();
            // Two entries, 0.07646 and 0.02347 in closed form, were published rounded up.
            let half_digit = 0.055 * 10f64.powf(want.log10().floor());
            assert!((got - want).abs() <= half_digit.max(1e-14), "σ = {sigma}, column {i}: {got:e}");
        }
    }
}

#[test]
fn a_missing_cargo_is_explained() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_conejet"));
    let output = command.args(["check", "examples/half_line.toml"]).env("PATH", "").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cargo was not found"));
}

/// Components of one spec, so that one crate serves for all.
#[test]
fn right_crates_pass_on_geometries_that_are_hard_to_integrate() {
    let component = |name: &str, chart: [&str; 2], density: &str, coordinates: &str| {
        format!(
            "[[component]]\nname = '{name}'\nchart = {chart:?}\ndensity = '{density}'\ncoordinates = {{ {coordinates} }}\n"
        )
    };
    let text = [
        "[parameters]\nk = 1.5\n".to_owned(),
        component("tiny", ["1e-6*k*cos(t)", "1e-6*sin(t)"], "2 + sin(t)", "t = [0, '2*pi']"),
        component("huge", ["1e7*cos(t) + 3e8", "1e7*k*sin(t)"], "uniform", "t = [0, '2*pi']"),
        component("faint", ["u", "u^2 + 9"], "exp(-2000*u)*(k + u)", "u = [1, 'inf']"),
        component("lens", ["u + 5", "v + u*v/9"], "k + v", "u = [0, 1], v = ['u^2 - u', 'k*sin(pi*u)']"),
        component("point", ["-3", "k"], "2", ""),
    ];
    let spec = parse(&text.concat());
    let driver = Driver::of(&generated(&spec, None, 2), Calls::All, Profile::Quick).unwrap();
    let report = report(&driver, &spec, None);
    assert!(
        report.strata.len() == 10 && report.strata.iter().all(|verdict| verdict.outcome == Outcome::Passed),
        "{report}"
    );
}

#[test]
fn an_order_that_doubles_cannot_resolve_is_checked_with_more_bits() {
    let (spec, stratum, scratch) = (example("circle"), Some("interior"), Scratch::default());
    let mut files = generated(&spec, stratum, 12);
    let (_, kernels) = files.iter_mut().find(|(path, _)| path == "src/interior/kernels.rs").unwrap();
    let factor =
        format!("std::fs::read_to_string({:?}).unwrap().parse::<f64>().unwrap()", scratch.path("factor"));
    *kernels = mutated(kernels, |label| (label == "H_12").then(|| factor.clone()));
    let driver = Driver::of(&files, Calls::All, Profile::Quick).unwrap();
    scratch.write("factor", "1");
    let right = report(&driver, &spec, stratum);
    assert_eq!(right.strata[0].outcome, Outcome::Passed, "{right}");
    scratch.write("factor", "1.001");
    let wrong = report(&driver, &spec, stratum);
    assert!(wrong.strata[0].faults.iter().any(|fault| fault.name == "H_12"), "{wrong}");
}

#[test]
fn a_parameter_frozen_at_its_default_is_caught() {
    let rest = "u = [0, 1]\n[parameters]\nk = 2";
    let (right, frozen) =
        (parse(&spec_text(&["u"], "1 + k*u", rest)), parse(&spec_text(&["u"], "1 + 2*u", rest)));
    let driver = Driver::of(&generated(&frozen, Some("u_min"), 1), Calls::All, Profile::Quick).unwrap();
    assert_eq!(report(&driver, &frozen, Some("u_min")).strata[0].outcome, Outcome::Passed);
    let verdict = report(&driver, &right, Some("u_min")).strata.remove(0);
    assert!(verdict.faults.iter().any(|fault| fault.name == "L_1" && fault.parameters != [2.0]), "{verdict}");

    // Where quadrature has nothing to compare with, the check does not pass.
    let singular = parse(&spec_text(&["u"], "u*k", rest));
    let strata = Strata::of(&right).unwrap().select(Some("u_min")).unwrap();
    let report = check(&driver, &singular, &strata, &|| ()).unwrap();
    assert!(report.strata[0].outcome == Outcome::Unchecked && report.result().is_err(), "{report}");
}

#[test]
#[ignore = "compiles every example with optimisation, which takes some ten minutes"]
fn every_example_is_generated_and_passes() {
    for name in example_names() {
        let (spec, scratch) = (format!("examples/{name}.toml"), Scratch::default());
        let verdicts = conejet(&["generate", &spec, "--order", "2", "-o", &scratch.path("crate")]).success();
        assert!(!verdicts.contains("in part"), "{name}: {verdicts}");
    }
}

//! What the tests share: examples, reference values and the binary.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use conejet::harness::FlatFields;
use conejet::{Coefficients, Spec};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The path of an example, or else of a spec in `tests/reference/specs`.
pub fn spec_path(name: &str) -> String {
    let paths =
        ["examples", "tests/reference/specs"].map(|folder| root().join(format!("{folder}/{name}.toml")));
    paths.iter().find(|path| path.exists()).expect(name).display().to_string()
}

pub fn example(name: &str) -> Spec {
    Spec::example(name).or_else(|_| Spec::read(spec_path(name))).unwrap()
}

/// The name of every spec in `examples/`, sorted.
pub fn example_names() -> Vec<String> {
    Spec::examples().map(String::from).collect()
}

/// Those that have no constraints.
pub fn chart_names() -> Vec<String> {
    example_names().into_iter().filter(|name| !example(name).components[0].is_constrained()).collect()
}

/// The text of a spec with one component. `rest` follows the header `[coordinates]`.
pub fn spec_text(chart: &[&str], density: &str, rest: &str) -> String {
    format!("[support]\nchart = {chart:?}\ndensity = {density:?}\n[coordinates]\n{rest}\n")
}

pub fn parse(text: &str) -> Spec {
    Spec::parse(text, "test.toml").unwrap_or_else(|error| panic!("{error}"))
}

/// A temporary folder, deleted on drop.
pub struct Scratch(TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Scratch {
    /// The path of `name` inside, ready to be an argument.
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}

/// A finished run of the binary.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `conejet` in the project's root, so that `examples/disk.toml` is a valid argument.
pub fn conejet(arguments: &[&str]) -> Run {
    conejet_in(root(), arguments)
}

pub fn conejet_in(folder: impl Into<PathBuf>, arguments: &[&str]) -> Run {
    Run::of(Command::new(env!("CARGO_BIN_EXE_conejet")).args(arguments).current_dir(folder.into()))
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status.code().expect("the program was ended by a signal");
        Self { status, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// The standard output of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// Asserts that the input was refused, with `cause` in the message.
    #[track_caller]
    pub fn refused(self, cause: &str) {
        assert!(self.status == 2 && self.stderr.contains(cause), "expected `{cause}` in {self:#?}");
    }
}

/// A case of `tests/reference/coefficients.json` or `points.json`. Coefficients are indexed by n.
#[derive(Clone, Debug, Deserialize)]
pub struct CoefficientCase {
    pub spec: String,
    #[serde(default)]
    pub stratum: String,
    pub group: String,
    pub exponent: Option<f64>,
    #[serde(default)]
    pub at: BTreeMap<String, f64>,
    #[serde(default)]
    pub set: BTreeMap<String, f64>,
    pub offset: Vec<f64>,
    pub order: usize,
    pub x: Vec<f64>,
    /// Absent where C_0 underflows.
    #[serde(rename = "C")]
    pub c: Option<Vec<f64>>,
    #[serde(rename = "L")]
    pub l: Vec<f64>,
    #[serde(rename = "S")]
    pub s: Vec<Vec<f64>>,
    #[serde(rename = "H")]
    pub h: Vec<Vec<Vec<f64>>>,
    #[serde(rename = "Sdot")]
    pub s_dot: Vec<Vec<f64>>,
    pub tolerance: f64,
}

impl CoefficientCase {
    /// The case's example, with its parameters set.
    pub fn load(&self) -> Spec {
        let mut spec = example(&self.spec);
        self.set.iter().for_each(|(name, value)| spec.set(&format!("{name}={value}")).unwrap());
        spec
    }

    /// The largest [`scaled_error`] of any coefficient through the case's order.
    pub fn error(&self, got: &[FlatFields]) -> f64 {
        let errors = (0..=self.order).flat_map(|n| {
            let c = self.c.as_ref().map_or(got[n][0][0], |c| c[n]);
            let want =
                [vec![c], vec![self.l[n]], self.s[n].clone(), self.h[n].concat(), self.s_dot[n].clone()];
            got[n].iter().zip(want).map(|(got, want)| scaled_error(got, &want))
        });
        errors.fold(0.0, f64::max)
    }

    /// The values of the stratum's free coordinates, in declared order.
    pub fn free_values(&self, spec: &Spec) -> Vec<f64> {
        let coordinates = spec.components[0].coordinates.iter();
        coordinates.filter_map(|coordinate| self.at.get(&coordinate.name).copied()).collect()
    }
}

/// A case of `tests/reference/fields.json`.
#[derive(Clone, Debug, Deserialize)]
pub struct FieldCase {
    pub spec: String,
    pub series: Option<String>,
    pub y: Vec<f64>,
    pub sigma: f64,
    pub log_density: f64,
    pub score: Vec<f64>,
    pub hessian: Vec<Vec<f64>>,
    pub score_dot: Vec<f64>,
}

pub fn reference<T: DeserializeOwned>(name: &str) -> Vec<T> {
    serde_json::from_slice(&std::fs::read(root().join("tests/reference").join(name)).unwrap()).unwrap()
}

pub fn coefficient_cases() -> Vec<CoefficientCase> {
    reference("coefficients.json")
}

/// The cases that give a point by its place, each with the stratum and the coordinates that it has.
pub fn point_cases() -> Vec<CoefficientCase> {
    let mut cases: Vec<CoefficientCase> = reference("points.json");
    for case in &mut cases {
        let spec = case.load();
        let (stratum, at) = conejet::geometry::Strata::of(&spec).unwrap().locate(&case.x).unwrap();
        let names = stratum.free().into_iter().map(|j| spec.components[0].coordinates[j].name.clone());
        (case.at, case.stratum) = (names.zip(at).collect(), stratum.name);
    }
    cases
}

pub fn field_cases() -> Vec<FieldCase> {
    reference("fields.json")
}

/// The largest difference, against max(1, the largest wanted entry). Infinite if `got` has a NaN.
#[track_caller]
pub fn scaled_error(got: &[f64], want: &[f64]) -> f64 {
    assert_eq!(got.len(), want.len());
    let scale = want.iter().fold(1.0, |scale: f64, x| scale.max(x.abs()));
    let errors = got.iter().zip(want).map(|(got, want)| (got - want).abs() / scale);
    errors.fold(0.0, |worst, error| if error.is_nan() { f64::INFINITY } else { worst.max(error) })
}

/// The coefficients on a stratum through the interpreter, for an `offset` in R^d.
pub fn interpreted(spec: &Spec, stratum: &str, at: &[f64], offset: &[f64], order: usize) -> Coefficients {
    conejet::coefficients(spec, stratum, at, offset, order).unwrap()
}

/// Builds a program from `main`, which includes the `module` from `subject.rs`, and returns its path.
/// Tests share a target folder, so each needs a `name` of its own.
pub fn program(name: &str, module: &str, main: &str) -> PathBuf {
    let scratch = Scratch::default();
    scratch.write("subject.rs", module);
    scratch.write("main.rs", main);
    let package =
        format!("[package]\nname = {name:?}\nedition = '2024'\n[[bin]]\nname = {name:?}\npath = 'main.rs'");
    scratch.write("Cargo.toml", format!("{package}\n[dependencies]\nfearless_simd = '1.4'"));
    cargo(&scratch.path(""), &["rustc", "--", "-C", "debuginfo=0"]);
    root().join("target/generated/debug").join(name)
}

/// The output of a cargo command that must succeed in `folder`. Dependencies are built once for all.
#[track_caller]
pub fn cargo(folder: &str, arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO"));
    command.args(arguments).current_dir(folder).env("RUSTDOCFLAGS", "-D warnings");
    let output = command.env("CARGO_TARGET_DIR", root().join("target/generated")).output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "cargo {arguments:?}: {stderr}{stdout}");
    stdout.into_owned()
}

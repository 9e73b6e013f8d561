//! A generated crate, compiled into a program that answers questions about it.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::json;
use tempfile::TempDir;

use super::cargo::{self, Cost, Profile};
use crate::emit::rust::Recipe;
use crate::runtime::lanes::simd::Instructions;
use crate::{ErrorKind, Result, Spec};

/// C, L, S, H by rows, and Ṡ: the coefficients of one order, or sums of them. In a sum these are
/// σᵏ(2π)^(d/2) p, its logarithm, σs, σ²H and σ²ṡ.
pub type FlatFields = [Vec<f64>; 5];

/// A result, or the reason that the crate gives for refusing.
pub type Answer<T> = std::result::Result<T, String>;

/// One for each point, unless the program itself fails.
pub type Answers<T> = Result<Vec<Answer<T>>>;

/// The arguments of one evaluation, as the crate takes them.
#[derive(Clone, Debug, Default)]
pub struct Point {
    /// The stratum's own coordinates, or all of them where there are constraints.
    pub at: Vec<f64>,
    /// In the frame if the codimension is at most one, and otherwise in R^d.
    pub offset: Vec<f64>,
    /// Ignored by `coefficients`.
    pub sigma: f64,
}

/// What `evaluate` gives at one point.
#[derive(Clone, Debug)]
pub struct Evaluation {
    /// log p, the score, the Hessian by rows, and the score's derivative in σ.
    pub fields: [Vec<f64>; 4],
    /// Whether the crate vouches for them.
    pub converged: bool,
}

/// A way to get the summed series.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    /// `series`, point by point.
    Series,
    /// `series_batch`.
    Batch(Instructions),
    /// `score_batch`, which gives no Hessian.
    ScoreBatch(Instructions),
}

/// Which calls to compile. The batch calls and `evaluate` take most of the compiler's time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calls {
    /// Every call of each stratum, and `evaluate`.
    WithEvaluate,
    /// Every call of each stratum.
    All,
    /// `frame`, `coefficients` and `series`.
    Scalar,
    /// `series_batch`.
    Batch,
}

/// A compiled crate. Its folder is only read, and is not needed once this is built.
pub struct Driver {
    home: TempDir,
    ambient: usize,
    modules: Vec<(String, String)>,
    /// The order of the crate.
    pub order: usize,
    /// What compiling it took.
    pub cost: Cost,
    /// The calls that were compiled.
    pub calls: Calls,
}

impl Driver {
    /// Compiles the crate in `folder`, which was written from `recipe`, without `parallel`.
    pub fn build(folder: &Path, recipe: &Recipe, calls: Calls, profile: Profile) -> Result<Self> {
        let (folder, ambient) = (std::path::absolute(folder)?, recipe.spec.ambient());
        let quoted = |text: &str| toml::Value::from(text).to_string();
        let values = json!({
            "package": quoted(&recipe.package),
            "path": quoted(&folder.to_string_lossy()),
            "ambient": ambient,
            "modules": recipe.strata.iter().map(|(_, module)| module).collect::<Vec<_>>(),
            "scalar": calls != Calls::Batch,
            "batch": calls != Calls::Scalar,
            "score": matches!(calls, Calls::All | Calls::WithEvaluate),
            "evaluate": calls == Calls::WithEvaluate,
            "unoptimised": calls == Calls::WithEvaluate && runs_well_unoptimised(&recipe.spec),
        });
        let home = cargo::private_folder()?;
        let cost = cargo::build(&recipe.package, &values, profile, &executable(&home))?;
        Ok(Self { home, ambient, order: recipe.order, modules: recipe.strata.clone(), cost, calls })
    }

    /// Compiles the crate with these `files`, given by relative path.
    pub fn of(files: &[(String, String)], calls: Calls, profile: Profile) -> Result<Self> {
        let folder = cargo::private_folder()?;
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
            std::fs::write(path, text)?;
        }
        Self::build(folder.path(), &Recipe::read(folder.path())?, calls, profile)
    }

    /// The crate's `evaluate` at each point, whose `at` is y.
    pub fn evaluate(&self, parameters: &[f64], points: &[Point]) -> Answers<Evaluation> {
        let d = self.ambient;
        self.run(["crate", "evaluate"], Instructions::best(), parameters, points, |values| Evaluation {
            converged: values[0] == 1.0,
            fields: split(&values[1..], [1, d, d * d, d]),
        })
    }

    /// Why the crate refuses these parameters, if it does.
    pub fn refusal(&self, parameters: &[f64]) -> Result<Option<String>> {
        let mut answers =
            self.run(["", "model"], Instructions::Scalar, parameters, &[Point::default()], drop)?;
        Ok(answers.remove(0).err())
    }

    /// For each point, x and then the vectors of the frame, in a row.
    pub fn frames(&self, stratum: &str, parameters: &[f64], points: &[Point]) -> Answers<Vec<f64>> {
        self.run([self.module(stratum)?, "frame"], Instructions::best(), parameters, points, |values| values)
    }

    /// For each point, the coefficients of each order.
    pub fn coefficients(
        &self,
        stratum: &str,
        parameters: &[f64],
        points: &[Point],
    ) -> Answers<Vec<FlatFields>> {
        self.terms([self.module(stratum)?, "coefficients"], parameters, points)
    }

    /// The coefficients that the crate computes before it decides whether to refuse a point.
    pub fn unguarded(&self, stratum: &str, parameters: &[f64], point: Point) -> Result<Vec<FlatFields>> {
        let answers = self.terms([self.module(stratum)?, "unguarded"], parameters, &[point])?;
        Ok(answers.into_iter().flatten().flatten().collect())
    }

    fn terms(&self, call: [&str; 2], parameters: &[f64], points: &[Point]) -> Answers<Vec<FlatFields>> {
        let d = self.ambient;
        self.run(call, Instructions::best(), parameters, points, |values| {
            values.chunks(2 + d * (d + 2)).map(|term| split(term, [1, 1, d, d * d, d])).collect()
        })
    }

    /// For each point, log p, the score, and the Hessian by rows.
    pub fn series(
        &self,
        stratum: &str,
        call: Call,
        parameters: &[f64],
        points: &[Point],
    ) -> Answers<[Vec<f64>; 3]> {
        let (name, set) = match call {
            Call::Series => ("series", Instructions::best()),
            Call::Batch(set) => ("batch", set),
            Call::ScoreBatch(set) => ("score", set),
        };
        let lengths = [1, self.ambient, self.ambient.pow(2)];
        self.run([self.module(stratum)?, name], set, parameters, points, |values| split(&values, lengths))
    }

    /// The nanoseconds a point that `series_batch` takes on `points`, on one thread.
    pub fn time_batch(
        &self,
        stratum: &str,
        set: Instructions,
        parameters: &[f64],
        points: &[Point],
    ) -> Result<f64> {
        let mut answers =
            self.run([self.module(stratum)?, "time"], set, parameters, points, |values| values[0])?;
        answers.remove(0).map_err(|refusal| ErrorKind::System.error(refusal))
    }

    fn module(&self, stratum: &str) -> Result<&str> {
        let found =
            self.modules.iter().find_map(|(name, module)| (name == stratum).then_some(module.as_str()));
        found.ok_or_else(|| ErrorKind::Argument.error(format!("the crate has no stratum `{stratum}`")))
    }

    /// `read` makes an answer of the numbers on each line that the program prints.
    fn run<T>(
        &self,
        call: [&str; 2],
        set: Instructions,
        parameters: &[f64],
        points: &[Point],
        read: impl Fn(Vec<f64>) -> T,
    ) -> Answers<T> {
        let line =
            |values: &[f64]| values.iter().map(|value| format!("{value:e} ")).collect::<String>() + "\n";
        let rows = points.iter().map(|point| line(&[&point.at[..], &point.offset, &[point.sigma]].concat()));
        let input: String = std::iter::once(line(parameters)).chain(rows).collect();

        let mut command = Command::new(executable(&self.home));
        command.args(call).arg(format!("{set:?}"));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // The program reads all its input before it writes, so neither side can block the other.
        let written = child.stdin.take().expect("the input is a pipe").write_all(input.as_bytes());
        let output = child.wait_with_output()?;
        let stopped = |cause: &str| {
            ErrorKind::System.error(format!("the crate failed in {}: {cause}", call.join("::")))
        };
        if !output.status.success() {
            let log = String::from_utf8_lossy(&output.stderr);
            return Err(stopped(&format!("{}\n{}", output.status, log.trim())));
        }
        written?;
        let answer = |line: &str| match line.strip_prefix('!') {
            Some(reason) => Ok(Err(reason.to_owned())),
            None => line.split_whitespace().map(str::parse::<f64>).try_collect().map(Ok),
        };
        let expected = if call[1] == "time" { 1 } else { points.len() };
        match String::from_utf8_lossy(&output.stdout).lines().map(answer).try_collect::<_, Vec<_>, _>() {
            Ok(answers) if answers.len() == expected => {
                Ok(answers.into_iter().map(|x| x.map(&read)).collect())
            }
            _ => Err(stopped("it prints to standard output")),
        }
    }
}

/// Whether `evaluate` takes less to run unoptimised than to optimise: see "Builds" in docs/check.md.
fn runs_well_unoptimised(spec: &Spec) -> bool {
    spec.dimension() <= 2 && spec.ambient() <= 3
}

fn executable(home: &TempDir) -> PathBuf {
    home.path().join("driver").with_extension(std::env::consts::EXE_EXTENSION)
}

/// Consecutive parts of `values`, of at most these lengths.
fn split<const N: usize>(values: &[f64], lengths: [usize; N]) -> [Vec<f64>; N] {
    let mut values = values.iter().copied();
    lengths.map(|length| values.by_ref().take(length).collect())
}

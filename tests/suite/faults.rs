//! Small inputs that invite a wrong answer, with the right ones. They are in `tests/faults`.
//!
//! The values come from closed forms, or from quadrature in mpmath or NumPy.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use conejet::geometry::Strata;
use conejet::spec::{Spec, constant};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::support::{Run, conejet_in, program, root};

#[derive(Deserialize)]
struct Case {
    command: String,
    /// Values in the JSON output. `L.3` is entry 3 of `L`.
    #[serde(default)]
    expect: BTreeMap<String, Value>,
    /// The mean of a sample, and how near it has to be.
    mean: Option<Vec<f64>>,
    within: Option<f64>,
    /// Whether a refusal is right too.
    #[serde(default)]
    or_refuse: bool,
}

fn folder() -> PathBuf {
    root().join("tests/faults")
}

fn cases() -> Vec<Case> {
    serde_json::from_slice(&std::fs::read(folder().join("cases.json")).unwrap()).unwrap()
}

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(entries) => entries.iter().flat_map(numbers).collect(),
        _ => vec![value.as_f64().unwrap_or(f64::NAN)],
    }
}

impl Case {
    fn words(&self) -> Vec<&str> {
        self.command.split(' ').collect()
    }

    fn option(&self, name: &str) -> Option<&str> {
        self.words().windows(2).find(|pair| pair[0] == name).map(|pair| pair[1])
    }

    /// What is wrong with a run, if anything is.
    fn miss(&self, run: Run) -> Option<String> {
        let is_refused = matches!(run.status, 1 | 2) && !run.stderr.is_empty();
        let is_right = match (run.status, &self.mean) {
            (0, Some(mean)) => self.has_mean(&run.stdout, mean),
            (0, None) => self.has_values(&serde_json::from_str(&run.stdout).unwrap()),
            _ => is_refused && self.or_refuse,
        };
        (!is_right).then(|| format!("{}: {:.600}{}", self.command, run.stdout, run.stderr))
    }

    fn has_mean(&self, csv: &str, mean: &[f64]) -> bool {
        let column =
            |i: usize| csv.lines().skip(1).map(move |row| row.split(',').nth(i).unwrap().parse::<f64>());
        let average = |i| column(i).map(Result::unwrap).sum::<f64>() / column(i).count() as f64;
        mean.iter().enumerate().all(|(i, want)| (average(i) - want).abs() <= self.within.unwrap())
    }

    fn has_values(&self, output: &Value) -> bool {
        self.expect.iter().all(|(path, want)| {
            let got =
                output.pointer(&format!("/{}", path.replace('.', "/"))).map(numbers).unwrap_or_default();
            let floor = match path.rsplit('.').next() {
                Some("log_density") => 1.0,
                Some("score") => 0.1,
                _ => 0.0,
            };
            let want = numbers(want);
            let scale = want.iter().fold(floor, |scale: f64, x| scale.max(x.abs()));
            got.len() == want.len()
                && got.iter().zip(want).all(|(got, want)| (got - want).abs() <= 5e-6 * scale)
        })
    }

    /// The same call through a compiled crate, if crates have it.
    fn compiled(&self, index: usize) -> Option<Run> {
        let list =
            |text: &str| format!("{:?}", text.split(',').map(|x| constant(x).unwrap()).collect::<Vec<_>>());
        let spec = Spec::read(folder().join(self.words()[1])).unwrap();
        let order = self.option("--order").map_or(1, |order| order.parse().unwrap());
        let (call, order) = if let Some(stratum) = self.option("--stratum") {
            // Contacts are for the command to find: a stratum's calls describe its own sheet.
            if spec.mixture {
                return None;
            }
            let at = list(self.option("--at")?.split_once('=')?.1);
            let free = Strata::of(&spec).unwrap().named(stratum).unwrap().free().len();
            let zero = format!("[0.0; {}]", spec.ambient() - free);
            let offset = self.option("--a").map_or(zero, list);
            let call = format!(
                r#"let terms = {stratum}::coefficients(&model, {at}, {offset})?;
                print!("{{{{\"C\": {{:?}}, \"L\": {{:?}}}}}}", terms.map(|x| x.c), terms.map(|x| x.l));"#
            );
            (call, order)
        } else {
            let (y, sigma) = (list(self.option("--y")?), list(self.option("--sigma")?));
            let alpha = list(self.option("--alpha").unwrap_or("1"));
            let method = if self.option("--method").is_some() { "Expansion" } else { "Auto" };
            let call = format!(
                r#"let options = Options {{ method: Method::{method}, ..Options::default() }};
                let x = evaluate_with(&model, Points {{ y: &{y}, sigma: &{sigma}, alpha: &{alpha} }}, options)?[0];
                if !x.converged {{ return Err(format!("{{x:?}}").into()) }}
                print!("{{{{\"log_density\": {{:?}}, \"score\": {{:?}}, \"hessian\": {{:?}}, \"denoiser\": {{:?}}, \"covariance\": {{:?}}}}}}",
                    x.log_density, x.score, x.hessian, x.denoiser, x.covariance());"#
            );
            (call, 0)
        };
        let main = format!(
            r#"include!("subject.rs");
            use subject::*;
            fn main() -> Result<(), Box<dyn std::error::Error>> {{
                let model = Model::new(Parameters::default())?;
                {call}
                Ok(())
            }}"#
        );
        Some(match conejet::module(&spec, "subject", order) {
            Ok(module) => Run::of(&mut Command::new(program(&format!("fault{index}"), &module, &main))),
            Err(error) => Run { status: 2, stdout: String::new(), stderr: error.to_string() },
        })
    }
}

#[test]
fn the_command_gets_every_case_right() {
    let miss = |case: &Case| {
        let format: &[&str] = if case.mean.is_some() { &[] } else { &["--format", "json"] };
        case.miss(conejet_in(folder(), &[&case.words(), format].concat()))
    };
    let misses: Vec<String> = cases().par_iter().filter_map(miss).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
#[ignore = "compiles a crate for each case; .ci/run includes it"]
fn compiled_crates_get_every_case_right() {
    let cases = cases();
    let runs: Vec<_> =
        cases.iter().enumerate().filter_map(|(i, case)| Some((case, case.compiled(i)?))).collect();
    // Crates have no call for the eight files, the sample and the crossing.
    assert_eq!(runs.len(), cases.len() - 10);
    let misses: Vec<String> = runs.into_iter().filter_map(|(case, run)| case.miss(run)).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

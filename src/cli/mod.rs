//! Stage 8: the command line. Each command has a file of its own, with its `Args` and its `run`.

mod bench;
mod check;
mod completions;
mod eval;
mod expand;
mod generate;
mod info;
mod new;
mod options;
mod output;
mod plot;
pub mod points;
mod progress;
mod sample;
mod site;
mod universal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{Error, Remedy, Result};

#[derive(Parser)]
#[command(name = "conejet", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in example specs, or write one out
    New(new::Args),
    /// Describe a spec: dimensions, strata, seams, collapsed faces, corner angles and total mass
    Info(info::Args),
    /// Print the formulas of a spec, as text, LaTeX, JSON, SymPy or Mathematica
    Expand(expand::Args),
    /// Print the formulas of a general support, in its curvatures and density derivatives
    Universal(universal::Args),
    /// Write a Rust crate of evaluators and its formulas.tex, build it and check it
    Generate(generate::Args),
    /// Compare the compiled evaluators with independent quadrature
    Check(check::Args),
    /// Compute coefficients on a stratum, or the fields at any point, with no compiler
    Eval(eval::Args),
    /// Draw points from the blurred measure, as CSV or .npy
    Sample(sample::Args),
    /// Draw the density and score, the layer at a stratum, or the convergence of each order, as SVG
    Plot(plot::Args),
    /// Time the derivation, the build and the compiled batch evaluator
    Bench(bench::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

fn run(command: &Command) -> Result<()> {
    match command {
        Command::New(args) => new::run(args),
        Command::Info(args) => info::run(args),
        Command::Expand(args) => expand::run(args),
        Command::Universal(args) => universal::run(args),
        Command::Generate(args) => generate::run(args),
        Command::Check(args) => check::run(args),
        Command::Eval(args) => eval::run(args),
        Command::Sample(args) => sample::run(args),
        Command::Plot(args) => plot::run(args),
        Command::Bench(args) => bench::run(args),
        Command::Completions(args) => completions::run(args),
    }
}

/// A remedy in terms of the commands and their options.
fn in_options(remedy: &Remedy) -> String {
    match remedy {
        Remedy::LowerOrder => "lower --order".into(),
        Remedy::LowerOrderOrInterpret => {
            "lower --order, or use `conejet eval`, which has more digits and takes larger problems".into()
        }
        Remedy::ChooseStratum(example) => format!("choose one, as in --stratum {example}"),
        Remedy::UseFields => "use `eval --y` there".into(),
        Remedy::OrderDimensions => "they must satisfy --faces ≤ --dim ≤ --ambient".into(),
        Remedy::Overwrite => "choose another folder, or use --force to replace them".into(),
    }
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let Err(error) = run(&Cli::parse().command) else { return ExitCode::SUCCESS };
    eprintln!("error: {}", error.problem().worded(in_options));
    match error {
        Error::Failure(_) => ExitCode::from(1),
        Error::Input(_) => ExitCode::from(2),
    }
}

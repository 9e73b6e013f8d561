//! Stage 8: the command line. Each command has a file of its own, with its `Args` and its `run`.

mod completions;
pub mod options;
pub mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::{Error, Result};

#[derive(Parser)]
#[command(name = "conejet", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print a completion script for a shell
    Completions(completions::Args),
}

fn run(command: &Command) -> Result<()> {
    match command {
        Command::Completions(args) => completions::run(args),
    }
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let Err(error) = run(&Cli::parse().command) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    match error {
        Error::Failure(_) => ExitCode::from(1),
        Error::Input(_) => ExitCode::from(2),
    }
}

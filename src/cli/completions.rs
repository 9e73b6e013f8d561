//! `conejet completions`: a completion script for a shell.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::output::OutputArgs;
use crate::Result;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    // clap_complete panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "conejet", &mut script);
    args.output.stream(|out| Ok(out.write_all(&script)?))
}

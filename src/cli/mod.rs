//! Stage 8: the command line. Each command has a file of its own.

use std::process::ExitCode;

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    ExitCode::SUCCESS
}

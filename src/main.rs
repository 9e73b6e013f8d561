//! The `conejet` command.

fn main() -> std::process::ExitCode {
    conejet::cli::main()
}

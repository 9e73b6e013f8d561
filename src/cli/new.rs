//! `conejet new`: the built-in example specs.

use super::output::OutputArgs;
use crate::{ErrorKind, Result, Spec};

#[derive(clap::Args)]
pub struct Args {
    /// The example to print [default: list them all]
    example: Option<String>,
    #[command(flatten)]
    output: OutputArgs,
    /// Replace the file named by -o, if it exists
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let text = match &args.example {
        Some(name) => Spec::example(name.strip_suffix(".toml").unwrap_or(name))?.source,
        None => list()?,
    };
    // Unlike other commands' results, a spec is there to be edited.
    if let Some(path) = args.output.output.as_ref().filter(|path| path.is_file() && !args.force)
        && std::fs::read(path)? != text.as_bytes()
    {
        return Err(ErrorKind::File.error(format!("{} exists; use --force to replace it", path.display())));
    }
    args.output.text(&text)
}

fn list() -> Result<String> {
    let width = Spec::examples().map(str::len).max().unwrap_or(0);
    let line = |name| {
        let spec = Spec::example(name)?;
        let shape = match &spec.components[..] {
            [only] => format!("dimension {}", only.dimension()),
            several => format!("{} components", several.len()),
        };
        Ok(format!("{name:width$}  {shape} in R^{}\n", spec.ambient()))
    };
    Spec::examples().map(line).collect()
}

//! `conejet new`: the built-in example specs.

use super::output::OutputArgs;
use crate::spec::{Spec, suggest};
use crate::{ErrorKind, Result};

/// The name and text of every spec in `examples/`.
const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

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
        Some(name) => example(name.strip_suffix(".toml").unwrap_or(name))?.to_owned(),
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

fn example(name: &str) -> Result<&'static str> {
    EXAMPLES.iter().find(|example| example.0 == name).map(|example| example.1).ok_or_else(|| {
        let hint = suggest(name, EXAMPLES.iter().map(|example| example.0));
        ErrorKind::File.error(format!("unknown example `{name}`{hint}"))
    })
}

fn list() -> Result<String> {
    let width = EXAMPLES.iter().map(|example| example.0.len()).max().unwrap_or(0);
    let line = |&(name, text): &(&str, &str)| {
        let spec = Spec::parse(text, name)?;
        let shape = match &spec.components[..] {
            [only] => format!("dimension {}", only.coordinates.len()),
            several => format!("{} components", several.len()),
        };
        Ok(format!("{name:width$}  {shape} in R^{}\n", spec.ambient()))
    };
    EXAMPLES.iter().map(line).collect()
}

//! `conejet generate`: the crate of a spec, written, built and checked.

use std::path::PathBuf;

use super::check::{compare, compile};
use super::options::{OrderArgs, SpecArgs, StratumArgs};
use super::output::OutputArgs;
use super::progress::during;
use crate::disk::{check_folder, exclude_from_workspaces};
use crate::harness::Calls;
use crate::{Languages, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    #[command(flatten)]
    order: OrderArgs,
    #[command(flatten)]
    stratum: StratumArgs,
    /// The folder of the crate
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Only write the crate
    #[arg(long)]
    no_check: bool,
    /// Make the crate a Python package too, for `pip install DIR`
    #[arg(long)]
    python: bool,
    /// Replace files that were edited, or that conejet did not write
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (measure, stratum) = (args.spec.measure()?, args.stratum.name());
    let languages = if args.python { Languages::RustAndPython } else { Languages::Rust };
    let generated = during("deriving", || measure.generate(stratum, args.order.get(), languages))?;
    if !args.no_check {
        check_folder(&args.output, generated.files(), args.force)?;
        // The check comes first, so that a failure leaves any earlier crate as it is.
        let driver = compile(generated.files(), Calls::WithEvaluate)?;
        let report = compare(&driver, measure.spec(), &measure.geometry().select(stratum)?)?;
        OutputArgs::default().text(&report.to_string())?;
        let advice = "nothing was written; --no-check writes the crate unchecked";
        report.result().map_err(|error| error.problem().kind.error(format!("{error}\n{advice}")))?;
    }
    generated.write(&args.output, args.force)?;
    eprintln!("wrote {}", args.output.display());
    match exclude_from_workspaces(&args.output) {
        Ok(manifests) => manifests.iter().for_each(|manifest| {
            eprintln!("added it to `workspace.exclude` in {}, so that it builds there", manifest.display());
        }),
        Err(error) => eprintln!("note: to build it there, add it to `workspace.exclude` yourself: {error}"),
    }
    Ok(())
}

//! `conejet generate`: the crate of a spec, written, built and checked.

use std::path::PathBuf;

use super::check::{compare, compile};
use super::options::{OrderArgs, SpecArgs, StratumArgs};
use super::output::OutputArgs;
use super::progress::during;
use crate::Result;
use crate::disk::{check_folder, exclude_from_workspaces, write_folder};
use crate::emit::rust::Crate;
use crate::geometry::Strata;
use crate::harness::Calls;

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
    let spec = args.spec.read()?;
    let strata = Strata::validated(&spec)?;
    let chosen = strata.select(args.stratum.name())?;
    let assemble = if args.python { Crate::for_python } else { Crate::documented };
    let generated = during("deriving", || assemble(&strata, &chosen, args.order.get()))?;
    if !args.no_check {
        check_folder(&args.output, &generated.files, args.force)?;
        // The check comes first, so that a failure leaves any earlier crate as it is.
        let report = compare(&compile(&generated, Calls::WithEvaluate)?, &spec, &chosen)?;
        OutputArgs::default().text(&report.to_string())?;
        let advice = "nothing was written; --no-check writes the crate unchecked";
        report.result().map_err(|error| error.problem().kind.error(format!("{error}\n{advice}")))?;
    }
    write_folder(&args.output, &generated.files, args.force)?;
    eprintln!("wrote {}", args.output.display());
    match exclude_from_workspaces(&args.output) {
        Ok(manifests) => manifests.iter().for_each(|manifest| {
            eprintln!("added it to `workspace.exclude` in {}, so that it builds there", manifest.display());
        }),
        Err(error) => eprintln!("note: to build it there, add it to `workspace.exclude` yourself: {error}"),
    }
    Ok(())
}

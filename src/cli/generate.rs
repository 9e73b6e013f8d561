//! `conejet generate`: the crate of a spec, written, built and checked.

use std::path::PathBuf;

use super::options::{OrderArgs, SpecArgs, StratumArgs};
use crate::Result;
use crate::emit::rust::Crate;
use crate::emit::write_folder;
use crate::geometry::Strata;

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
    /// Replace files that were edited, or that conejet did not write
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let spec = args.spec.load()?;
    let strata = Strata::of(&spec)?;
    let generated = Crate::new(&strata, &strata.select(args.stratum.name())?, args.order.get())?;
    write_folder(&args.output, &generated.files, args.force)?;
    Ok(())
}

//! `conejet eval`: numbers, with no compiler.

mod stratum;

use super::options::{Format, OrderArgs, SpecArgs};
use super::output::OutputArgs;
use crate::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    #[command(flatten)]
    order: OrderArgs,
    #[command(flatten)]
    on_stratum: stratum::Args,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    stratum::run(args, &args.spec.load()?)
}

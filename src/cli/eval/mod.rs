//! `conejet eval`: numbers, with no compiler.

mod anywhere;
mod stratum;

use super::options::{Format, OrderArgs, SpecArgs};
use super::output::OutputArgs;
use super::site::SiteArgs;
use crate::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    #[command(flatten)]
    order: OrderArgs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    on_stratum: SiteArgs,
    #[command(flatten)]
    anywhere: anywhere::Args,
    #[command(flatten)]
    layout: super::points::LayoutArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let measure = args.spec.measure()?;
    if args.anywhere.is_given() { anywhere::run(args, &measure) } else { stratum::run(args, &measure) }
}

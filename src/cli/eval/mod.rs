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
    let is_on_stratum = args.anywhere == anywhere::Args::default();
    if is_on_stratum { stratum::run(args, &measure) } else { anywhere::run(args, &measure) }
}

/// A line for each row of numbers, after a column of this `width` in which the first has the `label`.
fn labelled(label: &str, width: usize, rows: impl IntoIterator<Item: AsRef<[f64]>>) -> String {
    let mut text = String::new();
    for (i, row) in rows.into_iter().enumerate() {
        // Adding zero turns −0 into 0.
        let numbers: String = row.as_ref().iter().map(|value| format!(" {:>19.12e}", value + 0.0)).collect();
        text += &format!("{:width$}{numbers}\n", if i == 0 { label } else { "" });
    }
    text
}

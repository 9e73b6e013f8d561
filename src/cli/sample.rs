//! `conejet sample`: points drawn from the blurred measure.

use super::options::{Format, SpecArgs, not_negative};
use super::output::OutputArgs;
use super::points::Writer;
use crate::{Draw, Result};

const MAX_POINTS: u64 = 10_000_000_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    /// How many points to draw
    #[arg(short, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(..=MAX_POINTS))]
    n: u64,
    /// The width of the noise: 0 gives points of the support
    #[arg(long, value_name = "S", value_parser = not_negative, allow_hyphen_values = true)]
    sigma: f64,
    /// Draw y = alpha X + sigma Z
    #[arg(long, value_name = "A", default_value_t = 1.0, value_parser = not_negative, allow_hyphen_values = true)]
    alpha: f64,
    /// The same seed gives the same points
    #[arg(long, value_name = "K", default_value_t = 0)]
    seed: u64,
    /// text is CSV, or NumPy's format if the output file ends in .npy
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let measure = args.spec.measure()?;
    let (sampler, ambient) = (measure.sampler()?, measure.spec().ambient());
    let draw = Draw { count: args.n, sigma: args.sigma, alpha: args.alpha, seed: args.seed };
    args.output.stream(|out| {
        let columns = (1..=ambient).map(|i| format!("y{i}")).collect();
        let mut writer = Writer::new(out, args.output.output.as_deref(), args.format, columns)?;
        let encoding = writer.encoding;
        for block in sampler.map_blocks(draw, |y| (y.len() / ambient, encoding.rows(&y))) {
            let (count, bytes) = block?;
            writer.write(count, &bytes)?;
        }
        writer.finish()
    })
}

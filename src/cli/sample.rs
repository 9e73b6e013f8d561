//! `conejet sample`: points drawn from the blurred measure.

use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::options::{Format, SpecArgs, not_negative};
use super::output::OutputArgs;
use super::points::Writer;
use crate::Result;
use crate::geometry::Strata;
use crate::sampler::Sampler;

/// Each block of points has a generator of its own, so the output does not depend on the threads.
const BLOCK: u64 = 1024;
const BLOCKS_AT_ONCE: u64 = 32;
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
    let spec = args.spec.read()?;
    let sampler = Sampler::new(Strata::validated(&spec)?.spec)?;
    let mut seeds = Pcg64::seed_from_u64(args.seed);
    args.output.stream(|out| {
        let columns = (1..=spec.ambient()).map(|i| format!("y{i}")).collect();
        let mut writer = Writer::new(out, args.output.output.as_deref(), args.format, columns)?;
        let (encoding, mut starts) = (writer.encoding(), (0..args.n).step_by(BLOCK as usize).peekable());
        while starts.peek().is_some() {
            let block = |start: u64| (BLOCK.min(args.n - start) as usize, Pcg64::from_rng(&mut seeds));
            let blocks: Vec<_> = starts.by_ref().take(BLOCKS_AT_ONCE as usize).map(block).collect();
            let draw = |(count, random)| Ok((count, encoding.rows(&draw(args, &sampler, count, random)?)));
            for block in blocks.into_par_iter().map(draw).collect::<Vec<Result<_>>>() {
                let (count, bytes) = block?;
                writer.write(count, &bytes)?;
            }
        }
        writer.finish()
    })
}

fn draw(args: &Args, sampler: &Sampler, count: usize, mut random: Pcg64) -> Result<Vec<f64>> {
    let mut values = Vec::new();
    for _ in 0..count {
        let x = sampler.draw(&mut random)?;
        values
            .extend(x.iter().map(|x| args.alpha * x + args.sigma * random.sample::<f64, _>(StandardNormal)));
    }
    Ok(values)
}

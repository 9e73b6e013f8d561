//! `conejet bench`: the time to derive, to build and to run a stratum's batch evaluator.

use std::time::Instant;

use itertools::Itertools;
use serde::Serialize;

use super::options::{Format, OrderArgs, SpecArgs, StratumArgs};
use super::output::OutputArgs;
use super::progress::progress;
use crate::Result;
use crate::emit::rust::Crate;
use crate::geometry::{Strata, Stratum};
use crate::harness::{Calls, Driver, Point, Profile};
use crate::program::{Evaluator, OffsetForm};
use crate::runtime::lanes::simd::Instructions;
use crate::runtime::linear::Basis;
use crate::runtime::patch::probe;

/// The batch stays in cache. A power of two would alias cache sets.
const POINTS: usize = 1000;
const SIGMA: f64 = 0.02;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    #[command(flatten)]
    order: OrderArgs,
    #[command(flatten)]
    stratum: StratumArgs,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Serialize)]
struct Timing {
    stratum: String,
    /// From the spec file to the crate's source.
    derive_s: f64,
    /// The crate and its batch call, without dependencies.
    compile_s: f64,
    /// For each point, with a fused multiply-add as two and a special function as one.
    operations: usize,
    /// On one thread, with the best instructions.
    ns_per_point: f64,
    /// With each set of instructions that the processor has.
    instructions: serde_json::Map<String, serde_json::Value>,
}

pub fn run(args: &Args) -> Result<()> {
    let start = Instant::now();
    let measure = args.spec.measure()?;
    let strata = measure.geometry();
    let chosen = strata.select(args.stratum.name())?;
    let reading = start.elapsed().as_secs_f64();
    let bar = progress("timing", Some(chosen.len()));
    let timings =
        bar.wrap_iter(chosen.iter()).map(|stratum| time(strata, stratum, args.order.get(), reading));
    let timings = timings.collect::<Result<Vec<_>>>()?;
    drop(bar);
    match (args.format, &timings[..]) {
        (Format::Json, [only]) => args.output.json(only),
        (Format::Json, _) => args.output.json(&timings),
        (Format::Text, _) => args.output.text(&table(&timings)),
    }
}

fn time(strata: &Strata, stratum: &Stratum, order: usize, reading: f64) -> Result<Timing> {
    let start = Instant::now();
    let generated = Crate::new(strata, std::slice::from_ref(stratum), order)?;
    let derive_s = reading + start.elapsed().as_secs_f64();
    let build = || Driver::of(&generated.files, Calls::Batch, Profile::Release);
    let mut driver = build()?;
    if driver.cost.with_dependencies {
        driver = build()?;
    }
    let (points, parameters) = (points(strata, stratum)?, strata.spec.parameter_values());
    let speeds = Instructions::available()
        .map(|set| Ok((set, driver.time_batch(&stratum.name, set, &parameters, &points)?)));
    let speeds = speeds.collect::<Result<Vec<_>>>()?;
    Ok(Timing {
        stratum: stratum.name.clone(),
        derive_s,
        compile_s: driver.cost.time.as_secs_f64(),
        operations: generated.operations[0],
        ns_per_point: speeds[0].1,
        instructions: speeds.iter().map(|(set, ns)| (format!("{set:?}"), (*ns).into())).collect(),
    })
}

/// Points spread over the middle of the stratum, with each entry of the offset in [−2, 2].
fn points(strata: &Strata, stratum: &Stratum) -> Result<Vec<Point>> {
    let (spec, free, m) = (strata.spec, stratum.free(), stratum.dimension());
    let (values, d) = (spec.parameter_values(), spec.ambient());
    let frames = Evaluator::new(strata, stratum, OffsetForm::Any, 0)?;
    let point = |index: usize| {
        let u = stratum.sample(&spec.instance(stratum.component, &values), index);
        let at: Vec<_> = free.iter().map(|&i| u[i]).collect();
        let mut offset: Vec<_> = (m..m + d).map(|i| 4.0 * probe::spread(index, i) - 2.0).collect();
        if d > m + 1 {
            Basis::of(frames.coefficients(&at, &offset)?.frame.along).remove_from(&mut offset);
        } else {
            offset.truncate(d - stratum.along());
        }
        Ok(Point { at, offset, sigma: SIGMA })
    };
    (0..POINTS).map(point).collect()
}

fn table(timings: &[Timing]) -> String {
    let width = timings.iter().map(|timing| timing.stratum.chars().count()).fold("stratum".len(), usize::max);
    let mut text = format!("{:width$}  derive s  compile s  operations  ns per point\n", "stratum");
    for Timing { stratum, derive_s, compile_s, operations, instructions, .. } in timings {
        let speeds =
            instructions.iter().map(|(set, ns)| format!("{:.1} ({set})", ns.as_f64().unwrap_or(f64::NAN)));
        let speeds = speeds.format("  ");
        text += &format!("{stratum:width$}  {derive_s:8.4}  {compile_s:9.1}  {operations:10}  {speeds}\n");
    }
    text
}

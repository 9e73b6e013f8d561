//! `conejet plot`: pictures of the density, and of how well the expansions follow it.

mod density;
mod layer;
mod picture;

use clap::ValueEnum;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::options::{Numbers, OrderArgs, SpecArgs, positive};
use super::output::OutputArgs;
use super::site::SiteArgs;
use crate::runtime::patch::probe;
use crate::sampler::Sampler;
use crate::spec::Spec;
use crate::{ErrorKind, Result};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// The density with arrows for the score, in the plane or in a slice
    Density,
    /// The density, score and Hessian across a stratum: each order, and the exact values
    Profile,
    /// The error of each order against sigma, on log-log axes
    Convergence,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    /// What to draw [default: profile if a stratum, a point or an order is given, and else density]
    #[arg(long, value_enum)]
    kind: Option<Kind>,
    /// The width of the noise; for convergence, the largest [default: from the support's size]
    #[arg(long, value_name = "S", value_parser = positive, allow_hyphen_values = true)]
    sigma: Option<f64>,
    #[command(flatten)]
    output: OutputArgs,
    /// For density: hold an ambient coordinate, as in y3=0.5. The first two others are drawn (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',')]
    slice: Vec<String>,
    /// For density: the ranges of the axes, as left,right,bottom,top
    #[arg(long, value_name = "RANGES", allow_hyphen_values = true)]
    window: Option<Numbers>,
    #[command(flatten)]
    order: OrderArgs,
    #[command(flatten)]
    site: SiteArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let extension = args.output.output.as_ref().and_then(|path| path.extension());
    if let Some(other) = extension.filter(|extension| !extension.eq_ignore_ascii_case("svg")) {
        return Err(ErrorKind::Argument
            .error(format!("pictures are SVG, not {}: name the file FILE.svg", other.display())));
    }
    let about_layer = args.site != SiteArgs::default() || args.order.order.is_some();
    let kind = args.kind.unwrap_or(if about_layer { Kind::Profile } else { Kind::Density });
    if kind == Kind::Density && about_layer {
        return Err(ErrorKind::Argument.error("a density is exact, and takes no stratum, point or order"));
    }
    if kind != Kind::Density && (!args.slice.is_empty() || args.window.is_some()) {
        return Err(ErrorKind::Argument.error("--slice and --window are for --kind density"));
    }
    let measure = args.spec.measure()?;
    let svg = match kind {
        Kind::Density => density::draw(args, &measure)?,
        Kind::Profile => layer::Layer::new(args, &measure)?.profile()?,
        Kind::Convergence => layer::Layer::new(args, &measure)?.convergence()?,
    };
    args.output.text(&svg)
}

/// For each ambient coordinate, a range that holds nearly all of the mass.
fn extent(spec: &Spec) -> Vec<[f64; 2]> {
    const POINTS: usize = 1000;
    let mut random = Pcg64::seed_from_u64(0);
    let drawn =
        Sampler::new(spec).and_then(|sampler| (0..POINTS).map(|_| sampler.draw(&mut random)).collect());
    // An infinite mass cannot be sampled.
    let points: Vec<Vec<f64>> = drawn.unwrap_or_else(|_| {
        let parameters = spec.parameter_values();
        let point = |k| {
            let patch = spec.instance(k % spec.components.len(), &parameters);
            probe::image(&patch, &probe::point(&patch, |j| 0.02 + 0.96 * probe::spread(k, j))).0
        };
        (0..POINTS).map(point).collect()
    });
    // On an infinite range, the last few points may be very far out.
    let is_bounded =
        spec.components.iter().all(|part| part.box_faces().count() == 2 * part.coordinates.len());
    let dropped = if is_bounded { 2 } else { 25 };
    let range = |i: usize| {
        let mut values: Vec<f64> = points.iter().map(|x| x[i]).collect();
        values.sort_by(f64::total_cmp);
        [values[dropped], values[POINTS - 1 - dropped]]
    };
    (0..spec.ambient()).map(range).collect()
}

/// The longest side of a box, or 1 for a point.
fn longest(ranges: &[[f64; 2]]) -> f64 {
    let side = ranges.iter().map(|[low, high]| high - low).fold(0.0, f64::max);
    if side > 0.0 { side } else { 1.0 }
}

/// The nearest number with one significant digit.
fn round_number(value: f64) -> f64 {
    format!("{value:.0e}").parse().unwrap_or(value)
}

/// `count` evenly spaced values, from one end of `range` to the other.
fn spaced(range: [f64; 2], count: usize) -> Vec<f64> {
    (0..count).map(|k| probe::along(range, k as f64 / (count - 1) as f64)).collect()
}

//! `conejet info`: what a spec describes.

use std::io::{self, Write};

use itertools::Itertools;

use super::options::{Format, SpecArgs, StratumArgs};
use super::output::OutputArgs;
use crate::geometry::{bound_in_words, rounded};
use crate::{Description, NearSeam, Result, Seam, StratumInfo};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    #[command(flatten)]
    stratum: StratumArgs,
    /// For people or for programs
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let info = args.spec.measure()?.describe(args.stratum.name())?;
    match args.format {
        Format::Text => args.output.stream(|out| Ok(write(&info, out)?)),
        Format::Json => args.output.json(&info),
    }
}

fn write(info: &Description, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}: dimension {} in R^{}", info.name, info.dimension, info.ambient)?;
    let parameters = info.parameters.iter().map(|(name, value)| format!("{name} = {value}")).join(", ");
    if !parameters.is_empty() {
        writeln!(out, "Parameters: {parameters}")?;
    }
    let mass = info.total_mass.map_or("infinite, or not found".into(), |mass| rounded(mass).to_string());
    writeln!(out, "Total mass: {mass}")?;
    let width = info.strata.iter().map(|stratum| stratum.name.chars().count()).max().unwrap_or(0);
    let mut strata: Vec<String> = info.strata.iter().map(|stratum| stratum_line(stratum, width)).collect();
    if strata.is_empty() && info.stratum_count > 0 {
        strata.push(bound_in_words(info.stratum_count) + ", too many to list; choose one with --stratum");
    }
    let sections = [
        ("Strata", strata),
        ("Seams", info.seams.iter().map(seam_line).collect()),
        ("Faces that are no seam", info.near_seams.iter().map(near_seam_line).collect()),
        ("Conditions on the parameters", info.conditions.clone()),
        ("Where the formulas do not hold (`eval --y` does)", info.caveats.clone()),
    ];
    for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        writeln!(out, "\n{title}\n  {}", lines.join("\n  "))?;
    }
    Ok(())
}

fn stratum_line(stratum: &StratumInfo, width: usize) -> String {
    let shape = match stratum.dimension {
        0 => "a point".into(),
        dimension if dimension != stratum.coordinates.len() || dimension > 12 => {
            format!("dimension {dimension}")
        }
        dimension => format!("dimension {dimension}, along {}", stratum.coordinates.join(", ")),
    };
    let angle = match stratum.angle_degrees.map(|range| range.map(rounded)) {
        None => String::new(),
        Some([least, greatest]) if least == greatest => format!("; angle {least}°"),
        Some([least, greatest]) => format!("; the angle varies, with values from {least}° to {greatest}°"),
    };
    format!("{:width$}  {shape}{angle}", stratum.name)
}

fn seam_line(seam: &Seam) -> String {
    let [first, second] = &seam.faces;
    let flips = seam.flipped.iter().map(|name| format!(", with {name} flipped"));
    let turns = seam.half_turned.iter().map(|name| format!(", with {name} moved by half its range"));
    let second = if first == second { "itself" } else { second };
    format!("{first} is glued to {second}{}", flips.chain(turns).collect::<String>())
}

fn near_seam_line(NearSeam { faces: [first, second], gap }: &NearSeam) -> String {
    let cause = match gap {
        0.0 => "touch, but the chart or the density does not continue across".into(),
        ..0.0 => format!("overlap by {}", rounded(-gap)),
        _ => format!("leave a gap of {}", rounded(*gap)),
    };
    format!("{first} and {second} {cause}")
}

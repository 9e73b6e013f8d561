//! `conejet info`: what a spec describes.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};

use super::options::{Format, SpecArgs, StratumArgs};
use super::output::OutputArgs;
use crate::Result;
use crate::geometry::{Contact, NearSeam, Strata, Stratum, rounded};
use crate::program::field;
use crate::runtime::patch::BoxFace;
use crate::runtime::patch::topology::{FaceKind, Gluing};
use crate::spec::{Component, Spec};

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
    let spec = args.spec.read()?;
    let info = Info::of(&spec, args.stratum.name())?;
    match args.format {
        Format::Text => args.output.stream(|out| Ok(info.write(out)?)),
        Format::Json => args.output.json(&info),
    }
}

#[derive(Serialize)]
struct Info {
    name: String,
    /// The largest among the components.
    dimension: usize,
    ambient: usize,
    parameters: Map<String, Value>,
    /// `None` if it is infinite, or cannot be found.
    total_mass: Option<f64>,
    stratum_count: u128,
    /// Empty where there are too many to list.
    strata: Vec<StratumInfo>,
    seams: Vec<Seam>,
    near_seams: Vec<NearSeam>,
    collapsed_faces: Vec<String>,
    contacts: Vec<Contact>,
    conditions: Vec<String>,
    caveats: Vec<String>,
}

#[derive(Serialize)]
struct StratumInfo {
    name: String,
    dimension: usize,
    /// The coordinates that `--at` takes.
    coordinates: Vec<String>,
    /// The least and the greatest, where two faces meet.
    angle_degrees: Option<[f64; 2]>,
}

#[derive(Serialize)]
struct Seam {
    faces: [String; 2],
    flipped: Vec<String>,
    half_turned: Vec<String>,
}

impl Info {
    fn of(spec: &Spec, selected: Option<&str>) -> Result<Self> {
        let strata = Strata::validated(spec)?;
        let listed =
            if selected.is_none() && strata.are_too_many() { Vec::new() } else { strata.select(selected)? };
        let (mut seams, mut collapsed_faces) = (Vec::new(), Vec::new());
        for (position, component) in spec.components.iter().enumerate() {
            for (face, kind) in strata.topology(position).iter() {
                let name = |side| strata.face_name(position, BoxFace { side, ..face });
                match kind {
                    FaceKind::Seam(gluing) if face.side <= gluing.partner => {
                        seams.push(Seam::of(component, [face.side, gluing.partner].map(name), gluing));
                    }
                    FaceKind::Collapsed => collapsed_faces.push(name(face.side)),
                    _ => {}
                }
            }
        }
        Ok(Self {
            name: spec.name.clone(),
            dimension: spec.components.iter().map(|component| component.coordinates.len()).max().unwrap_or(0),
            ambient: spec.ambient(),
            parameters: spec.parameters.iter().map(|p| (p.name.clone(), p.value.into())).collect(),
            total_mass: field::total_mass(spec)?,
            stratum_count: strata.count(),
            strata: listed.iter().map(|stratum| StratumInfo::of(spec, &strata, stratum)).collect(),
            seams,
            near_seams: strata.near_seams(),
            collapsed_faces,
            contacts: strata.contacts().to_vec(),
            conditions: strata.conditions().into_iter().map(|condition| condition.text).collect(),
            caveats: strata.caveats(),
        })
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}: dimension {} in R^{}", self.name, self.dimension, self.ambient)?;
        let parameters: Vec<_> =
            self.parameters.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        if !parameters.is_empty() {
            writeln!(out, "Parameters: {}", parameters.join(", "))?;
        }
        let mass = self.total_mass.map_or("infinite, or not found".into(), |mass| rounded(mass).to_string());
        writeln!(out, "Total mass: {mass}")?;
        let width = self.strata.iter().map(|stratum| stratum.name.chars().count()).max().unwrap_or(0);
        let mut strata: Vec<String> = self.strata.iter().map(|stratum| stratum.line(width)).collect();
        if strata.is_empty() && self.stratum_count > 0 {
            strata.push(format!("up to {}, too many to list; choose one with --stratum", self.stratum_count));
        }
        let sections = [
            ("Strata", strata),
            ("Seams", self.seams.iter().map(Seam::line).collect()),
            ("Faces that are no seam", self.near_seams.iter().map(near_seam_line).collect()),
            ("Conditions on the parameters", self.conditions.clone()),
            ("Where the formulas do not hold (`eval --y` does)", self.caveats.clone()),
        ];
        for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
            writeln!(out, "\n{title}\n  {}", lines.join("\n  "))?;
        }
        Ok(())
    }
}

impl StratumInfo {
    fn of(spec: &Spec, strata: &Strata, stratum: &Stratum) -> Self {
        let all = &spec.components[stratum.component].coordinates;
        let coordinates: Vec<String> = stratum.free().into_iter().map(|j| all[j].name.clone()).collect();
        // Rounding would make a constant angle seem to vary.
        let angle_degrees = strata.angle(stratum).map(|range| range.map(|angle| (angle * 1e6).round() / 1e6));
        Self { name: stratum.name.clone(), dimension: coordinates.len(), coordinates, angle_degrees }
    }

    fn line(&self, width: usize) -> String {
        let shape = match self.dimension {
            0 => "a point".into(),
            dimension => format!("dimension {dimension}, along {}", self.coordinates.join(", ")),
        };
        let angle = match self.angle_degrees.map(|range| range.map(rounded)) {
            None => String::new(),
            Some([least, greatest]) if least == greatest => format!("; angle {least}°"),
            Some([least, greatest]) => {
                format!("; the angle varies, with values from {least}° to {greatest}°")
            }
        };
        format!("{:width$}  {shape}{angle}", self.name)
    }
}

impl Seam {
    fn of(component: &Component, faces: [String; 2], gluing: Gluing) -> Self {
        let names = |mask: u64| {
            let chosen = component.coordinates.iter().enumerate().filter(|(j, _)| mask >> j & 1 == 1);
            chosen.map(|(_, coordinate)| coordinate.name.clone()).collect()
        };
        Self { faces, flipped: names(gluing.flipped), half_turned: names(gluing.turned) }
    }

    fn line(&self) -> String {
        let [first, second] = &self.faces;
        let flips = self.flipped.iter().map(|name| format!(", with {name} flipped"));
        let turns = self.half_turned.iter().map(|name| format!(", with {name} moved by half its range"));
        let second = if first == second { "itself" } else { second };
        format!("{first} is glued to {second}{}", flips.chain(turns).collect::<String>())
    }
}

fn near_seam_line(NearSeam { faces: [first, second], gap }: &NearSeam) -> String {
    let cause = match gap {
        0.0 => "touch, but the chart or the density does not continue across".into(),
        ..0.0 => format!("overlap by {}", rounded(-gap)),
        _ => format!("leave a gap of {}", rounded(*gap)),
    };
    format!("{first} and {second} {cause}")
}

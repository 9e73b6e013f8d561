//! What a measure consists of.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::geometry::Stratum;
use crate::runtime::patch::BoxFace;
use crate::runtime::patch::topology::{FaceKind, Gluing};
use crate::spec::{Component, DeclaredKind, Spec};
use crate::{Contact, Measure, NearSeam, Result};

/// The dimensions, the mass and the parts of a measure. It serialises as `conejet info` prints JSON.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Description {
    /// The spec's name.
    pub name: String,
    /// The largest among the components.
    pub dimension: usize,
    /// The dimension of the surrounding space, d.
    pub ambient: usize,
    /// Each parameter's value, in declared order.
    pub parameters: Map<String, Value>,
    /// `None` if it is infinite, or cannot be found.
    pub total_mass: Option<f64>,
    /// An upper bound where there are too many to list, or `u128::MAX` if that would be larger.
    pub stratum_count: u128,
    /// Empty where there are too many to list.
    pub strata: Vec<StratumInfo>,
    /// The faces across which the support goes on.
    pub seams: Vec<Seam>,
    /// The faces that look like seams, and are none.
    pub near_seams: Vec<NearSeam>,
    /// The faces that the chart maps to a lower dimension, as at a pole.
    pub collapsed_faces: Vec<String>,
    /// Where the support touches or crosses itself.
    pub contacts: Vec<Contact>,
    /// What the formulas assume of the parameters, in words.
    pub conditions: Vec<String>,
    /// Where the formulas do not hold, in words.
    pub caveats: Vec<String>,
}

/// A set of points at which the same faces meet, and which has an expansion.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StratumInfo {
    /// Such as `interior`, `u_min,v_max` or `stick/u_min`.
    pub name: String,
    /// That of the stratum itself.
    pub dimension: usize,
    /// The coordinates that a point of it gives, in order: those that are free on it, or with constraints all.
    pub coordinates: Vec<String>,
    /// The least and the greatest, where two faces meet.
    pub angle_degrees: Option<[f64; 2]>,
}

/// Two faces of a chart that are glued together.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Seam {
    /// Their names, which are equal for a face that is glued to itself.
    pub faces: [String; 2],
    /// The coordinates that run backwards on the other side.
    pub flipped: Vec<String>,
    /// The coordinates that move by half their range.
    pub half_turned: Vec<String>,
}

impl Measure {
    /// The strata of each component, from the largest down.
    ///
    /// # Errors
    /// If there are more than 1000. Each can still be used by its name.
    pub fn strata(&self) -> Result<Vec<StratumInfo>> {
        self.listed(None)
    }

    /// All that is known of the measure, with one `stratum` or with all.
    ///
    /// # Errors
    /// If the stratum is unknown, or a density that is to be normalised cannot be.
    pub fn describe(&self, stratum: Option<&str>) -> Result<Description> {
        let (spec, strata) = (self.spec(), self.geometry());
        let listed =
            if stratum.is_none() && strata.are_too_many() { Vec::new() } else { self.listed(stratum)? };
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
        Ok(Description {
            name: spec.name.clone(),
            dimension: spec.dimension(),
            ambient: spec.ambient(),
            parameters: spec
                .declared
                .iter()
                .map(|own| (own.name.clone(), value_of(spec, &own.kind)))
                .collect(),
            total_mass: self.total_mass()?,
            stratum_count: strata.count(),
            strata: listed,
            seams,
            near_seams: strata.near_seams(),
            collapsed_faces,
            contacts: strata.contacts().to_vec(),
            conditions: strata.conditions().into_iter().map(|condition| condition.text).collect(),
            caveats: strata.caveats(),
        })
    }

    fn listed(&self, name: Option<&str>) -> Result<Vec<StratumInfo>> {
        Ok(self.geometry().select(name)?.iter().map(|stratum| StratumInfo::of(self, stratum)).collect())
    }
}

/// A parameter as a number, a list of them or a list of rows.
fn value_of(spec: &Spec, kind: &DeclaredKind) -> Value {
    let (shape, entries) = match kind {
        DeclaredKind::Size(size) => return (*size).into(),
        DeclaredKind::Values { shape, positions } => (shape, &spec.parameters[positions.clone()]),
    };
    let values: Vec<f64> = entries.iter().map(|entry| entry.value).collect();
    match shape[..] {
        [] => values[0].into(),
        [_, columns] => values.chunks(columns).collect(),
        _ => values.into(),
    }
}

impl StratumInfo {
    fn of(measure: &Measure, stratum: &Stratum) -> Self {
        let all = &measure.spec().components[stratum.component].coordinates;
        let coordinates: Vec<String> = stratum.free().into_iter().map(|j| all[j].name.clone()).collect();
        // Rounding would make a constant angle seem to vary.
        let steady = |angle: f64| (angle * 1e6).round() / 1e6;
        let angle_degrees = measure.geometry().angle(stratum).map(|range| range.map(steady));
        Self { name: stratum.name.clone(), dimension: stratum.along(), coordinates, angle_degrees }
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
}

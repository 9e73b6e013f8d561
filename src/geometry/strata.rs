//! The strata of a spec, enumerated lazily.

use super::Stratum;
use crate::runtime::patch::{Face, Side};
use crate::spec::{Spec, suggest};
use crate::{Error, Result};

/// The most strata that a command takes on without being given one by name.
const MAX_SELECTED: u128 = 1000;

/// The strata of every component, at the spec's default parameters.
pub struct Strata<'a> {
    pub spec: &'a Spec,
}

impl<'a> Strata<'a> {
    pub fn of(spec: &'a Spec) -> Result<Self> {
        Ok(Self { spec })
    }

    fn choices(&self, component: usize, coordinate: usize) -> Vec<Option<Side>> {
        let finite =
            |&side: &Side| self.spec.components[component].bound(Face { coordinate, side }).is_some();
        std::iter::once(None).chain([Side::Min, Side::Max].into_iter().filter(finite).map(Some)).collect()
    }

    fn count_in(&self, component: usize) -> u128 {
        let dimension = self.spec.components[component].coordinates.len();
        (0..dimension).map(|i| self.choices(component, i).len() as u128).product()
    }

    pub fn count(&self) -> u128 {
        (0..self.spec.components.len()).map(|component| self.count_in(component)).sum()
    }

    fn stratum(&self, component: usize, pins: Vec<Option<Side>>) -> Stratum {
        let owner = &self.spec.components[component];
        let faces: Vec<Face> = (0..pins.len())
            .filter_map(|coordinate| Some(Face { coordinate, side: pins[coordinate]? }))
            .collect();
        let names: Vec<String> = faces.iter().map(|&face| owner.face_name(face)).collect();
        let name = if faces.is_empty() { "interior".into() } else { names.join(",") };
        let name = if self.spec.mixture { format!("{}/{name}", owner.name) } else { name };
        Stratum { name, component, pins, faces }
    }

    pub fn iter(&self) -> impl Iterator<Item = Stratum> + '_ {
        self.spec.components.iter().enumerate().flat_map(move |(component, owner)| {
            (0..self.count_in(component)).map(move |mut index| {
                let pins = (0..owner.coordinates.len()).map(|i| {
                    let choices = self.choices(component, i);
                    let pin = choices[(index % choices.len() as u128) as usize];
                    index /= choices.len() as u128;
                    pin
                });
                self.stratum(component, pins.collect())
            })
        })
    }

    /// The stratum with this name, whose faces may come in any order.
    pub fn named(&self, name: &str) -> Result<Stratum> {
        let (prefix, faces) = name.split_once('/').unwrap_or((&self.spec.components[0].name, name));
        let component = (self.spec.components.iter().position(|component| component.name == prefix))
            .ok_or_else(|| Error::Input(format!("unknown component `{prefix}`")))?;
        let owner = &self.spec.components[component];
        let mut pins = vec![None; owner.coordinates.len()];
        for word in faces.split(',').filter(|&word| word != "interior") {
            let face = owner.faces().find(|&face| owner.face_name(face) == word).ok_or_else(|| {
                let hint = suggest(word, owner.faces().map(|face| owner.face_name(face)));
                Error::Input(format!("unknown face `{word}`{hint}"))
            })?;
            pins[face.coordinate] = Some(face.side);
        }
        Ok(self.stratum(component, pins))
    }

    /// What `--stratum` asks for: the one that is named, or else all.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<Stratum>> {
        match name {
            Some(name) if name != "all" => Ok(vec![self.named(name)?]),
            _ if self.count() > MAX_SELECTED => Err(Error::Input("too many strata; use --stratum".into())),
            _ => Ok(self.iter().collect()),
        }
    }
}

//! The strata of a spec, enumerated lazily.

use std::sync::OnceLock;

use super::bounded::{Bounded, Instantiated};
use super::domain::{ClassifiedDomain, Locus};
use super::validate::{check_fault, check_weight, explain};
use super::{Contact, Faces, Stratum};
use crate::runtime::patch::topology::{FaceKind, Topology};
use crate::runtime::patch::{BoxFace, defect};
use crate::spec::{Spec, suggest};
use crate::{Error, ErrorKind, Remedy, Result};

/// The most strata that a command takes on without being given one by name.
pub const MAX_STRATA: usize = 1000;

/// The strata of every component, at the spec's default parameters.
///
/// Only those that have an expansion count. Seams and collapsed faces are not strata, and neither is
/// a place where the density is zero or something is not smooth: [`caveats`](Self::caveats) lists them.
pub struct Strata<'a> {
    pub spec: &'a Spec,
    bounded: Vec<Bounded<'a>>,
    faces: Vec<Faces>,
    pub(super) contacts: OnceLock<Vec<Contact>>,
    /// The logarithm of the factor on each component's density, once a later stage has found it.
    pub log_scales: Vec<OnceLock<Result<f64>>>,
}

impl<'a> Strata<'a> {
    /// Classifies the faces. This refuses only faults that show at a glance: see [`validated`](Self::validated).
    pub fn of(spec: &'a Spec) -> Result<Self> {
        let (mut bounded, mut faces) = (Vec::new(), Vec::new());
        for component in 0..spec.components.len() {
            let patch = Bounded::new(spec, component);
            check_weight(patch.instance())?;
            check_fault(&patch)?;
            defect::glance(&patch).map_err(|defect| explain(patch.instance(), &defect))?;
            faces.push(Faces::of_bounded(spec, &patch));
            bounded.push(patch);
        }
        let log_scales = vec![OnceLock::new(); faces.len()];
        Ok(Self { spec, log_scales, bounded, faces, contacts: OnceLock::new() })
    }

    /// The kinds of a component's faces, with what their proofs assume.
    pub fn faces(&self, component: usize) -> &Faces {
        &self.faces[component]
    }

    pub fn topology(&self, component: usize) -> &Topology {
        &self.faces[component].topology
    }

    /// A face's name, after that of its component in a mixture.
    pub fn face_name(&self, component: usize, face: BoxFace) -> String {
        self.domain(component).name(&[face])
    }

    pub(super) fn domain(&self, component: usize) -> ClassifiedDomain<'_> {
        let bounded = &self.bounded[component];
        ClassifiedDomain { patch: bounded.instance(), bounded, topology: self.topology(component) }
    }

    pub(super) fn domains(&self) -> impl Iterator<Item = ClassifiedDomain<'_>> {
        (0..self.faces.len()).map(|component| self.domain(component))
    }

    pub(super) fn loci(&self) -> impl Iterator<Item = (usize, Locus)> + '_ {
        self.domains()
            .enumerate()
            .flat_map(|(component, domain)| domain.loci(|_, _| true).map(move |locus| (component, locus)))
    }

    pub fn iter(&self) -> impl Iterator<Item = Stratum> + '_ {
        let regular =
            self.loci().filter(|(component, locus)| self.domain(*component).obstacle(locus).is_none());
        regular.map(|(component, locus)| self.stratum(component, locus))
    }

    /// Whether there are too many strata to go through.
    pub fn are_too_many(&self) -> bool {
        self.loci().nth(MAX_STRATA).is_some()
    }

    /// The number of strata. Where they [are too many](Self::are_too_many), it is that of the ways
    /// to choose faces, which is exact for a box.
    pub fn count(&self) -> u128 {
        if !self.are_too_many() {
            return self.iter().count() as u128;
        }
        let choices = |kinds: &[FaceKind; 2]| {
            1 + kinds.iter().filter(|kind| matches!(kind, FaceKind::Boundary | FaceKind::Pinched)).count()
                as u128
        };
        self.faces.iter().map(|faces| faces.topology.faces.iter().map(choices).product::<u128>()).sum()
    }

    /// The stratum that is named, or else all, from the largest down.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<Stratum>> {
        if let Some(name) = name.filter(|&name| name != "all") {
            return Ok(vec![self.named(name)?]);
        }
        if self.are_too_many() {
            let example = self.loci().nth(1).map(|(component, locus)| self.stratum(component, locus).name);
            let count = self.count();
            let message =
                format!("there are up to {count} strata, and the limit for taking all is {MAX_STRATA}");
            let remedy = Remedy::ChooseStratum(example.unwrap_or_default());
            return Err(ErrorKind::Limit.error(message).with(remedy));
        }
        let mut strata: Vec<Stratum> = self.iter().collect();
        strata.sort_by_key(|stratum| (stratum.component, stratum.faces.len(), stratum.faces.clone()));
        Ok(strata)
    }

    /// The stratum with this name, whose faces may come in any order.
    pub fn named(&self, name: &str) -> Result<Stratum> {
        let refuse = |cause: String| ErrorKind::Argument.error(format!("stratum `{name}`: {cause}"));
        let (component, words) = self.component_of(name).map_err(refuse)?;
        let domain = self.domain(component);
        let words = words.split(',').map(str::trim);
        let faces = if words.clone().eq(["interior"]) {
            Vec::new()
        } else {
            words.map(|word| face_named(domain, name, word)).collect::<Result<_>>()?
        };
        let mut loci: Vec<Locus> = matching(domain, faces.clone()).take(2).collect();
        if loci.is_empty() && faces.iter().any(|&face| domain.is_pinched(face)) {
            let within = domain.loci(|face, active| active || !faces.contains(&face));
            let names = within.take(3).map(|locus| self.stratum(component, locus).name);
            return Err(refuse(format!("other faces meet there too{}", suggest("", names))));
        }
        if loci.len() > 1 {
            let names = loci.into_iter().map(|locus| self.stratum(component, locus).name);
            return Err(refuse(format!("these faces meet in more than one place{}", suggest("", names))));
        }
        let locus = loci.pop().ok_or_else(|| refuse("these faces do not meet on their own".into()))?;
        if let Some(reason) = domain.obstacle(&locus) {
            return Err(no_expansion(name, &reason));
        }
        Ok(self.stratum(component, locus))
    }

    fn component_of<'n>(&self, name: &'n str) -> std::result::Result<(usize, &'n str), String> {
        let names = || self.spec.components.iter().map(|component| &component.name);
        match name.rsplit_once('/') {
            Some((prefix, faces)) => match names().position(|name| name == prefix) {
                Some(component) => Ok((component, faces)),
                None => Err(format!("unknown component `{prefix}`{}", suggest(prefix, names()))),
            },
            None if self.spec.components.len() == 1 => Ok((0, name)),
            None => {
                let candidates = names().map(|component| format!("{component}/{name}"));
                Err(format!("a stratum of a mixture starts with its component{}", suggest("", candidates)))
            }
        }
    }

    /// The name leaves out pinched faces, unless it takes them to tell two loci apart.
    pub(super) fn stratum(&self, component: usize, locus: Locus) -> Stratum {
        let domain = self.domain(component);
        let faces = domain.facets(&locus.active);
        let is_ambiguous = faces != locus.active && matching(domain, faces.clone()).nth(1).is_some();
        let name = domain.name(if is_ambiguous { &locus.active } else { &faces });
        Stratum { name, component, pins: locus.pins, faces: domain.patch.component.face_positions(&faces) }
    }
}

/// The loci on which `faces` are active, and otherwise only pinched ones.
fn matching(domain: ClassifiedDomain<'_>, faces: Vec<BoxFace>) -> impl Iterator<Item = Locus> {
    domain.loci(move |face, active| active == faces.contains(&face) || (active && domain.is_pinched(face)))
}

fn no_expansion(stratum: &str, reason: &str) -> Error {
    let message = format!("stratum `{stratum}`: there is no expansion, because {reason}");
    ErrorKind::NoExpansion.error(message).with(Remedy::UseFields)
}

/// The face that `word` stands for, in the name of `stratum`.
fn face_named(domain: ClassifiedDomain, stratum: &str, word: &str) -> Result<BoxFace> {
    let name = |face| domain.patch.component.face_name(face);
    let cause = match domain.topology.iter().find(|&(face, _)| name(face) == word) {
        Some((face, FaceKind::Boundary | FaceKind::Pinched)) => return Ok(face),
        Some((_, FaceKind::Collapsed)) => {
            return Err(no_expansion(stratum, &format!("`{word}` is a collapsed face")));
        }
        Some((_, FaceKind::Singular)) => {
            return Err(no_expansion(stratum, &format!("the chart is singular on `{word}`")));
        }
        Some((_, FaceKind::Open)) => format!("`{word}` is no face, because that bound is infinite"),
        Some((_, FaceKind::Seam(_))) => {
            format!("`{word}` is a seam and not a boundary; leave it out, and give its value as a coordinate")
        }
        None => {
            let boundaries = domain.topology.iter().filter(|&(_, kind)| kind == FaceKind::Boundary);
            let names = std::iter::once("interior".to_owned()).chain(boundaries.map(|(face, _)| name(face)));
            format!("unknown face `{word}`{}", suggest(word, names))
        }
    };
    Err(ErrorKind::Argument.error(format!("stratum `{stratum}`: {cause}")))
}

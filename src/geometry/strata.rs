//! The strata of a spec, enumerated lazily, and the test of a point on one.

use std::sync::OnceLock;

use itertools::{Either, Itertools};

use super::Stratum;
use super::bounded::{Bounded, Instantiated};
use super::boxes::{ClassifiedDomain, Contact, Faces, check_fault, check_weight, explain, place};
use super::constrained::{Constrained, Meeting, Survey};
use super::solver::{Demand, Solver};
use crate::runtime::patch::topology::{FaceKind, Topology};
use crate::runtime::patch::{BoxFace, defect};
use crate::spec::{Instance, Spec, suggest};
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
    /// One for each component that has constraints.
    surveys: Vec<Option<Survey>>,
    pub(super) contacts: OnceLock<Vec<Contact>>,
    /// The logarithm of the factor on each component's density, once a later stage has found it.
    pub log_scales: Vec<OnceLock<Result<f64>>>,
}

impl<'a> Strata<'a> {
    /// Classifies the faces. This refuses only faults that show at a glance: see [`validated`](Self::validated).
    pub fn of(spec: &'a Spec) -> Result<Self> {
        let (mut bounded, mut faces, mut surveys) = (Vec::new(), Vec::new(), Vec::new());
        for component in 0..spec.components.len() {
            let patch = Bounded::new(spec, component);
            check_weight(patch.instance())?;
            check_fault(&patch)?;
            surveys.push(if spec.components[component].is_constrained() {
                Some(Survey::of(&patch)?)
            } else {
                defect::glance(&patch).map_err(|defect| explain(patch.instance(), &defect))?;
                None
            });
            faces.push(Faces::of_bounded(spec, &patch));
            bounded.push(patch);
        }
        let log_scales = vec![OnceLock::new(); faces.len()];
        Ok(Self { spec, log_scales, bounded, faces, surveys, contacts: OnceLock::new() })
    }

    /// The strata, once a search of every domain has found no reversed bounds, undefined values,
    /// negative density, lost rank or overlaps.
    pub fn validated(spec: &'a Spec) -> Result<Self> {
        let strata = Self::of(spec)?;
        for (component, domain) in strata.domains().enumerate() {
            strata.constrained(component).map_or_else(|| domain.validate(), Constrained::validate)?;
        }
        Ok(strata)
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

    /// The components that have no constraints.
    pub(super) fn boxes(&self) -> impl Iterator<Item = ClassifiedDomain<'_>> {
        self.domains().filter(|domain| !domain.patch.component.is_constrained())
    }

    pub(super) fn constrained(&self, component: usize) -> Option<Constrained<'_>> {
        Some(Constrained { survey: self.surveys[component].as_ref()?, domain: self.domain(component) })
    }

    /// Each place where faces meet, as its stratum or else as its name, its faces and why it has no expansion.
    pub(super) fn places(&self) -> impl Iterator<Item = std::result::Result<Stratum, Omitted>> + '_ {
        self.domains().enumerate().flat_map(move |(component, domain)| match self.constrained(component) {
            Some(own) => Either::Left(own.meetings().iter().map(move |meeting| {
                let (name, faces) = (domain.name_of(&meeting.faces), meeting.faces.clone());
                own.stratum(component, meeting).map_err(|reason| Omitted { name, component, faces, reason })
            })),
            None => Either::Right(domain.loci(|_, _| true).map(move |locus| {
                let (obstacle, stratum) = (domain.obstacle(&locus), domain.stratum(component, locus));
                let Some(reason) = obstacle else { return Ok(stratum) };
                Err(Omitted { name: stratum.name, component, faces: stratum.faces, reason })
            })),
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = Stratum> + '_ {
        self.places().flatten()
    }

    /// Whether there are too many strata to go through.
    pub fn are_too_many(&self) -> bool {
        let count = |(component, domain): (usize, ClassifiedDomain)| match self.constrained(component) {
            Some(own) => own.meetings().len(),
            None => domain.loci(|_, _| true).take(MAX_STRATA + 1).count(),
        };
        self.domains().enumerate().map(count).sum::<usize>() > MAX_STRATA
    }

    /// The number of strata. Where they [are too many](Self::are_too_many), it is that of the ways
    /// to choose faces, which is exact for a box, or `u128::MAX` if that is larger still.
    pub fn count(&self) -> u128 {
        if !self.are_too_many() {
            return self.iter().count() as u128;
        }
        let choices = |kinds: &[FaceKind; 2]| {
            1 + kinds.iter().filter(|kind| matches!(kind, FaceKind::Boundary | FaceKind::Pinched)).count()
                as u128
        };
        let most = |component: usize| match self.constrained(component) {
            Some(own) => own.most_strata(),
            None => self.topology(component).faces.iter().map(choices).product(),
        };
        (0..self.faces.len()).map(most).fold(0, u128::saturating_add)
    }

    /// The stratum that is named, or else all, from the largest down.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<Stratum>> {
        if let Some(name) = name.filter(|&name| name != "all") {
            return Ok(vec![self.named(name)?]);
        }
        if self.are_too_many() {
            let example = self.iter().nth(1).map(|stratum| stratum.name);
            let count = bound_in_words(self.count());
            let message = format!("there are {count} strata, and the limit for taking all is {MAX_STRATA}");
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
        let words = words.split(',').map(str::trim).collect_vec();
        let words = if words == ["interior"] { &[] } else { &words[..] };
        match self.constrained(component) {
            Some(own) => own.named(component, name, words),
            None => self.domain(component).named(component, name, words),
        }
    }

    /// The stratum on which the `faces` of a component meet, as they do at the coordinates `u`.
    pub fn stratum_through(&self, component: usize, faces: Vec<usize>, u: Vec<f64>) -> Result<Stratum> {
        let (domain, kinds) = (self.domain(component), self.domain(component).face_kinds());
        let name = domain.name_of(&faces);
        match self
            .constrained(component)
            .filter(|_| faces.iter().all(|&face| kinds[face] == FaceKind::Boundary))
        {
            Some(own) => {
                let u = Solver::new(domain.bounded, &faces, Demand::Nothing).settle(u.clone()).unwrap_or(u);
                own.stratum(component, &Meeting { faces, u }).map_err(|reason| no_expansion(&name, &reason))
            }
            None => self.named(&name),
        }
    }

    /// Refuses the point of `stratum` with coordinates `u` if the stratum's coefficients are not the
    /// measure's there: it is off the stratum, something is not smooth, or another sheet passes by.
    /// Returns its free coordinates, which constraints correct in their last digits.
    pub fn check_point(&self, stratum: &Stratum, u: &[f64]) -> Result<Vec<f64>> {
        let (domain, free) = (self.domain(stratum.component), stratum.free());
        let point = if free.is_empty() { String::new() } else { format!(" at {}", place(domain.patch, u)) };
        let judged = match self.constrained(stratum.component) {
            Some(own) => {
                own.point_of(stratum, u).map(|(u, bounds)| (u, own.obstacle_at(stratum, &bounds), bounds))
            }
            None => domain.locus_at(stratum, u).map(|locus| (u.to_vec(), domain.obstacle(&locus), locus.u)),
        };
        let (u, obstacle, bounds) = judged.map_err(|cause| {
            ErrorKind::Argument.error(format!("`{}` has no point{point}: {cause}", stratum.name))
        })?;
        let Some(reason) = obstacle.or_else(|| self.contact_at(stratum.component, &bounds)) else {
            return Ok(free.into_iter().map(|j| u[j]).collect());
        };
        let message = format!("`{}` has no expansion of its own{point}, because {reason}", stratum.name);
        Err(ErrorKind::NoExpansion.error(message).with(Remedy::UseFields))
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
}

/// A [`Strata::count`] that is only a bound.
pub fn bound_in_words(count: u128) -> String {
    if count == u128::MAX { format!("over {MAX_STRATA}") } else { format!("up to {count}") }
}

/// Faces that meet, and have no expansion there.
pub(super) struct Omitted {
    pub name: String,
    pub component: usize,
    pub faces: Vec<usize>,
    pub reason: String,
}

/// The name of the place where the named `faces` meet: `interior`, `u_min,v_max` or `stick/u_min`.
pub(super) fn stratum_name(patch: Instance, faces: impl IntoIterator<Item: std::fmt::Display>) -> String {
    let name = Some(faces.into_iter().join(",")).filter(|name| !name.is_empty()).unwrap_or("interior".into());
    if patch.spec.mixture { format!("{}/{name}", patch.component.name) } else { name }
}

pub(super) fn no_expansion(stratum: &str, reason: &str) -> Error {
    let message = format!("stratum `{stratum}`: there is no expansion, because {reason}");
    ErrorKind::NoExpansion.error(message).with(Remedy::UseFields)
}

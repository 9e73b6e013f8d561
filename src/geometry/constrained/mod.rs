//! The strata of a component that constraints cut out: the sets of faces that really meet.
//!
//! A set counts once a point is found on it, and bounds at that point show a corner. A search may miss a
//! set, which then is not listed. Each of its points is still served when it is asked for.

mod points;
mod validate;

use std::sync::OnceLock;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::bounded::Bounded;
use super::boxes::{ClassifiedDomain, quote};
use super::nodes::Owner;
use super::solver::{Demand, Solver};
use super::strata::{MAX_STRATA, no_expansion};
use super::stratum::{Found, Stratum};
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::linear::{distance, norm};
use crate::runtime::patch::region::{are_independent, has_full_rank};
use crate::runtime::patch::topology::FaceKind;
use crate::spec::{Instance, suggest};
use crate::{ErrorKind, Result};

/// What has been found of one component.
pub(super) struct Survey {
    /// A point at which no face is active.
    inner: Vec<f64>,
    /// A length in the coordinates that the support is at least about as large as.
    extent: f64,
    meetings: OnceLock<Vec<Meeting>>,
}

/// Faces that meet, and a point at which they do.
#[derive(Clone)]
pub(super) struct Meeting {
    pub faces: Vec<usize>,
    pub u: Vec<f64>,
}

/// A component with constraints.
#[derive(Clone, Copy)]
pub(super) struct Constrained<'a> {
    pub domain: ClassifiedDomain<'a>,
    pub survey: &'a Survey,
}

fn solver<'a>(bounded: &'a Bounded, faces: &[usize]) -> Solver<'a> {
    Solver::new(bounded, faces, Demand::Positive)
}

impl<'a> Constrained<'a> {
    fn patch(self) -> Instance<'a> {
        self.domain.patch
    }

    /// A point at which no face is active, and the [extent](Found::extent).
    pub fn inner(self) -> (&'a [f64], f64) {
        (&self.survey.inner, self.survey.extent)
    }

    /// Each set of faces that was found to meet, the smaller first. It ends once there are too many.
    pub fn meetings(self) -> &'a [Meeting] {
        self.survey.meetings.get_or_init(|| self.find_meetings())
    }

    /// Where faces meet at a corner, so do any fewer of them. So each set comes from a smaller one.
    fn find_meetings(self) -> Vec<Meeting> {
        let (component, kinds) = (self.patch().component, self.domain.face_kinds());
        let mut found = vec![Meeting { faces: Vec::new(), u: self.survey.inner.clone() }];
        let mut known = FxHashSet::from_iter([Vec::new()]);
        for parent in 0.. {
            let Some(Meeting { faces, u }) = found.get(parent).cloned() else { break };
            let later = faces.last().map_or(0, |last| last + 1)..kinds.len();
            for face in
                later.filter(|&face| kinds[face] == FaceKind::Boundary && faces.len() < component.dimension())
            {
                let larger = [&faces[..], &[face]].concat();
                if found.len() <= MAX_STRATA
                    && larger.iter().copied().combinations(faces.len()).all(|fewer| known.contains(&fewer))
                    && let Some(meeting) = self.meeting(larger, &u)
                    && known.insert(meeting.faces.clone())
                {
                    found.push(meeting);
                }
            }
        }
        found
    }

    /// A point near `hint` or elsewhere at which `faces` meet. If they do not on their own, as at the apex of
    /// a pyramid, the others that are active there join them.
    fn meeting(self, faces: Vec<usize>, hint: &[f64]) -> Option<Meeting> {
        let bounded = self.domain.bounded;
        if let Some(u) = points::any_point(&solver(bounded, &faces), Some(hint)) {
            return Some(Meeting { faces, u });
        }
        let crowded = Solver::new(bounded, &faces, Demand::NotNegative);
        let u = crowded.settle(hint.to_vec())?;
        let slacks = self.domain.face_kinds().into_iter().zip(bounded.slacks().values(&crowded.enclosed(&u)));
        let faces =
            slacks.positions(|(kind, slack)| kind == FaceKind::Boundary && slack.lower <= 0.0).collect();
        Some(Meeting { faces, u })
    }

    /// The number of ways to choose faces, which no number of strata exceeds.
    pub fn most_strata(self) -> u128 {
        let (component, mut ways) = (self.patch().component, vec![1u128]);
        for _ in &component.faces {
            ways.push(0);
            (1..ways.len()).rev().for_each(|count| ways[count] = ways[count].saturating_add(ways[count - 1]));
        }
        ways.into_iter().take(component.dimension() + 1).fold(0, u128::saturating_add)
    }

    /// The stratum of a `meeting`, or why none of the points that were found on it has an expansion.
    pub fn stratum(self, index: usize, meeting: &Meeting) -> std::result::Result<Stratum, String> {
        let solver = solver(self.domain.bounded, &meeting.faces);
        let candidates =
            points::spread_over(&solver, &meeting.u, self.survey.extent, &self.domain.face_kinds());
        let obstacle = |u: &Vec<f64>| self.obstacle(&solver, &solver.enclosed(u));
        let points =
            candidates.iter().filter(|u| obstacle(u).is_none()).take(points::KEPT).cloned().collect_vec();
        if points.is_empty() {
            return Err(obstacle(&meeting.u).unwrap_or_default());
        }
        let (name, faces, component) =
            (self.domain.name_of(&meeting.faces), meeting.faces.clone(), self.patch().component);
        let (pins, found) = (vec![None; meeting.u.len()], Some(Found { points, extent: self.survey.extent }));
        Ok(Stratum { name, component: index, faces, dimension: component.dimension(), pins, found })
    }

    /// The stratum `name`, whose faces are `words`.
    pub fn named(self, index: usize, name: &str, words: &[&str]) -> Result<Stratum> {
        let refuse = |cause: String| ErrorKind::Argument.error(format!("stratum `{name}`: {cause}"));
        let (component, kinds) = (self.patch().component, self.domain.face_kinds());
        let position = |word: &&str| match component
            .constraints()
            .position(|constraint| constraint.name == *word)
        {
            Some(face) if kinds.get(face) == Some(&FaceKind::Boundary) => Ok(face),
            Some(face) if face < kinds.len() => self.domain.face_named(name, word).map(|_| face),
            Some(_) => Err(refuse(format!("`{word}` is an equality, which holds everywhere; leave it out"))),
            None => {
                let names =
                    ["interior"].into_iter().chain(component.faces.iter().map(|face| face.name.as_str()));
                Err(refuse(format!("unknown face `{word}`{}", suggest(word, names))))
            }
        };
        let faces = words
            .iter()
            .map(position)
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .sorted()
            .dedup()
            .collect_vec();
        let Some(u) = points::any_point(&solver(self.domain.bounded, &faces), Some(&self.survey.inner))
        else {
            let cause =
                if faces.len() == 1 { "this inequality is active" } else { "these faces meet on their own" };
            return Err(refuse(format!("no point was found at which {cause}")));
        };
        self.stratum(index, &Meeting { faces, u }).map_err(|reason| no_expansion(name, &reason))
    }

    /// The point of `stratum` that `given` stands for, with bounds on it, or why there is none.
    pub fn point_of(
        self,
        stratum: &Stratum,
        given: &[f64],
    ) -> std::result::Result<(Vec<f64>, Vec<Enclosure>), String> {
        let (bounded, mut inside) = (self.domain.bounded, given.to_vec());
        self.domain.topology.wrap(bounded, &mut inside);
        let solver = Solver::new(bounded, &stratum.faces, Demand::Nothing);
        let u = solver.settle(inside.clone()).ok_or("it is not near a point of it")?;
        if distance(&u, &inside) > super::tolerance(norm(&u), self.survey.extent) {
            return Err(format!("that is about {} away from it", super::rounded(distance(&u, &inside))));
        }
        let (bounds, faces) = (solver.enclosed(&u), &self.patch().component.faces);
        for (face, (kind, slack)) in
            self.domain.face_kinds().into_iter().zip(bounded.slacks().values(&bounds)).enumerate()
        {
            if slack.lower <= 0.0 && !stratum.faces.contains(&face) && !matches!(kind, FaceKind::Seam(_)) {
                let place = if slack.upper < 0.0 { "beyond" } else { "on the face" };
                return Err(format!("that is {place} `{}`", faces[face].name));
            }
        }
        Ok((u, bounds))
    }

    /// Why there is no expansion within the bounds `u` on a point of `stratum`, if there is none.
    pub fn obstacle_at(self, stratum: &Stratum, u: &[Enclosure]) -> Option<String> {
        self.obstacle(&solver(self.domain.bounded, &stratum.faces), u)
    }

    fn obstacle(self, solver: &Solver, u: &[Enclosure]) -> Option<String> {
        let (bounded, component) = (self.domain.bounded, self.patch().component);
        let is_held = |index: usize| solver.demands[index] == Demand::Zero;
        let applies = |owner| match owner {
            Owner::Constraint(index) => is_held(index),
            Owner::Bound(face) => component.face_positions(&[face]).into_iter().any(is_held),
            Owner::Chart | Owner::Density => true,
        };
        if let Some(hazard) = bounded.hazard_within(u, applies) {
            return Some(format!("{} is not smooth there", quote(self.patch().spec, &hazard.span)));
        }
        let gradients = solver.held().map(|index| bounded.slacks().gradient(index, u)).collect_vec();
        if gradients.len() > u.len() {
            let faces = gradients.len() - component.equalities.len();
            return Some(format!(
                "{faces} faces meet there, where a corner would have at most {}",
                component.dimension()
            ));
        }
        if !are_independent(gradients) {
            let names = component.constraints().enumerate().filter(|&(index, _)| is_held(index));
            return Some(
                match &names.map(|(_, constraint)| format!("`{}`", constraint.name)).collect_vec()[..] {
                    [only] => format!("the gradient of {only} vanishes there"),
                    names => format!("the gradients of {} are dependent there", names.join(", ")),
                },
            );
        }
        if bounded.density_factor.on(u)[0].lower <= 0.0 {
            return Some("the density is zero there, so its logarithm has no series".into());
        }
        (component.has_chart && !has_full_rank(bounded, u)).then(|| "the chart loses rank there".into())
    }
}

/// Whether the gradients of the held constraints are shown to be independent at the settled point `u`.
fn is_transversal(solver: &Solver, u: &[f64]) -> bool {
    let bounds = solver.enclosed(u);
    are_independent(solver.held().map(|index| solver.bounded.slacks().gradient(index, &bounds)).collect())
}

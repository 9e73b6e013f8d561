//! Which sets of faces get a compiled series for the true fields, within a budget.

use itertools::Itertools;
use rayon::prelude::*;

use crate::geometry::{MAX_STRATA, Strata, Stratum};
use crate::program::field::{FULL_ORDER, Shifted};
use crate::runtime::patch::BoxFace;
use crate::runtime::patch::topology::FaceKind;
use crate::spec::Component;

/// The operations of all series together, which the compiler gets through in about ten seconds.
/// Points near the faces that do not fit are left to quadrature.
const BUDGET: usize = 24_000;
/// What compiling any kernel costs, in operations.
const OVERHEAD: usize = 250;
/// The order that is tried when the default one does not fit.
const LOWER_ORDER: usize = 4;
/// The sets of faces that are considered, and the largest product of m and d. More could not fit.
const MAX_SETS: usize = 64;
const MAX_SIZE: usize = 40;
/// The most faces in a set.
const MAX_FACES: usize = 3;

/// The series of one component, for the points near these faces.
pub struct NearFaces {
    pub component: usize,
    /// Positions in the component's faces.
    pub faces: Vec<usize>,
    pub tapes: Shifted,
}

impl NearFaces {
    fn cost(&self) -> usize {
        self.tapes.series.operations() + OVERHEAD
    }
}

/// The series that fit the budget, those near fewer faces first.
pub(super) fn worth_compiling(strata: &Strata) -> Vec<NearFaces> {
    let corners = corners_of_constraints(strata);
    let (mut chosen, mut budget) = (Vec::new(), BUDGET);
    for count in 0..=MAX_FACES {
        for series in derive(strata, &corners, count, budget) {
            if series.cost() <= budget {
                budget -= series.cost();
                chosen.push(series);
            }
        }
    }
    chosen
}

/// The series for the sets of `count` faces: at the default order if `budget` allows all of them,
/// and otherwise at the lower one.
fn derive(strata: &Strata, corners: &[Stratum], count: usize, budget: usize) -> Vec<NearFaces> {
    let (spec, mut sets) = (strata.spec, Vec::new());
    for (index, component) in spec.components.iter().enumerate() {
        if may_fit(component) && !component.is_constrained() {
            let own = face_sets(strata, index, count).into_iter().take(MAX_SETS);
            sets.extend(own.map(|faces| (index, component.face_positions(&faces))));
        }
    }
    let corners = corners.iter().filter(|corner| corner.faces.len() == count);
    sets.extend(corners.map(|corner| (corner.component, corner.faces.clone())));
    sets.truncate(MAX_SETS.min(budget / OVERHEAD));
    let series_of = |&(component, ref faces): &(usize, Vec<usize>), highest| {
        let tapes = Shifted::affordable_near(spec, &spec.components[component], faces, highest)?;
        Some(NearFaces { component, faces: faces.clone(), tapes })
    };
    // One series tells roughly what all will cost, which saves deriving them in vain.
    let Some(first) = sets.first() else { return Vec::new() };
    let cost_at = |highest| series_of(first, highest).as_ref().map_or(0, NearFaces::cost);
    if cost_at(LOWER_ORDER) > budget {
        return Vec::new();
    }
    let highest = if cost_at(FULL_ORDER) * sets.len() <= budget { FULL_ORDER } else { LOWER_ORDER };
    sets.par_iter().filter_map(|set| series_of(set, highest)).collect()
}

fn may_fit(component: &Component) -> bool {
    (1..=MAX_SIZE).contains(&(component.coordinates.len() * component.chart.len()))
}

/// The strata that constraints cut out. Faces that do not meet need no series together.
fn corners_of_constraints(strata: &Strata) -> Vec<Stratum> {
    let is_wanted = |component: &Component| component.is_constrained() && may_fit(component);
    if !strata.spec.components.iter().any(is_wanted) {
        return Vec::new();
    }
    let listed = strata.iter().take(MAX_STRATA);
    listed.filter(|stratum| is_wanted(&strata.spec.components[stratum.component])).collect()
}

/// The sets of `count` boundaries of a component, of which no two are opposite.
fn face_sets(strata: &Strata, component: usize, count: usize) -> Vec<Vec<BoxFace>> {
    let faces = strata.topology(component).iter().filter(|&(_, kind)| kind == FaceKind::Boundary);
    let sets = faces.map(|(face, _)| face).combinations(count);
    sets.filter(|set| set.is_sorted_by(|a, b| a.coordinate < b.coordinate)).collect()
}

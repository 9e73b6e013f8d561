//! The kernels behind a crate's `evaluate`: each component's chart, and its series near each set of faces.

use rayon::prelude::*;
use serde::Serialize;

use super::kernel::{Kernel, Signature};
use super::stratum::vector;
use crate::Result;
use crate::geometry::Strata;
use crate::program::field::{FULL_ORDER, Shifted, chart, weights};
use crate::runtime::patch::BoxFace;
use crate::runtime::patch::topology::FaceKind;
use crate::spec::Spec;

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

fn parameter_names(spec: &Spec) -> Vec<String> {
    spec.parameters.iter().map(|parameter| parameter.name.clone()).collect()
}

fn coordinate_names(spec: &Spec, component: usize) -> Vec<String> {
    spec.components[component].coordinates.iter().map(|u| u.name.clone()).collect()
}

/// A kernel `Chart` for each component, and `Weights` if any is normalised.
pub fn support_kernels(spec: &Spec) -> Result<Vec<Kernel>> {
    let (d, parameters) = (spec.ambient(), parameter_names(spec));
    let mut kernels = Vec::new();
    for (index, component) in spec.components.iter().enumerate() {
        let (name, m) = (format!("Chart{index}"), component.coordinates.len());
        let inputs = [parameters.clone(), coordinate_names(spec, index)].concat();
        let tangents = (0..m).flat_map(|i| vector(&format!("tangents[{i}]"), d)).collect();
        let outputs =
            [vector("x", d), tangents, vec!["factor".into(), "exponent".into()], vector("slopes", m)]
                .concat();
        let purpose = "The chart, its tangents and the density, on a box";
        kernels.push(Kernel::new(
            &chart(spec, component)?,
            &Signature { name: &name, purpose, fixed: 0, inputs: &inputs, outputs: &outputs },
        ));
    }
    if super::is_normalized(spec) {
        let (name, purpose) = ("Weights", "The weight of each component");
        kernels.push(Kernel::new(
            &weights(spec),
            &Signature { name, purpose, fixed: 0, inputs: &parameters, outputs: &[] },
        ));
    }
    Ok(kernels)
}

/// What the template needs to call one series.
#[derive(Serialize)]
pub struct Series {
    component: usize,
    /// A pattern that matches its faces.
    faces: String,
}

/// The sets of `count` boundaries of a component, of which no two are opposite.
fn face_sets(strata: &Strata, component: usize, count: usize) -> Vec<Vec<BoxFace>> {
    let boundaries = || strata.topology(component).iter().filter(|&(_, kind)| kind == FaceKind::Boundary);
    let longer = |set: Vec<BoxFace>| {
        let after = set.last().map(|face| face.coordinate);
        let later = boundaries().filter(move |(face, _)| Some(face.coordinate) > after);
        later.map(move |(face, _)| [&set[..], &[face]].concat())
    };
    (0..count).fold(vec![Vec::new()], |sets, _| sets.into_iter().flat_map(longer).collect())
}

/// The series for the sets of `count` faces: all at the default order if `budget` allows, and
/// otherwise as many as fit at the lower one.
fn derive(strata: &Strata, count: usize, budget: &mut usize) -> Vec<(usize, Vec<BoxFace>, Shifted)> {
    let spec = strata.spec;
    let dimension = |component: usize| spec.components[component].coordinates.len();
    let components =
        (0..spec.components.len()).filter(|&i| (1..=MAX_SIZE).contains(&(dimension(i) * spec.ambient())));
    let sets = components.flat_map(|i| face_sets(strata, i, count).into_iter().map(move |faces| (i, faces)));
    let sets: Vec<_> = sets.take(MAX_SETS.min(*budget / OVERHEAD)).collect();
    let cost = |series: &Shifted| series.series.operations() + OVERHEAD;
    let at = |highest: usize, (component, faces): &(usize, Vec<BoxFace>)| {
        Some((
            *component,
            faces.clone(),
            Shifted::affordable(spec, &spec.components[*component], faces, highest)?,
        ))
    };
    // One series tells roughly what all will cost, which saves deriving them in vain.
    let fits = |highest: &usize| {
        let needed = if *highest == LOWER_ORDER { 1 } else { sets.len() };
        sets.first().and_then(|set| at(*highest, set)).is_none_or(|first| cost(&first.2) * needed <= *budget)
    };
    let Some(highest) = [LOWER_ORDER, FULL_ORDER].into_iter().take_while(fits).last() else {
        return Vec::new();
    };
    let derived: Vec<_> = sets.par_iter().filter_map(|set| at(highest, set)).collect();
    derived
        .into_iter()
        .filter(|(.., series)| budget.checked_sub(cost(series)).map(|rest| *budget = rest).is_some())
        .collect()
}

/// The series that are worth compiling, those near fewer faces first, each with two kernels.
pub fn series(strata: &Strata) -> (Vec<Series>, Vec<Kernel>) {
    let (spec, d, mut budget) = (strata.spec, strata.spec.ambient(), BUDGET);
    let (mut calls, mut kernels) = (Vec::new(), Vec::new());
    let hessian = (0..d).flat_map(|i| vector(&format!("σ² hessian[{i}]"), d)).collect();
    let outputs = [
        vec!["log mass".into()],
        vector("σ score", d),
        hessian,
        vector("σ² score_dot", d),
        vector("errors", 4),
    ]
    .concat();
    for (component, faces, Shifted { order, prologue, series, .. }) in
        (0..=3).flat_map(|count| derive(strata, count, &mut budget))
    {
        let (fixed, name) = (format!("Fixed{}", calls.len()), format!("Series{}", calls.len()));
        let purpose = format!("What `{name}` needs of the parameters");
        kernels.push(Kernel::new(
            &prologue,
            &Signature {
                name: &fixed,
                purpose: &purpose,
                fixed: 0,
                inputs: &parameter_names(spec),
                outputs: &[],
            },
        ));
        let names: Vec<_> =
            faces.iter().map(|&face| format!("`{}`", spec.components[component].face_name(face))).collect();
        let near = if names.is_empty() { "no face".into() } else { names.join(" and ") };
        let purpose = format!("The series of component {component} near {near}, through order {order}");
        let inputs = [
            coordinate_names(spec, component),
            (1..=d).map(|i| format!("w{i}")).collect(),
            vec!["sigma".into()],
        ]
        .concat();
        let signature = Signature {
            name: &name,
            purpose: &purpose,
            fixed: prologue.outputs.len(),
            inputs: &inputs,
            outputs: &outputs,
        };
        kernels.push(Kernel::new(&series, &signature));
        let patterns: Vec<_> =
            faces.iter().map(|face| format!("({}, Side::{:?})", face.coordinate, face.side)).collect();
        calls.push(Series { component, faces: format!("[{}]", patterns.join(", ")) });
    }
    (calls, kernels)
}

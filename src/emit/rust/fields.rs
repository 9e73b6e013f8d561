//! The kernels behind a crate's `evaluate`: each component's series near each set of faces.

use serde_json::{Value, json};

use super::kernel::{Kernel, Signature};
use super::labels::{coordinates, matrix, parameters, vector};
use crate::program::compiled::NearFaces;
use crate::spec::Spec;

/// What the template needs to call one series: its component, and a pattern that matches its faces.
pub fn call(spec: &Spec, series: &NearFaces) -> Value {
    let (component, mut numbers) = (&spec.components[series.component], series.faces.clone());
    if !component.is_constrained() {
        let sides: Vec<_> = component.box_faces().collect();
        numbers = series.faces.iter().map(|&i| 2 * sides[i].coordinate + sides[i].side as usize).collect();
    }
    json!({ "component": series.component, "faces": format!("{numbers:?}") })
}

/// The kernels `Fixed` and `Series` with this `index`.
pub fn kernels(spec: &Spec, index: usize, series: &NearFaces) -> [Kernel; 2] {
    let (d, component, tapes) = (spec.ambient(), &spec.components[series.component], &series.tapes);
    let name = format!("Series{index}");
    let purpose = format!("What `{name}` needs of the parameters");
    let prologue =
        Kernel::of_parameters(&tapes.prologue, &format!("Fixed{index}"), &purpose, &parameters(spec));
    let faces: Vec<_> =
        series.faces.iter().map(|&face| format!("`{}`", component.faces[face].name)).collect();
    let near = if faces.is_empty() { "no face".into() } else { faces.join(" and ") };
    let offset = (1..=d).map(|i| format!("w{i}")).collect();
    let (number, order) = (series.component, tapes.order);
    let purpose = &format!("The series of component {number} near {near}, through order {order}");
    let inputs = &[coordinates(component), offset, vec!["sigma".into()]].concat();
    let derivatives = [vector("σ score", d), matrix("σ² hessian", d, d), vector("σ² score_dot", d)].concat();
    let outputs = &[vec!["log mass".into()], derivatives, vector("errors", 4)].concat();
    let signature = Signature { name: &name, purpose, fixed: tapes.prologue.outputs.len(), inputs, outputs };
    [prologue, Kernel::new(&tapes.series, &signature)]
}

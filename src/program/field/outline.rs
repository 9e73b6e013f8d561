//! The counts, the degree and the likely place of a component's constraints.

use crate::geometry::Home;
use crate::runtime::field::constraints::Outline;
use crate::spec::Instance;

/// What the runtime has to know of the constraints of a component, besides their programs.
pub fn outline(patch: Instance) -> Outline {
    let (component, home) = (patch.component, Home::of(patch));
    let inequalities = component.inequalities().len();
    let mut degrees = component.equalities.iter().map(|equality| equality.slack.degree());
    Outline {
        coordinates: component.coordinates.len(),
        sides: component.faces.len() - inequalities,
        inequalities,
        equalities: component.equalities.len(),
        centre: std::array::from_fn(|i| {
            home.as_ref().and_then(|home| home.centre.get(i).copied()).unwrap_or(0.0)
        }),
        scale: home.map_or(1.0, |home| home.scale),
        degree: degrees.try_fold(1, |product: u32, degree| product.checked_mul(degree?)),
    }
}

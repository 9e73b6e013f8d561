//! A cube that is shown to hold all of a support in unbounded coordinates.

use crate::check::arithmetic::growth::Growth;
use crate::check::arithmetic::range::Range;
use crate::check::arithmetic::tape::{Program, Tape};
use crate::check::arithmetic::walk::Walk;
use crate::spec::Instance;

/// The radii that are tried are the first so many powers of 4.
const RADII: i32 = 16;

/// The most cones that one radius may take, and how many radii may use that up.
const MAX_CONES: usize = 20_000;
const MAX_EXHAUSTED: usize = 3;

enum Beyond {
    Nothing,
    /// A single ray could not be ruled out.
    MaybeSupport,
    Exhausted,
}

/// No coordinate on the support is larger in size than this. `None` unless that is shown.
pub fn radius(instance: Instance) -> Option<f64> {
    let (component, mut tape) = (instance.component, Tape::new::<f64>());
    if component.box_faces().next().is_some() {
        return None;
    }
    let u: Vec<_> = (0..component.coordinates.len()).map(|i| vec![tape.input(i)]).collect();
    let faces: Vec<usize> = (0..component.faces.len()).collect();
    let slacks: Vec<_> =
        Walk::new(&mut tape, instance, &u, 1).gaps(&faces).iter().map(|gap| gap.value[0]).collect();
    let (slacks, mut exhausted) = (tape.finish(&slacks), 0);
    for radius in (0..RADII).map(|power| 4f64.powi(power)) {
        match beyond(&slacks, faces.len(), u.len(), radius) {
            Beyond::Nothing => return Some(radius),
            Beyond::MaybeSupport => {}
            Beyond::Exhausted if exhausted + 1 == MAX_EXHAUSTED => break,
            Beyond::Exhausted => exhausted += 1,
        }
    }
    None
}

/// Goes through the cones over the faces of the cube. `slacks` gives so many `faces`, and then the equalities.
fn beyond(slacks: &Program, faces: usize, dimension: usize, radius: f64) -> Beyond {
    let is_empty = |sides: &[[f64; 2]]| {
        let growth = |factor| Growth { degree: 1.0, factor, start: radius };
        let slacks = slacks.enclose_far(&Range::sides(sides).into_iter().map(growth).collect::<Vec<_>>());
        slacks
            .iter()
            .enumerate()
            .any(|(i, slack)| slack.factor.upper < 0.0 || (i >= faces && slack.factor.lower > 0.0))
    };
    let mut open = Vec::new();
    for axis in 0..dimension {
        for end in [-1.0, 1.0] {
            open.push(
                (0..dimension).map(|i| if i == axis { [end; 2] } else { [-1.0, 1.0] }).collect::<Vec<_>>(),
            );
        }
    }
    for _ in 0..MAX_CONES {
        let Some(mut sides) = open.pop() else { return Beyond::Nothing };
        if is_empty(&sides) {
            continue;
        }
        let ray: Vec<_> = sides.iter().map(|[lower, upper]| [0.5 * (lower + upper); 2]).collect();
        if !is_empty(&ray) {
            return Beyond::MaybeSupport;
        }
        let width = |axis: usize| sides[axis][1] - sides[axis][0];
        let axis = (0..dimension).max_by(|&a, &b| width(a).total_cmp(&width(b))).unwrap_or(0);
        let mut other = sides.clone();
        (sides[axis][1], other[axis][0]) = (ray[axis][0], ray[axis][0]);
        open.extend([sides, other]);
    }
    Beyond::Exhausted
}

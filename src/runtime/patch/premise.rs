//! What the proofs about a patch's faces assume of the parameters, and whether other values will do.

use super::runtime::linear;
use super::runtime::patch::region::ROUNDING;
use super::runtime::patch::topology::{FaceKind, Topology, is_regular};
use super::runtime::patch::{BoxFace, Enclosed, Patch, defect, probe};

/// The most half turns that a double still holds to a billionth of one.
const MOST_TURNS: f64 = 1e6;

/// How two functions of the parameters are assumed to be related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// They are equal, to rounding.
    Equal,
    /// As multiples of π they are the same angle, to rounding.
    SameAngle,
    /// The first is the greater.
    Greater,
}

impl Relation {
    /// Whether it holds between these values.
    pub fn holds(self, left: f64, right: f64) -> bool {
        let (gap, slack) = (left - right, ROUNDING * left.abs());
        match self {
            Self::Equal => gap.abs() <= slack && slack.is_finite(),
            Self::SameAngle => (gap - 2.0 * (gap / 2.0).round()).abs() <= slack && left.abs() < MOST_TURNS,
            Self::Greater => gap > 0.0,
        }
    }
}

/// One assumption.
#[derive(Clone, Copy, Debug)]
pub struct Premise {
    /// How its two sides are related.
    pub relation: Relation,
    /// What rests on it, as in "t_min is a seam".
    pub claim: &'static str,
}

/// Refuses parameters at which a premise fails. `sides` holds two values for each.
pub fn confirm_premises(premises: &[Premise], sides: &[f64]) -> Result<(), String> {
    for (premise, sides) in premises.iter().zip(sides.chunks(2)) {
        if !premise.relation.holds(sides[0], sides[1]) {
            return Err(format!("{} at the spec's values, which is not shown for these", premise.claim));
        }
    }
    Ok(())
}

/// Refuses a patch that has a defect, or a boundary that is no longer what it is in the `original`
/// patch, whose `topology` code was derived for.
pub fn confirm(patch: &dyn Enclosed, original: &dyn Enclosed, topology: &Topology) -> Result<(), String> {
    defect::glance(patch)
        .and_then(|()| defect::search(patch, topology))
        .map_err(|defect| defect.to_string())?;
    let boundaries = topology.iter().filter(|&(_, kind)| kind == FaceKind::Boundary);
    for (face @ BoxFace { coordinate, .. }, _) in boundaries {
        if !is_regular(patch, face) && is_regular(original, face) {
            return Err(format!("a face of coordinate {} has collapsed or become singular", coordinate + 1));
        }
        if seems_closed(patch, coordinate) && !seems_closed(original, coordinate) {
            return Err(format!("the ends of coordinate {} have closed into a seam", coordinate + 1));
        }
    }
    Ok(())
}

/// Whether the centres of a coordinate's two faces have the same position and density.
fn seems_closed(patch: &dyn Patch, coordinate: usize) -> bool {
    let at = |fraction| probe::central_image(patch, coordinate, fraction);
    let [(start, first), (between, _), (end, last)] = [0.0, probe::generic(0, 0), 1.0].map(at);
    let extent = linear::distance(&start, &between);
    let slack = ROUNDING * extent + probe::rounding(&start);
    slack < extent && linear::distance(&start, &end) <= slack && Relation::Equal.holds(first, last)
}

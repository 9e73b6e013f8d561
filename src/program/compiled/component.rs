//! The tapes of one component.

use dashu_ratio::RBig;

use super::{FoundMass, Spent};
use crate::Result;
use crate::geometry::Strata;
use crate::program::{Tape, field, patch};
use crate::runtime::field::constraints::MAX_EXPANDED;
use crate::spec::{Component, Kind};

/// What is known of one component, from the parameters and then its coordinates. A tape that would never
/// be run is empty.
#[derive(Default)]
pub struct ComponentTapes {
    pub locate: Tape,
    pub bounds: Tape,
    pub tangents: Tape,
    pub margins: Tape,
    pub premises: Tape,
    pub chart: Tape,
    pub slacks: Tape,
    pub mass: Option<FoundMass>,
}

impl ComponentTapes {
    pub(super) fn new(strata: &Strata, index: usize, spent: &Spent) -> Result<Self> {
        let (spec, component) = (strata.spec, &strata.spec.components[index]);
        let mut tapes = Self {
            locate: patch::locate(spec, component),
            bounds: patch::bounds(spec, component),
            premises: patch::premises(strata.faces(index)),
            mass: FoundMass::of(strata, index)?,
            ..Self::default()
        };
        if !component.is_constrained() {
            tapes.tangents = patch::tangents(spec, component);
            tapes.margins = patch::margins(spec, component);
            tapes.chart = field::chart(spec, component)?;
            return Ok(tapes);
        }
        if component.has_chart {
            tapes.tangents = patch::tangents(spec, component);
            tapes.margins = patch::margins(spec, &bare_chart(component));
        }
        if component.coordinates.len() <= MAX_EXPANDED {
            tapes.chart = field::chart(spec, component)?;
            tapes.slacks = field::slacks(spec, component)?;
            spent.add(&tapes.slacks)?;
        }
        Ok(tapes)
    }
}

/// The chart on its whole box, without the density, which has to be one only where the constraints hold.
fn bare_chart(component: &Component) -> Component {
    let mut bare = component.clone();
    bare.density.kind = Kind::Number(RBig::ONE);
    bare.faces.retain(|face| face.coordinate.is_some());
    bare.equalities.clear();
    bare
}

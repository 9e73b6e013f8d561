//! Each component as the quadrature and the series see it.

use super::super::{Instructions, runtime};
use super::{Component, charts};
use runtime::lanes::enclosure::Enclosure;
use runtime::lanes::kernel::{Kernel, joined};
use runtime::patch::BoxFace;
use runtime::field::support::{Support, run_on_rows};

/// What [`Support`] asks of one component.
struct Traits {
    per_volume: bool,
    intrinsic: bool,
    product: bool,
    moving_bounds: &'static [bool],
}

const TRAITS: [Traits; 1] = [
    Traits { per_volume: true, intrinsic: false, product: true, moving_bounds: &[false] },
];

impl Support for Component {
    fn topology(&self) -> runtime::patch::topology::Topology {
        super::topology(self.index)
    }

    fn is_per_volume(&self) -> bool {
        TRAITS[self.index].per_volume
    }

    fn is_intrinsic(&self) -> bool {
        TRAITS[self.index].intrinsic
    }

    fn is_product(&self) -> bool {
        TRAITS[self.index].product
    }

    fn has_moving_bounds(&self, coordinate: usize) -> bool {
        TRAITS[self.index].moving_bounds[coordinate]
    }

    fn chart(&self, set: Instructions, count: usize, coordinates: &[f64], rows: &mut [f64]) {
        match self.index {
            0 => run_on_rows::<charts::Chart0, _, _, _, _>(set, &[], &self.parameters, count, coordinates, rows),
            _ => unreachable!("every component is listed"),
        }
    }

    fn enclose(&self, coordinates: &[Enclosure], rows: &mut [Enclosure]) {
        let inputs = self.parameters.map(Enclosure::exactly).into_iter().chain(coordinates.iter().copied());
        match self.index {
            0 => rows.copy_from_slice(&charts::Chart0::outputs(Enclosure::default(), &[], joined(inputs))),
            _ => unreachable!("every component is listed"),
        }
    }

    #[cfg(feature = "evaluate")]
    fn expand(&self, set: Instructions, faces: &[BoxFace], count: usize, inputs: &[f64], rows: &mut [f64]) -> bool {
        let faces: Vec<_> = faces.iter().map(|face| 2 * face.coordinate + face.side as usize).collect();
        super::super::evaluate::expand(self, &faces, set, count, inputs, rows)
    }

    #[cfg(not(feature = "evaluate"))]
    fn expand(&self, _: Instructions, _: &[BoxFace], _: usize, _: &[f64], _: &mut [f64]) -> bool {
        false
    }
}

//! Each component as the quadrature and the series see it.

use super::{Component, charts};
use crate::Instructions;
use crate::runtime::enclosure::Enclosure;
use crate::runtime::kernel::{Kernel, joined};
use crate::runtime::patch::Face;
use crate::runtime::support::{Support, run_on_rows};

/// What [`Support`] asks of one component.
struct Traits {
    per_volume: bool,
    intrinsic: bool,
    moving_bounds: &'static [bool],
}

const TRAITS: [Traits; 1] = [
    Traits { per_volume: true, intrinsic: true, moving_bounds: &[false, false, false] },
];

impl Support for Component {
    fn is_per_volume(&self) -> bool {
        TRAITS[self.index].per_volume
    }

    fn is_intrinsic(&self) -> bool {
        TRAITS[self.index].intrinsic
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
    fn expand(&self, set: Instructions, faces: &[Face], count: usize, inputs: &[f64], rows: &mut [f64]) -> bool {
        let faces: Vec<_> = faces.iter().map(|face| (face.coordinate, face.side)).collect();
        crate::evaluate::expand(self, &faces, set, count, inputs, rows)
    }

    #[cfg(not(feature = "evaluate"))]
    fn expand(&self, _: Instructions, _: &[Face], _: usize, _: &[f64], _: &mut [f64]) -> bool {
        false
    }
}

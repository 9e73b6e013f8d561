//! The chart, the density and the bounds of each component.

#[cfg(feature = "evaluate")]
#[rustfmt::skip]
mod charts;
#[cfg(feature = "evaluate")]
pub mod fields;
#[rustfmt::skip]
mod kernels;

use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::kernel::{Kernel, joined};
use super::runtime::patch;
use super::runtime::patch::premise;
use super::runtime::patch::topology;

/// One component, at given parameters.
#[derive(Clone, Copy, Debug)]
pub struct Component {
    pub index: usize,
    pub parameters: [f64; 3],
}

const DIMENSIONS: [usize; 1] = [3];

/// What each face of a component has been proved to be.
#[rustfmt::skip]
fn topology(index: usize) -> topology::Topology {
    let faces = match index {
        0 => vec![
            [topology::FaceKind::Collapsed, topology::FaceKind::Boundary],
            [topology::FaceKind::Collapsed, topology::FaceKind::Collapsed],
            [topology::FaceKind::Seam(topology::Gluing { partner: patch::Side::Max, flipped: 0b0, turned: 0b0 }), topology::FaceKind::Seam(topology::Gluing { partner: patch::Side::Min, flipped: 0b0, turned: 0b0 })],
        ],
        _ => unreachable!("every component is listed"),
    };
    topology::Topology { faces }
}

/// What those proofs assume of the parameters.
#[rustfmt::skip]
const PREMISES: [&[premise::Premise]; 1] = [
    &[],
];

/// The operations in each component's margins.
const MARGINS_COSTS: [usize; 1] = [6];

impl Component {
    pub fn all(parameters: [f64; 3]) -> [Self; 1] {
        std::array::from_fn(|index| Self { index, parameters })
    }

    /// Refuses parameters at which this is no measure, or is not shown to have the faces of the `original`.
    pub fn confirm(&self, original: &Self) -> Result<(), String> {
        let sides = match self.index {
            0 => kernels::Premises0::outputs(0.0, &[], self.inputs(&[])).to_vec(),
            _ => unreachable!("every component is listed"),
        };
        premise::confirm_premises(PREMISES[self.index], &sides)?;
        premise::confirm(self, original, &topology(self.index))
    }

    /// Bounds on a kernel's outputs, on the box `u`.
    fn enclose_kernel<P: Kernel<0, I, W, O>, const I: usize, const W: usize, const O: usize>(&self, u: &[Enclosure]) -> Vec<Enclosure> {
        let inputs = self.parameters.map(Enclosure::exactly).into_iter().chain(u.iter().copied());
        P::outputs(Enclosure::default(), &[], joined(inputs)).to_vec()
    }

    /// The parameters, then the coordinates. Those that are not given are not read.
    fn inputs<const N: usize>(&self, u: &[f64]) -> [f64; N] {
        let mut values = self.parameters.iter().chain(u);
        std::array::from_fn(|_| values.next().copied().unwrap_or(0.0))
    }
}

impl patch::Patch for Component {
    fn dimension(&self) -> usize {
        DIMENSIONS[self.index]
    }

    fn ambient(&self) -> usize {
        super::DIMENSION
    }

    fn bounds(&self, coordinate: usize, u: &[f64]) -> [f64; 2] {
        let range = |bounds: &[f64]| [bounds[2 * coordinate], bounds[2 * coordinate + 1]];
        match self.index {
            0 => range(&kernels::Bounds0::outputs(0.0, &[], self.inputs(u))),
            _ => unreachable!("every component is listed"),
        }
    }

    fn locate(&self, u: &[f64], x: &mut [f64]) -> f64 {
        let [point @ .., density] = match self.index {
            0 => kernels::Locate0::outputs(0.0, &[], self.inputs(u)),
            _ => unreachable!("every component is listed"),
        };
        x.copy_from_slice(&point);
        density
    }
}

impl patch::Enclosed for Component {
    fn enclose_bounds(&self, coordinate: usize, u: &[Enclosure]) -> [Enclosure; 2] {
        let bounds = match self.index {
            0 => self.enclose_kernel::<kernels::Bounds0, _, _, _>(u),
            _ => unreachable!("every component is listed"),
        };
        [bounds[2 * coordinate], bounds[2 * coordinate + 1]]
    }

    fn enclose_tangents(&self, u: &[Enclosure]) -> Vec<Enclosure> {
        match self.index {
            0 => self.enclose_kernel::<kernels::Tangents0, _, _, _>(u),
            _ => unreachable!("every component is listed"),
        }
    }

    fn enclose_margins(&self, u: &[Enclosure]) -> Vec<Enclosure> {
        match self.index {
            0 => self.enclose_kernel::<kernels::Margins0, _, _, _>(u),
            _ => unreachable!("every component is listed"),
        }
    }

    fn margins_cost(&self) -> usize {
        MARGINS_COSTS[self.index]
    }
}

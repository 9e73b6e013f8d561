//! The chart, the density and the bounds of each component.

#[cfg(feature = "evaluate")]
#[rustfmt::skip]
mod charts;
#[cfg(feature = "evaluate")]
pub mod fields;
#[rustfmt::skip]
mod kernels;

use crate::runtime::kernel::Kernel;
use crate::runtime::patch::Patch;

/// One component, at given parameters.
#[derive(Clone, Copy, Debug)]
pub struct Component {
    pub index: usize,
    pub parameters: [f64; 0],
}

const DIMENSIONS: [usize; 1] = [1];

impl Component {
    pub fn all(parameters: [f64; 0]) -> [Self; 1] {
        std::array::from_fn(|index| Self { index, parameters })
    }

    /// The parameters, then the coordinates. Those that are not given are not read.
    fn inputs<const N: usize>(&self, u: &[f64]) -> [f64; N] {
        let mut values = self.parameters.iter().chain(u);
        std::array::from_fn(|_| values.next().copied().unwrap_or(0.0))
    }
}

impl Patch for Component {
    fn dimension(&self) -> usize {
        DIMENSIONS[self.index]
    }

    fn ambient(&self) -> usize {
        crate::DIMENSION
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

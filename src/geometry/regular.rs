//! Whether the expansion's hypotheses hold at a point: a smooth chart of full rank, faces that meet
//! in a corner, and a smooth positive density.

use super::domain::{Cell, Domain};
use crate::runtime::patch::Face;
use crate::runtime::probe::{self, Basis, STEP};
use crate::runtime::topology::{depth, vanishes};
use crate::spec::Trace;

impl Domain<'_> {
    /// Why there is no expansion at the cell's point, if there is none.
    pub fn obstacle(self, cell: &Cell) -> Option<String> {
        let faces = self.facets(&cell.active);
        let codimension = cell.pins.iter().flatten().count();
        if faces.len() != codimension {
            return Some(format!(
                "{} faces meet there, where a corner would have {codimension}",
                faces.len()
            ));
        }
        // Close enough that only a true zero is far smaller at the point than here.
        let close: Vec<f64> =
            cell.u.iter().zip(&cell.nearby).map(|(u, near)| u + 0.05 * (near - u)).collect();
        let is_zero =
            |here: f64, close: f64| here != close && (here.is_nan() || here.abs() <= 1e-10 * close.abs());
        let [here, there] = [&cell.u, &close].map(|u| self.trace(&faces, u).hazards);
        if let Some((hazard, _)) =
            here.iter().zip(&there).find(|(here, there)| is_zero(here.margin, there.margin))
        {
            return Some(format!("{} is not smooth there", self.quote(&hazard.span)));
        }
        let [here, there] = [&cell.u, &close].map(|u| probe::image(&self.patch, u).1);
        if here == 0.0 && there > 0.0 || is_zero(here, there) {
            return Some("the density is zero there, so its logarithm has no series".into());
        }
        let widths = probe::usual_widths(&self.patch);
        let heights = |u: &[f64]| Basis::of(self.tangents(u, &widths)).heights;
        if heights(&cell.u).into_iter().zip(heights(&cell.nearby)).any(|(here, near)| vanishes(here, near)) {
            return Some("the chart loses rank there".into());
        }
        let gradients = Basis::of(faces.iter().map(|&face| self.gradient(face, &cell.u, &widths)));
        let is_cusp = faces != cell.active && gradients.heights.iter().any(|&height| vanishes(height, 1e-2));
        is_cusp.then(|| "the faces are tangent there, and form a cusp".into())
    }

    /// The evaluation of the chart, the density and the bounds of `faces`.
    pub fn trace(self, faces: &[Face], u: &[f64]) -> Trace {
        let component = self.patch.component;
        let bounds = faces.iter().filter_map(|&face| component.bound(face));
        let exprs = bounds.chain(&component.chart).chain([&component.density]);
        self.patch.trace(exprs, u, &probe::image(&self.patch, u).0)
    }

    /// Differences reach past the faces, so they shorten until they stay where the chart is defined.
    pub fn tangents(self, u: &[f64], widths: &[f64]) -> Vec<Vec<f64>> {
        let mut attempts =
            [STEP, 1e-8, 1e-11].into_iter().map(|step| probe::tangents(&self.patch, u, widths, step));
        let is_finite = |tangents: &Vec<Vec<f64>>| tangents.iter().flatten().all(|x| x.is_finite());
        attempts.find(is_finite).unwrap_or_else(|| vec![Vec::new(); u.len()])
    }

    /// The inward unit gradient of a face's inequality, in the coordinates.
    pub fn gradient(self, face: Face, u: &[f64], widths: &[f64]) -> Vec<f64> {
        let slope =
            |j: usize| probe::derivative(|u| vec![depth(&self.patch, face, u)], u, j, STEP * widths[j])[0];
        let gradient: Vec<f64> = (0..u.len()).map(slope).collect();
        let length = probe::norm(&gradient);
        gradient.iter().map(|x| x / length).collect()
    }
}

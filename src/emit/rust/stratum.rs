//! The module of one stratum.

use serde::Serialize;

use super::kernel::{Kernel, Signature};
use super::labels::{self, matrix, triangle, vector};
use super::names::markdown;
use crate::geometry::Stratum;
use crate::program::compiled::StratumTapes;
use crate::program::{OffsetForm, extent};
use crate::runtime::linear::norm;
use crate::spec::Spec;

/// What the templates need of one stratum.
#[derive(Serialize)]
pub struct StratumModule {
    pub module: String,
    /// The stratum's name, as Markdown.
    name: String,
    component: usize,
    /// The free coordinates, as Markdown.
    coordinates: Vec<String>,
    /// Whether those are all the coordinates, and whether they are x itself.
    is_constrained: bool,
    is_in_space: bool,
    /// The stratum's own dimension.
    along: usize,
    faces: usize,
    /// The number of entries in an offset, and whether they are in the frame.
    offsets: usize,
    in_frame: bool,
    vectors: usize,
    codimension: usize,
    fixed: usize,
    /// Whether the summed programs leave some points to the coefficients.
    declines: bool,
    /// Whether the coefficients are in doubt at some points, and the size that their errors are judged by.
    is_cautious: bool,
    extent: String,
    /// A point of the stratum at the default parameters, for examples and tests.
    sample: Vec<String>,
    #[serde(skip)]
    pub kernels: Vec<Kernel>,
    /// For each point of the summed series.
    pub operations: usize,
}

impl StratumModule {
    pub fn new(spec: &Spec, stratum: &Stratum, tapes: &StratumTapes, module: String, order: usize) -> Self {
        let (free, m, d) = (stratum.free(), stratum.dimension(), spec.ambient());
        let StratumTapes { form, prologue, frame, coefficients, sure, series } = tapes;
        let in_frame = *form == OffsetForm::Frame;
        let component = &spec.components[stratum.component];
        let at: Vec<_> = free.iter().map(|&i| component.coordinates[i].name.clone()).collect();
        let offsets = if in_frame { d - stratum.along() } else { d };
        let offset = (1..=offsets).map(|i| format!("{}{i}", if in_frame { 'a' } else { 'w' }));
        let inputs: Vec<_> = at.iter().cloned().chain(offset).chain(["sigma".into()]).collect();
        let parameters = [labels::parameters(spec), vec!["log_scale".into()]].concat();
        let vectors = if in_frame { d } else { m };

        let summed = [vec!["log p".into()], vector("score", d), triangle("hessian", d)].concat();
        let frame_labels = [vector("x", d), matrix("vectors", vectors, d)].concat();
        let fixed = prologue.outputs.len();
        let kernel = |tape, name, purpose, inputs, outputs| {
            Kernel::new(tape, &Signature { name, purpose, fixed, inputs, outputs })
        };
        let labels = labels::coefficients(d, order);
        let mut kernels = vec![
            Kernel::of_parameters(prologue, "Prologue", "What depends on the parameters alone", &parameters),
            kernel(frame, "Frame", "The point and its frame", &inputs[..at.len()], &frame_labels),
            kernel(coefficients, "Coefficients", "Every coefficient", &inputs[..inputs.len() - 1], &labels),
        ];
        if let Some(sure) = sure {
            let purpose = "NaN where terms of the coefficients may cancel";
            kernels.push(kernel(sure, "Sure", purpose, &inputs[..inputs.len() - 1], &[]));
        }
        for (tape, name, purpose) in [
            (&series.full, "Series", "The log density, the score and the Hessian, summed"),
            (&series.score, "Score", "The log density and the score, summed"),
        ] {
            kernels.extend(Kernel::staged(
                tape,
                &Signature { name, purpose, fixed, inputs: &inputs, outputs: &summed },
            ));
        }

        let values = spec.parameter_values();
        let point = stratum.sample(&spec.instance(stratum.component, &values), 0);
        // Fewer digits than the platform's sines agree on, unless the point would then miss its constraints.
        let digits = match &stratum.found {
            Some(found) if norm(&point) > 1e3 * found.extent => 16,
            _ => 9,
        };
        let shortened = |value: f64| format!("{value:.digits$e}").parse().unwrap_or(value);
        Self {
            module,
            name: markdown(&stratum.name),
            component: stratum.component,
            coordinates: at.iter().map(|name| markdown(name)).collect(),
            is_constrained: component.is_constrained(),
            is_in_space: component.is_in_space(),
            along: stratum.along(),
            faces: stratum.faces.len(),
            offsets,
            in_frame,
            vectors,
            codimension: d - m,
            fixed,
            declines: series.declines,
            is_cautious: sure.is_some(),
            extent: format!("{:.0e}", extent(spec, stratum)),
            sample: free.iter().map(|&i| format!("{:?}", shortened(point[i]))).collect(),
            kernels,
            operations: series.full.operations(),
        }
    }
}

//! A component whose programs are interpreted, and derived when they are first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{FULL_ORDER, Shifted, chart, has_moving_bounds, is_intrinsic, is_product};
use crate::Result;
use crate::geometry::{Faces, Instantiated};
use crate::program::Interpreter;
use crate::runtime::field::support::Support;
use crate::runtime::lanes::Lane;
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::lanes::simd::{Instructions, Job};
use crate::runtime::patch::BoxFace;
use crate::runtime::patch::topology::Topology;
use crate::spec::{BaseMeasure, Component, Instance, Spec};

/// A series that one thread derives while the others that need it wait.
type LazySeries = Arc<OnceLock<Option<Interpreter>>>;

pub struct Interpreted {
    spec: Arc<Spec>,
    index: usize,
    parameters: Vec<f64>,
    order: Option<usize>,
    chart: Interpreter,
    series: Mutex<BTreeMap<Vec<BoxFace>, LazySeries>>,
}

impl Interpreted {
    pub fn new(spec: Arc<Spec>, index: usize, order: Option<usize>) -> Result<Self> {
        let chart = Interpreter::new(&chart(&spec, &spec.components[index])?, &[]);
        Ok(Self { parameters: spec.parameter_values(), spec, index, order, chart, series: Mutex::default() })
    }

    fn component(&self) -> &Component {
        &self.spec.components[self.index]
    }

    fn derive(&self, faces: &[BoxFace]) -> Option<Interpreter> {
        let Shifted { prologue, series, .. } = match self.order {
            Some(order) => Shifted::new(&self.spec, self.component(), faces, order),
            None => Shifted::affordable(&self.spec, self.component(), faces, FULL_ORDER),
        }?;
        Some(Interpreter::new(&series, &Interpreter::new(&prologue, &[]).evaluate(&self.parameters)))
    }
}

impl Instantiated for Interpreted {
    fn instance(&self) -> Instance<'_> {
        self.spec.instance(self.index, &self.parameters)
    }
}

impl Support for Interpreted {
    fn topology(&self) -> Topology {
        Faces::of(&self.spec, self.index).topology
    }

    fn is_per_volume(&self) -> bool {
        self.component().measure == BaseMeasure::Volume
    }

    fn is_intrinsic(&self) -> bool {
        is_intrinsic(self.component())
    }

    fn is_product(&self) -> bool {
        is_product(&self.spec, self.component())
    }

    fn has_moving_bounds(&self, coordinate: usize) -> bool {
        has_moving_bounds(&self.component().coordinates[coordinate])
    }

    fn columns(&self, set: Instructions) -> usize {
        2 * set.width()
    }

    fn chart(&self, set: Instructions, count: usize, coordinates: &[f64], rows: &mut [f64]) {
        let (program, shared) = (&self.chart, &self.parameters[..]);
        set.run(Rows { program, shared, count, inputs: coordinates, outputs: rows });
    }

    fn enclose(&self, coordinates: &[Enclosure], rows: &mut [Enclosure]) {
        let parameters = self.parameters.iter().map(|&value| Enclosure::exactly(value));
        let inputs: Vec<_> = parameters.chain(coordinates.iter().copied()).collect();
        self.chart.run(&mut self.chart.workspace(Enclosure::default()), &inputs, rows);
    }

    fn expand(
        &self,
        set: Instructions,
        faces: &[BoxFace],
        count: usize,
        inputs: &[f64],
        rows: &mut [f64],
    ) -> bool {
        let mut known = self.series.lock().unwrap_or_else(PoisonError::into_inner);
        let series = known.entry(faces.to_vec()).or_default().clone();
        drop(known);
        let program = series.get_or_init(|| self.derive(faces)).as_ref();
        program.map(|program| set.run(Rows { program, shared: &[], count, inputs, outputs: rows })).is_some()
    }
}

/// One run of a program on rows. Its first inputs are `shared` by all columns.
struct Rows<'a> {
    program: &'a Interpreter,
    shared: &'a [f64],
    count: usize,
    inputs: &'a [f64],
    outputs: &'a mut [f64],
}

impl Job for Rows<'_> {
    type Output = ();

    /// Two vectors at a time halve the cost of interpreting.
    #[inline(always)]
    fn run<V: Lane>(self, like: V) {
        let (program, shared, count, like) = (self.program, self.shared, self.count, like.widen());
        let mut inputs = vec![like; shared.len() + self.inputs.len() / count];
        let mut outputs = vec![like; self.outputs.len() / count];
        for (input, &value) in inputs.iter_mut().zip(shared) {
            *input = like.splat(value);
        }
        let mut space = program.workspace(like);
        for start in (0..count).step_by(V::Wide::WIDTH) {
            for (row, input) in inputs[shared.len()..].iter_mut().enumerate() {
                *input = like.load(&self.inputs[row * count + start..]);
            }
            program.run(&mut space, &inputs, &mut outputs);
            for (row, output) in outputs.iter().enumerate() {
                output.store(&mut self.outputs[row * count + start..]);
            }
        }
    }
}

//! A component whose programs are interpreted, and derived when they are first needed.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{FULL_ORDER, Shifted, chart, has_moving_bounds, is_intrinsic, is_product, outline, slacks};
use crate::Result;
use crate::geometry::{Faces, Instantiated};
use crate::program::{Interpreter, Tape};
use crate::runtime::field::constraints::{Constraints, MAX_EXPANDED, Outline};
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
    /// `None` on a plain box, whose slacks are never asked for.
    outline: Option<Outline>,
    slacks: Interpreter,
    series: Mutex<BTreeMap<Vec<usize>, LazySeries>>,
}

impl Interpreted {
    pub fn new(spec: Arc<Spec>, index: usize, order: Option<usize>) -> Result<Self> {
        let component = &spec.components[index];
        let outline =
            component.is_constrained().then(|| outline(spec.instance(index, &spec.parameter_values())));
        let prepared = |tape: Tape| Interpreter::new(&tape, &[]);
        let (chart, slacks) = match outline {
            None => (prepared(chart(&spec, component)?), Interpreter::default()),
            Some(outline) if outline.coordinates > MAX_EXPANDED => Default::default(),
            Some(_) => (prepared(chart(&spec, component)?), prepared(slacks(&spec, component)?)),
        };
        let parameters = spec.parameter_values();
        Ok(Self { parameters, spec, index, order, chart, outline, slacks, series: Mutex::default() })
    }

    fn component(&self) -> &Component {
        &self.spec.components[self.index]
    }

    fn enclosed(&self, program: &Interpreter, coordinates: &[Enclosure], rows: &mut [Enclosure]) {
        let parameters = self.parameters.iter().map(|&value| Enclosure::exactly(value));
        let inputs: Vec<_> = parameters.chain(coordinates.iter().copied()).collect();
        program.run(&mut program.workspace(Enclosure::default()), &inputs, rows);
    }

    fn derive(&self, faces: &[usize]) -> Option<Interpreter> {
        let Shifted { prologue, series, .. } = match self.order {
            Some(order) => Shifted::new(&self.spec, self.component(), faces, order),
            None => Shifted::affordable_near(&self.spec, self.component(), faces, FULL_ORDER),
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

    fn constraints(&self) -> Option<&dyn Constraints> {
        self.outline.map(|_| self as &dyn Constraints)
    }

    fn columns(&self, set: Instructions) -> usize {
        2 * set.width()
    }

    fn chart(&self, set: Instructions, count: usize, coordinates: &[f64], rows: &mut [f64]) {
        let (program, shared) = (&self.chart, &self.parameters[..]);
        set.run(Rows { program, shared, count, inputs: coordinates, outputs: rows });
    }

    fn enclose(&self, coordinates: &[Enclosure], rows: &mut [Enclosure]) {
        self.enclosed(&self.chart, coordinates, rows);
    }

    fn expand(
        &self,
        set: Instructions,
        faces: &[BoxFace],
        count: usize,
        inputs: &[f64],
        rows: &mut [f64],
    ) -> bool {
        self.expand_near(set, &self.component().face_positions(faces), count, inputs, rows)
    }
}

impl Constraints for Interpreted {
    fn outline(&self) -> Outline {
        self.outline.unwrap_or_else(|| outline(self.instance()))
    }

    fn slacks(&self, set: Instructions, count: usize, coordinates: &[f64], rows: &mut [f64]) {
        let (program, shared) = (&self.slacks, &self.parameters[..]);
        set.run(Rows { program, shared, count, inputs: coordinates, outputs: rows });
    }

    fn enclose_slacks(&self, coordinates: &[Enclosure], rows: &mut [Enclosure]) {
        self.enclosed(&self.slacks, coordinates, rows);
    }

    fn expand_near(
        &self,
        set: Instructions,
        faces: &[usize],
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

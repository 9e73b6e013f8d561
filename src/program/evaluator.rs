//! The coefficients of a stratum as numbers, with no compiler.

use std::sync::OnceLock;

use serde::Serialize;

use super::forecast::refuse_if_hopeless;
use super::{Interpreter, OffsetForm, StratumPrograms, precise};
use crate::algebra::{Graph, Node};
use crate::geometry::{Strata, Stratum};
use crate::runtime::error::POINT_FAULTS;
use crate::runtime::probe::norm;
use crate::runtime::results::{split_order, upper_index};
use crate::spec::Spec;
use crate::{Error, Result};

/// Where doubles give an order less accurately than this, all is computed again with more bits.
const DOUBLES_SUFFICE: f64 = 1e-12;
/// A graph of more nodes than this would take too long and too much memory with those bits.
const PRECISE_NODES: usize = 4_000_000;

/// The coefficients at one point and offset, each indexed by its order n.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Coefficients {
    /// The point of the stratum.
    pub x: Vec<f64>,
    /// Cₙ, of the density.
    #[serde(rename = "C")]
    pub c: Vec<f64>,
    /// Lₙ, of the log density.
    #[serde(rename = "L")]
    pub l: Vec<f64>,
    /// Sₙ, of the score.
    #[serde(rename = "S")]
    pub s: Vec<Vec<f64>>,
    /// Hₙ, of the Hessian of the log density.
    #[serde(rename = "H")]
    pub h: Vec<Vec<Vec<f64>>>,
    /// Ṡₙ, of the score's derivative in σ.
    #[serde(rename = "Sdot")]
    pub s_dot: Vec<Vec<f64>>,
    /// The frame at the point.
    pub frame: FrameVectors,
    /// An estimate of the relative rounding error of each order.
    pub rounding: Vec<f64>,
}

/// The orthonormal vectors at a point of a stratum.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FrameVectors {
    /// Along the stratum.
    #[serde(rename = "S")]
    pub along: Vec<Vec<f64>>,
    /// Along the support and across the stratum, inward.
    #[serde(rename = "C")]
    pub across: Vec<Vec<f64>>,
    /// The unit normal where the codimension is one, and nothing otherwise.
    #[serde(rename = "N")]
    pub normal: Vec<Vec<f64>>,
}

/// One stratum, derived once to an order and then evaluated at any number of points.
pub struct Evaluator {
    stratum: Stratum,
    ambient: usize,
    order: usize,
    form: OffsetForm,
    frame: Interpreter,
    coefficients: Interpreter,
    spec: Spec,
    parameters: Vec<f64>,
    /// Derived when a point first needs it.
    precise: OnceLock<Option<(Graph, Vec<Node>)>>,
}

/// A way to get every coefficient from a point's inputs, and the nudge that they were given.
type Values<'a> = &'a dyn Fn(&[f64], f64) -> Option<Vec<f64>>;

impl Evaluator {
    /// Derives the coefficients through `order`, at the spec's parameter values.
    pub fn new(strata: &Strata, stratum: &Stratum, form: OffsetForm, order: usize) -> Result<Self> {
        let spec = strata.spec;
        refuse_if_hopeless(strata, stratum, form, order)?;
        let mut programs = StratumPrograms::new(strata, stratum, form, order)?;
        let tapes = [programs.frame()?, programs.coefficients()?];
        let parameters =
            [spec.parameter_values(), vec![super::field::scale(spec, stratum.component)?]].concat();
        let fixed = Interpreter::new(&programs.prologue(), &[]).evaluate(&parameters);
        let [frame, coefficients] = tapes.map(|tape| Interpreter::new(&tape, &fixed));
        let (stratum, ambient, spec, precise) =
            (stratum.clone(), spec.ambient(), spec.clone(), OnceLock::new());
        Ok(Self { stratum, ambient, order, form, frame, coefficients, spec, parameters, precise })
    }

    /// The coefficients where the free coordinates are `at`, for an `offset` in units of σ.
    pub fn coefficients(&self, at: &[f64], offset: &[f64]) -> Result<Coefficients> {
        let mut result = self.estimated(at, offset, &|inputs, _| Some(self.coefficients.evaluate(inputs)))?;
        if result.rounding.iter().any(|&loss| loss > DOUBLES_SUFFICE)
            && let Some((graph, outputs)) = self.precise.get_or_init(|| self.derive_precise())
        {
            // The recurrence loses two powers of the offset for each degree, and a flat corner loses more.
            let bits = 128 + (3 * self.order + 4) * (8 + 2 * (2.0 + norm(offset)).log2() as usize);
            let values = |inputs: &[f64], nudge| {
                precise::evaluate(graph, outputs, &self.parameters, inputs, bits, nudge)
            };
            if let Ok(other) = self.estimated(at, offset, &values) {
                result.keep_better(other);
            }
        }
        Ok(result)
    }

    fn derive_precise(&self) -> Option<(Graph, Vec<Node>)> {
        let programs =
            StratumPrograms::new(&Strata::of(&self.spec).ok()?, &self.stratum, self.form, self.order);
        programs.ok()?.raw_coefficients().ok().filter(|(graph, _)| graph.size() <= PRECISE_NODES)
    }

    fn estimated(&self, at: &[f64], offset: &[f64], values: Values) -> Result<Coefficients> {
        let result = self.evaluate(at, offset, values, 0.0)?;
        let in_frame = self.form == OffsetForm::Frame;
        let rounding =
            result.rounding(offset, in_frame, |moved, nudge| self.evaluate(at, moved, values, nudge))?;
        Ok(Coefficients { rounding, ..result })
    }

    fn evaluate(&self, at: &[f64], offset: &[f64], values: Values, nudge: f64) -> Result<Coefficients> {
        let (name, d, along) = (&self.stratum.name, self.ambient, self.stratum.free().len());
        let expected = if self.form == OffsetForm::Frame { d - along } else { d };
        if (at.len(), offset.len()) != (along, expected) {
            let given = (at.len(), offset.len());
            return Err(Error::Input(format!(
                "on `{name}` a point has {along} coordinates and this offset has {expected} entries, not {} and {}",
                given.0, given.1
            )));
        }
        let inputs = [at, offset].concat();
        let (frame, values) =
            (self.frame.evaluate(&inputs), values(&inputs, nudge).unwrap_or(vec![f64::NAN]));
        if !frame.iter().chain(&values).all(|value| value.is_finite()) {
            return Err(Error::Input(format!("this point of `{name}` has no expansion: {POINT_FAULTS}")));
        }

        let mut vectors = frame.chunks(d).map(<[f64]>::to_vec);
        let mut result = Coefficients { x: vectors.next().unwrap_or_default(), ..Default::default() };
        result.frame.along = vectors.by_ref().take(along).collect();
        result.frame.across = vectors.by_ref().take(self.stratum.faces.len()).collect();
        result.frame.normal = vectors.collect();
        for order in values.chunks(values.len() / (self.order + 1)) {
            let (c, l, [s, h, s_dot]) = split_order(d, order);
            result.c.push(c);
            result.l.push(l);
            result.s.push(s.to_vec());
            result.h.push((0..d).map(|i| (0..d).map(|j| h[upper_index(d, i, j)]).collect()).collect());
            result.s_dot.push(s_dot.to_vec());
        }
        Ok(result)
    }
}

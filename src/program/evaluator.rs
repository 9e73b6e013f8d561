//! The coefficients of a stratum as numbers, with no compiler.

use serde::Serialize;

use super::forecast::refuse_if_hopeless;
use super::{Interpreter, OffsetForm, StratumPrograms};
use crate::geometry::{Strata, Stratum};
use crate::runtime::error::POINT_FAULTS;
use crate::runtime::results::{split_order, upper_index};
use crate::{Error, Result};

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
}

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
        Ok(Self { stratum: stratum.clone(), ambient: spec.ambient(), order, form, frame, coefficients })
    }

    /// The coefficients where the free coordinates are `at`, for an `offset` in units of σ.
    pub fn coefficients(&self, at: &[f64], offset: &[f64]) -> Result<Coefficients> {
        let result = self.evaluate(at, offset)?;
        let rounding =
            result.rounding(offset, self.form == OffsetForm::Frame, |moved| self.evaluate(at, moved))?;
        Ok(Coefficients { rounding, ..result })
    }

    fn evaluate(&self, at: &[f64], offset: &[f64]) -> Result<Coefficients> {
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
        let (frame, values) = (self.frame.evaluate(&inputs), self.coefficients.evaluate(&inputs));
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

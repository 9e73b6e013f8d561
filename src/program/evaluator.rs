//! The coefficients of a stratum as numbers, with no compiler.

use std::sync::OnceLock;

use serde::Serialize;

use super::forecast::refuse_if_hopeless;
use super::reduction::Reduction;
use super::{Interpreter, OffsetForm, StratumPrograms, precise};
use crate::algebra::{Graph, Node};
use crate::geometry::{Strata, Stratum};
use crate::runtime::error::POINT_FAULTS;
use crate::runtime::lanes::jittered::Jittered;
use crate::runtime::linear::{distance, norm};
use crate::runtime::patch::probe;
use crate::runtime::stratum::results::{split_order, upper_index};
use crate::runtime::stratum::rounding::{ACCEPTED_LOSS, SEEDS, Scales};
use crate::spec::Spec;
use crate::{ErrorKind, Remedy, Result};

/// Where doubles give an order less accurately than this, all is computed again with more bits.
const DOUBLES_SUFFICE: f64 = 1e-12;
/// A graph of more nodes than this would take too long and too much memory with those bits.
const PRECISE_NODES: usize = 4_000_000;
/// The most bits that are tried.
const MAX_BITS: usize = 10_000;
/// A few units in the last place, by which a number that is known only as a double is moved.
const NUDGES: [f64; 2] = [12e-16, -26e-16];

/// The coefficients at one point and offset, each indexed by its order n.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Coefficients {
    /// ν in p = σ^ν (2π)^(−d/2) Σ σⁿCₙ.
    pub exponent: f64,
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

impl Coefficients {
    /// These coefficients, unless rounding has left some order fewer than six digits.
    pub fn accurate(self) -> Result<Self> {
        let Some(first) = self.rounding.iter().position(|&loss| loss > ACCEPTED_LOSS) else {
            return Ok(self);
        };
        Err(ErrorKind::Inaccurate.error(format!(
            "rounding errs by {:.0e} of a coefficient at order {first}, even with hundreds of bits: terms cancel \
             far behind an oblique corner, and at one that is very flat or sharp",
            self.rounding[first]
        )).with(Remedy::LowerOrder))
    }
}

/// One stratum, derived once to an order and then evaluated at any number of points.
pub struct Evaluator {
    /// The programs of the stratum itself, or of the smaller one that `reduction` leads to.
    derived: Derived,
    reduction: Option<Reduction>,
    stratum: Stratum,
    ambient: usize,
}

struct Derived {
    stratum: Stratum,
    order: usize,
    form: OffsetForm,
    prologue: Interpreter,
    frame: Interpreter,
    coefficients: Interpreter,
    spec: Spec,
    parameters: Vec<f64>,
    extent: f64,
    /// Derived when a point first needs it.
    precise: OnceLock<Option<(Graph, Vec<Node>)>>,
}

/// The outputs of the coefficients' program, with the relative rounding error of each order.
struct Estimate {
    values: Vec<f64>,
    losses: Vec<f64>,
}

impl Estimate {
    fn worst(&self) -> f64 {
        self.losses.iter().copied().fold(0.0, f64::max)
    }

    /// Takes from `other` each order that it has more accurately.
    fn keep_better(&mut self, other: &Self) {
        let length = self.values.len() / self.losses.len();
        for (n, loss) in self.losses.iter_mut().enumerate().filter(|(n, loss)| other.losses[*n] < **loss) {
            *loss = other.losses[n];
            self.values[n * length..][..length].copy_from_slice(&other.values[n * length..][..length]);
        }
    }
}

impl Evaluator {
    /// Derives the coefficients through `order`, at the spec's parameter values.
    pub fn new(strata: &Strata, stratum: &Stratum, form: OffsetForm, order: usize) -> Result<Self> {
        let (spec, index) = (strata.spec, stratum.component);
        let log_scale =
            || strata.log_scales[index].get_or_init(|| super::field::log_scale(spec, index)).clone();
        let reduction = Reduction::of(spec, stratum, form);
        let derived = match &reduction {
            Some(reduction) => {
                let smaller = reduction.spec(spec, stratum);
                let (smaller, log_scale) =
                    (Strata::of(&smaller)?, || Ok(log_scale()? + reduction.log_scale()));
                Derived::new(&smaller, &reduction.stratum(&smaller, stratum)?, form, order, log_scale)
            }
            None => Derived::new(strata, stratum, form, order, log_scale),
        };
        Ok(Self { derived: derived?, reduction, stratum: stratum.clone(), ambient: spec.ambient() })
    }

    /// The coefficients where the free coordinates are `at`, for an `offset` in units of σ.
    pub fn coefficients(&self, at: &[f64], offset: &[f64]) -> Result<Coefficients> {
        let (Self { stratum, ambient: d, .. }, form) = (self, self.derived.form);
        let (free, expected) =
            (stratum.free().len(), if form == OffsetForm::Frame { d - stratum.along() } else { *d });
        if (at.len(), offset.len()) != (free, expected) {
            return Err(ErrorKind::Argument.error(format!(
                "on `{}` a point has {free} coordinates and this offset has {expected} entries, not {} and {}",
                stratum.name, at.len(), offset.len()
            )));
        }
        match &self.reduction {
            Some(reduction) => {
                reduction.lifted(at, (form, offset), |at, offset| self.derived.coefficients(at, offset))
            }
            None => self.derived.coefficients(at, offset),
        }
    }
}

impl Derived {
    /// `log_scale` gives the logarithm of the factor on the density. It may be slow, and so is asked last.
    fn new(
        strata: &Strata,
        stratum: &Stratum,
        form: OffsetForm,
        order: usize,
        log_scale: impl FnOnce() -> Result<f64>,
    ) -> Result<Self> {
        let spec = strata.spec;
        refuse_if_hopeless(strata, stratum, form, order)?;
        let mut programs = StratumPrograms::at_whole_exponents(strata, stratum, form, order)?;
        let tapes = [programs.frame()?, programs.coefficients()?];
        let parameters = [spec.parameter_values(), vec![log_scale()?]].concat();
        let prologue = Interpreter::new(&programs.prologue(), &[]);
        let fixed = prologue.evaluate(&parameters);
        let [frame, coefficients] = tapes.map(|tape| Interpreter::new(&tape, &fixed));
        let (extent, precise) = (extent(spec, stratum), OnceLock::new());
        let (stratum, spec) = (stratum.clone(), spec.clone());
        Ok(Self { stratum, order, form, prologue, frame, coefficients, spec, parameters, extent, precise })
    }

    fn coefficients(&self, at: &[f64], offset: &[f64]) -> Result<Coefficients> {
        let (name, d, along) = (&self.stratum.name, self.spec.ambient(), self.stratum.along());
        let inputs = [at, offset].concat();
        let (frame, values) = (self.frame.evaluate(&inputs), self.coefficients.evaluate(&inputs));
        if !frame.iter().chain(&values).all(|value| value.is_finite()) {
            return Err(ErrorKind::NoExpansion
                .error(format!("this point of `{name}` has no expansion: {POINT_FAULTS}")));
        }
        let scales = Scales { ambient: d, offset: norm(offset), extent: self.extent };
        let losses = scales.losses(self.order + 1, &values, &SEEDS.map(|seed| self.rerun(seed, &inputs)));
        let mut estimate = Estimate { values, losses };
        self.improve(&mut estimate, &inputs, scales);

        let mut vectors = frame.chunks(d).map(<[f64]>::to_vec);
        let (x, Estimate { values, losses }) = (vectors.next().unwrap_or_default(), estimate);
        let exponent = self.stratum.dimension() as f64 - d as f64;
        let mut result = Coefficients { exponent, x, rounding: losses, ..Default::default() };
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

    /// The outputs with every rounding error redrawn.
    fn rerun(&self, seed: u64, inputs: &[f64]) -> Vec<f64> {
        let parameters: Vec<_> = self.parameters.iter().map(|&x| Jittered::exact(x, seed)).collect();
        let inputs: Vec<_> = inputs.iter().map(|&x| Jittered::rounded(x, seed)).collect();
        let fixed = self.prologue.jittered(seed, &[], &parameters);
        self.coefficients.jittered(seed, &fixed, &inputs).iter().map(|output| output.value).collect()
    }

    /// Computes again with more and more bits, while that is needed and helps.
    fn improve(&self, estimate: &mut Estimate, inputs: &[f64], scales: Scales) -> Option<()> {
        // The recurrence loses two powers of the offset for each degree, and a flat corner loses more.
        let mut bits = 128 + (3 * self.order + 4) * (8 + 2 * (2.0 + scales.offset).log2() as usize);
        let judged = |values: &[f64], others: &[Vec<f64>]| Estimate {
            losses: scales.losses(self.order + 1, values, others),
            values: values.to_vec(),
        };
        while estimate.worst() > DOUBLES_SUFFICE && bits <= MAX_BITS {
            let (graph, outputs) = self.precise.get_or_init(|| self.derive_precise()).as_ref()?;
            let run = |bits, nudge| precise::evaluate(graph, outputs, &self.parameters, inputs, bits, nudge);
            // The runs that judge the result have fewer bits, and move what is known only as a double.
            let values = run(bits, 0.0)?;
            estimate.keep_better(&judged(&values, &[run(bits - 24, NUDGES[0])?, run(bits - 12, NUDGES[1])?]));
            // Those doubles set a floor, on which more bits gain nothing.
            if estimate.worst() <= DOUBLES_SUFFICE
                || judged(&values, &[run(bits - 24, 0.0)?]).worst() <= DOUBLES_SUFFICE
            {
                break;
            }
            bits *= 3;
        }
        Some(())
    }

    fn derive_precise(&self) -> Option<(Graph, Vec<Node>)> {
        let strata = Strata::of(&self.spec).ok()?;
        let programs = StratumPrograms::at_whole_exponents(&strata, &self.stratum, self.form, self.order);
        programs.ok()?.raw_coefficients().ok().filter(|(graph, _)| graph.size() <= PRECISE_NODES)
    }
}

/// [`Scales::extent`] for the component of `stratum`.
pub fn extent(spec: &Spec, stratum: &Stratum) -> f64 {
    let values = spec.parameter_values();
    let patch = spec.instance(stratum.component, &values);
    if let Some(found) = stratum.found.as_ref().filter(|_| !patch.component.has_chart) {
        return found.extent.clamp(1.0, 1e100);
    }
    let [x, y] = [0, 1].map(|index| probe::image(&patch, &probe::generic_point(&patch, index)).0);
    distance(&x, &y).clamp(1.0, 1e100)
}

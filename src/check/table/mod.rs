//! The errors of the truncated series, against σ and the order.

mod cloud;
mod print;

use itertools::Itertools;
use nalgebra::DVector;
use rayon::prelude::*;
use serde::Serialize;

use self::cloud::Cloud;
use super::fields::{distances, log_prefactor, sizes, summed};
use super::global::{MAX_CUT_AXES, ScaledComponent};
use super::local::{BasePoint, Reference};
use super::setting::Setting;
use super::sites::site;
use crate::geometry::Stratum;
use crate::harness::{Driver, FlatFields, Point};
use crate::spec::Spec;
use crate::{ErrorKind, Result};

/// The offsets are this many equally spaced multiples of one direction, over this range.
const OFFSETS: (usize, [f64; 2]) = (60, [-2.0, 3.0]);

/// A cloud of more dimensions than this would take minutes.
const MAX_DIMENSION: usize = 3;

/// The columns: each field's position in [`FlatFields`], and its name in text and in LaTeX.
const COLUMNS: [(usize, &str, &str); 4] =
    [(0, "p", "p"), (2, "σs", r"\sigma s"), (3, "σ²H", r"\sigma^2 H"), (4, "σ²ṡ", r"\sigma^2 \dot s")];

/// The largest errors at one point of a stratum, over offsets a from −2 to 3 along the inward direction.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    /// The stratum's name.
    pub stratum: String,
    /// The point.
    pub x: Vec<f64>,
    /// The codimension k of the support.
    pub codimension: usize,
    /// One for each σ.
    pub rows: Vec<Row>,
}

/// The errors at one σ.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    /// The width of the noise.
    pub sigma: f64,
    /// For σᵏp, σs, σ²H and σ²ṡ, the error with one term, with two, and so on.
    pub errors: [Vec<f64>; 4],
    /// For the same fields, the error of the quadrature, below which an entry means nothing.
    pub noise: [f64; 4],
}

impl Table {
    /// The table of the crate behind `driver`. If `sigmas` is empty, four are chosen to suit the geometry.
    pub fn new(driver: &Driver, spec: &Spec, stratum: &Stratum, sigmas: &[f64]) -> Result<Self> {
        let name = &stratum.name;
        if stratum.dimension() > MAX_DIMENSION {
            return Err(ErrorKind::Limit
                .error(format!("a table needs a support of dimension {MAX_DIMENSION} or less")));
        }
        if stratum.found.is_some() && stratum.free().len() > MAX_CUT_AXES {
            return Err(ErrorKind::Limit
                .error(format!("a table needs constraints to be in {MAX_CUT_AXES} coordinates or fewer")));
        }
        let setting = Setting::new(spec, spec.parameter_values());
        let component @ ScaledComponent { instance, factor } = setting.component(spec, stratum.component);
        // Near the middle the other faces matter least. The very middle is often a special point.
        let middle = match stratum.found {
            Some(_) => site(instance, stratum, 0),
            None => Some(stratum.point_along(&instance, |_| 0.48)),
        };
        let base = middle.and_then(|middle| BasePoint::new(instance, stratum, middle));
        let reference =
            base.and_then(|base| Reference::new::<f64>(base, DVector::zeros(spec.ambient()), factor, 2).ok());
        let reference = reference.ok_or_else(|| {
            ErrorKind::NoExpansion.error(format!("`{name}` is singular where it would be tabulated"))
        })?;
        let base = &reference.base;
        let length = base.extents[0].min(reference.curvature_length());
        let first = 10f64.powi((length.log10() - 0.2).round() as i32 - 1);
        let chosen = [1.0, 0.5, 0.25, 0.125].map(|part| first * part);

        let (count, [from, to]) = OFFSETS;
        let offsets: Vec<DVector<f64>> = match base.inward() {
            Some(inward) => {
                (0..count).map(|i| (from + (to - from) * i as f64 / (count - 1) as f64) * &inward).collect()
            }
            None => vec![DVector::zeros(base.x.len())],
        };
        let points: Vec<Point> = offsets.iter().map(|w| base.arguments(w, 1.0)).collect();
        let answers = driver.coefficients(name, &setting.parameters, &points)?;
        let terms: Vec<_> = answers.into_iter().try_collect().map_err(|reason| {
            ErrorKind::Mismatch.error(format!("`{name}` gives no finite result: {reason}"))
        })?;
        let row = |&sigma: &f64| Row::new(base, component, sigma, &offsets, &terms);
        let rows = if sigmas.is_empty() { &chosen } else { sigmas }.par_iter().map(row).collect();
        let x = base.x.as_slice().to_vec();
        Ok(Self { stratum: name.clone(), x, codimension: base.codimension(), rows })
    }
}

impl Row {
    fn new(
        base: &BasePoint,
        component: ScaledComponent,
        sigma: f64,
        offsets: &[DVector<f64>],
        terms: &[Vec<FlatFields>],
    ) -> Self {
        let [coarse, fine] = Cloud::pair(base, component, sigma, &offsets[offsets.len() / 2]);
        let mut row = Self { sigma, errors: COLUMNS.map(|_| vec![0.0; terms[0].len()]), noise: [0.0; 4] };
        let rounding = f64::EPSILON * (100.0 + 4.0 * base.magnitude / sigma) + fine.doubt;
        for (w, terms) in offsets.iter().zip(terms) {
            let exact = fine.fields(w);
            let noise = distances(&coarse.fields(w), &exact);
            for (column, (field, ..)) in COLUMNS.into_iter().enumerate() {
                let unit = if field == 0 { (-log_prefactor(w.len(), 0, sigma)).exp() } else { 1.0 };
                let size = if field == 0 { sizes(&exact)[0] } else { 1.0 + w.norm_squared() };
                row.noise[column] = row.noise[column].max(unit * (noise[field] + rounding * size));
                for (n, error) in row.errors[column].iter_mut().enumerate() {
                    *error = error.max(unit * distances(&summed(&terms[..=n], sigma), &exact)[field]);
                }
            }
        }
        row
    }
}

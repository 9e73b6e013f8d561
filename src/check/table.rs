//! The errors of the truncated series, against σ and the order.

use std::fmt::{self, Write};
use std::ops::Range;

use nalgebra::DVector;
use rayon::prelude::*;
use serde::Serialize;

use super::adaptive::Term;
use super::domain::Cloud;
use super::fields::{Fields, distances, log_prefactor, sizes, summed};
use super::probes::Setting;
use super::reference::Reference;
use super::site::Site;
use crate::geometry::Stratum;
use crate::harness::{Driver, Point};
use crate::spec::Spec;
use crate::{ErrorKind, Result};

/// The offsets are this many equally spaced multiples of one direction, over this range.
const OFFSETS: (usize, [f64; 2]) = (60, [-2.0, 3.0]);

/// The reach in σ and the nodes in each coordinate of the two clouds whose difference is the noise.
const CLOUDS: [(f64, usize); 2] = [(11.5, 72), (13.0, 96)];

/// A cloud of more dimensions than this would take minutes.
const MAX_DIMENSION: usize = 3;

/// The most columns of errors in one LaTeX table.
const TERMS_ACROSS: usize = 4;

/// The columns: each field's position in [`Fields`], and its name in text and in LaTeX.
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
        let setting = Setting::new(spec, spec.parameter_values());
        let Term { instance, factor } = setting.term(spec, stratum.component);
        // Near the middle the other faces matter least. The very middle is often a special point.
        let middle = stratum.point_along(&instance, |_| 0.48);
        let site = Site::new(instance, stratum, middle);
        let reference =
            site.and_then(|site| Reference::new(site, DVector::zeros(spec.ambient()), factor, 2).ok());
        let reference = reference.ok_or_else(|| {
            ErrorKind::NoExpansion.error(format!("`{name}` is singular where it would be tabulated"))
        })?;
        let site = &reference.site;
        let length = site.extents[0].min(reference.curvature_length());
        let first = 10f64.powi((length.log10() - 0.2).round() as i32 - 1);
        let chosen = [1.0, 0.5, 0.25, 0.125].map(|part| first * part);

        let (count, [from, to]) = OFFSETS;
        let offsets: Vec<DVector<f64>> = match site.inward() {
            Some(inward) => {
                (0..count).map(|i| (from + (to - from) * i as f64 / (count - 1) as f64) * &inward).collect()
            }
            None => vec![DVector::zeros(site.x.len())],
        };
        let points: Vec<Point> =
            offsets.iter().map(|w| Point { at: site.at(), offset: site.argument(w), sigma: 1.0 }).collect();
        let terms = driver
            .coefficients(name, &setting.parameters, &points)?
            .into_iter()
            .collect::<std::result::Result<Vec<_>, _>>();
        let terms = terms.map_err(|reason| {
            ErrorKind::Mismatch.error(format!("`{name}` gives no finite result: {reason}"))
        })?;
        let row = |&sigma: &f64| Row::new(site, factor.logarithm, sigma, &offsets, &terms);
        let rows = if sigmas.is_empty() { &chosen } else { sigmas }.par_iter().map(row).collect();
        Ok(Self {
            stratum: name.clone(),
            x: site.x.as_slice().to_vec(),
            codimension: site.codimension(),
            rows,
        })
    }

    /// `tabular` environments, which need no package and fit the width of an article.
    pub fn latex(&self) -> String {
        let count = self.rows[0].errors[0].len();
        let parts = (0..count)
            .step_by(TERMS_ACROSS)
            .map(|first| self.tabular(first..count.min(first + TERMS_ACROSS)));
        let parts = parts.collect::<Vec<_>>().join("\n");
        format!("% {:?} at x = {:.4?}: largest error over a in [-2, 3]\n{parts}", self.stratum, self.x)
    }

    fn tabular(&self, orders: Range<usize>) -> String {
        let head = |n: usize| format!(" & {} term{}", n + 1, if n > 0 { "s" } else { "" });
        let heads: String = orders.clone().map(head).collect();
        let mut text = format!("\\begin{{tabular}}{{ll{}}}\n\\hline\n", "r".repeat(orders.len()));
        let _ = writeln!(text, " & $\\sigma${heads} \\\\\n\\hline");
        for (column, (_, _, name)) in COLUMNS.into_iter().enumerate() {
            for (i, row) in self.rows.iter().enumerate() {
                let power = match (column, self.codimension) {
                    (0, 1) => r"\sigma ".into(),
                    (0, k @ 2..) => format!(r"\sigma^{{{k}}} "),
                    _ => String::new(),
                };
                let label = if i == 0 { format!("${power}{name}$") } else { String::new() };
                let math = |cell: String| match cell.split_once('e') {
                    Some((digits, exponent)) => format!(" & ${digits} \\cdot 10^{{{exponent}}}$"),
                    None => format!(" & {cell}"),
                };
                let cells: String = row.cells(column).take(orders.end).skip(orders.start).map(math).collect();
                let _ = writeln!(text, "{label} & {}{cells} \\\\", row.sigma);
            }
            text.push_str("\\hline\n");
        }
        text + "\\end{tabular}\n"
    }
}

impl Row {
    fn new(
        site: &Site,
        log_factor: f64,
        sigma: f64,
        offsets: &[DVector<f64>],
        terms: &[Vec<Fields>],
    ) -> Self {
        let [coarse, fine] = CLOUDS.map(|(reach, nodes)| Cloud::new(site, log_factor, sigma, reach, nodes));
        let mut row = Self { sigma, errors: COLUMNS.map(|_| vec![0.0; terms[0].len()]), noise: [0.0; 4] };
        let rounding = f64::EPSILON * (100.0 + 4.0 * site.magnitude / sigma);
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

    fn cells(&self, column: usize) -> impl Iterator<Item = String> {
        let noise = self.noise[column];
        // Noise this large is not rounding: the quadrature has not resolved the geometry at this σ.
        let below = if noise < 1e-9 * (1.0 + self.errors[column][0]) { "rounding" } else { "unknown" };
        self.errors[column]
            .iter()
            .map(move |&error| if error > 3.0 * noise { format!("{error:.1e}") } else { below.into() })
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} at x = {:.4?}: largest error over a in [-2, 3], by number of terms",
            self.stratum, self.x
        )?;
        write!(f, "{:>10}", "σ")?;
        for (column, (_, name, _)) in COLUMNS.into_iter().enumerate() {
            let power = if column == 0 && self.codimension > 0 {
                format!("σ^{} ", self.codimension)
            } else {
                String::new()
            };
            (1..=self.rows[0].errors[0].len())
                .try_for_each(|n| write!(f, "{:>10}", format!("{power}{name}, {n}")))?;
        }
        for row in &self.rows {
            write!(f, "\n{:>10}", row.sigma)?;
            (0..COLUMNS.len())
                .flat_map(|column| row.cells(column))
                .try_for_each(|cell| write!(f, "{cell:>10}"))?;
        }
        writeln!(f)
    }
}

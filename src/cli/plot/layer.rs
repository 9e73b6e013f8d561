//! The expansions at one point of a stratum, against quadrature.

use std::f64::consts::TAU;

use itertools::Itertools;

use super::{Args, extent, longest, round_number, spaced};
use crate::cli::plot::picture::{Curve, Panel, draw_panels, superscript};
use crate::geometry::{Strata, Stratum, place, rounded};
use crate::program::{Coefficients, Evaluator, FrameVectors, OffsetForm};
use crate::runtime::linear::{Basis, distance, dot, norm};
use crate::{Blurred, ErrorKind, Fields, Measure, Method, Options, Points, Result};

/// The range of a profile, in units of σ.
const ACROSS: [f64; 2] = [-3.0, 3.0];
/// Smaller errors are lost in the rounding of the exact values.
const ROUNDING: f64 = 1e-13;

/// log(σᵏp), σs and σ²H, which stay of order one as σ shrinks.
struct Scaled {
    log_density: f64,
    density: f64,
    score: Vec<f64>,
    hessian: Vec<f64>,
}

pub struct Layer {
    /// The support, the stratum and the point, in words.
    subject: [String; 2],
    evaluator: Evaluator,
    blurred: Blurred,
    at: Vec<f64>,
    /// In R^d: the offset of a convergence plot, and the direction of a profile.
    offset: Vec<f64>,
    codimension: usize,
    order: usize,
    sigma: f64,
}

impl Layer {
    pub fn new(args: &Args, measure: &Measure) -> Result<Self> {
        let (spec, strata, parameters) =
            (measure.spec(), measure.geometry(), measure.spec().parameter_values());
        let (stratum, at) = args.site.site(strata, usual_stratum)?;
        let patch = spec.instance(stratum.component, &parameters);
        let u = at.map_or_else(|| stratum.sample(&patch, 0), |at| stratum.point(&patch, &at));
        let at = strata.check_point(&stratum, &u)?;
        let order = args.order.get();
        let evaluator = Evaluator::new(strata, &stratum, OffsetForm::Any, order)?;
        let frame = evaluator.coefficients(&at, &vec![0.0; spec.ambient()])?.frame;
        let offset = match args.site.offset(spec, &stratum)? {
            (OffsetForm::Any, offset) => offset,
            (OffsetForm::Frame, a) => combination(&a, &[frame.across, frame.normal].concat(), spec.ambient()),
            (OffsetForm::Normal, _) => {
                usual_direction(frame, spec.ambient()).iter().map(|x| x / 2.0).collect()
            }
        };
        let point =
            if u.is_empty() { "At the point mass".into() } else { format!("At {}", place(patch, &u)) };
        Ok(Self {
            subject: [format!("{}, {}", spec.name, stratum.name), point],
            evaluator,
            blurred: measure.blurred(None)?,
            at,
            offset,
            codimension: spec.ambient() - stratum.dimension(),
            order,
            sigma: args.sigma.unwrap_or_else(|| round_number(longest(&extent(spec)) / 10.0)),
        })
    }

    /// The sums through each order.
    fn sums(&self, offset: &[f64], sigma: f64) -> Result<Vec<Scaled>> {
        let Coefficients { c, l, s, h, .. } = self.evaluator.coefficients(&self.at, offset)?;
        let (d, h): (usize, Vec<Vec<f64>>) = (offset.len(), h.iter().map(|rows| rows.concat()).collect());
        let log_constant = -TAU.ln() * d as f64 / 2.0;
        let sum = |order: usize| {
            let powers: Vec<f64> = (0..=order).map(|n| sigma.powi(n as i32)).collect();
            Scaled {
                log_density: log_constant + dot(&powers, &l),
                density: log_constant.exp() * dot(&powers, &c),
                score: combination(&powers, &s, d),
                hessian: combination(&powers, &h, d * d),
            }
        };
        Ok((0..=self.order).map(sum).collect())
    }

    /// The values by quadrature, each with its error estimate.
    fn exact(&self, offsets: &[Vec<f64>], sigmas: &[f64], tolerance: f64) -> Result<Vec<(Scaled, f64)>> {
        let x = self.evaluator.coefficients(&self.at, &self.offset)?.x;
        let point = |(offset, &sigma): (&Vec<f64>, &f64)| {
            combination(&[1.0, sigma], &[x.clone(), offset.clone()], x.len())
        };
        let y: Vec<f64> = offsets.iter().zip(sigmas).flat_map(point).collect();
        let options = Options { tolerance, method: Method::Quadrature, ..Options::default() };
        let fields = self.blurred.evaluate(Points::new(&y, sigmas), options)?;
        if !fields.iter().all(|fields| fields.error_estimate <= 1e-3) {
            return Err(ErrorKind::Inaccurate
                .error("quadrature did not converge, so there is nothing to compare with"));
        }
        let scaled = |(fields, &sigma): (Fields, &f64)| {
            let log_density = fields.log_density() + self.codimension as f64 * sigma.ln();
            let score = fields.score().map(|entry| sigma * entry).collect();
            let hessian = fields.hessian().map(|entry| sigma * sigma * entry).collect();
            (Scaled { log_density, density: log_density.exp(), score, hessian }, fields.error_estimate)
        };
        Ok(fields.into_iter().zip(sigmas).map(scaled).collect())
    }

    pub fn profile(&self) -> Result<String> {
        let length = norm(&self.offset);
        if length == 0.0 {
            return Err(ErrorKind::Argument.error("a profile runs along the offset, which cannot be zero"));
        }
        let along = |a: f64| self.offset.iter().map(|w| a * w / length).collect::<Vec<f64>>();
        let (e, fine, coarse) = (along(1.0), spaced(ACROSS, 241), spaced(ACROSS, 25));
        let sums = fine.iter().map(|&a| self.sums(&along(a), self.sigma)).collect::<Result<Vec<_>>>()?;
        let offsets: Vec<_> = coarse.iter().map(|&a| along(a)).collect();
        let exact = self.exact(&offsets, &vec![self.sigma; coarse.len()], 1e-5)?;

        let panel = |y_label: String, value: &dyn Fn(&Scaled) -> f64| {
            let mut curves =
                self.curves(|n| fine.iter().zip(&sums).map(|(&a, sums)| (a, value(&sums[n]))).collect());
            let points = coarse.iter().zip(&exact).map(|(&a, (exact, _))| (a, value(exact))).collect();
            curves.push(Curve { label: "exact".into(), as_dots: true, points });
            Panel { x_label: "a".into(), y_label, x_range: ACROSS, logarithmic: false, curves }
        };
        let density = match self.codimension {
            0 => "density p".into(),
            1 => "density σp".into(),
            k => format!("density σ{}p", superscript(k as i64)),
        };
        let curvature =
            |values: &Scaled| values.hessian.chunks(e.len()).zip(&e).map(|(row, x)| x * dot(row, &e)).sum();
        let panels = [
            panel(density, &|values| values.density),
            panel("score σ s·e".into(), &|values| dot(&values.score, &e)),
            panel("Hessian σ² e·He".into(), &curvature),
        ];
        let [subject, point] = &self.subject;
        let title = format!("{subject}: the layer at σ = {}", rounded(self.sigma));
        draw_panels(&[title, format!("{point}, along y = x + σae with e = {}", vector(&e))], &panels)
    }

    pub fn convergence(&self) -> Result<String> {
        let sigmas: Vec<f64> =
            spaced([-2.0, 0.0], 13).into_iter().map(|power| self.sigma * 10f64.powf(power)).collect();
        let sums = sigmas.iter().map(|&sigma| self.sums(&self.offset, sigma)).collect::<Result<Vec<_>>>()?;
        let exact = self.exact(&vec![self.offset.clone(); sigmas.len()], &sigmas, 1e-12)?;
        let panel = |name: &str, error: fn(&Scaled, &Scaled) -> f64| {
            let points = |n: usize| {
                let rows = sigmas.iter().zip(&sums).zip(&exact);
                let point = |((&sigma, sums), (exact, estimate)): ((&f64, &Vec<Scaled>), &(Scaled, f64))| {
                    let error = error(&sums[n], exact);
                    (error > estimate.max(ROUNDING * self.sigma / sigma)).then_some((sigma, error))
                };
                rows.filter_map(point).collect()
            };
            let (x_range, y_label) = ([sigmas[0], self.sigma], format!("error in {name}"));
            Panel { x_label: "σ".into(), y_label, x_range, logarithmic: true, curves: self.curves(points) }
        };
        let panels = [
            panel("log p", |sum, exact| (sum.log_density - exact.log_density).abs()),
            panel("σs", |sum, exact| distance(&sum.score, &exact.score)),
            panel("σ²H", |sum, exact| distance(&sum.hessian, &exact.hessian)),
        ];
        let [subject, point] = &self.subject;
        let offset = vector(&self.offset);
        let detail = format!("{point}, with offset {offset}. Errors too small to measure are left out.");
        draw_panels(&[format!("{subject}: the error of each order"), detail], &panels)
    }

    fn curves(&self, points: impl Fn(usize) -> Vec<(f64, f64)>) -> Vec<Curve> {
        let curve = |n: usize| Curve { label: format!("order {n}"), as_dots: false, points: points(n) };
        (0..=self.order).map(curve).collect()
    }
}

/// The first boundary, or else the first interior.
fn usual_stratum(strata: &Strata) -> Result<Stratum> {
    let boundary = strata.iter().take(100).find(|stratum| stratum.faces.len() == 1);
    boundary
        .or_else(|| strata.iter().next())
        .ok_or_else(|| ErrorKind::NoExpansion.error("no stratum has an expansion"))
}

/// A unit vector: inward across the stratum, or else normal to the support, or else along it.
fn usual_direction(frame: FrameVectors, d: usize) -> Vec<f64> {
    let tangents = Basis::of(frame.along.clone());
    let normal_part = |i: usize| {
        let mut axis: Vec<f64> = (0..d).map(|j| f64::from(i == j)).collect();
        tangents.remove_from(&mut axis);
        axis
    };
    let inward = combination(&vec![1.0; frame.across.len()], &frame.across, d);
    let mut candidates =
        [inward].into_iter().chain(frame.normal).chain((0..d).map(normal_part)).chain(frame.along);
    let direction = candidates.find(|vector| norm(vector) > 0.01).unwrap_or_default();
    direction.iter().map(|x| x / norm(&direction)).collect()
}

/// Σ weightsᵢ·vectorsᵢ, where each vector has `length` entries.
fn combination(weights: &[f64], vectors: &[Vec<f64>], length: usize) -> Vec<f64> {
    (0..length)
        .map(|j| weights.iter().zip(vectors).map(|(weight, vector)| weight * vector[j]).sum())
        .collect()
}

fn vector(entries: &[f64]) -> String {
    const SHOWN: usize = 6;
    let shown = entries.iter().take(SHOWN).map(|x| rounded((x * 1e3).round() / 1e3)).join(", ");
    format!("({shown}{})", if entries.len() > SHOWN { ", ..." } else { "" })
}

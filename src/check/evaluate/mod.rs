//! A crate's `evaluate` against quadrature of the whole measure.

mod queries;

use itertools::Itertools;
use nalgebra::DVector;
use rayon::prelude::*;

use self::queries::{Query, queries};
use super::arithmetic::range::MAX_AXES;
use super::fields::{largest, log_prefactor};
use super::global::{Estimate, Gaussian, MAX_CUT_AXES, RATIOS, ScaledComponent, integrate};
use super::moments::fields;
use super::report::{EvaluateVerdict, Outcome, WrongPoint};
use super::setting::Setting;
use crate::Result;
use crate::geometry::{Strata, Stratum};
use crate::harness::{Answer, Driver, Evaluation, Point};
use crate::spec::Spec;

/// The relative error that quadrature aims at.
const AIM: f64 = 1e-6;

/// What a field may differ by, beside the doubt of quadrature: ten times the crate's own tolerance.
const TOLERANCE: f64 = 1e-5;

/// The doubt of quadrature is an estimate, so it is allowed for this many times over.
const MARGIN: f64 = 10.0;

/// With more doubt than this a point is not resolved, and only a loss of mass can be shown there.
const RESOLUTION: f64 = 1e-3;

/// How many points are tried again with the parameters moved.
const VARIED_QUERIES: usize = 3;

/// Nearly all of a posterior is within this many σ of its mean, which bounds the errors of its moments.
const SPREAD: f64 = 3.0;

const NAMES: [&str; 4] = ["log p", "the score", "the Hessian", "the score's derivative in σ"];

/// What one point showed.
enum Finding {
    /// With the largest relative error.
    Agrees(f64),
    Differs(String),
    /// The crate says that it has not converged.
    Marked,
    Unresolved,
}

/// The first setting holds the defaults.
pub fn verdict(driver: &Driver, spec: &Spec, settings: &[Setting]) -> Result<EvaluateVerdict> {
    let mut verdict = EvaluateVerdict::default();
    if let Some(reason) = beyond_quadrature(spec) {
        verdict.notes.push(reason);
        return Ok(verdict);
    }
    let strata = constrained_strata(spec)?;
    let (mut unresolved, mut marked) = (Vec::new(), Vec::new());
    for (round, setting) in settings.iter().enumerate() {
        let parameters = &setting.parameters;
        let mut queries = queries(spec, &strata, parameters);
        queries.truncate(if round == 0 { usize::MAX } else { VARIED_QUERIES });
        let findings = findings(driver, spec, setting, &queries)?;
        for (Query { y, sigma, place }, finding) in queries.into_iter().zip(findings) {
            match finding {
                Finding::Agrees(error) => {
                    verdict.points += 1;
                    verdict.largest_error = verdict.largest_error.max(error);
                }
                Finding::Differs(problem) => {
                    verdict.faults.push(WrongPoint {
                        problem,
                        place,
                        y,
                        sigma,
                        parameters: parameters.clone(),
                    });
                }
                Finding::Marked => marked.push(place),
                Finding::Unresolved => unresolved.push(place),
            }
        }
    }
    verdict.outcome = Outcome::of(!verdict.faults.is_empty(), verdict.points == 0, !unresolved.is_empty());
    verdict.notes.extend(note("quadrature does not resolve", unresolved));
    verdict.notes.extend(note("the crate marks as not converged", marked));
    Ok(verdict)
}

/// Why the whole measure cannot be integrated, if it has too many coordinates.
fn beyond_quadrature(spec: &Spec) -> Option<String> {
    spec.components.iter().find_map(|component| {
        match (component.is_constrained(), component.coordinates.len()) {
            (true, count) if count > MAX_CUT_AXES => {
                Some(format!("quadrature under constraints ends at {MAX_CUT_AXES} coordinates"))
            }
            (_, count) => (count > MAX_AXES)
                .then(|| format!("quadrature of the whole measure ends at dimension {MAX_AXES}")),
        }
    })
}

/// All that constraints cut out, whether or not the crate has their coefficients.
fn constrained_strata(spec: &Spec) -> Result<Vec<Stratum>> {
    if !spec.components.iter().any(|component| component.is_constrained()) {
        return Ok(Vec::new());
    }
    Ok(Strata::of(spec)?.iter().filter(|stratum| stratum.found.is_some()).collect())
}

fn note(what: &str, places: Vec<String>) -> Option<String> {
    let distinct = places.iter().sorted().dedup().join("; ");
    (!places.is_empty()).then(|| format!("{what} {} of the points: {distinct}", places.len()))
}

fn findings(driver: &Driver, spec: &Spec, setting: &Setting, queries: &[Query]) -> Result<Vec<Finding>> {
    let components = (0..spec.components.len()).map(|i| setting.component(spec, i)).collect_vec();
    let point = |query: &Query| Point { at: query.y.clone(), offset: Vec::new(), sigma: query.sigma };
    let answers = driver.evaluate(&setting.parameters, &queries.iter().map(point).collect_vec())?;
    let finding = |(query, answer): (&Query, Answer<Evaluation>)| match answer {
        Ok(got) if got.converged => compare(&got, &components, query),
        Ok(_) => Finding::Marked,
        Err(reason) => Finding::Differs(format!("refuses the point: {reason}")),
    };
    Ok(queries.par_iter().zip(answers).map(finding).collect())
}

fn compare(got: &Evaluation, components: &[ScaledComponent], query: &Query) -> Finding {
    let estimate =
        |ratio| integrate(components, Some(Gaussian { y: &query.y, sigma: query.sigma }), AIM, ratio);
    let first = estimate(RATIOS[0]);
    match judge(got, &first, query) {
        // One rule's word is not enough to fail a crate.
        Finding::Differs(_) => judge(got, &estimate(RATIOS[1]).confirmed_by(&first), query),
        finding => finding,
    }
}

/// log p, σs, σ²H and σ²ṡ.
fn scaled_fields(estimate: &Estimate, d: usize, sigma: f64) -> [Vec<f64>; 4] {
    let [_, _, score, hessian, score_dot] = fields(&estimate.means, d, 1).remove(0);
    [vec![estimate.log_mass - log_prefactor(d, d, sigma)], score, hessian, score_dot]
}

/// log p, σs, σ²H and σ²ṡ at the spec's parameters by the check's quadrature, unless it does not resolve them.
pub fn fields_by_quadrature(spec: &Spec, y: &[f64], sigma: f64) -> Option<[Vec<f64>; 4]> {
    if beyond_quadrature(spec).is_some() {
        return None;
    }
    let setting = Setting::new(spec, spec.parameter_values());
    let components = (0..spec.components.len()).map(|i| setting.component(spec, i)).collect_vec();
    let estimate = integrate(&components, Some(Gaussian { y, sigma }), AIM, RATIOS[0]);
    (estimate.doubt <= RESOLUTION).then(|| scaled_fields(&estimate, y.len(), sigma))
}

fn judge(got: &Evaluation, estimate: &Estimate, query: &Query) -> Finding {
    let (d, sigma) = (query.y.len(), query.sigma);
    let prefactor = log_prefactor(d, d, sigma);
    // Rounding moves each point by this part of σ.
    let blur = 4.0 * f64::EPSILON * largest(query.y.iter().copied()) / sigma;
    if estimate.doubt + blur > RESOLUTION {
        let floor = estimate.log_floor - prefactor;
        let is_short = blur < RESOLUTION && got.fields[0][0] < floor - 0.1 - TOLERANCE * floor.abs();
        let problem =
            || format!("has log p = {:.6e} where quadrature finds at least {floor:.6e}", got.fields[0][0]);
        return if is_short { Finding::Differs(problem()) } else { Finding::Unresolved };
    }
    let wanted = scaled_fields(estimate, d, sigma);
    let distance = DVector::from_row_slice(&wanted[1]).norm();
    let doubt = MARGIN * (estimate.doubt + blur * (1.0 + distance));

    let mut worst: f64 = 0.0;
    // Field k is a moment of degree k, and is compared in units of σ.
    for (k, unit) in [1.0, sigma, sigma * sigma, sigma * sigma].into_iter().enumerate() {
        let size = largest(wanted[k].iter().copied()).max(if k == 3 { distance } else { 0.0 }).max(1.0);
        let allowed = TOLERANCE * size + doubt * (SPREAD + distance).powi(k as i32);
        for (got, want) in got.fields[k].iter().zip(&wanted[k]) {
            let error = largest([got * unit - want]);
            if error > allowed {
                let (name, want) = (NAMES[k], want / unit);
                return Finding::Differs(format!(
                    "has {got:.6e} in {name} where quadrature gives {want:.6e}"
                ));
            }
            worst = worst.max(error / size);
        }
    }
    Finding::Agrees(worst)
}

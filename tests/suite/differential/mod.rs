//! Every route to a result, against the others, on random specs.
//!
//! `DIFFERENTIAL_SPECS` sets how many are drawn, and `DIFFERENTIAL_FIRST` the index of the first. One in
//! forty takes the next (m, k, c) with d ≤ 8, and the others have at most three coordinates. A quarter as
//! many again are written with constraints.

mod draw;
mod implicit;

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use conejet::Error;
use conejet::formula::{self, Request};
use conejet::geometry::Strata;
use conejet::program::field::mixture;
use conejet::program::{Coefficients, Evaluator, OffsetForm};
use conejet::runtime::field::{Method, Mixture, Options, Points};
use conejet::runtime::linear::{Basis, norm};
use conejet::sampler::Sampler;
use conejet::spec::Spec;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use self::draw::{Shape, Specimen};
use super::fields::{Scaled, error, scaled};
use super::support::{parse, scaled_error};

/// The draws behind a sample's moments, and how many standard errors they may be off. By the normal law,
/// a million such comparisons are all within that.
const DRAWS: usize = 600;
const STANDARD_ERRORS: f64 = 7.0;

/// What came of one comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Agreed,
    /// A route refused or marked its result.
    Declined,
    Wrong,
}

struct Trial {
    index: u64,
    random: Pcg64,
    specimen: Specimen,
    unit: Spec,
    moved: Spec,
    outcomes: Vec<(&'static str, Outcome)>,
}

impl Trial {
    fn new(index: u64, draw: fn(&mut Pcg64, Shape) -> Specimen) -> Self {
        let (mut random, shapes) = (Pcg64::seed_from_u64(index), Shape::all());
        let shape = if index.is_multiple_of(40) {
            // The step is prime to the number of shapes, so that a short run has large ones too.
            shapes[(index as usize / 40 * 67) % shapes.len()]
        } else {
            let dimension = *[1, 1, 1, 1, 2, 2, 2, 2, 2, 3].choose(&mut random).unwrap();
            let codimension = *[0, 0, 1, 1, 1, 2, 3].choose(&mut random).unwrap();
            Shape { dimension, codimension, faces: random.random_range(0..=dimension) }
        };
        let specimen = draw(&mut random, shape);
        let (unit, moved) = (parse(&specimen.unit), parse(&specimen.moved));
        Self { index, random, specimen, unit, moved, outcomes: Vec::new() }
    }

    /// Records an error against its tolerance, or that there is none because a route declined.
    fn record(&mut self, comparison: &'static str, error: Result<f64, String>, tolerance: f64) {
        let outcome = match error {
            Ok(error) if error <= tolerance => Outcome::Agreed,
            Ok(_) => Outcome::Wrong,
            Err(_) => Outcome::Declined,
        };
        if outcome != Outcome::Agreed {
            let Specimen { moved, stratum, .. } = &self.specimen;
            println!(
                "{outcome:?} {}, {comparison} on {stratum}: {error:?} against {tolerance:e}\n{moved}",
                self.index
            );
        }
        self.outcomes.push((comparison, outcome));
    }

    /// What the moved spec's log p exceeds the unit one's by.
    fn log_gain(&self) -> f64 {
        let Specimen { shape, scale, is_normalized, .. } = self.specimen;
        -((shape.codimension + if is_normalized { shape.dimension } else { 0 }) as f64) * scale.ln()
    }

    fn run(mut self) -> Vec<(&'static str, Outcome)> {
        if let Err(refusal) = self.compare_all() {
            self.record("the spec is accepted", Err(refusal.to_string()), 0.0);
        } else {
            self.record("the spec is accepted", Ok(0.0), 0.0);
        }
        self.outcomes
    }

    fn compare_all(&mut self) -> conejet::Result<()> {
        let (unit, moved) = (self.unit.clone(), self.moved.clone());
        let strata = [Strata::of(&unit)?, Strata::validated(&moved)?];
        let Shape { dimension: m, faces, .. } = self.specimen.shape;
        let order = [3, 3, 2, 2, 1, 1, 1, 1][m - 1].min(if faces > 2 { 1 } else { 3 });
        // Simplifying the higher orders' formulas costs more than all the rest.
        let printed_order = if self.random.random_bool(0.1) { order } else { 1 };
        self.compare_formulas(&strata[1], printed_order)?;
        let (terms, offset) = self.compare_coefficients(&strata, order)?;
        let blurred = mixture(&moved, None)?;
        // In more than three coordinates, only polynomial constraints have fields.
        if !self.specimen.is_rough && (moved.components[0].has_chart || moved.ambient() <= 3) {
            self.compare_sum(&blurred, &terms, &offset);
        }
        if moved.components[0].coordinates.len() <= 3 {
            let mixtures = [mixture(&unit, None)?, blurred];
            (0..4 - m).for_each(|_| self.compare_fields(&mixtures, &terms.x));
            self.compare_sample(&mixtures[1])?;
        }
        Ok(())
    }

    /// `expand` evaluates its printed formulas against the coefficients, and fails if they differ.
    fn compare_formulas(&mut self, strata: &Strata, order: usize) -> conejet::Result<()> {
        let stratum = strata.named(&self.specimen.stratum)?;
        let error = match formula::expand(strata, &[stratum], &Request::new(order)) {
            Ok(document) => Ok(f64::from(document.sections.is_empty())),
            Err(Error::Input(refusal)) => Err(refusal.to_string()),
            Err(mismatch) => {
                println!("{mismatch}");
                Ok(f64::INFINITY)
            }
        };
        self.record("formulas and coefficients", error, 0.0);
        Ok(())
    }

    /// Order n scales as length⁻ⁿ. Returns the unit spec's coefficients, with their offset.
    fn compare_coefficients(
        &mut self,
        strata: &[Strata; 2],
        order: usize,
    ) -> conejet::Result<(Coefficients, Vec<f64>)> {
        let Specimen { shape, scale, stretch, .. } = self.specimen;
        let d = shape.dimension + shape.codimension;
        let at: Vec<f64> =
            (shape.faces..shape.dimension).map(|_| self.random.random_range(0.3..0.7)).collect();
        let [unit, moved] = strata.each_ref().map(|strata| {
            Evaluator::new(strata, &strata.named(&self.specimen.stratum)?, OffsetForm::Any, order)
        });
        let (unit, moved) = (unit?, moved?);
        let mut offset: Vec<f64> = (0..d).map(|_| self.random.random_range(-1.0..1.0)).collect();
        Basis::of(unit.coefficients(&at, &vec![0.0; d])?.frame.along).remove_from(&mut offset);
        let want = unit.coefficients(&at, &offset)?.accurate()?;

        let (stratum, stretched) = if self.moved.components[0].has_chart {
            (strata[1].named(&self.specimen.stratum)?, at.iter().map(|u| u * stretch).collect())
        } else {
            strata[1].locate(&want.x.iter().map(|x| scale * (x + self.specimen.shift)).collect::<Vec<_>>())?
        };
        assert_eq!(stratum.name, self.specimen.stratum, "{}", self.specimen.moved);
        strata[1].check_point(&stratum, &stratum.point(&self.moved.instance(0, &[]), &stretched))?;
        let got = moved.coefficients(&stretched, &offset)?.accurate()?;
        let row = |terms: &Coefficients, n: usize, factor: f64| -> Vec<f64> {
            let log = if n == 0 { &[][..] } else { &terms.l[n..=n] };
            [log, &terms.s[n], &terms.h[n].concat(), &terms.s_dot[n]]
                .concat()
                .iter()
                .map(|x| x * factor)
                .collect()
        };
        let errors =
            (0..=order).map(|n| scaled_error(&row(&got, n, scale.powi(n as i32)), &row(&want, n, 1.0)));
        self.record("coefficients at two scales", Ok(errors.fold(0.0, f64::max)), 1e-9);
        let leading = got.l[0] - self.log_gain() - shape.codimension as f64 * scale.ln();
        self.record("masses at two scales", Ok((leading - want.l[0]).abs()), 2e-8);
        Ok((want, offset))
    }

    /// The fields of the moved spec, in the units of the unit one, if they converged. `y` and `sigma`
    /// are in those units too.
    fn moved_fields(
        &self,
        mixture: &Mixture,
        y: &[f64],
        sigma: f64,
        method: Method,
    ) -> Result<Scaled, String> {
        let Specimen { scale, shift, .. } = self.specimen;
        let y: Vec<f64> = y.iter().map(|y| scale * (y + shift)).collect();
        let mut fields = converged(mixture, &y, scale * sigma, method)?;
        fields[0][0] -= self.log_gain();
        Ok(fields)
    }

    /// What rounding y to a double, far from the origin, does to fields in units of σ.
    fn input_noise(&self, sigma: f64) -> f64 {
        20.0 * f64::EPSILON * (1.0 + self.specimen.shift) / sigma
    }

    /// The sum of the coefficients, at a σ where the next term is near 1e-8, against the true fields.
    fn compare_sum(&mut self, mixture: &Mixture, terms: &Coefficients, offset: &[f64]) {
        let (order, d) = (terms.l.len() - 1, offset.len());
        let sigma = 1e-8f64.powf(1.0 / (order as f64 + 1.0));
        let sum = |rows: Vec<Vec<f64>>| -> Vec<f64> {
            (0..rows[0].len()).map(|i| rows.iter().rfold(0.0, |sum, row| sum * sigma + row[i])).collect()
        };
        let constant = self.specimen.shape.codimension as f64 * sigma.ln() + d as f64 / 2.0 * TAU.ln();
        let log = sum(terms.l.iter().map(|&l| vec![l]).collect())[0] - constant;
        let hessians = terms.h.iter().map(|h| h.concat()).collect();
        let want = [vec![log], sum(terms.s.clone()), sum(hessians), sum(terms.s_dot.clone())];
        let y: Vec<f64> = terms.x.iter().zip(offset).map(|(x, w)| x + sigma * w).collect();
        // In more dimensions quadrature takes seconds, and mostly gives up.
        let method =
            if self.moved.components[0].coordinates.len() <= 3 { Method::Auto } else { Method::Expansion };
        let got = self.moved_fields(mixture, &y, sigma, method);
        // The next term's coefficient is below 1000, as no curvature here is above 5.
        let noise = 1e-5 + self.input_noise(sigma);
        self.record("summed coefficients and fields", got.map(|got| error(&got, &want, 1.0, noise)), 1e-6);
    }

    /// Near the point `x` or near the rough place: the moved spec by default, against the unit one by quadrature.
    fn compare_fields(&mut self, [unit, moved]: &[Mixture; 2], x: &[f64]) {
        let sigma = 10f64.powf(self.random.random_range(-3.5..0.5));
        let m = self.specimen.shape.dimension;
        let mut fractions: Vec<f64> = (0..m).map(|_| self.random.random_range(0.2..0.8)).collect();
        fractions[0] = 10f64.powf(self.random.random_range(-4.0..-0.5));
        let beside = conejet::runtime::patch::probe::position(&self.unit.instance(0, &[]), &fractions);
        let centre = if norm(&beside) < 4.0 && self.random.random_bool(0.6) { &beside } else { x };
        let y: Vec<f64> =
            centre.iter().map(|x| x + sigma * self.random.sample::<f64, _>(StandardNormal)).collect();
        let want = converged(unit, &y, sigma, Method::Quadrature);
        let got = self.moved_fields(moved, &y, sigma, Method::Auto);
        // A support that is not bounded has D = 1 at every scale.
        let resolution = unit.resolution(sigma).max(moved.resolution(sigma * self.specimen.scale));
        let noise = self.input_noise(sigma);
        let error = got.and_then(|got| Ok(error(&got, &want?, resolution, noise)));
        // Each route is within 1e-6 in its largest entry, and this error is a length.
        let error = error.map_err(|cause| format!("{cause} at {y:?}, σ = {sigma}"));
        self.record("series and quadrature", error, 2e-6);
    }

    /// At α = 0 the posterior is the measure itself, whose first two moments a sample must have.
    fn compare_sample(&mut self, mixture: &Mixture) -> conejet::Result<()> {
        let (d, sampler) = (self.moved.ambient(), Sampler::new(&self.moved)?);
        let points = Points { y: &vec![0.0; d], sigma: &[1.0], alpha: &[0.0] };
        let prior = mixture.evaluate(points, Options::default())?.remove(0);
        let (mean, covariance): (Vec<_>, Vec<_>) = (prior.denoiser().collect(), prior.covariance().collect());
        let draws =
            (0..DRAWS).map(|_| sampler.draw(&mut self.random)).collect::<conejet::Result<Vec<_>>>()?;
        let floor = 1e-5 * self.specimen.scale;
        let mut worst = 0.0f64;
        for i in 0..d {
            let centred = draws.iter().map(|x| x[i] - mean[i]);
            worst = worst.max(standard_errors(centred.clone().collect(), floor));
            worst = worst.max(standard_errors(
                centred.map(|x| x * x - covariance[i * (d + 1)]).collect(),
                floor * self.specimen.scale,
            ));
        }
        let error = if prior.converged { Ok(worst) } else { Err(format!("{prior:?}")) };
        self.record("sample and moments", error, STANDARD_ERRORS);
        Ok(())
    }
}

fn converged(mixture: &Mixture, y: &[f64], sigma: f64, method: Method) -> Result<Scaled, String> {
    let options = Options { method, ..Options::default() };
    let fields = mixture.evaluate(Points::new(y, &[sigma]), options).unwrap().remove(0);
    if fields.converged {
        Ok(scaled(&fields, sigma))
    } else {
        Err(format!("{method:?} errs by {:e}", fields.error_estimate))
    }
}

/// How many standard errors the mean of `values` is from zero. An error below `floor` counts as that.
fn standard_errors(values: Vec<f64>, floor: f64) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    // The spread is taken about zero, the true mean, so that a skewed sample cannot shrink it.
    mean.abs() / (norm(&values) / count).max(floor)
}

#[test]
fn every_route_agrees_on_random_specs() {
    run_trials(Specimen::draw, 1, 4);
}

#[test]
fn constraints_agree_with_charts_on_random_specs() {
    // Quadrature often cannot bound a turned, wavy graph far away, and then declines.
    run_trials(implicit::draw, 4, 1);
}

/// Runs the chosen number of trials, divided by `fewer`. None may be wrong, and the agreements must be `ratio`
/// times the refusals.
fn run_trials(draw: fn(&mut Pcg64, Shape) -> Specimen, fewer: u64, ratio: usize) {
    let variable =
        |name: &str, default: u64| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (first, count) = (variable("DIFFERENTIAL_FIRST", 0), variable("DIFFERENTIAL_SPECS", 30) / fewer);
    let outcomes: Vec<_> =
        (first..first + count).into_par_iter().flat_map_iter(|i| Trial::new(i, draw).run()).collect();
    let mut tally = BTreeMap::<&str, [usize; 3]>::new();
    for (comparison, outcome) in outcomes {
        tally.entry(comparison).or_default()[outcome as usize] += 1;
    }
    for (comparison, [agreed, declined, wrong]) in &tally {
        println!("{comparison}: {agreed} agreed, {declined} declined, {wrong} wrong");
    }
    assert!(tally.values().all(|&[agreed, declined, wrong]| wrong == 0 && agreed >= ratio * declined));
}

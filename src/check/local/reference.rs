//! The coefficients at one base point and offset by quadrature, and how far a crate may differ from them.

use nalgebra::DVector;

use super::base::BasePoint;
use super::integral::{Integral, Integrand, Width};
use super::rule::Rule;
use crate::check::arithmetic::real::{Real, UNDERFLOW, Wide};
use crate::check::fields::{distances, largest, sizes};
use crate::check::global::{Factor, factor};
use crate::geometry::Stratum;
use crate::harness::FlatFields;
use crate::spec::Spec;

/// The arithmetic operations that one integral may take: a few seconds' worth.
const BUDGET: f64 = 8e9;

/// No integrand is cheap enough for more nodes than this.
const MAX_NODES: f64 = 5e7;

/// The most times that a rule is refined.
const REFINEMENTS: usize = 6;

/// A rule of fewer nodes than this costs nothing to speak of.
const CHEAP_NODES: f64 = 5e4;

/// A coefficient may differ by these parts of its own size, of the largest coefficient of its order,
/// and of everything that was added up to get it.
const TOLERANCE: [f64; 3] = [1e-7, 1e-9, 1e-12];

/// The last of those for wide numbers.
const WIDE_ROUNDING: f64 = 1e-27;

/// Against wide numbers, the crate's own rounding may come to this part of the size of an order.
const CRATE_ROUNDING: f64 = 3e-5;

/// Rules are refined until they agree to this part of the largest coefficient of each order.
const AGREEMENT: f64 = 1e-7;

/// An order counts as checked only if its tolerance is below this part of its largest coefficient.
const RESOLUTION: f64 = 1e-4;

#[derive(Clone)]
pub struct Reference<'a> {
    pub base: BasePoint<'a>,
    pub offset: DVector<f64>,
    /// From order 0, as far as the budget allowed.
    pub terms: Vec<FlatFields>,
    /// How much the last two rules differed.
    pub errors: Vec<[f64; 5]>,
    /// The operations that the last rule took.
    pub cost: f64,
    bulk: Vec<f64>,
    factor: Factor,
    /// How often the rule was refined.
    fineness: usize,
    /// Whether it was integrated with more bits than a double has.
    pub is_wide: bool,
}

/// Why a base point gives no reference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// Even order 0 is over the budget.
    TooLarge,
    /// The integrand is not smooth and positive there.
    Singular,
}

impl Obstacle {
    pub fn note(self) -> &'static str {
        match self {
            Self::TooLarge => "quadrature would take too long, even for order 0",
            Self::Singular => "quadrature found no point at which the integrand is smooth and positive",
        }
    }
}

impl<'a> Reference<'a> {
    /// If rounding hides an order, integrates again with more bits, and keeps the result if that resolves more.
    pub fn widen(&mut self) {
        if !self.is_limited_by_rounding() {
            return;
        }
        let (base, offset) = (self.base.clone(), self.offset.clone());
        let Ok(wide) = Self::new::<Wide>(base, offset, self.factor, self.terms.len() - 1) else {
            return;
        };
        let agrees = |n: usize| {
            let differences = distances(&wide.terms[n], &self.terms[n]);
            differences.into_iter().zip(self.tolerances(n)).all(|(difference, allowed)| difference <= allowed)
        };
        if wide.resolved() > self.resolved() && (0..self.resolved()).all(agrees) {
            *self = wide;
        }
    }

    /// In numbers of type `T`, to `order` or to the highest order below it that fits the budget.
    pub fn new<T: Real>(
        base: BasePoint<'a>,
        offset: DVector<f64>,
        factor: Factor,
        order: usize,
    ) -> Result<Self, Obstacle> {
        let affordable = |order: usize| {
            // An inexact rule says nothing until a finer one confirms it.
            let first = rule::<T>(&base, &offset, order, 0);
            let needed = if first.is_exact() { first } else { rule(&base, &offset, order, 1) };
            let integrand = (needed.size() < MAX_NODES)
                .then(|| Integrand::new(&base, &offset, factor.logarithm, Width::Order(order)))?;
            (integrand.cost(&needed) < BUDGET).then_some((order, integrand))
        };
        let (order, integrand) = (0..=order).rev().find_map(affordable).ok_or(Obstacle::TooLarge)?;
        let first = rule(&base, &offset, order, 0);
        let Integral { terms, bulk } = integrand.integrate(&first);
        if largest(terms.iter().flat_map(sizes)).is_infinite() {
            return Err(Obstacle::Singular);
        }
        let (errors, cost) = (vec![[0.0; 5]; order + 1], integrand.cost(&first));
        let mut reference =
            Self { base, offset, terms, errors, cost, bulk, factor, fineness: 0, is_wide: T::IS_WIDE };
        reference.refine(&integrand);
        Ok(reference)
    }

    /// Takes finer rules until two agree. After an exact rule, another one shows only the rounding.
    fn refine<T: Real>(&mut self, integrand: &Integrand<T>) {
        for fineness in 1..=REFINEMENTS {
            let rule = rule(&self.base, &self.offset, self.terms.len() - 1, fineness);
            let cost = integrand.cost(&rule);
            if cost > BUDGET || (rule.is_exact() && rule.size() > CHEAP_NODES) {
                return;
            }
            let finer = integrand.integrate(&rule).terms;
            self.errors =
                finer.iter().zip(&self.terms).map(|(fine, coarse)| distances(fine, coarse)).collect();
            (self.terms, self.cost, self.fineness) = (finer, cost, fineness);
            let allowed = |n: usize| AGREEMENT * self.scale(n) + self.rounding() * self.bulk[n];
            if (0..self.terms.len()).all(|n| self.error(n) <= allowed(n)) {
                return;
            }
        }
    }

    /// The largest of Lₙ, Sₙ, Hₙ and Ṡₙ, which share a unit. L₀ holds the arbitrary scale of the density.
    fn size(&self, n: usize) -> f64 {
        largest(sizes(&self.terms[n]).into_iter().skip(if n == 0 { 2 } else { 1 }))
    }

    /// The size of order `n`, or what the support's length alone would make it, or two lower orders.
    fn scale(&self, n: usize) -> f64 {
        let products = (1..n).map(|k| self.size(k) * self.size(n - k));
        products.fold(self.size(n).max(self.natural_size(n)), f64::max)
    }

    /// What the support's length makes of order `n`. Where doubles fail, the coefficients are far smaller than
    /// the chart's derivatives, and are held against the shortest side: no wider σ has a series.
    fn natural_size(&self, n: usize) -> f64 {
        self.base.extents[if self.is_wide { 0 } else { 1 }].powi(-(n as i32))
    }

    /// The part of all that was added up that rounding may have changed.
    fn rounding(&self) -> f64 {
        if self.is_wide { WIDE_ROUNDING } else { TOLERANCE[2] }
    }

    fn error(&self, n: usize) -> f64 {
        largest(self.errors[n][1..].iter().copied())
    }

    /// The largest difference that is accepted in each field of order `n`.
    pub fn tolerances(&self, n: usize) -> [f64; 5] {
        let (own, mass) = (sizes(&self.terms[n]), self.terms[0][0][0]);
        let shared = self.shared_tolerance(n);
        let mut all: [f64; 5] =
            std::array::from_fn(|field| TOLERANCE[0] * own[field] + 3.0 * self.errors[n][field]);
        all[0] += shared * mass + 3.0 * self.factor.relative_error * own[0] + UNDERFLOW;
        all[1] += if n == 0 { 3.0 * self.factor.relative_error } else { 0.0 };
        all[1..].iter_mut().for_each(|tolerance| *tolerance += shared);
        all
    }

    fn shared_tolerance(&self, n: usize) -> f64 {
        let rounded = self.bulk[n] + self.natural_size(n);
        let in_crate = (TOLERANCE[2] * rounded).min(CRATE_ROUNDING * self.scale(n));
        TOLERANCE[1] * self.size(n) + in_crate.max(self.rounding() * rounded)
    }

    /// Whether it is rounding, and not the rule, that leaves an order unresolved.
    pub fn is_limited_by_rounding(&self) -> bool {
        let n = self.resolved();
        n < self.terms.len() && self.rounding() * self.bulk[n] > 0.1 * self.error(n)
    }

    /// What a difference in each field of order `n` is measured against, in reports.
    pub fn scales(&self, n: usize) -> [f64; 5] {
        let (own, common) = (sizes(&self.terms[n]), self.scale(n));
        std::array::from_fn(|field| {
            own[field].max(if field == 0 { common * self.terms[0][0][0] + UNDERFLOW } else { common })
        })
    }

    /// How many orders, from 0, are known well enough for a comparison to mean something.
    pub fn resolved(&self) -> usize {
        let is_resolved = |&n: &usize| {
            let blur = 3.0 * self.error(n) + self.shared_tolerance(n);
            blur <= RESOLUTION * self.scale(n)
        };
        (0..self.terms.len()).take_while(is_resolved).count()
    }

    /// The relative error of the total mass, if it is too large for a comparison to mean something.
    pub fn mass_doubt(&self) -> Option<f64> {
        Some(self.factor.relative_error).filter(|error| 3.0 * error > RESOLUTION)
    }

    /// Whether nothing at all is known of the total mass.
    pub fn lacks_mass(&self) -> bool {
        self.factor.relative_error.is_infinite()
    }

    /// Multiplies the density by exp(`logarithm`), and takes the result to be rightly normalised.
    pub fn normalise_by(&mut self, logarithm: f64) {
        self.factor = Factor { logarithm: self.factor.logarithm + logarithm, relative_error: 0.0 };
        self.terms[0][1][0] += logarithm;
        for (term, errors) in self.terms.iter_mut().zip(&mut self.errors) {
            term[0][0] *= logarithm.exp();
            errors[0] *= logarithm.exp();
        }
    }

    /// The σ at which the terms of the integrand's series are all of one size.
    pub fn radius(&self) -> f64 {
        let radius = |n: usize| (self.bulk[0] / self.bulk[n]).powf(1.0 / n as f64);
        (1..self.bulk.len()).map(radius).fold(self.base.extents[1], f64::min)
    }

    /// The length over which the geometry and the density vary, to judge by the score's coefficients.
    pub fn curvature_length(&self) -> f64 {
        let length = |n: usize| sizes(&self.terms[n])[2].max(sizes(&self.terms[n])[3]).powf(-1.0 / n as f64);
        (1..self.terms.len()).map(length).fold(f64::INFINITY, f64::min)
    }

    /// A rule for [`Self::exact`]. No rule is exact at a given σ, so it is finer where that is cheap.
    pub fn fine_rule(&self) -> Rule<f64> {
        let rule = |fineness| rule(&self.base, &self.offset, self.terms.len() - 1, fineness);
        let mut finer = [8, 4, 2].into_iter().map(|extra| rule(self.fineness + extra));
        finer.find(|rule| rule.size() < CHEAP_NODES).unwrap_or_else(|| rule(self.fineness))
    }

    /// The fields of the original integral at `sigma`, and the size of their rounding errors.
    pub fn exact(&self, rule: &Rule<f64>, sigma: f64) -> (FlatFields, f64) {
        let integrand = Integrand::new(&self.base, &self.offset, self.factor.logarithm, Width::Value(sigma));
        let Integral { mut terms, bulk } = integrand.integrate(rule);
        let logarithm = self.terms[0][1][0].abs();
        (terms.remove(0), f64::EPSILON * bulk[0] * (50.0 + logarithm + self.base.magnitude / sigma))
    }
}

fn rule<T: Real>(base: &BasePoint, offset: &DVector<f64>, order: usize, fineness: usize) -> Rule<T> {
    // Each order raises the degree in v by three, and Ṡ is a third moment. The frame has a double's
    // digits, so wide numbers see a slightly different Gaussian, which two more degrees take in.
    Rule::new(base, offset, 3 * order + 3 + if T::IS_WIDE { 2 } else { 0 }, fineness)
}

/// The coefficients at the spec's parameters by the check's quadrature, as far towards `order` as it
/// resolves them. `at` holds the stratum's coordinates, and `offset` is in R^d.
pub fn coefficients_by_quadrature(
    spec: &Spec,
    stratum: &Stratum,
    at: &[f64],
    offset: &[f64],
    order: usize,
) -> Vec<FlatFields> {
    let parameters = spec.parameter_values();
    let instance = spec.instance(stratum.component, &parameters);
    let Some(base) = BasePoint::new(instance, stratum, stratum.point(&instance, at)) else {
        return Vec::new();
    };
    let reference = Reference::new::<f64>(base, DVector::from_row_slice(offset), factor(instance), order);
    let Ok(mut reference) = reference else { return Vec::new() };
    reference.widen();
    reference.terms[..reference.resolved()].to_vec()
}

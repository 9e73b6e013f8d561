//! Means and covariances under the posterior, order by order.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::Method;
use super::cone_moments::{Cone, ConeMoments};
use super::integrand::Integrand;
use super::recursion::Recursion;
use super::weight::Weight;
use crate::algebra::matrix::sum_of_pairs;
use crate::algebra::{Monomial, Ring, Series};

/// The Gaussian on the cone, times the integrand W.
pub struct Posterior<'a, R: Ring, C> {
    integrator: Integrator<'a, R, C>,
    /// The factor of W that the integrator leaves out.
    factor: Series<R::Element>,
    /// W − 1 where all variables are zero, which the integrator leaves out too. It is large deep inside a face.
    at_origin: Series<R::Element>,
    known: FxHashMap<(usize, Monomial), R::Element>,
    /// The whole mass is `mass`·exp(`exponent`). Integrals leave out the exponential too.
    pub mass: Series<R::Element>,
    pub exponent: Series<R::Element>,
}

enum Integrator<'a, R: Ring, C> {
    Weight(Weight<'a, R, C>),
    Recursion(Recursion<'a, R, C>),
}

/// A series O whose mean is known.
pub struct Observed<'a, E> {
    observable: &'a Series<E>,
    /// E[W·O] and E[W·O]/E[W].
    total: Series<E>,
    pub mean: Vec<E>,
    /// Grade n of E[W·O·monomial]. With these, a covariance costs one pass over the other observable.
    tilted: RefCell<FxHashMap<(usize, Monomial), E>>,
}

impl<E> Observed<'_, E> {
    /// The variable that the observable is, if it is one of the model's own.
    fn position(&self) -> Option<&Monomial> {
        self.observable.grades[0].first().map(|term| &term.0).filter(|monomial| monomial.degree() == 1)
    }
}

impl<'a, R: Ring, C: Cone<R>> Posterior<'a, R, C> {
    pub fn new(
        ring: &mut R,
        integrand: &Integrand<R::Element>,
        moments: ConeMoments<'a, R, C>,
        method: Method,
    ) -> Self {
        let one = Series::one(ring, integrand.factor.top());
        let recursion = |ring: &mut R, moments, exponent| {
            Integrator::Recursion(Recursion::new(ring, moments, exponent, integrand.face_heights.clone()))
        };
        let mut at_origin = Series::zero(one.top());
        let (integrator, factor) = match method {
            Method::Recursion if moments.are_independent() => {
                (recursion(ring, moments, integrand.exponent.clone()), &integrand.factor)
            }
            Method::RecursionOfLogarithm if moments.are_independent() => {
                let exponent = integrand.factor.log(ring).add(ring, &integrand.exponent);
                (recursion(ring, moments, exponent), &one)
            }
            Method::Exponential => {
                (Integrator::Weight(Weight::new(&integrand.exponent.exp(ring), moments)), &integrand.factor)
            }
            _ => {
                let weight = integrand.weight(ring);
                at_origin = weight.filtered(|monomial| monomial.degree() == 0).sub(ring, &one);
                (Integrator::Weight(Weight::new(&weight.sub(ring, &at_origin), moments)), &one)
            }
        };
        let exponent = match &integrator {
            Integrator::Weight(_) => integrand.constant.clone(),
            Integrator::Recursion(recursion) => {
                Series::of_scalars(ring, &recursion.logs).add(ring, &integrand.constant)
            }
        };
        let (factor, known) = (factor.clone(), FxHashMap::default());
        let mut posterior = Self { integrator, factor, at_origin, known, mass: one.clone(), exponent };
        posterior.mass = posterior.paired(ring, &one, Self::integral);
        posterior
    }

    /// The grades of the log of the whole mass.
    pub fn logs(&self, ring: &mut R) -> Vec<R::Element> {
        self.mass.log(ring).add(ring, &self.exponent).scalars(ring)
    }

    pub fn observe<'b>(
        &mut self,
        ring: &mut R,
        observable: &'b Series<R::Element>,
    ) -> Observed<'b, R::Element> {
        let total = self.paired(ring, observable, Self::integral);
        let mean = total.divide(ring, &self.mass).scalars(ring);
        Observed { observable, total, mean, tilted: RefCell::default() }
    }

    /// The grades of the covariance. Grade 0 is not to be used, as it may lack a constant.
    pub fn covariance(
        &mut self,
        ring: &mut R,
        x: &Observed<R::Element>,
        y: &Observed<R::Element>,
    ) -> Vec<R::Element> {
        let product = match (x.position(), y.position()) {
            (Some(x), Some(y)) if self.at_origin.terms().next().is_some() => self.excess(ring, x.times(y)),
            _ => self.paired(ring, y.observable, |this, ring, n, monomial| {
                let integral =
                    |ring: &mut R, n, other: Monomial| this.integral(ring, n, other.times(&monomial));
                let mut tilted = x.tilted.borrow_mut();
                let entry = tilted.entry((n, monomial.clone()));
                entry.or_insert_with(|| paired_grade(ring, x.observable, n, integral)).clone()
            }),
        };
        let means = Series::of_scalars(ring, &x.mean).mul(ring, &y.total);
        product.sub(ring, &means).divide(ring, &self.mass).scalars(ring)
    }

    /// E[W·(monomial − E monomial)], from which `at_origin` drops out and so cannot cancel.
    fn excess(&mut self, ring: &mut R, monomial: Monomial) -> Series<R::Element> {
        let mean = self.integral_above_level(ring, 0, monomial.clone());
        let terms = vec![(Monomial::one(), ring.neg(&mean)), (monomial, ring.integer(1))];
        let excess = Series { grades: vec![terms] }.resized(self.mass.top());
        self.paired(ring, &excess, Self::integral_above_level)
    }

    /// E[Wₙ·monomial].
    pub fn integral(&mut self, ring: &mut R, n: usize, monomial: Monomial) -> R::Element {
        let above = self.integral_above_level(ring, n, monomial.clone());
        let Some((_, at_origin)) = self.at_origin.grades[n].first().cloned() else { return above };
        let leading = self.integral_above_level(ring, 0, monomial);
        let flat = ring.mul(&at_origin, &leading);
        ring.add(&above, &flat)
    }

    fn integral_above_level(&mut self, ring: &mut R, n: usize, monomial: Monomial) -> R::Element {
        let entry = self.known.entry((n, monomial.clone()));
        let rest = |ring: &mut R, n, other: Monomial| match &mut self.integrator {
            Integrator::Weight(weight) => weight.integral(ring, n, &other.times(&monomial)),
            Integrator::Recursion(recursion) => recursion.moment(ring, n, other.times(&monomial)),
        };
        entry.or_insert_with(|| paired_grade(ring, &self.factor, n, rest)).clone()
    }

    /// Applies a series of linear functionals on monomials to a series of polynomials.
    fn paired(
        &mut self,
        ring: &mut R,
        series: &Series<R::Element>,
        functional: impl Fn(&mut Self, &mut R, usize, Monomial) -> R::Element,
    ) -> Series<R::Element> {
        let grade =
            |n| paired_grade(ring, series, n, |ring, n, monomial| functional(self, ring, n, monomial));
        let grades: Vec<_> = (0..=series.top()).map(grade).collect();
        Series::of_scalars(ring, &grades)
    }
}

fn paired_grade<R: Ring>(
    ring: &mut R,
    series: &Series<R::Element>,
    n: usize,
    mut functional: impl FnMut(&mut R, usize, Monomial) -> R::Element,
) -> R::Element {
    let mut pairs = Vec::new();
    for (k, terms) in series.grades[..=n].iter().enumerate() {
        if ring.afford(terms.len()) {
            pairs.extend(terms.iter().map(|(monomial, x)| (x, functional(ring, n - k, monomial.clone()))));
        }
    }
    sum_of_pairs(ring, &pairs)
}

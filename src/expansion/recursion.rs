//! Posterior moments without forming the weight W = exp(U), for faces at right angles.
//!
//! Integration by parts gives each moment at order n from ∂U and moments of lower order. Only
//! monomials up to degree N − n + 2 arise, where W has terms up to degree 2N, so this can be the
//! cheaper way. Its recurrences run upward, and lose digits in the tails.

use rustc_hash::FxHashMap;

use super::cone_moments::{Cone, ConeMoments};
use crate::algebra::matrix::sum_of_pairs;
use crate::algebra::{Monomial, Ring, Series};

pub struct Recursion<'a, R: Ring, C> {
    cone: ConeMoments<'a, R, C>,
    centre: Vec<R::Element>,
    multiplier: Vec<R::Element>,
    exponent: Series<R::Element>,
    /// ∂U/∂tᵢ for each variable of the model.
    slopes: Vec<Series<R::Element>>,
    /// gⱼ(σt)/σ for each face.
    face_heights: Vec<Series<R::Element>>,
    /// The grades of log E[W].
    pub logs: Vec<R::Element>,
    known: FxHashMap<(usize, Monomial), R::Element>,
}

/// A sum of multiples of moments, each given by its order and monomial.
type Combination<E> = Vec<(E, usize, Monomial)>;

impl<'a, R: Ring, C: Cone<R>> Recursion<'a, R, C> {
    pub fn new(
        ring: &mut R,
        mut cone: ConeMoments<'a, R, C>,
        exponent: Series<R::Element>,
        face_heights: Vec<Series<R::Element>>,
    ) -> Self {
        let (centre, multiplier, logs) = (cone.centre(ring), cone.multiplier(ring), vec![ring.integer(0)]);
        let slopes =
            (0..cone.along() + face_heights.len()).map(|i| exponent.derivative_by_grade(ring, i)).collect();
        let known = FxHashMap::default();
        let mut this = Self { cone, centre, multiplier, exponent, slopes, face_heights, logs, known };
        for n in 1..=this.exponent.top() {
            let log = this.flow(ring, n, &Monomial::one());
            this.logs.push(log);
        }
        this
    }

    /// Grade n of E[W·monomial]/E[W].
    pub fn moment(&mut self, ring: &mut R, n: usize, monomial: Monomial) -> R::Element {
        let key = (n, monomial);
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let monomial = &key.1;
        let value = if n == 0 && monomial.factors().all(|i| i >= self.cone.along()) {
            self.cone.of(ring, monomial)
        } else if monomial.degree() == 0 {
            ring.integer(0)
        } else if let Some(simpler) = self.by_parts(ring, n, monomial) {
            self.value(ring, simpler)
        } else {
            self.flow(ring, n, monomial)
        };
        self.known.insert(key, value.clone());
        value
    }

    fn value(&mut self, ring: &mut R, mut combination: Combination<R::Element>) -> R::Element {
        let affordable = ring.afford(combination.len());
        combination.retain(|(weight, ..)| affordable && !ring.is_zero(weight));
        let moment = |(weight, n, monomial)| (weight, self.moment(ring, n, monomial));
        let pairs: Vec<_> = combination.into_iter().map(moment).collect();
        sum_of_pairs(ring, &pairs)
    }

    /// The moment in terms of simpler ones, unless the monomial is a product of distinct Dⱼ.
    fn by_parts(&self, ring: &mut R, n: usize, monomial: &Monomial) -> Option<Combination<R::Element>> {
        let (along, m, c) = (self.cone.along(), self.slopes.len(), self.face_heights.len());
        let (variable, _) = monomial.powers().find(|&(variable, power)| variable < m || power > 1)?;
        let rest = monomial.without(variable)?;
        let lower = |i: usize| rest.without(i).unwrap_or_default();
        let raise = |i: usize| rest.times(&Monomial::variable(i));
        let mut terms = Combination::new();
        if variable < along {
            // E[t·h] = E[∂h] + E[h·∂U]
            terms.push((ring.integer(rest.power(variable) as i64), n, lower(variable)));
            terms.extend(convolved(&self.slopes[variable], n, &rest));
        } else if variable >= m {
            // The identity for y·h below, solved for its last term.
            let (y, j) = (variable - c, variable - m);
            terms.extend([(ring.integer(1), n, raise(y)), (self.multiplier[j].clone(), n, rest.clone())]);
            let convolution = convolved(&self.slopes[y], n, &rest);
            terms.extend(convolution.map(|(x, n, monomial)| (ring.neg(&x), n, monomial)));
        } else if let (j, derivatives @ 1..) = (variable - along, rest.power(variable + c)) {
            // On the face y is g − μ, and y δ⁽ᵏ⁾ gains −k δ⁽ᵏ⁻¹⁾.
            terms.push((ring.integer(1 - derivatives as i64), n, lower(variable + c)));
            terms.push((ring.neg(&self.centre[j]), n, rest.clone()));
            terms.extend(convolved(&self.face_heights[j], n, &rest));
        } else {
            // E[y·h] = E[∂h] + E[h·∂U] − multiplier·E[h] + E[h·D]
            terms.push((ring.integer(1), n, raise(variable + c)));
            terms.push((ring.integer(rest.power(variable) as i64), n, lower(variable)));
            terms.extend(convolved(&self.slopes[variable], n, &rest));
            terms.push((ring.neg(&self.multiplier[variable - along]), n, rest.clone()));
        }
        Some(terms)
    }

    /// The moment from its derivative in σ, which is its covariance with ∂U/∂σ. For the monomial 1,
    /// this gives grade n of the logarithm instead.
    fn flow(&mut self, ring: &mut R, n: usize, monomial: &Monomial) -> R::Element {
        let mut grades = Vec::new();
        for k in (1..=n).rev() {
            let terms = self.exponent.grades[k].iter();
            let mut terms: Vec<_> =
                terms.map(|(other, x)| (x.clone(), n - k, other.times(monomial))).collect();
            if monomial.degree() > 0 {
                terms.push((ring.neg(&self.logs[k]), n - k, monomial.clone()));
            }
            grades.push((self.value(ring, terms), ring.fraction(k as i64, n as i64)));
        }
        sum_of_pairs(ring, &grades)
    }
}

/// Grade n of E[series·monomial], for a series without a grade 0.
fn convolved<E: Clone>(
    series: &Series<E>,
    n: usize,
    monomial: &Monomial,
) -> impl Iterator<Item = (E, usize, Monomial)> {
    let grade = move |k: usize| {
        series.grades[k].iter().map(move |(other, x)| (x.clone(), n - k, other.times(monomial)))
    };
    (1..=n).rev().flat_map(grade)
}

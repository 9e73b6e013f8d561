//! Integrals of monomials against the weight W, written out term by term.

use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::cone_moments::{Cone, ConeMoments};
use crate::algebra::matrix::sum_of_pairs;
use crate::algebra::{Monomial, Ring, Series, Terms};
use crate::geometry::LocalModel;

/// A polynomial, as polynomials along the stratum that multiply monomials of the faces.
type Grouped<E> = Vec<(Monomial, Terms<E>)>;

pub struct Weight<'a, R: Ring, C> {
    moments: ConeMoments<'a, R, C>,
    grades: Vec<Grouped<R::Element>>,
    /// A grade times a monomial, integrated along the stratum.
    across: FxHashMap<(usize, Monomial), Terms<R::Element>>,
}

impl<'a, R: Ring, C: Cone<R>> Weight<'a, R, C> {
    pub fn new(weight: &Series<R::Element>, moments: ConeMoments<'a, R, C>) -> Self {
        let grades = weight.grades.iter().map(|terms| by_faces(terms, moments.along())).collect();
        Self { moments, grades, across: FxHashMap::default() }
    }

    /// E[Wₙ·monomial].
    pub fn integral(&mut self, ring: &mut R, n: usize, monomial: &Monomial) -> R::Element {
        let (along, across) = monomial.split(self.moments.along());
        let entry = self.across.entry((n, along.clone()));
        let terms =
            entry.or_insert_with(|| integrated_along(ring, self.moments.model, &self.grades[n], &along));
        let terms = if ring.afford(terms.len()) { &terms[..] } else { &[] };
        let pairs: Vec<_> =
            terms.iter().map(|(other, x)| (x, self.moments.of(ring, &other.times(&across)))).collect();
        sum_of_pairs(ring, &pairs)
    }
}

pub fn by_faces<E: Clone>(terms: &Terms<E>, along: usize) -> Grouped<E> {
    let mut groups = BTreeMap::<Monomial, Terms<E>>::new();
    for (monomial, coefficient) in terms {
        let (along, across) = monomial.split(along);
        groups.entry(across).or_default().push((along, coefficient.clone()));
    }
    groups.into_iter().collect()
}

/// The mean of polynomial·monomial over the variables along the stratum, which are standard normal. One
/// that stands for k of them has the moments k, k(k + 2), and so on.
pub fn integrated_along<R: Ring>(
    ring: &mut R,
    model: &LocalModel<R::Element>,
    polynomial: &Grouped<R::Element>,
    monomial: &Monomial,
) -> Terms<R::Element> {
    let mut result = Terms::new();
    for (across, terms) in polynomial {
        let mut pairs = Vec::new();
        for (other, coefficient) in if ring.afford(terms.len()) { &terms[..] } else { &[] } {
            let product = other.times(monomial);
            if product.powers().all(|(_, power)| power % 2 == 0) {
                let factors = |(variable, power): (usize, usize)| {
                    (model.multiplicity(variable)..).step_by(2).take(power / 2)
                };
                let moment: UBig = product.powers().flat_map(factors).map(UBig::from).product();
                pairs.push((coefficient, ring.rational(&RBig::from(moment))));
            }
        }
        let mean = sum_of_pairs(ring, &pairs);
        if !ring.is_zero(&mean) {
            result.push((across.clone(), mean));
        }
    }
    result
}

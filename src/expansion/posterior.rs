//! Means and covariances under the posterior, order by order.

use std::cell::RefCell;
use std::collections::BTreeMap;

use dashu_int::UBig;
use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::cone_moments::{Cone, ConeMoments};
use crate::algebra::{Monomial, Ring, Series, Terms};

/// The Gaussian on the cone, times a weight W that is a series in σ.
pub struct Posterior<'a, R: Ring, C> {
    moments: ConeMoments<'a, R, C>,
    /// Each grade of W, as polynomials along the stratum that multiply monomials of the faces.
    weight: Vec<Vec<(Monomial, Terms<R::Element>)>>,
    /// Those polynomials times a monomial, integrated along the stratum.
    integrated_along: FxHashMap<(usize, Monomial), Terms<R::Element>>,
    integrated: FxHashMap<(usize, Monomial), R::Element>,
    mass: Series<R::Element>,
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

impl<'a, R: Ring, C: Cone<R>> Posterior<'a, R, C> {
    pub fn new(ring: &mut R, weight: &Series<R::Element>, moments: ConeMoments<'a, R, C>) -> Self {
        let mut posterior = Self {
            weight: weight.grades.iter().map(|terms| by_faces(terms, moments.along())).collect(),
            moments,
            integrated_along: FxHashMap::default(),
            integrated: FxHashMap::default(),
            mass: Series::zero(0),
        };
        let mass: Vec<_> = (0..=weight.top()).map(|n| posterior.integral(ring, n, Monomial::one())).collect();
        posterior.mass = Series::of_scalars(ring, &mass);
        posterior
    }

    /// E[W].
    pub fn mass(&self) -> &Series<R::Element> {
        &self.mass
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

    pub fn covariance(
        &mut self,
        ring: &mut R,
        x: &Observed<R::Element>,
        y: &Observed<R::Element>,
    ) -> Vec<R::Element> {
        let product = self.paired(ring, y.observable, |this, ring, n, monomial| {
            let mut tilted = x.tilted.borrow_mut();
            let entry = tilted.entry((n, monomial.clone()));
            let integral = |this: &mut Self, ring: &mut R, n, other: Monomial| {
                this.integral(ring, n, other.times(&monomial))
            };
            entry.or_insert_with(|| this.paired_grade(ring, x.observable, n, integral)).clone()
        });
        let means = Series::of_scalars(ring, &x.mean).mul(ring, &y.total);
        product.sub(ring, &means).divide(ring, &self.mass).scalars(ring)
    }

    /// Applies a series of linear functionals on monomials to a series of polynomials.
    fn paired(
        &mut self,
        ring: &mut R,
        series: &Series<R::Element>,
        functional: impl Fn(&mut Self, &mut R, usize, Monomial) -> R::Element,
    ) -> Series<R::Element> {
        let grades: Vec<_> =
            (0..=series.top()).map(|n| self.paired_grade(ring, series, n, &functional)).collect();
        Series::of_scalars(ring, &grades)
    }

    fn paired_grade(
        &mut self,
        ring: &mut R,
        series: &Series<R::Element>,
        n: usize,
        functional: impl Fn(&mut Self, &mut R, usize, Monomial) -> R::Element,
    ) -> R::Element {
        let mut pairs = Vec::new();
        for (k, terms) in series.grades[..=n].iter().enumerate() {
            if ring.afford(terms.len()) {
                pairs.extend(
                    terms.iter().map(|(monomial, x)| (x, functional(self, ring, n - k, monomial.clone()))),
                );
            }
        }
        sum(ring, &pairs)
    }

    /// E[Wₙ·monomial].
    fn integral(&mut self, ring: &mut R, n: usize, monomial: Monomial) -> R::Element {
        let key = (n, monomial);
        if let Some(known) = self.integrated.get(&key) {
            return known.clone();
        }
        let (along, across) = key.1.split(self.moments.along());
        let groups = &self.weight[n];
        let rest = self.integrated_along.entry((n, along.clone())).or_insert_with(|| {
            let integrate = |(across, terms): &(Monomial, Terms<_>)| {
                let value = gaussian_integral(ring, terms, &along);
                (!ring.is_zero(&value)).then(|| (across.clone(), value))
            };
            groups.iter().filter_map(integrate).collect()
        });
        let rest = if ring.afford(rest.len()) { &rest[..] } else { &[] };
        let pairs: Vec<_> =
            rest.iter().map(|(other, x)| (x, self.moments.of(ring, &other.times(&across)))).collect();
        let value = sum(ring, &pairs);
        self.integrated.insert(key, value.clone());
        value
    }
}

fn sum<R: Ring>(ring: &mut R, pairs: &[(&R::Element, R::Element)]) -> R::Element {
    ring.dot(&pairs.iter().map(|(x, y)| (*x, y)).collect::<Vec<_>>())
}

/// A polynomial, as polynomials in the first `along` variables that multiply monomials of the faces.
pub fn by_faces<E: Clone>(terms: &Terms<E>, along: usize) -> Vec<(Monomial, Terms<E>)> {
    let mut groups = BTreeMap::<Monomial, Terms<E>>::new();
    for (monomial, coefficient) in terms {
        let (along, across) = monomial.split(along);
        groups.entry(across).or_default().push((along, coefficient.clone()));
    }
    groups.into_iter().collect()
}

/// E[terms·monomial] for independent standard normal variables.
pub fn gaussian_integral<R: Ring>(ring: &mut R, terms: &Terms<R::Element>, monomial: &Monomial) -> R::Element {
    let terms = if ring.afford(terms.len()) { &terms[..] } else { &[] };
    let mut pairs = Vec::new();
    for (other, coefficient) in terms {
        let product = other.times(monomial);
        if product.powers().all(|(_, power)| power % 2 == 0) {
            let moment: UBig =
                product.powers().flat_map(|(_, power)| (3..power).step_by(2)).map(UBig::from).product();
            pairs.push((coefficient, ring.rational(&RBig::from(moment))));
        }
    }
    sum(ring, &pairs)
}

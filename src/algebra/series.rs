//! Truncated series: one sparse polynomial for each grade.
//!
//! In a Taylor series the grade is the degree. In an expansion it is the power of σ.

use rustc_hash::FxHashMap;

use super::{Monomial, Ring};

/// A polynomial: its non-zero terms, sorted by monomial.
pub type Terms<E> = Vec<(Monomial, E)>;

type Factors<'a, E> = (&'a Terms<E>, &'a Terms<E>);

/// Σ xᵢyᵢ for polynomials, with one [`Ring::dot`] for each term of the result.
pub fn sum_of_products<R: Ring>(ring: &mut R, pairs: &[Factors<R::Element>]) -> Terms<R::Element> {
    if !ring.afford(pairs.iter().map(|(x, y)| x.len() * y.len()).sum()) {
        return Terms::new();
    }
    let mut products: FxHashMap<Monomial, Vec<_>> = FxHashMap::default();
    for (x, y) in pairs {
        for (left, a) in *x {
            for (right, b) in *y {
                products.entry(left.times(right)).or_default().push((a, b));
            }
        }
    }
    let mut products: Vec<_> = products.into_iter().collect();
    products.sort_unstable_by(|x, y| x.0.cmp(&y.0));
    let mut terms: Terms<_> = products.into_iter().map(|(key, pairs)| (key, ring.dot(&pairs))).collect();
    terms.retain(|(_, coefficient)| !ring.is_zero(coefficient));
    terms
}

/// The polynomial with one term, or none if `coefficient` is zero.
pub fn term<R: Ring>(ring: &R, monomial: Monomial, coefficient: R::Element) -> Terms<R::Element> {
    if ring.is_zero(&coefficient) { Terms::new() } else { vec![(monomial, coefficient)] }
}

/// A series, known through its last grade. Operations that take two keep the first one's length.
#[derive(Clone, Debug)]
pub struct Series<E> {
    pub grades: Vec<Terms<E>>,
}

impl<E: Clone> Series<E> {
    pub fn zero(top: usize) -> Self {
        Self { grades: vec![Terms::new(); top + 1] }
    }

    pub fn constant<R: Ring<Element = E>>(ring: &R, value: E, top: usize) -> Self {
        Self::taylor(ring, [(Monomial::one(), value)], top)
    }

    pub fn one<R: Ring<Element = E>>(ring: &mut R, top: usize) -> Self {
        let one = ring.integer(1);
        Self::constant(ring, one, top)
    }

    /// The Taylor series with these terms, whose monomials are distinct.
    pub fn taylor<R: Ring<Element = E>>(
        ring: &R,
        terms: impl IntoIterator<Item = (Monomial, E)>,
        top: usize,
    ) -> Self {
        let mut series = Self::zero(top);
        for (monomial, coefficient) in terms {
            if monomial.degree() <= top && !ring.is_zero(&coefficient) {
                series.grades[monomial.degree()].push((monomial, coefficient));
            }
        }
        series.grades.iter_mut().for_each(|terms| terms.sort_unstable_by(|x, y| x.0.cmp(&y.0)));
        series
    }

    /// Σ coefficientsᵢ·tᵢ.
    pub fn linear<R: Ring<Element = E>>(ring: &R, coefficients: &[E], top: usize) -> Self {
        Self::taylor(ring, (0..).map(Monomial::variable).zip(coefficients.iter().cloned()), top)
    }

    pub fn variable<R: Ring<Element = E>>(ring: &mut R, index: usize, top: usize) -> Self {
        let one = ring.integer(1);
        Self::taylor(ring, [(Monomial::variable(index), one)], top)
    }

    /// The series without variables that has one number in each grade.
    pub fn of_scalars<R: Ring<Element = E>>(ring: &R, scalars: &[E]) -> Self {
        Self { grades: scalars.iter().map(|scalar| term(ring, Monomial::one(), scalar.clone())).collect() }
    }

    /// The term without variables of each grade.
    pub fn scalars<R: Ring<Element = E>>(&self, ring: &mut R) -> Vec<E> {
        (0..=self.top()).map(|grade| self.coefficient(ring, grade, &Monomial::one())).collect()
    }

    /// The last grade.
    pub fn top(&self) -> usize {
        self.grades.len() - 1
    }

    pub fn terms(&self) -> impl Iterator<Item = &(Monomial, E)> {
        self.grades.iter().flatten()
    }

    pub fn coefficient<R: Ring<Element = E>>(&self, ring: &mut R, grade: usize, monomial: &Monomial) -> E {
        let terms = &self.grades[grade];
        match terms.binary_search_by(|(key, _)| key.cmp(monomial)) {
            Ok(position) => terms[position].1.clone(),
            Err(_) => ring.integer(0),
        }
    }

    /// The value of a Taylor series at the origin.
    pub fn value<R: Ring<Element = E>>(&self, ring: &mut R) -> E {
        self.coefficient(ring, 0, &Monomial::one())
    }

    /// The same terms through grade `top`. A longer series is padded with zeros.
    pub fn resized(&self, top: usize) -> Self {
        Self { grades: (0..=top).map(|grade| self.grades.get(grade).cloned().unwrap_or_default()).collect() }
    }

    /// The terms whose monomials pass `keep`.
    pub fn filtered(&self, keep: impl Fn(&Monomial) -> bool) -> Self {
        let kept = |terms: &Terms<E>| terms.iter().filter(|(monomial, _)| keep(monomial)).cloned().collect();
        Self { grades: self.grades.iter().map(kept).collect() }
    }

    /// Σ xᵢyᵢ through grade `top`.
    pub fn dot<R: Ring<Element = E>>(ring: &mut R, pairs: &[(&Self, &Self)], top: usize) -> Self {
        let grade = |n: usize| {
            let terms = pairs.iter().flat_map(|(x, y)| {
                (0..=n).filter_map(move |k| Some((x.grades.get(k)?, y.grades.get(n - k)?)))
            });
            sum_of_products(ring, &terms.collect::<Vec<_>>())
        };
        Self { grades: (0..=top).map(grade).collect() }
    }

    /// Σ weightᵢ·seriesᵢ through grade `top`.
    pub fn combination<'a, R: Ring<Element = E>>(
        ring: &mut R,
        weighted: impl IntoIterator<Item = (&'a E, &'a Self)>,
        top: usize,
    ) -> Self
    where
        E: 'a,
    {
        let constant = |(weight, series): (&E, &'a Self)| (Self::constant(ring, weight.clone(), 0), series);
        let (weights, series): (Vec<_>, Vec<_>) = weighted.into_iter().map(constant).unzip();
        Self::dot(ring, &weights.iter().zip(series).collect::<Vec<_>>(), top)
    }

    pub fn scale<R: Ring<Element = E>>(&self, ring: &mut R, factor: &E) -> Self {
        Self::combination(ring, [(factor, self)], self.top())
    }

    /// `self + multiple·other`.
    pub fn add_multiple<R: Ring<Element = E>>(&self, ring: &mut R, multiple: &E, other: &Self) -> Self {
        let one = ring.integer(1);
        Self::combination(ring, [(&one, self), (multiple, other)], self.top())
    }

    pub fn add<R: Ring<Element = E>>(&self, ring: &mut R, other: &Self) -> Self {
        let one = ring.integer(1);
        self.add_multiple(ring, &one, other)
    }

    pub fn sub<R: Ring<Element = E>>(&self, ring: &mut R, other: &Self) -> Self {
        let minus_one = ring.integer(-1);
        self.add_multiple(ring, &minus_one, other)
    }

    pub fn mul<R: Ring<Element = E>>(&self, ring: &mut R, other: &Self) -> Self {
        Self::dot(ring, &[(self, other)], self.top())
    }

    /// The partial derivative of a Taylor series. Its last grade is not known, and is left empty.
    pub fn derivative<R: Ring<Element = E>>(&self, ring: &mut R, variable: usize) -> Self {
        let mut derivative = self.derivative_by_grade(ring, variable);
        derivative.grades.rotate_left(1);
        derivative
    }

    /// The partial derivative of each grade.
    pub fn derivative_by_grade<R: Ring<Element = E>>(&self, ring: &mut R, variable: usize) -> Self {
        let grade = |terms: &Terms<E>| {
            let lowered = terms.iter().filter_map(|(monomial, coefficient)| {
                let (lowered, power) =
                    (monomial.without(variable)?, ring.integer(monomial.power(variable) as i64));
                Some((lowered, ring.mul(&power, coefficient)))
            });
            let mut terms: Terms<E> = lowered.collect();
            terms.sort_unstable_by(|x, y| x.0.cmp(&y.0));
            terms
        };
        Self { grades: self.grades.iter().map(grade).collect() }
    }

    /// The quotient by a series whose grade 0 is one.
    pub fn divide<R: Ring<Element = E>>(&self, ring: &mut R, unit: &Self) -> Self {
        self.recur(ring, unit, |_, _| (-1, 1))
    }

    /// The exponential of the grades above 0.
    pub fn exp<R: Ring<Element = E>>(&self, ring: &mut R) -> Self {
        Self::one(ring, self.top()).recur(ring, self, |n, k| (k, n))
    }

    /// The logarithm of a series whose grade 0 is one.
    pub fn log<R: Ring<Element = E>>(&self, ring: &mut R) -> Self {
        let mut start = self.clone();
        start.grades[0].clear();
        start.recur(ring, self, |n, k| (k - n, n))
    }

    /// Solves yₙ = selfₙ + Σₖ weight(n, k)·xₖ·yₙ₋ₖ over k ≥ 1, where the weight is a fraction.
    fn recur<R: Ring<Element = E>>(
        &self,
        ring: &mut R,
        x: &Self,
        weight: fn(i64, i64) -> (i64, i64),
    ) -> Self {
        let one = Self::one(ring, 0);
        let mut y: Vec<Terms<E>> = Vec::new();
        for (n, start) in self.grades.iter().enumerate() {
            let mut weighted = Vec::new();
            for k in 1..=n.min(x.top()) {
                let (top, bottom) = weight(n as i64, k as i64);
                let factor = ring.fraction(top, bottom);
                let factor = term(ring, Monomial::one(), factor);
                weighted.push(sum_of_products(ring, &[(&factor, &x.grades[k])]));
            }
            let mut pairs = vec![(&one.grades[0], start)];
            pairs.extend(weighted.iter().zip(y.iter().rev()).rev());
            y.push(sum_of_products(ring, &pairs));
        }
        Self { grades: y }
    }
}

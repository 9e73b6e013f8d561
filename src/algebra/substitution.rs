//! Changes of variables in series, forwards and backwards.

use rustc_hash::FxHashMap;

use super::series::{sum_of_products, term};
use super::{Monomial, Ring, Series};

/// A map t ↦ images(t), with the products of its components kept for reuse.
pub struct Substitution<E> {
    images: Vec<Series<E>>,
    products: FxHashMap<Monomial, Series<E>>,
    top: usize,
}

impl<E: Clone> Substitution<E> {
    /// Replaces variable i by `images[i]`, through grade `top`.
    pub fn new(images: Vec<Series<E>>, top: usize) -> Self {
        Self { images, products: FxHashMap::default(), top }
    }

    fn prepare<R: Ring<Element = E>>(&mut self, ring: &mut R, monomial: &Monomial) {
        if self.products.contains_key(monomial) {
            return;
        }
        let product = match monomial.factors().next_back() {
            None => Series::one(ring, self.top),
            Some(last) => {
                let rest = monomial.without(last).unwrap_or_default();
                self.prepare(ring, &rest);
                self.products[&rest].mul(ring, &self.images[last])
            }
        };
        self.products.insert(monomial.clone(), product);
    }

    /// F(images(t)) for a polynomial F.
    pub fn apply<'a, R: Ring<Element = E>>(
        &mut self,
        ring: &mut R,
        terms: impl IntoIterator<Item = &'a (Monomial, E)>,
    ) -> Series<E>
    where
        E: 'a,
    {
        let terms: Vec<_> = terms.into_iter().collect();
        terms.iter().for_each(|(monomial, _)| self.prepare(ring, monomial));
        let weighted = terms.iter().map(|(monomial, coefficient)| (coefficient, &self.products[monomial]));
        Series::combination(ring, weighted, self.top)
    }

    /// The Taylor series G with G(images(t)) = F(t), where images(t) = t + O(t²).
    pub fn invert<R: Ring<Element = E>>(&mut self, ring: &mut R, f: &Series<E>) -> Series<E> {
        let one = Series::one(ring, 0);
        let mut g = Series::zero(f.top());
        let mut known = Vec::new();
        for n in 0..=f.top() {
            let mut pairs = vec![(&one.grades[0], &f.grades[n])];
            pairs.extend(known.iter().map(|(monomial, minus)| (minus, &self.products[monomial].grades[n])));
            g.grades[n] = sum_of_products(ring, &pairs);
            for (monomial, coefficient) in g.grades[n].iter().filter(|_| n < f.top()) {
                self.prepare(ring, monomial);
                let minus = ring.neg(coefficient);
                known.push((monomial.clone(), term(ring, Monomial::one(), minus)));
            }
        }
        g
    }
}

//! What the derivation asks of its coefficients.
//!
//! A ring is a context that owns its elements' storage. Its operations cannot fail: a ring that
//! divides by zero or outgrows its budget records the fault, answers zero from then on so that the
//! remaining work collapses, and reports the fault when its owner asks.

use dashu_ratio::RBig;

use crate::spec::Function;

/// A commutative ring that contains the rationals.
pub trait Ring {
    type Element: Clone;

    fn rational(&mut self, value: &RBig) -> Self::Element;
    fn add(&mut self, x: &Self::Element, y: &Self::Element) -> Self::Element;
    fn neg(&mut self, x: &Self::Element) -> Self::Element;
    fn mul(&mut self, x: &Self::Element, y: &Self::Element) -> Self::Element;

    /// True only if `x` is zero identically. A missed zero costs work, never correctness.
    fn is_zero(&self, x: &Self::Element) -> bool;

    /// Announces this many products before they are formed. False means that the work is to be skipped.
    fn afford(&mut self, _products: usize) -> bool {
        true
    }

    fn integer(&mut self, value: i64) -> Self::Element {
        self.rational(&RBig::from(value))
    }

    fn fraction(&mut self, numerator: i64, denominator: i64) -> Self::Element {
        self.rational(&(RBig::from(numerator) / RBig::from(denominator)))
    }

    fn sub(&mut self, x: &Self::Element, y: &Self::Element) -> Self::Element {
        let y = self.neg(y);
        self.add(x, &y)
    }

    /// Σ xᵢyᵢ. Nearly all of the derivation's work passes through here.
    fn dot(&mut self, pairs: &[(&Self::Element, &Self::Element)]) -> Self::Element {
        let zero = self.integer(0);
        pairs.iter().fold(zero, |sum, (x, y)| {
            let product = self.mul(x, y);
            self.add(&sum, &product)
        })
    }
}

/// A ring of functions, in which a chart can be expanded.
pub trait Analytic: Ring {
    fn pi(&mut self) -> Self::Element;
    fn recip(&mut self, x: &Self::Element) -> Self::Element;
    fn call(&mut self, function: Function, x: &Self::Element) -> Self::Element;

    /// `x` to a power that is not an integer constant.
    fn power(&mut self, x: &Self::Element, exponent: &Self::Element) -> Self::Element;

    /// The positive root of a squared length, which vanishes nowhere on the stratum.
    fn length(&mut self, square: &Self::Element) -> Self::Element;

    /// The value of `x`, if it is a rational constant.
    fn as_rational(&self, x: &Self::Element) -> Option<RBig>;

    /// A partial derivative of an entry of `[functions]`, taken `orders[i]` times in argument i.
    /// `None` asks for the function's body to be used instead.
    fn unspecified(
        &mut self,
        _function: usize,
        _orders: &[usize],
        _arguments: &[Self::Element],
    ) -> Option<Self::Element> {
        None
    }
}

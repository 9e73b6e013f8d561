//! What the derivation asks of its coefficients.
//!
//! A ring is a context that owns its elements' storage. Its operations cannot fail: a ring that
//! divides by zero or outgrows its budget records the fault, answers zero from then on so that the
//! remaining work collapses, and reports the fault when its owner asks.

use dashu_int::IBig;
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

/// What two values are to each other, when one of them is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// Pieces of a function, which need not be smooth where they meet.
    Pieces,
    /// Forms of one function. The second holds throughout, and the first cancels less where it is chosen.
    Forms,
}

/// A ring of functions, in which a chart can be expanded.
pub trait Analytic: Ring {
    fn pi(&mut self) -> Self::Element;
    fn recip(&mut self, x: &Self::Element) -> Self::Element;
    fn call(&mut self, function: Function, x: &Self::Element) -> Self::Element;

    /// `x` to a power that is not an integer constant.
    fn power(&mut self, x: &Self::Element, exponent: &Self::Element) -> Self::Element;

    /// `first` where `test` is positive, and `second` elsewhere.
    fn choose(
        &mut self,
        choice: Choice,
        test: &Self::Element,
        first: &Self::Element,
        second: &Self::Element,
    ) -> Self::Element;

    /// log(eˣ + eʸ), which does not overflow.
    fn log_sum(&mut self, x: &Self::Element, y: &Self::Element) -> Self::Element;

    /// The positive root of a squared length, which vanishes nowhere on the stratum.
    fn length(&mut self, square: &Self::Element) -> Self::Element;

    /// −1 where `x` is negative, and 1 elsewhere.
    fn side(&mut self, x: &Self::Element) -> Self::Element;

    /// True only if `x` is `y` times a value that is the same at every point.
    fn is_multiple(&self, x: &Self::Element, y: &Self::Element) -> bool;

    /// The value of `x`, if it is a rational constant.
    fn as_rational(&self, x: &Self::Element) -> Option<RBig>;

    /// 2x, if it is a whole constant.
    fn halves(&self, x: &Self::Element) -> Option<i64> {
        i64::try_from(IBig::try_from(self.as_rational(x)? * RBig::from(2)).ok()?).ok()
    }

    fn quotient(&mut self, x: &Self::Element, y: &Self::Element) -> Self::Element {
        let inverse = self.recip(y);
        self.mul(x, &inverse)
    }

    /// The angle of the point (x, y), in (−π, π].
    fn atan2(&mut self, y: &Self::Element, x: &Self::Element) -> Self::Element {
        let (two, pi) = (self.integer(2), self.pi());
        if self.is_zero(y) {
            let behind = self.neg(x);
            return self.choose(Choice::Pieces, &behind, &pi, y);
        }
        let square = self.dot(&[(x, x), (y, y)]);
        let radius = self.call(Function::Sqrt, &square);
        // Twice the angle that the point is seen at from (∓r, 0), which cancels only on the far side.
        let [right, left] = [self.add(&radius, x), self.sub(&radius, x)].map(|run| {
            let slope = self.quotient(y, &run);
            let half = self.call(Function::Atan, &slope);
            self.mul(&two, &half)
        });
        let (below, lower_pi) = (self.neg(y), self.neg(&pi));
        let half_turn = self.choose(Choice::Pieces, &below, &lower_pi, &pi);
        let left = self.sub(&half_turn, &left);
        let height = self.call(Function::Abs, y);
        let margin = self.add(x, &height);
        self.choose(Choice::Forms, &margin, &right, &left)
    }
}

//! Identity tests by evaluation in two finite fields.
//!
//! An expression is evaluated at fixed pseudo-random points: three modulo one 63-bit prime, and two
//! modulo another. Nothing is rounded, so a term that is tiny is never mistaken for zero. Yet the test
//! is one of chance. Two different constants agree if both primes divide their difference, which for
//! constants that were not built from these primes has a chance of 2⁻¹²⁴. Two different rational
//! functions of degree n agree with a chance of about (n/2⁶²)².
//!
//! In each field two points share their parameters, which shows what does not vary from point to point.
//! Transcendental functions are hashes of their arguments, tied only by sin² + cos² = 1 and
//! cosh² − sinh² = 1. A square root is a formal symbol s with s² known, as its sign has no meaning here.

use std::hash::{Hash, Hasher};

use dashu_int::IBig;
use dashu_ratio::RBig;

use super::field::Field;

/// The primes come from the SHA-256 of "conejet". One that is near a power of two, or any other number
/// that people write, would make such numbers congruent to small fractions.
const FIRST: Field = Field::new(0x6919_0292_f75f_2165);
const SECOND: Field = Field::new(0x7853_b926_7bd6_875b);
/// Fractions are recognised if both parts are below this.
const SMALL: i64 = 1 << 16;

/// One value for each point, from its position and its field.
#[inline(always)]
fn at_points(value: impl Fn(usize, Field) -> u64) -> Residues {
    Residues([value(0, FIRST), value(1, FIRST), value(2, FIRST), value(3, SECOND), value(4, SECOND)])
}

fn scrambled(seed: impl Hash, field: Field) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish() % field.prime
}

/// The values of an expression at the five points. Points 0 and 1 share their parameters, as do 3 and 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Residues([u64; 5]);

impl Residues {
    pub const ZERO: Self = Self([0; 5]);
    pub const ONE: Self = Self::constant(FIRST.one(), SECOND.one());

    const fn constant(first: u64, second: u64) -> Self {
        Self([first, first, first, second, second])
    }

    fn integer(n: &IBig) -> Self {
        Self::constant(FIRST.integer(n), SECOND.integer(n))
    }

    /// `None` if a prime divides the numerator or the denominator of a value that is not zero.
    pub fn rational(value: &RBig) -> Option<Self> {
        let (top, bottom) = (Self::integer(value.numerator()), Self::integer(value.denominator().as_ibig()));
        let is_faithful = value.is_zero() || !top.times(bottom).0.contains(&0);
        is_faithful
            .then(|| top.times(Self::constant(FIRST.inverse(bottom.0[0]), SECOND.inverse(bottom.0[3]))))
    }

    /// An independent variable, which takes one value at points that share parameters unless it `varies`.
    pub fn variable(name: impl Hash + Copy, varies: bool) -> Self {
        let draws = if varies { [0u8, 1, 2, 3, 4] } else { [0, 0, 2, 3, 3] };
        at_points(|i, field| scrambled((name, draws[i]), field))
    }

    /// An unknown function of the arguments.
    pub fn opaque(name: impl Hash + Copy, arguments: &[Self]) -> Self {
        at_points(|i, field| scrambled((name, arguments.iter().map(|x| x.0[i]).collect::<Vec<_>>()), field))
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        at_points(|i, field| field.sum(self.0[i], other.0[i]))
    }

    #[inline]
    pub fn negated(self) -> Self {
        at_points(|i, field| field.negated(self.0[i]))
    }

    #[inline]
    pub fn times(self, other: Self) -> Self {
        at_points(|i, field| field.product(self.0[i], other.0[i]))
    }

    pub fn inverse(self) -> Self {
        at_points(|i, field| field.inverse(self.0[i]))
    }

    /// Whether the expression depends on the parameters alone.
    pub fn is_fixed(self) -> bool {
        self.0[0] == self.0[1] && self.0[3] == self.0[4]
    }

    /// Whether the quotient by `other` depends on the parameters alone.
    pub fn is_fixed_multiple_of(self, other: Self) -> bool {
        let (x, y) = (self.0, other.0);
        FIRST.product(x[0], y[1]) == FIRST.product(x[1], y[0])
            && SECOND.product(x[3], y[4]) == SECOND.product(x[4], y[3])
    }

    /// A key that all constant multiples share. It only proposes them: see [`Self::small_ratio`].
    pub fn direction(self) -> [u64; 2] {
        let inverse = FIRST.inverse(self.0[0]);
        [1, 2].map(|i| FIRST.product(self.0[i], inverse))
    }

    /// A key that x and −x share with every value that differs from them by a fixed one.
    pub fn variation(self) -> u64 {
        let change = FIRST.sum(self.0[0], FIRST.negated(self.0[1]));
        change.min(FIRST.negated(change))
    }

    /// The quotient by `other`, if it is a small fraction. The first point proposes it, and all confirm it.
    pub fn small_ratio(self, other: Self) -> Option<RBig> {
        let (x, y) = (self.0, other.0);
        if FIRST.product(x[0], y[2]) != FIRST.product(x[2], y[0]) {
            return None;
        }
        let (top, bottom) = FIRST.fraction(FIRST.product(x[0], FIRST.inverse(y[0])), SMALL)?;
        let (top, bottom) = (IBig::from(top), IBig::from(bottom));
        let is_confirmed = self.times(Self::integer(&bottom)) == other.times(Self::integer(&top));
        is_confirmed.then(|| RBig::from_parts_signed(top, bottom))
    }

    /// The value, if it is a small fraction.
    pub fn small_rational(self) -> Option<RBig> {
        if self.is_fixed() { self.small_ratio(Self::ONE) } else { None }
    }
}

/// A fingerprint up to its sign, folded into one word for each field so that tables stay small.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u64; 2]);

/// Residues times a product of formal roots, one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint {
    pub residues: Residues,
    pub roots: u64,
}

impl From<Residues> for Fingerprint {
    fn from(residues: Residues) -> Self {
        Self { residues, roots: 0 }
    }
}

impl Fingerprint {
    /// The key of whichever of ±self stands for both, and whether that is −self.
    #[inline]
    pub fn key(self) -> (Key, bool) {
        let negated = self.residues.negated();
        let negate = negated < self.residues;
        let [a, b, c, d, e] = if negate { negated.0 } else { self.residues.0 };
        // The multiplier has mixed bits, and is even so that a constant's key is one-to-one in its residue.
        let fold = |key: u64, word: u64| key.wrapping_mul(0x9e37_79b9_7f4a_7c16).wrapping_add(word);
        let roots = self.roots.wrapping_mul(FIRST.prime);
        (Key([fold(fold(a, b), c).wrapping_add(roots), fold(d, e).wrapping_add(self.roots)]), negate)
    }

    pub fn negated(self) -> Self {
        Self { residues: self.residues.negated(), ..self }
    }
}

/// The formal roots met so far, which arithmetic on fingerprints refers to.
#[derive(Clone, Default)]
pub struct Roots(Vec<Root>);

#[derive(Clone)]
struct Root {
    square: Residues,
    /// The root as an independent variable. An identity that holds for this holds for the true root.
    stand_in: Residues,
}

impl Roots {
    /// The root of `square` that `stand_in` names. Past 64 roots the square is forgotten.
    pub fn root(&mut self, square: Residues, stand_in: Residues) -> Fingerprint {
        let known = self.0.iter().position(|root| root.stand_in == stand_in);
        let position = known.unwrap_or(self.0.len());
        if position == u64::BITS as usize {
            return stand_in.into();
        }
        if known.is_none() {
            self.0.push(Root { square, stand_in });
        }
        Fingerprint { residues: Residues::ONE, roots: 1 << position }
    }

    fn among(&self, mut roots: u64) -> impl Iterator<Item = &Root> {
        std::iter::from_fn(move || {
            let root = self.0.get(roots.trailing_zeros() as usize)?;
            roots &= roots - 1;
            Some(root)
        })
    }

    /// Forgets what the roots in `x` square to.
    pub fn flatten(&self, x: Fingerprint) -> Residues {
        self.among(x.roots).fold(x.residues, |product, root| product.times(root.stand_in))
    }

    pub fn sum(&self, x: Fingerprint, y: Fingerprint) -> Fingerprint {
        // Roots that both terms share stay outside the sum.
        let roots = x.roots & y.roots;
        let [x, y] = [x, y].map(|term| self.flatten(Fingerprint { roots: term.roots & !roots, ..term }));
        Fingerprint { residues: x.plus(y), roots }
    }

    pub fn product(&self, x: Fingerprint, y: Fingerprint) -> Fingerprint {
        let squares = self.among(x.roots & y.roots).map(|root| root.square);
        Fingerprint {
            residues: squares.fold(x.residues.times(y.residues), Residues::times),
            roots: x.roots ^ y.roots,
        }
    }

    pub fn inverse(&self, x: Fingerprint) -> Fingerprint {
        let squares = self.among(x.roots).map(|root| root.square);
        Fingerprint { residues: squares.fold(x.residues, Residues::times).inverse(), roots: x.roots }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::algebra::{Analytic, Graph, Input, Node, Ring};

    fn power(base: u8, exponent: i32) -> RBig {
        let size = RBig::from(base).pow(exponent.unsigned_abs() as _);
        if exponent < 0 { RBig::ONE / size } else { size }
    }

    #[test]
    fn no_product_of_small_primes_is_taken_for_another_fraction() {
        for twos in -1100..=1100 {
            for (threes, fives) in [(0, 0), (1, 0), (0, twos), (twos, 0), (-twos, 7)] {
                let value = power(2, twos) * power(3, threes) * power(5, fives);
                let read = Residues::rational(&value).unwrap().small_rational();
                assert!(read.is_none_or(|read| read == value), "2^{twos} 3^{threes} 5^{fives}");
            }
        }
        let fraction = RBig::from(-355) / RBig::from(113);
        assert_eq!(Residues::rational(&fraction).unwrap().small_rational(), Some(fraction));
    }

    #[test]
    fn constants_made_of_the_primes_keep_their_values() {
        let [first, second] = [FIRST, SECOND].map(|field| RBig::from(field.prime));
        let mut graph = Graph::default();
        let t = graph.input(Input::Point(0));
        for multiple in [first.clone(), second.clone(), &first * &second] {
            for value in [multiple.clone(), RBig::ONE / &multiple, &multiple + RBig::ONE] {
                let node = graph.rational(&value);
                let (scaled, inverse) = (graph.mul(&node, &t), graph.recip(&node));
                let (change, less) = (graph.sub(&scaled, &t), graph.sub(&node, &Node::ONE));
                assert_eq!(graph.constant(less), Some(&value - RBig::ONE));
                assert_eq!(graph.mul(&node, &inverse), Node::ONE);
                assert!(!graph.is_fixed(scaled) && !graph.is_fixed(change));
            }
        }
    }

    #[test]
    fn a_constant_too_long_to_fold_is_still_itself() {
        let mut graph = Graph::default();
        let (two, half) = (graph.integer(2), graph.fraction(1, 2));
        let mut powers = vec![Node::ONE];
        for n in 0..600 {
            let next = graph.mul(&powers[n], &two);
            assert!(graph.constant(next).is_none_or(|value| value == power(2, n as i32 + 1)));
            assert_eq!(graph.mul(&next, &half), powers[n]);
            powers.push(next);
        }
    }
}

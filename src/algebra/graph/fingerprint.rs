//! Exact identity tests by evaluation in a finite field.
//!
//! An expression is evaluated modulo a 62-bit prime at three fixed pseudo-random points. Two different
//! rational functions of degree n agree there with probability about (n/2⁶²)³, so equal fingerprints
//! are taken as proof. Nothing is rounded, so a term that is tiny is never mistaken for zero.
//!
//! The first two points share their parameters, which shows what does not vary from point to point.
//! Transcendental functions are hashes of their arguments, tied only by sin² + cos² = 1 and
//! cosh² − sinh² = 1. A square root is a formal symbol s with s² known, as its sign has no meaning here.

use std::hash::{Hash, Hasher};

use dashu_int::IBig;
use dashu_ratio::RBig;

const PRIME: u64 = (1 << 62) - 57;
/// Fractions are recognised if both parts are below this. A larger one is misread once in 2²⁹ times.
const SMALL: i64 = 1 << 16;

fn product(x: u64, y: u64) -> u64 {
    const LOW: u128 = (1 << 62) - 1;
    let wide = u128::from(x) * u128::from(y);
    let wide = (wide >> 62) * 57 + (wide & LOW);
    reduced(((wide >> 62) * 57 + (wide & LOW)) as u64)
}

fn reduced(x: u64) -> u64 {
    if x >= PRIME { x - PRIME } else { x }
}

/// Euclid's algorithm on (prime, x), until the remainder r is below `stop`. Then r ≡ t·x.
fn euclid(x: u64, stop: i64) -> (i64, i64) {
    let (mut last, mut this) = ((PRIME as i64, 0), (x as i64, 1));
    while this.0 >= stop {
        let quotient = last.0 / this.0;
        (last, this) = (this, (last.0 - quotient * this.0, last.1 - quotient * this.1));
    }
    this
}

fn inverse(x: u64) -> u64 {
    euclid(x, 2).1.rem_euclid(PRIME as i64) as u64
}

fn scrambled(seed: impl Hash) -> u64 {
    let mut hasher = std::hash::DefaultHasher::new();
    seed.hash(&mut hasher);
    hasher.finish() % PRIME
}

/// The values of an expression at the three points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Residues([u64; 3]);

impl Residues {
    pub const ZERO: Self = Self([0; 3]);
    pub const ONE: Self = Self([1; 3]);

    pub fn rational(value: &RBig) -> Self {
        let residue =
            |n: &IBig| i64::try_from(n % IBig::from(PRIME)).unwrap_or(0).rem_euclid(PRIME as i64) as u64;
        Self([product(residue(value.numerator()), inverse(residue(value.denominator().as_ibig()))); 3])
    }

    /// An independent variable, which takes one value at the first two points unless it `varies`.
    pub fn variable(name: impl Hash + Copy, varies: bool) -> Self {
        Self([0u8, u8::from(varies), 2].map(|point| scrambled((name, point))))
    }

    /// An unknown function of the arguments.
    pub fn opaque(name: impl Hash + Copy, arguments: &[Self]) -> Self {
        Self([0, 1, 2].map(|i| scrambled((name, arguments.iter().map(|x| x.0[i]).collect::<Vec<_>>()))))
    }

    pub fn plus(self, other: Self) -> Self {
        Self([0, 1, 2].map(|i| reduced(self.0[i] + other.0[i])))
    }

    pub fn negated(self) -> Self {
        Self(self.0.map(|x| reduced(PRIME - x)))
    }

    pub fn times(self, other: Self) -> Self {
        Self([0, 1, 2].map(|i| product(self.0[i], other.0[i])))
    }

    pub fn inverse(self) -> Self {
        Self(self.0.map(inverse))
    }

    /// Whether the expression depends on the parameters alone.
    pub fn is_fixed(self) -> bool {
        self.0[0] == self.0[1]
    }

    /// Whether the quotient by `other` depends on the parameters alone.
    pub fn is_fixed_multiple_of(self, other: Self) -> bool {
        product(self.0[0], other.0[1]) == product(self.0[1], other.0[0])
    }

    /// The representative that all constant multiples share.
    pub fn direction(self) -> Self {
        self.times(Self([inverse(self.0[0]); 3]))
    }

    /// The value, if it is a small fraction.
    pub fn small_rational(self) -> Option<RBig> {
        if self.0 != [self.0[0]; 3] {
            return None;
        }
        let (top, bottom) = euclid(self.0[0], SMALL);
        (bottom.abs() < SMALL).then(|| RBig::from(top) / RBig::from(bottom))
    }
}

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
    /// Whichever of ±self stands for both, and whether that is −self.
    pub fn unsigned(self) -> (Self, bool) {
        let negated = self.negated();
        if negated.residues < self.residues { (negated, true) } else { (self, false) }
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

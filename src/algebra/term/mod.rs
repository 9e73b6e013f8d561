//! Expressions as they are printed: shared trees, tidied as they are built.

mod calculus;
mod contraction;
mod real;
mod value;

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::Arc;

use dashu_ratio::RBig;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

pub(super) use self::calculus::entrywise;
pub use self::calculus::lowered;
pub(super) use self::contraction::stacked;
pub use self::contraction::{Contraction, Entries};
pub use self::real::{Real, Wide};
use crate::spec::Function;

/// A name. Its spelling and meaning are kept by whoever made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(pub usize);

/// A scalar, a vector, a matrix or a tensor.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term {
    syntax: Arc<Syntax>,
    /// Kept, since every sum and product looks its operands up.
    hash: u64,
}

/// The outermost operation of a term.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Syntax {
    Number(RBig),
    Pi,
    Symbol(Symbol),
    Sum(Vec<Term>),
    /// A coefficient and factors, of which at most one is not a scalar.
    Product(RBig, Vec<Term>),
    Power(Term, Term),
    /// Any function but the square root, which is a power, `expm1` and `log1p`.
    Call(Function, Term),
    /// An unspecified function, differentiated so many times in each argument.
    Apply(Symbol, Vec<usize>, Vec<Term>),
    Gaussian(Gaussian, Term),
    /// The cone moment I_q.
    Moment(Symbol, Vec<i32>),
    /// The derivative in a variable, or along a named direction.
    Derivative(Symbol, Term),
    /// A variable, an integrand and two bounds.
    Integral(Symbol, Term, Term, Term),
    Infinity,
    Vector(Vec<Term>),
    Entry(Term, usize),
    Dot(Term, Term),
    /// The length of a vector that vanishes nowhere.
    Norm(Term),
    /// uvᵀ.
    Outer(Term, Term),
    /// A matrix times a vector.
    Act(Term, Term),
    /// The identity matrix of this size.
    Identity(Symbol, usize),
    Contraction(Box<Contraction>, Vec<Term>),
    /// Some unit vector in the range of a projector. It may jump, and so has no derivative.
    UnitIn(Term),
}

/// A function of the standard normal law.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gaussian {
    Density,
    Distribution,
}

/// Factorised constants stay as powers beyond this size, in bits.
const MAX_POWER_BITS: usize = 4096;

impl Term {
    pub fn syntax(&self) -> &Syntax {
        &self.syntax
    }

    pub fn number(value: impl Into<RBig>) -> Self {
        Syntax::Number(value.into()).into()
    }

    pub fn fraction(numerator: i64, denominator: i64) -> Self {
        Self::number(RBig::from(numerator) / RBig::from(denominator))
    }

    pub fn as_number(&self) -> Option<&RBig> {
        if let Syntax::Number(value) = self.syntax() { Some(value) } else { None }
    }

    pub fn as_symbol(&self) -> Option<Symbol> {
        if let Syntax::Symbol(symbol) = self.syntax() { Some(*symbol) } else { None }
    }

    /// The number 0 also stands for zero vectors and matrices.
    pub fn is_zero(&self) -> bool {
        self.as_number().is_some_and(RBig::is_zero)
    }

    /// The rational coefficient and the other factors.
    pub fn factors(&self) -> (RBig, &[Self]) {
        match self.syntax() {
            Syntax::Number(value) => (value.clone(), &[]),
            Syntax::Product(coefficient, factors) => (coefficient.clone(), factors),
            _ => (RBig::ONE, std::slice::from_ref(self)),
        }
    }

    /// The base and the exponent if that is rational; otherwise the term itself and 1.
    pub fn as_power(&self) -> (&Self, RBig) {
        match self.syntax() {
            Syntax::Power(base, exponent) if let Some(exponent) = exponent.as_number() => {
                (base, exponent.clone())
            }
            _ => (self, RBig::ONE),
        }
    }

    pub fn summands(&self) -> &[Self] {
        if let Syntax::Sum(terms) = self.syntax() { terms } else { std::slice::from_ref(self) }
    }

    /// Like terms are gathered where the first of them stands.
    pub fn sum(terms: impl IntoIterator<Item = Self>) -> Self {
        let terms: Vec<Self> = terms.into_iter().collect();
        let parts = terms.iter().flat_map(Self::summands).map(Self::factors);
        let gathered = gather(parts.map(|(coefficient, factors)| (factors, coefficient)));
        let mut terms: Vec<Self> =
            gathered.map(|(factors, value)| Self::assemble(value, factors.to_vec())).collect();
        match terms.len() {
            0 => Self::number(0),
            1 => terms.swap_remove(0),
            _ => Syntax::Sum(terms).into(),
        }
    }

    /// Σ xᵢyᵢ.
    pub fn combination(x: &[Self], y: &[Self]) -> Self {
        Self::sum(x.iter().zip(y).map(|(x, y)| x.clone() * y.clone()))
    }

    pub fn product(terms: impl IntoIterator<Item = Self>) -> Self {
        let terms: Vec<Self> = terms.into_iter().collect();
        let mut coefficient = terms.iter().fold(RBig::ONE, |product, term| product * term.factors().0);
        let powers = gather(terms.iter().flat_map(|term| term.factors().1).map(Self::as_power));
        let mut factors = Vec::new();
        for (base, exponent) in powers {
            let power = if exponent.is_one() { base.clone() } else { base.pow(&Self::number(exponent)) };
            let (value, rest) = power.factors();
            coefficient *= value;
            factors.extend_from_slice(rest);
        }
        Self::assemble(coefficient, factors)
    }

    /// The same product, with its factors in the order of `key`.
    pub fn with_factors_sorted<K: Ord>(&self, key: impl Fn(&Self) -> K) -> Self {
        let (scale, factors) = self.factors();
        Self::product(factors.iter().cloned().sorted_by_key(key)) * Self::number(scale)
    }

    fn assemble(coefficient: RBig, mut factors: Vec<Self>) -> Self {
        match factors.len() {
            _ if coefficient.is_zero() => Self::number(0),
            0 => Self::number(coefficient),
            1 if coefficient.is_one() => factors.swap_remove(0),
            _ => Syntax::Product(coefficient, factors).into(),
        }
    }

    pub fn powi(&self, exponent: i32) -> Self {
        self.pow(&Self::number(exponent))
    }

    pub fn sqrt(&self) -> Self {
        self.pow(&Self::fraction(1, 2))
    }

    /// Only whole exponents pass into products and powers: √(x²) is not x.
    pub fn pow(&self, exponent: &Self) -> Self {
        match (self.syntax(), exponent.as_number().and_then(whole)) {
            (_, Some(0)) => Self::number(1),
            (_, Some(1)) => self.clone(),
            (Syntax::Number(value), _) if value.is_one() => self.clone(),
            (Syntax::Number(value), Some(k)) if let Some(power) = rational_power(value, k) => {
                Self::number(power)
            }
            (Syntax::Product(value, factors), Some(_)) => {
                let bases = std::iter::once(Self::number(value.clone())).chain(factors.iter().cloned());
                Self::product(bases.map(|base| base.pow(exponent)))
            }
            (Syntax::Power(base, inner), Some(_)) => base.pow(&(inner.clone() * exponent.clone())),
            _ => Syntax::Power(self.clone(), exponent.clone()).into(),
        }
    }

    pub fn call(&self, function: Function) -> Self {
        match function {
            Function::Sqrt => self.sqrt(),
            // Papers have no names for these.
            Function::Expm1 => self.call(Function::Exp) - Self::number(1),
            Function::Log1p => (Self::number(1) + self.clone()).call(Function::Log),
            Function::Exp if self.is_zero() => Self::number(1),
            Function::Log if self.as_number().is_some_and(RBig::is_one) => Self::number(0),
            _ => Syntax::Call(function, self.clone()).into(),
        }
    }

    pub fn vector(entries: Vec<Self>) -> Self {
        if entries.iter().all(Self::is_zero) { Self::number(0) } else { Syntax::Vector(entries).into() }
    }

    pub fn entry(&self, index: usize) -> Self {
        match self.syntax() {
            Syntax::Vector(entries) => entries[index].clone(),
            _ if self.is_zero() => self.clone(),
            _ => Syntax::Entry(self.clone(), index).into(),
        }
    }

    pub fn dot(&self, other: &Self) -> Self {
        self.bilinear(other, Syntax::Dot)
    }

    pub fn outer(&self, other: &Self) -> Self {
        self.bilinear(other, Syntax::Outer)
    }

    pub fn act(&self, vector: &Self) -> Self {
        self.bilinear(vector, Syntax::Act)
    }

    pub fn norm(&self) -> Self {
        Syntax::Norm(self.clone()).into()
    }

    /// The derivative as a notation. [`Self::differentiate`] works it out.
    pub fn along(&self, direction: Symbol) -> Self {
        match self.syntax() {
            Syntax::Number(_) => Self::number(0),
            _ => Syntax::Derivative(direction, self.clone()).into(),
        }
    }

    fn bilinear(&self, other: &Self, syntax: fn(Self, Self) -> Syntax) -> Self {
        if self.is_zero() || other.is_zero() {
            Self::number(0)
        } else {
            syntax(self.clone(), other.clone()).into()
        }
    }

    pub fn children(&self) -> SmallVec<[&Self; 4]> {
        use Syntax::*;
        match self.syntax() {
            Number(_) | Pi | Symbol(_) | Moment(..) | Infinity | Identity(..) => SmallVec::new(),
            Sum(all) | Product(_, all) | Apply(_, _, all) | Vector(all) | Contraction(_, all) => {
                all.iter().collect()
            }
            Call(_, x) | Gaussian(_, x) | Derivative(_, x) | Entry(x, _) | Norm(x) | UnitIn(x) => {
                smallvec![x]
            }
            Power(x, y) | Dot(x, y) | Outer(x, y) | Act(x, y) => smallvec![x, y],
            Integral(_, integrand, lower, upper) => smallvec![integrand, lower, upper],
        }
    }

    /// The same operation on other operands.
    pub fn map(&self, mut image: impl FnMut(&Self) -> Self) -> Self {
        use Syntax::*;
        match self.syntax() {
            Number(_) | Pi | Symbol(_) | Moment(..) | Infinity | Identity(..) => self.clone(),
            Sum(terms) => Self::sum(terms.iter().map(image)),
            Product(value, factors) => {
                Self::product(factors.iter().map(image).chain([Self::number(value.clone())]))
            }
            Power(base, exponent) => image(base).pow(&image(exponent)),
            Call(function, x) => image(x).call(*function),
            Apply(name, orders, all) => Apply(*name, orders.clone(), all.iter().map(image).collect()).into(),
            Gaussian(function, x) => Gaussian(*function, image(x)).into(),
            Derivative(direction, x) => image(x).along(*direction),
            Integral(u, x, lower, upper) => Integral(*u, image(x), image(lower), image(upper)).into(),
            Vector(entries) => Self::vector(entries.iter().map(image).collect()),
            Entry(x, index) => image(x).entry(*index),
            Dot(x, y) => image(x).dot(&image(y)),
            Norm(x) => image(x).norm(),
            Outer(x, y) => image(x).outer(&image(y)),
            Act(x, y) => image(x).act(&image(y)),
            Contraction(contraction, all) => contraction.of(all.iter().map(image).collect()),
            UnitIn(x) => UnitIn(image(x)).into(),
        }
    }

    /// Puts values in place of symbols, once.
    pub fn substitute(&self, value: &dyn Fn(Symbol) -> Option<Self>) -> Self {
        self.as_symbol().and_then(value).unwrap_or_else(|| self.map(|child| child.substitute(value)))
    }

    /// Puts `new` wherever `old` stands, once.
    pub fn replaced(&self, old: &Self, new: &Self) -> Self {
        if self == old { new.clone() } else { self.map(|child| child.replaced(old, new)) }
    }

    /// Calls `visit` on every name that is printed here.
    pub fn for_each_symbol(&self, visit: &mut dyn FnMut(Symbol)) {
        use Syntax::*;
        if let Symbol(s) | Apply(s, ..) | Moment(s, _) | Derivative(s, _) | Identity(s, _) = self.syntax() {
            visit(*s);
        }
        self.children().into_iter().for_each(|child| child.for_each_symbol(visit));
    }

    /// Whether this term or any part of it passes `test`.
    pub fn contains(&self, test: &dyn Fn(&Syntax) -> bool) -> bool {
        test(self.syntax()) || self.children().into_iter().any(|child| child.contains(test))
    }

    /// Whether no name appears here.
    pub fn is_constant(&self) -> bool {
        let mut is_constant = true;
        self.for_each_symbol(&mut |_| is_constant = false);
        is_constant
    }

    pub fn mentions(&self, symbol: Symbol) -> bool {
        self.contains(&|syntax| *syntax == Syntax::Symbol(symbol))
    }

    /// About the number of names and numbers on the page.
    pub fn size(&self) -> usize {
        let own = match self.syntax() {
            Syntax::Sum(_) | Syntax::Vector(_) => 0,
            Syntax::Power(base, exponent) if exponent.as_number().is_some() => return base.size(),
            Syntax::Product(value, _) => usize::from(!(value * value).is_one()),
            _ => 1,
        };
        own + self.children().into_iter().map(Self::size).sum::<usize>()
    }
}

/// The value, if it is an integer of modest size.
pub fn whole(value: &RBig) -> Option<i32> {
    value.is_int().then(|| i16::try_from(value.numerator()).ok()).flatten().map(i32::from)
}

/// `None` for a division by zero, or a result too long to read.
pub(super) fn rational_power(value: &RBig, exponent: i32) -> Option<RBig> {
    use dashu_int::ops::BitTest;
    let times = exponent.unsigned_abs() as usize;
    let bits = value.numerator().bit_len().max(value.denominator().bit_len());
    if (value.is_zero() && exponent < 0) || (bits - 1) * (times.max(1) - 1) > MAX_POWER_BITS {
        return None;
    }
    let power = RBig::from_parts(value.numerator().pow(times), value.denominator().pow(times));
    Some(if exponent < 0 { RBig::ONE / power } else { power })
}

/// Adds up the values of equal keys, in the order of their first appearance, and drops zeros.
fn gather<K: Hash + Eq + Copy>(items: impl Iterator<Item = (K, RBig)>) -> impl Iterator<Item = (K, RBig)> {
    let (mut totals, mut places) = (Vec::new(), FxHashMap::default());
    for (key, value) in items {
        let place = *places.entry(key).or_insert(totals.len());
        if place == totals.len() {
            totals.push((key, value));
        } else {
            totals[place].1 += value;
        }
    }
    totals.into_iter().filter(|total| !total.1.is_zero())
}

impl From<Syntax> for Term {
    fn from(syntax: Syntax) -> Self {
        Self { hash: FxBuildHasher.hash_one(&syntax), syntax: Arc::new(syntax) }
    }
}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl From<Symbol> for Term {
    fn from(symbol: Symbol) -> Self {
        Syntax::Symbol(symbol).into()
    }
}

impl Add for Term {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::sum([self, other])
    }
}

impl Sub for Term {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::sum([self, -other])
    }
}

impl Mul for Term {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::product([self, other])
    }
}

impl Div for Term {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::product([self, other.powi(-1)])
    }
}

impl Neg for Term {
    type Output = Self;

    fn neg(self) -> Self {
        Self::product([Self::number(-1), self])
    }
}

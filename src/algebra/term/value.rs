//! The numerical value of a term.
//!
//! A value is a list of entries, row by row. A single zero stands for a zero of any shape. Any other
//! misfit of shapes, such as a scalar added to a vector, makes the value undefined.

use std::convert::Infallible;
use std::marker::PhantomData;

use super::{Contraction, Entries, Gaussian, Real, Syntax, Term, entrywise, stacked};
use crate::spec::Function;

impl Term {
    /// `leaf` gives the value of symbols, unspecified functions, cone moments, derivatives and integrals.
    pub fn value<T: Real>(&self, leaf: &mut dyn FnMut(&Self) -> Vec<T>) -> Vec<T> {
        let mut value = |x: &Self| x.value(leaf);
        match self.syntax() {
            Syntax::Number(number) => vec![T::rational(number)],
            Syntax::Pi => vec![T::pi()],
            Syntax::Infinity => vec![T::from_f64(f64::INFINITY)],
            Syntax::Sum(terms) => terms.iter().map(value).reduce(sum).unwrap_or_else(zero),
            Syntax::Product(number, factors) => {
                factors.iter().map(value).fold(vec![T::rational(number)], product)
            }
            Syntax::Power(base, exponent) => vec![scalar(value(base)).pow(&scalar(value(exponent)))],
            Syntax::Call(function, x) => vec![scalar(value(x)).call(*function)],
            Syntax::Gaussian(Gaussian::Density, x) => vec![scalar(value(x)).normal_pdf()],
            Syntax::Gaussian(Gaussian::Distribution, x) => vec![scalar(value(x)).normal_cdf()],
            Syntax::Vector(entries) => stacked(entries.iter().map(value).collect()),
            Syntax::Contraction(contraction, operands) => {
                contracted(contraction, &operands.iter().map(value).collect::<Vec<_>>())
            }
            Syntax::UnitIn(projector) => longest_column(&value(projector)),
            Syntax::Entry(x, index) => match value(x) {
                x if is_zero(&x) => x,
                x => x.get(*index).map_or_else(undefined, |entry| vec![entry.clone()]),
            },
            Syntax::Norm(x) => {
                let x = value(x);
                vec![T::dot(&x, &x).call(Function::Sqrt)]
            }
            Syntax::Dot(x, y) | Syntax::Outer(x, y) | Syntax::Act(x, y) => {
                self.bilinear_value(value(x), value(y))
            }
            Syntax::Identity(_, size) => {
                (0..size * size).map(|i| T::from_f64(f64::from(i % (size + 1) == 0))).collect()
            }
            _ => leaf(self),
        }
    }

    fn bilinear_value<T: Real>(&self, x: Vec<T>, y: Vec<T>) -> Vec<T> {
        match self.syntax() {
            _ if is_zero(&x) || is_zero(&y) => zero(),
            Syntax::Dot(..) if x.len() == y.len() => vec![T::dot(&x, &y)],
            Syntax::Outer(..) if x.len() == y.len() => {
                x.iter().flat_map(|x| y.iter().map(|y| x.times(y))).collect()
            }
            Syntax::Act(..) if x.len() == y.len() * y.len() => {
                x.chunks(y.len()).map(|row| T::dot(row, &y)).collect()
            }
            _ => undefined(),
        }
    }
}

struct Numbers<T>(PhantomData<T>);

impl<T: Real> Entries for Numbers<T> {
    type Entry = T;
    type Error = Infallible;

    fn share(&mut self, count: usize) -> T {
        T::from_f64(1.0).over(&T::from_f64(count as f64))
    }

    fn sum_of_products(&mut self, pairs: &[[&T; 2]]) -> Result<T, Infallible> {
        Ok(pairs.iter().fold(T::from_f64(0.0), |sum, [x, y]| sum.plus(&x.times(y))))
    }
}

fn contracted<T: Real>(contraction: &Contraction, operands: &[Vec<T>]) -> Vec<T> {
    if operands.iter().any(|entries| entries.iter().all(T::is_zero)) {
        return vec![T::from_f64(0.0); contraction.entries(contraction.free.len())];
    }
    if contraction.indices.iter().zip(operands).any(|(own, x)| x.len() != contraction.entries(own.len())) {
        return undefined();
    }
    let Ok(entries) = contraction.evaluate(&mut Numbers(PhantomData), operands);
    entries
}

/// That column of a projector, scaled to length 1.
fn longest_column<T: Real>(projector: &[T]) -> Vec<T> {
    let size = projector.len().isqrt();
    let square = |i: usize| &projector[i * (size + 1)];
    let longest = (0..size).max_by(|&i, &j| square(i).to_f64().total_cmp(&square(j).to_f64())).unwrap_or(0);
    let length = square(longest).call(Function::Sqrt);
    projector[longest * size..][..size].iter().map(|entry| entry.over(&length)).collect()
}

fn zero<T: Real>() -> Vec<T> {
    vec![T::from_f64(0.0)]
}

fn undefined<T: Real>() -> Vec<T> {
    vec![T::from_f64(f64::NAN)]
}

fn is_zero<T: Real>(x: &[T]) -> bool {
    matches!(x, [only] if only.is_zero())
}

fn scalar<T: Real>(mut x: Vec<T>) -> T {
    if x.len() == 1 { x.swap_remove(0) } else { T::from_f64(f64::NAN) }
}

fn sum<T: Real>(mut x: Vec<T>, y: Vec<T>) -> Vec<T> {
    if x.len() == y.len() {
        x.iter_mut().zip(&y).for_each(|(x, y)| *x = x.plus(y));
        x
    } else if is_zero(&x) || is_zero(&y) {
        entrywise(&x, &y, T::plus)
    } else {
        undefined()
    }
}

fn product<T: Real>(x: Vec<T>, y: Vec<T>) -> Vec<T> {
    let (factor, mut entries) = if x.len() == 1 { (x, y) } else { (y, x) };
    let factor = scalar(factor);
    entries.iter_mut().for_each(|entry| *entry = entry.times(&factor));
    entries
}

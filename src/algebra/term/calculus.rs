//! Derivatives and determinants of terms.

use super::{Gaussian, Symbol, Syntax, Term};
use crate::spec::Function;

impl Term {
    /// The derivative by the chain rule. `leaf` differentiates symbols, cone moments, integrals
    /// and derivatives that are not worked out.
    pub fn differentiate(&self, leaf: &mut dyn FnMut(&Self) -> Self) -> Self {
        let mut slope = |x: &Self| x.differentiate(leaf);
        match self.syntax() {
            Syntax::Number(_) | Syntax::Pi | Syntax::Infinity | Syntax::Identity(..) => Self::number(0),
            Syntax::Symbol(_) | Syntax::Moment(..) | Syntax::Derivative(..) | Syntax::Integral(..) => {
                leaf(self)
            }
            Syntax::Sum(_) | Syntax::Vector(_) | Syntax::Entry(..) => self.map(slope),
            // Most slopes are zero, and building their products would be most of the work.
            Syntax::Product(value, factors) => Self::sum((0..factors.len()).filter_map(|i| {
                let slope = Some(slope(&factors[i])).filter(|slope| !slope.is_zero())?;
                let mut factors = factors.clone();
                factors[i] = slope;
                Some(Self::product(factors) * Self::number(value.clone()))
            })),
            Syntax::Power(base, exponent) => {
                let (base_slope, exponent_slope) = (slope(base), slope(exponent));
                let mut terms = Vec::new();
                if !base_slope.is_zero() {
                    let lower = base.pow(&(exponent.clone() - Self::number(1)));
                    terms.push(exponent.clone() * lower * base_slope);
                }
                if !exponent_slope.is_zero() {
                    terms.push(self.clone() * base.call(Function::Log) * exponent_slope);
                }
                Self::sum(terms)
            }
            Syntax::Call(function, x) => outer_derivative(*function, x) * slope(x),
            Syntax::Apply(name, orders, arguments) => Self::sum((0..orders.len()).map(|i| {
                let mut orders = orders.clone();
                orders[i] += 1;
                Self::from(Syntax::Apply(*name, orders, arguments.clone())) * slope(&arguments[i])
            })),
            Syntax::Gaussian(Gaussian::Density, x) => -x.clone() * self.clone() * slope(x),
            Syntax::Gaussian(_, x) => Self::from(Syntax::Gaussian(Gaussian::Density, x.clone())) * slope(x),
            Syntax::Dot(x, y) => slope(x).dot(y) + x.dot(&slope(y)),
            Syntax::Norm(x) => x.dot(&slope(x)) / self.clone(),
            Syntax::Outer(x, y) => slope(x).outer(y) + x.outer(&slope(y)),
            Syntax::Act(x, y) => slope(x).act(y) + x.act(&slope(y)),
            Syntax::Contraction(contraction, operands) => Self::sum((0..operands.len()).map(|i| {
                let mut operands = operands.clone();
                operands[i] = slope(&operands[i]);
                contraction.of(operands)
            })),
            Syntax::UnitIn(x) if slope(x).is_zero() => Self::number(0),
            Syntax::UnitIn(_) => unreachable!("no definition differentiates a frame that may jump"),
        }
    }

    /// The derivative in one symbol, with all others held fixed.
    pub fn partial_derivative(&self, symbol: Symbol) -> Self {
        self.differentiate(&mut |leaf| Self::number(u8::from(leaf.as_symbol() == Some(symbol))))
    }

    /// The entries of the vector that makes a right-handed basis after `rows`, which are one short of a basis.
    pub fn cross_product(rows: &[Self]) -> Vec<Self> {
        let cofactor = |column: usize| {
            let others: Vec<usize> = (0..=rows.len()).filter(|&other| other != column).collect();
            let minor = Self::determinant(rows, &others);
            if (rows.len() + column).is_multiple_of(2) { minor } else { -minor }
        };
        (0..=rows.len()).map(cofactor).collect()
    }

    /// The determinant of these `columns` of some vectors.
    pub fn determinant(rows: &[Self], columns: &[usize]) -> Self {
        let Some((first, rest)) = rows.split_first() else { return Self::number(1) };
        Self::sum(columns.iter().enumerate().map(|(place, &column)| {
            let others = [&columns[..place], &columns[place + 1..]].concat();
            let term = first.entry(column) * Self::determinant(rest, &others);
            if place % 2 == 0 { term } else { -term }
        }))
    }
}

/// q − 1ⱼ, the indices of a cone moment's derivative in the mean of a face.
pub fn lowered(q: &[i32], face: usize) -> Vec<i32> {
    q.iter().enumerate().map(|(j, q)| q - i32::from(j == face)).collect()
}

/// Combines two lists entry by entry. A list of one entry is repeated.
pub fn entrywise<T, U>(x: &[T], y: &[T], mut combine: impl FnMut(&T, &T) -> U) -> Vec<U> {
    (0..x.len().max(y.len())).map(|i| combine(&x[i % x.len()], &y[i % y.len()])).collect()
}

fn outer_derivative(function: Function, x: &Term) -> Term {
    let one = || Term::number(1);
    match function {
        Function::Sqrt => Term::fraction(1, 2) / x.sqrt(),
        Function::Exp | Function::Expm1 => x.call(Function::Exp),
        Function::Log => x.powi(-1),
        Function::Sin => x.call(Function::Cos),
        Function::Cos => -x.call(Function::Sin),
        Function::Tan => x.call(Function::Cos).powi(-2),
        Function::Sinh => x.call(Function::Cosh),
        Function::Cosh => x.call(Function::Sinh),
        Function::Tanh => x.call(Function::Cosh).powi(-2),
        Function::Asin => one() / (one() - x.powi(2)).sqrt(),
        Function::Acos => -one() / (one() - x.powi(2)).sqrt(),
        Function::Atan => one() / (one() + x.powi(2)),
        Function::Abs => x.call(Function::Sign),
        Function::Asinh => one() / (one() + x.powi(2)).sqrt(),
        Function::Acosh => one() / (x.powi(2) - one()).sqrt(),
        Function::Atanh => one() / (one() - x.powi(2)),
        Function::Log1p => one() / (one() + x.clone()),
        Function::Erf => Term::number(2) * (-x.powi(2)).call(Function::Exp) / Term::from(Syntax::Pi).sqrt(),
        Function::Erfc => -outer_derivative(Function::Erf, x),
        // The argument of Γ does not vary.
        Function::Sign | Function::Gamma => Term::number(0),
    }
}

//! Syntax trees under construction, with the limits enforced as they grow.

use super::constant_value;
use crate::spec::diagnostic::{Reading, fault};
use crate::spec::limits::{MAX_EXPONENT, MAX_HEIGHT, MAX_OPERATIONS};
use crate::spec::{Expr, Function, Kind, Operator, Span, Variable};

/// Longer sums and products are bracketed in groups of this many terms, which keeps their trees low.
const GROUP: usize = 32;

/// What an expression will ask of later stages, with `[functions]` written out.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    height: usize,
    pub operations: usize,
    /// The largest product of constant exponents, one inside another.
    exponent: f64,
    pub constant: bool,
}

impl Cost {
    pub const LEAF: Self = Self { height: 0, operations: 0, exponent: 1.0, constant: true };

    pub fn beside(self, other: Self) -> Self {
        Self {
            height: self.height.max(other.height),
            operations: self.operations + other.operations,
            exponent: self.exponent.max(other.exponent),
            constant: self.constant && other.constant,
        }
    }

    pub fn inside(self, body: Self) -> Self {
        Self {
            height: self.height + body.height,
            operations: self.operations + body.operations,
            exponent: self.exponent * body.exponent,
            constant: false,
        }
    }
}

#[derive(Clone)]
pub struct Parsed {
    pub expr: Expr,
    pub cost: Cost,
}

impl Parsed {
    /// A node above operands of the given cost.
    pub fn new(kind: Kind, span: Span, operands: Cost) -> Reading<Self> {
        let cost = Cost { height: operands.height + 1, operations: operands.operations + 1, ..operands };
        if cost.height > MAX_HEIGHT {
            return fault(&span, format!("this chains more than the limit of {MAX_HEIGHT} operations"));
        }
        if cost.operations > MAX_OPERATIONS {
            return fault(&span, format!("this takes more than the limit of {MAX_OPERATIONS} operations"));
        }
        if cost.exponent > MAX_EXPONENT {
            return fault(&span, format!("exponents are limited to {MAX_EXPONENT}, nested ones multiplied"));
        }
        Ok(Self { expr: Expr { kind, span }, cost })
    }

    pub fn negated(self, start: usize) -> Reading<Self> {
        let span = start..self.expr.span.end;
        Self::new(Kind::Negate(Box::new(self.expr)), span, self.cost)
    }

    pub fn integer(value: usize, span: &Span) -> Reading<Self> {
        Self::new(Kind::Number(value.into()), span.clone(), Cost::LEAF)
    }

    pub fn variable(variable: Variable, span: &Span) -> Reading<Self> {
        Self::new(Kind::Variable(variable), span.clone(), Cost { constant: false, ..Cost::LEAF })
    }

    /// The sum or the product of one or more `terms`. Each follows `operator`, or in a sum a minus sign.
    pub fn chained(operator: Operator, mut terms: Vec<(Operator, Self)>) -> Reading<Self> {
        while terms.len() > 1 {
            let (mut rest, mut groups) = (terms.into_iter(), Vec::new());
            while let Some((first, mut group)) = rest.next() {
                for (own, term) in rest.by_ref().take(GROUP - 1) {
                    group = group.joined(if own == first { operator } else { Operator::Subtract }, term)?;
                }
                groups.push((first, group));
            }
            terms = groups;
        }
        Ok(terms.remove(0).1)
    }

    /// `function` of this, in a call that stands at `span`.
    pub fn called(self, function: Function, span: &Span) -> Reading<Self> {
        Self::new(Kind::Call(function, Box::new(self.expr)), span.clone(), self.cost)
    }

    pub fn joined(mut self, operator: Operator, right: Self) -> Reading<Self> {
        if operator == Operator::Power && right.cost.constant {
            self.cost.exponent *= constant_value(&right.expr)?.abs().max(1.0);
        }
        let span =
            self.expr.span.start.min(right.expr.span.start)..self.expr.span.end.max(right.expr.span.end);
        let kind = Kind::Binary(operator, Box::new(self.expr), Box::new(right.expr));
        Self::new(kind, span, self.cost.beside(right.cost))
    }
}

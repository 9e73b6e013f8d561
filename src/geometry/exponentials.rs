//! A density as factor·exp(exponent).

use dashu_ratio::RBig;

use crate::spec::{Expr, Function, Interpretation, Kind, Operator};

/// A product as factor·exp(exponent), so that its exponentials neither underflow nor get expanded.
pub fn split_exponentials<I: Interpretation>(expr: &Expr, meaning: &mut I) -> (I::Value, I::Value) {
    match &expr.kind {
        Kind::Call(Function::Exp, exponent) => (meaning.number(&RBig::ONE), exponent.interpret(meaning)),
        Kind::Binary(operator @ (Operator::Multiply | Operator::Divide), x, y) => {
            let (x, y) = (split_exponentials(x, meaning), split_exponentials(y, meaning));
            let additive = if *operator == Operator::Multiply { Operator::Add } else { Operator::Subtract };
            (meaning.binary(*operator, x.0, y.0), meaning.binary(additive, x.1, y.1))
        }
        _ => (expr.interpret(meaning), meaning.number(&RBig::ZERO)),
    }
}

//! New expressions, in which zeros and ones are folded away. They have no place until they are [`placed`].

use dashu_ratio::RBig;

use crate::spec::{Expr, Function, Kind, Operator, Span};

pub fn node(kind: Kind) -> Expr {
    Expr { kind, span: 0..0 }
}

/// `expr`, with `span` as the place of each part that has none.
pub fn placed(expr: &Expr, span: &Span) -> Expr {
    let copy = expr.map(|child| placed(child, span));
    if copy.span.is_empty() { Expr { span: span.clone(), ..copy } } else { copy }
}

pub fn integer(value: i64) -> Expr {
    node(Kind::Number(RBig::from(value)))
}

/// The value of an integer that is written as one.
pub fn whole_number(expr: &Expr) -> Option<i64> {
    match &expr.kind {
        Kind::Number(value) if value.is_int() => i64::try_from(value.numerator()).ok(),
        Kind::Negate(x) => whole_number(x)?.checked_neg(),
        _ => None,
    }
}

pub fn is(expr: &Expr, value: i64) -> bool {
    whole_number(expr) == Some(value)
}

fn binary(operator: Operator, x: Expr, y: Expr) -> Expr {
    node(Kind::Binary(operator, Box::new(x), Box::new(y)))
}

pub fn called(function: Function, x: Expr) -> Expr {
    node(Kind::Call(function, Box::new(x)))
}

pub fn negated(x: Expr) -> Expr {
    if is(&x, 0) { x } else { node(Kind::Negate(Box::new(x))) }
}

pub fn plus(x: Expr, y: Expr) -> Expr {
    match (is(&x, 0), is(&y, 0)) {
        (true, _) => y,
        (_, true) => x,
        _ => binary(Operator::Add, x, y),
    }
}

pub fn minus(x: Expr, y: Expr) -> Expr {
    plus(x, negated(y))
}

pub fn times(x: Expr, y: Expr) -> Expr {
    if is(&x, 0) || is(&y, 1) {
        x
    } else if is(&y, 0) || is(&x, 1) {
        y
    } else {
        binary(Operator::Multiply, x, y)
    }
}

pub fn over(x: Expr, y: Expr) -> Expr {
    if is(&x, 0) || is(&y, 1) { x } else { binary(Operator::Divide, x, y) }
}

pub fn raised(x: Expr, power: u64) -> Expr {
    match power {
        0 => integer(1),
        _ if power == 1 || is(&x, 1) || is(&x, 0) => x,
        _ => binary(Operator::Power, x, node(Kind::Number(RBig::from(power)))),
    }
}

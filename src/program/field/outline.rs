//! The counts and the degree of a component's constraints.

use crate::runtime::field::constraints::Outline;
use crate::spec::{Component, Expr, Kind, Operator};

/// What the runtime has to know of the constraints of `component`, besides their programs.
pub fn outline(component: &Component) -> Outline {
    let inequalities = component.inequalities().len();
    let mut degrees = component.equalities.iter().map(|equality| degree(&equality.slack));
    Outline {
        coordinates: component.coordinates.len(),
        sides: component.faces.len() - inequalities,
        inequalities,
        equalities: component.equalities.len(),
        degree: degrees.try_fold(1, |product: u32, degree| product.checked_mul(degree?)),
    }
}

/// A bound on the degree of `expr` in the coordinates, if it is written as a polynomial in them.
fn degree(expr: &Expr) -> Option<u32> {
    match &expr.kind {
        _ if !expr.varies() => Some(0),
        Kind::Variable(_) => Some(1),
        Kind::Negate(x) => degree(x),
        Kind::Binary(Operator::Add | Operator::Subtract, x, y) => Some(degree(x)?.max(degree(y)?)),
        Kind::Binary(Operator::Multiply, x, y) => degree(x)?.checked_add(degree(y)?),
        Kind::Binary(Operator::Divide, x, y) if !y.varies() => degree(x),
        Kind::Binary(Operator::Power, x, y) => match &y.kind {
            Kind::Number(power) if power.is_int() => {
                degree(x)?.checked_mul(u32::try_from(power.numerator()).ok()?)
            }
            _ => None,
        },
        _ => None,
    }
}

//! Exponents that are whole at the present values of the parameters.
//!
//! x^(α − 1) has no Taylor series at 0 for a general α, and has one at α = 1.

use super::instance::Numbers;
use super::{Component, Expr, Kind, Operator, Spec, Variable};

/// A higher power is left to the exponential, which costs less than the products.
const MAX_WHOLE: f64 = 64.0;

/// An exponent in the parameters, with its value.
#[derive(Clone, Debug, PartialEq)]
pub struct WholeExponent {
    pub expr: Expr,
    pub value: i64,
}

#[doc(hidden)]
impl Spec {
    /// The spec with each such exponent replaced by its value, and the list of them.
    pub fn with_whole_exponents(&self) -> (Self, Vec<WholeExponent>) {
        let (mut spec, mut found, values) = (self.clone(), Vec::new(), self.parameter_values());
        let numbers = Numbers { functions: &self.functions, parameters: &values, ..Numbers::default() };
        let bodies = spec.functions.iter_mut().map(|function| &mut function.body);
        for expr in spec.components.iter_mut().flat_map(Component::expressions_mut).chain(bodies) {
            *expr = replaced(expr, numbers, &mut found);
        }
        (spec, found)
    }
}

fn replaced(expr: &Expr, mut numbers: Numbers, found: &mut Vec<WholeExponent>) -> Expr {
    let mut expr = expr.map(|child| replaced(child, numbers, found));
    if let Kind::Binary(Operator::Power, base, exponent) = &mut expr.kind
        && base.varies()
        && !exponent.varies()
        && exponent.mentions(&|variable| matches!(variable, Variable::Parameter(_)))
        && let value @ 0.0..=MAX_WHOLE = exponent.interpret(&mut numbers)
        && value.fract() == 0.0
    {
        let whole = WholeExponent { expr: (**exponent).clone(), value: value as i64 };
        exponent.kind = Kind::Number(whole.value.into());
        if !found.contains(&whole) {
            found.push(whole);
        }
    }
    expr
}

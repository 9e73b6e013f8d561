//! A spec's expressions as plain numbers, by walking their trees.

use dashu_ratio::RBig;

use super::{Component, Expr, Function, Interpretation, Operator, Removable, Spec, UserFunction, Variable};
use crate::runtime::patch::Patch;

/// One component at given parameter values.
#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub spec: &'a Spec,
    pub component: &'a Component,
    pub parameters: &'a [f64],
}

#[doc(hidden)]
impl Spec {
    /// The component at position `component`, with these values for the parameters.
    pub fn instance<'a>(&'a self, component: usize, parameters: &'a [f64]) -> Instance<'a> {
        Instance { spec: self, component: &self.components[component], parameters }
    }
}

impl Instance<'_> {
    /// The value of `expr` at coordinates `u` and ambient position `x`.
    pub fn value(&self, expr: &Expr, u: &[f64], x: &[f64]) -> f64 {
        expr.interpret(&mut self.numbers(u, x))
    }

    pub(super) fn numbers<'a>(&'a self, u: &'a [f64], x: &'a [f64]) -> Numbers<'a> {
        Numbers { functions: &self.spec.functions, parameters: self.parameters, u, x, arguments: &[] }
    }
}

impl Patch for Instance<'_> {
    fn dimension(&self) -> usize {
        self.component.coordinates.len()
    }

    fn ambient(&self) -> usize {
        self.component.chart.len()
    }

    fn bounds(&self, coordinate: usize, u: &[f64]) -> [f64; 2] {
        let coordinate = &self.component.coordinates[coordinate];
        [(&coordinate.lower, f64::NEG_INFINITY), (&coordinate.upper, f64::INFINITY)]
            .map(|(bound, open)| bound.as_ref().map_or(open, |bound| self.value(bound, u, &[])))
    }

    fn locate(&self, u: &[f64], x: &mut [f64]) -> f64 {
        for (x, expr) in x.iter_mut().zip(&self.component.chart) {
            *x = self.value(expr, u, &[]);
        }
        self.value(&self.component.density, u, x)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Numbers<'a> {
    pub functions: &'a [UserFunction],
    pub parameters: &'a [f64],
    pub u: &'a [f64],
    pub x: &'a [f64],
    pub arguments: &'a [f64],
}

impl Numbers<'_> {
    /// The form of `quotient` to use here.
    pub fn form<'q>(&mut self, quotient: &'q Removable) -> &'q Expr {
        if quotient.remoteness.interpret(self) < 1.0 { &quotient.near } else { &quotient.written }
    }
}

impl Interpretation for Numbers<'_> {
    type Value = f64;

    fn number(&mut self, value: &RBig) -> f64 {
        // Both parts of most numbers are exact in a double, and then one division rounds correctly.
        match (i32::try_from(value.numerator()), u32::try_from(value.denominator())) {
            (Ok(numerator), Ok(denominator)) => f64::from(numerator) / f64::from(denominator),
            _ => value.to_f64().value(),
        }
    }

    fn pi(&mut self) -> f64 {
        std::f64::consts::PI
    }

    fn variable(&mut self, variable: Variable) -> f64 {
        match variable {
            Variable::Parameter(i) => self.parameters[i],
            Variable::Coordinate(i) => self.u[i],
            Variable::Ambient(i) => self.x[i],
            Variable::Argument(i) => self.arguments[i],
        }
    }

    fn negate(&mut self, x: f64) -> f64 {
        -x
    }

    fn binary(&mut self, operator: Operator, x: f64, y: f64) -> f64 {
        match operator {
            Operator::Add => x + y,
            Operator::Subtract => x - y,
            Operator::Multiply => x * y,
            Operator::Divide => x / y,
            Operator::Power => x.powf(y),
            Operator::Min | Operator::Max if x.is_nan() || y.is_nan() => f64::NAN,
            Operator::Min => x.min(y),
            Operator::Max => x.max(y),
            // Adding zero turns −0 into 0, so that the cut belongs to the upper side.
            Operator::Atan2 => (x + 0.0).atan2(y),
        }
    }

    fn call(&mut self, function: Function, x: f64) -> f64 {
        function.value(x)
    }

    fn apply(&mut self, function: usize, arguments: Vec<f64>) -> f64 {
        self.functions[function].body.interpret(&mut Numbers { arguments: &arguments, ..*self })
    }

    fn removable(&mut self, quotient: &Removable) -> f64 {
        self.form(quotient).interpret(self)
    }
}

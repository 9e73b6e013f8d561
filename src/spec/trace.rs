//! Where an expression's value goes wrong, or stops being smooth.

use super::instance::Numbers;
use super::{Expr, Function, Instance, Interpretation, Kind, Operator, Span};

/// An operation that is not smooth where some quantity is zero: a root, a quotient, `abs`...
#[derive(Clone, Debug)]
pub struct Hazard {
    /// The operation's place in the file.
    pub span: Span,
    /// That quantity.
    pub margin: f64,
}

/// What the evaluation of some expressions met, in an order that depends on no coordinate.
#[derive(Default)]
pub struct Trace {
    pub hazards: Vec<Hazard>,
    /// The first operation whose result is not finite, with its operands.
    pub failure: Option<(Span, Vec<f64>)>,
}

impl Instance<'_> {
    /// Evaluates `exprs` at coordinates `u` and ambient position `x`, and records what happens.
    pub fn trace<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>, u: &[f64], x: &[f64]) -> Trace {
        let mut trace = Trace::default();
        for expr in exprs {
            trace.walk(expr, self.numbers(u, x));
        }
        trace
    }
}

impl Trace {
    fn walk(&mut self, expr: &Expr, mut numbers: Numbers) -> f64 {
        if let Kind::Removable(quotient) = &expr.kind {
            // The form that is not in use keeps its place among the hazards, but has none.
            let used = numbers.form(quotient);
            for form in [&quotient.near, &quotient.written] {
                let mut own = Self::default();
                own.walk(form, numbers);
                if !std::ptr::eq(form, used) {
                    own.hazards.iter_mut().for_each(|hazard| hazard.margin = 1.0);
                    own.failure = None;
                }
                self.hazards.extend(own.hazards);
                self.failure = self.failure.take().or(own.failure);
            }
            return used.interpret(&mut numbers);
        }
        let operands: Vec<f64> = expr.children().into_iter().map(|child| self.walk(child, numbers)).collect();
        let (value, margin) = match (&expr.kind, &operands[..]) {
            (Kind::Negate(_), &[x]) => (-x, None),
            (&Kind::Binary(operator, _, ref right), &[x, y]) => {
                let margin = match operator {
                    Operator::Divide => Some(y),
                    Operator::Power if y < 0.0 || y.fract() != 0.0 || right.varies() => Some(x),
                    Operator::Min | Operator::Max => Some(x - y),
                    // The distance from the cut.
                    Operator::Atan2 => Some(if y < 0.0 { x } else { x.hypot(y) }),
                    _ => None,
                };
                (numbers.binary(operator, x, y), margin)
            }
            (&Kind::Call(function, _), &[x]) => (function.value(x), margin(function, x)),
            (&Kind::Apply(function, _), arguments) => {
                (self.walk(&numbers.functions[function].body, Numbers { arguments, ..numbers }), None)
            }
            _ => (expr.interpret(&mut numbers), None),
        };
        self.hazards.extend(margin.map(|margin| Hazard { span: expr.span.clone(), margin }));
        if !value.is_finite() && self.failure.is_none() {
            self.failure = Some((expr.span.clone(), operands));
        }
        value
    }
}

fn margin(function: Function, x: f64) -> Option<f64> {
    match function {
        Function::Sqrt | Function::Log | Function::Abs | Function::Sign => Some(x),
        Function::Tan => Some(x.cos()),
        Function::Log1p => Some(1.0 + x),
        Function::Asin | Function::Acos | Function::Acosh | Function::Atanh => Some(1.0 - x * x),
        _ => None,
    }
}

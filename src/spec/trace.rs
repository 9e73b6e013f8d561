//! Where an expression's value goes wrong.

use super::instance::Numbers;
use super::{Expr, Instance, Interpretation, Kind, Span};

/// An operation whose result is not finite, with its operands.
type Failure = (Span, Vec<f64>);

impl Instance<'_> {
    /// The first failure in `exprs`, at coordinates `u` and ambient position `x`.
    pub fn failure<'e>(
        &self,
        exprs: impl IntoIterator<Item = &'e Expr>,
        u: &[f64],
        x: &[f64],
    ) -> Option<Failure> {
        exprs.into_iter().find_map(|expr| walk(expr, self.numbers(u, x)).err())
    }
}

fn walk(expr: &Expr, mut numbers: Numbers) -> Result<f64, Failure> {
    if let Kind::Removable(quotient) = &expr.kind {
        return walk(numbers.form(quotient), numbers);
    }
    let operands: Vec<f64> =
        expr.children().into_iter().map(|child| walk(child, numbers)).collect::<Result<_, _>>()?;
    let value = match (&expr.kind, &operands[..]) {
        (Kind::Negate(_), &[x]) => -x,
        (&Kind::Binary(operator, ..), &[x, y]) => numbers.binary(operator, x, y),
        (&Kind::Call(function, _), &[x]) => function.value(x),
        (&Kind::Apply(function, _), arguments) => {
            walk(&numbers.functions[function].body, Numbers { arguments, ..numbers })?
        }
        _ => expr.interpret(&mut numbers),
    };
    if value.is_finite() { Ok(value) } else { Err((expr.span.clone(), operands)) }
}

//! The functions that a spec can call by name, and the trees that those calls become.

use super::diagnostic::{Reading, fault};
use super::parser::Parsed;
use super::{Function, Operator, Span, suggest};

#[derive(Clone, Copy, Debug)]
pub(super) enum BuiltIn {
    Unary(Function),
    Binary(Operator),
    /// 1/f(x).
    Reciprocal(Function),
    Cotangent,
    /// The logarithm to this base.
    Logarithm(usize),
}

/// The names other than those of [`Function::ALL`].
const COMPOSED: [(BuiltIn, &str); 11] = [
    (BuiltIn::Unary(Function::Log), "ln"),
    (BuiltIn::Binary(Operator::Min), "min"),
    (BuiltIn::Binary(Operator::Max), "max"),
    (BuiltIn::Binary(Operator::Atan2), "atan2"),
    (BuiltIn::Binary(Operator::Power), "pow"),
    (BuiltIn::Reciprocal(Function::Cos), "sec"),
    (BuiltIn::Reciprocal(Function::Sin), "csc"),
    (BuiltIn::Reciprocal(Function::Cosh), "sech"),
    (BuiltIn::Cotangent, "cot"),
    (BuiltIn::Logarithm(10), "log10"),
    (BuiltIn::Logarithm(2), "log2"),
];

/// What to write for a function that other languages have.
const EQUIVALENTS: [(&str, &str); 9] = [
    ("csch", "1/sinh(x)"),
    ("coth", "1/tanh(x)"),
    ("sinc", "sin(x)/x"),
    ("cbrt", "sign(x)*abs(x)^(1/3)"),
    ("hypot", "sqrt(x^2 + y^2)"),
    ("exp2", "2^x"),
    ("sgn", "sign(x)"),
    ("heaviside", "(1 + sign(x))/2"),
    ("beta", "gamma(p)*gamma(q)/gamma(p + q)"),
];

fn all() -> impl Iterator<Item = (BuiltIn, &'static str)> {
    Function::ALL.into_iter().map(|(function, name)| (BuiltIn::Unary(function), name)).chain(COMPOSED)
}

impl BuiltIn {
    pub fn named(name: &str) -> Option<Self> {
        all().find(|&(_, known)| known == name).map(|(function, _)| function)
    }

    /// Whether a spec may take the name for itself. Papers have parameters called gamma, min or max.
    pub fn may_be_hidden(self) -> bool {
        !matches!(self, Self::Unary(function) if function <= Function::Sign)
    }

    /// The number of arguments, unless any from two on will do.
    pub fn arity(self) -> Option<usize> {
        match self {
            Self::Binary(Operator::Min | Operator::Max) => None,
            Self::Binary(_) => Some(2),
            _ => Some(1),
        }
    }

    /// The call that stands at `span`. It has as many `arguments` as it takes.
    pub fn applied(self, mut arguments: Vec<Parsed>, span: &Span) -> Reading<Parsed> {
        let x = arguments.remove(0);
        let over = |top: Parsed, bottom: Parsed| top.joined(Operator::Divide, bottom);
        let mut call = match self {
            Self::Unary(Function::Gamma) if x.expr.varies() => {
                fault(&x.expr.span, "the argument of `gamma` may use only numbers and parameters")
            }
            Self::Unary(function) => x.called(function, span),
            Self::Binary(operator) => arguments.into_iter().try_fold(x, |x, y| x.joined(operator, y)),
            Self::Reciprocal(function) => over(Parsed::integer(1, span)?, x.called(function, span)?),
            Self::Cotangent => over(x.clone().called(Function::Cos, span)?, x.called(Function::Sin, span)?),
            Self::Logarithm(base) => over(
                x.called(Function::Log, span)?,
                Parsed::integer(base, span)?.called(Function::Log, span)?,
            ),
        }?;
        call.expr.span = span.clone();
        Ok(call)
    }
}

/// The end of the message about the unknown function `name`, given the spec's `own`.
///
/// One letter often tells two functions apart, as in `sinc` and `sinh`. So a built-in one is offered
/// only for another spelling of its name, and never for a name that is merely close.
pub(super) fn advice(name: &str, own: Vec<&str>) -> String {
    let lower = name.to_lowercase();
    if let Some((_, equivalent)) = EQUIVALENTS.iter().find(|(known, _)| *known == lower) {
        return format!("; write {equivalent}");
    }
    let sorted = |word: &str| {
        let mut letters: Vec<char> = word.chars().collect();
        letters.sort_unstable();
        letters
    };
    let spelling = lower.replacen("arc", "a", 1).replace("imum", "");
    let is_swapped =
        |known: &str| strsim::osa_distance(known, &spelling) == 1 && sorted(known) == sorted(&spelling);
    if let Some((_, known)) = all().find(|&(_, known)| known == spelling || is_swapped(known)) {
        return format!("; did you mean `{known}`?");
    }
    let names: Vec<&str> = all().map(|(_, name)| name).collect();
    format!("{}; the built-in functions are {}", suggest(name, own).trim_end_matches('?'), names.join(", "))
}

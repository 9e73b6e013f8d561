//! Expressions written back in the spec's own language.

use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Component, Expr, Function, Interpretation, Operator, Spec, Variable};

#[doc(hidden)]
impl Spec {
    /// An expression of `component`, or one in the parameters alone, as text with the same meaning.
    pub fn text(&self, component: &Component, expr: &Expr) -> String {
        let locals = component.coordinates.iter().map(|coordinate| coordinate.name.as_str()).collect();
        expr.interpret(&mut Printer { spec: self, locals }).0
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

type Text = (String, Binding);

fn bracketed((text, binding): Text, least: Binding) -> String {
    if binding < least { format!("({text})") } else { text }
}

struct Printer<'a> {
    spec: &'a Spec,
    /// The coordinates, or a function's arguments.
    locals: Vec<&'a str>,
}

impl Interpretation for Printer<'_> {
    type Value = Text;

    fn number(&mut self, value: &RBig) -> Text {
        if *value < RBig::ZERO {
            let size = self.number(&-value);
            return self.negate(size);
        }
        let places = (0..=value.denominator().to_string().len() * 4)
            .find(|&places| (UBig::from(10u8).pow(places) % value.denominator()).is_zero());
        let Some(places) = places else { return (value.to_string(), Binding::Product) };
        let digits = (value * UBig::from(10u8).pow(places)).to_string();
        let mut digits = format!("{digits:0>width$}", width = places + 1);
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        (digits, Binding::Atom)
    }

    fn pi(&mut self) -> Text {
        ("pi".into(), Binding::Atom)
    }

    fn variable(&mut self, variable: Variable) -> Text {
        let name = match variable {
            Variable::Parameter(i) => self.spec.parameters[i].name.clone(),
            Variable::Coordinate(i) | Variable::Argument(i) => self.locals[i].to_owned(),
            Variable::Ambient(i) => format!("x{}", i + 1),
        };
        (name, Binding::Atom)
    }

    fn negate(&mut self, x: Text) -> Text {
        (format!("-{}", bracketed(x, Binding::Power)), Binding::Sign)
    }

    fn binary(&mut self, operator: Operator, x: Text, y: Text) -> Text {
        let (symbol, binding, left, right) = match operator {
            Operator::Add => (" + ", Binding::Sum, Binding::Sum, Binding::Product),
            Operator::Subtract => (" - ", Binding::Sum, Binding::Sum, Binding::Product),
            Operator::Multiply => ("*", Binding::Product, Binding::Product, Binding::Power),
            Operator::Divide => ("/", Binding::Product, Binding::Product, Binding::Power),
            Operator::Power => ("^", Binding::Power, Binding::Atom, Binding::Atom),
            Operator::Min | Operator::Max | Operator::Atan2 => {
                let name = format!("{operator:?}").to_lowercase();
                return (format!("{name}({}, {})", x.0, y.0), Binding::Atom);
            }
        };
        (bracketed(x, left) + symbol + &bracketed(y, right), binding)
    }

    fn call(&mut self, function: Function, x: Text) -> Text {
        (format!("{}({})", function.name(), x.0), Binding::Atom)
    }

    fn apply(&mut self, function: usize, arguments: Vec<Text>) -> Text {
        let arguments: Vec<String> = arguments.into_iter().map(|(text, _)| text).collect();
        (format!("{}({})", self.spec.functions[function].name, arguments.join(", ")), Binding::Atom)
    }
}

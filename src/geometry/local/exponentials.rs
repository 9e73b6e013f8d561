//! A density as factor·exp(exponent), so that it neither overflows nor underflows.
//!
//! Exponentials are drawn out through sums, products, quotients, powers and the spec's own functions.

use dashu_ratio::RBig;

use crate::spec::{Expr, Function, Interpretation, Kind, Operator, Spec};

/// A factor of the whole density goes into the exponent if its power is larger than this. Smaller
/// powers stay within the range of doubles for bases from 1e-9 to 1e9.
const LARGE_POWER: f64 = 32.0;

/// What a meaning has to offer for exponentials to be drawn out.
pub trait Exponentials: Interpretation<Value: Clone> {
    /// The value of `expr` in the body of a function with these arguments.
    fn in_body(&mut self, expr: &Expr, arguments: &[Self::Value]) -> Self::Value;

    /// The sum of two terms, each a factor and an exponent, with an exponent that is near the larger one.
    fn add_terms(&mut self, first: [Self::Value; 2], second: [Self::Value; 2]) -> [Self::Value; 2];
}

/// The factor and the exponent of `density`.
pub fn split_exponentials<I: Exponentials>(
    spec: &Spec,
    density: &Expr,
    meaning: &mut I,
) -> (I::Value, I::Value) {
    let mut splitter = Splitter { spec, meaning, arguments: Vec::new(), is_in_sum: false, opens_sums: true };
    let Split { factor, exponent } = splitter.split(density);
    (factor, exponent.unwrap_or_else(|| meaning.number(&RBig::ZERO)))
}

/// A function with the sign and the zeros of `density`. Sums stay as they are written, which enclosures
/// bound best.
pub fn without_exponentials<I: Exponentials>(spec: &Spec, density: &Expr, meaning: &mut I) -> I::Value {
    let mut splitter = Splitter { spec, meaning, arguments: Vec::new(), is_in_sum: true, opens_sums: false };
    splitter.split(density).factor
}

/// `factor`·exp(`exponent`).
struct Split<V> {
    factor: V,
    exponent: Option<V>,
}

struct Splitter<'a, I: Exponentials> {
    spec: &'a Spec,
    meaning: &'a mut I,
    arguments: Vec<I::Value>,
    /// A term may vanish where the density does not, so no logarithm is taken of one.
    is_in_sum: bool,
    opens_sums: bool,
}

impl<I: Exponentials> Splitter<'_, I> {
    fn plain(&mut self, expr: &Expr) -> I::Value {
        self.meaning.in_body(expr, &self.arguments)
    }

    fn exponential(&mut self, exponent: I::Value) -> Split<I::Value> {
        Split { factor: self.meaning.number(&RBig::ONE), exponent: Some(exponent) }
    }

    fn split(&mut self, expr: &Expr) -> Split<I::Value> {
        match &expr.kind {
            Kind::Call(Function::Exp, x) => {
                let x = self.plain(x);
                self.exponential(x)
            }
            Kind::Call(function @ (Function::Cosh | Function::Sinh), x) if self.opens_sums => {
                self.hyperbolic(*function, x)
            }
            Kind::Call(Function::Sqrt, x) => {
                let (x, half) = (self.split(x), self.meaning.number(&(RBig::ONE / RBig::from(2))));
                let exponent = x.exponent.map(|x| self.meaning.binary(Operator::Multiply, half, x));
                Split { factor: self.meaning.call(Function::Sqrt, x.factor), exponent }
            }
            Kind::Call(Function::Abs, x) => {
                let x = self.split(x);
                Split { factor: self.meaning.call(Function::Abs, x.factor), ..x }
            }
            Kind::Negate(x) => {
                let x = self.split(x);
                Split { factor: self.meaning.negate(x.factor), ..x }
            }
            Kind::Binary(operator @ (Operator::Add | Operator::Subtract), x, y) if self.opens_sums => {
                let outer = std::mem::replace(&mut self.is_in_sum, true);
                let (x, y) = (self.split(x), self.split(y));
                self.is_in_sum = outer;
                self.sum(*operator, x, y)
            }
            Kind::Binary(operator @ (Operator::Multiply | Operator::Divide), x, y) => {
                let (x, y) = (self.split(x), self.split(y));
                self.product(*operator, x, y)
            }
            Kind::Binary(Operator::Power, base, power) => self.power(base, power),
            Kind::Apply(function, arguments) => {
                let arguments = arguments.iter().map(|x| self.plain(x)).collect();
                let outer = std::mem::replace(&mut self.arguments, arguments);
                let body = self.split(&self.spec.functions[*function].body);
                self.arguments = outer;
                body
            }
            _ => Split { factor: self.plain(expr), exponent: None },
        }
    }

    fn sum(&mut self, operator: Operator, x: Split<I::Value>, y: Split<I::Value>) -> Split<I::Value> {
        if x.exponent.is_none() && y.exponent.is_none() {
            return Split { factor: self.meaning.binary(operator, x.factor, y.factor), exponent: None };
        }
        let [a, b] = [x.exponent, y.exponent].map(|e| e.unwrap_or_else(|| self.meaning.number(&RBig::ZERO)));
        let second = if operator == Operator::Subtract { self.meaning.negate(y.factor) } else { y.factor };
        let [factor, exponent] = self.meaning.add_terms([x.factor, a], [second, b]);
        Split { factor, exponent: Some(exponent) }
    }

    fn product(&mut self, operator: Operator, x: Split<I::Value>, y: Split<I::Value>) -> Split<I::Value> {
        let below = y.exponent.map(|e| if operator == Operator::Divide { self.meaning.negate(e) } else { e });
        let exponent = match (x.exponent, below) {
            (Some(a), Some(b)) => Some(self.meaning.binary(Operator::Add, a, b)),
            (a, b) => a.or(b),
        };
        Split { factor: self.meaning.binary(operator, x.factor, y.factor), exponent }
    }

    /// cosh x is (eˣ + e⁻ˣ)/2, and sinh x is that times tanh x, which does not cancel near zero.
    fn hyperbolic(&mut self, function: Function, x: &Expr) -> Split<I::Value> {
        let (x, two) = (self.plain(x), self.meaning.number(&RBig::from(2)));
        let negated = self.meaning.negate(x.clone());
        let (rising, falling) = (self.exponential(x.clone()), self.exponential(negated));
        let Split { factor, exponent } = self.sum(Operator::Add, rising, falling);
        let mut factor = self.meaning.binary(Operator::Divide, factor, two);
        if function == Function::Sinh {
            let tanh = self.meaning.call(Function::Tanh, x);
            factor = self.meaning.binary(Operator::Multiply, factor, tanh);
        }
        Split { factor, exponent }
    }

    fn power(&mut self, base: &Expr, power: &Expr) -> Split<I::Value> {
        let is_large = !self.is_in_sum && self.is_large(base, power);
        let (mut base, power) = (self.split(base), self.plain(power));
        if is_large {
            let size = self.meaning.call(Function::Abs, base.factor.clone());
            let log = self.meaning.call(Function::Log, size);
            let (log, sign) = (self.exponential(log), self.meaning.call(Function::Sign, base.factor));
            base = self.product(Operator::Multiply, Split { factor: sign, ..base }, log);
        }
        let exponent = base.exponent.map(|x| self.meaning.binary(Operator::Multiply, power.clone(), x));
        Split { factor: self.meaning.binary(Operator::Power, base.factor, power), exponent }
    }

    /// Whether a power may leave the range of doubles, as 2^(−u²) and u^500 do. It is judged at the
    /// spec's own parameters, and either answer gives the same function.
    fn is_large(&self, base: &Expr, power: &Expr) -> bool {
        if power.varies() {
            return !base.varies();
        }
        let values = self.spec.parameter_values();
        self.spec.instance(0, &values).value(power, &[], &[]).abs() > LARGE_POWER
    }
}

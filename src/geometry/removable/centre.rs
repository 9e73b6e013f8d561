//! Values and divided differences of expressions, about the place where one of their parts has a given value.
//!
//! The divided difference of e is Δe = (e(s) − e(s₀))/(s − s₀). Each rule below writes it exactly, and
//! without that subtraction. All that is not the part s is held fixed.

use rustc_hash::FxHashMap;

use super::build::{called, integer, is, minus, negated, node, over, plus, raised, times, whole_number};
use crate::algebra::Graph;
use crate::geometry::local::jets;
use crate::spec::{Expr, Function, Kind, Operator, Spec, Tail, Variable};

/// A divisor or a radicand stays within this share of its value at the centre, inverted.
const INVERSE_DRIFT: i64 = 2;
/// The highest whole power that is written out as a product.
const MAX_POWER: u64 = 16;

pub struct Centre<'a> {
    spec: &'a Spec,
    /// The part s, and its value s₀.
    variable: Expr,
    origin: Expr,
    /// What has to be below 1 in size, for the differences so far to hold.
    small: Vec<Expr>,
}

impl<'a> Centre<'a> {
    pub fn new(spec: &'a Spec, variable: Expr, origin: Expr) -> Self {
        Self { spec, variable, origin, small: Vec::new() }
    }

    /// What is below 1 where the differences so far hold.
    pub fn remoteness(self) -> Expr {
        self.small.into_iter().map(|x| raised(x, 2)).fold(integer(0), plus)
    }

    /// Whether `expr` is neither zero nor undefined at the centre.
    pub fn is_regular(&self, expr: &Expr) -> bool {
        self.value(expr).is_some_and(|value| !is(&value, 0))
    }

    /// `expr` at the centre, as a number if it is identically one. `None` if it divides by zero.
    pub fn value(&self, expr: &Expr) -> Option<Expr> {
        let value = replaced(expr, &|part| (*part == self.variable).then(|| self.origin.clone()));
        let (mut graph, mut numbers) = (Graph::default(), FxHashMap::default());
        let unknowns = as_coordinates(&value, &mut numbers);
        let (parameters, inputs) = (graph.parameters(self.spec.parameters.len()), graph.point(numbers.len()));
        let result = jets::value(&mut graph, self.spec, &parameters, &inputs, &unknowns);
        graph.fault().is_none().then(|| graph.constant(result).map_or(value, |x| node(Kind::Number(x))))
    }

    /// Δ`expr`, unless `expr` is not smooth at the centre, or no rule covers it. It is [`inlined`].
    pub fn difference(&mut self, expr: &Expr) -> Option<Expr> {
        if *expr == self.variable {
            return Some(integer(1));
        }
        if !self.occurs_in(expr) {
            return Some(integer(0));
        }
        match &expr.kind {
            Kind::Number(_) | Kind::Pi | Kind::Variable(_) => Some(integer(0)),
            Kind::Negate(x) => self.difference(x).map(negated),
            Kind::Binary(Operator::Add, x, y) => Some(plus(self.difference(x)?, self.difference(y)?)),
            Kind::Binary(Operator::Subtract, x, y) => Some(minus(self.difference(x)?, self.difference(y)?)),
            Kind::Binary(Operator::Multiply, x, y) => self.of_product(x, y),
            Kind::Binary(Operator::Divide, x, y) => {
                let (slope, drift) = (self.difference(x)?, self.relative_slope(y)?);
                Some(over(minus(slope, times(self.value(x)?, drift)), (**y).clone()))
            }
            Kind::Binary(Operator::Power, base, exponent) => self.of_power(expr, base, exponent),
            Kind::Binary(Operator::Min | Operator::Max | Operator::Atan2, ..) => None,
            Kind::Call(function, x) => self.of_call(*function, x),
            Kind::Removable(quotient) if is(&self.value(&quotient.remoteness)?, 0) => {
                self.require_small(quotient.remoteness.clone(), 1);
                self.difference(&quotient.near)
            }
            // The two forms have different parts, so only a variable means the same in both.
            Kind::Removable(quotient) if matches!(self.variable.kind, Kind::Variable(_)) => {
                self.difference(&quotient.written)
            }
            Kind::Tail(tail, x) if is(&self.value(x)?, 0) => {
                Some(times(self.difference(x)?, node(Kind::Tail(tail.next(), x.clone()))))
            }
            Kind::Removable(_) | Kind::Tail(..) | Kind::Apply(..) => None,
        }
    }

    fn occurs_in(&self, expr: &Expr) -> bool {
        // `value` replaces the part in every form of a quotient, so it is sought in all of them.
        let mut occurs = *expr == self.variable;
        expr.map(|child| {
            occurs = occurs || self.occurs_in(child);
            integer(0)
        });
        occurs
    }

    fn require_small(&mut self, x: Expr, inverse_reach: i64) {
        let scaled = times(integer(inverse_reach), x);
        if !is(&scaled, 0) && !self.small.contains(&scaled) {
            self.small.push(scaled);
        }
    }

    /// The change from the centre of what has this divided difference.
    fn change(&self, slope: &Expr) -> Expr {
        times(slope.clone(), minus(self.variable.clone(), self.origin.clone()))
    }

    /// Δx/x₀. Then x has to stay near x₀, which may itself vanish somewhere.
    fn relative_slope(&mut self, x: &Expr) -> Option<Expr> {
        let value = self.value(x).filter(|value| !is(value, 0))?;
        let slope = over(self.difference(x)?, value);
        self.require_small(self.change(&slope), INVERSE_DRIFT);
        Some(slope)
    }

    /// Δ(xy) = Δx·y + x₀·Δy. Where x₀ = 0, y may be anything.
    fn of_product(&mut self, x: &Expr, y: &Expr) -> Option<Expr> {
        let (x, y) = if self.value(y).is_some_and(|value| is(&value, 0)) { (y, x) } else { (x, y) };
        let (value, first) = (self.value(x)?, times(self.difference(x)?, y.clone()));
        if is(&value, 0) { Some(first) } else { Some(plus(first, times(value, self.difference(y)?))) }
    }

    fn of_power(&mut self, power: &Expr, base: &Expr, exponent: &Expr) -> Option<Expr> {
        match whole_number(exponent) {
            Some(0) => Some(integer(0)),
            Some(n @ ..0) => self.difference(&over(integer(1), raised(base.clone(), n.unsigned_abs()))),
            // Δxⁿ = Δx·(xⁿ⁻¹ + x₀xⁿ⁻² + …).
            Some(n) if n.unsigned_abs() <= MAX_POWER => {
                let (value, last) = (self.value(base)?, n.unsigned_abs() - 1);
                let terms =
                    (0..=last).map(|k| times(raised(value.clone(), k), raised(base.clone(), last - k)));
                Some(times(self.difference(base)?, terms.fold(integer(0), plus)))
            }
            // xᵖ is its value at the centre times exp(p log x − p₀ log x₀).
            _ => {
                let mut slope = times(exponent.clone(), self.of_logarithm(base)?);
                if self.occurs_in(exponent) {
                    let logarithm = called(Function::Log, self.value(base)?);
                    slope = plus(slope, times(self.difference(exponent)?, logarithm));
                }
                Some(times(self.value(power)?, self.along(Function::Exp, &slope)?))
            }
        }
    }

    fn of_logarithm(&mut self, x: &Expr) -> Option<Expr> {
        let slope = self.relative_slope(x)?;
        self.along(Function::Log1p, &slope)
    }

    /// Δf(h), for the h that vanishes at the centre and has Δh = `slope`.
    fn along(&mut self, function: Function, slope: &Expr) -> Option<Expr> {
        let (tail, change) = (Tail::of(function)?, self.change(slope));
        self.require_small(change.clone(), tail.inverse_reach());
        Some(times(slope.clone(), node(Kind::Tail(tail, Box::new(change)))))
    }

    fn of_call(&mut self, function: Function, x: &Expr) -> Option<Expr> {
        use Function::*;
        let of_x = |function| called(function, x.clone());
        match function {
            Log => self.of_logarithm(x),
            Log1p => self.of_logarithm(&plus(integer(1), x.clone())),
            Tan => self.difference(&over(of_x(Sin), of_x(Cos))),
            Tanh => self.difference(&over(of_x(Sinh), of_x(Cosh))),
            Sqrt => {
                let (slope, value) = (self.relative_slope(x)?, self.value(x)?);
                Some(over(times(slope, value), plus(of_x(Sqrt), self.value(&of_x(Sqrt))?)))
            }
            Exp | Expm1 => {
                let slope = self.difference(x)?;
                Some(times(self.value(&of_x(Exp))?, self.along(Exp, &slope)?))
            }
            // f(x₀ + h) = f(x₀)·cos h + f′(x₀)·sin h, or the same with cosh and sinh.
            Sin | Cos | Sinh | Cosh => {
                let [odd, even] = if matches!(function, Sin | Cos) { [Sin, Cos] } else { [Sinh, Cosh] };
                let partner = self.value(&of_x(if function == odd { even } else { odd }))?;
                let derivative = if function == Cos { negated(partner) } else { partner };
                let slope = self.difference(x)?;
                let from_even = times(self.value(&of_x(function))?, self.along(even, &slope)?);
                Some(plus(from_even, times(derivative, self.along(odd, &slope)?)))
            }
            _ if is(&self.value(x)?, 0) => {
                let slope = self.difference(x)?;
                let factor =
                    if function == Erf { over(integer(2), called(Sqrt, node(Kind::Pi))) } else { integer(1) };
                Some(times(factor, self.along(function, &slope)?))
            }
            _ => None,
        }
    }
}

/// `expr` with the entries of `[functions]` written out.
pub fn inlined(spec: &Spec, expr: &Expr) -> Expr {
    let Kind::Apply(function, arguments) = &expr.kind else { return expr.map(|child| inlined(spec, child)) };
    let argument = |part: &Expr| match part.kind {
        Kind::Variable(Variable::Argument(i)) => Some(inlined(spec, &arguments[i])),
        _ => None,
    };
    replaced(&inlined(spec, &spec.functions[*function].body), &argument)
}

/// `expr` with each largest part replaced for which `replacement` has something.
fn replaced(expr: &Expr, replacement: &dyn Fn(&Expr) -> Option<Expr>) -> Expr {
    replacement(expr).unwrap_or_else(|| expr.map(|child| replaced(child, replacement)))
}

/// `expr` with each variable other than a parameter as a coordinate, numbered as they are met.
fn as_coordinates(expr: &Expr, numbers: &mut FxHashMap<Variable, usize>) -> Expr {
    match expr.kind {
        Kind::Variable(variable) if expr.varies() => {
            let next = numbers.len();
            node(Kind::Variable(Variable::Coordinate(*numbers.entry(variable).or_insert(next))))
        }
        _ => expr.map(|child| as_coordinates(child, numbers)),
    }
}

//! A component's chart, bounds and density on a tape, differentiated in forward mode.

use std::iter::zip;

use dashu_ratio::RBig;

use super::tape::{ONE, Tape, ZERO};
use super::taylor::{Taylor, steady};
use crate::spec::{
    BaseMeasure, Expr, Function, Instance, Interpretation, Kind, Operator, Removable, Variable,
};

/// A series with its partial derivatives in the coordinates.
#[derive(Clone)]
pub struct Dual {
    pub value: Taylor,
    pub slopes: Vec<Taylor>,
}

/// Evaluates a component's expressions at one point of its chart.
pub struct Walk<'a> {
    tape: &'a mut Tape,
    instance: Instance<'a>,
    length: usize,
    u: Vec<Dual>,
    /// The point of the support.
    pub x: Vec<Dual>,
    arguments: Vec<Dual>,
}

impl<'a> Walk<'a> {
    /// At the coordinates `u`, which are series of `length` coefficients.
    pub fn new(tape: &'a mut Tape, instance: Instance<'a>, u: &[Taylor], length: usize) -> Self {
        let unit = |i: usize| (0..u.len()).map(|j| steady(if i == j { ONE } else { ZERO }, length)).collect();
        let u = u.iter().enumerate().map(|(i, u)| Dual { value: u.clone(), slopes: unit(i) }).collect();
        let mut walk = Self { tape, instance, length, u, x: Vec::new(), arguments: Vec::new() };
        walk.x = instance.component.chart.iter().map(|expr| expr.interpret(&mut walk)).collect();
        walk
    }

    /// The slacks of these faces of the component and then of its equalities, at this position.
    pub fn gaps(&mut self, faces: &[usize]) -> Vec<Dual> {
        let component = self.instance.component;
        let held = faces.iter().map(|&face| &component.faces[face]).chain(&component.equalities);
        held.map(|constraint| constraint.slack.interpret(self)).collect()
    }

    /// The mass per unit of du, before any normalisation, divided by exp(`log_unit`).
    pub fn mass(&mut self, log_unit: f64) -> Taylor {
        let ((factor, exponent), volume) = (self.density(log_unit), self.volume());
        let exponential = self.tape.applied(Function::Exp, &exponent);
        let density = self.tape.times(&factor, &exponential);
        self.tape.times(&density, &volume)
    }

    /// The density divided by exp(`log_unit`), as a factor and the exponent of another.
    pub fn density(&mut self, log_unit: f64) -> (Taylor, Taylor) {
        let component = self.instance.component;
        let (mut density, mut exponent) =
            (steady(ONE, self.length), self.tape.number(-log_unit, self.length));
        for (factor, power) in factors(&component.density, 1.0) {
            if let Kind::Call(Function::Exp, argument) = &factor.kind {
                let argument = argument.interpret(self).value;
                exponent = self.tape.plus(&exponent, power, &argument);
            } else {
                let factor = factor.interpret(self).value;
                let factor = self.tape.raised(&factor, power);
                density = self.tape.times(&density, &factor);
            }
        }
        (density, exponent)
    }

    /// What the density is taken against, per unit of du, or of δ(F) du where there are equalities F = 0.
    ///
    /// By the coarea formula its square is det g · det(DF g⁻¹ DFᵀ) for the chart's metric g. Up to its sign, that
    /// is the determinant of g with DF as a border.
    pub fn volume(&mut self) -> Taylor {
        if self.instance.component.measure == BaseMeasure::Coordinates {
            return steady(ONE, self.length);
        }
        let tangent = |i: usize| self.x.iter().map(|x| x.slopes[i].clone()).collect();
        let tangents: Vec<Vec<Taylor>> = (0..self.u.len()).map(tangent).collect();
        let row = |a: &Vec<Taylor>| tangents.iter().map(|b| self.tape.inner(a, b, self.length)).collect();
        let metric: Vec<Vec<Taylor>> = tangents.iter().map(row).collect();

        let equalities = self.gaps(&[]);
        let corner = vec![vec![ZERO; self.length]; equalities.len()];
        let mut bordered: Vec<Vec<Taylor>> =
            equalities.iter().map(|equality| [&corner[..], &equality.slopes].concat()).collect();
        for (i, row) in metric.into_iter().enumerate() {
            bordered.push(equalities.iter().map(|equality| equality.slopes[i].clone()).chain(row).collect());
        }
        let determinant = self.tape.determinant(bordered, self.length);
        let determinant = self.tape.scaled((-1f64).powi(equalities.len() as i32), &determinant);
        self.tape.raised(&determinant, 0.5)
    }

    fn constant(&mut self, value: f64) -> Dual {
        let slopes = vec![vec![ZERO; self.length]; self.u.len()];
        Dual { value: self.tape.number(value, self.length), slopes }
    }

    fn chain(&mut self, value: Taylor, slope: &Taylor, x: &Dual) -> Dual {
        Dual { value, slopes: x.slopes.iter().map(|inner| self.tape.times(slope, inner)).collect() }
    }

    fn raised(&mut self, x: &Dual, exponent: f64) -> Dual {
        let (value, slope) =
            (self.tape.raised(&x.value, exponent), self.tape.power_slope(&x.value, exponent));
        self.chain(value, &slope, x)
    }

    fn sum(&mut self, x: &Dual, factor: f64, y: &Dual) -> Dual {
        let slopes = x.slopes.iter().zip(&y.slopes).map(|(x, y)| self.tape.plus(x, factor, y)).collect();
        Dual { value: self.tape.plus(&x.value, factor, &y.value), slopes }
    }

    fn product(&mut self, x: &Dual, y: &Dual) -> Dual {
        let value = self.tape.times(&x.value, &y.value);
        let (left, right) =
            (self.chain(value, &x.value, y), self.chain(vec![ZERO; self.length], &y.value, x));
        self.sum(&left, 1.0, &right)
    }
}

/// The logarithm of the density's exponential factors at a point, where they may well underflow.
pub fn density_exponent(instance: Instance, u: &[f64], x: &[f64]) -> f64 {
    let logarithm = |(factor, power): (&Expr, f64)| match &factor.kind {
        Kind::Call(Function::Exp, argument) => power * instance.value(argument, u, x),
        _ => 0.0,
    };
    factors(&instance.component.density, 1.0).into_iter().map(logarithm).sum()
}

/// The factors of a product or a quotient, each with its power, ±1.
fn factors(expr: &Expr, power: f64) -> Vec<(&Expr, f64)> {
    match &expr.kind {
        Kind::Binary(Operator::Multiply, x, y) => [factors(x, power), factors(y, power)].concat(),
        Kind::Binary(Operator::Divide, x, y) => [factors(x, power), factors(y, -power)].concat(),
        _ => vec![(expr, power)],
    }
}

impl Interpretation for Walk<'_> {
    type Value = Dual;

    fn number(&mut self, value: &RBig) -> Dual {
        self.constant(value.to_f64().value())
    }

    fn pi(&mut self) -> Dual {
        self.constant(std::f64::consts::PI)
    }

    fn variable(&mut self, variable: Variable) -> Dual {
        match variable {
            Variable::Parameter(i) => self.constant(self.instance.parameters[i]),
            Variable::Coordinate(i) => self.u[i].clone(),
            Variable::Ambient(i) => self.x[i].clone(),
            Variable::Argument(i) => self.arguments[i].clone(),
        }
    }

    fn negate(&mut self, x: Dual) -> Dual {
        let zero = self.constant(0.0);
        self.sum(&zero, -1.0, &x)
    }

    fn binary(&mut self, operator: Operator, x: Dual, y: Dual) -> Dual {
        let is_steady = y.slopes.iter().flatten().all(|&slot| slot == ZERO);
        match (operator, self.tape.value(y.value[0]).filter(|_| is_steady)) {
            (Operator::Add, _) => self.sum(&x, 1.0, &y),
            (Operator::Subtract, _) => self.sum(&x, -1.0, &y),
            (Operator::Multiply, _) => self.product(&x, &y),
            (Operator::Divide, _) => {
                let inverse = self.raised(&y, -1.0);
                self.product(&x, &inverse)
            }
            (Operator::Min | Operator::Max, _) => {
                let (gap, total) = (self.sum(&x, -1.0, &y), self.sum(&x, 1.0, &y));
                let (gap, half) = (self.call(Function::Abs, gap), self.constant(0.5));
                let twice = self.sum(&total, if operator == Operator::Min { -1.0 } else { 1.0 }, &gap);
                self.product(&half, &twice)
            }
            (Operator::Atan2, _) => {
                let [first, second] = [&x, &y].map(|leg| self.product(leg, leg));
                let square = self.sum(&first, 1.0, &second);
                let radius = self.call(Function::Sqrt, square);
                let run = self.sum(&radius, 1.0, &y);
                let slope = self.binary(Operator::Divide, x, run);
                let half = self.call(Function::Atan, slope);
                self.sum(&half, 1.0, &half)
            }
            (Operator::Power, Some(exponent)) => self.raised(&x, exponent),
            (Operator::Power, None) => {
                let logarithm = self.call(Function::Log, x);
                let product = self.product(&logarithm, &y);
                self.call(Function::Exp, product)
            }
        }
    }

    fn call(&mut self, function: Function, x: Dual) -> Dual {
        let (value, slope) = (self.tape.applied(function, &x.value), self.tape.slope(function, &x.value));
        self.chain(value, &slope, &x)
    }

    fn removable(&mut self, quotient: &Removable) -> Dual {
        let remoteness = quotient.remoteness.interpret(self).value[0];
        let (near, written) = (quotient.near.interpret(self), quotient.written.interpret(self));
        let mut either = |(near, written): (&Taylor, &Taylor)| -> Taylor {
            zip(near, written).map(|(&near, &written)| self.tape.either(remoteness, near, written)).collect()
        };
        let slopes = zip(&near.slopes, &written.slopes).map(&mut either).collect();
        Dual { value: either((&near.value, &written.value)), slopes }
    }

    fn derivatives(&self) -> usize {
        self.length
    }

    fn apply(&mut self, function: usize, arguments: Vec<Dual>) -> Dual {
        let outer = std::mem::replace(&mut self.arguments, arguments);
        let value = self.instance.spec.functions[function].body.interpret(self);
        self.arguments = outer;
        value
    }
}

//! Taylor series of a spec's expressions, by series arithmetic.

use std::collections::BTreeSet;

use dashu_ratio::RBig;

use super::derivatives::derivative;
use super::exponentials::Exponentials;
use crate::algebra::{Analytic, Choice, Monomial, Series, Substitution};
use crate::spec::{Expr, Function, Interpretation, Operator, Removable, Spec, Variable};

/// Gives each expression its Taylor series through degree `top`, from those of its variables.
pub struct Jets<'a, R: Analytic> {
    pub ring: &'a mut R,
    pub spec: &'a Spec,
    pub top: usize,
    pub parameters: &'a [R::Element],
    pub coordinates: &'a [Series<R::Element>],
    pub ambient: &'a [Series<R::Element>],
    pub arguments: &'a [Series<R::Element>],
}

type Jet<R> = Series<<R as crate::algebra::Ring>::Element>;

impl<'a, R: Analytic> Jets<'a, R> {
    pub fn new(
        ring: &'a mut R,
        spec: &'a Spec,
        parameters: &'a [R::Element],
        coordinates: &'a [Jet<R>],
        top: usize,
    ) -> Self {
        Self { ring, spec, top, parameters, coordinates, ambient: &[], arguments: &[] }
    }

    fn constant(&mut self, value: R::Element) -> Jet<R> {
        Series::constant(self.ring, value, self.top)
    }

    fn divide(&mut self, x: &Jet<R>, y: &Jet<R>) -> Jet<R> {
        let (inverse, unit) = normalised(self.ring, y);
        x.scale(self.ring, &inverse).divide(self.ring, &unit)
    }

    fn integer_power(&mut self, x: &Jet<R>, exponent: u64) -> Jet<R> {
        if exponent == 0 {
            return Series::one(self.ring, self.top);
        }
        let half = self.integer_power(x, exponent / 2);
        let square = half.mul(self.ring, &half);
        if exponent % 2 == 1 { square.mul(self.ring, x) } else { square }
    }

    fn power(&mut self, x: &Jet<R>, exponent: &Jet<R>) -> Jet<R> {
        if !is_constant(exponent) {
            let log = self.call(Function::Log, x.clone());
            let product = log.mul(self.ring, exponent);
            return self.call(Function::Exp, product);
        }
        let exponent = exponent.value(self.ring);
        let (base, count) = match self.ring.halves(&exponent) {
            Some(halves) if halves % 2 == 0 => (x.clone(), halves / 2),
            Some(halves) => (self.call(Function::Sqrt, x.clone()), halves),
            None => {
                let base = x.value(self.ring);
                let value = self.ring.power(&base, &exponent);
                return self.binomial(x, &exponent, &value);
            }
        };
        let power = self.integer_power(&base, count.unsigned_abs());
        let one = Series::one(self.ring, self.top);
        if count < 0 { self.divide(&one, &power) } else { power }
    }

    /// x^exponent, which has the given `value` at the origin.
    fn binomial(&mut self, x: &Jet<R>, exponent: &R::Element, value: &R::Element) -> Jet<R> {
        if is_constant(x) {
            return self.constant(value.clone());
        }
        let log = normalised(self.ring, x).1.log(self.ring);
        log.scale(self.ring, exponent).exp(self.ring).scale(self.ring, value)
    }

    /// x/|x|, which is undefined at a kink, where there is no Taylor series.
    fn sign(&mut self, x: &R::Element) -> R::Element {
        let size = self.ring.call(Function::Abs, x);
        self.ring.quotient(x, &size)
    }

    /// Each coefficient from `first` where `test` is positive, and from `second` elsewhere.
    fn choose(&mut self, choice: Choice, test: &R::Element, first: &Jet<R>, second: &Jet<R>) -> Jet<R> {
        let monomials: BTreeSet<&Monomial> =
            first.terms().chain(second.terms()).map(|term| &term.0).collect();
        let mut terms = Vec::new();
        for monomial in monomials {
            let [x, y] = [first, second].map(|jet| jet.coefficient(self.ring, monomial.degree(), monomial));
            terms.push((monomial.clone(), self.ring.choose(choice, test, &x, &y)));
        }
        Series::taylor(self.ring, terms, self.top)
    }

    /// The angle of (x, y): that at the origin, plus the angle through which the point then turns.
    fn angle(&mut self, y: &Jet<R>, x: &Jet<R>) -> Jet<R> {
        let (x0, y0) = (x.value(self.ring), y.value(self.ring));
        let value = self.ring.atan2(&y0, &x0);
        if is_constant(x) && is_constant(y) {
            return self.constant(value);
        }
        let minus_y0 = self.ring.neg(&y0);
        let cross = Series::combination(self.ring, [(&x0, y), (&minus_y0, x)], self.top);
        let dot = Series::combination(self.ring, [(&x0, x), (&y0, y)], self.top);
        let slope = self.divide(&cross, &dot);
        let turn = self.call(Function::Atan, slope);
        self.constant(value).add(self.ring, &turn)
    }

    /// The Taylor series about `x0`, in one variable, of a trigonometric function or its kin.
    fn univariate(&mut self, function: Function, x0: &R::Element) -> Jet<R> {
        use Function::*;
        let value = self.ring.call(function, x0);
        let start = self.constant(value.clone());
        match function {
            // The derivative is in terms of the value, and each integration gains a degree.
            Tan | Tanh => {
                let mut y = start.clone();
                for _ in 0..self.top {
                    let slope = derivative(self, function, &start, &y);
                    y = self.integral(&start, &slope);
                }
                y
            }
            // y'' = ±y.
            Sin | Cos | Sinh | Cosh => {
                let x = self.constant(x0.clone());
                let mut coefficients = vec![value, derivative(self, function, &x, &start).value(self.ring)];
                let sign = if matches!(function, Sinh | Cosh) { 1 } else { -1 };
                for n in 2..=self.top {
                    let share = self.ring.fraction(sign, (n * (n - 1)) as i64);
                    coefficients.push(self.ring.mul(&share, &coefficients[n - 2]));
                }
                let powers = (0..).map(|n| Monomial::from_iter(vec![0; n]));
                Series::taylor(self.ring, powers.zip(coefficients), self.top)
            }
            // The derivative is in terms of the argument.
            _ => {
                let (one, step) =
                    (Series::one(self.ring, self.top), Series::variable(self.ring, 0, self.top));
                let x = step.add_multiple(self.ring, x0, &one);
                let slope = derivative(self, function, &x, &start);
                self.integral(&start, &slope)
            }
        }
    }

    /// The series in one variable with the value of `start` and the derivative `slope`.
    fn integral(&mut self, start: &Jet<R>, slope: &Jet<R>) -> Jet<R> {
        let mut terms = start.grades[0].clone();
        for (monomial, coefficient) in slope.terms() {
            let share = self.ring.fraction(1, monomial.degree() as i64 + 1);
            terms.push((monomial.times(&Monomial::variable(0)), self.ring.mul(&share, coefficient)));
        }
        Series::taylor(self.ring, terms, self.top)
    }
}

fn is_constant<E>(x: &Series<E>) -> bool {
    x.grades[1..].iter().all(Vec::is_empty)
}

/// A Taylor series without its value at the origin.
pub fn increment<E: Clone>(x: &Series<E>) -> Series<E> {
    x.filtered(|monomial| monomial.degree() > 0)
}

/// 1/x(0), and x/x(0).
pub fn normalised<R: Analytic>(ring: &mut R, x: &Jet<R>) -> (R::Element, Jet<R>) {
    let value = x.value(ring);
    let inverse = ring.recip(&value);
    let unit = Series::one(ring, x.top());
    let unit = unit.add_multiple(ring, &inverse, &increment(x));
    (inverse, unit)
}

/// The value of an expression in the parameters and the given coordinates.
pub fn value<R: Analytic>(
    ring: &mut R,
    spec: &Spec,
    parameters: &[R::Element],
    coordinates: &[R::Element],
    expr: &Expr,
) -> R::Element {
    let coordinates: Vec<_> = coordinates.iter().map(|u| Series::constant(ring, u.clone(), 0)).collect();
    expr.interpret(&mut Jets::new(ring, spec, parameters, &coordinates, 0)).value(ring)
}

impl<R: Analytic> Exponentials for Jets<'_, R> {
    fn in_body(&mut self, expr: &Expr, arguments: &[Jet<R>]) -> Jet<R> {
        let plain = Jets::new(self.ring, self.spec, self.parameters, self.coordinates, self.top);
        expr.interpret(&mut Jets { ambient: self.ambient, arguments, ..plain })
    }

    /// A Taylor series is about one point, so a constant serves.
    fn add_terms(&mut self, first: [Jet<R>; 2], second: [Jet<R>; 2]) -> [Jet<R>; 2] {
        let (a, b) = (first[1].value(self.ring), second[1].value(self.ring));
        let common = self.ring.log_sum(&a, &b);
        let common = self.constant(common);
        let [first, second] = [first, second].map(|[factor, exponent]| {
            let rest = exponent.sub(self.ring, &common);
            self.call(Function::Exp, rest).mul(self.ring, &factor)
        });
        [first.add(self.ring, &second), common]
    }
}

impl<R: Analytic> Interpretation for Jets<'_, R> {
    type Value = Jet<R>;

    fn number(&mut self, value: &RBig) -> Jet<R> {
        let value = self.ring.rational(value);
        self.constant(value)
    }

    fn pi(&mut self) -> Jet<R> {
        let pi = self.ring.pi();
        self.constant(pi)
    }

    fn variable(&mut self, variable: Variable) -> Jet<R> {
        match variable {
            Variable::Parameter(i) => self.constant(self.parameters[i].clone()),
            Variable::Coordinate(i) => self.coordinates[i].resized(self.top),
            Variable::Ambient(i) => self.ambient[i].resized(self.top),
            Variable::Argument(i) => self.arguments[i].clone(),
        }
    }

    fn negate(&mut self, x: Jet<R>) -> Jet<R> {
        Series::zero(self.top).sub(self.ring, &x)
    }

    fn binary(&mut self, operator: Operator, x: Jet<R>, y: Jet<R>) -> Jet<R> {
        match operator {
            Operator::Add => x.add(self.ring, &y),
            Operator::Subtract => x.sub(self.ring, &y),
            Operator::Multiply => x.mul(self.ring, &y),
            Operator::Divide => self.divide(&x, &y),
            Operator::Power => self.power(&x, &y),
            Operator::Min | Operator::Max => {
                let lead =
                    if operator == Operator::Min { y.sub(self.ring, &x) } else { x.sub(self.ring, &y) };
                let lead = lead.value(self.ring);
                let chosen = self.choose(Choice::Pieces, &lead, &x, &y);
                if is_constant(&chosen) {
                    return chosen;
                }
                // The sign's square is 1, but undefined at a tie, where there is no Taylor series.
                let sign = self.sign(&lead);
                let (unit, value) = (self.ring.mul(&sign, &sign), chosen.value(self.ring));
                self.constant(value).add_multiple(self.ring, &unit, &increment(&chosen))
            }
            Operator::Atan2 => self.angle(&x, &y),
        }
    }

    fn call(&mut self, function: Function, x: Jet<R>) -> Jet<R> {
        let x0 = x.value(self.ring);
        let value = self.ring.call(function, &x0);
        match function {
            _ if is_constant(&x) => self.constant(value),
            Function::Exp => x.exp(self.ring).scale(self.ring, &value),
            Function::Expm1 | Function::Log1p => {
                let (plain, shift) =
                    if function == Function::Expm1 { (Function::Exp, 0) } else { (Function::Log, 1) };
                let shift = self.number(&RBig::from(shift));
                let argument = x.add(self.ring, &shift);
                let change = increment(&self.call(plain, argument));
                self.constant(value).add(self.ring, &change)
            }
            Function::Log => {
                let log = normalised(self.ring, &x).1.log(self.ring);
                self.constant(value).add(self.ring, &log)
            }
            Function::Sqrt => {
                let half = self.ring.fraction(1, 2);
                self.binomial(&x, &half, &value)
            }
            Function::Abs | Function::Sign => {
                let sign = self.sign(&x0);
                if function == Function::Sign {
                    return self.constant(sign);
                }
                self.constant(value).add_multiple(self.ring, &sign, &increment(&x))
            }
            _ => {
                let outer = self.univariate(function, &x0);
                Substitution::new(vec![increment(&x)], self.top).apply(self.ring, outer.terms())
            }
        }
    }

    fn removable(&mut self, quotient: &Removable) -> Jet<R> {
        let (remoteness, one) = (quotient.remoteness.interpret(self).value(self.ring), self.ring.integer(1));
        let margin = self.ring.sub(&one, &remoteness);
        let near = quotient.near.interpret(self);
        // On a face through the singularity, the written form would divide by zero.
        if self.ring.as_rational(&margin).is_some_and(|margin| margin > RBig::ZERO) {
            return near;
        }
        let written = quotient.written.interpret(self);
        self.choose(Choice::Forms, &margin, &near, &written)
    }

    fn derivatives(&self) -> usize {
        self.top
    }

    fn apply(&mut self, function: usize, arguments: Vec<Jet<R>>) -> Jet<R> {
        let plain = Jets::new(self.ring, self.spec, self.parameters, &[], self.top);
        self.spec.functions[function].body.interpret(&mut Jets { arguments: &arguments, ..plain })
    }
}

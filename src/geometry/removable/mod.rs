//! Quotients that are 0/0 somewhere, such as (1 − cos u)/u², given a second form that is regular there.
//!
//! As written, they lose all their digits near that place, and intervals cannot bound them. If N and D
//! vanish where s = s₀, then N/D is the quotient of their divided differences in s, which may be taken
//! again until the denominator's is not zero. A quotient that is not recognised stays as it is, and the
//! estimates of rounding see what it loses.

mod build;
mod centre;

use self::build::{integer, over, times};
use self::centre::{Centre, inlined};
use crate::spec::{Component, Expr, Function, Kind, Operator, Removable, Spec};

/// The highest order of a zero that is removed.
const MAX_ORDER: usize = 8;
/// The nodes of the largest quotient that is looked at, and of the largest form that it is given.
const MAX_WRITTEN: usize = 200;
const MAX_NEAR: usize = 5000;
/// The nodes of all the quotients that are tried in one spec, counted once for each place: about 0.1 s.
const MAX_WORK: usize = 50_000;

/// `spec`, with each removable singularity that is found marked as [`Removable`].
pub fn with_regular_forms(spec: Spec) -> Spec {
    let (mut result, mut work) = (spec.clone(), 0);
    // A function's body comes before its calls, which may write it out.
    for (index, function) in spec.functions.iter().enumerate() {
        result.functions[index].body = Pass { spec: &result, work: &mut work }.rewritten(&function.body);
    }
    let mut components = spec.components;
    for expr in components.iter_mut().flat_map(Component::expressions_mut) {
        *expr = Pass { spec: &result, work: &mut work }.rewritten(expr);
    }
    Spec { components, ..result }
}

/// A factor of a product.
#[derive(Clone)]
struct Factor {
    expr: Expr,
    is_divisor: bool,
}

struct Pass<'a> {
    spec: &'a Spec,
    work: &'a mut usize,
}

impl Pass<'_> {
    fn rewritten(&mut self, expr: &Expr) -> Expr {
        let is_product = matches!(expr.kind, Kind::Binary(Operator::Multiply | Operator::Divide, ..));
        let expr =
            if is_product { self.within_factors(expr) } else { expr.map(|child| self.rewritten(child)) };
        let Some(size) = size_within(self.spec, &expr, MAX_WRITTEN).filter(|_| *self.work < MAX_WORK) else {
            return expr;
        };
        let (mut factors, mut is_changed) = (factors(&expr, false), false);
        for (variable, value) in candidates(&expr) {
            *self.work += size;
            let centre = Centre::new(self.spec, variable, value);
            let (involved, others): (Vec<_>, Vec<_>) =
                factors.iter().cloned().partition(|factor| !centre.is_regular(&factor.expr));
            let written = if others.is_empty() && !is_changed { expr.clone() } else { product(involved) };
            if let Some(quotient) = removed(self.spec, centre, written) {
                let kind = Kind::Removable(Box::new(quotient));
                factors = others;
                factors.push(Factor { expr: Expr { kind, span: expr.span.clone() }, is_divisor: false });
                is_changed = true;
            }
        }
        if is_changed { build::placed(&product(factors), &expr.span) } else { expr }
    }

    /// A product with each factor rewritten, so that the product is looked at once and as a whole.
    fn within_factors(&mut self, expr: &Expr) -> Expr {
        match expr.kind {
            Kind::Binary(Operator::Multiply | Operator::Divide, ..) => expr.map(|x| self.within_factors(x)),
            _ => self.rewritten(expr),
        }
    }
}

/// Both forms of `written`, if its singularity at `centre` can be removed.
fn removed(spec: &Spec, mut centre: Centre, written: Expr) -> Option<Removable> {
    let [mut top, mut bottom] = fraction(&centre, &inlined(spec, &written));
    for order in 0..=MAX_ORDER {
        if !build::is(&centre.value(&bottom)?, 0) {
            let remoteness = centre.remoteness();
            return (order > 0).then(|| Removable { written, near: over(top, bottom), remoteness });
        }
        if !build::is(&centre.value(&top)?, 0)
            || ![&top, &bottom].iter().all(|x| size_within(spec, x, MAX_NEAR).is_some())
        {
            return None;
        }
        (top, bottom) = (centre.difference(&top)?, centre.difference(&bottom)?);
    }
    None
}

/// A numerator and a denominator, over which all that is infinite at `centre` is gathered.
fn fraction(centre: &Centre, expr: &Expr) -> [Expr; 2] {
    let whole = || [expr.clone(), integer(1)];
    if centre.value(expr).is_some() {
        return whole();
    }
    match &expr.kind {
        Kind::Negate(x) => {
            let [top, bottom] = fraction(centre, x);
            [build::negated(top), bottom]
        }
        Kind::Binary(Operator::Power, base, exponent) if let Some(power) = build::whole_number(exponent) => {
            let [top, bottom] = fraction(centre, base).map(|part| build::raised(part, power.unsigned_abs()));
            if power < 0 { [bottom, top] } else { [top, bottom] }
        }
        &Kind::Binary(operator, ref x, ref y) => {
            let ([a, b], [c, d]) = (fraction(centre, x), fraction(centre, y));
            match operator {
                Operator::Multiply => [times(a, c), times(b, d)],
                Operator::Divide => [times(a, d), times(b, c)],
                Operator::Add => [build::plus(times(a, d.clone()), times(c, b.clone())), times(b, d)],
                Operator::Subtract => [build::minus(times(a, d.clone()), times(c, b.clone())), times(b, d)],
                _ => whole(),
            }
        }
        _ => whole(),
    }
}

fn factors(expr: &Expr, is_divisor: bool) -> Vec<Factor> {
    match &expr.kind {
        Kind::Binary(operator @ (Operator::Multiply | Operator::Divide), x, y) => {
            [factors(x, is_divisor), factors(y, is_divisor != (*operator == Operator::Divide))].concat()
        }
        _ => vec![Factor { expr: expr.clone(), is_divisor }],
    }
}

fn product(factors: Vec<Factor>) -> Expr {
    let (divisors, others): (Vec<_>, Vec<_>) = factors.into_iter().partition(|factor| factor.is_divisor);
    let [top, bottom] = [others, divisors].map(|all| all.into_iter().map(|x| x.expr).fold(integer(1), times));
    over(top, bottom)
}

/// What `expr` divides by, outside any call, and where that is not constant.
fn collect_divisors<'e>(expr: &'e Expr, divisors: &mut Vec<&'e Expr>) {
    match &expr.kind {
        Kind::Binary(Operator::Divide, _, y) if y.varies() => divisors.push(y),
        Kind::Binary(Operator::Power, x, y) if build::whole_number(y).is_some_and(|n| n < 0) => {
            divisors.push(x)
        }
        Kind::Call(..) | Kind::Apply(..) | Kind::Removable(_) => return,
        _ => {}
    }
    expr.children().into_iter().for_each(|child| collect_divisors(child, divisors));
}

/// The parts s of the divisors in `expr`, each with a value s₀ at which they may vanish.
fn candidates(expr: &Expr) -> Vec<(Expr, Expr)> {
    // In a sum, only poles that both sides have can cancel.
    if let Kind::Binary(Operator::Add | Operator::Subtract, x, y) = &expr.kind {
        let (left, right) = (zeros_of_divisors(x), zeros_of_divisors(y));
        return right.into_iter().filter(|zero| left.contains(zero)).collect();
    }
    zeros_of_divisors(expr)
}

fn zeros_of_divisors(expr: &Expr) -> Vec<(Expr, Expr)> {
    let (mut found, mut pending) = (Vec::new(), Vec::new());
    collect_divisors(expr, &mut pending);
    while let Some(part) = pending.pop() {
        let own = match &part.kind {
            _ if !part.varies() => continue,
            Kind::Variable(_) => Some((part, integer(1))),
            Kind::Call(Function::Log, x) => Some((&**x, integer(1))),
            Kind::Binary(Operator::Subtract, x, y) if !y.varies() => Some((&**x, (**y).clone())),
            Kind::Binary(Operator::Subtract, x, y) if !x.varies() => Some((&**y, (**x).clone())),
            Kind::Binary(Operator::Add, x, y) if !y.varies() => Some((&**x, build::negated((**y).clone()))),
            Kind::Binary(Operator::Add, x, y) if !x.varies() => Some((&**y, build::negated((**x).clone()))),
            _ => None,
        };
        for (variable, value) in [(part, integer(0))].into_iter().chain(own) {
            let candidate = (variable.clone(), value);
            if !found.contains(&candidate) {
                found.push(candidate);
            }
        }
        pending.extend(part.children());
    }
    found
}

/// The nodes of a tree with its functions written out, unless there are more than `limit`.
fn size_within(spec: &Spec, expr: &Expr, limit: usize) -> Option<usize> {
    let mut pending = vec![expr];
    for count in 0..=limit {
        let Some(next) = pending.pop() else { return Some(count) };
        pending.extend(next.children());
        if let Kind::Apply(function, _) = next.kind {
            pending.push(&spec.functions[function].body);
        }
    }
    None
}

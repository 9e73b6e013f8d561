//! The original integral near a base point.
//!
//! With u = u(σv) and z = (X(u) − x)/σ − w, the sum of the σⁿCₙ is ∫ ρ·vol·exp(−‖z‖²/2) dv over a cone
//! that does not depend on σ. So the integrand can be given a value of σ, or be differentiated in σ
//! at 0. The second gives each coefficient by itself, without a step to choose, and to any order.

use std::marker::PhantomData;

use nalgebra::DVector;

use super::base::BasePoint;
use super::rule::Rule;
use crate::check::arithmetic::real::Real;
use crate::check::arithmetic::tape::{Program, Slot, Tape, ZERO};
use crate::check::arithmetic::taylor::Taylor;
use crate::check::arithmetic::walk::{Walk, density_exponent};
use crate::check::moments::{fields, moments};
use crate::harness::FlatFields;
use crate::spec::{Function, Variable};

/// The steps of the iteration that finds u at a given σ. Each gains a factor of about σ·curvature.
const CORRECTIONS: usize = 16;

/// How many operations on doubles take as long as one on wide numbers.
const WIDE_COST: f64 = 8.0;

/// How σ enters.
#[derive(Clone, Copy)]
pub enum Width {
    /// As the variable of series, up to this order.
    Order(usize),
    /// As a number.
    Value(f64),
}

impl Width {
    /// start + σ·step. A series has one term to spare, as z is divided by σ.
    fn advance(self, tape: &mut Tape, start: f64, step: Slot) -> Taylor {
        match self {
            Self::Order(order) => [tape.constant(start), step].into_iter().chain(vec![ZERO; order]).collect(),
            Self::Value(sigma) => {
                let start = tape.number(start, 1);
                tape.plus(&start, sigma, &[step])
            }
        }
    }

    /// (value − start)/σ, where `start` is the value at σ = 0.
    fn quotient(self, tape: &mut Tape, value: &[Slot], start: f64) -> Taylor {
        match self {
            Self::Order(_) => value[1..].to_vec(),
            Self::Value(sigma) => {
                let difference = tape.shifted(value, -start);
                tape.scaled(sigma.recip(), &difference)
            }
        }
    }
}

/// An integrand that runs in numbers of type `T`.
pub struct Integrand<T> {
    number: PhantomData<T>,
    program: Program,
    ambient: usize,
    terms: usize,
    /// The logarithm of a constant factor that the program leaves out.
    log_unit: f64,
}

/// What a rule makes of an integrand, for each order.
pub struct Integral {
    pub terms: Vec<FlatFields>,
    /// The sum of the sizes of all that was added up, against the mass. Rounding is relative to this.
    pub bulk: Vec<f64>,
}

impl<T: Real> Integrand<T> {
    /// At the offset `w`, with the density multiplied by exp(`log_factor`).
    pub fn new(base: &BasePoint, w: &DVector<f64>, log_factor: f64, width: Width) -> Self {
        let terms = if let Width::Order(order) = width { order + 1 } else { 1 };
        let tape = &mut Tape::new::<T>();
        let (u, stretch) = coordinates::<T>(tape, base, width);
        let log_unit = density_exponent(base.instance, &base.u, base.x.as_slice());
        let mut walk = Walk::new(tape, base.instance, &u, stretch.len());
        let (mass, position) = (walk.mass(log_unit), walk.x);
        let mut z = Vec::new();
        for (i, x) in position.iter().enumerate() {
            let moved = width.quotient(tape, &x.value, base.x[i]);
            z.push(tape.shifted(&moved, -w[i]));
        }
        let square = tape.inner(&z, &z, terms);
        let phase = tape.scaled(-0.5, &square);
        let (kernel, amplitude) = (tape.applied(Function::Exp, &phase), tape.times(&mass, &stretch));
        let amplitude = tape.scaled(base.steps.determinant().abs(), &amplitude);
        let weight = tape.times(&kernel, &amplitude);
        let moments = moments(tape, weight, &z, &square).concat();
        let program = tape.finish(&moments);
        Self { number: PhantomData, program, ambient: z.len(), terms, log_unit: log_unit + log_factor }
    }

    /// Roughly the arithmetic operations that `rule` takes.
    pub fn cost(&self, rule: &Rule<T>) -> f64 {
        self.program.cost() * rule.size() * if T::IS_WIDE { WIDE_COST } else { 1.0 }
    }

    pub fn integrate(&self, rule: &Rule<T>) -> Integral {
        let totals = self.program.integrate(|visit| rule.visit(visit));
        let bulk = |n: usize| {
            totals.chunks(self.terms).map(|total| total[n].1).fold(0.0, f64::max) / totals[0].0.double()
        };
        let sums: Vec<T> = totals.iter().map(|total| total.0).collect();
        let mut terms = fields(&sums, self.ambient, self.terms);
        terms.iter_mut().for_each(|term| term[0][0] *= self.log_unit.exp());
        terms[0][1][0] += self.log_unit;
        Integral { terms, bulk: (0..self.terms).map(bulk).collect() }
    }
}

/// u(σv), and the determinant of ∂u/∂(v, F) against its value at the base point, for the equalities F = 0.
fn coordinates<T: Real>(tape: &mut Tape, base: &BasePoint, width: Width) -> (Vec<Taylor>, Taylor) {
    let (n, m) = (base.u.len(), base.stratum.dimension());
    let (along, faces) = (base.along(), &base.stratum.faces);
    let v: Vec<Slot> = (0..m).map(|i| tape.input(i)).collect();
    let mut u = Vec::new();
    for (i, &start) in base.u.iter().enumerate() {
        let step = (0..m).fold(vec![ZERO], |sum, j| tape.plus(&sum, base.steps[(i, j)], &v[j..=j]));
        u.push(width.advance(tape, start, step[0]));
    }
    let one = width.advance(tape, 1.0, ZERO);
    let mut active = faces.iter().map(|&face| &base.instance.component.faces[face]);
    if n == m
        && !active.any(|face| {
            face.slack.mentions(
                &|variable| matches!(variable, Variable::Coordinate(i) if Some(i) != face.coordinate),
            )
        })
    {
        return (u, one);
    }

    // The constraints bend in u. Move along the edges until each gap is the one that v asks for, and each equality
    // holds: Newton's method, with the Jacobian of the base point.
    let edge = |i: usize, j: usize| base.steps[(i, along + j)] / base.gap_rates.get(j).unwrap_or(&1.0);
    let gaps_at = |tape: &mut Tape, u: &[Taylor]| Walk::new(tape, base.instance, u, one.len()).gaps(faces);
    // The edges have a double's digits, so wide numbers take one more step.
    let steps = if let Width::Order(order) = width { order + usize::from(T::IS_WIDE) } else { CORRECTIONS };
    for _ in 0..steps {
        for (j, gap) in gaps_at(tape, &u).into_iter().enumerate() {
            let step = base.gap_rates.get(j).map_or(ZERO, |&rate| tape.scale(rate, v[along + j]));
            let wanted = width.advance(tape, 0.0, step);
            let mut excess = tape.plus(&gap.value, -1.0, &wanted);
            if base.stratum.found.is_some() && matches!(width, Width::Order(_)) {
                // A root is rounded. To move the constraint by as little is harmless, but to move the point
                // between steps would cost wide numbers their digits.
                excess[0] = ZERO;
            }
            u = (0..n).map(|i| tape.plus(&u[i], -edge(i, j), &excess)).collect();
        }
    }
    let mut rates = Vec::new();
    for gap in gaps_at(tape, &u) {
        let zero = vec![ZERO; one.len()];
        let rate = |j| (0..n).fold(zero.clone(), |sum, i| tape.plus(&sum, edge(i, j), &gap.slopes[i]));
        rates.push((0..n - along).map(rate).collect());
    }
    let determinant = tape.determinant(rates, one.len());
    (u, tape.raised(&determinant, -1.0))
}

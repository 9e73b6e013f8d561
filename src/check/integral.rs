//! The original integral near a site, and the fields that follow from its moments.
//!
//! With u = u(σv) and z = (X(u) − x)/σ − w, the sum of the σⁿCₙ is ∫ ρ·vol·exp(−‖z‖²/2) dv over a cone
//! that does not depend on σ. So the integrand can be given a value of σ, or be differentiated in σ
//! at 0. The second gives each coefficient by itself, without a step to choose, and to any order.

use std::marker::PhantomData;

use nalgebra::DVector;

use super::fields::Fields;
use super::measure::{Walk, level};
use super::real::Real;
use super::rule::Rule;
use super::site::Site;
use super::tape::{Program, Slot, Tape, ZERO};
use super::taylor::Series;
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
    fn terms(self) -> usize {
        match self {
            Self::Order(order) => order + 1,
            Self::Value(_) => 1,
        }
    }

    /// base + σ·step. A series has one term to spare, as z is divided by σ.
    fn advance(self, tape: &mut Tape, base: f64, step: Slot) -> Series {
        match self {
            Self::Order(order) => [tape.constant(base), step].into_iter().chain(vec![ZERO; order]).collect(),
            Self::Value(sigma) => {
                let base = tape.number(base, 1);
                tape.plus(&base, sigma, &[step])
            }
        }
    }

    /// (value − base)/σ, where `base` is the value at σ = 0.
    fn quotient(self, tape: &mut Tape, value: &[Slot], base: f64) -> Series {
        match self {
            Self::Order(_) => value[1..].to_vec(),
            Self::Value(sigma) => {
                let difference = tape.shifted(value, -base);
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
    level: f64,
}

/// What a rule makes of an integrand, for each order.
pub struct Integral {
    pub terms: Vec<Fields>,
    /// The sum of the sizes of all that was added up, against the mass. Rounding is relative to this.
    pub bulk: Vec<f64>,
}

impl<T: Real> Integrand<T> {
    /// At the offset `w`, with the density multiplied by exp(`log_factor`).
    pub fn new(site: &Site, w: &DVector<f64>, log_factor: f64, width: Width) -> Self {
        let (tape, terms) = (&mut Tape::new::<T>(), width.terms());
        let (u, stretch) = coordinates::<T>(tape, site, width);
        let level = level(site.instance, &site.u, site.x.as_slice());
        let mut walk = Walk::new(tape, site.instance, &u, stretch.len());
        let (mass, position) = (walk.mass(level), walk.position().to_vec());
        let mut z = Vec::new();
        for (i, x) in position.iter().enumerate() {
            let moved = width.quotient(tape, &x.value, site.x[i]);
            z.push(tape.shifted(&moved, -w[i]));
        }
        let square = tape.inner(&z, &z, terms);
        let phase = tape.scaled(-0.5, &square);
        let (kernel, amplitude) = (tape.applied(Function::Exp, &phase), tape.times(&mass, &stretch));
        let amplitude = tape.scaled(site.steps.determinant().abs(), &amplitude);
        let weight = tape.times(&kernel, &amplitude);
        let moments = moments(tape, weight, &z, &square).concat();
        Self {
            number: PhantomData,
            program: tape.finish(&moments),
            ambient: z.len(),
            terms,
            level: level + log_factor,
        }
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
        terms.iter_mut().for_each(|term| term[0][0] *= self.level.exp());
        terms[0][1][0] += self.level;
        Integral { terms, bulk: (0..self.terms).map(bulk).collect() }
    }
}

/// u(σv), and the determinant of ∂u/∂v against its value at the site.
fn coordinates<T: Real>(tape: &mut Tape, site: &Site, width: Width) -> (Vec<Series>, Series) {
    let (m, along, faces) = (site.u.len(), site.along(), &site.stratum.faces);
    let v: Vec<Slot> = (0..m).map(|i| tape.input(i)).collect();
    let mut u = Vec::new();
    for (i, &base) in site.u.iter().enumerate() {
        let step = (0..m).fold(vec![ZERO], |sum, j| tape.plus(&sum, site.steps[(i, j)], &v[j..=j]));
        u.push(width.advance(tape, base, step[0]));
    }
    let one = width.advance(tape, 1.0, ZERO);
    let mut active = faces.iter().map(|&face| &site.instance.component.faces[face]);
    if !active.any(|face| {
        face.slack.mentions(&|variable| matches!(variable, Variable::Coordinate(i) if i != face.coordinate))
    }) {
        return (u, one);
    }

    // The faces bend in u. Move along the edges until each gap is the one that v asks for.
    let edge = |i: usize, j: usize| site.steps[(i, along + j)] / site.gap_rates[j];
    let gaps_at = |tape: &mut Tape, u: &[Series]| {
        let mut walk = Walk::new(tape, site.instance, u, one.len());
        faces.iter().map(|&face| walk.gap(face)).collect::<Vec<_>>()
    };
    // The edges have a double's digits, so wide numbers take one more step.
    let steps = if let Width::Order(order) = width { order + usize::from(T::IS_WIDE) } else { CORRECTIONS };
    for _ in 0..steps {
        for (j, gap) in gaps_at(tape, &u).into_iter().enumerate() {
            let step = tape.scale(site.gap_rates[j], v[along + j]);
            let wanted = width.advance(tape, 0.0, step);
            let excess = tape.plus(&gap.value, -1.0, &wanted);
            u = (0..m).map(|i| tape.plus(&u[i], -edge(i, j), &excess)).collect();
        }
    }
    let mut rates = Vec::new();
    for gap in gaps_at(tape, &u) {
        let zero = vec![ZERO; one.len()];
        let rate = |j| (0..m).fold(zero.clone(), |sum, i| tape.plus(&sum, edge(i, j), &gap.slopes[i]));
        rates.push((0..faces.len()).map(rate).collect());
    }
    let determinant = tape.determinant(rates, one.len());
    (u, tape.raised(&determinant, -1.0))
}

/// `weight` times 1, ‖z‖², z, z‖z‖², and zᵢzⱼ for j ≤ i.
fn moments(tape: &mut Tape, weight: Series, z: &[Series], square: &Series) -> Vec<Series> {
    let first: Vec<Series> = z.iter().map(|z| tape.times(&weight, z)).collect();
    let mut all = vec![weight.clone(), tape.times(&weight, square)];
    all.extend(first.iter().cloned());
    all.extend(first.iter().map(|first| tape.times(first, square)));
    for (i, first) in first.iter().enumerate() {
        all.extend(z[..=i].iter().map(|z| tape.times(first, z)));
    }
    all
}

/// σs = E z, σ²H = Cov z − I and σ²ṡ = Cov(z, ‖z‖²) − 2 E z, from the sums of [`moments`].
pub fn fields<T: Real>(sums: &[T], ambient: usize, terms: usize) -> Vec<Fields> {
    let tape = &mut Tape::new::<T>();
    let sums: Vec<Slot> = sums.iter().map(|&sum| tape.constant(sum.wide())).collect();
    // Dividing by the leading term first keeps the powers of a tiny mass in range.
    let leading = tape.power(sums[0], -1.0);
    let relative: Vec<Slot> = sums.iter().map(|&sum| tape.multiply(sum, leading)).collect();
    let inverse = tape.raised(&relative[..terms], -1.0);
    let means: Vec<Series> = relative.chunks(terms).map(|sum| tape.times(sum, &inverse)).collect();
    let (square, first, third, second) =
        (&means[1], &means[2..][..ambient], &means[2 + ambient..], &means[2 + 2 * ambient..]);

    let mut logarithm = tape.applied(Function::Log, &relative[..terms]);
    logarithm[0] = tape.call(Function::Log, sums[0]);
    let mut series = [vec![sums[..terms].to_vec()], vec![logarithm], first.to_vec(), Vec::new(), Vec::new()];
    let centre = tape.shifted(square, 2.0);
    for i in 0..ambient {
        for j in 0..ambient {
            let product = &second[i.max(j) * (i.max(j) + 1) / 2 + i.min(j)];
            let covariance = tape.plus_product(product, -1.0, &first[i], &first[j]);
            series[3].push(tape.shifted(&covariance, -f64::from(i == j)));
        }
        series[4].push(tape.plus_product(&third[i], -1.0, &first[i], &centre));
    }
    let value = |slot: Slot| tape.value(slot).expect("the tape has no input");
    let term = |n: usize| series.each_ref().map(|field| field.iter().map(|entry| value(entry[n])).collect());
    (0..terms).map(term).collect()
}

//! Gauss rules in one variable, in either kind of number.

use std::sync::OnceLock;

use nalgebra::DMatrix;

use crate::check::arithmetic::real::{Real, Wide};
use crate::runtime::gauss::{MAX_NODES, hermite, legendre};
use crate::spec::Function;

/// Nodes, each with its weight.
pub type Nodes<T> = Vec<(T, T)>;

type Cache = [OnceLock<Nodes<Wide>>; MAX_NODES + 1];

/// The orthonormal polynomials of a measure: v pₖ = βₖ pₖ₊₁ + αₖ pₖ + βₖ₋₁ pₖ₋₁.
struct Recurrence<T> {
    alphas: Vec<T>,
    betas: Vec<T>,
    mass: T,
}

impl<T: Real> Recurrence<T> {
    fn symmetric(n: usize, mass: T, beta: impl Fn(f64) -> T) -> Self {
        Self { alphas: vec![0.0.into(); n], betas: (1..=n).map(|k| beta(k as f64)).collect(), mass }
    }

    /// The root of the last polynomial that `guess` gives to a double's digits, with its weight.
    fn node(&self, guess: f64) -> (T, T) {
        let (mut node, mut weight) = (T::from(guess), self.mass);
        for _ in 0..if T::IS_WIDE { 3 } else { 2 } {
            let zero = T::from(0.0);
            let (mut values, mut slopes) = ([zero, 1.0.into()], [zero; 2]);
            let (mut squares, mut last) = (zero, zero);
            for (&alpha, &beta) in self.alphas.iter().zip(&self.betas) {
                squares = squares + values[1] * values[1];
                slopes = [slopes[1], (values[1] + (node - alpha) * slopes[1] - last * slopes[0]) / beta];
                values = [values[1], ((node - alpha) * values[1] - last * values[0]) / beta];
                last = beta;
            }
            (node, weight) = (node - values[1] / slopes[1], self.mass / squares);
        }
        (node, weight)
    }
}

/// The rule of `n` nodes, which is built once in wide numbers.
fn cached<T: Real>(cache: &Cache, n: usize, build: impl FnOnce() -> Nodes<Wide>) -> Nodes<T> {
    let rule = cache[n].get_or_init(build);
    rule.iter().map(|&(node, weight)| (T::from_wide(node), T::from_wide(weight))).collect()
}

fn bell<T: Real>(v: T) -> T {
    (v * v * (-0.5).into()).call(Function::Exp)
}

/// Exact on [`from`, `to`] for a polynomial of degree below 2n.
pub fn segment<T: Real>(n: usize, from: f64, to: f64) -> Nodes<T> {
    static RULES: Cache = [const { OnceLock::new() }; MAX_NODES + 1];
    let rule: Nodes<T> = cached(&RULES, n, || {
        let beta = |k: f64| Wide::from(k) / Wide::from(4.0 * k * k - 1.0).power(0.5);
        let recurrence = Recurrence::symmetric(n, 2.0.into(), beta);
        legendre(n).iter().map(|&(guess, _)| recurrence.node(guess)).collect()
    });
    let half = (T::from(to) - from.into()) * 0.5.into();
    rule.into_iter().map(|(x, weight)| (T::from(from) + half * (x + 1.0.into()), half * weight)).collect()
}

/// Exact for a polynomial of degree below 2n times exp(−(v − centre)²/2).
pub fn whole_line<T: Real>(n: usize, centre: f64) -> Nodes<T> {
    static RULES: Cache = [const { OnceLock::new() }; MAX_NODES + 1];
    let rule: Nodes<T> = cached(&RULES, n, || {
        let mass = Wide::from(std::f64::consts::TAU.sqrt());
        let recurrence = Recurrence::symmetric(n, mass, |k| Wide::from(k).power(0.5));
        let nodes = hermite(n).iter().map(|&(guess, _)| recurrence.node(guess));
        nodes.map(|(v, weight)| (v, weight / bell(v))).collect()
    });
    rule.into_iter().map(|(v, weight)| (v + centre.into(), weight)).collect()
}

/// Exact on v ≥ 0 for a polynomial of degree below 2n times exp(−(v − centre)²/2).
pub fn half_line<T: Real>(n: usize, centre: f64) -> Nodes<T> {
    // The measure is first replaced by a fine rule, which reaches as far as the digits need.
    let (panels, reach) = if T::IS_WIDE { (5, 13.0) } else { (2, 9.0) };
    let step = (centre.max(0.0) + reach + 2.5 * (n as f64).sqrt()) / f64::from(panels);
    let panel =
        |i: u32| segment::<T>((36 + 2 * n).min(MAX_NODES), step * f64::from(i), step * f64::from(i + 1));
    let fine = (0..panels).flat_map(panel).map(|(v, weight)| (v, weight * bell(v - centre.into())));
    let recurrence = stieltjes(&fine.collect(), n);
    let jacobi = DMatrix::from_fn(n, n, |i, j| match i.abs_diff(j) {
        0 => recurrence.alphas[i].double(),
        1 => recurrence.betas[i.min(j)].double(),
        _ => 0.0,
    });
    let roots = jacobi.symmetric_eigenvalues();
    let nodes = roots.iter().map(|&guess| recurrence.node(guess));
    nodes.map(|(v, weight)| (v, weight / bell(v - centre.into()))).collect()
}

/// The first `n` steps of the recurrence of a discrete measure.
fn stieltjes<T: Real>(measure: &Nodes<T>, n: usize) -> Recurrence<T> {
    let zero = T::from(0.0);
    let mass = measure.iter().fold(zero, |sum, &(_, weight)| sum + weight);
    let mean = |term: &dyn Fn(usize) -> T| {
        (0..measure.len()).fold(zero, |sum, i| sum + measure[i].1 * term(i)) / mass
    };
    let mut recurrence = Recurrence { alphas: Vec::new(), betas: Vec::new(), mass };
    let (mut before, mut current) = (vec![zero; measure.len()], vec![T::from(1.0); measure.len()]);
    let mut beta = zero;
    for _ in 0..n {
        let alpha = mean(&|i| measure[i].0 * current[i] * current[i]);
        let next: Vec<T> =
            (0..measure.len()).map(|i| (measure[i].0 - alpha) * current[i] - beta * before[i]).collect();
        beta = mean(&|i| next[i] * next[i]).power(0.5);
        (before, current) = (current, next.into_iter().map(|value| value / beta).collect());
        recurrence.alphas.push(alpha);
        recurrence.betas.push(beta);
    }
    recurrence
}

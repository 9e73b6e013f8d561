//! Gauss quadrature rules, computed on first use and kept.

use std::f64::consts::PI;
use std::sync::OnceLock;

/// The largest number of nodes in a rule.
pub const MAX_NODES: usize = 128;

/// A node and its weight.
pub type Node = (f64, f64);

type Cache = [OnceLock<Vec<Node>>; MAX_NODES + 1];

/// The rule of `n` nodes, in increasing order, for ∫ f(x) dx over [−1, 1].
pub fn legendre(n: usize) -> &'static [Node] {
    static RULES: Cache = [const { OnceLock::new() }; MAX_NODES + 1];
    RULES[n].get_or_init(|| {
        let guess = |i: f64| -(PI * (i + 0.75) / (n as f64 + 0.5)).cos();
        rule(n, 2.0, |k| k / (4.0 * k * k - 1.0).sqrt(), guess)
    })
}

/// The rule of `n` nodes for ∫ f(x) dx over [`from`, `to`].
pub fn legendre_on(n: usize, from: f64, to: f64) -> impl Iterator<Item = Node> {
    let half = 0.5 * (to - from);
    legendre(n).iter().map(move |&(x, weight)| (from + half * (1.0 + x), half * weight))
}

/// The rule of `n` nodes, in increasing order, for E f(Z) with Z standard normal.
pub fn hermite(n: usize) -> &'static [Node] {
    static RULES: Cache = [const { OnceLock::new() }; MAX_NODES + 1];
    RULES[n].get_or_init(|| {
        // The roots lie near −√(4n + 2) cos(θ/2), where θ − sin θ takes equal steps.
        let guess = |i: f64| {
            let phase = PI * (4.0 * i + 3.0) / (2.0 * n as f64 + 1.0);
            let theta = (0..20).fold(PI, |t, _| t - (t - t.sin() - phase) / (1.0 - t.cos()));
            -(4.0 * n as f64 + 2.0).sqrt() * (0.5 * theta).cos()
        };
        rule(n, 1.0, f64::sqrt, guess)
    })
}

/// The rule of a symmetric measure whose orthonormal polynomials obey x pₖ = βₖ₊₁ pₖ₊₁ + βₖ pₖ₋₁.
///
/// Weights come from Σ pₖ², a sum of positive terms, so the tiny ones keep their relative accuracy.
fn rule(n: usize, mass: f64, beta: impl Fn(f64) -> f64, guess: impl Fn(f64) -> f64) -> Vec<Node> {
    let betas: Vec<f64> = (1..=n).map(|k| beta(k as f64)).collect();
    let refine = |(x, _): Node, _| {
        let (mut values, mut slopes, mut last) = ([0.0, 1.0], [0.0, 0.0], 0.0);
        let (mut squares, mut growth) = (0.0, 0.0);
        for &beta in &betas {
            squares += values[1] * values[1];
            growth += 2.0 * values[1] * slopes[1];
            slopes = [slopes[1], (values[1] + x * slopes[1] - last * slopes[0]) / beta];
            values = [values[1], (x * values[1] - last * values[0]) / beta];
            last = beta;
        }
        // Near the ends, even a Newton step too small to move the node changes its weight.
        let step = -values[1] / slopes[1];
        (x + step, mass / (squares + growth * step))
    };
    let mut nodes: Vec<Node> =
        (0..n.div_ceil(2)).map(|i| (0..7).fold((guess(i as f64), 0.0), refine)).collect();
    for i in (0..n / 2).rev() {
        nodes.push((-nodes[i].0, nodes[i].1));
    }
    nodes
}

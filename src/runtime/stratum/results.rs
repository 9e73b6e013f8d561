//! What the evaluators of a stratum return, in R^D.

use std::array::from_fn;
use std::f64::consts::TAU;

use super::runtime::error::Error;

/// A point of a stratum, with the orthonormal vectors to which its offset `a` refers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame<const D: usize, const VECTORS: usize> {
    /// The point x.
    pub point: [f64; D],
    /// S (along the stratum), then C (across it, inward), then N if the codimension is one.
    pub vectors: [[f64; D]; VECTORS],
}

/// The coefficients of one power of σ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coefficients<const D: usize> {
    /// Cₙ, of the density. It may underflow far from the support.
    pub c: f64,
    /// Lₙ, of the log density.
    pub l: f64,
    /// Sₙ, of the score.
    pub s: [f64; D],
    /// Hₙ, of the Hessian of the log density.
    pub h: [[f64; D]; D],
    /// Ṡₙ, of the score's derivative in σ.
    pub s_dot: [f64; D],
}

/// The expansions, summed at one σ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Series<const D: usize> {
    /// log p.
    pub log_density: f64,
    /// ∇ log p.
    pub score: [f64; D],
    /// ∇² log p.
    pub hessian: [[f64; D]; D],
}

/// Where entry (i, j) of a symmetric matrix of this `size` is in its upper triangle, taken by rows.
pub const fn upper_index(size: usize, i: usize, j: usize) -> usize {
    let (row, column) = if i < j { (i, j) } else { (j, i) };
    row * (2 * size - row - 1) / 2 + column
}

/// The numbers of one order in a program's output: Cₙ, Lₙ, Sₙ, the upper triangle of Hₙ, and Ṡₙ.
pub fn split_order(size: usize, values: &[f64]) -> (f64, f64, [&[f64]; 3]) {
    let (s, rest) = values[2..].split_at(size);
    let (h, s_dot) = rest.split_at(rest.len() - size);
    (values[0], values[1], [s, h, s_dot])
}

fn vector<const D: usize>(values: &[f64]) -> [f64; D] {
    from_fn(|i| values[i])
}

fn symmetric<const D: usize>(upper: &[f64]) -> [[f64; D]; D] {
    from_fn(|i| from_fn(|j| upper[upper_index(D, i, j)]))
}

impl<const D: usize, const VECTORS: usize> Frame<D, VECTORS> {
    /// Reads a program's output.
    pub fn unpack(values: &[f64]) -> Self {
        Self { point: vector(values), vectors: from_fn(|i| vector(&values[(i + 1) * D..])) }
    }
}

impl<const D: usize> Coefficients<D> {
    /// Reads a program's output, order by order.
    pub fn unpack<const TERMS: usize>(values: &[f64]) -> [Self; TERMS] {
        let length = values.len() / TERMS;
        from_fn(|n| {
            let (c, l, [s, h, s_dot]) = split_order(D, &values[n * length..][..length]);
            Self { c, l, s: vector(s), h: symmetric(h), s_dot: vector(s_dot) }
        })
    }
}

impl<const D: usize> Series<D> {
    /// The sum of `terms` at `sigma`, on a support of this `codimension`.
    pub fn sum(terms: &[Coefficients<D>], codimension: usize, sigma: f64) -> Result<Self, Error> {
        let sum = |part: &dyn Fn(&Coefficients<D>) -> f64| {
            terms.iter().rfold(0.0, |sum, term| sum * sigma + part(term))
        };
        let series = Self {
            log_density: sum(&|term| term.l) - codimension as f64 * sigma.ln() - D as f64 / 2.0 * TAU.ln(),
            score: from_fn(|i| sum(&|term| term.s[i]) / sigma),
            hessian: from_fn(|i| from_fn(|j| sum(&|term| term.h[i][j]) / sigma / sigma)),
        };
        if series.values().all(f64::is_finite) { Ok(series) } else { Err(Error::Point(0)) }
    }

    /// The numbers, as a program gives them.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        let upper = self.hessian.iter().enumerate().flat_map(|(i, row)| &row[i..]);
        [self.log_density].into_iter().chain(self.score).chain(upper.copied())
    }

    /// Reads a program's output.
    pub fn unpack(values: &[f64]) -> Self {
        Self { log_density: values[0], score: vector(&values[1..]), hessian: symmetric(&values[1 + D..]) }
    }
}

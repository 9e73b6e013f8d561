//! What the evaluators of a stratum return, in R^D.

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
    std::array::from_fn(|i| values[i])
}

fn symmetric<const D: usize>(upper: &[f64]) -> [[f64; D]; D] {
    std::array::from_fn(|i| std::array::from_fn(|j| upper[upper_index(D, i, j)]))
}

impl<const D: usize, const VECTORS: usize> Frame<D, VECTORS> {
    /// Reads a program's output.
    pub fn unpack(values: &[f64]) -> Self {
        Self { point: vector(values), vectors: std::array::from_fn(|i| vector(&values[(i + 1) * D..])) }
    }
}

impl<const D: usize> Coefficients<D> {
    /// Reads a program's output, order by order.
    pub fn unpack<const TERMS: usize>(values: &[f64]) -> [Self; TERMS] {
        let length = values.len() / TERMS;
        std::array::from_fn(|n| {
            let (c, l, [s, h, s_dot]) = split_order(D, &values[n * length..][..length]);
            Self { c, l, s: vector(s), h: symmetric(h), s_dot: vector(s_dot) }
        })
    }
}

impl<const D: usize> Series<D> {
    /// Reads a program's output.
    pub fn unpack(values: &[f64]) -> Self {
        Self { log_density: values[0], score: vector(&values[1..]), hessian: symmetric(&values[1 + D..]) }
    }
}

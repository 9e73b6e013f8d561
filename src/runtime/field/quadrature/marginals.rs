//! The error of a tensor Gauss–Legendre rule, read from the decay of Legendre coefficients along each axis.

use std::sync::OnceLock;

use super::region::Region;
use super::runtime::field::vectors::{OCTET, Octet};
use super::runtime::gauss;

/// The largest dimension in which a tensor rule is affordable.
pub const MAX_DIMENSION: usize = 6;
const MAX_NODES: usize = 16;
/// The error across a singular point, over the last Legendre coefficient. Empirical.
pub const SINGULAR_ERROR: f64 = 10.0;
/// The Legendre coefficients whose decay is looked at.
const LAST: usize = 6;

/// The nodes on each side of a box of `m` dimensions. A slab of them fills whole vectors.
pub fn nodes_per_side(m: usize) -> usize {
    match m {
        0..=3 => MAX_NODES,
        4 => 12,
        _ => 8,
    }
}

/// For each axis and each of its nodes, the sum of some weighted values over the other axes.
///
/// The values come in slabs, on which only the first two coordinates vary.
#[derive(Default)]
pub struct Marginals {
    /// The value at each node of a slab, summed over the slabs.
    pub plane: Vec<Octet>,
    dimension: usize,
    sums: [[f64; MAX_NODES]; MAX_DIMENSION],
}

impl Marginals {
    /// Starts from zero, for a box of `m` dimensions.
    pub fn reset(&mut self, m: usize) {
        self.dimension = m;
        self.sums[..m].fill([0.0; MAX_NODES]);
        self.plane.clear();
        self.plane.resize(nodes_per_side(m).pow(m.min(2) as u32) / OCTET, Octet::default());
    }

    /// Records the total of a slab, whose values go into the plane.
    pub fn add_slab(&mut self, mut slab: usize, total: f64) {
        let n = nodes_per_side(self.dimension);
        for sums in self.sums[..self.dimension].iter_mut().skip(2) {
            sums[slab % n] += total;
            slab /= n;
        }
    }

    /// Takes the first two axes from the plane, and returns the sum of all values.
    #[inline(always)]
    pub fn finish(&mut self) -> f64 {
        // Lines of 12 nodes do not fill octets, but fill fours.
        let (n, [first, second, ..]) = (nodes_per_side(self.dimension), &mut self.sums);
        for (line, sum) in second[..self.plane.len() * OCTET / n].iter_mut().enumerate() {
            let mut along = [0.0; 4];
            for (across, k) in first[..n].as_chunks_mut::<4>().0.iter_mut().zip((line * n..).step_by(4)) {
                for (i, value) in self.plane[k / OCTET].0.as_chunks::<4>().0[k / 4 % 2].iter().enumerate() {
                    (across[i], along[i]) = (across[i] + value, along[i] + value);
                }
            }
            *sum = (along[0] + along[2]) + (along[1] + along[3]);
        }
        first.iter().sum()
    }

    /// The error in the sum that is due to one axis, or zero if the values are smooth down to `noise`.
    ///
    /// The rule is exact to twice the degree that it resolves, so the coefficients' decay is continued
    /// that far. Along the singular sides of a `region` they decay too slowly for that.
    pub fn truncation(&self, axis: usize, noise: f64, region: Option<&Region>) -> f64 {
        let n = nodes_per_side(self.dimension);
        let mut coefficients = [0.0; LAST];
        let (mut sums, power) = (self.sums[axis], region.and_then(|region| region.power(axis)));
        if let Some(rule) = power {
            sums.iter_mut().zip(&rule.ratios).for_each(|(sum, ratio)| *sum /= ratio);
        }
        for (values, sum) in last_polynomials(n).iter().zip(sums) {
            coefficients.iter_mut().zip(values).for_each(|(coefficient, value)| *coefficient += value * sum);
        }
        let pair = |k: usize| (coefficients[k].powi(2) + coefficients[k + 1].powi(2)).sqrt();
        let [early, late, last] = [pair(0), pair(2), pair(4)];
        if last <= noise {
            return 0.0;
        }
        if region.is_some_and(|region| region.singular.contains(&axis)) {
            return last * power.map_or(SINGULAR_ERROR, |rule| rule.magnification());
        }
        last * f64::max(late / early, last / late).min(1.0).powi(n as i32 / 2)
    }
}

/// P₀(x), P₁(x) and so on.
pub fn legendre_polynomials(x: f64) -> impl Iterator<Item = f64> {
    let (mut previous, mut current) = (0.0, 1.0);
    (0..).map(f64::from).map(move |k| {
        (previous, current) = (current, ((2.0 * k + 1.0) * x * current - k * previous) / (k + 1.0));
        previous
    })
}

/// At each of `n` nodes, the last orthonormal Legendre polynomials that they resolve.
fn last_polynomials(n: usize) -> &'static [[f64; LAST]] {
    static TABLES: [OnceLock<Vec<[f64; LAST]>>; MAX_NODES + 1] = [const { OnceLock::new() }; MAX_NODES + 1];
    let polynomial = |degree: usize, x: f64| {
        legendre_polynomials(x).nth(degree).unwrap_or(f64::NAN) * (2.0 * degree as f64 + 1.0).sqrt()
    };
    let at = |&(x, _): &gauss::Node| std::array::from_fn(|k| polynomial(n - LAST + k, x));
    TABLES[n].get_or_init(|| gauss::legendre(n).iter().map(at).collect())
}

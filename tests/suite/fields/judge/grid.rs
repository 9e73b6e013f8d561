//! A chart on a tensor grid, and sums over it.

use conejet::runtime::field::domain::{Domain, Span};
use conejet::runtime::gauss::{Node, legendre_on};
use conejet::runtime::lanes::Lane;
use conejet::runtime::lanes::simd::{Instructions, Job};

use super::{Gaussian, Moments};

const NODES: usize = 20;

/// The Gauss rule on each side of a box. A side of no width is a point.
pub fn rules(sides: &[Span]) -> Vec<Vec<Node>> {
    let rule = |&[a, b]: &Span| if a == b { vec![(a, 1.0)] } else { legendre_on(NODES, a, b).collect() };
    sides.iter().map(rule).collect()
}

/// Rows with a column for each node. The first coordinate varies fastest.
#[derive(Default)]
pub struct Grid {
    /// Padded with zeros to whole vectors.
    pub weights: Vec<f64>,
    coordinates: Vec<f64>,
    chart: Vec<f64>,
}

impl Grid {
    /// Moves to the product of `rules`, and returns its number of nodes.
    pub fn cover(&mut self, domain: &Domain, rules: &[Vec<Node>]) -> usize {
        let count = rules
            .iter()
            .map(Vec::len)
            .product::<usize>()
            .next_multiple_of(domain.support.columns(Instructions::best()));
        self.weights.clear();
        self.weights.resize(count, 0.0);
        self.coordinates.resize(rules.len() * count, 0.0);
        self.chart.resize(domain.rows.total() * count, 0.0);
        self.weights[0] = 1.0;
        let mut used = 1;
        for (rule, row) in rules.iter().zip(self.coordinates.chunks_mut(count)) {
            for (index, &(u, weight)) in rule.iter().enumerate().rev() {
                row[index * used..][..used].fill(u);
                (0..used).for_each(|k| self.weights[index * used + k] = weight * self.weights[k]);
            }
            used *= rule.len();
            for start in (used..count).step_by(used) {
                row.copy_within(..used.min(count - start), start);
            }
        }
        domain.support.chart(Instructions::best(), count, &self.coordinates, &mut self.chart);
        used
    }

    /// One output of the chart, at every node.
    pub fn row(&self, row: usize) -> &[f64] {
        &self.chart[row * self.weights.len()..][..self.weights.len()]
    }

    /// The moments over one box.
    pub fn moments(&mut self, domain: &Domain, sides: &[Span], gaussian: &Gaussian) -> Moments {
        self.cover(domain, &rules(sides));
        Instructions::best().run(Sum { grid: self, domain, gaussian })
    }

    /// The volume element of up to three coordinates, at one vector of nodes.
    #[inline(always)]
    fn volume<V: Lane>(&self, like: V, domain: &Domain, node: usize) -> V {
        let [zero, one] = [like.splat(0.0), like.splat(1.0)];
        let mut g = [[one, zero, zero], [zero, one, zero], [zero, zero, one]];
        for (i, row) in g.iter_mut().enumerate().take(domain.sides.len()) {
            for (j, entry) in row.iter_mut().enumerate().take(i + 1) {
                *entry = zero;
                for (a, b) in domain.rows.tangent(i).zip(domain.rows.tangent(j)) {
                    *entry = like.load(&self.row(a)[node..]).fma(like.load(&self.row(b)[node..]), *entry);
                }
            }
        }
        let [[a, ..], [b, c, _], [d, e, f]] = g;
        (a * (c * f - e * e) - b * (b * f - d * e) + d * (b * e - c * d)).abs().sqrt()
    }
}

struct Sum<'a> {
    grid: &'a Grid,
    domain: &'a Domain,
    gaussian: &'a Gaussian<'a>,
}

impl Job for Sum<'_> {
    type Output = Moments;

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> Moments {
        let Self { grid, domain, gaussian: Gaussian { y, sigma, centre, top } } = self;
        let (d, zero, per_volume) = (y.len(), like.splat(0.0), domain.support.is_per_volume());
        // For each a, the sums of ζ_a times 1, ‖ζ‖² and each ζ_b.
        let (mut mass, mut sums, mut zeta) = (zero, vec![zero; d * (d + 2)], vec![zero; d]);
        for node in (0..grid.weights.len()).step_by(V::WIDTH) {
            let mut exponent = like.load(&grid.row(domain.rows.exponent())[node..]) - *top;
            let mut square = zero;
            for (a, zeta) in zeta.iter_mut().enumerate() {
                let z = (like.load(&grid.row(a)[node..]) - y[a]) / *sigma;
                *zeta = z - centre[a];
                (exponent, square) = (exponent - z * z * 0.5, square + *zeta * *zeta);
            }
            let factor = like.load(&grid.row(domain.rows.factor())[node..]);
            let volume = if per_volume { grid.volume(like, domain, node) } else { like.splat(1.0) };
            let weight = like.load(&grid.weights[node..]) * factor * volume * exponent.exp();
            mass = mass + weight;
            for (&own, sums) in zeta.iter().zip(sums.chunks_exact_mut(d + 2)) {
                let first = weight * own;
                (sums[0], sums[1]) = (sums[0] + first, first.fma(square, sums[1]));
                for (sum, &other) in sums[2..].iter_mut().zip(&zeta) {
                    *sum = first.fma(other, *sum);
                }
            }
        }
        let total = |lanes: V| (0..V::WIDTH).map(|index| lanes.lane(index)).sum::<f64>();
        let mut moments = Moments { mass: total(mass), ..Moments::zero(d) };
        for (a, sums) in sums.chunks(d + 2).enumerate() {
            moments.first[a] = total(sums[0]);
            moments.third[a] = total(sums[1]) - (d + 2) as f64 * moments.first[a];
            (0..d)
                .for_each(|b| moments.second[(a, b)] = total(sums[2 + b]) - f64::from(a == b) * moments.mass);
        }
        moments
    }
}

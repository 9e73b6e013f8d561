//! One tensor Gauss–Legendre rule on one box, with its error read from the decay of Legendre coefficients.

use std::sync::OnceLock;

use crate::runtime::field::domain::{Domain, Span, middle};
use crate::runtime::field::metric::{self, dot};
use crate::runtime::field::posterior::Moments;
use crate::runtime::gauss::{self, Node};
use crate::runtime::lane::Lane;
use crate::runtime::simd::{Instructions, Job};

/// The largest dimension in which a tensor rule is affordable.
pub const MAX_DIMENSION: usize = 6;

/// The rounding of a volume element next to a pole, such as sin θ near π.
const AMPLITUDE_NOISE: f64 = 1e-11;

/// The nodes on each side of a box of `m` dimensions. A slab of them fills whole vectors.
pub fn nodes_per_side(m: usize) -> usize {
    match m {
        0..=3 => 16,
        4 => 12,
        _ => 8,
    }
}

/// The nodes and weights on one side. On a `singular` side they crowd towards the coordinate's
/// bound, in the way that makes an inverse square root smooth.
fn side_rule(n: usize, side: Span, bounds: Span, singular: bool) -> Vec<Node> {
    let [lower, upper] = side;
    let width = upper - lower;
    let place = |(s, weight): Node| match (lower.is_finite(), upper.is_finite()) {
        (true, true) if singular && lower == bounds[0] => (lower + width * s * s, 2.0 * width * s * weight),
        (true, true) if singular && upper == bounds[1] => (upper - width * s * s, 2.0 * width * s * weight),
        (true, true) => (lower + width * s, width * weight),
        (finite_lower, _) => {
            let end = if finite_lower { lower } else { upper };
            let step = middle(side) - end;
            (end + step * (s.powi(-2) - 1.0), 2.0 * step.abs() * weight / s.powi(3))
        }
    };
    gauss::legendre_on(n, 0.0, 1.0).map(place).collect()
}

/// The last six orthonormal Legendre polynomials that `n` nodes resolve, at those nodes.
fn last_polynomials(n: usize) -> &'static [f64] {
    static TABLES: [OnceLock<Vec<f64>>; 17] = [const { OnceLock::new() }; 17];
    let polynomial = |degree: usize, x: f64| {
        let next = |(previous, current): (f64, f64), k: f64| {
            (current, ((2.0 * k + 1.0) * x * current - k * previous) / (k + 1.0))
        };
        (0..degree).map(|k| k as f64).fold((0.0, 1.0), next).1 * (2.0 * degree as f64 + 1.0).sqrt()
    };
    let row = |degree| gauss::legendre(n).iter().map(move |&(x, _)| polynomial(degree, x));
    TABLES[n].get_or_init(|| (n - 6..n).flat_map(row).collect())
}

/// The error in the sum of one axis's weighted values, or zero if they are smooth down to `noise`.
///
/// The rule is exact to twice the degree that it resolves, so the coefficients' decay is continued
/// that far. At a singular point they decay too slowly for that.
fn truncation(weighted: &[f64], noise: f64, singular: bool) -> f64 {
    let (n, table) = (weighted.len(), last_polynomials(weighted.len()));
    let pair = |k: usize| metric::length([2 * k, 2 * k + 1].map(|row| dot(&table[row * n..][..n], weighted)));
    let [early, late, last] = [0, 1, 2].map(pair);
    if last <= noise {
        return 0.0;
    }
    let decay = f64::max(late / early, last / late).min(1.0);
    last * if singular { 10.0 } else { decay.powi(n as i32 / 2) }
}

/// What to integrate over a box: the density times exp(−‖z‖²/2), relative to their values at its centre.
pub struct Integrand<'a> {
    pub domain: &'a Domain,
    pub sides: &'a [Span],
    /// The sides that hold a singular point.
    pub singular: &'a [usize],
    pub inverse_sigma: f64,
    /// x, z and the density's exponent at the centre.
    pub position: &'a [f64],
    pub offset: &'a [f64],
    pub exponent: f64,
    /// A constant to take from the density per unit of volume. With it, the volume is integrated too.
    pub level: Option<f64>,
}

/// The sums over a box.
pub struct Sums {
    pub moments: Moments,
    /// The integral of the integrand's absolute value.
    pub absolute: f64,
    /// The integral for a density of 1 per unit of volume, if there was a level.
    pub volume: f64,
    /// For each axis and each of its nodes, the sum of the integrand over the other axes.
    marginals: Vec<f64>,
    /// The same without the exponentials, under which a slow decay could hide.
    amplitudes: Vec<f64>,
}

impl Sums {
    /// The error of the mass that is due to each axis, where the exponentials are at most `peak`.
    pub fn truncations(&self, integrand: &Integrand, peak: f64, noise: f64) -> Vec<f64> {
        let n = nodes_per_side(integrand.sides.len());
        let axes = self.marginals.chunks(n).zip(self.amplitudes.chunks(n)).enumerate();
        axes.map(|(axis, (marginal, amplitude))| {
            let singular = integrand.singular.contains(&axis);
            let error = truncation(marginal, noise, singular);
            // With a level taken out, the amplitude says nothing of what is left.
            if !integrand.singular.is_empty() || integrand.level.is_some_and(|level| level > 0.0) {
                return error;
            }
            error + peak * truncation(amplitude, AMPLITUDE_NOISE * amplitude.iter().sum::<f64>().abs(), false)
        })
        .collect()
    }
}

impl Integrand<'_> {
    /// Applies the rule. `buffer` is scratch space.
    pub fn integrate(&self, set: Instructions, buffer: &mut Vec<f64>) -> Sums {
        set.run(Sweep { integrand: self, set, buffer })
    }
}

/// The nodes are visited in slabs, on which only the first two coordinates vary.
struct Sweep<'a> {
    integrand: &'a Integrand<'a>,
    set: Instructions,
    buffer: &'a mut Vec<f64>,
}

impl Job for Sweep<'_> {
    type Output = Sums;

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> Sums {
        let Integrand { domain, sides, .. } = *self.integrand;
        let mut grid = Grid::new(self.integrand);
        let (m, count) = (sides.len(), grid.weights.len());
        self.buffer.resize(domain.rows.total() * count, 0.0);
        let mut tally = Tally::new(like, self.integrand, count);
        let mut outer = [vec![0.0; m * grid.n], vec![0.0; m * grid.n]];
        for slab in 0..grid.n.pow(m.saturating_sub(2) as u32) {
            let weight = grid.move_to(slab);
            domain.support.chart(self.set, count, &grid.coordinates, self.buffer);
            let totals = tally.add_slab(self.integrand, self.buffer, &grid.weights, weight);
            for axis in 2..m {
                outer[0][axis * grid.n + grid.index(slab, axis)] += totals[0];
                outer[1][axis * grid.n + grid.index(slab, axis)] += totals[1];
            }
        }
        let [mut marginals, mut amplitudes] = outer;
        grid.add_inner(&tally.planes[0], &mut marginals);
        grid.add_inner(&tally.planes[1], &mut amplitudes);
        let mut totals = Vec::with_capacity(tally.sums.len());
        for &sum in &tally.sums {
            totals.push(total(sum));
        }
        let moments = hermite_moments(self.integrand.offset, marginals[..grid.n].iter().sum(), &totals[2..]);
        Sums { moments, absolute: totals[0], volume: totals[1], marginals, amplitudes }
    }
}

/// The nodes of the current slab.
struct Grid {
    n: usize,
    rules: Vec<Vec<Node>>,
    coordinates: Vec<f64>,
    /// The weights of the first two axes.
    weights: Vec<f64>,
}

impl Grid {
    fn new(integrand: &Integrand) -> Self {
        let Integrand { domain, sides, singular, .. } = integrand;
        let (m, n) = (sides.len(), nodes_per_side(sides.len()));
        let rule = |axis| side_rule(n, sides[axis], domain.sides[axis], singular.contains(&axis));
        let rules: Vec<_> = (0..m).map(rule).collect();
        let second = rules.get(1).map_or(&[(0.0, 1.0)][..], Vec::as_slice);
        let count = n * second.len();
        let (mut coordinates, mut weights) = (vec![0.0; m.max(2) * count], vec![0.0; count]);
        for (line, &(v, outer)) in second.iter().enumerate() {
            for (k, &(u, inner)) in (line * n..).zip(&rules[0]) {
                (coordinates[k], coordinates[count + k], weights[k]) = (u, v, inner * outer);
            }
        }
        coordinates.truncate(m * count);
        Self { n, rules, coordinates, weights }
    }

    fn index(&self, slab: usize, axis: usize) -> usize {
        slab / self.n.pow(axis as u32 - 2) % self.n
    }

    /// Sets the later coordinates, and returns their weight.
    fn move_to(&mut self, slab: usize) -> f64 {
        let count = self.weights.len();
        let mut product = 1.0;
        for axis in 2..self.rules.len() {
            let (node, weight) = self.rules[axis][self.index(slab, axis)];
            self.coordinates[axis * count..][..count].fill(node);
            product *= weight;
        }
        product
    }

    /// Turns sums over the slabs into the marginals of the first two axes.
    fn add_inner(&self, plane: &[f64], marginals: &mut [f64]) {
        let (first, later) = marginals.split_at_mut(self.n);
        for line in plane.chunks(self.n) {
            first.iter_mut().zip(line).for_each(|(sum, value)| *sum += value);
        }
        later.iter_mut().zip(plane.chunks(self.n)).for_each(|(sum, line)| *sum = line.iter().sum());
    }
}

/// Running sums on lanes, and the scratch space of one vector of nodes.
struct Tally<V> {
    /// The absolute mass, the volume, and then for each a: ζ_a, ζ_a‖ζ‖² and ζ_aζ_b for b ≤ a.
    sums: Vec<V>,
    /// The integrand and the amplitude at each node of a slab, summed over the slabs.
    planes: [Vec<f64>; 2],
    shift: Vec<V>,
    tangents: Vec<V>,
    metric: Vec<V>,
}

impl<V: Lane> Tally<V> {
    #[inline(always)]
    fn new(like: V, integrand: &Integrand, count: usize) -> Self {
        let (m, d, zero) = (integrand.sides.len(), integrand.offset.len(), like.splat(0.0));
        Self {
            sums: vec![zero; 2 + 2 * d + d * (d + 1) / 2],
            planes: [vec![0.0; count], vec![0.0; count]],
            shift: vec![zero; d],
            tangents: vec![zero; m * d],
            metric: vec![zero; m * m],
        }
    }

    /// Returns the slab's sums of the integrand and of the amplitude.
    #[inline(always)]
    fn add_slab(&mut self, integrand: &Integrand, chart: &[f64], weights: &[f64], weight: f64) -> [f64; 2] {
        let (rows, count, zero) = (integrand.domain.rows, weights.len(), self.sums[0].splat(0.0));
        let per_volume = integrand.domain.support.is_per_volume();
        let mut totals = [zero; 2];
        for node in (0..count).step_by(V::WIDTH) {
            let (mut gaussian, mut square) = (zero, zero);
            for (a, shift) in self.shift.iter_mut().enumerate() {
                *shift =
                    (zero.load(&chart[a * count + node..]) - integrand.position[a]) * integrand.inverse_sigma;
                gaussian = shift.fma(-integrand.offset[a], gaussian);
                square = shift.fma(*shift, square);
            }
            gaussian = square.fma(-0.5, gaussian);
            let rule = zero.load(&weights[node..]) * weight;
            let mut volume = rule;
            if per_volume || integrand.level.is_some() {
                for (tangent, row) in self.tangents.iter_mut().zip(rows.tangents()) {
                    *tangent = zero.load(&chart[row * count + node..]);
                }
                metric::fill(&mut self.metric, &self.tangents, rows.dimension, rows.ambient);
                volume = rule * metric::volume_element(&mut self.metric, rows.dimension);
            }
            let amplitude =
                zero.load(&chart[rows.factor() * count + node..]) * if per_volume { volume } else { rule };
            let exponent = zero.load(&chart[rows.exponent() * count + node..]) - integrand.exponent;
            let value = match integrand.level {
                None => amplitude * (exponent + gaussian).exp(),
                Some(level) => {
                    let gaussian = gaussian.exp();
                    self.sums[1] = volume.fma(gaussian, self.sums[1]);
                    volume.fma(-level, amplitude * exponent.exp()) * gaussian
                }
            };
            for ((plane, total), term) in self.planes.iter_mut().zip(&mut totals).zip([value, amplitude]) {
                (zero.load(&plane[node..]) + term).store(&mut plane[node..]);
                *total = *total + term;
            }
            self.add_moments(value, square);
        }
        [total(totals[0]), total(totals[1])]
    }

    #[inline(always)]
    fn add_moments(&mut self, value: V, square: V) {
        self.sums[0] = self.sums[0] + value.abs();
        let mut next = 2;
        for (a, &shift) in self.shift.iter().enumerate() {
            let (first, sums) = (value * shift, &mut self.sums[next..next + a + 3]);
            sums[0] = sums[0] + first;
            sums[1] = first.fma(square, sums[1]);
            for (sum, &other) in sums[2..].iter_mut().zip(&self.shift) {
                *sum = first.fma(other, *sum);
            }
            next += a + 3;
        }
    }
}

#[inline(always)]
fn total<V: Lane>(lanes: V) -> f64 {
    let mut numbers = [0.0; crate::runtime::support::GROUP];
    lanes.store(&mut numbers);
    numbers.iter().sum()
}

/// Hermite moments from plain ones, which are in the order of [`Tally::sums`].
fn hermite_moments(centre: &[f64], mass: f64, mut plain: &[f64]) -> Moments {
    let d = centre.len();
    let mut moments = Moments { mass, ..Moments::new(0.0, centre.to_vec()) };
    for a in 0..d {
        moments.first[a] = plain[0];
        moments.third[a] = plain[1] - (d + 2) as f64 * plain[0];
        for b in 0..=a {
            (moments.second[a * d + b], moments.second[b * d + a]) = (plain[2 + b], plain[2 + b]);
        }
        moments.second[a * d + a] -= mass;
        plain = &plain[a + 3..];
    }
    moments
}

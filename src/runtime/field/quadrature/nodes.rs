//! The chart and the density at the nodes of one box. Nothing here depends on y or σ.

use super::marginals::{MAX_DIMENSION, Marginals, nodes_per_side};
use super::region::Region;
use super::runtime::field::domain::Domain;
use super::runtime::field::metric;
use super::runtime::field::support::ChartRows;
use super::runtime::field::vectors::{Aligned, OCTET, Octet, specialised, total};
use super::runtime::gauss::{self, Node};
use super::runtime::lanes::Lane;
use super::runtime::lanes::simd::{Instructions, Job};

/// The rounding of a volume element next to a pole, such as sin θ near π. Empirical.
const AMPLITUDE_NOISE: f64 = 1e-11;
/// The most memory for the nodes of one box.
const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Default)]
pub struct Nodes {
    /// For every eight nodes: x less the centre, the density's exponent less that at the centre, the
    /// weight of the rest of the density, and that of a density of 1 per unit of volume.
    pub rows: Vec<Octet>,
    /// For each axis, the rule's error without the exponentials, under which a slow decay could hide.
    pub amplitude_errors: [f64; MAX_DIMENSION],
    pub cancellation: Cancellation,
}

/// What rounding does at the nodes of a box, beyond the usual.
#[derive(Clone, Copy, Default)]
pub struct Cancellation {
    /// The error in x.
    pub position: f64,
    /// The relative errors in the density and in the volume element.
    pub density: f64,
    pub volume: f64,
}

/// The rows of [`Nodes`] that follow those of x.
pub const EXTRA_ROWS: usize = 3;

/// Where rounding is looked at if an enclosure of the whole box does not rule it out, as shares of each
/// side. That enclosure is far too large where the box is rough.
const ROUNDING_PROBES: [f64; 3] = [0.11, 0.47, 0.89];

fn cancellation(domain: &Domain, region: &Region) -> Cancellation {
    let (whole, mut worst) = (domain.rounding(&region.image), Cancellation::default());
    if whole.position == 0.0 && whole.share(region.factor) == 0.0 {
        return worst;
    }
    for share in ROUNDING_PROBES {
        let point = region.sides.iter().map(|&[lower, upper]| lower + share * (upper - lower));
        let image = domain.image(point.clone().map(|u| [u; 2]));
        let rounding = domain.rounding(&image);
        worst.position = worst.position.max(rounding.position);
        worst.density = worst.density.max(rounding.density(image.factor().largest()));
        // The rounding of a node only moves it, which is counted in x, and not again in the tangents by a pole.
        if rounding.volume > 0.0 {
            worst.volume = worst.volume.max(domain.rounding(&domain.image_of_point(point)).volume.min(1.0));
        }
    }
    worst
}

/// Finds the nodes of one box after another, in space that it reuses.
#[derive(Default)]
pub struct Grid {
    nodes: Nodes,
    /// The rule of each side in turn.
    rules: Vec<Node>,
    slab: Aligned,
    amplitudes: Marginals,
}

/// Whether a rule on this chart is affordable, in time and in memory.
pub fn is_affordable(ChartRows { dimension: m, ambient: d }: ChartRows) -> bool {
    m <= MAX_DIMENSION && nodes_per_side(m).pow(m as u32) * (d + EXTRA_ROWS) * size_of::<f64>() <= MAX_BYTES
}

impl Grid {
    pub fn nodes(&mut self, set: Instructions, domain: &Domain, region: &Region) -> &Nodes {
        let Self { nodes, rules, slab, amplitudes } = self;
        let (m, n) = (region.sides.len(), nodes_per_side(region.sides.len()));
        rules.clear();
        for (axis, &[lower, upper]) in region.sides.iter().enumerate() {
            match region.power(axis) {
                Some(rule) => rules.extend(rule.nodes()),
                None => rules.extend(gauss::legendre_on(n, lower, upper)),
            }
        }
        nodes.cancellation = cancellation(domain, region);
        let count = n.pow(m.min(2) as u32);
        let (weights, rest) = slab.take((1 + m + domain.rows.total()) * count).split_at_mut(count);
        let (coordinates, chart) = rest.split_at_mut(m * count);
        lay_out(rules, n, coordinates, weights);

        let stride = count / OCTET * (domain.rows.ambient + EXTRA_ROWS);
        nodes.rows.resize(n.pow(m.saturating_sub(2) as u32) * stride, Octet::default());
        amplitudes.reset(m);
        for (slab, rows) in nodes.rows.chunks_exact_mut(stride).enumerate() {
            let (mut weight, mut digits) = (1.0, slab);
            for (row, rule) in coordinates.chunks_exact_mut(count).zip(rules.chunks_exact(n)).skip(2) {
                row.fill(rule[digits % n].0);
                (weight, digits) = (weight * rule[digits % n].1, digits / n);
            }
            domain.support.chart(set, count, coordinates, chart);
            let total =
                set.run(Slab { domain, region, chart, weights, weight, rows, plane: &mut amplitudes.plane });
            amplitudes.add_slab(slab, total);
        }
        let noise = AMPLITUDE_NOISE * amplitudes.finish().abs();
        (0..m).for_each(|axis| nodes.amplitude_errors[axis] = amplitudes.truncation(axis, noise, None));
        nodes
    }
}

/// Writes the first two rows of coordinates, which all slabs share, and their weights.
fn lay_out(rules: &[Node], n: usize, coordinates: &mut [f64], weights: &mut [f64]) {
    let (first, second) = (&rules[..n], rules.get(n..2 * n).unwrap_or(&[(0.0, 1.0)]));
    let (along, across) = coordinates.split_at_mut(weights.len());
    for ((along, weights), outer) in along.chunks_exact_mut(n).zip(weights.chunks_exact_mut(n)).zip(second) {
        for ((u, weight), inner) in along.iter_mut().zip(weights).zip(first) {
            (*u, *weight) = (inner.0, inner.1 * outer.1);
        }
    }
    across.chunks_exact_mut(n).zip(second).for_each(|(line, outer)| line.fill(outer.0));
}

/// Turns the chart on a slab into `rows`, adds the amplitude to `plane`, and returns its sum.
struct Slab<'a> {
    domain: &'a Domain,
    region: &'a Region,
    chart: &'a [f64],
    weights: &'a [f64],
    weight: f64,
    rows: &'a mut [Octet],
    plane: &'a mut [Octet],
}

impl Job for Slab<'_> {
    type Output = f64;

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> f64 {
        specialised(
            self.domain.rows,
            self.domain.rows.dimension * (self.domain.rows.ambient + self.domain.rows.dimension),
            like.splat(0.0),
            #[inline(always)]
            |layout, space| self.fill(layout, space),
        )
    }
}

impl Slab<'_> {
    #[inline(always)]
    fn fill<V: Lane>(self, layout: ChartRows, space: &mut [V]) -> f64 {
        let (ChartRows { dimension: m, ambient: d }, count, zero) = (layout, self.weights.len(), space[0]);
        let (tangents, products) = space.split_at_mut(m * d);
        let (per_volume, centre, mut sum) =
            (self.domain.support.is_per_volume(), &self.region.centre[..d], zero);
        for (index, (rows, plane)) in self.rows.chunks_exact_mut(d + EXTRA_ROWS).zip(self.plane).enumerate() {
            for lane in (0..OCTET).step_by(V::WIDTH) {
                let node = index * OCTET + lane;
                let output = |row: usize| &self.chart[row * count + node..][..V::WIDTH];
                for a in 0..d {
                    (zero.load(output(a)) - centre[a]).store(&mut rows[a].0[lane..]);
                }
                let rule = zero.load(&self.weights[node..]) * self.weight;
                let mut volume = rule;
                if per_volume || layout.is_solid() {
                    for (row, tangent) in tangents.iter_mut().enumerate() {
                        *tangent = zero.load(output(d + row));
                    }
                    metric::fill(products, tangents, m, d);
                    volume = rule * metric::volume_element(products, m);
                }
                let amplitude = zero.load(output(layout.factor())) * if per_volume { volume } else { rule };
                (zero.load(output(layout.exponent())) - self.region.exponent).store(&mut rows[d].0[lane..]);
                amplitude.store(&mut rows[d + 1].0[lane..]);
                volume.store(&mut rows[d + 2].0[lane..]);
                (zero.load(&plane.0[lane..]) + amplitude).store(&mut plane.0[lane..]);
                sum = sum + amplitude;
            }
        }
        total(sum)
    }
}

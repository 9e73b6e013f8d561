//! A separate rule for the true fields: no enclosures, no series, no error estimate and many more nodes.
//!
//! Boxes are halved until samples show the exponent to be gentle on them, and then get 20 nodes a side.
//! This is sound for the examples, which hide nothing between samples.

use conejet::program::field::components;
use conejet::runtime::field::domain::{Domain, Span, halves};
use conejet::runtime::gauss::legendre_on;
use conejet::runtime::probe::{dot, norm};
use conejet::runtime::simd::Instructions;
use conejet::runtime::support::GROUP;
use conejet::spec::Spec;
use nalgebra::{DMatrix, DVector, Matrix3};

/// log p, σs, σ²H and σ²ṡ.
pub type Scaled = [Vec<f64>; 4];

const SAMPLES: usize = 5;
const NODES: usize = 20;

pub struct Judge(Vec<(Domain, f64)>);

/// The nodes of a tensor rule: rows of z, and for each node an exponent and the factor on its exponential.
#[derive(Default)]
struct Nodes {
    z: Vec<f64>,
    exponents: Vec<f64>,
    factors: Vec<f64>,
}

fn nodes(domain: &Domain, rules: &[Vec<(f64, f64)>], y: &[f64], sigma: f64) -> Nodes {
    let (rows, used) = (domain.rows, rules.iter().map(Vec::len).product::<usize>());
    let count = used.next_multiple_of(GROUP);
    let (mut coordinates, mut weights, mut stride) = (Vec::new(), vec![1.0; count], 1);
    for rule in rules {
        let column = rule.iter().flat_map(|&node| std::iter::repeat_n(node, stride)).cycle();
        for (total, (u, weight)) in weights.iter_mut().zip(column) {
            coordinates.push(u);
            *total *= weight;
        }
        stride *= rule.len();
    }
    let mut chart = vec![0.0; rows.total() * count];
    domain.support.chart(Instructions::best(), count, &coordinates, &mut chart);
    let mut nodes = Nodes::default();
    for k in 0..used {
        let at = |row: usize| chart[row * count + k];
        nodes.z.extend(y.iter().enumerate().map(|(a, y)| (at(a) - y) / sigma));
        let z = &nodes.z[k * y.len()..];
        nodes.exponents.push(at(rows.exponent()) - dot(z, z) / 2.0);
        let product = |i, j| rows.tangent(i).zip(rows.tangent(j)).map(|(a, b)| at(a) * at(b)).sum();
        let metric =
            |i: usize, j: usize| if i.max(j) < rules.len() { product(i, j) } else { f64::from(i == j) };
        let volume = if domain.support.is_per_volume() {
            Matrix3::from_fn(metric).determinant().abs().sqrt()
        } else {
            1.0
        };
        nodes.factors.push(weights[k] * at(rows.factor()) * volume);
    }
    nodes
}

/// How far the sampled exponent is from gentle along one axis, where 1 is the limit, and its largest step.
fn steepness(exponents: &[f64], axis: usize) -> (f64, f64) {
    let stride = SAMPLES.pow(axis as u32);
    let starts = (0..exponents.len()).filter(|k| k / stride % SAMPLES < SAMPLES - 2);
    starts.fold((0.0, 0.0), |(steepness, largest), k| {
        let [first, second] = [k, k + stride].map(|k| exponents[k + stride] - exponents[k]);
        let step = first.abs().max(second.abs());
        (f64::max(steepness, f64::max(step / 12.0, (second - first).abs() / 3.0)), f64::max(largest, step))
    })
}

impl Judge {
    pub fn new(spec: &Spec) -> Self {
        Self(
            components(spec, None)
                .unwrap()
                .into_iter()
                .map(|(support, scale)| (Domain::of(support), scale))
                .collect(),
        )
    }

    /// The boxes that matter, each with its component.
    fn boxes(&self, y: &[f64], sigma: f64) -> Vec<(usize, Vec<Span>)> {
        let far = norm(y) + 15.0 * sigma + 30.0;
        let whole =
            |domain: &Domain| domain.sides.iter().map(|side| side.map(|end| end.clamp(-far, far))).collect();
        let mut open: Vec<(usize, Vec<Span>)> =
            self.0.iter().map(|(domain, _)| whole(domain)).enumerate().collect();
        let (mut best, mut done) = (f64::NEG_INFINITY, Vec::new());
        while !open.is_empty() {
            for (part, sides) in std::mem::take(&mut open) {
                let grid =
                    |&[a, b]: &Span| (0..SAMPLES).map(|i| (a + (b - a) * i as f64 / 4.0, 1.0)).collect();
                let exponents =
                    nodes(&self.0[part].0, &sides.iter().map(grid).collect::<Vec<_>>(), y, sigma).exponents;
                let mut ceiling = exponents.iter().copied().fold(f64::NEG_INFINITY, f64::max);
                best = best.max(ceiling);
                let mut worst = (1.0, None);
                for (axis, &[a, b]) in sides.iter().enumerate() {
                    let (steepness, step) = steepness(&exponents, axis);
                    let excess = steepness.max((b - a) / f64::max(1.6, a.abs().min(b.abs()) / 2.0));
                    ceiling += step;
                    worst = if excess > worst.0 { (excess, Some(axis)) } else { worst };
                }
                match worst.1 {
                    _ if ceiling < best - 50.0 => {}
                    Some(axis) => open.extend(halves(&sides, axis).unwrap().map(|half| (part, half))),
                    None => done.push((ceiling, part, sides)),
                }
            }
        }
        done.into_iter().filter(|done| done.0 > best - 50.0).map(|(_, part, sides)| (part, sides)).collect()
    }

    pub fn fields(&self, y: &[f64], sigma: f64) -> Scaled {
        let (d, mut all) = (y.len(), Nodes::default());
        for (part, sides) in self.boxes(y, sigma) {
            let rules: Vec<_> = sides.iter().map(|&[a, b]| legendre_on(NODES, a, b).collect()).collect();
            let nodes = nodes(&self.0[part].0, &rules, y, sigma);
            all.z.extend(nodes.z);
            all.exponents.extend(nodes.exponents);
            all.factors.extend(nodes.factors.iter().map(|factor| factor * self.0[part].1));
        }
        let top = all.exponents.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let weights =
            all.exponents.iter().zip(&all.factors).map(|(exponent, factor)| factor * (exponent - top).exp());
        let weights: Vec<_> = weights.collect();
        // Sums are taken a chunk at a time, which keeps their rounding small.
        let integral = |f: &dyn Fn(&[f64]) -> f64| -> f64 {
            let chunk = |(weights, z): (&[f64], &[f64])| {
                weights.iter().zip(z.chunks(d)).map(|(w, z)| w * f(z)).sum::<f64>()
            };
            weights.chunks(1000).zip(all.z.chunks(1000 * d)).map(chunk).sum()
        };
        let mass = integral(&|_| 1.0);
        let mean = DVector::from_fn(d, |a, _| integral(&|z| z[a]) / mass);
        let second = |a: usize, b: usize| integral(&|z| (z[a] - mean[a]) * (z[b] - mean[b])) / mass;
        let hessian = DMatrix::from_fn(d, d, second) - DMatrix::identity(d, d);
        let square = |z: &[f64]| z.iter().zip(&mean).map(|(z, mean)| (z - mean).powi(2)).sum::<f64>();
        let third = DVector::from_fn(d, |a, _| integral(&|z| (z[a] - mean[a]) * square(z)) / mass);
        let score_dot = third + &hessian * &mean * 2.0;
        let log_density = top + mass.ln() - d as f64 * (std::f64::consts::TAU.sqrt() * sigma).ln();
        [vec![log_density], mean.as_slice().into(), hessian.as_slice().into(), score_dot.as_slice().into()]
    }
}

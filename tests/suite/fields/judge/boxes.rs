//! The boxes of coordinates that matter to one point, from samples of the exponent.

use conejet::runtime::field::domain::{Domain, Span, halves};

use super::grid::Grid;

const SAMPLES: usize = 5;
/// A box is dropped if its exponent stays this far below the largest.
const DEPTH: f64 = 50.0;

pub struct Survey<'a> {
    y: &'a [f64],
    sigma: f64,
    /// The largest exponent so far, and z there.
    pub top: f64,
    pub peak: Vec<f64>,
    grid: Grid,
}

/// How far the sampled exponent is from gentle along one axis, where 1 is the limit, and its largest step.
fn steepness(exponents: &[f64], axis: usize) -> (f64, f64) {
    let (stride, mut bend, mut step) = (SAMPLES.pow(axis as u32), 0.0, 0.0);
    for line in exponents.chunks(SAMPLES * stride) {
        for ((a, b), c) in line.iter().zip(&line[stride..]).zip(&line[2 * stride..]) {
            step = f64::max(step, f64::max((b - a).abs(), (c - b).abs()));
            bend = f64::max(bend, (a - 2.0 * b + c).abs());
        }
    }
    (f64::max(step / 12.0, bend / 3.0), step)
}

impl<'a> Survey<'a> {
    pub fn new(y: &'a [f64], sigma: f64) -> Self {
        Self { y, sigma, top: f64::NEG_INFINITY, peak: Vec::new(), grid: Grid::default() }
    }

    /// A guess at the largest exponent on a box, and the axis along which it is least gentle, if any.
    fn examine(&mut self, domain: &Domain, sides: &[Span]) -> (f64, Option<usize>) {
        let samples = |&[a, b]: &Span| (0..SAMPLES).map(|i| (a + (b - a) * i as f64 / 4.0, 1.0)).collect();
        let count = self.grid.cover(domain, &sides.iter().map(samples).collect::<Vec<_>>());
        let mut exponents = self.grid.row(domain.rows.exponent())[..count].to_vec();
        for (a, y) in self.y.iter().enumerate() {
            for (exponent, x) in exponents.iter_mut().zip(self.grid.row(a)) {
                *exponent -= ((x - y) / self.sigma).powi(2) / 2.0;
            }
        }
        let highest = (0..count).max_by(|&a, &b| exponents[a].total_cmp(&exponents[b])).unwrap();
        let (mut ceiling, mut worst) = (exponents[highest], (1.0, None));
        if ceiling > self.top {
            let z = self.y.iter().enumerate().map(|(a, y)| (self.grid.row(a)[highest] - y) / self.sigma);
            (self.top, self.peak) = (ceiling, z.collect());
        }
        for (axis, &[a, b]) in sides.iter().enumerate() {
            let (steepness, step) = steepness(&exponents, axis);
            // The samples say nothing of the volume element, which a curve can afford to resolve finely.
            let widest = if sides.len() == 1 { 0.02 } else { f64::max(1.6, a.abs().min(b.abs()) / 2.0) };
            let excess = steepness.max((b - a) / widest);
            ceiling += step;
            worst = if excess > worst.0 { (excess, Some(axis)) } else { worst };
        }
        (ceiling, worst.1)
    }

    /// For each of `regions`, the gentle boxes in it that matter.
    pub fn gentle(&mut self, regions: Vec<(&Domain, Vec<Span>)>) -> Vec<Vec<Vec<Span>>> {
        let mut open: Vec<_> = regions.iter().map(|(_, sides)| sides.clone()).enumerate().collect();
        let mut done = vec![Vec::new(); regions.len()];
        while !open.is_empty() {
            for (region, sides) in std::mem::take(&mut open) {
                match self.examine(regions[region].0, &sides) {
                    (ceiling, _) if ceiling < self.top - DEPTH => {}
                    (_, Some(axis)) => open.extend(halves(&sides, axis).unwrap().map(|half| (region, half))),
                    (ceiling, None) => done[region].push((ceiling, sides)),
                }
            }
        }
        let matters = |(ceiling, sides)| (ceiling > self.top - DEPTH).then_some(sides);
        done.into_iter().map(|boxes| boxes.into_iter().filter_map(matters).collect()).collect()
    }
}

//! One box of the adaptive quadrature: bounded by interval arithmetic, and then perhaps integrated.

use super::marginals::{Marginals, nodes_per_side};
use super::nodes::Grid;
use super::region::{Region, RegionRef, RegionTree};
use super::rule::{Rule, Sums};
use super::runtime::field::domain::{Domain, Image, Span, argmax, log_sum};
use super::runtime::field::metric::length;
use super::runtime::field::posterior::Moments;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::simd::Instructions;
use super::runtime::linear::norm;

/// A rough part that the nodes miss is narrower than their spacing, which is this share of a side.
const NODE_SPACING: f64 = 0.1;
/// The error of a sum over many nodes, against the bound on the rounding of one.
const AVERAGING: f64 = 0.05;
/// The same for cancellation, whose bound has every operation at its worst, but which need not average out.
const CANCELLATION: f64 = 0.5;
/// The mass beyond the horizon, over that in the last stretch before it, for a tail as slow as u^(−1.05).
const BEYOND_HORIZON: f64 = 400.0;

/// One component's share of the integral of exp(−‖x − y‖²/2σ²).
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub domain: &'a Domain,
    /// The box to integrate over.
    pub tree: &'a RegionTree,
    /// Whether that lies beyond a face, where only the baseline is to be integrated.
    pub is_outside: bool,
    pub log_weight: f64,
    /// The logarithm of a bound on the mass of the whole component, without its weight.
    pub log_ceiling: f64,
    pub y: &'a [f64],
    /// Zero for the total mass.
    pub inverse_sigma: f64,
    /// The logarithm of a constant that is taken from the density. With one, which may be −∞, the
    /// integral for a density of 1 is found too.
    pub log_baseline: Option<f64>,
    pub set: Instructions,
}

/// A box with what is known of its integral. Logarithms are of absolute masses.
pub struct Cell<'a> {
    pub problem: usize,
    pub region: RegionRef<'a>,
    /// The error if the cell is left as it is.
    pub log_error: f64,
    /// The least ‖z‖ on the cell.
    pub nearest: f64,
    pub state: State,
}

pub enum State {
    /// Counted as zero, with a bound on its mass as the error.
    Bounded(IntegrandBounds),
    Integrated(Box<Integral>),
}

/// What the enclosures say of a cell.
#[derive(Clone, Copy)]
pub struct IntegrandBounds {
    /// A bound on the density's exponent less ‖z‖²/2.
    peak: f64,
    /// The axis along which that can change most, and by how much.
    variation: (usize, f64),
    /// The share of the integrand that may be rough: infinite if the integrand is not bounded.
    roughness: f64,
}

pub struct Integral {
    pub moments: Moments,
    pub log_mass: f64,
    /// The integral of each ζₐ², in the units of the moments, which lose it where σ is far wider than the cell.
    pub squares: Vec<f64>,
    /// The integral for a density of 1.
    pub log_volume: f64,
    /// The error that no refinement removes.
    pub log_rounding: f64,
    /// The axis that most of the error is due to, unless that is roughness.
    axis: Option<usize>,
}

/// Space that one cell after another is integrated in.
#[derive(Default)]
pub struct Scratch {
    grid: Grid,
    marginals: Marginals,
}

impl<'a> Problem<'a> {
    /// The least and the greatest ‖z‖.
    fn offsets(&self, image: &Image) -> [f64; 2] {
        if self.inverse_sigma == 0.0 {
            [0.0; 2]
        } else {
            image.distances(self.y).map(|x| x * self.inverse_sigma)
        }
    }

    /// z at the middle of a region.
    pub fn offset(&self, region: &Region) -> impl ExactSizeIterator<Item = f64> {
        region.centre.iter().zip(self.y).map(|(x, y)| (x - y) * self.inverse_sigma)
    }

    /// ‖z‖²/2 there.
    pub fn cost(&self, region: &Region) -> f64 {
        self.offset(region).map(|z| z * z).sum::<f64>() / 2.0
    }

    /// A bound on the change, along one side, of the density's exponent less ‖z‖²/2. The image is bounded.
    fn variation(&self, image: &Image, axis: usize, side: Span) -> f64 {
        let smaller = |a: f64, b: f64| if a < b { a } else { b };
        let (mut least, mut most) = (0.0, 0.0);
        for ((x, y), tangent) in image.position().iter().zip(self.y).zip(image.tangent(axis)) {
            let [near, far] = [x.lower - y, x.upper - y];
            let [a, b, c, d] =
                [near * tangent.lower, near * tangent.upper, far * tangent.lower, far * tangent.upper];
            least += smaller(smaller(a, b), smaller(c, d));
            most -= smaller(smaller(-a, -b), smaller(-c, -d));
        }
        let (slope, inverse) = (image.slope(axis), self.inverse_sigma);
        let ends = [most * inverse * inverse - slope.lower, slope.upper - least * inverse * inverse];
        if ends.iter().any(|end| end.is_nan()) {
            f64::INFINITY
        } else {
            ends[0].max(ends[1]) * (side[1] - side[0])
        }
    }

    /// Bounds the integral over a box.
    pub fn bound(&self, problem: usize, region: RegionRef<'a>) -> Cell<'a> {
        let Region { sides, image, .. } = &*region;
        let [nearest, farthest] = self.offsets(image);
        let mut log_error = region.log_mass - nearest * nearest / 2.0;
        let peak = image.exponent().upper - nearest * nearest / 2.0;
        let mut bounds = IntegrandBounds { peak, variation: (0, 0.0), roughness: f64::INFINITY };
        match (region.roughness, region.pinched.as_deref()) {
            (None, _) => {}
            (Some(rough), None) => {
                let (change, jump) = self.measure(&mut bounds, sides, image, rough, farthest);
                // Far from y the mean value theorem is much sharper, as the distance changes slowly there.
                let middle = region.exponent - self.cost(&region);
                let gain = (peak - (middle + change / 2.0 + jump)).max(0.0);
                (bounds.peak, log_error) = (peak - gain, log_error - gain);
            }
            (Some(rough), Some((rest, image))) => {
                let [near, far] = self.offsets(image);
                self.measure(&mut bounds, rest, image, rough, far);
                let across =
                    (farthest * farthest - nearest * nearest) / 2.0 - (far * far - near * near) / 2.0;
                let shares = region.singular.iter().map(|&axis| (axis, self.domain.share(axis, sides[axis])));
                bounds.variation = argmax([bounds.variation, (argmax(shares).0, across.abs())]);
            }
        }
        log_error = log_error.min(self.log_ceiling - nearest * nearest / 2.0);
        if let Some(baseline) = self.log_baseline.filter(|baseline| baseline.is_finite()) {
            let volume = image.volume_ceiling() * sides.iter().map(|side| side[1] - side[0]).product::<f64>();
            let own = if self.is_outside { f64::NEG_INFINITY } else { log_error };
            log_error = log_sum(own, baseline + volume.min(1e100).ln() - nearest * nearest / 2.0);
        }
        let log_error = if log_error.is_nan() { f64::MAX } else { log_error + self.log_weight };
        Cell { problem, region, log_error, nearest, state: State::Bounded(bounds) }
    }

    /// Sets the variation and the roughness. Returns the exponent's smooth and rough change over the box.
    fn measure(
        &self,
        bounds: &mut IntegrandBounds,
        sides: &[Span],
        image: &Image,
        rough: [f64; 2],
        farthest: f64,
    ) -> (f64, f64) {
        let mut change = 0.0;
        let variations =
            sides.iter().enumerate().map(|(axis, &side)| (axis, self.variation(image, axis, side)));
        bounds.variation = argmax(variations.inspect(|(_, variation)| change += variation));
        let moved = rough[1] * self.inverse_sigma * (1.0 + farthest);
        bounds.roughness = rough[0] + moved;
        (change, 2.0 * (moved + image.exponent().rough))
    }

    /// The axis on which to split `cell`, or `None` if it is ready for the rule. `digits` is the
    /// logarithm of the accuracy that is needed, relative to the cell's bound.
    pub fn axis_to_split(&self, cell: &Cell, digits: f64) -> Option<usize> {
        let rough_axis = || cell.region.rough_axis(self.domain);
        match &cell.state {
            State::Integrated(integral) => Some(integral.axis.unwrap_or_else(rough_axis)),
            State::Bounded(_) if let Some(place) = cell.region.inner_break => Some(place.axis),
            State::Bounded(bounds) => {
                // No peak can hide between the nodes within this limit, and the rule is likely to succeed.
                let fineness = (nodes_per_side(cell.region.sides.len()) as f64 / 16.0).powi(2);
                let limit = (140.0 - 4.0 * digits).clamp(36.0, 110.0) * fineness;
                if bounds.variation.1 > limit {
                    Some(bounds.variation.0)
                } else {
                    (bounds.roughness > 0.5).then(rough_axis)
                }
            }
        }
    }

    /// Applies the rule to a bounded cell. Returns false, and leaves it, if a value is not finite.
    pub fn integrate(&self, cell: &mut Cell, Scratch { grid, marginals }: &mut Scratch) -> bool {
        let State::Bounded(bounds) = cell.state else { return false };
        let region @ Region { sides, singular, centre, exponent, .. } = &*cell.region;
        let distance = length(self.offset(region));
        let log_gaussian = -distance * distance / 2.0;
        let log_scale = self.log_weight + exponent + log_gaussian;
        let mut moments = Moments::new(log_scale, self.offset(region));
        let nodes = self.tree.nodes(self.set, self.domain, region, grid);
        let baseline = self.log_baseline.map(|baseline| (baseline - exponent).exp());
        let Self { domain, inverse_sigma, is_outside, .. } = *self;
        let mut squares = vec![0.0; centre.len()];
        let rule = Rule {
            layout: domain.rows,
            nodes,
            inverse_sigma,
            baseline,
            is_outside,
            moments: &mut moments,
            squares: &mut squares,
            marginals,
        };
        let Sums { absolute, volume } = self.set.run(rule);
        if !(absolute + log_scale).is_finite() {
            return false;
        }

        let spread = (1.0 + distance) * (norm(centre) * inverse_sigma + distance);
        let subtracted = baseline.unwrap_or(0.0) * volume;
        let noise = f64::EPSILON
            * ((absolute + subtracted) * (1.0 + exponent.abs())
                + absolute * (spread + crowding(sides, singular)));
        let lost = nodes.cancellation;
        let cancelled = (absolute + subtracted) * lost.density
            + absolute * (lost.volume + (1.0 + distance) * lost.position * inverse_sigma);
        let error_along = |axis: usize| {
            // With a baseline taken out, the amplitude says nothing of what is left.
            let slow = nodes.amplitude_errors[axis];
            let counts =
                slow != 0.0 && singular.is_empty() && !baseline.is_some_and(|baseline| baseline > 0.0);
            marginals.truncation(axis, 8.0 * noise + 2.0 * cancelled, Some(region))
                + if counts { slow * (bounds.peak - exponent - log_gaussian).exp() } else { 0.0 }
        };
        let mut truncation = 0.0;
        let errors = (0..sides.len()).map(|axis| (axis, error_along(axis)));
        let (axis, _) = argmax(errors.inspect(|(_, error)| truncation += error));
        let ceiling = || if singular.is_empty() { (cell.log_error - log_scale).exp() } else { absolute };
        let hidden = if bounds.roughness > 0.0 { NODE_SPACING * bounds.roughness * ceiling() } else { 0.0 };

        let beyond = if domain.is_at_horizon(sides) { BEYOND_HORIZON * absolute } else { 0.0 };
        cell.log_error = log_scale + (truncation + hidden).ln();
        cell.state = State::Integrated(Box::new(Integral {
            log_mass: moments.log_mass(),
            log_volume: baseline.map_or(f64::NEG_INFINITY, |_| log_gaussian + volume.ln()),
            log_rounding: log_scale + (AVERAGING * noise + CANCELLATION * cancelled + beyond).ln(),
            squares,
            axis: (truncation >= hidden).then_some(axis),
            moments,
        }));
        true
    }
}

/// How much the rounding of a coordinate is magnified at the nodes nearest to a singular point.
fn crowding(sides: &[Span], singular: &[usize]) -> f64 {
    singular
        .iter()
        .map(|&axis| 50.0 * Enclosure::over(sides[axis]).smallest() / (sides[axis][1] - sides[axis][0]))
        .sum()
}

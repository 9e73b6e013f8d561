//! One box of the adaptive quadrature: bounded by interval arithmetic, and then perhaps integrated.

use std::cmp::Ordering;

use super::marginals::nodes_per_side;
use super::region::{MOST_ROUGH, Pinched, Region, RegionRef, RegionTree, Roughness};
use super::runtime::field::domain::{Domain, Image, Span};
use super::runtime::field::posterior::Moments;
use super::runtime::lanes::simd::Instructions;
use super::runtime::linear::{argmax, log_sum};

/// The most that the integrand's logarithm may change along a side of 16 nodes. No peak can hide between the
/// nodes within it, and the rule is likely to succeed. `digits` is as for [`Problem::axis_to_split`]. Empirical.
fn variation_limit(digits: f64) -> f64 {
    (140.0 - 4.0 * digits).clamp(36.0, 110.0)
}

/// One component's share of the integral of exp(−‖x − y‖²/2σ²).
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub domain: &'a Domain,
    /// The box to integrate over.
    pub tree: &'a RegionTree,
    /// Boxes to take in its place, of which only the bound on the mass is known.
    pub unresolved: Option<&'a [Region]>,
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
    pub peak: f64,
    /// The axis along which that can change most, and by how much.
    variation: (usize, f64),
    /// The share of the integrand that may be rough: infinite if the integrand is not bounded.
    pub roughness: f64,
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
    pub axis: Option<usize>,
}

impl Cell<'_> {
    pub fn integral(&self) -> Option<&Integral> {
        if let State::Integrated(integral) = &self.state { Some(integral) } else { None }
    }
}

impl Ord for Cell<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.log_error.total_cmp(&other.log_error)
    }
}

impl PartialOrd for Cell<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cell<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Cell<'_> {}

impl<'a> Problem<'a> {
    /// The integral of the density as the spec has it, over the box of `tree`.
    pub fn new(
        domain: &'a Domain,
        tree: &'a RegionTree,
        y: &'a [f64],
        sigma: f64,
        set: Instructions,
    ) -> Self {
        let (log_weight, log_ceiling, inverse_sigma) = (0.0, f64::INFINITY, sigma.recip());
        Self {
            domain,
            tree,
            unresolved: None,
            is_outside: false,
            log_weight,
            log_ceiling,
            y,
            inverse_sigma,
            log_baseline: None,
            set,
        }
    }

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
            (Some(rough), Some(Pinched { sides: rest, image })) => {
                let [near, far] = self.offsets(image);
                self.measure(&mut bounds, rest, image, rough, far);
                let across =
                    (farthest * farthest - nearest * nearest) / 2.0 - (far * far - near * near) / 2.0;
                bounds.variation =
                    argmax([bounds.variation, (region.widest_singular(self.domain).0, across.abs())]);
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
        rough: Roughness,
        farthest: f64,
    ) -> (f64, f64) {
        let mut change = 0.0;
        let variations =
            sides.iter().enumerate().map(|(axis, &side)| (axis, self.variation(image, axis, side)));
        bounds.variation = argmax(variations.inspect(|(_, variation)| change += variation));
        let moved = rough.position * self.inverse_sigma * (1.0 + farthest);
        bounds.roughness = rough.share + moved;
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
                let fineness = (nodes_per_side(cell.region.sides.len()) as f64 / 16.0).powi(2);

                if bounds.variation.1 > variation_limit(digits) * fineness {
                    Some(bounds.variation.0)
                } else {
                    (bounds.roughness > MOST_ROUGH).then(rough_axis)
                }
            }
        }
    }
}

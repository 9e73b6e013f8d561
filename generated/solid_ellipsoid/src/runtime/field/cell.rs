//! One box of the adaptive quadrature: bounded by interval arithmetic, and then perhaps integrated.

use crate::runtime::enclosure::Enclosure;
use crate::runtime::field::domain::{Domain, Image, Span, largest, log_mass_ceiling, pinched};
use crate::runtime::field::posterior::Moments;
use crate::runtime::field::rule::{Integrand, nodes_per_side};
use crate::runtime::probe::norm;
use crate::runtime::simd::Instructions;

/// A rough part that the nodes miss is narrower than their spacing, which is this share of a side.
const NODE_SPACING: f64 = 0.1;
/// The error of a sum over many nodes, against the bound on the rounding of one.
const AVERAGING: f64 = 0.05;
/// The share of each range below which a cell along a curve of singular points is judged by its samples.
const SMALL: f64 = 1.0 / 128.0;

/// One component's share of the integral of exp(−‖x − y‖²/2σ²).
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub domain: &'a Domain,
    pub log_weight: f64,
    pub y: &'a [f64],
    /// Zero for the total mass.
    pub inverse_sigma: f64,
    /// The logarithm of a constant that is taken from the density. With one, which may be −∞, the
    /// integral for a density of 1 is found too.
    pub log_level: Option<f64>,
    pub set: Instructions,
}

/// A box with what is known of its integral. Logarithms are of absolute masses.
pub struct Cell {
    pub part: usize,
    pub sides: Vec<Span>,
    /// The error if the cell is left as it is.
    pub log_error: f64,
    /// The least ‖z‖ on the cell.
    pub nearest: f64,
    pub state: State,
}

pub enum State {
    /// Counted as zero, with a bound on its mass as the error.
    Bounded(Box<Survey>),
    Integrated(Box<Integral>),
}

/// What the enclosures say of a cell.
pub struct Survey {
    centre: Image,
    /// The thin sides that have to be pinched before the chart and the density are bounded.
    singular: Vec<usize>,
    /// A bound on the density's exponent less ‖z‖²/2.
    peak: f64,
    /// The axis along which that can change most, and by how much.
    variation: (usize, f64),
    /// The share of the integrand that may be rough: infinite if the integrand is not bounded.
    roughness: f64,
}

pub struct Integral {
    pub moments: Moments,
    /// The integral for a density of 1.
    pub log_volume: f64,
    /// The error that no refinement removes.
    pub log_rounding: f64,
    /// The axis that most of the error is due to, unless that is roughness.
    axis: Option<usize>,
    singular: Vec<usize>,
}

fn with_pinched(sides: &[Span], axes: &[usize]) -> Vec<Span> {
    sides
        .iter()
        .enumerate()
        .map(|(axis, &side)| if axes.contains(&axis) { pinched(side) } else { side })
        .collect()
}

/// log(eᵃ + eᵇ).
pub fn log_sum(a: f64, b: f64) -> f64 {
    let top = a.max(b);
    if top.is_finite() { top + (a.min(b) - top).exp().ln_1p() } else { top }
}

impl Problem<'_> {
    /// The least and the greatest ‖z‖.
    fn offsets(&self, image: &Image) -> [f64; 2] {
        if self.inverse_sigma == 0.0 {
            [0.0; 2]
        } else {
            image.distances(self.y).map(|x| x * self.inverse_sigma)
        }
    }

    fn offset(&self, centre: &Image) -> Vec<f64> {
        centre.position().iter().zip(self.y).map(|(x, y)| (x.lower - y) * self.inverse_sigma).collect()
    }

    /// A bound on the change, along one side, of the density's exponent less ‖z‖²/2.
    fn variation(&self, image: &Image, axis: usize, side: Span) -> f64 {
        let terms = image.position().iter().zip(self.y).zip(image.tangent(axis));
        let pull = terms.fold(Enclosure::default(), |sum, ((&x, &y), &tangent)| sum + (x - y) * tangent);
        (image.slope(axis) - pull * self.inverse_sigma * self.inverse_sigma).largest() * (side[1] - side[0])
    }

    /// Bounds the integral over a box.
    pub fn survey(&self, part: usize, sides: Vec<Span>) -> Cell {
        let (image, centre) = (self.domain.image_with_limits(&sides), self.domain.centre(&sides));
        let [nearest, farthest] = self.offsets(&image);
        let mut log_error = log_mass_ceiling(&sides, &image, &centre) - nearest * nearest / 2.0;
        let mut survey = Survey {
            centre,
            singular: Vec::new(),
            peak: image.exponent().upper - nearest * nearest / 2.0,
            variation: (0, 0.0),
            roughness: f64::INFINITY,
        };
        if is_regular(&sides, &image) {
            let (change, jump) = self.measure(&mut survey, &sides, &image);
            // Far from y the mean value theorem is much sharper, as the distance changes slowly there.
            let middle = survey.centre.exponent().upper - norm(&self.offset(&survey.centre)).powi(2) / 2.0;
            let gain = (survey.peak - (middle + change / 2.0 + jump)).max(0.0);
            (survey.peak, log_error) = (survey.peak - gain, log_error - gain);
        } else {
            self.measure_singular(&mut survey, &sides, (farthest * farthest - nearest * nearest) / 2.0);
        }
        if let Some(level) = self.log_level.filter(|level| level.is_finite()) {
            let volume = image.volume_ceiling() * sides.iter().map(|side| side[1] - side[0]).product::<f64>();
            log_error = log_sum(log_error, level + volume.min(1e100).ln() - nearest * nearest / 2.0);
        }
        let log_error = if log_error.is_nan() { f64::MAX } else { log_error + self.log_weight };
        Cell { part, sides, log_error, nearest, state: State::Bounded(Box::new(survey)) }
    }

    /// Sets the variation and the roughness. Returns the exponent's smooth and rough change over the box.
    fn measure(&self, survey: &mut Survey, sides: &[Span], image: &Image) -> (f64, f64) {
        let mut change = 0.0;
        let variations =
            sides.iter().enumerate().map(|(axis, &side)| (axis, self.variation(image, axis, side)));
        survey.variation = largest(variations.inspect(|(_, variation)| change += variation));
        let moved = image.position_rough() * self.inverse_sigma * (1.0 + self.offsets(image)[1]);
        survey.roughness = image.roughness() + moved;
        (change, 2.0 * (moved + image.exponent().rough))
    }

    /// Samples are trusted across a thin side, and enclosures are still used along the others. If
    /// those stay unbounded, as on a curve of singular points, samples are trusted in a small cell.
    fn measure_singular(&self, survey: &mut Survey, sides: &[Span], gaussian_range: f64) {
        let share = |axis: usize| (axis, self.domain.share(axis, sides[axis]));
        let thin = (0..sides.len()).filter(|&axis| self.domain.is_thin(axis, sides[axis])).collect();
        let is_small = sides.len() > 1 && (0..sides.len()).all(|axis| share(axis).1 <= SMALL);
        let all = if is_small { (0..sides.len()).collect() } else { Vec::new() };
        for singular in [thin, all].into_iter().filter(|axes: &Vec<usize>| !axes.is_empty()) {
            let rest = with_pinched(sides, &singular);
            let image = self.domain.image(rest.iter().copied());
            survey.singular = singular;
            if is_regular(&rest, &image) {
                self.measure(survey, &rest, &image);
                let [nearest, farthest] = self.offsets(&image);
                let across = gaussian_range - (farthest * farthest - nearest * nearest) / 2.0;
                let widest = largest(survey.singular.iter().map(|&axis| share(axis))).0;
                survey.variation = largest([survey.variation, (widest, across.abs())]);
                return;
            }
        }
    }

    /// The axis whose splitting does most against roughness.
    fn rough_axis(&self, sides: &[Span], singular: &[usize]) -> usize {
        let defect = |sides: &[Span]| {
            let image = self.domain.image(sides.iter().copied());
            if is_regular(sides, &image) { image.total_rough() } else { f64::INFINITY }
        };
        let axes = if singular.len() < sides.len() { singular } else { &[] };
        self.domain.culprit(&with_pinched(sides, axes), defect)
    }

    /// The axis on which to split `cell`, or `None` if it is ready for the rule. `digits` is the
    /// logarithm of the accuracy that is needed, relative to the cell's bound.
    pub fn axis_to_split(&self, cell: &Cell, digits: f64) -> Option<usize> {
        match &cell.state {
            State::Integrated(integral) => {
                Some(integral.axis.unwrap_or_else(|| self.rough_axis(&cell.sides, &integral.singular)))
            }
            State::Bounded(survey) => {
                // No peak can hide between the nodes within this limit, and the rule is likely to succeed.
                let fineness = (nodes_per_side(cell.sides.len()) as f64 / 16.0).powi(2);
                let limit = (140.0 - 4.0 * digits).clamp(36.0, 110.0) * fineness;
                if survey.variation.1 > limit {
                    Some(survey.variation.0)
                } else {
                    (survey.roughness > 0.5).then(|| self.rough_axis(&cell.sides, &survey.singular))
                }
            }
        }
    }

    /// Applies the rule to a bounded cell. Returns false, and leaves it, if a value is not finite.
    pub fn integrate(&self, cell: &mut Cell, buffer: &mut Vec<f64>) -> bool {
        let State::Bounded(survey) = &cell.state else { return false };
        let (position, offset) = (survey.centre.point(), self.offset(&survey.centre));
        let (exponent, distance) = (survey.centre.exponent().lower, norm(&offset));
        let log_gaussian = -distance * distance / 2.0;
        let integrand = Integrand {
            domain: self.domain,
            sides: &cell.sides,
            singular: &survey.singular,
            inverse_sigma: self.inverse_sigma,
            position: &position,
            offset: &offset,
            exponent,
            level: self.log_level.map(|level| (level - exponent).exp()),
        };
        let mut sums = integrand.integrate(self.set, buffer);
        let log_scale = self.log_weight + exponent + log_gaussian;
        if !(sums.absolute + log_scale).is_finite() {
            return false;
        }
        let spread = (1.0 + distance) * (norm(&position) * self.inverse_sigma + distance);
        let subtracted = integrand.level.unwrap_or(0.0) * sums.volume;
        let noise = f64::EPSILON
            * ((sums.absolute + subtracted) * (1.0 + exponent.abs())
                + sums.absolute * (spread + crowding(&cell.sides, &survey.singular)));
        let peak = (survey.peak - exponent - log_gaussian).exp();
        let truncations = sums.truncations(&integrand, peak, 8.0 * noise);
        let truncation: f64 = truncations.iter().sum();
        let ceiling =
            if survey.singular.is_empty() { (cell.log_error - log_scale).exp() } else { sums.absolute };
        let hidden = if survey.roughness > 0.0 { NODE_SPACING * survey.roughness * ceiling } else { 0.0 };

        sums.moments.log_scale = log_scale;
        cell.log_error = log_scale + (truncation + hidden).ln();
        cell.state = State::Integrated(Box::new(Integral {
            log_volume: log_gaussian + sums.volume.ln(),
            log_rounding: log_scale + (AVERAGING * noise).ln(),
            axis: (truncation >= hidden).then(|| largest(truncations.into_iter().enumerate()).0),
            singular: survey.singular.clone(),
            moments: sums.moments,
        }));
        true
    }
}

fn is_regular(sides: &[Span], image: &Image) -> bool {
    image.is_bounded() && sides.iter().all(|side| (side[1] - side[0]).is_finite())
}

/// How much the rounding of a coordinate is magnified at the nodes nearest to a singular point.
fn crowding(sides: &[Span], singular: &[usize]) -> f64 {
    singular
        .iter()
        .map(|&axis| 50.0 * Enclosure::over(sides[axis]).smallest() / (sides[axis][1] - sides[axis][0]))
        .sum()
}

//! Infinite sides: the horizon at which doubles end for a chart, and how the way there is cut and bounded.

use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::linear::norm;
use super::span::{FAR, Span, cut, is_finite, pinched};
use super::{Domain, Image};

/// The furthest horizon, whose square is still a double.
const LAST_HORIZON: f64 = 1e150;
/// The share of the way to the horizon from which mass shows that a tail goes on.
const LAST_CUT: f64 = 0.9;
/// For speed: from this dimension on, the first pieces of an infinite side are several units wide, as their number
/// is raised to that power.
const DEAR_DIMENSION: usize = 4;
const COARSE_STEP: f64 = 3.0;
/// A tangent has no digits left once the bound on its rounding, which is pessimistic, is this many times its length.
/// Empirical.
const CANCELLED: f64 = 4.0;
/// Past this, a factor with no lower bound but zero may be a quotient whose divisor has overflowed,
/// unless the logarithm of the mass there is below the second. Empirical.
const OVERFLOW_RANGE: f64 = 1e30;
const NO_MASS: f64 = -200.0;

impl Domain {
    /// Whether the density's bound does not overflow, and the volume element has not cancelled to nothing, at
    /// `distance` along the infinite sides. Where a side has two infinite ends, `direction` picks one.
    fn has_digits_at(&self, distance: f64, direction: usize) -> bool {
        let far =
            |side: Span| [side[direction], side[1 - direction]].into_iter().find(|end| end.is_infinite());
        let corner = |&side: &Span| far(side).map_or(pinched(side), |end| [distance.copysign(end); 2]);
        let image = self.image(self.sides.iter().map(corner));
        let infinite_sides = self.sides.iter().filter(|&&side| !is_finite(&[side])).count();
        let log_mass = image.log_ceiling() + infinite_sides as f64 * distance.ln();
        let is_saturated =
            distance > OVERFLOW_RANGE && image.factor().smallest() == 0.0 && log_mass > NO_MASS;
        let is_lost = |axis: usize| {
            let tangent = image.tangent(axis).iter();
            tangent.clone().map(|x| x.rounding).sum::<f64>() > CANCELLED * norm(tangent.map(|x| x.smallest()))
        };
        let has_cancelled = self.support.is_per_volume() && (0..self.rows.dimension).any(is_lost);
        log_mass < f64::INFINITY && !is_saturated && !has_cancelled
    }

    /// The furthest distance on a ladder up to which the chart and the density have digits.
    pub(super) fn find_horizon(&self) -> f64 {
        let ends =
            self.sides.iter().filter(|&&side| !is_finite(&[side])).flatten().filter(|end| end.is_finite());
        let mut horizon = 8.0 * ends.fold(1.0, |most: f64, end| most.max(end.abs()));
        // Short steps near the start, then long ones, and short ones again for the rest of the way.
        for (step, limit) in [(2.0, FAR), (1024.0, LAST_HORIZON), (2.0, LAST_HORIZON)] {
            while step * horizon <= limit
                && (0..2).all(|direction| self.has_digits_at(step * horizon, direction))
            {
                horizon *= step;
            }
        }
        horizon
    }

    /// A side that ends at the horizon, if it was infinite.
    fn clipped(&self, side: Span) -> Span {
        side.map(|end| if end.is_finite() { end } else { self.horizon.copysign(end) })
    }

    /// As [`cut`], but an infinite side only ever halves its way to the horizon, and at last ends there.
    pub fn cut(&self, side @ [lower, upper]: Span) -> Option<[Span; 2]> {
        let (halves, near) = (cut(side)?, Enclosure::over(side).smallest());
        if is_finite(&[side]) {
            return Some(halves);
        }
        let end = if lower.is_finite() { lower } else { upper };
        let is_coarse = self.sides.len() >= DEAR_DIMENSION && end.abs() < FAR;
        let point = if is_coarse { end + COARSE_STEP * (halves[0][1] - end) } else { halves[0][1] };
        let last = near.midpoint(self.horizon);
        let point = point.clamp(-last, last);
        let [lower, upper] = if point.abs() >= LAST_CUT * self.horizon { self.clipped(side) } else { side };
        Some([[lower, point], [point, upper]])
    }

    /// Whether a box lies in the last stretch before the horizon.
    pub fn is_at_horizon(&self, sides: &[Span]) -> bool {
        let is_last = |(side, whole): (&Span, &Span)| {
            !is_finite(&[*whole]) && Enclosure::over(*side).smallest() >= LAST_CUT * self.horizon
        };
        sides.iter().zip(&self.sides).any(is_last)
    }

    /// The image of a box as far as the horizon.
    pub fn image_to_horizon(&self, sides: &[Span]) -> Image {
        self.image(sides.iter().map(|&side| self.clipped(side)))
    }

    /// The logarithm of a bound on the mass of a box, given its image as far as the horizon. It is infinite
    /// around a singular point.
    pub fn log_mass_ceiling(&self, sides: &[Span], image: &Image) -> f64 {
        if image.factor().largest() == 0.0 {
            return f64::NEG_INFINITY;
        }
        let mut log_mass = image.log_ceiling();
        // An exponent that falls at least at the rate λ leaves no more mass than a side of 1/λ has.
        let (may_decay, mut volume) = (!is_finite(sides) && !image.exponent().jumps, 1.0);
        for (axis, &side) in sides.iter().enumerate() {
            let [lower, upper] = self.clipped(side);
            if may_decay {
                let width =
                    if is_finite(&[side]) { upper - lower } else { (upper - lower).max(self.horizon) };
                log_mass += width.min(image.slope(axis).smallest().recip()).ln();
            } else if (1e-20..1e20).contains(&(volume * (upper - lower))) {
                volume *= upper - lower;
            } else {
                log_mass += (upper - lower).ln();
            }
        }
        if log_mass.is_nan() { f64::INFINITY } else { log_mass + f64::ln(volume) }
    }
}

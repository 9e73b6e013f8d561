//! What a function may do on a box, by interval arithmetic that is the check's own.
//!
//! Samples can miss a narrow bump or a kink. Either needs an elementary function whose argument is wide
//! or reaches a singular point, and what passes through such a function is counted as unseen.

use std::array::from_fn;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

use crate::spec::Function;

/// The most coordinates that a box may have. A tensor rule in more would take too long.
pub const MAX_AXES: usize = 4;

/// An amount for each side of the box.
pub type Axes = [f64; MAX_AXES];

/// The operations that an instruction takes on ranges.
pub const RANGE_COST: f64 = 40.0;

/// The widest argument over which a dozen nodes show all that an exponential does, or another function.
const EXPONENTIAL_SPAN: f64 = 12.0;
const OTHER_SPAN: f64 = 4.0;

/// The same as a multiple of the distance to a singular point.
const SINGULAR_SPAN: f64 = 3.0;

/// How much steeper than on average a function may be, over an argument that is not wide.
const STEEPNESS: f64 = 12.0;

#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub lower: f64,
    pub upper: f64,
    /// Roughly how much of the width is due to each side of the box.
    pub widths: Axes,
    /// How far the function may stray, along each side, from what its samples suggest.
    pub unseen: Axes,
}

/// A product in which zero wins over infinity.
fn times(x: f64, y: f64) -> f64 {
    if x == 0.0 || y == 0.0 { 0.0 } else { x * y }
}

impl Range {
    pub fn constant(value: f64) -> Self {
        Self { lower: value, upper: value, widths: Axes::default(), unseen: Axes::default() }
    }

    /// The axes themselves, on a box.
    pub fn sides(sides: &[[f64; 2]]) -> Vec<Self> {
        sides.iter().enumerate().map(|(axis, &side)| Self::side(axis, side)).collect()
    }

    fn side(axis: usize, [lower, upper]: [f64; 2]) -> Self {
        let widths = from_fn(|i| if i == axis { upper - lower } else { 0.0 });
        Self { lower, upper, widths, unseen: Axes::default() }
    }

    pub fn width(&self) -> f64 {
        if self.lower == self.upper { 0.0 } else { self.upper - self.lower }
    }

    /// Whether it is known to have no jump or kink, so that the range of its derivative bounds it.
    pub fn is_smooth(&self) -> bool {
        self.unseen == Axes::default()
    }

    pub fn size(&self) -> f64 {
        self.lower.abs().max(self.upper.abs())
    }

    fn distance_to(&self, point: f64) -> f64 {
        (self.lower - point).max(point - self.upper).max(0.0)
    }

    fn is_near(&self, singular_point: f64) -> bool {
        self.width() > SINGULAR_SPAN * self.distance_to(singular_point)
    }

    /// Whether it holds `phase` plus some multiple of `period`.
    fn passes(&self, phase: f64, period: f64) -> bool {
        self.width() >= period || ((self.lower - phase) / period).ceil() * period + phase <= self.upper
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self {
            // These turn ∞ − ∞ into the safe infinity.
            lower: (self.lower + other.lower).max(f64::NEG_INFINITY),
            upper: (self.upper + other.upper).min(f64::INFINITY),
            widths: from_fn(|i| self.widths[i] + other.widths[i]),
            unseen: from_fn(|i| self.unseen[i] + other.unseen[i]),
        }
    }

    pub fn times(&self, other: &Self) -> Self {
        let corners = [self.lower, self.upper].map(|x| [other.lower, other.upper].map(|y| times(x, y)));
        let [lower, upper] = hull(corners.as_flattened());
        let spread = |own: &Axes, others: &Axes| {
            from_fn(|i| times(own[i], other.size()) + times(others[i], self.size()))
        };
        Self {
            lower,
            upper,
            widths: spread(&self.widths, &other.widths),
            unseen: spread(&self.unseen, &other.unseen),
        }
    }

    pub fn power(&self, exponent: f64) -> Self {
        let is_whole = exponent.fract() == 0.0;
        let ends = [self.lower, self.upper].map(|x| if is_whole { x } else { x.max(0.0) });
        let mut values = vec![ends[0].powf(exponent), ends[1].powf(exponent)];
        if ends[0] < 0.0 && ends[1] >= 0.0 {
            values.extend([0f64.powf(exponent), (-0f64).powf(exponent)]);
        }
        let is_steep = exponent.abs() * self.width() > EXPONENTIAL_SPAN * self.size();
        let is_polynomial = is_whole && exponent >= 0.0;
        self.mapped(hull(&values), is_steep || (!is_polynomial && self.is_near(0.0)))
    }

    pub fn call(&self, function: Function) -> Self {
        let (least, most) = match function {
            Function::Sqrt => return self.power(0.5),
            Function::Log => (0.0, f64::INFINITY),
            Function::Log1p => (-1.0, f64::INFINITY),
            Function::Acosh => (1.0, f64::INFINITY),
            Function::Asin | Function::Acos | Function::Atanh => (-1.0, 1.0),
            _ => (f64::NEG_INFINITY, f64::INFINITY),
        };
        // A function is monotone, apart from the turning points and poles that are added here.
        let mut values = [self.lower, self.upper].map(|x| function.value(x.clamp(least, most))).to_vec();
        match function {
            Function::Sin | Function::Cos => {
                let peak = if function == Function::Sin { FRAC_PI_2 } else { 0.0 };
                values.extend(self.passes(peak, TAU).then_some(1.0));
                values.extend(self.passes(peak + PI, TAU).then_some(-1.0));
            }
            Function::Tan if self.passes(FRAC_PI_2, PI) => values.extend([f64::NEG_INFINITY, f64::INFINITY]),
            Function::Cosh | Function::Abs => values.push(function.value(self.distance_to(0.0))),
            _ => {}
        }
        let mut ends = hull(&values);
        if matches!(function, Function::Sin | Function::Cos) {
            ends = ends.map(|end| end.clamp(-1.0, 1.0));
        }
        let is_wide = match function {
            Function::Exp | Function::Sinh | Function::Cosh => self.width() > EXPONENTIAL_SPAN,
            _ if least.is_finite() => self.is_near(least) || self.is_near(most),
            Function::Sign | Function::Abs => self.distance_to(0.0) == 0.0,
            _ => self.width() > OTHER_SPAN || !(ends[1] - ends[0]).is_finite(),
        };
        self.mapped(ends, is_wide)
    }

    /// A function of this, with values between `lower` and `upper`.
    fn mapped(&self, [lower, upper]: [f64; 2], is_wide: bool) -> Self {
        let mut result = Self { lower, upper, ..Self::constant(0.0) };
        let (width, most) = (result.width(), self.widths.into_iter().fold(0.0, f64::max));
        result.widths = self.widths.map(|own| times(width, fraction(own, most)));
        result.unseen = match is_wide {
            true => result.widths,
            false => self.unseen.map(|own| times(width, fraction(STEEPNESS * own, self.width()))),
        };
        result
    }
}

/// `part`/`whole`, but at most 1, and 0 for no part.
pub fn fraction(part: f64, whole: f64) -> f64 {
    if part == 0.0 { 0.0 } else { (part / whole).min(1.0) }
}

/// Shares in proportion to `blame`, of which the largest is 1.
pub fn whole_by(blame: &Axes) -> Axes {
    let most = blame.iter().copied().fold(0.0, f64::max);
    if most > 0.0 { blame.map(|own| fraction(own, most)) } else { [1.0; MAX_AXES] }
}

/// The least and the greatest of `values`. A value that is undefined could be anything.
fn hull(values: &[f64]) -> [f64; 2] {
    if values.iter().any(|value| value.is_nan()) {
        return [f64::NEG_INFINITY, f64::INFINITY];
    }
    let (least, most) = (f64::INFINITY, f64::NEG_INFINITY);
    values.iter().fold([least, most], |[least, most], &value| [least.min(value), most.max(value)])
}

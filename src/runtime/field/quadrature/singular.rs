//! Points at which the integrand is infinite or has a cusp: where they are, and a rule for a power.

use super::marginals::{SINGULAR_ERROR, legendre_polynomials, nodes_per_side};
use super::runtime::field::domain::{Domain, Image, Span, cut, middle, pinched, with_side};
use super::runtime::gauss::{self, Node};

/// The most enclosures spent on locating one point. Bisection to the last digit takes about 120.
const SEARCH_STEPS: usize = 400;
/// A cusp within this share of a side from its end changes the integral by the square of that.
const CUSP_MARGIN: f64 = 1e-6;
/// The powers that a rule is made for. A higher one is smooth enough, and −1 has infinite mass.
const POWERS: std::ops::Range<f64> = -0.9999..2.0;
/// On a side that is a smaller share of its coordinate, the first node would round onto the end.
const LEAST_WIDTH: f64 = 1e-10;
/// The factor in [`PowerRule::magnification`]. Empirical.
const POWER_ERROR: f64 = 30.0;

/// A place at which a box has to be cut before a rule can serve.
#[derive(Clone, Copy)]
pub struct Break {
    pub axis: usize,
    pub at: f64,
}

/// A side widened by its rounding. A singular point that no double hits, such as π/2, is then on both
/// sides of the double next to it.
pub fn padded([lower, upper]: Span) -> Span {
    [lower - 4.0 * f64::EPSILON * lower.abs(), upper + 4.0 * f64::EPSILON * upper.abs()]
}

/// A piece of `side` that is no wider than `width` or cannot be cut, and on which `holds` is true.
fn narrow_down(side: Span, width: f64, holds: impl Fn(Span) -> bool) -> Option<Span> {
    if side[0] < 0.0 && side[1] > 0.0 && holds([0.0; 2]) {
        return Some([0.0; 2]);
    }
    let mut pending = vec![side];
    for _ in 0..SEARCH_STEPS {
        let piece = pending.pop()?;
        if holds(piece) {
            match cut(piece).filter(|_| piece[1] - piece[0] > width) {
                Some(halves) => pending.extend(halves),
                None => return Some(piece),
            }
        }
    }
    None
}

/// A cusp inside a box: a value of one coordinate at which its tangent vanishes. The volume element has
/// a kink there, although the chart is smooth.
pub fn cusp(domain: &Domain, sides: &[Span], image: &Image) -> Option<Break> {
    if domain.rows.is_solid() || !domain.support.is_per_volume() {
        return None;
    }
    let may_vanish = |image: &Image, axis: usize| image.tangent(axis).iter().all(|x| x.smallest() == 0.0);
    (0..sides.len()).filter(|&axis| may_vanish(image, axis)).find_map(|axis| {
        let holds = |rest: fn(Span) -> Span, piece: Span| {
            let line = sides.iter().enumerate().map(|(i, &side)| if i == axis { piece } else { rest(side) });
            may_vanish(&domain.image(line), axis)
        };
        let [lower, upper] = sides[axis];
        let margin = CUSP_MARGIN * (upper - lower);
        let piece =
            narrow_down([lower + margin, upper - margin], margin / 64.0, |piece| holds(pinched, piece))?;
        // A cut cannot follow a line of cusps that is oblique to the coordinates.
        let near = [piece[0] - margin, piece[1] + margin];
        let at = middle(piece);
        (holds(|side| [middle(side); 2], near) && lower < at && at < upper).then_some(Break { axis, at })
    })
}

/// What makes a box unbounded along one of its axes.
pub enum Singularity {
    /// Nothing that the other coordinates do not share in.
    Elsewhere,
    Inside(Break),
    AtEnd(PowerRule),
    /// An end at which the mass is infinite, as far as this side shows.
    TooStrong,
}

impl Singularity {
    /// Looks along `side`. In `rest` the box is pinched along every axis that may be singular.
    pub fn along(domain: &Domain, rest: &[Span], axis: usize, side: Span) -> Self {
        let is_unbounded = |piece: Span| !domain.image(with_side(rest, axis, piece)).is_bounded();
        let inside = |at: f64| {
            if side[0] < at && at < side[1] { Self::Inside(Break { axis, at }) } else { Self::Elsewhere }
        };
        match side.map(|end| is_unbounded(padded([end; 2]))) {
            [true, true] => inside(middle(side)),
            [false, false] if domain.is_thin(axis, side) => {
                narrow_down(side, 0.0, is_unbounded).map_or(Self::Elsewhere, |piece| inside(middle(piece)))
            }
            [false, false] => Self::Elsewhere,
            [is_lower, _] => {
                let [end, other] = if is_lower { side } else { [side[1], side[0]] };
                match power_at(domain, rest, axis, end, other - end) {
                    power if power <= POWERS.start => Self::TooStrong,
                    power => {
                        let power = if POWERS.contains(&power) { power } else { 0.0 };
                        Self::AtEnd(PowerRule::new(axis, end, other - end, power, nodes_per_side(rest.len())))
                    }
                }
            }
        }
    }
}

/// The power of the distance from `end` that the mass per unit of the box goes as, by Richardson's
/// extrapolation. A wrong one leaves the rule's integrand rough, which its error shows.
fn power_at(domain: &Domain, rest: &[Span], axis: usize, end: f64, reach: f64) -> f64 {
    // A power of two is added to the end exactly.
    let step = (reach.abs() / 16.0).log2().floor().exp2().copysign(reach);
    let [a, b, c, d] = [1.0, 2.0, 4.0, 8.0].map(|steps| {
        let at = with_side(rest, axis, [end + steps * step; 2]);
        domain.centre(&at).log_density() / std::f64::consts::LN_2
    });
    (8.0 * (b - a) - 6.0 * (c - b) + (d - c)) / 3.0
}

/// A rule for a smooth function times a power of the distance from one end of a side.
///
/// That distance is `reach`·s², which makes square roots smooth, and s runs over Legendre's nodes. The
/// weights integrate the polynomial through them against the power of s that remains.
pub struct PowerRule {
    pub axis: usize,
    pub end: f64,
    /// From that end to the other.
    pub reach: f64,
    pub power: f64,
    /// For each node, its weight over Legendre's.
    pub ratios: Vec<f64>,
}

impl PowerRule {
    fn new(axis: usize, end: f64, reach: f64, power: f64, n: usize) -> Self {
        let remaining = 2.0 * power + 1.0;
        let ratio = |(s, _): Node| {
            // The integral of the k-th shifted Legendre polynomial against the power.
            let (mut moment, mut sum) = ((remaining + 1.0).recip(), 0.0);
            for (k, polynomial) in (0..n).map(|k| k as f64).zip(legendre_polynomials(2.0 * s - 1.0)) {
                sum += (2.0 * k + 1.0) * polynomial * moment;
                moment *= (remaining - k) / (remaining + k + 2.0);
            }
            sum
        };
        Self { axis, end, reach, power, ratios: gauss::legendre_on(n, 0.0, 1.0).map(ratio).collect() }
    }

    /// Each weight undoes the power at the distance that its node has after rounding.
    pub fn nodes(&self) -> impl Iterator<Item = Node> {
        let width = self.reach.abs();
        gauss::legendre_on(self.ratios.len(), 0.0, 1.0).zip(&self.ratios).map(move |((s, weight), ratio)| {
            let distance = (width * s * s).max(2.0 * f64::EPSILON * self.end.abs());
            let u = self.end + distance.copysign(self.reach);
            (u, 2.0 * width * weight * ratio * ((u - self.end).abs() / width).powf(-self.power))
        })
    }

    /// The rule's error over the last Legendre coefficient. Near −1, most of the mass lies before the first node.
    pub fn magnification(&self) -> f64 {
        (POWER_ERROR / (2.0 * self.power + 2.0).powi(2)).max(SINGULAR_ERROR)
    }

    /// Whether half of the side would still have room for nodes.
    pub fn can_be_halved(&self) -> bool {
        self.reach.abs() > 2.0 * LEAST_WIDTH * self.end.abs()
    }
}

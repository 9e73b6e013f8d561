//! Boxes as lists of sides, and how they are cut.

use super::runtime::lanes::enclosure::Enclosure;

/// The two ends of one side of a box. Either may be infinite.
pub type Span = [f64; 2];

/// From here on, sides are cut in proportion to their logarithms, so that a tail takes few cuts.
pub const FAR: f64 = 1e4;
/// One less the golden ratio's inverse: a share of a side that no symmetry singles out.
const OFF_MIDDLE: f64 = 0.382;

/// The middle of a side. That of an infinite one is twice as far out as its end.
pub fn middle([lower, upper]: Span) -> f64 {
    match (lower.is_finite(), upper.is_finite()) {
        (true, true) => lower.midpoint(upper),
        (true, false) => lower + lower.abs().max(1.0),
        (false, true) => upper - upper.abs().max(1.0),
        (false, false) => 0.0,
    }
}

/// The two halves of a side, unless doubles cannot tell their nodes apart.
pub fn cut(side @ [lower, upper]: Span) -> Option<[Span; 2]> {
    let [near, far] = [Enclosure::over(side).smallest(), Enclosure::over(side).largest()];
    let is_far = near >= FAR && far > 4.0 * near;
    let middle = if is_far { (near.sqrt() * far.sqrt().min(near)).copysign(lower) } else { middle(side) };
    let has_room = upper - lower > 1e-150f64.max(4.0 * f64::EPSILON * middle.abs()) && middle.is_finite();
    has_room.then_some([[lower, middle], [middle, upper]])
}

/// Whether a box has no infinite side.
pub fn is_finite(sides: &[Span]) -> bool {
    sides.iter().all(|side| (side[1] - side[0]).is_finite())
}

/// The two halves of a box, if that side can be [`cut`].
pub fn halves(sides: &[Span], axis: usize) -> Option<[Vec<Span>; 2]> {
    Some(cut(sides[axis])?.map(|side| with_side(sides, axis, side)))
}

/// A copy of a box with one side replaced.
pub fn with_side(sides: &[Span], axis: usize, side: Span) -> Vec<Span> {
    let mut sides = sides.to_vec();
    sides[axis] = side;
    sides
}

/// The disjoint boxes that make up the box `outer`, less `inner`.
pub fn between(inner: &[Span], outer: &[Span]) -> Vec<Vec<Span>> {
    let beyond = |axis: usize| {
        let spans = [[outer[axis][0], inner[axis][0]], [inner[axis][1], outer[axis][1]]];
        let spans = spans.into_iter().filter(|[lower, upper]| lower < upper);
        spans.map(move |span| [&outer[..axis], &[span], &inner[axis + 1..]].concat())
    };
    (0..inner.len()).flat_map(beyond).collect()
}

/// A side shrunk to one inner point, off its middle, where a symmetric function may be singular.
pub fn pinched(side: Span) -> Span {
    let width = side[1] - side[0];
    [if width.is_finite() { side[0] + OFF_MIDDLE * width } else { middle(side) + OFF_MIDDLE }; 2]
}

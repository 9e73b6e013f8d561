//! Finite boxes that hold a set: a close one if it is bounded, and else a core with shells round it.

use super::condition::{Condition, Verdict};
use super::function::{Sides, Slacks, ends, variables};
use super::runtime::field::constraints::{MAX_CUT, Outline};
use super::runtime::field::domain::{self, Span, middle};
use super::runtime::linear::argmax;
use super::survey::{Tile, split};

/// How far the core reaches along an infinite side, either way: no round numbers, and no symmetry.
const CORE: [Span; MAX_CUT] = [[-2.137_281, 2.291_734], [-2.213_957, 2.083_619], [-2.179_443, 2.257_871]];
/// Each shell reaches this many times as far as the last, so that they end at a horizon near 1e30 times the core.
const GROWTH: f64 = 4.0;
const SHELLS: i32 = 49;
/// Budgets: the boxes that may be spent on showing that one is empty, the bisections for one side of a close
/// box, and the rounds over all its sides.
const EMPTYING_BOXES: usize = 200;
const SHAVING_BOXES: usize = 24;
const BISECTIONS: usize = 5;
const ROUNDS: usize = 40;
/// The room that a close box leaves on either side, as shares of its own. Sides that touch the set would
/// make slivers.
const MARGINS: [Span; MAX_CUT] = [[0.113_7, 0.097_1], [0.089_3, 0.121_9], [0.107_3, 0.093_7]];

pub struct Extent {
    pub core: Sides,
    /// The boxes of each shell, as far as the horizon. There are none if the core holds the set.
    pub shells: Vec<Vec<Sides>>,
}

/// A set, within the `sides` of its coordinates.
pub struct Set<'a> {
    pub slacks: &'a Slacks<'a>,
    pub conditions: &'a [Condition],
    pub sides: &'a [Span],
}

impl Set<'_> {
    pub fn extent(&self) -> Extent {
        let mut shells = Vec::new();
        for level in 0..SHELLS {
            let beyond = between(self.reach(level), self.whole());
            if beyond.into_iter().all(|sides| self.is_plainly_empty(sides)) {
                break;
            }
            let mut boxes = between(self.reach(level), self.reach(level + 1));
            boxes.retain(|&sides| !self.is_empty(sides, EMPTYING_BOXES));
            shells.push(boxes);
        }
        let occupied = shells.iter().rposition(|boxes| !boxes.is_empty()).map_or(0, |last| last as i32 + 1);
        if occupied == SHELLS {
            Extent { core: self.reach(0), shells }
        } else {
            Extent { core: self.close_box(self.reach(occupied)), shells: Vec::new() }
        }
    }

    fn whole(&self) -> Sides {
        std::array::from_fn(|axis| self.sides.get(axis).copied().unwrap_or_default())
    }

    /// The core together with so many shells.
    fn reach(&self, shells: i32) -> Sides {
        let mut sides = self.whole();
        let Outline { centre, scale, .. } = self.slacks.outline;
        for ((side, core), centre) in sides.iter_mut().zip(CORE).zip(centre) {
            let origin = side.iter().copied().find(|end| end.is_finite()).unwrap_or(centre);
            for (end, reach) in side.iter_mut().zip(core).filter(|(end, _)| end.is_infinite()) {
                *end = origin + reach * GROWTH.powi(shells) * (origin - centre).abs().max(scale);
            }
        }
        sides
    }

    /// Whether one condition fails throughout a box, which may be infinite.
    fn is_plainly_empty(&self, sides: Sides) -> bool {
        self.conditions.iter().any(|condition| {
            let value = condition.function.enclose(self.slacks, variables(sides)).value;
            condition.verdict_for(ends(value)) == Verdict::Fails
        })
    }

    /// Whether a finite box is shown to miss the set, with at most `budget` boxes.
    fn is_empty(&self, outer: Sides, budget: usize) -> bool {
        let mut pending = vec![outer];
        'boxes: for _ in 0..budget {
            let Some(sides) = pending.pop() else { return true };
            let (mut blame, mut is_inside) = ([0.0; MAX_CUT], true);
            for condition in self.conditions {
                let tile = Tile { sides, jet: condition.function.on(self.slacks, sides) };
                match condition.verdict_for(ends(tile.jet.value)) {
                    Verdict::Fails => continue 'boxes,
                    Verdict::Holds => continue,
                    Verdict::Open => is_inside = false,
                }
                for (axis, share) in tile.shares_of_change(&outer).into_iter().enumerate() {
                    // A function of one coordinate would otherwise have it halved for ever.
                    blame[axis] +=
                        share * (sides[axis][1] - sides[axis][0]) / (outer[axis][1] - outer[axis][0]);
                }
            }
            if is_inside {
                return false;
            }
            pending.extend(split(sides, argmax(blame.into_iter().take(self.sides.len()).enumerate()).0));
        }
        pending.is_empty()
    }

    /// A box that holds all that `outer` holds of the set, and not much more.
    fn close_box(&self, outer: Sides) -> Sides {
        let (mut sides, axes) = (outer, 0..self.sides.len());
        for _ in 0..ROUNDS {
            let before = sides;
            for axis in axes.clone() {
                (0..2).for_each(|end| sides[axis][end] = self.shaved(sides, axis, end));
            }
            let has_shrunk =
                |axis: usize| sides[axis][1] - sides[axis][0] < 0.8 * (before[axis][1] - before[axis][0]);
            // A flat set has no width to find, and would shrink in every round.
            if axes.clone().filter(|&axis| has_shrunk(axis)).count()
                <= self.slacks.outline.equalities.min(axes.len() - 1)
            {
                break;
            }
        }
        for axis in axes {
            let ([lower, upper], [below, above], whole) = (sides[axis], MARGINS[axis], self.sides[axis]);
            let width = (upper - lower).max(1e-9 * middle([lower, upper]).abs());
            sides[axis] = [(lower - below * width).max(whole[0]), (upper + above * width).min(whole[1])];
        }
        sides
    }

    /// How far one end of a side can be moved in.
    fn shaved(&self, sides: Sides, axis: usize, end: usize) -> f64 {
        let (mut cleared, mut doubtful) = (sides[axis][end], sides[axis][1 - end]);
        for _ in 0..BISECTIONS {
            let (trial, mut slab) = (cleared.midpoint(doubtful), sides);
            slab[axis] = [cleared.min(trial), cleared.max(trial)];
            if self.is_empty(slab, SHAVING_BOXES) {
                cleared = trial;
            } else {
                doubtful = trial;
            }
        }
        cleared
    }
}

/// The disjoint boxes that make up `outer`, less `inner`.
fn between(inner: Sides, outer: Sides) -> Vec<Sides> {
    let sides = |slab: Vec<Span>| std::array::from_fn(|axis| slab[axis]);
    domain::between(&inner, &outer).into_iter().map(sides).collect()
}

//! Points that meet a component's constraints, by Newton's method. They are proposals: bounds judge them.

use std::collections::VecDeque;

use itertools::Itertools;

use super::bounded::{Bounded, Instantiated};
use crate::runtime::field::domain::{self, Span};
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::linear::{self, Basis, max_norm, norm};
use crate::runtime::patch::probe;
use crate::runtime::patch::region::{self, ROUNDING, middle};

/// Budgets: Newton's steps, which halve the distance from afar, and the faces that one step mends.
const STEPS: usize = 200;
const MENDED_AT_ONCE: usize = 64;
/// The shares of a step that are tried in turn.
const SHARES: [f64; 4] = [1.0, 0.5, 0.2, 0.03];
/// A point that is outside a face is put inside it by this share of that distance, and at least by the
/// second share of its own size.
const OVERSHOOT: f64 = 0.5;
const LEAST_DEPTH: f64 = 1e-12;
/// Budgets: the most coordinates in which boxes are searched, and the boxes.
const FEW: usize = 4;
const BOXES: usize = 3000;

/// What is asked of one constraint's slack.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    Zero,
    Positive,
    NotNegative,
    Nothing,
}

impl Demand {
    /// Whether bounds on a point and its rounding show that it is met.
    pub fn is_met(self, slack: Enclosure) -> bool {
        match self {
            Self::Positive => slack.lower > 0.0,
            Self::Nothing => true,
            _ => self.may_be_met(slack) && slack.width().is_finite(),
        }
    }

    fn may_be_met(self, slack: Enclosure) -> bool {
        self == Self::Nothing || (slack.upper >= 0.0 && (self != Self::Zero || slack.lower <= 0.0))
    }
}

/// A component, with a demand on each of its constraints.
pub(super) struct Solver<'a> {
    pub bounded: &'a Bounded<'a>,
    pub demands: Vec<Demand>,
}

/// A constraint to first order: the step along `direction`, a unit vector, that it asks for.
struct Wish {
    direction: Vec<f64>,
    step: f64,
}

/// What a search of boxes makes of one.
pub(super) enum Verdict<T> {
    Found(T),
    Settled,
    Open,
}

impl<'a> Solver<'a> {
    /// For the points at which the `active` faces and the equalities hold, and the other faces meet `others`.
    pub fn new(bounded: &'a Bounded, active: &[usize], others: Demand) -> Self {
        let component = bounded.instance().component;
        let mut demands = vec![others; component.faces.len()];
        active.iter().for_each(|&face| demands[face] = Demand::Zero);
        demands.extend(component.equalities.iter().map(|_| Demand::Zero));
        Self { bounded, demands }
    }

    /// The constraints whose slack is to be zero.
    pub fn held(&self) -> impl Iterator<Item = usize> {
        self.demands.iter().positions(|&demand| demand == Demand::Zero)
    }

    /// The unit gradient of a constraint at the point `u`, and the gradient's length.
    pub fn direction(&self, constraint: usize, u: &[Enclosure]) -> (Vec<f64>, f64) {
        let gradient = self.bounded.slacks().gradient(constraint, u).into_iter().map(middle).collect_vec();
        let length = norm(&gradient);
        (gradient.iter().map(|slope| slope / length).collect(), length)
    }

    /// Whether no point within the bounds `u` meets the demands.
    pub fn excludes(&self, u: &[Enclosure]) -> bool {
        self.demands
            .iter()
            .zip(self.bounded.slacks().values(u))
            .any(|(demand, slack)| !demand.may_be_met(slack))
    }

    /// What the held constraints ask for at `u`, and then the unmet faces, the furthest first.
    /// There is nothing if every demand is met.
    fn wishes(&self, u: &[f64]) -> Vec<Wish> {
        let (point, least) = (region::around(u), LEAST_DEPTH * max_norm(u).max(f64::MIN_POSITIVE));
        let slacks = self.bounded.slacks().values(&point);
        let is_unmet = |&index: &usize| !self.demands[index].is_met(slacks[index]);
        let unmet = (0..slacks.len()).filter(is_unmet).collect_vec();
        let wish = |index: usize| {
            let (direction, length) = self.direction(index, &point);
            let step = -middle(slacks[index]) / length;
            let depth =
                if self.demands[index] == Demand::Positive { (OVERSHOOT * step).max(least) } else { 0.0 };
            Wish { direction, step: step + depth }
        };
        let faces = unmet.iter().copied().filter(|&index| self.demands[index] != Demand::Zero).map(wish);
        let held = self.held().filter(|_| !unmet.is_empty()).map(wish);
        held.chain(faces.sorted_by(|a, b| b.step.total_cmp(&a.step))).collect()
    }

    /// A point near `u` that meets the demands, unless the steps stop gaining.
    pub fn settle(&self, mut u: Vec<f64>) -> Option<Vec<f64>> {
        let miss = |wishes: &[Wish]| norm(wishes.iter().map(|wish| wish.step));
        let (mut wishes, most) = (self.wishes(&u), self.held().count() + MENDED_AT_ONCE);
        for _ in 0..STEPS {
            if wishes.is_empty() {
                return Some(u);
            }
            let mended = &wishes[..wishes.len().min(most)];
            let basis = Basis::of(mended.iter().map(|wish| wish.direction.clone()));
            let step = basis.least_norm(&mended.iter().map(|wish| wish.step).collect_vec());
            let mut trials = SHARES.into_iter().map(|share| {
                let moved = moved(&u, share, &step);
                (self.wishes(&moved), moved)
            });
            match trials.find(|(next, _)| miss(next) < miss(&wishes)) {
                Some(better) => (wishes, u) = better,
                // A coordinate near zero cannot get nearer than the rounding of the others allows.
                None => {
                    let is_rounding = miss(&wishes) <= ROUNDING * max_norm(&u);
                    return (is_rounding && wishes.len() == self.held().count()).then_some(u);
                }
            }
        }
        None
    }

    /// Bounds that hold the exact point which the settled `u` stands for, if the held gradients are
    /// independent on them.
    ///
    /// They are several Newton steps wide, at the worst slack within rounding. Where faces are tangent, that
    /// reaches the point of tangency, at which the gradients are dependent.
    pub fn enclosed(&self, u: &[f64]) -> Vec<Enclosure> {
        let point = region::around(u);
        let slacks = self.bounded.slacks().values(&point);
        let (directions, lengths): (Vec<_>, Vec<_>) =
            self.held().map(|index| self.direction(index, &point)).unzip();
        let (basis, mut radii) = (Basis::of(directions), u.iter().map(|u| ROUNDING * u.abs()).collect_vec());
        for (row, (index, length)) in self.held().zip(&lengths).enumerate() {
            let mut miss = vec![0.0; lengths.len()];
            miss[row] = 4.0 * slacks[index].largest() / length;
            let step =
                basis.least_norm(&miss).into_iter().map(|step| if step.is_nan() { 0.0 } else { step.abs() });
            radii.iter_mut().zip(step).for_each(|(radius, step)| *radius += step);
        }
        u.iter().zip(radii).enumerate().map(|(j, (&u, radius))| region::within(j, u, radius)).collect()
    }

    /// The point whose image is locally nearest to `x`, from `start`, and its distance.
    pub fn nearest(&self, x: &[f64], start: Vec<f64>) -> Option<(Vec<f64>, f64)> {
        let measured = |u: Vec<f64>| {
            let distance = linear::distance(&probe::image(self.bounded, &u).0, x);
            (u, distance)
        };
        let (mut u, mut distance) = measured(self.settle(start)?);
        for _ in 0..STEPS {
            let mut step = linear::difference(x, &probe::image(self.bounded, &u).0);
            if !self.bounded.instance().component.is_in_space() {
                step = Basis::of(region::tangents(self.bounded, &region::around(&u))).least_squares(step);
            }
            let trials = SHARES.into_iter().filter_map(|share| self.settle(moved(&u, share, &step)));
            let Some(better) = trials.map(measured).find(|trial| trial.1 < (1.0 - 1e-4) * distance) else {
                break;
            };
            (u, distance) = better;
        }
        distance.is_finite().then_some((u, distance))
    }

    /// What `judge` finds among the boxes that may hold a point, the largest first. It is given a box and its
    /// middle. In many coordinates there is no such search.
    pub fn search_boxes<T>(&self, mut judge: impl FnMut(&[Enclosure], Vec<f64>) -> Verdict<T>) -> Option<T> {
        let n =
            Some(self.bounded.instance().component.coordinates.len()).filter(|n| (1..=FEW).contains(n))?;
        let mut pending: VecDeque<(Vec<Span>, usize)> =
            [(vec![[f64::NEG_INFINITY, f64::INFINITY]; n], 0)].into();
        for _ in 0..BOXES {
            let (sides, depth) = pending.pop_front()?;
            let u = sides.iter().enumerate().map(|(j, &side)| Enclosure::variable(j, side)).collect_vec();
            if self.excludes(&u) {
                continue;
            }
            match judge(&u, sides.iter().map(|&side| domain::pinched(side)[0]).collect()) {
                Verdict::Found(found) => return Some(found),
                Verdict::Settled => {}
                Verdict::Open => {
                    pending.extend(
                        domain::halves(&sides, depth % n).into_iter().flatten().map(|half| (half, depth + 1)),
                    );
                }
            }
        }
        None
    }
}

pub(super) fn moved(u: &[f64], share: f64, step: &[f64]) -> Vec<f64> {
    u.iter().zip(step).map(|(u, step)| u + share * step).collect()
}

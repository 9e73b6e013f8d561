//! A set that conditions describe, cut into pieces by Saye's recursion.
//!
//! In a box, the conditions that bounds settle are dropped. If the others cross zero once at most along
//! some axis, that coordinate is eliminated, which leaves conditions on the rest. If not, the box is split.
//!
//! R. I. Saye, High-order quadrature methods for implicitly defined surfaces and volumes in
//! hyperrectangles, SIAM Journal on Scientific Computing 37 (2015).

use std::collections::VecDeque;

use super::condition::{Bound, Case, Condition, Kind, Verdict, bounded, solved};
use super::function::{Sides, Slacks};
use super::piece::{End, Level};
use super::runtime::field::constraints::MAX_CUT;
use super::runtime::field::domain::{Span, middle};
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::linear::argmax;
use super::survey::{Survey, split};

/// A function's derivative along the eliminated axis varies by at most this factor over its zeros. That keeps a
/// root as far from its branch points as an enclosure wants a square root to be, to count as smooth.
const MOST_UNEVEN: f64 = 3.0;
/// For speed: the cases multiply, so a box with more open constraints is split, down to this share of the core.
const FEW_CONSTRAINTS: usize = 4;
const CROWDED_SHARE: f64 = 1.0 / 64.0;
/// A box is left over at this share of the core, or where a side is this share of its coordinate.
const LEAST_SHARE: f64 = 1e-13;
const LEAST_DIGITS: f64 = 64.0 * f64::EPSILON;

/// A box in which some coordinates are still free.
#[derive(Clone)]
pub struct Task {
    pub sides: Sides,
    pub free: Vec<usize>,
    pub conditions: Vec<Condition>,
    /// The eliminated coordinates, the first one first.
    pub levels: Vec<Level>,
}

/// A box that could not be resolved.
pub struct Leftover {
    pub task: Task,
    /// Whether it has shrunk onto a singular point. If not, the work ran out.
    pub is_tiny: bool,
}

pub struct Dissection<'a> {
    slacks: &'a Slacks<'a>,
    /// The box against which others count as small.
    core: Sides,
    pending: VecDeque<Task>,
    /// The levels of each piece.
    pub pieces: Vec<Vec<Level>>,
    pub leftovers: Vec<Leftover>,
}

/// A condition that a box does not settle.
struct Open {
    condition: Condition,
    survey: Survey,
}

impl Open {
    fn is_equality(&self) -> bool {
        self.condition.kind == Kind::Equality
    }
}

fn width([lower, upper]: Span) -> f64 {
    upper - lower
}

impl<'a> Dissection<'a> {
    /// Cuts up the set that `conditions` leave of some `boxes`, until `slacks` has done this much `work` in all.
    /// Large boxes go first, so that what is left over then is small.
    pub fn new(
        slacks: &'a Slacks,
        core: Sides,
        boxes: &[Sides],
        conditions: &[Condition],
        work: usize,
    ) -> Self {
        let free: Vec<_> = (0..slacks.outline.coordinates).collect();
        let task =
            |&sides| Task { sides, free: free.clone(), conditions: conditions.to_vec(), levels: Vec::new() };
        let pending = boxes.iter().map(task).collect();
        let mut this = Self { slacks, core, pending, pieces: Vec::new(), leftovers: Vec::new() };
        while let Some(task) = this.pending.pop_front() {
            if slacks.work.get() < work {
                this.resolve(task);
            } else {
                this.leftovers.push(Leftover { task, is_tiny: false });
            }
        }
        this
    }

    fn resolve(&mut self, mut task: Task) {
        let mut open = Vec::new();
        for condition in std::mem::take(&mut task.conditions) {
            let survey = Survey::new(&condition.function, self.slacks, task.sides, &task.free);
            match condition.verdict(&survey) {
                Verdict::Fails => return,
                Verdict::Holds => {}
                Verdict::Open => open.push(Open { condition, survey }),
            }
        }
        task.conditions = open.iter().map(|open| open.condition.clone()).collect();
        if open.is_empty() {
            self.pieces.push(task.filled());
        } else if open.iter().any(|open| open.survey.is_noise()) {
            self.leftovers.push(Leftover { task, is_tiny: true });
        } else if let [axis] = task.free[..] {
            if !self.finish(&task, &open, axis) {
                self.split(task, &open);
            }
        } else if let Some(cases) = self.eliminate(&task, &open) {
            for Case { level, conditions } in cases {
                let free = task.free.iter().copied().filter(|&axis| axis != level.axis).collect();
                let levels = [&task.levels[..], &[level]].concat();
                self.pending.push_front(Task { sides: task.sides, free, conditions, levels });
            }
        } else {
            self.split(task, &open);
        }
    }

    /// Finds the range of the last coordinate, if each condition has one root at most. Returns whether so.
    fn finish(&mut self, task: &Task, open: &[Open], axis: usize) -> bool {
        if open.iter().any(|open| open.survey.unevenness(axis).is_infinite()) {
            return false;
        }
        let (side, mut point) = (task.sides[axis], None);
        let mut range = side;
        for own in open {
            let bound = Bound::new(&own.condition, &own.survey, axis);
            let root = bound.root.at(self.slacks, &[task.sides.map(middle)])[0].value;
            match bound.end() {
                _ if root.is_nan() => return false,
                _ if own.is_equality() => point = Some((root, own)),
                0 => range[0] = range[0].max(root),
                _ => range[1] = range[1].min(root),
            }
        }
        // Ends that agree to the last digits are one point, at which several conditions meet.
        let ([lower, upper], rounding) = (range, 4.0 * f64::EPSILON * Enclosure::over(side).largest());
        let mut add = |last: Level| self.pieces.push([&task.levels[..], &[last]].concat());
        match point {
            None if upper - lower > rounding => add(Level::between(axis, range)),
            Some((at, _)) if lower + rounding < at && at < upper - rounding => {
                add(Level { axis, lower: End::At(at), upper: None });
            }
            // A point of the support that lies on a face has mass, and rounding cannot tell whether it belongs.
            Some((at, equality)) if lower - rounding <= at && at <= upper + rounding => {
                let mut task = task.clone();
                task.sides[axis] = [at - rounding, at + rounding];
                if equality.condition.function.on(self.slacks, task.sides).value.smallest() == 0.0 {
                    self.leftovers.push(Leftover { task, is_tiny: true });
                }
            }
            _ => {}
        }
        true
    }

    /// The cases of the coordinate that is best eliminated, if any can be.
    fn eliminate(&self, task: &Task, open: &[Open]) -> Option<Vec<Case>> {
        let is_large = |&axis: &usize| width(task.sides[axis]) > CROWDED_SHARE * width(self.core[axis]);
        if task.levels.is_empty() && open.len() > FEW_CONSTRAINTS && task.free.iter().any(is_large) {
            return None;
        }
        if open.iter().any(Open::is_equality) {
            return self.solve_equality(task, open).map(|case| vec![case]);
        }
        let merit = |axis: usize| {
            let users = open.iter().filter(|open| open.survey.uses(axis));
            users.map(|open| self.merit(&open.survey, axis)).fold(f64::INFINITY, f64::min)
        };
        let (axis, merit) = argmax(task.free.iter().map(|&axis| (axis, merit(axis))));
        if merit == 0.0 {
            return None;
        }
        let (users, others): (Vec<_>, Vec<_>) = open.iter().partition(|open| open.survey.uses(axis));
        let bounds: Vec<_> =
            users.iter().map(|open| Bound::new(&open.condition, &open.survey, axis)).collect();
        let mut cases = bounded(&bounds, axis, task.sides[axis], task.levels.is_empty());
        for case in &mut cases {
            case.conditions
                .extend(others.iter().map(|open| open.condition.pinned(axis, middle(task.sides[axis]))));
        }
        Some(cases)
    }

    fn solve_equality(&self, task: &Task, open: &[Open]) -> Option<Case> {
        let (mut best, mut most) = (None, 0.0);
        for (position, own) in open.iter().enumerate().filter(|(_, own)| own.is_equality()) {
            for &axis in &task.free {
                let merit = self.merit(&own.survey, axis);
                if merit > most {
                    (best, most) = (Some((position, axis)), merit);
                }
            }
        }
        let (position, axis) = best?;
        let others = open.iter().enumerate().filter(|&(other, _)| other != position);
        let others: Vec<_> = others.map(|(_, other)| (&other.condition, other.survey.uses(axis))).collect();
        let equality = Bound::new(&open[position].condition, &open[position].survey, axis);
        Some(solved(&equality, &others, self.slacks, task.sides))
    }

    /// How well a function's zeros are a graph along `axis`, or zero if they will not do. One that is flat
    /// against the box seldom leaves it through the top or the bottom, which would make more pieces.
    fn merit(&self, survey: &Survey, axis: usize) -> f64 {
        let change =
            |axis: usize| Enclosure::over(survey.rate(axis)).largest() * width(survey.whole.sides[axis]);
        let unevenness = survey.unevenness(axis);
        if unevenness > MOST_UNEVEN {
            return 0.0;
        }
        (change(axis) / (0..MAX_CUT).map(change).sum::<f64>() / unevenness).max(f64::MIN_POSITIVE)
    }

    fn split(&mut self, task: Task, open: &[Open]) {
        let share = |axis: usize| width(task.sides[axis]) / width(self.core[axis]);
        let mut blame = [0.0; MAX_CUT];
        for Open { survey, .. } in open {
            if task.free.iter().any(|&axis| survey.uses(axis) && survey.unevenness(axis) > MOST_UNEVEN) {
                let shares = survey.whole.shares_of_change(&self.core);
                blame.iter_mut().zip(shares).for_each(|(sum, share)| *sum += share);
            }
        }
        // With no function to blame, there are too many of them.
        let is_blamed = blame.iter().any(|&blame| blame > 0.0);
        let (axis, _) =
            argmax(task.free.iter().map(|&axis| (axis, if is_blamed { blame[axis] } else { share(axis) })));
        let is_tiny =
            task.free.iter().all(|&axis| share(axis) <= LEAST_SHARE || (is_blamed && blame[axis] == 0.0));
        let side = task.sides[axis];
        if is_tiny || width(side) <= LEAST_DIGITS * Enclosure::over(side).largest() {
            self.leftovers.push(Leftover { task, is_tiny: true });
        } else {
            self.pending.extend(split(task.sides, axis).map(|sides| Task { sides, ..task.clone() }));
        }
    }
}

impl Task {
    /// The levels of the whole box, whatever conditions are left.
    pub fn filled(&self) -> Vec<Level> {
        let free = self.free.iter().map(|&axis| Level::between(axis, self.sides[axis]));
        self.levels.iter().cloned().chain(free).collect()
    }
}

/// Joins the pieces that differ only in the range of their last coordinate, where those ranges meet.
pub fn joined(mut pieces: Vec<Vec<Level>>) -> Vec<Vec<Level>> {
    let start = |levels: &[Level]| levels.last().and_then(Level::range).map_or(f64::NAN, |range| range[0]);
    pieces.sort_by(|a, b| start(a).total_cmp(&start(b)));
    let mut all: Vec<Vec<Level>> = Vec::new();
    for piece in pieces {
        let last = piece.len() - 1;
        let ends_at_start = |earlier: &&mut Vec<Level>| {
            earlier[last].range().is_some_and(|range| range[1] == start(&piece))
                && earlier[last].axis == piece[last].axis
                && earlier[..last] == piece[..last]
        };
        match all.iter_mut().rev().find(ends_at_start) {
            Some(earlier) => earlier[last].upper.clone_from(&piece[last].upper),
            None => all.push(piece),
        }
    }
    all
}

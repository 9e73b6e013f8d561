//! A component's constraints as functions on its piece's box, and where a cell lies among them.

use std::array::from_fn;
use std::cell::RefCell;
use std::rc::Rc;

use nalgebra::DMatrix;
use rustc_hash::FxHashMap;

use super::roots::System;
use super::{Place, Sides, centre, padded};
use crate::check::arithmetic::pivots::pivots_first;
use crate::check::arithmetic::range::{Axes, RANGE_COST, Range, whole_by};
use crate::check::arithmetic::tape::{Program, Slot, Tape};

/// A wider side spans too many scales of an infinite range to be swept.
const WIDEST: f64 = 1.5;

/// Where a gradient's range is wider than this against its size, bounds isolate roots slowly.
const MOST_BENDING: f64 = 1.5;

/// The sets of more constraints than this are too many to go through.
const MAX_ACTIVE: usize = 5;

/// The equalities, and then the inequalities that are no sides of the box.
pub struct Constraints {
    pub equalities: usize,
    dimension: usize,
    slacks: Vec<Slot>,
    /// Gives the slacks.
    pub(super) values: Program,
    /// Gives each slack, followed by its gradient.
    jets: Program,
    tape: RefCell<Tape>,
    systems: RefCell<FxHashMap<Equations, Option<Rc<System>>>>,
}

/// Names a [`System`]: see [`Constraints::system`].
#[derive(Clone, PartialEq, Eq, Hash)]
struct Equations {
    held: Vec<usize>,
    unknowns: Vec<usize>,
}

pub enum Placement {
    Outside,
    Inside,
    Cut(Crossing),
}

/// The constraints that may vanish in a cell. The default is none.
#[derive(Clone, Default)]
pub struct Crossing {
    pub(super) active: Vec<usize>,
    /// If the cell is not yet worth a sweep, how much each side is to blame.
    pub unready: Option<Axes>,
}

impl Constraints {
    /// The `slacks` are on `tape`, whose inputs are the axes.
    pub fn new(mut tape: Tape, slacks: Vec<Slot>, equalities: usize, dimension: usize) -> Self {
        let mut jets = Vec::new();
        for &slack in &slacks {
            jets.push(slack);
            jets.extend((0..dimension).map(|axis| tape.partial(slack, axis)));
        }
        let (values, jets) = (tape.finish(&slacks), tape.finish(&jets));
        Self { equalities, dimension, slacks, values, jets, tape: tape.into(), systems: Default::default() }
    }

    /// Roughly the operations that [`placement`](Self::placement) takes.
    pub fn cost(&self) -> f64 {
        RANGE_COST * self.jets.cost()
    }

    pub fn placement(&self, sides: &[[f64; 2]]) -> Placement {
        let sides = padded(sides);
        let (ranges, middle) = (self.jets.enclose(&Range::sides(&sides)), self.values.at(&centre(&sides)));
        let jets: Vec<&[Range]> = ranges.chunks(self.dimension + 1).collect();
        let mut active = Vec::new();
        for (index, jet) in jets.iter().enumerate() {
            let [lower, upper] = tightened(jet, middle[index], &sides);
            if upper < 0.0 || (lower > 0.0 && index < self.equalities) {
                return Placement::Outside;
            }
            if lower < 0.0 || index < self.equalities {
                active.push(index);
            }
        }
        if active.is_empty() {
            return Placement::Inside;
        }
        let unready = self.unready(&active, &jets, &middle, &sides);
        Placement::Cut(Crossing { active, unready })
    }

    /// See [`Crossing::unready`]. `jets` has the ranges of each slack and its gradient, and `middle` its value.
    fn unready(&self, active: &[usize], jets: &[&[Range]], middle: &[f64], sides: &Sides) -> Option<Axes> {
        let widths: Axes = from_fn(|axis| sides.get(axis).map_or(0.0, |[lower, upper]| upper - lower));
        let is_large = active.len() > MAX_ACTIVE || widths.iter().any(|&width| width > WIDEST);
        // No cut makes a kink straight.
        let is_kinked = self.values.has_kinks() && active.iter().any(|&index| !jets[index][0].is_smooth());
        if !is_large && !is_kinked {
            return active.iter().find_map(|&index| bending(jets[index], &widths));
        }
        // Bounds are loose here. A change of sign shows that a constraint really passes through.
        let corner = |bits: usize| -> Place { from_fn(|axis| sides[axis][bits >> axis & 1]) };
        let corners: Vec<_> = (0..1 << self.dimension).map(|bits| self.values.at(&corner(bits))).collect();
        let keeps_sign =
            |&&index: &&usize| corners.iter().all(|at| (at[index] > 0.0) == (middle[index] > 0.0));
        match active.iter().find(keeps_sign) {
            Some(&index) => Some(whole_by(&jets[index][0].widths)),
            None => is_large.then_some(widths),
        }
    }

    /// The axes from the innermost out, so that lines tend to cross the `active` constraints steeply.
    pub(super) fn nesting(&self, active: &[usize], sides: &Sides) -> Vec<usize> {
        let jets = self.jets.at(&centre(sides));
        pivots_first(DMatrix::from_fn(active.len(), self.dimension, |row, axis| {
            jets[active[row] * (self.dimension + 1) + 1 + axis] * (sides[axis][1] - sides[axis][0])
        }))
    }

    /// The points at which the `held` constraints vanish, as the axes in `unknowns` vary. If that leaves a curve
    /// or a surface, they are those at which the last axis is stationary on it. `None` if that is everywhere
    /// or nowhere.
    pub(super) fn system(&self, held: &[usize], unknowns: &[usize]) -> Option<Rc<System>> {
        let key = Equations { held: held.to_vec(), unknowns: unknowns.to_vec() };
        self.systems.borrow_mut().entry(key).or_insert_with(|| self.new_system(held, unknowns)).clone()
    }

    fn new_system(&self, held: &[usize], unknowns: &[usize]) -> Option<Rc<System>> {
        let tape = &mut *self.tape.borrow_mut();
        let mut equations: Vec<Slot> = held.iter().map(|&index| self.slacks[index]).collect();
        match (&equations[..], unknowns) {
            _ if held.len() == unknowns.len() => {}
            (&[slack], [inner @ .., _]) => {
                equations.extend(inner.iter().map(|&axis| tape.partial(slack, axis)))
            }
            (&[first, second], &[a, b, _]) => {
                let [first_a, first_b, second_a, second_b] =
                    [(first, a), (first, b), (second, a), (second, b)]
                        .map(|(slack, axis)| tape.partial(slack, axis));
                let (forward, backward) =
                    (tape.multiply(first_a, second_b), tape.multiply(first_b, second_a));
                equations.extend(tape.plus(&[forward], -1.0, &[backward]));
            }
            _ => unreachable!("there are at most three axes"),
        }
        let varies = equations.iter().all(|&equation| tape.value(equation).is_none());
        varies.then(|| Rc::new(System::new(tape, &equations, unknowns.to_vec())))
    }
}

/// The range of a slack, narrowed by the mean value theorem from its `middle` value and its gradient's range.
fn tightened(jet: &[Range], middle: f64, sides: &Sides) -> [f64; 2] {
    let (slack, gradient) = (&jet[0], &jet[1..]);
    if !slack.is_smooth() || !middle.is_finite() {
        return [slack.lower, slack.upper];
    }
    let reach: f64 =
        gradient.iter().zip(sides).map(|(slope, side)| 0.5 * slope.size() * (side[1] - side[0])).sum();
    [slack.lower.max(middle - reach), slack.upper.min(middle + reach)]
}

/// If a slack is far from linear on a cell with these `widths`, how much each side is to blame.
fn bending(jet: &[Range], widths: &Axes) -> Option<Axes> {
    let (mut rise, mut spread, mut blame) = (0.0, 0.0, Axes::default());
    for (slope, width) in jet[1..].iter().zip(widths) {
        rise += 0.5 * (slope.lower + slope.upper).abs() * width;
        spread += slope.width() * width;
        blame = from_fn(|axis| blame[axis] + slope.widths[axis] * width);
    }
    (!spread.is_finite() || spread > MOST_BENDING * rise).then(|| whole_by(&blame))
}

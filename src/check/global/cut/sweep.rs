//! The integral over the support within one cell, as nested integrals along its axes.
//!
//! The integral over a slice is smooth in the slice's position, except where the slice passes a corner or touches
//! a constraint. Those places are solved for, and each stretch between them gets an adaptive Gauss rule.

use std::f64::consts::{FRAC_PI_2, PI};
use std::rc::Rc;

use itertools::Itertools;

use super::constraints::{Constraints, Crossing};
use super::roots::System;
use super::{POINT_COST, Place, Sides, centre, padded};
use crate::check::global::cell::rule_error;
use crate::check::global::piece::Piece;
use crate::runtime::gauss::legendre_on;

/// The nodes of a panel, and how often a panel may be halved.
const NODES: usize = 12;
const MAX_HALVINGS: u32 = 8;

/// After this many operations, smaller cells are likely to do better.
const BUDGET: f64 = 5e7;

/// Breaks within this part of a side are the same.
const SAME: f64 = 1e-10;

/// The support within a cell as weighted points.
#[derive(Default)]
pub struct Swept {
    /// The mass of each point, divided by exp(`log_unit`).
    pub masses: Vec<f64>,
    pub log_unit: f64,
    /// (x − y)/σ for one point after another.
    pub offsets: Vec<f64>,
    /// What the sum of the masses may be out by.
    pub error: f64,
}

/// Aims at the relative error `tolerance`, and adds its operations to `cost`. The piece's exponent must be
/// within range of `log_unit`. It gives up where it cannot isolate the roots.
pub fn sweep(
    piece: &Piece,
    sides: &[[f64; 2]],
    crossing: &Crossing,
    log_unit: f64,
    tolerance: f64,
    cost: &mut f64,
) -> Option<Swept> {
    let (constraints, sides) = (piece.constraints.as_ref()?, padded(sides));
    let axes = constraints.nesting(&crossing.active, &sides);
    let (equalities, faces) = crossing.active.split_at(constraints.equalities);
    let levels = (equalities.len()..axes.len()).rev().map(|depth| Level {
        axis: axes[depth],
        events: events(constraints, equalities, faces, &axes[..=depth], &sides),
    });
    let levels = levels.collect_vec();
    let solved = match equalities.len() {
        0 => None,
        count => Some(constraints.system(equalities, &axes[..count])?),
    };
    let swept = Swept { log_unit, ..Swept::default() };
    let mut sweep = Sweep { piece, constraints, faces, solved, tolerance, swept, cost: 0.0 };
    let total = sweep.slice(&levels, &sides, 1.0);
    *cost += sweep.cost;
    Some(Swept { error: total?.error, ..sweep.swept })
}

/// One of the nested integrals.
struct Level {
    axis: usize,
    events: Vec<Event>,
}

/// A way in which a slice may change its shape as it moves.
struct Event {
    system: Rc<System>,
    /// The constraints that vanish there.
    held: Vec<usize>,
    /// The inner axes that are at an end of the cell there, each with its value.
    pins: Vec<(usize, f64)>,
    /// Whether the slice touches the constraints, and does not cross them.
    is_tangency: bool,
}

/// Every event as the last of `axes` moves: each set of constraints, on each face of the cell in the others.
fn events(
    constraints: &Constraints,
    equalities: &[usize],
    faces: &[usize],
    axes: &[usize],
    sides: &Sides,
) -> Vec<Event> {
    let mut events = Vec::new();
    for pinned in axes[..axes.len() - 1].iter().copied().powerset() {
        let unknowns = axes.iter().copied().filter(|axis| !pinned.contains(axis)).collect_vec();
        for chosen in faces.iter().copied().powerset() {
            let held = [equalities, &chosen].concat();
            if !(1..=unknowns.len()).contains(&held.len()) {
                continue;
            }
            let Some(system) = constraints.system(&held, &unknowns) else { continue };
            for ends in 0..1 << pinned.len() {
                events.push(Event {
                    system: system.clone(),
                    held: held.clone(),
                    pins: pinned
                        .iter()
                        .enumerate()
                        .map(|(i, &axis)| (axis, sides[axis][ends >> i & 1]))
                        .collect(),
                    is_tangency: held.len() < unknowns.len(),
                });
            }
        }
    }
    events
}

/// A place on an axis at which the inner integral is not smooth.
struct Break {
    at: f64,
    is_tangency: bool,
}

/// The part of an axis between two breaks, as the image of [0, 1].
struct Stretch<'a> {
    /// The first is the one whose axis this is.
    levels: &'a [Level],
    sides: &'a Sides,
    ends: [f64; 2],
    /// Whether the map is flat at its ends, which makes the square root at a tangency smooth.
    is_eased: bool,
    /// The product of the outer rules' weights.
    weight: f64,
}

impl Stretch<'_> {
    /// The slice at `t`, and the slope of the map there.
    fn at(&self, t: f64) -> (Sides, f64) {
        let (part, slope) = if self.is_eased {
            ((FRAC_PI_2 * t).sin().powi(2), FRAC_PI_2 * (PI * t).sin())
        } else {
            (t, 1.0)
        };
        let (mut sides, length) = (*self.sides, self.ends[1] - self.ends[0]);
        sides[self.levels[0].axis] = [self.ends[0] + part * length; 2];
        (sides, slope * length)
    }
}

#[derive(Clone, Copy, Default)]
struct Total {
    mass: f64,
    error: f64,
}

impl Total {
    fn plus(self, other: Self) -> Self {
        Self { mass: self.mass + other.mass, error: self.error + other.error }
    }
}

struct Sweep<'a> {
    piece: &'a Piece,
    constraints: &'a Constraints,
    /// The inequalities that may vanish in the cell.
    faces: &'a [usize],
    /// The equalities, in the axes that are left inside the last level.
    solved: Option<Rc<System>>,
    tolerance: f64,
    swept: Swept,
    cost: f64,
}

impl Sweep<'_> {
    /// The integral over `sides`, in which the axes outside `levels` have no width.
    fn slice(&mut self, levels: &[Level], sides: &Sides, weight: f64) -> Option<Total> {
        let Some(level) = levels.first() else { return self.points(sides, weight) };
        let mut total = Total::default();
        for (from, to) in self.breaks(level, sides)?.iter().tuple_windows() {
            let is_eased = from.is_tangency || to.is_tangency;
            let stretch = Stretch { levels, sides, ends: [from.at, to.at], is_eased, weight };
            let is_line_in_solid = levels.len() == 1 && self.solved.is_none();
            if !is_line_in_solid || self.is_within(&centre(&stretch.at(0.5).0), &[]) {
                total = total.plus(self.panel(&stretch, [0.0, 1.0], 0.0, MAX_HALVINGS)?);
            }
        }
        Some(total)
    }

    /// In order, with the two ends of the side.
    fn breaks(&mut self, level: &Level, sides: &Sides) -> Option<Vec<Break>> {
        let [lower, upper] = sides[level.axis];
        let mut breaks = Vec::from([lower, upper].map(|at| Break { at, is_tangency: false }));
        for event in &level.events {
            let mut face = *sides;
            event.pins.iter().for_each(|&(axis, value)| face[axis] = [value; 2]);
            for root in event.system.roots(&face, &mut self.cost)? {
                // One that is not simple may be where more faces meet, and has too few digits to tell.
                if root.steepness.is_none() || self.is_within(&root.place, &event.held) {
                    let at = root.place[level.axis].clamp(lower, upper);
                    breaks.push(Break { at, is_tangency: event.is_tangency });
                }
            }
        }
        breaks.sort_by(|a, b| a.at.total_cmp(&b.at));
        breaks.dedup_by(|later, kept| {
            let is_same = later.at - kept.at <= SAME * (upper - lower);
            kept.is_tangency |= is_same && later.is_tangency;
            is_same
        });
        Some(breaks)
    }

    /// The integral over [`from`, `to`] of a stretch, whose whole mass is about `whole` if that is known.
    fn panel(&mut self, stretch: &Stretch, [from, to]: [f64; 2], whole: f64, halvings: u32) -> Option<Total> {
        if self.cost > BUDGET {
            return None;
        }
        let (earlier, mut terms, mut total) = (self.swept.masses.len(), [0.0; NODES], Total::default());
        for (term, (t, share)) in terms.iter_mut().zip(legendre_on(NODES, from, to)) {
            let (sides, slope) = stretch.at(t);
            let inner = self.slice(&stretch.levels[1..], &sides, stretch.weight * share * slope)?;
            (*term, total) = (inner.mass, total.plus(inner));
        }
        let error = if total.mass > 0.0 { total.mass * rule_error(&terms, total.mass) } else { 0.0 };
        let (whole, middle) = (whole.max(total.mass), 0.5 * (from + to));
        if error <= self.tolerance * whole || halvings == 0 {
            return Some(total.plus(Total { mass: 0.0, error }));
        }
        self.swept.masses.truncate(earlier);
        self.swept.offsets.truncate(earlier * self.piece.ambient);
        let first = self.panel(stretch, [from, middle], whole, halvings - 1)?;
        Some(first.plus(self.panel(stretch, [middle, to], whole, halvings - 1)?))
    }

    /// The support within the innermost slice, which is a finite set.
    fn points(&mut self, sides: &Sides, weight: f64) -> Option<Total> {
        let Some(system) = &self.solved else { return self.add(&centre(sides), weight) };
        let mut total = Total::default();
        for root in system.roots(sides, &mut self.cost)? {
            if self.is_within(&root.place, &[]) {
                total = total.plus(self.add(&root.place, weight / root.steepness?)?);
            }
        }
        Some(total)
    }

    fn add(&mut self, place: &Place, weight: f64) -> Option<Total> {
        self.cost += POINT_COST * self.piece.values.cost();
        let values = self.piece.values.at(place);
        let (factor, exponent, volume) = (values[0], values[1], values[2]);
        let mass = weight * factor * volume * (exponent - self.swept.log_unit).exp();
        self.swept.masses.push(mass);
        self.swept.offsets.extend_from_slice(&values[3..]);
        mass.is_finite().then_some(Total { mass, error: 0.0 })
    }

    /// Whether `place` is beyond none of the faces, apart from those that are `held`.
    fn is_within(&mut self, place: &Place, held: &[usize]) -> bool {
        let mut others = self.faces.iter().filter(|face| !held.contains(face)).peekable();
        if others.peek().is_none() {
            return true;
        }
        self.cost += POINT_COST * self.constraints.values.cost();
        let slacks = self.constraints.values.at(place);
        others.all(|&face| slacks[face] >= 0.0)
    }
}

//! Integrals over the whole measure, by cutting the most doubtful cell in two until little doubt is left.
//!
//! It knows nothing of seams, sheets or nearest points, and shares only Gauss's nodes with `runtime::field`,
//! which it judges. All sizes are logarithms, so that no mass is too large or too small.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::cell::{Bounds, Cell};
use super::cut::{Constraints, Swept};
use super::piece::{Gaussian, Piece};
use crate::check::moments::moment_count;
use crate::spec::Instance;

/// Where a side is cut. A kink that hides between an end and the first node does so for one ratio only.
pub const RATIOS: [f64; 2] = [0.5, 0.44];

/// The operations that one integral may take: a few tenths of a second.
const BUDGET: f64 = 4e8;

/// The same where there are constraints, as each line through a cell then has roots to be found.
const CONSTRAINED_BUDGET: f64 = 6e9;

/// What a cell costs beside its nodes.
const CELL_COST: f64 = 1e4;

/// What it costs in the sums of all masses and doubts.
const SUM_COST: f64 = 100.0;

/// Mass in the far half of an infinite range may be followed by this many times as much.
const TAIL_EXCESS: f64 = 30.0;

/// A component, with what its density is multiplied by.
#[derive(Clone, Copy)]
pub struct ScaledComponent<'a> {
    pub instance: Instance<'a>,
    pub factor: Factor,
}

/// What a component's density is multiplied by, to be normalised and weighted. The default is exactly 1.
#[derive(Clone, Copy, Default)]
pub struct Factor {
    pub logarithm: f64,
    pub relative_error: f64,
}

pub struct Estimate {
    pub log_mass: f64,
    /// What the mass may be out by, relative to itself.
    pub doubt: f64,
    /// The logarithm of the mass that is surely there, whatever else was missed.
    pub log_floor: f64,
    /// The means that [`add_moments`](crate::check::moments::add_moments) lists, of (x − y)/σ.
    pub means: Vec<f64>,
}

/// A cell with its component, ordered by its doubt.
struct Entry {
    cell: Cell,
    component: usize,
    factor: Factor,
}

impl Entry {
    fn log_mass(&self) -> f64 {
        self.cell.sum.log_mass + self.factor.logarithm
    }

    fn log_doubt(&self) -> f64 {
        self.cell.log_doubt + self.factor.logarithm
    }
}

impl Ord for Entry {
    fn cmp(&self, other: &Self) -> Ordering {
        self.log_doubt().total_cmp(&other.log_doubt())
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}

/// The integral of `kernel`, or of 1, against the sum of `components`, to the relative error `aim` if the budget
/// allows. Each has at most [`MAX_AXES`](crate::check::arithmetic::range::MAX_AXES) coordinates, or
/// [`MAX_CUT_AXES`](super::MAX_CUT_AXES) if it has constraints. `ratio` is among [`RATIOS`].
pub fn integrate(components: &[ScaledComponent], kernel: Option<Gaussian>, aim: f64, ratio: f64) -> Estimate {
    let pieces: Vec<Piece> =
        components.iter().map(|component| Piece::new(component.instance, kernel)).collect();
    total(&cells(components, &pieces, aim, ratio), &pieces)
}

/// The same integral over one component with constraints, as weighted points, with its relative doubt.
pub fn weighted_points(
    component: ScaledComponent,
    kernel: Gaussian,
    aim: f64,
    ratio: f64,
) -> (Vec<Swept>, f64) {
    let pieces = [Piece::new(component.instance, Some(kernel))];
    let entries = cells(&[component], &pieces, aim, ratio);
    let Estimate { log_mass, mut doubt, .. } = total(&entries, &pieces);
    let (mut points, log_factor) = (Vec::new(), component.factor.logarithm);
    for mut entry in entries.into_iter().filter(|entry| entry.log_mass().is_finite()) {
        match entry.cell.points(&pieces[0], aim, log_mass - log_factor) {
            Some(swept) => points.push(Swept { log_unit: swept.log_unit + log_factor, ..swept }),
            None => doubt += (entry.log_mass() - log_mass).exp(),
        }
    }
    (points, doubt)
}

fn cells(components: &[ScaledComponent], pieces: &[Piece], aim: f64, ratio: f64) -> Vec<Entry> {
    let entry = |component: usize, bounds| {
        let cell = Cell::new(&pieces[component], bounds)?;
        Some(Entry { cell, component, factor: components[component].factor })
    };
    let whole = |i: usize| entry(i, Bounds { sides: pieces[i].sides.clone(), cuts: Default::default() });
    let mut open: BinaryHeap<Entry> = (0..components.len()).filter_map(whole).collect();
    let budget =
        if pieces.iter().any(|piece| piece.constraints.is_some()) { CONSTRAINED_BUDGET } else { BUDGET };
    let (mut closed, mut cost) = (Vec::new(), 0.0);
    while cost < budget && !open.is_empty() {
        let log_mass = log_sum(open.iter().chain(&closed).map(Entry::log_mass));
        if log_sum(open.iter().map(Entry::log_doubt)) <= log_mass + aim.ln() {
            break;
        }
        // The sums take as long as there are cells, so they are renewed only as that number grows.
        for _ in 0..1 + open.len() / 16 {
            let Some(mut worst) = open.pop() else { break };
            let piece = &pieces[worst.component];
            if worst.cell.awaits_sweep {
                worst.cell.sweep(piece, aim, log_mass - worst.factor.logarithm);
                cost += worst.cell.cost + CELL_COST + SUM_COST * open.len() as f64;
                open.push(worst);
                // A sweep takes longer than the sums.
                break;
            }
            let Some(parts) = worst.cell.parts(piece, ratio) else {
                closed.push(worst);
                continue;
            };
            for part in parts.map(|part| entry(worst.component, part)) {
                cost += part.as_ref().map_or(0.0, |part| part.cell.cost) + CELL_COST;
                cost += piece.constraints.as_ref().map_or(0.0, Constraints::cost);
                open.extend(part);
            }
        }
    }
    closed.extend(open);
    closed
}

fn total(entries: &[Entry], pieces: &[Piece]) -> Estimate {
    let log_mass = log_sum(entries.iter().map(Entry::log_mass));
    let mut doubt = if entries.is_empty() { f64::INFINITY } else { 0.0 };
    let (mut floor, mut means) = (0.0, vec![0.0; moment_count(pieces[0].ambient)]);
    for entry in entries {
        let share = (entry.log_mass() - log_mass).exp();
        let mut own = (entry.log_doubt() - log_mass).exp();
        if share > 0.0 {
            own += share * entry.factor.relative_error;
            floor += (share - own).max(0.0);
            own += if entry.cell.is_in_tail(&pieces[entry.component]) { TAIL_EXCESS * share } else { 0.0 };
            means.iter_mut().zip(&entry.cell.sum.means).for_each(|(sum, mean)| *sum += share * mean);
        }
        doubt += own;
    }
    // With no mass found the doubt is not a number, which `min` turns into infinity.
    Estimate { log_mass, doubt: doubt.min(f64::INFINITY), log_floor: log_mass + floor.ln(), means }
}

fn log_sum(logarithms: impl Iterator<Item = f64> + Clone) -> f64 {
    let most = logarithms.clone().fold(f64::NEG_INFINITY, f64::max);
    if most.is_finite() { most + logarithms.map(|x| (x - most).exp()).sum::<f64>().ln() } else { most }
}

impl Estimate {
    /// This, with its doubt raised to cover another estimate of the same integral.
    pub fn confirmed_by(self, other: &Self) -> Self {
        let difference = (self.log_mass - other.log_mass).exp_m1().abs().min(f64::INFINITY);
        Self { doubt: self.doubt.max(difference), log_floor: self.log_floor.min(other.log_floor), ..self }
    }
}

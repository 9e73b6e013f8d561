//! Adaptive quadrature over whole supports: the cell with the largest error is always dealt with next.
//!
//! Every part of every component is in some cell, which is either integrated or bounded. So nothing
//! is assumed about where the mass lies.

mod baseline;
mod cell;
mod clean;
mod integration;
mod marginals;
mod nodes;
mod region;
mod rule;
mod singular;
mod way;

use super::runtime;

pub use cell::Problem;
pub use integration::BEYOND_HORIZON;
pub use region::{Region, RegionTree};
pub use way::Cells;

use std::collections::BinaryHeap;
use std::ops::Range;

use self::cell::{Cell, Integral};
use self::integration::Scratch;
use self::marginals::nodes_per_side;
use self::region::RegionRef;
use runtime::field::cause::Cause;
use runtime::field::posterior::{Errors, Moments, Posterior};
use runtime::linear::{argmax, dot, log_sum, norm};

/// The most work for one point, in nodes times their numbers: about a second.
const BUDGET: usize = 6_000_000_000;
/// What bounding a cell costs, in nodes. It also keeps the cells within about 100 MB.
const BOUNDING_COST: usize = 1500;
/// A cell is blamed for a miss only if its error is within this many e-folds of the mass.
const NOTICED: f64 = 25.0;
/// How many σ beyond a cell's own place its error is taken to lie. Empirical.
const ERROR_SPREAD: f64 = 3.0;
/// For speed: each round of refinement aims at this share of the tolerance, and shrinks the slack at least as much.
const AIM: f64 = 0.3;
/// For speed: refinement stops at this multiple of the error that it cannot remove, if that is too large anyway.
const STUCK: f64 = 1.5;

pub struct Quadrature<'a> {
    problems: Vec<Problem<'a>>,
    cells: BinaryHeap<Cell<'a>>,
    /// Cells that cannot be improved.
    settled: Vec<Cell<'a>>,
    /// What is known exactly: point masses, and the Gaussians of baselines that were taken out.
    exact: Vec<Moments>,
    /// The mass of the heaviest term so far, against which errors are judged while refining.
    log_heaviest: f64,
    work: usize,
    scratch: Scratch,
}

impl<'a> Quadrature<'a> {
    pub fn new(problems: Vec<Problem<'a>>, mut exact: Vec<Moments>) -> Self {
        let (mut cells, mut settled) = (BinaryHeap::new(), Vec::new());
        for (index, problem) in problems.iter().enumerate() {
            let whole = || problem.bound(index, RegionRef::Kept(problem.tree.root(problem.domain)));
            match problem.domain.sides.len() {
                _ if let Some(regions) = problem.unresolved => {
                    settled
                        .extend(regions.iter().map(|region| problem.bound(index, RegionRef::Kept(region))));
                }
                0 => exact.push(point_mass(problem)),
                _ if nodes::is_affordable(problem.domain.rows) => cells.push(whole()),
                _ => settled.push(whole()),
            }
        }
        let log_heaviest = exact.iter().map(Moments::log_mass).fold(f64::NEG_INFINITY, f64::max);
        Self { problems, cells, settled, exact, log_heaviest, work: 0, scratch: Scratch::default() }
    }

    /// Improves cells until none has an error above `slack` times the mass.
    pub fn refine(&mut self, slack: f64) {
        while self.work < BUDGET
            && self.cells.peek().is_some_and(|cell| cell.log_error > self.log_heaviest + slack.ln())
            && let Some(cell) = self.cells.pop()
        {
            let digits = (cell.log_error - self.log_heaviest).min(0.0) - slack.ln();
            self.improve(cell, digits);
        }
    }

    fn improve(&mut self, mut cell: Cell<'a>, digits: f64) {
        let (problem, m) = (self.problems[cell.problem], cell.region.sides.len());
        let axis = problem.axis_to_split(&cell, digits);
        let numbers = problem.domain.support.cost() * problem.domain.rows.total() + problem.y.len().pow(2);
        if axis.is_none() {
            self.work += numbers * nodes_per_side(m).pow(m as u32);
            if problem.integrate(&mut cell, &mut self.scratch) {
                self.log_heaviest = cell.integral().map_or(f64::NAN, |x| x.log_mass).max(self.log_heaviest);
                return self.cells.push(cell);
            }
        }
        let widest =
            || argmax((0..m).map(|axis| (axis, problem.domain.share(axis, cell.region.sides[axis])))).0;
        self.work += 2 * numbers * BOUNDING_COST;
        let power = axis.and_then(|axis| cell.region.power(axis));
        if cell.integral().is_some() && power.is_some_and(|rule| !rule.can_be_halved()) {
            return self.settled.push(cell);
        }
        match problem.tree.halves(problem.domain, &cell.region, axis.unwrap_or_else(widest)) {
            Some(halves) => self.cells.extend(halves.map(|half| problem.bound(cell.problem, half))),
            None => self.settled.push(cell),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Cell<'a>> + Clone {
        self.cells.iter().chain(&self.settled)
    }

    /// The fields so far, and the part of their errors that refinement cannot remove.
    fn assess(&self) -> (Posterior, Errors) {
        let terms =
            self.all().filter_map(Cell::integral).map(|integral| &integral.moments).chain(&self.exact);
        let mut result = Moments::sum(terms, self.problems[0].y.len()).posterior();
        let (log_mass, mean) = (result.log_mass(), norm(result.score()));
        let [mut open, mut lasting, mut jitter] = [[0.0; 4]; 3];
        let add = |total: &mut Errors, errors: Errors| {
            total.iter_mut().zip(errors).for_each(|(sum, error)| *sum += error)
        };
        for (index, cell) in self.all().enumerate() {
            let [reach, radius] = cell
                .integral()
                .map_or([cell.nearest + mean, cell.nearest], |x| x.moments.place(result.score()));
            let errors =
                |log_error: f64, reach| result.misplaced((log_error - log_mass).exp(), reach, radius);
            add(
                if index < self.cells.len() { &mut open } else { &mut lasting },
                errors(cell.log_error, reach + ERROR_SPREAD),
            );
            if let Some(Integral { moments, log_mass: own, log_rounding, .. }) = cell.integral() {
                add(&mut lasting, errors(*log_rounding, reach.max(1.0)));
                // ‖z‖²/2 at the centre is rounded once for the whole cell, and independently for each.
                let share = f64::EPSILON * dot(moments.centre(), moments.centre()) / 2.0;
                add(&mut jitter, errors(*own, reach.max(1.0)).map(|error| (share * error).powi(2)));
            }
        }
        add(&mut lasting, jitter.map(f64::sqrt));
        result.add_errors(open);
        result.add_errors(lasting);
        (result, lasting)
    }

    /// Refines until `judge` finds the errors within `tolerance`, or nothing more is to be gained.
    pub fn converge(
        &mut self,
        tolerance: f64,
        mut slack: f64,
        judge: impl Fn(&Posterior, Errors) -> f64,
    ) -> Posterior {
        loop {
            self.refine(slack);
            let (result, lasting) = self.assess();
            let (error, floor) = (judge(&result, result.errors()), judge(&result, lasting));
            // With no mass found yet, the error is NaN, and so would the next slack be.
            let is_spent = self.work >= BUDGET || slack < 1e-200 || !error.is_finite();
            let is_stuck = is_spent || (floor > tolerance && error <= STUCK * floor);
            if error <= tolerance || is_stuck {
                return result;
            }
            slack *= (AIM * tolerance / error).clamp(1e-6, AIM);
        }
    }

    /// Why `result` would miss a tolerance, by the kind of error that weighs most.
    fn cause(&self, result: &Posterior) -> Cause {
        let log_lasting = |at_horizon: bool| {
            let is_there =
                |cell: &&Cell| self.problems[cell.problem].domain.is_at_horizon(&cell.region.sides);
            let cells = self.all().filter(|cell| is_there(cell) == at_horizon);
            cells.filter_map(Cell::integral).map(|x| x.log_rounding).fold(f64::NEG_INFINITY, log_sum)
        };
        let log_unbounded = self.settled.iter().map(|cell| cell.log_error).fold(log_lasting(true), log_sum);
        if self.problems.iter().any(|problem| !nodes::is_affordable(problem.domain.rows)) {
            Cause::Dimension
        } else if log_unbounded > log_lasting(false).max(result.log_mass() - NOTICED) {
            Cause::Unbounded
        } else if !result.log_mass().is_finite() {
            Cause::NoMass
        } else if self.work >= BUDGET {
            Cause::Work
        } else {
            Cause::Rounding
        }
    }

    /// The totals of some problems so far.
    fn totals(&self, problems: &Range<usize>) -> Totals {
        let mut total = Totals { log_mass: f64::NEG_INFINITY, log_volume: f64::NEG_INFINITY };
        for integral in self.all().filter(|cell| problems.contains(&cell.problem)).filter_map(Cell::integral)
        {
            total.log_mass = log_sum(total.log_mass, integral.log_mass);
            total.log_volume = log_sum(total.log_volume, integral.log_volume);
        }
        total
    }
}

#[derive(Clone, Copy)]
struct Totals {
    log_mass: f64,
    /// The mass for a density of 1.
    log_volume: f64,
}

/// The moments of a component that has no coordinates.
pub fn point_mass(problem: &Problem) -> Moments {
    let region = problem.tree.root(problem.domain);
    let log_mass = problem.log_weight + region.factor.ln() + region.exponent;
    Moments::point(log_mass - problem.cost(region), problem.offset(region))
}

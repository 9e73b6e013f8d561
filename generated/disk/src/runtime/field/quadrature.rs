//! Adaptive quadrature over whole supports: the cell with the largest error is always dealt with next.
//!
//! Every part of every component is in some cell, which is either integrated or bounded. So nothing
//! is assumed about where the mass lies.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::f64::consts::TAU;

use crate::runtime::field::cell::{Cell, Integral, Problem, State, log_sum};
use crate::runtime::field::domain::{Domain, Span, halves, largest, with_side};
use crate::runtime::field::posterior::{Errors, Moments, Posterior};
use crate::runtime::field::rule::{MAX_DIMENSION, nodes_per_side};
use crate::runtime::probe::norm;

/// The most work for one point, in nodes times their numbers: about a second.
const BUDGET: usize = 2_000_000_000;
/// What bounding a cell costs, in nodes. It also keeps the cells within about 100 MB.
const SURVEY_COST: usize = 400;
/// Beyond this many σ from y, a Gaussian's moments are below the rounding of the smallest Hessian.
const CLEARANCE: f64 = 9.5;

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> Ordering {
        self.log_error.total_cmp(&other.log_error)
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cell {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Cell {}

pub struct Quadrature<'a> {
    problems: Vec<Problem<'a>>,
    cells: BinaryHeap<Cell>,
    /// Cells that cannot be improved.
    settled: Vec<Cell>,
    /// What is known exactly: point masses, and the Gaussians of levels that were taken out.
    exact: Vec<Moments>,
    /// The mass of the heaviest term so far, against which errors are judged while refining.
    log_heaviest: f64,
    work: usize,
    buffer: Vec<f64>,
}

impl<'a> Quadrature<'a> {
    pub fn new(problems: Vec<Problem<'a>>, mut exact: Vec<Moments>) -> Self {
        let (mut cells, mut settled) = (BinaryHeap::new(), Vec::new());
        for (part, problem) in problems.iter().enumerate() {
            match problem.domain.sides.len() {
                0 => exact.push(point_mass(problem)),
                1..=MAX_DIMENSION => cells.push(problem.survey(part, problem.domain.sides.clone())),
                _ => settled.push(problem.survey(part, problem.domain.sides.clone())),
            }
        }
        let log_heaviest = exact.iter().map(Moments::log_mass).fold(f64::NEG_INFINITY, f64::max);
        Self { problems, cells, settled, exact, log_heaviest, work: 0, buffer: Vec::new() }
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

    fn improve(&mut self, mut cell: Cell, digits: f64) {
        let (problem, m) = (self.problems[cell.part], cell.sides.len());
        let axis = problem.axis_to_split(&cell, digits);
        let numbers = problem.domain.rows.total() + problem.y.len().pow(2);
        if axis.is_none() {
            self.work += numbers * nodes_per_side(m).pow(m as u32);
            if problem.integrate(&mut cell, &mut self.buffer) {
                self.log_heaviest =
                    integral(&cell).map_or(f64::NAN, |x| x.moments.log_mass()).max(self.log_heaviest);
                return self.cells.push(cell);
            }
        }
        let widest = || largest((0..m).map(|axis| (axis, problem.domain.share(axis, cell.sides[axis])))).0;
        self.work += 2 * numbers * SURVEY_COST;
        match halves(&cell.sides, axis.unwrap_or_else(widest)) {
            Some(halves) => self.cells.extend(halves.map(|sides| problem.survey(cell.part, sides))),
            None => self.settled.push(cell),
        }
    }

    fn all(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().chain(&self.settled)
    }

    /// The fields so far, and the part of their errors that refinement cannot remove.
    fn assess(&self) -> (Posterior, Errors) {
        let terms = self.all().filter_map(integral).map(|integral| &integral.moments).chain(&self.exact);
        let mut result = Moments::sum(terms, self.problems[0].y.len()).posterior();
        let (log_mass, mean) = (result.log_mass(), norm(result.score()));
        let [mut open, mut lasting, mut jitter] = [[0.0; 4]; 3];
        let add = |total: &mut Errors, errors: Errors| {
            total.iter_mut().zip(errors).for_each(|(sum, error)| *sum += error)
        };
        for (index, cell) in self.all().enumerate() {
            let [reach, radius] = integral(cell)
                .map_or([cell.nearest + mean, cell.nearest], |x| x.moments.place(result.score()));
            let errors =
                |log_error: f64, reach| result.misplaced((log_error - log_mass).exp(), reach, radius);
            add(
                if index < self.cells.len() { &mut open } else { &mut lasting },
                errors(cell.log_error, reach + 3.0),
            );
            if let Some(Integral { moments, log_rounding, .. }) = integral(cell) {
                add(&mut lasting, errors(*log_rounding, reach.max(1.0)));
                // ‖z‖²/2 at the centre is rounded once for the whole cell, and independently for each.
                let log_jitter =
                    moments.log_mass() + (f64::EPSILON * norm(&moments.centre).powi(2) / 2.0).ln();
                add(&mut jitter, errors(log_jitter, reach.max(1.0)).map(|error| error * error));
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
            let is_spent = self.work >= BUDGET || slack < 1e-200 || !error.is_finite() || error.is_nan();
            let is_stuck = is_spent || (floor > tolerance && error <= 1.5 * floor);
            if error <= tolerance || is_stuck {
                return result;
            }
            slack *= (0.3 * tolerance / error).clamp(1e-6, 0.3);
        }
    }

    /// For each component: the logarithms of its mass so far, and of that for a density of 1.
    fn totals(&self) -> Vec<[f64; 2]> {
        let mut totals = vec![[f64::NEG_INFINITY; 2]; self.problems.len()];
        for (cell, integral) in self.all().filter_map(|cell| Some((cell, integral(cell)?))) {
            let [mass, volume] = totals[cell.part];
            totals[cell.part] =
                [log_sum(mass, integral.moments.log_mass()), log_sum(volume, integral.log_volume)];
        }
        totals
    }
}

fn integral(cell: &Cell) -> Option<&Integral> {
    if let State::Integrated(integral) = &cell.state { Some(integral) } else { None }
}

/// The moments of a component that has no coordinates.
pub fn point_mass(problem: &Problem) -> Moments {
    let image = problem.domain.centre(&[]);
    let z: Vec<_> =
        image.point().iter().zip(problem.y).map(|(x, y)| (x - y) * problem.inverse_sigma).collect();
    let log_mass = problem.log_weight + image.factor().lower.ln() + image.exponent().lower;
    Moments::point(log_mass - norm(&z).powi(2) / 2.0, z)
}

/// Starts again, with a constant taken out of the density of each solid that surrounds y.
///
/// There σ²H is of the order of σ², far below the rounding of a covariance. But a constant density
/// gives an exact Gaussian, and what is left is small enough for its rounding not to matter. The
/// constant is the blurred density that a first, coarse pass finds.
pub fn levelled(problems: Vec<Problem>) -> Quadrature {
    let mut coarse = Quadrature::new(problems, Vec::new());
    coarse.refine(1e-5);
    let (mut problems, mut gaussians) = (coarse.problems.clone(), Vec::new());
    for (problem, [log_mass, log_volume]) in problems.iter_mut().zip(coarse.totals()) {
        let d = problem.y.len();
        let log_gaussian = d as f64 * (TAU.sqrt() / problem.inverse_sigma).ln();
        // The number of times that the chart covers the neighbourhood of y.
        let sheets = (log_volume - log_gaussian).exp();
        let surrounds = sheets > 0.5 && (sheets - sheets.round()).abs() < 1e-3 && log_mass.is_finite();
        problem.log_level = surrounds.then_some(log_mass - log_volume - problem.log_weight);
        if surrounds {
            let log_scale = log_mass - log_volume + log_gaussian;
            gaussians.push(Moments { mass: sheets.round(), ..Moments::new(log_scale, vec![0.0; d]) });
        }
    }
    if gaussians.is_empty() { coarse } else { Quadrature::new(problems, gaussians) }
}

/// Whether one end of a coordinate's range is shown to be far from `y`, as a Gaussian sees it.
pub fn is_clear(domain: &Domain, axis: usize, end: f64, y: &[f64], sigma: f64) -> bool {
    let mut pending = vec![with_side(&domain.sides, axis, [end.clamp(-1e100, 1e100); 2])];
    let distances = |sides: &[Span]| domain.image(sides.iter().copied()).distances(y);
    for _ in 0..300 {
        let Some(sides) = pending.pop() else { return true };
        let [nearest, farthest] = distances(&sides);
        if nearest <= CLEARANCE * sigma {
            let spread = |sides: &[Span]| distances(sides)[1] - distances(sides)[0];
            match halves(&sides, domain.culprit(&sides, spread)) {
                Some(halves) if farthest - nearest > 0.1 * sigma => pending.extend(halves),
                _ => return false,
            }
        }
    }
    false
}

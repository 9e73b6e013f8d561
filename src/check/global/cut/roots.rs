//! Every root of a square system in a box, isolated by intervals and found by Newton's method.

use nalgebra::{Matrix3, Vector3};

use super::{POINT_COST, Place, Sides, centre};
use crate::check::arithmetic::range::{RANGE_COST, Range};
use crate::check::arithmetic::tape::{Program, Slot, Tape};

/// A search that takes more boxes than this has probably met a whole curve of roots.
const MAX_BOXES: usize = 1000;

/// A box that is this part of the whole is not cut again, and roots within the next part are the same.
const SMALLEST: f64 = 1e-9;
const SAME: f64 = 1e-7;

/// Newton's method ends after a step of this part of the box, as its error is then the square of that.
const LAST_STEP: f64 = 1e-7;
const MAX_STEPS: usize = 12;

/// Equations in as many of the box's axes.
pub struct System {
    unknowns: Vec<usize>,
    /// Gives the equations, and then their Jacobian by rows.
    program: Program,
}

pub struct Root {
    pub place: Place,
    /// The size of the Jacobian's determinant, if the root was shown to be simple.
    pub steepness: Option<f64>,
}

enum Finding {
    NoRoot,
    One(Root),
    Undecided,
}

impl System {
    pub fn new(tape: &mut Tape, equations: &[Slot], unknowns: Vec<usize>) -> Self {
        let mut outputs = equations.to_vec();
        for &equation in equations {
            outputs.extend(unknowns.iter().map(|&axis| tape.partial(equation, axis)));
        }
        Self { unknowns, program: tape.finish(&outputs) }
    }

    /// The roots in `whole`, unless they cannot be told apart. The operations are added to `cost`.
    pub fn roots(&self, whole: &Sides, cost: &mut f64) -> Option<Vec<Root>> {
        let share = |length: f64, axis: usize| length / (whole[axis][1] - whole[axis][0]);
        let (mut open, mut roots) = (vec![*whole], Vec::<Root>::new());
        for _ in 0..MAX_BOXES {
            let Some(sides) = open.pop() else { return Some(roots) };
            let ranges = self.program.enclose(&Range::sides(&sides));
            *cost += RANGE_COST * self.program.cost();
            let root = match self.examine(&sides, &ranges, cost) {
                Finding::NoRoot => continue,
                Finding::One(root) => root,
                Finding::Undecided => {
                    let width = |axis: usize| share(sides[axis][1] - sides[axis][0], axis);
                    let matters = |&axis: &usize| {
                        ranges[..self.unknowns.len()].iter().any(|equation| equation.widths[axis] > 0.0)
                    };
                    let axes = self.unknowns.iter().copied().filter(matters);
                    let axis = axes.max_by(|&a, &b| width(a).total_cmp(&width(b)))?;
                    if width(axis) > SMALLEST {
                        open.extend(halves(&sides, axis));
                        continue;
                    }
                    Root { place: centre(&sides), steepness: None }
                }
            };
            let is_same = |other: &Root| {
                self.unknowns
                    .iter()
                    .all(|&axis| share(root.place[axis] - other.place[axis], axis).abs() < SAME)
            };
            if !roots.iter().any(is_same) {
                roots.push(root);
            }
        }
        None
    }

    /// Krawczyk's test, given the `ranges` of the program on the box.
    fn examine(&self, sides: &Sides, ranges: &[Range], cost: &mut f64) -> Finding {
        let count = self.unknowns.len();
        let (equations, slopes) = ranges.split_at(count);
        if equations.iter().any(|equation| equation.lower > 0.0 || equation.upper < 0.0) {
            return Finding::NoRoot;
        }
        if !equations.iter().all(Range::is_smooth) || slopes.iter().any(|slope| !slope.width().is_finite()) {
            return Finding::Undecided;
        }
        let middle = centre(sides);
        let radii = self.vector(|i| sides[self.unknowns[i]][1] - middle[self.unknowns[i]]);
        let rounding = self.vector(|i| 32.0 * f64::EPSILON * middle[self.unknowns[i]].abs());
        let reach = radii * (1.0 + SMALLEST) + rounding;
        let jacobian = self.matrix(1.0, |entry| 0.5 * (slopes[entry].lower + slopes[entry].upper));
        let spread = self.matrix(0.0, |entry| 0.5 * slopes[entry].width());
        let exceeds = |x: Vector3<f64>, limit: Vector3<f64>| (0..count).any(|i| x[i].abs() > limit[i]);

        let (mut residual, mut tangent) = self.linearised(&middle, cost);
        if exceeds(residual, (jacobian.abs() + spread) * reach) {
            return Finding::NoRoot;
        }
        if count == 1 && spread[0] < jacobian[0].abs() {
            // A monotone function has a root only between values of opposite signs.
            let ends = [0, 1].map(|end| self.linearised(&sides.map(|side| side[end]), cost).0[0]);
            if ends[0].signum() == ends[1].signum() && !ends.contains(&0.0) {
                return Finding::NoRoot;
            }
        }
        let Some(inverse) = jacobian.try_inverse() else { return Finding::Undecided };
        let blur = inverse.abs() * spread * reach;
        if exceeds(inverse * residual, reach + blur) {
            return Finding::NoRoot;
        }
        // Otherwise every matrix within the ranges is regular, so that there is at most one root.
        if exceeds(blur, 0.9 * radii) {
            return Finding::Undecided;
        }
        let mut place = middle;
        for _ in 0..MAX_STEPS {
            let Some(step) = tangent.try_inverse().map(|inverse| inverse * residual) else { break };
            self.unknowns.iter().zip(&step).for_each(|(&axis, step)| place[axis] -= step);
            (residual, tangent) = self.linearised(&place, cost);
            if !residual.sum().is_finite() {
                break;
            }
            if !exceeds(step, LAST_STEP * radii + rounding) {
                if exceeds(self.vector(|i| place[self.unknowns[i]] - middle[self.unknowns[i]]), reach) {
                    break;
                }
                return Finding::One(Root { place, steepness: Some(tangent.determinant().abs()) });
            }
        }
        Finding::Undecided
    }

    /// The equations and their Jacobian at one point.
    fn linearised(&self, place: &Place, cost: &mut f64) -> (Vector3<f64>, Matrix3<f64>) {
        *cost += POINT_COST * self.program.cost();
        let values = self.program.at(place);
        (self.vector(|i| values[i]), self.matrix(1.0, |entry| values[self.unknowns.len() + entry]))
    }

    /// An entry for each unknown, and then zeros.
    fn vector(&self, entry: impl Fn(usize) -> f64) -> Vector3<f64> {
        Vector3::from_fn(|i, _| if i < self.unknowns.len() { entry(i) } else { 0.0 })
    }

    /// The entries by rows, continued by this `diagonal`.
    fn matrix(&self, diagonal: f64, entry: impl Fn(usize) -> f64) -> Matrix3<f64> {
        let count = self.unknowns.len();
        Matrix3::from_fn(
            |i, j| if i.max(j) < count { entry(i * count + j) } else { diagonal * f64::from(i == j) },
        )
    }
}

fn halves(sides: &Sides, axis: usize) -> [Sides; 2] {
    let mut halves = [*sides; 2];
    let middle = centre(sides)[axis];
    (halves[0][axis][1], halves[1][axis][0]) = (middle, middle);
    halves
}

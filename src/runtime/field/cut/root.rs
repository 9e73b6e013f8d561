//! One coordinate as a function of the others: the place along it at which a function vanishes.

use std::sync::Arc;

use super::function::{EMPTY, Function, Jet, Point, Slacks, ends, hull, mean_value, narrowed};
use super::runtime::field::constraints::MAX_CUT;
use super::runtime::field::domain::{Span, middle};
use super::runtime::lanes::enclosure::Enclosure;
use super::survey::Survey;

/// Newton's steps take turns with bisection after the first of these, which ends any search by the second.
const FREE_STEPS: usize = 12;
const MAX_STEPS: usize = 140;
/// A step below this share of the bracket is rounding if it is no shorter than half of the last.
const STAGNANT: f64 = 1e-9;
/// For speed: from this many points on, one root is found first, to start the others from.
const MANY_POINTS: usize = 64;
/// How often the bounds on a root and those on its slopes sharpen each other.
const ROUNDS: usize = 2;
/// A root that has been found is within this many times its rounding of the true one.
const FOUND_WITHIN: f64 = 4.0;

/// The root of a function that crosses zero once at most on each line along `axis`, in some box. On a line
/// where it does not, the root is *clamped* to the end of the bracket beyond which it would.
pub struct Root {
    pub of: Arc<Function>,
    pub axis: usize,
    bracket: Span,
    /// Bounds at the function's zeros: on its derivative along the axis, and on the root's slopes.
    pub rate: Span,
    slopes: Point<Span>,
    start: f64,
}

/// The search along one line.
struct Search {
    column: usize,
    bracket: Span,
    /// Whether the function has been looked at on each end of the bracket.
    is_known: [bool; 2],
    last_step: f64,
}

impl Root {
    /// The derivative along `axis` has one sign on all the tiles of `survey`.
    pub fn new(of: Arc<Function>, axis: usize, bracket: Span, survey: &Survey) -> Self {
        let (mut slopes, mut place) = ([EMPTY; MAX_CUT], EMPTY);
        for tile in &survey.tiles {
            for (all, entry) in slopes.iter_mut().zip(tile.jet.gradient) {
                *all = hull(*all, ends(-entry / tile.jet.gradient[axis]));
            }
            place = hull(place, tile.sides[axis]);
        }
        slopes[axis] = [0.0; 2];
        Self { of, axis, bracket, rate: survey.rate(axis), slopes, start: middle(place) }
    }

    /// 1 if the function rises through its zeros, and −1 if it falls.
    pub fn direction(&self) -> f64 {
        self.rate[0].signum()
    }

    /// The step that counts as none at this value of the coordinate.
    fn resolution(&self, value: f64) -> f64 {
        f64::EPSILON * (value.abs() + (self.bracket[1] - self.bracket[0]) / 2.0)
    }

    /// The root and its slopes, on the line through each point. It is NaN where the function is.
    pub fn at(&self, slacks: &Slacks, points: &[Point]) -> Vec<Jet<f64>> {
        let mut roots = vec![Jet { value: f64::NAN, gradient: [f64::NAN; MAX_CUT] }; points.len()];
        let search =
            |column| Search { column, bracket: self.bracket, is_known: [false; 2], last_step: f64::INFINITY };
        let (mut searches, mut trials): (Vec<_>, _) =
            ((0..points.len()).map(search).collect(), points.to_vec());
        self.guess(slacks, &mut trials);
        for step in 0..MAX_STEPS {
            let mut open = 0;
            for (index, jet) in self.of.at(slacks, &trials).iter().enumerate() {
                let may_follow_slope = step < FREE_STEPS || step % 2 == 0;
                match self.advance(&mut searches[index], &mut trials[index][self.axis], jet, may_follow_slope)
                {
                    Some(root) => roots[searches[index].column] = root,
                    None => {
                        searches.swap(open, index);
                        trials[open] = trials[index];
                        open += 1;
                    }
                }
            }
            if open == 0 {
                break;
            }
            trials.truncate(open);
        }
        roots
    }

    /// Moves each point along the axis to where its search starts. Many points are the nodes of one cell, and
    /// are near the tangent at any of them.
    fn guess(&self, slacks: &Slacks, points: &mut [Point]) {
        let central = points[(points.len() + points.len().isqrt()) / 2 % points.len()];
        let tangent = (points.len() >= MANY_POINTS).then(|| self.at(slacks, &[central])[0]);
        for point in points {
            let mut guess = self.start;
            if let Some(Jet { value, gradient }) = tangent {
                guess = value;
                for axis in 0..MAX_CUT {
                    guess += gradient[axis] * (point[axis] - central[axis]);
                }
            }
            point[self.axis] =
                if self.bracket[0] < guess && guess < self.bracket[1] { guess } else { self.start };
        }
    }

    /// Returns the root, or else moves `trial` on. `jet` is the function there.
    fn advance(
        &self,
        search: &mut Search,
        trial: &mut f64,
        jet: &Jet<f64>,
        may_follow_slope: bool,
    ) -> Option<Jet<f64>> {
        if jet.value.is_nan() {
            return Some(Jet { value: f64::NAN, gradient: [f64::NAN; MAX_CUT] });
        }
        let (rate, near) = (jet.gradient[self.axis], usize::from(jet.value * self.direction() > 0.0));
        (search.bracket[near], search.is_known[near]) = (*trial, true);
        let ([lower, upper], step) = (search.bracket, -jet.value / rate);
        let (has_slope, resolution) = (rate * self.direction() > 0.0, self.resolution(*trial));
        let is_stagnant = step.abs() <= STAGNANT * (self.bracket[1] - self.bracket[0])
            && step.abs() >= search.last_step / 2.0
            && lower < upper;
        let is_pinned_down = search.is_known == [true; 2] && upper - lower <= 2.0 * resolution;
        if is_pinned_down || (has_slope && (step.abs() <= resolution || is_stagnant)) {
            let mut gradient = jet.gradient.map(|entry| -entry / rate);
            gradient[self.axis] = 0.0;
            return Some(Jet { value: (*trial + step).max(lower).min(upper), gradient });
        }
        if lower == upper {
            return Some(Jet { value: lower, ..Jet::default() });
        }
        let (next, far) = (*trial + step, 1 - near);
        search.last_step = f64::INFINITY;
        if may_follow_slope && has_slope && lower < next && next < upper {
            (*trial, search.last_step) = (next, step.abs());
        } else {
            *trial = if search.is_known[far] { middle(search.bracket) } else { search.bracket[far] };
        }
        None
    }

    /// Bounds on the root over a box, and on its slopes wherever it is not clamped.
    pub fn enclose(&self, slacks: &Slacks, mut u: Point<Enclosure>) -> Jet<Enclosure> {
        u[self.axis] = Enclosure::default();
        let centre = u.map(|u| middle(ends(u)));
        let found = self.at(slacks, &[centre])[0].value;
        let (base, width) = (u, self.bracket[1] - self.bracket[0]);
        let is_point = base.iter().all(|u| u.width() == 0.0);
        let mut root =
            Jet { value: Enclosure::over(self.bracket), gradient: self.slopes.map(Enclosure::over) };
        let (mut rounding, mut rough) = (self.resolution(found), 0.0);
        for _ in 0..if is_point { 1 } else { ROUNDS } {
            u[self.axis] = Enclosure::variable(self.axis, self.range(found, rounding, &root, &base, centre));
            root.value = u[self.axis];
            let jet = self.of.enclose(slacks, u);
            let rate = narrowed(jet.gradient[self.axis], self.rate);
            let least_rate = rate.unwrap_or(Enclosure::over(self.rate)).smallest();
            rounding = (self.resolution(found) + jet.value.rounding / least_rate).min(width);
            rough = (jet.value.rough / least_rate).min(width);
            for axis in (0..MAX_CUT).filter(|&axis| self.slopes[axis] != [0.0; 2]) {
                // Bounds that contradict those at the zeros show that there are none.
                let slope = rate.and_then(|rate| narrowed(-jet.gradient[axis] / rate, self.slopes[axis]));
                root.gradient[axis] = slope.unwrap_or_default();
            }
        }
        root.value = Enclosure::variable(self.axis, self.range(found, rounding, &root, &base, centre));
        (root.value.rounding, root.value.rough) = (rounding, rough);
        root
    }

    /// The root's range on the box `u`, from its value at `centre` and earlier `bounds`.
    fn range(
        &self,
        found: f64,
        rounding: f64,
        bounds: &Jet<Enclosure>,
        u: &Point<Enclosure>,
        centre: Point,
    ) -> Span {
        let value = Enclosure::over([found - FOUND_WITHIN * rounding, found + FOUND_WITHIN * rounding]);
        // A slope of zero, where the root is clamped, moves it no further than the bounds on the others allow.
        let range = mean_value(value, &bounds.gradient, u, centre);
        narrowed(range, self.bracket).filter(|_| !found.is_nan()).map_or(self.bracket, ends)
    }

    /// Bounds on the slopes of `root` that also hold where it is clamped.
    pub fn clamped_slopes(&self, root: &Jet<Enclosure>) -> Point<Enclosure> {
        let may_be_clamped = root.value.lower <= self.bracket[0] || root.value.upper >= self.bracket[1];
        root.gradient.map(|mut slope| {
            if may_be_clamped {
                [slope.lower, slope.upper] = hull(ends(slope), [0.0; 2]);
            }
            slope
        })
    }
}

//! The slacks, and the functions of fewer coordinates that are left when some have been eliminated.

use std::cell::Cell;
use std::sync::Arc;

use super::root::Root;
use super::runtime::field::constraints::{Constraints, MAX_CUT, Outline};
use super::runtime::field::domain::{Span, middle};
use super::runtime::field::support::Support;
use super::runtime::lanes::Lane;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::simd::Instructions;

/// One value for each coordinate. Those that a component lacks are zero.
pub type Point<V = f64> = [V; MAX_CUT];
/// A box of coordinates.
pub type Sides = [Span; MAX_CUT];

/// The rows of slacks that count as one unit of work.
const ROWS_PER_UNIT: usize = 16;

/// A function's value and its gradient.
#[derive(Clone, Copy, Default)]
pub struct Jet<V> {
    pub value: V,
    pub gradient: Point<V>,
}

impl<V: Lane> Jet<V> {
    /// This less a `multiple` of `other`.
    fn less(self, multiple: f64, other: Self) -> Self {
        let gradient = std::array::from_fn(|axis| self.gradient[axis] - other.gradient[axis] * multiple);
        Self { value: self.value - other.value * multiple, gradient }
    }

    /// The same function where one coordinate follows the others, with these `slopes`.
    fn following(mut self, axis: usize, slopes: Point<V>) -> Self {
        let rate = self.gradient[axis];
        for (entry, slope) in self.gradient.iter_mut().zip(slopes) {
            *entry = *entry + rate * slope;
        }
        self.without(axis)
    }

    /// The same function where one coordinate is constant.
    fn without(mut self, axis: usize) -> Self {
        self.gradient[axis] = self.value.splat(0.0);
        self
    }
}

impl Jet<Enclosure> {
    /// Whether the gradient bounds the function's change.
    pub fn is_regular(&self) -> bool {
        !self.value.jumps && self.gradient.iter().all(|entry| entry.width().is_finite())
    }
}

/// The program of a component's slacks, with a count of the work that it has done.
pub struct Slacks<'a> {
    constraints: &'a dyn Constraints,
    pub outline: Outline,
    set: Instructions,
    columns: usize,
    pub work: Cell<usize>,
}

impl<'a> Slacks<'a> {
    /// `support` has constraints, and at most [`MAX_CUT`] coordinates.
    pub fn of(support: &'a dyn Support, set: Instructions) -> Self {
        let constraints = support.constraints().expect("only a component with constraints is cut");
        let (outline, columns) = (constraints.outline(), support.columns(set));
        Self { constraints, outline, set, columns, work: Cell::new(0) }
    }

    fn count_work(&self) {
        self.work.set(self.work.get() + self.outline.total().div_ceil(ROWS_PER_UNIT));
    }

    fn at(&self, constraint: usize, points: &[Point]) -> Vec<Jet<f64>> {
        self.count_work();
        let (n, count) = (self.outline.coordinates, points.len().next_multiple_of(self.columns));
        let mut space = vec![0.0; (n + self.outline.total()) * count];
        let (inputs, rows) = space.split_at_mut(n * count);
        for (axis, row) in inputs.chunks_exact_mut(count).enumerate() {
            row.iter_mut().zip(points).for_each(|(input, point)| *input = point[axis]);
            row[points.len()..].fill(points[0][axis]);
        }
        self.constraints.slacks(self.set, count, inputs, rows);
        let own = &rows[self.outline.slack(constraint) * count..];
        let jet = |column: usize| Jet {
            value: own[column],
            gradient: std::array::from_fn(
                |axis| if axis < n { own[(1 + axis) * count + column] } else { 0.0 },
            ),
        };
        (0..points.len()).map(jet).collect()
    }

    fn enclose(&self, constraint: usize, u: &Point<Enclosure>) -> Jet<Enclosure> {
        self.count_work();
        let (n, mut rows) = (self.outline.coordinates, vec![Enclosure::default(); self.outline.total()]);
        self.constraints.enclose_slacks(&u[..n], &mut rows);
        let mut jet = Jet { value: rows[self.outline.slack(constraint)], ..Jet::default() };
        jet.gradient[..n].copy_from_slice(&rows[self.outline.gradient(constraint)]);
        jet
    }
}

/// A function of the coordinates. It ignores those that it pins, or takes from a root.
pub enum Function {
    Slack(usize),
    /// `of` less a `multiple` of `other`.
    Less {
        of: Arc<Self>,
        multiple: f64,
        other: Arc<Self>,
    },
    /// `of` where one coordinate has this value.
    Pinned {
        of: Arc<Self>,
        axis: usize,
        value: f64,
    },
    /// `of` where one coordinate is a root.
    OnRoot {
        of: Arc<Self>,
        root: Arc<Root>,
    },
}

impl Function {
    /// The values at one or more points.
    pub fn at(&self, slacks: &Slacks, points: &[Point]) -> Vec<Jet<f64>> {
        match self {
            Self::Slack(constraint) => slacks.at(*constraint, points),
            Self::Less { of, multiple, other } => {
                let pairs = of.at(slacks, points).into_iter().zip(other.at(slacks, points));
                pairs.map(|(own, other)| own.less(*multiple, other)).collect()
            }
            Self::Pinned { of, axis, value } => {
                let mut points = points.to_vec();
                points.iter_mut().for_each(|point| point[*axis] = *value);
                of.at(slacks, &points).into_iter().map(|jet| jet.without(*axis)).collect()
            }
            Self::OnRoot { of, root } => {
                let (mut points, heights) = (points.to_vec(), root.at(slacks, points));
                points.iter_mut().zip(&heights).for_each(|(point, height)| point[root.axis] = height.value);
                let pairs = of.at(slacks, &points).into_iter().zip(heights);
                pairs.map(|(jet, height)| jet.following(root.axis, height.gradient)).collect()
            }
        }
    }

    pub fn enclose(&self, slacks: &Slacks, mut u: Point<Enclosure>) -> Jet<Enclosure> {
        match self {
            Self::Slack(constraint) => slacks.enclose(*constraint, &u),
            Self::Less { of, multiple, other } => {
                of.enclose(slacks, u).less(*multiple, other.enclose(slacks, u))
            }
            Self::Pinned { of, axis, value } => {
                u[*axis] = Enclosure::exactly(*value);
                of.enclose(slacks, u).without(*axis)
            }
            Self::OnRoot { of, root } => {
                let height = root.enclose(slacks, u);
                u[root.axis] = height.value;
                of.enclose(slacks, u).following(root.axis, root.clamped_slopes(&height))
            }
        }
    }

    /// Bounds on a box, which the mean value theorem sharpens if the sign is in doubt.
    pub fn on(&self, slacks: &Slacks, sides: Sides) -> Jet<Enclosure> {
        let u = variables(sides);
        let mut jet = self.enclose(slacks, u);
        if jet.value.smallest() == 0.0 && jet.is_regular() {
            let centre = sides.map(middle);
            let value = self.enclose(slacks, variables(centre.map(|u| [u; 2]))).value;
            let range = ends(mean_value(value, &jet.gradient, &u, centre));
            jet.value = narrowed(jet.value, range).unwrap_or(jet.value);
        }
        jet
    }
}

pub fn variables(sides: Sides) -> Point<Enclosure> {
    std::array::from_fn(|axis| Enclosure::variable(axis, sides[axis]))
}

/// The range on the box `u` of a function that has this `value` at `centre`.
pub fn mean_value(
    value: Enclosure,
    gradient: &Point<Enclosure>,
    u: &Point<Enclosure>,
    centre: Point,
) -> Enclosure {
    let varying = (0..MAX_CUT).filter(|&axis| gradient[axis].largest() != 0.0);
    varying.fold(value, |sum, axis| sum + gradient[axis] * (u[axis] - centre[axis]))
}

pub fn ends(values: Enclosure) -> Span {
    [values.lower, values.upper]
}

/// The least span that holds both.
pub fn hull(a: Span, b: Span) -> Span {
    [a[0].min(b[0]), a[1].max(b[1])]
}

/// The span that holds nothing.
pub const EMPTY: Span = [f64::INFINITY, f64::NEG_INFINITY];

/// The same function where it lies in a range, unless it never does.
pub fn narrowed(mut values: Enclosure, [lower, upper]: Span) -> Option<Enclosure> {
    (values.lower, values.upper) = (values.lower.max(lower), values.upper.min(upper));
    (values.lower <= values.upper).then_some(values)
}

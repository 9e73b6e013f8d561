//! Nearest points of a support that constraints cut out of an affine chart, by Gauss–Newton steps.
//!
//! Each step goes to the point that is nearest to y on the held constraints, taken as linear. The steps contract
//! by about distance × curvature. Where that is too slow, so is the series.

use super::near::put;
use super::runtime::field::constraints::Outline;
use super::runtime::field::cut::{Affine, Whole};
use super::runtime::field::metric;
use super::runtime::field::request::Target;
use super::runtime::lanes::simd::Instructions;
use super::runtime::linear::{difference, dot, norm};

/// A budget. A search that needs more leaves its point to quadrature.
const MAX_STEPS: usize = 30;
/// A point has converged when its step is below this many σ, or is rounding. Empirical.
const CLOSE: f64 = 1e-10;

impl Affine {
    /// The step in the coordinates whose products with the tangents are `products`. For a gradient, that is
    /// the way of steepest ascent in space.
    pub fn raised(&self, products: &[f64]) -> Vec<f64> {
        self.inverse_metric.chunks(products.len()).map(|row| dot(row, products)).collect()
    }

    /// The coordinates of the point of the whole chart that is nearest to `y`.
    pub fn foot(&self, y: &[f64]) -> Vec<f64> {
        let offset = difference(y, &self.origin);
        self.raised(&self.tangents.chunks(y.len()).map(|tangent| dot(tangent, &offset)).collect::<Vec<_>>())
    }

    /// How far a `step` in the coordinates goes in space.
    pub fn length(&self, step: &[f64]) -> f64 {
        let d = self.origin.len();
        norm(
            (0..d).map(|a| {
                step.iter().zip(self.tangents[a..].iter().step_by(d)).map(|(u, x)| u * x).sum::<f64>()
            }),
        )
    }

    /// The most that one coordinate changes over a unit of distance.
    pub fn spread(&self, axis: usize) -> f64 {
        let n = self.inverse_metric.len().isqrt();
        self.inverse_metric[axis * (n + 1)].sqrt()
    }

    /// A bound on the rate in space of a function whose gradient has entries of at most these `sizes`.
    pub fn steepness(&self, sizes: &[f64]) -> f64 {
        let rows = self.inverse_metric.chunks(sizes.len()).zip(sizes);
        let square = |(row, size): (&[f64], &f64)| {
            size * row.iter().zip(sizes).map(|(x, other)| x.abs() * other).sum::<f64>()
        };
        rows.map(square).sum::<f64>().sqrt()
    }
}

/// Some gradients, and the shortest steps that change their functions by given amounts.
pub struct Normals {
    raised: Vec<Vec<f64>>,
    /// The inverse of the matrix of their products in space.
    inverse: Vec<f64>,
}

impl Normals {
    pub fn new(affine: &Affine, gradients: &[&[f64]]) -> Self {
        let raised: Vec<_> = gradients.iter().map(|gradient| affine.raised(gradient)).collect();
        let mut inverse = Vec::with_capacity(raised.len().pow(2));
        for gradient in gradients {
            inverse.extend(raised.iter().map(|other| dot(gradient, other)));
        }
        metric::invert(&mut inverse, raised.len());
        Self { raised, inverse }
    }

    /// Moves `u` so that each function changes as `changes` says. Returns the multiple of each gradient.
    pub fn step(&self, u: &mut [f64], changes: &[f64]) -> Vec<f64> {
        let multiples: Vec<_> =
            self.inverse.chunks(changes.len().max(1)).map(|row| dot(row, changes)).collect();
        for (multiple, raised) in multiples.iter().zip(&self.raised) {
            u.iter_mut().zip(raised).for_each(|(u, entry)| *u += multiple * entry);
        }
        multiples
    }

    /// The length of the step that changes one function by 1, and no other.
    pub fn dual_length(&self, position: usize) -> f64 {
        self.inverse[position * (self.raised.len() + 1)].sqrt()
    }
}

/// The search for the point of the support that is nearest to one target.
pub struct Projection {
    /// The position of the target in its block.
    pub target: usize,
    /// The coordinates of the target's [foot](Affine::foot), and the slacks' rows there.
    pub foot: Vec<f64>,
    pub at_foot: Vec<f64>,
    /// The same for the point so far.
    pub u: Vec<f64>,
    pub slacks: Vec<f64>,
    /// The equalities, and then the faces that it presses on.
    held: Vec<usize>,
}

impl Projection {
    pub fn new(target: usize, foot: Vec<f64>, outline: Outline) -> Self {
        Self {
            target,
            u: foot.clone(),
            foot,
            at_foot: Vec::new(),
            slacks: Vec::new(),
            held: outline.held().collect(),
        }
    }

    /// Takes one step, and returns its length, or NaN if the search has failed.
    fn advance(&mut self, affine: &Affine, outline: Outline) -> f64 {
        let gradient = |constraint: usize| &self.slacks[outline.gradient(constraint)];
        let linear = |constraint: usize, at: &[f64]| {
            let change =
                gradient(constraint).iter().zip(at).zip(&self.u).map(|((rate, to), from)| rate * (to - from));
            self.slacks[outline.slack(constraint)] + change.sum::<f64>()
        };
        // The faces that are held change one at a time, until the linear problem is solved.
        for _ in 0..=2 * outline.coordinates + 2 {
            let normals =
                Normals::new(affine, &self.held.iter().map(|&held| gradient(held)).collect::<Vec<_>>());
            let changes: Vec<_> = self.held.iter().map(|&held| -linear(held, &self.foot)).collect();
            let mut next = self.foot.clone();
            let multiples = normals.step(&mut next, &changes);
            let pulling = (outline.equalities..self.held.len()).find(|&position| multiples[position] < 0.0);
            let crossed =
                outline.faces().filter(|face| !self.held.contains(face) && linear(*face, &next) < 0.0);
            let depth = |face: usize| linear(face, &next) / norm(gradient(face));
            match (pulling, crossed.min_by(|&a, &b| depth(a).total_cmp(&depth(b)))) {
                (Some(position), _) => drop(self.held.remove(position)),
                (None, Some(face)) if self.held.len() < outline.coordinates => self.held.push(face),
                (None, Some(_)) => break,
                (None, None) => {
                    return affine.length(&difference(&std::mem::replace(&mut self.u, next), &self.u));
                }
            }
        }
        f64::NAN
    }
}

/// Lays out one or more columns as rows, with the last repeated up to `count`.
pub fn as_rows(columns: &[&[f64]], count: usize) -> Vec<f64> {
    let mut rows = vec![0.0; columns[0].len() * count];
    for column in 0..count {
        put(&mut rows, count, column, columns[column.min(columns.len() - 1)].iter().copied());
    }
    rows
}

/// Runs the searches together, and returns those that converge.
pub fn project(
    whole: &Whole,
    affine: &Affine,
    set: Instructions,
    targets: &[Target],
    mut open: Vec<Projection>,
) -> Vec<Projection> {
    let (outline, mut found) = (whole.outline, Vec::with_capacity(open.len()));
    for step in 0..MAX_STEPS {
        if open.is_empty() {
            break;
        }
        let count = open.len().next_multiple_of(whole.domain.support.columns(set));
        let inputs = as_rows(&open.iter().map(|search| &search.u[..]).collect::<Vec<_>>(), count);
        let mut rows = vec![0.0; outline.total() * count];
        whole.constraints().slacks(set, count, &inputs, &mut rows);
        for (column, mut search) in std::mem::take(&mut open).into_iter().enumerate() {
            search.slacks.clear();
            search.slacks.extend(rows[column..].iter().step_by(count));
            if step == 0 {
                search.at_foot.clone_from(&search.slacks);
            }
            let (length, Target { y, sigma, .. }) = (search.advance(affine, outline), targets[search.target]);
            if length <= CLOSE * sigma + 4.0 * f64::EPSILON * norm(y) {
                found.push(search);
            } else if length.is_finite() {
                open.push(search);
            }
        }
    }
    found
}

//! A search for a negative density on a support that constraints cut out.
//!
//! Bounds discard the boxes that miss the support or whose density is not negative. Only a point refutes.

use std::collections::VecDeque;

use super::runtime::field::constraints::{Constraints, MAX_CUT};
use super::runtime::field::domain::{Domain, Span, halves, pinched};
use super::runtime::field::support::Support;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::linear::Basis;
use super::runtime::patch::region::{around, is_nonzero, middle};

/// Budgets: the boxes, and Newton's steps from each.
const BOXES: usize = 3000;
const STEPS: usize = 12;

/// Refuses a component with constraints if its density is found to be negative at a point that meets them.
/// In many coordinates nothing is integrated, and a series refuses its own point, so there is no search.
pub fn refuse_negative_density(support: Box<dyn Support>) -> Result<(), String> {
    if !(1..=MAX_CUT).contains(&support.dimension()) {
        return Ok(());
    }
    let domain = Domain::of(support);
    let search = domain.support.constraints().map(|constraints| Search { domain: &domain, constraints });
    match search.and_then(|search| search.witness()) {
        Some(u) => Err(format!("the density is negative at x = {:?}", domain.at(u).position())),
        None => Ok(()),
    }
}

struct Search<'a> {
    domain: &'a Domain,
    constraints: &'a dyn Constraints,
}

impl Search<'_> {
    fn witness(&self) -> Option<Vec<f64>> {
        let mut pending: VecDeque<(Vec<Span>, usize)> = [(self.domain.sides.clone(), 0)].into();
        for _ in 0..BOXES {
            let (sides, depth) = pending.pop_front()?;
            if self.domain.image(sides.iter().copied()).factor().lower >= 0.0 || self.misses_support(&sides) {
                continue;
            }
            let start = sides.iter().map(|&side| pinched(side)[0]).collect();
            if let Some(u) = self.settled(start).filter(|u| self.is_negative_at(u)) {
                return Some(u);
            }
            let halves = halves(&sides, depth % sides.len()).into_iter().flatten();
            pending.extend(halves.map(|half| (half, depth + 1)));
        }
        None
    }

    fn slacks(&self, u: &[Enclosure]) -> Vec<Enclosure> {
        let mut rows = vec![Enclosure::default(); self.constraints.outline().total()];
        self.constraints.enclose_slacks(u, &mut rows);
        rows
    }

    fn misses_support(&self, sides: &[Span]) -> bool {
        let u: Vec<_> =
            sides.iter().enumerate().map(|(axis, &side)| Enclosure::variable(axis, side)).collect();
        let (outline, rows) = (self.constraints.outline(), self.slacks(&u));
        outline.faces().any(|face| rows[outline.slack(face)].upper < 0.0)
            || outline.held().any(|equality| is_nonzero(rows[outline.slack(equality)]))
    }

    /// The point to which Newton's method leads on the equalities, if it is inside every face.
    fn settled(&self, mut u: Vec<f64>) -> Option<Vec<f64>> {
        let outline = self.constraints.outline();
        for _ in 0..STEPS {
            let rows = self.slacks(&around(&u));
            let slack = |constraint: usize| rows[outline.slack(constraint)];
            if !outline.held().all(|equality| slack(equality).width().is_finite()) {
                return None;
            }
            if !outline.held().any(|equality| is_nonzero(slack(equality))) {
                return outline.faces().all(|face| slack(face).lower > 0.0).then_some(u);
            }
            let gradient = |equality| rows[outline.gradient(equality)].iter().copied().map(middle).collect();
            let misses: Vec<f64> = outline.held().map(|equality| middle(slack(equality))).collect();
            let step = Basis::of(outline.held().map(gradient)).least_norm(&misses);
            u.iter_mut().zip(step).for_each(|(u, step)| *u -= step);
        }
        None
    }

    fn is_negative_at(&self, u: &[f64]) -> bool {
        self.domain.image(around(u).iter().map(|u| [u.lower, u.upper])).factor().upper < 0.0
    }
}

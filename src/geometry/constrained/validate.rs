//! Refusal of constraints that cut out no manifold, and of a density that is no density on it.

use std::sync::OnceLock;

use itertools::Itertools;

use super::{Constrained, Survey, is_transversal, points, solver};
use crate::geometry::bounded::{Bounded, Instantiated};
use crate::geometry::boxes::{explain, place};
use crate::geometry::nodes::{HazardKind, Owner};
use crate::geometry::solver::{Demand, Solver, Verdict};
use crate::runtime::patch::defect::{Defect, DefectKind};
use crate::runtime::patch::{Enclosed, probe, region};
use crate::{Error, Result};

impl Survey {
    /// Finds a regular point of the support, or says which constraint leaves none.
    pub fn of(bounded: &Bounded) -> Result<Self> {
        let whole = solver(bounded, &[]);
        let Some(inner) = regular_point(&whole) else { return Err(first_at_fault(whole)) };
        Ok(Self { extent: points::extent(&whole, &inner), inner, meetings: OnceLock::new() })
    }
}

/// A point that meets the demands, and at which the equalities are independent.
fn regular_point(solver: &Solver) -> Option<Vec<f64>> {
    let first = points::any_point(solver, None)?;
    if is_transversal(solver, &first) {
        return Some(first);
    }
    points::spread_over(solver, &first, 1.0, &[]).into_iter().find(|u| is_transversal(solver, u))
}

/// The error at the first constraint, in the order of the file, that leaves no regular point.
fn first_at_fault(whole: Solver) -> Error {
    let patch = whole.bounded.instance();
    let constraints = patch.component.constraints().enumerate();
    let ordered =
        constraints.sorted_by_key(|(_, own)| (own.coordinate.is_none(), own.slack.span.start)).collect_vec();
    let through = |last: usize| {
        let mut demands = vec![Demand::Nothing; ordered.len()];
        ordered[..=last].iter().for_each(|&(index, _)| demands[index] = whole.demands[index]);
        Solver { demands, ..whole }
    };
    let last =
        (0..ordered.len() - 1).collect_vec().partition_point(|&last| regular_point(&through(last)).is_some());
    let (name, solver) = (&ordered[last].1.name, through(last));
    let is_alone = last == 0 || solver.held().eq([ordered[last].0]);
    let message = match points::any_point(&solver, None) {
        Some(_) if is_alone => {
            format!("the gradient of `{name}` vanishes wherever it holds; write it without the square")
        }
        Some(_) => {
            format!("the equality `{name}` is dependent on those above it: each must take away one dimension")
        }
        None => format!(
            "the support is empty: no point was found that meets `{name}`{}{}",
            if last == 0 { "" } else { " and the constraints above it" },
            if solver.demands.contains(&Demand::Positive) {
                ", with room to spare in each inequality"
            } else {
                ""
            },
        ),
    };
    patch.spec.error_at(&ordered[last].1.slack.span, message)
}

impl Constrained<'_> {
    /// Searches the support for a negative density, and for a place where something has no value.
    pub fn validate(self) -> Result<()> {
        let (bounded, whole) = (self.domain.bounded, solver(self.domain.bounded, &[]));
        let spread = points::spread_over(&whole, &self.survey.inner, self.survey.extent, &[]);
        let fault = spread.iter().find_map(|u| self.fault_at(u)).or_else(|| {
            whole.search_boxes(|u, middle| {
                if bounded.enclose_margins(u).iter().all(|margin| margin.lower >= 0.0) {
                    return Verdict::Settled;
                }
                let fault = self.gap_at(&middle).or_else(|| self.fault_at(&whole.settle(middle)?));
                fault.map_or(Verdict::Open, Verdict::Found)
            })
        });
        fault.map_or(Ok(()), Err)
    }

    /// What is wrong with the chart or the density at the settled point `u`, as bounds on it show.
    fn fault_at(self, u: &[f64]) -> Option<Error> {
        let bounded = self.domain.bounded;
        let bounds = solver(bounded, &[]).enclosed(u);
        let margins = bounded.hazards.iter().zip(bounded.hazard_margins.on(&bounds));
        let mut beyond =
            margins.filter(|(hazard, margin)| hazard.kind == HazardKind::Edge && margin.upper < 0.0);
        let kind = match beyond.next().map(|(hazard, _)| hazard.owner) {
            Some(Owner::Chart) if probe::image(bounded, u).0.iter().any(|x| x.is_nan()) => DefectKind::Chart,
            Some(Owner::Density) if probe::image(bounded, u).1.is_nan() => DefectKind::Density,
            _ if bounded.density_factor.on(&bounds)[0].upper < 0.0 => DefectKind::Density,
            _ => return None,
        };
        Some(explain(self.patch(), &Defect { kind, at: u.to_vec() }))
    }

    /// An error if a constraint has no value at `u`, and no inequality leaves `u` out. The support could
    /// end there, at a face that has no name.
    fn gap_at(self, u: &[f64]) -> Option<Error> {
        let (patch, slacks) = (self.patch(), self.domain.bounded.slacks().values(&region::around(u)));
        let undefined = patch.component.constraints().find(|own| patch.value(&own.slack, u, &[]).is_nan())?;
        let is_left_out = slacks[..patch.component.faces.len()].iter().any(|slack| slack.upper < 0.0);
        let (span, _) = patch.failure([&undefined.slack], u, &[]).filter(|_| !is_left_out)?;
        let message = format!(
            "`{}` has no value at {}; add an inequality that leaves such points out",
            undefined.name,
            place(patch, u)
        );
        Some(patch.spec.error_at(&span, message))
    }
}

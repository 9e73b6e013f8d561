//! Refusal of a spec that is no measure on a manifold, and of a point that has no expansion.

use itertools::Itertools;

use super::Stratum;
use super::domain::{ClassifiedDomain, Locus, found_place, place, rounded};
use crate::algebra::Breakdown;
use crate::geometry::bounded::{Bounded, Instantiated};
use crate::geometry::nodes::Owner;
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::patch::defect::{self, Defect, DefectKind};
use crate::runtime::patch::region::{self, ROUNDING};
use crate::runtime::patch::search::COVER;
use crate::runtime::patch::topology::FaceKind;
use crate::runtime::patch::{Enclosed, Patch, Side, probe};
use crate::spec::{Expr, Instance, Variable};
use crate::{Error, ErrorKind, Result};

impl ClassifiedDomain<'_> {
    /// Searches the box for reversed bounds, undefined values, negative density, lost rank and overlaps.
    pub fn validate(self) -> Result<()> {
        let verdict = defect::search(self.bounded, self.topology).and_then(|()| self.check_pieces());
        verdict.map_err(|defect| explain(self.patch, &defect))
    }

    /// The stratum's locus, with the point inside the domain that `given` stands for.
    pub fn locus_at(self, stratum: &Stratum, given: &[f64]) -> std::result::Result<Locus, String> {
        let (patch, mut inside) = (self.bounded, given.to_vec());
        self.topology.wrap(patch, &mut inside);
        let mut u = vec![Enclosure::default(); given.len()];
        for (j, pin) in stratum.pins.iter().enumerate() {
            u[j] = match pin {
                Some(side) if inside == given => {
                    region::along(j, patch.enclose_bounds(j, &u), side.fraction())
                }
                _ => region::within(j, inside[j], ROUNDING * inside[j].abs().max(given[j].abs())),
            };
        }
        let mut active = Vec::new();
        for (face, kind) in self.topology.iter() {
            let (own, end) =
                (u[face.coordinate], patch.enclose_bounds(face.coordinate, &u)[face.side as usize]);
            let (is_on, name) = (region::may_be_equal(own, end), self.patch.component.face_name(face));
            let is_inside =
                if face.side == Side::Min { own.lower > end.upper } else { own.upper < end.lower };
            if self.sides_of(stratum).contains(&face)
                || (kind == FaceKind::Pinched && stratum.pins[face.coordinate].is_some())
            {
                active.extend((is_on || kind != FaceKind::Pinched).then_some(face));
            } else if !is_on && !is_inside {
                return Err(format!("that is beyond `{name}`"));
            } else if is_on && !matches!(kind, FaceKind::Seam(_)) {
                let kind = if kind == FaceKind::Collapsed { "collapsed face" } else { "face" };
                return Err(format!("that is on the {kind} `{name}`"));
            }
        }
        Ok(Locus::at(patch, stratum.pins.clone(), active, u))
    }

    /// Refuses a chart in pieces, as `u + abs(u)` is, of which one does not move with some coordinate.
    fn check_pieces(self) -> std::result::Result<(), Defect> {
        let patch = self.bounded;
        let points = (0..if patch.has_pieces(Owner::Chart) { COVER } else { 0 })
            .map(|k| region::point(patch, |j| probe::spread(k, j)));
        let flat = points.filter(|u| !region::has_full_rank(patch, u)).find(|u| patch.is_flat_around(u));
        let Some(u) = flat else { return Ok(()) };
        Err(Defect { kind: DefectKind::Rank, at: u.into_iter().map(region::middle).collect() })
    }
}

/// Refuses a component whose expressions have no value anywhere, or are too large to differentiate.
pub(in crate::geometry) fn check_fault(bounded: &Bounded) -> Result<()> {
    let (patch, Some(fault)) = (bounded.instance(), bounded.fault()) else { return Ok(()) };
    let (component, u) = (patch.component, probe::generic_point(&patch, 0));
    let exprs = component
        .constraints()
        .map(|constraint| &constraint.slack)
        .chain(&component.chart)
        .chain([&component.density]);
    let span = patch.failure(exprs, &u, &probe::image(&patch, &u).0).map(|(span, _)| span);
    Err(match (fault, span) {
        (Breakdown::TooLarge, _) => {
            ErrorKind::Limit.error(format!("the chart of `{}` is too large to differentiate", component.name))
        }
        (Breakdown::DivisionByZero, Some(span)) => {
            let text = &patch.spec.source[span.clone()];
            patch.spec.error_at(&span, format!("`{text}` is not a finite real number: it divides by zero"))
        }
        (Breakdown::DivisionByZero, None) => {
            ErrorKind::Spec.error(format!("an expression of `{}` divides by zero", component.name))
        }
    })
}

pub(in crate::geometry) fn check_weight(patch: Instance) -> Result<()> {
    let Some(weight) = &patch.component.weight else { return Ok(()) };
    let value = patch.value(weight, &[], &[]);
    if value > 0.0 && value.is_finite() {
        return Ok(());
    }
    Err(patch.spec.error_at(&weight.span, format!("a weight must be positive, not {}", rounded(value))))
}

/// A defect as a message that points into the file.
pub(in crate::geometry) fn explain(patch: Instance, defect: &Defect) -> Error {
    let (component, u) = (patch.component, &defect.at[..]);
    let at = |u: &[f64]| if u.is_empty() { String::new() } else { format!(" at {}", found_place(patch, u)) };
    let whole_chart = component.chart[0].span.start..component.chart[patch.ambient() - 1].span.end;
    let (x, density) = probe::image(&patch, u);
    let undefined = |exprs: Vec<&Expr>, u_shown: &[f64]| {
        let (span, operands) = patch.failure(exprs, u, &x)?;
        let text = &patch.spec.source[span.clone()];
        let (at, operands) = (at(u_shown), operands.into_iter().map(rounded).join(" and "));
        Some((span, format!("`{text}` is not a finite real number{at}, where it acts on {operands}")))
    };
    let (span, message) = match &defect.kind {
        &DefectKind::Bounds(j) => {
            let coordinate = &component.coordinates[j];
            let bounds: Vec<&Expr> = coordinate.lower.iter().chain(&coordinate.upper).collect();
            let depends =
                bounds.iter().any(|bound| bound.mentions(&|v| matches!(v, Variable::Coordinate(_))));
            let earlier = if depends { &u[..j] } else { &[] };
            let [lower, upper] = patch.bounds(j, u).map(rounded);
            let cause = if lower == upper { "leave it no room" } else { "are reversed" };
            let message =
                format!("the bounds of `{}` {cause}: [{lower}, {upper}]{}", coordinate.name, at(earlier));
            undefined(bounds, earlier).unwrap_or((coordinate.span.clone(), message))
        }
        DefectKind::Chart => {
            undefined(component.chart.iter().collect(), u).unwrap_or((whole_chart, defect.to_string()))
        }
        DefectKind::Density => {
            let message = format!("the density is negative{}: {}", at(u), rounded(density));
            undefined(vec![&component.density], u).unwrap_or((component.density.span.clone(), message))
        }
        DefectKind::Rank => {
            let cause =
                "its tangents are dependent on a whole region; use fewer coordinates, or narrow the bounds";
            (whole_chart, format!("the chart loses rank{}: {cause}", at(u)))
        }
        DefectKind::Overlap(other) => {
            let cause = format!("({}) and ({}) are the same point", place(patch, u), place(patch, other));
            (whole_chart, format!("the chart is not one-to-one: {cause}; narrow the bounds"))
        }
    };
    patch.spec.error_at(&span, message)
}

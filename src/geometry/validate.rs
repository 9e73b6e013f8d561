//! Refusal of a spec that is no measure on a manifold, and of a point that has no expansion.

use super::domain::{Cell, Domain, place, rounded};
use super::{Strata, Stratum};
use crate::runtime::defect::{self, Defect, DefectKind};
use crate::runtime::patch::Patch;
use crate::runtime::probe;
use crate::runtime::topology::{FaceKind, depth};
use crate::spec::{Expr, Instance, Spec, Variable};
use crate::{Error, Result};

impl<'a> Strata<'a> {
    /// The strata, once a search of every domain has found no reversed bounds, undefined values,
    /// negative density, lost rank or overlaps.
    pub fn validated(spec: &'a Spec) -> Result<Self> {
        let strata = Self::of(spec)?;
        for Domain { patch, topology } in strata.domains() {
            defect::search(&patch, topology).map_err(|defect| explain(patch, &defect))?;
        }
        Ok(strata)
    }

    /// Refuses the point of `stratum` with coordinates `u` if the stratum's coefficients are not the
    /// measure's there: it is off the stratum, something is not smooth, or another sheet passes by.
    pub fn check_point(&self, stratum: &Stratum, u: &[f64]) -> Result<()> {
        let domain = self.domain(stratum.component);
        let point =
            if stratum.free().is_empty() { String::new() } else { format!(" at {}", place(domain.patch, u)) };
        let cell = wrapped(domain, u)
            .and_then(|u| cell_at(domain, stratum, u))
            .map_err(|cause| Error::Input(format!("`{}` has no point{point}: {cause}", stratum.name)))?;
        let contact =
            || self.contact_at(stratum.component, &cell.u).map(|other| format!("it touches {other}"));
        match domain.obstacle(&cell).or_else(contact) {
            None => Ok(()),
            Some(reason) => Err(Error::Input(format!(
                "`{}` has no expansion of its own{point}, because {reason}; use `eval --y` there",
                stratum.name
            ))),
        }
    }
}

/// The point inside the domain that `u` stands for, if it lies beyond a seam.
fn wrapped(domain: Domain, u: &[f64]) -> std::result::Result<Vec<f64>, String> {
    let mut inside = u.to_vec();
    domain.topology.wrap(&domain.patch, &mut inside);
    let [(x, density), (y, other)] = [u, &inside].map(|u| probe::image(&domain.patch, u));
    let differs =
        probe::distance(&x, &y) > 1e-10 * (1.0 + probe::norm(&y)) || (density - other).abs() > 1e-10 * other;
    if differs {
        Err(format!("that is beyond a seam; use {}", place(domain.patch, &inside)))
    } else {
        Ok(inside)
    }
}

/// The stratum's cell, with `u` for its point.
fn cell_at(domain: Domain, stratum: &Stratum, u: Vec<f64>) -> std::result::Result<Cell, String> {
    let patch = &domain.patch;
    let widths = probe::usual_widths(patch);
    let mut active = Vec::new();
    for (face, kind) in domain.topology.iter() {
        let (depth, name) = (depth(patch, face, &u), patch.component.face_name(face));
        let slack = 1e-13 * widths[face.coordinate].min(1.0 + u[face.coordinate].abs());
        if stratum.faces.contains(&face)
            || (kind == FaceKind::Pinched && stratum.pins[face.coordinate].is_some())
        {
            active.extend((depth <= slack || kind != FaceKind::Pinched).then_some(face));
        } else if depth.is_nan() || depth < -slack {
            return Err(format!("that is beyond `{name}`"));
        } else if depth <= slack && !matches!(kind, FaceKind::Seam(_)) {
            let kind = if kind == FaceKind::Collapsed { "collapsed face" } else { "face" };
            return Err(format!("that is on the {kind} `{name}`"));
        }
    }
    Ok(Cell::at(patch, stratum.pins.clone(), active, u))
}

pub(super) fn check_weight(patch: Instance) -> Result<()> {
    let Some(weight) = &patch.component.weight else { return Ok(()) };
    match patch.value(weight, &[], &[]) {
        value if value > 0.0 && value.is_finite() => Ok(()),
        value => Err(patch
            .spec
            .error_at(&weight.span, format!("a weight must be positive, not {}", rounded(value)))),
    }
}

/// A defect as a message that points into the file.
pub(super) fn explain(patch: Instance, defect: &Defect) -> Error {
    let (component, u) = (patch.component, &defect.at[..]);
    let at = |u: &[f64]| if u.is_empty() { String::new() } else { format!(" at {}", place(patch, u)) };
    let whole_chart = component.chart[0].span.start..component.chart[patch.ambient() - 1].span.end;
    let (x, density) = probe::image(&patch, u);
    let undefined = |exprs: Vec<&Expr>, u_shown: &[f64]| {
        let (span, operands) = patch.trace(exprs, u, &x).failure?;
        let text = &patch.spec.source[span.clone()];
        let operands: Vec<String> = operands.into_iter().map(rounded).collect();
        let message = format!(
            "`{text}` is not a finite real number{}, where it acts on {}",
            at(u_shown),
            operands.join(" and ")
        );
        Some((span, message))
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
        DefectKind::Density => undefined(vec![&component.density], u).unwrap_or_else(|| {
            (
                component.density.span.clone(),
                format!("the density is negative{}: {}", at(u), rounded(density)),
            )
        }),
        DefectKind::Rank => {
            let advice = "use another chart, or split the domain there into components";
            (whole_chart, format!("the chart loses rank{}: its tangents are dependent; {advice}", at(u)))
        }
        DefectKind::Overlap(other) => {
            let (first, second) = (place(patch, u), place(patch, other));
            (
                whole_chart,
                format!(
                    "the chart is not one-to-one: ({first}) and ({second}) are the same point; narrow the bounds"
                ),
            )
        }
    };
    patch.spec.error_at(&span, message)
}

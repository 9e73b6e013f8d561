//! Where a component with no chart is likely to lie, and how large it is, from how it is written.
//!
//! People write (x − c)/s. So the largest linear parts of the expressions vanish about the support, and
//! change by about 1 across it. This only tells searches where to start.

use itertools::Itertools;

use crate::runtime::linear::norm;
use crate::spec::{Expr, Instance};

/// Budgets: the linear parts that are looked at, and the passes over them.
const PARTS: usize = 4096;
const PASSES: usize = 30;
/// Within this factor of the unit ball, a search needs no help.
const ORDINARY: f64 = 100.0;

pub struct Home {
    pub centre: Vec<f64>,
    pub scale: f64,
}

/// `constant` + Σ slope·u, over some coordinates.
struct LinearPart {
    constant: f64,
    slopes: Vec<(usize, f64)>,
    length: f64,
}

impl Home {
    /// `None` if it is about the origin and of about unit size, or has a chart.
    pub fn of(patch: Instance) -> Option<Self> {
        let component = Some(patch.component).filter(|component| !component.has_chart)?;
        let (mut found, mut u) = (Vec::new(), vec![0.0; component.coordinates.len()]);
        let exprs = [&component.density].into_iter().chain(component.constraints().map(|own| &own.slack));
        exprs.for_each(|expr| gather(expr, &mut found));
        let parts = found.into_iter().take(PARTS).map(|expr| LinearPart::of(patch, expr, &mut u));
        let parts = parts.filter(|part| part.length.is_normal() && part.constant.is_finite()).collect_vec();
        let scale =
            parts.iter().map(|part| part.length.recip()).sorted_by(f64::total_cmp).nth(parts.len() / 2)?;
        for part in parts.iter().cycle().take(PASSES * parts.len()) {
            let value = part.constant + part.slopes.iter().map(|&(i, slope)| slope * u[i]).sum::<f64>();
            part.slopes.iter().for_each(|&(i, slope)| u[i] -= value / part.length * (slope / part.length));
        }
        let is_ordinary = scale.max(scale.recip()) < ORDINARY && norm(&u) < ORDINARY;
        (!is_ordinary && norm(&u).is_finite()).then_some(Self { centre: u, scale })
    }
}

fn gather<'a>(expr: &'a Expr, found: &mut Vec<&'a Expr>) {
    match expr.degree() {
        Some(0) => {}
        Some(1) => found.push(expr),
        _ => expr.children().into_iter().for_each(|child| gather(child, found)),
    }
}

impl LinearPart {
    /// `zeros` is the origin, and is left so.
    fn of(patch: Instance, expr: &Expr, zeros: &mut [f64]) -> Self {
        let (constant, mut slopes) = (patch.value(expr, zeros, zeros), Vec::new());
        for i in expr.coordinates().into_iter().unique() {
            zeros[i] = 1.0;
            slopes.push((i, patch.value(expr, zeros, zeros) - constant));
            zeros[i] = 0.0;
        }
        Self { constant, length: norm(slopes.iter().map(|&(_, slope)| slope)), slopes }
    }
}

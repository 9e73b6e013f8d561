//! The mass of a component with no chart, from closed forms and from integrals in a few coordinates.

use dashu_ratio::RBig;
use itertools::Itertools;

use crate::Result;
use crate::geometry::{log_sphere_area, log_volume, rotation_blocks};
use crate::spec::{Constraint, Expr, Kind, Operator, Spec};

/// The logarithm of the mass of a spec with one component, where it can be found.
type Integral<'a> = &'a dyn Fn(&Spec) -> Result<Option<f64>>;

/// The logarithm of the mass of the component at `index`, which has no chart.
///
/// Each block of coordinates that may be rotated becomes a radius, and what is left falls into parts that
/// share no constraint and no factor of the density. `integral` is for those that have no closed form.
pub fn log_mass_by_parts(spec: &Spec, index: usize, integral: Integral) -> Result<Option<f64>> {
    let (radial, mut total) = with_radii(spec, index);
    let (component, values) = (&radial.components[0], radial.parameter_values());
    let (constants, factors): (Vec<&Expr>, _) =
        factors(&component.density).into_iter().partition(|x| !x.varies());
    let constants = constants.into_iter().map(|x| radial.instance(0, &values).value(x, &[], &[]));
    if constants.clone().any(|constant| constant <= 0.0) {
        return integral(&radial);
    }
    total += constants.map(f64::ln).sum::<f64>();
    let parts = parts(
        component.coordinates.len(),
        component.constraints().map(|own| &own.slack).chain(factors.iter().copied()),
    );
    let owner = |expr: &Expr| expr.coordinates().first().map(|&i| parts[i]);
    let owned = |list: &[Constraint]| list.iter().cloned().into_group_map_by(|own| owner(&own.slack));
    let (mut faces, mut equalities) = (owned(&component.faces), owned(&component.equalities));
    let mut factors = factors.into_iter().into_group_map_by(|factor| owner(factor));
    let mut bare = radial.clone();
    (bare.components[0].faces, bare.components[0].equalities) = (Vec::new(), Vec::new());
    for part in parts.iter().copied().unique() {
        let mut own = bare.components[0].clone();
        own.faces = faces.remove(&Some(part)).unwrap_or_default();
        own.equalities = equalities.remove(&Some(part)).unwrap_or_default();
        let one = Expr { kind: Kind::Number(RBig::ONE), span: own.density.span.clone() };
        own.density =
            factors.remove(&Some(part)).into_iter().flatten().cloned().tree_reduce(product).unwrap_or(one);
        let small = bare.restricted(&own, &parts.iter().positions(|&other| other == part).collect_vec());
        let closed = if own.density.varies() { None } else { log_volume(small.instance(0, &values)) };
        let Some(log_mass) = closed.map_or_else(|| integral(&small), |log| Ok(Some(log)))? else {
            return Ok(None);
        };
        total += log_mass;
    }
    Ok(Some(total))
}

/// The component with each block as its radius, and the logarithm of the areas of the blocks' unit spheres.
fn with_radii(spec: &Spec, index: usize) -> (Spec, f64) {
    let component = &spec.components[index];
    let blocks = rotation_blocks(spec, component, 2);
    let is_plain = |i: &usize| blocks.iter().all(|block| block.binary_search(i).is_err());
    let kept = blocks.iter().map(|block| block[0]).chain((0..component.coordinates.len()).filter(is_plain));
    let mut radial = spec.restricted(component, &kept.collect_vec());
    let component = &mut radial.components[0];
    for (block, radius) in blocks.iter().zip(component.chart.clone()) {
        let power = Expr { kind: Kind::Number((block.len() - 1).into()), span: radius.span.clone() };
        let shell = Expr {
            kind: Kind::Binary(Operator::Power, radius.clone().into(), power.into()),
            span: radius.span.clone(),
        };
        component.density = product(component.density.clone(), shell);
        component.faces.push(Constraint { name: "radius".into(), slack: radius, coordinate: None });
    }
    (radial, blocks.iter().map(|block| log_sphere_area(block.len())).sum())
}

fn product(x: Expr, y: Expr) -> Expr {
    Expr { span: x.span.clone(), kind: Kind::Binary(Operator::Multiply, x.into(), y.into()) }
}

fn factors(expr: &Expr) -> Vec<&Expr> {
    match &expr.kind {
        Kind::Binary(Operator::Multiply, x, y) => [factors(x), factors(y)].concat(),
        _ => vec![expr],
    }
}

/// For each of `n` coordinates a label, which those that one of `exprs` uses together share.
fn parts<'a>(n: usize, exprs: impl Iterator<Item = &'a Expr>) -> Vec<usize> {
    let mut labels = (0..n).collect_vec();
    for expr in exprs {
        let joined = expr.coordinates().into_iter().map(|i| labels[i]).sorted().dedup().collect_vec();
        labels
            .iter_mut()
            .filter(|label| joined.binary_search(label).is_ok())
            .for_each(|label| *label = joined[0]);
    }
    labels
}

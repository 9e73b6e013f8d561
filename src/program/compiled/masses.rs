//! The factors on densities that a compiled program cannot find for itself, and so carries as numbers.

use std::collections::BTreeSet;

use crate::Result;
use crate::geometry::Strata;
use crate::program::field;
use crate::spec::{Component, Expr, Kind, Spec, Variable};

/// The factor on a normalised component's density, at the spec's own parameters.
pub struct FixedScale {
    pub log_scale: f64,
    /// The positions of the parameters that it depends on, in order.
    pub parameters: Vec<usize>,
}

impl FixedScale {
    pub(super) fn of(strata: &Strata, index: usize) -> Result<Self> {
        let spec = strata.spec;
        let log_scale = strata.log_scales[index].get_or_init(|| field::log_scale(spec, index)).clone()?;
        Ok(Self { log_scale, parameters: parameters_of(spec, &spec.components[index]) })
    }
}

fn parameters_of(spec: &Spec, component: &Component) -> Vec<usize> {
    let mut pending: Vec<&Expr> = component.chart.iter().chain(&component.weight).collect();
    pending.push(&component.density);
    pending.extend(component.constraints().map(|constraint| &constraint.slack));
    let (mut parameters, mut functions) = (BTreeSet::new(), BTreeSet::new());
    while let Some(expr) = pending.pop() {
        match expr.kind {
            Kind::Variable(Variable::Parameter(position)) => drop(parameters.insert(position)),
            Kind::Apply(function, _) if functions.insert(function) => {
                pending.push(&spec.functions[function].body);
            }
            _ => {}
        }
        pending.extend(expr.children());
    }
    parameters.into_iter().collect()
}

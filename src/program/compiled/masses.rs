//! Masses that are found once, at the spec's own parameters, and carried by a compiled program as numbers.

use std::collections::BTreeSet;

use crate::Result;
use crate::geometry::Strata;
use crate::program::field;
use crate::runtime::field::constraints::MAX_CUT;
use crate::spec::{Component, Expr, Kind, Spec, Variable};

pub struct FoundMass {
    pub log_mass: f64,
    /// The positions of the parameters that it depends on.
    pub parameters: BTreeSet<usize>,
    /// Whether the runtime's quadrature may find it at other values.
    pub can_be_redone: bool,
}

impl FoundMass {
    /// That of a normalised component, unless it is a plain chart, which the runtime integrates as well as we do.
    pub(super) fn of(strata: &Strata, index: usize) -> Result<Option<Self>> {
        let (spec, component) = (strata.spec, &strata.spec.components[index]);
        if !component.normalize || (component.has_chart && !component.is_constrained()) {
            return Ok(None);
        }
        let log_scale = strata.log_scales[index].get_or_init(|| field::log_scale(spec, index)).clone()?;
        Ok(Some(Self {
            log_mass: field::weight(spec, index).ln() - log_scale,
            parameters: parameters_of(spec, component),
            can_be_redone: !component.is_constrained() || component.coordinates.len() <= MAX_CUT,
        }))
    }
}

/// The parameters in the chart, the density and the constraints, and in the functions that those call.
fn parameters_of(spec: &Spec, component: &Component) -> BTreeSet<usize> {
    let mut pending: Vec<&Expr> = component.chart.iter().chain([&component.density]).collect();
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
    parameters
}

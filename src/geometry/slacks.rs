//! The slack of each constraint of a component, and its gradient, as bounds.
//!
//! A constraint is named by its position among the faces and then the equalities.

use itertools::Itertools;

use super::bounded::exact_defaults;
use super::home::Home;
use super::nodes::Nodes;
use crate::algebra::{Enclosing, Graph, Node};
use crate::runtime::lanes::enclosure::Enclosure;
use crate::spec::Instance;

pub(super) struct Slacks {
    pub home: Option<Home>,
    values: Enclosing,
    /// For each constraint, the coordinates that it uses and its slope in each.
    gradients: Vec<(Vec<usize>, Enclosing)>,
}

impl Slacks {
    pub fn new(patch @ Instance { spec, component, .. }: Instance) -> Self {
        let (mut graph, n) = (Graph::default(), component.coordinates.len());
        let (defaults, u) = (exact_defaults(&mut graph, spec), graph.point(n));
        let exprs = component.constraints().map(|constraint| constraint.slack.clone()).collect_vec();
        let mut nodes = Nodes::new(&mut graph, spec, component, &defaults, &u);
        let (values, slopes) =
            (exprs.iter().map(|expr| nodes.value(expr)).collect_vec(), nodes.slopes(&exprs));
        let gradient = |index: usize| {
            let own = slopes.iter().skip(index).step_by(exprs.len()).copied().enumerate();
            let (used, slopes): (Vec<_>, Vec<_>) = own.filter(|&(_, slope)| slope != Node::ZERO).unzip();
            (used, graph.enclosing(&slopes, &[]))
        };
        Self {
            home: Home::of(patch),
            values: graph.enclosing(&values, &[]),
            gradients: (0..exprs.len()).map(gradient).collect(),
        }
    }

    pub fn values(&self, u: &[Enclosure]) -> Vec<Enclosure> {
        self.values.on(u)
    }

    /// That of a face points inward.
    pub fn gradient(&self, constraint: usize, u: &[Enclosure]) -> Vec<Enclosure> {
        let ((used, slopes), mut gradient) =
            (&self.gradients[constraint], vec![Enclosure::default(); u.len()]);
        used.iter().zip(slopes.on(u)).for_each(|(&coordinate, slope)| gradient[coordinate] = slope);
        gradient
    }
}

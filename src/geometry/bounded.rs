//! A component at the exact defaults of its parameters, with programs that bound its functions.

use std::sync::OnceLock;

use super::local::jets;
use super::nodes::{Hazard, HazardKind, Nodes, Owner};
use super::slacks::Slacks;
use crate::algebra::{Breakdown, Enclosing, Graph, Node, Operation};
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::patch::region::is_nonzero;
use crate::runtime::patch::{Enclosed, Patch};
use crate::spec::{Instance, Spec};

pub(super) struct Bounded<'a> {
    spec: &'a Spec,
    index: usize,
    parameters: Vec<f64>,
    graph: Graph,
    /// Those whose margin varies.
    pub hazards: Vec<Hazard>,
    /// The margin of each of `hazards`.
    pub hazard_margins: Enclosing,
    /// The position, and then its squared norm, whose bounds stay tight on a box that spans whole turns.
    pub position: Enclosing,
    /// The same without the constant terms, whose rounding would hide a small support far away.
    pub shape: Enclosing,
    pub density_factor: Enclosing,
    /// The position in `graph`.
    chart: Vec<Node>,
    tangents: Enclosing,
    margins: Enclosing,
    bounds: Vec<[Option<Enclosing>; 2]>,
    slacks: OnceLock<Slacks>,
}

/// Each parameter's default, as the constant expression that was written.
pub(super) fn exact_defaults(graph: &mut Graph, spec: &Spec) -> Vec<Node> {
    spec.parameters.iter().map(|parameter| jets::value(graph, spec, &[], &[], &parameter.default)).collect()
}

impl<'a> Bounded<'a> {
    pub fn new(spec: &'a Spec, index: usize) -> Self {
        let (component, mut graph) = (&spec.components[index], Graph::default());
        let defaults = exact_defaults(&mut graph, spec);
        let u = graph.point(component.coordinates.len());
        let mut nodes = Nodes::new(&mut graph, spec, component, &defaults, &u);
        let bounds = nodes.bounds();
        let (position, factor, mut hazards) = (nodes.position(), nodes.density_factor(), nodes.hazards());
        let (tangents, margins) = (nodes.slopes(&component.chart), nodes.margins(&hazards));
        hazards.retain(|hazard| !graph.is_fixed(hazard.margin));
        let shape: Vec<Node> = position.iter().map(|&x| varying_part(&graph, x)).collect();
        let [placed, shape] = [&position, &shape].map(|x| [&x[..], &[graph.squared_norm(x)]].concat());
        let program = |outputs: Vec<Node>| graph.enclosing(&outputs, &[]);
        Self {
            spec,
            index,
            parameters: spec.parameter_values(),
            hazard_margins: program(hazards.iter().map(|hazard| hazard.margin).collect()),
            shape: program(shape),
            position: program(placed),
            chart: position,
            density_factor: program(vec![factor]),
            tangents: program(tangents),
            margins: program(margins),
            bounds: bounds.iter().map(|ends| ends.map(|end| Some(program(vec![end?])))).collect(),
            slacks: OnceLock::new(),
            hazards,
            graph,
        }
    }

    /// Why the bounds are not to be used, if they are not.
    pub fn fault(&self) -> Option<Breakdown> {
        self.graph.fault()
    }

    /// The program for one hazard's margin alone.
    pub fn margin_of(&self, hazard: &Hazard) -> Enclosing {
        self.graph.enclosing(&[hazard.margin], &[])
    }

    /// Whether an expression has kinks or jumps, between which it may have different formulas.
    pub fn has_pieces(&self, owner: Owner) -> bool {
        self.hazards.iter().any(|hazard| hazard.owner == owner && hazard.kind == HazardKind::Kink)
    }

    /// Whether the formula of the chart's piece around `u` lacks one of the coordinates.
    pub fn is_flat_around(&self, u: &[Enclosure]) -> bool {
        let mut graph = self.graph.clone();
        let piece = graph.piece_at(&self.chart, u);
        graph.fault().is_none() && graph.inputs_behind(&piece).len() < u.len()
    }

    /// How many operations the tangents take.
    pub fn tangents_cost(&self) -> usize {
        self.tangents.size()
    }

    pub fn slacks(&self) -> &Slacks {
        self.slacks.get_or_init(|| Slacks::new(self.instance()))
    }

    /// The first hazard that `applies`, and whose margin may be zero within the bounds `u`.
    pub fn hazard_within(&self, u: &[Enclosure], applies: impl Fn(Owner) -> bool) -> Option<&Hazard> {
        let mut margins = self.hazards.iter().zip(self.hazard_margins.on(u));
        margins
            .find(|(hazard, margin)| applies(hazard.owner) && !is_nonzero(*margin))
            .map(|(hazard, _)| hazard)
    }
}

/// ±`x`, without the constants that were added to it last.
fn varying_part(graph: &Graph, mut x: Node) -> Node {
    loop {
        x = match *graph.operation(x) {
            _ if graph.is_fixed(x) => return Node::ZERO,
            Operation::Add(constant, rest) | Operation::Add(rest, constant) if graph.is_fixed(constant) => {
                rest
            }
            _ => return x,
        };
    }
}

/// What holds a component at given values of the parameters, and so is a [`Patch`].
pub trait Instantiated: Sync {
    fn instance(&self) -> Instance<'_>;
}

impl Instantiated for Bounded<'_> {
    fn instance(&self) -> Instance<'_> {
        self.spec.instance(self.index, &self.parameters)
    }
}

impl<T: Instantiated> Patch for T {
    fn dimension(&self) -> usize {
        self.instance().dimension()
    }

    fn ambient(&self) -> usize {
        self.instance().ambient()
    }

    fn bounds(&self, coordinate: usize, u: &[f64]) -> [f64; 2] {
        self.instance().bounds(coordinate, u)
    }

    fn locate(&self, u: &[f64], x: &mut [f64]) -> f64 {
        self.instance().locate(u, x)
    }
}

impl Enclosed for Bounded<'_> {
    fn enclose_bounds(&self, coordinate: usize, u: &[Enclosure]) -> [Enclosure; 2] {
        let [lower, upper] = &self.bounds[coordinate];
        [(lower, f64::NEG_INFINITY), (upper, f64::INFINITY)]
            .map(|(bound, open)| bound.as_ref().map_or(Enclosure::over([open; 2]), |bound| bound.on(u)[0]))
    }

    fn enclose_tangents(&self, u: &[Enclosure]) -> Vec<Enclosure> {
        self.tangents.on(u)
    }

    fn enclose_margins(&self, u: &[Enclosure]) -> Vec<Enclosure> {
        self.margins.on(u)
    }

    fn margins_cost(&self) -> usize {
        self.margins.size()
    }
}

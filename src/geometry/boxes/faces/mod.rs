//! What each face of a component is, with proofs.
//!
//! A seam, a collapsed face and a pinched one are identities between the expressions, on the whole
//! face. Any other face is an edge of the support, which is always safe to take it for.

mod claims;
mod proposals;
mod rewriting;

use self::claims::{Claim, Symbols};
pub use self::rewriting::Assumption;
use self::rewriting::{Rewriting, value_at};
use crate::algebra::{Graph, Input, Node, Ring};
use crate::geometry::bounded::{Bounded, Instantiated, exact_defaults};
use crate::geometry::nodes::Nodes;
use crate::runtime::patch::premise::Relation;
use crate::runtime::patch::topology::{FaceKind, Gluing, Topology, is_regular};
use crate::runtime::patch::{BoxFace, Patch, Side};
use crate::spec::Spec;

/// A proof with more assumptions than this is not searched for needless ones, as each takes a new attempt.
const PRUNED: usize = 16;

/// The kind of every face, and what that rests on.
pub struct Faces {
    pub topology: Topology,
    /// What was assumed of the parameters, each with the face that it was assumed for.
    pub assumptions: Vec<(BoxFace, Assumption)>,
    /// The graph in which the assumptions are written.
    pub graph: Graph,
}

impl Faces {
    /// The faces of the component at `index`, at the defaults of the parameters.
    pub fn of(spec: &Spec, index: usize) -> Self {
        Self::of_bounded(spec, &Bounded::new(spec, index))
    }

    pub(in crate::geometry) fn of_bounded(spec: &Spec, patch: &Bounded) -> Self {
        let mut prover = Prover::new(spec, patch);
        let kinds = |coordinate| BoxFace::both(coordinate).map(|face| prover.shape(face));
        let mut topology = Topology { faces: (0..patch.dimension()).map(kinds).collect() };
        prover.glue(&mut topology, 0);
        let periodic: Vec<usize> = (0..patch.dimension()).filter(|&j| topology.is_periodic(j)).collect();
        for (position, first) in periodic.iter().enumerate() {
            for second in &periodic[position..] {
                prover.glue(&mut topology, 1 << first | 1 << second);
            }
        }
        Self { topology, assumptions: prover.assumptions, graph: prover.graph }
    }

    /// The first face whose kind is not shown at these values of the parameters.
    pub fn unproved_at(&self, parameters: &[f64]) -> Option<BoxFace> {
        let fails = |(_, Assumption { relation, sides }): &&(BoxFace, Assumption)| {
            let [left, right] = sides.map(|side| value_at(&self.graph, side, parameters));
            !relation.holds(left, right)
        };
        self.assumptions.iter().find(fails).map(|&(face, _)| face)
    }
}

struct Prover<'a> {
    spec: &'a Spec,
    patch: &'a Bounded<'a>,
    graph: Graph,
    symbols: Symbols,
    parameters: Vec<Node>,
    defaults: Vec<Node>,
    assumptions: Vec<(BoxFace, Assumption)>,
}

impl<'a> Prover<'a> {
    fn new(spec: &'a Spec, patch: &'a Bounded<'a>) -> Self {
        let mut graph = Graph::default();
        let (parameters, coordinates) =
            (graph.parameters(spec.parameters.len()), graph.point(patch.dimension()));
        let defaults = exact_defaults(&mut graph, spec);
        let mut nodes = Nodes::new(&mut graph, spec, patch.instance().component, &parameters, &coordinates);
        let (bounds, position, density) = (nodes.bounds(), nodes.position(), nodes.density());
        let widths = bounds.iter().map(|&[lower, upper]| Some(graph.sub(&upper?, &lower?))).collect();
        let symbols = Symbols { coordinates, bounds, widths, position, density };
        Self { spec, patch, graph, symbols, parameters, defaults, assumptions: Vec::new() }
    }

    /// The kind of a face, seams aside.
    fn shape(&mut self, face: BoxFace) -> FaceKind {
        if self.symbols.bounds[face.coordinate][face.side as usize].is_none() {
            FaceKind::Open
        } else if is_regular(self.patch, face) {
            FaceKind::Boundary
        } else if self.prove(face, Claim::Pinched(face)) {
            FaceKind::Pinched
        } else if self.prove(face, Claim::Collapsed(face)) {
            FaceKind::Collapsed
        } else {
            FaceKind::Singular
        }
    }

    /// Turns into seams the boundaries that glue with these coordinates `turned`.
    fn glue(&mut self, topology: &mut Topology, turned: u64) {
        for (coordinate, kinds) in topology.faces.iter_mut().enumerate() {
            let [lower, upper] = BoxFace::both(coordinate);
            if *kinds == [FaceKind::Boundary; 2]
                && let Some(gluing) = self.gluing(lower, Side::Max, turned)
            {
                *kinds = [FaceKind::Seam(gluing), FaceKind::Seam(Gluing { partner: Side::Min, ..gluing })];
            }
            // Without a turn, a face glued to itself would hold a fixed point, where the chart folds.
            for face in [lower, upper] {
                if turned != 0
                    && kinds[face.side as usize] == FaceKind::Boundary
                    && let Some(gluing) = self.gluing(face, face.side, turned)
                {
                    kinds[face.side as usize] = FaceKind::Seam(gluing);
                }
            }
        }
    }

    fn gluing(&mut self, face: BoxFace, partner: Side, turned: u64) -> Option<Gluing> {
        let proposed = proposals::gluings(self.patch, face, partner, turned);
        proposed.into_iter().find(|&gluing| self.prove(face, Claim::Seam(face, gluing)))
    }

    /// Whether the claim can be proved. If so, what it needs is noted, with as little as will do.
    fn prove(&mut self, face: BoxFace, claim: Claim) -> bool {
        let Some(pinned) = self.fewest_pinned(claim) else { return false };
        let mut barred = Vec::new();
        let mut assumed = self.attempt(claim, &pinned, &barred).unwrap_or_default();
        for assumption in if assumed.len() <= PRUNED { assumed.clone() } else { Vec::new() } {
            barred.push(assumption);
            match self.attempt(claim, &pinned, &barred) {
                Some(fewer) => assumed = fewer,
                None => drop(barred.pop()),
            }
        }
        let pins = pinned.iter().map(|&i| [self.parameters[i], self.defaults[i]]);
        assumed.extend(pins.map(|sides| Assumption { relation: Relation::Equal, sides }));
        self.assumptions.extend(assumed.into_iter().map(|assumption| (face, assumption)));
        true
    }

    /// The parameters that must keep their defaults for the claim to be proved, if it can be.
    fn fewest_pinned(&mut self, claim: Claim) -> Option<Vec<usize>> {
        if self.attempt(claim, &[], &[]).is_some() {
            return Some(Vec::new());
        }
        let inputs = self.graph.inputs_behind(&self.symbols.all());
        let mut pinned: Vec<usize> =
            (0..self.parameters.len()).filter(|&i| inputs.contains(&Input::Parameter(i))).collect();
        self.attempt(claim, &pinned, &[])?;
        for freed in pinned.clone() {
            let fewer: Vec<usize> = pinned.iter().copied().filter(|&i| i != freed).collect();
            if self.attempt(claim, &fewer, &[]).is_some() {
                pinned = fewer;
            }
        }
        Some(pinned)
    }

    /// What a proof assumes, if there is one with the `pinned` parameters at their defaults.
    fn attempt(&mut self, claim: Claim, pinned: &[usize], barred: &[Assumption]) -> Option<Vec<Assumption>> {
        let mut parameters = self.parameters.clone();
        pinned.iter().for_each(|&i| parameters[i] = self.defaults[i]);
        let values = self.patch.instance().parameters;
        let mut rewriting = Rewriting::new(&mut self.graph, self.spec, &parameters, values, barred);
        self.symbols.proves(claim, &mut rewriting).then_some(rewriting.assumed)
    }
}

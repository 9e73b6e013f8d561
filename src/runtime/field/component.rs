//! One component of a measure, with what is worked out for it once.

use super::runtime::field::cut::Cut;
use super::runtime::field::domain::{Domain, Span};
use super::runtime::field::mass;
use super::runtime::field::quadrature::{Problem, RegionTree};
use super::runtime::field::support::Support;
use super::runtime::lanes::simd::Instructions;
use super::runtime::linear;
use super::runtime::patch::topology::{FaceKind, Topology};
use super::runtime::patch::{BoxFace, probe};

/// The logarithm of a bound on the whole mass that is too loose to rule out any box.
const LOOSE_CEILING: f64 = 1e4;
/// A budget: the points of each component from which the diameter is found.
const LANDMARKS: usize = 512;

pub struct PreparedComponent {
    pub domain: Domain,
    /// The logarithm of the factor on the density as the spec has it.
    pub log_weight: f64,
    /// The logarithm of a bound on the mass as the spec has it, for boxes that have none of their own.
    pub log_ceiling: f64,
    pub topology: Topology,
    /// The box in which nearest points are sought. The chart's formula continues across a seam.
    pub limits: Vec<Span>,
    /// Each face that is a seam, and its partner.
    pub seams: Vec<[BoxFace; 2]>,
    /// Whether it is a solid whose density owes nothing to the chart.
    pub is_plain_solid: bool,
    tree: RegionTree,
}

impl PreparedComponent {
    /// Quadrature may keep `room` bytes from one point to the next.
    pub fn new(support: Box<dyn Support>, log_weight: f64, room: usize) -> Self {
        let (topology, domain) = (support.topology(), Domain::of(support));
        let mut limits = domain.sides.clone();
        for (face, _) in topology.seams() {
            limits[face.coordinate][face.side as usize] =
                [f64::NEG_INFINITY, f64::INFINITY][face.side as usize];
        }
        let seams = topology.seams().map(|(face, x)| [face, BoxFace { side: x.partner, ..face }]).collect();
        let is_plain_solid = domain.rows.is_solid() && domain.support.is_intrinsic();
        let tree = RegionTree::new(domain.sides.clone(), room);
        let enclosed = tree.root(&domain).log_mass;
        let log_ceiling =
            if enclosed < LOOSE_CEILING { enclosed } else { enclosed.min(mass::log_ceiling(&domain)) };
        Self { domain, log_weight, log_ceiling, topology, limits, seams, is_plain_solid, tree }
    }

    /// The fewest columns that its programs can run on and that hold `count`.
    pub fn padded(&self, set: Instructions, count: usize) -> usize {
        count.next_multiple_of(self.domain.support.columns(set))
    }

    pub fn problem<'a>(&'a self, y: &'a [f64], sigma: f64, set: Instructions) -> Problem<'a> {
        let plain = Problem::new(&self.domain, &self.tree, y, sigma, set);
        Problem { log_weight: self.log_weight, log_ceiling: self.log_ceiling, ..plain }
    }

    /// How far a value of its coordinate is inside `face`.
    pub fn depth(&self, face: BoxFace, value: f64) -> f64 {
        (value - self.domain.sides[face.coordinate][face.side as usize]) * [1.0, -1.0][face.side as usize]
    }

    fn is_bounded(&self) -> bool {
        let whole = self.domain.image(self.domain.sides.iter().copied());
        !self.topology.iter().any(|(_, kind)| matches!(kind, FaceKind::Open | FaceKind::Singular))
            || !whole.position().iter().any(|x| x.width().is_infinite())
    }

    /// Points that span the component: near each end of each range, and between.
    pub fn landmarks(&self) -> impl Iterator<Item = Vec<f64>> {
        let count = if self.limits.is_empty() { 1 } else { LANDMARKS };
        (0..count).map(|index| {
            let fraction = |axis| (1.2 * probe::spread(index, axis) - 0.1).clamp(1e-14, 1.0 - 1e-14);
            probe::position(&*self.domain.support, &(0..self.limits.len()).map(fraction).collect::<Vec<_>>())
        })
    }
}

/// A little more than the diameter of the components together: 1 unless they are shown to be bounded, and more
/// than one point.
pub fn diameter(components: &[PreparedComponent], cuts: &[Cut], ambient: usize) -> f64 {
    let mut hull = vec![[f64::INFINITY, f64::NEG_INFINITY]; ambient];
    for x in
        components.iter().flat_map(PreparedComponent::landmarks).chain(cuts.iter().flat_map(Cut::landmarks))
    {
        hull.iter_mut().zip(x).for_each(|(side, x)| *side = [side[0].min(x), side[1].max(x)]);
    }
    let diagonal = linear::norm(hull.iter().map(|side| side[1] - side[0]));
    let has_extent = diagonal > 0.0 && diagonal.is_finite();
    let are_bounded =
        components.iter().all(PreparedComponent::is_bounded) && cuts.iter().all(Cut::is_bounded);
    if has_extent && are_bounded { diagonal } else { 1.0 }
}

//! One component of a measure, with what is worked out for it once.

use std::sync::OnceLock;

use crate::runtime::field::atlas::Atlas;
use crate::runtime::field::cell::Problem;
use crate::runtime::field::domain::{Domain, Span};
use crate::runtime::field::quadrature::is_clear;
use crate::runtime::patch::Face;
use crate::runtime::probe;
use crate::runtime::simd::Instructions;
use crate::runtime::support::Support;
use crate::runtime::topology::{FaceKind, Topology};

pub struct Part {
    pub domain: Domain,
    /// The logarithm of the factor on the density as the spec has it.
    pub log_weight: f64,
    pub topology: Topology,
    /// The box in which nearest points are sought. The chart's formula continues across a seam.
    pub limits: Vec<Span>,
    atlas: OnceLock<Atlas>,
}

impl Part {
    pub fn new(support: Box<dyn Support>, scale: f64) -> Self {
        let (topology, domain) = (Topology::of(&*support), Domain::of(support));
        let mut limits = domain.sides.clone();
        for (face, _) in topology.seams() {
            limits[face.coordinate][face.side as usize] =
                [f64::NEG_INFINITY, f64::INFINITY][face.side as usize];
        }
        Self { domain, log_weight: scale.ln(), topology, limits, atlas: OnceLock::new() }
    }

    pub fn atlas(&self) -> &Atlas {
        self.atlas.get_or_init(|| Atlas::new(&self.domain))
    }

    pub fn problem<'a>(&'a self, y: &'a [f64], sigma: f64, set: Instructions) -> Problem<'a> {
        Problem {
            domain: &self.domain,
            log_weight: self.log_weight,
            y,
            inverse_sigma: sigma.recip(),
            log_level: None,
            set,
        }
    }

    /// The value of a face's coordinate on it.
    pub fn end(&self, face: Face) -> f64 {
        self.domain.sides[face.coordinate][face.side as usize]
    }

    /// How far a value of its coordinate is inside `face`.
    pub fn depth(&self, face: Face, value: f64) -> f64 {
        (value - self.end(face)) * [1.0, -1.0][face.side as usize]
    }

    pub fn is_solid(&self) -> bool {
        self.domain.rows.dimension == self.domain.rows.ambient
    }

    /// The faces at which the support ends.
    pub fn edges(&self) -> impl Iterator<Item = Face> {
        let is_edge = |kind| matches!(kind, FaceKind::Boundary | FaceKind::Singular | FaceKind::Open);
        self.topology.iter().filter(move |&(_, kind)| is_edge(kind)).map(|(face, _)| face)
    }

    /// Whether no boundary is near enough to `y` to matter.
    pub fn is_clear_around(&self, y: &[f64], sigma: f64) -> bool {
        self.edges().all(|face| is_clear(&self.domain, face.coordinate, self.end(face), y, sigma))
    }

    /// Points that span the component: near each end of each range, and between.
    pub fn landmarks(&self) -> impl Iterator<Item = Vec<f64>> {
        let count = if self.limits.is_empty() { 1 } else { 512 };
        (0..count).map(|index| {
            let fraction = |axis| (1.2 * probe::spread(index, axis) - 0.1).clamp(1e-14, 1.0 - 1e-14);
            probe::position(&*self.domain.support, &(0..self.limits.len()).map(fraction).collect::<Vec<_>>())
        })
    }
}

/// A little more than the diameter of the parts together: 1 if they are unbounded, or one point.
pub fn diameter(parts: &[Part]) -> f64 {
    let mut hull = vec![[f64::INFINITY, f64::NEG_INFINITY]; parts[0].domain.rows.ambient];
    for x in parts.iter().flat_map(Part::landmarks) {
        hull.iter_mut().zip(x).for_each(|(side, x)| *side = [side[0].min(x), side[1].max(x)]);
    }
    let diagonal = probe::norm(&hull.iter().map(|side| side[1] - side[0]).collect::<Vec<_>>());
    let has_open_end = |part: &Part| {
        part.topology.iter().any(|(_, kind)| matches!(kind, FaceKind::Open | FaceKind::Singular))
    };
    let is_unbounded = |part: &Part| {
        let whole = part.domain.image(part.domain.sides.iter().copied());
        has_open_end(part) && whole.position().iter().any(|x| x.width().is_infinite())
    };
    if diagonal > 0.0 && diagonal.is_finite() && !parts.iter().any(is_unbounded) { diagonal } else { 1.0 }
}

//! Components that constraints cut out of a chart.
//!
//! With up to three coordinates, the support is cut once into pieces that are charts on the unit box, which
//! quadrature, masses and the sampler take as they take any other. The edges between pieces are no faces, so
//! the series works in the component's own coordinates.

mod condition;
mod dissection;
mod extent;
mod function;
mod piece;
mod pieces;
mod root;
mod survey;
mod whole;

use super::runtime;

use std::sync::OnceLock;

pub use pieces::Pieces;
pub use whole::{Affine, Whole};

use self::condition::Condition;
use self::piece::Volume;
use self::pieces::Plan;
use runtime::field::constraints::{MAX_CUT, MAX_EXPANDED};
use runtime::field::domain::Domain;
use runtime::field::mass;
use runtime::field::quadrature::Problem;
use runtime::field::support::Support;
use runtime::lanes::simd::Instructions;
use runtime::linear::log_sum;
use runtime::patch::probe;
use runtime::patch::topology::Topology;

/// The places along each side of a piece from which the diameter is found.
const LANDMARKS: [f64; 4] = [0.0, 0.33, 0.67, 1.0];

/// The pieces of a support that has constraints, unless it has too many coordinates.
pub fn pieces(domain: &Domain) -> Option<Pieces> {
    let outline = domain.support.constraints()?.outline();
    (outline.coordinates <= MAX_CUT).then(|| {
        let whole = Whole::new(domain.clone(), outline);
        Pieces::new(domain, &Plan::new(&whole, &Condition::of_support(outline)), whole.volume(), 0)
    })
}

/// One component with constraints, and what is worked out for it once.
pub struct Cut {
    /// The logarithm of the factor on the density as the spec has it.
    pub log_weight: f64,
    /// The logarithm of a bound on the mass as the spec has it, which is infinite if none is known.
    pub log_ceiling: f64,
    pub whole: Whole,
    pub topology: Topology,
    /// `None` where there are too many coordinates.
    pub pieces: Option<Pieces>,
    plan: Plan,
    halves: OnceLock<Halves>,
}

/// The pieces of a solid and those of the rest of its chart's box, for quadrature with a baseline.
pub struct Halves {
    pub inside: Pieces,
    pub outside: Pieces,
}

impl Cut {
    /// `None` if there are too many coordinates for any way to serve. Quadrature may keep `room` bytes.
    pub fn new(support: Box<dyn Support>, log_weight: f64, room: usize) -> Option<Self> {
        let outline = support.constraints()?.outline();
        if outline.coordinates > MAX_EXPANDED {
            return None;
        }
        let (topology, whole) = (support.topology(), Whole::new(Domain::of(support), outline));
        let (mut plan, mut pieces, mut log_ceiling) = (Plan::default(), None, f64::INFINITY);
        if outline.coordinates <= MAX_CUT {
            plan = Plan::new(&whole, &Condition::of_support(outline));
            let own = pieces.insert(Pieces::new(&whole.domain, &plan, whole.volume(), room));
            log_ceiling = own.regions().map(|region| region.log_mass).fold(f64::NEG_INFINITY, log_sum);
            if log_ceiling == f64::INFINITY {
                log_ceiling = mass::log_ceiling_of_pieces(own);
            }
        }
        Some(Self { log_weight, log_ceiling, whole, topology, pieces, plan, halves: OnceLock::new() })
    }

    /// The problems of some `pieces` of this component.
    pub fn problems<'a>(
        &self,
        pieces: &'a Pieces,
        y: &'a [f64],
        sigma: f64,
        set: Instructions,
    ) -> impl Iterator<Item = Problem<'a>> + use<'a> {
        let Self { log_weight, log_ceiling, .. } = *self;
        pieces.problems(y, sigma, set).map(move |problem| Problem { log_weight, log_ceiling, ..problem })
    }

    /// Whether the support has the dimension of its space.
    pub fn is_solid(&self) -> bool {
        self.whole.outline.dimension() == self.whole.domain.rows.ambient
    }

    /// For a solid that has pieces. They are made on first use.
    pub fn halves(&self) -> &Halves {
        self.halves.get_or_init(|| {
            let (conditions, mut outside) = (Condition::of_support(self.whole.outline), Plan::default());
            for (first_failing, condition) in conditions.iter().enumerate() {
                outside.extend(Plan::new(
                    &self.whole,
                    &[&conditions[..first_failing], &[condition.reversed()]].concat(),
                ));
            }
            // The density and the baseline have to be multiplied by the very same volume element.
            let volume =
                if self.whole.domain.support.is_per_volume() { Volume::OfTangents } else { Volume::InFactor };
            let [inside, outside] =
                [&self.plan, &outside].map(|plan| Pieces::new(&self.whole.domain, plan, volume, 0));
            Halves { inside, outside }
        })
    }

    /// Whether the support is shown to be bounded.
    pub fn is_bounded(&self) -> bool {
        self.plan.is_bounded
    }

    /// Points that span the component.
    pub fn landmarks(&self) -> Vec<Vec<f64>> {
        let mut points = Vec::new();
        for domain in self.pieces.iter().filter(|_| self.is_bounded()).flat_map(|pieces| &pieces.domains) {
            let (m, count) = (domain.sides.len(), LANDMARKS.len());
            for index in 0..count.pow(m as u32) {
                let shares: Vec<_> =
                    (0..m).map(|axis| LANDMARKS[index / count.pow(axis as u32) % count]).collect();
                points.push(probe::image(&*domain.support, &shares).0);
            }
        }
        points
    }
}

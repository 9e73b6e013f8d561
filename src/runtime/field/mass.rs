//! The total mass of a component.

use std::sync::Arc;

use super::runtime::field::cut::{self, Pieces};
use super::runtime::field::domain::{Domain, Span, pinched, with_side};
use super::runtime::field::posterior::Posterior;
use super::runtime::field::quadrature::{Problem, Quadrature, RegionTree};
use super::runtime::field::support::Support;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::simd::Instructions;
use super::runtime::patch::topology::{FaceKind, Topology};
use super::runtime::patch::{BoxFace, Patch};

/// The relative error that is aimed at, and the largest that is accepted.
const AIM: f64 = 1e-13;
const ACCEPTED: f64 = 1e-8;
/// The relative error that is aimed at for a ceiling.
const COARSE: f64 = 1e-2;
/// For speed: from this dimension on, a product of functions of one coordinate is looked for first.
const MANY_COORDINATES: usize = 3;

/// Why [`log_mass`] gives no number.
pub const MASS_FAULTS: &str = "its total mass is zero or infinite, or cannot be found to 8 digits";

/// The logarithm of a mass, and its relative error.
#[derive(Clone, Copy)]
struct Estimate {
    log_mass: f64,
    error: f64,
}

/// The logarithm of the integral of the density as the spec has it, if that is finite and can be found.
pub fn log_mass(domain: &Domain) -> Option<f64> {
    let Estimate { log_mass, error } = match domain.support.constraints() {
        Some(_) => by_pieces(&cut::pieces(domain)?, AIM),
        None => estimate(domain, AIM),
    };
    (log_mass.is_finite() && error <= ACCEPTED).then_some(log_mass)
}

/// The logarithm of a bound on that integral as far as the horizon, which may be infinite.
pub fn log_ceiling(domain: &Domain) -> f64 {
    estimate(domain, COARSE).log_ceiling()
}

/// The same for a support that has been cut into `pieces`.
pub fn log_ceiling_of_pieces(pieces: &Pieces) -> f64 {
    by_pieces(pieces, COARSE).log_ceiling()
}

impl Estimate {
    fn log_ceiling(self) -> f64 {
        let ceiling = self.log_mass + (2.0 + self.error).ln();
        if ceiling.is_nan() { f64::INFINITY } else { ceiling }
    }
}

fn estimate(domain: &Domain, aim: f64) -> Estimate {
    let is_product = domain.sides.len() >= MANY_COORDINATES && domain.support.is_product();
    is_product.then(|| by_lines(domain, aim)).flatten().unwrap_or_else(|| by_cells(domain, aim))
}

fn by_cells(domain: &Domain, aim: f64) -> Estimate {
    let (tree, origin) = (RegionTree::new(domain.sides.clone(), 0), vec![0.0; domain.rows.ambient]);
    integrated(vec![Problem::new(domain, &tree, &origin, f64::INFINITY, Instructions::best())], aim)
}

fn by_pieces(pieces: &Pieces, aim: f64) -> Estimate {
    let origin = vec![0.0; pieces.ambient()];
    integrated(pieces.problems(&origin, f64::INFINITY, Instructions::best()).collect(), aim)
}

fn integrated(problems: Vec<Problem>, aim: f64) -> Estimate {
    let judge = |_: &Posterior, errors: [f64; 4]| errors[0];
    let result = Quadrature::new(problems, Vec::new()).converge(aim, aim / 10.0, judge);
    Estimate { log_mass: result.log_mass(), error: result.errors()[0] }
}

/// The mass of a product, from the lines through one point, unless the density is of no use there.
fn by_lines(domain: &Domain, aim: f64) -> Option<Estimate> {
    let through: Vec<_> = domain.sides.iter().map(|&side| pinched(side)).collect();
    let base = domain.at(through.iter().map(|side| side[0]));
    let log_base = Some(base.log_density()).filter(|log| log.is_finite())?;
    let base_error = domain.rounding(&domain.image(through.iter().copied())).share(base.factor())
        + f64::EPSILON * log_base.abs();
    let (whole, mut total) = (Arc::new(domain.clone()), Estimate { log_mass: log_base, error: 0.0 });
    for axis in 0..through.len() {
        let line = Line { whole: whole.clone(), through: through.clone(), axis };
        let Estimate { log_mass, error } = by_cells(&Domain::of(Box::new(line)), aim);
        total.log_mass += log_mass - log_base;
        total.error += error + base_error;
    }
    Some(total)
}

/// The mass per unit of a box along one axis, as a density on the real line.
struct Line {
    whole: Arc<Domain>,
    /// A point of the line, as a box.
    through: Vec<Span>,
    axis: usize,
}

impl Line {
    /// x, its tangent, the density's factor and its exponent.
    fn outputs(&self, u: f64) -> [f64; 4] {
        let sample = self.whole.at(with_side(&self.through, self.axis, [u; 2]).iter().map(|side| side[0]));
        [u, 1.0, sample.amplitude(), sample.exponent()]
    }
}

impl Patch for Line {
    fn dimension(&self) -> usize {
        1
    }

    fn ambient(&self) -> usize {
        1
    }

    fn bounds(&self, _: usize, _: &[f64]) -> Span {
        self.whole.sides[self.axis]
    }

    fn locate(&self, u: &[f64], x: &mut [f64]) -> f64 {
        let [position, _, factor, exponent] = self.outputs(u[0]);
        x[0] = position;
        factor * exponent.exp()
    }
}

impl Support for Line {
    fn topology(&self) -> Topology {
        Topology { faces: vec![[FaceKind::Open; 2]] }
    }

    fn is_per_volume(&self) -> bool {
        false
    }

    fn is_intrinsic(&self) -> bool {
        false
    }

    fn has_moving_bounds(&self, _: usize) -> bool {
        false
    }

    /// The exponent's slope is read only from enclosures.
    fn chart(&self, _: Instructions, count: usize, coordinates: &[f64], rows: &mut [f64]) {
        for (column, &u) in coordinates[..count].iter().enumerate() {
            for (row, value) in self.outputs(u).into_iter().enumerate() {
                rows[row * count + column] = value;
            }
        }
    }

    fn enclose(&self, coordinates: &[Enclosure], rows: &mut [Enclosure]) {
        let u = coordinates[0];
        let image = self.whole.image(with_side(&self.through, self.axis, [u.lower, u.upper]));
        let mut factor = image.factor();
        if self.whole.support.is_per_volume() {
            let ceiling = image.volume_ceiling();
            let mut volume = Enclosure::over([0.0, ceiling]);
            volume.rough = ceiling * image.tangent_roughness();
            factor = factor * volume;
        }
        rows.copy_from_slice(&[u, Enclosure::exactly(1.0), factor, image.exponent(), image.slope(self.axis)]);
    }

    fn expand(&self, _: Instructions, _: &[BoxFace], _: usize, _: &[f64], _: &mut [f64]) -> bool {
        false
    }
}

//! Samples of a measure, by rejection under a step function that encloses its density.
//!
//! No step encloses a singular point or a tail. A thin box at a singular point is drawn from the power
//! that the density has there, and a tail is cut back until its mass is bounded by next to nothing.

use rand::Rng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;

use crate::program::field::{components, is_beyond_quadrature};
use crate::runtime::field::constraints::MAX_CUT;
use crate::runtime::field::domain::{Domain, Span, is_finite, with_side};
use crate::runtime::field::mass::{self, MASS_FAULTS};
use crate::runtime::field::{Region, cut};
use crate::runtime::linear::log_sum;
use crate::spec::Spec;
use crate::{ErrorKind, Result};

/// Budgets: the boxes that the components share, and those that each has besides.
const BOXES: usize = 60_000;
const OWN_BOXES: usize = 1000;
/// For speed: refinement stops when a box wastes less than this share of the draws.
const WASTE: f64 = 1e-3;
/// The share of the mass that one box may misplace, and that all may together.
const MISPLACED: f64 = 1e-10;
const ALL_MISPLACED: f64 = 1e-6;
/// The rejections in a row after which the ceiling is judged to be of no use.
const PATIENCE: usize = 10_000_000;

/// A box, with logarithms of masses.
struct Step {
    /// The position of its chart: a component, or a piece of one.
    chart: usize,
    region: Region,
    /// The ceiling on the mass per unit of the box, at the pinched value of each singular side.
    ceiling: f64,
    /// The mass under the ceiling, which is none for a box that is left out.
    log_proposed: f64,
    /// The mass that the middle suggests.
    log_likely: f64,
    /// The mass that is left out, or is drawn from a law that is only nearly right.
    log_misplaced: f64,
}

impl Step {
    fn new(domain: &Domain, chart: usize, sides: Vec<Span>) -> Self {
        let region = Region::of(domain, sides);
        let (sides, image) = region.regular_part();
        let ceiling = image.log_ceiling();
        let is_unsettled =
            region.pinched.is_some() && (region.roughness.is_none() || region.inner_break.is_some());
        let is_tail = !is_finite(sides) || domain.is_at_horizon(sides);
        if is_tail || is_unsettled || ceiling == f64::INFINITY || ceiling.is_nan() {
            let (log_proposed, log_likely, log_misplaced) =
                (f64::NEG_INFINITY, f64::NEG_INFINITY, region.log_mass);
            return Self { chart, region, ceiling, log_proposed, log_likely, log_misplaced };
        }
        let log_width = |(axis, side): (usize, &Span)| match region.power(axis) {
            Some(rule) => {
                let place = (sides[axis][0] - rule.end) / rule.reach;
                (rule.reach.abs() / (1.0 + rule.power)).ln() - rule.power * place.ln()
            }
            None => (side[1] - side[0]).ln(),
        };
        let log_volume: f64 = region.sides.iter().enumerate().map(log_width).sum();
        let central = domain.centre(sides).log_density();
        let log_likely = if central.is_nan() { f64::NEG_INFINITY } else { central + log_volume };
        let log_misplaced = ceiling + log_volume + region.widest_singular(domain).1.ln();
        Self { chart, region, ceiling, log_proposed: ceiling + log_volume, log_likely, log_misplaced }
    }

    /// The logarithm of how far the box is from being good enough, as a mass to compare with the whole.
    fn log_defect(&self) -> f64 {
        let rejected = 1.0 - 2.0 * (self.log_likely - self.log_proposed).exp();
        f64::max(self.log_proposed + (rejected.max(0.0) / WASTE).ln(), self.log_misplaced - MISPLACED.ln())
    }

    fn axis_to_split(&self, domain: &Domain) -> usize {
        let region = &self.region;
        match region.inner_break {
            Some(place) => place.axis,
            None if self.log_proposed == f64::NEG_INFINITY => region.rough_axis(domain),
            None if self.log_misplaced - MISPLACED.ln() >= self.log_defect() => {
                region.widest_singular(domain).0
            }
            None => domain.axis_that_reduces(region.regular_part().0, |sides| {
                let image = domain.image(sides.iter().copied());
                let ceiling = image.log_ceiling();
                let central = domain.centre(sides).log_density().max(ceiling - 1e300);
                if ceiling == f64::NEG_INFINITY { 0.0 } else { (ceiling - central).max(0.0) }
            }),
        }
    }

    /// A point of the box, and the same with its singular sides pinched.
    fn propose(&self, random: &mut impl Rng) -> [Vec<f64>; 2] {
        let place = |(axis, &[lower, upper]): (usize, &Span)| match self.region.power(axis) {
            Some(rule) => {
                let distance = rule.reach.abs() * random.random::<f64>().powf((1.0 + rule.power).recip());
                // The chart may be infinite at the end itself.
                rule.end
                    + distance.max(f64::EPSILON * rule.end.abs()).max(f64::MIN_POSITIVE).copysign(rule.reach)
            }
            None => lower + (upper - lower) * random.random::<f64>(),
        };
        let at: Vec<_> = self.region.sides.iter().enumerate().map(place).collect();
        let mut judged = at.clone();
        let (sides, _) = self.region.regular_part();
        if self.region.pinched.is_some() {
            self.region.singular.iter().for_each(|&axis| judged[axis] = sides[axis][0]);
        }
        [at, judged]
    }
}

fn log_total(steps: &[Step], part: impl Fn(&Step) -> f64) -> f64 {
    steps.iter().map(part).fold(f64::NEG_INFINITY, log_sum)
}

/// Splits the worst boxes of one component, about an eighth of them at a time. Its charts are those from `first` on.
fn steps(domains: &[Domain], first: usize, limit: usize) -> Vec<Step> {
    let whole = |chart: usize| Step::new(&domains[chart], chart, domains[chart].sides.clone());
    let (mut settled, mut all): (Vec<_>, Vec<_>) =
        (first..domains.len()).map(whole).partition(|step| step.region.sides.is_empty());
    while all.len() + settled.len() < limit {
        let log_mass =
            log_sum(log_total(&all, |step| step.log_likely), log_total(&settled, |step| step.log_likely));
        all.sort_by_cached_key(|step| (16.0 * (step.log_defect() - log_mass.max(-1e15))) as i64);
        let bad =
            all.iter().rev().take(all.len() / 8 + 1).filter(|step| step.log_defect() > log_mass).count();
        if bad == 0 {
            break;
        }
        for step in all.split_off(all.len() - bad) {
            let domain = &domains[step.chart];
            let axis = step.axis_to_split(domain);
            let has_room = step.region.power(axis).is_none_or(|rule| rule.can_be_halved());
            let half = |side| Step::new(domain, step.chart, with_side(&step.region.sides, axis, side));
            match step.region.cut(domain, axis).filter(|_| has_room) {
                Some(halves) => all.extend(halves.map(half)),
                None => settled.push(step),
            }
        }
    }
    all.into_iter().chain(settled).collect()
}

/// Draws points from a measure, scaled to have mass 1.
pub struct Sampler {
    domains: Vec<Domain>,
    steps: Vec<Step>,
    choice: WeightedIndex<f64>,
}

impl Sampler {
    pub fn new(spec: &Spec) -> Result<Self> {
        let refusal =
            |reason: &str| ErrorKind::Spec.error(format!("`{}` cannot be sampled: {reason}", spec.name));
        if spec.components.iter().any(is_beyond_quadrature) {
            return Err(refusal(&format!("it has constraints on more than {MAX_CUT} coordinates")));
        }
        let (mut domains, mut all, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        for (support, log_scale) in components(spec, None)? {
            let (domain, first) = (Domain::of(support), domains.len());
            let pieces = cut::pieces(&domain);
            let log_unresolved = pieces.as_ref().map_or(f64::NEG_INFINITY, cut::Pieces::log_unresolved);
            domains.extend(pieces.map_or_else(|| vec![domain.clone()], |pieces| pieces.domains));
            let steps = steps(&domains, first, BOXES / spec.components.len() + OWN_BOXES);
            let misplaced = log_sum(log_total(&steps, |step| step.log_misplaced), log_unresolved)
                - log_total(&steps, |step| step.log_likely);
            if misplaced > ALL_MISPLACED.ln() {
                mass::log_mass(&domain).ok_or_else(|| refusal(MASS_FAULTS))?;
                return Err(refusal("its singular points or its tails cannot be bounded"));
            }
            weights.extend(steps.iter().map(|step| log_scale + step.log_proposed));
            all.extend(steps);
        }
        let top = weights.iter().fold(f64::NEG_INFINITY, |top, &weight| top.max(weight));
        let choice = WeightedIndex::new(weights.iter().map(|weight| (weight - top).exp()))
            .map_err(|_| refusal(MASS_FAULTS))?;
        Ok(Self { domains, steps: all, choice })
    }

    /// One point of the support.
    pub fn draw(&self, random: &mut impl Rng) -> Result<Vec<f64>> {
        for _ in 0..PATIENCE {
            let step = &self.steps[self.choice.sample(random)];
            let ([at, judged], domain) = (step.propose(random), &self.domains[step.chart]);
            if random.random::<f64>() < (domain.at(judged).log_density() - step.ceiling).exp() {
                return Ok(domain.at(at).into_point());
            }
        }
        Err(ErrorKind::Limit.error("the density is too uneven to be sampled in this many dimensions"))
    }
}

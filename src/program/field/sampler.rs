//! Exact samples of a measure, by rejection under a step function that encloses its density.

use rand::Rng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;

use crate::runtime::field::domain::{Domain, Span, halves, middle, nominal_volume};
use crate::runtime::field::mass::{self, MASS_FAULTS, log_amplitude};
use crate::spec::Spec;
use crate::{Error, Result};

/// The most boxes for one component, and for all together beyond a few each.
const BOXES: usize = 20_000;
/// Refinement stops when a box wastes less than this share of the draws.
const WASTE: f64 = 1e-3;
/// A box with no finite ceiling is sampled as if its density were constant. It is split until its
/// mass is this many times smaller than that waste.
const SINGULAR_PENALTY: f64 = 1e7;
/// The rejections in a row after which the ceiling is judged to be of no use.
const PATIENCE: usize = 10_000_000;

struct Step {
    component: usize,
    sides: Vec<Span>,
    /// Logarithms of the ceiling on the mass per unit of the box, and of its value at the centre.
    ceiling: f64,
    central: f64,
    log_volume: f64,
    is_bounded: bool,
}

impl Step {
    fn new(domain: &Domain, component: usize, sides: Vec<Span>) -> Self {
        let image = domain.image(sides.iter().copied());
        let central = log_amplitude(domain, &sides.iter().map(|&side| middle(side)).collect::<Vec<_>>());
        let central = if central < f64::INFINITY { central } else { 0.0 };
        let ceiling = image.log_ceiling() + image.exponent().upper;
        let is_bounded = ceiling < f64::INFINITY && sides.iter().all(|side| (side[1] - side[0]).is_finite());
        let ceiling = if ceiling < f64::INFINITY { ceiling } else { central };
        Self { component, log_volume: nominal_volume(&sides).ln(), sides, ceiling, central, is_bounded }
    }

    /// The logarithm of the mass under the ceiling that is likely to be rejected or misplaced.
    fn log_waste(&self) -> f64 {
        let share =
            if self.is_bounded { 1.0 - 2.0 * (self.central - self.ceiling).exp() } else { SINGULAR_PENALTY };
        self.ceiling + self.log_volume + share.max(0.0).ln()
    }
}

/// Splits the most wasteful boxes of one component, whose mass has the logarithm `log_mass`.
fn steps(domain: &Domain, component: usize, log_mass: f64, limit: usize) -> Vec<Step> {
    let (mut done, mut open) = (Vec::new(), vec![Step::new(domain, component, domain.sides.clone())]);
    while !open.is_empty() {
        open.sort_by(|a, b| b.log_waste().total_cmp(&a.log_waste()));
        let (mut count, mut next) = (done.len() + open.len(), Vec::new());
        for step in open {
            let may_hide =
                !step.is_bounded && (0..step.sides.len()).all(|axis| !domain.is_thin(axis, step.sides[axis]));
            let is_wasteful = may_hide || step.log_waste() > log_mass + WASTE.ln();
            let ceiling = |sides: &[Span]| {
                let image = domain.image(sides.iter().copied());
                let ceiling = (image.log_ceiling() + image.exponent().upper
                    - step.central.max(step.ceiling - 500.0))
                .exp();
                let is_finite = sides.iter().all(|side| (side[1] - side[0]).is_finite());
                if is_finite && !ceiling.is_nan() { ceiling } else { f64::INFINITY }
            };
            let axis = (is_wasteful && count < limit && !step.sides.is_empty())
                .then(|| domain.culprit(&step.sides, ceiling));
            match axis.and_then(|axis| halves(&step.sides, axis)) {
                Some(halves) => {
                    count += 1;
                    next.extend(halves.map(|sides| Step::new(domain, component, sides)));
                }
                None => done.push(step),
            }
        }
        open = next;
    }
    done
}

/// Draws points from a measure, scaled to have mass 1.
pub struct Sampler {
    domains: Vec<Domain>,
    steps: Vec<Step>,
    choice: WeightedIndex<f64>,
}

impl Sampler {
    pub fn new(spec: &Spec) -> Result<Self> {
        let refusal = || Error::Input(format!("`{}` cannot be sampled: {MASS_FAULTS}", spec.name));
        let (mut domains, mut all, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        for (component, (support, scale)) in super::components(spec, None)?.into_iter().enumerate() {
            let domain = Domain::of(support);
            let log_mass = mass::log_mass(&domain).ok_or_else(refusal)?;
            let steps = steps(&domain, component, log_mass, BOXES / spec.components.len() + 100);
            let is_misplaced = |step: &&Step| !step.is_bounded;
            if steps
                .iter()
                .filter(is_misplaced)
                .map(|step| (step.ceiling + step.log_volume - log_mass).exp())
                .sum::<f64>()
                > 1e-6
            {
                return Err(Error::Input(format!(
                    "`{}` cannot be sampled: its density is too singular",
                    spec.name
                )));
            }
            weights.extend(steps.iter().map(|step| scale.ln() + step.ceiling + step.log_volume));
            all.extend(steps);
            domains.push(domain);
        }
        let top = weights.iter().fold(f64::NEG_INFINITY, |top, &weight| top.max(weight));
        let choice =
            WeightedIndex::new(weights.iter().map(|weight| (weight - top).exp())).map_err(|_| refusal())?;
        Ok(Self { domains, steps: all, choice })
    }

    /// One point of the support.
    pub fn draw(&self, random: &mut impl Rng) -> Result<Vec<f64>> {
        for _ in 0..PATIENCE {
            let step = &self.steps[self.choice.sample(random)];
            let place = |&[lower, upper]: &Span| {
                let [from, to] =
                    [lower, upper].map(|end| if end.is_finite() { end } else { middle([lower, upper]) });
                from + (to - from) * random.random::<f64>()
            };
            let (at, domain): (Vec<_>, _) =
                (step.sides.iter().map(place).collect(), &self.domains[step.component]);
            if random.random::<f64>() < (log_amplitude(domain, &at) - step.ceiling).exp() {
                return Ok(domain.image(at.iter().map(|&u| [u; 2])).point());
            }
        }
        Err(Error::Input("the density is too uneven to be sampled in this many dimensions".into()))
    }
}

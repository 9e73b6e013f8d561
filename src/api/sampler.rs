//! Seeded samples of a blurred measure.

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use crate::{ErrorKind, Measure, Result};

/// Each block of points has a generator of its own, so a sample does not depend on the threads.
const BLOCK: u64 = 1024;
/// Enough to keep the cores busy between two calls of a consumer.
const BLOCKS_AT_ONCE: usize = 32;

/// Which points y = αX + σZ to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Draw {
    /// How many.
    pub count: u64,
    /// The width of the noise. Zero gives points of the support.
    pub sigma: f64,
    /// The factor on the clean data.
    pub alpha: f64,
    /// The same seed gives the same points, and a larger `count` only adds to them.
    pub seed: u64,
}

impl Draw {
    /// With α = 1 and the seed 0.
    pub fn new(count: u64, sigma: f64) -> Self {
        Self { count, sigma, alpha: 1.0, seed: 0 }
    }
}

/// Draws from a measure, scaled to mass one, and adds noise.
///
/// ```
/// use conejet::{Draw, Measure, Spec};
///
/// let sampler = Measure::new(Spec::example("disk")?)?.sampler()?;
/// let y = sampler.sample(Draw { seed: 7, ..Draw::new(100, 0.0) })?;
/// assert!(y.len() == 200 && y.chunks(2).all(|y| y[0].hypot(y[1]) <= 1.5));
/// # Ok::<(), conejet::Error>(())
/// ```
pub struct Sampler(crate::sampler::Sampler);

impl Measure {
    /// A sampler, whose tables are built once.
    ///
    /// # Errors
    /// If the mass is infinite, or a singular point or a tail cannot be bounded.
    pub fn sampler(&self) -> Result<Sampler> {
        crate::sampler::Sampler::new(self.spec()).map(Sampler)
    }
}

impl Sampler {
    /// The coordinates of the first point, then those of the second, and so on.
    ///
    /// # Errors
    /// If σ or α is negative or not finite, or the density is too uneven for its dimension.
    pub fn sample(&self, draw: Draw) -> Result<Vec<f64>> {
        self.map_blocks(draw, |block| block).flatten_ok().collect()
    }

    /// The same points a block at a time, in bounded memory. Each block becomes what `finish` makes of it,
    /// on the thread that drew it.
    pub fn map_blocks<T: Send>(
        &self,
        draw: Draw,
        finish: impl Fn(Vec<f64>) -> T + Sync,
    ) -> impl Iterator<Item = Result<T>> {
        let mut seeds = Pcg64::seed_from_u64(draw.seed);
        let counts = (0..draw.count).step_by(BLOCK as usize).map(move |start| BLOCK.min(draw.count - start));
        let mut blocks = counts.map(move |count| (count, Pcg64::from_rng(&mut seeds)));
        let next_round = move || {
            let round: Vec<_> = blocks.by_ref().take(BLOCKS_AT_ONCE).collect();
            let finished = |(count, random)| self.block(Draw { count, ..draw }, random).map(&finish);
            (!round.is_empty()).then(|| round.into_par_iter().map(finished).collect::<Vec<_>>())
        };
        std::iter::from_fn(next_round).flatten()
    }

    fn block(&self, Draw { count, sigma, alpha, .. }: Draw, mut random: Pcg64) -> Result<Vec<f64>> {
        if ![sigma, alpha].iter().all(|value| (0.0..f64::INFINITY).contains(value)) {
            let message =
                format!("σ and α must be finite and not negative, and these are {sigma} and {alpha}");
            return Err(ErrorKind::Argument.error(message));
        }
        let mut values = Vec::new();
        for _ in 0..count {
            let x = self.0.draw(&mut random)?;
            values.extend(x.iter().map(|x| alpha * x + sigma * random.sample::<f64, _>(StandardNormal)));
        }
        Ok(values)
    }
}

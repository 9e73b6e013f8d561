//! The true fields of a blurred measure, at any point y and any σ.
//!
//! The series about the near points of the support is tried first. Where its error estimate misses
//! the tolerance, or it could overlook something, adaptive quadrature takes over.

mod cause;
mod clean;
mod component;
pub mod domain;
pub mod mass;
mod metric;
mod posterior;
mod quadrature;
mod request;
pub mod series;
pub mod support;
pub mod values;
mod vectors;

use super::runtime;

pub use cause::Cause;
pub use quadrature::Region;
pub use request::{Method, Options, Points, TOLERANCE};
pub use values::{FieldArrays, Fields, Quantity};

use std::sync::OnceLock;

use self::clean::{CleanMoments, tweedie_error};
use self::component::PreparedComponent;
use self::posterior::Posterior;
use self::request::Target;
use self::series::{Atlas, Block};
use runtime::error::Error;
use runtime::field::support::Support;

/// The points that go through the series together: enough to fill vectors, few enough to stay in cache.
const BLOCK: usize = 128;
/// What quadrature may keep from one point to the next.
const KEPT_BYTES: usize = 16 << 20;
/// For a curve, a surface and anything larger: the fewest quadratures that are worth waking other threads for.
#[cfg(feature = "parallel")]
const SHARED_POINTS: [usize; 3] = [64, 16, 2];
/// α = 0 is the limit of a vast σ/α. It is taken at the first of these, and confirmed at the second.
const VAST_NOISES: [f64; 2] = [1e40, 1e30];

/// A sum of components, ready to be blurred.
pub struct Mixture {
    components: Vec<PreparedComponent>,
    ambient: usize,
    diameter: f64,
    atlas: OnceLock<Atlas>,
}

impl std::fmt::Debug for Mixture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mixture").field("diameter", &self.diameter).finish_non_exhaustive()
    }
}

impl Mixture {
    /// The sum of one or more components, each with the logarithm of the factor on its density.
    pub fn new(components: impl IntoIterator<Item = (Box<dyn Support>, f64)>) -> Self {
        let components: Vec<_> = components.into_iter().collect();
        let room = KEPT_BYTES / components.len();
        let components: Vec<_> = components
            .into_iter()
            .map(|(support, log_scale)| PreparedComponent::new(support, log_scale, room))
            .collect();
        Self {
            ambient: components[0].domain.rows.ambient,
            diameter: component::diameter(&components),
            components,
            atlas: OnceLock::new(),
        }
    }

    /// The fields at each point, in order. With the `parallel` feature, every core is used.
    ///
    /// # Errors
    /// As [`Points::count`]. A point that misses the tolerance is no error, and is marked in its [`Fields`].
    pub fn evaluate(&self, points: Points, options: Options) -> Result<Vec<Fields>, Error> {
        let blocks = self.map_blocks(points, options, |fields| fields)?;
        let mut all = Vec::with_capacity(points.y.len() / self.ambient);
        blocks.into_iter().for_each(|block| all.extend(block));
        Ok(all)
    }

    /// Evaluates blocks of consecutive points, and keeps only what `finish` makes of each.
    ///
    /// # Errors
    /// As [`Points::count`].
    pub fn map_blocks<T: Send>(
        &self,
        points: Points,
        options: Options,
        finish: impl Fn(Vec<Fields>) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        let blocks = points.count(self.ambient)?.div_ceil(BLOCK);
        Ok(self.each_block(points, options, vec![(); blocks], |(), block| finish(block)))
    }

    /// [`Self::evaluate`] in R^D, straight into plain arrays.
    ///
    /// # Errors
    /// As [`Points::count`].
    pub fn arrays<const D: usize>(
        &self,
        points: Points,
        options: Options,
    ) -> Result<Vec<FieldArrays<D>>, Error> {
        let mut all = vec![FieldArrays::UNKNOWN; points.count(self.ambient)?];
        self.each_block(points, options, all.chunks_mut(BLOCK).collect(), |arrays, block| {
            arrays.iter_mut().zip(&block).for_each(|(arrays, fields)| *arrays = fields.into());
        });
        Ok(all)
    }

    /// Gives each block of valid points to `finish`, with one of the `destinations`.
    fn each_block<S: Send, T: Send>(
        &self,
        points: Points,
        options: Options,
        destinations: Vec<S>,
        finish: impl Fn(S, Vec<Fields>) -> T + Sync,
    ) -> Vec<T> {
        let block = |(index, destination): (usize, S)| {
            let range = index * BLOCK..(points.y.len() / self.ambient).min((index + 1) * BLOCK);
            finish(destination, self.block(points.slice(range, self.ambient), options))
        };
        #[cfg(feature = "parallel")]
        if destinations.len() > 1 {
            use rayon::prelude::*;
            return destinations.into_par_iter().enumerate().map(block).collect();
        }
        destinations.into_iter().enumerate().map(block).collect()
    }

    /// σ/D, below which a score counts as zero.
    pub fn resolution(&self, sigma: f64) -> f64 {
        (sigma / self.diameter).min(1.0)
    }

    fn block(&self, points: Points, options: Options) -> Vec<Fields> {
        if !points.alpha.contains(&0.0) {
            return self.scaled_block(points, options);
        }
        let count = points.y.len() / self.ambient;
        let [mut all, others] = VAST_NOISES.map(|vast| {
            let stand_in = |[sigma, alpha]: [f64; 2]| if alpha == 0.0 { sigma / vast } else { alpha };
            let alpha: Vec<_> = (0..count).map(|index| stand_in(points.noise(index))).collect();
            self.scaled_block(Points { alpha: &alpha, ..points }, options)
        });
        for index in (0..count).filter(|&index| points.noise(index)[1] == 0.0) {
            all[index].confirm(&others[index], self.diameter, options.tolerance);
        }
        all
    }

    /// y = αX + σZ is y/α = X + (σ/α)Z, and the fields in units of σ are the same for both.
    fn scaled_block(&self, points: Points, options: Options) -> Vec<Fields> {
        let d = self.ambient;
        let mut scaled = points.y.to_vec();
        let noises = (0..scaled.len() / d).map(|index| points.noise(index));
        for (y, [_, alpha]) in scaled.chunks_mut(d).zip(noises.clone()) {
            y.iter_mut().for_each(|y| *y /= alpha);
        }
        let mut targets = Vec::<Target>::with_capacity(noises.len());
        for (y, sigma) in scaled.chunks(d).zip(noises.clone().map(|[sigma, alpha]| sigma / alpha)) {
            targets.push(match targets.last() {
                Some(&last) if last.sigma == sigma => Target { y, ..last },
                _ => Target::new(y, sigma, self.diameter, options.tolerance),
            });
        }
        let judged = |((target, sum), noise): ((&Target, Option<_>), _)| {
            Outcome::of_series(sum, d).into_fields(Method::Expansion, target, noise, options)
        };
        let mut all: Vec<_> =
            targets.iter().zip(self.series(&targets, options)).zip(noises).map(judged).collect();
        if options.method != Method::Expansion {
            self.integrate(
                all.iter_mut().zip(&targets).filter(|(fields, _)| !fields.converged).collect(),
                options,
            );
        }
        all
    }

    fn series(&self, targets: &[Target], options: Options) -> Vec<Option<Posterior>> {
        let mut sums = vec![None; targets.len()];
        if options.method != Method::Quadrature {
            let (components, atlas) =
                (&self.components, self.atlas.get_or_init(|| Atlas::new(&self.components)));
            let (set, insist) = (options.instructions, options.method == Method::Expansion);
            for (targets, sums) in
                targets.chunks(atlas.most_targets()).zip(sums.chunks_mut(atlas.most_targets()))
            {
                Block { components, atlas, targets, set, insist }.evaluate(sums);
            }
        }
        sums
    }

    /// Replaces each series that missed by quadrature, unless that has the larger error.
    fn integrate(&self, missed: Vec<(&mut Fields, &Target)>, options: Options) {
        let improve = |(series, target): (&mut Fields, &Target)| {
            let noise = [series.sigma, series.alpha];
            let outcome = quadrature::integrate(&self.components, target, options);
            let integral = outcome.into_fields(Method::Quadrature, target, noise, options);
            if options.method == Method::Auto
                && integral.log_density().is_nan()
                && series.log_density().is_nan()
            {
                // A series that is not to be trusted is still the best that there is.
                let sum = self.series(&[*target], Options { method: Method::Expansion, ..options }).remove(0);
                *series = Outcome::of_series(sum, self.ambient).into_fields(
                    Method::Expansion,
                    target,
                    noise,
                    options,
                );
            }
            let is_worse = integral.error_estimate > series.error_estimate
                || (integral.log_density().is_nan() && !series.log_density().is_nan());
            if is_worse {
                series.cause = series.cause.and(integral.cause);
            } else {
                *series = integral;
            }
        };
        #[cfg(feature = "parallel")]
        if self
            .components
            .iter()
            .any(|component| missed.len() >= SHARED_POINTS[component.limits.len().clamp(1, 3) - 1])
        {
            use rayon::prelude::*;
            return missed.into_par_iter().for_each(improve);
        }
        missed.into_iter().for_each(improve);
    }
}

/// What one method finds at one point.
pub(crate) struct Outcome {
    posterior: Posterior,
    /// The denoiser and the covariance, where Tweedie's formulas would cancel.
    clean: Option<Box<CleanMoments>>,
    /// What is to blame if the tolerance is missed.
    cause: Cause,
}

impl Outcome {
    fn of_series(sum: Option<Posterior>, ambient: usize) -> Self {
        Self {
            posterior: sum.unwrap_or_else(|| Posterior::unknown(ambient)),
            clean: None,
            cause: Cause::Series,
        }
    }

    /// The largest relative error in any field.
    fn error(&self, target: &Target) -> f64 {
        let Self { posterior, clean, .. } = self;
        let clean = clean.as_ref().map_or_else(|| tweedie_error(posterior, target), |clean| clean.error);
        posterior.relative(posterior.errors(), target.resolution).max(clean)
    }

    fn into_fields(
        self,
        method: Method,
        target: &Target,
        [sigma, alpha]: [f64; 2],
        options: Options,
    ) -> Fields {
        let (error_estimate, Self { mut posterior, clean, cause }) = (self.error(target), self);
        let converged = error_estimate <= options.tolerance;
        posterior.values.extend(target.y);
        Fields {
            method,
            error_estimate,
            converged,
            cause: (!converged).then_some(cause),
            sigma,
            alpha,
            posterior,
            clean,
        }
    }
}

//! The true fields of a blurred measure, at any point y and any σ.
//!
//! The series about the near points of the support is tried first. Where its error estimate misses
//! the tolerance, or it could overlook something, adaptive quadrature takes over.

pub mod domain;
mod lanes;
pub mod mass;
mod metric;
mod part;
mod posterior;
mod quadrature;
mod series;
mod values;

pub use values::{FieldArrays, Fields, Method, Quantity};

use std::ops::Range;
use std::sync::OnceLock;

use self::part::Part;
use self::posterior::Posterior;
use self::quadrature::Quadrature;
use self::quadrature::level::{self, Collar};
use self::series::{Atlas, Block, Target};
use crate::runtime::error::Error;
use crate::runtime::simd::Instructions;
use crate::runtime::support::Support;

/// The default tolerance.
pub const TOLERANCE: f64 = 1e-6;
/// The points that go through the series together: enough to fill vectors, few enough to stay in cache.
const BLOCK: usize = 128;
/// What quadrature may keep from one point to the next.
const KEPT_BYTES: usize = 16 << 20;
/// Below this σ/D, the Hessian inside a solid is too small for plain quadrature to resolve with ease.
const FINE_RESOLUTION: f64 = 4e-3;

/// How accurately and by what means to evaluate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The largest relative error that counts as converged. The default is 1e-6.
    pub tolerance: f64,
    /// The default tries the expansion first.
    pub method: Method,
    /// The default is the fastest set that the processor has.
    pub instructions: Instructions,
}

impl Default for Options {
    fn default() -> Self {
        Self { tolerance: TOLERANCE, method: Method::Auto, instructions: Instructions::best() }
    }
}

/// Points y = αX + σZ. `sigma` and `alpha` have one entry, or one for each point.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    /// The coordinates of the first point, then those of the second, and so on.
    pub y: &'a [f64],
    /// The width of the noise.
    pub sigma: &'a [f64],
    /// The factor on the clean data.
    pub alpha: &'a [f64],
}

impl<'a> Points<'a> {
    /// Points with α = 1.
    pub fn new(y: &'a [f64], sigma: &'a [f64]) -> Self {
        Self { y, sigma, alpha: &[1.0] }
    }

    /// Some consecutive points of R^`d`.
    pub fn slice(&self, range: Range<usize>, d: usize) -> Self {
        let [sigma, alpha] =
            [self.sigma, self.alpha].map(|x| if x.len() == 1 { x } else { &x[range.clone()] });
        Self { y: &self.y[range.start * d..range.end * d], sigma, alpha }
    }

    fn noise(&self, index: usize) -> [f64; 2] {
        [self.sigma, self.alpha].map(|values| values[index.min(values.len() - 1)])
    }

    /// The number of points in R^`d`, if all can be evaluated.
    ///
    /// # Errors
    /// If the lengths do not agree, y is not finite, or σ or α is out of range.
    pub fn count(&self, d: usize) -> Result<usize, Error> {
        let count = self.y.len() / d;
        if self.y.len() != count * d
            || [self.sigma, self.alpha].iter().any(|x| x.len() != 1 && x.len() != count)
        {
            return Err(Error::Lengths);
        }
        let is_valid = |(index, y): (usize, &[f64])| {
            y.iter().all(|y| y.is_finite()) && self.noise(index).iter().all(|x| (1e-100..=1e100).contains(x))
        };
        self.y
            .chunks(d)
            .enumerate()
            .position(|point| !is_valid(point))
            .map_or(Ok(count), |index| Err(Error::Query(index)))
    }
}

/// A sum of components, ready to be blurred.
pub struct Mixture {
    parts: Vec<Part>,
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
    /// The sum of one or more components, each with the factor on its density.
    pub fn new(components: impl IntoIterator<Item = (Box<dyn Support>, f64)>) -> Self {
        let components: Vec<_> = components.into_iter().collect();
        let room = KEPT_BYTES / components.len();
        let parts: Vec<_> =
            components.into_iter().map(|(support, scale)| Part::new(support, scale, room)).collect();
        Self {
            ambient: parts[0].domain.rows.ambient,
            diameter: part::diameter(&parts),
            parts,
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
        let count = points.count(self.ambient)?;
        let block =
            |index: usize| {
                finish(self.block(
                    points.slice(index * BLOCK..count.min((index + 1) * BLOCK), self.ambient),
                    options,
                ))
            };
        #[cfg(feature = "parallel")]
        if count > BLOCK {
            use rayon::prelude::*;
            return Ok((0..count.div_ceil(BLOCK)).into_par_iter().map(block).collect());
        }
        Ok((0..count.div_ceil(BLOCK)).map(block).collect())
    }

    /// σ/D, below which a score counts as zero.
    pub fn resolution(&self, sigma: f64) -> f64 {
        (sigma / self.diameter).min(1.0)
    }

    /// y = αX + σZ is y/α = X + (σ/α)Z, and the fields in units of σ are the same for both.
    fn block(&self, points: Points, options: Options) -> Vec<Fields> {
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
                _ => Target::new(y, sigma, self.resolution(sigma), options.tolerance),
            });
        }
        let insist = options.method == Method::Expansion;
        let sums = match options.method {
            Method::Quadrature => vec![None; targets.len()],
            _ => {
                let atlas = self.atlas.get_or_init(|| Atlas::new(&self.parts));
                Block { parts: &self.parts, atlas, targets: &targets, set: options.instructions, insist }
                    .evaluate()
            }
        };
        let finish = |((target, sum), [sigma, alpha]): ((&Target, _), [f64; 2])| {
            let (mut posterior, error_estimate, method) = self.best(target, sum, options);
            posterior.values.extend(target.y);
            Fields {
                method,
                error_estimate,
                converged: error_estimate <= options.tolerance,
                sigma,
                alpha,
                posterior,
            }
        };
        targets.iter().zip(sums).zip(noises).map(finish).collect()
    }

    /// The series if it will do, and otherwise whichever of it and quadrature has the smaller error.
    fn best(&self, target: &Target, series: Option<Posterior>, options: Options) -> (Posterior, f64, Method) {
        let judged = |result: Posterior, method| {
            let error = result.relative(result.errors(), target.resolution);
            (result, error, method)
        };
        let series = judged(series.unwrap_or_else(|| Posterior::unknown(self.ambient)), Method::Expansion);
        if series.1 <= options.tolerance || options.method == Method::Expansion {
            return series;
        }
        let integral = judged(self.integrate(target, options), Method::Quadrature);
        if series.1 < integral.1 { series } else { integral }
    }

    fn integrate(&self, &Target { y, sigma, resolution, .. }: &Target, options: Options) -> Posterior {
        let has_solid = self.parts.iter().any(|part| part.domain.rows.is_solid());
        let slack = options.tolerance * 1e-3 * if has_solid { resolution.max(1e-2) } else { 1.0 };
        let converge = |collars: &[Option<Collar>]| {
            let problems =
                self.parts.iter().map(|part| part.problem(y, sigma, options.instructions)).collect();
            let mut quadrature = if collars.iter().any(Option::is_some) {
                level::levelled(problems, collars)
            } else {
                Quadrature::new(problems, Vec::new())
            };
            quadrature
                .converge(options.tolerance, slack, |result, errors| result.relative(errors, resolution))
        };
        if resolution * resolution * options.tolerance >= FINE_RESOLUTION * FINE_RESOLUTION * 1e-6 {
            return converge(&[]);
        }
        let error = |result: &Posterior| result.relative(result.errors(), resolution);
        let plain =
            converge(&Vec::from_iter(self.parts.iter().map(|part| level::without_collar(part, y, sigma))));
        if error(&plain) <= options.tolerance {
            return plain;
        }
        let collars: Vec<_> =
            self.parts.iter().map(|part| level::collar(part, y, sigma, resolution)).collect();
        let collared = collars.iter().flatten().any(|collar| !collar.is_empty()).then(|| converge(&collars));
        // A chart may fold beyond its faces, so a collar may only sharpen what is already known.
        collared.filter(|result| error(result) < error(&plain) && result.agrees_with(&plain)).unwrap_or(plain)
    }
}

//! The true fields of a blurred measure, at any point y and any σ.
//!
//! [`Mixture`] tries each way to evaluate in turn: the series about the near points of the support, and
//! then adaptive quadrature, where the series misses the tolerance or could overlook something.
//!
//! A constant that is called *empirical* follows from no bound. The evidence for it is the seeded tests
//! against a separate rule, which a change to it has to pass again. One that is a *budget* or *for speed*
//! only decides how much work is done, and where.

mod arrays;
mod cause;
mod clean;
mod component;
pub mod constraints;
pub mod cut;
pub mod domain;
pub mod eigen;
pub mod known_mass;
pub mod mass;
mod metric;
pub mod negative;
mod posterior;
mod quadrature;
mod quantity;
mod request;
pub mod series;
pub mod support;
mod values;
mod vectors;
mod ways;

use super::runtime;

pub use arrays::FieldArrays;
pub use cause::Cause;
pub use quadrature::Region;
pub use quantity::Quantity;
pub use request::{Method, Options, Points, TOLERANCE};
pub use values::Fields;

use self::component::PreparedComponent;
use self::cut::Cut;
use self::request::{Noise, Target};
use self::ways::{Task, Ways};
use runtime::error::Error;
use runtime::field::support::Support;

/// The points that go through the series together: enough to fill vectors, few enough to stay in cache.
const BLOCK: usize = 128;
/// A budget: what quadrature may keep from one point to the next.
const KEPT_BYTES: usize = 16 << 20;
/// A component with constraints has many pieces, whose nodes are dear, and may keep this many times its share.
const KEPT_BY_CUTS: usize = 4;
/// α = 0 is the limit of a vast σ/α. It is taken at the first of these, and confirmed at the second.
const VAST_NOISES: [f64; 2] = [1e40, 1e30];

/// A sum of components, ready to be blurred.
pub struct Mixture {
    components: Vec<PreparedComponent>,
    cuts: Vec<Cut>,
    /// Whether some component has too many coordinates to be among those.
    is_incomplete: bool,
    ambient: usize,
    diameter: f64,
    ways: Ways,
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
        let (count, ambient) = (components.len(), components[0].0.ambient());
        let (room, mut charts, mut cuts) = (KEPT_BYTES / count, Vec::new(), Vec::new());
        for (support, log_scale) in components {
            if support.constraints().is_some() {
                cuts.extend(Cut::new(support, log_scale, KEPT_BY_CUTS * room));
            } else {
                charts.push(PreparedComponent::new(support, log_scale, room));
            }
        }
        Self {
            ambient,
            diameter: component::diameter(&charts, &cuts, ambient),
            is_incomplete: charts.len() + cuts.len() < count,
            components: charts,
            cuts,
            ways: Ways::new(),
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
        request::resolution(sigma, self.diameter)
    }

    fn block(&self, points: Points, options: Options) -> Vec<Fields> {
        if !points.alpha.contains(&0.0) {
            return self.scaled_block(points, options);
        }
        let count = points.y.len() / self.ambient;
        let [mut all, others] = VAST_NOISES.map(|vast| {
            let stand_in = |Noise { sigma, alpha }| if alpha == 0.0 { sigma / vast } else { alpha };
            let alpha: Vec<_> = (0..count).map(|index| stand_in(points.noise(index))).collect();
            self.scaled_block(Points { alpha: &alpha, ..points }, options)
        });
        for index in (0..count).filter(|&index| points.noise(index).alpha == 0.0) {
            all[index].confirm(&others[index], self.diameter, options.tolerance);
        }
        all
    }

    /// y = αX + σZ is y/α = X + (σ/α)Z, and the fields in units of σ are the same for both.
    fn scaled_block(&self, points: Points, options: Options) -> Vec<Fields> {
        let mut scaled = points.y.to_vec();
        let mut targets = Vec::<Target>::with_capacity(scaled.len() / self.ambient);
        for (index, y) in scaled.chunks_mut(self.ambient).enumerate() {
            let noise = points.noise(index);
            y.iter_mut().for_each(|y| *y /= noise.alpha);
            targets.push(match targets.last() {
                Some(&last) if last.sigma == noise.sigma / noise.alpha => Target { y, noise, ..last },
                _ => Target::new(y, noise, self.diameter, options.tolerance),
            });
        }
        let task = Task { components: &self.components, cuts: &self.cuts, targets: &targets, options };
        if self.is_incomplete { ways::unserved(task) } else { self.ways.evaluate(task) }
    }
}

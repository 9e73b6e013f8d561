//! What is asked for: the points, and how accurately.

use std::ops::Range;

use super::runtime::error::Error;
use super::runtime::lanes::simd::Instructions;

/// The default tolerance.
pub const TOLERANCE: f64 = 1e-6;
/// What is left out may cause this share of the tolerance.
const NEGLECTED: f64 = 0.01;
/// A looser tolerance leaves out no more than this one does. Empirical.
const LOOSEST: f64 = 1e-3;

/// How the fields are computed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// The expansion where its error estimate is within the tolerance, and quadrature elsewhere.
    #[default]
    Auto,
    /// The series in σ about each near point of the support.
    Expansion,
    /// Adaptive quadrature over the whole support.
    Quadrature,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 3] = [Self::Auto, Self::Expansion, Self::Quadrature];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Expansion => "expansion",
            Self::Quadrature => "quadrature",
        }
    }
}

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
    /// The factor on the clean data, which may be zero.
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

    pub(super) fn noise(&self, index: usize) -> Noise {
        let [sigma, alpha] = [self.sigma, self.alpha].map(|values| values[index.min(values.len() - 1)]);
        Noise { sigma, alpha }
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
        for (index, y) in self.y.chunks(d).enumerate() {
            let (Noise { sigma, alpha }, range) = (self.noise(index), 1e-100..=1e100);
            let is_in_range = range.contains(&sigma) && (alpha == 0.0 || range.contains(&alpha));
            if !is_in_range || !y.iter().all(|y| y.is_finite()) {
                return Err(Error::Query(index));
            }
        }
        Ok(count)
    }
}

/// The σ and the α of one point.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    pub sigma: f64,
    pub alpha: f64,
}

/// σ/D, below which a score counts as zero.
pub fn resolution(sigma: f64, diameter: f64) -> f64 {
    (sigma / diameter).min(1.0)
}

/// One point, with α scaled away.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub y: &'a [f64],
    pub sigma: f64,
    /// As it was asked for.
    pub noise: Noise,
    /// D, the diameter of the support.
    pub diameter: f64,
    /// σ/D: a Hessian of its square has to be right to the tolerance.
    pub resolution: f64,
    /// How many σ from a near point the posterior still matters.
    pub reach: f64,
    /// The Gaussian at that distance.
    pub neglected: f64,
}

impl<'a> Target<'a> {
    pub fn new(y: &'a [f64], noise: Noise, diameter: f64, tolerance: f64) -> Self {
        let sigma = noise.sigma / noise.alpha;
        let resolution = resolution(sigma, diameter);
        let neglected = NEGLECTED * tolerance.min(LOOSEST) * resolution * resolution;
        Self { y, sigma, noise, diameter, resolution, reach: (-2.0 * neglected.ln()).sqrt(), neglected }
    }
}

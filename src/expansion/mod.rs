//! Stage 4: the expansion of a local model, over any coefficient ring.
//!
//! After t → σt the integrand is a Gaussian on the tangent cone times a series W in σ, whose terms are
//! polynomials in t and in the symbols Dⱼ that differentiate each face's step function. With
//! z = (X − y)/σ under the posterior, σs = E z and σ²H = Cov z − I. So every coefficient is a sum of
//! moments of W.

mod ambient;
mod cone_moments;
mod integrand;
mod posterior;
mod recursion;
mod summed;
mod weight;

pub use ambient::{ambient_matrix, ambient_vector};
pub use cone_moments::Cone;
pub use summed::{Scaled, Summation, Summed};

use self::cone_moments::ConeMoments;
use self::integrand::Integrand;
use self::posterior::{Observed, Posterior};
use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Monomial, Ring, Series};
use crate::geometry::LocalModel;

/// The variables in which the integrand is expanded. All give the same coefficients.
#[derive(Clone, Debug)]
pub enum Basis<E> {
    /// Powers of τ, with a cone whose centre is zero. This takes the fewest terms, which cancel in the tails.
    Raw,
    /// Powers of t less its mode, so that each coefficient keeps its digits. The offset may then have
    /// a part along the stratum, given here in the frame.
    Centred { along: Vec<E> },
    /// For shifted faces, where the base point is the mode and the cone's means include the gaps.
    /// These depend on σ, so Ṡ is found from moments.
    Shifted,
}

/// Coefficients, indexed by order, in local components: t_S, τ, and then those of the model's f.
///
/// Components in τ go with the dual vectors vⱼ. H₀ is −I on the components of f, so where those span
/// more than the normal space, [`ambient_matrix`] has to make up for it.
#[derive(Clone, Debug)]
pub struct Expansion<E> {
    /// Cₙ/C₀.
    pub ratios: Vec<E>,
    /// Lₙ, with zero in place of L₀.
    pub logs: Vec<E>,
    pub score: Vec<Vec<E>>,
    pub hessian: Vec<Matrix<E>>,
    /// Ṡₙ in the shifted basis. Otherwise it is empty, and [`Self::score_dot_at`] serves.
    pub score_dot: Vec<Vec<E>>,
}

impl<E: Clone> Expansion<E> {
    /// Ṡₙ = (n − 1)Sₙ − Hₙw, where `w` holds the offset's products with the basis.
    pub fn score_dot_at<R: Ring<Element = E>>(&self, ring: &mut R, n: usize, w: &[E]) -> Vec<E> {
        let (weight, one) = (ring.integer(n as i64 - 1), ring.integer(1));
        let scaled = matrix::scaled(ring, &weight, &self.score[n]);
        let pushed = matrix::combination(ring, w, &self.hessian[n], w.len());
        matrix::reduced(ring, &scaled, &one, &pushed)
    }
}

/// Expands `model` through `order`. The offset's normal part is `normal_offset`, in the components of
/// f. Its part across the faces enters through `cone`.
pub fn expand<R: Ring>(
    ring: &mut R,
    model: &LocalModel<R::Element>,
    normal_offset: &[R::Element],
    cone: &mut impl Cone<R>,
    basis: &Basis<R::Element>,
    order: usize,
) -> Expansion<R::Element> {
    Derivation::new(ring, model, normal_offset, cone, basis, Method::Weight, order).coefficients(ring)
}

/// How the integrand A·exp(U) is integrated. All ways give the same values, in different numbers of operations.
#[derive(Clone, Copy, Debug)]
pub enum Method {
    /// Multiplied out. This is the one to trust in the tails, and the one for a model with multiplicities.
    Weight,
    /// With only exp(U) multiplied out, which suits a U that is the same at every point.
    Exponential,
    /// By parts, with A kept as a factor. At an oblique corner it is `Weight`, as is the next.
    Recursion,
    /// By parts, with log A added to U.
    RecursionOfLogarithm,
}

/// An expansion under way, from which either coefficients or sums are then taken.
pub struct Derivation<'a, R: Ring, C> {
    model: &'a LocalModel<R::Element>,
    posterior: Posterior<'a, R, C>,
    /// The local components of (X − x)/σ, less the centre.
    observables: Vec<Series<R::Element>>,
    /// S₀ and H₀.
    leading: (Vec<R::Element>, Matrix<R::Element>),
    /// ‖z‖², where Ṡ is wanted from moments.
    square: Option<Series<R::Element>>,
}

impl<'a, R: Ring, C: Cone<R>> Derivation<'a, R, C> {
    /// The arguments are those of [`expand`], and a method.
    pub fn new(
        ring: &mut R,
        model: &'a LocalModel<R::Element>,
        normal_offset: &[R::Element],
        cone: &'a mut C,
        basis: &Basis<R::Element>,
        method: Method,
        order: usize,
    ) -> Self {
        let mut moments = ConeMoments::new(ring, model, cone);
        let centre = match basis {
            Basis::Centred { along } => Some([along.clone(), moments.centre(ring)].concat()),
            Basis::Raw | Basis::Shifted => None,
        };
        let integrand = Integrand::new(ring, model, normal_offset, centre, order);
        let observables = integrand.observables(ring, model);
        let leading = leading_order(ring, model, normal_offset, &mut moments);
        let square = matches!(basis, Basis::Shifted).then(|| {
            let multiplier = moments.multiplier(ring);
            squared_distance(ring, model, &observables, &multiplier, &integrand.normal_phase)
        });
        let posterior = Posterior::new(ring, &integrand, moments, method);
        Self { model, posterior, observables, leading, square }
    }

    pub fn coefficients(self, ring: &mut R) -> Expansion<R::Element> {
        let Self { mut posterior, observables, leading, square, .. } = self;
        let logs = posterior.logs(ring);
        let ratios = posterior.exponent.exp(ring).mul(ring, &posterior.mass).scalars(ring);
        // An observable's constant terms would only cancel in the covariances.
        let varying: Vec<_> =
            observables.iter().map(|x| x.filtered(|monomial| monomial.degree() > 0)).collect();
        let observed: Vec<_> = varying.iter().map(|observable| posterior.observe(ring, observable)).collect();

        let mean =
            |(x, whole): (&Observed<_>, _)| Series::of_scalars(ring, &x.mean).add(ring, whole).scalars(ring);
        let mut score = matrix::transposed(&observed.iter().zip(&observables).map(mean).collect::<Vec<_>>());
        score[0] = leading.0;
        let mut hessian = vec![leading.1; logs.len()];
        for (i, x) in observed.iter().enumerate() {
            for (j, y) in observed.iter().enumerate().skip(i) {
                for (n, value) in posterior.covariance(ring, x, y).into_iter().enumerate().skip(1) {
                    (hessian[n][i][j], hessian[n][j][i]) = (value.clone(), value);
                }
            }
        }

        let mut score_dot = Vec::new();
        if let Some(square) = &square {
            // σ²ṡ = Cov(z, ‖z‖²) − 2E z.
            let (square, two) = (posterior.observe(ring, square), ring.integer(2));
            let covariances: Vec<_> =
                observed.iter().map(|x| posterior.covariance(ring, &square, x)).collect();
            let rows = matrix::transposed(&covariances).into_iter().zip(&score);
            score_dot =
                rows.map(|(covariance, mean)| matrix::reduced(ring, &covariance, &two, mean)).collect();
        }
        Expansion { ratios, logs, score, hessian, score_dot }
    }
}

/// Σ σⁿCₙ before the cone is integrated: the weight W, averaged along the stratum. Variables `model.along`
/// and up are the τⱼ and then the Dⱼ. The offset has the part `along` on the stratum.
pub fn weight_across<R: Ring>(
    ring: &mut R,
    model: &LocalModel<R::Element>,
    normal_offset: &[R::Element],
    along: &[R::Element],
    order: usize,
) -> Series<R::Element> {
    let centre = [along, &vec![ring.integer(0); model.faces.len()]].concat();
    let integrand = Integrand::new(ring, model, normal_offset, Some(centre), order);
    let grades = integrand.weight(ring).grades.into_iter().map(|terms| weight::by_faces(&terms, model.along));
    let grades =
        grades.map(|grade| weight::integrated_along(ring, model, &grade, &Monomial::one())).collect();
    integrand.constant.exp(ring).mul(ring, &Series { grades })
}

/// S₀ and H₀. Integration by parts gives them from the faces alone, so the identity never cancels.
fn leading_order<R: Ring>(
    ring: &mut R,
    model: &LocalModel<R::Element>,
    normal_offset: &[R::Element],
    moments: &mut ConeMoments<R, impl Cone<R>>,
) -> (Vec<R::Element>, Matrix<R::Element>) {
    let (along, m) = (model.along, model.dimension());
    let mut score = vec![ring.integer(0); m + normal_offset.len()];
    let mut hessian = vec![score.clone(); score.len()];
    let (fluxes, spreads) = moments.on_faces(ring);
    for (i, row) in model.correlation.iter().enumerate() {
        score[along + i] = matrix::inner(ring, row, &fluxes);
        for (j, spread) in spreads.iter().enumerate().skip(i) {
            let value = matrix::inner(ring, row, spread);
            (hessian[along + i][along + j], hessian[along + j][along + i]) = (value.clone(), value);
        }
    }
    for (i, offset) in (m..).zip(normal_offset) {
        (score[i], hessian[i][i]) = (ring.neg(offset), ring.integer(-1));
    }
    (score, hessian)
}

/// ‖z‖², less its value at the mode.
fn squared_distance<R: Ring>(
    ring: &mut R,
    model: &LocalModel<R::Element>,
    positions: &[Series<R::Element>],
    multiplier: &[R::Element],
    normal_phase: &Series<R::Element>,
) -> Series<R::Element> {
    let top = normal_phase.top();
    let (along, across) = positions[..model.dimension()].split_at(model.along);
    let lowered: Vec<_> =
        model.precision.iter().map(|row| Series::combination(ring, row.iter().zip(across), top)).collect();
    let pairs: Vec<_> = along.iter().zip(along).chain(across.iter().zip(&lowered)).collect();
    let linear = Series::combination(ring, multiplier.iter().zip(across), top).sub(ring, normal_phase);
    let two = ring.integer(2);
    Series::dot(ring, &pairs, top).add_multiple(ring, &two, &linear)
}

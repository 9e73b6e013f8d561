//! The expansions summed at one σ, as vectors and matrices of R^d.

use super::cone_moments::Cone;
use super::{Derivation, Expansion, ambient_matrix, ambient_vector};
use crate::algebra::matrix::{self, Matrix, sum_of_pairs};
use crate::algebra::{Ring, Series};
use crate::geometry::{Frame, LocalChart, LocalModel};

pub struct Summed<E> {
    /// Σ σⁿLₙ over n ≥ 1.
    pub log: E,
    pub score: Vec<E>,
    pub hessian: Matrix<E>,
}

/// The fields times the powers of σ that keep them finite, as σ → 0.
pub struct Scaled<E> {
    pub log_mass: E,
    /// σs.
    pub score: Vec<E>,
    /// σ²H, by rows.
    pub hessian: Vec<E>,
    /// σ²ṡ.
    pub score_dot: Vec<E>,
}

impl<E: Clone> Expansion<E> {
    /// The sums in R^d, where `powers[n]` is σⁿ and `leading` stands for L₀.
    pub fn scaled<R: Ring<Element = E>>(
        &self,
        ring: &mut R,
        chart: &LocalChart<E>,
        leading: E,
        powers: &[E],
    ) -> Scaled<E> {
        let log_mass = matrix::inner(ring, &[&[leading], &self.logs[1..]].concat(), powers);
        let [score, score_dot] = [&self.score, &self.score_dot].map(|terms| {
            let local = vector_sum(ring, powers, terms);
            ambient_vector(ring, &chart.frame, &local)
        });
        let local = self.hessian_sum(ring, powers);
        let hessian = ambient_matrix(ring, &chart.frame, &chart.model, &local, &powers[0]).concat();
        Scaled { log_mass, score, hessian, score_dot }
    }

    /// Σ `powers[n]`·Hₙ, in local components.
    fn hessian_sum<R: Ring<Element = E>>(&self, ring: &mut R, powers: &[E]) -> Matrix<E> {
        let rows = matrix::transposed(&self.hessian);
        rows.iter().map(|terms| vector_sum(ring, powers, terms)).collect()
    }
}

fn vector_sum<R: Ring>(ring: &mut R, powers: &[R::Element], terms: &[Vec<R::Element>]) -> Vec<R::Element> {
    matrix::combination(ring, powers, terms, terms[0].len())
}

/// When the sum over orders is taken. The result is the same.
#[derive(Clone, Copy, Debug)]
pub enum Summation {
    /// After each coefficient is known, so that those which vanish cost nothing.
    Last,
    /// Before the division by the mass, which then costs N operations an entry and not N².
    First,
}

impl<R: Ring, C: Cone<R>> Derivation<'_, R, C> {
    /// The truncated sums, where `powers[n]` is σⁿ⁻² up to σᴺ.
    pub fn summed(
        mut self,
        ring: &mut R,
        frame: &Frame<R::Element>,
        powers: &[R::Element],
        summation: Summation,
    ) -> Summed<R::Element> {
        let (model, logs) = (self.model, self.posterior.logs(ring));
        let rotated = |ring: &mut R, (score, hessian): (Vec<_>, Matrix<_>), leading: &R::Element| {
            (ambient_vector(ring, frame, &score), rotated_matrix(ring, frame, model, hessian, leading))
        };
        let (score, hessian) = match summation {
            // With no normal frame, local components outnumber those of R^d.
            Summation::First if frame.codimension() > 1 => {
                let one = ring.integer(1);
                self.leading = rotated(ring, self.leading.clone(), &one);
                let columns = matrix::transposed(&frame.basis(ring));
                let along_axis = |column: &Vec<_>| {
                    Series::combination(ring, column.iter().zip(&self.observables), logs.len() - 1)
                };
                self.observables = columns.iter().map(along_axis).collect();
                self.summed_first(ring, powers)
            }
            Summation::First => {
                let sums = self.summed_first(ring, powers);
                rotated(ring, sums, &powers[0])
            }
            Summation::Last => {
                let expansion = self.coefficients(ring);
                let hessian = expansion.hessian_sum(ring, powers);
                let score = vector_sum(ring, &powers[1..], &expansion.score);
                rotated(ring, (score, hessian), &powers[0])
            }
        };
        Summed { log: matrix::inner(ring, &logs, &powers[2..]), score, hessian }
    }

    /// A truncated product Σ σⁿ(xy)ₙ is Σ σᵏxₖ times the partial sums of y. Order 0 is left out of both
    /// products here, as the leading terms are known without its cancellation.
    fn summed_first(&mut self, ring: &mut R, powers: &[R::Element]) -> (Vec<R::Element>, Matrix<R::Element>) {
        let order = self.posterior.mass.top();
        let inverse = Series::one(ring, order).divide(ring, &self.posterior.mass).scalars(ring);
        let inverse = products(ring, &inverse, &powers[2..]);
        let inverse = partial_sums(ring, &inverse);
        let weights = products(ring, &inverse, powers);
        let mut means = Vec::new();
        for observable in &self.observables {
            let mean = self.posterior.observe(ring, observable).mean;
            let terms = products(ring, &mean, &powers[1..]);
            means.push((partial_sums(ring, &terms), terms));
        }

        let (mut score, mut hessian) = self.leading.clone();
        for (i, x) in self.observables.iter().enumerate() {
            let leading = ring.mul(&score[i], &powers[1]);
            score[i] = ring.add(&means[i].0[0], &leading);
            for (j, y) in self.observables.iter().enumerate().skip(i) {
                let mut pairs = vec![(hessian[i][j].clone(), powers[0].clone())];
                for (k, terms) in x.mul(ring, y).grades.into_iter().enumerate() {
                    for (monomial, coefficient) in terms {
                        let integral = |n| self.posterior.integral(ring, n, monomial.clone());
                        let integrals: Vec<_> = (0..=order - k).map(integral).collect();
                        pairs.push((coefficient, matrix::inner(ring, &integrals, &weights[k..])));
                    }
                }
                let crossed = means[i].1.iter().zip(&means[j].0);
                pairs.extend(crossed.map(|(term, sum)| (ring.neg(term), sum.clone())));
                hessian[i][j] = sum_of_pairs(ring, &pairs);
                hessian[j][i] = hessian[i][j].clone();
            }
        }
        (score, hessian)
    }
}

/// [`ambient_matrix`], with a multiple of the identity taken out first where that leaves fewer entries.
fn rotated_matrix<R: Ring>(
    ring: &mut R,
    frame: &Frame<R::Element>,
    model: &LocalModel<R::Element>,
    mut local: Matrix<R::Element>,
    leading: &R::Element,
) -> Matrix<R::Element> {
    let is_orthonormal = frame.codimension() <= 1 && model.blocks(ring).len() == model.faces.len();
    let multiple = if is_orthonormal && model.along > 0 { local[0][0].clone() } else { ring.integer(0) };
    (0..local.len()).for_each(|i| local[i][i] = ring.sub(&local[i][i], &multiple));
    let mut rotated = ambient_matrix(ring, frame, model, &local, leading);
    (0..rotated.len()).for_each(|i| rotated[i][i] = ring.add(&multiple, &rotated[i][i]));
    rotated
}

fn products<R: Ring>(ring: &mut R, x: &[R::Element], y: &[R::Element]) -> Vec<R::Element> {
    x.iter().zip(y).map(|(x, y)| ring.mul(x, y)).collect()
}

/// Entry k sums the `terms` through N − k, but entry 0 leaves out the first.
fn partial_sums<R: Ring>(ring: &mut R, terms: &[R::Element]) -> Vec<R::Element> {
    let (mut later, mut sums) = (ring.integer(0), Vec::new());
    for term in &terms[1..] {
        sums.push(ring.add(&later, &terms[0]));
        later = ring.add(&later, term);
    }
    sums.push(later);
    sums.reverse();
    sums
}

//! The phase and amplitude of the rescaled integral, as series in σ.

use crate::algebra::{Monomial, Ring, Series, Substitution};
use crate::geometry::LocalModel;

/// What multiplies the Gaussian on the cone. Variable m + j is the symbol Dⱼ.
pub struct Integrand<E> {
    /// The integrand is `factor`·exp(`exponent` + `constant`), where only the last has no variables.
    pub factor: Series<E>,
    pub exponent: Series<E>,
    pub constant: Series<E>,
    /// gⱼ(σt)/σ.
    pub face_heights: Vec<Series<E>>,
    /// f(σt)/σ.
    pub normal: Vec<Series<E>>,
    /// ⟨w, f(σt)⟩/σ − ‖f(σt)‖²/2σ².
    pub normal_phase: Series<E>,
}

impl<E: Clone> Integrand<E> {
    /// With a `centre`, the variables are t − centre.
    pub fn new<R: Ring<Element = E>>(
        ring: &mut R,
        model: &LocalModel<E>,
        normal_offset: &[E],
        centre: Option<Vec<E>>,
        order: usize,
    ) -> Self {
        let mut shift = centre.map(|centre| {
            let image = |(i, centre): (usize, &E)| {
                let terms = [(Monomial::one(), centre.clone()), (Monomial::variable(i), ring.integer(1))];
                Series { grades: vec![terms.into_iter().filter(|term| !ring.is_zero(&term.1)).collect()] }
            };
            Substitution::new(centre.iter().enumerate().map(image).collect(), 0)
        });
        // series(σt)/σ^lowest
        let mut rescaled = |ring: &mut R, series: &Series<E>, lowest: usize| {
            let mut grades = series.resized(order + lowest).grades.split_off(lowest);
            if let Some(shift) = &mut shift {
                grades.iter_mut().for_each(|terms| *terms = shift.apply(ring, &*terms).grades.swap_remove(0));
            }
            Series { grades }
        };

        let normal: Vec<_> = model.normal.iter().map(|f| rescaled(ring, f, 1)).collect();
        let square = Series::dot(ring, &normal.iter().zip(&normal).collect::<Vec<_>>(), order);
        let minus_half = ring.fraction(-1, 2);
        let terms = normal_offset.iter().zip(&normal).chain([(&minus_half, &square)]);
        let normal_phase = Series::combination(ring, terms, order);

        let mut exponent = rescaled(ring, &model.log_amplitude, 0).add(ring, &normal_phase);
        let face_heights: Vec<_> = model.faces.iter().map(|g| rescaled(ring, g, 1)).collect();
        for (j, face_height) in face_heights.iter().enumerate() {
            let symbol = variable(ring, model.dimension() + j);
            let face_height = face_height.mul(ring, &symbol);
            exponent = exponent.sub(ring, &face_height);
        }
        let constant = exponent.filtered(|monomial| monomial.degree() == 0);
        let exponent = exponent.filtered(|monomial| monomial.degree() > 0);
        let factor = rescaled(ring, &model.factor, 0);
        Self { factor, exponent, constant, face_heights, normal, normal_phase }
    }

    /// W = `factor`·exp(`exponent`).
    pub fn weight<R: Ring<Element = E>>(&self, ring: &mut R) -> Series<E> {
        let exponential = self.exponent.exp(ring);
        self.factor.mul(ring, &exponential)
    }

    /// The local components of (X − x)/σ, less the centre.
    pub fn observables<R: Ring<Element = E>>(&self, ring: &mut R, model: &LocalModel<E>) -> Vec<Series<E>> {
        let position = |i| variable(ring, i).resized(self.factor.top());
        (0..model.dimension()).map(position).chain(self.normal.iter().cloned()).collect()
    }
}

/// One variable, with no power of σ.
fn variable<R: Ring>(ring: &mut R, index: usize) -> Series<R::Element> {
    Series { grades: vec![vec![(Monomial::variable(index), ring.integer(1))]] }
}

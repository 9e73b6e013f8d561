//! From a chart to the local model: the support rewritten as a graph over its tangent space.
//!
//! Three sets of variables appear. ξ holds the free coordinates and then the slack in each face's
//! inequality, so that faces are coordinate planes. η is the linear change of ξ that agrees to first
//! order with t, the variables of the model.

use super::exponentials::split_exponentials;
use super::frame::size_and_sign;
use super::jets::{self, Jets, increment, normalised};
use super::model::log_determinant;
use super::{Frame, LocalModel};
use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Analytic, Monomial, Series, Substitution};
use crate::geometry::Stratum;
use crate::spec::{BaseMeasure, Component, Spec, Variable};

/// A point of a component, with the faces that matter there.
#[derive(Clone)]
pub struct Site<'a, E> {
    pub spec: &'a Spec,
    pub component: &'a Component,
    pub parameters: Vec<E>,
    /// All coordinates of the point.
    pub coordinates: Vec<E>,
    /// The coordinates that, with the slack of `faces`, are independent.
    pub free: Vec<usize>,
    /// Positions in the component's faces.
    pub faces: Vec<usize>,
}

impl<'a, E: Clone> Site<'a, E> {
    /// The point of `stratum` whose free coordinates are `at`.
    pub fn on<R: Analytic<Element = E>>(
        ring: &mut R,
        spec: &'a Spec,
        stratum: &Stratum,
        parameters: Vec<E>,
        at: &[E],
    ) -> Self {
        let component = &spec.components[stratum.component];
        let (mut coordinates, mut at) = (Vec::new(), at.iter().cloned());
        for held in stratum.held(component) {
            let held = held.map(|value| jets::value(ring, spec, &parameters, &coordinates, value));
            coordinates.extend(held.or_else(|| at.next()));
        }
        Self { spec, component, parameters, coordinates, free: stratum.free(), faces: stratum.faces.clone() }
    }

    /// The coordinates as series, given how far each has moved.
    fn moved<R: Analytic<Element = E>>(&self, ring: &mut R, steps: &[Series<E>]) -> Vec<Series<E>> {
        let moved =
            |(u, step): (&E, &Series<E>)| Series::constant(ring, u.clone(), step.top()).add(ring, step);
        self.coordinates.iter().zip(steps).map(moved).collect()
    }

    /// The free coordinates and each face's slack, as functions of the coordinates `u`.
    fn adapted<R: Analytic<Element = E>>(&self, ring: &mut R, u: &[Series<E>], top: usize) -> Vec<Series<E>> {
        let mut adapted: Vec<_> = self.free.iter().map(|&i| u[i].clone()).collect();
        let mut jets = Jets::new(ring, self.spec, &self.parameters, u, top);
        adapted.extend(self.faces.iter().map(|&face| self.component.faces[face].slack.interpret(&mut jets)));
        adapted
    }
}

/// How the faces are to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceForm {
    /// The faces pass through the point. Each gⱼ is free of τⱼ, and does not depend on the chart.
    Solved,
    /// The faces are only near: face j is τⱼ + gapⱼ ≥ gⱼ(t).
    Shifted,
}

/// The local model at a site, with what ties it to the surrounding space.
#[derive(Clone, Debug)]
pub struct LocalChart<E> {
    pub point: Vec<E>,
    pub frame: Frame<E>,
    pub model: LocalModel<E>,
    /// The density at the point, per unit of volume and not normalised, is `density`·exp(`log_density`).
    pub density: E,
    pub log_density: E,
    /// The distance to each face, to first order.
    pub gaps: Vec<E>,
}

impl<E: Clone> LocalChart<E> {
    /// The model at `site`, with enough terms for an expansion to `order`.
    pub fn new<R: Analytic<Element = E>>(ring: &mut R, site: &Site<E>, form: FaceForm, order: usize) -> Self {
        let mut chart = Expanded::new(ring, site, order + 1);
        let (along, m) = (site.free.len(), site.coordinates.len());
        let normal = chart.normal_part(ring);
        let faces = (along..m).map(|j| chart.face(ring, j, form)).collect();
        let mut model = LocalModel {
            along,
            correlation: matrix::gram(ring, &chart.frame.inward),
            precision: matrix::gram(ring, &chart.frame.dual),
            normal,
            faces,
            factor: Series::zero(order),
            log_amplitude: Series::zero(order),
        };

        let (factor, exponent) = chart.density(ring, &model, order);
        let (mut density, log_density) = (factor.value(ring), exponent.value(ring));
        let log_element = match site.component.measure {
            BaseMeasure::Volume => model.log_volume_element(ring),
            BaseMeasure::Coordinates => {
                let stretch = ring.mul(&chart.frame.volume, &chart.stretch);
                density = ring.quotient(&density, &stretch);
                chart.log_jacobian(ring, order)
            }
        };
        model.factor = normalised(ring, &factor).1;
        model.log_amplitude = increment(&exponent).add(ring, &log_element);

        let gap = |j: usize| ring.quotient(&chart.slack[j - along], &chart.frame.whitening[j][j]);
        let gaps = (along..m).map(gap).collect();
        Self { point: chart.point, frame: chart.frame, model, density, log_density, gaps }
    }
}

/// The chart's Taylor series in ξ, and the changes of variables that lead to t.
struct Expanded<'a, R: Analytic> {
    site: &'a Site<'a, R::Element>,
    top: usize,
    point: Vec<R::Element>,
    frame: Frame<R::Element>,
    slack: Vec<R::Element>,
    /// ∂ξ/∂u at the site, and the size of its determinant.
    gradients: Matrix<R::Element>,
    stretch: R::Element,
    /// u − u₀ and X − x.
    steps: Vec<Series<R::Element>>,
    displacement: Vec<Series<R::Element>>,
    /// ξ as a function of η.
    whiten: Substitution<R::Element>,
    /// t as a function of η. A flat support with a density in x1..xd never needs it.
    tangent_map: Option<Substitution<R::Element>>,
}

impl<'a, E: Clone, R: Analytic<Element = E>> Expanded<'a, R> {
    fn new(ring: &mut R, site: &'a Site<'a, E>, top: usize) -> Self {
        let m = site.coordinates.len();
        let variables: Vec<_> = (0..m).map(|i| Series::variable(ring, i, 1)).collect();
        let u = site.moved(ring, &variables);
        let adapted = site.adapted(ring, &u, 1);
        let slack = adapted[site.free.len()..].iter().map(|slack| slack.value(ring)).collect();
        let gradients = jacobian(ring, &adapted, m);
        let determinant = matrix::determinant(ring, &gradients);
        let (stretch, orientation) = size_and_sign(ring, &determinant);

        // A linear change makes ξ right to first order, and reversion then straightens curved bounds.
        let linear: Vec<_> =
            matrix::inverse(ring, &gradients).iter().map(|row| Series::linear(ring, row, top)).collect();
        let u = site.moved(ring, &linear);
        let mut straighten =
            Substitution::new(site.adapted(ring, &u, top).iter().map(increment).collect(), top);
        let steps: Vec<_> = linear.iter().map(|step| straighten.invert(ring, step)).collect();

        let u = site.moved(ring, &steps);
        let mut jets = Jets::new(ring, site.spec, &site.parameters, &u, top);
        let chart: Vec<_> = site.component.chart.iter().map(|x| x.interpret(&mut jets)).collect();
        let point = chart.iter().map(|x| x.value(ring)).collect();
        let tangents = matrix::transposed(&jacobian(ring, &chart, m));
        let frame = Frame::new(ring, &tangents, site.free.len(), chart.len(), &orientation);
        let rows = frame.whitening.iter().map(|row| Series::linear(ring, row, top));
        let (whiten, tangent_map) = (Substitution::new(rows.collect(), top), None);
        let displacement = chart.iter().map(increment).collect();
        Self { site, top, point, frame, slack, gradients, stretch, steps, displacement, whiten, tangent_map }
    }

    /// The terms of direction·(X − x) above first order, in η, with the variable `without` set to zero.
    fn bend(&mut self, ring: &mut R, direction: &[E], without: Option<usize>) -> Series<E> {
        let keep =
            |monomial: &Monomial| monomial.degree() > 1 && without.is_none_or(|j| monomial.power(j) == 0);
        let kept: Vec<_> = self.displacement.iter().map(|x| x.filtered(keep)).collect();
        let projected = Series::combination(ring, direction.iter().zip(&kept), self.top);
        self.whiten.apply(ring, projected.terms()).filtered(keep)
    }

    /// t − η as a function of η.
    fn bends(&mut self, ring: &mut R, without: Option<usize>) -> Vec<Series<E>> {
        let directions = [self.frame.along.clone(), self.frame.inward.clone()].concat();
        directions.iter().map(|direction| self.bend(ring, direction, without)).collect()
    }

    fn perturbed_identity(&self, ring: &mut R, bends: &[Series<E>]) -> Substitution<E> {
        let image = |(i, bend)| Series::variable(ring, i, self.top).add(ring, bend);
        Substitution::new(bends.iter().enumerate().map(image).collect(), self.top)
    }

    /// A function of η, as a function of t.
    fn in_t(&mut self, ring: &mut R, function: &Series<E>) -> Series<E> {
        let mut map = self.tangent_map.take().unwrap_or_else(|| {
            let bends = self.bends(ring, None);
            self.perturbed_identity(ring, &bends)
        });
        let result = map.invert(ring, function);
        self.tangent_map = Some(map);
        result
    }

    /// f along N, or along each axis of R^d where the codimension is higher. No normal frame is then
    /// needed, which could fail at an inflection.
    fn normal_part(&mut self, ring: &mut R) -> Vec<Series<E>> {
        let parts = match self.frame.normal.clone() {
            Some(normal) => vec![self.bend(ring, &normal, None)],
            None if self.frame.codimension() == 0 => Vec::new(),
            None => {
                let (basis, bends) = (self.frame.basis(ring), self.bends(ring, None));
                let part = |(i, x): (usize, &Series<E>)| {
                    let whole = self.whiten.apply(ring, x.terms().filter(|term| term.0.degree() > 1));
                    let weighted = basis.iter().map(|vector| &vector[i]).zip(&bends);
                    let tangential = Series::combination(ring, weighted, self.top);
                    whole.sub(ring, &tangential)
                };
                self.displacement.iter().enumerate().map(part).collect()
            }
        };
        parts.iter().map(|part| self.in_t(ring, part)).collect()
    }

    /// g for the face whose variable is `j`.
    fn face(&mut self, ring: &mut R, j: usize, form: FaceForm) -> Series<E> {
        match form {
            FaceForm::Solved => {
                let bends = self.bends(ring, Some(j));
                self.perturbed_identity(ring, &bends).invert(ring, &bends[j])
            }
            FaceForm::Shifted => {
                let bend = self.bend(ring, &self.frame.inward[j - self.site.free.len()].clone(), None);
                self.in_t(ring, &bend)
            }
        }
    }

    /// u − u₀ as a function of t.
    fn steps_in_t(&mut self, ring: &mut R) -> Vec<Series<E>> {
        let in_eta: Vec<_> = self.steps.iter().map(|step| self.whiten.apply(ring, step.terms())).collect();
        in_eta.iter().map(|step| self.in_t(ring, step)).collect()
    }

    /// The density as factor(t)·exp(exponent(t)).
    fn density(&mut self, ring: &mut R, model: &LocalModel<E>, order: usize) -> (Series<E>, Series<E>) {
        let (site, density) = (self.site, &self.site.component.density);
        let (mut u, mut x) = (Vec::new(), Vec::new());
        if density.mentions(&|variable| matches!(variable, Variable::Coordinate(_))) {
            let steps = self.steps_in_t(ring);
            u = site.moved(ring, &steps);
        }
        if density.mentions(&|variable| matches!(variable, Variable::Ambient(_))) {
            let mut parts: Vec<_> =
                (0..model.dimension()).map(|i| Series::variable(ring, i, order)).collect();
            parts.extend(model.normal.iter().cloned().chain([Series::one(ring, order)]));
            let vectors = [self.frame.basis(ring), vec![self.point.clone()]].concat();
            for row in matrix::transposed(&vectors) {
                x.push(Series::combination(ring, row.iter().zip(&parts), order));
            }
        }
        let jets = Jets::new(ring, site.spec, &site.parameters, &u, order);
        split_exponentials(site.spec, density, &mut Jets { ambient: &x, ..jets })
    }

    /// log det ∂u/∂t, relative to its value at the site.
    fn log_jacobian(&mut self, ring: &mut R, order: usize) -> Series<E> {
        let (steps, m) = (self.steps_in_t(ring), self.steps.len());
        let mut excess = Matrix::new();
        for row in matrix::inverse(ring, &self.frame.whitening) {
            let weights = matrix::combination(ring, &row, &self.gradients, m);
            let whitened = Series::combination(ring, weights.iter().zip(&steps), self.top);
            excess.push((0..m).map(|i| increment(&whitened.derivative(ring, i)).resized(order)).collect());
        }
        log_determinant(ring, excess, order)
    }
}

/// The first derivatives of each function, in a row.
fn jacobian<R: Analytic>(
    ring: &mut R,
    functions: &[Series<R::Element>],
    variables: usize,
) -> Matrix<R::Element> {
    let row =
        |f: &Series<_>| (0..variables).map(|i| f.coefficient(ring, 1, &Monomial::variable(i))).collect();
    functions.iter().map(row).collect()
}

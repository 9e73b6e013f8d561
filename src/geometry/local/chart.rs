//! From a chart to the local model: the support rewritten as a graph over its tangent space.
//!
//! Three sets of variables appear. In ξ the faces are coordinate planes. η is the linear change of ξ that
//! agrees to first order with t, the variables of the model.

use super::adapted::{Linear, jacobian};
use super::exponentials::split_exponentials;
use super::frame::Orientation;
use super::jets::{self, Jets, increment, normalised};
use super::model::log_determinant;
use super::{Frame, LocalModel};
use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Analytic, Monomial, Series, Substitution};
use crate::geometry::Stratum;
use crate::spec::{BaseMeasure, Component, Constraint, Spec, Variable};

/// A point of a component, with the faces that matter there.
#[derive(Clone)]
pub struct Site<'a, E> {
    pub spec: &'a Spec,
    pub component: &'a Component,
    pub parameters: Vec<E>,
    /// All coordinates of the point.
    pub coordinates: Vec<E>,
    /// On a box, the coordinates that are independent together with the slack of `faces`. Otherwise all.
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
        for (u, _) in coordinates.iter_mut().zip(&component.coordinates).filter(|(_, own)| own.stands_for > 1)
        {
            *u = ring.integer(0);
        }
        Self { spec, component, parameters, coordinates, free: stratum.free(), faces: stratum.faces.clone() }
    }

    /// The coordinates as series, given how far each has moved.
    pub(super) fn moved<R: Analytic<Element = E>>(
        &self,
        ring: &mut R,
        steps: &[Series<E>],
    ) -> Vec<Series<E>> {
        let moved =
            |(u, step): (&E, &Series<E>)| Series::constant(ring, u.clone(), step.top()).add(ring, step);
        self.coordinates.iter().zip(steps).map(moved).collect()
    }

    /// The chart's series through degree `top`, given how far each coordinate has moved.
    fn image<R: Analytic<Element = E>>(
        &self,
        ring: &mut R,
        steps: &[Series<E>],
        top: usize,
    ) -> Vec<Series<E>> {
        let u = self.moved(ring, steps);
        let mut jets = Jets::new(ring, self.spec, &self.parameters, &u, top);
        self.component.chart.iter().map(|x| x.interpret(&mut jets)).collect()
    }

    /// The dimension of the stratum.
    pub fn along(&self) -> usize {
        self.component.dimension() - self.faces.len()
    }

    /// The faces that matter, and then the equalities.
    pub fn constraints(&self) -> impl Iterator<Item = &'a Constraint> {
        self.faces.iter().map(|&face| &self.component.faces[face]).chain(&self.component.equalities)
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
        let mut chart = Expanded::new(ring, site, form, order + 1);
        let (along, m) = (site.along(), site.component.dimension());
        let normal = chart.normal_part(ring);
        let faces = (along..m).map(|j| chart.face(ring, j, form)).collect();
        let mut model = LocalModel {
            along,
            multiplicities: site
                .component
                .coordinates
                .iter()
                .map(|u| u.stands_for)
                .filter(|&count| count > 1)
                .collect(),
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
                let stretch = ring.mul(&chart.frame.volume, &chart.linear.stretch);
                density = ring.quotient(&density, &stretch);
                chart.log_jacobian(ring, order)
            }
        };
        model.factor = normalised(ring, &factor).1;
        model.log_amplitude = increment(&exponent).add(ring, &log_element);

        let gap = |j: usize| ring.quotient(&chart.linear.slacks[j - along], &chart.frame.whitening[j][j]);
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
    linear: Linear<R::Element>,
    /// u − u₀ and X − x.
    steps: Vec<Series<R::Element>>,
    displacement: Vec<Series<R::Element>>,
    /// ξ as a function of η.
    whiten: Substitution<R::Element>,
    /// t as a function of η. A flat support with a density in x1..xd never needs it.
    tangent_map: Option<Substitution<R::Element>>,
}

impl<'a, E: Clone, R: Analytic<Element = E>> Expanded<'a, R> {
    fn new(ring: &mut R, site: &'a Site<'a, E>, form: FaceForm, top: usize) -> Self {
        let linear = Linear::new(ring, site, form == FaceForm::Solved);
        let steps = linear.steps(ring, site, top);
        let chart = site.image(ring, &steps, top);
        let point = chart.iter().map(|x| x.value(ring)).collect();
        let tangents = matrix::transposed(&jacobian(ring, &chart, site.component.dimension()));
        let orientation = if site.component.equalities.is_empty() {
            Orientation::Sign(linear.orientation.clone())
        } else {
            let steps: Vec<_> =
                linear.outward().into_iter().map(|step| Series::linear(ring, &[step], 1)).collect();
            let moved = site.image(ring, &steps, 1);
            Orientation::Toward(jacobian(ring, &moved, 1).concat())
        };
        let frame = Frame::new(ring, &tangents, site.along(), chart.len(), &orientation);
        let rows = frame.whitening.iter().map(|row| Series::linear(ring, row, top));
        let (whiten, tangent_map) = (Substitution::new(rows.collect(), top), None);
        let displacement = chart.iter().map(increment).collect();
        Self { site, top, point, frame, linear, steps, displacement, whiten, tangent_map }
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
                let bend = self.bend(ring, &self.frame.inward[j - self.site.along()].clone(), None);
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
            let weights = matrix::combination(ring, &row, &self.linear.gradients, m);
            let whitened = Series::combination(ring, weights.iter().zip(&steps), self.top);
            excess.push((0..m).map(|i| increment(&whitened.derivative(ring, i)).resized(order)).collect());
        }
        log_determinant(ring, excess, order)
    }
}

//! The local model in terms of curvatures and their covariant derivatives.
//!
//! Those are the Taylor coefficients of the curvature along each geodesic through the point. So the
//! geodesics t(v) are integrated as series in their initial velocity v, one degree at a time, and
//! the graphs f and gⱼ are read off them. With E = Σ vᵢ∂/∂vᵢ, acceleration is (E² − E)t.

use dashu_ratio::RBig;
use itertools::Itertools;

use super::Quantities;
use crate::algebra::exact::Polynomial;
use crate::algebra::matrix::{self, Matrix};
use crate::algebra::{Ring, Series, Substitution};
use crate::formula::objects::{Object, Shape, Tensor};
use crate::geometry::LocalModel;

type Taylor = Series<Polynomial>;

/// The value of a scalar object or of a component.
pub type ObjectValues<'a> = dyn FnMut(&mut Quantities, Object) -> Polynomial + 'a;

/// The model that an expansion to `order` needs.
pub fn local_model(
    ring: &mut Quantities,
    shape: Shape,
    order: usize,
    value: &mut ObjectValues,
) -> LocalModel<Polynomial> {
    let (along, m, top) = (shape.along, shape.dimension(), order + 1);
    let correlation = correlation(ring, shape, value);
    let mut jets = |ring: &mut Quantities, tensor, top| jets(ring, shape, tensor, top, value);
    let geodesics = Geodesics { along, correlation: &correlation };
    let curvature =
        if shape.codimension() > 0 { jets(ring, Tensor::Support, top) } else { Taylor::zero(top) };
    let (f, path) = geodesics.support(ring, &curvature);
    let face = |j| {
        let curvature = jets(ring, Tensor::Face(j), top);
        geodesics.face(ring, &f, j, &curvature)
    };
    let faces = (0..shape.faces).map(face).collect();
    let log_density = jets(ring, Tensor::LogDensity, order);
    let log_amplitude = Substitution::new(path, order).invert(ring, &log_density);

    // With more components than variables the volume element pairs f with itself, and only so.
    let mut normal = vec![f];
    normal.resize(if shape.normal_vectors { m + 1 } else { 1 }, Taylor::zero(top));
    // Only independent faces are reduced to Mills ratios, which is all that the precision serves.
    let (precision, factor) = (matrix::identity(ring, shape.faces), Taylor::one(ring, order));
    let mut model = LocalModel {
        along,
        multiplicities: Vec::new(),
        correlation,
        precision,
        normal,
        faces,
        factor,
        log_amplitude,
    };
    let volume = model.log_volume_element(ring);
    model.log_amplitude = model.log_amplitude.add(ring, &volume);
    model.normal.truncate(shape.codimension().min(1));
    model
}

pub fn correlation(ring: &mut Quantities, shape: Shape, value: &mut ObjectValues) -> Matrix<Polynomial> {
    let mut entry = |i: usize, j: usize| match shape.faces {
        _ if i == j || !shape.oblique => Polynomial::constant(u8::from(i == j)),
        2 => -&value(ring, Object::Cosine(0, 1)),
        _ => value(ring, Object::Cosine(i.min(j), i.max(j))),
    };
    (0..shape.faces).map(|i| (0..shape.faces).map(|j| entry(i, j)).collect()).collect()
}

/// A tensor at the velocity of the geodesic from v, as a series in v.
fn jets(ring: &mut Quantities, shape: Shape, tensor: Tensor, top: usize, value: &mut ObjectValues) -> Taylor {
    let own_rank = if tensor == Tensor::LogDensity { 0 } else { 2 };
    let tangent = |&index: &usize| index < shape.along || tensor != Tensor::Face(index - shape.along);
    let directions: Vec<usize> = (0..shape.dimension()).filter(tangent).collect();
    let mut terms = Vec::new();
    for rank in own_rank.max(1)..=top {
        let count = (1..=rank)
            .fold(1usize, |count, k| count.saturating_mul((directions.len() + k).saturating_sub(1)) / k);
        // Finding one component costs about as much as this many products.
        if !ring.afford(count.saturating_mul(200)) {
            break;
        }
        for indices in directions.iter().copied().combinations_with_replacement(rank) {
            let repeats = indices.chunk_by(|x, y| x == y).map(|run| factorial(run.len()));
            let weight =
                repeats.fold(factorial(rank) / factorial(rank - own_rank), |weight, repeat| weight / repeat);
            let mut coefficient = value(ring, Object::Component(tensor, indices.clone())).scaled(&weight);
            // A step of 1 in τⱼ goes 1/sin γⱼ along edge j.
            for &index in indices.iter().filter(|&&index| shape.oblique && index >= shape.along) {
                coefficient = &coefficient * &value(ring, Object::Sine(index - shape.along)).inverse();
            }
            terms.push((indices.into_iter().collect(), coefficient));
        }
    }
    Taylor::taylor(ring, terms, top)
}

fn factorial(n: usize) -> RBig {
    (1..=n).fold(RBig::ONE, |product, k| product * RBig::from(k))
}

/// Multiplies the terms of each degree by a fraction.
fn weighted(series: &Taylor, weight: impl Fn(i64) -> (i64, i64)) -> Taylor {
    let mut series = series.clone();
    for (degree, terms) in (0..).zip(&mut series.grades) {
        match weight(degree) {
            (0, _) | (_, 0) => terms.clear(),
            (top, bottom) => terms
                .iter_mut()
                .for_each(|term| term.1 = term.1.clone().scaled(&(RBig::from(top) / RBig::from(bottom)))),
        }
    }
    series
}

/// The displacement that an acceleration causes.
fn integrated(acceleration: &Taylor) -> Taylor {
    weighted(acceleration, |n| (1, n * (n - 1)))
}

fn inner(ring: &mut Quantities, x: &[Taylor], y: &[Taylor], top: usize) -> Taylor {
    Taylor::dot(ring, &x.iter().zip(y).collect::<Vec<_>>(), top)
}

/// The slopes of `f` along a path in so many variables.
fn gradient(ring: &mut Quantities, f: &Taylor, path: &mut Substitution<Polynomial>, m: usize) -> Vec<Taylor> {
    let slope = |i| {
        let slope = f.derivative(ring, i);
        path.apply(ring, slope.terms())
    };
    (0..m).map(slope).collect()
}

struct Geodesics<'a> {
    along: usize,
    correlation: &'a Matrix<Polynomial>,
}

impl Geodesics<'_> {
    fn variables(&self, ring: &mut Quantities, top: usize) -> Vec<Taylor> {
        (0..self.along + self.correlation.len()).map(|i| Taylor::variable(ring, i, top)).collect()
    }

    /// Applies the inverse metric at the origin, which is I ⊕ R.
    fn raised(&self, ring: &mut Quantities, covector: Vec<Taylor>) -> Vec<Taylor> {
        let (along, across) = covector.split_at(self.along);
        let combined = |row: &Vec<_>| Taylor::combination(ring, row.iter().zip(across), across[0].top());
        along.iter().cloned().chain(self.correlation.iter().map(combined)).collect()
    }

    /// Minus the t components of the normal vector whose f component is `normal`.
    fn tilt(&self, ring: &mut Quantities, slopes: &[Taylor], normal: &Taylor) -> Vec<Taylor> {
        let covector = slopes.iter().map(|slope| normal.mul(ring, slope)).collect();
        self.raised(ring, covector)
    }

    /// The graph f and the geodesics t(v) of a support whose curvature is `curvature` in a normal
    /// frame that is parallel along each geodesic.
    fn support(&self, ring: &mut Quantities, curvature: &Taylor) -> (Taylor, Vec<Taylor>) {
        let top = curvature.top();
        let starts: Vec<Taylor> =
            (2..=top).map(|rank| curvature.filtered(|monomial| monomial.degree() == rank)).collect();
        let (straight, mut transported) = (self.variables(ring, top), starts.clone());
        let (mut f, mut path) = (integrated(curvature), straight.clone());
        // Each pass makes two more degrees right.
        for _ in 1..top / 2 {
            let slopes = gradient(ring, &f, &mut Substitution::new(path, top), straight.len());
            let mut acceleration = Taylor::zero(top);
            for ((vector, start), rank) in transported.iter_mut().zip(&starts).zip(2..) {
                // A parallel normal vector changes only in directions that are tangent.
                let turn: Vec<_> =
                    self.tilt(ring, &slopes, vector).iter().map(|x| weighted(x, |n| (n - rank, 1))).collect();
                let change = weighted(&inner(ring, &slopes, &turn, top), |n| (1, n - rank));
                *vector = start.sub(ring, &change);
                acceleration = acceleration.add(ring, vector);
            }
            let tilt = self.tilt(ring, &slopes, &acceleration);
            path = straight.iter().zip(&tilt).map(|(v, tilt)| v.sub(ring, &integrated(tilt))).collect();
            f = Substitution::new(path.clone(), top).invert(ring, &integrated(&acceleration));
        }
        (f, path)
    }

    /// The graph g of a face with this curvature inside the graph of f.
    fn face(&self, ring: &mut Quantities, f: &Taylor, face: usize, curvature: &Taylor) -> Taylor {
        let (top, own) = (curvature.top(), self.along + face);
        if curvature.terms().chain(f.terms()).next().is_none() {
            return Taylor::zero(top);
        }
        let mut straight = self.variables(ring, top);
        straight[own] = Taylor::zero(top);
        let (mut g, mut path) = (Taylor::zero(top), straight.clone());
        let mut conormal_vector = vec![Taylor::zero(top); path.len()];
        for degree in 2..=top {
            let mut on_path = Substitution::new(path, degree);
            let slopes = gradient(ring, f, &mut on_path, straight.len());
            let bend = weighted(&on_path.apply(ring, f.terms()), |n| (n * (n - 1), 1));
            // The conormal d(τ − g), and the vector that the support's metric makes of it.
            let mut conormal = gradient(ring, &weighted(&g, |_| (-1, 1)), &mut on_path, straight.len());
            conormal[own] = Taylor::one(ring, degree);
            let raised = self.raised(ring, conormal.clone());
            let rise = inner(ring, &slopes, &conormal_vector, degree);
            let correction = self.tilt(ring, &slopes, &rise);
            conormal_vector = raised.iter().zip(&correction).map(|(x, y)| x.sub(ring, y)).collect();
            let log_square = inner(ring, &conormal, &conormal_vector, degree - 2).log(ring);
            let inverse_length = weighted(&log_square, |_| (-1, 2)).exp(ring);
            let push = curvature.resized(degree).mul(ring, &inverse_length);

            let tilt = self.tilt(ring, &slopes, &bend);
            let step = |i: usize| {
                let acceleration = push.mul(ring, &raised[i]).sub(ring, &tilt[i]);
                straight[i].add(ring, &integrated(&acceleration))
            };
            path = (0..straight.len()).map(step).collect();
            g = Substitution::new(path.clone(), degree).invert(ring, &path[own].resized(degree));
        }
        g
    }
}

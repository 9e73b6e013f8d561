//! The density at oblique corners, as polynomials in the cone moments I_q.

use dashu_ratio::RBig;

use super::model::{ObjectValues, local_model};
use super::{Quantities, Quantity};
use crate::algebra::exact::Polynomial;
use crate::algebra::matrix::inner;
use crate::algebra::term::lowered;
use crate::algebra::{Monomial, Ring};
use crate::expansion::weight_across;
use crate::formula::Field;
use crate::formula::objects::Shape;

/// Cₙ/C₀, through second order in the offset along the stratum.
pub fn ratios(
    ring: &mut Quantities,
    shape: Shape,
    order: usize,
    value: &mut ObjectValues,
) -> Vec<Polynomial> {
    let model = local_model(ring, shape, order, value);
    let along: Vec<_> = (0..shape.along).map(|i| ring.polynomial(Quantity::AlongOffset(i))).collect();
    let normal = ring.normal_offset(shape);
    let weight = weight_across(ring, &model, &normal, &along, order);
    let mut ratios = Vec::new();
    for terms in &weight.grades {
        let moments: Vec<_> =
            terms.iter().map(|(monomial, _)| relative_moment(ring, shape, monomial)).collect();
        let sum = ring.dot(&terms.iter().map(|term| &term.1).zip(&moments).collect::<Vec<_>>());
        let is_along = |variable| matches!(ring[variable], Quantity::AlongOffset(_));
        let kept = sum.terms().filter(|term| term.0.partition(is_along).0.degree() <= 2);
        ratios.push(kept.map(|term| (term.0.clone(), term.1)).collect());
    }
    ratios
}

/// E[τ^α D^β Θ]/I₀, by D e_q = e_(q−1) and τ e_q = (q + 1) e_(q+1).
fn relative_moment(ring: &mut Quantities, shape: Shape, monomial: &Monomial) -> Polynomial {
    let (mut q, mut multiple) = (Vec::new(), RBig::ONE);
    for face in 0..shape.faces {
        let [raised, lowered] =
            [shape.along, shape.dimension()].map(|first| monomial.power(first + face) as i32);
        multiple = (1..=raised).fold(multiple, |product, step| product * RBig::from(step - lowered));
        q.push(raised - lowered);
    }
    let mass = ring.polynomial(Quantity::Moment(vec![0; shape.faces]));
    (&ring.polynomial(Quantity::Moment(q)) * &mass.inverse()).scaled(&multiple)
}

/// S₀ or H₀, contracted with the probe.
pub fn leading_form(ring: &mut Quantities, shape: Shape, field: Field) -> Polynomial {
    let probe = ring.probe(shape);
    let (on_faces, on_normals) = probe[shape.along..].split_at(shape.faces);
    let mass = ring.polynomial(Quantity::Moment(vec![0; shape.faces]));
    let offset = ring.normal_offset(shape);
    let score =
        &(&derivative_across(ring, on_faces, &mass) * &mass.inverse()) - &inner(ring, on_normals, &offset);
    if field == Field::Score {
        return score;
    }
    &derivative_across(ring, on_faces, &score) + &ring.normal_derivative(shape, &score)
}

/// The derivative in the distances to the faces, along a direction with these `components`.
fn derivative_across(ring: &mut Quantities, components: &[Polynomial], x: &Polynomial) -> Polynomial {
    let mut terms = Vec::new();
    for (face, component) in components.iter().enumerate() {
        let slope = ring.derive(x, |quantity| match quantity {
            Quantity::Moment(q) => Some(Quantity::Moment(lowered(q, face))),
            _ => None,
        });
        terms.push(&slope * component);
    }
    terms.into_iter().sum()
}

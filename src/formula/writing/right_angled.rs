//! Faces at right angles, or none, where every coefficient is written out.

use super::common::{define, leading};
use super::vocabulary::{Vocabulary, object_value};
use crate::algebra::exact::Polynomial;
use crate::algebra::term::{Symbol, Term};
use crate::formula::derivation::invariants::{self, in_invariants};
use crate::formula::derivation::right_angled::{OneOrder, coefficients, tweedie_term};
use crate::formula::derivation::{Pattern, Quantities, Quantity};
use crate::formula::limits::{Cost, Obstacle};
use crate::formula::objects::{Object, Shape, Tensor};
use crate::formula::{Entry, Field, Request, Topic};

pub fn fields(vocabulary: &mut Vocabulary, request: &Request) -> Result<Vec<(Field, Vec<Symbol>)>, Obstacle> {
    let fields = request.distinct_fields();
    let (polynomials, _) = polynomials(vocabulary, request)?;
    let mut written: Vec<(Field, Vec<Symbol>)> = Vec::new();
    for (&field, polynomials) in fields.iter().zip(polynomials) {
        let is_same = |other: Field| {
            matches!((field, other), (Field::Denoiser, Field::Score) | (Field::Covariance, Field::Hessian))
        };
        let same = written.iter().find(|other| is_same(other.0)).map(|other| other.1.clone());
        let coefficient = |(n, polynomial): (usize, &Polynomial)| {
            let value = match (field, n, &same) {
                (Field::Density | Field::LogDensity, 0, _) => leading(vocabulary, field),
                (Field::Density, ..) => with_laplacian(vocabulary, polynomial),
                (_, 1.., Some(same)) => same[n].into(),
                _ => vocabulary.arrange(polynomial),
            };
            define(vocabulary, field, n, value)
        };
        written.push((field, polynomials.iter().enumerate().map(coefficient).collect()));
    }
    Ok(written)
}

/// Each field's coefficients: in invariants for as many orders as that serves, and then in components.
pub fn polynomials(
    vocabulary: &mut Vocabulary,
    request: &Request,
) -> Result<(Vec<Vec<Polynomial>>, Cost), Obstacle> {
    let Vocabulary { support, ring, shape, .. } = vocabulary;
    let (shape, order, fields) = (*shape, request.order, request.distinct_fields());
    let mut orders: Vec<Vec<Polynomial>> = Vec::new();
    let of_fields = |ring: &mut Quantities, all: &OneOrder, n| {
        fields.iter().map(|&field| all.field(ring, field, n)).collect::<Vec<_>>()
    };
    if shape.along >= 2 && !shape.principal {
        let top = order.min(invariants::MAX_ORDER);
        let along = invariants::generic_dimension(top);
        let generic = Shape { along, ambient: shape.ambient + along - shape.along, ..shape };
        let mut value = |ring: &mut Quantities, object: Object| {
            let Object::Component(tensor, indices) = &object else { return Polynomial::default() };
            // With no frame to tell them apart, the first of a family speaks for all.
            let count = if support.ambient_tensors().is_some() { 1 } else { usize::MAX };
            let vanishes =
                invariants::family(*tensor, indices, along, shape.along).take(count).all(|member| {
                    let term = support.object(&member);
                    support.short_value(&term).is_some_and(|value| value.is_zero())
                });
            if vanishes { Polynomial::default() } else { ring.polynomial(Quantity::Object(object)) }
        };
        for (n, all) in coefficients(ring, generic, top, &mut value).iter().enumerate() {
            let in_components = of_fields(ring, all, n);
            orders.push(in_components.iter().map(|x| in_invariants(ring, x, along, shape.along)).collect());
        }
    }
    if orders.len() <= order {
        let all = coefficients(ring, shape, order, &mut |ring, object| object_value(*support, ring, object));
        for (n, all) in all.iter().enumerate().skip(orders.len()) {
            orders.push(of_fields(ring, all, n));
        }
    }
    for (&field, leading) in fields.iter().zip(&mut orders[0]) {
        *leading = &*leading + &tweedie_term(ring, shape, field);
    }
    ring.remaining.ok_or(Obstacle::TooLong)?;
    let by_field: Vec<Vec<Polynomial>> = (0..fields.len())
        .map(|field| orders.iter().map(|all| vocabulary.shortened(&all[field])).collect())
        .collect();
    let terms = by_field.iter().flatten().map(Polynomial::size).sum();
    Ok((by_field, Cost::of(vocabulary.ring.remaining, terms, request.length)?))
}

/// Writes Δρ/ρ for Δℓ + ‖∇ℓ‖², where that is shorter.
fn with_laplacian(vocabulary: &mut Vocabulary, x: &Polynomial) -> Term {
    let second = Pattern(vec![Quantity::component(Tensor::LogDensity, &[0, 0])]);
    let first = Pattern(vec![Quantity::component(Tensor::LogDensity, &[0]); 2]);
    let (ring, shape) = (&mut vocabulary.ring, vocabulary.shape);
    let [laplacian, square] = [second, first].map(|pattern| match shape.along {
        1 => pattern.components(ring, 1),
        _ => ring.polynomial(Quantity::Invariant(pattern)),
    });
    let (variables, square) = (laplacian.variables(), vocabulary.shortened(&square));
    if shape.faces > 0 || x.variables().is_disjoint(&variables) {
        return vocabulary.arrange(x);
    }
    let density = vocabulary.support.object(&Object::Density);
    let value = density * vocabulary.plain(&(&laplacian + &square));
    let (name, words) = match shape.along {
        1 => ("ρ''", "Primes on $ρ$ are derivatives in arc length."),
        _ => ("Δρ", "$Δ$ is the Laplacian of the support."),
    };
    let symbol = vocabulary.define(Entry::new(name, Topic::Density, words).with(value));
    let ratio = match vocabulary.support.short_value(&symbol) {
        Some(value) if value.is_zero() => Polynomial::default(),
        _ => {
            &vocabulary.ring.polynomial(Quantity::Laplacian(symbol))
                * &vocabulary.ring.polynomial(Quantity::Object(Object::Density)).inverse()
        }
    };
    let other = x.replace(
        |variable| variables.contains(&variable),
        |power| (&ratio - &square).pow(power.degree().unsigned_abs()),
    );
    vocabulary.arrange(if other.size() < x.size() { &other } else { x })
}

//! Oblique corners, where multiplying out would explode.
//!
//! Cₙ/C₀ is written in the cone moments I_q. Lₙ follows by recursion, and Sₙ and Hₙ are its
//! derivatives in the offset, since ∂I_q/∂bⱼ is again a moment.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::common::{define, leading};
use super::vocabulary::{Vocabulary, object_value};
use crate::algebra::exact::Polynomial;
use crate::algebra::term::{Symbol, Term};
use crate::formula::derivation::Quantity;
use crate::formula::derivation::oblique::{self, leading_form};
use crate::formula::document::partial;
use crate::formula::limits::{Cost, Obstacle};
use crate::formula::objects::Object;
use crate::formula::{Entry, Field, OPERAND, Request, Role, Topic};

pub fn fields(vocabulary: &mut Vocabulary, request: &Request) -> Result<Vec<(Field, Vec<Symbol>)>, Obstacle> {
    let (ratios, _) = ratios(vocabulary, request)?;
    let [gradient, hessian] = operators(vocabulary, &ratios);
    let (offset, identity) = (vocabulary.offset(), vocabulary.shape.identity(vocabulary.support.glossary()));
    // Indexed by field and then by order. Only those that are asked for, or used, are printed.
    let mut all: [Vec<Symbol>; 7] = Default::default();
    for (n, ratio) in ratios.iter().enumerate() {
        for field in Field::ALL {
            let known = |field: Field, n: usize| Term::from(all[field as usize][n]);
            let value = match (field, n) {
                (Field::Density | Field::LogDensity, 0) => leading(vocabulary, field),
                (Field::Score | Field::Hessian, 0) => {
                    let form = leading_form(&mut vocabulary.ring, vocabulary.shape, field);
                    vocabulary.arrange(&form)
                }
                (Field::Density, _) => vocabulary.arrange(ratio),
                (Field::LogDensity, _) => {
                    let earlier = |k: usize| {
                        known(Field::LogDensity, k)
                            * known(Field::Density, n - k)
                            * Term::fraction(-(k as i64), n as i64)
                    };
                    known(Field::Density, n) + Term::sum((1..n).map(earlier))
                }
                (Field::Score, _) => known(Field::LogDensity, n).along(gradient),
                (Field::Hessian, _) => known(Field::LogDensity, n).along(hessian),
                (Field::ScoreRate, _) => {
                    Term::number(n as i64 - 1) * known(Field::Score, n)
                        - known(Field::Hessian, n).act(&offset)
                }
                (Field::Denoiser, 0) => offset.clone() + known(Field::Score, 0),
                (Field::Denoiser, _) => known(Field::Score, n),
                (Field::Covariance, 0) => identity.clone() + known(Field::Hessian, 0),
                (Field::Covariance, _) => known(Field::Hessian, n),
            };
            all[field as usize].push(define(vocabulary, field, n, value));
        }
    }
    Ok(request.distinct_fields().into_iter().map(|field| (field, all[field as usize].clone())).collect())
}

/// Cₙ/C₀, with short values put in.
pub fn ratios(vocabulary: &mut Vocabulary, request: &Request) -> Result<(Vec<Polynomial>, Cost), Obstacle> {
    let Vocabulary { support, ring, shape, .. } = vocabulary;
    let ratios = oblique::ratios(ring, *shape, request.order, &mut |ring, object| {
        object_value(*support, ring, object)
    });
    ring.remaining.ok_or(Obstacle::TooLong)?;
    let ratios: Vec<Polynomial> = ratios.iter().map(|ratio| vocabulary.shortened(ratio)).collect();
    // Each term is differentiated for the other fields, and so counts four times.
    let terms = 4 * ratios.iter().map(Polynomial::size).sum::<usize>();
    Ok((ratios, Cost::of(vocabulary.ring.remaining, terms, request.length)?))
}

/// The gradient and the Hessian in the offset.
fn operators(vocabulary: &mut Vocabulary, ratios: &[Polynomial]) -> [Symbol; 2] {
    let used: BTreeSet<_> =
        ratios.iter().flat_map(Polynomial::variables).map(|v| vocabulary.ring[v].clone()).collect();
    let faces = (0..vocabulary.shape.faces).map(Quantity::Offset);
    let mut partials = Vec::new();
    for variable in faces.chain(used) {
        let direction = match &variable {
            Quantity::Offset(face) => Quantity::Object(Object::Inward(*face)),
            Quantity::AlongOffset(i) => Quantity::Object(Object::Tangent(*i)),
            Quantity::NormalOffset => Quantity::Object(Object::Normal),
            Quantity::Inner(pair) if pair[0] == Quantity::NormalOffset => pair[1].clone(),
            _ => continue,
        };
        partials.extend(
            vocabulary.term(&variable).as_symbol().map(|symbol| (vocabulary.term(&direction), symbol)),
        );
    }
    let first =
        Term::sum(partials.iter().map(|(direction, variable)| direction.clone() * partial(*variable)));
    let pairs = partials.iter().cartesian_product(&partials);
    let second = Term::sum(pairs.map(|(x, y)| x.0.outer(&y.0) * Term::from(OPERAND).along(x.1).along(y.1)));
    let words = "$∇_{w}$ is the gradient in the offset, and $∇_{w}²$ the Hessian. Each derivative lowers an \
        index of a cone moment.";
    let operator =
        |name: &str, value| Entry::new(name, Topic::Recursion, words).with(value).role(Role::Operator);
    [operator("∇_{w}", first), operator("∇_{w}²", second).evident()]
        .map(|entry| vocabulary.support.glossary().add(entry))
}

//! Oblique corners, where multiplying out would explode.
//!
//! Cₙ/C₀ is written in the cone moments I_q. Lₙ follows by recursion, and Sₙ and Hₙ are its
//! derivatives in the offset, since ∂I_q/∂bⱼ is again a moment.

use std::collections::BTreeSet;

use dashu_ratio::RBig;

use super::coefficients::{normal_derivative, normal_offset, probe};
use super::glossary::{Entry, OPERAND, Role, Topic, partial};
use super::model::{correlation, local_model};
use super::quantity::{Quantities, Quantity};
use super::section::{Cost, Obstacle, define, leading};
use super::shape::{Object, Shape};
use super::vocabulary::{Vocabulary, object_value};
use super::{Field, Request};
use crate::algebra::exact::{Node, Polynomial, Symbol, Term};
use crate::algebra::matrix::inner;
use crate::algebra::{Monomial, Ring};
use crate::expansion::weight_across;

const MOMENTS: &str = "$I_{q} = 𝔼 ∏_{j} ψ_{q_{j}}(τ_{j})$ are the cone moments, where $τ$ is normal with \
    mean $b$, and covariances $⟨n_{i}, n_{j}⟩$. For $i ≥ 0$, $ψ_{i}(τ)$ is $τ^{i}/i!$ where $τ > 0$ and \
    zero elsewhere. Always $ψ_{i−1} = ψ_{i}'$, so $ψ_{−1}$ is Dirac's delta. Thus $I_{0}$ is the \
    probability of the orthant, an index $−1$ gives the normal density on that face times the \
    probability of the other faces given it, and $∂I_{q}/∂b_{j} = I_{q−1_{j}}$. All moments follow from \
    those through $(q_{j} + 1) I_{q+1_{j}} = b_{j} I_{q} + ∑_{i} ⟨n_{i}, n_{j}⟩ I_{q−1_{i}}$.";

pub fn fields(
    vocabulary: &mut Vocabulary,
    fields: &[Field],
    request: &Request,
) -> Result<Vec<(Field, Vec<Symbol>)>, Obstacle> {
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
    Ok(fields.iter().map(|&field| (field, all[field as usize].clone())).collect())
}

/// Cₙ/C₀, through second order in the offset along the stratum.
pub fn ratios(vocabulary: &mut Vocabulary, request: &Request) -> Result<(Vec<Polynomial>, Cost), Obstacle> {
    let Vocabulary { support, ring, shape, .. } = vocabulary;
    let (shape, order) = (*shape, request.order);
    let model = local_model(ring, shape, order, &mut |ring, object| object_value(*support, ring, object));
    let along: Vec<_> = (0..shape.along).map(|i| ring.polynomial(Quantity::AlongOffset(i))).collect();
    let normal = normal_offset(ring, shape);
    let weight = weight_across(ring, &model, &normal, &along, order);
    let mut ratios = Vec::new();
    for terms in &weight.grades {
        let moments: Vec<_> =
            terms.iter().map(|(monomial, _)| relative_moment(ring, shape, monomial)).collect();
        let sum = ring.dot(&terms.iter().map(|term| &term.1).zip(&moments).collect::<Vec<_>>());
        let is_along = |variable| matches!(ring[variable], Quantity::AlongOffset(_));
        ratios.push(
            sum.terms()
                .filter(|term| term.0.partition(is_along).0.degree() <= 2)
                .map(|term| (term.0.clone(), term.1))
                .collect(),
        );
    }
    ring.remaining().ok_or(Obstacle::TooLong)?;
    let ratios: Vec<Polynomial> = ratios.iter().map(|ratio| vocabulary.shortened(ratio)).collect();
    // Each term is differentiated for the other fields, and so counts four times.
    let terms = 4 * ratios.iter().map(Polynomial::size).sum::<usize>();
    Ok((ratios, Cost::of(&vocabulary.ring, terms, request.length)?))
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
fn leading_form(ring: &mut Quantities, shape: Shape, field: Field) -> Polynomial {
    let probe = probe(ring, shape);
    let across = |ring: &mut Quantities, x: &Polynomial| {
        let one_face = |face: usize| {
            let slope = ring.derive(x, |quantity| match quantity {
                Quantity::Moment(q) => vec![Quantity::Moment(lowered(q, face))],
                _ => Vec::new(),
            });
            &slope * &probe[shape.along + face]
        };
        (0..shape.faces).map(one_face).sum::<Polynomial>()
    };
    let mass = ring.polynomial(Quantity::Moment(vec![0; shape.faces]));
    let offset = normal_offset(ring, shape);
    let score =
        &(&across(ring, &mass) * &mass.inverse()) - &inner(ring, &probe[shape.dimension()..], &offset);
    if field == Field::Score {
        score
    } else {
        &across(ring, &score) + &normal_derivative(ring, shape, &score)
    }
}

/// q − 1ⱼ.
pub fn lowered(q: &[i32], face: usize) -> Vec<i32> {
    q.iter().enumerate().map(|(j, q)| q - i32::from(j == face)).collect()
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
    let pairs = partials.iter().flat_map(|x| partials.iter().map(move |y| (x, y)));
    let second = Term::sum(pairs.map(|(x, y)| x.0.outer(&y.0) * Term::from(OPERAND).along(x.1).along(y.1)));
    let words = "$∇_{w}$ is the gradient in the offset, and $∇_{w}²$ the Hessian. Each derivative lowers an \
        index of a cone moment.";
    let operator =
        |name: &str, value| Entry::new(name, Topic::Recursion, words).with(value).role(Role::Operator);
    [operator("∇_{w}", first), operator("∇_{w}²", second).evident()]
        .map(|entry| vocabulary.support.glossary().add(entry))
}

pub fn along_offset(vocabulary: &mut Vocabulary, index: usize) -> Term {
    let words = "The offset along the stratum is kept to second order, and set to zero once the derivatives \
        are taken.";
    let name = format!("a{}", vocabulary.shape.subscript(&[index]));
    vocabulary.define(Entry::new(name, Topic::Offset, words).with(Term::number(0)).role(Role::Variable))
}

pub fn moment(vocabulary: &mut Vocabulary, q: &[i32]) -> Term {
    let Vocabulary { support, ring, shape, .. } = vocabulary;
    let rows = correlation(ring, *shape, &mut |ring, object| object_value(*support, ring, object));
    let mut table =
        vec![Term::vector((0..rows.len()).map(|face| vocabulary.term(&Quantity::Offset(face))).collect())];
    table.extend(
        rows.iter().map(|row| Term::vector(row.iter().map(|entry| vocabulary.plain(entry)).collect())),
    );
    let entry = Entry::new("I", Topic::Layer, MOMENTS).with(Term::vector(table)).role(Role::Cone).evident();
    Node::Moment(vocabulary.support.glossary().add(entry), q.to_vec()).into()
}

//! The coefficients of one stratum, from polynomials to entries of its glossary.

use std::fmt;

use dashu_ratio::RBig;

use super::coefficients::{Coefficients, coefficients, probe};
use super::glossary::{Entry, Topic};
use super::invariants::{self, Pattern};
use super::quantity::{Quantities, Quantity};
use super::shape::{Object, Shape, Support, Tensor};
use super::vocabulary::{Vocabulary, object_value};
use super::{Field, Length, Request, oblique};
use crate::algebra::exact::{Gaussian, Node, Polynomial, Symbol, Term};
use crate::algebra::matrix::inner;
use crate::spec::Function;
use crate::{Error, ErrorKind, Remedy};

/// Why a stratum has no formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    TooLong,
    /// The density is zero or infinite.
    Density,
    Singular,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLong => "they would be too long to read",
            Self::Density => "the density is zero or infinite there, or 0/0 as it is written",
            Self::Singular => "the chart or the density is not smooth there",
        })
    }
}

impl Obstacle {
    /// The refusal, which starts with `subject`.
    pub fn error(self, subject: &str) -> Error {
        let message = format!("{subject}: {self}");
        match self {
            Self::TooLong => ErrorKind::Limit.error(message).with(Remedy::LowerOrder),
            Self::Density | Self::Singular => ErrorKind::NoExpansion.error(message),
        }
    }
}

impl Length {
    /// The most products of terms that finding the coefficients may take.
    fn work(self) -> usize {
        if self == Self::Full { 30_000_000 } else { 1_500_000 }
    }

    /// The most terms that the coefficients may have together, multiplied out.
    fn terms(self) -> usize {
        if self == Self::Full { 200_000 } else { 6_000 }
    }
}

/// What a derivation has taken.
pub struct Cost {
    work: usize,
    terms: usize,
}

impl Cost {
    /// The cost of coefficients with so many `terms`, unless that is past a limit.
    pub(super) fn of(ring: &Quantities, terms: usize, length: Length) -> Result<Self, Obstacle> {
        let remaining = ring.remaining().filter(|_| terms <= length.terms()).ok_or(Obstacle::TooLong)?;
        Ok(Self { work: length.work() - remaining, terms })
    }

    /// The work and the terms, as shares of their limits.
    pub fn shares(&self, length: Length) -> [f64; 2] {
        [self.work as f64 / length.work() as f64, self.terms as f64 / length.terms() as f64]
    }
}

/// The cost of [`fields`], without arranging them for print.
pub fn cost(support: &mut dyn Support, general: bool, request: &Request) -> Result<Cost, Obstacle> {
    let mut vocabulary = Vocabulary::new(support, general, request.length.work());
    if vocabulary.shape.oblique {
        return Ok(oblique::ratios(&mut vocabulary, request)?.1);
    }
    Ok(polynomials(&mut vocabulary, &request.distinct_fields(), request)?.1)
}

/// Adds the coefficients to the support's glossary. Those of a `general` support leave sums over
/// the frame to the summation convention.
pub fn fields(
    support: &mut dyn Support,
    general: bool,
    request: &Request,
) -> Result<Vec<(Field, Vec<Symbol>)>, Obstacle> {
    let mut vocabulary = Vocabulary::new(support, general, request.length.work());
    let fields = request.distinct_fields();
    if vocabulary.shape.oblique {
        return oblique::fields(&mut vocabulary, &fields, request);
    }
    let (polynomials, _) = polynomials(&mut vocabulary, &fields, request)?;
    let mut written: Vec<(Field, Vec<Symbol>)> = Vec::new();
    for (&field, polynomials) in fields.iter().zip(polynomials) {
        let same = match field {
            Field::Denoiser => Some(Field::Score),
            Field::Covariance => Some(Field::Hessian),
            _ => None,
        };
        let same = written.iter().find(|other| Some(other.0) == same).map(|other| other.1.clone());
        let coefficient = |(n, polynomial): (usize, &Polynomial)| {
            let value = match (field, n, &same) {
                (Field::Density | Field::LogDensity, 0, _) => leading(&mut vocabulary, field),
                (Field::Density, ..) => with_laplacian(&mut vocabulary, polynomial),
                (_, 1.., Some(same)) => same[n].into(),
                _ => vocabulary.arrange(polynomial),
            };
            define(&mut vocabulary, field, n, value)
        };
        written.push((field, polynomials.iter().enumerate().map(coefficient).collect()));
    }
    Ok(written)
}

pub fn define(vocabulary: &mut Vocabulary, field: Field, n: usize, value: Term) -> Symbol {
    let rank = if vocabulary.shape.ambient == 1 { 0 } else { field.rank() };
    let entry =
        Entry::new(field.coefficient_name(n), Topic::Field, "Coefficients of other fields enter too.");
    vocabulary.support.glossary().add(Entry { rank, ..entry.with(value) })
}

/// Each field's coefficients: in invariants for as many orders as that serves, and then in components.
fn polynomials(
    vocabulary: &mut Vocabulary,
    fields: &[Field],
    request: &Request,
) -> Result<(Vec<Vec<Polynomial>>, Cost), Obstacle> {
    let Vocabulary { support, ring, shape, .. } = vocabulary;
    let (shape, order) = (*shape, request.order);
    let mut orders: Vec<Vec<Polynomial>> = Vec::new();
    let of_fields = |ring: &mut Quantities, all: &Coefficients, n| {
        fields.iter().map(|&field| all.field(ring, field, n)).collect::<Vec<_>>()
    };
    if shape.along >= 2 && !shape.principal {
        let top = order.min(invariants::MAX_ORDER);
        let along = invariants::generic_dimension(top);
        let generic = Shape { along, ambient: shape.ambient + along - shape.along, ..shape };
        let mut value = |ring: &mut Quantities, object: Object| {
            let Object::Component(tensor, indices) = &object else { return Polynomial::default() };
            let vanishes = invariants::family(*tensor, indices, along, shape.along).iter().all(|member| {
                let term = support.object(member);
                support.short_value(&term).is_some_and(|value| value.is_zero())
            });
            if vanishes { Polynomial::default() } else { ring.polynomial(Quantity::Object(object)) }
        };
        for (n, all) in coefficients(ring, generic, top, &mut value).iter().enumerate() {
            let in_components = of_fields(ring, all, n);
            orders.push(
                in_components
                    .iter()
                    .map(|x| invariants::in_invariants(ring, x, along, shape.along))
                    .collect(),
            );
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
    ring.remaining().ok_or(Obstacle::TooLong)?;
    let by_field: Vec<Vec<Polynomial>> = (0..fields.len())
        .map(|field| orders.iter().map(|all| vocabulary.shortened(&all[field])).collect())
        .collect();
    let terms = by_field.iter().flatten().map(Polynomial::size).sum();
    Ok((by_field, Cost::of(&vocabulary.ring, terms, request.length)?))
}

/// What the denoiser adds to S₀, and the covariance to H₀: w and the identity.
fn tweedie_term(ring: &mut Quantities, shape: Shape, field: Field) -> Polynomial {
    let probe = probe(ring, shape);
    let (along, across) = probe.split_at(shape.along);
    match field {
        Field::Denoiser => {
            let offsets = (0..shape.faces).map(Quantity::Offset).chain([Quantity::NormalOffset]);
            let offsets: Vec<_> = offsets.map(|offset| ring.polynomial(offset)).collect();
            inner(ring, across, &offsets)
        }
        Field::Covariance if along.len() < 2 => inner(ring, &probe, &probe),
        Field::Covariance => {
            &ring.polynomial(Quantity::Invariant(Pattern::projector())) + &inner(ring, across, across)
        }
        _ => Polynomial::default(),
    }
}

fn density(vocabulary: &mut Vocabulary) -> Term {
    let density = vocabulary.support.object(&Object::Density);
    vocabulary.support.short_value(&density).filter(|value| value.as_number().is_some()).unwrap_or(density)
}

/// C₀ or L₀.
pub fn leading(vocabulary: &mut Vocabulary, field: Field) -> Term {
    let shape = vocabulary.shape;
    let mut factors = vec![density(vocabulary)];
    if shape.oblique {
        factors.push(vocabulary.term(&Quantity::Moment(vec![0; shape.faces])));
    }
    for face in (0..shape.faces).filter(|_| !shape.oblique) {
        factors.push(Node::Gaussian(Gaussian::Distribution, vocabulary.term(&Quantity::Offset(face))).into());
    }
    let square = match shape.codimension() {
        0 => Term::number(0),
        _ if shape.normal_vectors => {
            vocabulary.term(&Quantity::inner(Quantity::NormalOffset, Quantity::NormalOffset))
        }
        _ => vocabulary.term(&Quantity::NormalOffset).powi(2),
    };
    let (exponent, turn) = (square * Term::fraction(-1, 2), Term::number(2) * Node::Pi.into());
    let half_dimension = Term::fraction(shape.dimension() as i64, 2);
    if field == Field::Density {
        return turn.pow(&half_dimension) * Term::product(factors) * exponent.call(Function::Exp);
    }
    let logs = factors.iter().map(|factor| factor.call(Function::Log));
    half_dimension * turn.call(Function::Log) + Term::sum(logs) + exponent
}

/// Writes Δρ/ρ for Δℓ + ‖∇ℓ‖², where that is shorter.
fn with_laplacian(vocabulary: &mut Vocabulary, x: &Polynomial) -> Term {
    let component = |indices| Quantity::Object(Object::Component(Tensor::LogDensity, indices));
    let (second, first) = (Pattern(vec![component(vec![0, 0])]), Pattern(vec![component(vec![0]); 2]));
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
        Some(value) if value.is_zero() => Polynomial::constant(RBig::ZERO),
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

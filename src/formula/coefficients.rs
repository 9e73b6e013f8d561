//! The coefficients as polynomials in named quantities, where the faces are independent.

use dashu_ratio::RBig;

use super::Field;
use super::model::{Values, local_model};
use super::quantity::{Quantities, Quantity};
use super::shape::{Object, Shape};
use crate::algebra::ConePart;
use crate::algebra::exact::Polynomial;
use crate::algebra::matrix::inner;
use crate::expansion::{Basis, Cone, expand};

/// The coefficients of one order. Vectors and matrices are contracted with the probe.
#[derive(Clone)]
pub struct Coefficients {
    pub ratio: Polynomial,
    pub log: Polynomial,
    pub score: Polynomial,
    pub hessian: Polynomial,
}

/// The moments of independent half-lines, in a and λ.
struct HalfLines;

impl Cone<Quantities> for HalfLines {
    fn part(&mut self, ring: &mut Quantities, block: &[usize], part: ConePart) -> Polynomial {
        let (a, mills) =
            (ring.polynomial(Quantity::Offset(block[0])), ring.polynomial(Quantity::Mills(block[0], 0)));
        match part {
            ConePart::Multiplier(_) => -&a,
            ConePart::Moment { on: 0, powers } => {
                let first = (Polynomial::constant(1), &a + &mills);
                (1..=powers[0])
                    .fold(first, |(last, next), k| (next.clone(), &(&a * &next) + &last.scaled(&k.into())))
                    .0
            }
            ConePart::Moment { .. } => mills,
            _ => Polynomial::default(),
        }
    }
}

pub fn normal_offset(ring: &mut Quantities, shape: Shape) -> Vec<Polynomial> {
    (shape.codimension() > 0).then(|| ring.polynomial(Quantity::NormalOffset)).into_iter().collect()
}

/// The probe's components on the tangents, the faces' normals and the normal space.
pub fn probe(ring: &mut Quantities, shape: Shape) -> Vec<Polynomial> {
    let frame = (0..shape.along).map(Object::Tangent).chain((0..shape.faces).map(Object::Inward));
    let normal = if shape.normal_vectors { Quantity::Probe } else { Quantity::Object(Object::Normal) };
    let all = frame.map(Quantity::Object).chain((shape.codimension() > 0).then_some(normal));
    all.map(|quantity| ring.polynomial(quantity)).collect()
}

pub fn coefficients(
    ring: &mut Quantities,
    shape: Shape,
    order: usize,
    value: &mut Values,
) -> Vec<Coefficients> {
    let model = local_model(ring, shape, order, value);
    let (offset, probe) = (normal_offset(ring, shape), probe(ring, shape));
    let expansion = expand(ring, &model, &offset, &mut HalfLines, &Basis::Raw, order);
    let m = shape.dimension();
    let one_order = |n: usize| {
        let score = inner(ring, &probe, &expansion.score[n]);
        // The ring would contract the normal block of H to its trace, so that is found as ∂S/∂w.
        let rows: Vec<_> = expansion.hessian[n][..m]
            .iter()
            .map(|row| {
                let mixed = inner(ring, &probe[m..], &row[m..]).scaled(&RBig::from(2));
                &inner(ring, &probe[..m], row) + &mixed
            })
            .collect();
        let normal_score = inner(ring, &probe[m..], &expansion.score[n][m..]);
        let hessian = &inner(ring, &probe, &rows) + &normal_derivative(ring, shape, &normal_score);
        Coefficients { ratio: expansion.ratios[n].clone(), log: expansion.logs[n].clone(), score, hessian }
    };
    (0..=order).map(one_order).collect()
}

/// The derivative in the normal part of the offset, along the probe.
pub fn normal_derivative(ring: &mut Quantities, shape: Shape, x: &Polynomial) -> Polynomial {
    let probe = if shape.normal_vectors { Quantity::Probe } else { Quantity::Object(Object::Normal) };
    ring.derive(x, |quantity| {
        (*quantity == Quantity::NormalOffset).then(|| probe.clone()).into_iter().collect()
    })
}

impl Coefficients {
    /// Coefficient `n` of a field, for n ≥ 1 also of the denoiser and the covariance.
    pub fn field(&self, ring: &mut Quantities, field: Field, n: usize) -> Polynomial {
        match field {
            Field::Density => self.ratio.clone(),
            Field::LogDensity => self.log.clone(),
            Field::Score | Field::Denoiser => self.score.clone(),
            Field::Hessian | Field::Covariance => self.hessian.clone(),
            Field::ScoreRate => {
                // Ṡₙ = (n − 1)Sₙ − Hₙw, and the derivative of ⟨y, Hy⟩ along w is 2⟨y, Hw⟩.
                let twice = ring.derive(&self.hessian, |quantity| match quantity {
                    Quantity::Object(Object::Inward(face)) => vec![Quantity::Offset(*face)],
                    Quantity::Object(Object::Normal) | Quantity::Probe => vec![Quantity::NormalOffset],
                    _ => Vec::new(),
                });
                &self.score.clone().scaled(&RBig::from(n as i64 - 1))
                    - &twice.scaled(&(RBig::ONE / RBig::from(2)))
            }
        }
    }
}

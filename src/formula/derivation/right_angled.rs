//! The coefficients as polynomials in named quantities, where the faces are independent.

use dashu_ratio::RBig;

use super::model::{ObjectValues, local_model};
use super::{Pattern, Quantities, Quantity};
use crate::algebra::ConePart;
use crate::algebra::exact::Polynomial;
use crate::algebra::matrix::inner;
use crate::expansion::{Basis, Cone, expand};
use crate::formula::Field;
use crate::formula::objects::{Object, Shape};

/// The coefficients of one order. Vectors and matrices are contracted with the probe.
pub struct OneOrder {
    ratio: Polynomial,
    log: Polynomial,
    score: Polynomial,
    hessian: Polynomial,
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

pub fn coefficients(
    ring: &mut Quantities,
    shape: Shape,
    order: usize,
    value: &mut ObjectValues,
) -> Vec<OneOrder> {
    let model = local_model(ring, shape, order, value);
    let (offset, probe) = (ring.normal_offset(shape), ring.probe(shape));
    let expansion = expand(ring, &model, &offset, &mut HalfLines, &Basis::Raw, order);
    let m = shape.dimension();
    let one_order = |n: usize| {
        let score = inner(ring, &probe, &expansion.score[n]);
        // The ring would contract the normal block of H to its trace, so that is found as ∂S/∂w.
        let on_probe = |row: &Vec<Polynomial>| {
            let mixed = inner(ring, &probe[m..], &row[m..]).scaled(&RBig::from(2));
            &inner(ring, &probe[..m], row) + &mixed
        };
        let rows: Vec<_> = expansion.hessian[n][..m].iter().map(on_probe).collect();
        let normal_score = inner(ring, &probe[m..], &expansion.score[n][m..]);
        let hessian = &inner(ring, &probe, &rows) + &ring.normal_derivative(shape, &normal_score);
        OneOrder { ratio: expansion.ratios[n].clone(), log: expansion.logs[n].clone(), score, hessian }
    };
    (0..=order).map(one_order).collect()
}

impl OneOrder {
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
                    Quantity::Object(Object::Inward(face)) => Some(Quantity::Offset(*face)),
                    Quantity::Object(Object::Normal) | Quantity::Probe => Some(Quantity::NormalOffset),
                    _ => None,
                });
                &self.score.clone().scaled(&RBig::from(n as i64 - 1))
                    - &twice.scaled(&(RBig::ONE / RBig::from(2)))
            }
        }
    }
}

/// What the denoiser adds to S₀, and the covariance to H₀: w and the identity.
pub fn tweedie_term(ring: &mut Quantities, shape: Shape, field: Field) -> Polynomial {
    let probe = ring.probe(shape);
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

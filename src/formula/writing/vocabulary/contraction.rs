//! An invariant as a contraction of tensors of R^d, on a stratum that has no frame.

use super::Vocabulary;
use crate::algebra::exact::Polynomial;
use crate::algebra::term::{Contraction, Term};
use crate::formula::derivation::invariants::ACROSS;
use crate::formula::derivation::{Pattern, Quantity};
use crate::formula::objects::{Object, Tensor};

/// The operands so far, with their indices. A pattern's own come below `ACROSS`, and new ones from there on.
struct Product {
    operands: Vec<Term>,
    contraction: Contraction,
    last_index: usize,
    /// The pattern's indices that have been met once, and those that a face's curvature keeps along the stratum.
    open: Vec<usize>,
    along: Vec<usize>,
}

impl Product {
    fn new_index(&mut self) -> usize {
        self.last_index += 1;
        self.last_index
    }

    fn push(&mut self, operand: Term, indices: Vec<usize>) {
        self.operands.push(operand);
        self.contraction.indices.push(indices);
    }
}

impl Vocabulary<'_> {
    /// An invariant's short value, or a simpler one for it where a curvature is the same in all directions.
    pub(super) fn frameless_value(&mut self, pattern: &Pattern) -> Option<Polynomial> {
        for (place, factor) in pattern.0.iter().enumerate() {
            if let Quantity::Object(Object::Component(tensor, _)) = *factor
                && self.support.ambient_tensors()?.is_round(tensor)
            {
                let rest = match pattern.without_delta(place) {
                    Some(rest) => self.value(&Quantity::Invariant(rest)),
                    None => Polynomial::constant(self.shape.along),
                };
                return Some(&self.value(&Quantity::component(tensor, &[0, 0])) * &rest);
            }
        }
        let term = self.term(&Quantity::Invariant(pattern.clone()));
        self.short(&term)
    }

    /// The gradient of a trace, where Codazzi's equation makes a pattern that. It needs no third index.
    pub(super) fn gradient_of_trace(&mut self, pattern: &Pattern) -> Option<Term> {
        let tensor = match (self.shape.faces, self.shape.codimension()) {
            (1, 0) => Tensor::Face(0),
            (0, 1) if !self.shape.normal_vectors => Tensor::Support,
            _ => return None,
        };
        let factors = [Quantity::component(tensor, &[0, 1, 1]), Quantity::Object(Object::Tangent(0))];
        if *pattern != Pattern::canonical(&factors) {
            return None;
        }
        let trace = self.term(&Quantity::Invariant(Pattern(vec![Quantity::component(tensor, &[0, 0])])));
        Some(self.support.ambient_tensors()?.stratum_gradient(&trace))
    }

    pub(super) fn contraction(&mut self, pattern: &Pattern) -> Option<Term> {
        let contraction =
            Contraction { size: self.shape.ambient, indices: Vec::new(), free: Vec::new(), symmetric: 0 };
        let mut product = Product {
            operands: Vec::new(),
            contraction,
            last_index: ACROSS,
            open: Vec::new(),
            along: Vec::new(),
        };
        for factor in pattern.0.iter().filter(|_| self.shape.faces == 1) {
            if let Quantity::Object(Object::Component(Tensor::Face(_), indices)) = factor {
                product.along.extend(indices);
            }
        }
        for factor in &pattern.0 {
            match factor {
                Quantity::Inner(pair) => {
                    let shared = product.new_index();
                    self.multiply(&mut product, &pair[1], Some(shared))?;
                    self.multiply(&mut product, &pair[0], Some(shared))?;
                }
                _ => self.multiply(&mut product, factor, None)?,
            }
        }
        let Product { operands, mut contraction, .. } = product;
        contraction.symmetric = if pattern.is_asymmetric() { 2 } else { 0 };
        Some(contraction.of(operands))
    }

    /// Takes in one factor. One that is a normal vector has the index `value`.
    fn multiply(&mut self, product: &mut Product, factor: &Quantity, value: Option<usize>) -> Option<()> {
        match factor {
            Quantity::Probe => product.contraction.free.push(value?),
            Quantity::NormalOffset => product.push(self.offset(), vec![value?]),
            Quantity::Object(Object::Tangent(index)) => {
                let own = self.summed(product, *index)?;
                product.contraction.free.push(own.index);
                own.link.into_iter().for_each(|(operand, indices)| product.push(operand, indices));
            }
            Quantity::Object(Object::Component(tensor, indices)) => {
                let slots =
                    indices.iter().map(|&index| self.summed(product, index)).collect::<Option<Vec<_>>>()?;
                let whole = self.support.ambient_tensors()?.tensor(*tensor, indices.len());
                product.push(whole, slots.iter().map(|slot| slot.index).chain(value).collect());
                for (operand, indices) in slots.into_iter().flat_map(|slot| slot.link) {
                    product.push(operand, indices);
                }
            }
            _ => return None,
        }
        Some(())
    }

    /// What stands for one use of an index of the pattern.
    fn summed(&mut self, product: &mut Product, index: usize) -> Option<Slot> {
        if let Some(face) = index.checked_sub(ACROSS) {
            let own = product.new_index();
            return Some(Slot {
                index: own,
                link: Some((self.support.object(&Object::Inward(face)), vec![own])),
            });
        }
        // The tensors have parts across the stratum, which a projector between the two uses leaves out.
        if self.shape.faces == 0 || product.along.contains(&index) || product.open.contains(&index) {
            return Some(Slot { index, link: None });
        }
        product.open.push(index);
        let (own, projector) = (product.new_index(), self.support.ambient_tensors()?.stratum_projector());
        Some(Slot { index: own, link: Some((projector, vec![own, index])) })
    }
}

/// An index of an operand, and the further operand with which it is summed.
struct Slot {
    index: usize,
    link: Option<(Term, Vec<usize>)>,
}

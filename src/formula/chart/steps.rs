//! The first steps of a derivation by hand: the phase and the amplitude in the spec's own chart.

use itertools::Itertools;

use super::Chart;
use crate::algebra::term::Term;
use crate::formula::derivation::Quantity;
use crate::formula::document::{Entry, Role, Topic, apply};
use crate::formula::objects::{NamedGeometry, Object};
use crate::formula::writing::Vocabulary;

const COORDINATES: &str = "Let $σζ$ be local coordinates: the changes in the free coordinates, and then the \
    inward gap to each face. The chart is $X(σζ)$, with $X(0) = x$.";
const LINEAR: &str = "Its linear part is $𝖫ζ$ in the frame. The frame $F$ and the matrix $𝖫$ are";
const PHASE: &str = "The phase is $‖y − X(σζ)‖²/2σ² = Ψ + σΛ/2 + O(σ²)$, with";
pub(super) const AMPLITUDE: &str =
    "The amplitude, which is the density times the volume element, is $A_{0} + σA_{1} + O(σ²)$, with";

impl Chart<'_> {
    pub(super) fn steps(&mut self) -> Vec<Term> {
        if self.implicit.is_some() {
            return self.implicit_steps();
        }
        let all: Vec<usize> = (0..self.shape.dimension()).collect();
        let local = |&i: &usize| {
            let entry = Entry::new(format!("ζ{}", self.shape.subscript(&[i])), Topic::Step, COORDINATES);
            Term::from(self.glossary.add(entry.role(Role::Bound)))
        };
        let zeta = all.iter().map(local).collect_vec();
        let frame = self.frame(&all);
        let mut rows = vec![vec![Term::number(0); all.len()]; all.len()];
        for (i, (row, axis)) in rows.iter_mut().zip(&frame).enumerate() {
            row[i] = axis.length.clone();
            all[i + 1..].iter().for_each(|&a| row[a] = self.tangent(a).dot(&axis.vector));
        }

        let second = self.second_derivatives(&zeta);
        let bend = |vector: &Term| {
            Term::sum(second.iter().map(|(square, derivative)| square.clone() * derivative.dot(vector)))
        };
        let (mut squares, mut slopes) = (Vec::new(), Vec::new());
        for (i, (row, axis)) in rows.iter().zip(&frame).enumerate() {
            let gap = Term::combination(row, &zeta) - self.frame_offset(i, &axis.vector);
            slopes.push(gap.clone() * bend(&axis.vector));
            squares.push(gap.powi(2));
        }
        if self.shape.codimension() > 0 {
            let offset = self.quantity(Quantity::NormalOffset);
            squares.push(Vocabulary::new(self, 0).squared_normal_offset());
            slopes.push(match self.shape.normal_vectors {
                true => -bend(&offset),
                false => -offset * bend(&self.object(&Object::Normal)),
            });
        }

        let amplitude =
            self.object(&Object::Density) * Term::product(frame.iter().map(|axis| axis.length.clone()));
        let mut steps = Vec::new();
        if !all.is_empty() {
            steps.push(("F", LINEAR, Term::vector(frame.iter().map(|axis| axis.vector.clone()).collect())));
            steps.push(("𝖫", LINEAR, Term::vector(rows.into_iter().map(Term::vector).collect())));
        }
        steps.extend([("Ψ", PHASE, Term::sum(squares) / Term::number(2)), ("Λ", PHASE, Term::sum(slopes))]);
        steps.push(("A_{0}", AMPLITUDE, amplitude));
        let mut define = |(name, words, value): (&str, &str, Term)| {
            Term::from(self.glossary.add(Entry::new(name, Topic::Step, words).with(value)))
        };
        let mut steps: Vec<Term> = steps.into_iter().map(&mut define).collect();
        let rates: Vec<Term> =
            self.directions.iter().map(|direction| apply(direction, &steps[steps.len() - 1])).collect();
        steps.push(define(("A_{1}", AMPLITUDE, Term::combination(&zeta, &rates))));
        steps
    }

    /// The terms of Σ ζₐζᵦ ∂ₐ∂ᵦX, as a monomial and a vector each.
    fn second_derivatives(&mut self, zeta: &[Term]) -> Vec<(Term, Term)> {
        let words = "The $X$ with indices are second derivatives of the chart in the local coordinates.";
        let pairs = (0..zeta.len()).flat_map(|a| (a..zeta.len()).map(move |b| (a, b))).map(|(a, b)| {
            let value = apply(&self.directions[a], &self.tangent(b));
            let entry = Entry::new(format!("X{}", self.shape.subscript(&[a, b])), Topic::Auxiliary, words);
            let square = zeta[a].clone() * zeta[b].clone() * Term::number(if a == b { 1 } else { 2 });
            (square, self.glossary.add(entry.with(value)).into())
        });
        pairs.collect()
    }

    fn quantity(&mut self, quantity: Quantity) -> Term {
        Vocabulary::new(self, 0).term(&quantity)
    }

    /// The offset's component on vector `index` of the frame.
    fn frame_offset(&mut self, index: usize, vector: &Term) -> Term {
        match index.checked_sub(self.shape.along) {
            None => Term::number(0),
            Some(face) if !self.shape.oblique => self.quantity(Quantity::Offset(face)),
            Some(face) => {
                let name = format!("a{}", self.shape.face_suffix(face));
                let words = "The $a_{j}$ are the components of the offset in the frame.";
                Vocabulary::new(self, 0).offset_along(name, words, vector)
            }
        }
    }
}

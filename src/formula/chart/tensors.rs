//! Curvatures and derivatives of the density, each defined from those of one rank less.

use std::collections::BTreeMap;

use super::Chart;
use super::frame::Axis;
use crate::algebra::term::Term;
use crate::formula::document::{Entry, Topic};
use crate::formula::objects::{NamedGeometry, Object, Tensor};
use crate::spec::{BaseMeasure, Function, Variable};

/// Up to this rank, a density in x₁, x₂, … on a solid is differentiated as it is written.
const MAX_AMBIENT_RANK: usize = 4;

impl Chart<'_> {
    /// The directions from which the tensor's own orthonormal frame is made.
    pub(super) fn directions_of(&self, tensor: Tensor) -> Vec<usize> {
        match tensor {
            Tensor::Face(face) => self.face_directions(face),
            _ => (0..self.shape.dimension()).collect(),
        }
    }

    /// Whether, on the stratum, that frame has these of the formulas' own vectors.
    fn frame_has(&self, tensor: Tensor, indices: &[usize]) -> bool {
        let first_across = self.directions_of(tensor).get(self.shape.along).copied();
        !self.shape.oblique
            || indices.iter().all(|&index| index < self.shape.along || Some(index) == first_across)
    }

    /// A component on the tangents of the stratum and the edges.
    pub(super) fn component(&mut self, tensor: Tensor, indices: &[usize]) -> Term {
        if self.frame_has(tensor, indices) {
            return self.in_frame(tensor, indices);
        }
        let (along, directions) = (self.shape.along, self.directions_of(tensor));
        let vectors: Vec<Term> = indices
            .iter()
            .map(|&index| self.object(&index.checked_sub(along).map_or(Object::Tangent(index), Object::Edge)))
            .collect();
        let value = self.in_ambient(tensor, &vectors).unwrap_or_else(|| {
            let frame = self.frame(&directions);
            let mut weights = BTreeMap::from([(Vec::new(), Term::number(1))]);
            for (&index, vector) in indices.iter().zip(&vectors) {
                // An edge lies in the span of the frame's vectors across the stratum, up to its own.
                let span = along.min(index)..=index;
                let spanning = directions.iter().zip(&frame).filter(|(other, _)| span.contains(other));
                let mut longer = BTreeMap::<Vec<usize>, Term>::new();
                for (&other, axis) in spanning {
                    let share =
                        if axis.vector == *vector { Term::number(1) } else { vector.dot(&axis.vector) };
                    for (list, weight) in &weights {
                        accumulate(&mut longer, with(list, other), weight.clone() * share.clone());
                    }
                }
                weights = longer;
            }
            Term::sum(weights.into_iter().map(|(list, weight)| weight * self.in_frame(tensor, &list)))
        });
        self.name(self.shape.entry(&Object::Component(tensor, indices.to_vec())), value)
    }

    fn name(&mut self, entry: Entry, value: Term) -> Term {
        if value.is_zero() { value } else { self.glossary.add(entry.with(value)).into() }
    }

    /// A component in the tensor's own orthonormal frame, whose vectors go by their directions.
    pub(super) fn in_frame(&mut self, tensor: Tensor, indices: &[usize]) -> Term {
        let key = (tensor, indices.to_vec());
        if let Some(known) = self.components.get(&key) {
            return known.clone();
        }
        let directions = self.directions_of(tensor);
        let frame: Frame = directions.iter().copied().zip(self.frame(&directions)).collect();
        let vectors: Vec<Term> = indices.iter().map(|index| frame[index].vector.clone()).collect();
        let value = match (self.in_ambient(tensor, &vectors), tensor, indices) {
            (Some(value), ..) => value,
            (_, Tensor::LogDensity, [i]) => {
                let density = self.object(&Object::Density);
                self.differentiate(&frame[i].operator, &density) / density
            }
            (_, Tensor::Support | Tensor::Face(_), &[i, j]) => self.second_form(tensor, &frame, j, i),
            _ => self.covariant_derivative(tensor, &frame, indices),
        };
        let mut entry = self.shape.entry(&Object::Component(tensor, indices.to_vec()));
        if !self.frame_has(tensor, indices) {
            let name = format!("T^{{{}}}{}", self.frame_tag(tensor), self.shape.subscript(indices));
            let words = "The $T$ are components in the orthonormal frames: of $ℓ$ for $(0)$, of the support \
                for $(N)$ and of face $j$ for $(j)$.";
            entry = Entry { rank: entry.rank, ..Entry::new(name, Topic::Auxiliary, words) };
        }
        let term = self.name(entry, value);
        self.components.insert(key, term.clone());
        term
    }

    fn frame_tag(&self, tensor: Tensor) -> String {
        match tensor {
            Tensor::Face(face) => format!("({})", face + 1),
            Tensor::Support => "(N)".into(),
            Tensor::LogDensity => "(0)".into(),
        }
    }

    /// A derivative of log ρ along fixed vectors, if ρ is given on the space that the support fills.
    fn in_ambient(&mut self, tensor: Tensor, vectors: &[Term]) -> Option<Term> {
        let component = self.symbols.component;
        let in_coordinates =
            component.density.mentions(&|variable| matches!(variable, Variable::Coordinate(_)));
        let fills_space = self.shape.codimension() == 0 && component.measure == BaseMeasure::Volume;
        if tensor != Tensor::LogDensity || !fills_space || in_coordinates || vectors.len() > MAX_AMBIENT_RANK
        {
            return None;
        }
        let mut slope = self.symbols.term(&component.density, &self.point).call(Function::Log);
        for vector in vectors {
            slope = slope.differentiate(&mut |leaf| {
                if *leaf == self.point { vector.clone() } else { Term::number(0) }
            });
        }
        Some(slope)
    }

    /// The part of ∂ᵢeⱼ that leaves the face, or the support.
    fn second_form(&mut self, tensor: Tensor, frame: &Frame, i: usize, j: usize) -> Term {
        if let Some(hessian) = self.scaled_hessian(tensor) {
            return frame[&i].vector.dot(&self.chain(&[&hessian.matrix, &frame[&j].vector])) * hessian.scale;
        }
        let turn = self.differentiate(&frame[&i].operator, &frame[&j].vector);
        match tensor {
            _ if turn.is_zero() => turn,
            Tensor::Face(face) => turn.dot(&self.face_normal(face)),
            _ if !self.shape.normal_vectors => turn.dot(&self.object(&Object::Normal)),
            _ => {
                let tangential = |(&k, axis): (&usize, &Axis)| {
                    -self.connection(tensor, frame, [i, j, k]) * axis.vector.clone()
                };
                turn + Term::sum(frame.iter().map(tangential))
            }
        }
    }

    /// ⟨∂ᵢeⱼ, eₖ⟩.
    fn connection(&mut self, tensor: Tensor, frame: &Frame, [i, j, k]: [usize; 3]) -> Term {
        if j >= k {
            return if j == k { Term::number(0) } else { -self.connection(tensor, frame, [i, k, j]) };
        }
        let value = self.differentiate(&frame[&i].operator, &frame[&j].vector).dot(&frame[&k].vector);
        // A face's frame has the support's vectors until the face's own direction is skipped.
        let own_frame = matches!(tensor, Tensor::Face(face) if i.max(k) > self.shape.along + face);
        let tag = if own_frame { format!("^{{{}}}", self.frame_tag(tensor)) } else { String::new() };
        let words = "$ω_{ijk}$ is the rate at which vector $j$ of the frame turns towards vector $k$, along \
            vector $i$.";
        let name = format!("ω{tag}{}", self.shape.subscript(&[i, j, k]));
        self.name(Entry::new(name, Topic::Auxiliary, words), value)
    }

    /// The mean, over each index in turn, of the covariant derivative along it of the other indices' component.
    fn covariant_derivative(&mut self, tensor: Tensor, frame: &Frame, indices: &[usize]) -> Term {
        let mut terms = Vec::new();
        let mut rotations = BTreeMap::<Term, Term>::new();
        for (place, &i) in indices.iter().enumerate() {
            let rest = without(indices, place);
            let lower = self.in_frame(tensor, &rest);
            terms.push(self.differentiate(&frame[&i].operator, &lower));
            for (&k, axis) in frame {
                if tensor == Tensor::Support && self.shape.normal_vectors {
                    // By Weingarten's equation this removes the tangential part of the derivative.
                    terms.push(lower.dot(&self.in_frame(tensor, &with(&[i], k))) * axis.vector.clone());
                }
                for (place, &j) in rest.iter().enumerate() {
                    let connection = self.connection(tensor, frame, [i, j, k]);
                    if let (sign, [rate]) = connection.factors() {
                        let turned = self.in_frame(tensor, &with(&without(&rest, place), k));
                        accumulate(&mut rotations, rate.clone(), -Term::number(sign) * turned);
                    }
                }
            }
        }
        let rank = Term::number(indices.len());
        let sum =
            Term::sum(terms.into_iter().chain(rotations.into_iter().map(|(rate, turned)| rate * turned)));
        if indices.iter().all(|&index| index == indices[0]) {
            Term::sum(sum.summands().iter().map(|term| term.clone() / rank.clone()))
        } else {
            sum / rank
        }
    }
}

type Frame = BTreeMap<usize, Axis>;

fn accumulate<K: Ord>(sums: &mut BTreeMap<K, Term>, key: K, term: Term) {
    let sum = sums.entry(key).or_insert_with(|| Term::number(0));
    *sum = sum.clone() + term;
}

fn with(indices: &[usize], index: usize) -> Vec<usize> {
    let (before, after) = indices.split_at(indices.partition_point(|&other| other < index));
    [before, &[index], after].concat()
}

fn without(indices: &[usize], place: usize) -> Vec<usize> {
    [&indices[..place], &indices[place + 1..]].concat()
}

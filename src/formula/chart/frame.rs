//! Moving frames, by Gram-Schmidt on the chart's tangents.

use itertools::Itertools;

use super::Chart;
use super::simplify::{EVERYWHERE, ON_STRATUM};
use crate::algebra::term::{Syntax, Term};
use crate::formula::document::{Entry, OPERAND, Role, Topic, apply, partial};
use crate::formula::limits::Obstacle;
use crate::formula::objects::Object;

/// One vector of a moving frame.
#[derive(Clone)]
pub struct Axis {
    pub vector: Term,
    /// The derivative along it.
    pub operator: Term,
    /// What Gram-Schmidt divides by.
    pub length: Term,
}

const AUXILIARY: &str = "The $f$ continue the frame across the stratum, by Gram-Schmidt on the inward \
    directions of the faces in their subscripts.";
const OF_CHART: &str = "The $f_{i}$ are the frame that Gram-Schmidt makes of the chart's tangents.";

impl Chart<'_> {
    /// The coordinate fields of a chart whose coordinates are the free ones and the faces' inequalities.
    pub(super) fn find_directions(&mut self) -> Result<(), Obstacle> {
        let coordinates = self.symbols.coordinates.clone();
        let unit = |i: usize| (0..coordinates.len()).map(|j| Term::number(u8::from(i == j))).collect();
        let mut fields: Vec<Vec<Term>> = (0..coordinates.len()).map(unit).collect();
        let mut order = self.stratum.free();
        for &face in &self.stratum.faces {
            let face = &self.symbols.component.faces[face];
            let inequality = self.symbols.in_coordinates(&face.slack);
            let gradient: Vec<Term> = coordinates.iter().map(|&u| inequality.partial_derivative(u)).collect();
            let rates: Vec<Term> = fields.iter().map(|field| Term::combination(field, &gradient)).collect();
            let mut candidates = face.coordinate.into_iter().chain((0..coordinates.len()).rev());
            let usable = |&i: &usize| !order.contains(&i) && !self.vanishes(&rates[i], ON_STRATUM);
            let pivot = candidates.find(usable).ok_or(Obstacle::Singular)?;
            let scaled: Vec<Term> = fields[pivot].iter().map(|x| x.clone() / rates[pivot].clone()).collect();
            for (field, rate) in fields.iter_mut().zip(&rates) {
                field.iter_mut().zip(&scaled).for_each(|(x, y)| *x = x.clone() - rate.clone() * y.clone());
            }
            fields[pivot] = scaled;
            self.stretch = self.stretch.clone() * rates[pivot].clone();
            order.push(pivot);
        }
        let partials: Vec<Term> = coordinates.iter().map(|&u| partial(u)).collect();
        self.directions = order.iter().map(|&i| Term::combination(&fields[i], &partials)).collect();
        Ok(())
    }

    pub(super) fn differentiate(&mut self, operator: &Term, x: &Term) -> Term {
        if self.varies(x) { apply(operator, x) } else { Term::number(0) }
    }

    pub(super) fn tangent(&self, direction: usize) -> Term {
        apply(&self.directions[direction], &self.point)
    }

    /// The frame that Gram-Schmidt makes of these directions.
    pub(super) fn frame(&mut self, directions: &[usize]) -> Vec<Axis> {
        (1..=directions.len()).map(|count| self.axis(&directions[..count])).collect()
    }

    /// The frame of the first `count` directions.
    pub(super) fn first_axes(&mut self, count: usize) -> Vec<Axis> {
        self.frame(&(0..count).collect::<Vec<_>>())
    }

    /// The last vector of the frame of these directions.
    pub(super) fn axis(&mut self, directions: &[usize]) -> Axis {
        if self.implicit.is_some() { self.implicit_axis(directions) } else { self.chart_axis(directions) }
    }

    /// The frame of the whole chart, of which constraints may leave only a part.
    pub(super) fn chart_frame(&mut self) -> Vec<Axis> {
        (0..self.directions.len()).map(|last| self.chart_axis(&(0..=last).collect_vec())).collect()
    }

    fn chart_axis(&mut self, directions: &[usize]) -> Axis {
        if let Some(known) = self.axes.get(directions) {
            return known.clone();
        }
        let last = directions[directions.len() - 1];
        let tangent = self.constant_if_so(self.tangent(last));
        let (mut residual, mut operator) = (tangent.clone(), self.directions[last].clone());
        for count in 1..directions.len() {
            let earlier = self.chart_axis(&directions[..count]);
            let overlap = tangent.dot(&earlier.vector);
            if !self.vanishes(&overlap, EVERYWHERE) {
                residual = residual - overlap.clone() * earlier.vector;
                operator = operator - overlap * earlier.operator;
            }
        }
        let own = if last < self.shape.along { &directions[last..] } else { &directions[self.shape.along..] };
        let is_cut = self.implicit.is_some();
        let subscript = if is_cut { format!("_{{{}}}", last + 1) } else { self.shape.subscript(own) };
        let words = "The $η$ are the lengths by which Gram-Schmidt divides.";
        let entry = Entry::new(format!("η{subscript}"), Topic::Auxiliary, words).with(residual.norm());
        let length = Term::from(self.glossary.add(entry));
        let vector = self.constant_if_so(residual / length.clone());
        let entry = self.axis_object(own).filter(|_| !is_cut).map_or_else(
            || {
                Entry::new(
                    format!("f{subscript}"),
                    Topic::Auxiliary,
                    if is_cut { OF_CHART } else { AUXILIARY },
                )
            },
            |object| self.shape.entry(&object),
        );
        let vector = self.glossary.add(entry.with(vector)).into();
        let mut operator = Term::sum([operator]) / length.clone();
        if operator.contains(&|syntax| matches!(syntax, Syntax::Sum(terms) if terms[0].mentions(OPERAND))) {
            let words = "Each $∂$ with an index of the frame is the derivative along that unit vector.";
            let entry = Entry::new(format!("∂{subscript}"), Topic::Auxiliary, words).role(Role::Operator);
            operator = partial(self.glossary.add(entry.with(operator)));
        }
        self.axes.entry(directions.to_vec()).or_insert(Axis { vector, operator, length }).clone()
    }

    /// What a vector is called in the formulas, given its own direction or those across the stratum.
    fn axis_object(&self, own: &[usize]) -> Option<Object> {
        let (&last, earlier) = own.split_last()?;
        let Some(face) = last.checked_sub(self.shape.along) else { return Some(Object::Tangent(last)) };
        match (self.shape.oblique, earlier.len()) {
            (false, 0) => Some(Object::Inward(face)),
            (true, 0) => Some(Object::Edge(face)),
            (true, count) if count + 1 == self.shape.faces && earlier.is_sorted() => {
                Some(Object::Inward(face))
            }
            _ => None,
        }
    }

    /// The closed form of a vector that is the same everywhere, so that nothing differentiates it.
    pub(super) fn constant_if_so(&mut self, vector: Term) -> Term {
        let closed = self.simplified(&vector, EVERYWHERE, 2 * self.shape.ambient).ok();
        closed.filter(|closed| !self.varies(closed)).unwrap_or(vector)
    }

    /// The directions along a face, in order.
    pub(super) fn face_directions(&self, face: usize) -> Vec<usize> {
        (0..self.shape.dimension()).filter(|&direction| direction != self.shape.along + face).collect()
    }

    pub(super) fn face_normal(&mut self, face: usize) -> Term {
        if let Some(normal) = self.implicit_object(&Object::Inward(face)) {
            return normal;
        }
        self.axis(&[self.face_directions(face), vec![self.shape.along + face]].concat()).vector
    }

    pub(super) fn edge(&mut self, face: usize) -> Term {
        if let Some(edge) = self.implicit_object(&Object::Edge(face)) {
            return edge;
        }
        self.axis(&(0..self.shape.along).chain([self.shape.along + face]).collect::<Vec<_>>()).vector
    }

    /// Whether the faces are seen to meet at right angles, all along the stratum and for all parameters.
    pub(super) fn is_right_angled(&mut self) -> bool {
        let (along, m) = (self.shape.along, self.shape.dimension());
        if self.shape.faces < 2 {
            return true;
        } else if self.implicit.is_some() {
            return self.has_orthogonal_normals();
        }
        let frame = self.first_axes(along);
        (along..m).flat_map(|i| (along..i).map(move |j| (i, j))).all(|(i, j)| {
            let (x, y) = (self.tangent(i), self.tangent(j));
            let on_stratum = Term::sum(frame.iter().map(|axis| x.dot(&axis.vector) * y.dot(&axis.vector)));
            self.vanishes(&(x.dot(&y) - on_stratum), ON_STRATUM)
        })
    }

    /// The volume of the support per unit of the spec's coordinates.
    pub(super) fn volume_element(&mut self) -> Term {
        let volume = Term::product(self.chart_frame().into_iter().map(|axis| axis.length));
        let is_unit = self.stretch.powi(2) == Term::number(1);
        volume * if is_unit { Term::number(1) } else { Term::vector(vec![self.stretch.clone()]).norm() }
    }

    /// The unit vector that makes a right-handed basis after the tangents in declared order.
    pub(super) fn cross_product(&mut self) -> Term {
        let rows: Vec<Term> = self.symbols.coordinates.iter().map(|&u| self.point.along(u)).collect();
        let words = "$ν$ is the cross product of the chart's tangents.";
        let value = Term::vector(Term::cross_product(&rows));
        let product = Term::from(self.glossary.add(Entry::new("ν", Topic::Auxiliary, words).with(value)));
        product.clone() / product.norm()
    }
}

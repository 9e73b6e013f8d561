//! The tangents and the edges of a stratum that constraints cut out.

use itertools::Itertools;

use crate::algebra::term::{Syntax, Term};
use crate::formula::chart::Chart;
use crate::formula::chart::frame::Axis;
use crate::formula::chart::simplify::ON_STRATUM;
use crate::formula::document::{Entry, Role, Topic, partial};
use crate::formula::objects::{NamedGeometry, Object};

impl Chart<'_> {
    /// The last vector of the frame of these directions, in a support of at most two dimensions.
    pub fn implicit_axis(&mut self, directions: &[usize]) -> Axis {
        let last = directions[directions.len() - 1];
        let object = match last.checked_sub(self.shape.along) {
            None => Object::Tangent(last),
            Some(face) if directions.len() == self.shape.dimension() => Object::Inward(face),
            Some(face) => Object::Edge(face),
        };
        let vector = self.object(&object);
        let value = if self.symbols.component.is_in_space() {
            Term::combination(
                &(0..self.shape.ambient).map(|i| vector.entry(i)).collect_vec(),
                &self.directions,
            )
        } else {
            Term::sum(self.chart_frame().into_iter().map(|axis| vector.dot(&axis.vector) * axis.operator))
        };
        let name = self.glossary.spelling(&vector).map(ToString::to_string).unwrap_or_default();
        let words = "Each $∂$ with a unit vector is the derivative along it.";
        let entry = Entry::new(format!("∂_{{{name}}}"), Topic::Auxiliary, words).with(value);
        let operator = self.glossary.add(entry.role(Role::Operator).evident());
        if last < self.shape.along {
            self.simplifier.keep_on_stratum(operator);
        }
        Axis { vector, operator: partial(operator), length: Term::number(1) }
    }

    /// A curve's tangent is smooth. Other strata take any basis at each point, which nothing differentiates.
    pub(super) fn stratum_tangent(&mut self, index: usize) -> Term {
        let entry = self.shape.entry(&Object::Tangent(index));
        if self.has_cross_product() {
            let tangent = self.curve_tangent();
            return self.define_vector(entry, tangent.clone() / tangent.norm());
        }
        let earlier = (0..index).map(|i| self.object(&Object::Tangent(i))).collect_vec();
        let rest = self.along_stratum() + Term::sum(earlier.iter().map(|e| -e.outer(e)));
        let words = format!("{} Any choice serves, at each point anew.", entry.words);
        self.define(Entry { words, ..entry }.with(Syntax::UnitIn(rest).into()).evident())
    }

    /// The cross product of the constraints' gradients in the coordinates, as a vector of R^d.
    fn curve_tangent(&mut self) -> Term {
        let coordinates = self.symbols.coordinates.clone();
        let slopes = |symbol: &Term| Term::vector(coordinates.iter().map(|&u| symbol.along(u)).collect());
        let cofactors = Term::cross_product(&self.equations().iter().map(slopes).collect_vec());
        let value = if self.symbols.component.is_in_space() {
            Term::vector(cofactors)
        } else {
            Term::combination(&cofactors, &coordinates.iter().map(|&u| self.point.along(u)).collect_vec())
        };
        let words = "$ν_{S}$ runs along the stratum.";
        self.define(Entry::new("ν_{S}", Topic::Auxiliary, words).with(value))
    }

    /// The face's normal, without its parts along the normals of the other faces.
    pub(super) fn implicit_edge(&mut self, face: usize) -> Term {
        let faces = (0..self.shape.faces).filter(|&other| other != face).chain([face]).collect_vec();
        let entry = self.shape.entry(&Object::Edge(face));
        if faces.len() == 1 {
            return self.face_constraint(face).normal;
        }
        self.orthonormal_normals(&faces, Some(entry)).swap_remove(faces.len() - 1)
    }

    /// Gram-Schmidt on the normals of these faces. The last vector may have an `entry` of its own.
    pub(super) fn orthonormal_normals(&mut self, faces: &[usize], mut entry: Option<Entry>) -> Vec<Term> {
        let mut units = Vec::new();
        for (place, &face) in faces.iter().enumerate() {
            let tag = format!("^{{({})}}", faces[..=place].iter().map(|face| face + 1).join(","));
            let normal = self.face_constraint(face).normal;
            let rest = self.orthogonal_part(&normal, &units, &tag);
            let own = entry.take_if(|_| place + 1 == faces.len());
            if own.is_none() && rest == normal {
                units.push(normal);
                continue;
            }
            let words =
                "Each $f$ with faces in brackets is the last vector of Gram-Schmidt on their normals.";
            let own = own.unwrap_or_else(|| Entry::new(format!("f{tag}"), Topic::Auxiliary, words));
            units.push(self.define_vector(own, rest.clone() / rest.norm()));
        }
        units
    }

    pub fn has_orthogonal_normals(&mut self) -> bool {
        (0..self.shape.faces).tuple_combinations().all(|(i, j)| {
            let cosine = self.face_constraint(i).normal.dot(&self.face_constraint(j).normal);
            self.vanishes(&cosine, ON_STRATUM)
        })
    }
}

//! A box of coordinates, as one way to write faces.

use super::{Component, Constraint, Coordinate, Expr, Kind, Operator, Variable};
use crate::runtime::patch::{BoxFace, Side};

impl Coordinate {
    /// The lower and the upper bound, where they are finite.
    pub fn bounds(&self) -> [Option<&Expr>; 2] {
        [self.lower.as_ref(), self.upper.as_ref()]
    }
}

impl Component {
    /// The sides of the box that have a finite bound, in the order of `faces`.
    pub fn box_faces(&self) -> impl Iterator<Item = BoxFace> + '_ {
        (0..self.coordinates.len()).flat_map(BoxFace::both).filter(|&face| self.bound(face).is_some())
    }

    /// The positions in `faces` of some sides of the box.
    pub fn face_positions(&self, chosen: &[BoxFace]) -> Vec<usize> {
        self.box_faces()
            .enumerate()
            .filter(|(_, face)| chosen.contains(face))
            .map(|(position, _)| position)
            .collect()
    }

    /// As users write it: `r_min` or `r_max`.
    pub fn face_name(&self, face: BoxFace) -> String {
        format!("{}_{}", self.coordinates[face.coordinate].name, ["min", "max"][face.side as usize])
    }

    /// The bound that defines `face`, unless it is infinite.
    pub fn bound(&self, face: BoxFace) -> Option<&Expr> {
        self.coordinates[face.coordinate].bounds()[face.side as usize]
    }

    /// The inequalities that the bounds stand for.
    pub(super) fn bounds_as_faces(&self) -> Vec<Constraint> {
        let inequality = |face: BoxFace| {
            let bound = self.bound(face)?.clone();
            let at_bound = |kind| Expr { kind, span: bound.span.clone() };
            let own = at_bound(Kind::Variable(Variable::Coordinate(face.coordinate)));
            let [larger, smaller] =
                if face.side == Side::Min { [own, bound.clone()] } else { [bound.clone(), own] };
            let slack = at_bound(Kind::Binary(Operator::Subtract, larger.into(), smaller.into()));
            Some(Constraint { name: self.face_name(face), slack, coordinate: Some(face.coordinate) })
        };
        self.box_faces().filter_map(inequality).collect()
    }
}

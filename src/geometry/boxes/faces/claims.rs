//! What can be claimed of a face, as identities between a component's expressions.

use super::rewriting::Rewriting;
use crate::algebra::{Input, Node, Ring};
use crate::runtime::patch::BoxFace;
use crate::runtime::patch::topology::Gluing;

#[derive(Clone, Copy)]
pub enum Claim {
    /// The range of a later coordinate is a single value on the whole face.
    Pinched(BoxFace),
    /// On the whole face, the chart does not depend on one of the other coordinates.
    Collapsed(BoxFace),
    /// The chart, the density and the lengths of the ranges are the same at every point and at its carried copy.
    Seam(BoxFace, Gluing),
}

/// A component's expressions, in symbols for its coordinates and parameters.
pub struct Symbols {
    pub coordinates: Vec<Node>,
    pub bounds: Vec<[Option<Node>; 2]>,
    /// The length of each finite range.
    pub widths: Vec<Option<Node>>,
    pub position: Vec<Node>,
    pub density: Node,
}

impl Symbols {
    pub fn proves(&self, claim: Claim, rewriting: &mut Rewriting) -> bool {
        let shown = match claim {
            Claim::Pinched(face) => self.is_pinched(face, rewriting),
            Claim::Collapsed(face) => self.is_collapsed(face, rewriting),
            Claim::Seam(face, gluing) => self.is_seam(face, gluing, rewriting),
        };
        // A graph with a fault answers zero to everything.
        shown == Some(true) && rewriting.graph.fault().is_none()
    }

    /// Every expression that a claim may rest on.
    pub fn all(&self) -> Vec<Node> {
        let bounds = self.bounds.iter().flatten().flatten();
        bounds.chain(&self.position).chain([&self.density]).copied().collect()
    }

    /// The coordinates of a general point of the face.
    fn face_point(&self, face: BoxFace, rewriting: &mut Rewriting) -> Option<Vec<Node>> {
        let mut u = self.coordinates.clone();
        u[face.coordinate] = self.bound(face.coordinate, face.side as usize, &u, rewriting)?;
        Some(u)
    }

    fn bound(&self, coordinate: usize, end: usize, u: &[Node], rewriting: &mut Rewriting) -> Option<Node> {
        Some(rewriting.at(&[self.bounds[coordinate][end]?], u)?[0])
    }

    fn is_pinched(&self, face: BoxFace, rewriting: &mut Rewriting) -> Option<bool> {
        let u = self.face_point(face, rewriting)?;
        let mut later = self.widths[face.coordinate + 1..].iter().flatten();
        Some(later.any(|&width| rewriting.on_face(&[width], &u) == Some(vec![Node::ZERO])))
    }

    fn is_collapsed(&self, face: BoxFace, rewriting: &mut Rewriting) -> Option<bool> {
        let u = self.face_point(face, rewriting)?;
        let position = rewriting.on_face(&self.position, &u)?;
        let read = rewriting.graph.inputs_behind(&position);
        Some((0..u.len()).any(|j| j != face.coordinate && !read.contains(&Input::Point(j))))
    }

    fn is_seam(&self, face: BoxFace, gluing: Gluing, rewriting: &mut Rewriting) -> Option<bool> {
        let v = self.carried(face, gluing, rewriting)?;
        let widths = self.widths.iter().flatten();
        let values: Vec<Node> = widths.chain(&self.position).chain([&self.density]).copied().collect();
        Some(rewriting.agree(&values, &self.coordinates, &v))
    }

    /// [`Gluing::carry`] in symbols. A periodic coordinate needs no bringing back into its range.
    fn carried(&self, face: BoxFace, gluing: Gluing, rewriting: &mut Rewriting) -> Option<Vec<Node>> {
        let (u, mut v) = (&self.coordinates, self.coordinates.clone());
        for j in 0..u.len() {
            let (is_flipped, is_turned) = (gluing.flipped >> j & 1 == 1, gluing.turned >> j & 1 == 1);
            let Some(end) = self.bounds[j].iter().position(Option::is_some) else {
                v[j] = u[j].negated_if(is_flipped);
                continue;
            };
            // The distance from one end of the range becomes a distance from the same end, or from the other.
            let (from, to, is_reversed) = if j == face.coordinate {
                (face.side as usize, gluing.partner as usize, gluing.partner == face.side)
            } else {
                (end, if is_flipped { 1 - end } else { end }, is_flipped)
            };
            let (from, to) = (self.bound(j, from, u, rewriting)?, self.bound(j, to, &v, rewriting)?);
            let offset = rewriting.graph.sub(&u[j], &from).negated_if(is_reversed);
            v[j] = rewriting.graph.add(&to, &offset);
            if is_turned && j != face.coordinate {
                let (width, half) = (rewriting.at(&[self.widths[j]?], u)?[0], rewriting.graph.fraction(1, 2));
                v[j] = rewriting.graph.dot(&[(&v[j], &Node::ONE), (&width, &half)]);
            }
        }
        Some(v)
    }
}

//! Which faces of a patch are boundaries, and which are seams or have collapsed.
//!
//! conejet proves that from the spec's expressions, and hands the result to the runtime.

use super::runtime::patch::{BoxFace, Enclosed, Patch, Side, region};

/// What one end of a coordinate's range is on the support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceKind {
    /// The bound is infinite.
    Open,
    /// A boundary, on which the chart is regular at least in places.
    Boundary,
    /// Any other edge, such as one across which the chart has zero or infinite speed, as `u^2` has at 0.
    Singular,
    /// The chart maps the face to something smaller, as it does r = 0 in polar coordinates.
    Collapsed,
    /// A later coordinate's range is a single value here, as at u = 1 under v ≤ 1 − u. The
    /// inequality follows from the others.
    Pinched,
    /// The chart and the density continue across, into the domain again.
    Seam(Gluing),
}

/// Where the points beyond a seam are found inside the domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gluing {
    /// The face of the same coordinate through which they enter. It is the opposite one, except
    /// where a face is glued to itself, as the rim of a projective plane is.
    pub partner: Side,
    /// Bit j is set if coordinate j runs backwards, as the width of a Möbius strip does.
    pub flipped: u64,
    /// Bit j is set if coordinate j, which is periodic, moves on by half its range.
    pub turned: u64,
}

impl Gluing {
    /// Other coordinates for the point `u`, which lies near or beyond `face`.
    pub fn carry(self, patch: &dyn Patch, face: BoxFace, u: &[f64]) -> Vec<f64> {
        let mut v = u.to_vec();
        for j in 0..u.len() {
            let (from, to) = (patch.bounds(j, u), patch.bounds(j, &v));
            let width = from[1] - from[0];
            if j == face.coordinate {
                let beyond = u[j] - from[face.side as usize];
                v[j] = to[self.partner as usize] + if self.partner == face.side { -beyond } else { beyond };
            } else if let Some(end) = from.iter().position(|bound| bound.is_finite()) {
                let mut offset = u[j] - from[end];
                if self.flipped >> j & 1 == 1 {
                    offset = width - offset;
                }
                if self.turned >> j & 1 == 1 {
                    offset = (offset + width / 2.0).rem_euclid(width);
                }
                v[j] = to[end] + offset;
            } else if self.flipped >> j & 1 == 1 {
                v[j] = -u[j];
            }
        }
        v
    }
}

/// The kind of every face of a patch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Topology {
    /// For each coordinate, its lower and its upper face.
    pub faces: Vec<[FaceKind; 2]>,
}

impl Topology {
    /// The kind of one face.
    pub fn kind(&self, face: BoxFace) -> FaceKind {
        self.faces[face.coordinate][face.side as usize]
    }

    /// Every face with its kind, in order.
    pub fn iter(&self) -> impl Iterator<Item = (BoxFace, FaceKind)> + '_ {
        (0..self.faces.len()).flat_map(BoxFace::both).map(|face| (face, self.kind(face)))
    }

    /// The faces at which the support ends.
    pub fn edges(&self) -> impl Iterator<Item = BoxFace> + '_ {
        let is_edge = |kind| matches!(kind, FaceKind::Boundary | FaceKind::Singular | FaceKind::Open);
        self.iter().filter(move |&(_, kind)| is_edge(kind)).map(|(face, _)| face)
    }

    /// Every face that is a seam, with its gluing.
    pub fn seams(&self) -> impl Iterator<Item = (BoxFace, Gluing)> + '_ {
        self.iter().filter_map(|(face, kind)| match kind {
            FaceKind::Seam(gluing) => Some((face, gluing)),
            _ => None,
        })
    }

    /// Whether the two ends of `coordinate` are glued with no change in the other coordinates.
    pub fn is_periodic(&self, coordinate: usize) -> bool {
        self.faces[coordinate][0] == FaceKind::Seam(Gluing { partner: Side::Max, flipped: 0, turned: 0 })
    }

    /// Brings a point that has crossed seams, up to a few dozen times, back into the domain.
    pub fn wrap(&self, patch: &dyn Patch, u: &mut [f64]) {
        for _ in 0..64 {
            let crossed = |&(face, _): &(BoxFace, Gluing)| depth(patch, face, u) < 0.0;
            let Some((face, gluing)) = self.seams().find(crossed) else { return };
            u.copy_from_slice(&gluing.carry(patch, face, u));
        }
    }
}

/// How far `u` is inside `face`, in that coordinate. Negative beyond it.
pub fn depth(patch: &dyn Patch, face: BoxFace, u: &[f64]) -> f64 {
    let [lower, upper] = patch.bounds(face.coordinate, u);
    match face.side {
        Side::Min => u[face.coordinate] - lower,
        Side::Max => upper - u[face.coordinate],
    }
}

/// Whether a finite face is shown to have a point at which the chart is regular and no range closes up.
pub fn is_regular(patch: &dyn Enclosed, face: BoxFace) -> bool {
    (0..3).any(|k| {
        let u = region::point_on(patch, face, k);
        (face.coordinate + 1..u.len()).all(|j| region::is_wide(patch.enclose_bounds(j, &u)))
            && region::has_full_rank(patch, &u)
    })
}

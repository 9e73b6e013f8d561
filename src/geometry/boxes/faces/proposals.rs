//! The ways in which a face might be glued. Samples only propose them, and decide nothing.

use crate::geometry::bounded::Bounded;
use crate::runtime::patch::topology::Gluing;
use crate::runtime::patch::{BoxFace, Patch, Side, probe, region};

/// How far inside a face samples are taken, against the range. On the face itself a flip may not show.
const INWARD: f64 = 0.0437;
/// The share of its bounds by which a carried coordinate may be off. It is far above rounding, so as to miss nothing.
const SLACK: f64 = 1e-13;

/// The gluings of `face` to `partner`, with these coordinates `turned`, that are worth an attempt at a proof.
pub fn gluings(patch: &Bounded, face: BoxFace, partner: Side, turned: u64) -> Vec<Gluing> {
    let plain = Gluing { partner, flipped: 0, turned };
    // Flips fix the face's centre, so moving one coordinate at a time from there finds each alone.
    let agrees_moving = |moved: usize| {
        let fraction = |j| match j {
            _ if j == face.coordinate => (face.side.fraction() - INWARD).abs(),
            _ if j == moved => probe::generic(0, 0),
            _ => 0.5,
        };
        let u = probe::point(patch, fraction);
        may_coincide(patch, &u, &plain.carry(patch, face, &u))
    };
    if !agrees_moving(face.coordinate) {
        return Vec::new();
    }
    match (0..patch.dimension()).filter(|&j| !agrees_moving(j)).map(|j| 1 << j).sum() {
        0 => vec![plain],
        flipped => vec![plain, Gluing { flipped, ..plain }],
    }
}

fn may_coincide(patch: &Bounded, u: &[f64], v: &[f64]) -> bool {
    let [x, y] = [u, v].map(|u| {
        let size =
            |j| patch.bounds(j, u).iter().filter(|end| end.is_finite()).map(|end| end.abs()).sum::<f64>();
        patch.shape.on(&(0..u.len()).map(|j| region::within(j, u[j], SLACK * size(j))).collect::<Vec<_>>())
    });
    x.into_iter().zip(y).all(|(x, y)| region::may_be_equal(x, y))
}

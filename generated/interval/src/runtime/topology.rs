//! Which faces of a patch are boundaries, and which are seams or have collapsed.
//!
//! Everything is decided from values of the chart at generic points, in a time polynomial in m.

use std::fmt;

use crate::runtime::patch::{Face, Patch, Side};
use crate::runtime::probe::{self, Basis, STEP};

/// How far inside a face, against the range, its surroundings are measured.
pub const NEARBY: f64 = 0.02;

/// Whether a size on a face is zero, judged against the same size [`NEARBY`]. NaN counts as zero,
/// since it is what the root of a rounded zero gives.
pub fn vanishes(size: f64, nearby: f64) -> bool {
    size.is_nan() || (size <= 1e-6 * nearby && size.is_finite())
}

/// What one end of a coordinate's range is on the support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaceKind {
    /// The bound is infinite.
    Open,
    /// A boundary, up to which the chart is regular.
    Boundary,
    /// A boundary across which the chart has zero or infinite speed, as `u^2` has at 0.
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
    pub fn carry(self, patch: &dyn Patch, face: Face, u: &[f64]) -> Vec<f64> {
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

/// The kinds in pairs, as `[collapsed, boundary] [seam, seam]`. Different topologies read differently.
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |(face, kind): (Face, FaceKind)| match kind {
            FaceKind::Seam(Gluing { flipped: 0, turned: 0, .. }) => "seam".into(),
            FaceKind::Seam(Gluing { partner, flipped, turned }) => {
                let onto = if partner == face.side { " onto itself" } else { "" };
                format!("seam{onto} (flips {flipped:b}, turns {turned:b})")
            }
            _ => format!("{kind:?}").to_lowercase(),
        };
        let words: Vec<String> = self.iter().map(word).collect();
        let pairs: Vec<String> = words.chunks(2).map(|pair| format!("[{}]", pair.join(", "))).collect();
        f.write_str(&pairs.join(" "))
    }
}

impl Topology {
    /// Classifies the faces of a patch whose bounds are in order.
    pub fn of(patch: &dyn Patch) -> Self {
        let kinds = |coordinate| [Side::Min, Side::Max].map(|side| shape(patch, Face { coordinate, side }));
        let mut topology = Self { faces: (0..patch.dimension()).map(kinds).collect() };
        topology.glue(patch, 0);
        let periodic: Vec<usize> = (0..patch.dimension()).filter(|&j| topology.is_periodic(j)).collect();
        for (position, first) in periodic.iter().enumerate() {
            for second in &periodic[position..] {
                topology.glue(patch, 1 << first | 1 << second);
            }
        }
        topology
    }

    /// The kind of one face.
    pub fn kind(&self, face: Face) -> FaceKind {
        self.faces[face.coordinate][face.side as usize]
    }

    /// Every face with its kind, in order.
    pub fn iter(&self) -> impl Iterator<Item = (Face, FaceKind)> + '_ {
        (0..self.faces.len())
            .flat_map(|coordinate| [Side::Min, Side::Max].map(|side| Face { coordinate, side }))
            .map(|face| (face, self.kind(face)))
    }

    /// Every face that is a seam, with its gluing.
    pub fn seams(&self) -> impl Iterator<Item = (Face, Gluing)> + '_ {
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
            let crossed = |&(face, _): &(Face, Gluing)| depth(patch, face, u) < 0.0;
            let Some((face, gluing)) = self.seams().find(crossed) else { return };
            u.copy_from_slice(&gluing.carry(patch, face, u));
        }
    }

    /// Turns into seams the boundaries that glue with these coordinates `turned`.
    fn glue(&mut self, patch: &dyn Patch, turned: u64) {
        for coordinate in 0..self.faces.len() {
            let kinds = &mut self.faces[coordinate];
            if *kinds == [FaceKind::Boundary; 2]
                && let Some(gluing) = gluing(patch, Face { coordinate, side: Side::Max }, Side::Min, turned)
            {
                *kinds = [FaceKind::Seam(Gluing { partner: Side::Max, ..gluing }), FaceKind::Seam(gluing)];
            }
            // Without a turn, a face glued to itself would hold a fixed point, where the chart folds.
            for side in [Side::Min, Side::Max] {
                if turned != 0
                    && kinds[side as usize] == FaceKind::Boundary
                    && let Some(gluing) = gluing(patch, Face { coordinate, side }, side, turned)
                {
                    kinds[side as usize] = FaceKind::Seam(gluing);
                }
            }
        }
    }
}

/// How far `u` is inside `face`, in that coordinate. Negative beyond it.
pub fn depth(patch: &dyn Patch, face: Face, u: &[f64]) -> f64 {
    let [lower, upper] = patch.bounds(face.coordinate, u);
    match face.side {
        Side::Min => u[face.coordinate] - lower,
        Side::Max => upper - u[face.coordinate],
    }
}

/// The fractions of the point that is `inward` of the range inside `face`, and otherwise at `others`.
fn beside(patch: &dyn Patch, face: Face, inward: f64, others: impl Fn(usize) -> f64) -> Vec<f64> {
    let own = if face.side == Side::Min { inward } else { 1.0 - inward };
    (0..patch.dimension()).map(|j| if j == face.coordinate { own } else { others(j) }).collect()
}

/// The kind of a face, seams aside.
fn shape(patch: &dyn Patch, face: Face) -> FaceKind {
    let [on, near] = [0.0, NEARBY].map(|inward| beside(patch, face, inward, |j| probe::generic(0, j)));
    let [u_on, u_near] = [&on, &near].map(|fractions| probe::point(patch, |j| fractions[j]));
    if patch.bounds(face.coordinate, &u_near)[face.side as usize].is_infinite() {
        return FaceKind::Open;
    }
    let widths = probe::widths(patch, &u_on).into_iter().zip(probe::widths(patch, &u_near));
    let is_pinched = |(j, (on, near)): (usize, (f64, f64))| vanishes(on, near) || u_on[j].is_nan();
    if widths.enumerate().any(is_pinched) {
        return FaceKind::Pinched;
    }
    let x = probe::position(patch, &on);
    if !probe::norm(&x).is_finite() {
        return FaceKind::Singular;
    }
    let [span, nearby_span] = [&on, &near].map(|at| {
        let others = (0..at.len()).filter(|&j| j != face.coordinate);
        Basis::of(others.map(|j| probe::derivative(|at| probe::position(patch, at), at, j, STEP)))
    });
    let noise = probe::rounding(&x) / STEP;
    if span.heights.iter().zip(&nearby_span.heights).any(|(on, &near)| vanishes(on - noise, near)) {
        FaceKind::Collapsed
    } else if has_steady_speed(patch, face, &x, &span) {
        FaceKind::Boundary
    } else {
        FaceKind::Singular
    }
}

/// Whether the chart leaves the face's point `x`, and its tangents' `span`, in proportion to the step.
fn has_steady_speed(patch: &dyn Patch, face: Face, x: &[f64], span: &Basis) -> bool {
    let mut previous = f64::NAN;
    [1e-3, 1e-5, 1e-7, 1e-9, 1e-11, 1e-13].into_iter().any(|step| {
        let inside = probe::position(patch, &beside(patch, face, step, |j| probe::generic(0, j)));
        let mut moved = probe::difference(&inside, x);
        let noise = probe::rounding(x) + 1e-8 * probe::norm(&moved);
        span.remove_from(&mut moved);
        let across = probe::norm(&moved);
        let earlier = std::mem::replace(&mut previous, across / step);
        across > noise && (across / step / earlier - 1.0).abs() < 0.05
    })
}

/// The gluing of `face` to `partner`, if the chart's own formula, continued past the face, agrees
/// with its values inside.
fn gluing(patch: &dyn Patch, face: Face, partner: Side, turned: u64) -> Option<Gluing> {
    const PROBES: [f64; 4] = [-0.0437, -0.0031, -0.1709, 0.0293];
    let holds = |gluing| {
        let mut probes = PROBES.iter().enumerate();
        probes.all(|(k, &inward)| {
            agrees(patch, face, gluing, &beside(patch, face, inward, |j| probe::generic(k, j)))
        })
    };
    let plain = Gluing { partner, flipped: 0, turned };
    if holds(plain) {
        return Some(plain);
    }
    // Flips fix the face's centre, so moving one coordinate at a time from there finds each alone.
    let agrees_moving = |moved: usize| {
        let at = beside(patch, face, PROBES[0], |j| if j == moved { 0.3819 } else { 0.5 });
        agrees(patch, face, plain, &at)
    };
    if !agrees_moving(face.coordinate) {
        return None;
    }
    let flipped = (0..patch.dimension()).filter(|&j| !agrees_moving(j)).map(|j| 1 << j).sum();
    Some(Gluing { flipped, ..plain }).filter(|&gluing| holds(gluing))
}

/// Whether a point and its carried copy have the same position, density and ranges, to rounding.
fn agrees(patch: &dyn Patch, face: Face, gluing: Gluing, fractions: &[f64]) -> bool {
    let u = probe::point(patch, |j| fractions[j]);
    let v = gluing.carry(patch, face, &u);
    let ((x, density), (y, other_density)) = (probe::image(patch, &u), probe::image(patch, &v));
    let across = probe::position(patch, &beside(patch, face, 0.3819, |j| fractions[j]));
    let close = |a: f64, b: f64| a == b || (a - b).abs() <= 1e-10 * a.abs().min(b.abs());
    probe::distance(&x, &y) <= 1e-12 * probe::distance(&y, &across) + probe::rounding(&y)
        && close(density, other_density)
        && probe::widths(patch, &u).into_iter().zip(probe::widths(patch, &v)).all(|(a, b)| close(a, b))
}

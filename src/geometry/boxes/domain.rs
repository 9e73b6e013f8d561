//! One component at the spec's default parameters, with the ways its faces meet.

use itertools::Itertools;

use super::Stratum;
use crate::geometry::bounded::Bounded;
use crate::geometry::strata::stratum_name;
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::patch::topology::{FaceKind, Topology};
use crate::runtime::patch::{BoxFace, Enclosed, Patch, Side, probe, region};
use crate::spec::{Instance, Span, Spec};

/// How far inside a face, against the range, a point is taken to compare with one on it.
const NEARBY: f64 = 0.02;

/// A component with its classified faces.
#[derive(Clone, Copy)]
pub(in crate::geometry) struct ClassifiedDomain<'a> {
    pub patch: Instance<'a>,
    pub bounded: &'a Bounded<'a>,
    pub topology: &'a Topology,
}

/// A piece of the domain on which the same inequalities are active.
#[derive(Clone, Default)]
pub(in crate::geometry) struct Locus {
    /// As in [`Stratum`](super::Stratum). A range that has closed up is pinned at its minimum.
    pub pins: Vec<Option<Side>>,
    /// Every active face, pinched ones included.
    pub active: Vec<BoxFace>,
    /// A point of the locus, with its rounding.
    pub u: Vec<Enclosure>,
    /// A point of the interior close to `u`.
    pub nearby: Vec<Enclosure>,
    /// Whether `u` only stands for the whole locus, so that what is as wrong nearby is no fault of the locus.
    pub is_generic: bool,
}

impl Locus {
    /// A locus with `u` for its point.
    pub fn at(patch: &dyn Patch, pins: Vec<Option<Side>>, active: Vec<BoxFace>, u: Vec<Enclosure>) -> Self {
        // Towards a generic point, by steps that differ so as to follow no line of symmetry.
        let target = probe::generic_point(patch, 1);
        let step = |(j, u): (usize, f64)| u + NEARBY * probe::generic(2, j) * (target[j] - u);
        let nearby: Vec<f64> = u.iter().copied().map(region::middle).enumerate().map(step).collect();
        Self { pins, active, u, nearby: region::around(&nearby), is_generic: false }
    }
}

impl<'a> ClassifiedDomain<'a> {
    /// The loci on which only boundaries and pinched faces are active, and in which every face
    /// passes `keep(face, is_active)`. They are built one coordinate at a time, as they are asked for.
    pub fn loci(self, keep: impl Fn(BoxFace, bool) -> bool + 'a) -> impl Iterator<Item = Locus> + 'a {
        let zeros = vec![Enclosure::default(); self.patch.dimension()];
        let mut pending =
            vec![Locus { u: zeros.clone(), nearby: zeros, is_generic: true, ..Locus::default() }];
        std::iter::from_fn(move || {
            loop {
                let locus = pending.pop()?;
                if locus.pins.len() == locus.u.len() {
                    return Some(locus);
                }
                pending.extend(self.extensions(&locus, &keep).into_iter().rev());
            }
        })
    }

    fn extensions(self, locus: &Locus, keep: &impl Fn(BoxFace, bool) -> bool) -> Vec<Locus> {
        let coordinate = locus.pins.len();
        let [range, nearby_range] =
            [&locus.u, &locus.nearby].map(|u| self.bounded.enclose_bounds(coordinate, u));
        let closed = !region::is_wide(range) && region::is_wide(nearby_range);
        let choices: &[_] =
            if closed { &[Some(Side::Min)] } else { &[None, Some(Side::Min), Some(Side::Max)] };
        let extend = |&pin: &Option<Side>| {
            let mut next = locus.clone();
            for face in BoxFace::both(coordinate) {
                let active = closed || pin == Some(face.side);
                let is_stratum = matches!(self.topology.kind(face), FaceKind::Boundary | FaceKind::Pinched);
                if !keep(face, active) || (active && !is_stratum) {
                    return None;
                }
                next.active.extend(active.then_some(face));
            }
            let fraction = pin.map_or_else(|| probe::generic(0, coordinate), Side::fraction);
            next.u[coordinate] = region::along(coordinate, range, fraction);
            next.nearby[coordinate] =
                region::along(coordinate, nearby_range, fraction.clamp(NEARBY, 1.0 - NEARBY));
            next.pins.push(pin);
            Some(next)
        };
        choices.iter().filter_map(extend).collect()
    }

    /// The sides of the box that are the faces of `stratum`.
    pub fn sides_of(self, stratum: &Stratum) -> Vec<BoxFace> {
        let all: Vec<BoxFace> = self.patch.component.box_faces().collect();
        stratum.faces.iter().map(|&position| all[position]).collect()
    }

    pub fn is_pinched(self, face: BoxFace) -> bool {
        self.topology.kind(face) == FaceKind::Pinched
    }

    /// The active faces that do not follow from the others.
    pub fn facets(self, active: &[BoxFace]) -> Vec<BoxFace> {
        active.iter().copied().filter(|&face| !self.is_pinched(face)).collect()
    }

    /// The kind of each of the component's faces. An inequality that is no side of the box is a boundary.
    pub fn face_kinds(self) -> Vec<FaceKind> {
        let mut kinds = self.patch.component.box_faces().map(|face| self.topology.kind(face)).collect_vec();
        kinds.resize(self.patch.component.faces.len(), FaceKind::Boundary);
        kinds
    }

    /// The name of the place where these sides meet.
    pub fn name(self, faces: &[BoxFace]) -> String {
        stratum_name(self.patch, faces.iter().map(|&face| self.patch.component.face_name(face)))
    }

    /// The same for positions in the component's faces.
    pub fn name_of(self, faces: &[usize]) -> String {
        stratum_name(self.patch, faces.iter().map(|&face| &self.patch.component.faces[face].name))
    }
}

/// The spec's own text at `span`, on one line and cut short if it is long.
pub fn quote(spec: &Spec, span: &Span) -> String {
    const LONGEST: usize = 60;
    let text = spec.source[span.clone()].split_whitespace().join(" ");
    let end = text.floor_char_boundary(LONGEST);
    format!("`{}{}`", &text[..end], if end < text.len() { "..." } else { "" })
}

/// How many numbers of a point a message shows.
const SHOWN: usize = 12;

fn listed(entries: impl ExactSizeIterator<Item = String>) -> String {
    let more = (entries.len() > SHOWN).then(|| "...".to_owned());
    entries.take(SHOWN).chain(more).join(", ")
}

/// A point of R^d, as `x = (0.5, 2)`.
pub fn position(x: &[f64]) -> String {
    format!("x = ({})", listed(x.iter().map(|&x| rounded(x))))
}

/// The first coordinates of a point, as `u = 0.5, v = 2`.
pub fn place(patch: Instance, u: &[f64]) -> String {
    let pairs = patch.component.coordinates.iter().zip(u);
    listed(pairs.map(|(coordinate, &u)| format!("{} = {}", coordinate.name, rounded(u))))
}

/// The same for a point that a search has found, which stops just short of an exact zero.
pub(super) fn found_place(patch: Instance, u: &[f64]) -> String {
    let tidy = |(&u, width): (&f64, f64)| if u.abs() < 1e-9 * width { 0.0 } else { u };
    place(patch, &u.iter().zip(probe::usual_widths(&patch)).map(tidy).collect::<Vec<_>>())
}

/// Six significant digits, for messages.
pub fn rounded(value: f64) -> String {
    let short: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    if short == 0.0 || (1e-4..1e9).contains(&short.abs()) {
        format!("{}", short + 0.0)
    } else {
        format!("{short:e}")
    }
}

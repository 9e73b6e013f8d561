//! A proof by bounds that no other sheet passes through a point of the support.
//!
//! A box of coordinates is set aside if its image misses the point, or if the chart is one-to-one on
//! a box that holds both it and the point's own coordinates. Any other box is trimmed or halved.

use super::domain::ClassifiedDomain;
use crate::algebra::Enclosing;
use crate::geometry::bounded::{Bounded, Instantiated};
use crate::geometry::solver::{Demand, Solver};
use crate::runtime::lanes::enclosure::Enclosure;
use crate::runtime::linear::{self, Basis};
use crate::runtime::patch::region::{self, ROUNDING, middle};
use crate::runtime::patch::search_box::SearchBox;
use crate::runtime::patch::topology::{FaceKind, depth};
use crate::runtime::patch::{BoxFace, Enclosed, Patch, probe};

/// The most operations on bounds for one component, which take a few seconds.
const WORK: usize = 100_000_000;
/// The shares of a side that trimming tries to cut from each end, in turn.
const SLICES: [f64; 6] = [0.5, 0.5, 0.5, 0.25, 0.125, 0.0625];
/// How near a face that is glued to itself, against the range, a point's copy there is allowed for.
const GLUED_WITHIN: f64 = 1e-6;
/// The width of the chart's bounds at one point, against its coordinates, from which an overflow has cost it its value.
const LOST: f64 = 1e-9;

/// Coordinates at which a sheet was not excluded.
pub(in crate::geometry) struct Meeting {
    pub u: Vec<f64>,
    /// Whether it passes within rounding of the point. If not, the search ran out of work there.
    pub is_certain: bool,
}

/// A sheet of `other` through a point of another component, whose [`Bounded::position`] is `x`.
pub(in crate::geometry) fn foreign_sheet(other: ClassifiedDomain, x: &[Enclosure]) -> Option<Meeting> {
    let (square, x) = (x[x.len() - 1], &x[..x.len() - 1]);
    let widened = |x: Enclosure, slack: f64| Enclosure::over([x.lower - slack, x.upper + slack]);
    let slack = ROUNDING * x.iter().map(|x| x.largest()).fold(0.0, f64::max);
    let mut target: Vec<Enclosure> = x.iter().map(|&x| widened(x, slack)).collect();
    target.push(widened(square, 2.0 * ROUNDING * x.len() as f64 * square.largest()));
    let patch = other.bounded;
    if other.patch.component.is_in_space() {
        let u = &target[..x.len()];
        return (!is_cut_off(patch, u))
            .then(|| Meeting { u: u.iter().copied().map(middle).collect(), is_certain: true });
    }
    Search { patch, image: &patch.position, target, shifts: Vec::new(), own: Vec::new(), work: 0 }.run()
}

/// Whether constraints leave out every point within the bounds `u`.
fn is_cut_off(patch: &Bounded, u: &[Enclosure]) -> bool {
    let component = patch.instance().component;
    component.is_constrained() && {
        let mut solver = Solver::new(patch, &[], Demand::NotNegative);
        // The search keeps to the box itself, and goes on past its seams.
        solver.demands[..component.faces.len() - component.inequalities().len()].fill(Demand::Nothing);
        solver.excludes(u)
    }
}

/// A second sheet of `domain` through its own point `u`.
pub(super) fn second_sheet(domain: ClassifiedDomain, u: &[Enclosure]) -> Option<Meeting> {
    if !domain.patch.component.has_chart {
        return None;
    }
    let (patch, at) = (domain.bounded, u.iter().copied().map(middle).collect::<Vec<_>>());
    // The formulas repeat past a seam, so its range may be moved until the point is in the middle.
    let shift = |j: usize| match domain.topology.faces[j][0] {
        FaceKind::Seam(gluing) if gluing.partner != BoxFace::both(j)[0].side => {
            at[j] - probe::along(patch.bounds(j, &at), 0.5)
        }
        _ => 0.0,
    };
    let shifts = (0..at.len()).map(shift).collect();
    let own =
        [u.to_vec()].into_iter().chain(copies(domain, &at)).map(|u| OwnCoordinates::new(patch, u)).collect();
    let search = Search { patch, image: &patch.shape, target: patch.shape.on(u), shifts, own, work: 0 };
    let mut meeting = search.run()?;
    domain.topology.wrap(patch, &mut meeting.u);
    Some(meeting)
}

/// The other coordinates of a point that lies on a face that is glued to itself.
fn copies(domain: ClassifiedDomain, u: &[f64]) -> Vec<Vec<Enclosure>> {
    let (patch, mut copies) = (domain.bounded, Vec::new());
    let widths = probe::widths(patch, u);
    for (face, gluing) in domain.topology.seams() {
        if gluing.partner == face.side && depth(patch, face, u) < GLUED_WITHIN * widths[face.coordinate] {
            copies.push(gluing.carry(patch, face, u));
        }
    }
    // A periodic range is centred on the point, and a copy half a period away lies at both its ends.
    for j in (0..u.len()).filter(|&j| domain.topology.is_periodic(j)) {
        let mut moved = Vec::new();
        for copy in &copies {
            let values = [-1.0, 0.0, 1.0].map(|periods| copy[j] + periods * widths[j]);
            for value in
                values.into_iter().filter(|value| (value - u[j]).abs() <= (0.5 + GLUED_WITHIN) * widths[j])
            {
                moved.push([&copy[..j], &[value], &copy[j + 1..]].concat());
            }
        }
        copies = moved;
    }
    copies.iter().map(|copy| region::around(copy)).collect()
}

/// Coordinates of the point itself.
struct OwnCoordinates {
    u: Vec<Enclosure>,
    /// For each ambient direction, the step in the coordinates that comes nearest to it.
    inverse: Vec<Vec<f64>>,
}

impl OwnCoordinates {
    fn new(patch: &Bounded, u: Vec<Enclosure>) -> Self {
        let (basis, d) = (Basis::of(region::tangents(patch, &u)), patch.ambient());
        let inverse =
            (0..d).map(|i| basis.least_squares((0..d).map(|k| f64::from(i == k)).collect())).collect();
        Self { u, inverse }
    }

    /// A tangent in terms of those at the point. Near it, that is nearly a unit vector.
    fn resolved(&self, tangent: &[Enclosure]) -> Vec<Enclosure> {
        let mut parts = vec![Enclosure::default(); self.u.len()];
        for (&entry, step) in tangent.iter().zip(&self.inverse).filter(|(entry, _)| entry.largest() > 0.0) {
            parts.iter_mut().zip(step).for_each(|(part, &step)| *part = *part + entry * step);
        }
        parts
    }
}

struct Search<'a> {
    patch: &'a Bounded<'a>,
    image: &'a Enclosing,
    target: Vec<Enclosure>,
    shifts: Vec<f64>,
    own: Vec<OwnCoordinates>,
    work: usize,
}

impl Search<'_> {
    fn run(mut self) -> Option<Meeting> {
        let mut pending = vec![SearchBox::everywhere(self.patch.dimension())];
        while let Some(mut region) = pending.pop() {
            if !region.restrict(self.patch, &self.shifts) || self.is_settled(&region.coordinates()) {
                continue;
            }
            if self.work > WORK {
                return Some(Meeting { u: region.centre(), is_certain: false });
            }
            if self.is_past_doubles(&region) {
                continue;
            }
            if self.trim(&mut region) {
                pending.push(region);
                continue;
            }
            let whole = self.image_of(&region.coordinates());
            match region.halves(|axis| narrowing(&whole, &self.image_of(&region.slice(axis).coordinates()))) {
                Some(halves) => pending.extend(halves),
                None => return Some(Meeting { u: region.centre(), is_certain: true }),
            }
        }
        None
    }

    fn image_of(&mut self, u: &[Enclosure]) -> Vec<Enclosure> {
        self.work += self.image.size() + u.len();
        self.image.on(u)
    }

    fn misses(&mut self, u: &[Enclosure]) -> bool {
        self.image_of(u).into_iter().zip(&self.target).any(|(x, &target)| !region::may_be_equal(x, target))
            || is_cut_off(self.patch, u)
    }

    fn is_settled(&mut self, u: &[Enclosure]) -> bool {
        self.misses(u) || (0..self.own.len()).any(|index| self.is_one_to_one(u, index))
    }

    /// Whether the chart is one-to-one on the box that holds `u` and one of the point's own coordinates.
    /// By the mean value theorem it is, if it does not jump and all tangents within the bounds are independent.
    fn is_one_to_one(&mut self, u: &[Enclosure], index: usize) -> bool {
        let (own, d) = (&self.own[index], self.patch.ambient());
        let side = |j: usize| {
            Enclosure::variable(j, [u[j].lower.min(own.u[j].lower), u[j].upper.max(own.u[j].upper)])
        };
        let hull: Vec<Enclosure> = (0..u.len()).map(side).collect();
        self.work += self.patch.tangents_cost() + u.len() * u.len() * d;
        let tangents = self.patch.enclose_tangents(&hull);
        !self.image.on(&hull).iter().any(|x| x.jumps)
            && (region::are_independent(tangents.chunks(d).map(<[_]>::to_vec).collect())
                || region::are_independent(tangents.chunks(d).map(|tangent| own.resolved(tangent)).collect()))
    }

    /// Whether the chart has no finite value at the box's centre or at its ends, as on a pole or where it overflows.
    fn is_past_doubles(&mut self, region: &SearchBox) -> bool {
        let mut is_lost = false;
        // Just off the centre, where a symmetric chart may have a pole of its own.
        for fraction in [0.503, 0.0, 1.0] {
            let u: Vec<f64> = (0..region.sides.len()).map(|axis| region.along(axis, fraction)).collect();
            let (size, u) = (linear::norm(&u), region::around(&u));
            let widest = self.image_of(&u).iter().map(|x| x.width()).fold(0.0, f64::max);
            if widest.is_finite() && !self.image.overflows_on(&u) {
                return false;
            }
            is_lost |= widest > LOST * size;
        }
        is_lost
    }

    /// Cuts from each side the slices whose images miss the point. True if a side lost at least half.
    ///
    /// Where each entry of the chart brings in one more coordinate, as on a sphere, this finds them in turn,
    /// and so takes a time that is polynomial in their number.
    fn trim(&mut self, region: &mut SearchBox) -> bool {
        let mut has_shrunk = false;
        for axis in 0..region.sides.len() {
            for end in [0, 1] {
                let mut failed = 1.0;
                for share in SLICES {
                    if share == failed || region.is_thin(axis) {
                        continue;
                    }
                    let (mut slice, cut) =
                        (region.sides[axis], region.along(axis, (end as f64 - share).abs()));
                    slice[1 - end] = cut;
                    if self.misses(&region.with_side(axis, slice).coordinates()) {
                        region.sides[axis][end] = cut;
                        has_shrunk |= share == SLICES[0];
                    } else {
                        failed = share;
                    }
                }
            }
        }
        has_shrunk
    }
}

/// The shares by which the entries of `part` are narrower than those of `whole`, summed.
fn narrowing(whole: &[Enclosure], part: &[Enclosure]) -> f64 {
    whole.iter().zip(part).map(|(whole, part)| (1.0 - part.width() / whole.width()).max(0.0)).sum()
}

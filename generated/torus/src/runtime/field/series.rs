//! The fields as a sum of expansions, one about each near point of the support.
//!
//! The nearest leaf of the atlas gives a first point, and its expansion the size of p. Every leaf
//! that could still matter is then either next to a known point, or starts a search of its own.

use std::f64::consts::TAU;

use crate::runtime::field::atlas::Leaf;
use crate::runtime::field::near::{Block, FACE_MARGIN, Near, Target, bit};
use crate::runtime::field::posterior::Posterior;
use crate::runtime::patch::Face;
use crate::runtime::probe::{distance, norm};

/// Within this many σ, two near points are the same, and a point is on a seam.
const SAME: f64 = 1e-3;
/// Leaves shrink towards a pole. One whose scale is this many σ belongs to another sheet.
const POLE_LEAF: f64 = 20.0;

impl<'a> Block<'a> {
    /// The fields at each target, or `None` where a series cannot be trusted to see all that matters.
    pub fn evaluate(&self) -> Vec<Option<Posterior>> {
        let mut first: Vec<_> = (0..self.targets.len()).map(|target| self.first_search(target)).collect();
        self.search(&mut first);
        self.expand(first.iter_mut());

        let (mut leaves, mut others) = (Vec::new(), Vec::new());
        let mut trusted: Vec<_> =
            first.iter_mut().map(|near| self.look_around(near, &mut leaves, &mut others)).collect();
        self.search(&mut others);
        let (mut others, mut kept) = (others.into_iter().peekable(), Vec::with_capacity(first.len()));
        for (near, trusted) in first.into_iter().zip(&mut trusted) {
            let target = near.target;
            *trusted &=
                self.sift(near, std::iter::from_fn(|| others.next_if(|x| x.target == target)), &mut kept);
        }
        self.expand(kept.iter_mut().filter(|near| near.fields.is_none()));

        let mut kept = kept.into_iter().peekable();
        let sum = |(target, trusted): (usize, bool)| {
            let mut pieces =
                std::iter::from_fn(|| kept.next_if(|near| near.target == target)).map(|near| near.fields);
            let (first, rest) = (pieces.next().flatten(), pieces.collect::<Vec<_>>());
            let mut sum = first?.with_others(rest.into_iter().collect::<Option<_>>()?);
            let reach = self.targets[target].reach;
            let neglected = if trusted { (-reach * reach / 2.0).exp() } else { f64::INFINITY };
            sum.add_errors([1.0, 1.0, reach, reach].map(|factor| neglected * factor));
            (trusted || self.insist).then_some(sum)
        };
        trusted.into_iter().enumerate().map(sum).collect()
    }

    /// The mass below which a part of the support is of no account, given the first point's expansion.
    fn floor(&self, first: &Near) -> f64 {
        let (target, distance) = (&self.targets[first.target], norm(first.offset()));
        let guess = || {
            let spread = first.leaf.sides.len() as f64 * (TAU.sqrt() * target.sigma).ln();
            first.leaf.log_mass.min(0.0) + spread - distance * distance / 2.0
        };
        let log_mass = first.fields.as_ref().map_or_else(guess, Posterior::log_mass);
        log_mass - target.reach * target.reach / 2.0 - 3.0 * (2.0 * distance + target.reach).ln()
    }

    /// Starts a search from each leaf that matters and is not next to the first point.
    /// Returns whether all those leaves are plain on the scale of σ, and of their distance.
    fn look_around(
        &self,
        first: &mut Near,
        leaves: &mut Vec<&'a Leaf>,
        searches: &mut Vec<Near<'a>>,
    ) -> bool {
        let (Target { y, sigma, .. }, floor) = (self.targets[first.target], self.floor(first));
        if floor.is_nan() || (first.fields.is_none() && !self.insist) {
            return false;
        }
        let mut trusted = true;
        let (before, range) = (searches.len(), norm(first.offset()) * sigma);
        for (index, part) in self.parts.iter().enumerate() {
            leaves.clear();
            part.atlas().within(y, 0.5 / (sigma * sigma), floor - part.log_weight, leaves);
            if index == first.part && self.is_by_smooth_pole(first, leaves) {
                first.spans_pole = true;
                continue;
            }
            for leaf in leaves.iter() {
                trusted &= sigma <= leaf.scale && range <= leaf.convex_range;
                if index == first.part && self.is_next_to(first, leaf) {
                    trusted &= self.has_faces_of(first, leaf);
                } else if leaf.scale > 0.0 {
                    searches.push(self.near(first.target, index, leaf));
                }
            }
        }
        if !trusted && !self.insist {
            searches.truncate(before);
        }
        trusted
    }

    /// Whether these leaves crowd round a pole inside a solid, whose density owes nothing to the chart.
    /// The series at any point of it is then that of the density alone.
    fn is_by_smooth_pole(&self, near: &Near, leaves: &[&Leaf]) -> bool {
        let (part, sigma) = (&self.parts[near.part], self.targets[near.target].sigma);
        let is_harmless = |leaf: &&Leaf| {
            let touches = |face: Face| leaf.sides[face.coordinate][face.side as usize] == part.end(face);
            sigma <= leaf.density_scale && leaf.scale < POLE_LEAF * sigma && !part.edges().any(touches)
        };
        leaves.iter().any(|leaf| leaf.scale < sigma)
            && part.is_solid()
            && part.domain.support.is_intrinsic()
            && near.faces == 0
            && norm(near.offset()) < SAME
            && leaves.iter().all(is_harmless)
    }

    /// Whether a leaf is so close in the chart that it is on the same sheet, and has no near point of its own.
    fn is_next_to(&self, near: &Near, leaf: &Leaf) -> bool {
        let Target { sigma, reach, .. } = self.targets[near.target];
        leaf.sides.iter().zip(near.coordinates()).zip(near.heights()).all(|((&[lower, upper], u), height)| {
            let outside = f64::max(lower - u, u - upper);
            outside <= 0.5 * (upper - lower) || outside * height <= FACE_MARGIN * reach * sigma
        })
    }

    /// Whether each boundary that a leaf touches is in the expansion, or is out of its reach.
    fn has_faces_of(&self, near: &Near, leaf: &Leaf) -> bool {
        let (part, reach) = (&self.parts[near.part], self.targets[near.target].reach);
        (0..leaf.sides.len()).flat_map(Face::both).all(|face| {
            leaf.sides[face.coordinate][face.side as usize]
                != part.limits[face.coordinate][face.side as usize]
                || near.faces & bit(face) != 0
                || self.gap(near, face, leaf.heights[face.coordinate]) >= reach
        })
    }

    /// The seams that a point is on or beyond, with its distance inside each.
    fn seams_at(&self, near: &Near) -> impl Iterator<Item = (Face, Face, f64)> {
        let seams = self.parts[near.part].topology.seams();
        seams
            .map(|(face, gluing)| {
                (
                    face,
                    Face { side: gluing.partner, ..face },
                    self.gap(near, face, near.heights()[face.coordinate]),
                )
            })
            .filter(|&(.., gap)| gap < 2.0 * SAME)
    }

    /// Whether two searches found one point of the support, and not two sheets that cross there.
    fn is_same(&self, a: &Near, b: &Near) -> bool {
        let sigma = self.targets[a.target].sigma;
        let mut steps = a.coordinates().iter().zip(b.coordinates()).zip(a.heights());
        a.part == b.part
            && distance(a.offset(), b.offset()) < SAME
            && (steps.all(|((a, b), height)| (a - b).abs() * height < SAME * sigma)
                || self.seams_at(a).any(|(_, partner, _)| self.seams_at(b).any(|(face, ..)| face == partner)))
    }

    /// Appends each distinct near point of one target to `kept`. Returns whether all is accounted for.
    fn sift(
        &self,
        first: Near<'a>,
        others: impl Iterator<Item = Near<'a>>,
        kept: &mut Vec<Near<'a>>,
    ) -> bool {
        let (start, mut others) = (kept.len(), others.peekable());
        let floor = if others.peek().is_some() { self.floor(&first) } else { 0.0 };
        let (mut trusted, mut strays) = (true, Vec::new());
        for (index, near) in [first].into_iter().chain(others).enumerate() {
            let has_converged = near.values.iter().all(|value| value.is_finite());
            let ceiling =
                || near.leaf.log_mass + self.parts[near.part].log_weight - norm(near.offset()).powi(2) / 2.0;
            trusted &= has_converged;
            if !has_converged || (index > 0 && ceiling() < floor) {
                continue;
            }
            // The search continued past a seam, and another has to find this point inside the domain.
            if !near.spans_pole && self.seams_at(&near).any(|(.., gap)| gap < -SAME) {
                strays.push(near);
                continue;
            }
            trusted &= index == 0 || self.has_faces_of(&near, near.leaf);
            if !kept[start..].iter().any(|known| self.is_same(known, &near)) {
                kept.push(near);
            }
        }
        let is_found = |stray: &Near| {
            kept[start..]
                .iter()
                .any(|known| known.part == stray.part && distance(known.offset(), stray.offset()) < SAME)
        };
        trusted && strays.iter().all(is_found)
    }
}

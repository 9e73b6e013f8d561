//! The fields as a sum of expansions, one about each near point of the support.
//!
//! The nearest leaf of the atlas gives a first point, and its expansion the size of p. Every leaf
//! that could still matter is then either next to a known point, or starts a search of its own.

use std::f64::consts::TAU;

use crate::runtime::field::atlas::Leaf;
use crate::runtime::field::nearest::Searches;
use crate::runtime::field::part::Part;
use crate::runtime::field::posterior::Posterior;
use crate::runtime::field::quadrature::point_mass;
use crate::runtime::patch::Face;
use crate::runtime::probe::{distance, norm};
use crate::runtime::simd::Instructions;
use crate::runtime::support::{GROUP, SeriesRows};
use crate::runtime::topology::FaceKind;

/// Faces are included out to this multiple of the reach, as their distance is known to first order only.
const FACE_MARGIN: f64 = 1.4;
/// What is left out may cause this share of the tolerance.
const NEGLECTED: f64 = 0.01;
/// Within this many σ, two near points are the same, and a point is on a seam.
const SAME: f64 = 1e-3;

/// A point at which the fields are wanted.
#[derive(Clone, Copy)]
pub struct Target<'a> {
    pub y: &'a [f64],
    pub sigma: f64,
    /// How many σ from a near point the posterior still matters.
    pub reach: f64,
}

impl<'a> Target<'a> {
    /// `resolution` is σ/D: a Hessian of its square has to be right to the tolerance.
    pub fn new(y: &'a [f64], sigma: f64, resolution: f64, tolerance: f64) -> Self {
        let smallest = NEGLECTED * tolerance.min(1e-3) * resolution * resolution;
        Self { y, sigma, reach: (-2.0 * smallest.ln()).sqrt() }
    }
}

/// The result of one search.
struct Near<'a> {
    target: usize,
    part: usize,
    leaf: &'a Leaf,
    /// The coordinates, the heights and (y − x)/σ.
    values: Vec<f64>,
    /// Bit 2i + side is set for each face that the expansion includes.
    faces: u128,
    fields: Option<Posterior>,
}

impl Near<'_> {
    fn coordinates(&self) -> &[f64] {
        &self.values[..self.leaf.sides.len()]
    }

    fn heights(&self) -> &[f64] {
        &self.values[self.leaf.sides.len()..2 * self.leaf.sides.len()]
    }

    fn offset(&self) -> &[f64] {
        &self.values[2 * self.leaf.sides.len()..]
    }
}

fn bit(face: Face) -> u128 {
    1 << (2 * face.coordinate + face.side as usize)
}

/// Expansions at a block of points.
pub struct Block<'a> {
    pub parts: &'a [Part],
    pub targets: &'a [Target<'a>],
    pub set: Instructions,
    /// Whether to give the sum even where it is not to be trusted, with infinite errors.
    pub insist: bool,
}

impl<'a> Block<'a> {
    /// The fields at each target, or `None` where a series cannot be trusted to see all that matters.
    pub fn evaluate(&self) -> Vec<Option<Posterior>> {
        let mut first: Vec<_> = (0..self.targets.len()).map(|target| self.first_search(target)).collect();
        self.search(&mut first);
        self.expand(first.iter_mut());

        let (mut leaves, mut others) = (Vec::new(), Vec::new());
        let mut trusted: Vec<_> =
            first.iter().map(|near| self.look_around(near, &mut leaves, &mut others)).collect();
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

    fn near(&self, target: usize, part: usize, leaf: &'a Leaf) -> Near<'a> {
        Near { target, part, leaf, values: Vec::new(), faces: 0, fields: None }
    }

    fn first_search(&self, target: usize) -> Near<'a> {
        let (y, mut best) = (self.targets[target].y, f64::NAN);
        let mut nearest = None;
        for (index, part) in self.parts.iter().enumerate() {
            nearest = part.atlas().nearest(y, &mut best).map(|leaf| (index, leaf)).or(nearest);
        }
        let (part, leaf) =
            nearest.expect("no distance is at least NaN, so the first leaf that is met is taken");
        self.near(target, part, leaf)
    }

    /// Runs each search from the middle of its leaf, and chooses the faces of the point that it finds.
    fn search(&self, searches: &mut [Near]) {
        let mut sorted: Vec<_> = searches.iter_mut().collect();
        sorted.sort_by_key(|near| near.part);
        for group in sorted.chunk_by_mut(|a, b| a.part == b.part) {
            let (part, count) = (&self.parts[group[0].part], group.len().next_multiple_of(GROUP));
            let mut rows = Searches::new(&part.domain, count);
            for column in 0..count {
                let near = &group[column.min(group.len() - 1)];
                let target = &self.targets[near.target];
                put(&mut rows.coordinates, count, column, near.leaf.centre());
                put(&mut rows.y, count, column, target.y.iter().copied());
                rows.sigma[column] = target.sigma;
            }
            if part.limits.is_empty() {
                part.domain.support.chart(self.set, count, &[], &mut rows.chart);
            } else {
                rows.descend(self.set, &part.domain, &part.limits);
            }
            for (column, near) in group.iter_mut().enumerate() {
                let (Target { y, sigma, .. }, m) = (self.targets[near.target], part.limits.len());
                near.values.reserve_exact(2 * m + y.len());
                near.values.extend((0..m).map(|i| rows.coordinates[i * count + column]));
                near.values.extend((0..m).map(|i| rows.heights[i * count + column]));
                near.values
                    .extend(y.iter().enumerate().map(|(a, y)| (y - rows.chart[a * count + column]) / sigma));
                near.faces = self.faces_near(near);
            }
        }
    }

    /// The distance from a near point to a face, in units of σ and to first order.
    fn gap(&self, near: &Near, face: Face, height: f64) -> f64 {
        self.parts[near.part].depth(face, near.coordinates()[face.coordinate]) * height
            / self.targets[near.target].sigma
    }

    /// The boundaries within reach. Of two opposite ones only the nearer can be included.
    fn faces_near(&self, near: &Near) -> u128 {
        let (part, reach) = (&self.parts[near.part], self.targets[near.target].reach);
        let mut faces = 0;
        for (coordinate, (kinds, &height)) in part.topology.faces.iter().zip(near.heights()).enumerate() {
            let [lower, upper] =
                part.limits[coordinate].map(|end| (end - near.coordinates()[coordinate]).abs());
            let face = Face::both(coordinate)[usize::from(upper < lower)];
            if kinds[face.side as usize] == FaceKind::Boundary
                && self.gap(near, face, height) < FACE_MARGIN * reach
            {
                faces |= bit(face);
            }
        }
        faces
    }

    fn expand<'n>(&self, points: impl Iterator<Item = &'n mut Near<'a>>)
    where
        'a: 'n,
    {
        let mut sorted: Vec<_> =
            points.filter(|near| near.values.iter().all(|value| value.is_finite())).collect();
        sorted.sort_by_key(|near| (near.part, near.faces));
        for group in sorted.chunk_by_mut(|a, b| (a.part, a.faces) == (b.part, b.faces)) {
            let part = &self.parts[group[0].part];
            if part.limits.is_empty() {
                for near in group {
                    let Target { y, sigma, .. } = self.targets[near.target];
                    near.fields = Some(point_mass(&part.problem(y, sigma, self.set)).posterior());
                }
            } else {
                self.expand_alike(part, group);
            }
        }
    }

    /// Expands at points that share their faces.
    ///
    /// The last terms estimate the error, but may vanish by symmetry, as those of 1 + u⁸ do at 0. So
    /// they are also computed about two σ away, and the larger are taken.
    fn expand_alike(&self, part: &Part, group: &mut [&mut Near]) {
        let (m, d) = (part.domain.rows.dimension, part.domain.rows.ambient);
        let (layout, count) = (SeriesRows { ambient: d }, (2 * group.len()).next_multiple_of(GROUP));
        let (mut inputs, mut outputs) = (vec![0.0; (m + d + 1) * count], vec![0.0; layout.total() * count]);
        for column in 0..count {
            let near = &group[(column / 2).min(group.len() - 1)];
            let sigma = self.targets[near.target].sigma;
            for (i, (&u, height)) in near.coordinates().iter().zip(near.heights()).enumerate() {
                let [lower, upper] = part.limits[i];
                let aside = (1.7 + 0.31 * (i % 4) as f64) * sigma / height * (column % 2) as f64;
                inputs[i * count + column] = if upper - u < u - lower { u - aside } else { u + aside };
            }
            put(&mut inputs[m * count..], count, column, near.offset().iter().copied().chain([sigma]));
        }
        let faces: Vec<_> =
            part.topology.iter().map(|(face, _)| face).filter(|&x| group[0].faces & bit(x) != 0).collect();
        if !part.domain.support.expand(self.set, &faces, count, &inputs, &mut outputs) {
            return;
        }
        for (near, column) in group.iter_mut().zip((0..).step_by(2)) {
            // y is appended later.
            let mut values = Vec::with_capacity(layout.total() + d);
            values.extend((0..layout.total()).map(|row| outputs[row * count + column]));
            values[0] += part.log_weight;
            for row in layout.last_terms() {
                let aside = outputs[row * count + column + 1];
                if aside > values[row] || aside.is_nan() {
                    values[row] = aside;
                }
            }
            let mut fields = Posterior { rows: layout, values };
            let Target { y, sigma, .. } = self.targets[near.target];
            fields.add_rounding(f64::EPSILON * (8.0 + norm(y) / sigma));
            near.fields = Some(fields);
        }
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
    /// Returns whether all those leaves are plain on the scale of σ.
    fn look_around(&self, first: &Near, leaves: &mut Vec<&'a Leaf>, searches: &mut Vec<Near<'a>>) -> bool {
        let (Target { y, sigma, .. }, floor) = (self.targets[first.target], self.floor(first));
        if floor.is_nan() || (first.fields.is_none() && !self.insist) {
            return false;
        }
        let mut trusted = true;
        let before = searches.len();
        for (index, part) in self.parts.iter().enumerate() {
            leaves.clear();
            part.atlas().within(y, 0.5 / (sigma * sigma), floor - part.log_weight, leaves);
            for leaf in leaves.iter() {
                trusted &= sigma <= leaf.scale;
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
            if self.seams_at(&near).any(|(.., gap)| gap < -SAME) {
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

/// Writes one column of some rows.
fn put(rows: &mut [f64], count: usize, column: usize, values: impl Iterator<Item = f64>) {
    values.enumerate().for_each(|(row, value)| rows[row * count + column] = value);
}

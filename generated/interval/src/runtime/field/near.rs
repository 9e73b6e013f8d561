//! Near points of the support, and the series about each, for a block of targets at a time.

use crate::runtime::field::atlas::Leaf;
use crate::runtime::field::descent::Searches;
use crate::runtime::field::part::Part;
use crate::runtime::field::posterior::Posterior;
use crate::runtime::field::quadrature::point_mass;
use crate::runtime::patch::Face;
use crate::runtime::probe::norm;
use crate::runtime::simd::Instructions;
use crate::runtime::support::{GROUP, SeriesRows};
use crate::runtime::topology::FaceKind;

/// Faces are included out to this multiple of the reach, as their distance is known to first order only.
pub const FACE_MARGIN: f64 = 1.4;
/// What is left out may cause this share of the tolerance.
const NEGLECTED: f64 = 0.01;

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
pub struct Near<'a> {
    pub target: usize,
    pub part: usize,
    pub leaf: &'a Leaf,
    /// The coordinates, the heights and (y − x)/σ.
    pub values: Vec<f64>,
    /// Bit 2i + side is set for each face that the expansion includes.
    pub faces: u128,
    pub fields: Option<Posterior>,
    /// Whether this point stands for all the sheets of the chart that meet at a pole.
    pub spans_pole: bool,
}

impl Near<'_> {
    pub fn coordinates(&self) -> &[f64] {
        &self.values[..self.leaf.sides.len()]
    }

    pub fn heights(&self) -> &[f64] {
        &self.values[self.leaf.sides.len()..2 * self.leaf.sides.len()]
    }

    pub fn offset(&self) -> &[f64] {
        &self.values[2 * self.leaf.sides.len()..]
    }
}

/// The bit that stands for a face in [`Near::faces`].
pub fn bit(face: Face) -> u128 {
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
    pub fn near(&self, target: usize, part: usize, leaf: &'a Leaf) -> Near<'a> {
        Near { target, part, leaf, values: Vec::new(), faces: 0, fields: None, spans_pole: false }
    }

    pub fn first_search(&self, target: usize) -> Near<'a> {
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
    pub fn search(&self, searches: &mut [Near]) {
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
    pub fn gap(&self, near: &Near, face: Face, height: f64) -> f64 {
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

    pub fn expand<'n>(&self, points: impl Iterator<Item = &'n mut Near<'a>>)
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
}

/// Writes one column of some rows.
fn put(rows: &mut [f64], count: usize, column: usize, values: impl Iterator<Item = f64>) {
    values.enumerate().for_each(|(row, value)| rows[row * count + column] = value);
}

//! Near points of the support, and the series about each, for a block of targets at a time.

use super::atlas::{Atlas, Leaf};
use super::descent::Searches;
use super::runtime::field::component::PreparedComponent;
use super::runtime::field::posterior::Posterior;
use super::runtime::field::quadrature::point_mass;
use super::runtime::field::request::Target;
use super::runtime::field::support::SeriesRows;
use super::runtime::field::vectors::Aligned;
use super::runtime::lanes::simd::Instructions;
use super::runtime::linear::{max_norm, norm};
use super::runtime::patch::BoxFace;
use super::runtime::patch::topology::FaceKind;

/// Faces are included out to this multiple of the reach, as their distance is known to first order only.
/// Empirical.
pub const FACE_MARGIN: f64 = 1.4;

/// The last terms are looked at again this many σ along each coordinate. The steps differ, so as to follow no
/// line of symmetry.
pub const ASIDE: f64 = 1.7;
pub const ASIDE_STEP: f64 = 0.31;

/// Where a search starts: at the middle of a leaf.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    /// The position of the target in its block.
    pub target: usize,
    pub leaf: &'a Leaf,
}

/// The result of one search.
pub struct NearPoint<'a> {
    pub target: usize,
    pub leaf: &'a Leaf,
    /// The coordinates, the heights, (y − x)/σ and the density's factor.
    values: &'a [f64],
    /// The length of that offset, or NaN if the search did not converge.
    pub distance: f64,
    /// The [`bit`] of each face that the expansion includes.
    pub faces: u128,
    pub fields: Option<Posterior>,
    /// Whether this point stands for all the sheets of the chart that meet at a pole.
    pub spans_pole: bool,
}

impl NearPoint<'_> {
    pub fn coordinates(&self) -> &[f64] {
        &self.values[..self.leaf.sides.len()]
    }

    pub fn heights(&self) -> &[f64] {
        &self.values[self.leaf.sides.len()..2 * self.leaf.sides.len()]
    }

    pub fn offset(&self) -> &[f64] {
        &self.values[2 * self.leaf.sides.len()..self.values.len() - 1]
    }

    fn factor(&self) -> f64 {
        self.values[self.values.len() - 1]
    }
}

/// The bit that stands for a face in a set of them.
pub fn bit(face: BoxFace) -> u128 {
    1 << (2 * face.coordinate + face.side as usize)
}

/// The faces whose [`bit`] is in `set`, on a box of this `dimension`.
pub fn faces_in(set: u128, dimension: usize) -> impl Iterator<Item = BoxFace> {
    (0..dimension).flat_map(BoxFace::both).filter(move |&face| set & bit(face) != 0)
}

/// Expansions at a block of points.
pub struct Block<'a> {
    pub components: &'a [PreparedComponent],
    pub atlas: &'a Atlas,
    pub targets: &'a [Target<'a>],
    pub set: Instructions,
}

impl Block<'_> {
    /// Runs each search, and chooses the faces of the point that it finds. `store` holds their numbers.
    pub fn search<'a>(
        &self,
        starts: &[Start<'a>],
        store: &'a mut Vec<f64>,
        space: &mut Aligned,
    ) -> Vec<NearPoint<'a>> {
        let Some(d) = starts.first().map(|start| self.targets[start.target].y.len()) else {
            return Vec::new();
        };
        let stride = 3 * d + 1;
        store.resize(stride * starts.len(), 0.0);
        let mut sorted: Vec<_> = starts.iter().copied().zip(store.chunks_exact_mut(stride)).collect();
        sorted.sort_by_key(|(start, _)| start.leaf.component);
        sorted
            .chunk_by_mut(|a, b| a.0.leaf.component == b.0.leaf.component)
            .for_each(|group| self.search_alike(group, space));

        let near = |(&Start { target, leaf }, values): (&Start<'a>, &'a [f64])| {
            let values = &values[..2 * leaf.sides.len() + d + 1];
            let mut near = NearPoint {
                target,
                leaf,
                values,
                distance: f64::NAN,
                faces: 0,
                fields: None,
                spans_pole: false,
            };
            if values[..values.len() - 1].iter().all(|value| value.is_finite()) {
                (near.distance, near.faces) = (norm(near.offset()), self.faces_near(&near));
            }
            near
        };
        starts.iter().zip(store.chunks_exact(stride)).map(near).collect()
    }

    /// Runs searches on one component, and writes the values of each.
    fn search_alike(&self, group: &mut [(Start, &mut [f64])], space: &mut Aligned) {
        let component = &self.components[group[0].0.leaf.component];
        let (m, count) = (component.limits.len(), component.padded(self.set, group.len()));
        let mut rows = Searches::new(component, self.set, count, space);
        for column in 0..count {
            let (Start { target, leaf }, _) = group[column.min(group.len() - 1)];
            put(rows.coordinates, count, column, leaf.centre());
            put(rows.y, count, column, self.targets[target].y.iter().copied());
            rows.sigma[column] = self.targets[target].sigma;
        }
        if m == 0 {
            component.domain.support.chart(self.set, count, &[], rows.chart);
        } else {
            self.set.run(&mut rows);
        }
        for (column, (start, values)) in group.iter_mut().enumerate() {
            let Target { y, sigma, .. } = self.targets[start.target];
            for i in 0..m {
                (values[i], values[m + i]) =
                    (rows.coordinates[i * count + column], rows.heights[i * count + column]);
            }
            for (a, (offset, y)) in values[2 * m..].iter_mut().zip(y).enumerate() {
                *offset = (y - rows.chart[a * count + column]) / sigma;
            }
            values[2 * m + y.len()] = rows.chart[component.domain.rows.factor() * count + column];
        }
    }

    /// The distance from a near point to a face, in units of σ and to first order.
    pub fn gap(&self, near: &NearPoint, face: BoxFace, height: f64) -> f64 {
        self.components[near.leaf.component].depth(face, near.coordinates()[face.coordinate]) * height
            / self.targets[near.target].sigma
    }

    /// The boundaries within reach. Of two opposite ones only the nearer can be included.
    fn faces_near(&self, near: &NearPoint) -> u128 {
        let (component, reach) = (&self.components[near.leaf.component], self.targets[near.target].reach);
        let mut faces = 0;
        for (coordinate, (kinds, &height)) in component.topology.faces.iter().zip(near.heights()).enumerate()
        {
            let [lower, upper] =
                component.limits[coordinate].map(|end| (end - near.coordinates()[coordinate]).abs());
            let face = BoxFace::both(coordinate)[usize::from(upper < lower)];
            if kinds[face.side as usize] == FaceKind::Boundary
                && self.gap(near, face, height) < FACE_MARGIN * reach
            {
                faces |= bit(face);
            }
        }
        faces
    }

    /// Expands at each point that was found and has no fields yet.
    pub fn expand(&self, points: &mut [NearPoint], space: &mut Aligned) {
        let mut sorted: Vec<_> =
            points.iter_mut().filter(|near| near.fields.is_none() && !near.distance.is_nan()).collect();
        sorted.sort_by_key(|near| (near.leaf.component, near.faces));
        for group in sorted.chunk_by_mut(|a, b| (a.leaf.component, a.faces) == (b.leaf.component, b.faces)) {
            let component = &self.components[group[0].leaf.component];
            if component.limits.is_empty() {
                for near in group {
                    let Target { y, sigma, .. } = self.targets[near.target];
                    near.fields = Some(point_mass(&component.problem(y, sigma, self.set)).posterior());
                }
            } else {
                self.expand_alike(component, group, space);
            }
        }
    }

    /// Expands at points that share their faces.
    ///
    /// The last terms estimate the error, but may vanish by symmetry, as those of 1 + u⁸ do at 0. So
    /// they are also computed about two σ away, and the larger are taken.
    fn expand_alike(&self, component: &PreparedComponent, group: &mut [&mut NearPoint], space: &mut Aligned) {
        let (m, d) = (component.domain.rows.dimension, component.domain.rows.ambient);
        let (layout, count) = (SeriesRows { ambient: d }, component.padded(self.set, 2 * group.len()));
        let (outputs, inputs) =
            space.take((layout.total() + m + d + 1) * count).split_at_mut(layout.total() * count);
        for column in 0..count {
            let near = &group[(column / 2).min(group.len() - 1)];
            let sigma = self.targets[near.target].sigma;
            for (i, (&u, height)) in near.coordinates().iter().zip(near.heights()).enumerate() {
                let [lower, upper] = component.limits[i];
                let aside = (ASIDE + ASIDE_STEP * (i % 4) as f64) * sigma / height * (column % 2) as f64;
                inputs[i * count + column] = if upper - u < u - lower { u - aside } else { u + aside };
            }
            put(&mut inputs[m * count..], count, column, near.offset().iter().copied().chain([sigma]));
        }
        let faces: Vec<_> = faces_in(group[0].faces, m).collect();
        if !component.domain.support.expand(self.set, &faces, count, inputs, outputs) {
            return;
        }
        for (near, column) in group.iter_mut().zip((0..).step_by(2)) {
            let mut fields = with_larger_errors(layout, &outputs[column..], count);
            fields.values[0] += component.log_weight;
            let Leaf { rounding, .. } = near.leaf;
            let (share, smooth_range) = (rounding.share(near.factor()), near.leaf.smooth_range());
            Doubts { share, shift: rounding.position, smooth_range }
                .add_to(&mut fields, &self.targets[near.target]);
            near.fields = Some(fields);
        }
    }
}

/// The fields in the first column of some rows of `count`, with the errors of the second where those are larger.
pub fn with_larger_errors(layout: SeriesRows, rows: &[f64], count: usize) -> Posterior {
    let mut values = Posterior::empty_values(layout);
    values.extend((0..layout.total()).map(|row| rows[row * count]));
    for row in layout.errors() {
        let aside = rows[row * count + 1];
        if aside > values[row] || aside.is_nan() {
            values[row] = aside;
        }
    }
    Posterior { rows: layout, values }
}

/// What may cancel in the support and in the density, about a near point.
pub struct Doubts {
    /// The relative error in the mass, and the error in x.
    pub share: f64,
    pub shift: f64,
    /// A distance within which neither has a singularity.
    pub smooth_range: f64,
}

impl Doubts {
    /// Allows for these, and for the rounding of y and x.
    pub fn add_to(&self, fields: &mut Posterior, &Target { y, sigma, .. }: &Target) {
        let (share, shift) = (self.share, self.shift / sigma);
        fields.add_rounding(f64::EPSILON * (8.0 + norm(y) / sigma) + 4.0 * share + shift);
        if share > 0.0 || shift > 0.0 {
            // By Cauchy's estimate, each derivative of an error is smaller by the range on which all is smooth.
            let (step, slope) = ((sigma / self.smooth_range).min(1.0), shift * max_norm(fields.hessian()));
            let second = 2.0 * share * step * step;
            fields.add_errors([
                shift * max_norm(fields.score()),
                share * step + slope,
                second,
                second + 2.0 * slope,
            ]);
        }
    }
}

/// Writes one column of some rows.
pub fn put(rows: &mut [f64], count: usize, column: usize, values: impl Iterator<Item = f64>) {
    values.enumerate().for_each(|(row, value)| rows[row * count + column] = value);
}

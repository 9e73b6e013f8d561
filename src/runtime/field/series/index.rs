//! A tree of boxes in R^d, with eight children to a node.
//!
//! A node's children are tested at once, on vectors. All queries descend together, a level at a time,
//! so that none waits for its own previous step or for a branch.

use super::runtime::field::domain::Span;
use super::runtime::field::vectors::{OCTET, Octet};
use super::runtime::lanes::Lane;
use super::runtime::lanes::simd::{Instructions, Job};
use super::runtime::linear::{argmax, log_sum};

/// The children of a node. An octet holds one number for each.
const FAN: usize = OCTET;

/// A box, and a bound on the mass in it.
#[derive(Clone)]
pub struct Hull {
    pub sides: Vec<Span>,
    pub log_mass: f64,
}

impl Hull {
    fn of(hulls: &[Self]) -> Self {
        let mut all = hulls[0].clone();
        for hull in &hulls[1..] {
            all.log_mass = log_sum(all.log_mass, hull.log_mass);
            for (side, other) in all.sides.iter_mut().zip(&hull.sides) {
                *side = [side[0].min(other[0]), side[1].max(other[1])];
            }
        }
        all
    }

    /// Twice the middle of one side, and finite.
    fn key(&self, axis: usize) -> f64 {
        self.sides[axis].iter().map(|end| end.clamp(-1e100, 1e100)).sum()
    }
}

/// Asks for the hulls whose mass, times exp(−`precision`·distance²), may reach exp(`floor`).
#[derive(Clone, Copy)]
pub struct Query<'a> {
    pub y: &'a [f64],
    pub precision: f64,
    /// Nothing is found unless this is finite.
    pub floor: f64,
}

/// A query's position and that of a hull, or of a node in its level.
#[derive(Clone, Copy, Default)]
pub struct Hit {
    pub query: u32,
    pub hull: u32,
}

pub struct Index {
    /// From the root down. A node has the rows of its children's masses, and of each side's two ends.
    levels: Vec<Vec<Octet>>,
}

/// Sorts items so that each aligned run of 2ᵏ of them lies close together.
pub fn arrange<T>(items: &mut [(Hull, T)]) {
    if items.len() > FAN {
        let spread = |axis: usize| {
            let keys = items.iter().map(|(hull, _)| hull.key(axis));
            (axis, keys.clone().fold(f64::MIN, f64::max) - keys.fold(f64::MAX, f64::min))
        };
        let (axis, _) = argmax((0..items[0].0.sides.len()).map(spread));
        let half = items.len().next_power_of_two() / 2;
        items.select_nth_unstable_by(half, |a, b| a.0.key(axis).total_cmp(&b.0.key(axis)));
        let (first, second) = items.split_at_mut(half);
        arrange(first);
        arrange(second);
    }
}

/// The rows of a node. A missing child is infinitely far away.
fn rows(children: &[Hull]) -> Vec<Octet> {
    let row = |missing: f64, entry: &dyn Fn(&Hull) -> f64| {
        Octet(std::array::from_fn(|child| children.get(child).map_or(missing, entry)))
    };
    // In this order, the limits turn NaN into the larger.
    let mut rows = vec![row(0.0, &|hull| f64::max(hull.log_mass.min(1e300), -1e300))];
    for a in 0..children[0].sides.len() {
        rows.extend([0, 1].map(|end| row(f64::INFINITY, &|hull| hull.sides[a][end])));
    }
    rows
}

/// The squared distances from `y` to a vector of a node's children, from `child` on.
#[inline(always)]
fn gaps<V: Lane>(like: V, node: &[Octet], y: &[f64], child: usize) -> V {
    let (zero, mut sum) = (like.splat(0.0), like.splat(0.0));
    for ([lower, upper], &y) in node[1..].as_chunks().0.iter().zip(y) {
        let outside = (like.load(&lower.0[child..]) - y).max(-like.load(&upper.0[child..]) + y).max(zero);
        sum = outside.fma(outside, sum);
    }
    sum
}

#[inline(always)]
fn node(level: &[Octet], position: usize, ambient: usize) -> &[Octet] {
    &level[position * (2 * ambient + 1)..][..2 * ambient + 1]
}

impl Index {
    /// The tree over one or more hulls that have been arranged.
    pub fn new(mut hulls: Vec<Hull>) -> Self {
        let mut levels = Vec::new();
        while levels.is_empty() || hulls.len() > 1 {
            levels.insert(0, hulls.chunks(FAN).flat_map(rows).collect());
            hulls = hulls.chunks(FAN).map(Hull::of).collect();
        }
        Self { levels }
    }

    /// The answers to `queries`, in their order.
    pub fn within(&self, set: Instructions, queries: &[Query]) -> Vec<Hit> {
        set.run(Within { index: self, queries, mass_counts: true })
    }

    /// The position of the nearest hull to each point. Taking the nearest child at each level bounds
    /// the distance, and whatever lies within that bound is then compared.
    pub fn nearest<'a>(&self, set: Instructions, points: impl Iterator<Item = &'a [f64]>) -> Vec<usize> {
        let mut queries: Vec<_> = points.map(|y| Query { y, precision: 1.0, floor: 0.0 }).collect();
        let mut nearest = set.run(Greedy { index: self, queries: &mut queries });
        for hit in set.run(Within { index: self, queries: &queries, mass_counts: false }) {
            let (query, hull) = (&mut queries[hit.query as usize], hit.hull as usize);
            let parent = node(&self.levels[self.levels.len() - 1], hull / FAN, query.y.len());
            let gap = gaps(0.0, parent, query.y, hull % FAN);
            if -gap > query.floor {
                (query.floor, nearest[hit.query as usize]) = (-gap, hull);
            }
        }
        nearest
    }
}

/// Finds a near hull for each query, and sets its floor so that it asks for those that are as near.
struct Greedy<'a, 'q> {
    index: &'a Index,
    queries: &'a mut [Query<'q>],
}

impl Job for Greedy<'_, '_> {
    type Output = Vec<usize>;

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> Vec<usize> {
        let mut positions = vec![0; self.queries.len()];
        for level in &self.index.levels {
            for (query, position) in self.queries.iter_mut().zip(&mut positions) {
                let (node, mut all) = (node(level, *position, query.y.len()), [0.0; FAN]);
                for child in (0..FAN).step_by(V::WIDTH) {
                    gaps(like, node, query.y, child).store(&mut all[child..]);
                }
                // Squares are ordered as their bits are, and the last three can name the child.
                let mut least = u64::MAX;
                for (gap, child) in all.iter().zip(0..) {
                    least = least.min(gap.to_bits() & !7 | child);
                }
                *position = FAN * *position + (least & 7) as usize;
                query.floor = if least < 8 { f64::INFINITY } else { -f64::from_bits(least & !7) };
            }
        }
        positions
    }
}

struct Within<'a> {
    index: &'a Index,
    queries: &'a [Query<'a>],
    /// If not, every hull has the mass 1.
    mass_counts: bool,
}

impl Job for Within<'_> {
    type Output = Vec<Hit>;

    #[inline(always)]
    fn run<V: Lane>(self, like: V) -> Vec<Hit> {
        let asked = self.queries.iter().zip(0..).filter(|(query, _)| query.floor.is_finite());
        let mut hits = Vec::with_capacity(4 * self.queries.len() + 4 * FAN);
        hits.extend(asked.map(|(_, query)| Hit { query, hull: 0 }));
        let mut next = Vec::with_capacity(hits.capacity());
        for level in &self.index.levels {
            let mut count = 0;
            for &Hit { query, hull } in &hits {
                let Query { y, precision, floor } = self.queries[query as usize];
                let (node, mut weights) = (node(level, hull as usize, y.len()), [0.0; FAN]);
                for child in (0..FAN).step_by(V::WIDTH) {
                    let log_mass = like.load(&node[0].0[child..]) * f64::from(self.mass_counts);
                    gaps(like, node, y, child).fma(-precision, log_mass).store(&mut weights[child..]);
                }
                if next.len() < count + FAN {
                    next.resize(2 * count + 2 * FAN, Hit::default());
                }
                // Every child is written, and the count passes only those that are kept.
                let (room, mut kept) = (&mut next[count..count + FAN], 0);
                for (&weight, child) in weights.iter().zip(0..) {
                    room[kept % FAN] = Hit { query, hull: hull * FAN as u32 + child };
                    kept += usize::from(weight >= floor);
                }
                count += kept;
            }
            next.truncate(count);
            std::mem::swap(&mut hits, &mut next);
        }
        hits
    }
}

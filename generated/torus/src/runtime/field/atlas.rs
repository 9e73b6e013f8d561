//! The spatial index: a tree of boxes of coordinates, each with a box in R^d that holds its image.
//!
//! Boxes are split until the chart is smooth and nearly linear on them. The size of such a leaf says
//! how large σ may be before a Taylor series can overlook something in it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use crate::runtime::field::cell::log_sum;
use crate::runtime::field::domain::{Domain, GENEROSITY, Image, Span, halves, log_mass_ceiling, middle};
use crate::runtime::field::metric::{heights, length};

/// The most nodes in the tree of a curve or a surface, and of anything larger. The heaviest boxes are
/// split first, and what is left unresolved goes to quadrature.
const MAX_NODES: [usize; 2] = [6000, 24_000];
/// On a leaf, each tangent stays within this share of its height of its middle value.
const BENDING: f64 = 0.3;
/// A leaf is at least this many σ wide, and the box on which it was first smooth at least the second.
const LINEAR_WIDTH: f64 = 1.5;
const SMOOTH_WIDTH: f64 = 9.0;

pub struct Leaf {
    pub sides: Vec<Span>,
    /// The distance across the leaf per unit of each coordinate.
    pub heights: Vec<f64>,
    /// The largest σ at which a series that reaches this leaf is trusted.
    pub scale: f64,
    /// The same if only the density matters, and not the chart.
    pub density_scale: f64,
    /// Half the chart's least radius of curvature here. From further away, the distance to the leaf
    /// may have minima that a search steps over.
    pub convex_range: f64,
    pub log_mass: f64,
}

impl Leaf {
    pub fn centre(&self) -> impl Iterator<Item = f64> {
        self.sides.iter().map(|&side| middle(side))
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// A bound on the mass.
    log_mass: f64,
    /// The first of two children, which are adjacent. Zero for a leaf.
    link: usize,
}

pub struct Atlas {
    nodes: Vec<Node>,
    /// For each node, the range of each ambient coordinate.
    hulls: Vec<Span>,
    /// For each node, what it is or was as a leaf.
    leaves: Vec<Leaf>,
    ambient: usize,
}

/// The first of a box's ancestors, itself included, on which everything was smooth.
#[derive(Clone)]
struct Smooth {
    widths: Vec<f64>,
    /// Its least width in R^d.
    extent: f64,
}

/// The image of a box that is a little larger, so that a kink on its edge shows.
fn surroundings(domain: &Domain, sides: &[Span]) -> Image {
    domain.image(sides.iter().map(|&[lower, upper]| {
        let margin = Some(0.01 * (upper - lower)).filter(|margin| margin.is_finite()).unwrap_or(0.0);
        [lower - margin, upper + margin]
    }))
}

fn is_smooth(image: &Image) -> bool {
    let size = length(image.position().iter().map(|x| x.largest()));
    image.is_bounded() && image.roughness() <= 1e-16 && image.position_rough() <= 1e-16 * size
}

/// How far the tangents move across a box, against their `heights`.
fn bending(image: &Image, heights: &[f64]) -> f64 {
    let moved = |axis: usize| length(image.tangent(axis).iter().map(|entry| entry.width() / 2.0));
    let shares = heights.iter().enumerate().map(|(axis, height)| moved(axis) / height);
    shares.map(|share| if share.is_nan() { f64::INFINITY } else { share }).fold(0.0, f64::max)
}

impl Atlas {
    pub fn new(domain: &Domain) -> Self {
        let mut atlas = Self { nodes: vec![], hulls: vec![], leaves: vec![], ambient: domain.rows.ambient };
        let (mut pending, mut ancestors) = (BinaryHeap::new(), Vec::new());
        let mut next = vec![(domain.sides.clone(), None)];
        loop {
            for (sides, mut smooth) in next.drain(..) {
                let (leaf, image, is_plain) = examine(domain, sides, &mut smooth);
                // The generous ceiling of an unbounded box is no reason to prefer it.
                let weight = leaf.log_mass - if image.is_bounded() { 0.0 } else { GENEROSITY };
                pending.extend((!is_plain).then_some(((16.0 * weight) as i64, Reverse(atlas.nodes.len()))));
                atlas.hulls.extend(image.position().iter().map(|x| [x.lower, x.upper]));
                atlas.nodes.push(Node { log_mass: leaf.log_mass, link: 0 });
                atlas.leaves.push(leaf);
                ancestors.push(smooth);
            }
            let has_room = atlas.nodes.len() < MAX_NODES[usize::from(domain.sides.len() > 2)];
            let Some((_, Reverse(node))) = pending.pop().filter(|_| has_room) else { break };
            if let Some(halves) = split(domain, &atlas.leaves[node], ancestors[node].is_some()) {
                atlas.nodes[node].link = atlas.nodes.len();
                next.extend(halves.map(|sides| (sides, ancestors[node].clone())));
            }
        }
        atlas.tighten();
        atlas
    }

    /// Replaces each parent's bounds by those of its children together.
    fn tighten(&mut self) {
        for parent in (0..self.nodes.len()).rev() {
            let Node { link: link @ 1.., .. } = self.nodes[parent] else { continue };
            self.nodes[parent].log_mass = log_sum(self.nodes[link].log_mass, self.nodes[link + 1].log_mass);
            for a in 0..self.ambient {
                let [first, second] = [link, link + 1].map(|child| self.hulls[child * self.ambient + a]);
                self.hulls[parent * self.ambient + a] = [first[0].min(second[0]), first[1].max(second[1])];
            }
        }
    }

    fn hull(&self, node: usize) -> Range<usize> {
        node * self.ambient..(node + 1) * self.ambient
    }

    /// The squared distance from `y` to a node's hull.
    fn gap(&self, node: usize, y: &[f64]) -> f64 {
        let larger = |a: f64, b: f64| if a > b { a } else { b };
        let outside = |([lower, upper], y): (&Span, &f64)| larger(larger(lower - y, y - upper), 0.0).powi(2);
        self.hulls[self.hull(node)].iter().zip(y).map(outside).sum()
    }

    /// The leaf whose hull is nearest to `y`, if its squared distance is below `best`, which is lowered.
    pub fn nearest(&self, y: &[f64], best: &mut f64) -> Option<&Leaf> {
        self.nearest_below(0, self.gap(0, y), y, best)
    }

    fn nearest_below(&self, node: usize, gap: f64, y: &[f64], best: &mut f64) -> Option<&Leaf> {
        let link = self.nodes[node].link;
        if gap >= *best {
            return None;
        }
        if link == 0 {
            *best = gap;
            return Some(&self.leaves[node]);
        }
        let gaps = [self.gap(link, y), self.gap(link + 1, y)];
        let first = usize::from(gaps[1] < gaps[0]);
        let found = self.nearest_below(link + first, gaps[first], y, best);
        self.nearest_below(link + 1 - first, gaps[1 - first], y, best).or(found)
    }

    /// Collects the leaves whose mass, times exp(−`precision`·distance²), may be above exp(`floor`).
    pub fn within<'a>(&'a self, y: &[f64], precision: f64, floor: f64, found: &mut Vec<&'a Leaf>) {
        self.within_below(0, y, precision, floor, found);
    }

    fn within_below<'a>(
        &'a self,
        node: usize,
        y: &[f64],
        precision: f64,
        floor: f64,
        found: &mut Vec<&'a Leaf>,
    ) {
        let Node { log_mass, link } = self.nodes[node];
        if log_mass - precision * self.gap(node, y) < floor {
            return;
        }
        if link == 0 {
            return found.push(&self.leaves[node]);
        }
        self.within_below(link, y, precision, floor, found);
        self.within_below(link + 1, y, precision, floor, found);
    }
}

fn is_finite(sides: &[Span]) -> bool {
    sides.iter().all(|side| (side[1] - side[0]).is_finite())
}

/// A box as a leaf, its image, and whether it is smooth and nearly linear.
fn examine(domain: &Domain, sides: Vec<Span>, smooth: &mut Option<Smooth>) -> (Leaf, Image, bool) {
    let (image, centre) = (domain.image_with_limits(&sides), domain.centre(&sides));
    let widths: Vec<_> = sides.iter().map(|side| side[1] - side[0]).collect();
    let heights = heights(&centre.tangents(), sides.len(), domain.rows.ambient);
    let narrowest =
        |widths: &[f64]| widths.iter().zip(&heights).fold(f64::INFINITY, |least, (w, h)| least.min(w * h));
    if smooth.is_none() && is_finite(&sides) && is_smooth(&surroundings(domain, &sides)) {
        *smooth = Some(Smooth { widths: widths.clone(), extent: narrowest(&widths) });
    }
    let density_scale = smooth.as_ref().map_or(0.0, |smooth| smooth.extent / SMOOTH_WIDTH);
    let bend = bending(&image, &heights);
    let plain = smooth.as_ref().filter(|_| bend <= BENDING);
    let convex_range = narrowest(&widths) / (4.0 * bend);
    let scale = plain.map_or(0.0, |smooth| {
        f64::min(narrowest(&widths) / LINEAR_WIDTH, narrowest(&smooth.widths) / SMOOTH_WIDTH)
    });
    let log_mass = log_mass_ceiling(&sides, &image, &centre);
    (Leaf { sides, heights, scale, density_scale, convex_range, log_mass }, image, plain.is_some())
}

/// The halves of a leaf that is not plain, unless it has shrunk onto a singular point.
fn split(domain: &Domain, leaf: &Leaf, is_smooth: bool) -> Option<[Vec<Span>; 2]> {
    let defect = |sides: &[Span]| match is_smooth {
        true => bending(&domain.image(sides.iter().copied()), &leaf.heights),
        false if is_finite(sides) => surroundings(domain, sides).total_rough(),
        false => f64::INFINITY,
    };
    let axis = domain.culprit(&leaf.sides, defect);
    leaf.sides.get(axis).filter(|&&side| !domain.is_thin(axis, side)).and_then(|_| halves(&leaf.sides, axis))
}

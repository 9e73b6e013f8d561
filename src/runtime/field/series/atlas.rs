//! The support, cut into leaves: boxes of coordinates, each with a box in R^d that holds its image.
//!
//! Boxes are split until the chart is smooth and nearly linear on them. The size of such a leaf says
//! how large σ may be before a Taylor series can overlook something in it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::index::{Hull, Index, arrange};
use super::near::bit;
use super::runtime::field::component::PreparedComponent;
use super::runtime::field::domain::{Domain, Image, Rounding, Span, halves, is_finite, middle};
use super::runtime::field::metric::heights;
use super::runtime::linear::norm;
use super::runtime::patch::BoxFace;

/// Budgets: the most leaves of a curve or a surface, and of anything larger. The heaviest boxes are
/// split first, and what is left unresolved goes to quadrature.
const MAX_LEAVES: [usize; 2] = [3000, 12_000];
/// The most pairs of a point and a leaf that are held at a time.
const MAX_HITS: usize = 1 << 21;
/// On a leaf, each tangent stays within this share of its height of its middle value. Empirical.
const BENDING: f64 = 0.3;
/// A leaf is at least this many σ wide, and the box on which it was first smooth at least the second.
/// Empirical.
const LINEAR_WIDTH: f64 = 1.5;
const SMOOTH_WIDTH: f64 = 9.0;
/// On a leaf, the density's exponent changes by at most this in one σ. A steeper one moves the posterior
/// towards faces that seem out of reach, or to another part of the sheet, and no term need show it.
/// Empirical.
pub const TILT: f64 = 0.3;
/// A rough part below this share is less than the rounding of a double.
pub const NEGLIGIBLE: f64 = 1e-16;
/// The share of each side by which a box is widened, so that a kink on its edge shows.
const OVERLAP: f64 = 0.01;

pub struct Leaf {
    /// The position of its component.
    pub component: usize,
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
    /// A bound on the mass, with the component's weight.
    pub log_mass: f64,
    /// What the chart's and the density's own cancellation may do on it.
    pub rounding: Rounding,
    /// The [`bit`] of each face that it touches, seams aside.
    pub faces: u128,
    /// Whether the support ends at one of those.
    pub is_at_edge: bool,
}

impl Leaf {
    /// A distance within which the chart and the density have no singularity, real or complex.
    pub fn smooth_range(&self) -> f64 {
        SMOOTH_WIDTH * self.scale.max(self.density_scale)
    }

    pub fn centre(&self) -> impl Iterator<Item = f64> {
        self.sides.iter().map(|&side| middle(side))
    }
}

/// The leaves of all components, in the order of the index.
pub struct Atlas {
    pub leaves: Vec<Leaf>,
    pub index: Index,
}

/// The first of a box's ancestors, itself included, on which everything was smooth.
#[derive(Clone)]
struct SmoothAncestor {
    widths: Vec<f64>,
    /// Its least width in R^d.
    extent: f64,
}

/// The image of a box that is a little larger.
fn surroundings(domain: &Domain, sides: &[Span]) -> Image {
    domain.image(sides.iter().map(|&[lower, upper]| {
        let margin = Some(OVERLAP * (upper - lower)).filter(|margin| margin.is_finite()).unwrap_or(0.0);
        [lower - margin, upper + margin]
    }))
}

pub fn is_smooth(image: &Image) -> bool {
    let size = norm(image.position().iter().map(|x| x.largest()));
    image.is_bounded() && image.roughness() <= NEGLIGIBLE && image.position_rough() <= NEGLIGIBLE * size
}

/// How far the tangents move across a box, against their `heights`.
fn bending(image: &Image, heights: &[f64]) -> f64 {
    let moved = |axis: usize| norm(image.tangent(axis).iter().map(|entry| entry.width() / 2.0));
    let shares = heights.iter().enumerate().map(|(axis, height)| moved(axis) / height);
    shares.map(|share| if share.is_nan() { f64::INFINITY } else { share }).fold(0.0, f64::max)
}

impl Atlas {
    pub fn new(components: &[PreparedComponent]) -> Self {
        let mut all: Vec<_> =
            components.iter().enumerate().flat_map(|(index, component)| cut(index, component)).collect();
        arrange(&mut all);
        let (hulls, leaves) = all.into_iter().unzip();
        Self { leaves, index: Index::new(hulls) }
    }

    /// How many points may ask for leaves at once, as each may be given all of them.
    pub fn most_targets(&self) -> usize {
        MAX_HITS.div_ceil(self.leaves.len())
    }
}

/// The leaves of the component at position `index`.
fn cut(index: usize, component: &PreparedComponent) -> impl Iterator<Item = (Hull, Leaf)> {
    let (domain, mut pending, mut boxes) = (&component.domain, BinaryHeap::new(), Vec::new());
    let mut next = vec![(domain.sides.clone(), None)];
    loop {
        for (sides, mut smooth) in next.drain(..) {
            let (leaf, image, is_plain) = examine(index, component, sides, &mut smooth);
            // The loose ceiling of an unbounded box is no reason to prefer it.
            let is_bounded = image.is_bounded() && is_finite(&leaf.sides);
            let weight = if is_bounded {
                leaf.log_mass - component.log_weight
            } else {
                likely_log_mass(domain, &leaf.sides)
            };
            pending.extend((!is_plain).then_some(((16.0 * weight) as i64, Reverse(boxes.len()))));
            let sides = image.position().iter().map(|x| [x.lower, x.upper]).collect();
            boxes.push(Some((Hull { sides, log_mass: leaf.log_mass }, leaf, smooth)));
        }
        let has_room = boxes.len() < 2 * MAX_LEAVES[usize::from(domain.sides.len() > 2)];
        let Some((_, Reverse(parent))) = pending.pop().filter(|_| has_room) else { break };
        if let Some((_, leaf, smooth)) = &boxes[parent]
            && let Some(halves) = split(domain, leaf, smooth.is_some())
        {
            next.extend(halves.map(|sides| (sides, smooth.clone())));
            boxes[parent] = None;
        }
    }
    boxes.into_iter().flatten().map(|(hull, leaf, _)| (hull, leaf))
}

/// What the middle of a box suggests of its mass, in which an infinite side counts as its first piece.
fn likely_log_mass(domain: &Domain, sides: &[Span]) -> f64 {
    let width =
        |&side: &Span| if is_finite(&[side]) { side[1] - side[0] } else { middle(side).abs().max(1.0) };
    let log_mass =
        domain.centre(sides).log_density() + sides.iter().map(|side| width(side).ln()).sum::<f64>();
    if log_mass.is_finite() { log_mass } else { 0.0 }
}

/// A box as a leaf, its image, and whether it is smooth and nearly linear.
fn examine(
    index: usize,
    component: &PreparedComponent,
    sides: Vec<Span>,
    smooth: &mut Option<SmoothAncestor>,
) -> (Leaf, Image, bool) {
    let domain = &component.domain;
    let (image, centre) = (domain.image_to_horizon(&sides), domain.centre(&sides));
    let widths: Vec<_> = sides.iter().map(|side| side[1] - side[0]).collect();
    let heights = heights(centre.tangents(), sides.len(), domain.rows.ambient);
    let narrowest =
        |widths: &[f64]| widths.iter().zip(&heights).fold(f64::INFINITY, |least, (w, h)| least.min(w * h));
    if smooth.is_none() && is_finite(&sides) && is_smooth(&surroundings(domain, &sides)) {
        *smooth = Some(SmoothAncestor { widths: widths.clone(), extent: narrowest(&widths) });
    }
    let slopes = heights.iter().enumerate().map(|(axis, height)| image.slope(axis).largest() / height);
    let untilted = f64::max(TILT / norm(slopes), 0.0);
    let density_scale = smooth.as_ref().map_or(0.0, |smooth| untilted.min(smooth.extent / SMOOTH_WIDTH));
    let bend = bending(&image, &heights);
    let plain = smooth.as_ref().filter(|_| bend <= BENDING);
    let convex_range = narrowest(&widths) / (4.0 * bend);
    let scale = plain.map_or(0.0, |smooth| {
        f64::min(narrowest(&widths) / LINEAR_WIDTH, narrowest(&smooth.widths) / SMOOTH_WIDTH).min(untilted)
    });
    let log_mass = domain.log_mass_ceiling(&sides, &image).min(component.log_ceiling).min(f64::MAX / 4.0)
        + component.log_weight;
    let rounding = domain.rounding(&image);
    let touches = |&BoxFace { coordinate: i, side }: &BoxFace| {
        sides[i][side as usize] == component.limits[i][side as usize]
    };
    let faces = (0..sides.len()).flat_map(BoxFace::both).filter(touches).map(bit).sum();
    let is_at_edge = component.topology.edges().any(|face| touches(&face));
    let leaf = Leaf {
        component: index,
        sides,
        heights,
        scale,
        density_scale,
        convex_range,
        log_mass,
        rounding,
        faces,
        is_at_edge,
    };
    (leaf, image, plain.is_some())
}

/// The halves of a leaf that is not plain, unless it has shrunk onto a singular point.
fn split(domain: &Domain, leaf: &Leaf, is_smooth: bool) -> Option<[Vec<Span>; 2]> {
    let defect = |sides: &[Span]| match is_smooth {
        true => bending(&domain.image(sides.iter().copied()), &leaf.heights),
        false if is_finite(sides) => surroundings(domain, sides).total_rough(),
        false => f64::INFINITY,
    };
    let axis = domain.axis_that_reduces(&leaf.sides, defect);
    leaf.sides.get(axis).filter(|&&side| !domain.is_thin(axis, side)).and_then(|_| halves(&leaf.sides, axis))
}

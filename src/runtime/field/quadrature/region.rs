//! Boxes of coordinates, with all that is known of them before y and σ are.
//!
//! Every point halves the same domain, so the larger boxes recur. They are kept, with their nodes,
//! while there is room. What is kept changes the time that a point takes, and never its result.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::marginals::MAX_DIMENSION;
use super::nodes::{Grid, Nodes};
use super::runtime::field::domain::{Domain, Image, Span, is_finite, pinched, with_side};
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::simd::Instructions;
use super::runtime::linear::argmax;
use super::singular::{self, Break, PowerRule, Singularity, padded};

/// The share of each range below which a box along a curve of singular points is judged by its samples.
/// Empirical.
const SMALL: f64 = 1.0 / 128.0;
/// For speed: a box of which a larger share may be rough is split before the rule is tried.
pub const MOST_ROUGH: f64 = 0.5;
/// For speed: after more halvings than this, a box is unlikely to serve a second point.
const KEPT_DEPTH: usize = 14;
/// The bytes of room for which a tree has one slot, and the slots in which a box may be.
const BYTES_PER_SLOT: usize = 2048;
const PROBES: usize = 4;

/// A box and its descendants.
pub struct RegionTree {
    sides: Vec<Span>,
    root: OnceLock<Region>,
    /// A hash table that only grows, which threads can share without a lock.
    slots: OnceLock<Vec<OnceLock<Box<Region>>>>,
    slot_count: usize,
    /// The bytes that may be kept, and those that are, by all the trees that share them.
    room: usize,
    used: Arc<AtomicUsize>,
}

/// Names a box by its halvings, in whatever order the axes were taken.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    /// For each axis a one, and then a bit for each halving.
    paths: [u16; MAX_DIMENSION],
    depth: usize,
}

impl Key {
    const ROOT: Self = Self { paths: [1; MAX_DIMENSION], depth: 0 };

    fn half(mut self, axis: usize, side: u16) -> Option<Self> {
        (self.paths[axis], self.depth) = (self.paths[axis] << 1 | side, self.depth + 1);
        (self.depth <= KEPT_DEPTH).then_some(self)
    }

    fn hash(self) -> usize {
        let mixed = |hash: u64, &path: &u16| (hash ^ u64::from(path)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (self.paths.iter().fold(0, mixed) >> 32) as usize
    }
}

/// A region, in a tree or on its own.
pub enum RegionRef<'a> {
    Kept(&'a Region),
    Own(Box<Region>),
}

impl Deref for RegionRef<'_> {
    type Target = Region;

    fn deref(&self) -> &Region {
        match self {
            Self::Kept(region) => region,
            Self::Own(region) => region,
        }
    }
}

/// A box with some sides pinched, and its image.
pub struct Pinched {
    pub sides: Vec<Span>,
    pub image: Image,
}

/// What may not be smooth on a bounded image.
#[derive(Clone, Copy)]
pub struct Roughness {
    /// [`Image::roughness`].
    pub share: f64,
    /// [`Image::position_rough`].
    pub position: f64,
}

impl Roughness {
    fn of(image: &Image) -> Self {
        Self { share: image.roughness(), position: image.position_rough() }
    }
}

pub struct Region {
    pub sides: Vec<Span>,
    pub image: Image,
    /// x, and the density's factor and exponent, at the middle.
    pub centre: Vec<f64>,
    pub factor: f64,
    pub exponent: f64,
    /// A bound on the mass, which is infinite around a singular point.
    pub log_mass: f64,
    /// The thin sides that have to be pinched before the chart and the density are bounded.
    pub singular: Vec<usize>,
    /// The box with those pinched, if that is bounded and the whole is not.
    pub pinched: Option<Box<Pinched>>,
    /// That of the one that is bounded, if one is.
    pub roughness: Option<Roughness>,
    /// The rule for each singular side that has a power at one end.
    pub powers: Vec<PowerRule>,
    /// A singular point or a cusp that lies inside.
    pub inner_break: Option<Break>,
    /// `None` for one that is too small to be kept.
    key: Option<Key>,
    rough_axis: OnceLock<usize>,
    was_integrated: AtomicBool,
    nodes: OnceLock<Box<Nodes>>,
}

fn with_pinched(sides: &[Span], axes: &[usize]) -> Vec<Span> {
    let side = |(axis, &side)| if axes.contains(&axis) { pinched(side) } else { side };
    sides.iter().enumerate().map(side).collect()
}

fn is_regular(sides: &[Span], image: &Image) -> bool {
    image.is_bounded() && is_finite(sides)
}

/// Whether a bounded box is so thin, and ends so near a singular point, that it has to be treated as one.
fn touches_singularity(domain: &Domain, sides: &[Span], roughness: f64) -> bool {
    let is_thin = |axis: usize| domain.is_thin(axis, sides[axis]);
    let widened = (0..sides.len()).map(|axis| if is_thin(axis) { padded(sides[axis]) } else { sides[axis] });
    roughness > 0.0 && (0..sides.len()).any(is_thin) && !domain.image(widened).is_bounded()
}

impl Region {
    /// A box that no tree keeps.
    pub fn of(domain: &Domain, sides: Vec<Span>) -> Self {
        Self::new(domain, sides, None)
    }

    fn new(domain: &Domain, sides: Vec<Span>, key: Option<Key>) -> Self {
        let (image, centre) = (domain.image_to_horizon(&sides), domain.centre(&sides));
        let roughness = is_regular(&sides, &image)
            .then(|| Roughness::of(&image))
            .filter(|rough| !touches_singularity(domain, &sides, rough.share));
        let mut region = Self {
            factor: centre.factor(),
            exponent: centre.exponent(),
            centre: centre.into_point(),
            log_mass: domain.log_mass_ceiling(&sides, &image),
            inner_break: roughness
                .filter(|rough| rough.share < MOST_ROUGH)
                .and_then(|_| singular::cusp(domain, &sides, &image)),
            roughness,
            sides,
            image,
            singular: Vec::new(),
            pinched: None,
            powers: Vec::new(),
            key,
            rough_axis: OnceLock::new(),
            was_integrated: AtomicBool::new(false),
            nodes: OnceLock::new(),
        };
        if roughness.is_none() && is_finite(&region.sides) {
            region.find_singularities(domain);
        }
        region
    }

    fn find_singularities(&mut self, domain: &Domain) {
        (self.singular, self.pinched) = pinch(domain, &self.sides);
        let Some(Pinched { sides: rest, image }) = self.pinched.as_deref() else { return };
        self.roughness = Some(Roughness::of(image));
        for &axis in &self.singular {
            match Singularity::along(domain, rest, axis, self.sides[axis]) {
                Singularity::Elsewhere => {}
                Singularity::Inside(place) => self.inner_break = Some(place),
                Singularity::AtEnd(rule) => self.powers.push(rule),
                Singularity::TooStrong => {
                    self.roughness = None;
                    self.rough_axis = OnceLock::from(axis);
                }
            }
        }
    }

    /// The box with its singular sides pinched, where that bounds it, and its image.
    pub fn regular_part(&self) -> (&[Span], &Image) {
        self.pinched.as_deref().map_or((&self.sides, &self.image), |pinched| (&pinched.sides, &pinched.image))
    }

    /// The singular side that takes most of its coordinate's range, and that share.
    pub fn widest_singular(&self, domain: &Domain) -> (usize, f64) {
        let singular = self.singular.iter().filter(|_| self.pinched.is_some());
        argmax(singular.map(|&axis| (axis, domain.share(axis, self.sides[axis]))))
    }

    /// The rule for a power on this axis, if it has one.
    pub fn power(&self, axis: usize) -> Option<&PowerRule> {
        self.powers.iter().find(|rule| rule.axis == axis)
    }

    /// The two parts into which a side is cut, unless doubles leave no room.
    pub fn cut(&self, domain: &Domain, axis: usize) -> Option<[Span; 2]> {
        let side @ [lower, upper] = self.sides[axis];
        match self.inner_break {
            Some(place) if place.axis == axis => Some([[lower, place.at], [place.at, upper]]),
            _ => domain.cut(side),
        }
    }

    /// The axis whose splitting does most against roughness.
    pub fn rough_axis(&self, domain: &Domain) -> usize {
        if !is_finite(&self.sides) {
            // The infinite side that starts nearest.
            let tails = self.sides.iter().enumerate().filter(|(_, side)| !is_finite(&[**side]));
            return argmax(tails.map(|(axis, &side)| (axis, domain.share(axis, side)))).0;
        }
        let defect = |sides: &[Span]| {
            let image = domain.image(sides.iter().copied());
            if is_regular(sides, &image) { image.total_rough() } else { f64::INFINITY }
        };
        let axes = if self.singular.len() < self.sides.len() { &self.singular[..] } else { &[] };
        *self.rough_axis.get_or_init(|| domain.axis_that_reduces(&with_pinched(&self.sides, axes), defect))
    }
}

/// [`Region::singular`] and [`Region::pinched`] for a box that is not bounded.
///
/// Across a thin side the error is read from the rule, and enclosures are still used along the others. If
/// those stay unbounded, as on a curve of singular points, the same goes for all sides of a small box.
fn pinch(domain: &Domain, sides: &[Span]) -> (Vec<usize>, Option<Box<Pinched>>) {
    let axes = 0..sides.len();
    let thin = axes.clone().filter(|&axis| domain.is_thin(axis, sides[axis])).collect();
    let is_small = sides.len() > 1 && axes.clone().all(|axis| domain.share(axis, sides[axis]) <= SMALL);
    let all = if is_small { axes.collect() } else { Vec::new() };
    let mut tried = Vec::new();
    for singular in [thin, all].into_iter().filter(|axes: &Vec<usize>| !axes.is_empty()) {
        let rest = with_pinched(sides, &singular);
        let image = domain.image(rest.iter().copied());
        if is_regular(&rest, &image) {
            return (singular, Some(Box::new(Pinched { sides: rest, image })));
        }
        tried = singular;
    }
    (tried, None)
}

impl RegionTree {
    /// The tree of a box, which may keep `room` bytes.
    pub fn new(sides: Vec<Span>, room: usize) -> Self {
        let slot_count = (room / BYTES_PER_SLOT).next_power_of_two();
        Self { sides, root: OnceLock::new(), slots: OnceLock::new(), slot_count, room, used: Arc::default() }
    }

    /// The trees of some boxes, which may keep `room` bytes together.
    pub fn sharing(boxes: Vec<Vec<Span>>, room: usize) -> Vec<Self> {
        let (used, count) = (Arc::<AtomicUsize>::default(), boxes.len());
        // Some will take several times their share.
        let tree =
            |sides| Self { room, used: used.clone(), ..Self::new(sides, room.min(PROBES * room / count)) };
        boxes.into_iter().map(tree).collect()
    }

    pub fn root(&self, domain: &Domain) -> &Region {
        self.root.get_or_init(|| Region::new(domain, self.sides.clone(), Some(Key::ROOT)))
    }

    /// Smaller boxes get less of the room, so that they cannot crowd out larger ones that come later.
    fn reserve(&self, key: Option<Key>, bytes: usize) -> bool {
        let limit = key.map_or(0, |key| self.room - self.room * key.depth / (2 * KEPT_DEPTH));
        self.used
            .try_update(Relaxed, Relaxed, |used| Some(used + bytes).filter(|&used| used <= limit))
            .is_ok()
    }

    /// The slot that holds a box, or else one that is free for it.
    fn slot(&self, key: Key) -> Option<&OnceLock<Box<Region>>> {
        let count = self.slot_count;
        let slots = self.slots.get_or_init(|| (0..count).map(|_| OnceLock::new()).collect());
        let mut probes = (0..PROBES).map(|probe| &slots[key.hash().wrapping_add(probe) & (count - 1)]);
        probes.find(|slot| slot.get().is_none_or(|region| region.key == Some(key)))
    }

    /// The two halves of a region, unless doubles cannot tell their nodes apart.
    pub fn halves(&self, domain: &Domain, parent: &Region, axis: usize) -> Option<[RegionRef<'_>; 2]> {
        let [lower, upper] = parent.cut(domain, axis)?;
        // A key names the box that plain halvings give.
        let parent_key = parent.key.filter(|_| parent.inner_break.is_none());
        let half = |side: u16, span: Span| {
            let key = parent_key.and_then(|key| key.half(axis, side));
            let new = || Box::new(Region::new(domain, with_side(&parent.sides, axis, span), key));
            let bytes = size_of::<Region>() + (domain.rows.total() + 4) * size_of::<Enclosure>();
            let slot = key
                .and_then(|key| self.slot(key))
                .filter(|slot| slot.get().is_some() || self.reserve(key, bytes));
            // Another thread may have taken the slot since.
            let kept = slot.map(|slot| &**slot.get_or_init(new)).filter(|region| region.key == key);
            kept.map_or_else(|| RegionRef::Own(new()), RegionRef::Kept)
        };
        Some([half(0, lower), half(1, upper)])
    }

    /// The nodes of a region. They are kept from their second use on.
    pub fn nodes<'a>(
        &self,
        set: Instructions,
        domain: &Domain,
        region: &'a Region,
        grid: &'a mut Grid,
    ) -> &'a Nodes {
        if let Some(kept) = region.nodes.get() {
            return kept;
        }
        let nodes = grid.nodes(set, domain, region);
        if region.was_integrated.swap(true, Relaxed) && self.reserve(region.key, size_of_val(&nodes.rows[..]))
        {
            region.nodes.get_or_init(|| Box::new(nodes.clone()));
        }
        nodes
    }
}

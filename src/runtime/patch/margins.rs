//! A search by bounds for a point at which a patch's margin is negative.
//!
//! It halves the box whose lower bound is least, so it goes straight to a dip, however narrow.

use std::collections::{BTreeMap, VecDeque};

use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::patch::search_box::SearchBox;
use super::runtime::patch::{Enclosed, region};

/// How many times its own rounding a value must be below zero to count as negative.
const CERTAINTY: f64 = 4.0;
/// The most operations on bounds in one patch's search, which take about a tenth of a second.
const WORK: usize = 2_000_000;
/// The most boxes that are halved for one margin. Finding a dip takes up to 50 for each coordinate.
const BOXES: usize = 1000;

/// Whether a value at a point is below zero by more than rounding.
pub fn is_negative(value: Enclosure) -> bool {
    // Bounds that are far apart, and yet of one sign, come from overflow and not from cancellation.
    value.upper < 0.0 && (value.upper < -CERTAINTY * value.width() || value.lower.is_infinite())
}

/// The positions of the margins that bounds on the whole domain leave in doubt.
pub fn doubtful(patch: &dyn Enclosed) -> Vec<usize> {
    let mut whole = SearchBox::everywhere(patch.dimension());
    whole.restrict(patch, &[]);
    let margins = patch.enclose_margins(&whole.coordinates());
    (0..margins.len()).filter(|&index| margins[index].lower < 0.0).collect()
}

/// For each of the `doubtful` margins, a point at which it is negative, if one is found.
pub fn negative_points(patch: &dyn Enclosed, doubtful: &[usize]) -> impl Iterator<Item = Vec<f64>> {
    let cost_of_box = (patch.margins_cost() + 1) * (patch.dimension() + 3);
    let boxes = BOXES.min(WORK / cost_of_box / doubtful.len().max(1));
    doubtful.iter().filter_map(move |&index| Search::new(patch, index).run(boxes))
}

struct Search<'a> {
    patch: &'a dyn Enclosed,
    index: usize,
    /// Boxes by the bits of how far their lower bound is below zero, and then by when they were met.
    bounded: BTreeMap<(u64, usize), SearchBox>,
    /// Boxes with no lower bound. They take turns with the others, which a pole would otherwise starve.
    unbounded: VecDeque<SearchBox>,
    met: usize,
}

impl<'a> Search<'a> {
    fn new(patch: &'a dyn Enclosed, index: usize) -> Self {
        let mut search = Self { patch, index, bounded: BTreeMap::new(), unbounded: VecDeque::new(), met: 0 };
        search.add(SearchBox::everywhere(patch.dimension()));
        search
    }

    fn margin(&self, u: &[Enclosure]) -> Enclosure {
        self.patch.enclose_margins(u)[self.index]
    }

    fn add(&mut self, mut region: SearchBox) {
        if !region.restrict(self.patch, &[]) {
            return;
        }
        let lower = self.margin(&region.coordinates()).lower;
        self.met += 1;
        if lower.is_infinite() && lower < 0.0 {
            self.unbounded.push_back(region);
        } else if lower < 0.0 {
            self.bounded.insert(((-lower).to_bits(), self.met), region);
        }
    }

    /// The next box, with its lower bound.
    fn next(&mut self, turn: usize) -> Option<(f64, SearchBox)> {
        if self.bounded.is_empty() || (turn.is_multiple_of(2) && !self.unbounded.is_empty()) {
            return Some((f64::NEG_INFINITY, self.unbounded.pop_front()?));
        }
        self.bounded.pop_last().map(|((bits, _), region)| (-f64::from_bits(bits), region))
    }

    fn run(mut self, boxes: usize) -> Option<Vec<f64>> {
        for turn in 0..boxes {
            let (lower, region) = self.next(turn)?;
            let mut u = region.centre();
            for j in 0..u.len() {
                let [least, greatest] = self.patch.bounds(j, &u);
                u[j] = u[j].max(least).min(greatest);
            }
            let value = self.margin(&region::around(&u));
            if is_negative(value) {
                return Some(u);
            }
            let is_rounding = value.smallest() == 0.0 && -lower < CERTAINTY * value.width();
            let gain = |axis| self.margin(&region.slice(axis).coordinates()).lower - lower;
            if let Some(halves) = region.halves(gain).filter(|_| !is_rounding) {
                halves.into_iter().for_each(|half| self.add(half));
            }
        }
        None
    }
}

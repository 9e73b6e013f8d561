//! What bounds show of one function on one box: its sign, or where its zeros may lie and how it crosses them.

use super::function::{EMPTY, Function, Jet, Point, Sides, Slacks, ends, hull};
use super::runtime::field::constraints::MAX_CUT;
use super::runtime::field::domain::Span;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::linear::argmax;

/// Budgets: for a box with 0 to 3 free coordinates, the most tiles that may hold zeros, and the most rounds of
/// halving them.
const MAX_TILES: [usize; MAX_CUT + 1] = [0, 4, 16, 48];
const MAX_ROUNDS: usize = 10;
/// For speed: tiles are not halved once the derivative along some axis varies by less than this factor.
const STEADY: f64 = 1.5;
/// A function that stays within this many times its rounding has no sign to speak of.
const NOISE: f64 = 16.0;
/// Where a side is cut: near its middle, at a share that no symmetry or round number singles out.
const CUT_AT: f64 = 0.482_731_946_1;

/// A part of a box, with bounds on the function there.
#[derive(Clone, Copy)]
pub struct Tile {
    pub sides: Sides,
    pub jet: Jet<Enclosure>,
}

pub struct Survey {
    /// The bounds on the box as a whole.
    pub whole: Tile,
    /// The parts on which the function may vanish.
    pub tiles: Vec<Tile>,
    /// Its range on the others.
    elsewhere: Span,
}

impl Survey {
    /// `free` are the axes that the function may use.
    pub fn new(function: &Function, slacks: &Slacks, sides: Sides, free: &[usize]) -> Self {
        let whole = Tile { sides, jet: function.on(slacks, sides) };
        let mut survey = Self { whole, tiles: Vec::new(), elsewhere: EMPTY };
        survey.file(whole);
        for _ in 0..MAX_ROUNDS {
            let changes_sign = survey.elsewhere[0] < 0.0 && survey.elsewhere[1] > 0.0;
            let is_steady = changes_sign && free.iter().any(|&axis| survey.unevenness(axis) <= STEADY);
            if survey.tiles.is_empty()
                || survey.tiles.len() > MAX_TILES[free.len()]
                || is_steady
                || survey.is_noise()
            {
                break;
            }
            for tile in std::mem::take(&mut survey.tiles) {
                let shares = tile.shares_of_change(&sides);
                let (axis, _) = argmax(free.iter().map(|&axis| (axis, shares[axis])));
                for sides in split(tile.sides, axis) {
                    survey.file(Tile { sides, jet: function.on(slacks, sides) });
                }
            }
        }
        survey
    }

    fn file(&mut self, tile: Tile) {
        if tile.jet.value.smallest() > 0.0 {
            self.elsewhere = hull(self.elsewhere, ends(tile.jet.value));
        } else {
            self.tiles.push(tile);
        }
    }

    /// Bounds on the function's values.
    pub fn range(&self) -> Span {
        self.tiles.iter().map(|tile| ends(tile.jet.value)).fold(self.elsewhere, hull)
    }

    /// Whether doubles cannot tell the function from zero, anywhere on the box.
    pub fn is_noise(&self) -> bool {
        let value = self.whole.jet.value;
        value.largest() <= NOISE * value.rounding && value.rounding.is_finite() && self.whole.jet.is_regular()
    }

    /// Whether the function may vary along `axis`.
    pub fn uses(&self, axis: usize) -> bool {
        self.whole.jet.value.jumps || self.whole.jet.gradient[axis].largest() != 0.0
    }

    /// Bounds on the derivative along `axis`, at the zeros.
    pub fn rate(&self, axis: usize) -> Span {
        self.tiles.iter().map(|tile| ends(tile.jet.gradient[axis])).fold(EMPTY, hull)
    }

    /// The factor by which that derivative may vary. If it is finite, the function is continuous and crosses
    /// all its zeros in one direction, so that no line along `axis` has two.
    pub fn unevenness(&self, axis: usize) -> f64 {
        let rate = Enclosure::over(self.rate(axis));
        let has_one_sign = self.whole.jet.is_regular() && !self.tiles.is_empty() && rate.smallest() > 0.0;
        if has_one_sign { rate.largest() / rate.smallest() } else { f64::INFINITY }
    }
}

impl Tile {
    /// The share of the function's change that each axis may be to blame for. Where that has no bound, sides
    /// count by their share of those of `outer`.
    pub fn shares_of_change(&self, outer: &Sides) -> Point {
        let width = |sides: &Sides, axis: usize| sides[axis][1] - sides[axis][0];
        let mut changes: Point =
            std::array::from_fn(|axis| self.jet.gradient[axis].largest() * width(&self.sides, axis));
        if !self.jet.is_regular() || !changes.iter().sum::<f64>().is_normal() {
            for (axis, change) in changes.iter_mut().enumerate() {
                let matters = width(outer, axis) > 0.0 && (self.jet.value.jumps || *change != 0.0);
                *change = if matters { width(&self.sides, axis) / width(outer, axis) } else { 0.0 };
            }
        }
        let total = changes.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        changes.map(|change| change / total)
    }
}

/// The two parts of a finite box.
pub fn split(sides: Sides, axis: usize) -> [Sides; 2] {
    let ([lower, upper], mut parts) = (sides[axis], [sides; 2]);
    let at = lower + CUT_AT * (upper - lower);
    (parts[0][axis][1], parts[1][axis][0]) = (at, at);
    parts
}

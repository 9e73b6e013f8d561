//! One piece of a support as a chart on the unit box: each coordinate in turn is a root, or runs between two.

use std::ops::Range;
use std::sync::Arc;

use super::function::{Jet, Point, Slacks, ends, hull, narrowed};
use super::root::Root;
use super::runtime::field::constraints::MAX_CUT;
use super::runtime::field::domain::{Domain, Span};
use super::runtime::field::support::{ChartRows, Support};
use super::runtime::lanes::Lane;
use super::runtime::lanes::enclosure::Enclosure;
use super::runtime::lanes::simd::Instructions;
use super::runtime::patch::topology::{FaceKind, Topology};
use super::runtime::patch::{BoxFace, Patch};

/// A budget: about how many times as long a piece takes as its chart, as it has to find roots.
const COST: usize = 6;

/// One end of a coordinate's range, as a function of the coordinates of later levels.
#[derive(Clone)]
pub enum End {
    At(f64),
    Root(Arc<Root>),
}

impl PartialEq for End {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::At(a), Self::At(b)) => a == b,
            (Self::Root(a), Self::Root(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl End {
    fn at(&self, slacks: &Slacks, points: &[Point]) -> Vec<Jet<f64>> {
        match self {
            Self::At(value) => vec![Jet { value: *value, ..Jet::default() }; points.len()],
            Self::Root(root) => root.at(slacks, points),
        }
    }

    fn enclose(&self, slacks: &Slacks, u: Point<Enclosure>) -> Jet<Enclosure> {
        match self {
            Self::At(value) => Jet { value: Enclosure::exactly(*value), ..Jet::default() },
            Self::Root(root) => root.enclose(slacks, u),
        }
    }
}

/// The range of one coordinate.
#[derive(Clone, PartialEq)]
pub struct Level {
    pub axis: usize,
    pub lower: End,
    /// `None` where an equality fixes the coordinate, at `lower`. Such levels come first.
    pub upper: Option<End>,
}

impl Level {
    pub fn between(axis: usize, [lower, upper]: Span) -> Self {
        Self { axis, lower: End::At(lower), upper: Some(End::At(upper)) }
    }

    /// The two ends, if they are constant.
    pub fn range(&self) -> Option<Span> {
        match (&self.lower, &self.upper) {
            (End::At(lower), Some(End::At(upper))) => Some([*lower, *upper]),
            _ => None,
        }
    }
}

/// Where the piece's volume element is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Volume {
    /// From its tangents, as for any chart.
    OfTangents,
    /// In the density's factor, from the widths and the slopes of its levels. That does not cancel on a steep
    /// piece, and has closer bounds, but takes a density that is per unit of volume in the coordinates.
    InFactor,
}

/// A number, or bounds on one.
trait Number: Lane {
    /// The same, where only rounding or loose bounds could make it negative. Unlike `abs`, this has no kink.
    fn not_negative(self) -> Self;

    /// √(1 + x) for a sum of squares x. As with a chart's volume element, it is the rule that resolves it: it
    /// has no bump that its terms do not have.
    fn hypotenuse(self) -> Self {
        (self + 1.0).sqrt()
    }
}

impl Number for f64 {
    fn not_negative(self) -> Self {
        if self < 0.0 { 0.0 } else { self }
    }
}

impl Number for Enclosure {
    fn not_negative(mut self) -> Self {
        (self.lower, self.upper) = (self.lower.max(0.0), self.upper.max(0.0));
        self
    }

    fn hypotenuse(self) -> Self {
        let mut root = (self + 1.0).sqrt();
        root.rough = root.rough.min(self.rough / 2.0);
        root
    }
}

/// The component's coordinates at a point of the unit box, as far as they have been found.
#[derive(Clone, Copy)]
struct Place<V> {
    u: Point<V>,
    /// For each of them, its derivative in each coordinate of the unit box.
    rates: Point<Point<V>>,
    /// The product of the widths.
    stretch: V,
    /// The sum of the squares of the fixed coordinates' derivatives in the others.
    lean: V,
}

impl<V: Lane> Place<V> {
    fn new(like: V) -> Self {
        let zero = like.splat(0.0);
        Self { u: [zero; MAX_CUT], rates: [[zero; MAX_CUT]; MAX_CUT], stretch: like.splat(1.0), lean: zero }
    }

    /// The derivative of an end in a `coordinate` of the unit box. It depends on the `later` levels.
    fn rate(&self, end: &Jet<V>, later: &[Level], coordinate: usize) -> V {
        let term = |level: &Level| end.gradient[level.axis] * self.rates[level.axis][coordinate];
        later.iter().map(term).reduce(|sum, term| sum + term).unwrap_or(end.value.splat(0.0))
    }
}

/// The columns that share a place.
struct Run {
    columns: Range<usize>,
    place: Place<f64>,
}

/// Its first coordinate belongs to the first level that has a range, and so on. Neighbouring nodes of a rule then
/// differ in the coordinate on which no root depends.
pub struct Piece {
    whole: Arc<dyn Support>,
    levels: Vec<Level>,
    /// The number of levels that equalities fix.
    fixed: usize,
    volume: Volume,
}

impl Piece {
    pub fn new(whole: &Domain, levels: Vec<Level>, volume: Volume) -> Self {
        let fixed = levels.iter().filter(|level| level.upper.is_none()).count();
        Self { whole: whole.support.clone(), levels, fixed, volume }
    }

    fn layout(&self) -> ChartRows {
        ChartRows { dimension: self.dimension(), ambient: self.ambient() }
    }

    fn whole_layout(&self) -> ChartRows {
        ChartRows { dimension: self.levels.len(), ambient: self.ambient() }
    }

    /// Sets the coordinate of the level at `position`, which an equality fixes at `root`.
    fn fix<V: Number>(&self, place: &mut Place<V>, position: usize, root: &Jet<V>) {
        let (axis, later) = (self.levels[position].axis, &self.levels[position + 1..]);
        place.u[axis] = root.value;
        for coordinate in 0..self.dimension() {
            place.rates[axis][coordinate] = place.rate(root, later, coordinate);
        }
        // On a curve, the one free coordinate may also act through a later root.
        for free in &self.levels[self.fixed..] {
            let mut slope = root.gradient[free.axis];
            for other in &self.levels[position + 1..self.fixed] {
                slope = slope + root.gradient[other.axis] * place.rates[other.axis][0] / place.stretch;
            }
            place.lean = place.lean + (slope * slope).not_negative();
        }
    }

    /// Sets the coordinate of the level at `position`, a `share` of the way from one end to the other.
    fn run_between<V: Number>(
        &self,
        place: &mut Place<V>,
        position: usize,
        [lower, upper]: [&Jet<V>; 2],
        share: V,
    ) {
        let (axis, later, own) =
            (self.levels[position].axis, &self.levels[position + 1..], position - self.fixed);
        let (width, rest) = ((upper.value - lower.value).not_negative(), -share + 1.0);
        place.u[axis] = lower.value + share * width;
        place.rates[axis][own] = width;
        for coordinate in own + 1..self.dimension() {
            place.rates[axis][coordinate] =
                rest * place.rate(lower, later, coordinate) + share * place.rate(upper, later, coordinate);
        }
        place.stretch = place.stretch * width;
    }

    /// The places of `count` columns of the unit box. Each root is found once for a run of them.
    fn runs(&self, set: Instructions, count: usize, coordinates: &[f64]) -> Vec<Run> {
        let slacks = Slacks::of(&*self.whole, set);
        let mut runs = vec![Run { columns: 0..count, place: Place::new(0.0) }];
        for (position, level) in self.levels.iter().enumerate().rev() {
            let points: Vec<_> = runs.iter().map(|run| run.place.u).collect();
            let lowers = level.lower.at(&slacks, &points);
            let Some(upper) = &level.upper else {
                runs.iter_mut().zip(&lowers).for_each(|(run, root)| self.fix(&mut run.place, position, root));
                continue;
            };
            let (uppers, shares) =
                (upper.at(&slacks, &points), &coordinates[(position - self.fixed) * count..]);
            let mut shorter = Vec::with_capacity(if position == self.fixed { count } else { runs.len() });
            for ((run, lower), upper) in runs.into_iter().zip(&lowers).zip(&uppers) {
                let mut start = run.columns.start;
                for equal in shares[run.columns].chunk_by(|a, b| a == b) {
                    let mut place = run.place;
                    self.run_between(&mut place, position, [lower, upper], equal[0]);
                    shorter.push(Run { columns: start..start + equal.len(), place });
                    start += equal.len();
                }
            }
            runs = shorter;
        }
        runs
    }

    fn enclosed_place(&self, coordinates: &[Enclosure]) -> Place<Enclosure> {
        let (slacks, mut place) =
            (Slacks::of(&*self.whole, Instructions::Scalar), Place::new(Enclosure::default()));
        for (position, level) in self.levels.iter().enumerate().rev() {
            let lower = level.lower.enclose(&slacks, place.u);
            let Some(upper) = &level.upper else {
                self.fix(&mut place, position, &lower);
                continue;
            };
            let (upper, share) = (upper.enclose(&slacks, place.u), coordinates[position - self.fixed]);
            self.run_between(&mut place, position, [&lower, &upper], share);
            // The width counts the lower end twice, and a mean of the two ends does not.
            let [first, last] =
                ends(share).map(Enclosure::exactly).map(|t| ends((-t + 1.0) * lower.value + t * upper.value));
            let (loose, u) = (place.u[level.axis], &mut place.u[level.axis]);
            *u = Enclosure::variable(level.axis, ends(narrowed(loose, hull(first, last)).unwrap_or(loose)));
            (u.rough, u.rounding) = (lower.value.rough.max(upper.value.rough), loose.rounding);
        }
        place
    }

    /// A box of the component's coordinates that holds the piece.
    pub fn surroundings(&self) -> Vec<Span> {
        let unit: Vec<_> = (0..self.dimension()).map(|axis| Enclosure::variable(axis, [0.0, 1.0])).collect();
        self.enclosed_place(&unit).u[..self.levels.len()].iter().map(|&u| ends(u)).collect()
    }

    /// Writes the piece's rows from those of the `whole` chart at a `place`.
    #[inline(always)]
    fn compose<V: Number>(
        &self,
        place: &Place<V>,
        whole: impl Fn(usize) -> V,
        mut write: impl FnMut(usize, V),
        [ours, theirs]: [ChartRows; 2],
    ) {
        let d = ours.ambient;
        for coordinate in 0..ours.dimension {
            // The d entries of x, and then the exponent.
            for entry in 0..=d {
                let (first, stride, row) = if entry < d {
                    (d + entry, d, ours.tangent(coordinate).start + entry)
                } else {
                    (theirs.slope(0), 1, ours.slope(coordinate))
                };
                let mut derivative = whole(first) * place.rates[0][coordinate];
                for axis in 1..theirs.dimension {
                    derivative = derivative + whole(first + axis * stride) * place.rates[axis][coordinate];
                }
                write(row, derivative);
            }
        }
        ours.position().for_each(|row| write(row, whole(row)));
        write(ours.exponent(), whole(theirs.exponent()));
        let factor = whole(theirs.factor());
        write(
            ours.factor(),
            match self.volume {
                Volume::OfTangents => factor,
                Volume::InFactor if self.fixed == 0 => factor * place.stretch,
                Volume::InFactor => factor * place.stretch * place.lean.hypotenuse(),
            },
        );
    }
}

impl Patch for Piece {
    fn dimension(&self) -> usize {
        self.levels.len() - self.fixed
    }

    fn ambient(&self) -> usize {
        self.whole.ambient()
    }

    fn bounds(&self, _: usize, _: &[f64]) -> Span {
        [0.0, 1.0]
    }

    fn locate(&self, coordinates: &[f64], x: &mut [f64]) -> f64 {
        let (count, layout) = (self.columns(Instructions::Scalar), self.layout());
        let inputs: Vec<_> = coordinates.iter().flat_map(|&u| std::iter::repeat_n(u, count)).collect();
        let mut rows = vec![0.0; layout.total() * count];
        self.chart(Instructions::Scalar, count, &inputs, &mut rows);
        x.iter_mut().zip(rows.iter().step_by(count)).for_each(|(x, row)| *x = *row);
        rows[layout.factor() * count] * rows[layout.exponent() * count].exp()
    }
}

impl Support for Piece {
    fn topology(&self) -> Topology {
        Topology { faces: vec![[FaceKind::Singular; 2]; self.dimension()] }
    }

    fn is_per_volume(&self) -> bool {
        self.volume == Volume::OfTangents
    }

    fn is_intrinsic(&self) -> bool {
        false
    }

    fn has_moving_bounds(&self, _: usize) -> bool {
        false
    }

    fn cost(&self) -> usize {
        COST
    }

    fn columns(&self, set: Instructions) -> usize {
        self.whole.columns(set)
    }

    fn chart(&self, set: Instructions, count: usize, coordinates: &[f64], rows: &mut [f64]) {
        let (runs, layouts @ [_, theirs]) =
            (self.runs(set, count, coordinates), [self.layout(), self.whole_layout()]);
        let mut space = vec![0.0; (theirs.dimension + theirs.total()) * count];
        let (inputs, whole) = space.split_at_mut(theirs.dimension * count);
        for (axis, row) in inputs.chunks_exact_mut(count).enumerate() {
            runs.iter().for_each(|run| row[run.columns.clone()].fill(run.place.u[axis]));
        }
        self.whole.chart(set, count, inputs, whole);
        for Run { columns, place } in &runs {
            for column in columns.clone() {
                let write = |row: usize, value| rows[row * count + column] = value;
                self.compose(place, |row| whole[row * count + column], write, layouts);
            }
        }
    }

    fn enclose(&self, coordinates: &[Enclosure], rows: &mut [Enclosure]) {
        let (place, layouts @ [_, theirs]) =
            (self.enclosed_place(coordinates), [self.layout(), self.whole_layout()]);
        let mut whole = vec![Enclosure::default(); theirs.total()];
        self.whole.enclose(&place.u[..theirs.dimension], &mut whole);
        self.compose(&place, |row| whole[row], |row, value| rows[row] = value, layouts);
    }

    fn expand(&self, _: Instructions, _: &[BoxFace], _: usize, _: &[f64], _: &mut [f64]) -> bool {
        false
    }
}

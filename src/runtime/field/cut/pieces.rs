//! A set as pieces that quadrature can take, and boxes of which only a bound on the mass is known.

use super::Whole;
use super::condition::Condition;
use super::dissection::{Dissection, Leftover, joined};
use super::extent::{Extent, Set};
use super::function::Slacks;
use super::piece::{Level, Piece, Volume};
use super::runtime::field::domain::{Domain, Span};
use super::runtime::field::quadrature::{BEYOND_HORIZON, Problem, Region, RegionTree};
use super::runtime::lanes::simd::Instructions;
use super::runtime::linear::log_sum;

/// Budgets, in runs of the slacks' program: for the core, and for all shells together. Each is about a second.
const CORE_WORK: usize = 1_000_000;
const SHELL_WORK: usize = 500_000;
/// The sheets that equalities are taken to have at a singular point, unless their degree bounds that. Empirical.
const SINGULAR_SHEETS: f64 = 100.0;

/// The pieces of a set as plain descriptions, with what is left over.
#[derive(Default)]
pub struct Plan {
    pieces: Vec<Vec<Level>>,
    /// Boxes of the component's coordinates, each with the logarithm of a bound on its mass.
    unresolved: Vec<(Vec<Span>, f64)>,
    /// A box of those coordinates that holds the set, if a close one was found.
    close_box: Option<Vec<Span>>,
    /// Whether the set is shown to end before the horizon.
    pub is_bounded: bool,
}

impl Plan {
    /// The set in the box of `whole` at which the `conditions` hold.
    pub fn new(whole: &Whole, conditions: &[Condition]) -> Self {
        let slacks = &Slacks::of(&*whole.domain.support, Instructions::Scalar);
        // A bound on one coordinate makes no pieces as a side of the box, and nothing is evaluated beyond it.
        let (mut sides, mut others) = (whole.domain.sides.clone(), Vec::new());
        for condition in conditions {
            match condition.as_side(slacks) {
                Some((axis, [lower, upper])) => {
                    sides[axis] = [sides[axis][0].max(lower), sides[axis][1].min(upper)]
                }
                None => others.push(condition.clone()),
            }
        }
        if sides.iter().any(|side| side[0] >= side[1]) {
            return Self::default();
        }
        let conditions = &others;
        let Extent { core, shells } = Set { slacks, conditions, sides: &sides }.extent();
        let close_box = shells.is_empty().then(|| core[..sides.len()].to_vec());
        let mut plan = Self { close_box, is_bounded: true, ..Self::default() };
        plan.add(
            whole,
            Dissection::new(slacks, core, &[core], conditions, slacks.work.get() + CORE_WORK),
            false,
        );
        let work = slacks.work.get() + SHELL_WORK;
        for (index, boxes) in shells.iter().enumerate() {
            plan.add(
                whole,
                Dissection::new(slacks, core, boxes, conditions, work),
                index + 1 == shells.len(),
            );
        }
        plan
    }

    /// What is still there at the horizon counts as error, as it does for a chart.
    fn add(&mut self, whole: &Whole, dissection: Dissection, is_at_horizon: bool) {
        self.is_bounded &=
            !is_at_horizon || (dissection.pieces.is_empty() && dissection.leftovers.is_empty());
        let log_beyond = if is_at_horizon { BEYOND_HORIZON.ln() } else { 0.0 };
        let piece = |levels| Piece::new(&whole.domain, levels, whole.volume());
        for Leftover { task, is_tiny } in dissection.leftovers {
            let sides = piece(task.filled()).surroundings();
            let sheets = whole.sheets().unwrap_or(if is_tiny { SINGULAR_SHEETS } else { f64::INFINITY });
            let log_mass = whole.log_mass_ceiling(&sides, sheets);
            self.unresolved.push((sides, log_mass + log_beyond));
        }
        for levels in joined(dissection.pieces) {
            if is_at_horizon {
                let (sides, domain) =
                    (piece(levels.clone()).surroundings(), Domain::of(Box::new(piece(levels))));
                let log_mass =
                    domain.log_mass_ceiling(&domain.sides, &domain.image_to_horizon(&domain.sides));
                self.unresolved.push((sides, log_mass + log_beyond));
            } else {
                self.pieces.push(levels);
            }
        }
    }

    /// Adds a set that does not overlap this one.
    pub fn extend(&mut self, other: Self) {
        self.pieces.extend(other.pieces);
        self.unresolved.extend(other.unresolved);
    }
}

/// The pieces of a set, ready for quadrature.
pub struct Pieces {
    pub domains: Vec<Domain>,
    trees: Vec<RegionTree>,
    /// Boxes of the `whole` chart, whose `log_mass` bounds what the pieces leave out.
    pub unresolved: Vec<Region>,
    whole: Domain,
    whole_tree: RegionTree,
}

impl Pieces {
    /// Quadrature may keep `room` bytes from one point to the next.
    pub fn new(whole: &Domain, plan: &Plan, volume: Volume, room: usize) -> Self {
        let image = whole.image(plan.close_box.as_ref().unwrap_or(&whole.sides).iter().copied());
        let domain = |levels: &Vec<Level>| {
            Domain::of(Box::new(Piece::new(whole, levels.clone(), volume))).within(&image)
        };
        let domains: Vec<_> = plan.pieces.iter().map(domain).collect();
        let region = |(sides, log_mass): &(Vec<Span>, f64)| {
            let mut region = Region::of(whole, sides.clone());
            region.log_mass = *log_mass;
            region
        };
        Self {
            trees: RegionTree::sharing(domains.iter().map(|domain| domain.sides.clone()).collect(), room),
            domains,
            unresolved: plan.unresolved.iter().map(region).collect(),
            whole: whole.clone(),
            whole_tree: RegionTree::new(whole.sides.clone(), 0),
        }
    }

    /// One problem for each piece, and one for what is unresolved, all with the density as the spec has it.
    pub fn problems<'a>(
        &'a self,
        y: &'a [f64],
        sigma: f64,
        set: Instructions,
    ) -> impl Iterator<Item = Problem<'a>> {
        let pieces = self.domains.iter().zip(&self.trees);
        let rest = Problem::new(&self.whole, &self.whole_tree, y, sigma, set);
        let rest = Problem { unresolved: Some(&self.unresolved), ..rest };
        pieces.map(move |(domain, tree)| Problem::new(domain, tree, y, sigma, set)).chain([rest])
    }

    /// The dimension of the surrounding space, d.
    pub fn ambient(&self) -> usize {
        self.whole.rows.ambient
    }

    /// Each piece as one box, and each box that is unresolved.
    pub fn regions(&self) -> impl Iterator<Item = &Region> {
        self.domains.iter().zip(&self.trees).map(|(domain, tree)| tree.root(domain)).chain(&self.unresolved)
    }

    /// The logarithm of a bound on the mass that the pieces leave out.
    pub fn log_unresolved(&self) -> f64 {
        self.unresolved.iter().map(|region| region.log_mass).fold(f64::NEG_INFINITY, log_sum)
    }
}

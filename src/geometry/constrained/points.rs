//! Seeded searches for points that meet some demands, at whatever scale the support has.

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;

use crate::geometry::bounded::Instantiated;
use crate::geometry::solver::{Demand, Solver, Verdict, moved};
use crate::runtime::linear::{Basis, distance, norm};
use crate::runtime::patch::topology::FaceKind;
use crate::runtime::patch::{probe, region};

/// The sizes of the starting points. Newton's method comes in from afar more easily than it gets out.
const SCALES: [f64; 8] = [1.0, 1.0, 1.0, 0.1, 10.0, 3.0, 0.3, 1e3];
/// Budgets: the points that a stratum keeps, the pieces of it that are walked on, and the steps on each.
pub(super) const KEPT: usize = 8;
const WALKS: usize = 3;
const WALK_STEPS: usize = 8;
/// A point counts as well inside from this share of the extent on.
const ROOMY: f64 = 0.3;

/// Points about the component's home, if it has one, and then about the origin.
fn starts(solver: &Solver) -> impl Iterator<Item = Vec<f64>> {
    let at_home = solver
        .bounded
        .slacks()
        .home
        .iter()
        .flat_map(|home| plain_starts(solver).map(|u| moved(&home.centre, home.scale, &u)));
    at_home.chain(plain_starts(solver))
}

/// Points of the chart's box, which are spread about zero where it has no bounds.
fn plain_starts(solver: &Solver) -> impl Iterator<Item = Vec<f64>> {
    let (bounded, mut random) = (solver.bounded, Pcg64::seed_from_u64(0));
    SCALES.into_iter().map(move |scale| {
        let coordinates = &bounded.instance().component.coordinates;
        let fractions = coordinates.iter().map(|_| random.random_range(0.1..0.9)).collect_vec();
        let scaled = |(u, coordinate): (f64, &crate::spec::Coordinate)| {
            if coordinate.bounds() == [None; 2] { scale * u } else { u }
        };
        probe::point(bounded, |j| fractions[j]).into_iter().zip(coordinates).map(scaled).collect()
    })
}

/// Any point that meets the demands: near `hint`, from a starting point, or else by a search of boxes.
pub(super) fn any_point(solver: &Solver, hint: Option<&[f64]>) -> Option<Vec<f64>> {
    let mut starts = hint.map(<[f64]>::to_vec).into_iter().chain(starts(solver));
    starts.find_map(|start| solver.settle(start)).or_else(|| {
        // Few boxes are worth a run of Newton's method: the others only narrow the search.
        let mut visits = 0u32;
        solver.search_boxes(|_, middle| {
            visits += 1;
            let is_tried = visits.isqrt().pow(2) == visits;
            is_tried.then(|| solver.settle(middle)).flatten().map_or(Verdict::Open, Verdict::Found)
        })
    })
}

/// The point that a step of `length` from `u` leads to, in a random direction along the held constraints.
fn stepped(solver: &Solver, u: &[f64], length: f64, random: &mut Pcg64) -> Option<Vec<f64>> {
    let mut direction = u.iter().map(|_| random.sample(StandardNormal)).collect_vec();
    let point = region::around(u);
    Basis::of(solver.held().map(|index| solver.direction(index, &point).0)).remove_from(&mut direction);
    solver.settle(moved(u, length / norm(&direction), &direction))
}

/// The longest step from `u` that the support mostly has room for. Where it has no end, that is about its scale.
pub(super) fn extent(solver: &Solver, u: &[f64]) -> f64 {
    let (mut random, home) = (Pcg64::seed_from_u64(1), solver.bounded.slacks().home.as_ref());
    let longest = home.map_or(1.0 + 0.1 * norm(u), |home| home.scale + 0.1 * distance(u, &home.centre));
    let mut fits = |&length: &f64| {
        let mut ends = (0..4).filter_map(|_| stepped(solver, u, length, &mut random));
        ends.any(|end| (0.5 * length..2.0 * length).contains(&distance(&end, u)))
    };
    let lengths = std::iter::successors(Some(longest), |length| Some(length / 3.0)).take(100);
    // Isolated points have no room at all.
    lengths.filter(|_| solver.held().count() < u.len()).find(&mut fits).unwrap_or(longest)
}

/// Distinct points that meet the demands, `first` among them, with those well inside the other faces first.
pub(super) fn spread_over(solver: &Solver, first: &[f64], extent: f64, kinds: &[FaceKind]) -> Vec<Vec<f64>> {
    let (mut random, is_isolated) = (Pcg64::seed_from_u64(2), solver.held().count() >= first.len());
    let others = starts(solver).filter_map(|start| solver.settle(start));
    let walks = if is_isolated { SCALES.len() } else { WALKS };
    let mut points = Vec::new();
    for mut u in [first.to_vec()].into_iter().chain(others).take(walks) {
        // A walk comes before its start, which may be special or right at a face.
        let start = u.clone();
        for step in (0..WALK_STEPS).filter(|_| !is_isolated) {
            let length = extent * [0.7, 0.3, 0.5, 0.1][step % 4];
            u = stepped(solver, &u, length, &mut random).unwrap_or(u);
            points.push(u.clone());
        }
        points.push(start);
    }
    let room = |u: &Vec<f64>| {
        let point = region::around(u);
        let slacks = solver.bounded.slacks().values(&point);
        let is_edge = |&face: &usize| {
            solver.demands[face] == Demand::Positive && !matches!(kinds[face], FaceKind::Seam(_))
        };
        let depths = (0..kinds.len())
            .filter(is_edge)
            .map(|face| slacks[face].lower / solver.direction(face, &point).1);
        depths.fold(ROOMY * extent, f64::min)
    };
    let mut distinct: Vec<(f64, Vec<f64>)> = Vec::new();
    for u in points {
        if distinct.iter().all(|(_, other)| distance(other, &u) > 1e-6 * extent) {
            distinct.push((room(&u), u));
        }
    }
    distinct.into_iter().sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, u)| u).collect()
}

//! Searches over the unit cube of a domain's fractions, which need only values of a function.

use super::runtime::linear::{self, Basis};
use super::runtime::patch::probe;

/// Above this many coordinates, searches keep to lines, so that their cost stays low.
const FEW: usize = 3;
/// How many points spread over the domain are looked at.
pub const COVER: usize = 192;
/// How far inside the domain they keep, against each range. The chart and the density may be infinite on a face.
pub const INSET: f64 = 1e-6;
/// Budgets: the rounds of a descent, and the steps of Gauss and Newton's method.
const ROUNDS: usize = 120;
const NEWTON_STEPS: usize = 60;
/// A descent's step starts at the first, shrinks by the second after a round with no gain, and ends below the third.
const FIRST_STEP: f64 = 1.0 / 32.0;
const SHRINKAGE: f64 = 0.25;
const LAST_STEP: f64 = 1e-11;
/// How far the points of a cover are pushed from the middle, in turn: not at all, some to faces, all to corners.
const STRETCHES: [f64; 3] = [1.0, 1.5, 1e9];
/// Budgets: the pieces of a chord and the dips on it that are followed, in [`FEW`] coordinates and in more.
const FINE_CHORD: (usize, usize) = (61, 3);
const COARSE_CHORD: (usize, usize) = (23, 1);
/// A dip is below this share of its higher neighbour, so that the rounding of a constant makes none.
const LEAST_DIP: f64 = 0.9999;
/// The shares of Newton's step that are tried, and the part of the promised gain that one has to bring. Empirical.
const STEP_SHARES: [f64; 5] = [1.0, 0.5, 0.25, 0.06, 0.015];
const LEAST_GAIN: f64 = 0.05;
/// The step of a one-sided difference. Near √ε, it balances truncation against rounding.
const DIFFERENCE_STEP: f64 = 1e-7;
/// The damping of a column, against its own length and that of the miss. Empirical.
const COLUMN_DAMPING: f64 = 1e-6;
const MISS_DAMPING: f64 = 0.5;

fn axes(dimension: usize) -> Vec<Vec<f64>> {
    (0..dimension).map(|i| (0..dimension).map(|j| f64::from(i == j)).collect()).collect()
}

fn moved(at: &[f64], direction: &[f64], step: f64, inset: f64) -> Vec<f64> {
    at.iter()
        .zip(direction)
        .map(|(at, direction)| (at + step * direction).clamp(inset, 1.0 - inset))
        .collect()
}

/// A local minimum along `directions`, at least `inset` from the cube's faces. NaN is passed over.
fn descend(value: &dyn Fn(&[f64]) -> f64, mut at: Vec<f64>, directions: &[Vec<f64>], inset: f64) -> Vec<f64> {
    let (mut least, mut step) = (value(&at), FIRST_STEP);
    for _ in 0..ROUNDS {
        let before = least;
        for (direction, sign) in directions.iter().flat_map(|direction| [(direction, 1.0), (direction, -1.0)])
        {
            let trial = moved(&at, direction, sign * step, inset);
            let found = if trial == at { least } else { value(&trial) };
            if found < least {
                (at, least) = (trial, found);
            }
        }
        step *= if least < before { 1.0 } else { SHRINKAGE };
        if step < LAST_STEP {
            break;
        }
    }
    at
}

/// Points that cover the cube: spread through it, and, from every third on, pushed to its faces
/// and corners. All are at least `inset` inside.
pub fn cover(dimension: usize, count: usize, inset: f64) -> impl Iterator<Item = Vec<f64>> {
    (0..count).map(move |k| {
        let stretch = STRETCHES[k % STRETCHES.len()];
        (0..dimension)
            .map(|j| (0.5 + stretch * (probe::spread(k, j) - 0.5)).clamp(inset, 1.0 - inset))
            .collect()
    })
}

/// A point where `value` is as low as a coarse search and a descent can find.
pub fn lowest(dimension: usize, value: &dyn Fn(&[f64]) -> f64) -> Vec<f64> {
    let scored =
        cover(dimension, COVER, INSET).map(|at| (value(&at), at)).filter(|(value, _)| !value.is_nan());
    let start = scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or_else(|| vec![0.5; dimension], |(_, at)| at);
    descend(value, start, &axes(dimension), INSET)
}

/// A point well inside the cube where `size`, which is never negative, falls to zero.
pub fn zero(dimension: usize, size: &dyn Fn(&[f64]) -> f64) -> Option<Vec<f64>> {
    /// A zero lies this far inside the cube, and below this share of the values beside it. Empirical.
    const MARGIN: f64 = 0.002;
    const DEPTH: f64 = 1e-5;
    let is_zero = |at: &[f64], direction: &[f64]| {
        let around = [MARGIN, -MARGIN].map(|step| size(&moved(at, direction, step / 2.0, 0.0)));
        at.iter().all(|&f| MARGIN < f && f < 1.0 - MARGIN)
            && around.iter().all(|&near| size(at) < DEPTH * near)
    };
    (0..dimension.min(2)).find_map(|chord| {
        // Each chord runs from near one corner to near the opposite one, and so crosses every level
        // of every coordinate.
        let start =
            |j: usize| (f64::from(chord * j % 2 == 1) - MARGIN * (1.0 + probe::spread(chord, j))).abs();
        let start: Vec<f64> = (0..dimension).map(start).collect();
        let direction: Vec<f64> = start.iter().map(|f| 1.0 - 2.0 * f).collect();
        dips(size, &start, &direction).into_iter().find_map(|dip| {
            let on_chord = descend(size, dip, std::slice::from_ref(&direction), MARGIN);
            if is_zero(&on_chord, &direction) {
                return Some(on_chord);
            }
            let anywhere = (dimension <= FEW).then(|| descend(size, on_chord, &axes(dimension), MARGIN));
            anywhere.filter(|at| is_zero(at, &direction))
        })
    })
}

/// The first few local minima of `size` among points along a chord.
fn dips(size: &dyn Fn(&[f64]) -> f64, start: &[f64], direction: &[f64]) -> Vec<Vec<f64>> {
    let (count, kept) = if start.len() <= FEW { FINE_CHORD } else { COARSE_CHORD };
    // Denser at the ends, where a dip would otherwise hide between the last two points.
    let place = |k: usize| 0.5 - 0.5 * (std::f64::consts::PI * k as f64 / count as f64).cos();
    let at = |k: usize| moved(start, direction, place(k), 0.0);
    let sizes: Vec<f64> = (0..=count).map(|k| size(&at(k))).collect();
    let is_dip = |&k: &usize| {
        sizes[k] < LEAST_DIP * sizes[k - 1].max(sizes[k + 1]) && sizes[k] <= sizes[k - 1].min(sizes[k + 1])
    };
    let mut dips: Vec<usize> = (1..count).filter(is_dip).collect();
    let depth = |k: usize| sizes[k] / (sizes[k - 1] + sizes[k + 1]);
    dips.sort_by(|&a, &b| depth(a).total_cmp(&depth(b)));
    dips.into_iter().take(kept).map(at).collect()
}

/// A point of the closed cube where `residual` is within `tolerance` of zero, by damped
/// Gauss-Newton steps from `at`.
pub fn solve(residual: &dyn Fn(&[f64]) -> Vec<f64>, mut at: Vec<f64>, tolerance: f64) -> Option<Vec<f64>> {
    let mut miss = residual(&at);
    for _ in 0..NEWTON_STEPS {
        let size = linear::norm(&miss);
        if size <= tolerance {
            return Some(at);
        }
        let direction = newton_direction(residual, &at, &miss);
        // A step that gains little means a minimum that is no zero.
        (at, miss) = STEP_SHARES.into_iter().find_map(|step| {
            let trial = moved(&at, &direction, -step, 0.0);
            let miss = residual(&trial);
            (linear::norm(&miss) < (1.0 - LEAST_GAIN * step) * size).then_some((trial, miss))
        })?;
    }
    None
}

/// The step to subtract. Entries that it would push out of the cube stay where they are.
fn newton_direction(residual: &dyn Fn(&[f64]) -> Vec<f64>, at: &[f64], miss: &[f64]) -> Vec<f64> {
    let units = axes(at.len());
    let column = |(unit, &fraction): (&Vec<f64>, &f64)| {
        let step = if fraction < 0.5 { DIFFERENCE_STEP } else { -DIFFERENCE_STEP };
        let change = linear::difference(&residual(&moved(at, unit, step, 0.0)), miss);
        let slope = linear::dot(&change, miss) / step;
        let held = (fraction == 0.0 && slope > 0.0) || (fraction == 1.0 && slope < 0.0) || !slope.is_finite();
        let mut column: Vec<f64> = change.iter().map(|x| if held { 0.0 } else { x / step }).collect();
        // Damping by the size of the miss settles dependent columns, and keeps convergence quadratic.
        let damping = COLUMN_DAMPING * linear::norm(&column) + MISS_DAMPING * linear::norm(miss);
        column.extend(unit.iter().map(|x| damping * x));
        column
    };
    Basis::of(units.iter().zip(at).map(column)).least_squares([miss, &vec![0.0; at.len()]].concat())
}

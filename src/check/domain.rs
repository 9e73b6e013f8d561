//! Integrals in the chart's own coordinates, between its own bounds: the total mass, and the fields
//! at any point.

use std::f64::consts::FRAC_PI_2;

use nalgebra::{DMatrix, DVector};

use super::adaptive::{Factor, RATIOS, Term, integrate};
use super::fields::{Fields, add_moments, moment_count};
use super::integral::fields;
use super::measure::{Walk, level};
use super::site::Site;
use super::tape::{Program, Tape, Visit};
use crate::runtime::gauss::{Node, legendre_on};
use crate::runtime::patch::Patch;
use crate::runtime::patch::probe;
use crate::spec::Instance;

/// The total mass is not trusted on fewer nodes than the first number, nor tried on more than the second.
const MASS_NODES: [f64; 2] = [5e4, 6e6];

/// The relative error that a total mass aims at, and that at which a second method is tried.
const MASS_AIM: f64 = 1e-10;
const MASS_DOUBT: f64 = 1e-8;

/// Above this dimension, cells cannot reach that aim.
const MAX_CELL_DIMENSION: usize = 3;

/// The mass per du divided by exp(`level`), then the position, as functions of u.
fn mass_and_position(instance: Instance, level: f64, with_position: bool) -> Program {
    let mut tape = Tape::default();
    let u: Vec<_> = (0..instance.dimension()).map(|i| vec![tape.input(i)]).collect();
    let mut walk = Walk::new(&mut tape, instance, &u, 1);
    let mut outputs = walk.mass(level);
    outputs.extend(walk.position().iter().filter(|_| with_position).map(|x| x.value[0]));
    tape.finish(&outputs)
}

/// Visits the iterated rule in which `line` covers the range of each coordinate after those in `u`.
fn iterated(
    instance: Instance,
    line: &dyn Fn(usize, [f64; 2]) -> Vec<Node>,
    u: &mut Vec<f64>,
    weight: f64,
    visit: Visit,
) {
    if u.len() == instance.dimension() {
        return visit(u, weight);
    }
    for (node, share) in line(u.len(), instance.bounds(u.len(), u)) {
        u.push(node);
        iterated(instance, line, u, weight * share, visit);
        u.pop();
    }
}

/// Gauss's rule if `n` is small. Otherwise a double-exponential rule, which copes with singular and
/// infinite ends.
fn whole_range(n: usize, [lower, upper]: [f64; 2]) -> Vec<Node> {
    let width = upper - lower;
    if n <= 64 && width.is_finite() {
        return legendre_on(n, lower, upper).collect();
    }
    let reach = (n as f64).ln().min(if width.is_finite() { 4.0 } else { 5.5 });
    let step = 2.0 * reach / n as f64;
    let node = |i: usize| {
        let t = step * (i as f64 + 0.5) - reach;
        let (s, ds) = (FRAC_PI_2 * t.sinh(), FRAC_PI_2 * t.cosh() * step);
        match (lower.is_finite(), upper.is_finite()) {
            (true, true) => {
                let gap = width / (1.0 + (2.0 * s.abs()).exp());
                (if t < 0.0 { lower + gap } else { upper - gap }, 0.5 * width * ds / s.cosh().powi(2))
            }
            (true, false) => (lower + s.exp(), s.exp() * ds),
            (false, true) => (upper - s.exp(), s.exp() * ds),
            (false, false) => (s.sinh(), s.cosh() * ds),
        }
    };
    (0..n).map(node).collect()
}

/// The factor of a component's density.
pub fn factor(instance: Instance) -> Factor {
    let component = instance.component;
    let weight = component.weight.as_ref().map_or(1.0, |weight| instance.value(weight, &[], &[]));
    let (log_mass, relative_error) = if component.normalize { total_mass(instance) } else { (0.0, 0.0) };
    Factor { logarithm: weight.ln() - log_mass, relative_error }
}

/// The logarithm of the mass, and the mass's relative error.
fn total_mass(instance: Instance) -> (f64, f64) {
    if instance.dimension() > MAX_CELL_DIMENSION {
        return mass_by_iterated_rules(instance);
    }
    let term = [Term { instance, factor: Factor::ONE }];
    let [first, second] = RATIOS.map(|ratio| integrate(&term, None, MASS_AIM, ratio));
    let cells = first.confirmed_by(&second);
    if cells.doubt < MASS_DOUBT {
        return (cells.log_mass, cells.doubt);
    }
    // These do better at a singular end, but could miss a bump that the cells have seen.
    let (log_mass, error) = mass_by_iterated_rules(instance);
    let shortfall = (cells.log_floor - log_mass).exp_m1();
    let is_consistent =
        shortfall <= 3.0 * error + MASS_DOUBT && (log_mass - cells.log_mass).abs() <= cells.doubt;
    let is_better = error < cells.doubt && is_consistent;
    if is_better || !cells.log_mass.is_finite() { (log_mass, error) } else { (cells.log_mass, cells.doubt) }
}

/// The same from finer and finer rules over the whole ranges.
fn mass_by_iterated_rules(instance: Instance) -> (f64, f64) {
    let u = probe::generic_point(&instance, 0);
    let level = level(instance, &u, &probe::image(&instance, &u).0);
    let program = mass_and_position(instance, level, false);
    let size = |n: usize| (n as f64).powi(instance.dimension() as i32);
    let (mut n, mut latest, mut error) = (1, [f64::NAN; 3], f64::INFINITY);
    while size(n) <= MASS_NODES[1] {
        let mut mass = 0.0;
        let rule =
            |visit: Visit| iterated(instance, &|_, range| whole_range(n, range), &mut Vec::new(), 1.0, visit);
        program.run(rule, |_, weights, values| {
            // A node can round onto a singular end, or overflow on its way to an infinite one.
            mass += weights
                .iter()
                .zip(values)
                .map(|(w, value)| w * value)
                .filter(|term| term.is_finite())
                .sum::<f64>();
        });
        latest = [latest[1], latest[2], mass];
        // Across a kink the error is erratic, so one small change proves little.
        error = super::fields::largest(latest.map(|earlier| earlier / mass - 1.0));
        if error < MASS_AIM && (size(n) >= MASS_NODES[0] || instance.dimension() == 0) {
            break;
        }
        n += 1 + n / 3;
    }
    (latest[2].ln() + level, error)
}

/// The measure near a site as weighted points, from which the fields follow at any offset.
pub struct Cloud {
    masses: Vec<f64>,
    /// (X − x)/σ, one to a column.
    points: DMatrix<f64>,
}

impl Cloud {
    /// Covers `reach`·σ around the site, with `nodes` nodes in each coordinate.
    pub fn new(site: &Site, log_factor: f64, sigma: f64, reach: f64, nodes: usize) -> Self {
        let (m, d) = (site.u.len(), site.x.len());
        let spread = &site.steps
            * site.axes.tr_mul(&site.axes).try_inverse().expect("the axes are independent")
            * site.steps.transpose();
        let line = |i: usize, [lower, upper]: [f64; 2]| {
            let half = reach * sigma * spread[(i, i)].sqrt();
            let (from, to) = (lower.max(site.u[i] - half), upper.min(site.u[i] + half));
            // The part that an end cuts off may come back across a seam, at the other end.
            let wraps = site.stratum.free().contains(&i)
                && (from == lower || to == upper)
                && upper - lower < 4.0 * half;
            let (from, to) = if wraps { (lower, upper) } else { (from, to) };
            // A face cuts the window short, and with it the nodes that are needed.
            let share = (0.25 + 0.75 * (to - from) / (2.0 * half)).min(1.0);
            legendre_on((nodes as f64 * share) as usize, from, to).filter(|_| from < to).collect()
        };
        let (mut masses, mut rows) = (Vec::new(), vec![Vec::new(); d]);
        let rule =
            |visit: Visit| iterated(site.instance, &line, &mut Vec::new(), 1.0 / sigma.powi(m as i32), visit);
        mass_and_position(site.instance, -log_factor, true).run(
            rule,
            |output, weights, values| match output {
                0 => masses.extend(weights.iter().zip(values).map(|(weight, mass)| weight * mass)),
                _ => rows[output - 1].extend(values.iter().map(|x| (x - site.x[output - 1]) / sigma)),
            },
        );
        Self { points: DMatrix::from_fn(d, masses.len(), |i, j| rows[i][j]), masses }
    }

    /// The fields at the offset `w`.
    pub fn fields(&self, w: &DVector<f64>) -> Fields {
        let d = w.len();
        let (mut sums, mut z) = (vec![0.0; moment_count(d)], vec![0.0; d]);
        for (point, mass) in self.points.as_slice().chunks(d).zip(&self.masses) {
            z.iter_mut().zip(point.iter().zip(w.as_slice())).for_each(|(z, (x, w))| *z = x - w);
            let square: f64 = z.iter().map(|z| z * z).sum();
            if square > 200.0 {
                continue;
            }
            add_moments(&mut sums, mass * (-0.5 * square).exp(), &z);
        }
        fields(&sums, d, 1).remove(0)
    }
}

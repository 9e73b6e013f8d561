//! A component's total mass, by cells and by rules over whole ranges, whichever does better.

use std::f64::consts::FRAC_PI_2;

use super::adaptive::{Estimate, Factor, RATIOS, ScaledComponent, integrate};
use super::cut::MAX_CUT_AXES;
use super::iterated::{iterated, mass_and_position};
use crate::check::arithmetic::tape::Visit;
use crate::check::arithmetic::walk::density_exponent;
use crate::check::fields::largest;
use crate::runtime::gauss::{Node, legendre_on};
use crate::runtime::patch::{Patch, probe};
use crate::spec::Instance;

/// The total mass is not trusted on fewer nodes than the first number, nor tried on more than the second.
const MASS_NODES: [f64; 2] = [5e4, 6e6];

/// The relative error that a total mass aims at, and that at which a second method is tried.
const MASS_AIM: f64 = 1e-10;
const MASS_DOUBT: f64 = 1e-8;

/// The aim under constraints, where digits cost more. Next to a tangency a rule's own estimate can be a
/// few times too small, so the doubt is allowed for this many times over.
const CONSTRAINED_MASS_AIM: f64 = 1e-8;
const CONSTRAINED_MARGIN: f64 = 10.0;

/// Above this dimension, cells cannot reach that aim.
const MAX_CELL_DIMENSION: usize = 3;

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
    if instance.component.is_constrained() {
        let cells =
            (instance.dimension() <= MAX_CUT_AXES).then(|| mass_by_cells(instance, CONSTRAINED_MASS_AIM));
        let known = cells.filter(|cells| cells.doubt < 1.0);
        return known
            .map_or((0.0, f64::INFINITY), |cells| (cells.log_mass, CONSTRAINED_MARGIN * cells.doubt));
    }
    if instance.dimension() > MAX_CELL_DIMENSION {
        return mass_by_iterated_rules(instance);
    }
    let cells = mass_by_cells(instance, MASS_AIM);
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

fn mass_by_cells(instance: Instance, aim: f64) -> Estimate {
    let whole = [ScaledComponent { instance, factor: Factor::default() }];
    let [first, second] = RATIOS.map(|ratio| integrate(&whole, None, aim, ratio));
    first.confirmed_by(&second)
}

/// The logarithm of the mass and its relative error, from finer and finer rules over the whole ranges.
fn mass_by_iterated_rules(instance: Instance) -> (f64, f64) {
    let u = probe::generic_point(&instance, 0);
    let log_unit = density_exponent(instance, &u, &probe::image(&instance, &u).0);
    let program = mass_and_position(instance, log_unit, false);
    let size = |n: usize| (n as f64).powi(instance.dimension() as i32);
    let (mut n, mut latest, mut error) = (1, [f64::NAN; 3], f64::INFINITY);
    while size(n) <= MASS_NODES[1] {
        let mut mass = 0.0;
        let rule =
            |visit: Visit| iterated(instance, &|_, range| whole_range(n, range), &mut Vec::new(), 1.0, visit);
        program.run(rule, |_, weights, values| {
            // A node can round onto a singular end, or overflow on its way to an infinite one.
            let terms = weights.iter().zip(values).map(|(weight, value)| weight * value);
            mass += terms.filter(|term| term.is_finite()).sum::<f64>();
        });
        latest = [latest[1], latest[2], mass];
        // Across a kink the error is erratic, so one small change proves little.
        error = largest(latest.map(|earlier| earlier / mass - 1.0));
        if error < MASS_AIM && (size(n) >= MASS_NODES[0] || instance.dimension() == 0) {
            break;
        }
        n += 1 + n / 3;
    }
    (latest[2].ln() + log_unit, error)
}

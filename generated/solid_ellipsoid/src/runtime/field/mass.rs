//! The total mass of a component.

use crate::runtime::field::domain::{Domain, middle};
use crate::runtime::field::metric;
use crate::runtime::field::quadrature::{Problem, Quadrature, Tree};
use crate::runtime::gauss;
use crate::runtime::probe;
use crate::runtime::simd::Instructions;
use crate::runtime::support::Support;

/// The relative error that is aimed at, and the largest that is accepted.
const AIM: f64 = 1e-13;
const ACCEPTED: f64 = 1e-8;
/// From this dimension on, a product of functions of one coordinate is looked for first.
const MANY_COORDINATES: usize = 5;

/// Why [`log_mass`] gives no number.
pub const MASS_FAULTS: &str = "its total mass is zero or infinite, or cannot be found to 8 digits";

/// The logarithm of the integral of the density as the spec has it, if that is finite and can be found.
pub fn log_mass(domain: &Domain) -> Option<f64> {
    if domain.sides.len() >= MANY_COORDINATES
        && let Some(log_mass) = log_mass_of_product(domain)
    {
        return Some(log_mass);
    }
    let (y, set) = (&vec![0.0; domain.rows.ambient], Instructions::best());
    let tree = &Tree::new(domain.sides.clone(), 0);
    let problem = Problem {
        domain,
        tree,
        is_outside: false,
        log_weight: 0.0,
        y,
        inverse_sigma: 0.0,
        log_level: None,
        set,
    };
    let result = Quadrature::new(vec![problem], Vec::new()).converge(AIM, AIM / 10.0, |_, errors| errors[0]);
    Some(result.log_mass()).filter(|log_mass| log_mass.is_finite() && result.errors()[0] <= ACCEPTED)
}

/// The factor that gives a component the mass `weight`, if there is one.
pub fn scale(support: Box<dyn Support>, weight: f64) -> Option<f64> {
    let scale = weight * (-log_mass(&Domain::of(support))?).exp();
    scale.is_normal().then_some(scale)
}

/// The logarithm of the mass per unit of the box, at one point.
pub fn log_amplitude(domain: &Domain, at: &[f64]) -> f64 {
    let (image, m) = (domain.image(at.iter().map(|&u| [u; 2])), at.len());
    let mut amplitude = image.factor().lower;
    if domain.support.is_per_volume() && m > 0 {
        let mut products = vec![0.0; m * m];
        metric::fill(&mut products, &image.tangents(), m, domain.rows.ambient);
        amplitude *= metric::volume_element(&mut products, m);
    }
    amplitude.ln() + image.exponent().lower
}

/// The mass of a smooth product of functions of one coordinate each, as on a uniform ball or simplex.
fn log_mass_of_product(domain: &Domain) -> Option<f64> {
    let centre: Vec<_> = domain.sides.iter().map(|&side| middle(side)).collect();
    let base = log_amplitude(domain, &centre);
    let along = |axis: usize, u: f64| {
        let mut at = centre.clone();
        at[axis] = u;
        log_amplitude(domain, &at) - base
    };
    let factorises = |index: usize| {
        let sides = domain.sides.iter().enumerate();
        let at: Vec<_> = sides.map(|(axis, &side)| probe::along(side, probe::spread(index, axis))).collect();
        let product: f64 = at.iter().enumerate().map(|(axis, &u)| along(axis, u)).sum();
        (log_amplitude(domain, &at) - base - product).abs() < 1e-9
    };
    let line = |axis: usize| {
        let [lower, upper] = domain.sides[axis];
        let [coarse, fine] = [gauss::MAX_NODES / 2, gauss::MAX_NODES].map(|n| {
            gauss::legendre_on(n, lower, upper).map(|(u, w)| w * along(axis, u).exp()).sum::<f64>().ln()
        });
        ((coarse - fine).abs() < 1e-11).then_some(fine)
    };
    // Samples would miss a bump or a kink in the density, which an enclosure does not.
    let whole = domain.image(domain.sides.iter().copied());
    let is_smooth = whole.factor().rough == 0.0 && whole.exponent().rough == 0.0;
    if !is_smooth || !(0..32).all(factorises) {
        return None;
    }
    Some(base + (0..centre.len()).map(line).sum::<Option<f64>>()?)
}

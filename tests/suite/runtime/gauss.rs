//! Gaussian rules.

use approx::assert_relative_eq;

use conejet::runtime::gauss::*;

#[test]
fn legendre_is_exact_for_polynomials() {
    for n in 1..=MAX_NODES {
        for power in [0, 1, n as i32, 2 * n as i32 - 1] {
            let sum: f64 = legendre_on(n, 0.0, 1.0).map(|(x, w)| w * x.powi(power)).sum();
            assert_relative_eq!(sum, 1.0 / f64::from(power + 1), max_relative = 1e-13);
        }
    }
}

#[test]
fn hermite_is_exact_for_the_moments_that_its_tails_carry() {
    for n in 1..=MAX_NODES {
        for half in [0, n as i32 / 2, (n as i32 - 1).min(100)] {
            let sum: f64 = hermite(n).iter().map(|(x, w)| w * x.powi(2 * half)).sum();
            let exact: f64 = (0..half).map(|k| f64::from(2 * k + 1)).product();
            assert_relative_eq!(sum, exact, max_relative = 1e-13);
        }
    }
}

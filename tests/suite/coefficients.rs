//! Coefficients on a stratum, through the interpreter.

mod library;

use super::support::{coefficient_cases, interpreted, scaled_error};

#[test]
fn every_reference_case_is_matched() {
    let mut misses = Vec::new();
    for case in coefficient_cases() {
        let spec = case.load();
        let got = interpreted(&spec, &case.stratum, &case.free_values(&spec), &case.offset, case.order);
        assert!(scaled_error(&got.x, &case.x) < 1e-13);
        for n in 0..=case.order {
            let errors = [
                ("C", case.c.as_ref().map_or(0.0, |c| scaled_error(&[got.c[n]], &[c[n]]))),
                ("L", scaled_error(&[got.l[n]], &[case.l[n]])),
                ("S", scaled_error(&got.s[n], &case.s[n])),
                ("H", scaled_error(&got.h[n].concat(), &case.h[n].concat())),
                ("Sdot", scaled_error(&got.s_dot[n], &case.s_dot[n])),
            ];
            for (field, error) in errors.into_iter().filter(|(_, error)| *error > case.tolerance) {
                misses.push(format!(
                    "{} {} {:?}: {field}_{n} by {error:.1e}",
                    case.spec, case.stratum, case.offset
                ));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

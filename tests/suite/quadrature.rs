//! The check's own quadrature, against the reference values.

use conejet::check::coefficients_by_quadrature;
use conejet::geometry::Strata;

use super::support::coefficient_cases;

#[test]
fn it_reproduces_the_reference_values_near_the_support() {
    for case in coefficient_cases().iter().filter(|case| case.group != "tail") {
        let spec = case.load();
        let stratum = Strata::of(&spec).unwrap().named(&case.stratum).unwrap();
        let got =
            coefficients_by_quadrature(&spec, &stratum, &case.free_values(&spec), &case.offset, case.order);
        let error = case.error(&got);
        assert!(error < 1e-9, "{} {} {:?}: {error:e}", case.spec, case.stratum, case.offset);
    }
}

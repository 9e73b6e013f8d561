//! Reading specs.

use conejet::geometry::Strata;
use conejet::runtime::patch::Patch;

use super::support::{coefficient_cases, field_cases, scaled_error};

#[test]
fn reference_strata_pass_through_the_reference_points() {
    assert_eq!(field_cases().len(), 108);
    for case in coefficient_cases() {
        let spec = case.load();
        let stratum = Strata::of(&spec).unwrap().named(&case.stratum).unwrap();
        let parameters = spec.parameter_values();
        let instance = spec.instance(0, &parameters);
        let mut x = vec![0.0; spec.ambient()];
        instance.locate(&stratum.point(&instance, &case.free_values(&spec)), &mut x);
        assert!(scaled_error(&x, &case.x) < 1e-13, "{} {}", case.spec, case.stratum);
    }
}

//! Generated crates, compiled, against the reference values.

use approx::assert_relative_eq;
use conejet::emit::rust::Crate;
use conejet::geometry::Strata;
use conejet::harness::{Calls, Driver, Point, Profile};
use conejet::program::{Evaluator, OffsetForm};
use conejet::runtime::linear::dot;
use conejet::spec::Spec;

use super::extremes::{bent_corner, tails};
use super::support::{CoefficientCase, coefficient_cases, example, parse, scaled_error};

fn compile(spec: &Spec, mut names: Vec<&str>, order: usize) -> Driver {
    names.sort_unstable();
    names.dedup();
    let strata = Strata::of(spec).unwrap();
    let chosen: Vec<_> = names.iter().map(|name| strata.named(name).unwrap()).collect();
    Driver::of(&Crate::new(&strata, &chosen, order).unwrap().files, Calls::Scalar, Profile::Quick).unwrap()
}

/// The crate's arguments for an `offset` in R^d.
pub fn point(spec: &Spec, stratum: &str, at: Vec<f64>, offset: &[f64]) -> Point {
    let strata = Strata::of(spec).unwrap();
    let evaluator = Evaluator::new(&strata, &strata.named(stratum).unwrap(), OffsetForm::Any, 0).unwrap();
    let frame = evaluator.coefficients(&at, offset).unwrap().frame;
    let in_frame: Vec<f64> = frame.across.iter().chain(&frame.normal).map(|axis| dot(axis, offset)).collect();
    let offset = if frame.along.len() + in_frame.len() == offset.len() { in_frame } else { offset.to_vec() };
    Point { at, offset, sigma: 1.0 }
}

#[test]
#[ignore = "its compiling takes minutes; .ci/run includes it"]
fn every_reference_case_is_matched() {
    assert_matched(coefficient_cases());
}

/// Compiles one crate for each spec among the `cases`.
pub fn assert_matched(mut cases: Vec<CoefficientCase>) {
    cases.sort_by_key(|case| case.spec.clone());
    let mut misses = Vec::new();
    for group in cases.chunk_by(|x: &CoefficientCase, y| x.spec == y.spec) {
        let (names, order) =
            (group.iter().map(|case| case.stratum.as_str()), group.iter().map(|case| case.order));
        let driver = compile(&example(&group[0].spec), names.collect(), order.max().unwrap());
        for case in group {
            // The crate was generated at the defaults, and takes the case's parameters at run time.
            let spec = case.load();
            let point = point(&spec, &case.stratum, case.free_values(&spec), &case.offset);
            let got =
                driver.coefficients(&case.stratum, &spec.parameter_values(), &[point]).unwrap().remove(0);
            let error = got.map_or(f64::INFINITY, |got| case.error(&got));
            if error > case.tolerance {
                misses.push(format!(
                    "{} {:?} {} {:?}: {error:.1e}",
                    case.spec, case.set, case.stratum, case.offset
                ));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn tails_keep_their_relative_accuracy() {
    for (text, stratum, rows) in tails() {
        let spec = parse(&text);
        let driver = compile(&spec, vec![stratum], 1);
        for (offset, field, n, want) in rows {
            let point = point(&spec, stratum, Vec::new(), &offset);
            let terms =
                driver.coefficients(stratum, &spec.parameter_values(), &[point]).unwrap().remove(0).unwrap();
            let got = terms[n]["CLSH".find(field).unwrap()][0];
            assert_relative_eq!(got, want, epsilon = 0.0, max_relative = 1e-11);
        }
    }
}

#[test]
fn a_corner_too_flat_for_doubles_is_refused() {
    let (spec, name) = (parse(&bent_corner(150)), "u_min,v_min");
    let (driver, point) =
        (compile(&spec, vec![name], 3), [Point { at: Vec::new(), offset: vec![1.0; 2], sigma: 1.0 }]);
    let answer = |degrees: f64| driver.coefficients(name, &[degrees.to_radians()], &point).unwrap().remove(0);
    assert!(answer(165.0).is_ok());
    assert!(answer(175.0).unwrap_err().contains("too flat"));

    let flat = parse(&bent_corner(179));
    let strata = Strata::of(&flat).unwrap();
    let refusal = Crate::new(&strata, &[strata.named(name).unwrap()], 3).err().unwrap();
    assert_eq!(refusal.problem().remedy, Some(conejet::Remedy::LowerOrderOrInterpret));
}

/// `eval` recomputes these with more bits, and the crate has only doubles.
#[test]
fn far_from_a_curved_face_the_coefficients_keep_their_digits() {
    for (name, stratum) in [("solid_ellipse", "r_max"), ("spherical_cap", "theta_max")] {
        let spec = example(name);
        let (driver, strata) = (compile(&spec, vec![stratum], 4), Strata::of(&spec).unwrap());
        let evaluator =
            Evaluator::new(&strata, &strata.named(stratum).unwrap(), OffsetForm::Frame, 4).unwrap();
        for depth in [-1e6, -1e3, 1e3, 1e6] {
            let point =
                Point { at: vec![0.7], offset: [depth, 0.5][..spec.ambient() - 1].to_vec(), sigma: 1.0 };
            let want = evaluator.coefficients(&point.at, &point.offset).unwrap();
            let got =
                driver.coefficients(stratum, &spec.parameter_values(), &[point]).unwrap().remove(0).unwrap();
            for (n, [_, l, s, h, s_dot]) in got.iter().enumerate() {
                let errors = [
                    (l, &vec![want.l[n]]),
                    (s, &want.s[n]),
                    (h, &want.h[n].concat()),
                    (s_dot, &want.s_dot[n]),
                ]
                .map(|(got, want)| scaled_error(got, want));
                let bounds = [1e-13, 1e-13, 1e-15 * depth * depth, 1e-15 * depth * depth];
                assert!(
                    errors.iter().zip(bounds).all(|(error, bound)| *error < bound),
                    "{name} {depth} {n}: {errors:?}"
                );
            }
        }
    }
}

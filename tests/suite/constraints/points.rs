//! Coefficients at a point that is given by its place in R^d.

use conejet::{Coefficients, Measure};
use itertools::Itertools;
use rayon::prelude::*;

use super::{cut, measure, refused};
use crate::suite::support::{
    CoefficientCase, coefficient_cases, conejet, example, reference, scaled_error, spec_path, spec_text,
};

pub fn terms_at(measure: &Measure, x: &[f64], offset: &[f64], order: usize) -> conejet::Result<Coefficients> {
    let (expansion, at) = measure.expansion_at(x, order)?;
    expansion.coefficients(&at, offset)
}

/// The largest [`scaled_error`] between any two coefficients.
pub fn difference(got: &Coefficients, want: &Coefficients) -> f64 {
    let order = |terms: &Coefficients, n: usize| {
        [vec![terms.l[n]], terms.s[n].clone(), terms.h[n].concat(), terms.s_dot[n].clone()]
    };
    let pairs = (0..want.l.len()).flat_map(|n| order(got, n).into_iter().zip(order(want, n)));
    pairs.map(|(got, want)| scaled_error(&got, &want)).fold(0.0, f64::max)
}

#[test]
fn the_command_matches_every_reference_point() {
    reference::<CoefficientCase>("points.json").par_iter().for_each(|case| {
        let (path, order) = (spec_path(&case.spec), case.order.to_string());
        let [x, offset] = [&case.x, &case.offset].map(|values| values.iter().join(","));
        let set = case.set.iter().map(|(name, value)| format!("--set={name}={value}")).collect_vec();
        let mut arguments =
            vec!["eval", &path, "--x", &x, "--offset", &offset, "--order", &order, "--format=json"];
        arguments.extend(set.iter().map(String::as_str));
        let got = conejet(&arguments).json();
        let numbers = |key: &str, n: usize| {
            let text = got[key][n].to_string().replace(['[', ']'], "");
            text.split(',').map(|number| number.parse().unwrap()).collect_vec()
        };
        let flat =
            (0..=case.order).map(|n| ["C", "L", "S", "H", "Sdot"].map(|key| numbers(key, n))).collect_vec();
        assert!(case.error(&flat) <= case.tolerance, "{} at {x}: {:e}", case.spec, case.error(&flat));
        assert_eq!(got["exponent"].as_f64(), case.exponent);
    });
}

#[test]
fn a_place_gives_the_stratum_and_the_coordinates_of_a_chart() {
    let cases = coefficient_cases().into_iter().unique_by(|case| (case.spec.clone(), case.stratum.clone()));
    cases.collect_vec().par_iter().for_each(|case| {
        let nine_digits = case.x.iter().map(|x| format!("{x:.8e}").parse().unwrap()).collect_vec();
        let (expansion, at) = Measure::new(case.load()).unwrap().expansion_at(&nine_digits, 0).unwrap();
        assert_eq!(expansion.stratum(), case.stratum, "{}", case.spec);
        let found = expansion.coefficients_on_support(&at).unwrap().x;
        assert!(scaled_error(&found, &case.x) < 1e-8, "{} {}", case.spec, case.stratum);
    });
    let spring = measure(&spec_text(&["cos(t)", "sin(t)", "t/1000"], "1", "t = [0, 5000]")).unwrap();
    let (_, at) = spring.expansion_at(&[4321f64.cos(), 4321f64.sin(), 4.321], 0).unwrap();
    approx::assert_relative_eq!(at[0], 4321.0, max_relative = 1e-12);
}

#[test]
fn a_trimmed_chart_and_a_cut_chart_agree_with_plain_constraints() {
    let cap = Measure::new(example("implicit_cap")).unwrap();
    let sphere = ["r*sin(a)*sin(b)", "r*cos(a)", "r*sin(a)*cos(b)"];
    let (angles, rim) = ("a = [0, 'pi']\nb = [0, '2*pi']\n", "[constraints]\nrim = 'x3 >= 1.5*cos(1.1)'\n");
    let trimmed = spec_text(&sphere, "1 + x1/3", &format!("{angles}[parameters]\nr = 1.5\n{rim}"));
    let cut = spec_text(&sphere, "1 + x1/3", &format!("r = [0, 2]\n{angles}{rim}shell = 'r^2 = 2.25'"));
    // The second point lies on the chart's seam.
    for (polar, turn) in [(1.1f64, 2.0f64), (0.7, std::f64::consts::FRAC_PI_2)] {
        let x = [polar.sin() * turn.cos(), polar.sin() * turn.sin(), polar.cos()].map(|x| 1.5 * x);
        let want = terms_at(&cap, &x, &[0.3, -0.5, 0.4], 3).unwrap();
        for text in [&trimmed, &cut] {
            let got = terms_at(&measure(text).unwrap(), &x, &[0.3, -0.5, 0.4], 3).unwrap();
            assert!(difference(&got, &want) < 1e-12, "{text}");
            assert!(scaled_error(&got.frame.normal[0], &x.map(|x| x / 1.5)) < 1e-14, "N points outward");
        }
    }
}

#[test]
fn a_density_per_coordinate_survives_trimming() {
    let chart = |rest: &str| {
        spec_text(&["u*exp(v)", "v + u^2/4"], "1 + u", rest)
            .replace("density", "measure = 'coordinates'\ndensity")
    };
    let [boxed, trimmed] =
        ["u = [0, 1]\nv = [0, '1 - u^2/2']", "u = [0, 1]\nv = [0, 2]\n[constraints]\ntop = 'v + u^2/2 <= 1'"]
            .map(|rest| {
                terms_at(&measure(&chart(rest)).unwrap(), &[0.5 * 0.875f64.exp(), 0.9375], &[0.3, -0.5], 3)
                    .unwrap()
            });
    assert!(difference(&trimmed, &boxed) < 1e-12);
}

#[test]
fn every_piece_of_a_stratum_is_served() {
    let [interval, lens] =
        [cut(1, &["x1^2 <= 1"]), example("lens").source].map(|text| measure(&text).unwrap());
    for side in [1.0, -1.0] {
        let end = terms_at(&interval, &[side], &[0.0], 1).unwrap();
        approx::assert_relative_eq!(
            end.s[0][0],
            -side * (2.0 / std::f64::consts::PI).sqrt(),
            max_relative = 1e-14
        );
        assert!(side * terms_at(&lens, &[0.0, side * 0.866025404], &[0.0, 0.0], 1).unwrap().s[0][1] < 0.0);
    }
}

#[test]
fn a_point_without_an_expansion_is_refused_with_the_cause() {
    let at = |text: &str, x: &[f64]| terms_at(&measure(text).unwrap(), x, &vec![0.0; x.len()], 1);
    refused(at(&cut(2, &["x1^2 + x2^2 = 1"]), &[0.0, 1.5]), "it is about 0.5 away");
    refused(at(&cut(2, &["x1^2 + x2^2 = 1"]), &[0.6, 0.8000001]), "it is about 8e-8 away");
    refused(at(&example("disk").source, &[0.0, 2.5]), "it is about 1 away");
    refused(at(&example("disk").source, &[0.0, 0.0]), "collapsed face");
    refused(at(&example("disk").source, &[0.0]), "is 2 finite numbers");
    refused(at(&cut(3, &["x3^2 = x1^2 + x2^2"]), &[0.0; 3]), "the gradient of `a` vanishes");
    refused(at(&cut(2, &["x1^2 + x2^2 <= 4", "(x1 - 1)^2 + x2^2 >= 1"]), &[2.0, 0.0]), "dependent there");
    refused(at(&cut(2, &["abs(x1) + abs(x2) <= 1"]), &[1.0, 0.0]), "`abs(x2)` is not smooth");
    refused(at(&cut(2, &["x[i] >= 0", "x1 >= x2"]), &[0.0, 0.0]), "3 faces meet there");
    // What passes within the nine digits may be what was meant.
    refused(at(&spec_text(&["u"], "1 + abs(u - 1/3)", "u = [0, 1]"), &[0.333333333]), "is not smooth");
    refused(at(&cut(2, &["x2 = abs(x1 - 1/3)"]), &[0.333333333, 0.0]), "is not smooth");
    refused(at(&cut(2, &["(x1 - 1/3)^2 = x2^2"]), &[0.333333333, 0.0]), "the gradient of `a` vanishes");
    let crossing = "[[component]]\nambient = 2\ndensity = '1'\nconstraints = { ring = 'x1^2 + x2^2 = 1' }\n\
                    [[component]]\nchart = ['u', 'u']\ndensity = '1'\ncoordinates = { u = [0, 2] }";
    refused(at(crossing, &[0.707106782; 2]), "it touches");
    assert!(at(crossing, &[1.0, 0.0]).is_ok() && at(crossing, &[1.0, 1.0]).is_ok());
}

//! The functions of the spec language, removable singularities, and what rounding does near them.

use conejet::emit::rust::Crate;
use conejet::geometry::Strata;
use conejet::harness::{Calls, Driver, Point, Profile};
use conejet::program::Coefficients;
use conejet::spec::{Kind, Spec};

use super::support::{Scratch, conejet, example, interpreted, parse, scaled_error, spec_text};

fn on_line(density: &str, range: &str) -> String {
    spec_text(&["u"], density, &format!("u = {range}\n[parameters]\nk = 3"))
}

/// Lₙ, Sₙ and Hₙ of every order, in a row.
fn flat(terms: &Coefficients) -> Vec<f64> {
    [terms.l.clone(), terms.s.concat(), terms.h.concat().concat()].concat()
}

fn terms(density: &str, at: f64) -> Vec<f64> {
    flat(
        &conejet::coefficients(&parse(&on_line(density, "[-0.45, 0.45]")), "interior", &[at], &[0.3], 6)
            .unwrap(),
    )
}

fn fields(density: &str, y: &str, sigma: &str) -> Vec<f64> {
    let scratch = Scratch::default();
    let path = scratch.write("spec.toml", on_line(density, "[-0.45, 0.45]"));
    let json = conejet(&["eval", &path, "--y", y, "--sigma", sigma, "--format", "json"]).json();
    [&json["log_density"], &json["score"][0], &json["hessian"][0][0]].map(|x| x.as_f64().unwrap()).to_vec()
}

#[test]
fn each_function_agrees_with_its_definition() {
    let pairs = [
        ("sec(u) + csc(u + 1) + cot(u + 1)", "1/cos(u) + 1/sin(u + 1) + 1/tan(u + 1)"),
        ("sech(u)*pow(u + 1, k)", "(u + 1)^3/cosh(u)"),
        ("log10(u + 2) + log2(u + 3)", "log(u + 2)/log(10) + log(u + 3)/log(2)"),
        ("2 + expm1(u) + log1p(u)", "1 + exp(u) + log(1 + u)"),
        ("1 + asinh(2*u)", "1 + log(2*u + sqrt(1 + 4*u^2))"),
        ("acosh(u + 2)", "log(u + 2 + sqrt((u + 2)^2 - 1))"),
        ("1 + atanh(u)", "1 + log((1 + u)/(1 - u))/2"),
        ("min(1 + u, 1 - u^2, 3)", "1 - u^2/2 + u/2 - abs(u + u^2)/2"),
        ("max(1 + u, 1 - u^2)", "1 - u^2/2 + u/2 + abs(u + u^2)/2"),
        ("atan2(1 + u, u)", "pi/2 - atan(u/(1 + u))"),
        ("4 + atan2(u - 1, u - 2) + atan2(u, 2)", "4 - pi + atan((u - 1)/(u - 2)) + atan(u/2)"),
        ("erf(u) + erfc(u) + u", "1 + u"),
        ("gamma(k + 1) + u*gamma(1/2)", "6 + u*sqrt(pi)"),
    ];
    for (new, old) in pairs {
        for at in [-0.3, 0.2] {
            assert!(scaled_error(&terms(new, at), &terms(old, at)) < 1e-11, "{new} at {at}");
        }
        for sigma in ["0.001", "0.2"] {
            assert!(scaled_error(&fields(new, "0.2", sigma), &fields(old, "0.2", sigma)) < 2e-6, "{new}");
        }
    }
}

/// Blurred, (1 + erf(u/√2))/2 is Φ(y/√(1 + σ²)), whose logarithm has −λa/2 for its term in σ².
#[test]
fn the_error_function_blurs_into_a_wider_one() {
    for density in ["(1 + erf(u/sqrt(2)))/2", "erfc(-u/sqrt(2))/2"] {
        let got = interpreted(&parse(&on_line(density, "[-9, 9]")), "interior", &[1.0], &[0.0], 2);
        let (cdf, pdf) = (0.8413447460685429, 0.24197072451914337);
        assert!(scaled_error(&[got.s[1][0], got.l[2]], &[pdf / cdf, -pdf / cdf / 2.0]) < 1e-14);
    }
}

#[test]
fn a_crate_with_every_function_passes_its_check() {
    let scratch = Scratch::default();
    let chart = ["asinh(u) + atanh(u/2)", "acosh(u + 2)*atan2(u, u - 3) + expm1(u)"];
    let density = "erf(u + 1)*erfc(u)*log1p(u + 1)*gamma(k)*max(u, 2 - u)*sin(u - 1/2)/(u - 1/2)";
    let path = scratch.write("all.toml", spec_text(&chart, density, "u = [0.1, 0.9]\n[parameters]\nk = 2.5"));
    conejet(&["generate", &path, "--order", "2", "--stratum", "interior", "-o", &scratch.path("all")])
        .success();
}

#[test]
fn a_name_of_ones_own_keeps_its_meaning() {
    let text = spec_text(
        &["min"],
        "gamma + erf(min)",
        "min = [0, 1]\n[parameters]\ngamma = 2\n[functions]\n'erf(z)' = 'z'",
    );
    let own = interpreted(&parse(&text), "interior", &[0.5], &[0.0], 1);
    assert_eq!(own.s[1], [0.4]);

    let refusal =
        |density: &str| Spec::parse(&on_line(density, "[0, 1]"), "test.toml").unwrap_err().to_string();
    assert!(refusal("gamma(u)").contains("only numbers and parameters"));
    assert!(refusal("min(u)").contains("two or more arguments"));
    assert!(refusal("arcsin(u)").contains("did you mean `asin`"));
    assert!(refusal("sinc(u)").contains("write sin(x)/x"));
    assert!(!refusal("bin(u)").contains("did you mean") && !refusal("cosd(u)").contains("did you mean"));
}

/// Each quotient is compared with its Maclaurin polynomial, which is exact to order 6 near the centre.
#[test]
fn a_removable_singularity_keeps_its_digits() {
    let pairs = [
        ("(1 - cos(u))/u^2", "1/2 - u^2/24 + u^4/720 - u^6/40320 + u^8/3628800"),
        ("exp(-u)*sin(k*u)/(k*u)", "exp(-u)*(1 - 3*u^2/2 + 27*u^4/40 - 81*u^6/560 + 81*u^8/4480)"),
        ("u/(exp(u) - 1)", "1 - u/2 + u^2/12 - u^4/720 + u^6/30240 - u^8/1209600"),
        ("log(1 + u)*u^-1", "1 - u/2 + u^2/3 - u^3/4 + u^4/5 - u^5/6 + u^6/7 - u^7/8 + u^8/9"),
        ("1/u^2 - cot(u)/u", "1/3 + u^2/45 + 2*u^4/945 + u^6/4725 + 2*u^8/93555"),
        ("(1 - sin(u)/u)/u^2", "1/6 - u^2/120 + u^4/5040 - u^6/362880 + u^8/39916800"),
        ("tanh(u)/u", "1 - u^2/3 + 2*u^4/15 - 17*u^6/315 + 62*u^8/2835"),
        ("asin(u)/u", "1 + u^2/6 + 3*u^4/40 + 5*u^6/112 + 35*u^8/1152"),
        ("erf(u)/u", "2/sqrt(pi)*(1 - u^2/3 + u^4/10 - u^6/42 + u^8/216)"),
        ("(sqrt(1 + u) - 1)/u", "1/(sqrt(1 + u) + 1)"),
        ("((1 + u)^k - 1)/u", "3 + 3*u + u^2"),
        ("(sin(u + 1) - sin(1))/sin(u/2)", "2*cos(1 + u/2)"),
    ];
    for (quotient, polynomial) in pairs {
        for at in [0.0, 1e-300, -1e-7] {
            assert!(scaled_error(&terms(quotient, at), &terms(polynomial, at)) < 1e-11, "{quotient} at {at}");
        }
        let [got, want] = [quotient, polynomial].map(|density| fields(density, "1e-4", "1e-3"));
        assert!(scaled_error(&got, &want) < 2e-6, "{quotient}");
    }
}

#[test]
fn the_two_forms_of_a_quotient_agree_wherever_the_near_one_is_used() {
    let quotients = [
        "sin(u - 1)/(u - 1)",
        "(u - 1)/log(u)",
        "sin(pi*u)/(1 - u^2)",
        "sin(k*u/2)/sin(u/2)",
        "sin(u*v)/(u*v)",
        "sin(u)*sinh(v)/(u*v)",
        "sin(sqrt(u^2 + v^2))/sqrt(u^2 + v^2)",
        "(u^v - 1)/(u - 1)",
        "(1/(u + v) - 1/v)/atan(u)",
        "(exp(u) - exp(k))/(u - k)",
    ];
    for quotient in quotients {
        let spec = parse(&spec_text(&["u", "v"], quotient, "u = [0, 4]\nv = [0, 1]\n[parameters]\nk = 3"));
        let (density, patch) = (&spec.components[0].density, spec.instance(0, &[3.0]));
        let written = |expr: &conejet::spec::Expr| matches!(expr.kind, Kind::Removable(_));
        let Some(Kind::Removable(forms)) =
            [density].into_iter().chain(density.children()).find(|x| written(x)).map(|x| &x.kind)
        else {
            panic!("{quotient} was not recognised");
        };
        let points = (1..400).map(|i| [0.0101 * f64::from(i), 0.6]);
        let near: Vec<_> = points.filter(|u| patch.value(&forms.remoteness, u, &[]) < 1.0).collect();
        assert!(!near.is_empty(), "{quotient}");
        for u in near {
            let [near, written] = [&forms.near, &forms.written].map(|form| patch.value(form, &u, &[]));
            assert!(scaled_error(&[near], &[written]) < 1e-11, "{quotient} at {u:?}");
        }
    }
}

#[test]
fn a_whole_exponent_leaves_a_series_where_its_base_vanishes() {
    let beta = |density| parse(&spec_text(&["u"], density, "u = [0, 1]\n[parameters]\nalpha = 1"));
    let (spec, plain) = (beta("u^(alpha - 1)*(1 - u)^2"), beta("(1 - u)^2"));
    let [got, want] =
        [&spec, &plain].map(|spec| conejet::coefficients(spec, "u_min", &[], &[0.4], 3).unwrap());
    assert!(scaled_error(&flat(&got), &flat(&want)) < 1e-14);
    assert!(conejet::latex(&spec, Some("u_min"), 1).unwrap().contains(r"$\alpha - 1 = 0$"));

    let (driver, point) =
        (compiled(&spec, "u_min", 3), [Point { at: vec![], offset: vec![0.4], sigma: 1.0 }]);
    let at = |alpha: f64| driver.coefficients("u_min", &[alpha], &point).unwrap().remove(0);
    assert!(scaled_error(&at(1.0).unwrap()[3][1], &want.l[3..]) < 1e-14 && at(1.5).is_err());
}

fn compiled(spec: &Spec, stratum: &str, order: usize) -> Driver {
    let strata = Strata::of(spec).unwrap();
    let files = Crate::new(&strata, &[strata.named(stratum).unwrap()], order).unwrap().files;
    Driver::of(&files, Calls::Scalar, Profile::Quick).unwrap()
}

/// Asserts that a crate gives six digits or refuses, and that it does the first at the first point only.
fn assert_accurate_or_refused(spec: &Spec, stratum: &str, order: usize, points: &[Point]) {
    let answers =
        compiled(spec, stratum, order).coefficients(stratum, &spec.parameter_values(), points).unwrap();
    assert!(answers[0].is_ok() && answers.last().unwrap().is_err(), "{answers:?}");
    let strata = Strata::of(spec).unwrap();
    let form = conejet::program::OffsetForm::Frame;
    let exact =
        conejet::program::Evaluator::new(&strata, &strata.named(stratum).unwrap(), form, order).unwrap();
    for (point, got) in points.iter().zip(answers).filter_map(|(point, got)| Some((point, got.ok()?))) {
        let want = exact.coefficients(&point.at, &point.offset).unwrap().accurate().unwrap();
        for (n, [_, l, s, h, _]) in got.iter().enumerate() {
            for (got, want) in [(l, vec![want.l[n]]), (s, want.s[n].clone()), (h, want.h[n].concat())] {
                assert!(scaled_error(got, &want) < 2e-6, "order {n} at {:?} {:?}", point.at, point.offset);
            }
        }
    }
}

#[test]
fn a_crate_refuses_where_it_would_lose_its_digits() {
    let chart = ["sin(t)*cos(p)", "2*sin(t)*sin(p)", "3*cos(t)"];
    let ellipsoid = parse(&spec_text(&chart, "2 + cos(t)", "t = [0, 'pi']\np = [0, '2*pi']"));
    let towards_pole = (0..9).map(|k| Point { at: vec![0.1f64.powi(k), 0.7], offset: vec![0.5], sigma: 1.0 });
    assert_accurate_or_refused(&ellipsoid, "interior", 3, &towards_pole.collect::<Vec<_>>());

    let behind = (0..7).map(|k| Point {
        at: vec![],
        offset: [-1.0, 0.3, 1.0].map(|a| a * 10f64.powi(k)).to_vec(),
        sigma: 1.0,
    });
    assert_accurate_or_refused(&example("curved_block"), "u_max,v_max,w_max", 2, &behind.collect::<Vec<_>>());
}

/// Next to the pole of a chart, the terms of order n are 1/θⁿ times their sum.
#[test]
fn the_command_keeps_its_digits_next_to_a_pole() {
    let polar = ["sin(t)*cos(p)", "2*sin(t)*sin(p)", "3*cos(t)"];
    let polar = parse(&spec_text(&polar, "2 + cos(t)", "t = [0, 'pi']\np = [0, '2*pi']"));
    let graph = ["a", "2*b", "3*sqrt(1 - a^2 - b^2)"];
    let graph = parse(&spec_text(&graph, "2 + x3/3", "a = [-0.5, 0.5]\nb = [-0.5, 0.5]"));
    for t in [1e-3f64, 1e-7] {
        let got = interpreted(&polar, "interior", &[t, 0.7], &[0.1, 0.2, 0.5], 4);
        let at = [t.sin() * 0.7f64.cos(), t.sin() * 0.7f64.sin()];
        let want = interpreted(&graph, "interior", &at, &[0.1, 0.2, 0.5], 4);
        assert!(scaled_error(&flat(&got), &flat(&want)) < 1e-11, "at {t}");
    }
}

#[test]
fn the_library_limits_the_order() {
    let disk = example("disk");
    let refusals = [
        conejet::coefficients(&disk, "r_max", &[0.7], &[0.0; 2], usize::MAX).err(),
        conejet::latex(&disk, None, 33).err(),
        conejet::module(&disk, "disk", 1 << 40).err(),
    ];
    assert!(refusals.iter().all(|refusal| refusal.as_ref().unwrap().to_string().contains("limited to 32")));
}

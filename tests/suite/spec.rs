//! Reading specs.

use conejet::geometry::Strata;
use conejet::runtime::patch::probe::image;
use conejet::spec::{BaseMeasure, Kind, Spec, constant};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::support::{coefficient_cases, example, example_names, parse, scaled_error, spec_text};

fn interval(density: &str) -> String {
    spec_text(&["u"], density, "u = [0, 1]")
}

fn density_at(spec: &Spec, u: f64) -> f64 {
    image(&spec.instance(0, &spec.parameter_values()), &[u]).1
}

fn density_text(spec: &Spec) -> String {
    spec.text(&spec.components[0], &spec.components[0].density)
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let message = Spec::parse(text, "test.toml").unwrap_err().to_string();
    assert!(message.contains(cause), "expected `{cause}` in: {message}");
}

#[test]
fn reference_strata_pass_through_the_reference_points() {
    for case in coefficient_cases() {
        let spec = case.load();
        let stratum = Strata::of(&spec).unwrap().named(&case.stratum).unwrap();
        let parameters = spec.parameter_values();
        let instance = spec.instance(0, &parameters);
        let x = image(&instance, &stratum.point(&instance, &case.free_values(&spec))).0;
        assert!(scaled_error(&x, &case.x) < 1e-13, "{} {}", case.spec, case.stratum);
    }
}

#[test]
fn operators_bind_as_in_mathematics() {
    let cases = [("-3^2", -9.0), ("2^3^2", 512.0), ("2**-1*4", 2.0), ("8/2/2", 2.0), ("1 - 2 - 3", -4.0)];
    for (text, value) in cases.into_iter().chain([("(-2)^2", 4.0), ("ln(1) + .5e1", 5.0), ("π - pi", 0.0)]) {
        assert_eq!(constant(text), Ok(value), "{text}");
    }
    assert!(constant("1/0").is_err() && constant("nan").is_err() && constant("").is_err());
}

#[test]
fn decimals_are_exact_with_or_without_quotes() {
    let spec =
        parse(&(interval("1") + "[parameters]\na = 0.123456789012345678901234567\nb = '1e-1'\nc = 1_0.5"));
    let exact = spec.parameters.iter().map(|parameter| match &parameter.default.kind {
        Kind::Number(value) => value.to_string(),
        other => panic!("{other:?}"),
    });
    let long = "123456789012345678901234567/1000000000000000000000000000";
    assert_eq!(exact.collect::<Vec<_>>(), [long, "1/10", "21/2"]);
}

#[test]
fn functions_mixtures_and_point_masses_are_read() {
    let spec = parse(
        "[parameters]\n'θ' = 'pi/4'\n[functions]\n'f(z)' = '1 + z^2'\n'g(a, b)' = 'f(a)*b'\n\
         [[component]]\nname = 'stick'\nweight = 'θ'\nchart = ['u', 0]\ndensity = 'g(x1, 2)'\n\
         measure = 'coordinates'\ncoordinates = { u = [1, inf] }\n\
         [[component]]\nweight = '1 - θ'\nchart = [3, 0]",
    );
    let [stick, point] = &spec.components[..] else { panic!("two components") };
    assert!(spec.mixture && stick.normalize && stick.measure == BaseMeasure::Coordinates);
    assert!(stick.coordinates[0].upper.is_none() && point.coordinates.is_empty());
    assert_eq!(density_at(&spec, 3.0), 20.0);
    assert!(parse(&interval("uniform")).components[0].normalize);
}

#[test]
fn set_changes_the_value_and_the_source() {
    let mut spec = example("disk");
    spec.set("R = -pi/2").unwrap();
    assert_eq!(parse(&spec.source).parameter_values(), [-std::f64::consts::FRAC_PI_2]);
    assert!(spec.set("r=1").unwrap_err().to_string().contains("did you mean `R`"));
    assert!(spec.set("R=1\"\nQ=\"2").is_err() && spec.set("R").is_err());
}

#[test]
fn names_of_other_languages_are_free_and_ours_are_not() {
    let names = ["type", "self", "R", "r", "sigma", "a", "lambda", "_a", "b_", "Alpha", "x2"];
    let parameters = names.map(|name| format!("{name} = 1\n")).concat();
    assert_eq!(density_at(&parse(&(interval(&names.join("+")) + "[parameters]\n" + &parameters)), 0.0), 11.0);
    for name in ["pi", "x1", "u", "sin", "'a b'", "2a"] {
        assert_refused(&format!("{}[parameters]\n{name} = 1", interval("1")), "test.toml:");
    }
    assert_refused(&spec_text(&["2*x1"], "x1", "x1 = [0, 1]"), "entry 1 of the chart");
}

#[test]
fn mistakes_get_a_hint() {
    let densities = [
        ("2u", "2*x"),
        ("u(1 + u)", "operator is missing"),
        ("sin u", "sin(x)"),
        ("np.sin(u)", "leave out `np.`"),
        ("Sin(u)", "did you mean `sin`"),
        ("e^u", "exp(x)"),
        ("u²", "`^`"),
        ("1,5", "decimal mark"),
        ("(1 + u", "never closed"),
        ("log(u, 2)", "takes 1 argument"),
    ];
    densities.into_iter().for_each(|(density, hint)| assert_refused(&interval(density), hint));
    assert_refused(&interval("1").replace("density", "densty"), "did you mean `density`");
    assert_refused(&spec_text(&["u", "v"], "1", "u = [0, 'v']\nv = [0, 1]"), "only the coordinates above");
    assert_refused(&spec_text(&["u"], "1", "u = [inf, 0]"), "reversed");
    assert_refused(&spec_text(&["θ"], "1", "θ = [0, 1]"), "put it in quotes");
    assert_refused("", "needs [support]");
}

#[test]
fn the_caret_is_inside_the_string() {
    let expected = "3 | density = \"1 + θ*u\"\n  |                ^";
    assert_refused(&interval("1 + θ*u"), expected);
    assert_refused(&format!("\u{feff}{}", interval("1 + θ*u").replace('\n', "\r\n")), expected);
}

#[test]
fn input_past_a_limit_is_refused() {
    let many = 100_000;
    let nested = "(".repeat(many) + "u";
    for density in [nested, "-".repeat(many) + "u", "u^".repeat(many) + "u", "u*".repeat(many) + "u"] {
        assert_refused(&interval(&density), "limit");
    }
    for density in ["9^9^9", "((1 + u)^100)^100", &("u+".repeat(2 * many) + "u")] {
        assert_refused(&interval(density), "limit");
    }
    assert_refused(&interval("1e999999999999"), "outside the range");
    assert_refused(&format!("a = {}", "[".repeat(many)), "TOML");
    let doubling: String = (1..60).map(|i| format!("'f{i}(z)' = 'f{0}(z) + f{0}(z)'\n", i - 1)).collect();
    assert_refused(&format!("{}[functions]\n'f0(z)' = 'z'\n{doubling}", interval("1")), "limit");
}

#[test]
fn long_sums_keep_their_signs() {
    let sign = |k: i32| if k % 3 == 0 { 1 } else { -1 };
    let text: String = (1..5000).map(|k| format!("{:+}*u", sign(k) * k)).collect();
    assert_eq!(
        density_at(&parse(&interval(&text)), 1.0),
        f64::from((1..5000).map(|k| sign(k) * k).sum::<i32>())
    );
}

/// A fully bracketed expression, with its value at u = 0.7.
fn random_expression(random: &mut Pcg64, depth: u32) -> (String, f64) {
    if depth == 0 {
        let &(text, value) =
            [("u", 0.7), ("2", 2.0), ("0.025", 0.025), ("3e1", 30.0)].choose(random).unwrap();
        return (text.into(), value);
    }
    let [(a, x), (b, y)] =
        [depth - 1, random.random_range(0..depth)].map(|depth| random_expression(random, depth));
    match random.random_range(0..8) {
        0 => (format!("({a}) + ({b})"), x + y),
        1 => (format!("({a}) - ({b})"), x - y),
        2 => (format!("({a})*({b})"), x * y),
        3 => (format!("({a})/({b})"), x / y),
        4 => (format!("({a})^(u*({b}))"), x.powf(0.7 * y)),
        5 => (format!("({a})**2"), x.powf(std::hint::black_box(2.0))),
        6 => (format!("-({a})"), -x),
        _ => (format!("atan({a})"), x.atan()),
    }
}

#[test]
fn printed_expressions_read_back_with_the_same_value() {
    let mut random = Pcg64::seed_from_u64(1);
    for _ in 0..2000 {
        let (text, value) = random_expression(&mut random, 5);
        let first = Spec::as_written(&interval(&text), "test.toml").unwrap();
        let second = Spec::as_written(&interval(&density_text(&first)), "test.toml").unwrap();
        assert_eq!(density_text(&first), density_text(&second));
        for got in [density_at(&first, 0.7), density_at(&second, 0.7)] {
            assert!(got == value || (got.is_nan() && value.is_nan()), "{text}: {got} is not {value}");
        }
    }
}

#[test]
fn damaged_specs_are_read_or_refused_as_bad_input() {
    let sources: Vec<String> = example_names().iter().map(|name| example(name).source).collect();
    let pieces =
        ["", "\"", "[", "]", "(", ")", "^", "-", "0", "inf", "θ", "\\u00e9", "\n", "=", ",", "1e308", "/"];
    let mut random = Pcg64::seed_from_u64(2);
    let mut accepted = 0;
    for _ in 0..4000 {
        let mut text = sources.choose(&mut random).unwrap().clone();
        let start = text.floor_char_boundary(random.random_range(0..text.len()));
        let end = text.ceil_char_boundary(start + random.random_range(0..3));
        text.replace_range(start..end, pieces.choose(&mut random).unwrap());
        match Spec::parse(&text, "test.toml").and_then(|spec| Ok(Strata::of(&spec)?.count())) {
            Ok(_) => accepted += 1,
            Err(error) => assert!(matches!(error, conejet::Error::Input(text) if text.contains("test.toml"))),
        }
    }
    assert!(accepted > 100, "the damage should not always be fatal");
}

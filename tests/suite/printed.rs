//! The numerical value of printed formulas, and the check that they pass before they are printed.

use conejet::Error;
use conejet::algebra::term::{Real, Term, Wide};
use conejet::formula::{self, Entry, Field, Hypotheses, Inputs, Name, Request, Section, Topic};
use conejet::geometry::Strata;
use conejet::spec::Spec;

use super::support::{conejet, example, interpreted, parse, root, scaled_error, spec_text};

/// The formulas of one stratum, as they are printed.
pub fn printed(spec: &Spec, stratum: &str, request: &Request) -> Section {
    let strata = Strata::of(spec).unwrap();
    formula::expand(&strata, &[strata.named(stratum).unwrap()], request).unwrap().sections.remove(0)
}

/// The formulas of one stratum, with their derivatives worked out.
pub fn section(spec: &Spec, stratum: &str, request: &Request) -> Section {
    printed(spec, stratum, request).spelled().unwrap()
}

/// The spec's parameters, and then the `given` free coordinates and other inputs, by name.
pub fn inputs(spec: &Spec, given: &[(&str, f64)], offset: &[f64]) -> Inputs<'static> {
    let defaults = spec.parameters.iter().map(|parameter| (parameter.name.as_str(), parameter.value));
    let name =
        |name: &str| if name.contains('{') { Name::Ours(name.into()) } else { Name::User(name.into()) };
    let given = defaults.chain(given.iter().copied()).map(|(key, value)| (name(key), vec![value])).collect();
    Inputs { given, ..Inputs::default() }.with_offset(offset)
}

pub type Values<'a> = formula::Values<'a, f64>;

/// The entries of a coefficient, where that of the density is Cₙ itself.
pub fn coefficient(values: &mut Values, field: Field, n: usize) -> Vec<f64> {
    let scale = if field == Field::Density && n > 0 { values.coefficient(field, 0)[0] } else { 1.0 };
    values.coefficient(field, n).iter().map(|entry| scale * entry).collect()
}

/// What the check says once `corrupt` has changed the value of the symbol `name`.
pub fn verdict(
    spec: &Spec,
    stratum: &str,
    name: &str,
    corrupt: impl Fn(Term, &mut Section) -> Term,
) -> String {
    let mut section = printed(spec, stratum, &Request { steps: true, ..Request::new(3) });
    let symbol = section.glossary.find(&Name::Ours(name.into())).unwrap();
    let value = corrupt(section.glossary[symbol].value.clone().unwrap(), &mut section);
    section.glossary[symbol].value = Some(value);
    let strata = Strata::of(spec).unwrap();
    match formula::verify(&strata, &[(&strata.named(stratum).unwrap(), &section)], true).remove(0) {
        Err(Error::Failure(message)) => message.to_string(),
        other => panic!("a wrong {name} gives {other:?}"),
    }
}

pub fn slightly_more(value: Term, _: &mut Section) -> Term {
    value * Term::fraction(100_001, 100_000)
}

#[test]
fn a_wrong_coefficient_is_caught_at_every_scale() {
    for radius in ["1", "4096", "2^(-30)", "2^30", "10^(-7)"] {
        let chart = [format!("{radius}*cos(t)"), format!("{radius}*sin(t)")];
        let circle = parse(&spec_text(&[&chart[0], &chart[1]], "1", "t = [0, \"2*pi\"]"));
        for (name, shown) in [("L_{3}", "L_3 is"), ("H_{2}", "H_2 is")] {
            assert!(verdict(&circle, "interior", name, slightly_more).contains(shown), "{radius}");
        }
    }
}

#[test]
fn wrong_definitions_and_steps_are_caught() {
    let ellipse = example("solid_ellipse");
    for name in ["κ", "κ''", "n", "λ'", "ρ", "Ψ", "Λ", "A_{0}", "A_{1}"] {
        verdict(&ellipse, "r_max", name, slightly_more);
    }
    let undefined = |value: Term, section: &mut Section| {
        value * section.glossary.add(Entry::new("Y", Topic::Frame, "")).into()
    };
    assert!(verdict(&ellipse, "r_max", "S_{1}", undefined).contains("`Y` is used and not defined"));
    assert!(verdict(&ellipse, "r_max", "S_{1}", |value, _| value + Term::number(1)).contains("S_1 is NaN"));
}

#[test]
fn a_formula_that_holds_only_at_the_default_parameters_is_caught() {
    let circle = parse(&spec_text(&["R*cos(t)", "R*sin(t)"], "1", "t = [0, \"2*pi\"]\n[parameters]\nR = 1"));
    let times_radius = |value: Term, section: &mut Section| {
        value * section.glossary.find(&Name::User("R".into())).unwrap().into()
    };
    assert!(verdict(&circle, "interior", "L_{2}", times_radius).contains("L_2 is"));
}

fn normalised(chart: &[&str], density: &str, rest: &str) -> Spec {
    parse(&spec_text(chart, density, rest).replace("[coordinates]", "normalize = true\n[coordinates]"))
}

#[test]
fn a_mass_is_checked_across_a_jump() {
    let jump = normalised(&["u"], "2 + sign(u - 0.001)", "u = [0, 1]");
    assert!(verdict(&jump, "interior", "Z", slightly_more).contains("C_0 is"));
    let stratum = Strata::of(&jump).unwrap().named("interior").unwrap();
    let got = printed(&jump, "interior", &Request::new(0)).evaluate(&jump, &stratum, &[0.5], &[0.0]).unwrap();
    assert!(scaled_error(&got.c, &[3.0 * std::f64::consts::TAU.sqrt() / 2.998]) < 1e-9);
}

#[test]
fn a_mass_past_the_range_of_doubles_is_checked() {
    let tau = std::f64::consts::TAU;
    let leading_log = |spec: &Spec, at: f64, offset: &[f64]| {
        let stratum = Strata::of(spec).unwrap().named("interior").unwrap();
        printed(spec, "interior", &Request::new(1)).evaluate(spec, &stratum, &[at], offset).unwrap().l[0]
    };
    // Z = 2π I₀(κ) = √(2π/κ) e^κ (1 + 1/8κ + 9/128κ² + …).
    let peak = normalised(&["cos(t)", "sin(t)"], "exp(800*cos(t))", "t = [\"-pi\", \"pi\"]");
    let wanted = 800f64.ln() / 2.0 - (1.0 / 6400.0 + 9.0 / 128.0 / 640_000f64).ln_1p();
    assert!((leading_log(&peak, 0.0, &[0.0, 0.0]) - wanted).abs() < 1e-7);
    // Z = e^(−800) (1 − 1/40² + 3/40⁴ − …)/40.
    let tail = normalised(&["u"], "exp(-u^2/2)", "u = [40, 41]");
    let wanted = (40.0 * tau.sqrt()).ln() - (3.0 / 40f64.powi(4) - 1.0 / 1600.0).ln_1p();
    assert!((leading_log(&tail, 40.0, &[0.0]) - wanted).abs() < 1e-7);
}

#[test]
fn a_narrow_density_on_a_line_is_checked() {
    for (density, slope) in [("exp(-(1e10*u)^2)", -2e10), ("1/cosh(1e10*u)", -1e10 * 1f64.tanh())] {
        let spec = parse(&spec_text(&["u"], density, "u = ['-inf', 'inf']"));
        let stratum = Strata::of(&spec).unwrap().named("interior").unwrap();
        let got = printed(&spec, "interior", &Request::new(1)).evaluate(&spec, &stratum, &[1e-10], &[0.0]);
        assert!(scaled_error(&got.unwrap().s[1], &[slope]) < 1e-12);
    }
}

#[test]
fn a_mass_with_a_narrow_bump_does_not_overflow() {
    let spec = normalised(&["u"], "1 + exp(-(1000*u)^2)", "u = [-1, 1]");
    let (section, inputs) = (section(&spec, "u_max", &Request::new(0)), inputs(&spec, &[], &[0.0]));
    let mass = Values::new(&section, &inputs).unwrap().named("Z").unwrap();
    assert!(scaled_error(&mass, &[2.0 + std::f64::consts::PI.sqrt() / 1000.0]) < 1e-8);
}

#[test]
fn a_mass_takes_no_sign_from_samples() {
    // Every sample lies where u > 1/100, so the argument of abs is 3/2 at all of them.
    let spec = normalised(&["u"], "1 + abs(sign(u - 1/100) + 1/2)", "u = [0, 1]");
    let (section, inputs) = (section(&spec, "u_max", &Request::new(0)), inputs(&spec, &[], &[0.0]));
    let mass = Values::new(&section, &inputs).unwrap().named("Z").unwrap();
    assert!(scaled_error(&mass, &[2.49]) < 1e-8);
}

#[test]
fn a_right_formula_that_cancels_is_printed() {
    let far = parse(&spec_text(&["u", "(u - 10^6)^3"], "1 + (u - 10^6)^2", "u = [1000000, 1000001]"));
    let stratum = Strata::of(&far).unwrap().named("u_max").unwrap();
    printed(&far, "interior", &Request::new(2));
    let got = printed(&far, "u_max", &Request::new(2)).evaluate(&far, &stratum, &[], &[0.3, -0.4]).unwrap();
    assert!(scaled_error(&got.l, &interpreted(&far, "u_max", &[], &[0.3, -0.4], 2).l) < 1e-9);
    // Φ(−10) = 7.619853024160526e-24.
    assert!((Wide::from_f64(-10.0).normal_cdf().to_f64() / 7.619_853_024_160_526e-24 - 1.0).abs() < 1e-14);
}

#[test]
fn a_hypersurface_in_six_dimensions() {
    let spec = Spec::read(root().join("tests/faults/trough_r6.toml")).unwrap();
    let stratum = Strata::of(&spec).unwrap().named("interior").unwrap();
    let (section, w) = (printed(&spec, "interior", &Request::new(2)), [0.0, 0.0, 0.0, 0.0, 0.0, 0.7]);
    let got = section.evaluate(&spec, &stratum, &[0.0; 5], &w).unwrap();
    // At the bottom of the trough the one curvature is 1, so S₀ = −w, S₁ = N/2 and H₁ = a e₁e₁ᵀ.
    assert!(scaled_error(&[got.s[0][5], got.s[1][5], got.h[1][0][0]], &[-0.7, 0.5, 0.7]) < 1e-14);
    let wanted = interpreted(&spec, "interior", &[0.0; 5], &w, 2);
    assert!(scaled_error(&got.h[2].concat(), &wanted.h[2].concat()) < 1e-12);
}

/// Invariants are found in another dimension than the support's, which may lie on the other side of the
/// last one that has a unit normal. `universal` checks what it returns.
#[test]
fn theorems_for_hypersurfaces_of_any_dimension() {
    for (dimension, faces, order) in [(5, 0, 2), (5, 1, 1), (7, 2, 1), (3, 1, 3)] {
        let hypotheses =
            Hypotheses { dimension, ambient: dimension + 1, faces, right_angled: true, ..Default::default() };
        formula::universal(hypotheses, &Request::new(order)).unwrap();
    }
}

#[test]
fn a_hopeless_order_is_refused() {
    conejet(&["expand", "examples/disk.toml", "--order", "32"]).refused("too long");
}

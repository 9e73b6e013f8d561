//! Printed formulas are right, and as short as those derived by hand.

use std::collections::BTreeMap;

use conejet::formula::{Field, Request};
use conejet::spec::Spec;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::printed::{Values, coefficient, inputs, section};
use super::support::{
    CoefficientCase, Run, Scratch, coefficient_cases, conejet, example, parse, scaled_error, spec_text,
};

pub fn wanted(case: &CoefficientCase, field: Field, n: usize) -> Vec<f64> {
    let d = case.x.len();
    let first = f64::from(n == 0);
    match field {
        Field::Density => vec![case.c.as_ref().unwrap()[n]],
        Field::LogDensity => vec![case.l[n]],
        Field::Score => case.s[n].clone(),
        Field::Hessian => case.h[n].concat(),
        Field::ScoreRate => case.s_dot[n].clone(),
        Field::Denoiser => case.s[n].iter().zip(&case.offset).map(|(s, w)| s + first * w).collect(),
        Field::Covariance => case.h[n]
            .concat()
            .iter()
            .enumerate()
            .map(|(i, h)| h + first * f64::from(i % (d + 1) == 0))
            .collect(),
    }
}

/// Checks the cases that pass `keep`, through `order`, and counts them.
fn check_reference(order: usize, keep: impl Fn(&CoefficientCase) -> bool) -> usize {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for case in coefficient_cases().into_iter().filter(|case| case.group != "tail" && keep(case)) {
        groups.entry((case.spec.clone(), case.stratum.clone())).or_default().push(case);
    }
    let fields = [&Field::USUAL[..], &[Field::Denoiser, Field::Covariance]].concat();
    groups.par_iter().for_each(|((name, stratum), cases)| {
        // The formulas are derived once, at the default parameters, and must hold for the others too.
        let section =
            section(&example(name), stratum, &Request { fields: fields.clone(), ..Request::new(order) });
        for case in cases {
            let at: Vec<_> = case.at.iter().map(|(name, value)| (name.as_str(), *value)).collect();
            let inputs = inputs(&case.load(), &at, &case.offset);
            let mut values = Values::new(&section, &inputs).unwrap();
            for (&field, n) in fields.iter().flat_map(|field| (0..=order).map(move |n| (field, n))) {
                let error = scaled_error(&coefficient(&mut values, field, n), &wanted(case, field, n));
                assert!(error <= case.tolerance, "{name} {stratum} {field:?} {n}: {error:e}");
            }
        }
    });
    groups.values().map(Vec::len).sum()
}

#[test]
fn printed_formulas_match_the_reference_through_order_3() {
    assert_eq!(check_reference(3, |_| true), 215);
}

#[test]
fn higher_orders_match_the_reference() {
    assert!(check_reference(6, |case| case.order == 6) > 40);
    let surfaces = ["solid_ellipse", "torus", "clifford_torus", "spherical_cap", "annular_sector", "saddle"];
    assert!(
        check_reference(4, |case| surfaces.contains(&case.spec.as_str()) && case.stratum != "u_min,v_max")
            > 30
    );
}

/// Compares the formulas of a stratum with `eval`, which shares none of their definitions.
fn check_against_eval(text: &str, stratum: &str, at: &[(&str, f64)], offset: &str, order: usize) {
    compare(text, stratum, at, offset, order, &eval(text, stratum, at, offset, order).json());
}

fn eval(text: &str, stratum: &str, at: &[(&str, f64)], offset: &str, order: usize) -> Run {
    let scratch = Scratch::default();
    let (path, order) = (scratch.write("spec.toml", text), order.to_string());
    let mut arguments = vec!["eval", &path, "--stratum", stratum, "--order", &order, "--offset", offset];
    let point = at.iter().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(",");
    arguments.extend(["--at", &point].into_iter().filter(|_| !at.is_empty()));
    conejet(&[&arguments[..], &["--format", "json"]].concat())
}

fn compare(
    text: &str,
    stratum: &str,
    at: &[(&str, f64)],
    offset: &str,
    order: usize,
    wanted: &serde_json::Value,
) {
    let offset: Vec<f64> = offset.split(',').map(|x| x.parse().unwrap()).collect();
    let spec = parse(text);
    let section = section(&spec, stratum, &Request::new(order));
    let inputs = inputs(&spec, at, &offset);
    let mut values = Values::new(&section, &inputs).unwrap();
    for (field, n) in Field::USUAL.into_iter().flat_map(|field| (0..=order).map(move |n| (field, n))) {
        let numbers = wanted[field.key()][n].to_string().replace(['[', ']'], "");
        let numbers: Vec<f64> = numbers.split(',').map(|x| x.parse().unwrap()).collect();
        let error = scaled_error(&coefficient(&mut values, field, n), &numbers);
        assert!(error < 1e-8, "{text}\n{stratum} {field:?} {n}: {error:e}");
    }
}

#[test]
fn bounds_that_use_coordinates() {
    let triangle = spec_text(&["u", "v", "u*v/2"], "1 + u + v^2", "u = [0, 1]\nv = [0, \"1 - u^2\"]");
    check_against_eval(&triangle, "v_min,v_max", &[], "0.3,-0.2,0.4", 3);
    check_against_eval(&triangle, "v_max", &[("u", 0.4)], "0,0,0", 3);
    let pushed = triangle.replace("[coordinates]", "measure = \"coordinates\"\n[coordinates]");
    check_against_eval(&pushed, "v_min,v_max", &[], "0.3,-0.2,0.4", 2);
    let wedge =
        spec_text(&["u", "v", "w"], "exp(x1 - x2*x3)", "u = [0, 1]\nv = [0, 1]\nw = [0, \"1 + u*v\"]");
    check_against_eval(&wedge, "u_max,w_max", &[("v", 0.5)], "0.3,0,0", 2);
}

#[test]
fn corners_in_higher_codimension() {
    let sheet =
        spec_text(&["u + v/2", "v", "u*v + u^2", "sin(v - u^2)"], "2 + u - v", "u = [0, 1]\nv = [0, 1]");
    check_against_eval(&sheet, "u_min,v_min", &[], "0.3,-0.2,0.4,0.1", 3);
    let solid = spec_text(
        &["u", "v", "w", "u^2 + v*w + u*v^2"],
        "3 + u*w + v",
        "u = [-1, 1]\nv = [-1, 1]\nw = [-1, 1]",
    );
    check_against_eval(&solid, "w_max", &[("u", 0.3), ("v", -0.2)], "0,0,0,0", 2);
}

#[test]
fn identities_signs_and_kinks() {
    let cardioid = spec_text(&["2*cos(t) - cos(2*t)", "2*sin(t) - sin(2*t)"], "1", "t = [1, 2]");
    check_against_eval(&cardioid, "t_min", &[], "0.3,-0.2", 3);
    let catenoid =
        spec_text(&["cosh(v)*cos(u)", "cosh(v)*sin(u)", "v"], "1 + tanh(v)^2", "u = [0, 1]\nv = [-1, 1]");
    check_against_eval(&catenoid, "u_max,v_min", &[], "0.3,-0.2,0.5", 3);
    let odd = spec_text(&["u^2/2", "abs(u)^(5/3) + atan(u)"], "sqrt(u^2) + log(-u) + 2^u", "u = [-2, -1]");
    check_against_eval(&odd, "u_max", &[], "0.7,0.1", 3);
}

/// An expression that tempts a simplifier to lose a sign.
fn random_expression(rng: &mut Pcg64, leaves: &[&str], depth: usize) -> String {
    let shapes = [
        "(X + Y)",
        "(X - Y)",
        "X*Y",
        "X*Y",
        "X/(Y)",
        "(X)^2",
        "(X)^3",
        "sqrt((X)^2)",
        "sqrt(1 + (X)^2)",
        "sqrt((X)^2*(Y)^2)",
        "abs(X)",
        "abs(X)^(1/3)",
        "abs(X)^(3/2)",
        "sin(X)",
        "cos(X)",
        "cos(2*X)",
        "sin(X + pi/3)",
        "tan(X/5)",
        "exp(X/2)",
        "sinh(X)",
        "cosh(X)",
        "tanh(X)",
        "atan(X)",
        "log((X)^2)",
        "2^(X)",
    ];
    let [x, y] = [0, 1].map(|side| match depth.checked_sub(1 + side) {
        Some(depth) => random_expression(rng, leaves, depth),
        None => leaves[rng.random_range(0..leaves.len())].into(),
    });
    shapes[rng.random_range(0..shapes.len())].replace('X', &x).replace('Y', &y)
}

#[test]
fn random_charts_agree_with_eval() {
    let check = |seed: u64| {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let is_curve = seed.is_multiple_of(2);
        let leaves = if is_curve { &["u", "u", "A", "B"][..] } else { &["u", "v", "A", "u*v"] };
        let mut part = |depth| random_expression(rng, leaves, depth);
        let chart = match is_curve {
            true => vec![format!("A*{}", part(0)), part(seed as usize % 3)],
            false => vec![format!("A*u + {}/9", part(0)), "v^2".into(), part(1)],
        };
        let chart: Vec<&str> = chart.iter().map(String::as_str).collect();
        let ranges = if is_curve { "u = [-1.3, -1]" } else { "u = [-1.3, -1]\nv = [0.6, 0.8]" };
        let text = spec_text(
            &chart,
            &format!("1 + abs({})", part(1)),
            &format!("{ranges}\n[parameters]\nA = -1.5\nB = 0.7"),
        );
        let (stratum, offset) =
            if is_curve { ("u_min", "0.3,-0.4") } else { ("u_min,v_max", "0.3,-0.4,0.2") };
        // Some charts fold or have a pole, and are refused.
        let run = Some(eval(&text, stratum, &[], offset, 2)).filter(|run| run.status != 2);
        run.map(|run| compare(&text, stratum, &[], offset, 2, &run.json())).is_some()
    };
    assert!((0..40).into_par_iter().filter(|&seed| check(seed)).count() > 20);
}

#[test]
fn a_total_mass_follows_the_parameters() {
    let text = |density: &str| {
        let support = spec_text(
            &["R*r*cos(t)", "r*sin(t)"],
            density,
            "r = [0, 1]\nt = [0, \"2*pi\"]\n[parameters]\nR = 2",
        );
        support.replace("[coordinates]", "normalize = true\n[coordinates]")
    };
    // ∫ exp(−r²) over the disk is π(1 − 1/e).
    for (density, mass) in
        [("1 + x1^2", 1.0 + 9.0 / 4.0), ("(2 + cos(3*t))^2", 4.5), ("exp(-r^2)", 1.0 - (-1.0_f64).exp())]
    {
        let spec = parse(&text(density));
        let section = section(&spec, "r_max", &Request::new(0));
        let inputs = inputs(&spec, &[("t", 0.3), ("R", 3.0)], &[0.0, 0.0]);
        let mut values = Values::new(&section, &inputs).unwrap();
        assert!((values.named("Z").unwrap()[0] - 3.0 * std::f64::consts::PI * mass).abs() < 1e-12);
    }
}

/// The steps against the phase and amplitude of the spherical cap's rim, by differences in σ.
#[test]
fn steps_expand_the_phase_and_the_amplitude() {
    let spec: Spec = example("spherical_cap");
    let (radius, alpha, phi, zeta) = (1.5, 1.1, 0.7, [0.4, 0.9]);
    let chart = |theta: f64, phi: f64| {
        [theta.sin() * phi.cos(), theta.sin() * phi.sin(), theta.cos()].map(|x| radius * x)
    };
    let (x, w) = (chart(alpha, phi), [0.3 * phi.cos(), 0.3 * phi.sin(), -0.8]);
    let exact = |sigma: f64| {
        let (theta, phi) = (alpha - sigma * zeta[1], phi + sigma * zeta[0]);
        let moved = chart(theta, phi);
        let phase: f64 = (0..3).map(|i| (w[i] + (x[i] - moved[i]) / sigma).powi(2) / 2.0).sum();
        [phase, (1.0 + moved[0] / 3.0) * radius * radius * theta.sin()]
    };
    let section = section(&spec, "theta_max", &Request { steps: true, ..Request::new(0) });
    let inputs = inputs(&spec, &[("phi", phi), ("ζ_{s}", zeta[0]), ("ζ_{n}", zeta[1])], &w);
    let mut values = Values::new(&section, &inputs).unwrap();
    let sigma = 1e-4;
    let (after, before) = (exact(sigma), exact(-sigma));
    let wanted =
        [0, 1].map(|i| [(after[i] + before[i]) / 2.0, (after[i] - before[i]) / (2.0 * sigma)]).concat();
    let [psi, lambda, amplitude, slope] =
        ["Ψ", "Λ", "A_{0}", "A_{1}"].map(|name| values.named(name).unwrap()[0]);
    assert!(scaled_error(&[psi, lambda / 2.0, amplitude, slope], &wanted) < 1e-6);
}

#[track_caller]
pub fn assert_prints(command: &str, lines: &[&str]) {
    let output = conejet(&command.split(' ').collect::<Vec<_>>()).success();
    let squeezed = format!("{} ", output.split_whitespace().collect::<Vec<_>>().join(" "));
    for line in lines {
        let rest =
            squeezed.split_once(&format!(" {line} ")).unwrap_or_else(|| panic!("no `{line}` in\n{output}")).1;
        assert!(!rest.starts_with(['+', '-']) || !line.contains('='), "`{line}` goes on in\n{output}");
    }
}

#[test]
fn known_theorems_come_out_as_they_are_written() {
    assert_prints("universal --dim 3 --order 2", &["C_1/C_0 = 0", "C_2/C_0 = Δρ/(2 ρ)", "S_1 = ∇ℓ"]);
    assert_prints(
        "universal --dim 1 --faces 1",
        &["L_1 = β (a + λ)", "S_0 = λ", "S_1 = β (1 + λ')", "H_0 = λ'", "H_1 = β λ''"],
    );
    assert_prints(
        "universal --dim 3 --ambient 7 --order 2",
        &[
            "C_0 = (2 π)^(3/2) ρ exp(-‖w‖²/2)",
            "S_0 = -w",
            "S_1 = ∇ℓ + h/2",
            "H_0 = -P_N",
            "H_1 = ⟨w,II⟩",
            "Ṡ_0 = 2 w",
            "C_2/C_0 = Δρ/(2 ρ) - (‖h‖² - 2 ‖II‖²)/8 + (⟨w,h⟩² + 2 ‖⟨w,II⟩‖²)/8",
        ],
    );
    assert_prints("universal --dim 2 --ambient 3 --uniform --principal --order 2", &["(κ_1 - κ_2)²/8 +"]);
    assert_prints(
        "universal --dim 3 --faces 1",
        &[
            "C_0 = (2 π)^(3/2) ρ Φ(a)",
            "S_0 = λ n",
            "H_0 = λ' n nᵀ",
            "S_1 = (β (1 + λ') - λ' tr K/2) n + ∇_Sℓ",
            "H_1 = λ'' (2 β - tr K) n nᵀ/2 - λ K",
        ],
    );
    assert_prints(
        "universal --dim 2 --faces 1 --uniform --order 3",
        &["L_1 = -κ λ/2", "L_2 = -κ² λ (3 a + λ)/8", "-κ' λ e/2", "C_3/C_0 = -λ (κ³ (1 + 5 a²) + 2 κ'')/16"],
    );
    assert_prints(
        "universal --dim 2 --ambient 3 --faces 2 --right-angled",
        &["S_0 = λ_1 n_1 + λ_2 n_2 - a_N N", "H_0 = λ_1' n_1 n_1ᵀ + λ_2' n_2 n_2ᵀ - N Nᵀ"],
    );
}

#[test]
fn closed_forms_are_those_of_a_textbook() {
    assert_prints(
        "expand examples/torus.toml",
        &["II_11 = -cos(v)/(R + r cos(v))", "II = II_11 e_1 e_1ᵀ - e_2 e_2ᵀ/r"],
    );
    assert_prints("expand examples/ellipse.toml", &["κ = a b/(a² sin²(t) + b² cos²(t))^(3/2)"]);
    assert_prints("expand examples/solid_ellipsoid.toml --stratum r_max", &["S_1 = -λ' (tr K) n/2"]);
    assert_prints("expand examples/disk.toml --stratum r_max --substitute", &["L_1 = β (a + λ) - λ/3"]);
    let scratch = Scratch::default();
    let rest = "z = [-1, 1]\nt = [0, \"2*pi\"]\n[functions]\n\"f(z)\" = \"1 + z^2/4\"";
    let path = scratch.write("vase.toml", spec_text(&["f(z)*cos(t)", "f(z)*sin(t)", "z"], "1", rest));
    let lines =
        ["II_11 = -f''/(1 + (f')²)^(3/2)", "II_22 = 1/(f √(1 + (f')²))", "f is short for f(z).", "f > 0."];
    assert_prints(&format!("expand {path} --stratum interior"), &lines);
}

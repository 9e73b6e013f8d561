//! Total masses, normalisation and samples.

use std::f64::consts::{PI, TAU};

use approx::assert_relative_eq;
use conejet::program::field::total_mass;
use conejet::sampler::Sampler;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::*;
use crate::suite::support::{Scratch, conejet, example};

#[test]
fn masses_match_closed_forms() {
    let mass = |spec: &Spec| total_mass(spec).unwrap().unwrap();
    for (name, want) in [
        ("disk", 2.25 * PI),
        ("half_line", 1.25),
        ("plane", 5.76 * PI),
        ("swiss_roll", 1.0),
        ("solid_ellipsoid", 1.0),
    ] {
        assert_relative_eq!(mass(&example(name)), want, max_relative = 1e-12);
    }
    assert_relative_eq!(mass(&support(&["u", "sqrt(1 - u^2)"], "1", "u = [-1, 1]")), PI, max_relative = 1e-9);
    assert_relative_eq!(mass(&support(&["u"], "u^(-0.9)", "u = [0, 1]")), 10.0, max_relative = 1e-9);
    assert_relative_eq!(
        mass(&support(&["u", "v"], "exp(-v)", "u = [0, 'inf']\nv = ['u', 'inf']")),
        1.0,
        max_relative = 1e-12
    );
    let names: Vec<_> = (1..=9).map(|i| format!("u{i}")).collect();
    let range = |i: usize| {
        format!(
            "{} = [0, '1{}']\n",
            names[i],
            names[..i].iter().map(|u| format!(" - {u}")).collect::<String>()
        )
    };
    let simplex = support(
        &names.iter().map(String::as_str).collect::<Vec<_>>(),
        "1",
        &(0..9).map(range).collect::<String>(),
    );
    assert_relative_eq!(mass(&simplex), 1.0 / 362_880.0, max_relative = 1e-10);
}

#[test]
fn an_infinite_mass_cannot_be_normalised_or_sampled() {
    let scratch = Scratch::default();
    for (density, range) in [("1", "u = [0, 'inf']"), ("1/u", "u = [0, 1]"), ("1/(1 + u)", "u = [0, 'inf']")]
    {
        let text = spec_text(&["u"], density, range);
        assert_eq!(total_mass(&parse(&text)), Ok(None));
        conejet(&["sample", &scratch.write("plain.toml", &text), "--sigma", "1"]).refused("infinite");
        let normalised = scratch.write("spec.toml", text.replace("[coord", "normalize = true\n[coord"));
        conejet(&["eval", &normalised, "--y", "1", "--sigma", "1"]).refused("infinite");
    }
}

#[test]
fn normalisation_follows_the_parameters() {
    let mut spec = example("circles");
    spec.set("factor=0.25").unwrap();
    let want = (0.5 / (TAU * 0.25) / (TAU.sqrt() * 1e-4)).ln();
    assert_relative_eq!(at(&spec, &[0.0, 0.25], 1e-4)[0][0], want, epsilon = 1e-6);
}

#[test]
fn samples_have_the_right_means() {
    let cases = [
        (example("lollipop"), 4.0 / 3.0),
        (example("tetrahedron"), 0.25),
        (example("disk"), 0.28125),
        (support(&["u"], "u^(-1/2)", "u = [0, 1]"), 1.0 / 3.0),
        (support(&["u"], "(1 - u)^(-1/2)", "u = [0, 1]"), 2.0 / 3.0),
        (support(&["u"], "1/(1 + u)^5", "u = [0, 'inf']"), 1.0 / 3.0),
        (support(&["u"], "1 + 1e5*exp(-pi*((u - 0.9)*1e5)^2)", "u = [0, 1]"), 0.7),
    ];
    for (spec, want) in cases {
        let (sampler, mut random, count) = (Sampler::new(&spec).unwrap(), Pcg64::seed_from_u64(1), 20_000.0);
        let errors: Vec<_> =
            (0..count as usize).map(|_| sampler.draw(&mut random).unwrap()[0] - want).collect();
        assert!(errors.iter().sum::<f64>().abs() < 4.0 * norm(&errors), "{}", spec.source);
    }
}

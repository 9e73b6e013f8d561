//! Tails, singular points, and densities past the range of doubles.

use std::f64::consts::{PI, TAU};

use conejet::program::field::total_mass;
use conejet::sampler::Sampler;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::*;

const LINE: &str = "u = ['-inf', 'inf']";
const HALF_LINE: &str = "u = [0, 'inf']";
const UNIT: &str = "u = [0, 1]";
const PLANE: &str = "u = ['-inf', 'inf']\nv = ['-inf', 'inf']";

fn flat(density: &str, coordinates: &str) -> Spec {
    let names: Vec<_> =
        coordinates.lines().take_while(|line| !line.starts_with('[')).map(|line| &line[..1]).collect();
    support(&names, density, coordinates)
}

fn normalised(density: &str, coordinates: &str) -> Spec {
    parse(&flat(density, coordinates).source.replace("[coord", "normalize = true\n[coord"))
}

#[test]
fn masses_in_tails_and_at_singular_points_are_found() {
    let root = PI.sqrt();
    let mut misses = Vec::new();
    for (spec, want) in [
        (flat("exp(-u^2/8 - v^2/(2*exp(u)) - u/2)", PLANE), 2.0 * TAU),
        (flat("exp(-(u^2 - u*v + v^2))", PLANE), TAU / 3f64.sqrt()),
        (flat("exp(-u^2) + 2*exp(-(u - 3e7)^2/1e4)", LINE), 201.0 * root),
        (flat("1/cosh(u) + 1/cosh(u + 4e5)", LINE), TAU),
        (
            flat("exp(-(u^2 - u*v + v^2 - v*w + w^2))", &format!("{PLANE}\nw = ['-inf', 'inf']")),
            PI * TAU.sqrt(),
        ),
        (flat("exp(-u^2 - v^2)/(1 + exp(u + v))", PLANE), PI / 2.0),
        (flat("1/(1 + u^2)", LINE), PI),
        (flat("u^2/(1 + u^4)", HALF_LINE), PI / 8f64.sqrt()),
        (flat("(1 + u)^(-1.25)", HALF_LINE), 4.0),
        (flat("u^7*exp(-u)", HALF_LINE), 5040.0),
        (flat("u*v^2*exp(-u - v)", "u = [0, 'inf']\nv = [0, 'inf']"), 2.0),
        (flat("(1 + u^2 + v^2)^(-2)", PLANE), PI),
        (flat("1/(1 + u^2)/(1 + v^2)", PLANE), PI * PI),
        (flat("(3 - u)^(-0.9)", "u = [2, 3]"), 10.0),
        (flat("1 + (1 - u)^(-0.7)", UNIT), 1.0 + 1.0 / 0.3),
        (flat("abs(u - 0.3)^(-0.75)", UNIT), 4.0 * (0.3f64.powf(0.25) + 0.7f64.powf(0.25))),
        (flat("-log(1 - u)", UNIT), 1.0),
        (flat("(1 - u)^(-0.8)*(1 + v)", "u = [0, 1]\nv = [0, 1]"), 7.5),
        (support(&["t^2", "t^3"], "1", "t = [-1, 1.001]"), {
            let arc = |t: f64| ((4.0 + 9.0 * t * t).powf(1.5) - 8.0) / 27.0;
            arc(1.0) + arc(1.001)
        }),
    ] {
        let got = total_mass(&spec).unwrap();
        if !got.is_some_and(|got| (got / want - 1.0).abs() < 1e-8) {
            misses.push(format!("{got:?} is not {want} for {}", spec.source));
        }
    }
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

#[test]
fn a_product_is_proved_and_not_sampled() {
    let cube = ["a", "b", "c", "d", "e", "f", "g"].map(|name| format!("{name} = [0, 1]\n")).concat();
    let bump = |name: &str| format!("exp(-(1e4*({name} - 0.3))^2)");
    let product = total_mass(&flat(&format!("(1 + 1e4*{})*exp(b + c)", bump("a")), &cube)).unwrap().unwrap();
    assert!((product / ((1.0 + PI.sqrt()) * 1f64.exp_m1().powi(2)) - 1.0).abs() < 1e-9, "{product}");
    assert_eq!(total_mass(&flat(&format!("1 + 1e8*{}*{}", bump("a"), bump("b")), &cube)), Ok(None));
}

/// Each is a normal law, or half of a mixture of two, whose blurred density is known.
#[test]
fn densities_past_the_range_of_doubles_give_their_fields() {
    let with_function = format!("{LINE}\n[functions]\n'bell(z)' = 'exp(-z^2/2)'");
    for (density, coordinates, share) in [
        ("exp(2000 - u^2/2)", LINE, 1.0),
        ("sqrt(exp(-3000 - u^2))", LINE, 1.0),
        ("exp(-u^2/6)^3/exp(900)", LINE, 1.0),
        ("2^(-u^2/(2*log(2)))", LINE, 1.0),
        ("exp(-u^2/2) + exp(-(u + 9)^2/2)", LINE, 0.5),
        ("bell(u) + bell(u + 9)", &with_function, 0.5),
    ] {
        let spec = normalised(density, coordinates);
        for (y, sigma) in [(60.0, 1e-3), (60.0, 0.5), (3.0, 0.1)] {
            let variance: f64 = 1.0 + sigma * sigma;
            let log_density = f64::ln(share) - y * y / (2.0 * variance) - (TAU * variance).ln() / 2.0;
            let fields = [log_density, -y / variance, -variance.recip(), 2.0 * y * sigma / variance.powi(2)];
            assert_close(&at(&spec, &[y], sigma), &in_units(fields.map(|x| vec![x]), sigma), sigma);
        }
    }
    // By symmetry, half of the mass is on each side.
    let beta = |range| at(&normalised("u^900*(1 - u)^900", range), &[0.4], 1e-3)[0][0];
    assert!((beta("u = [0, 0.5]") - beta(UNIT) - 2f64.ln()).abs() < 1e-7);
}

#[test]
fn samples_reach_tails_and_singular_points() {
    for (spec, threshold, want) in [
        (flat("1/(1 + u^2)", LINE), 10.0, 0.5 - 10f64.atan() / PI),
        (flat("(1 + u)^(-1.25)", HALF_LINE), 1e8, 0.01),
        (flat("(1 - u)^(-0.9)", UNIT), 1.0 - 1e-12, 1e-12f64.powf(0.1)),
        (flat("abs(u - 0.5)^(-0.8)", "u = [0.4, 1]"), 0.5, 1.0 / (1.0 + 0.2f64.powf(0.2))),
        (flat("1 + exp(900*u - 30)", UNIT), 0.999, -(-0.9f64).exp_m1()),
        (flat("exp(-u^2/18 - v^2/(2*exp(u)) - u/2)", PLANE), -3.0, 0.841_344_746),
        (support(&["cos(t)^3", "sin(t)^3"], "1", "t = [0, 2]"), 0.0, 1.0 / (1.0 + 2f64.cos().powi(2))),
    ] {
        let (sampler, mut random, count) = (Sampler::new(&spec).unwrap(), Pcg64::seed_from_u64(1), 20_000);
        let above = (0..count).filter(|_| sampler.draw(&mut random).unwrap()[0] > threshold).count();
        let (got, deviation) =
            (above as f64 / f64::from(count), (want * (1.0 - want) / f64::from(count)).sqrt());
        assert!((got - want).abs() < 4.0 * deviation, "{got} is not {want} for {}", spec.source);
    }
}

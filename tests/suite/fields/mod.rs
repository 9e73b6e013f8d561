//! The true fields at any point.

mod awkward;
mod constrained;
mod enclosures;
mod judge;
mod masses;
mod ranges;
mod reference;
mod rough;
mod rounding;
mod seeded;

use conejet::program::field::mixture;
use conejet::runtime::field::{Cause, Fields, Method, Mixture, Options, Points};
use conejet::runtime::linear::{distance, norm};
use conejet::spec::Spec;

use self::judge::Judge;
pub use self::judge::Scaled;
use super::support::{parse, spec_text};

const CIRCLE: [&str; 2] = ["cos(t)", "sin(t)"];
const POLAR: [&str; 2] = ["r*cos(t)", "r*sin(t)"];

fn at_with(mixture: &Mixture, y: &[f64], sigma: f64, method: Method) -> Fields {
    mixture.evaluate(Points::new(y, &[sigma]), Options { method, ..Options::default() }).unwrap().remove(0)
}

/// The fields with default settings, which must have converged.
#[track_caller]
fn at(spec: &Spec, y: &[f64], sigma: f64) -> Scaled {
    let fields = at_with(&mixture(spec, None).unwrap(), y, sigma, Method::Auto);
    assert!(fields.converged, "{y:?}, σ = {sigma}: {fields:?}");
    scaled(&fields, sigma)
}

fn support(chart: &[&str], density: &str, coordinates: &str) -> Spec {
    parse(&spec_text(chart, density, coordinates))
}

fn component(name: &str, chart: &[&str], density: &str, coordinates: &str) -> String {
    format!(
        "[[component]]\nname = {name:?}\nchart = {chart:?}\ndensity = {density:?}\ncoordinates = {{ {coordinates} }}\n"
    )
}

fn in_units(unscaled: Scaled, sigma: f64) -> Scaled {
    let mut powers = [0, 1, 2, 2].into_iter();
    unscaled.map(|values| {
        let unit = sigma.powi(powers.next().unwrap());
        values.iter().map(|value| value * unit).collect()
    })
}

pub fn scaled(x: &Fields, sigma: f64) -> Scaled {
    in_units(
        [vec![x.log_density()], x.score().collect(), x.hessian().collect(), x.score_dot().collect()],
        sigma,
    )
}

/// The error that the tolerance refers to, after allowing `noise` in the wanted values. `resolution` is σ/D.
pub fn error(got: &Scaled, want: &Scaled, resolution: f64, noise: f64) -> f64 {
    let score = norm(&want[1]).max(resolution);
    let floors = [1.0, score, resolution * resolution, score];
    let errors = (0..4).map(|i| (distance(&got[i], &want[i]) - noise) / norm(&want[i]).max(floors[i]));
    errors.fold(0.0, |worst, error| if error.is_nan() { f64::INFINITY } else { worst.max(error) })
}

#[track_caller]
fn assert_close(got: &Scaled, want: &Scaled, resolution: f64) {
    assert!(error(got, want, resolution, 0.0) < 1e-6, "{got:?}\nis not\n{want:?}");
}

/// Compares what `fields` gives with the judge on `smooth`, which is the same measure in pieces that hide nothing.
#[track_caller]
fn assert_judged(fields: impl Fn(&[f64], f64) -> Scaled, smooth: &str, points: &[&[f64]]) {
    let judge = Judge::new(&parse(smooth));
    for (y, sigma) in points.iter().flat_map(|y| [0.3, 0.02, 1e-3].map(|sigma| (y, sigma))) {
        let error = error(&fields(y, sigma), &judge.fields(y, sigma).0, sigma / 3.0, 1e-12);
        assert!(error < 1e-6, "{y:?}, σ = {sigma}: {error:e}");
    }
}

#[track_caller]
fn assert_same(spec: &Spec, smooth: &str, points: &[&[f64]]) {
    assert_judged(|y, sigma| at(spec, y, sigma), smooth, points);
}

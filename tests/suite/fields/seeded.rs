//! Seeded points on every example.

use conejet::runtime::lanes::simd::Instructions;
use conejet::runtime::patch::probe;
use conejet::sampler::Sampler;
use conejet::spec::Coordinate;
use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::*;
use crate::suite::support::{chart_names, example};

/// Points, one after another, and the σ of each.
pub type Seeded = (Vec<f64>, Vec<f64>);

/// `count` points X + σZ, and a tenth as many up to 1000σ from X, with σ log-uniform from `least` to 10.
pub fn blurred(count: usize, least: f64, draw: impl Fn(&mut Pcg64) -> Vec<f64>) -> Seeded {
    let (mut random, mut points, mut sigmas) = (Pcg64::seed_from_u64(6), Vec::new(), Vec::new());
    for index in 0..count + count.div_ceil(10) {
        let (x, sigma) = (draw(&mut random), 10f64.powf(random.random_range(least.log10()..1.0)));
        let z: Vec<f64> = x.iter().map(|_| random.sample(StandardNormal)).collect();
        let stretch = if index < count { 1.0 } else { 10f64.powf(random.random_range(0.5..3.0)) / norm(&z) };
        points.extend(x.iter().zip(z).map(|(x, z)| x + sigma * stretch * z));
        sigmas.push(sigma);
    }
    (points, sigmas)
}

fn seeded_points(spec: &Spec, count: usize) -> Seeded {
    let sampler = Sampler::new(spec).unwrap();
    blurred(count, 1e-4, |random| sampler.draw(random).unwrap())
}

/// The same around corners, seams and poles, which draws from the measure seldom come near at a small σ.
fn points_near_faces(spec: &Spec, count: usize) -> Seeded {
    let parameters = spec.parameter_values();
    blurred(count, 1e-4, |random| {
        let index = random.random_range(0..spec.components.len());
        let fraction = |u: &Coordinate| {
            let inward = 10f64.powf(random.random_range(-4.5..-0.3));
            let ends = [u.lower.as_ref().map(|_| inward), u.upper.as_ref().map(|_| 1.0 - inward), None];
            ends[random.random_range(0..3)].unwrap_or_else(|| random.random_range(0.01..0.99))
        };
        let fractions: Vec<_> = spec.components[index].coordinates.iter().map(fraction).collect();
        probe::position(&spec.instance(index, &parameters), &fractions)
    })
}

pub fn point_count() -> usize {
    std::env::var("FIELD_POINTS").map_or(10, |text| text.parse().unwrap())
}

/// Asserts that no point is wrong unless it is marked, and that fewer than one in 1000 is marked.
/// `FIELD_POINTS` sets the points for each example, and `FIELD_EXAMPLES` chooses among them.
fn judge_examples(points: fn(&Spec, usize) -> Seeded) {
    let count = point_count();
    let chosen = std::env::var("FIELD_EXAMPLES").map(|text| text.split(',').map(String::from).collect());
    let judge_example = |name: &String| {
        let spec = example(name);
        let (mixture, judge, (y, sigma)) =
            (mixture(&spec, None).unwrap(), Judge::new(&spec), points(&spec, count));
        let all = mixture.evaluate(Points::new(&y, &sigma), Options::default()).unwrap();
        let judge_point = |((fields, y), &sigma): ((&Fields, &[f64]), &f64)| {
            let (want, noise) = judge.fields(y, sigma);
            let error = error(&scaled(fields, sigma), &want, mixture.resolution(sigma), noise);
            if !fields.converged || error > 1e-6 {
                let Fields { method, error_estimate: estimate, .. } = fields;
                println!("{name} at {y:?}, σ = {sigma}: error {error:.1e}, {method:?} {estimate:.1e}");
            }
            fields.converged.then_some(error)
        };
        let points = all.par_iter().zip(y.par_chunks(spec.ambient())).zip(&sigma);
        let errors: Vec<_> = points.filter_map(judge_point).collect();
        let (marked, wrong) = (all.len() - errors.len(), errors.iter().filter(|&&x| x > 1e-6).count());
        let worst = errors.into_iter().fold(0.0, f64::max);
        println!("{name}: {} points, {marked} marked, {wrong} wrong, largest error {worst:.1e}", all.len());
        wrong == 0 && marked * 1000 < all.len()
    };
    let verdicts: Vec<_> = chosen.unwrap_or_else(|_| chart_names()).iter().map(judge_example).collect();
    assert!(!verdicts.contains(&false));
}

#[test]
fn points_from_the_blurred_measure_agree_with_a_separate_rule() {
    judge_examples(seeded_points);
}

#[test]
fn points_near_faces_agree_with_a_separate_rule() {
    judge_examples(points_near_faces);
}

#[test]
fn every_instruction_set_gives_the_same_fields() {
    let spec = example("lollipop");
    let (mixture, (y, sigma)) = (mixture(&spec, None).unwrap(), seeded_points(&spec, 150));
    let run = |instructions| {
        mixture.evaluate(Points::new(&y, &sigma), Options { instructions, ..Options::default() }).unwrap()
    };
    let scalar = run(Instructions::Scalar);
    for all in Instructions::available().map(run) {
        for ((got, want), &sigma) in all.iter().zip(&scalar).zip(&sigma) {
            assert_close(&scaled(got, sigma), &scaled(want, sigma), mixture.resolution(sigma));
            let covariance: Vec<_> = got.covariance().collect();
            assert!(covariance[0] >= 0.0 && covariance[0] * covariance[3] >= covariance[1] * covariance[2]);
        }
    }
}

/// Quadrature keeps boxes from one point to the next. Those of the solid outgrow their room.
#[test]
fn earlier_points_do_not_change_a_result() {
    for (name, count) in [("torus", 200), ("lollipop", 200), ("parallelepiped", 20)] {
        let spec = example(name);
        let (shared, (y, sigma)) = (mixture(&spec, None).unwrap(), seeded_points(&spec, count));
        let points: Vec<_> = y.chunks(spec.ambient()).zip(sigma.iter().map(|sigma| sigma.max(0.1))).collect();
        points.par_iter().chain(&points).for_each(|&(y, sigma)| {
            let [fresh, used] = [&mixture(&spec, None).unwrap(), &shared]
                .map(|mixture| scaled(&at_with(mixture, y, sigma, Method::Quadrature), sigma));
            assert_eq!(fresh, used, "{name} at {y:?}, σ = {sigma}");
        });
    }
}

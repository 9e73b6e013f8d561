//! The reference cases, and closed forms.

use std::f64::consts::TAU;

use approx::assert_relative_eq;
use rayon::prelude::*;

use super::*;
use crate::suite::support::{FieldCase, example, field_cases};

pub fn wanted(case: &FieldCase) -> Scaled {
    in_units(
        [vec![case.log_density], case.score.clone(), case.hessian.concat(), case.score_dot.clone()],
        case.sigma,
    )
}

/// By default and by quadrature, each within its own error estimate.
pub fn assert_matches(mixture: &Mixture, case: &FieldCase) {
    for method in [Method::Auto, Method::Quadrature] {
        let fields = at_with(mixture, &case.y, case.sigma, method);
        let error = error(&scaled(&fields, case.sigma), &wanted(case), mixture.resolution(case.sigma), 0.0);
        assert!(fields.converged && error <= fields.error_estimate + 1e-10, "{case:?}: {error:e} {fields:?}");
    }
}

#[test]
fn every_reference_case_is_matched_by_default_and_by_quadrature() {
    let cases = field_cases();
    assert_eq!(cases.len(), 108);
    cases.par_chunk_by(|a, b| a.spec == b.spec).for_each(|group| {
        let mixture = mixture(&example(&group[0].spec), None).unwrap();
        group.iter().for_each(|case| assert_matches(&mixture, case));
    });
}

#[test]
fn the_separate_rule_matches_the_reference_cases() {
    field_cases().par_iter().for_each(|case| {
        let (got, noise) = Judge::new(&example(&case.spec)).fields(&case.y, case.sigma);
        let error = error(&got, &wanted(case), case.sigma / 40.0, noise);
        assert!(error < 1e-8, "{case:?}: {error:e}");
    });
}

#[test]
fn the_series_of_order_four_converges_as_the_fifth_power() {
    let is_near_a_face = |name: &str| ["edge", "corner", "transition"].iter().any(|kind| name.contains(kind));
    let mut cases = field_cases();
    cases.retain(|case| is_near_a_face(case.series.as_ref().unwrap()));
    assert_eq!(cases.len(), 48);
    for series in cases.chunks(3) {
        let mixture = mixture(&example(&series[0].spec), Some(4)).unwrap();
        let error = |case: &FieldCase| {
            let got = scaled(&at_with(&mixture, &case.y, case.sigma, Method::Expansion), case.sigma);
            distance(&got.concat(), &wanted(case).concat())
        };
        let [coarse, fine] = [error(&series[1]), error(&series[2])];
        assert!(fine < coarse / 2f64.powf(4.5) + 1e-12, "{:?}: {coarse:e}, then {fine:e}", series[0].series);

        // The sixth power still shows there, so σ is halved once more along the same ray.
        let [_, far, near] = series else { unreachable!() };
        let y: Vec<_> = near.y.iter().zip(&far.y).map(|(near, far)| near + (near - far) / 2.0).collect();
        let sigma = near.sigma / 2.0;
        let (want, _) = Judge::new(&example(&near.spec)).fields(&y, sigma);
        let finer = distance(
            &scaled(&at_with(&mixture, &y, sigma, Method::Expansion), sigma).concat(),
            &want.concat(),
        );
        assert!(
            finer < fine / 2f64.powf(4.8) + judge::rounding(&y, sigma),
            "{:?}: {fine:e}, then {finer:e}",
            near.series
        );
    }
}

#[test]
fn the_centre_of_a_circle_sees_all_of_it() {
    let want = [vec![-5000.0 - 1e-4f64.ln()], vec![0.0; 2], vec![4999.0, 0.0, 0.0, 4999.0], vec![0.0; 2]];
    assert_close(&at(&support(&CIRCLE, "1", "t = [0, '2*pi']"), &[0.0; 2], 0.01), &want, 0.005);
}

#[test]
fn derived_fields_and_alpha_match_a_gaussian() {
    // X ~ N(1, 4), so y = αX + σZ is N(α, 4α² + σ²).
    let mixture =
        mixture(&support(&["u"], "exp(-(u - 1)^2/8)/sqrt(8*pi)", "u = ['-inf', 'inf']"), None).unwrap();
    for (y, sigma, alpha) in [(0.3, 0.01, 0.9), (-2.0, 0.8, 0.6), (400.0, 1.0, 1.0), (1.0, 1.0, 1e-3)] {
        let points = Points { y: &[y], sigma: &[sigma], alpha: &[alpha] };
        let got = mixture.evaluate(points, Options::default()).unwrap().remove(0);
        let variance = 4.0 * alpha * alpha + sigma * sigma;
        let score = (alpha - y) / variance;
        let pairs = [
            (Some(got.log_density()), -(y - alpha).powi(2) / (2.0 * variance) - (TAU * variance).ln() / 2.0),
            (got.score().next(), score),
            (got.eigenvalues().next(), -1.0 / variance),
            (got.score_dot().next(), -2.0 * sigma * score / variance),
            (got.denoiser().next(), 1.0 - 4.0 * alpha * score),
            (got.covariance().next(), 4.0 * sigma * sigma / variance),
            (got.velocity().next(), -sigma * score),
        ];
        assert!(got.converged);
        pairs
            .into_iter()
            .for_each(|(got, want)| assert_relative_eq!(got.unwrap(), want, max_relative = 1e-6));
    }
}

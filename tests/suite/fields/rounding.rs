//! Where a small field is the difference of large terms.

use super::*;
use crate::suite::support::example;

/// Deep inside, blurring leaves an affine density as it is. σ²H is then about 1e-9.
#[test]
fn a_small_hessian_keeps_its_digits_at_poles_and_seams() {
    let disk = [[0.0, 0.0], [1e-4, -2e-4], [0.7, 0.0], [-0.3, 0.4]].map(Vec::from);
    let ball = [[0.0; 3], [0.0, 0.0, 1.0], [1e-4, 2e-4, -0.6], [0.5, 0.0, 0.2]].map(Vec::from);
    for (name, slope, points) in [("disk", vec![0.5, 0.0], disk), ("ball", vec![0.0, 0.0, 1.0 / 3.0], ball)] {
        let mixture = mixture(&example(name), None).unwrap();
        for (y, method) in points.iter().flat_map(|y| [(y, Method::Auto), (y, Method::Quadrature)]) {
            let density = 1.0 + conejet::runtime::linear::dot(&slope, y);
            let score: Vec<_> = slope.iter().map(|slope| slope / density).collect();
            let hessian = score.iter().flat_map(|a| score.iter().map(move |b| -a * b)).collect();
            let want = in_units([vec![density.ln()], score.clone(), hessian, vec![0.0; y.len()]], 1e-4);
            let fields = at_with(&mixture, y, 1e-4, method);
            assert!(fields.converged, "{name} at {y:?}: {fields:?}");
            assert_close(&scaled(&fields, 1e-4), &want, 1e-4 / 3.0);
        }
    }
}

/// The face is a plane with nothing else near, so σs is the inverse Mills ratio along its normal.
#[test]
fn a_small_hessian_keeps_its_digits_some_way_inside_a_face() {
    let (sigma, mixture) = (1e-4, mixture(&example("tetrahedron"), None).unwrap());
    let normal = -(3f64.sqrt().recip());
    for (depth, method) in
        [5.0, 7.0, 9.0].into_iter().flat_map(|x| [(x, Method::Auto), (x, Method::Quadrature)])
    {
        // Here the chart is too pinched for a series.
        let y = [0.737, 0.243, 0.02].map(|x| x + depth * sigma * normal);
        let law = conejet::runtime::lanes::half_line::half_line(depth, &mut []);
        let slope = -law.mills * (depth + law.mills);
        let want = [
            vec![(6.0 * law.mass).ln()],
            vec![law.mills * normal; 3],
            vec![slope / 3.0; 9],
            vec![-(law.mills + depth * slope) * normal; 3],
        ];
        let fields = at_with(&mixture, &y, sigma, method);
        assert!(fields.converged, "{depth}: {fields:?}");
        assert_close(&scaled(&fields, sigma), &want, mixture.resolution(sigma));
    }
}

/// Along its two faces, a point's coordinates are large and cancel.
#[test]
fn the_series_at_a_nearly_flat_corner_allows_for_its_rounding() {
    for degrees in ["179", "179.7"] {
        let chart = [format!("u + v*cos({degrees}*pi/180)"), format!("v*sin({degrees}*pi/180)")];
        let spec = support(&[&chart[0], &chart[1]], "1 + x1/2 + x2/3", "u = [0, 1]\nv = [0, 1]");
        let (mixture, judge) = (mixture(&spec, None).unwrap(), Judge::new(&spec));
        for (w, sigma) in [([-4.7, 5.1], 1e-5), ([-15.3, 5.5], 3e-5), ([5.3, 10.0], 2e-4), ([1.0, 0.4], 1e-5)]
        {
            let y = w.map(|w| w * sigma);
            let fields = at_with(&mixture, &y, sigma, Method::Auto);
            assert!(fields.converged, "{degrees}° at {w:?}: {fields:?}");
            assert_close(&scaled(&fields, sigma), &judge.fields(&y, sigma).0, mixture.resolution(sigma));
        }
    }
}

/// Each is the same measure as its plain twin, in a form that loses digits.
#[test]
fn a_formula_that_cancels_is_right_or_marked() {
    let line = |chart: &str, density: &str| support(&[chart], density, "u = [0, 1]");
    let far_circle = support(&["1e9 + cos(t)", "sin(t)"], "1", "t = [0, '2*pi']");
    let cases = [
        (line("u", "1e12*(sqrt(1 + 2e-12*(1 + u)) - 1)"), line("u", "1 + u"), vec![0.4], 0.0),
        (line("1e11*(exp(1e-11*u) - 1)", "1 + u"), line("u", "1 + u"), vec![0.9], 0.0),
        (line("u", "exp(abs(1e11 + u) - 1e11)"), line("u", "exp(u)"), vec![0.4], 0.0),
        (far_circle, support(&CIRCLE, "1", "t = [0, '2*pi']"), vec![0.625, 0.78], 1e9),
    ];
    let mut marked = 0;
    for (lossy, plain, y, shift) in cases {
        let (mixture, mut moved) = (mixture(&lossy, None).unwrap(), y.clone());
        moved[0] += shift;
        for (sigma, method) in [0.3, 0.01, 1e-4].into_iter().flat_map(|sigma| Method::ALL.map(|x| (sigma, x)))
        {
            let (fields, want) = (at_with(&mixture, &moved, sigma, method), at(&plain, &y, sigma));
            let error = error(&scaled(&fields, sigma), &want, mixture.resolution(sigma), 0.0);
            assert!(
                !fields.converged || error < 2e-6,
                "{error:e} at σ = {sigma}: {fields:?} {}",
                lossy.source
            );
            assert_eq!(fields.cause.is_none(), fields.converged);
            marked += usize::from(fields.cause == Some(Cause::Rounding));
        }
    }
    assert!(marked > 0);
}

#[test]
fn as_alpha_vanishes_the_posterior_is_the_measure() {
    let fields = |spec: &Spec, y: &[f64], alpha: f64| {
        let points = Points { y, sigma: &[1.0], alpha: &[alpha] };
        mixture(spec, None).unwrap().evaluate(points, Options::default()).unwrap().remove(0)
    };
    let atoms = component("a", &["1"], "1", "") + &component("b", &["5"], "3", "");
    let triangle = support(&["u", "v"], "1", "u = [0, 1]\nv = [0, '1 - u']");
    for (spec, mean, covariance) in [
        (triangle, vec![1.0 / 3.0; 2], [2.0, -1.0, -1.0, 2.0].map(|x| x / 36.0).to_vec()),
        (support(&["u"], "u*exp(-u)", "u = [0, 'inf']"), vec![2.0], vec![2.0]),
        (parse(&atoms), vec![4.0], vec![3.0]),
    ] {
        for alpha in [1e-9, 6e-17, 1e-80, 0.0] {
            let got = fields(&spec, &vec![0.7; mean.len()], alpha);
            assert!(got.converged, "{alpha}: {got:?}");
            assert!(distance(&got.denoiser().collect::<Vec<_>>(), &mean) < 1e-6, "{alpha}: {got:?}");
            assert!(distance(&got.covariance().collect::<Vec<_>>(), &covariance) < 1e-6, "{alpha}: {got:?}");
            assert!(got.score().all(|entry| (entry + 0.7).abs() < 1e-7));
        }
    }
    let cauchy = support(&["u"], "1/(1 + u^2)", "u = ['-inf', 'inf']");
    assert!(!fields(&cauchy, &[0.7], 0.0).converged);
}

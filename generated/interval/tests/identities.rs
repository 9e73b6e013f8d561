//! Identities that the evaluators must satisfy, with no stored answers.

use interval_affine::{Coefficients, DIMENSION, Model, Parameters};

#[test]
fn the_default_parameters_are_valid() {
    assert_eq!(Model::new(Parameters::default()).map(|model| model.parameters()), Ok(Parameters::default()));
}

fn dot(x: &[f64], y: &[f64]) -> f64 {
    x.iter().zip(y).map(|(x, y)| x * y).sum()
}

/// Σ weightsᵢ·vectorsᵢ.
fn combination(weights: &[f64], vectors: &[[f64; DIMENSION]]) -> [f64; DIMENSION] {
    std::array::from_fn(|i| weights.iter().zip(vectors).map(|(weight, vector)| weight * vector[i]).sum())
}

/// The heat equation, ∂ log p/∂σ = σ(tr H + ‖s‖²), at each order.
fn assert_heat_equation(terms: &[Coefficients<DIMENSION>], w: [f64; DIMENSION], codimension: f64) {
    for (n, term) in terms.iter().enumerate() {
        let mut parts = vec![if n == 0 { codimension } else { -(n as f64) * term.l }, dot(&term.s, &w)];
        parts.extend((0..DIMENSION).map(|i| term.h[i][i]));
        parts.extend((0..=n).map(|i| dot(&terms[i].s, &terms[n - i].s)));
        let size = parts.iter().fold(1.0, |size, part| part.abs().max(size));
        assert!(parts.iter().sum::<f64>().abs() <= 1e-9 * size, "order {n}: {parts:?} should sum to zero");
    }
}

#[test]
fn heat_equation_on_interior() {
    use interval_affine::interior::{coefficients, frame};
    let (model, at) = (Model::new(Parameters::default()).unwrap(), [0.5309494937]);
    let vectors = frame(&model, at).unwrap().vectors;
    let offset = [0.6; 0];
    let w = combination(&offset, &vectors[1..]);
    assert_heat_equation(&coefficients(&model, at, offset).unwrap(), w, 0.0);
}

#[test]
fn heat_equation_on_x_min() {
    use interval_affine::x_min::{coefficients, frame};
    let (model, at) = (Model::new(Parameters::default()).unwrap(), []);
    let vectors = frame(&model, at).unwrap().vectors;
    let offset = [0.6; 1];
    let w = combination(&offset, &vectors[0..]);
    assert_heat_equation(&coefficients(&model, at, offset).unwrap(), w, 0.0);
}

#[test]
fn heat_equation_on_x_max() {
    use interval_affine::x_max::{coefficients, frame};
    let (model, at) = (Model::new(Parameters::default()).unwrap(), []);
    let vectors = frame(&model, at).unwrap().vectors;
    let offset = [0.6; 1];
    let w = combination(&offset, &vectors[0..]);
    assert_heat_equation(&coefficients(&model, at, offset).unwrap(), w, 0.0);
}

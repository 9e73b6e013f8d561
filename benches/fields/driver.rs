//! Evaluates a generated crate, which is named `subject` here, on one thread.
//!
//! Standard input has rows of y and σ, as doubles. Standard output has the best mean time of a point
//! in a batch and in a single call, and then rows of log p, the score, the Hessian, ṡ, the error
//! estimate and whether quadrature was used.

use std::hint::black_box;
use std::io::{Read, Write};
use std::time::Instant;

use subject::{DIMENSION, Method, Model, Parameters, evaluate, evaluate_batch};

fn best_time(repeats: usize, mut work: impl FnMut()) -> f64 {
    let time = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..repeats).map(time).fold(f64::INFINITY, f64::min)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let repeats = std::env::args().nth(1).map_or(Ok(0), |text| text.parse())?;
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes)?;
    let numbers: Vec<f64> = bytes.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)).collect();
    let split = |row: &[f64]| (std::array::from_fn(|i| row[i]), row[DIMENSION]);
    let (y, sigma): (Vec<[f64; DIMENSION]>, Vec<f64>) = numbers.chunks(DIMENSION + 1).map(split).unzip();

    let model = Model::new(Parameters::default())?;
    let all = evaluate_batch(&model, &y, &sigma)?;
    let few = y.len().min(20_000);
    let batch = best_time(repeats, || drop(black_box(evaluate_batch(&model, &y, &sigma))));
    let single =
        best_time(repeats, || (0..few).for_each(|i| drop(black_box(evaluate(&model, y[i], sigma[i])))));

    let mut output = vec![batch / y.len() as f64, single / few as f64];
    for fields in all {
        output.push(fields.log_density);
        output.extend(fields.score.iter().chain(fields.hessian.as_flattened()).chain(&fields.score_dot));
        output.extend([fields.error_estimate, f64::from(fields.method == Method::Quadrature)]);
    }
    Ok(std::io::stdout().write_all(&output.iter().flat_map(|x| x.to_ne_bytes()).collect::<Vec<_>>())?)
}

//! The gain from a second thread on a million points, for two of the checked-in crates.

use std::time::Instant;

const POINTS: usize = 1_000_000;

type Outputs = [Vec<f64>; 10];

fn compare(name: &str, batch: impl Fn([&[f64]; 3], &mut Outputs) + Sync) {
    let column = |step: f64| (0..POINTS).map(|i| 0.5 + 2.0 * (i as f64 * step).fract()).collect::<Vec<_>>();
    let inputs = [2f64, 3.0, 5.0].map(|prime| column(prime.sqrt()));
    let mut outputs: Outputs = std::array::from_fn(|_| vec![0.0; POINTS]);
    let pools = [1, 2].map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let mut best = [f64::INFINITY; 2];
    for _ in 0..30 {
        for (pool, best) in pools.iter().zip(&mut best) {
            let start = Instant::now();
            pool.install(|| batch(inputs.each_ref().map(Vec::as_slice), &mut outputs));
            *best = best.min(start.elapsed().as_secs_f64() * 1e9 / POINTS as f64);
        }
    }
    let [one, two] = best;
    println!("{name}: {one:.1} ns a point on one thread, {two:.1} on two, {:.2} times as fast", one / two);
}

/// The two crates have the same signature, and types of their own.
macro_rules! compare {
    ($package:ident :: $stratum:ident) => {
        let model = $package::Model::new(Default::default()).unwrap();
        compare(stringify!($package), |[u, v, a], outputs| {
            let [log_density, x, y, z, hessian @ ..] = outputs.each_mut().map(Vec::as_mut_slice);
            $package::$stratum::series_batch(&model, [u, v], [a], &[0.02], log_density, [x, y, z], hessian)
                .unwrap();
        });
    };
}

fn main() {
    compare!(torus::interior);
    compare!(solid_ellipsoid::r_max);
}

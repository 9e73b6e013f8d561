//! Eigenvectors.

use conejet::runtime::field::eigen::eigen;
use conejet::runtime::patch::probe::spread;

#[test]
fn eigenvectors_rebuild_the_matrix() {
    for d in 1..7 {
        let matrix: Vec<_> = (0..d * d).map(|k| spread((k / d + 1) * (k % d + 1), d) - 0.5).collect();
        let (values, vectors) = eigen(&matrix, d);
        for (k, want) in matrix.iter().enumerate() {
            let got: f64 = values.iter().zip(vectors.chunks(d)).map(|(x, v)| x * v[k / d] * v[k % d]).sum();
            assert!((got - want).abs() < 1e-14, "{got} {want}");
        }
    }
}

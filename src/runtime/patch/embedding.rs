//! The matrix that places a measure in a larger space.

/// How far QᵀQ may be from the identity. A matrix that was stored in single precision passes.
const ORTHONORMAL: f64 = 1e-6;

/// Refuses the matrix `name`, whose `entries` are given by rows, unless its columns are orthonormal.
pub fn confirm_orthonormal(name: &str, entries: &[f64], columns: usize) -> Result<(), String> {
    for (i, j) in (0..columns).flat_map(|j| (0..=j).map(move |i| (i, j))) {
        let product: f64 = entries.chunks(columns).map(|row| row[i] * row[j]).sum();
        if (product - f64::from(i == j)).abs() > ORTHONORMAL {
            let cause = format!("the product of columns {} and {} is {product}", i + 1, j + 1);
            return Err(format!("the columns of `{name}` are not orthonormal: {cause}"));
        }
    }
    Ok(())
}

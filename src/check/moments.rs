//! The moments of z = (X − y)/σ, and the fields that follow from them.

use super::arithmetic::real::Real;
use super::arithmetic::tape::{Slot, Tape};
use super::arithmetic::taylor::Taylor;
use crate::harness::FlatFields;
use crate::spec::Function;

/// How many sums [`add_moments`] keeps in dimension `d`.
pub fn moment_count(d: usize) -> usize {
    2 + 2 * d + d * (d + 1) / 2
}

/// Adds to `sums` `weight` times 1, ‖z‖², z, z‖z‖², and zᵢzⱼ for j ≤ i.
pub fn add_moments(sums: &mut [f64], weight: f64, z: &[f64]) {
    let (d, square) = (z.len(), z.iter().map(|z| z * z).sum::<f64>());
    (sums[0], sums[1]) = (sums[0] + weight, sums[1] + weight * square);
    for i in 0..d {
        sums[2 + i] += weight * z[i];
        sums[2 + d + i] += weight * z[i] * square;
        (0..=i).for_each(|j| sums[2 + 2 * d + i * (i + 1) / 2 + j] += weight * z[i] * z[j]);
    }
}

/// The same terms on a tape, as series.
pub fn moments(tape: &mut Tape, weight: Taylor, z: &[Taylor], square: &Taylor) -> Vec<Taylor> {
    let first: Vec<Taylor> = z.iter().map(|z| tape.times(&weight, z)).collect();
    let mut all = vec![weight.clone(), tape.times(&weight, square)];
    all.extend(first.iter().cloned());
    all.extend(first.iter().map(|first| tape.times(first, square)));
    for (i, first) in first.iter().enumerate() {
        all.extend(z[..=i].iter().map(|z| tape.times(first, z)));
    }
    all
}

/// σs = E z, σ²H = Cov z − I and σ²ṡ = Cov(z, ‖z‖²) − 2 E z, from the sums of [`moments`].
pub fn fields<T: Real>(sums: &[T], ambient: usize, terms: usize) -> Vec<FlatFields> {
    let tape = &mut Tape::new::<T>();
    let sums: Vec<Slot> = sums.iter().map(|&sum| tape.constant(sum.wide())).collect();
    // Dividing by the leading term first keeps the powers of a tiny mass in range.
    let leading = tape.power(sums[0], -1.0);
    let relative: Vec<Slot> = sums.iter().map(|&sum| tape.multiply(sum, leading)).collect();
    let inverse = tape.raised(&relative[..terms], -1.0);
    let means: Vec<Taylor> = relative.chunks(terms).map(|sum| tape.times(sum, &inverse)).collect();
    let (square, first, third, second) =
        (&means[1], &means[2..][..ambient], &means[2 + ambient..], &means[2 + 2 * ambient..]);

    let mut logarithm = tape.applied(Function::Log, &relative[..terms]);
    logarithm[0] = tape.call(Function::Log, sums[0]);
    let mut series = [vec![sums[..terms].to_vec()], vec![logarithm], first.to_vec(), Vec::new(), Vec::new()];
    let centre = tape.shifted(square, 2.0);
    for i in 0..ambient {
        for j in 0..ambient {
            let product = &second[i.max(j) * (i.max(j) + 1) / 2 + i.min(j)];
            let covariance = tape.plus_product(product, -1.0, &first[i], &first[j]);
            series[3].push(tape.shifted(&covariance, -f64::from(i == j)));
        }
        series[4].push(tape.plus_product(&third[i], -1.0, &first[i], &centre));
    }
    let value = |slot: Slot| tape.value(slot).expect("the tape has no input");
    let term = |n: usize| series.each_ref().map(|field| field.iter().map(|entry| value(entry[n])).collect());
    (0..terms).map(term).collect()
}

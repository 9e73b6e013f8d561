//! Where each result of [`cone`](super::cone) lies in its output.
//!
//! The moments of one set of faces are ordered by total degree, then likewise by the powers after
//! the first. So a table of lower degree is a prefix of one of higher degree.

use std::ops::Range;

use super::{MAX_DEGREE, MAX_FACES};

/// The cone's probability is `table[MASS]`·exp(`table[EXPONENT]`).
pub const MASS: usize = 0;
pub const EXPONENT: usize = 1;

/// Where the mode μ lies.
#[inline(always)]
pub fn centres(faces: usize) -> Range<usize> {
    EXPONENT + 1..EXPONENT + 1 + faces
}

/// Where the multipliers η lie. The moments follow them.
#[inline(always)]
pub fn multipliers(faces: usize) -> Range<usize> {
    centres(faces).end..centres(faces).end + faces
}

/// Writes all that comes before the moments.
#[inline(always)]
pub(super) fn write_head<V: Copy>(table: &mut [V], mass: V, exponent: V, mu: &[V], eta: &[V]) {
    (table[MASS], table[EXPONENT]) = (mass, exponent);
    table[centres(mu.len())].copy_from_slice(mu);
    table[multipliers(mu.len())].copy_from_slice(eta);
}

/// `BELOW[n][s]` counts the multi-indices of `n` entries whose sum is less than `s`.
pub(super) static BELOW: [[usize; MAX_DEGREE + 2]; MAX_FACES + 1] = {
    let mut counts = [[0; MAX_DEGREE + 2]; MAX_FACES + 1];
    let mut s = 1;
    while s < MAX_DEGREE + 2 {
        counts[0][s] = 1;
        let mut n = 1;
        while n <= MAX_FACES {
            counts[n][s] = counts[n][s - 1] + counts[n - 1][s];
            n += 1;
        }
        s += 1;
    }
    counts
};

/// The number of moments in `variables` variables, up to `degree`.
pub(super) fn moment_count(variables: usize, degree: usize) -> usize {
    BELOW[variables][degree + 1]
}

/// Where the moments on the faces in the mask `on` begin.
pub(super) fn start(faces: usize, degree: usize, on: usize) -> usize {
    let earlier = (0..on).map(|mask| moment_count(faces - mask.count_ones() as usize, degree));
    multipliers(faces).end + earlier.sum::<usize>()
}

/// The length of the output.
pub fn table_len(faces: usize, degree: usize) -> usize {
    start(faces, degree, 1 << faces)
}

/// The position in the output of the moment with these `powers`, on the faces in the mask `on`.
pub fn moment_index(faces: usize, degree: usize, on: usize, powers: &[usize]) -> usize {
    let (mut index, mut sum) = (start(faces, degree, on), 0);
    for (later, face) in (0..faces).rev().filter(|face| on >> face & 1 == 0).enumerate() {
        sum += powers[face];
        index += BELOW[later + 1][sum];
    }
    index
}

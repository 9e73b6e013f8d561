//! What the loops over vectors share.

use super::runtime::field::support::ChartRows;
use super::runtime::lanes::Lane;

/// The numbers in the widest vector.
pub const OCTET: usize = 8;

/// A whole number of vectors, on one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Octet(pub [f64; OCTET]);

/// Numbers that start on a cache line, so that no vector of them straddles two.
#[derive(Default)]
pub struct Aligned(Vec<f64>);

impl Aligned {
    /// `length` numbers, for the caller to overwrite.
    pub fn take(&mut self, length: usize) -> &mut [f64] {
        self.0.resize(length + OCTET, 0.0);
        let start = self.0.as_ptr().align_offset(size_of::<Octet>()) % OCTET;
        &mut self.0[start..start + length]
    }
}

/// The sum of a vector's numbers.
#[inline(always)]
pub fn total<V: Lane>(lanes: V) -> f64 {
    let mut numbers = [0.0; OCTET];
    lanes.store(&mut numbers);
    let [a, b, c, d, e, f, g, h] = numbers;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// Runs `work` with the dimensions, and with at least `lanes` of scratch space that equal `like`.
/// The usual dimensions are passed as constants, so that loops unroll and the lanes stay in registers.
#[inline(always)]
pub fn specialised<V: Lane, T>(
    rows: ChartRows,
    lanes: usize,
    like: V,
    work: impl FnOnce(ChartRows, &mut [V]) -> T,
) -> T {
    const FEW: usize = 24;
    match (rows.dimension, rows.ambient, V::WIDTH > 1 && lanes <= FEW) {
        (1, 2, true) => work(ChartRows { dimension: 1, ambient: 2 }, &mut [like; FEW]),
        (2, 2, true) => work(ChartRows { dimension: 2, ambient: 2 }, &mut [like; FEW]),
        (2, 3, true) => work(ChartRows { dimension: 2, ambient: 3 }, &mut [like; FEW]),
        (3, 3, true) => work(ChartRows { dimension: 3, ambient: 3 }, &mut [like; FEW]),
        _ => work(rows, &mut vec![like; lanes]),
    }
}

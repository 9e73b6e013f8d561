//! The table of numbers that a program reads for one block of faces.

use super::runtime::cone::cone;
use super::runtime::lanes::Lane;
use super::runtime::lanes::half_line::half_line;

/// Fills `table` as [`cone`] does, for any number of faces. `arguments` holds the faces' means, and
/// then their correlations.
#[inline(always)]
pub fn corner<V: Lane>(faces: usize, degree: usize, arguments: &[V], table: &mut [V]) {
    if faces > 1 {
        return cone(faces, degree, &arguments[..faces], &arguments[faces..], table);
    }
    let law = half_line(arguments[0], &mut table[4..degree + 5]);
    table[..4].copy_from_slice(&[law.mass, law.exponent, law.centre, law.pull]);
    table[degree + 5] = law.mills;
}

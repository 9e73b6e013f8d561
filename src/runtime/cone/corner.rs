//! The table of numbers that a program reads for one block of faces.

use super::runtime::cone::cone;
use super::runtime::lanes::Lane;
use super::runtime::lanes::half_line::half_line;
use super::table::{multipliers, write_head};

/// The c of a block that has this many `arguments`: c means, and c(c − 1)/2 correlations.
pub fn face_count(arguments: usize) -> usize {
    (2 * arguments).isqrt()
}

/// Fills `table` as [`cone`] does, for any number of faces. `arguments` holds the faces' means, and
/// then their correlations.
#[inline(always)]
pub fn corner<V: Lane>(faces: usize, degree: usize, arguments: &[V], table: &mut [V]) {
    if faces > 1 {
        return cone(faces, degree, &arguments[..faces], &arguments[faces..], table);
    }
    let first = multipliers(1).end;
    let on_face = first + degree + 1;
    let law = half_line(arguments[0], &mut table[first..on_face]);
    write_head(table, law.mass, law.exponent, &[law.centre], &[law.multiplier]);
    table[on_face] = law.mills;
}

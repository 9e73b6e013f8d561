//! The numbers through which a block of faces enters an expansion.

/// One number that describes τ ~ N(b, R) on the orthant τ ≥ 0, for one block of correlated faces.
///
/// Faces are counted within the block, and P is the probability of the orthant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ConePart {
    /// P is `Mass`·exp(`Exponent`).
    Mass,
    Exponent,
    /// An entry of the point μ about which moments are taken: the mode for numbers, or zero.
    Centre(usize),
    /// An entry of R⁻¹(μ − b). At the mode, that is the Lagrange multiplier of a face.
    Multiplier(usize),
    /// (1/P) ∫ Π (τ − μ)^powers dN(b, R), where the faces in the bit mask `on` have τ = 0, and power 0.
    Moment {
        on: usize,
        powers: Vec<usize>,
    },
}

//! Components with no chart and many coordinates, as smaller problems.

mod coefficients;
mod mass;

pub(super) use coefficients::Reduction;
pub(super) use mass::log_mass_by_parts;

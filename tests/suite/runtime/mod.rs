//! The runtime's own tests. They are not beside it, as its files are copied whole into users' crates.

mod cone;
mod elementary;
mod enclosure;
mod gauss;
mod half_line;
mod index;
mod rounding;
mod special;
mod values;

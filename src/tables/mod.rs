//! Tables of numbers in files, as CSV or in NumPy's format. Files of points and a spec's arrays share these readers.

mod array;
pub mod line;
pub mod lines;
pub mod npy;
mod text_array;

pub use array::read_array;

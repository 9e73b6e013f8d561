//! Stage 2: coefficient rings, and sparse graded series over them.

mod ring;

pub use ring::{Analytic, Ring};

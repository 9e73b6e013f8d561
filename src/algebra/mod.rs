//! Stage 2: coefficient rings, and sparse graded series over them.

pub mod big;
mod cone_part;
pub mod exact;
mod graph;
pub mod matrix;
mod monomial;
mod ring;
mod series;
mod substitution;
pub mod term;

pub use cone_part::ConePart;
pub use graph::{Breakdown, Enclosing, Graph, Input, Node, Operation, WORK_LIMIT};
pub use monomial::Monomial;
pub use ring::{Analytic, Choice, Ring};
pub use series::{Series, Terms};
pub use substitution::Substitution;

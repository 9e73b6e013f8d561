//! Stage 7: compiled crates compared with quadrature of the original integral.
//!
//! The quadrature takes the parsed spec and nothing else from the earlier stages: its derivatives,
//! frames, cones and masses are its own.

mod adaptive;
mod anywhere;
mod compare;
mod domain;
mod fields;
mod integral;
mod line;
mod measure;
mod probes;
mod queries;
mod range;
mod real;
mod reference;
mod report;
mod rule;
mod site;
mod table;
mod tape;
mod taylor;
mod verdict;

pub use fields::Fields;
pub use reference::coefficients_by_quadrature;
pub use report::{Convergence, EvaluateVerdict, Fault, Miss, Outcome, Report, Verdict};
pub use table::{Row, Table};
pub use verdict::check;

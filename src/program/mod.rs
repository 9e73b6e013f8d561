//! Stage 5a: expansions lowered to straight-line numerical programs, and their interpreter.

pub mod compiled;
mod evaluator;
pub mod field;
mod forecast;
mod graph_cone;
mod interpreter;
mod invariants;
mod lower;
pub mod patch;
mod precise;
mod reduction;
mod repeats;
mod schedule;
mod stages;
pub mod stratum;
mod tape;

pub use evaluator::{Coefficients, Evaluator, FrameVectors, extent};
pub use forecast::refuse_if_hopeless;
pub use graph_cone::{GraphCone, RawCone};
pub use interpreter::{Interpreter, Workspace};
pub(crate) use lower::ARBITRARY;
pub use lower::Hoisted;
pub use stages::Stages;
pub use stratum::{OffsetForm, SeriesTapes, StratumPrograms};
pub use tape::{Instruction, Operand, Origin, Table, Tape};

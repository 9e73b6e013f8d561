//! `conejet universal`: the formulas of a general support.

use super::expand::DocumentArgs;
use crate::{Formulas, Hypotheses, Result};

#[derive(clap::Args)]
pub struct Args {
    /// The dimension of the support
    #[arg(long, value_name = "M")]
    dim: usize,
    /// The dimension of the surrounding space [default: M]
    #[arg(long, value_name = "D")]
    ambient: Option<usize>,
    /// How many faces meet at the point
    #[arg(long, value_name = "C", default_value_t = 0)]
    faces: usize,
    /// Assume that the density is constant
    #[arg(long)]
    uniform: bool,
    /// Assume that the faces meet at right angles
    #[arg(long)]
    right_angled: bool,
    /// Write principal curvatures in place of tr K and ‖II‖²
    #[arg(long)]
    principal: bool,
    #[command(flatten)]
    document: DocumentArgs,
}

pub fn run(args: &Args) -> Result<()> {
    let Args { dim: dimension, faces, uniform, right_angled, principal, .. } = *args;
    let ambient = args.ambient.unwrap_or(dimension);
    let hypotheses = Hypotheses { dimension, ambient, faces, uniform, right_angled, principal };
    args.document.write(|request| Formulas::universal(hypotheses, &request))
}

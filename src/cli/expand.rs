//! `conejet expand`: the formulas of a spec.

use std::path::PathBuf;

use super::options::{Numbers, OrderArgs, SpecArgs, StratumArgs};
use super::output::OutputArgs;
use super::progress::during;
use crate::{ErrorKind, Field, Format, Formulas, Request, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    #[command(flatten)]
    stratum: StratumArgs,
    /// The stratum through this point of R^d
    #[arg(long, value_name = "X", allow_hyphen_values = true, conflicts_with = "stratum")]
    x: Option<Numbers>,
    /// Also show the frame, the phase and the amplitude in the spec's own chart
    #[arg(long)]
    steps: bool,
    /// Put in the values of the parameters
    #[arg(long)]
    substitute: bool,
    #[command(flatten)]
    document: DocumentArgs,
}

/// What `expand` and `universal` print, and how.
#[derive(clap::Args)]
pub struct DocumentArgs {
    #[command(flatten)]
    order: OrderArgs,
    /// The fields to print [default: C,L,S,H,Sdot]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    fields: Vec<Field>,
    /// [default: text, or latex with --standalone]
    #[arg(long)]
    format: Option<Format>,
    /// Make the LaTeX a whole document
    #[arg(long)]
    standalone: bool,
    /// Render this tera template from the JSON
    #[arg(long, value_name = "FILE", conflicts_with_all = ["format", "standalone"])]
    template: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
}

impl DocumentArgs {
    /// Writes the formulas that `derive` makes for these options.
    pub fn write(&self, derive: impl FnOnce(Request) -> Result<Formulas>) -> Result<()> {
        let format = self.format.unwrap_or(if self.standalone { Format::Latex } else { Format::Text });
        if self.standalone && format != Format::Latex {
            return Err(ErrorKind::Argument.error("--standalone goes with --format latex"));
        }
        let read = |path: &PathBuf| match std::fs::read_to_string(path) {
            Ok(text) => Ok((path.display().to_string(), text)),
            Err(error) => Err(ErrorKind::File.error(format!("cannot read {}: {error}", path.display()))),
        };
        let template = self.template.as_ref().map(read).transpose()?;
        let mut request = Request::new(self.order.get());
        if !self.fields.is_empty() {
            request.fields.clone_from(&self.fields);
        }
        let formulas = during("deriving", || derive(request))?;
        self.output.text(&match template {
            Some((name, template)) => formulas.render_template(&name, &template)?,
            None if self.standalone => formulas.standalone_latex()?,
            None => formulas.render(format)?,
        })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let measure = args.spec.measure()?;
    let Args { steps, substitute, .. } = *args;
    let through = args.x.as_ref().map(|Numbers(x)| measure.expansion_at(x, 0)).transpose()?;
    let stratum = through.as_ref().map_or(args.stratum.name(), |(expansion, _)| Some(expansion.stratum()));
    args.document.write(|request| measure.formulas(stratum, &Request { steps, substitute, ..request }))
}

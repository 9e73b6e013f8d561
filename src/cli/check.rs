//! `conejet check`: compiled evaluators compared with independent quadrature.

use clap::ValueEnum;
use itertools::Itertools;
use serde_json::json;

use super::options::{OrderArgs, SpecArgs, StratumArgs, positive};
use super::output::OutputArgs;
use super::progress::{during, progress};
use crate::check::{self, Report, Table};
use crate::emit::rust::{Crate, Recipe};
use crate::geometry::{Strata, Stratum};
use crate::harness::{Calls, Driver, Profile};
use crate::spec::Spec;
use crate::{ErrorKind, Result};

#[derive(clap::Args)]
#[command(mut_arg("path", |path| path.value_name("SPEC|DIR").help("A spec file, or the folder of a generated crate")))]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    #[command(flatten)]
    order: OrderArgs,
    #[command(flatten)]
    stratum: StratumArgs,
    /// Also tabulate the errors against σ and the number of terms
    #[arg(long)]
    table: bool,
    /// The rows of the table [default: four that suit the geometry]
    #[arg(long, value_name = "S,..", value_delimiter = ',', value_parser = positive, allow_hyphen_values = true, requires = "table")]
    sigma: Vec<f64>,
    #[arg(long, value_enum, default_value = "text", requires_if("latex", "table"))]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    /// The tables alone
    Latex,
}

impl Args {
    /// The one stratum that was asked for, unless that is all of them.
    fn only_stratum(&self) -> Option<&str> {
        self.stratum.name().filter(|&name| name != "all")
    }

    /// `evaluate` belongs to no stratum, so a check of one leaves it out.
    fn calls(&self) -> Calls {
        if self.only_stratum().is_some() { Calls::All } else { Calls::WithEvaluate }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let (spec, chosen, driver) = if args.spec.path.is_dir() { from_folder(args)? } else { from_spec(args)? };
    let report = compare(&driver, &spec, &chosen)?;
    let mut tables = Vec::new();
    if args.table && report.result().is_ok() {
        let bar = progress("tabulating", Some(chosen.len()));
        for stratum in bar.wrap_iter(chosen.iter()) {
            tables.push(Table::new(&driver, &spec, stratum, &args.sigma)?);
        }
    }
    match args.format {
        Format::Text => args
            .output
            .text(&tables.iter().fold(report.to_string(), |text, table| format!("{text}\n{table}"))),
        Format::Json => {
            let mut value = json!(report);
            (value["passed"], value["tables"]) = (json!(report.result().is_ok()), json!(tables));
            args.output.json(&value)
        }
        Format::Latex => {
            report.result().and_then(|()| args.output.text(&tables.iter().map(Table::latex).join("\n")))
        }
    }?;
    report.result()
}

fn from_spec(args: &Args) -> Result<(Spec, Vec<Stratum>, Driver)> {
    let measure = args.spec.measure()?;
    let chosen = measure.geometry().select(args.stratum.name())?;
    let driver = compile(&Crate::new(measure.geometry(), &chosen, args.order.get())?.files, args.calls())?;
    Ok((measure.spec().clone(), chosen, driver))
}

fn from_folder(args: &Args) -> Result<(Spec, Vec<Stratum>, Driver)> {
    let mut recipe = Recipe::read(&args.spec.path)?;
    if !args.spec.set.is_empty() || args.order.order.is_some_and(|order| order != recipe.order) {
        let advice = "give the spec to use --order or --set";
        return Err(ErrorKind::Argument
            .error(format!("a crate is checked as it was generated, at order {}: {advice}", recipe.order)));
    }
    let strata = Strata::of(&recipe.spec)?;
    if let Some(name) = args.only_stratum() {
        let name = strata.named(name)?.name;
        recipe.strata.retain(|(held, _)| *held == name);
        if recipe.strata.is_empty() {
            return Err(
                ErrorKind::Argument.error(format!("the crate was generated without the stratum `{name}`"))
            );
        }
    }
    let chosen = recipe.strata.iter().map(|(name, _)| strata.named(name)).collect::<Result<_>>()?;
    let driver =
        during("compiling", || Driver::build(&args.spec.path, &recipe, args.calls(), Profile::Release))?;
    Ok((recipe.spec, chosen, driver))
}

/// Compiles a crate that is not yet on disk.
pub(super) fn compile(files: &[(String, String)], calls: Calls) -> Result<Driver> {
    during("compiling", || Driver::of(files, calls, Profile::Release))
}

pub(super) fn compare(driver: &Driver, spec: &Spec, chosen: &[Stratum]) -> Result<Report> {
    let bar = progress("checking", Some(chosen.len()));
    check::check(driver, spec, chosen, &|| bar.inc(1))
}

//! `conejet eval --stratum`: the coefficients at one point of a stratum.

use std::fmt::Write;

use crate::cli::options::{Format, Numbers};
use crate::geometry::{Strata, Stratum};
use crate::program::{Coefficients, Evaluator, OffsetForm};
use crate::spec::{self, Spec, suggest};
use crate::{Error, Result};

#[derive(clap::Args)]
#[group(id = "on_stratum")]
#[command(next_help_heading = "Coefficients on a stratum")]
pub struct Args {
    /// The stratum, such as interior, r_max or u_min,v_max
    #[arg(long, value_name = "S")]
    stratum: Option<String>,
    /// The free coordinates of the point, as in t=0.7 or u=1,v=pi/2 (repeatable)
    #[arg(long, value_name = "NAME=VALUE", value_delimiter = ',')]
    at: Vec<String>,
    /// The offset w = (y - x)/sigma, as a vector of R^d [default: 0]
    #[arg(long, value_name = "W", allow_hyphen_values = true, conflicts_with = "a")]
    offset: Option<Numbers>,
    /// The offset in the frame: inward across the stratum, then along the normal
    #[arg(long, value_name = "A", allow_hyphen_values = true)]
    a: Option<Numbers>,
}

pub fn run(args: &super::Args, spec: &Spec) -> Result<()> {
    let (own, strata) = (&args.on_stratum, Strata::of(spec)?);
    let stratum = match &own.stratum {
        Some(name) => strata.named(name)?,
        None => only_stratum(&strata)?,
    };
    let at = free_values(spec, &stratum, &own.at)?;
    let values = spec.parameter_values();
    strata.check_point(&stratum, &stratum.point(&spec.instance(stratum.component, &values), &at))?;
    let (form, offset) = offset(spec, &stratum, own)?;
    let coefficients =
        Evaluator::new(&strata, &stratum, form, args.order.get())?.coefficients(&at, &offset)?;
    match args.format {
        Format::Json => args.output.json(&coefficients),
        Format::Text => args.output.text(&text(&coefficients)),
    }
}

fn only_stratum(strata: &Strata) -> Result<Stratum> {
    match &strata.iter().take(2).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        _ => Err(Error::Input(
            "give --stratum for coefficients (`conejet info` lists the strata), or --y or --points for the fields".into(),
        )),
    }
}

/// The values of the stratum's free coordinates, in declared order.
fn free_values(spec: &Spec, stratum: &Stratum, assignments: &[String]) -> Result<Vec<f64>> {
    let coordinates = &spec.components[stratum.component].coordinates;
    let names: Vec<_> = stratum.free().into_iter().map(|i| coordinates[i].name.as_str()).collect();
    let mut values = vec![None; names.len()];
    for assignment in assignments {
        let fault = |cause: String| Error::Input(format!("--at {assignment}: {cause}"));
        let (name, value) = assignment.split_once('=').ok_or_else(|| fault("write NAME=VALUE".into()))?;
        let name = name.trim();
        let position = names.iter().position(|free| *free == name).ok_or_else(|| {
            fault(format!(
                "`{name}` is not a free coordinate of `{}`{}",
                stratum.name,
                suggest(name, names.iter().copied())
            ))
        })?;
        if values[position].replace(spec::constant(value)?).is_some() {
            return Err(fault(format!("`{name}` is given twice")));
        }
    }
    let missing = |name| Error::Input(format!("a point of `{}` needs --at {name}=VALUE", stratum.name));
    values.into_iter().zip(names).map(|(value, name)| value.ok_or_else(|| missing(name))).collect()
}

fn offset(spec: &Spec, stratum: &Stratum, args: &Args) -> Result<(OffsetForm, Vec<f64>)> {
    let (d, along) = (spec.ambient(), stratum.free().len());
    let (form, option, Numbers(given), expected) = match (&args.a, &args.offset) {
        (Some(_), _) if d > stratum.pins.len() + 1 => {
            return Err(Error::Input(
                "in codimension 2 or more there is no normal frame: use --offset, not --a".into(),
            ));
        }
        (Some(a), _) => (OffsetForm::Frame, "--a", a, d - along),
        (_, Some(offset)) => (OffsetForm::Any, "--offset", offset, d),
        _ => return Ok((OffsetForm::Normal, vec![0.0; d])),
    };
    // A lone 0 is the zero offset, in any dimension.
    match given.len() {
        count if count == expected => Ok((form, given.clone())),
        1 if given[0] == 0.0 => Ok((form, vec![0.0; expected])),
        count => Err(Error::Input(format!(
            "on `{}`, {option} takes {expected} numbers, not {count}",
            stratum.name
        ))),
    }
}

fn text(coefficients: &Coefficients) -> String {
    // Adding zero turns −0 into 0.
    let row =
        |values: &[f64]| values.iter().map(|value| format!(" {:>19.12e}", value + 0.0)).collect::<String>();
    let Coefficients { x, c, l, s, h, s_dot, frame } = coefficients;
    let mut blocks = vec![("x".to_owned(), vec![row(x)])];
    let rows = |rows: &[Vec<f64>]| rows.iter().map(|values| row(values)).collect::<Vec<_>>();
    blocks.extend(
        [("S", &frame.along), ("C", &frame.across), ("N", &frame.normal)]
            .map(|(name, vectors)| (format!("frame {name}"), rows(vectors))),
    );
    for n in 0..c.len() {
        let fields = [
            ("C", vec![row(&[c[n]])]),
            ("L", vec![row(&[l[n]])]),
            ("S", vec![row(&s[n])]),
            ("H", rows(&h[n])),
            ("Sdot", vec![row(&s_dot[n])]),
        ];
        blocks.push((String::new(), vec![String::new()]));
        blocks.extend(fields.map(|(name, rows)| (format!("{name}_{n}"), rows)));
    }
    let mut text = String::new();
    for (name, rows) in blocks {
        for (i, row) in rows.iter().enumerate() {
            let _ = writeln!(text, "{}", format!("{:8}{row}", if i == 0 { &name } else { "" }).trim_end());
        }
    }
    text
}

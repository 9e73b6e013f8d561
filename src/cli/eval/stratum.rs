//! `conejet eval --stratum`: the coefficients at one point of a stratum.

use std::fmt::Write;

use crate::cli::options::Format;
use crate::cli::progress::during;
use crate::geometry::{Strata, Stratum};
use crate::program::OffsetForm;
use crate::{Coefficients, ErrorKind, Measure, Result};

pub fn run(args: &super::Args, measure: &Measure) -> Result<()> {
    let (point, spec) = (&args.on_stratum, measure.spec());
    let stratum = point.stratum(measure.geometry(), only_stratum)?;
    let at = point.free_values(spec, &stratum)?;
    let (form, offset) = point.offset(spec, &stratum)?;
    let expansion = measure.expansion(&stratum.name, args.order.get())?;
    let coefficients = during("deriving", || match form {
        OffsetForm::Any => expansion.coefficients(&at, &offset),
        OffsetForm::Frame => expansion.coefficients_in_frame(&at, &offset),
        OffsetForm::Normal => expansion.coefficients_on_support(&at),
    })?;
    match args.format {
        Format::Json => args.output.json(&coefficients),
        Format::Text => args.output.text(&text(&coefficients)),
    }
}

fn only_stratum(strata: &Strata) -> Result<Stratum> {
    match &strata.iter().take(2).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        _ => Err(ErrorKind::Argument.error(
            "give --stratum for coefficients (`conejet info` lists the strata), or --y or --points for the fields",
        )),
    }
}

fn text(coefficients: &Coefficients) -> String {
    // Adding zero turns −0 into 0.
    let row =
        |values: &[f64]| values.iter().map(|value| format!(" {:>19.12e}", value + 0.0)).collect::<String>();
    let Coefficients { x, c, l, s, h, s_dot, frame, .. } = coefficients;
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

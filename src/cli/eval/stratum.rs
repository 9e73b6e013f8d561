//! `conejet eval --stratum`: the coefficients at one point of a stratum.

use itertools::Itertools;

use super::labelled;
use crate::cli::options::Format;
use crate::cli::progress::during;
use crate::geometry::{Strata, Stratum};
use crate::program::OffsetForm;
use crate::{Coefficients, ErrorKind, Measure, Result};

pub fn run(args: &super::Args, measure: &Measure) -> Result<()> {
    let (point, spec) = (&args.on_stratum, measure.spec());
    let (stratum, at) = point.site(measure.geometry(), only_stratum)?;
    let at = at.map_or_else(|| point.free_values(spec, &stratum), Ok)?;
    let (form, offset) = point.offset(spec, &stratum)?;
    let expansion = measure.expansion_on(stratum, args.order.get())?;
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
    let advice = "give --stratum or --x for coefficients (`conejet info` lists the strata), or --y or --points for the fields";
    strata.iter().exactly_one().map_err(|_| ErrorKind::Argument.error(advice))
}

fn text(Coefficients { x, c, l, s, h, s_dot, frame, .. }: &Coefficients) -> String {
    const WIDTH: usize = 8;
    let mut text = labelled("x", WIDTH, [x]);
    for (name, vectors) in [("S", &frame.along), ("C", &frame.across), ("N", &frame.normal)] {
        text += &labelled(&format!("frame {name}"), WIDTH, vectors);
    }
    for n in 0..c.len() {
        text += "\n";
        text += &labelled(&format!("C_{n}"), WIDTH, [[c[n]]]);
        text += &labelled(&format!("L_{n}"), WIDTH, [[l[n]]]);
        text += &labelled(&format!("S_{n}"), WIDTH, [&s[n]]);
        text += &labelled(&format!("H_{n}"), WIDTH, &h[n]);
        text += &labelled(&format!("Sdot_{n}"), WIDTH, [&s_dot[n]]);
    }
    text
}

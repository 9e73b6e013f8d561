//! `conejet eval --y` and `--points`: the true fields at any point and any σ.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Map, Value};

use super::labelled;
use crate::cli::options::{Format, Numbers, not_negative, positive};
use crate::cli::points::{Batch, Encoding, Reader, Writer};
use crate::geometry::rounded;
use crate::runtime::error::QUERY_RANGE;
use crate::spec::suggest;
use crate::{Blurred, Cause, ErrorKind, Fields, Measure, Method, Options, Points, Quantity, Result};

#[derive(clap::Args, Default, PartialEq)]
#[group(id = "anywhere", conflicts_with = "on_stratum")]
#[command(next_help_heading = "Fields at any point")]
pub struct Args {
    /// The point, as a vector of R^d
    #[arg(long, value_name = "Y", allow_hyphen_values = true, conflicts_with = "points")]
    y: Option<Numbers>,
    /// A CSV or .npy file with the columns y1..yd, then perhaps sigma and alpha; - is CSV on standard input
    #[arg(long, value_name = "FILE")]
    points: Option<PathBuf>,
    /// The width of the noise
    #[arg(long, value_name = "S", value_parser = positive, allow_hyphen_values = true)]
    sigma: Option<f64>,
    /// Evaluate the law of y = alpha X + sigma Z [default: 1]
    #[arg(long, value_name = "A", value_parser = not_negative, allow_hyphen_values = true)]
    alpha: Option<f64>,
    /// How to compute [default: auto]
    #[arg(long, value_parser = PossibleValuesParser::new(Method::ALL.map(Method::name)).map(method))]
    method: Option<Method>,
    /// The largest relative error that counts as converged [default: 1e-6]
    #[arg(long, value_name = "T", value_parser = positive, allow_hyphen_values = true)]
    tolerance: Option<f64>,
    /// Among log_density, score, hessian, score_dot, denoiser, covariance, velocity, eigenvalues [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = quantity)]
    fields: Vec<Quantity>,
}

fn method(name: String) -> Method {
    Method::ALL.into_iter().find(|method| method.name() == name).unwrap_or_default()
}

/// A field by its name, or by the letter that `expand --fields` has for it.
fn quantity(name: &str) -> Result<Quantity> {
    let mut names =
        Quantity::ALL.iter().copied().chain(Quantity::ALL.iter().map(|x| x.0).zip(["L", "S", "H", "Sdot"]));
    let found = names.find(|&(_, known)| known == name.trim()).map(|(quantity, _)| quantity);
    found.ok_or_else(|| {
        ErrorKind::Argument
            .error(format!("there is no such field{}", suggest(name, Quantity::ALL.map(|x| x.1))))
    })
}

/// A measure with what is asked of it.
struct Job {
    blurred: Blurred,
    options: Options,
    quantities: Vec<Quantity>,
    ambient: usize,
}

pub fn run(args: &super::Args, measure: &Measure) -> Result<()> {
    let (own, defaults) = (&args.anywhere, Options::default());
    let chosen = |quantity: &Quantity| own.fields.is_empty() || own.fields.contains(quantity);
    let job = Job {
        blurred: measure.blurred(args.order.order)?,
        options: Options {
            tolerance: own.tolerance.unwrap_or(defaults.tolerance),
            method: own.method.unwrap_or_default(),
            ..defaults
        },
        quantities: Quantity::ALL.map(|(quantity, _)| quantity).into_iter().filter(chosen).collect(),
        ambient: measure.spec().ambient(),
    };
    match measure.total_mass()? {
        Some(mass) if (mass - 1.0).abs() < 1e-7 => {}
        Some(mass) => {
            eprintln!("note: the total mass is {}, not 1, and log_density is not normalised", rounded(mass))
        }
        None => eprintln!("note: the total mass is infinite or unknown, and log_density is not normalised"),
    }
    match (&own.y, &own.points) {
        (Some(Numbers(y)), _) => job.point(args, y),
        (_, Some(path)) => job.file(args, path),
        _ => Err(ErrorKind::Argument.error("give a point with --y, or a file of them with --points")),
    }
}

impl Job {
    fn point(&self, args: &super::Args, y: &[f64]) -> Result<()> {
        if y.len() != self.ambient {
            let cause = format!("--y takes {} numbers for this spec, not {}", self.ambient, y.len());
            return Err(ErrorKind::Argument.error(cause));
        }
        let sigma = args.anywhere.sigma.ok_or_else(|| ErrorKind::Argument.error("--y needs --sigma"))?;
        let points = Points { y, sigma: &[sigma], alpha: &[args.anywhere.alpha.unwrap_or(1.0)] };
        let all = self.blurred.evaluate(points, self.options);
        let fields = &all.map_err(|_| ErrorKind::Argument.error(QUERY_RANGE))?[0];
        match args.format {
            Format::Json => args.output.json(&self.json(fields))?,
            Format::Text => args.output.text(&self.text(fields))?,
        }
        let Fields { cause, error_estimate, .. } = *fields;
        cause.map_or(Ok(()), |cause| {
            Err(ErrorKind::Inaccurate.error(format!(
                "the error estimate {error_estimate:.1e} is above the tolerance {:e}: {cause}",
                self.options.tolerance
            )))
        })
    }

    fn json(&self, fields: &Fields) -> Value {
        let entry = |&quantity: &Quantity| {
            let values = entries(quantity, fields);
            let value = match quantity.rank() {
                0 => values[0].into(),
                1 => values.into(),
                _ => values.chunks(self.ambient).collect(),
            };
            (quantity.name().to_owned(), value)
        };
        let mut object: Map<_, _> = self.quantities.iter().map(entry).collect();
        object.insert("method".into(), fields.method.name().into());
        // JSON has no infinity, and readers compare this with a tolerance.
        object.insert("error_estimate".into(), fields.error_estimate.min(f64::MAX).into());
        object.insert("converged".into(), fields.converged.into());
        object.extend(fields.cause.map(|cause| ("cause".into(), cause.to_string().into())));
        object.into()
    }

    fn text(&self, fields: &Fields) -> String {
        let mut text = String::new();
        for &quantity in &self.quantities {
            text += &labelled(quantity.name(), 14, entries(quantity, fields).chunks(self.ambient));
        }
        text += &format!("{:16}{}\n", "method", fields.method.name());
        text += &format!("{:16}{:.1e}\n", "error_estimate", fields.error_estimate);
        text += &format!("{:16}{}\n", "converged", fields.converged);
        text.extend(fields.cause.map(|cause| format!("{:16}{cause}\n", "cause")));
        text
    }

    fn columns(&self) -> Vec<String> {
        let d = self.ambient;
        let names = |&quantity: &Quantity| {
            (0..d.pow(quantity.rank())).map(move |entry| match quantity.rank() {
                0 => quantity.name().into(),
                1 => format!("{}{}", quantity.name(), entry + 1),
                _ => format!("{}{}_{}", quantity.name(), entry / d + 1, entry % d + 1),
            })
        };
        let last = ["error_estimate", "converged"].map(String::from);
        self.quantities.iter().flat_map(names).chain(last).collect()
    }

    /// A block's rows, encoded on the thread that computed them, and why each point missed, if it did.
    fn encode(&self, block: &[Fields], encoding: Encoding) -> (Vec<u8>, Vec<Option<Cause>>) {
        let misses = block.iter().map(|fields| fields.cause).collect();
        if let Encoding::Json(_) = encoding {
            return (Encoding::json(block.iter().map(|fields| self.json(fields))), misses);
        }
        let mut values = Vec::new();
        for fields in block {
            self.quantities.iter().for_each(|quantity| quantity.append(fields, &mut values));
            values.extend([fields.error_estimate, f64::from(fields.converged)]);
        }
        (encoding.rows(&values), misses)
    }

    fn file(&self, args: &super::Args, path: &Path) -> Result<()> {
        let mut reader =
            Reader::open(path, self.ambient, [args.anywhere.sigma, args.anywhere.alpha], args.layout)?;
        let (mut count, mut missed, mut first) = (0, 0, None);
        args.output.stream(|out| {
            let mut writer = Writer::new(out, args.output.output.as_deref(), args.format, self.columns())?;
            let encoding = writer.encoding;
            while let Some(Batch { y, sigma, alpha, places }) = reader.next_batch(self.batch_size())? {
                let points = Points { y: &y, sigma: &sigma, alpha: &alpha };
                let blocks =
                    self.blurred.map_blocks(points, self.options, |block| self.encode(&block, encoding));
                let mut places = places.iter();
                for (bytes, misses) in blocks? {
                    writer.write(misses.len(), &bytes)?;
                    count += misses.len();
                    for (cause, &place) in misses.iter().zip(places.by_ref()) {
                        let Some(cause) = cause else { continue };
                        missed += 1;
                        first.get_or_insert_with(|| format!("{}: {cause}", reader.describe(place)));
                    }
                }
            }
            writer.finish()
        })?;
        first.map_or(Ok(()), |first| {
            Err(ErrorKind::Inaccurate.error(format!(
                "{missed} of {count} points missed the tolerance {:e}, and have converged = 0. The first is at {first}",
                self.options.tolerance
            )))
        })
    }

    /// Enough points to keep every core busy, in a few tens of megabytes.
    fn batch_size(&self) -> usize {
        (200_000 / self.ambient.pow(2)).clamp(16, 1 << 15)
    }
}

fn entries(quantity: Quantity, fields: &Fields) -> Vec<f64> {
    let mut values = Vec::new();
    quantity.append(fields, &mut values);
    // Adding zero turns −0 into 0.
    values.into_iter().map(|value| value + 0.0).collect()
}

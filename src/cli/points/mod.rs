//! Files of points, as CSV or in NumPy's format. Both are read and written in constant memory.

mod columns;
mod delimited;
mod layout;
mod npy;
mod writer;

pub use layout::LayoutArgs;
pub use writer::{Encoding, Writer};

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use self::delimited::Delimited;
use crate::runtime::error::QUERY_RANGE;
use crate::runtime::field::Points;
use crate::tables::npy::MAGIC;
use crate::{Error, ErrorKind, Result};

/// The columns that may follow those of y.
const NOISE: [&str; 2] = ["sigma", "alpha"];

/// Consecutive points, each with its line or row.
#[derive(Default)]
pub struct Batch {
    pub y: Vec<f64>,
    pub sigma: Vec<f64>,
    pub alpha: Vec<f64>,
    pub places: Vec<u64>,
}

/// A table of numbers. Faults are given without the file's name and the place.
trait Table {
    /// Writes y and then σ and α, where the file has them. Returns false at the end.
    fn read(&mut self, row: &mut [f64]) -> std::result::Result<bool, String>;

    /// Whether the file has a column for this entry of a row.
    fn fills(&self, entry: usize) -> bool;

    /// The last line or row that was read, counted from 1.
    fn place(&self) -> u64;
}

pub struct Reader {
    table: Box<dyn Table>,
    name: String,
    unit: &'static str,
    /// y, σ and α. The last two stay as the options gave them unless the file has them.
    row: Vec<f64>,
}

impl Reader {
    /// Opens a file of points of R^`d`. `options` are the values of --sigma and --alpha.
    pub fn open(path: &Path, d: usize, options: [Option<f64>; 2], layout: LayoutArgs) -> Result<Self> {
        let is_standard_input = path.as_os_str() == "-";
        let name = if is_standard_input { "standard input".into() } else { path.display().to_string() };
        let unreadable = |error: io::Error| ErrorKind::File.error(format!("cannot read {name}: {error}"));
        let source: Box<dyn Read> = if is_standard_input {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path).map_err(unreadable)?)
        };
        let mut source = BufReader::with_capacity(1 << 16, source);
        let is_npy = source.fill_buf().map_err(unreadable)?.starts_with(MAGIC);
        let table = if is_npy { npy::open(path, d) } else { Delimited::open(source, d, layout) };
        let table = table.map_err(|cause| ErrorKind::File.error(format!("{name}: {cause}")))?;
        for (i, column) in NOISE.iter().enumerate() {
            if table.fills(d + i) && options[i].is_some() {
                let mut cause = format!("{name} has a column for {column}, so leave out --{column}");
                if d == 1 && !is_npy {
                    cause += ", or give --decimal comma if its commas mark decimals";
                }
                return Err(ErrorKind::File.error(cause));
            }
        }
        if !table.fills(d) && options[0].is_none() {
            return Err(ErrorKind::File.error(format!("{name} has no column for sigma, so give --sigma")));
        }
        let row = [vec![0.0; d], options.map(|option| option.unwrap_or(1.0)).into()].concat();
        Ok(Self { table, name, unit: if is_npy { "row" } else { "line" }, row })
    }

    /// A place in the file, for a message.
    pub fn describe(&self, place: u64) -> String {
        format!("{}, {} {place}", self.name, self.unit)
    }

    /// Up to `limit` more points, or `None` at the end.
    pub fn next_batch(&mut self, limit: usize) -> Result<Option<Batch>> {
        let (mut batch, d) = (Batch::default(), self.row.len() - 2);
        while batch.places.len() < limit
            && self.table.read(&mut self.row).map_err(|cause| self.fault(&cause))?
        {
            let (y, noise) = self.row.split_at(d);
            let point = Points { y, sigma: &noise[..1], alpha: &noise[1..] };
            point.count(d).map_err(|_| self.fault(QUERY_RANGE))?;
            batch.y.extend(y);
            batch.sigma.push(noise[0]);
            batch.alpha.push(noise[1]);
            batch.places.push(self.table.place());
        }
        Ok((!batch.places.is_empty()).then_some(batch))
    }

    fn fault(&self, cause: &str) -> Error {
        ErrorKind::File.error(format!("{}: {cause}", self.describe(self.table.place())))
    }
}

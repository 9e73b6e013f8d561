//! Tables of numbers, written as CSV, JSON or `.npy`.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use npyz::{AutoSerialize, WriteOptions, WriterBuilder};

use crate::Result;
use crate::cli::options::Format;

/// How rows become bytes. Threads use it on their own rows, as that takes as long as computing them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Csv(usize),
    Json(usize),
    Npy,
}

impl Encoding {
    /// The bytes of consecutive rows.
    pub fn rows(self, values: &[f64]) -> Vec<u8> {
        match self {
            Self::Npy => values.iter().flat_map(|value| value.to_ne_bytes()).collect(),
            Self::Json(columns) => Self::json(values.chunks(columns).map(Into::into)),
            Self::Csv(columns) => {
                let (mut bytes, mut digits) = (Vec::with_capacity(20 * values.len()), ryu::Buffer::new());
                for (index, value) in values.iter().enumerate() {
                    let text = digits.format(value + 0.0);
                    bytes.extend(text.strip_suffix(".0").unwrap_or(text).as_bytes());
                    bytes.push(if (index + 1) % columns == 0 { b'\n' } else { b',' });
                }
                bytes
            }
        }
    }

    /// The bytes of consecutive entries of a JSON array.
    pub fn json(rows: impl Iterator<Item = serde_json::Value>) -> Vec<u8> {
        rows.flat_map(|row| format!(",\n{row}").into_bytes()).collect()
    }
}

pub struct Writer<'a> {
    out: &'a mut dyn Write,
    pub encoding: Encoding,
    /// An `.npy` file starts with its number of rows, so they wait here until that is known.
    spool: Option<File>,
    shape: [u64; 2],
}

impl<'a> Writer<'a> {
    /// Starts a table, in NumPy's format if `path` ends in `.npy`.
    pub fn new(
        out: &'a mut dyn Write,
        path: Option<&Path>,
        format: Format,
        columns: Vec<String>,
    ) -> Result<Self> {
        let is_npy = path.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("npy"));
        let (encoding, start) = match format {
            _ if is_npy => (Encoding::Npy, String::new()),
            Format::Json => (Encoding::Json(columns.len()), "[".into()),
            Format::Text => (Encoding::Csv(columns.len()), columns.join(",") + "\n"),
        };
        out.write_all(start.as_bytes())?;
        let spool = is_npy.then(tempfile::tempfile).transpose()?;
        Ok(Self { out, encoding, spool, shape: [0, columns.len() as u64] })
    }

    /// Appends `count` encoded rows.
    pub fn write(&mut self, count: usize, bytes: &[u8]) -> io::Result<()> {
        let has_stray_comma = matches!(self.encoding, Encoding::Json(_)) && self.shape[0] == 0;
        self.shape[0] += count as u64;
        match &mut self.spool {
            Some(spool) => spool.write_all(bytes),
            None => self.out.write_all(&bytes[usize::from(has_stray_comma)..]),
        }
    }

    pub fn finish(self) -> Result<()> {
        if let Some(mut spool) = self.spool {
            let header = WriteOptions::new_header_only().dtype(f64::default_dtype()).shape(&self.shape);
            let out = header.writer(self.out).write_header_only()?;
            spool.rewind()?;
            io::copy(&mut spool, out)?;
        } else if matches!(self.encoding, Encoding::Json(_)) {
            self.out.write_all(b"\n]\n")?;
        }
        Ok(())
    }
}

//! Points as text, separated by commas, semicolons, tabs or spaces, with or without a header.

use std::io::{BufRead, Read};

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::{NOISE, Table, unnamed_noise};
use crate::spec::suggest;

pub struct Delimited {
    reader: csv::Reader<Box<dyn Read>>,
    record: StringRecord,
    separator: u8,
    /// For each column, its place in a row. One with no name, such as an index, has none.
    targets: Vec<Option<usize>>,
    /// Whether `record` is a row that has not been returned yet.
    is_pending: bool,
    d: usize,
}

/// The separator of the first line that starts with a number.
fn separator(start: &[u8]) -> u8 {
    let text = String::from_utf8_lossy(start);
    let is_row = |line: &&str| {
        line.trim_start_matches(['\u{feff}', ' ', '"', '-', '+', '.'])
            .starts_with(|c: char| c.is_ascii_digit())
    };
    let line = text.split(['\n', '\r']).find(is_row).unwrap_or(&text);
    b";\t, ".iter().copied().find(|&separator| line.trim().contains(char::from(separator))).unwrap_or(b',')
}

fn shown(field: &str) -> String {
    field.chars().take(40).flat_map(char::escape_debug).collect()
}

impl Delimited {
    pub fn open(mut source: impl BufRead + 'static, d: usize) -> Result<Box<dyn Table>, String> {
        let start = source.fill_buf().map_err(|error| error.to_string())?;
        let line_end: &[u8] = if start.contains(&b'\r') && !start.contains(&b'\n') { b"\r" } else { b"\n" };
        let separator = separator(start);
        // With an end to the last line too, the reader is always one line past its record.
        let source: Box<dyn Read> = Box::new(source.chain(line_end));
        let mut builder = ReaderBuilder::new();
        builder
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .terminator(Terminator::Any(line_end[0]));
        let reader = builder.from_reader(source);
        let mut table =
            Self { reader, record: StringRecord::new(), separator, targets: vec![], is_pending: false, d };
        match table.find_columns() {
            Ok(true) => Ok(Box::new(table)),
            Ok(false) => Err("there are no points and no header".into()),
            Err(cause) => Err(format!("line {}: {cause}", table.place())),
        }
    }

    fn fields(&self) -> impl Iterator<Item = &str> {
        self.record.iter().map(str::trim).filter(|field| self.separator != b' ' || !field.is_empty())
    }

    fn is_comment(&self) -> bool {
        self.fields().next().is_some_and(|field| field.starts_with('#'))
    }

    /// Moves to the next line that is not blank.
    fn advance(&mut self) -> Result<bool, String> {
        let fault = |error: csv::Error| match error.kind() {
            csv::ErrorKind::Utf8 { .. } => "this is not UTF-8 text; save the file as CSV in UTF-8".into(),
            _ => error.to_string(),
        };
        while self.reader.read_record(&mut self.record).map_err(fault)? {
            if self.fields().any(|field| !field.is_empty()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads up to the header, or the first row if there is none. NumPy writes a header as a comment.
    fn find_columns(&mut self) -> Result<bool, String> {
        while self.advance()? {
            let names = self.fields().filter(|&field| field != "#");
            let names: Vec<_> =
                names.map(|name| name.trim_start_matches(['#', ' ']).to_lowercase()).collect();
            if self.is_comment() && !names.iter().any(|name| name == "y1") {
                continue;
            }
            if !self.is_comment() && names[0].replace(',', ".").parse::<f64>().is_ok() {
                let count = names.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
                unnamed_noise(count, self.d)?;
                (self.targets, self.is_pending) = ((0..count).map(Some).collect(), true);
            } else {
                self.targets = header_targets(&names, self.d)?;
            }
            return Ok(true);
        }
        Ok(false)
    }
}

/// A column of labels is passed over with a note. One that looks like a misspelling, or a further y, is refused.
fn header_targets(names: &[String], d: usize) -> Result<Vec<Option<usize>>, String> {
    let known: Vec<_> = (1..=d).map(|i| format!("y{i}")).chain(NOISE.map(String::from)).collect();
    let expected = format!(
        "the columns are {}, then perhaps sigma and alpha",
        if d == 1 { "y1".into() } else { format!("y1..y{d}") }
    );
    let mut targets = Vec::new();
    for name in names {
        let target = known.iter().position(|known| known == name);
        let is_coordinate = name.strip_prefix('y').is_some_and(|index| index.parse::<usize>().is_ok());
        let is_like = |noise: &&str| name.contains(noise) || strsim::damerau_levenshtein(name, noise) <= 2;
        let is_noise = NOISE.iter().any(is_like) || name.contains(['σ', 'α']);
        let is_label = names.contains(&known[0]) && !is_coordinate && !is_noise;
        if target.is_none() && !name.is_empty() && is_label {
            eprintln!("note: the column `{}` is not used", shown(name));
        } else if target.is_none() && !name.is_empty() {
            return Err(format!(
                "`{}` is neither a number nor a column{}\nnote: {expected}. A title or a remark has to start with #",
                shown(name),
                suggest(name, &known)
            ));
        }
        if target.is_some() && targets.contains(&target) {
            return Err(format!("the column {name} appears twice"));
        }
        targets.push(target);
    }
    match (0..d).find(|&i| !targets.contains(&Some(i))) {
        Some(missing) => Err(format!("the column {} is missing: {expected}", known[missing])),
        None => Ok(targets),
    }
}

impl Table for Delimited {
    fn read(&mut self, row: &mut [f64]) -> Result<bool, String> {
        // Comments end at the header: further down, `#N/A` is a spreadsheet's missing number.
        if !std::mem::take(&mut self.is_pending) && !self.advance()? {
            return Ok(false);
        }
        let mut fields = self.fields();
        for (column, target) in self.targets.iter().enumerate() {
            let (field, Some(target)) = (fields.next().unwrap_or_default(), *target) else { continue };
            row[target] = field.parse().map_err(|_| match field {
                "" => format!("column {} has no value", column + 1),
                _ if field.contains(',') => {
                    format!("`{}` is not a number; write decimals with a point", shown(field))
                }
                _ => format!("`{}` is not a number", shown(field)),
            })?;
        }
        match fields.find(|field| !field.is_empty()) {
            Some(extra) => {
                Err(format!("`{}` is past the last of the {} columns", shown(extra), self.targets.len()))
            }
            None => Ok(true),
        }
    }

    fn has_noise(&self) -> [bool; 2] {
        [self.d, self.d + 1].map(|target| self.targets.contains(&Some(target)))
    }

    fn place(&self) -> u64 {
        let position = self.reader.position();
        position.record().max(position.line() - 1)
    }
}

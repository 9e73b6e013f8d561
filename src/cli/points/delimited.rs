//! Points as text. After the header, every line that holds anything is a point or is refused.

use std::io::{self, Read};

use super::Table;
use super::columns::Targets;
use super::layout::{Layout, LayoutArgs};
use crate::tables::line::{Decimal, number};
use crate::tables::lines::{NOT_TEXT, Splitter, is_number, lines, shown};

/// The layout is judged from this many lines.
const HEAD_LINES: usize = 200;

/// The most lines that a quoted label may span.
const LABEL_LINES: usize = 100;

pub struct Delimited {
    /// The lines that were read to find the layout, and then the rest.
    lines: Box<dyn Iterator<Item = io::Result<String>>>,
    splitter: Splitter,
    targets: Targets,
    /// The mark of the numbers so far, to which the others must keep.
    decimal: Option<Decimal>,
    /// The number of the last line that was read, and of that which a message is about.
    lines_read: u64,
    place: u64,
    has_rows: bool,
    d: usize,
}

impl Delimited {
    pub fn open(
        source: impl Read + 'static,
        d: usize,
        options: LayoutArgs,
    ) -> Result<Box<dyn Table>, String> {
        let mut rest = lines(source);
        let head: io::Result<Vec<String>> = rest.by_ref().take(HEAD_LINES).collect();
        let head = head.map_err(|error| error.to_string())?;
        if head.iter().any(|line| line.contains('\0')) {
            return Err(NOT_TEXT.into());
        }
        let Layout { separator, decimal, preamble, targets } = Layout::of(&head, d, options)?;
        Ok(Box::new(Self {
            lines: Box::new(head.into_iter().skip(preamble).map(Ok).chain(rest)),
            splitter: Splitter::new(separator),
            targets,
            decimal,
            lines_read: preamble as u64,
            place: preamble as u64,
            has_rows: false,
            d,
        }))
    }

    fn next_line(&mut self) -> Result<Option<String>, String> {
        self.lines_read += 1;
        self.lines.next().transpose().map_err(|error| error.to_string())
    }

    /// Splits the next record, which is one line unless a quoted label runs on. False at the end.
    fn next_record(&mut self) -> Result<bool, String> {
        let Some(mut record) = self.next_line()? else { return Ok(false) };
        self.place = self.lines_read;
        for _ in 0..LABEL_LINES {
            if self.splitter.split(&record) {
                return Ok(true);
            }
            // A stray quote must not swallow the rows below it.
            let next = self.next_line()?.filter(|line| !self.splitter.is_row(&line.replace('"', ""), self.d));
            let Some(line) = next else { break };
            record += &format!(" {line}");
        }
        Err("a quote opens here and does not close before the next row".into())
    }

    /// Moves to the next record that holds anything. False at the end.
    fn advance(&mut self) -> Result<bool, String> {
        let mut first_empty = None;
        while self.next_record()? {
            if self.splitter.fields().any(|field| !field.is_empty()) {
                let Some(place) = first_empty else { return Ok(true) };
                self.place = place;
                return Err("this row is empty; fill it in or delete it, as each result is matched to its point by position".into());
            }
            // With one column, a blank line is how a spreadsheet writes an empty cell.
            if self.splitter.fields().next().is_some() || (self.targets.len() == 1 && self.has_rows) {
                first_empty.get_or_insert(self.place);
            }
        }
        if let Some(place) = first_empty.filter(|_| self.targets.len() > 1) {
            eprintln!("note: the rows from line {place} on are empty, and are not points");
        }
        Ok(false)
    }
}

impl Table for Delimited {
    fn read(&mut self, row: &mut [f64]) -> Result<bool, String> {
        // Comments end at the first row: further down, `#N/A` is a spreadsheet's missing number.
        if !self.advance()? {
            return Ok(false);
        }
        self.has_rows = true;
        let mut fields = self.splitter.fields();
        for (column, target) in self.targets.iter().enumerate() {
            match (fields.next().unwrap_or_default(), *target) {
                (_, None) => {}
                ("", _) => return Err(format!("column {} has no value", column + 1)),
                (field, Some(target)) => row[target] = number(field, &mut self.decimal)?,
            }
        }
        let Some(extra) = fields.find(|field| !field.is_empty()) else { return Ok(true) };
        let may_be_decimals = self.splitter.separator == b',' && self.decimal.is_none() && is_number(extra);
        let advice = if may_be_decimals { "; if commas mark decimals, give --decimal comma" } else { "" };
        Err(format!("`{}` is past the last of the {} columns{advice}", shown(extra), self.targets.len()))
    }

    fn fills(&self, entry: usize) -> bool {
        self.targets.contains(&Some(entry))
    }

    fn place(&self) -> u64 {
        self.place
    }
}

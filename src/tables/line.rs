//! What a line of a table holds: numbers, names, or a comment.

use clap::ValueEnum;

use super::lines::{Splitter, is_number, shown};

/// In order of preference: a file with semicolons may well have commas too.
pub const SEPARATORS: [u8; 5] = *b";\t|, ";

/// How R, pandas, SQL and spreadsheets write a missing number, in lower case.
const MISSING: [&str; 9] = ["na", "n/a", "#n/a", "#nv", "<na>", "null", "none", "-", "?"];

/// This many rows that count up from 0 or 1 in the first column may be numbered by it.
const INDEX_ROWS: usize = 3;

/// What programs call the column that numbers the rows.
pub const INDEX_NAMES: [&str; 7] = ["", "unnamed: 0", "index", "id", "row", "rownames", "#"];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Decimal {
    Point,
    Comma,
}

/// A line, cut into fields.
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
    /// In lower case, and without the mark of a comment.
    pub fields: Vec<String>,
    pub is_comment: bool,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, text: &'a str, splitter: &mut Splitter) -> Self {
        let (text, is_comment) = match text.trim_start().strip_prefix(['#', '%']) {
            Some(rest) if !is_spreadsheet_error(rest) => (rest, true),
            _ => (text, false),
        };
        Self { number, text, fields: splitter.owned_fields(&text.to_lowercase()), is_comment }
    }

    pub fn has(&self, name: &str) -> bool {
        self.fields.iter().any(|field| field == name)
    }

    /// Whether this is meant as a row, if perhaps a faulty one.
    pub fn has_values(&self) -> bool {
        !self.is_comment && self.fields.iter().any(|field| is_value(field))
    }

    pub fn is_all_numbers(&self) -> bool {
        !self.is_comment && self.fields.iter().all(|field| is_number(field))
    }

    /// Whether the fields from `first` on are 0, 1, 2.., as pandas calls columns without names.
    pub fn counts_from(&self, first: usize) -> bool {
        self.fields.iter().skip(first).enumerate().all(|(i, field)| *field == i.to_string())
    }

    pub fn fault(&self, cause: &str) -> String {
        format!("line {}: {cause}", self.number)
    }
}

/// Whether `field`, in lower case, is meant as a number, if perhaps a faulty or a missing one.
pub fn is_value(field: &str) -> bool {
    is_number(field)
        || MISSING.contains(&field)
        || field.strip_prefix('#').is_some_and(is_spreadsheet_error)
        || looks_numeric(field)
}

/// Whether `rest`, after a `#`, is such as `N/A` or `DIV/0!`.
fn is_spreadsheet_error(rest: &str) -> bool {
    let word = rest.split(SEPARATORS.map(char::from)).next().unwrap_or_default().to_lowercase();
    ["n/a", "nv", "name?"].contains(&word.as_str()) || word.ends_with('!')
}

/// Whether `field` is a number with a slip, a unit or another sign, such as `0.9.1`, `5%` or `−1`.
fn looks_numeric(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit()) && !field.contains(char::is_alphabetic)
}

/// The value of a field, whose decimal mark must be `decimal`, and becomes it if there was none.
pub fn number(field: &str, decimal: &mut Option<Decimal>) -> Result<f64, String> {
    let (mark, value) = match field.contains(',') {
        true => (Some(Decimal::Comma), field.replace(',', ".").parse()),
        false => (field.contains('.').then_some(Decimal::Point), field.parse()),
    };
    let value = value.map_err(|_| format!("`{}` is not a number", shown(field)))?;
    match mark {
        Some(mark) if *decimal.get_or_insert(mark) != mark => Err(format!(
            "`{}` has another decimal mark than the file; keep to one, with no separator of thousands",
            shown(field)
        )),
        _ => Ok(value),
    }
}

/// A column's name without its number.
pub fn stem(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

/// Whether the fields of a column may be the numbers of its rows.
pub fn counts_rows<'a>(column: impl Iterator<Item = &'a str>) -> bool {
    let column: Vec<&str> = column.collect();
    let counts_from = |first: usize| column.iter().zip(first..).all(|(field, i)| *field == i.to_string());
    column.len() >= INDEX_ROWS && (counts_from(0) || counts_from(1))
}

/// The first number with a comma and its row, if every such comma could separate thousands.
pub fn doubtful_thousands<'a>(rows: &'a [Line]) -> Option<(&'a Line<'a>, &'a String)> {
    let is_grouped = |field: &str| {
        let (whole, rest) = field.trim_start_matches(['-', '+']).split_once(',').unwrap_or_default();
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    };
    let fields = rows.iter().flat_map(|row| row.fields.iter().map(move |field| (row, field)));
    let with_comma: Vec<_> = fields.filter(|(_, field)| field.contains(',') && is_number(field)).collect();
    let is_doubtful = with_comma.iter().all(|(_, field)| is_grouped(field));
    with_comma.first().copied().filter(|_| is_doubtful)
}

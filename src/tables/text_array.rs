//! A vector or a matrix as text. Whatever is not taken as an entry is named, and what is in doubt is refused.

use std::io;

use super::array::check_size;
use super::line::{self, Decimal, INDEX_NAMES, Line, SEPARATORS, counts_rows, is_value, number, stem};
use super::lines::{NOT_TEXT, Splitter, is_number, lines, shown};
use crate::spec::Table;
use crate::spec::limits::MAX_ARRAY_ENTRIES;

/// A longer file is not looked at.
const MAX_LINES: usize = 2 * MAX_ARRAY_ENTRIES;
/// The most lines that get a remark each.
const MAX_REMARKS: usize = 20;
const IF_DECIMAL_COMMAS: &str = "; if its commas mark decimals, add the first line `sep=;`";

pub struct TextArray {
    /// One row or one column is a vector.
    pub table: Table,
    /// A remark on each part of the file that gave no entry.
    pub passed_over: Vec<String>,
    /// What to add to a complaint about the shape.
    pub advice: &'static str,
}

pub fn read(bytes: &[u8]) -> Result<TextArray, String> {
    let text: io::Result<Vec<String>> = lines(bytes).take(MAX_LINES + 1).collect();
    let text = text.map_err(|error| error.to_string())?;
    if text.len() > MAX_LINES {
        return Err(format!("this file has too many lines for the limit of {MAX_ARRAY_ENTRIES} entries"));
    }
    if text.iter().any(|line| line.contains('\0')) {
        return Err(NOT_TEXT.into());
    }
    let declared = text.first().and_then(|first| declared_separator(first));
    let separator = declared.unwrap_or_else(|| likeliest_separator(&text));
    let mut splitter = Splitter::new(separator);
    let lines = text.iter().enumerate().map(|(i, text)| Line::new(i + 1, text, &mut splitter));
    let lines: Vec<Line> = lines.skip(usize::from(declared.is_some())).collect();

    let is_row = |line: &Line| line.has_values() && !is_header_of_pandas(line);
    let start = lines.iter().position(is_row).ok_or("there is no row of numbers")?;
    let end = lines.iter().rposition(|line| !line.fields.is_empty()).map_or(start, |last| last + 1);
    let (above, body, below) = (&lines[..start], &lines[start..end], &lines[end..]);
    let rows: Vec<&Line> = body.iter().filter(|line| !is_blank(line)).collect();
    let last_above = above.iter().rfind(|line| !line.fields.is_empty() && !line.is_comment);
    let grid = Grid::new(rows, last_above, &mut splitter);
    if grid.width == 1
        && let Some(gap) = body.iter().find(|line| is_blank(line))
    {
        return Err(gap.fault("this row is empty; fill it in or delete it"));
    }
    let labels = grid.has_labels()?;
    grid.refuse_numbered_columns()?;
    if separator != b';'
        && let Some((row, field)) = line::doubtful_thousands(body)
    {
        return Err(row.fault(&format!(
            "the comma in `{}` may mark decimals or thousands; write a point or nothing",
            shown(field)
        )));
    }
    let advice = if separator == b',' && grid.may_be_decimals() { IF_DECIMAL_COMMAS } else { "" };
    let table = grid.table(usize::from(labels), advice)?;

    let skipped = above.iter().chain(below).filter(|line| !line.is_comment && !is_blank(line));
    let mut passed_over: Vec<String> = skipped
        .take(MAX_REMARKS)
        .map(|line| format!("line {} is no row of numbers: `{}`", line.number, shown(line.text)))
        .collect();
    if labels {
        passed_over.push("the first column is taken as the rows' names".into());
    }
    Ok(TextArray { table, passed_over, advice })
}

fn is_blank(line: &Line) -> bool {
    !line.is_comment && line.text.trim_matches(' ').is_empty()
}

/// The separator that a first line such as `sep=;` names, as it does for Excel.
fn declared_separator(first: &str) -> Option<u8> {
    SEPARATORS
        .into_iter()
        .find(|&separator| first.strip_prefix("sep=").is_some_and(|rest| rest.as_bytes() == [separator]))
}

/// The separator that makes rows of the most lines. In a row only the first field may be a name.
fn likeliest_separator(text: &[String]) -> u8 {
    let (mut best, mut most) = (b',', 0);
    for separator in SEPARATORS {
        let mut splitter = Splitter::new(separator);
        let is_row = |line: &&String| {
            let fields = splitter.owned_fields(line);
            let Some((first, rest)) = fields.split_first() else { return false };
            // A title has spaces too.
            let may_lead = separator != b' ' || is_number(first) || line.starts_with('"');
            let is_cut = !rest.is_empty() || line.trim_end_matches(' ').ends_with(char::from(separator));
            may_lead
                && is_cut
                && rest.iter().all(|field| is_number(field))
                && (!rest.is_empty() || is_number(first))
        };
        let votes = text.iter().filter(|line| line.contains(char::from(separator))).filter(is_row).count();
        if votes > most {
            (best, most) = (separator, votes);
        }
    }
    best
}

/// Whether this is `,0,1,2`: an index, and columns without names.
fn is_header_of_pandas(line: &Line) -> bool {
    line.fields.len() > 1 && INDEX_NAMES.contains(&line.fields[0].as_str()) && line.counts_from(1)
}

/// The rows of a file, with the names of their columns if it has them.
struct Grid<'a> {
    rows: Vec<&'a Line<'a>>,
    names: Option<Vec<String>>,
    width: usize,
}

impl<'a> Grid<'a> {
    /// `above` is the header if it has a name for each column, and otherwise a title.
    fn new(rows: Vec<&'a Line<'a>>, above: Option<&Line>, splitter: &mut Splitter) -> Self {
        let (first, mut names) = (rows[0], above.map(|line| line.fields.clone()));
        // R's `write.table` puts nothing above its quoted row names.
        if let Some(names) = &mut names
            && first.text.starts_with('"')
            && first.fields.len() == names.len() + 1
            && !first.text.ends_with('"')
        {
            names.insert(0, String::new());
        }
        // Empty cells at the end of a row count if their columns have names.
        splitter.split(first.text);
        let widths = first.fields.len()..=splitter.fields().count();
        let names = names.filter(|names| widths.contains(&names.len()));
        Self { width: names.as_ref().map_or(first.fields.len(), Vec::len), rows, names }
    }

    /// Whether the first column names or numbers the rows.
    fn has_labels(&self) -> Result<bool, String> {
        let first_fields = || self.rows.iter().map(|row| row.fields.first().map_or("", String::as_str));
        if self.width == 1 || first_fields().any(str::is_empty) {
            return Ok(false);
        }
        let is_index = self.names.as_ref().is_some_and(|names| INDEX_NAMES.contains(&names[0].as_str()));
        if is_index || !first_fields().any(is_value) {
            return Ok(true);
        }
        let is_like_the_next = self.names.as_ref().is_some_and(|names| stem(&names[0]) == stem(&names[1]));
        if !is_like_the_next && counts_rows(first_fields()) {
            return Err(self.rows[0].fault(
                "the first column may be entries, or the numbers of the rows; write its first number with \
                 a decimal mark if it is an entry, and delete the column if it is not",
            ));
        }
        Ok(false)
    }

    fn refuse_numbered_columns(&self) -> Result<(), String> {
        let first = self.rows[0];
        if self.names.is_some() || self.rows.len() == 1 || !first.counts_from(0) {
            return Ok(());
        }
        Err(first.fault(&format!(
            "`{}` may be a row, or the header that pandas writes; write its first number with a decimal mark \
             if it is a row, and delete the line if it is not",
            shown(first.text)
        )))
    }

    /// Whether each row could be one number with a decimal comma, and some row has a comma.
    fn may_be_decimals(&self) -> bool {
        self.rows.iter().all(|row| is_number(row.text) && !row.text.contains('.'))
            && self.rows.iter().any(|row| row.fields.len() == 2)
    }

    /// The entries, from the column `first` on.
    fn table(&self, first: usize, advice: &str) -> Result<Table, String> {
        let (columns, mut values, mut decimal) = (self.width - first, Vec::new(), None::<Decimal>);
        check_size(self.rows.len() as u64, columns as u64)?;
        for row in &self.rows {
            if row.is_comment {
                return Err(row.fault("a comment may stand only above the first row"));
            }
            if row.fields.len() != self.width {
                let (count, width) = (row.fields.len(), self.width);
                let model = if self.names.is_some() { "the header" } else { "the first row" };
                return Err(
                    row.fault(&format!("this row has {count} fields, but {model} has {width}{advice}"))
                );
            }
            for (column, field) in row.fields.iter().enumerate().skip(first) {
                let fault = |cause: String| format!("line {}, column {}: {cause}", row.number, column + 1);
                if field.is_empty() {
                    return Err(fault("there is no value".into()));
                }
                match number(field, &mut decimal).map_err(fault)? {
                    value if value.is_finite() => values.push(value),
                    _ => return Err(fault(format!("`{}` is not finite", shown(field)))),
                }
            }
        }
        Ok(Table { values, columns: (columns > 1 && self.rows.len() > 1).then_some(columns) })
    }
}

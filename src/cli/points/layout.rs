//! How a text file is laid out, to judge by its first lines: the separator, the title and the header.

use clap::ValueEnum;

use super::columns::{self, Targets};
use crate::tables::line::{Decimal, Line, SEPARATORS, counts_rows, doubtful_thousands};
use crate::tables::lines::{Splitter, is_number, shown};

/// What settles a file that can be read in two ways.
#[derive(clap::Args, Clone, Copy, Default)]
#[command(next_help_heading = "Files of points")]
pub struct LayoutArgs {
    /// Whether the first row of --points names the columns [default: tell from the file]
    #[arg(long, value_enum, requires = "points")]
    header: Option<Header>,
    /// The decimal mark of --points [default: tell from the file]
    #[arg(long, value_enum, requires = "points")]
    decimal: Option<Decimal>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Header {
    Yes,
    No,
}

pub struct Layout {
    pub separator: u8,
    /// The mark that the options give.
    pub decimal: Option<Decimal>,
    /// How many lines come before the first row.
    pub preamble: usize,
    pub targets: Targets,
}

impl Layout {
    /// The layout of a file of points of R^`d` that starts with `head`.
    pub fn of(head: &[String], d: usize, options: LayoutArgs) -> Result<Self, String> {
        let separator = separator(head, d, options.decimal);
        let mut splitter = Splitter::new(separator);
        let lines = head.iter().enumerate().map(|(i, text)| Line::new(i + 1, text, &mut splitter));
        let lines: Vec<Line> = lines.filter(|line| !line.fields.is_empty()).collect();

        let (header, start) = header_and_start(&lines, d, options.header)?;
        let rows = &lines[start..];
        let (targets, preamble) = match (header.map(|header| &lines[header]), rows.first()) {
            (Some(header), row) => (named(header, row, separator, d)?, header.number),
            (None, Some(row)) => (unnamed(rows, d, options.header)?, row.number - 1),
            (None, None) => return Err("there are no points and no header".into()),
        };
        if options.decimal.is_none() && separator != b';' {
            refuse_thousands(rows)?;
        }
        for title in lines[..header.unwrap_or(start)].iter().filter(|line| !line.is_comment) {
            eprintln!("note: line {} is taken as a title: `{}`", title.number, shown(title.text));
        }
        // Remarks may stand between the header and the first row too.
        let remarks =
            lines.iter().skip_while(|line| line.number <= preamble).take_while(|line| line.is_comment);
        let preamble = remarks.last().map_or(preamble, |line| line.number);
        Ok(Self { separator, decimal: options.decimal, preamble, targets })
    }
}

/// The separator that makes rows of the most lines.
fn separator(head: &[String], d: usize, decimal: Option<Decimal>) -> u8 {
    let allowed =
        SEPARATORS.into_iter().filter(|&separator| separator != b',' || decimal != Some(Decimal::Comma));
    let votes = |separator: u8| {
        let mut splitter = Splitter::new(separator);
        let cut = head.iter().filter(|line| line.trim_matches(' ').contains(char::from(separator)));
        let is_named =
            |line: &&String| line.to_lowercase().split(char::from(separator)).any(|name| name.trim() == "y1");
        cut.filter(|line| splitter.is_row(line, d) || is_named(line)).count()
    };
    let (most, best) =
        allowed.map(|separator| (votes(separator), separator)).rev().max_by_key(|x| x.0).unwrap_or_default();
    // With no row to go by, the usual separator gives the clearest message.
    let usual = if decimal == Some(Decimal::Comma) { b';' } else { b',' };
    if most > 0 { best } else { usual }
}

/// The positions in `lines` of the header and of the first row. All that is above both is a title.
fn header_and_start(
    lines: &[Line],
    d: usize,
    given: Option<Header>,
) -> Result<(Option<usize>, usize), String> {
    let row_after =
        |header: usize| (header + 1..lines.len()).find(|&i| !lines[i].is_comment).unwrap_or(lines.len());
    let headed = |header: usize| Ok((Some(header), row_after(header)));
    if let Some(header) =
        lines.iter().take_while(|line| !line.is_all_numbers()).position(|line| line.has("y1"))
        && (given != Some(Header::No) || lines[header].is_comment)
    {
        return headed(header);
    }
    // A title such as `Run 3` has a number, but is followed by a line of names.
    let full = lines
        .iter()
        .position(|line| !line.is_comment && line.fields.iter().filter(|x| is_number(x)).count() >= d);
    let is_names = |line: &Line| !line.is_comment && !line.has_values();
    let names = lines[..full.unwrap_or(lines.len())].iter().rposition(is_names);
    let from = names.map_or(0, |names| names + 1);
    let start = (from..lines.len()).find(|&i| lines[i].has_values()).unwrap_or(lines.len());
    let Some(row) = lines.get(start) else {
        return names.map_or(Ok((None, start)), headed);
    };
    let is_wide = |&header: &usize| lines[header].fields.len() >= d.min(row.fields.len());
    // NumPy writes its header as a comment. Only the name of σ tells one from a remark.
    let is_commented_header = |&above: &usize| {
        lines[above].is_comment && lines[above].has("sigma") && lines[above].fields.len() == row.fields.len()
    };
    let header = names.filter(is_wide).or(start.checked_sub(1).filter(is_commented_header));
    let is_indexed = row.fields.len() > 1 && row.fields[0].is_empty() && row.counts_from(1);
    match (given, header) {
        (Some(Header::No), _) => Ok((None, start)),
        (None, _) if is_indexed => headed(start),
        (_, Some(header)) => headed(header),
        (Some(Header::Yes), None) => headed(start),
        (None, None) if row.counts_from(0) => Err(row.fault(&format!(
            "`{}` may be a point, or the header that pandas writes; give --header no if it is a point, \
             and --header yes if it is not",
            shown(row.text)
        ))),
        (None, None) => Ok((None, start)),
    }
}

fn named(header: &Line, row: Option<&Line>, separator: u8, d: usize) -> Result<Targets, String> {
    let mut names = header.fields.clone();
    // R's `write.table` puts nothing above its quoted row names.
    let has_row_name = |row: &Line| row.fields.len() == names.len() + 1 && row.text.starts_with('"');
    if separator != b',' && row.is_some_and(has_row_name) {
        names.insert(0, String::new());
    }
    let is_numeric =
        |column: usize| row.is_none_or(|row| row.fields.get(column).is_some_and(|x| is_number(x)));
    columns::by_name(&names, &is_numeric, d).map_err(|cause| header.fault(&cause))
}

fn unnamed(rows: &[Line], d: usize, given: Option<Header>) -> Result<Targets, String> {
    let count = rows[0].fields.len();
    if given.is_none() && count > d && counts_rows(rows.iter().map(|row| row.fields[0].as_str())) {
        return Err(rows[0].fault(
            "the first column may be y1, or the numbers of the rows; give --header no if it is y1, \
             and add a header if it is not",
        ));
    }
    // A first row that lacks a value should be refused as such, and not set the width.
    columns::in_order(if count < d { rows.get(1).map_or(count, |row| row.fields.len()) } else { count }, d)
        .map_err(|cause| rows[0].fault(&cause))
}

/// Refuses rows in which every comma in a number could separate thousands.
fn refuse_thousands(rows: &[Line]) -> Result<(), String> {
    let Some((row, field)) = doubtful_thousands(rows) else { return Ok(()) };
    let advice = "give --decimal comma, or save the file without separators of thousands";
    Err(row.fault(&format!("the comma in `{}` may mark decimals or thousands; {advice}", shown(field))))
}

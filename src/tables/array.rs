//! A whole file as one vector or matrix.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::npy::{MAGIC, Npy};
use super::text_array;
use crate::spec::Table;
use crate::spec::limits::{MAX_ARRAY_ENTRIES, MAX_BYTES};
use crate::{ErrorKind, Result};

/// The array in a file, and a line that says how it was read, for when that is not what the spec expects.
pub fn read_array(path: &Path) -> Result<(Table, String)> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| ErrorKind::File.error(format!("cannot read {name}: {error}")))?;
    let refusal = |cause: String| ErrorKind::File.error(format!("{name}: {cause}"));
    if bytes.starts_with(MAGIC) {
        let table = from_npy(path).map_err(refusal)?;
        let summary = format!("{name} holds {}", shape(&table));
        return Ok((table, summary));
    }
    if bytes.len() > MAX_BYTES {
        return Err(refusal(format!("this file is over the limit of {} MiB", MAX_BYTES >> 20)));
    }
    let array = text_array::read(&bytes).map_err(refusal)?;
    for remark in &array.passed_over {
        eprintln!("note: {name}: {remark}");
    }
    let summary = format!("{name} holds {}{}", shape(&array.table), array.advice);
    Ok((array.table, summary))
}

fn shape(table: &Table) -> String {
    match table.columns {
        Some(columns) => format!("a {} × {columns} matrix", table.values.len() / columns),
        None => format!("a vector of length {}", table.values.len()),
    }
}

/// Refuses an array of no entries, or of too many.
pub(super) fn check_size(rows: u64, columns: u64) -> std::result::Result<(), String> {
    match rows.saturating_mul(columns) {
        0 => Err("the array has no entries".into()),
        count if count > MAX_ARRAY_ENTRIES as u64 => {
            Err(format!("the array has {count} entries, and the limit is {MAX_ARRAY_ENTRIES}"))
        }
        _ => Ok(()),
    }
}

fn from_npy(path: &Path) -> std::result::Result<Table, String> {
    let mut is_matrix = false;
    let mut file = Npy::open(path, |shape| {
        let [rows, columns] = match *shape {
            [rows] => [rows, 1],
            [rows, columns] => [rows, columns],
            _ => return Err(format!("the array has the shape {shape:?}, and is no vector or matrix")),
        };
        is_matrix = shape.len() == 2;
        check_size(rows, columns).map(|()| [rows, columns])
    })?;
    let (mut values, mut row) = (Vec::new(), vec![0.0; file.columns()]);
    while file.read_row(&mut row)? {
        if let Some(column) = row.iter().position(|value| !value.is_finite()) {
            return Err(format!(
                "row {}, column {}: {} is not finite",
                file.rows_read(),
                column + 1,
                row[column]
            ));
        }
        values.extend(&row);
    }
    Ok(Table { values, columns: is_matrix.then_some(row.len()) })
}

//! Points in NumPy's format.

use std::path::Path;

use super::{Table, columns};
use crate::tables::npy::Npy;

pub fn open(path: &Path, d: usize) -> Result<Box<dyn Table>, String> {
    let as_points = |shape: &[u64]| {
        let [rows, columns] = match *shape {
            [rows, columns] => [rows, columns],
            [rows] if d == 1 => [rows, 1],
            [columns] if columns == d as u64 => [1, columns],
            _ => return Err(format!("the array has the shape {shape:?}, and not a row for each point")),
        };
        columns::in_order(columns as usize, d)?;
        Ok([rows, columns])
    };
    Ok(Box::new(Npy::open(path, as_points)?))
}

impl Table for Npy {
    fn read(&mut self, row: &mut [f64]) -> Result<bool, String> {
        self.read_row(row)
    }

    fn fills(&self, entry: usize) -> bool {
        entry < self.columns()
    }

    fn place(&self) -> u64 {
        self.rows_read()
    }
}

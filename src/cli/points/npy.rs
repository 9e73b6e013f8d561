//! Points in NumPy's format: floats or integers, in either order.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use npyz::{NpyFile, NpyReader, Order};

use super::{Table, columns};

type Source = BufReader<File>;

/// The rows that are fetched at a time, so that Fortran order costs few seeks.
const ROWS_AT_ONCE: u64 = 4096;

/// An array of any numeric type, read as doubles.
trait Numbers {
    /// Appends `count` numbers, from position `start` in the file.
    fn fetch(&mut self, start: u64, count: u64, to: &mut Vec<f64>) -> io::Result<()>;
}

/// Implements [`Numbers`] for each type, and defines `numbers`, which finds the one that a file holds.
macro_rules! numeric_types {
    ($($type:ty),*) => {
        $(impl Numbers for NpyReader<$type, Source> {
            fn fetch(&mut self, start: u64, count: u64, to: &mut Vec<f64>) -> io::Result<()> {
                self.seek_to(start)?;
                self.take(count as usize).try_for_each(|number| number.map(|number| to.push(number as f64)))
            }
        })*

        fn numbers(file: NpyFile<Source>) -> Result<Box<dyn Numbers>, String> {
            $(let file = match file.try_data::<$type>() {
                Ok(reader) => return Ok(Box::new(reader)),
                Err(file) => file,
            };)*
            Err(format!("the array holds {}, not float32, float64 or integers", file.dtype().descr()))
        }
    };
}

numeric_types!(f64, f32, i64, i32, i16, i8, u64, u32, u16, u8);

pub struct Npy {
    numbers: Box<dyn Numbers>,
    order: Order,
    rows: u64,
    columns: u64,
    /// The rows that have been returned, and the numbers of those that were fetched with the last.
    done: u64,
    fetched: Vec<f64>,
}

impl Npy {
    pub fn open(path: &Path, d: usize) -> Result<Box<dyn Table>, String> {
        let broken = |error: io::Error| format!("this is not a whole .npy file on disk: {error}");
        let source = File::open(path).map_err(broken)?;
        let bytes = source.metadata().map_err(broken)?.len();
        let file = NpyFile::new(BufReader::new(source)).map_err(broken)?;
        let (order, (rows, columns)) = match *file.shape() {
            [rows, columns] => (file.order(), (rows, columns)),
            [rows] if d == 1 => (Order::C, (rows, 1)),
            [columns] if columns == d as u64 => (Order::C, (1, columns)),
            ref shape => {
                return Err(format!("the array has the shape {shape:?}, and not a row for each point"));
            }
        };
        columns::in_order(columns as usize, d)?;
        if rows > bytes {
            return Err(format!("the file is too short for its {rows} rows"));
        }
        let numbers = numbers(file)?;
        Ok(Box::new(Self { numbers, order, rows, columns, done: 0, fetched: Vec::new() }))
    }

    fn fetch(&mut self, first: u64) -> io::Result<()> {
        let count = ROWS_AT_ONCE.min(self.rows - first);
        self.fetched.clear();
        match self.order {
            Order::C => self.numbers.fetch(first * self.columns, count * self.columns, &mut self.fetched),
            Order::Fortran => (0..self.columns).try_for_each(|column| {
                self.numbers.fetch(column * self.rows + first, count, &mut self.fetched)
            }),
        }
    }
}

impl Table for Npy {
    fn read(&mut self, row: &mut [f64]) -> Result<bool, String> {
        if self.done == self.rows {
            return Ok(false);
        }
        let (index, columns) = ((self.done % ROWS_AT_ONCE) as usize, self.columns as usize);
        self.done += 1;
        if index == 0 {
            self.fetch(self.done - 1)
                .map_err(|error| format!("the file is cut short, here or further on: {error}"))?;
        }
        let (first, step) =
            if self.order == Order::C { (index * columns, 1) } else { (index, self.fetched.len() / columns) };
        row[..columns]
            .iter_mut()
            .zip(self.fetched[first..].iter().step_by(step))
            .for_each(|(to, from)| *to = *from);
        Ok(true)
    }

    fn fills(&self, entry: usize) -> bool {
        entry < self.columns as usize
    }

    fn place(&self) -> u64 {
        self.done
    }
}

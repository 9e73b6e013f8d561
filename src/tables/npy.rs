//! A table in NumPy's format: floats or integers, in either order.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use npyz::{NpyFile, NpyReader, Order};

/// How such a file begins.
pub const MAGIC: &[u8] = b"\x93NUMPY";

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
    /// `as_table` gives the rows and the columns that the array's shape stands for, or refuses it.
    pub fn open(
        path: &Path,
        as_table: impl FnOnce(&[u64]) -> Result<[u64; 2], String>,
    ) -> Result<Self, String> {
        let broken = |error: io::Error| format!("this is not a whole .npy file on disk: {error}");
        let source = File::open(path).map_err(broken)?;
        let bytes = source.metadata().map_err(broken)?.len();
        let file = NpyFile::new(BufReader::new(source)).map_err(broken)?;
        let (order, [rows, columns]) = (file.order(), as_table(file.shape())?);
        if rows > bytes {
            return Err(format!("the file is too short for its {rows} rows"));
        }
        let numbers = numbers(file)?;
        Ok(Self { numbers, order, rows, columns, done: 0, fetched: Vec::new() })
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

    /// Fills the start of `row` with the next one. Returns false at the end.
    pub fn read_row(&mut self, row: &mut [f64]) -> Result<bool, String> {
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

    pub fn columns(&self) -> usize {
        self.columns as usize
    }

    pub fn rows_read(&self) -> u64 {
        self.done
    }
}

//! Points in NumPy's format: 32- or 64-bit floats, in either order.

use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use npyz::{NpyFile, NpyReader, Order};

use super::{Table, unnamed_noise};

type Source = BufReader<File>;

/// The rows that are fetched at a time, so that Fortran order costs few seeks.
const ROWS_AT_ONCE: u64 = 4096;

enum Numbers {
    Single(NpyReader<f32, Source>),
    Double(NpyReader<f64, Source>),
}

impl Numbers {
    /// Appends `count` numbers, from position `start` in the file.
    fn fetch(&mut self, start: u64, count: u64, to: &mut Vec<f64>) -> io::Result<()> {
        fn widened<T: npyz::Deserialize + Into<f64>>(
            reader: &mut NpyReader<T, Source>,
            start: u64,
            count: u64,
            to: &mut Vec<f64>,
        ) -> io::Result<()> {
            reader.seek_to(start)?;
            reader.take(count as usize).try_for_each(|number| number.map(|number| to.push(number.into())))
        }
        match self {
            Self::Single(reader) => widened(reader, start, count, to),
            Self::Double(reader) => widened(reader, start, count, to),
        }
    }
}

pub struct Npy {
    numbers: Numbers,
    order: Order,
    rows: u64,
    columns: u64,
    noise: [bool; 2],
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
            _ => {
                return Err(format!(
                    "the array has the shape {:?}, and not a row for each point",
                    file.shape()
                ));
            }
        };
        let noise = unnamed_noise(columns as usize, d)?;
        if rows > bytes {
            return Err(format!("the file is too short for its {rows} rows"));
        }
        let refusal = format!("the array holds {}, not float32 or float64", file.dtype().descr());
        let numbers = match file.try_data() {
            Ok(doubles) => Numbers::Double(doubles),
            Err(file) => Numbers::Single(file.data().map_err(|_| refusal)?),
        };
        Ok(Box::new(Self { numbers, order, rows, columns, noise, done: 0, fetched: Vec::new() }))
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

    fn has_noise(&self) -> [bool; 2] {
        self.noise
    }

    fn place(&self) -> u64 {
        self.done
    }
}

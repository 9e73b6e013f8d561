//! Text as numbered lines, and a line as fields.

use std::io::{self, BufRead, BufReader, Read};
use std::string::FromUtf8Error;

use csv_core::{ReadRecordResult, ReaderBuilder};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line, in bytes. It keeps the memory constant on a file that is not text.
const MAX_LINE: usize = 1 << 24;

/// The refusal of a file that has a zero byte.
pub const NOT_TEXT: &str = "this is neither text nor a .npy file; save it as CSV in UTF-8";

/// The lines of a file, which may end in LF, CR LF or CR.
pub fn lines(source: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
    let (mut source, mut after_return) = (BufReader::with_capacity(1 << 16, text), false);
    std::iter::from_fn(move || next_line(&mut source, &mut after_return).transpose())
}

/// `after_return` is whether the last line ended in CR, so that an LF belongs to it.
fn next_line(source: &mut impl BufRead, after_return: &mut bool) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    loop {
        let buffer = source.fill_buf()?;
        if buffer.is_empty() && bytes.is_empty() {
            return Ok(None);
        }
        if std::mem::take(after_return) && buffer.starts_with(b"\n") {
            source.consume(1);
            continue;
        }
        let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = end.unwrap_or(buffer.len());
        let is_whole = end.is_some() || buffer.is_empty();
        bytes.extend_from_slice(&buffer[..length]);
        *after_return = buffer.get(length) == Some(&b'\r');
        source.consume(length + usize::from(end.is_some()));
        if is_whole {
            // Numbers are ASCII, so nothing is lost with a label in another encoding.
            let lossy = |error: FromUtf8Error| String::from_utf8_lossy(error.as_bytes()).into_owned();
            return Ok(Some(String::from_utf8(bytes).unwrap_or_else(lossy)));
        }
        if bytes.len() > MAX_LINE {
            return Err(io::Error::other(format!("a line is longer than {MAX_LINE} bytes")));
        }
    }
}

/// Cuts lines at a separator, outside quotes.
pub struct Splitter {
    pub separator: u8,
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        Self { separator, parser, bytes: Vec::new(), ends: Vec::new(), count: 0 }
    }

    /// Takes the fields of `line`. Returns false if it ends inside quotes.
    pub fn split(&mut self, line: &str) -> bool {
        self.count = 0;
        if line.trim_matches(' ').is_empty() {
            return true;
        }
        self.bytes.resize(self.bytes.len().max(line.len() + 2), 0);
        self.ends.resize(self.ends.len().max(line.len() + 2), 0);
        self.parser.reset();
        let (_, _, written, ended) =
            self.parser.read_record(line.as_bytes(), &mut self.bytes, &mut self.ends);
        let (result, _, _, last) =
            self.parser.read_record(b"\n", &mut self.bytes[written..], &mut self.ends[ended..]);
        self.count = ended + last;
        result == ReadRecordResult::Record
    }

    /// The fields of the last line, trimmed. A run of spaces is one separator.
    pub fn fields(&self) -> impl Iterator<Item = &str> {
        let field = |i: usize| {
            let start = if i == 0 { 0 } else { self.ends[i - 1] };
            let text = str::from_utf8(&self.bytes[start..self.ends[i]]).expect("text is cut at ASCII bytes");
            // The parser leaves the quotes on a field that starts with a space.
            text.trim().trim_matches('"')
        };
        (0..self.count).map(field).filter(|field| self.separator != b' ' || !field.is_empty())
    }

    /// The fields of `line`, up to the last that holds anything.
    pub fn owned_fields(&mut self, line: &str) -> Vec<String> {
        self.split(line);
        let mut fields: Vec<String> = self.fields().map(String::from).collect();
        fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
        fields
    }

    /// Whether `line` has enough numbers for a point of R^`d`.
    pub fn is_row(&mut self, line: &str, d: usize) -> bool {
        self.split(line);
        self.fields().filter(|field| is_number(field)).count() >= d
    }
}

/// With either decimal mark.
pub fn is_number(field: &str) -> bool {
    field.replace(',', ".").parse::<f64>().is_ok()
}

/// The start of a field, for a message.
pub fn shown(field: &str) -> String {
    field.chars().take(40).flat_map(char::escape_debug).collect()
}

//! Where results go: standard output, or the file named by `-o`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use crate::Result;
use crate::disk::{buffered, write_file};

#[derive(Args, Default)]
pub struct OutputArgs {
    /// Write to this file, whole or not at all, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn stream<T>(&self, produce: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        match &self.output {
            // Replacing the file behind /dev/stdout would lose what `>>` was to keep.
            Some(path) if !matches!(path.to_str(), Some("-" | "/dev/stdout")) => write_file(path, produce),
            _ => buffered(Stdout, produce),
        }
    }

    pub fn text(&self, text: &str) -> Result<()> {
        self.stream(|out| Ok(out.write_all(text.as_bytes())?))
    }

    pub fn json(&self, value: &impl Serialize) -> Result<()> {
        self.stream(|out| {
            serde_json::to_writer_pretty(&mut *out, value).map_err(io::Error::from)?;
            Ok(writeln!(out)?)
        })
    }
}

/// Standard output, for use in place of `println!`, which panics when the reader has gone.
/// This ends the process in silence, with the status that a shell gives to SIGPIPE.
pub struct Stdout;

fn unless_closed<T>(result: io::Result<T>) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(141),
        other => other,
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush())
    }
}

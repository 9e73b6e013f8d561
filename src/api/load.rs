//! A spec, read and made ready for the later stages.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::geometry::removable::with_regular_forms;
use crate::spec::limits::{MAX_ARRAY_ENTRIES, MAX_BYTES};
use crate::spec::suggest;
#[cfg(feature = "cli")]
use crate::tables::read_array;
use crate::{ErrorKind, Result, Spec};

/// The name and text of every spec in `examples/`.
const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

#[cfg(not(feature = "cli"))]
fn read_array(_: &Path) -> Result<(crate::spec::Table, String)> {
    Err(ErrorKind::File
        .error("an array in a file needs conejet's feature `cli`; turn it on, or write the numbers here"))
}

impl Spec {
    /// Reads a spec file. An array that it gives as `{ file = "q.npy" }` is read from beside it, and
    /// written out in [`source`](Self::source). That takes the default feature `cli`.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let origin = path.display().to_string();
        let mut source = String::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_string(&mut source))
            .map_err(|error| ErrorKind::File.error(format!("cannot read {origin}: {error}")))?;
        if source.len() > MAX_BYTES || !source.contains("file") {
            return Self::parse(&source, &origin);
        }
        let (folder, mut notes, mut entries) = (path.parent().unwrap_or(path), String::new(), 0);
        let source = Self::source_with_files(source.trim_start_matches('\u{feff}'), &origin, |name| {
            let (table, summary) = read_array(&folder.join(name))?;
            entries += table.values.len();
            if entries > MAX_ARRAY_ENTRIES {
                return Err(ErrorKind::Limit
                    .error(format!("arrays are limited to {MAX_ARRAY_ENTRIES} entries together")));
            }
            notes += &format!("\nnote: {summary}");
            Ok(table)
        })?;
        // A fault may lie in the shape of an array, which the reader of the spec does not see.
        Self::parse(&source, &origin).map_err(|error| {
            if notes.is_empty() { error } else { error.problem().kind.error(format!("{error}{notes}")) }
        })
    }

    /// Reads the text of a spec. `origin` is the file's name: messages show it, and its stem is
    /// the default name.
    pub fn parse(source: &str, origin: &str) -> Result<Self> {
        Self::as_written(source, origin).map(with_regular_forms)
    }

    /// The built-in example with this name, such as `disk`.
    pub fn example(name: &str) -> Result<Self> {
        match EXAMPLES.iter().find(|example| example.0 == name) {
            Some((_, text)) => Self::parse(text, &format!("{name}.toml")),
            None => Err(ErrorKind::Argument
                .error(format!("unknown example `{name}`{}", suggest(name, Self::examples())))),
        }
    }

    /// The names of the built-in examples, sorted.
    pub fn examples() -> impl Iterator<Item = &'static str> {
        EXAMPLES.iter().map(|example| example.0)
    }

    /// Changes a default, given as `R=2`, `alpha=pi/3`, `A[1,2]=0.5` or `v=[1,2,3]`. [`source`](Self::source)
    /// changes with it, so that a copy of the text is a copy of the spec.
    pub fn set(&mut self, assignment: &str) -> Result<()> {
        self.set_all(&[assignment])
    }

    /// Changes several at once, as a dimension and the arrays that have it must be.
    pub fn set_all(&mut self, assignments: &[&str]) -> Result<()> {
        if !assignments.is_empty() {
            let source =
                assignments.iter().try_fold(self.source.clone(), |source, one| self.assigned(source, one))?;
            *self = Self::parse(&source, &self.origin)?;
        }
        Ok(())
    }
}

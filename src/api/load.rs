//! A spec, read and made ready for the later stages.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::geometry::removable::with_regular_forms;
use crate::spec::limits::MAX_BYTES;
use crate::spec::suggest;
use crate::{ErrorKind, Result, Spec};

/// The name and text of every spec in `examples/`.
const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

impl Spec {
    /// Reads a spec file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let origin = path.as_ref().display().to_string();
        let mut source = String::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_string(&mut source))
            .map_err(|error| ErrorKind::File.error(format!("cannot read {origin}: {error}")))?;
        Self::parse(&source, &origin)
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

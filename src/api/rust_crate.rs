//! A measure's evaluators as Rust source.

use std::path::Path;

use crate::disk::write_folder;
use crate::emit::rust;
use crate::spec::limits::check_order;
use crate::{Measure, Result};

/// From which languages a [`Crate`] can be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Languages {
    /// It is a crate alone.
    Rust,
    /// It is also a package for `pip install`.
    RustAndPython,
}

/// A standalone crate of fast evaluators, in memory.
///
/// It has not been compiled or compared with quadrature. `conejet check` does that to its folder.
///
/// ```
/// use conejet::{Languages, Measure, Spec};
///
/// let generated = Measure::new(Spec::example("half_line")?)?.generate(None, 1, Languages::Rust)?;
/// assert!(generated.as_module("ray").contains("pub mod ray"));
///
/// let folder = tempfile::tempdir()?;
/// generated.write(folder.path(), false)?;
/// assert!(folder.path().join("Cargo.toml").is_file());
/// # Ok::<(), conejet::Error>(())
/// ```
pub struct Crate(rust::Crate);

impl Measure {
    /// The evaluators through `order` of one `stratum`, or of all, with their formulas and with the
    /// fields at any point.
    ///
    /// # Errors
    /// If the stratum is unknown, or the code would be too large.
    pub fn generate(&self, stratum: Option<&str>, order: usize, languages: Languages) -> Result<Crate> {
        check_order(order)?;
        let assemble = match languages {
            Languages::Rust => rust::Crate::documented,
            Languages::RustAndPython => rust::Crate::for_python,
        };
        assemble(self.geometry(), &self.geometry().select(stratum)?, order).map(Crate)
    }
}

impl Crate {
    /// Each file's path inside the crate, with its text.
    pub fn files(&self) -> &[(String, String)] {
        &self.0.files
    }

    /// Makes `folder` hold the crate, and removes what an earlier one left there.
    ///
    /// # Errors
    /// If that would replace a file that was edited, or that conejet did not write, unless `overwrite` is set.
    pub fn write(&self, folder: impl AsRef<Path>, overwrite: bool) -> Result<()> {
        write_folder(folder.as_ref(), self.files(), overwrite).map(drop)
    }

    /// The Rust source of one module called `name`, which has the crate's calls and uses no threads.
    ///
    /// A build script writes this to a file, which the root of its crate includes. That crate needs the
    /// dependency `fearless_simd = "1.4"` and edition 2024.
    pub fn as_module(&self, name: &str) -> String {
        self.0.as_module(name)
    }
}

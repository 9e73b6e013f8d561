//! A file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::{Error, Result};

/// Streams what `produce` writes into a temporary file beside `path`, which takes its place only
/// once everything has succeeded. Missing folders are created, and a symbolic link is followed.
pub fn write_file<T>(path: &Path, produce: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let refuse = |error: io::Error| Error::Input(format!("cannot write {}: {error}", path.display()));
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced, and has no content to lose.
        return buffered(File::options().write(true).open(path).map_err(refuse)?, produce);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(refuse(io::ErrorKind::PermissionDenied.into()));
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(refuse)?;
    let draft = draft_beside(&target).map_err(refuse)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let value = buffered(draft.as_file(), produce)?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(|failure| refuse(failure.error))?;
    Ok(value)
}

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where tempfile's own would be private.
    tempfile::Builder::new().prefix(".conejet-").make_in(folder, |path| File::create_new(path))
}

/// Runs `produce` on a buffer in front of `sink`, and reports a failure to flush it.
pub fn buffered<T>(sink: impl Write, produce: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut writer = BufWriter::with_capacity(1 << 16, sink);
    let value = produce(&mut writer)?;
    writer.flush()?;
    Ok(value)
}

//! Files that appear whole or not at all, and locks.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use tempfile::{Builder, TempPath};

use crate::{ErrorKind, Result};

/// How the name of a finished file begins, just before it takes its place.
const DRAFT: &str = ".conejet-";

/// Streams what `produce` writes into a temporary file beside `path`, which takes its place only
/// once everything has succeeded. Missing folders are created, and a symbolic link is followed.
pub fn write_file<T>(path: &Path, produce: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let refuse = |error| ErrorKind::File.error(cannot_write(path, &error));
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe cannot be replaced, and has no content to lose.
        return buffered(File::options().write(true).open(path).map_err(refuse)?, produce);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(refuse(io::ErrorKind::PermissionDenied.into()));
    }
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path)).map_err(refuse)?;
    let folder = target.parent().unwrap_or(&target);
    // A file without a name goes with the process, however that ends.
    let unnamed = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map_err(refuse)?;
    let permissions = old.map(|old| old.permissions());
    let value = buffered(&unnamed, produce)?;
    let draft = linked(&unnamed, folder, permissions.clone())
        .or_else(|_| copied(&unnamed, folder, permissions))
        .map_err(refuse)?;
    draft.persist(&target).map_err(|failure| refuse(failure.error))?;
    Ok(value)
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

/// Gives `unnamed` a hidden name in `folder`, from which it can be renamed over another file.
#[cfg(target_os = "linux")]
fn linked(unnamed: &File, folder: &Path, permissions: Option<Permissions>) -> io::Result<TempPath> {
    use rustix::fs::{AtFlags, CWD, linkat};
    use std::os::fd::AsRawFd;

    permissions.map(|permissions| unnamed.set_permissions(permissions)).transpose()?;
    unnamed.sync_all()?;
    let source = format!("/proc/self/fd/{}", unnamed.as_raw_fd());
    let link = |path: &Path| Ok(linkat(CWD, &source, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
    Ok(Builder::new().prefix(DRAFT).make_in(folder, link)?.into_temp_path())
}

#[cfg(not(target_os = "linux"))]
fn linked(_: &File, _: &Path, _: Option<Permissions>) -> io::Result<TempPath> {
    Err(io::ErrorKind::Unsupported.into())
}

/// The same by a copy, where the system cannot name an open file.
fn copied(mut unnamed: &File, folder: &Path, permissions: Option<Permissions>) -> io::Result<TempPath> {
    // `File::create_new` gives the usual permissions, where tempfile's own would be private.
    let mut draft = Builder::new().prefix(DRAFT).make_in(folder, |path| File::create_new(path))?;
    permissions.map(|permissions| draft.as_file().set_permissions(permissions)).transpose()?;
    unnamed.rewind()?;
    io::copy(&mut unnamed, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.into_temp_path())
}

/// Waits for the lock on the file at `path`, which is held until the result is dropped.
/// `None` means that the file system has no locks, as on some clusters.
pub fn lock_file(path: &Path) -> io::Result<Option<File>> {
    // Windows locks only a file that is open for reading or writing, which appending is not.
    let file = File::options().create(true).read(true).write(true).truncate(false).open(path)?;
    Ok(file.lock().is_ok().then_some(file))
}

/// Runs `produce` on a buffer in front of `sink`, and reports a failure to flush it.
pub fn buffered<T>(sink: impl Write, produce: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut writer = BufWriter::with_capacity(1 << 16, sink);
    let value = produce(&mut writer)?;
    writer.flush()?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_is_open_for_reading_and_writing_and_excludes_others() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lock");
        let mut lock = lock_file(&path).unwrap().unwrap();
        lock.write_all(b"x").unwrap();
        lock.rewind().unwrap();
        assert_eq!(io::read_to_string(&lock).unwrap(), "x");
        assert!(File::open(&path).unwrap().try_lock().is_err());
    }

    #[test]
    fn a_copy_has_all_that_was_written() {
        let folder = tempfile::tempdir().unwrap();
        let mut unnamed = tempfile::tempfile_in(folder.path()).unwrap();
        unnamed.write_all(b"whole").unwrap();
        let draft = copied(&unnamed, folder.path(), None).unwrap();
        assert_eq!(fs::read_to_string(&draft).unwrap(), "whole");
    }
}

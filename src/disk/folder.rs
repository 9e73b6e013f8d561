//! A folder of generated files, which never costs its user any work.
//!
//! A manifest of hashes tells our files from the user's. New contents are staged in full before
//! any file is replaced, so all that remains is a few renames, which are undone if one fails.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use super::file::{cannot_write, lock_file, write_file};
use crate::{ErrorKind, Remedy, Result};

/// Holds the manifest, the lock and the staged files.
const STATE: &str = ".conejet";

/// For each file that we wrote, the hashes that it may have: one, or two during a replacement.
type Manifest = BTreeMap<String, BTreeSet<String>>;

/// Makes `folder` hold `files`, given by relative path, and removes those of an earlier run that
/// are no longer among them. It refuses to replace a file that it did not write, or that has been
/// edited since, unless `force` is set, and never removes one. Unchanged files are not touched.
///
/// Other runs wait to write the folder until the result is dropped, if the file system has locks.
pub fn write_folder<S: AsRef<str>>(folder: &Path, files: &[(S, S)], force: bool) -> Result<Option<File>> {
    // A refusal should leave no trace in a folder that was never ours.
    if let Err(refusal) = Plan::new(folder, files, force)
        && !folder.join(STATE).exists()
    {
        return Err(refusal);
    }
    let lock = lock(folder).map_err(|error| ErrorKind::File.error(cannot_write(folder, &error)))?;
    Plan::new(folder, files, force)?.carry_out()?;
    Ok(lock)
}

/// Refuses as [`write_folder`] would, but writes nothing. For use before long work.
pub fn check_folder<S: AsRef<str>>(folder: &Path, files: &[(S, S)], force: bool) -> Result<()> {
    let _lock = folder.join(STATE).exists().then(|| lock(folder)).transpose()?;
    Plan::new(folder, files, force).map(drop)
}

fn lock(folder: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(folder.join(STATE))?;
    lock_file(&folder.join(STATE).join("lock"))
}

fn hash(bytes: &[u8]) -> String {
    sha1_smol::Sha1::from(bytes).digest().to_string()
}

fn is_inside(name: &str) -> bool {
    Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

struct Plan<'a> {
    folder: &'a Path,
    old: Manifest,
    new: Manifest,
    /// The files to write, and with no contents those to remove.
    changes: Vec<(String, Option<&'a str>)>,
}

impl<'a> Plan<'a> {
    fn new(folder: &'a Path, files: &'a [(impl AsRef<str>, impl AsRef<str>)], force: bool) -> Result<Self> {
        // Without a readable manifest every file counts as the user's, which is the safe side.
        let manifest = fs::read(folder.join(STATE).join("manifest.json")).unwrap_or_default();
        let mut old: Manifest = serde_json::from_slice(&manifest).unwrap_or_default();
        old.retain(|name, _| is_inside(name));
        let is_ours =
            |name: &str, present: &String| old.get(name).is_some_and(|known| known.contains(present));

        let (mut new, mut changes, mut conflicts) = (Manifest::new(), Vec::new(), Vec::new());
        for (name, text) in files.iter().map(|(name, text)| (name.as_ref(), text.as_ref())) {
            assert!(is_inside(name), "`{name}` leaves the folder");
            let (path, wanted) = (folder.join(name), hash(text.as_bytes()));
            match fs::read(&path).map(|bytes| hash(&bytes)) {
                Ok(present) if present == wanted => {}
                Ok(present) if !force && !is_ours(name, &present) => {
                    let why =
                        if old.contains_key(name) { "was edited" } else { "was not written by conejet" };
                    conflicts.push(format!("\n  {} {why}", path.display()));
                }
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    return Err(ErrorKind::File.error(cannot_write(&path, &error)));
                }
                _ => changes.push((name.to_owned(), Some(text))),
            }
            new.insert(name.to_owned(), [wanted].into());
        }
        if !conflicts.is_empty() {
            return Err(ErrorKind::File
                .error(format!("nothing was written, as files are in the way{}", conflicts.concat()))
                .with(Remedy::Overwrite));
        }
        let is_unedited =
            |name: &&String| fs::read(folder.join(name)).is_ok_and(|bytes| is_ours(name, &hash(&bytes)));
        let stale = old.keys().filter(|name| !new.contains_key(*name)).filter(is_unedited);
        changes.extend(stale.map(|name| (name.clone(), None)));
        Ok(Self { folder, old, new, changes })
    }

    fn carry_out(&self) -> Result<()> {
        let failed = |error| ErrorKind::System.error(cannot_write(self.folder, &error));
        let staging = self.folder.join(STATE).join("staging");
        let moves = self.stage(&staging).map_err(failed)?;
        // If the process dies among the renames, the next run must know both versions for ours.
        let mut both = self.old.clone();
        for (name, hashes) in &self.new {
            both.entry(name.clone()).or_default().extend(hashes.iter().cloned());
        }
        self.record(&both)?;
        rename_all(&moves).map_err(failed)?;
        self.record(&self.new)?;
        for (name, _) in self.changes.iter().filter(|(_, text)| text.is_none()) {
            // This stops at the first folder that holds anything.
            let parents = Path::new(name).ancestors().skip(1);
            parents.take_while(|parent| fs::remove_dir(self.folder.join(parent)).is_ok()).for_each(drop);
        }
        fs::remove_dir_all(staging).map_err(failed)
    }

    /// Writes the new contents, and returns the renames that put them in place.
    fn stage(&self, staging: &Path) -> io::Result<Vec<[PathBuf; 2]>> {
        if staging.exists() {
            fs::remove_dir_all(staging)?;
        }
        fs::create_dir(staging)?;
        let mut moves = Vec::new();
        for (position, (name, text)) in self.changes.iter().enumerate() {
            let path = self.folder.join(name);
            if path.symlink_metadata().is_ok() {
                moves.push([path.clone(), staging.join(format!("old{position}"))]);
            }
            if let Some(text) = text {
                let staged = staging.join(format!("new{position}"));
                fs::write(&staged, text)?;
                fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
                moves.push([staged, path]);
            }
        }
        Ok(moves)
    }

    fn record(&self, manifest: &Manifest) -> Result<()> {
        let text = serde_json::to_string_pretty(manifest).map_err(io::Error::from)?;
        write_file(&self.folder.join(STATE).join("manifest.json"), |out| Ok(writeln!(out, "{text}")?))
    }
}

/// Makes every rename, or none.
fn rename_all(moves: &[[PathBuf; 2]]) -> io::Result<()> {
    for (done, [from, to]) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
            moves[..done].iter().rev().try_for_each(|[from, to]| fs::rename(to, from))?;
            return Err(error);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_rename_undoes_the_earlier_ones() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("file"), "old").unwrap();
        fs::write(path("staged"), "new").unwrap();
        let moves =
            [["file", "backup"], ["staged", "file"], ["missing", "other"]].map(|names| names.map(path));
        assert!(rename_all(&moves).is_err());
        assert_eq!(fs::read_to_string(path("file")).unwrap(), "old");
    }
}

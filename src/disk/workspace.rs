//! A crate inside someone else's cargo workspace.
//!
//! Cargo builds a package below a workspace's root only if the workspace includes or excludes it. A
//! `[workspace]` table in the crate would settle that too, but then no member could depend on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use serde::Deserialize;
use toml::Spanned;

use super::write_file;
use crate::{ErrorKind, Result};

#[derive(Deserialize)]
struct Manifest {
    workspace: Workspace,
}

#[derive(Deserialize)]
struct Workspace {
    exclude: Option<Spanned<Vec<String>>>,
}

/// Adds the crate in `folder` to `workspace.exclude` in each manifest that would keep it from building,
/// and returns those manifests. An exclusion changes nothing about what the workspace builds.
pub fn exclude_from_workspaces(folder: &Path) -> Result<Vec<PathBuf>> {
    let folder = fs::canonicalize(folder)?;
    let mut edited = Vec::new();
    for root in folder.ancestors().skip(1) {
        let manifest = root.join("Cargo.toml");
        let text = fs::read_to_string(&manifest).unwrap_or_default();
        let Ok(Manifest { workspace }) = toml::from_str(&text) else { continue };
        let inner = folder.strip_prefix(root).expect("the root is an ancestor");
        if workspace.excludes(inner) || !is_stranded(&folder) {
            continue;
        }
        let text = with_exclusion(text, &workspace, inner).ok_or_else(|| {
            ErrorKind::File.error(format!("{} has no line `[workspace]`", manifest.display()))
        })?;
        write_file(&manifest, |out| Ok(out.write_all(text.as_bytes())?))?;
        edited.push(manifest);
    }
    Ok(edited)
}

impl Workspace {
    fn excludes(&self, inner: &Path) -> bool {
        self.exclude.iter().flat_map(Spanned::get_ref).any(|entry| inner.starts_with(entry))
    }
}

/// The manifest with one entry inserted, and every other byte as it was.
fn with_exclusion(mut text: String, workspace: &Workspace, inner: &Path) -> Option<String> {
    let entry = toml::Value::from(inner.iter().map(|part| part.to_string_lossy()).join("/"));
    if let Some(list) = &workspace.exclude {
        text.insert_str(list.span().start + 1, &format!("{entry}, "));
    } else {
        let header =
            text.split_inclusive('\n').position(|line| line.trim_start().starts_with("[workspace]"))?;
        let end: usize = text.split_inclusive('\n').take(header + 1).map(str::len).sum();
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let before = if text[..end].ends_with('\n') { "" } else { line_end };
        text.insert_str(end, &format!("{before}exclude = [{entry}]{line_end}"));
    }
    toml::from_str::<Manifest>(&text).ok()?.workspace.excludes(inner).then_some(text)
}

/// Whether cargo refuses the crate as neither in nor out of a workspace. Globs and path dependencies
/// make members too, so only cargo can tell.
fn is_stranded(folder: &Path) -> bool {
    let answer = Command::new("cargo").args(["locate-project", "--workspace"]).current_dir(folder).output();
    answer
        .is_ok_and(|answer| String::from_utf8_lossy(&answer.stderr).contains("believes it's in a workspace"))
}

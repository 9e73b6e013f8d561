//! Building a program against a generated crate, in a cache that all runs share.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde::Deserialize;
use tempfile::TempDir;

use crate::{Error, Result};

/// How hard the compiler works.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    /// As for users of the crate.
    Release,
    /// For tests of many crates.
    Quick,
}

/// One line of cargo's `--message-format json`.
#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    filenames: Vec<PathBuf>,
    executable: Option<PathBuf>,
    fresh: bool,
}

/// What a build took.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub time: Duration,
    /// Whether that includes dependencies, as the first build in a cache does.
    pub with_dependencies: bool,
}

/// Where dependencies are built once: under `CARGO_TARGET_DIR` if that is set, or in the user's cache.
fn cache() -> Result<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let base = (variable("CARGO_TARGET_DIR").or_else(|| variable("XDG_CACHE_HOME")))
        .or_else(|| Some(std::env::home_dir()?.join(".cache")))
        .ok_or_else(|| Error::Failure("there is no home folder to build in: set CARGO_TARGET_DIR".into()))?;
    let folder = std::path::absolute(base.join("conejet-builds"))?;
    fs::create_dir_all(&folder).map_err(|error| {
        Error::Failure(format!("cannot build in {}: {error}; set CARGO_TARGET_DIR", folder.display()))
    })?;
    Ok(folder)
}

/// A folder for a program, deleted on drop. It is in the cache, as programs may be barred from `/tmp`.
pub fn private_folder() -> Result<TempDir> {
    Ok(TempDir::with_prefix_in("run-", cache()?)?)
}

/// Builds the program with this `manifest` and `main` into `executable`.
pub fn build(manifest: &str, main: &str, profile: Profile, executable: &Path) -> Result<Cost> {
    let cache = cache()?;
    // Cargo lets one build at a time into a target folder anyway.
    let lock = File::create(cache.join("lock"))?;
    lock.lock()?;
    let project = cache.join("driver");
    fs::create_dir_all(&project)?;
    fs::write(project.join("Cargo.toml"), manifest)?;
    fs::write(project.join("main.rs"), main)?;

    let start = Instant::now();
    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--quiet", "--message-format", "json-render-diagnostics", "--profile"]);
    cargo.arg(if profile == Profile::Release { "release" } else { "quick" });
    cargo
        .arg("--manifest-path")
        .arg(project.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(cache.join("target"));
    let output = cargo.env("CARGO_INCREMENTAL", "0").output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Error::Failure(
            "cargo was not found, and is needed to compile the crate: install Rust from https://rustup.rs, \
             or use `generate --no-check` or `eval`, which need no compiler"
                .into(),
        ),
        _ => Error::Failure(format!("cannot run cargo: {error}")),
    })?;
    let time = start.elapsed();

    let lines = output.stdout.split(|&byte| byte == b'\n');
    let artifacts = lines.filter_map(|line| serde_json::from_slice::<Artifact>(line).ok());
    let (own, dependencies): (Vec<_>, Vec<_>) =
        artifacts.partition(|artifact| artifact.package_id.starts_with("path+"));
    for artifact in own {
        if let Some(built) = &artifact.executable {
            // A file that this process had open for writing could not be run while another thread forks.
            fs::hard_link(built, executable).or_else(|_| fs::copy(built, executable).map(drop))?;
        }
        // Cargo trusts the dates of files, so a kept library could stand in for other source. It would
        // also fill the cache.
        artifact.filenames.iter().try_for_each(fs::remove_file)?;
    }
    if !output.status.success() {
        let log = String::from_utf8_lossy(&output.stderr);
        let head: Vec<&str> = log.lines().take(40).collect();
        return Err(Error::Failure(format!("the crate does not compile:\n{}", head.join("\n"))));
    }
    Ok(Cost { time, with_dependencies: dependencies.iter().any(|artifact| !artifact.fresh) })
}

//! Building a program against a generated crate, in a cache that all runs share.
//!
//! Cargo runs in the user's folder, so that their registry mirrors and proxies apply. Every setting
//! that would change what is built, or where, is overridden.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use crate::disk::lock_file;
use crate::emit::template::render;
use crate::{Error, ErrorKind, Result};

/// The package in `templates/driver/Cargo.toml.tera`.
const DRIVER: &str = "conejet-driver";

/// How the names of private folders begin.
const PRIVATE: &str = "run-";

/// No run lasts this long, so a private folder of this age was left by one that was killed.
const ABANDONED: Duration = Duration::from_secs(24 * 3600);

/// The most lines of cargo's own messages that are passed on.
const LOG_LINES: usize = 40;

/// How hard the compiler works.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    /// As for users of the crate.
    Release,
    /// For tests of many crates.
    Quick,
}

impl Profile {
    /// Its name in the driver's manifest, which no user's configuration has.
    fn name(self) -> &'static str {
        match self {
            Self::Release => "conejet-release",
            Self::Quick => "conejet-quick",
        }
    }
}

/// One line of cargo's `--message-format json`.
#[derive(Deserialize)]
struct Message {
    package_id: String,
    executable: Option<PathBuf>,
    fresh: Option<bool>,
    message: Option<Diagnostic>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
    /// Empty if no code is at fault, as when the linker is missing.
    spans: Vec<serde::de::IgnoredAny>,
}

impl Message {
    fn is_of_dependency(&self) -> bool {
        !self.package_id.starts_with("path+")
    }

    fn error(&self) -> Option<&Diagnostic> {
        self.message.as_ref().filter(|diagnostic| diagnostic.level == "error")
    }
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
        .ok_or_else(|| {
            ErrorKind::System.error("there is no home folder to build in: set CARGO_TARGET_DIR")
        })?;
    let folder = std::path::absolute(base.join("conejet-builds"))?;
    fs::create_dir_all(&folder).map_err(|error| {
        ErrorKind::System
            .error(format!("cannot build in {}: {error}; set CARGO_TARGET_DIR", folder.display()))
    })?;
    Ok(folder)
}

/// A folder for a program, deleted on drop. It is in the cache, as programs may be barred from `/tmp`.
pub fn private_folder() -> Result<TempDir> {
    let cache = cache()?;
    for entry in fs::read_dir(&cache)?.flatten() {
        let age = entry.metadata().and_then(|data| data.modified()).ok().and_then(|date| date.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(PRIVATE) && age > Some(ABANDONED) {
            // Another run may be removing it too.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(TempDir::with_prefix_in(PRIVATE, cache)?)
}

/// Builds the driver of the package `subject` into `executable`, which is in a private folder.
/// `values` fill its templates.
pub fn build(subject: &str, values: &Value, profile: Profile, executable: &Path) -> Result<Cost> {
    let cache = cache()?;
    // Runs take turns in the cache. Without locks they cannot, so each builds everything for itself.
    let lock = lock_file(&cache.join("lock"))?;
    let folder = if lock.is_some() { cache } else { executable.with_file_name("build") };
    let cargo = Cargo { folder, toolchain: default_toolchain() };
    fs::create_dir_all(cargo.folder.join("driver"))?;
    for file in ["driver/Cargo.toml", "driver/main.rs"] {
        fs::write(cargo.folder.join(file), render(file, values)?)?;
    }
    cargo.fetch()?;

    // Cargo trusts the dates of files, so a library that a killed run left could stand in for other source.
    let clean = ["clean", "--offline", "--profile", profile.name(), "-p", DRIVER, "-p", subject];
    cargo.run(&clean)?;
    let cost = cargo.compile(profile, executable);
    cargo.run(&clean)?;
    cost
}

/// The toolchain that rustup uses outside any project, unless the environment names one.
fn default_toolchain() -> Option<String> {
    if std::env::var_os("RUSTUP_TOOLCHAIN").is_some() {
        return None;
    }
    let answer = Command::new("rustup").arg("default").output().ok().filter(|x| x.status.success())?;
    String::from_utf8_lossy(&answer.stdout).split_whitespace().next().map(String::from)
}

struct Cargo {
    /// Holds the project and its target folder.
    folder: PathBuf,
    toolchain: Option<String>,
}

impl Cargo {
    fn run(&self, arguments: &[&str]) -> Result<Output> {
        let mut cargo = Command::new("cargo");
        cargo.args(arguments).args(["--quiet", "--color", "never", "--target", "host-tuple"]);
        cargo.arg("--manifest-path").arg(self.folder.join("driver/Cargo.toml"));
        let target = self.folder.join("target");
        cargo.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
        // An empty value overrides the configuration files, where an absent one would not.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "").env("RUSTC_WRAPPER", "").env("RUSTC_WORKSPACE_WRAPPER", "");
        cargo.envs(self.toolchain.iter().map(|toolchain| ("RUSTUP_TOOLCHAIN", toolchain)));
        cargo.env("CARGO_INCREMENTAL", "0").output().map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => ErrorKind::System.error(
                "cargo was not found, and is needed to compile the crate: install Rust from https://rustup.rs. \
                 An unchecked crate, and numbers without a crate, need no compiler",
            ),
            _ => ErrorKind::System.error(format!("cannot run cargo: {error}")),
        })
    }

    /// Gets the dependencies, from the network only if they are not at hand.
    fn fetch(&self) -> Result<()> {
        if self.run(&["fetch", "--offline"])?.status.success() {
            return Ok(());
        }
        // The versions that were locked may be the ones that this registry lacks.
        let _ = fs::remove_file(self.folder.join("driver/Cargo.lock"));
        let output = self.run(&["fetch"])?;
        if output.status.success() {
            return Ok(());
        }
        Err(failure(
            "cargo could not get the crate's dependencies, so nothing was compiled. That takes Rust 1.95 or \
             later, and the network once",
            &String::from_utf8_lossy(&output.stderr),
        ))
    }

    fn compile(&self, profile: Profile, executable: &Path) -> Result<Cost> {
        let start = Instant::now();
        let output =
            self.run(&["build", "--offline", "--message-format", "json", "--profile", profile.name()])?;
        let time = start.elapsed();
        let lines = output.stdout.split(|&byte| byte == b'\n');
        let messages: Vec<Message> = lines.filter_map(|line| serde_json::from_slice(line).ok()).collect();
        let Some(built) = messages.iter().find_map(|message| message.executable.as_ref()) else {
            return Err(explain(&messages, &output));
        };
        // A file that this process had open for writing could not be run while another thread forks.
        fs::hard_link(built, executable).or_else(|_| fs::copy(built, executable).map(drop))?;
        let is_built_dependency =
            |message: &Message| message.is_of_dependency() && message.fresh == Some(false);
        Ok(Cost { time, with_dependencies: messages.iter().any(is_built_dependency) })
    }
}

/// Blames the crate only if the compiler points at its code.
fn explain(messages: &[Message], output: &Output) -> Error {
    let points_at_crate = |message: &Message| {
        !message.is_of_dependency() && message.error().is_some_and(|error| !error.spans.is_empty())
    };
    let errors: String =
        messages.iter().filter_map(Message::error).map(|error| error.rendered.as_str()).collect();
    let cause = if messages.iter().any(points_at_crate) {
        "the crate does not compile"
    } else {
        "the Rust installation could not build a program, and found no fault in the crate's code"
    };
    failure(cause, &(errors + &String::from_utf8_lossy(&output.stderr)))
}

fn failure(cause: &str, log: &str) -> Error {
    ErrorKind::System.error(format!("{cause}:\n{}", log.lines().take(LOG_LINES).join("\n")))
}

//! The check's build, among the user's settings and on awkward file systems.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::suite::support::{Scratch, root};

/// A quick check, run in `scratch` with a cache of its own there. Gives the status and standard error.
fn check_in(scratch: &Scratch, variables: &[(&str, &str)]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_conejet"));
    command.arg("check").arg(root().join("examples/half_line.toml"));
    command.args(["--stratum", "interior", "--order", "0"]).current_dir(scratch.path(""));
    command.env_remove("RUSTUP_TOOLCHAIN").env("CARGO_TARGET_DIR", scratch.path("cache"));
    let output = command.envs(variables.iter().copied()).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

fn configure(scratch: &Scratch, settings: &str) {
    fs::create_dir_all(scratch.path(".cargo")).unwrap();
    scratch.write(".cargo/config.toml", settings);
}

/// The paths of all the files below `folder`.
fn files(folder: &Path) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths
        .flat_map(|path| if path.is_dir() { files(&path) } else { vec![path.display().to_string()] })
        .collect()
}

#[test]
fn a_projects_settings_do_not_reach_the_build_which_leaves_nothing_behind() {
    let scratch = Scratch::default();
    scratch.write("rust-toolchain.toml", "[toolchain]\npath = '/no/such/toolchain'");
    configure(
        &scratch,
        "[build]\ntarget = 'thumbv7em-none-eabi'\nrustflags = ['--no-such-flag']\nrustc-wrapper = 'no-such-wrapper'
        [net]\noffline = true",
    );
    let abandoned = scratch.path("cache/conejet-builds/run-killed");
    fs::create_dir_all(&abandoned).unwrap();
    #[cfg(unix)]
    fs::File::open(&abandoned).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();

    let (status, errors) = check_in(&scratch, &[("CARGO_BUILD_TARGET", "wasm32-unknown-unknown")]);
    assert_eq!(status, Some(0), "{errors}");
    let kept = files(scratch.path("cache/conejet-builds/target").as_ref());
    assert!(kept.iter().any(|path| path.contains("fearless_simd")));
    let is_own = |path: &&String| {
        ["half_line", "conejet_driver", "conejet-driver"].iter().any(|name| path.contains(name))
    };
    assert_eq!(kept.iter().find(is_own), None);
    assert!(cfg!(not(unix)) || !Path::new(&abandoned).exists());
}

#[test]
fn a_projects_mirror_is_used_and_its_failure_is_not_blamed_on_the_crate() {
    let scratch = Scratch::default();
    fs::create_dir(scratch.path("empty_mirror")).unwrap();
    configure(
        &scratch,
        "[source.crates-io]\nreplace-with = 'local'\n[source.local]\ndirectory = 'empty_mirror'",
    );
    let (status, errors) = check_in(&scratch, &[]);
    assert!(status == Some(1) && errors.contains("could not get the crate's dependencies"), "{errors}");
    assert!(errors.contains("empty_mirror"), "{errors}");
}

/// A library that is loaded first makes `flock` fail as it does on such a file system.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn a_crate_is_written_where_there_are_no_locks() {
    let scratch = Scratch::default();
    let source = scratch
        .write("no_locks.c", "#include <errno.h>\nint flock(int f, int o) { errno = ENOLCK; return -1; }");
    let library = scratch.path("no_locks.so");
    assert!(
        Command::new("cc").args(["-shared", "-fPIC", "-o", &library, &source]).status().unwrap().success()
    );
    let mut command = Command::new(env!("CARGO_BIN_EXE_conejet"));
    command.args(["generate", "examples/half_line.toml", "--no-check", "-o", &scratch.path("crate")]);
    let output = command.current_dir(root()).env("LD_PRELOAD", library).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(Path::new(&scratch.path("crate/src/lib.rs")).exists());
}

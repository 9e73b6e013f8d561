//! No run loses a user's work, or leaves half a result.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use conejet::disk::{check_folder, write_file, write_folder};

use super::support::{Scratch, cargo, conejet, example_names, root, spec_text};

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn folder_in(scratch: &Scratch) -> PathBuf {
    scratch.path("crate").into()
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let scratch = Scratch::default();
    let path = scratch.write("out.csv", "old");
    let result = write_file(path.as_ref(), |out| {
        out.write_all(&[b'x'; 1 << 20])?;
        Err::<(), _>(conejet::ErrorKind::System.error("bad row"))
    });
    assert!(result.is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = Scratch::default();
    let (file, link) = (scratch.write("file", "old"), scratch.path("link"));
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    write_file(link.as_ref(), |out| Ok(out.write_all(b"new")?)).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_second_run_replaces_and_removes_only_its_own_files() {
    let scratch = Scratch::default();
    let folder = folder_in(&scratch);
    write_folder(&folder, &[("lib.rs", "1"), ("old/stale.rs", "1"), ("edited.rs", "1")], false).unwrap();
    fs::write(folder.join("notes.txt"), "mine").unwrap();
    fs::write(folder.join("edited.rs"), "mine").unwrap();
    write_folder(&folder, &[("lib.rs", "2")], true).unwrap();
    assert_eq!(["lib.rs", "notes.txt", "edited.rs"].map(|name| read(&folder, name)), ["2", "mine", "mine"]);
    assert!(!folder.join("old").exists());
}

#[test]
fn edited_and_foreign_files_are_replaced_only_by_force() {
    let scratch = Scratch::default();
    let folder = folder_in(&scratch);
    write_folder(&folder, &[("a.rs", "1"), ("b.rs", "1")], false).unwrap();
    fs::write(folder.join("b.rs"), "mine").unwrap();
    fs::write(folder.join("c.rs"), "mine").unwrap();
    let next = [("a.rs", "2"), ("b.rs", "2"), ("c.rs", "2")];
    let message = check_folder(&folder, &next, false).unwrap_err().to_string();
    assert!(message.contains("b.rs was edited") && message.contains("c.rs was not written by"), "{message}");
    assert!(write_folder(&folder, &next, false).is_err());
    assert_eq!(next.map(|(name, _)| read(&folder, name)), ["1", "mine", "mine"]);
    write_folder(&folder, &next, true).unwrap();
    assert_eq!(next.map(|(name, _)| read(&folder, name)), ["2", "2", "2"]);
}

#[test]
fn a_refusal_leaves_a_foreign_folder_as_it_was() {
    let scratch = Scratch::default();
    scratch.write("Cargo.toml", "mine");
    assert!(
        write_folder(scratch.path("").as_ref(), &[("src/lib.rs", ""), ("Cargo.toml", "")], false).is_err()
    );
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn runs_at_the_same_time_take_turns() {
    let scratch = Scratch::default();
    let folder = &folder_in(&scratch);
    std::thread::scope(|scope| {
        for run in 0..6 {
            scope.spawn(move || {
                let files: Vec<_> = (0..20).map(|file| (format!("src/{file}.rs"), run.to_string())).collect();
                let _lock = write_folder(folder, &files, false).unwrap();
                assert!(files.iter().all(|(name, text)| read(folder, name) == *text));
            });
        }
    });
}

#[test]
fn new_carries_every_example_and_spares_an_edited_copy() {
    let listing = conejet(&["new"]).success();
    let listed: Vec<&str> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(listed, example_names());
    assert_eq!(conejet(&["new", "torus"]).success(), read(root(), "examples/torus.toml"));
    conejet(&["new", "tours"]).refused("did you mean `torus`");

    let scratch = Scratch::default();
    let path = scratch.write("mine.toml", "edited");
    conejet(&["new", "disk", "-o", &path]).refused("--force");
    conejet(&["new", "disk", "-o", &path, "--force"]).success();
    conejet(&["info", &path]).success();
}

#[test]
fn completions_name_the_commands() {
    assert!(conejet(&["completions", "bash"]).success().contains("--stratum"));
}

#[test]
fn a_closed_pipe_ends_the_run_in_silence() {
    // The strata of a 6-cube take more than a pipe's buffer.
    let names = ["a", "b", "c", "d", "e", "f"];
    let scratch = Scratch::default();
    let bounds = names.map(|name| format!("{name} = [0, 1]\n")).concat();
    let spec = scratch.write("cube.toml", spec_text(&names, "1", &bounds));
    let mut command = Command::new(env!("CARGO_BIN_EXE_conejet"));
    command.args(["info", &spec, "--format", "json"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(141), &[][..]));
}

#[test]
fn a_killed_run_leaves_no_file() {
    let scratch = Scratch::default();
    let mut command = Command::new(env!("CARGO_BIN_EXE_conejet"));
    command.args(["eval", "examples/half_line.toml", "--points", "-", "--sigma", "1", "--fields", "score"]);
    command.args(["-o", &scratch.write("out.csv", "old")]).current_dir(root());
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // This is more than the buffers hold, so the run has begun its output when the write returns.
    child.stdin.as_mut().unwrap().write_all("99.000000\n".repeat(40_000).as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(scratch.path("out.csv")).unwrap(), "old");
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}

#[test]
fn a_crate_inside_a_workspace_resolves_alone_and_as_a_dependency() {
    let generate = |scratch: &Scratch, folder: &str| {
        conejet(&["generate", "examples/half_line.toml", "--no-check", "-o", &scratch.path(folder)]).success()
    };
    let resolve = |folder: String| cargo(&folder, &["metadata", "--no-deps", "--format-version", "1"]);
    let (scratch, manifest) = (Scratch::default(), "[workspace] # mine\nmembers = ['app', 'crates/*']\n");
    let app = "[package]\nname = 'app'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n";
    fs::create_dir(scratch.path("app")).unwrap();
    scratch.write("app/Cargo.toml", app);
    scratch.write("Cargo.toml", manifest);

    generate(&scratch, "crates/member");
    assert_eq!(fs::read_to_string(scratch.path("Cargo.toml")).unwrap(), manifest);
    for folder in ["out/one", "two", "two"] {
        generate(&scratch, folder);
        resolve(scratch.path(folder));
    }
    let edited = manifest.replace("members", "exclude = [\"two\", \"out/one\"]\nmembers");
    assert_eq!(fs::read_to_string(scratch.path("Cargo.toml")).unwrap(), edited);
    scratch.write("app/Cargo.toml", format!("{app}[dependencies]\nhalf_line = {{ path = '../two' }}"));
    resolve(scratch.path("app"));
}

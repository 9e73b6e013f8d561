//! The commands that the README and the manual show do work.

#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::support::{Scratch, root};

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

/// The `$ conejet` lines of a page's `console` blocks.
fn commands(page: &str) -> Vec<String> {
    let page = page.replace("\\\n", " ");
    let blocks = page.split("```").skip(1).step_by(2).filter(|block| block.starts_with("console"));
    let lines = blocks.flat_map(str::lines).filter_map(|line| line.strip_prefix("$ "));
    lines.filter(|line| line.starts_with("conejet ")).map(str::to_owned).collect()
}

/// Saves each `toml` block that follows a mention of a file such as `oval.toml`.
fn save_specs(page: &str, scratch: &Scratch) {
    let parts: Vec<&str> = page.split("```").collect();
    for pair in parts.chunks_exact(2) {
        let name = pair[0].split('`').rfind(|word| word.ends_with(".toml") && !word.contains(['/', ' ']));
        if let (Some(name), Some(text)) = (name, pair[1].strip_prefix("toml")) {
            scratch.write(name, text);
        }
    }
}

/// Runs the commands of a page in order, in a new folder that holds `examples/`, and counts them.
fn run_page(page: &Path) -> usize {
    let scratch = Scratch::default();
    fs::create_dir(scratch.path("examples")).unwrap();
    for example in files_in("examples") {
        fs::copy(&example, scratch.path(&format!("examples/{}", example.file_name().unwrap().display())))
            .unwrap();
    }
    let binaries = Path::new(env!("CARGO_BIN_EXE_conejet")).parent().unwrap().to_owned();
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([binaries].into_iter().chain(env::split_paths(&path))).unwrap();
    let text = fs::read_to_string(page).unwrap();
    save_specs(&text, &scratch);
    let commands = commands(&text);
    for command in &commands {
        let mut shell = Command::new("sh");
        let output =
            shell.args(["-c", command]).env("PATH", &path).current_dir(scratch.path("")).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{}: `{command}` failed:\n{errors}", page.display());
        if page.ends_with("README.md") {
            let (shown, printed) =
                (text.split(command).nth(1).unwrap(), String::from_utf8_lossy(&output.stdout));
            for line in shown.lines().take_while(|line| !line.starts_with("```")) {
                assert!(
                    printed.lines().any(|printed| printed == line),
                    "`{command}` does not print `{line}`"
                );
            }
        }
    }
    commands.len()
}

#[test]
fn every_command_shown_succeeds() {
    let pages =
        files_in("").chain(files_in("docs")).filter(|path| path.extension().is_some_and(|end| end == "md"));
    assert!(pages.map(|page| run_page(&page)).sum::<usize>() > 1);
}

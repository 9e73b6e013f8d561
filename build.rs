//! Lists the files that the binary carries: the example specs, the templates and the runtime's source.

use std::path::Path;
use std::{env, fs, io};

/// Adds an entry for each file below `folder` that ends in `ending`, named by its path without it.
fn collect(folder: &Path, prefix: &str, ending: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
        if path.is_dir() {
            collect(&path, &format!("{name}/"), ending, entries)?;
        } else if let Some(name) = name.strip_suffix(ending) {
            entries.push(format!("({name:?}, {:?})", fs::read_to_string(&path)?));
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let lists = [
        ("examples", ".toml", "examples.rs"),
        ("templates", ".tera", "templates.rs"),
        ("src/runtime", ".rs", "runtime.rs"),
    ];
    for (folder, ending, list) in lists {
        println!("cargo::rerun-if-changed={folder}");
        let mut entries = Vec::new();
        collect(Path::new(folder), "", ending, &mut entries)?;
        entries.sort();
        fs::write(Path::new(&out).join(list), format!("&[{}]", entries.join(",")))?;
    }
    Ok(())
}

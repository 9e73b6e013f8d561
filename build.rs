//! Lists the specs in `examples/`, which `conejet new` carries.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=examples");
    let mut entries = Vec::new();
    for entry in fs::read_dir("examples")? {
        if let Some(name) = entry?.file_name().to_string_lossy().strip_suffix(".toml") {
            let text = fs::read_to_string(format!("examples/{name}.toml"))?;
            entries.push(format!("({name:?}, {text:?})"));
        }
    }
    entries.sort();
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join("examples.rs"), format!("&[{}]", entries.join(",")))
}

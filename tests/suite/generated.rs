//! The crates in `generated/`, and the same code as one module.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use conejet::emit::rust::Crate;
use conejet::geometry::Strata;

use super::support::{example, program, root};

/// Each folder's example and order.
const CRATES: [(&str, &str, usize); 5] = [
    ("interval", "interval_affine", 4),
    ("disk", "disk", 2),
    ("torus", "torus", 4),
    ("square", "square", 2),
    ("solid_ellipsoid", "solid_ellipsoid", 4),
];

/// The files below `folder`, without what cargo leaves there.
fn read(folder: &Path, prefix: &str, files: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let name = format!("{prefix}{}", path.file_name().unwrap().display());
        match name.as_str() {
            "target" | "Cargo.lock" => {}
            _ if path.is_dir() => read(&path, &format!("{name}/"), files),
            _ => drop(files.insert(name, fs::read_to_string(path).unwrap())),
        }
    }
}

#[test]
fn the_checked_in_crates_are_fresh() {
    for (folder, name, order) in CRATES {
        let (spec, folder) = (example(name), root().join("generated").join(folder));
        let strata = Strata::of(&spec).unwrap();
        let want = BTreeMap::from_iter(
            Crate::documented(&strata, &strata.select(None).unwrap(), order).unwrap().files,
        );
        let mut found = BTreeMap::new();
        read(&folder, "", &mut found);
        let stale = want.keys().chain(found.keys()).filter(|path| want.get(*path) != found.get(*path));
        for path in stale.collect::<std::collections::BTreeSet<_>>() {
            assert!(
                std::env::var_os("CONEJET_UPDATE").is_some(),
                "{path} of {name} is stale: run this test with CONEJET_UPDATE=1"
            );
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            match want.get(path) {
                Some(text) => fs::write(folder.join(path), text).unwrap(),
                None => fs::remove_file(folder.join(path)).unwrap(),
            }
        }
    }
}

#[test]
fn a_program_can_include_the_module() {
    let spec = example("interval_affine");
    let main = r#"
        #![deny(warnings)]
        include!("subject.rs");
        fn main() {
            let model = interval::Model::new(Default::default()).unwrap();
            print!("{}", interval::x_min::coefficients(&model, [], [0.5]).unwrap()[1].s[0]);
        }"#;
    let run = Command::new(program("user", &conejet::module(&spec, "interval", 1).unwrap(), main)).output();
    let got: f64 = serde_json::from_slice(&run.unwrap().stdout).unwrap();
    let want = conejet::coefficients(&spec, "x_min", &[], &[0.5], 1).unwrap().s[1][0];
    approx::assert_relative_eq!(got, want, max_relative = 1e-14);
}

//! The crates in `generated/`, and the same code as one module.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use conejet::emit::rust::Crate;
use conejet::geometry::Strata;
use conejet::program::{Instruction, Operand, Origin, Table, Tape};

use super::support::{Run, Scratch, conejet, example, program, root};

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

/// No text is checked in twice: `src/runtime` is a link to conejet's own, and any other file that would
/// repeat one is a link to it.
#[cfg(unix)]
#[test]
fn the_checked_in_crates_are_fresh() {
    let mut originals = BTreeMap::new();
    for (folder, name, order) in CRATES {
        let (spec, folder) = (example(name), format!("generated/{folder}"));
        originals.insert(spec.source.clone(), format!("examples/{name}.toml"));
        let strata = Strata::of(&spec).unwrap();
        let want = BTreeMap::from_iter(
            Crate::documented(&strata, &strata.select(None).unwrap(), order).unwrap().files,
        );
        let mut found = BTreeMap::new();
        assert!(root().join(&folder).join("src/runtime").is_symlink());
        read(&root().join(&folder), "", &mut found);
        found.remove("src/runtime/mod.rs");
        for path in BTreeSet::from_iter(want.keys().chain(found.keys())) {
            let (place, text) = (format!("{folder}/{path}"), want.get(path));
            if path.starts_with("src/runtime/") {
                assert!(text == found.get(path), "{path} of {name} is not conejet's own");
                continue;
            }
            let original = text.map(|text| originals.entry(text.clone()).or_insert(place.clone()));
            let link = original
                .filter(|original| **original != place)
                .map(|original| PathBuf::from("../".repeat(place.matches('/').count()) + original));
            let file = root().join(&place);
            if text == found.get(path) && fs::read_link(&file).ok() == link {
                continue;
            }
            assert!(
                std::env::var_os("CONEJET_UPDATE").is_some(),
                "{path} of {name} is stale: run this test with CONEJET_UPDATE=1"
            );
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            if found.contains_key(path) {
                fs::remove_file(&file).unwrap();
            }
            match (link, text) {
                (Some(link), _) => std::os::unix::fs::symlink(link, file).unwrap(),
                (None, Some(text)) => fs::write(file, text).unwrap(),
                (None, None) => {}
            }
        }
    }
}

/// The archive holds what release 0.1.0 wrote for `generate examples/interval_affine.toml --no-check`.
#[test]
fn a_crate_of_the_first_release_is_checked() {
    let (scratch, archive) = (Scratch::default(), root().join("tests/reference/crate-0.1.0.tar.gz"));
    Run::of(Command::new("tar").arg("-xzf").arg(archive).current_dir(scratch.path(""))).success();
    let report = conejet(&["check", &scratch.path("interval")]).success();
    for stratum in ["interior", "x_min", "x_max"] {
        assert!(report.lines().any(|line| line.split_whitespace().take(2).eq([stratum, "ok"])), "{report}");
    }
}

#[test]
fn a_tape_prints_itself_and_names_a_broken_invariant() {
    let (t, first) = (Operand::from(Origin::Input(0)), Operand::from(Origin::Value(1)));
    let (table, cosine) = (Instruction::Table(Table::SinCos, vec![t]), Instruction::Pick(1));
    let tape = |instructions: &[&Instruction]| Tape {
        instructions: instructions.iter().copied().cloned().collect(),
        outputs: vec![first.negated_if(true)],
    };
    let sound = tape(&[&table, &cosine]);
    assert_eq!(sound.to_string(), "v0 = SinCos(input[0])\nv1 = v0[1]\nreturn -v1");
    assert_eq!(sound.check(), Ok(()));
    for (broken, cause) in [
        (tape(&[&table, &cosine, &table]), "v2 repeats v0"),
        (tape(&[&table, &Instruction::Pick(2)]), "v1 follows no table with that entry"),
        (tape(&[&Instruction::Add(t, first)]), "v0 reads what is not an earlier value"),
        (tape(&[&Instruction::Add(t, t), &table]), "an output is not a value"),
    ] {
        assert_eq!(broken.check(), Err(cause.into()));
    }
}

#[test]
fn a_program_can_include_two_modules() {
    let spec = example("interval_affine");
    let main = r#"
        #![deny(warnings)]
        include!("subject.rs");
        fn main() {
            let model = interval::Model::new(Default::default()).unwrap();
            assert!(ring::evaluate(&ring::Model::new(Default::default()).unwrap(), [0.5; 2], 0.3).unwrap().converged);
            print!("{}", interval::x_min::coefficients(&model, [], [0.5]).unwrap()[1].s[0]);
        }"#;
    let modules = conejet::module(&spec, "interval", 1).unwrap()
        + &conejet::module(&example("circle"), "ring", 0).unwrap();
    let run = Command::new(program("user", &modules, main)).output();
    let got: f64 = serde_json::from_slice(&run.unwrap().stdout).unwrap();
    let want = conejet::coefficients(&spec, "x_min", &[], &[0.5], 1).unwrap().s[1][0];
    approx::assert_relative_eq!(got, want, max_relative = 1e-14);
}

//! What a crate was generated from, as the crate itself records it.

use std::path::Path;

use serde::Deserialize;

use crate::spec::Spec;
use crate::{ErrorKind, Result};

/// The version of the layout of generated crates.
pub const FORMAT: u32 = 1;

/// The spec and the options behind a crate on disk.
pub struct Recipe {
    pub spec: Spec,
    /// The name of the package.
    pub package: String,
    pub order: usize,
    /// Each stratum's name, and the module that holds it.
    pub strata: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct Manifest {
    package: Package,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Metadata {
    conejet: Options,
}

#[derive(Deserialize)]
struct Options {
    format: u32,
    order: usize,
    strata: Vec<(String, String)>,
}

impl Recipe {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("Cargo.toml");
        let foreign = |cause: &dyn std::fmt::Display| {
            ErrorKind::File.error(format!(
                "{} is not the manifest of a crate from `conejet generate`: {cause}",
                path.display()
            ))
        };
        let text = std::fs::read_to_string(&path).map_err(|error| foreign(&error))?;
        let Manifest { package } = toml::from_str(&text).map_err(|error| foreign(&error.message()))?;
        let Options { format, order, strata } = package.metadata.conejet;
        if format != FORMAT {
            return Err(foreign(&format!("it has format {format}, and this version reads format {FORMAT}")));
        }
        Ok(Self { spec: Spec::read(folder.join("spec.toml"))?, package: package.name, order, strata })
    }
}

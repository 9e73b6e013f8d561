//! The built-in templates.

use serde::Serialize;
use tera::{Context, Tera};

use crate::{ErrorKind, Result};

/// The files of `templates/`, by their paths without `.tera`.
pub(super) const TEMPLATES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

/// Fills the template `name`. Nothing is escaped here: each printer escapes for its own language.
pub fn render(name: &str, context: &impl Serialize) -> Result<String> {
    let failure =
        |cause: &dyn std::fmt::Display| ErrorKind::System.error(format!("template {name}: {cause}"));
    let (_, text) =
        TEMPLATES.iter().find(|template| template.0 == name).ok_or_else(|| failure(&"not found"))?;
    let rendered = Context::from_serialize(context).and_then(|context| Tera::one_off(text, &context, false));
    rendered.map_err(|error| failure(&error))
}

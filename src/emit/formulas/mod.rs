//! Formulas as text, LaTeX, JSON, SymPy and Mathematica.
//!
//! The printers write the mathematics into one JSON view, and a template only frames it.

mod code;
mod conventions;
mod layout;
mod notation;
mod print;
mod quotient;
mod stratum;
mod view;

use std::collections::BTreeMap;

use tera::{Context, Delimiters, Tera};

use self::view::View;
use super::template::TEMPLATES;
use crate::formula::Document;
use crate::{ErrorKind, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    #[default]
    Text,
    Latex,
    Json,
    Sympy,
    Mathematica,
}

/// The document in a format. LaTeX is a fragment for `\input` unless it is `standalone`.
pub fn render(document: &Document, format: Format, standalone: bool) -> Result<String> {
    let view = View::new(document, !matches!(format, Format::Text | Format::Latex))?;
    let template = match format {
        Format::Json => return Ok(serde_json::to_string_pretty(&view).map_err(std::io::Error::from)? + "\n"),
        Format::Text => "text",
        Format::Latex if standalone => "standalone.tex",
        Format::Latex => "fragment.tex",
        Format::Sympy => "module.py",
        Format::Mathematica => "module.wl",
    };
    built_in(template, &view)
}

/// The standalone LaTeX, and the lines of text of each stratum that has formulas, by its name.
pub fn for_crate(document: &Document) -> Result<(String, BTreeMap<String, Vec<String>>)> {
    let view = View::new(document, false)?;
    let mut texts = BTreeMap::new();
    for (section, stratum) in document.sections.iter().zip(&view.strata) {
        let text = built_in("stratum", &serde_json::json!({ "stratum": stratum }))?;
        texts.insert(section.name.clone(), text.lines().map(String::from).collect());
    }
    Ok((built_in("standalone.tex", &view)?, texts))
}

/// Renders a user's template, which has tera's usual delimiters and sees the JSON.
pub fn render_template(document: &Document, name: &str, template: &str) -> Result<String> {
    let view = View::new(document, true)?;
    let mut tera = Tera::new();
    tera.autoescape_on(Vec::<&str>::new());
    let rendered = tera
        .add_raw_template(name, template)
        .and_then(|()| tera.render(name, &Context::from_serialize(&view)?));
    rendered.map_err(|error| {
        ErrorKind::Argument
            .error(format!("in the template: {}", error.to_string().trim_start_matches("error: ")))
    })
}

/// These templates include one another. Their delimiters are `<<` and `<%`, as LaTeX is full of braces.
fn built_in(name: &str, view: &impl serde::Serialize) -> Result<String> {
    let render = || {
        let mut tera = Tera::new();
        tera.set_delimiters(Delimiters {
            block_start: "<%".into(),
            block_end: "%>".into(),
            variable_start: "<<".into(),
            variable_end: ">>".into(),
            comment_start: "<#".into(),
            comment_end: "#>".into(),
        })?;
        tera.add_raw_templates(
            TEMPLATES.iter().filter_map(|(path, text)| Some((path.strip_prefix("formulas/")?, *text))),
        )?;
        tera.render(name, &Context::from_serialize(view)?)
    };
    render().map_err(|error| ErrorKind::System.error(format!("the {name} template failed: {error}")))
}

//! A document as JSON. Every template, ours or a user's, is rendered from this.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::Serialize;

use super::code::Language;
use super::conventions;
use super::layout::{COLUMNS, wrap};
use super::notation::{Notation, Script, identifier};
use super::stratum::StratumView;
use crate::Result;
use crate::emit::latex::escape;
use crate::formula::{Document, Field};

/// Something in each format. The last two are left out unless they are wanted.
#[derive(Clone, Serialize)]
pub struct Formats {
    pub text: String,
    pub latex: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sympy: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mathematica: Option<String>,
}

/// Sentences, broken into lines.
#[derive(Serialize)]
pub struct Words {
    text: Vec<String>,
    latex: Vec<String>,
}

#[derive(Serialize)]
struct Conventions {
    setting: Words,
    /// The two sides of each field's expansion.
    expansions: Vec<[Formats; 2]>,
    assumptions: Words,
}

#[derive(Serialize)]
pub struct View {
    title: Formats,
    order: usize,
    version: &'static str,
    /// The name of the offset vector in programs.
    offset: String,
    /// Whether constraints cut out any component, so that programs may use tensors.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    has_constraints: bool,
    conventions: Conventions,
    notes: Vec<Formats>,
    /// The LaTeX macros that are used, each with its body.
    macros: Vec<[String; 2]>,
    pub strata: Vec<StratumView>,
}

impl Formats {
    /// Plain text from a user, made safe for each format.
    pub fn quoted(text: &str) -> Self {
        let [sympy, mathematica] = Language::ALL.map(|language| Some(language.quote(text)));
        Self { text: text.replace(char::is_control, " "), latex: escape(text), sympy, mathematica }
    }

    fn math(notation: &Notation, markup: &str) -> Self {
        let [text, latex] = Script::ALL.map(|script| notation.math(markup, script));
        Self { text, latex, sympy: None, mathematica: None }
    }
}

impl Words {
    pub fn new(write: impl Fn(Script) -> String) -> Self {
        let [text, latex] = Script::ALL.map(|script| wrap(&write(script), COLUMNS));
        Self { text, latex }
    }
}

impl Conventions {
    fn new(notation: &Notation, document: &Document) -> Self {
        let fields = document.sections.iter().take(1).flat_map(|section| &section.fields);
        let fields: Vec<Field> = fields.map(|field| field.0).collect();
        let expansion =
            |&field| conventions::expansion(field, document.order).map(|side| Formats::math(notation, &side));
        Self {
            setting: Words::new(|script| notation.words(conventions::SETTING, script)),
            expansions: fields.iter().map(expansion).collect(),
            assumptions: Words::new(|script| notation.words(&conventions::assumptions(&fields), script)),
        }
    }
}

impl View {
    /// With `code`, every expression is also given for SymPy and Mathematica.
    pub fn new(document: &Document, code: bool) -> Result<Self> {
        let notation = Notation::new(document);
        let (title, mut taken) = (identifier(&document.title), BTreeSet::new());
        let prefix = |name: &str| unique(format!("eq:{title}:{}", identifier(name)), &mut taken);
        let prefixes: Vec<String> =
            document.sections.iter().map(|section| section.name.as_str()).map(prefix).collect();
        let sections = document.sections.par_iter().zip(prefixes);
        let strata = sections.map(|(section, prefix)| StratumView::new(&notation, section, prefix, code));
        let mut view = Self {
            title: Formats::quoted(&document.title),
            order: document.order,
            version: env!("CARGO_PKG_VERSION"),
            offset: identifier(&notation.math("w", Script::Text)),
            has_constraints: document.has_constraints,
            conventions: Conventions::new(&notation, document),
            notes: document.notes.iter().map(|note| Formats::quoted(note)).collect(),
            macros: Vec::new(),
            strata: strata.collect::<Result<_>>()?,
        };
        let everything = serde_json::to_string(&view).map_err(std::io::Error::from)?;
        let commands =
            everything.split('\\').filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
        let used: BTreeSet<&str> = commands.collect();
        let macros = notation.macros().filter(|(command, _)| used.contains(&command[1..]));
        view.macros = macros.map(|(command, body)| [command.into(), body.into()]).collect();
        Ok(view)
    }
}

/// A LaTeX label that is not yet `taken`.
pub fn unique(mut label: String, taken: &mut BTreeSet<String>) -> String {
    while !taken.insert(label.clone()) {
        label.push('+');
    }
    label
}

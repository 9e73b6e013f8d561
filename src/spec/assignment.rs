//! New defaults, written into a spec's text so that a copy of the text is a copy of the spec.

use itertools::Itertools;

use super::diagnostic::{Reading, fault};
use super::document::{self, Item};
use super::parameters::entries;
use super::parser::constant;
use super::{Span, Spec, suggest};
use crate::{ErrorKind, Result};

/// The text of a number or of an array in TOML, unless `value` holds anything but constants and brackets.
fn as_toml(value: &str) -> Result<String> {
    let mut text = String::new();
    for piece in value.split_inclusive(['[', ']', ',']).filter(|_| value.contains('[')) {
        let number = piece.trim_end_matches(['[', ']', ',']);
        text += &if number.trim().is_empty() { String::new() } else { as_toml(number)? };
        text += &piece[number.len()..];
    }
    if text.is_empty() {
        // A constant holds no quote or backslash, so it cannot leave the string that it is put in.
        constant(value)?;
        text = format!("\"{}\"", value.trim().replace(char::is_whitespace, " "));
    }
    Ok(text)
}

impl Spec {
    /// The `source` of this spec with a default changed, given as `R=2`, `A[1,2]=0.5` or `alpha=[1,2,3]`.
    pub(crate) fn assigned(&self, mut source: String, assignment: &str) -> Result<String> {
        let refuse = |cause: String| ErrorKind::Argument.error(format!("cannot set `{assignment}`: {cause}"));
        let (name, value) = assignment.split_once('=').ok_or_else(|| refuse("write NAME=VALUE".into()))?;
        let name: String = name.split_whitespace().collect();
        let Some(old) = place_of(&source, &name).map_err(|fault| refuse(fault.message))? else {
            let names = self.declared.iter().map(|parameter| &parameter.name);
            return Err(refuse(format!("the spec has no parameter `{name}`{}", suggest(&name, names))));
        };
        source.replace_range(old, &as_toml(value).map_err(|error| refuse(error.to_string()))?);
        Ok(source)
    }

    /// `source`, with each `{ file = "…" }` replaced by the numbers that `read` finds under that name.
    #[doc(hidden)]
    pub fn source_with_files(
        source: &str,
        origin: &str,
        mut read: impl FnMut(&str) -> Result<Table>,
    ) -> Result<String> {
        let mut inlined = || {
            let (root, mut text) = (document::parse(source)?, source.to_owned());
            let mut items = parameters(source, &root)?;
            items.sort_by_key(|item| std::cmp::Reverse(item.span.start));
            for item in items.iter().filter(|item| item.get("file").is_some()) {
                let [Some(file)] = item.fields(["file"])? else { continue };
                if !source[item.span.clone()].starts_with('{') {
                    return fault(
                        &file.key_span,
                        format!("write this on one line: {} = {{ file = \"…\" }}", item.key),
                    );
                }
                let table = read(file.string()?).or_else(|error| fault(&file.span, error.to_string()))?;
                text.replace_range(item.span.clone(), &table.as_toml());
            }
            Ok(text)
        };
        inlined().map_err(|fault| fault.render(source, origin))
    }
}

/// The numbers in a file, row by row.
pub struct Table {
    pub values: Vec<f64>,
    /// A vector has none.
    pub columns: Option<usize>,
}

impl Table {
    fn as_toml(&self) -> String {
        let row =
            |values: &[f64]| format!("[{}]", values.iter().map(|value| format!("{value:?}")).join(", "));
        match self.columns {
            Some(columns) => format!("[{}]", self.values.chunks(columns.max(1)).map(row).join(", ")),
            None => row(&self.values),
        }
    }
}

fn parameters<'a>(source: &'a str, root: &'a toml::de::DeValue) -> Reading<Vec<Item<'a>>> {
    Item::root(source, root).get("parameters").map_or(Ok(Vec::new()), |table| table.entries(usize::MAX))
}

/// Where the default of a parameter or of one entry stands.
fn place_of(source: &str, name: &str) -> Reading<Option<Span>> {
    let (root, array) = (document::parse(source)?, name.split('[').next());
    let Some(item) = parameters(source, &root)?.into_iter().find(|item| Some(item.key) == array) else {
        return Ok(None);
    };
    let entry = entries(&item)?.1.into_iter().find(|(own, _)| own == name);
    Ok(entry.map(|(_, entry)| entry.span).or((item.key == name).then_some(item.span)))
}

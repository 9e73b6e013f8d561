//! TOML values with their places, read as the types that a spec needs.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::diagnostic::{Reading, fault};
use super::parser::{self, Parsed};
use super::scope::Scope;
use super::{Span, suggest};

pub(super) fn parse(source: &str) -> Reading<DeValue<'_>> {
    DeTable::parse(source).map(|table| DeValue::Table(table.into_inner())).or_else(|error| {
        let span = error.span().unwrap_or(0..0);
        let hint = match source.get(span.start..).and_then(|rest| rest.chars().next()) {
            Some('“' | '”' | '‘' | '’') => "; use straight quotes",
            Some(first) if first.is_whitespace() && !first.is_ascii() => {
                "; this is a special space character"
            }
            Some(first) if first.is_alphabetic() && !first.is_ascii() => {
                "; put it in quotes, as in \"θ\" = 1"
            }
            _ => "",
        };
        fault(&span, format!("this is not valid TOML: {}{hint}", error.message()))
    })
}

/// A value, with the key that it stands under.
#[derive(Clone)]
pub(super) struct Item<'a> {
    source: &'a str,
    value: &'a DeValue<'a>,
    pub span: Span,
    pub key: &'a str,
    pub key_span: Span,
}

impl<'a> Item<'a> {
    pub fn root(source: &'a str, value: &'a DeValue<'a>) -> Self {
        Self { source, value, span: 0..0, key: "spec", key_span: 0..0 }
    }

    fn child(&self, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value: value.get_ref(), span: value.span(), ..self.clone() }
    }

    fn mismatch<T>(&self, expected: &str) -> Reading<T> {
        fault(&self.span, format!("`{}` takes {expected}, not this {}", self.key, self.value.type_str()))
    }

    /// A table's entries, in the order of the file.
    pub fn entries(&self, limit: usize) -> Reading<Vec<Self>> {
        let Some(table) = self.value.as_table() else { return self.mismatch("a table") };
        let entries = table.iter();
        self.at_most(
            limit,
            entries.map(|(key, value)| Self {
                key: key.get_ref(),
                key_span: key.span(),
                ..self.child(value)
            }),
        )
    }

    /// The entries under the given keys, in their order. Any other key is a fault.
    pub fn fields<const N: usize>(&self, keys: [&str; N]) -> Reading<[Option<Self>; N]> {
        let mut fields = [const { None }; N];
        for entry in self.entries(usize::MAX)? {
            let Some(position) = keys.iter().position(|&key| key == entry.key) else {
                let message = format!("unknown key `{}`{}", entry.key, suggest(entry.key, keys));
                return fault(&entry.key_span, message);
            };
            fields[position] = Some(entry);
        }
        Ok(fields)
    }

    pub fn list(&self, expected: &str, limit: usize) -> Reading<Vec<Self>> {
        let Some(array) = self.value.as_array() else { return self.mismatch(expected) };
        self.at_most(limit, array.iter().map(|value| self.child(value)))
    }

    fn at_most(&self, limit: usize, items: impl Iterator<Item = Self>) -> Reading<Vec<Self>> {
        let items: Vec<Self> = items.collect();
        match items.get(limit) {
            Some(extra) => fault(&extra.span, format!("`{}` is limited to {limit} entries", self.key)),
            None => Ok(items),
        }
    }

    pub fn string(&self) -> Reading<&'a str> {
        self.value.as_str().map_or_else(|| self.mismatch("text in quotes"), Ok)
    }

    pub fn boolean(&self) -> Reading<bool> {
        self.value.as_bool().map_or_else(|| self.mismatch("true or false"), Ok)
    }

    /// A string's content, or a number's digits as written, so that decimals stay exact.
    pub fn text(&self) -> Reading<&'a str> {
        match self.value {
            DeValue::String(text) => Ok(text),
            DeValue::Float(number) => Ok(number.as_str()),
            DeValue::Integer(number) if number.radix() == 10 => Ok(number.as_str()),
            _ => self.mismatch("a decimal number or an expression in quotes"),
        }
    }

    pub fn is_list(&self) -> bool {
        self.value.is_array()
    }

    /// The entry of a table under `key`, if this is a table that has one.
    pub fn get(&self, key: &str) -> Option<Self> {
        self.entries(usize::MAX).ok()?.into_iter().find(|entry| entry.key == key)
    }

    /// The [`text`](Self::text), and where it stands in the file.
    pub fn placed_text(&self) -> Reading<(&'a str, Span)> {
        let text = self.text()?;
        Ok(match self.source[self.span.clone()].find(text) {
            Some(offset) => (text, self.span.start + offset..self.span.start + offset + text.len()),
            None => (text, self.span.clone()),
        })
    }

    pub fn expression(&self, scope: &Scope) -> Reading<Parsed> {
        let (text, place) = self.placed_text()?;
        parser::parse(text, &place, scope)
    }
}

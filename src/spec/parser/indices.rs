//! Entries of arrays, and sums and products over their indices.
//!
//! The text under an index is read once for each of its values. The first reading finds its range,
//! from the axes at which it stands alone.

use itertools::Itertools;

use super::{Parsed, Parser, constant_value};
use crate::spec::diagnostic::{Reading, fault};
use crate::spec::limits::MAX_OPERATIONS;
use crate::spec::scope::ArrayName;
use crate::spec::token::Token;
use crate::spec::{Operator, Span, Variable};

/// A running index.
#[derive(Clone)]
pub(super) struct Index<'a> {
    name: &'a str,
    span: Span,
    /// Counted from 1.
    value: usize,
    /// The length of the axis that it indexes, and that array's name, once one has been read.
    range: Option<(usize, String)>,
    is_used: bool,
}

impl<'a> Index<'a> {
    pub fn new(name: &'a str, span: Span) -> Self {
        Self { name, span, value: 1, range: None, is_used: false }
    }
}

impl<'a> Parser<'a> {
    fn index_named(&mut self, name: &str) -> Option<&mut Index<'a>> {
        self.indices.iter_mut().rfind(|index| index.name == name)
    }

    pub(super) fn value_of_index(&mut self, name: &str) -> Option<usize> {
        let index = self.index_named(name)?;
        index.is_used = true;
        Some(index.value)
    }

    /// The name of the next token, if it stands alone in a slot of an array's brackets.
    pub(super) fn lone_name(&self) -> Option<&'a str> {
        let Token::Name(name) = self.token else { return None };
        self.rest.trim_start().starts_with([',', ']']).then_some(name)
    }

    /// `name[…]`, where the name stands at `span` and has been read.
    pub(super) fn entry(&mut self, name: &str, array: ArrayName, span: Span) -> Reading<Parsed> {
        let (shape, example) = (array.shape(), if array.columns.is_some() { "1,2" } else { "1" });
        let miscounted = |span: &Span| {
            let (sizes, takes) = (shape.iter().join(" × "), ["one index", "two indices"][shape.len() - 1]);
            fault(span, format!("`{name}` has {sizes} entries, and takes {takes}, as in {name}[{example}]"))
        };
        let mut offset = 0;
        for (&length, opening) in shape.iter().zip(['[', ',']) {
            if self.token != Token::Symbol(opening) {
                return miscounted(&span);
            }
            self.advance();
            offset = offset * length + self.slot(name, length)? - 1;
        }
        let span = match self.token {
            Token::Symbol(']') => span.start..self.advance().end,
            Token::Symbol(',') => return miscounted(&span),
            _ => return self.unexpected("`]`"),
        };
        match array.first {
            Some(first) => Parsed::variable(Variable::Parameter(first + offset), &span),
            None => self.meant(&format!("x{}", offset + 1), span),
        }
    }

    /// The position, counted from 1, in an axis of `array` that has this `length`.
    fn slot(&mut self, array: &str, length: usize) -> Reading<usize> {
        let (lone, span) = (self.lone_name(), self.span.clone());
        if let Some(index) = lone.and_then(|name| self.index_named(name)) {
            let (known, other) = index.range.get_or_insert_with(|| (length, array.to_owned()));
            if *known != length {
                let (name, known) = (index.name, format!("{known} entries of `{other}`"));
                return fault(
                    &span,
                    format!("`{name}` runs over {known}, but over {length} of `{array}` here"),
                );
            }
        } else if let Some(name) = lone.filter(|name| self.scope.find(name).is_none()) {
            return fault(
                &span,
                format!("the index `{name}` is not summed; write sum(…, {name}) or prod(…, {name})"),
            );
        }
        let position = self.sum()?;
        if !position.cost.constant {
            return fault(&position.expr.span, "an index may use only numbers and other indices");
        }
        match constant_value(&position.expr)? {
            value if value.fract() == 0.0 && (1.0..=length as f64).contains(&value) => Ok(value as usize),
            value => fault(
                &position.expr.span,
                format!("`{array}` is indexed from 1 to {length}, and this is {value}"),
            ),
        }
    }

    /// `sum(term, i, …)` or `prod(…)`, whose name stands from `start` and has been read.
    pub(super) fn reduction(&mut self, name: &str, operator: Operator, start: usize) -> Reading<Parsed> {
        let open = self.advance();
        let mut after = self.clone();
        let indices = after.indices_after_term(name)?;
        let span = start..after.close(&open)?;
        if indices.is_empty() {
            return fault(&span, format!("`{name}` needs an index after its term, as in {name}(x[i]^2, i)"));
        }
        let terms = self.each_value(indices, |parser| {
            let term = parser.sum()?;
            let operations = term.cost.operations;
            if parser.token == Token::Symbol(',') { Ok((term, operations)) } else { parser.unexpected("`,`") }
        })?;
        (self.rest, self.token, self.span) = (after.rest, after.token, after.span);
        let mut total =
            Parsed::chained(operator, terms.into_iter().map(|(_, term)| (operator, term)).collect())?;
        total.expr.span = span;
        Ok(total)
    }

    /// Passes over the term of `function`, and reads the indices that follow it.
    fn indices_after_term(&mut self, function: &str) -> Reading<Vec<Index<'a>>> {
        let mut depth = 0;
        while self.token != Token::End && (depth > 0 || !matches!(self.token, Token::Symbol(',' | ')'))) {
            depth += i32::from(matches!(self.token, Token::Symbol('(' | '[')));
            depth -= i32::from(matches!(self.token, Token::Symbol(')' | ']')));
            self.advance();
        }
        let mut indices: Vec<Index> = Vec::new();
        while self.token == Token::Symbol(',') {
            self.advance();
            let Token::Name(name) = self.token else {
                return fault(
                    &self.span,
                    format!("after its term, `{function}` takes only the names of indices"),
                );
            };
            if self.scope.find(name).is_some() || indices.iter().any(|index| index.name == name) {
                return fault(
                    &self.span,
                    format!("`{name}` is already taken; choose another name for the index"),
                );
            }
            indices.push(Index { is_used: true, ..Index::new(name, self.advance()) });
        }
        Ok(indices)
    }

    /// What `read` makes of the text ahead for all values of the `indices` that it uses, with those values.
    /// It also says how many operations that took.
    pub(super) fn each_value<T>(
        &mut self,
        indices: Vec<Index<'a>>,
        read: impl Fn(&mut Self) -> Reading<(T, usize)>,
    ) -> Reading<Vec<(Vec<usize>, T)>> {
        let (rest, token, span, outer) = (self.rest, self.token, self.span.clone(), self.indices.len());
        self.indices.extend(indices);
        let (first, operations) = read(self)?;
        let used = self.indices.split_off(outer).into_iter().filter(|index| index.is_used);
        self.indices.extend(used);
        let mut lengths = Vec::new();
        for Index { name, span, range, .. } in &self.indices[outer..] {
            let Some((length, _)) = range else {
                return fault(
                    span,
                    format!("`{name}` has no range: it has to index something, as in x[{name}]"),
                );
            };
            lengths.push(*length);
        }
        if lengths.iter().fold(operations, |total, &length| total.saturating_mul(length)) > MAX_OPERATIONS {
            return fault(
                &span,
                format!("written out, this takes more than the limit of {MAX_OPERATIONS} operations"),
            );
        }
        let mut all = vec![(vec![1; lengths.len()], first)];
        for values in lengths.iter().map(|&length| 1..=length).multi_cartesian_product().skip(1) {
            self.indices[outer..].iter_mut().zip(&values).for_each(|(index, &value)| index.value = value);
            (self.rest, self.token, self.span) = (rest, token, span.clone());
            all.push((values, read(self)?.0));
        }
        self.indices.truncate(outer);
        Ok(all)
    }
}

//! Text to syntax trees, with names resolved and indices written out.

mod comparison;
mod indices;
mod tree;

pub(super) use self::comparison::{Comparison, comparisons};
use self::indices::Index;
pub(super) use self::tree::{Cost, Parsed};
use super::built_in::BuiltIn;
use super::diagnostic::{Reading, fault};
use super::instance::Numbers;
use super::limits::MAX_NESTING;
use super::scope::{Meaning, Scope};
use super::token::{self, Token};
use super::{Expr, Kind, Operator, Span};
use crate::{ErrorKind, Result};

/// The value of an expression without variables.
pub(super) fn constant_value(expr: &Expr) -> Reading<f64> {
    let value = expr.interpret(&mut Numbers::default());
    if value.is_finite() { Ok(value) } else { fault(&expr.span, "this is not a finite real number") }
}

/// The value of a constant expression such as `pi/3`, as options take them.
pub fn constant(text: &str) -> Result<f64> {
    parse(text, &(0..text.len()), &Scope::default())
        .and_then(|parsed| constant_value(&parsed.expr))
        .map_err(|fault| ErrorKind::Argument.error(format!("`{text}`: {}", fault.message)))
}

/// Parses `text`, which stands at `place` in the file. If the two differ in length, as when a
/// string has escapes, every part of the expression is given the whole place.
pub(super) fn parse(text: &str, place: &Span, scope: &Scope) -> Reading<Parsed> {
    let mut parser = Parser::new(text, place, scope);
    let parsed = parser.sum()?;
    if parser.token == Token::End { Ok(parsed) } else { parser.unexpected("an operator") }
}

#[derive(Clone)]
struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    place: &'a Span,
    scope: &'a Scope<'a>,
    token: Token<'a>,
    span: Span,
    nesting: usize,
    /// Those that are running, the innermost last.
    indices: Vec<Index<'a>>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, place: &'a Span, scope: &'a Scope) -> Self {
        let (token, indices) = (Token::End, Vec::new());
        let mut parser = Self { text, rest: text, place, scope, token, span: 0..0, nesting: 0, indices };
        parser.advance();
        parser
    }

    /// Moves to the next token, and returns the place of the one left behind.
    fn advance(&mut self) -> Span {
        self.rest = self.rest.trim_start();
        let before = self.rest.len();
        self.token = token::next(&mut self.rest);
        let span = if self.text.len() == self.place.len() {
            self.place.end - before..self.place.end - self.rest.len()
        } else {
            self.place.clone()
        };
        std::mem::replace(&mut self.span, span)
    }

    fn take_operator(&mut self, choices: [(char, Operator); 2]) -> Option<Operator> {
        let (_, operator) = choices.into_iter().find(|&(symbol, _)| self.token == Token::Symbol(symbol))?;
        self.advance();
        Some(operator)
    }

    fn sum(&mut self) -> Reading<Parsed> {
        let mut terms = vec![(Operator::Add, self.product()?)];
        while let Some(operator) = self.take_operator([('+', Operator::Add), ('-', Operator::Subtract)]) {
            terms.push((operator, self.product()?));
        }
        Parsed::chained(Operator::Add, terms)
    }

    fn product(&mut self) -> Reading<Parsed> {
        let mut product = self.signed()?;
        while let Some(operator) = self.take_operator([('*', Operator::Multiply), ('/', Operator::Divide)]) {
            product = product.joined(operator, self.signed()?)?;
        }
        Ok(product)
    }

    /// Every recursion passes through here.
    fn signed(&mut self) -> Reading<Parsed> {
        if self.nesting > MAX_NESTING {
            return fault(&self.span, format!("this is nested deeper than the limit of {MAX_NESTING}"));
        }
        self.nesting += 1;
        let start = self.span.start;
        let parsed = match self.take_operator([('+', Operator::Add), ('-', Operator::Subtract)]) {
            Some(Operator::Subtract) => self.signed()?.negated(start),
            Some(_) => self.signed(),
            None => self.power(),
        };
        self.nesting -= 1;
        parsed
    }

    fn power(&mut self) -> Reading<Parsed> {
        let base = self.atom()?;
        if self.token != Token::Symbol('^') {
            return Ok(base);
        }
        self.advance();
        base.joined(Operator::Power, self.signed()?)
    }

    fn atom(&mut self) -> Reading<Parsed> {
        match self.token {
            Token::Number(text) => {
                let value = token::decimal(text).or_else(|message| fault(&self.span, message))?;
                Parsed::new(Kind::Number(value), self.advance(), Cost::LEAF)
            }
            Token::Name(name) => self.named(name),
            Token::Symbol('(') => {
                let open = self.advance();
                let mut inner = self.sum()?;
                inner.expr.span = open.start..self.close(&open)?;
                Ok(inner)
            }
            _ => self.unexpected("a number, a name or `(`"),
        }
    }

    fn named(&mut self, name: &str) -> Reading<Parsed> {
        let span = self.advance();
        match self.value_of_index(name) {
            Some(value) => Parsed::integer(value, &span),
            None => self.meant(name, span),
        }
    }

    /// What the scope makes of the `name` that has just been read.
    fn meant(&mut self, name: &str, span: Span) -> Reading<Parsed> {
        let called = self.token == Token::Symbol('(');
        match self.scope.find(name) {
            Some(Meaning::Array(array)) => self.entry(name, array, span),
            Some(Meaning::Variable(_) | Meaning::Size(_)) if self.token == Token::Symbol('[') => {
                fault(&span, format!("`{name}` is a number here, and takes no index"))
            }
            None if self.token == Token::Symbol('.') => {
                fault(&span, format!("leave out `{name}.`: functions and `pi` need no prefix"))
            }
            None => fault(&span, self.scope.unknown(name, called)),
            Some(Meaning::Variable(_)) if called && BuiltIn::named(name).is_some() => {
                fault(&span, format!("`{name}` is a name of your own here; rename it to call the function"))
            }
            Some(Meaning::Barred(reason)) => fault(&span, format!("`{name}` {reason}")),
            Some(Meaning::Pi) => Parsed::new(Kind::Pi, span, Cost::LEAF),
            Some(Meaning::Size(size)) => Parsed::integer(size, &span),
            Some(Meaning::Variable(variable)) => Parsed::variable(variable, &span),
            Some(Meaning::Position(entry)) => Ok(self.scope.position(entry, span)),
            Some(_) if !called => {
                fault(&span, format!("`{name}` is a function, and needs brackets right after it: {name}(x)"))
            }
            Some(Meaning::Reduction(operator)) => self.reduction(name, operator, span.start),
            Some(Meaning::BuiltIn(function)) => {
                let (arguments, span) = self.arguments(name, span.start, function.arity())?;
                function.applied(arguments, &span)
            }
            Some(Meaning::Defined { position, arity, cost: body }) => {
                let (arguments, span) = self.arguments(name, span.start, Some(arity))?;
                let cost = arguments.iter().fold(Cost::LEAF, |cost, argument| cost.beside(argument.cost));
                let arguments = arguments.into_iter().map(|argument| argument.expr).collect();
                Parsed::new(Kind::Apply(position, arguments), span, cost.inside(body))
            }
        }
    }

    /// The arguments of a call and its whole place. With no `arity`, there are two or more.
    fn arguments(&mut self, name: &str, start: usize, arity: Option<usize>) -> Reading<(Vec<Parsed>, Span)> {
        let (open, mut arguments) = (self.span.clone(), Vec::new());
        while arguments.is_empty() || self.token == Token::Symbol(',') {
            self.advance();
            arguments.push(self.sum()?);
        }
        let (span, count) = (start..self.close(&open)?, arguments.len());
        let expected = match arity {
            None if count < 2 => "two or more arguments".into(),
            Some(1) if count != 1 => "1 argument".into(),
            Some(arity) if count != arity => format!("{arity} arguments"),
            _ => return Ok((arguments, span)),
        };
        fault(&span, format!("`{name}` takes {expected}, not {count}"))
    }

    /// Takes the bracket that matches `open`, and returns its end.
    fn close(&mut self, open: &Span) -> Reading<usize> {
        match self.token {
            Token::Symbol(')') => Ok(self.advance().end),
            Token::End => fault(open, "this bracket is never closed"),
            _ => self.unexpected("an operator or `)`"),
        }
    }

    fn unexpected<T>(&self, expected: &str) -> Reading<T> {
        let message = match self.token {
            Token::End => format!("the expression ends where {expected} should follow"),
            Token::Number(_) | Token::Name(_) | Token::Symbol('(') => {
                "an operator is missing before this; write a product with `*`, as in 2*x".into()
            }
            Token::Symbol(symbol) => {
                let hint = match symbol {
                    '−' | '–' | '—' => "; write `-`",
                    '×' | '·' | '⋅' => "; write `*`",
                    '²' | '³' => "; write a power with `^`",
                    '[' | '{' => "; brackets are round, except around an index",
                    '=' | '<' | '>' | '≤' | '≥' => "; a comparison belongs in [constraints]",
                    '|' => "; write abs(x)",
                    ',' => "; the decimal mark is `.`",
                    '\\' => "; names take no backslash",
                    _ => "",
                };
                format!("expected {expected}, not `{}`{hint}", symbol.escape_debug())
            }
        };
        fault(&self.span, message)
    }
}

//! Text to syntax trees, with names resolved and limits enforced as the tree grows.

use super::built_in::BuiltIn;
use super::diagnostic::{Reading, fault};
use super::instance::Numbers;
use super::limits::{MAX_EXPONENT, MAX_HEIGHT, MAX_NESTING, MAX_OPERATIONS};
use super::scope::{Meaning, Scope};
use super::token::{self, Token};
use super::{Expr, Function, Kind, Operator, Span};
use crate::{ErrorKind, Result};

/// Longer sums are bracketed in groups of this many terms, which keeps their trees low.
const GROUP: usize = 32;

/// What an expression will ask of later stages, with `[functions]` written out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    height: usize,
    operations: usize,
    /// The largest product of constant exponents, one inside another.
    exponent: f64,
    constant: bool,
}

impl Cost {
    const LEAF: Self = Self { height: 0, operations: 0, exponent: 1.0, constant: true };

    fn beside(self, other: Self) -> Self {
        Self {
            height: self.height.max(other.height),
            operations: self.operations + other.operations,
            exponent: self.exponent.max(other.exponent),
            constant: self.constant && other.constant,
        }
    }

    fn inside(self, body: Self) -> Self {
        Self {
            height: self.height + body.height,
            operations: self.operations + body.operations,
            exponent: self.exponent * body.exponent,
            constant: false,
        }
    }
}

#[derive(Clone)]
pub(super) struct Parsed {
    pub expr: Expr,
    pub cost: Cost,
}

impl Parsed {
    /// A node above operands of the given cost.
    fn new(kind: Kind, span: Span, operands: Cost) -> Reading<Self> {
        let cost = Cost { height: operands.height + 1, operations: operands.operations + 1, ..operands };
        if cost.height > MAX_HEIGHT {
            return fault(&span, format!("this chains more than the limit of {MAX_HEIGHT} operations"));
        }
        if cost.operations > MAX_OPERATIONS {
            return fault(&span, format!("this takes more than the limit of {MAX_OPERATIONS} operations"));
        }
        if cost.exponent > MAX_EXPONENT {
            return fault(&span, format!("exponents are limited to {MAX_EXPONENT}, nested ones multiplied"));
        }
        Ok(Self { expr: Expr { kind, span }, cost })
    }

    fn negated(self, start: usize) -> Reading<Self> {
        let span = start..self.expr.span.end;
        Self::new(Kind::Negate(Box::new(self.expr)), span, self.cost)
    }

    pub(super) fn integer(value: u8, span: &Span) -> Reading<Self> {
        Self::new(Kind::Number(value.into()), span.clone(), Cost::LEAF)
    }

    /// `function` of this, in a call that stands at `span`.
    pub(super) fn called(self, function: Function, span: &Span) -> Reading<Self> {
        Self::new(Kind::Call(function, Box::new(self.expr)), span.clone(), self.cost)
    }

    pub(super) fn joined(mut self, operator: Operator, right: Self) -> Reading<Self> {
        if operator == Operator::Power && right.cost.constant {
            self.cost.exponent *= constant_value(&right.expr)?.abs().max(1.0);
        }
        let span = self.expr.span.start..right.expr.span.end;
        let kind = Kind::Binary(operator, Box::new(self.expr), Box::new(right.expr));
        Self::new(kind, span, self.cost.beside(right.cost))
    }
}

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
    let mut parser = Parser { text, rest: text, place, scope, token: Token::End, span: 0..0, nesting: 0 };
    parser.advance();
    let parsed = parser.sum()?;
    if parser.token == Token::End { Ok(parsed) } else { parser.unexpected("an operator") }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    place: &'a Span,
    scope: &'a Scope<'a>,
    token: Token<'a>,
    span: Span,
    nesting: usize,
}

impl Parser<'_> {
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
        while terms.len() > 1 {
            terms = add_in_groups(terms)?;
        }
        Ok(terms.remove(0).1)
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
        let called = self.token == Token::Symbol('(');
        match self.scope.find(name) {
            None if self.token == Token::Symbol('.') => {
                fault(&span, format!("leave out `{name}.`: functions and `pi` need no prefix"))
            }
            None => fault(&span, self.scope.unknown(name, called)),
            Some(Meaning::Variable(_)) if called && BuiltIn::named(name).is_some() => {
                fault(&span, format!("`{name}` is a name of your own here; rename it to call the function"))
            }
            Some(Meaning::Barred(reason)) => fault(&span, format!("`{name}` {reason}")),
            Some(Meaning::Pi) => Parsed::new(Kind::Pi, span, Cost::LEAF),
            Some(Meaning::Variable(variable)) => {
                Parsed::new(Kind::Variable(variable), span, Cost { constant: false, ..Cost::LEAF })
            }
            Some(_) if !called => {
                fault(&span, format!("`{name}` is a function, and needs brackets right after it: {name}(x)"))
            }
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
                    '[' | '{' => "; brackets are round",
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

fn add_in_groups(terms: Vec<(Operator, Parsed)>) -> Reading<Vec<(Operator, Parsed)>> {
    let (mut terms, mut groups) = (terms.into_iter(), Vec::new());
    while let Some((sign, mut sum)) = terms.next() {
        for (operator, term) in terms.by_ref().take(GROUP - 1) {
            sum = sum.joined(if operator == sign { Operator::Add } else { Operator::Subtract }, term)?;
        }
        groups.push((sign, sum));
    }
    Ok(groups)
}

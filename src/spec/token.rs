//! The words of the expression language.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use winnow::ascii::{digit0, digit1};
use winnow::combinator::{alt, opt};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of, take_while};

use super::limits::{MAX_DIGITS, MAX_NAME};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(&'a str),
    Name(&'a str),
    /// Any other character. `**` is read as `^`, and `<=`, `>=` and `==` as `≤`, `≥` and `=`.
    Symbol(char),
    End,
}

/// Takes one token from the front of `text`.
pub(super) fn next<'a>(text: &mut &'a str) -> Token<'a> {
    let mantissa = alt(((digit1, opt(('.', digit0))).void(), ('.', digit1).void()));
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let token: Result<_, EmptyError> = alt((
        (mantissa, opt(exponent)).take().map(Token::Number),
        take_while(1.., is_name_character).map(Token::Name),
        "**".value(Token::Symbol('^')),
        "<=".value(Token::Symbol('≤')),
        ">=".value(Token::Symbol('≥')),
        "==".value(Token::Symbol('=')),
        any.map(Token::Symbol),
    ))
    .parse_next(text);
    token.unwrap_or(Token::End)
}

/// The names in `text`.
pub(super) fn names(mut text: &str) -> impl Iterator<Item = &str> {
    let tokens = std::iter::from_fn(move || Some(next(&mut text)).filter(|&token| token != Token::End));
    tokens.filter_map(|token| if let Token::Name(name) = token { Some(name) } else { None })
}

/// Latin and Greek letters, digits and `_`: what every output format can spell.
fn is_name_character(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || matches!(c, '_' | 'Α'..='Ρ' | 'Σ'..='Ω' | 'α'..='ω' | 'ϑ' | 'ϕ' | 'ϖ' | 'ϱ' | 'ϵ')
}

/// Refuses `text` as a name that the user chooses, unless it is one.
pub(super) fn check_name(text: &str) -> Result<(), String> {
    let is_name = next(&mut { text }) == Token::Name(text) && text.chars().any(|c| c != '_');
    if is_name && text.chars().count() <= MAX_NAME {
        return Ok(());
    }
    Err(format!(
        "a name is at most {MAX_NAME} Latin or Greek letters, digits and `_`, and starts with no digit"
    ))
}

/// The exact value of a [`Token::Number`].
pub(super) fn decimal(text: &str) -> Result<RBig, String> {
    if text.len() > MAX_DIGITS {
        return Err(format!("a number may have at most {MAX_DIGITS} characters"));
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits: IBig = format!("{whole}{fraction}").parse().map_err(|_| "this is not a number")?;
    if digits.is_zero() {
        return Ok(RBig::ZERO);
    }
    let (Ok(exponent), true) = (exponent.parse::<isize>(), text.parse().is_ok_and(f64::is_normal)) else {
        return Err("this number is outside the range of double precision, about 1e-308 to 1e308".into());
    };
    let shift = exponent - fraction.len() as isize;
    let scale = UBig::from(10u8).pow(shift.unsigned_abs());
    Ok(if shift < 0 { RBig::from_parts(digits, scale) } else { RBig::from(digits * scale) })
}

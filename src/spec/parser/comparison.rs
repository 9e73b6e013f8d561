//! Constraints: a comparison of two expressions, or a family of them with free indices.

use super::indices::Index;
use super::{Parsed, Parser};
use crate::spec::diagnostic::{Reading, fault};
use crate::spec::scope::Scope;
use crate::spec::token::Token;
use crate::spec::{Expr, Operator, Span};

/// `slack` = 0, or `slack` ≥ 0.
pub struct Comparison {
    pub slack: Expr,
    pub is_equality: bool,
}

/// The comparison in `text` for each value of its free indices, with those values.
pub fn comparisons(text: &str, place: &Span, scope: &Scope) -> Reading<Vec<(Vec<usize>, Comparison)>> {
    let mut parser = Parser::new(text, place, scope);
    let indices = parser.clone().unknown_indices();
    parser.each_value(indices, |parser| {
        let (slack, is_equality) = parser.comparison()?;
        Ok((Comparison { slack: slack.expr, is_equality }, slack.cost.operations))
    })
}

impl<'a> Parser<'a> {
    /// The unknown names that stand alone as an index. Those that only sums use turn out not to be free.
    fn unknown_indices(mut self) -> Vec<Index<'a>> {
        let (mut names, mut indices, mut is_in_brackets) = (Vec::new(), Vec::new(), false);
        while self.token != Token::End {
            is_in_brackets =
                (is_in_brackets || self.token == Token::Symbol('[')) && self.token != Token::Symbol(']');
            let lone = self.lone_name().filter(|name| is_in_brackets && self.scope.find(name).is_none());
            let span = self.advance();
            if let Some(name) = lone.filter(|name| !names.contains(name)) {
                names.push(name);
                indices.push(Index::new(name, span));
            }
        }
        indices
    }

    fn comparison(&mut self) -> Reading<(Parsed, bool)> {
        let left = self.sum()?;
        let relation = match self.token {
            Token::Symbol(relation @ ('=' | '≤' | '≥')) => relation,
            Token::Symbol(strict @ ('<' | '>')) => {
                return fault(&self.span, format!("a support holds its faces; write `{strict}=`"));
            }
            Token::End => return fault(self.place, "a constraint compares two expressions with =, <= or >="),
            _ => return self.unexpected("an operator, `=`, `<=` or `>=`"),
        };
        self.advance();
        let right = self.sum()?;
        let slack = match self.token {
            Token::End if relation == '≤' => right.joined(Operator::Subtract, left),
            Token::End => left.joined(Operator::Subtract, right),
            Token::Symbol('=' | '≤' | '≥' | '<' | '>') => {
                fault(&self.span, "a constraint has one comparison; write a chain as two constraints")
            }
            _ => self.unexpected("an operator"),
        };
        Ok((slack?, relation == '='))
    }
}

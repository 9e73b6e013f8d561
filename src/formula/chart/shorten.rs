//! The choice, for each symbol, between its closed form and its definition in earlier symbols.

use std::collections::BTreeMap;

use super::Chart;
use super::simplify::{ON_STRATUM, Released};
use crate::algebra::exact::NoClosedForm;
use crate::algebra::term::{Symbol, Syntax, Term};
use crate::formula::document::{Entry, OPERAND, Role, Topic};
use crate::formula::limits::Obstacle;
use crate::formula::objects::Object;

/// A bracket of more than this size, under a power, gets a name.
const LONG_BRACKET: usize = 11;

fn is_long_bracket(term: &Term) -> bool {
    matches!(term.syntax(), Syntax::Sum(_)) && term.size() > LONG_BRACKET
}

/// The size once long brackets have names. Each is shared by a few definitions.
fn printed_size(term: &Term) -> usize {
    let (base, exponent) = term.as_power();
    match term.syntax() {
        _ if !exponent.is_one() && is_long_bracket(base) => 1 + base.size() / 4,
        Syntax::Product(_, parts) | Syntax::Vector(parts) => parts.iter().map(printed_size).sum(),
        _ => term.size(),
    }
}

impl Chart<'_> {
    /// Settles the value of every symbol that `roots` need.
    pub(super) fn shorten(&mut self, roots: impl Iterator<Item = Symbol>) -> Result<(), Obstacle> {
        // A value uses only older symbols, so the youngest is settled first.
        let mut pending: BTreeMap<Symbol, Released> = roots.map(|symbol| (symbol, ON_STRATUM)).collect();
        let mut settled = Vec::new();
        while let Some((symbol, released)) = pending.pop_last() {
            let Some(value) = self.glossary[symbol].value.clone() else { continue };
            let closed = self.closed_if_short(symbol, released)?;
            let is_closed = closed.is_some();
            let value = match (closed, self.glossary[symbol].topic) {
                (Some(closed), _) => closed,
                (
                    None,
                    Topic::Field | Topic::Recursion | Topic::Constraint | Topic::Offset | Topic::Layer,
                ) => value,
                (None, Topic::Step) => self.pruned(&value, released, 24),
                (None, _) => self.pruned(&value, released, 2),
            };
            self.require(&value, released, &mut pending);
            settled.push((symbol, value, is_closed));
        }
        let mut brackets = Vec::new();
        for (symbol, value, is_closed) in settled.into_iter().rev() {
            self.glossary[symbol].value =
                Some(if is_closed { self.with_named_brackets(&value, &mut brackets) } else { value });
            self.glossary[symbol].evident &= !is_closed;
        }
        Ok(())
    }

    fn closed_if_short(&mut self, symbol: Symbol, released: Released) -> Result<Option<Term>, Obstacle> {
        let Entry { role: Role::Plain, value: Some(value), topic, rank, .. } = self.glossary[symbol].clone()
        else {
            return Ok(None);
        };
        let has_derivative = value.contains(&|syntax| matches!(syntax, Syntax::Derivative(..)));
        // The more symbols a definition would bring in, the longer its closed form may be.
        let limit = match topic {
            Topic::Step | Topic::Field | Topic::Recursion | Topic::Offset | Topic::Layer => return Ok(None),
            Topic::Constraint => return Ok(None),
            // Only a Hessian reads better by its entries.
            _ if rank > 2 || (rank == 2 && !matches!(value.syntax(), Syntax::Vector(_))) => return Ok(None),
            Topic::Point => 0,
            _ if rank == 2 => 10,
            Topic::Invariant if self.implicit.is_none() => 12,
            _ if has_derivative && self.implicit.is_none() => 60,
            _ if self.objects.get(&Object::Density) == Some(&symbol.into()) => 6,
            // A definition by the constraints brings in few symbols.
            _ if self.implicit.is_some() => 33 / (rank + 1),
            _ => 36,
        };
        let (limit, written) = (limit * (rank + 1), self.pruned(&value, released, 2).size());
        // A multiple of x has a term for each entry, and is short all the same.
        let least = if self.implicit.is_some() { self.shape.ambient.max(4) } else { 4 };
        match self.simplified(&value, released, 2 * limit.max(written).max(least)) {
            Err(NoClosedForm::Undefined) => Err(Obstacle::Singular),
            closed => {
                let closed = closed.ok().map(|closed| self.in_point(symbol, closed));
                // What its name explains needs no long closed form, however long its value is.
                let written =
                    if self.glossary[symbol].evident && self.implicit.is_some() { 0 } else { written };
                Ok(closed.filter(|closed| printed_size(closed) <= limit || closed.size() < written))
            }
        }
    }

    /// The value of `symbol`, with x for the vector of the coordinates where it is that.
    fn in_point(&self, symbol: Symbol, value: Term) -> Term {
        let is_younger = self.point.as_symbol().is_some_and(|point| point < symbol);
        let applies = is_younger && self.symbols.component.is_in_space() && self.shape.ambient > 1;
        if applies { value.replaced(&self.coordinate_vector(), &self.point) } else { value }
    }

    /// Puts in the closed forms of parts that are zero or no larger than `size`.
    fn pruned(&mut self, term: &Term, released: Released, size: usize) -> Term {
        use Syntax::{Derivative, Dot, Entry, Integral, Norm, Symbol};
        let worth_trying =
            matches!(term.syntax(), Symbol(_) | Derivative(..) | Dot(..) | Entry(..) | Norm(_));
        if worth_trying && let Some(value) = self.tiny(term, released, size) {
            return value;
        }
        match term.syntax() {
            Integral(..) => term.clone(),
            Derivative(_, x) if x.as_symbol().is_some() => term.clone(),
            Derivative(direction, x) => {
                let wider = released | self.simplifier.releases(&self.glossary, *direction);
                self.pruned(x, wider, size).along(*direction)
            }
            _ => term.map(|child| self.pruned(child, released, size)),
        }
    }

    /// Notes which coordinates must be released in each symbol that `term` uses.
    fn require(&self, term: &Term, mut released: Released, pending: &mut BTreeMap<Symbol, Released>) {
        if let Syntax::Symbol(symbol) | Syntax::Derivative(symbol, _) | Syntax::Moment(symbol, _) =
            *term.syntax()
        {
            if symbol != OPERAND && !self.symbols.coordinates.contains(&symbol) {
                *pending.entry(symbol).or_default() |= released;
            }
            if matches!(term.syntax(), Syntax::Derivative(..)) {
                released |= self.simplifier.releases(&self.glossary, symbol);
            }
        }
        // A derivative along the stratum needs values on it alone.
        let is_tangential =
            matches!(term.syntax(), Syntax::Contraction(_, all) if self.projects_on_stratum(all));
        for child in term.children() {
            match child.syntax() {
                Syntax::Derivative(gradient, x) if is_tangential => {
                    *pending.entry(*gradient).or_default() |= released;
                    self.require(x, released, pending);
                }
                _ => self.require(child, released, pending),
            }
        }
    }

    fn with_named_brackets(&mut self, term: &Term, brackets: &mut Vec<Term>) -> Term {
        match term.syntax() {
            Syntax::Integral(..) => term.clone(),
            Syntax::Power(base, exponent) if is_long_bracket(base) => {
                if !brackets.contains(base) {
                    brackets.push(base.clone());
                }
                let number = brackets.iter().take_while(|known| *known != base).count() + 1;
                let entry =
                    Entry::new(format!("Q_{{{number}}}"), Topic::Point, "The $Q_{i}$ are abbreviations.")
                        .with(base.clone());
                Term::from(self.glossary.add(entry)).pow(exponent)
            }
            _ => term.map(|child| self.with_named_brackets(child, brackets)),
        }
    }
}

//! What is the same at every kind of corner: a coefficient's entry, and C₀ and L₀.

use super::Vocabulary;
use crate::algebra::term::{Gaussian, Symbol, Syntax, Term};
use crate::formula::derivation::Quantity;
use crate::formula::objects::Object;
use crate::formula::{Entry, Field, Topic};
use crate::spec::Function;

pub fn define(vocabulary: &mut Vocabulary, field: Field, n: usize, value: Term) -> Symbol {
    let rank = if vocabulary.shape.ambient == 1 { 0 } else { field.rank() };
    let entry =
        Entry::new(field.coefficient_name(n), Topic::Field, "Coefficients of other fields enter too.");
    vocabulary.support.glossary().add(Entry { rank, ..entry.with(value) })
}

/// C₀ or L₀.
pub fn leading(vocabulary: &mut Vocabulary, field: Field) -> Term {
    let shape = vocabulary.shape;
    let density = vocabulary.support.object(&Object::Density);
    let number = vocabulary.support.short_value(&density).filter(|value| value.as_number().is_some());
    let mut factors = vec![number.unwrap_or(density)];
    if shape.oblique {
        factors.push(vocabulary.term(&Quantity::Moment(vec![0; shape.faces])));
    } else {
        let offsets = (0..shape.faces).map(|face| vocabulary.term(&Quantity::Offset(face)));
        factors.extend(offsets.map(|a| Syntax::Gaussian(Gaussian::Distribution, a).into()));
    }
    let square = vocabulary.squared_normal_offset();
    let (exponent, turn) = (square * Term::fraction(-1, 2), Term::number(2) * Syntax::Pi.into());
    let half_dimension = Term::fraction(shape.dimension() as i64, 2);
    if field == Field::Density {
        return turn.pow(&half_dimension) * Term::product(factors) * exponent.call(Function::Exp);
    }
    let logs = factors.iter().map(|factor| factor.call(Function::Log));
    half_dimension * turn.call(Function::Log) + Term::sum(logs) + exponent
}

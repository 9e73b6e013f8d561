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

fn density(vocabulary: &mut Vocabulary) -> Term {
    let density = vocabulary.support.object(&Object::Density);
    vocabulary.support.short_value(&density).filter(|value| value.as_number().is_some()).unwrap_or(density)
}

/// C₀ or L₀.
pub fn leading(vocabulary: &mut Vocabulary, field: Field) -> Term {
    let shape = vocabulary.shape;
    let mut factors = vec![density(vocabulary)];
    if shape.oblique {
        factors.push(vocabulary.term(&Quantity::Moment(vec![0; shape.faces])));
    }
    for face in (0..shape.faces).filter(|_| !shape.oblique) {
        factors
            .push(Syntax::Gaussian(Gaussian::Distribution, vocabulary.term(&Quantity::Offset(face))).into());
    }
    let square = match shape.codimension() {
        0 => Term::number(0),
        _ if shape.normal_vectors => {
            vocabulary.term(&Quantity::inner(Quantity::NormalOffset, Quantity::NormalOffset))
        }
        _ => vocabulary.term(&Quantity::NormalOffset).powi(2),
    };
    let (exponent, turn) = (square * Term::fraction(-1, 2), Term::number(2) * Syntax::Pi.into());
    let half_dimension = Term::fraction(shape.dimension() as i64, 2);
    if field == Field::Density {
        return turn.pow(&half_dimension) * Term::product(factors) * exponent.call(Function::Exp);
    }
    let logs = factors.iter().map(|factor| factor.call(Function::Log));
    half_dimension * turn.call(Function::Log) + Term::sum(logs) + exponent
}

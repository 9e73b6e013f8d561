//! The coefficients of one stratum, from polynomials to entries of its glossary.

mod common;
mod oblique;
mod right_angled;
mod vocabulary;

pub use self::vocabulary::Vocabulary;
use super::limits::{Cost, Obstacle};
use super::objects::NamedGeometry;
use super::{Field, Request};
use crate::algebra::term::Symbol;

/// Adds the coefficients to the support's glossary.
pub fn fields(
    support: &mut dyn NamedGeometry,
    request: &Request,
) -> Result<Vec<(Field, Vec<Symbol>)>, Obstacle> {
    let write = if support.shape().oblique { oblique::fields } else { right_angled::fields };
    write(&mut Vocabulary::new(support, request.length.work()), request)
}

/// The cost of [`fields`], without arranging them for print.
pub fn cost(support: &mut dyn NamedGeometry, request: &Request) -> Result<Cost, Obstacle> {
    let mut vocabulary = Vocabulary::new(support, request.length.work());
    if vocabulary.shape.oblique {
        return Ok(oblique::ratios(&mut vocabulary, request)?.1);
    }
    Ok(right_angled::polynomials(&mut vocabulary, request)?.1)
}

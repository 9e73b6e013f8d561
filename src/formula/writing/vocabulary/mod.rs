//! The printed form of each quantity: its value if that is short, and otherwise a defined symbol.

mod arrange;
mod contraction;
mod definitions;
mod invariant_names;
mod mills;

use rustc_hash::FxHashMap;

use crate::algebra::exact::{Monomial, Polynomial};
use crate::algebra::term::Term;
use crate::formula::Entry;
use crate::formula::derivation::{Pattern, Quantities, Quantity};
use crate::formula::objects::{NamedGeometry, Object, Shape, Tensor};

/// Longer sums are not tried for a short value.
const MAX_TRIED_TERMS: usize = 24;

pub struct Vocabulary<'a> {
    pub support: &'a mut dyn NamedGeometry,
    pub shape: Shape,
    pub ring: Quantities,
    /// The shortest forms found so far for polynomials in the offset.
    layer_forms: FxHashMap<Polynomial, Term>,
    terms: FxHashMap<Quantity, Term>,
    values: FxHashMap<Quantity, Polynomial>,
    sums: FxHashMap<Polynomial, Option<Polynomial>>,
}

/// A short value as a polynomial in the parameters.
fn in_parameters(ring: &mut Quantities, value: &Term) -> Polynomial {
    let (scale, factors) = value.factors();
    let powers = factors.iter().map(Term::as_power).map(|(base, exponent)| {
        match i32::try_from(exponent.numerator()) {
            Ok(k) if exponent.is_int() => (ring.variable(Quantity::Printed(base.clone())), k),
            _ => (ring.variable(Quantity::Printed(base.pow(&Term::number(exponent)))), 1),
        }
    });
    Polynomial::monomial(powers.collect()).scaled(&scale)
}

/// An object's short value, or else its variable.
pub fn object_value(support: &mut dyn NamedGeometry, ring: &mut Quantities, object: Object) -> Polynomial {
    let term = support.object(&object);
    if let Some(value) = support.short_value(&term) {
        return in_parameters(ring, &value);
    }
    // For a power of an affine density, each derivative of log ρ is a multiple of a product of first ones.
    if let Object::Component(Tensor::LogDensity, indices) = &object
        && indices.len() > 1
    {
        let slopes: Vec<Object> =
            indices.iter().map(|&index| Object::Component(Tensor::LogDensity, vec![index])).collect();
        let ratio = term / Term::product(slopes.iter().map(|slope| support.object(slope)));
        if let Some(ratio) = support.short_value(&ratio).and_then(|ratio| ratio.as_number().cloned()) {
            return slopes.into_iter().fold(Polynomial::constant(ratio), |product, slope| {
                &product * &object_value(support, ring, slope)
            });
        }
    }
    ring.polynomial(Quantity::Object(object))
}

impl<'a> Vocabulary<'a> {
    pub fn new(support: &'a mut dyn NamedGeometry, budget: usize) -> Self {
        let shape = support.shape();
        let ring = Quantities::new(shape.normal_vectors, budget);
        let (layer_forms, terms, values, sums) = Default::default();
        Self { support, shape, ring, layer_forms, terms, values, sums }
    }

    pub fn define(&mut self, entry: Entry) -> Term {
        self.support.glossary().add(entry).into()
    }

    /// Puts short values in place of the quantities that have them, and of sums that have them.
    pub fn shortened(&mut self, x: &Polynomial) -> Polynomial {
        let values =
            x.variables().into_iter().map(|variable| (variable, self.value(&self.ring[variable].clone())));
        let changed: FxHashMap<_, _> =
            values.filter(|(variable, value)| *value != Polynomial::variable(*variable)).collect();
        let image = |monomial: &Monomial| {
            let powers = monomial.powers().iter().map(|(v, k)| changed[v].pow(k.unsigned_abs()));
            powers.fold(Polynomial::constant(1), |product, power| &product * &power)
        };
        let x = x.replace(|variable| changed.contains_key(&variable), image);
        if self.support.is_general() {
            return x;
        }
        let x = self.with_short_sums(&x, &|quantity| !quantity.is_density());
        self.with_short_sums(&x, &|quantity| quantity.in_layer() || quantity.probes() > 0)
    }

    /// Tries the coefficient of each monomial in the quantities that involve one that is `outside`.
    fn with_short_sums(&mut self, x: &Polynomial, outside: &dyn Fn(&Quantity) -> bool) -> Polynomial {
        let parts = x.collect(|variable| self.ring[variable].involves(outside));
        let shorten = |(outside, sum): (Monomial, Polynomial)| {
            let key = sum.primitive();
            if !self.sums.contains_key(&key) {
                let term = (2..=MAX_TRIED_TERMS).contains(&key.size()).then(|| self.plain(&key));
                let short = term.and_then(|term| self.short(&term));
                self.sums.insert(key.clone(), short);
            }
            &Polynomial::monomial(outside)
                * &self.sums[&key].clone().map_or(sum.clone(), |short| short.scaled(sum.scale()))
        };
        parts.into_iter().map(shorten).sum()
    }

    fn value(&mut self, quantity: &Quantity) -> Polynomial {
        if let Some(known) = self.values.get(quantity) {
            return known.clone();
        }
        let short = match quantity {
            Quantity::Invariant(pattern) if *pattern != Pattern::projector() => self.invariant_value(pattern),
            Quantity::Inner(pair)
                if pair.iter().any(|x| matches!(x, Quantity::Object(_)) && self.value(x).is_zero()) =>
            {
                Some(Polynomial::default())
            }
            Quantity::Inner(pair) if !matches!(pair[0], Quantity::Object(_)) => None,
            Quantity::Object(object) if quantity.probes() == 0 => {
                Some(object_value(self.support, &mut self.ring, object.clone()))
            }
            Quantity::Inner(_) | Quantity::Object(_) if quantity.probes() == 0 || self.shape.ambient == 1 => {
                let term = self.term(quantity);
                self.short(&term)
            }
            _ => None,
        };
        let value = short.unwrap_or_else(|| self.ring.polynomial(quantity.clone()));
        self.values.insert(quantity.clone(), value.clone());
        value
    }

    fn short(&mut self, term: &Term) -> Option<Polynomial> {
        self.support.short_value(term).map(|value| in_parameters(&mut self.ring, &value))
    }

    /// The sum over the stratum's own frame, with short values put in.
    fn written_out(&mut self, pattern: &Pattern) -> Polynomial {
        let sum = pattern.components(&mut self.ring, self.shape.along);
        self.shortened(&sum)
    }

    fn invariant_value(&mut self, pattern: &Pattern) -> Option<Polynomial> {
        if self.support.is_general() {
            return None;
        } else if self.support.ambient_tensors().is_some() {
            return self.frameless_value(pattern);
        }
        let sum = self.written_out(pattern);
        let squares = Pattern::projector().components(&mut self.ring, self.shape.along);
        let (common, rest) = sum.without_monomial();
        if rest.primitive() == squares {
            let projector = self.ring.polynomial(Quantity::Invariant(Pattern::projector()));
            return Some(&Polynomial::monomial(common).scaled(rest.scale()) * &projector);
        }

        (sum.size() <= 1).then_some(sum)
    }
}

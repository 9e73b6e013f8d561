//! The printed form of each quantity: its value if that is short, and otherwise a defined symbol.

use rustc_hash::FxHashMap;

use super::arrange::LayerForms;
use super::glossary::{Entry, Role, Topic};
use super::invariants::Pattern;
use super::oblique;
use super::quantity::{Quantities, Quantity};
use super::shape::{Object, Shape, Support, Tensor, derivative_name};
use crate::algebra::exact::{Gaussian, Monomial, Node, Polynomial, Term};

/// Longer sums are not tried for a short value.
const MAX_TRIED_TERMS: usize = 24;

pub struct Vocabulary<'a> {
    pub support: &'a mut dyn Support,
    pub shape: Shape,
    pub ring: Quantities,
    pub layer_forms: LayerForms,
    /// Whether sums over the frame are left to the summation convention.
    general: bool,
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
pub fn object_value(support: &mut dyn Support, ring: &mut Quantities, object: Object) -> Polynomial {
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
    pub fn new(support: &'a mut dyn Support, general: bool, budget: usize) -> Self {
        let shape = support.shape();
        let ring = Quantities::new(shape.normal_vectors, budget);
        let (layer_forms, terms, values, sums) = Default::default();
        Self { support, shape, ring, layer_forms, general, terms, values, sums }
    }

    pub fn define(&mut self, entry: Entry) -> Term {
        self.support.glossary().add(entry).into()
    }

    /// The offset w, an ambient vector.
    pub fn offset(&mut self) -> Term {
        self.define(Entry { rank: 1, ..Entry::new("w", Topic::Offset, "") })
    }

    /// The offset's component on a unit vector.
    pub fn offset_along(&mut self, name: String, words: &str, direction: &Term) -> Term {
        let value = direction.dot(&self.offset());
        self.define(Entry::new(name, Topic::Offset, words).with(value).role(Role::Variable))
    }

    /// Puts short values in place of the quantities that have them, and of sums that have them.
    pub fn shortened(&mut self, x: &Polynomial) -> Polynomial {
        let values =
            x.variables().into_iter().map(|variable| (variable, self.value(&self.ring[variable].clone())));
        let changed: FxHashMap<_, _> =
            values.filter(|(variable, value)| *value != Polynomial::variable(*variable)).collect();
        let x = x.replace(
            |variable| changed.contains_key(&variable),
            |monomial| {
                let powers =
                    monomial.powers().iter().map(|(variable, k)| changed[variable].pow(k.unsigned_abs()));
                powers.fold(Polynomial::constant(1), |product, power| &product * &power)
            },
        );
        if self.general {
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
        if self.general {
            return None;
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

    pub fn term(&mut self, quantity: &Quantity) -> Term {
        if let Some(known) = self.terms.get(quantity) {
            return known.clone();
        }
        let term = match *quantity {
            Quantity::Printed(ref term) | Quantity::Laplacian(ref term) => term.clone(),
            // On a line, vectors and matrices are written as numbers.
            Quantity::Object(ref object) if self.shape.ambient == 1 && quantity.probes() > 0 => {
                self.support.object(object).entry(0)
            }
            Quantity::Object(ref object) => self.support.object(object),
            Quantity::Inner(ref pair) => self.inner(pair),
            Quantity::Invariant(ref pattern) => self.invariant(pattern),
            Quantity::NormalOffset | Quantity::Probe => self.normal_offset(),
            Quantity::Offset(face) => self.face_offset(face),
            Quantity::AlongOffset(i) => oblique::along_offset(self, i),
            Quantity::Mills(face, order) => self.mills(face, order),
            Quantity::Moment(ref q) => oblique::moment(self, q),
        };
        self.terms.insert(quantity.clone(), term.clone());
        term
    }

    fn normal_offset(&mut self) -> Term {
        let alone = self.shape.faces == 0;
        if !self.shape.normal_vectors {
            let (name, normal) = (if alone { "a" } else { "a_{N}" }, self.support.object(&Object::Normal));
            return self.offset_along(
                name.into(),
                &format!("${name}$ is the offset from the support."),
                &normal,
            );
        }
        if alone {
            return self.offset();
        }
        let value = self.support.object(&Object::NormalProjector).act(&self.offset());
        self.define(
            Entry::new(
                "w_{N}",
                Topic::Offset,
                "$w_{N}$ is the part of the offset that is normal to the support.",
            )
            .with(value),
        )
    }

    fn face_offset(&mut self, face: usize) -> Term {
        let (letter, normal) =
            (if self.shape.oblique { "b" } else { "a" }, self.support.object(&Object::Inward(face)));
        let words = match self.shape.faces {
            1 => "$a$ is the offset from the face, positive inside.".into(),
            _ => format!("${letter}_{{j}}$ is the offset from face $j$, positive inside."),
        };
        self.offset_along(format!("{letter}{}", self.shape.face_suffix(face)), &words, &normal)
    }

    fn mills(&mut self, face: usize, order: usize) -> Term {
        let value = if order == 0 {
            let a = self.term(&Quantity::Offset(face));
            Term::from(Node::Gaussian(Gaussian::Density, a.clone()))
                / Node::Gaussian(Gaussian::Distribution, a).into()
        } else {
            // Leibniz's rule, applied to λ' = −λ(a + λ).
            let [a, lower] =
                [Quantity::Offset(face), Quantity::Mills(face, order - 1)].map(|x| self.term(&x));
            let mut mills = |order: usize| self.term(&Quantity::Mills(face, order));
            let mut terms = vec![lower * (a + Term::number(order.min(2)) * mills(0))];
            let mut binomial = order - 1;
            terms.push(Term::number(binomial) * mills(order.saturating_sub(2)));
            for i in 1..order - 1 {
                terms
                    .push(Term::number(binomial) * mills(i.min(order - 1 - i)) * mills(i.max(order - 1 - i)));
                binomial = binomial * (order - 1 - i) / (i + 1);
            }
            Term::sum(terms.into_iter().map(|term| -term))
        };
        let words = match order {
            0 => {
                "$λ$ is the inverse Mills ratio, where $φ$ and $Φ$ are the standard normal density \
                    and distribution function."
            }
            _ => "Primes on $λ$ are derivatives.",
        };
        let name = derivative_name(&format!("λ{}", self.shape.face_suffix(face)), order);
        self.define(Entry::new(name, Topic::Layer, words).with(value))
    }

    fn inner(&mut self, pair: &[Quantity; 2]) -> Term {
        let name = |x: &Quantity| match x {
            Quantity::Object(Object::Component(tensor, indices)) => {
                self.shape.component_name(*tensor, indices)
            }
            _ if self.shape.faces > 0 && pair[0] == pair[1] => "w_{N}".into(),
            _ => "w".into(),
        };
        let name = if pair[0] == pair[1] {
            format!("‖{}‖²", name(&pair[0]))
        } else {
            format!("⟨{},{}⟩", name(&pair[0]), name(&pair[1]))
        };
        match pair {
            [Quantity::Probe, Quantity::Probe] => self.support.object(&Object::NormalProjector),
            [Quantity::Probe, vector] | [vector, Quantity::Probe] => self.term(vector),
            [Quantity::NormalOffset, vector @ Quantity::Object(_)] => {
                let value = self.offset().dot(&self.term(vector));
                self.define(Entry::new(name, Topic::Offset, "").with(value).role(Role::Variable).evident())
            }
            [x, y] => {
                let value = self.term(x).dot(&self.term(y));
                self.define(Entry::new(name, Topic::Invariant, "").with(value).evident())
            }
        }
    }

    /// P_S as the identity less the other directions, where those are fewer.
    fn projector_by_complement(&mut self) -> Option<Term> {
        let Shape { along, faces, ambient, .. } = self.shape;
        let others =
            (0..faces).map(Object::Inward).chain((ambient > along + faces).then_some(Object::Normal));
        (!self.general && !self.shape.normal_vectors && ambient < 2 * along).then(|| {
            let squares: Vec<Term> =
                others.map(|object| self.support.object(&object)).map(|v| -v.outer(&v)).collect();
            let value = self.shape.identity(self.support.glossary()) + Term::sum(squares);
            self.define(
                Entry::new("P_{S}", Topic::Frame, "$P_{S}$ projects on the tangent space of the stratum.")
                    .with(value),
            )
        })
    }

    fn invariant(&mut self, pattern: &Pattern) -> Term {
        if *pattern == Pattern::projector()
            && let Some(projector) = self.projector_by_complement()
        {
            return projector;
        }
        let sum = self.written_out(pattern);
        let value = if sum.variables().iter().any(|&v| self.ring[v].probes() > 0) {
            self.arrange(&sum)
        } else {
            self.plain(&sum)
        };
        let (name, in_indices) = pattern.name(self.shape);
        let mut words =
            vec![format!("Repeated indices run over the {} directions along the stratum.", self.shape.along)];
        words.extend(
            name.starts_with("sym").then(|| "The symmetric part of a matrix is written $sym$.".into()),
        );
        words.extend((self.general && name != in_indices).then(|| format!("${name} = {in_indices}$.")));
        let words = if self.general || name == in_indices {
            words.join("\n")
        } else {
            "Traces, norms and gradients are written out in the frame.".into()
        };
        self.define(Entry { evident: self.general, ..Entry::new(name, Topic::Invariant, words).with(value) })
    }
}

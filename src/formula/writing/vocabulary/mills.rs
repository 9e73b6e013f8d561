//! Polynomials in a and λ, written with λ', λ'', … where that is shorter.

use crate::algebra::exact::{Monomial, Polynomial, Var};
use crate::formula::derivation::{Quantities, Quantity};

/// Longer polynomials are not searched term by term.
const MAX_SEARCHED_TERMS: usize = 16;

/// A derivative of λ at a face, as a polynomial in a and λ.
fn derivative(ring: &mut Quantities, face: usize, order: usize) -> Polynomial {
    let [a, mills] =
        [Quantity::Offset(face), Quantity::Mills(face, 0)].map(|quantity| ring.variable(quantity));
    let slope = &-&Polynomial::variable(mills) * &(&Polynomial::variable(a) + &Polynomial::variable(mills));
    (0..order).fold(Polynomial::variable(mills), |x, _| &x.derivative(a) + &(&x.derivative(mills) * &slope))
}

/// Other ways to write `x`.
pub fn alternatives(ring: &mut Quantities, x: &Polynomial) -> Vec<Polynomial> {
    let mut rules = Vec::new();
    for variable in x.variables() {
        let Quantity::Mills(face, 0) = ring[variable] else { continue };
        for order in (1..x.degree_in(variable) as usize).rev() {
            let nothing = &derivative(ring, face, order) - &ring.polynomial(Quantity::Mills(face, order));
            rules.push(Rule { mills: variable, degree: order as i32 + 1, nothing });
        }
    }
    if rules.is_empty() {
        return Vec::new();
    }
    let linear = rules.iter().fold(x.clone(), |x, rule| rule.everywhere(x));
    let searched =
        [x, &linear].map(|start| rules.iter().fold(start.clone(), |x, rule| rule.where_shorter(x)));
    searched.into_iter().chain([linear]).collect()
}

/// The identity that removes one power of λ in favour of a derivative.
struct Rule {
    mills: Var,
    degree: i32,
    /// The derivative as a polynomial, less its symbol.
    nothing: Polynomial,
}

impl Rule {
    fn everywhere(&self, x: Polynomial) -> Polynomial {
        let power = Monomial::power(self.mills, self.degree);
        let coefficient =
            |x: &Polynomial| x.collect(|variable| variable == self.mills).remove(&power).unwrap_or_default();
        &x - &(&(&coefficient(&x) * &coefficient(&self.nothing).inverse()) * &self.nothing)
    }

    /// Adds multiples of the identity, each cancelling some term, for as long as terms get fewer.
    fn where_shorter(&self, mut x: Polynomial) -> Polynomial {
        while x.size() <= MAX_SEARCHED_TERMS {
            let pairs =
                x.terms().flat_map(|term| self.nothing.terms().map(move |other| (term.clone(), other)));
            let moves = pairs.filter(|(term, other)| other.0.divides(term.0)).map(|(term, other)| {
                &x - &(&Polynomial::monomial(term.0.over(other.0)).scaled(&(term.1 / other.1))
                    * &self.nothing)
            });
            match moves.min_by_key(Polynomial::size).filter(|next| next.size() < x.size()) {
                Some(next) => x = next,
                None => break,
            }
        }
        x
    }
}

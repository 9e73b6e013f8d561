//! Sums over the frame, recognised as invariants such as tr K and ‖II‖².
//!
//! A coefficient is unchanged by a rotation of the frame along the stratum. So it is a sum of
//! contractions of tensors, with weights that do not depend on the dimension. In enough dimensions
//! each contraction has a monomial of its own, in which every index appears exactly twice, and its
//! weight can be read off there.

use std::collections::BTreeSet;

use dashu_ratio::RBig;
use itertools::Itertools;

use super::{Pattern, Quantities, Quantity};
use crate::algebra::exact::{Monomial, Polynomial};
use crate::formula::objects::{Object, Tensor};

/// The highest order that is written in invariants. Above it, finding them takes too long.
pub const MAX_ORDER: usize = 3;

/// The dimension of the stratum in which contractions of this many orders are found.
pub fn generic_dimension(order: usize) -> usize {
    order + 1
}

/// Indices from here on mean the faces, whatever the dimension of the stratum.
pub const ACROSS: usize = 1 << 10;

fn indices(quantity: &Quantity) -> Vec<usize> {
    match quantity {
        Quantity::Object(Object::Tangent(index)) => vec![*index],
        Quantity::Object(Object::Component(_, indices)) => indices.clone(),
        Quantity::Inner(pair) => pair.iter().flat_map(indices).collect(),
        _ => Vec::new(),
    }
}

fn relabelled(quantity: &Quantity, label: &dyn Fn(usize) -> usize) -> Quantity {
    match quantity {
        Quantity::Object(Object::Tangent(index)) => Quantity::Object(Object::Tangent(label(*index))),
        Quantity::Object(Object::Component(tensor, indices)) => {
            Quantity::component(*tensor, &indices.iter().map(|&index| label(index)).sorted().collect_vec())
        }
        Quantity::Inner(pair) => Quantity::inner(relabelled(&pair[0], label), relabelled(&pair[1], label)),
        other => other.clone(),
    }
}

fn dummies(factors: &[Quantity]) -> BTreeSet<usize> {
    factors.iter().flat_map(indices).filter(|&index| index < ACROSS).collect()
}

/// Every list of `length` numbers below `base`.
fn assignments(base: usize, length: usize) -> impl Iterator<Item = Vec<usize>> {
    let digits =
        move |number: usize| (0..length as u32).map(|place| number / base.pow(place) % base).collect();
    (0..base.pow(length as u32)).map(digits)
}

impl Pattern {
    /// The least of all labellings of `factors`.
    pub fn canonical(factors: &[Quantity]) -> Self {
        let old: Vec<usize> = dummies(factors).into_iter().collect();
        let labellings = (0..old.len()).permutations(old.len()).map(|labels| {
            let label = |index| old.iter().position(|&old| old == index).map_or(index, |place| labels[place]);
            factors.iter().map(|factor| relabelled(factor, &label)).sorted().collect_vec()
        });
        Self(labellings.min().unwrap_or_default())
    }

    /// The sum written out, for a stratum of dimension `along`.
    pub fn components(&self, ring: &mut Quantities, along: usize) -> Polynomial {
        let term = |values: Vec<usize>| {
            let label =
                |index: usize| index.checked_sub(ACROSS).map_or_else(|| values[index], |face| along + face);
            (self.0.iter().map(|factor| (ring.variable(relabelled(factor, &label)), 1)).collect(), RBig::ONE)
        };
        assignments(along, dummies(&self.0).len()).map(term).collect()
    }

    /// Each tensor among the factors, with its indices.
    pub fn tensors(&self) -> impl Iterator<Item = (Tensor, &[usize])> {
        let parts = self.0.iter().flat_map(|factor| match factor {
            Quantity::Inner(pair) => &pair[..],
            _ => std::slice::from_ref(factor),
        });
        parts.filter_map(|part| match part {
            Quantity::Object(Object::Component(tensor, indices)) => Some((*tensor, &indices[..])),
            _ => None,
        })
    }

    /// What is left if the factor at `place` is δᵢⱼ. That is nothing if it is the only one, and so a trace.
    pub fn without_delta(&self, place: usize) -> Option<Self> {
        let (mut rest, pair) = (self.0.clone(), indices(&self.0[place]));
        rest.remove(place);
        let joined =
            |factor: &Quantity| relabelled(factor, &|index| if index == pair[1] { pair[0] } else { index });
        (!rest.is_empty()).then(|| Self::canonical(&rest.iter().map(joined).collect_vec()))
    }

    /// Σ eᵢeᵢᵀ.
    pub fn projector() -> Self {
        Self(vec![Quantity::Object(Object::Tangent(0)); 2])
    }
}

/// Rewrites a coefficient of a stratum of dimension `generic` in invariants, which hold for one of
/// any dimension. The components that remain are indexed for dimension `along`.
pub fn in_invariants(ring: &mut Quantities, x: &Polynomial, generic: usize, along: usize) -> Polynomial {
    let mut terms = Vec::new();
    let mut seen = BTreeSet::new();
    for (monomial, coefficient) in x.terms() {
        let Some(parts) = connected_parts(ring, monomial, generic) else { continue };
        let (mut product, mut sum) = (Monomial::default(), Polynomial::constant(1));
        let mut patterns = Vec::new();
        for part in parts {
            let quantity = if dummies(&part).is_empty() {
                relabelled(&part[0], &|index| along + index - ACROSS)
            } else {
                patterns.push(Pattern::canonical(&part));
                Quantity::Invariant(patterns[patterns.len() - 1].clone())
            };
            product = product.times(&Monomial::power(ring.variable(quantity), 1));
        }
        if seen.insert(product.clone()) {
            patterns.iter().for_each(|pattern| sum = &sum * &pattern.components(ring, generic));
            let is_summed = |variable| indices(&ring[variable]).iter().any(|&index| index < generic);
            let (summed, _) = monomial.partition(is_summed);
            let own = sum.terms().find(|term| *term.0 == summed);
            terms.extend(own.map(|(_, count)| (product, coefficient / count)));
        }
    }
    terms.into_iter().collect()
}

/// The factors in groups that share indices, if each index along the stratum appears twice.
fn connected_parts(ring: &Quantities, monomial: &Monomial, generic: usize) -> Option<Vec<Vec<Quantity>>> {
    let mut counts = vec![0; generic];
    for &(variable, power) in monomial.powers() {
        for index in indices(&ring[variable]).into_iter().filter(|&index| index < generic) {
            counts[index] += power;
        }
    }
    // One labelling of each contraction is enough, so the indices in use are the first ones.
    if !counts.iter().skip_while(|&&count| count == 2).all(|&count| count == 0) {
        return None;
    }
    let mut parts: Vec<Vec<Quantity>> = Vec::new();
    for &(variable, power) in monomial.powers() {
        let factor = relabelled(&ring[variable], &|index| {
            index.checked_sub(generic).map_or(index, |face| ACROSS + face)
        });
        for _ in 0..power {
            let own = dummies(std::slice::from_ref(&factor));
            let linked = parts.extract_if(.., |part| !dummies(part).is_disjoint(&own));
            let part = linked.flatten().chain([factor.clone()]).collect();
            parts.push(part);
        }
    }
    Some(parts)
}

/// The components of a stratum of dimension `along` that are of one kind with `indices`, which
/// belong to a stratum of dimension `generic`.
pub fn family(
    tensor: Tensor,
    indices: &[usize],
    generic: usize,
    along: usize,
) -> impl Iterator<Item = Object> {
    let across: Vec<usize> =
        indices.iter().filter_map(|index| Some(index.checked_sub(generic)? + along)).collect();
    let lists = (0..along).combinations_with_replacement(indices.len() - across.len());
    lists.map(move |list| Object::Component(tensor, [list, across.clone()].concat()))
}

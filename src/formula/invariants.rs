//! Sums over the frame, recognised as invariants such as tr K and ‖II‖².
//!
//! A coefficient is unchanged by a rotation of the frame along the stratum. So it is a sum of
//! contractions of tensors, with weights that do not depend on the dimension. In enough dimensions
//! each contraction has a monomial of its own, in which every index appears exactly twice, and its
//! weight can be read off there.

use std::collections::BTreeSet;

use dashu_ratio::RBig;

use super::quantity::{Quantities, Quantity};
use super::shape::{Object, Shape, Tensor, multisets, subscript};

use crate::algebra::exact::{Monomial, Polynomial};

/// The highest order that is written in invariants. Above it, finding them takes too long.
pub const MAX_ORDER: usize = 3;

/// The dimension of the stratum in which contractions of this many orders are found.
pub fn generic_dimension(order: usize) -> usize {
    order + 1
}

/// Indices from here on mean the faces, whatever the dimension of the stratum.
const ACROSS: usize = 1 << 10;

/// A connected product, summed over its indices along the stratum. Each of those appears twice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(pub Vec<Quantity>);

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
            let mut indices: Vec<usize> = indices.iter().map(|&index| label(index)).collect();
            indices.sort_unstable();
            Quantity::Object(Object::Component(*tensor, indices))
        }
        Quantity::Inner(pair) => Quantity::inner(relabelled(&pair[0], label), relabelled(&pair[1], label)),
        other => other.clone(),
    }
}

fn dummies(nodes: &[Quantity]) -> BTreeSet<usize> {
    nodes.iter().flat_map(indices).filter(|&index| index < ACROSS).collect()
}

/// Every list of `length` numbers below `base`.
fn assignments(base: usize, length: usize) -> impl Iterator<Item = Vec<usize>> {
    let digits =
        move |number: usize| (0..length as u32).map(|place| number / base.pow(place) % base).collect();
    (0..base.pow(length as u32)).map(digits)
}

impl Pattern {
    /// The least of all labellings of `nodes`.
    fn canonical(nodes: &[Quantity]) -> Self {
        let old: Vec<usize> = dummies(nodes).into_iter().collect();
        let distinct = |labels: &Vec<usize>| labels.iter().collect::<BTreeSet<_>>().len() == old.len();
        let labellings = assignments(old.len(), old.len()).filter(distinct).map(|labels| {
            let label = |index| old.iter().position(|&old| old == index).map_or(index, |place| labels[place]);
            let mut nodes: Vec<_> = nodes.iter().map(|node| relabelled(node, &label)).collect();
            nodes.sort();
            nodes
        });
        Self(labellings.min().unwrap_or_default())
    }

    /// The sum written out, for a stratum of dimension `along`.
    pub fn components(&self, ring: &mut Quantities, along: usize) -> Polynomial {
        let term = |values: Vec<usize>| {
            let label =
                |index: usize| index.checked_sub(ACROSS).map_or_else(|| values[index], |face| along + face);
            (self.0.iter().map(|node| (ring.variable(relabelled(node, &label)), 1)).collect(), RBig::ONE)
        };
        assignments(along, dummies(&self.0).len()).map(term).collect()
    }

    /// Σ eᵢeᵢᵀ.
    pub fn projector() -> Self {
        Self(vec![Quantity::Object(Object::Tangent(0)); 2])
    }

    /// The usual name, with words that define it, or else the sum in index notation.
    pub fn name(&self, shape: Shape) -> (String, String) {
        let plain = self.in_indices(shape);
        let (surface, curved) = (shape.faces == 0, shape.codimension() > 0);
        let gradient = if surface { "∇ℓ" } else { "∇_{S}ℓ" };
        let usual = match plain.as_str() {
            "e_{i} e_{i}ᵀ" => "P_{S}".into(),
            "ℓ_{i} e_{i}" => gradient.into(),
            "ℓ_{i} ℓ_{i}" => format!("‖{gradient}‖²"),
            "ℓ_{ii}" if surface => "Δℓ".into(),
            "ℓ_{ij} e_{i} e_{j}ᵀ" if surface => "∇²ℓ".into(),
            "K_{ii}" => "tr K".into(),
            "K_{ij} K_{ij}" => "‖K‖²".into(),
            "K_{ij} e_{i} e_{j}ᵀ" => "K".into(),
            "K_{ik} K_{jk} e_{i} e_{j}ᵀ" => "K²".into(),
            "K_{ij} ℓ_{j} e_{i}" => format!("K {gradient}"),
            // Codazzi's equation makes ∇K symmetric in a flat space.
            "K_{ijj} e_{i}" if !curved => "∇_{S} tr K".into(),
            _ if !surface => plain.clone(),
            "II_{ii}" => "h".into(),
            "II_{ij} II_{ij}" | "⟨II_{ij},II_{ij}⟩" => "‖II‖²".into(),
            "⟨II_{ii},II_{jj}⟩" => "‖h‖²".into(),
            "⟨w,II_{ii}⟩" => "⟨w,h⟩".into(),
            "II_{ij} e_{i} e_{j}ᵀ" => "II".into(),
            "⟨w,II_{ij}⟩ e_{i} e_{j}ᵀ" => "⟨w,II⟩".into(),
            "⟨w,II_{ij}⟩ ⟨w,II_{ij}⟩" => "‖⟨w,II⟩‖²".into(),
            "II_{ik} II_{jk} e_{i} e_{j}ᵀ" => "II²".into(),
            "II_{ij} ℓ_{j} e_{i}" => "II ∇ℓ".into(),
            "II_{ijj} e_{i}" => "∇h".into(),
            _ => plain.clone(),
        };
        (usual, plain)
    }

    fn in_indices(&self, shape: Shape) -> String {
        let label = |index: usize| match index.checked_sub(ACROSS) {
            Some(face) => shape.label(shape.along + face),
            None => ["i", "j", "k", "l"][index].into(),
        };
        let write = |node: &Quantity| match node {
            Quantity::Object(Object::Component(tensor, indices)) => {
                shape.letter(*tensor) + &subscript(indices.iter().map(|&i| label(i)))
            }
            Quantity::Object(Object::Tangent(index)) => format!("e_{{{}}}", label(*index)),
            _ => "w".into(),
        };
        let (mut scalars, mut vectors) = (Vec::new(), Vec::new());
        for node in &self.0 {
            match node {
                Quantity::Inner(pair) if pair[0] == Quantity::Probe => vectors.push(write(&pair[1])),
                Quantity::Inner(pair) => scalars.push(format!("⟨{},{}⟩", write(&pair[0]), write(&pair[1]))),
                _ if node.probes() > 0 => vectors.push(write(node)),
                _ => scalars.push(write(node)),
            }
        }
        let matrix = vectors.len() == 2;
        let product = [scalars, vectors].concat().join(" ");
        match matrix {
            true if self.is_symmetric() => format!("{product}ᵀ"),
            true => format!("sym({product}ᵀ)"),
            false => product,
        }
    }

    /// Whether the matrix is the same with its two vectors exchanged.
    fn is_symmetric(&self) -> bool {
        let marked = self.0.iter().enumerate().filter(|(_, node)| node.probes() > 0).map(|(place, node)| {
            let mut nodes = self.0.clone();
            nodes[place] = Quantity::inner(node.clone(), Quantity::Offset(0));
            Self::canonical(&nodes)
        });
        marked.collect::<BTreeSet<_>>().len() == 1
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
            let summed = monomial
                .partition(|variable| indices(&ring[variable]).iter().any(|&index| index < generic))
                .0;
            terms.extend(
                sum.terms().find(|term| *term.0 == summed).map(|(_, count)| (product, coefficient / count)),
            );
        }
    }
    terms.into_iter().collect()
}

/// The factors in groups that share indices, if each index along the stratum appears twice.
fn connected_parts(ring: &Quantities, monomial: &Monomial, generic: usize) -> Option<Vec<Vec<Quantity>>> {
    let mut counts = vec![0; generic];
    for &(variable, power) in monomial.powers() {
        indices(&ring[variable])
            .into_iter()
            .filter(|&index| index < generic)
            .for_each(|index| counts[index] += power);
    }
    // One labelling of each contraction is enough, so the indices in use are the first ones.
    if !counts.iter().skip_while(|&&count| count == 2).all(|&count| count == 0) {
        return None;
    }
    let mut parts: Vec<Vec<Quantity>> = Vec::new();
    for &(variable, power) in monomial.powers() {
        let node = relabelled(&ring[variable], &|index| {
            index.checked_sub(generic).map_or(index, |face| ACROSS + face)
        });
        for _ in 0..power {
            let own = dummies(std::slice::from_ref(&node));
            let linked = parts.extract_if(.., |part| !dummies(part).is_disjoint(&own));
            let part = linked.flatten().chain([node.clone()]).collect();
            parts.push(part);
        }
    }
    Some(parts)
}

/// The components of a stratum of dimension `along` that are of one kind with `indices`, which
/// belong to a stratum of dimension `generic`.
pub fn family(tensor: Tensor, indices: &[usize], generic: usize, along: usize) -> Vec<Object> {
    let across: Vec<usize> =
        indices.iter().filter_map(|index| Some(index.checked_sub(generic)? + along)).collect();
    let lists = multisets(&(0..along).collect::<Vec<_>>(), indices.len() - across.len());
    lists.into_iter().map(|list| Object::Component(tensor, [list, across.clone()].concat())).collect()
}

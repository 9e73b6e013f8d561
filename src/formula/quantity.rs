//! The variables of the exact coefficients, and the ring of polynomials in them.
//!
//! A vector S is kept as the scalar ⟨y, S⟩ and a matrix H as ⟨y, Hy⟩, for a probe y. Normal
//! vectors are variables too, and a product of two is their inner product. So no normal frame is
//! needed, and the size of a formula does not depend on the codimension.

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use super::invariants::Pattern;
use super::shape::{Object, Tensor};
use crate::algebra::Ring;
use crate::algebra::exact::{Monomial, Polynomial, Polynomials, Term, Var};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantity {
    /// A parameter, or another scalar that already has its printed form.
    Printed(Term),
    /// The normal part of the offset: a scalar for a hypersurface, and otherwise a vector.
    NormalOffset,
    /// The normal part of the probe, where that is a vector.
    Probe,
    /// A scalar, a normal vector, or the probe's component on a vector of the frame.
    Object(Object),
    Inner(Box<[Quantity; 2]>),
    Invariant(Pattern),
    /// Δρ, with its symbol.
    Laplacian(Term),
    /// The offset's distance from a face.
    Offset(usize),
    /// The offset's component along the stratum.
    AlongOffset(usize),
    /// A derivative of the inverse Mills ratio at a face, by face and order.
    Mills(usize, usize),
    Moment(Vec<i32>),
}

impl Quantity {
    pub fn inner(x: Self, y: Self) -> Self {
        Self::Inner(Box::new(if x <= y { [x, y] } else { [y, x] }))
    }

    /// Its degree in the probe: 1 for a vector of the result, and 2 for a matrix.
    pub fn probes(&self) -> usize {
        match self {
            Self::Probe | Self::Object(Object::Tangent(_) | Object::Inward(_) | Object::Normal) => 1,
            Self::Inner(pair) => pair.iter().map(Self::probes).sum(),
            Self::Invariant(pattern) => pattern.0.iter().map(Self::probes).sum(),
            _ => 0,
        }
    }

    /// Whether it depends on the offset alone.
    pub fn in_layer(&self) -> bool {
        matches!(
            self,
            Self::NormalOffset | Self::Offset(_) | Self::AlongOffset(_) | Self::Mills(..) | Self::Moment(_)
        )
    }

    pub fn is_density(&self) -> bool {
        matches!(
            self,
            Self::Laplacian(_) | Self::Object(Object::Density | Object::Component(Tensor::LogDensity, _))
        )
    }

    pub fn involves(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        match self {
            Self::Inner(pair) => pair.iter().any(test),
            Self::Invariant(pattern) => pattern.0.iter().any(|node| node.involves(test)),
            _ => test(self),
        }
    }
}

pub struct Quantities {
    ring: Polynomials,
    all: Vec<Quantity>,
    variables: FxHashMap<Quantity, Var>,
    normal_vectors: bool,
}

impl Quantities {
    pub fn new(normal_vectors: bool, budget: usize) -> Self {
        Self {
            ring: Polynomials::with_budget(budget),
            all: Vec::new(),
            variables: FxHashMap::default(),
            normal_vectors,
        }
    }

    /// What is left of the budget, unless it has run out.
    pub fn remaining(&self) -> Option<usize> {
        self.ring.remaining()
    }

    pub fn variable(&mut self, quantity: Quantity) -> Var {
        *self.variables.entry(quantity.clone()).or_insert_with(|| {
            self.all.push(quantity);
            (self.all.len() - 1) as Var
        })
    }

    pub fn polynomial(&mut self, quantity: Quantity) -> Polynomial {
        Polynomial::variable(self.variable(quantity))
    }

    /// The derivation that sends each quantity to its `image`, or to zero.
    pub fn derive(&mut self, x: &Polynomial, image: impl Fn(&Quantity) -> Vec<Quantity>) -> Polynomial {
        let mut terms = Vec::new();
        for variable in x.variables() {
            let images = match &self[variable] {
                Quantity::Inner(pair) => {
                    let one_side = |i: usize| {
                        image(&pair[i]).into_iter().map(move |x| Quantity::inner(x, pair[1 - i].clone()))
                    };
                    one_side(0).chain(one_side(1)).collect()
                }
                other => image(other),
            };
            terms.extend(images.into_iter().map(|image| &self.polynomial(image) * &x.derivative(variable)));
        }
        terms.into_iter().sum()
    }

    fn is_vector(&self, variable: Var) -> bool {
        use Quantity::{NormalOffset, Object as Named, Probe};
        matches!(self[variable], NormalOffset | Probe | Named(Object::Component(Tensor::Support, _)))
    }

    /// Turns each product of two normal vectors into their inner product.
    fn contract(&mut self, x: Polynomial) -> Polynomial {
        let contracted = x.terms().map(|(monomial, coefficient)| {
            let (vectors, rest) = monomial.partition(|variable| self.is_vector(variable));
            let (&[(first, 1), (second, 1)] | &[(first @ second, 2)]) = vectors.powers() else {
                return (monomial.clone(), coefficient);
            };
            let inner = self.variable(Quantity::inner(self[first].clone(), self[second].clone()));
            (rest.times(&Monomial::power(inner, 1)), coefficient)
        });
        contracted.collect()
    }
}

impl std::ops::Index<Var> for Quantities {
    type Output = Quantity;

    fn index(&self, variable: Var) -> &Quantity {
        &self.all[variable as usize]
    }
}

impl Ring for Quantities {
    type Element = Polynomial;

    fn rational(&mut self, value: &RBig) -> Polynomial {
        self.ring.rational(value)
    }

    fn add(&mut self, x: &Polynomial, y: &Polynomial) -> Polynomial {
        self.ring.add(x, y)
    }

    fn neg(&mut self, x: &Polynomial) -> Polynomial {
        -x
    }

    fn mul(&mut self, x: &Polynomial, y: &Polynomial) -> Polynomial {
        self.dot(&[(x, y)])
    }

    fn is_zero(&self, x: &Polynomial) -> bool {
        x.is_zero()
    }

    fn afford(&mut self, work: usize) -> bool {
        self.ring.afford(work)
    }

    fn dot(&mut self, pairs: &[(&Polynomial, &Polynomial)]) -> Polynomial {
        let sum = self.ring.dot(pairs);
        // All terms of a polynomial are scalars, or all are vectors.
        let vector = |x: &Polynomial| {
            x.terms().next().is_some_and(|term| term.0.powers().iter().any(|power| self.is_vector(power.0)))
        };
        if self.normal_vectors && pairs.iter().any(|(x, y)| vector(x) && vector(y)) {
            self.contract(sum)
        } else {
            sum
        }
    }
}

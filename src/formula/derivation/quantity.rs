//! The variables of the exact coefficients, and the ring of polynomials in them.
//!
//! A vector S is kept as the scalar ⟨y, S⟩ and a matrix H as ⟨y, Hy⟩, for a probe y. Normal
//! vectors are variables too, and a product of two is their inner product. So no normal frame is
//! needed, and the size of a formula does not depend on the codimension.

use dashu_ratio::RBig;
use rustc_hash::FxHashMap;

use crate::algebra::Ring;
use crate::algebra::exact::{Monomial, Polynomial, Var};
use crate::algebra::term::Term;
use crate::formula::objects::{Object, Shape, Tensor};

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

/// A connected product, summed over its indices along the stratum. Each of those appears twice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern(pub Vec<Quantity>);

impl Quantity {
    pub fn component(tensor: Tensor, indices: &[usize]) -> Self {
        Self::Object(Object::Component(tensor, indices.to_vec()))
    }

    /// The probe's component on the normal space.
    fn normal_probe(shape: Shape) -> Self {
        if shape.normal_vectors { Self::Probe } else { Self::Object(Object::Normal) }
    }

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
            Self::Invariant(pattern) => pattern.0.iter().any(|factor| factor.involves(test)),
            _ => test(self),
        }
    }
}

/// The ring of polynomials in quantities, which stops after a given number of products of two terms.
pub struct Quantities {
    /// What is left of that budget. Once it has run out, later results are void.
    pub remaining: Option<usize>,
    all: Vec<Quantity>,
    variables: FxHashMap<Quantity, Var>,
    normal_vectors: bool,
}

impl Quantities {
    pub fn new(normal_vectors: bool, budget: usize) -> Self {
        Self { remaining: Some(budget), all: Vec::new(), variables: FxHashMap::default(), normal_vectors }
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

    /// The normal part of the offset, if there is a normal space.
    pub fn normal_offset(&mut self, shape: Shape) -> Vec<Polynomial> {
        (shape.codimension() > 0).then(|| self.polynomial(Quantity::NormalOffset)).into_iter().collect()
    }

    /// The probe's components on the tangents, the faces' normals and the normal space.
    pub fn probe(&mut self, shape: Shape) -> Vec<Polynomial> {
        let frame = (0..shape.along).map(Object::Tangent).chain((0..shape.faces).map(Object::Inward));
        let normal = (shape.codimension() > 0).then(|| Quantity::normal_probe(shape));
        frame.map(Quantity::Object).chain(normal).map(|quantity| self.polynomial(quantity)).collect()
    }

    /// The derivative in the normal part of the offset, along the probe.
    pub fn normal_derivative(&mut self, shape: Shape, x: &Polynomial) -> Polynomial {
        self.derive(x, |quantity| {
            (*quantity == Quantity::NormalOffset).then(|| Quantity::normal_probe(shape))
        })
    }

    /// The derivation that sends each quantity to its `image`, or to zero.
    pub fn derive(&mut self, x: &Polynomial, image: impl Fn(&Quantity) -> Option<Quantity>) -> Polynomial {
        let mut terms = Vec::new();
        for variable in x.variables() {
            let images = match &self[variable] {
                Quantity::Inner(pair) => {
                    [0, 1].map(|i| Some(Quantity::inner(image(&pair[i])?, pair[1 - i].clone())))
                }
                other => [image(other), None],
            };
            terms.extend(
                images.into_iter().flatten().map(|image| &self.polynomial(image) * &x.derivative(variable)),
            );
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
        Polynomial::constant(value.clone())
    }

    fn add(&mut self, x: &Polynomial, y: &Polynomial) -> Polynomial {
        let one = Polynomial::constant(1);
        self.dot(&[(x, &one), (y, &one)])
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
        self.remaining = self.remaining.and_then(|remaining| remaining.checked_sub(work));
        self.remaining.is_some()
    }

    fn dot(&mut self, pairs: &[(&Polynomial, &Polynomial)]) -> Polynomial {
        if !self.afford(pairs.iter().map(|(x, y)| x.size() * y.size()).sum()) {
            return Polynomial::default();
        }
        let sum = Polynomial::dot(pairs);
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

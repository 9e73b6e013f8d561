//! The local geometry that formulas speak of: its dimensions, and the objects that it has.

mod names;
mod prose;

pub use self::names::{derivative_name, subscript};
use super::Glossary;
use crate::algebra::term::Term;

/// A symmetric tensor, which stands also for its symmetrised covariant derivatives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Tensor {
    /// The second fundamental form of a face within the support.
    Face(usize),
    /// The second fundamental form of the support.
    Support,
    LogDensity,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Object {
    Point,
    Density,
    Tangent(usize),
    /// The inward unit normal of a face.
    Inward(usize),
    /// The unit vector that leaves one face and stays in the others.
    Edge(usize),
    /// The unit normal of a hypersurface.
    Normal,
    NormalProjector,
    /// A component, with sorted indices. Those past the stratum's own mean the edges.
    Component(Tensor, Vec<usize>),
    /// For two faces the cosine of the corner's angle, and for more an entry of R.
    Cosine(usize, usize),
    /// The inner product of a face's normal and its edge.
    Sine(usize),
}

/// A support whose objects can be named: one with a chart, or a general one.
pub trait NamedGeometry {
    /// Whether it has no chart, so that sums over the frame are left to the summation convention.
    fn is_general(&self) -> bool;

    fn shape(&self) -> Shape;
    fn glossary(&mut self) -> &mut Glossary;

    /// The object's symbol, or zero.
    fn object(&mut self, object: &Object) -> Term;

    /// The value of a scalar or a vector, if it is zero or a short monomial in the parameters.
    fn short_value(&mut self, term: &Term) -> Option<Term>;

    /// Its tensors, if invariants are to be contractions of those and not sums over a frame.
    fn ambient_tensors(&mut self) -> Option<&mut dyn AmbientTensors> {
        None
    }
}

/// The objects of a stratum as tensors of R^d, which need no frame.
pub trait AmbientTensors {
    /// The tensor whose components have so many indices, or zero. If they are vectors it has one index more.
    fn tensor(&mut self, tensor: Tensor, rank: usize) -> Term;

    /// Whether the tensor is the curvature of a sphere, which is a multiple of δᵢⱼ.
    fn is_round(&mut self, tensor: Tensor) -> bool;

    fn stratum_projector(&mut self) -> Term;

    /// The gradient of a scalar along the stratum.
    fn stratum_gradient(&mut self, x: &Term) -> Term;
}

/// The dimensions at a stratum, and what is known of its angles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The dimension of the stratum.
    pub along: usize,
    pub faces: usize,
    pub ambient: usize,
    /// Whether some faces may meet at other than right angles.
    pub oblique: bool,
    /// Whether the frame along the stratum follows the principal directions.
    pub principal: bool,
    /// Whether the normal space enters through ambient vectors, and not through one unit normal. It is
    /// decided once, so that a shape with its dimensions changed still speaks of the same symbols.
    pub normal_vectors: bool,
}

/// Beyond this ambient dimension a hypersurface's normal is a long determinant, and is not used.
const MAX_CROSS_PRODUCT: usize = 5;

impl Shape {
    /// A shape whose faces meet at right angles.
    pub fn new(along: usize, faces: usize, ambient: usize, principal: bool) -> Self {
        let codimension = ambient - along - faces;
        let normal_vectors =
            codimension > 1 || (codimension == 1 && ambient > MAX_CROSS_PRODUCT && !principal);
        Self { along, faces, ambient, oblique: false, principal, normal_vectors }
    }

    /// The dimension m of the support.
    pub fn dimension(&self) -> usize {
        self.along + self.faces
    }

    pub fn codimension(&self) -> usize {
        self.ambient - self.dimension()
    }
}

//! What each object is, in words, and its entry in a glossary.

use super::{Object, Shape, Tensor};
use crate::algebra::term::{Syntax, Term};
use crate::formula::{Entry, Glossary, Role, Spelling, Topic};
use crate::spec::Function;

impl Shape {
    /// The dimensions and the angles, in words.
    pub fn summary(&self) -> String {
        let (m, k, along) = (self.dimension(), self.codimension(), self.along);
        let place = match self.faces {
            0 => "lies on no face".into(),
            1 => format!("lies on one face, of dimension {along}"),
            faces => {
                let angles = if self.oblique { "" } else { " at right angles" };
                format!("lies where {faces} faces meet{angles}, on a stratum of dimension {along}")
            }
        };
        format!(
            "The support has dimension {m} and codimension $k = {k}$ in $d = {}$ dimensions. The \
                point {place}.",
            self.ambient
        )
    }

    /// The object's entry in a glossary, without a value.
    pub fn entry(&self, object: &Object) -> Entry {
        let vector = |name: String, words: &str| Entry { rank: 1, ..Entry::new(name, Topic::Frame, words) };
        let of_angle = |function, angle, words| {
            Entry::new(Spelling::Trigonometric(function, angle), Topic::Frame, words)
        };
        let j = if self.faces > 1 { "_{j}" } else { "" };
        match *object {
            Object::Point => Entry { rank: 1, ..Entry::new("x", Topic::Point, "The point is $x$.") },
            Object::Density => Entry::new(
                "ρ",
                Topic::Density,
                "$ρ$ is the density at $x$, per unit of the support's volume.",
            ),
            Object::Tangent(_) if self.along == 1 => {
                vector("e".into(), "$e$ is the unit tangent of the stratum.")
            }
            Object::Tangent(i) => vector(
                format!("e{}", self.subscript(&[i])),
                match self.principal {
                    true => "The $e_{i}$ are the principal directions of the stratum.",
                    false => "The $e_{i}$ are an orthonormal frame along the stratum.",
                },
            ),
            Object::Inward(face) => {
                let which = if self.faces > 1 { "face $j$" } else { "the face" };
                let words = format!("$n{j}$ is the inward unit normal of {which}, within the support.");
                vector(format!("n{}", self.face_suffix(face)), &words)
            }
            Object::Edge(face) => vector(format!("c{}", self.face_suffix(face)), EDGE),
            Object::Normal => vector("N".into(), "$N$ is the unit normal of the support."),
            Object::NormalProjector => Entry {
                rank: 2,
                ..Entry::new("P_{N}", Topic::Frame, "$P_{N}$ projects on the normal space of the support.")
            },
            Object::Cosine(..) if self.faces == 2 => of_angle(Function::Cos, "γ".into(), ANGLE),
            Object::Sine(_) if self.faces == 2 => of_angle(Function::Sin, "γ".into(), ANGLE),
            Object::Cosine(i, k) => {
                let name = format!("R{}", self.subscript(&[self.along + i, self.along + k]));
                Entry::new(name, Topic::Frame, "$R_{ij} = ⟨n_{i}, n_{j}⟩$.")
            }
            Object::Sine(face) => of_angle(Function::Sin, format!("γ{}", self.face_suffix(face)), EDGE_ANGLE),
            Object::Component(tensor, ref indices) => {
                let topic = if tensor == Tensor::LogDensity { Topic::Density } else { Topic::Curvature };
                let is_slope = tensor == Tensor::LogDensity
                    && self.dimension() > 1
                    && matches!(indices[..], [i] if i >= self.along);
                let across = if self.oblique { "c" } else { "n" };
                let mut words = match is_slope {
                    true => format!("$β{j}$ is the derivative of $log ρ$ along ${across}{j}$."),
                    false => self.tensor_words(tensor),
                };
                // The edges are indices of all but the curvatures of a surface's sides.
                if self.oblique && !(matches!(tensor, Tensor::Face(_)) && self.dimension() == 2) {
                    words = format!("{words}\n{EDGE}");
                }
                let entry = Entry::new(self.component_name(tensor, indices), topic, words);
                Entry { rank: usize::from(tensor == Tensor::Support && self.normal_vectors), ..entry }
            }
        }
    }

    /// What a tensor of R^d is, whose components have so many indices.
    pub fn ambient_tensor_words(&self, tensor: Tensor, rank: usize) -> String {
        let meaning = match tensor {
            Tensor::LogDensity => "$ℓ = log ρ$.".into(),
            _ => self.tensor_words(tensor).lines().take(1).collect::<String>(),
        };
        let is_derivative = tensor == Tensor::LogDensity || rank > 2;
        let further = "A $∇$ before a curvature or $ℓ$, or a further index on it, is a symmetrised covariant derivative.";
        if is_derivative { format!("{meaning}\n{further}") } else { meaning }
    }

    /// Which vector each index stands for.
    pub fn index_words(&self) -> String {
        let across = if self.oblique { "c" } else { "n" };
        match (self.along, self.faces) {
            (_, 0) => "Index $i$ stands for $e_{i}$.".into(),
            (1, 1) => "The indices $s$ and $𝑛$ stand for $e$ and $n$.".into(),
            (_, 1) => "Index $i$ stands for $e_{i}$, and index $𝑛$ for $n$.".into(),
            (0, _) => format!("Index $j$ stands for ${across}_{{j}}$."),
            (1, _) => format!("Index $s$ stands for $e$, and index $j$ for ${across}_{{j}}$."),
            _ => format!("Index $s i$ stands for $e_{{si}}$, and index $j$ for ${across}_{{j}}$."),
        }
    }

    fn tensor_words(&self, tensor: Tensor) -> String {
        let (m, indices) = (self.dimension(), self.index_words());
        let inward = if self.faces == 1 { ", inward" } else { "" };
        let further = "Each index past the second is a covariant derivative, and all are symmetrised.";
        let principal = if self.principal { " Its eigenvalues are the $κ_{i}$." } else { "" };
        let geodesic = if self.codimension() > 0 { "geodesic " } else { "" };
        match tensor {
            Tensor::Support if m == 1 && self.normal_vectors => format!(
                "$κ$ is the curvature vector. Each prime is the normal part of a derivative in arc \
                    length{inward}."
            ),
            Tensor::Support if m == 1 => format!(
                "$κ$ is the curvature, positive towards $N$. Primes are derivatives in arc length{inward}."
            ),
            Tensor::Support if self.normal_vectors => format!(
                "$II$ is the vector-valued second fundamental form of the support.\n{indices}\n{further}"
            ),
            Tensor::Support => format!(
                "$II$ is the second fundamental form of the support, along \
                    $N$.{principal}\n{indices}\n{further}"
            ),
            Tensor::Face(_) if m == 2 && self.faces == 1 => format!(
                "$κ$ is the {geodesic}curvature of the boundary, which is 1 for the unit disk. Primes \
                    are derivatives in arc length, along $e$."
            ),
            Tensor::Face(_) if m == 2 => format!(
                "$κ_{{j}}$ is the {geodesic}curvature of face $j$, which is 1 for the unit disk. \
                    Primes are derivatives in arc length, away from the corner."
            ),
            Tensor::Face(_) => {
                let (name, face) =
                    if self.faces == 1 { ("K", "the boundary") } else { ("K^{(j)}", "face $j$") };
                format!(
                    "${name}$ is the shape operator of {face} within the support, which is 1 for the \
                        unit ball.{principal}\n{indices}\n{further}"
                )
            }
            Tensor::LogDensity if m == 1 && self.faces == 1 => {
                "$β = (log ρ)'$. Primes are derivatives in arc length, inward.".into()
            }
            Tensor::LogDensity if m == 1 => {
                "$ℓ = log ρ$. Primes are derivatives in arc length, along $e$.".into()
            }
            Tensor::LogDensity => {
                let kind = if self.codimension() > 0 {
                    "symmetrised covariant derivatives on the support"
                } else {
                    "derivatives in fixed directions"
                };
                format!("$ℓ = log ρ$, and its indices are {kind}.\n{indices}")
            }
        }
    }

    /// The identity matrix of the surrounding space.
    pub fn identity(&self, glossary: &mut Glossary) -> Term {
        let entry = Entry::new("𝟙", Topic::Frame, "$𝟙$ is the identity matrix.").role(Role::Notation);
        Syntax::Identity(glossary.add(entry), self.ambient).into()
    }
}

const EDGE: &str = "$c_{j}$ is the unit vector, normal to the stratum, that leaves face $j$ inward and is \
    tangent to the other faces.";
const EDGE_ANGLE: &str = "$γ_{j}$ is the angle between face $j$ and $c_{j}$.";
const ANGLE: &str = "$γ$ is the angle of the corner, measured inside the support.";

//! The local geometry that formulas speak of: what each object is called, and what it is.

use super::glossary::{Entry, Glossary, Role, Topic};
use crate::algebra::exact::{Node, Term};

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
pub trait Support {
    fn shape(&self) -> Shape;
    fn glossary(&mut self) -> &mut Glossary;

    /// The object's symbol, or zero.
    fn object(&mut self, object: &Object) -> Term;

    /// The value of a scalar or a vector, if it is zero or a short monomial in the parameters.
    fn short_value(&mut self, term: &Term) -> Option<Term>;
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

    /// The subscript that tells faces apart, if there are several.
    pub fn face_suffix(&self, face: usize) -> String {
        if self.faces == 1 { String::new() } else { format!("_{{{}}}", face + 1) }
    }

    /// How an index of the frame is written.
    pub fn label(&self, index: usize) -> String {
        match (index.checked_sub(self.along), self.faces) {
            (Some(_), 1) => "n".into(),
            (Some(face), _) => (face + 1).to_string(),
            (None, 1..) if self.along == 1 => "s".into(),
            (None, 2..) => format!("s{}", index + 1),
            (None, _) => (index + 1).to_string(),
        }
    }

    pub fn subscript(&self, indices: &[usize]) -> String {
        subscript(indices.iter().map(|&index| self.label(index)))
    }

    pub fn letter(&self, tensor: Tensor) -> String {
        match tensor {
            Tensor::Face(face) if self.faces > 1 => format!("K^{{({})}}", face + 1),
            Tensor::Face(_) => "K".into(),
            Tensor::Support => "II".into(),
            Tensor::LogDensity => "ℓ".into(),
        }
    }

    pub fn component_name(&self, tensor: Tensor, indices: &[usize]) -> String {
        let (m, rank) = (self.dimension(), indices.len());
        match (tensor, indices) {
            (Tensor::Support, _) if m == 1 => derivative_name("κ", rank - 2),
            (Tensor::Face(face), _) if m == 2 => {
                derivative_name(&format!("κ{}", self.face_suffix(face)), rank - 2)
            }
            (Tensor::LogDensity, _) if m == 1 && self.faces == 1 => derivative_name("β", rank - 1),
            (Tensor::LogDensity, _) if m == 1 => derivative_name("ℓ", rank),
            (Tensor::LogDensity, &[index]) if index >= self.along => {
                format!("β{}", self.face_suffix(index - self.along))
            }
            (Tensor::Support | Tensor::Face(_), &[index, _]) if self.principal => {
                format!("κ_{{{}}}", index + 1)
            }
            _ => self.letter(tensor) + &self.subscript(indices),
        }
    }

    /// The object's entry in a glossary, without a value.
    pub fn entry(&self, object: &Object) -> Entry {
        let vector = |name: String, words: &str| Entry { rank: 1, ..Entry::new(name, Topic::Frame, words) };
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
            Object::Cosine(..) if self.faces == 2 => Entry::new("cos γ", Topic::Frame, ANGLE),
            Object::Sine(_) if self.faces == 2 => Entry::new("sin γ", Topic::Frame, ANGLE),
            Object::Cosine(i, k) => {
                let name = format!("R{}", self.subscript(&[self.along + i, self.along + k]));
                Entry::new(name, Topic::Frame, "$R_{ij} = ⟨n_{i}, n_{j}⟩$.")
            }
            Object::Sine(face) => Entry::new(
                format!("sin γ_{{{}}}", face + 1),
                Topic::Frame,
                "$γ_{j}$ is the angle between face $j$ and $c_{j}$.",
            ),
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
                if words.contains("$c_{j}$") {
                    words = format!("{words}\n{EDGE}");
                }
                let entry = Entry::new(self.component_name(tensor, indices), topic, words);
                Entry { rank: usize::from(tensor == Tensor::Support && self.normal_vectors), ..entry }
            }
        }
    }

    fn tensor_words(&self, tensor: Tensor) -> String {
        let m = self.dimension();
        let across = if self.oblique { "c" } else { "n" };
        let inward = if self.faces == 1 { ", inward" } else { "" };
        let indices = match (self.along, self.faces) {
            (_, 0) => "Index $i$ stands for $e_{i}$.".into(),
            (1, 1) => "The indices $s$ and $𝑛$ stand for $e$ and $n$.".into(),
            (_, 1) => "Index $i$ stands for $e_{i}$, and index $𝑛$ for $n$.".into(),
            (0, _) => format!("Index $j$ stands for ${across}_{{j}}$."),
            (1, _) => format!("Index $s$ stands for $e$, and index $j$ for ${across}_{{j}}$."),
            _ => format!("Index $s i$ stands for $e_{{si}}$, and index $j$ for ${across}_{{j}}$."),
        };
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
        Node::Identity(glossary.add(entry), self.ambient).into()
    }
}

const EDGE: &str = "$c_{j}$ is the unit vector, normal to the stratum, that leaves face $j$ inward and is \
    tangent to the other faces.";
const ANGLE: &str = "$γ$ is the angle of the corner, measured inside the support.";

/// Labels side by side, with commas if any has more than one character.
pub fn subscript(labels: impl IntoIterator<Item = String>) -> String {
    let labels: Vec<String> = labels.into_iter().collect();
    let separator = if labels.iter().any(|label| label.len() > 1) { "," } else { "" };
    format!("_{{{}}}", labels.join(separator))
}

/// κ, κ', κ'', κ''' and then κ⁽⁴⁾.
pub fn derivative_name(name: &str, order: usize) -> String {
    if order <= 3 { format!("{name}{}", "'".repeat(order)) } else { format!("{name}^{{({order})}}") }
}

/// Every sorted list of `rank` entries of `choices`.
pub fn multisets(choices: &[usize], rank: usize) -> Vec<Vec<usize>> {
    (0..rank).fold(vec![Vec::new()], |lists, _| {
        let longer = lists.iter().flat_map(|list: &Vec<usize>| {
            let later = choices.iter().filter(|&choice| list.last().is_none_or(|last| last <= choice));
            later.map(|&choice| [list.as_slice(), &[choice]].concat())
        });
        longer.collect()
    })
}

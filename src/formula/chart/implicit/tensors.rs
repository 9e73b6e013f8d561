//! Curvatures and derivatives of the density as tensors of R^d, by projected gradients.

use itertools::Itertools;

use super::{Active, is_padded};
use crate::algebra::term::{Contraction, Syntax, Term};
use crate::formula::chart::Chart;
use crate::formula::chart::simplify::{EVERYWHERE, ON_STRATUM};
use crate::formula::document::{Entry, Topic};
use crate::formula::objects::{AmbientTensors, NamedGeometry, Object, Tensor};

/// A tensor with more entries takes too long to check.
const MAX_ENTRIES: usize = 70_000;

const SYMMETRISED: &str = "$sym_{P}$ projects each index of a tensor by $P$, and symmetrises over them.";
const VECTOR_VALUED: &str = "The last index of $II$ and of its derivatives is that of their values. It takes \
    no part in $sym$.";

/// A curvature as the Hessian of a constraint, times a scale.
pub struct ScaledHessian {
    pub matrix: Term,
    pub scale: Term,
}

fn is_identity(term: &Term) -> bool {
    matches!(term.syntax(), Syntax::Identity(..))
}

impl Chart<'_> {
    /// The product of matrices, vectors or tensors in a row.
    pub fn chain(&self, operands: &[&Term]) -> Term {
        let mut operands = operands.iter().copied().filter(|x| !is_identity(x)).cloned().collect_vec();
        if operands.iter().any(Term::is_zero) {
            return Term::number(0);
        } else if operands.len() == 1 {
            return operands.swap_remove(0);
        }
        let ranks = operands.iter().map(|x| self.glossary.rank(x)).collect_vec();
        Contraction::chain(self.shape.ambient, &ranks).of(operands)
    }

    fn equality_normals(&mut self) -> Vec<Term> {
        let cut = self.cut();
        cut.constraints[..cut.equalities].iter().map(|own| own.normal.clone()).collect()
    }

    pub(super) fn normal_projector(&mut self) -> Term {
        if self.symbols.coordinates.len() == self.shape.ambient {
            return Term::sum(self.equality_normals().iter().map(|normal| normal.outer(normal)));
        }
        self.shape.identity(&mut self.glossary) - self.along_support()
    }

    /// The projector `whole`, less some orthonormal `normals`, under a name.
    fn projector(&mut self, name: &str, space: &str, whole: Term, normals: &[Term]) -> Term {
        if is_identity(&whole) && normals.is_empty() {
            return whole;
        }
        let value = whole + Term::sum(normals.iter().map(|normal| -normal.outer(normal)));
        let words = format!("${name}$ projects on the tangent space of {space}.");
        let projector = self.define(Entry::new(name, Topic::Frame, words).with(value));
        if name == "P_{S}" {
            self.cut().stratum_projector = Some(projector.clone());
        }
        projector
    }

    fn along_support(&mut self) -> Term {
        let whole = if self.symbols.coordinates.len() == self.shape.ambient {
            self.shape.identity(&mut self.glossary)
        } else {
            Term::sum(self.chart_frame().iter().map(|axis| axis.vector.outer(&axis.vector)))
        };
        let (name, normals) = (if self.shape.faces == 0 { "P_{S}" } else { "P" }, self.equality_normals());
        self.projector(name, "the support", whole, &normals)
    }

    pub(super) fn along_stratum(&mut self) -> Term {
        let (whole, faces) = (self.along_support(), (0..self.shape.faces).collect_vec());
        let normals = match self.shape.oblique {
            _ if faces.is_empty() => return whole,
            true => self.orthonormal_normals(&faces, None),
            false => faces.iter().map(|&face| self.face_constraint(face).normal).collect(),
        };
        self.projector("P_{S}", "the stratum", whole, &normals)
    }

    /// The projector on the space in which the tensor has its indices.
    fn projector_of(&mut self, tensor: Tensor) -> Term {
        match tensor {
            Tensor::Face(_) if self.shape.faces == 1 => self.along_stratum(),
            Tensor::Face(face) => {
                let (whole, normal) = (self.along_support(), self.face_constraint(face).normal);
                self.projector(
                    &format!("P_{{{}}}", face + 1),
                    &format!("face {}", face + 1),
                    whole,
                    &[normal],
                )
            }
            _ => self.along_support(),
        }
    }

    /// Whether these operands of a contraction project a gradient on the stratum.
    pub fn projects_on_stratum(&self, operands: &[Term]) -> bool {
        self.implicit.iter().flat_map(|cut| &cut.stratum_projector).any(|own| operands.contains(own))
    }

    /// The curvature of a face of a solid or of a hypersurface, on vectors that are tangent to it.
    pub fn scaled_hessian(&mut self, tensor: Tensor) -> Option<ScaledHessian> {
        let equalities = self.implicit.as_ref().filter(|_| self.symbols.component.is_in_space())?.equalities;
        let (Active { name, gradient, length, .. }, sign) = match (tensor, equalities) {
            (Tensor::Face(face), 0) => (self.face_constraint(face), 1),
            (Tensor::Support, 1) => (self.cut().constraints[0].clone(), -1),
            _ => return None,
        };
        let entry = Entry::new(format!("∇²{name}"), Topic::Frame, "").with(self.written_gradient(&gradient));
        Some(ScaledHessian { matrix: self.define(entry.evident()), scale: Term::number(sign) / length })
    }

    /// The constant c, if the Hessian of a constraint is c times the identity: it cuts out a sphere or a plane.
    fn roundness(&mut self, constraint: usize) -> Option<Term> {
        let written = self.cut().constraints[constraint].written.clone();
        let (component, coordinates) = (self.symbols.component, &self.symbols.coordinates);
        let first = written.partial_derivative(coordinates[0]).partial_derivative(coordinates[0]);
        for (i, &u) in coordinates.iter().enumerate() {
            let slope = written.partial_derivative(u);
            let is_mixed = coordinates[i + 1..].iter().any(|&v| !slope.partial_derivative(v).is_zero());
            if is_mixed || slope.partial_derivative(u) != first || first.mentions(u) {
                return None;
            }
        }
        (is_padded(component) || first.is_zero()).then_some(first)
    }

    /// The one principal curvature of a support or a face that is a sphere or a plane.
    fn only_curvature(&mut self, tensor: Tensor) -> Option<Term> {
        if !self.cut().curvatures.contains_key(&tensor) {
            let curvature = self.new_curvature(tensor);
            self.cut().curvatures.insert(tensor, curvature);
        }
        self.cut().curvatures[&tensor].clone()
    }

    fn new_curvature(&mut self, tensor: Tensor) -> Option<Term> {
        if self.symbols.component.has_chart || tensor == Tensor::LogDensity {
            return None;
        }
        let equalities = self.cut().equalities;
        let roundness = (0..equalities).map(|index| self.roundness(index)).collect::<Option<Vec<_>>>()?;
        let support = match &roundness[..] {
            _ if roundness.iter().all(Term::is_zero) => Term::number(0),
            [only] => -only.clone() / self.cut().constraints[0].length.clone(),
            _ => return None,
        };
        let (name, words, value) = match tensor {
            Tensor::Face(face) => {
                let Active { gradient, length, .. } = self.face_constraint(face);
                let tilt =
                    self.equality_normals().first().map_or(Term::number(0), |normal| gradient.dot(normal));
                let value = (self.roundness(equalities + face)? + support * tilt) / length;
                let name = format!("κ{}", self.shape.face_suffix(face));
                let which =
                    if self.shape.faces == 1 { "the face".into() } else { format!("face {}", face + 1) };
                let words = format!("Every principal curvature of {which}, within the support, is ${name}$.");
                (name, words, value)
            }
            _ => ("κ_{N}".into(), "Every principal curvature of the support is $κ_{N}$.".into(), support),
        };
        if self.vanishes(&value, ON_STRATUM) {
            return Some(Term::number(0));
        }
        Some(self.define(Entry::new(name, Topic::Curvature, words).with(value)))
    }

    /// Whether a term is the one principal curvature of a sphere, in which its formulas can be written.
    pub fn is_only_curvature(&self, term: &Term) -> bool {
        self.implicit.iter().flat_map(|cut| cut.curvatures.values().flatten()).any(|own| own == term)
    }

    fn is_vector_valued(&self, tensor: Tensor) -> bool {
        tensor == Tensor::Support && self.shape.normal_vectors
    }

    fn new_tensor(&mut self, tensor: Tensor, rank: usize) -> Term {
        let value = self.tensor_value(tensor, rank);
        let axes = rank + usize::from(self.is_vector_valued(tensor));
        // Its own derivatives leave the stratum only if it lives on a larger space.
        let own_faces = usize::from(matches!(tensor, Tensor::Face(_)));
        let released = if self.shape.faces == own_faces { ON_STRATUM } else { EVERYWHERE };
        if value.is_zero() || self.vanishes(&value, released) {
            return Term::number(0);
        } else if self.shape.ambient.saturating_pow(axes as u32) > MAX_ENTRIES {
            self.cut().is_too_large = true;
            return Term::number(0);
        }
        let (letter, is_density) = (self.shape.letter(tensor), tensor == Tensor::LogDensity);
        let name = match rank - if is_density { 0 } else { 2 } {
            0 => letter,
            1 => format!("∇{letter}"),
            2 => format!("∇²{letter}"),
            order => format!("∇^{{{order}}}{letter}"),
        };
        let mut words = self.shape.ambient_tensor_words(tensor, rank);
        if value.contains(&|syntax| matches!(syntax, Syntax::Contraction(own, _) if own.symmetric > 0)) {
            words = format!("{words}\n{SYMMETRISED}\n{}", if axes > rank { VECTOR_VALUED } else { "" });
        }
        self.define(
            Entry::new(name, if is_density { Topic::Density } else { Topic::Curvature }, words).with(value),
        )
    }

    fn tensor_value(&mut self, tensor: Tensor, rank: usize) -> Term {
        let (d, is_vector) = (self.shape.ambient, self.is_vector_valued(tensor));
        if let Some(curvature) = self.only_curvature(tensor) {
            if rank > 2 || curvature.is_zero() {
                return Term::number(0);
            }
            let mut shape = self.projector_of(tensor);
            if is_vector {
                let (indices, normal) = (vec![vec![0, 1], vec![2]], self.equality_normals().swap_remove(0));
                shape = Contraction { size: d, indices, free: vec![0, 1, 2], symmetric: 0 }
                    .of(vec![shape, normal]);
            }
            return curvature * shape;
        }
        let projector = self.projector_of(tensor);
        let lower = match (tensor, rank) {
            (Tensor::LogDensity, 1) => {
                let density = self.object(&Object::Density);
                return self.projected_gradient(&projector, &density) / density;
            }
            (Tensor::Support, 2) if is_vector => projector.clone(),
            (Tensor::Support | Tensor::Face(_), 2) => {
                let ScaledHessian { matrix, scale } = self.scaled_hessian(tensor).unwrap_or_else(|| {
                    let object =
                        if let Tensor::Face(face) = tensor { Object::Inward(face) } else { Object::Normal };
                    let normal = self.object(&object);
                    ScaledHessian { matrix: self.gradient(&normal), scale: Term::number(-1) }
                });
                return self.chain(&[&projector, &matrix, &projector]) * scale;
            }
            _ => self.tensor(tensor, rank - 1),
        };
        let slope = self.gradient(&lower);
        if is_identity(&projector) {
            return slope;
        }
        let mut operands = [vec![slope], vec![projector; rank]].concat();
        operands.extend(is_vector.then(|| self.object(&Object::NormalProjector)));
        Contraction::each_index(d, operands.len() - 1, rank).of(operands)
    }

    fn projected_gradient(&mut self, projector: &Term, x: &Term) -> Term {
        let slope = self.gradient(x);
        self.chain(&[projector, &slope])
    }

    /// A component on the tangents of the stratum and the edges.
    pub(super) fn tensor_component(&mut self, tensor: Tensor, indices: &[usize]) -> Term {
        let (along, rank, is_vector) = (self.shape.along, indices.len(), self.is_vector_valued(tensor));
        let entry = self.shape.entry(&Object::Component(tensor, indices.to_vec()));
        if let Some(curvature) = self.only_curvature(tensor) {
            let size = match *indices {
                [i, j] if i == j => curvature.clone(),
                [i, j] if i >= along && self.shape.oblique => {
                    curvature.clone() * self.direction(i).dot(&self.direction(j))
                }
                _ => return Term::number(0),
            };
            return match is_vector {
                _ if size.is_zero() => size,
                true => {
                    let normal = self.equality_normals().swap_remove(0);
                    self.define(entry.with(size * normal))
                }
                false if size == curvature => size,
                false => self.define(entry.with(size)),
            };
        }
        let whole = self.tensor(tensor, rank);
        if whole.is_zero() || self.vanishes(&whole, ON_STRATUM) {
            return Term::number(0);
        }
        let vectors = indices.iter().map(|&index| self.direction(index)).collect_vec();
        let entry = match &vectors[..] {
            [u] => entry.with(whole.dot(u)),
            [u, v] if !is_vector => entry.with(u.dot(&self.chain(&[&whole, v]))),
            _ => {
                let axes = (0..rank + usize::from(is_vector)).collect_vec();
                let free = axes[rank..].to_vec();
                let indices = [axes].into_iter().chain((0..rank).map(|axis| vec![axis])).collect();
                let contraction = Contraction { size: self.shape.ambient, indices, free, symmetric: 0 };
                let words = format!(
                    "{}\nA component is the tensor's value on the vectors that its indices stand for.",
                    entry.words
                );
                Entry { words, ..entry }.with(contraction.of([vec![whole], vectors].concat())).evident()
            }
        };
        self.define(entry)
    }

    /// The vector that an index of the frame stands for.
    fn direction(&mut self, index: usize) -> Term {
        let across = if self.shape.oblique { Object::Edge } else { Object::Inward };
        self.object(&index.checked_sub(self.shape.along).map_or(Object::Tangent(index), across))
    }
}

impl AmbientTensors for Chart<'_> {
    fn tensor(&mut self, tensor: Tensor, rank: usize) -> Term {
        if !self.cut().tensors.contains_key(&(tensor, rank)) {
            let term = self.new_tensor(tensor, rank);
            self.cut().tensors.insert((tensor, rank), term);
        }
        self.cut().tensors[&(tensor, rank)].clone()
    }

    fn is_round(&mut self, tensor: Tensor) -> bool {
        self.only_curvature(tensor).is_some()
    }

    fn stratum_projector(&mut self) -> Term {
        self.along_stratum()
    }

    fn stratum_gradient(&mut self, x: &Term) -> Term {
        let projector = self.along_stratum();
        self.projected_gradient(&projector, x)
    }
}

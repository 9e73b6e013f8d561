//! A stratum that constraints cut out of R^d, or out of a chart.
//!
//! Everything comes from the gradients of the constraints that hold with equality, which are independent
//! all along the stratum. So no definition is singular anywhere on it. Curves and the sides of surfaces
//! have a moving frame that is smooth throughout (`frame`). Other strata need not have one, and get
//! tensors of R^d in its place (`tensors`).

mod frame;
mod mass;
mod steps;
mod tensors;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Chart;
use super::sign::Extent;
use super::simplify::EVERYWHERE;
use crate::algebra::term::Term;
use crate::formula::document::{Entry, OPERAND, Role, Spelling, Topic, apply, partial};
use crate::formula::objects::{Object, Tensor};
use crate::geometry::Stratum;
use crate::spec::{Component, Expr, Kind, Variable};

/// With more coordinates, the cross product that gives a curve's tangent is too long.
const MAX_CROSS_PRODUCT: usize = 5;

/// What is known of the constraints that hold with equality.
#[derive(Default)]
pub struct Implicit {
    /// The equalities, and then the stratum's faces.
    constraints: Vec<Active>,
    equalities: usize,
    tensors: FxHashMap<(Tensor, usize), Term>,
    /// The one principal curvature of each sphere or plane.
    curvatures: FxHashMap<Tensor, Option<Term>>,
    stratum_projector: Option<Term>,
    /// Whether a tensor was needed that has too many entries.
    pub is_too_large: bool,
}

/// A function F that vanishes on the stratum. For a face, the support is where F ≤ 0.
#[derive(Clone)]
struct Active {
    name: String,
    symbol: Term,
    /// In the coordinates.
    written: Term,
    gradient: Term,
    /// The unit normal, which for a face points inward, and the length that it was divided by.
    normal: Term,
    length: Term,
}

/// Whether the stratum needs this module. Away from its constraints, a chart serves as it is.
pub fn is_implicit(component: &Component, stratum: &Stratum) -> bool {
    let active = component.equalities.len() + stratum.faces.len();
    component.is_constrained() && (component.is_in_space() || active > 0)
}

/// Whether the coordinates are the first entries of x, and any others are zero.
fn is_padded(component: &Component) -> bool {
    let is_plain = |(i, entry): (usize, &Expr)| match &entry.kind {
        Kind::Variable(variable) => *variable == Variable::Coordinate(i),
        Kind::Number(value) => value.is_zero(),
        _ => false,
    };
    !component.has_chart && component.chart.iter().enumerate().all(is_plain)
}

/// A sum whose terms are not multiples of sums.
fn flattened(term: &Term) -> Term {
    match term.factors() {
        (scale, [only]) if only.summands().len() > 1 => {
            Term::sum(only.summands().iter().map(|x| flattened(&(x.clone() * Term::number(scale.clone())))))
        }
        _ => term.clone(),
    }
}

/// The name of constraint `index` of `count`.
fn constraint_name(index: usize, count: usize) -> String {
    if count == 1 { "F".into() } else { format!("F_{{{}}}", index + 1) }
}

/// Which equations the point satisfies.
fn equations(equalities: usize, faces: usize, has_other_faces: bool) -> String {
    let names = |range: std::ops::Range<usize>| {
        let name = |index: usize| constraint_name(index, equalities + faces);
        match range.len() {
            ..=3 => range.map(name).join(" = "),
            _ => format!("{} = ⋯ = {}", name(range.start), name(range.end - 1)),
        }
    };
    let mut words = String::new();
    if equalities > 0 {
        words += &format!("The support satisfies ${} = 0$. ", names(0..equalities));
    }
    let on_faces = names(equalities..equalities + faces);
    if faces == 1 {
        words +=
            &format!("The point lies on the face ${on_faces} = 0$, and the support has ${on_faces} ≤ 0$. ");
    } else if faces > 1 {
        words += &format!(
            "The point lies on the faces ${on_faces} = 0$, which are counted from 1 in the order of the \
            heading. Each is negative inside the support. "
        );
    }
    if has_other_faces {
        words += &format!("The {}inequalities hold strictly at $x$.", if faces > 0 { "other " } else { "" });
    }
    words
}

impl Chart<'_> {
    fn cut(&mut self) -> &mut Implicit {
        self.implicit.get_or_insert_default()
    }

    /// Defines the constraints with their normals, and lets closed forms use them.
    pub fn define_constraints(&mut self) {
        let (component, coordinates) = (self.symbols.component, self.symbols.coordinates.clone());
        let (equalities, faces) = (component.equalities.len(), self.stratum.faces.len());
        self.cut().equalities = equalities;
        self.directions = coordinates.iter().map(|&u| partial(u)).collect();
        // A gradient gives the normal of a hypersurface in any dimension.
        self.shape.normal_vectors &= (self.shape.codimension(), equalities) != (1, 1);
        self.simplifier.allow_matrices(self.shape.ambient);

        let level = component.equalities.iter().map(|own| self.symbols.in_coordinates(&own.slack));
        let sides =
            self.stratum.faces.iter().map(|&j| -self.symbols.in_coordinates(&component.faces[j].slack));
        let written = level.chain(sides).map(|term| flattened(&term)).collect_vec();
        self.forms.relate(&written, &coordinates);
        // The stratum may come in pieces, so what never vanishes on it can still change its sign.
        let extent = component.has_chart.then(|| Extent::of(&self.symbols));
        self.forms.require_proofs(Box::new(move |term| {
            !coordinates.iter().any(|&u| term.mentions(u))
                || extent.as_ref().is_some_and(|extent| extent.proves_positive(term))
        }));

        let words = equations(equalities, faces, component.faces.len() > faces);
        for (index, written) in written.into_iter().enumerate() {
            let name = constraint_name(index, equalities + faces);
            let (varying, constant): (Vec<Term>, Vec<Term>) =
                self.with_squared_norm(&written).summands().iter().cloned().partition(|x| self.varies(x));
            let value = Term::sum(varying.into_iter().chain(constant));
            let symbol = self.define(Entry::new(&name, Topic::Constraint, &words).with(value));
            let entry = Entry::new(format!("∇{name}"), Topic::Frame, "");
            let gradient = self.written_gradient(&symbol);
            let gradient = self.define(Entry { evident: component.is_in_space(), ..entry.with(gradient) });

            let earlier =
                self.cut().constraints.iter().take(equalities).map(|own| own.normal.clone()).collect_vec();
            let across = self.orthogonal_part(&gradient, &earlier, &format!("_{{{}}}", index + 1));
            let (length, face) = (across.norm(), index.checked_sub(equalities));
            let entry = match face {
                Some(face) => self.shape.entry(&Object::Inward(face)),
                None if !self.shape.normal_vectors => self.shape.entry(&Object::Normal),
                None => Entry::new(
                    format!("N_{{{}}}", index + 1),
                    Topic::Frame,
                    "The $N_{i}$ are orthonormal, and normal to the support.",
                ),
            };
            let sign = Term::number(if face.is_some() { -1 } else { 1 });
            let normal = self.define_vector(entry, sign * across / length.clone());
            self.cut().constraints.push(Active { name, symbol, written, gradient, normal, length });
        }
    }

    /// The symbols of the functions that vanish at the point.
    pub fn equations(&self) -> Vec<Term> {
        self.implicit.iter().flat_map(|cut| &cut.constraints).map(|own| own.symbol.clone()).collect()
    }

    fn define(&mut self, entry: Entry) -> Term {
        self.glossary.add(entry).into()
    }

    fn define_vector(&mut self, entry: Entry, vector: Term) -> Term {
        let vector = self.constant_if_so(vector);
        self.define(entry.with(vector))
    }

    fn face_constraint(&mut self, face: usize) -> Active {
        let cut = self.cut();
        cut.constraints[cut.equalities + face].clone()
    }

    /// Writes ‖x‖² for the squares of all its entries, where those are three or more.
    fn with_squared_norm(&mut self, sum: &Term) -> Term {
        let squares = self.symbols.coordinates.iter().map(|&u| Term::from(u).powi(2)).collect_vec();
        let has_all = squares.iter().all(|square| sum.summands().contains(square));
        if !self.symbols.component.is_in_space() || squares.len() < 3 || !has_all {
            return sum.clone();
        }
        let entry = Entry::new(Spelling::SquaredNorm("x".into()), Topic::Constraint, "");
        let norm = self.define(entry.with(self.point.dot(&self.point)).evident());
        Term::sum([norm].into_iter().chain(sum.summands().iter().filter(|x| !squares.contains(x)).cloned()))
    }

    /// The gradient in R^d, or along the chart, written out. That of a tensor has a new first index.
    fn written_gradient(&mut self, x: &Term) -> Term {
        if self.symbols.component.is_in_space() {
            return Term::vector(self.directions.iter().map(|direction| apply(direction, x)).collect());
        }
        let frame = self.chart_frame();
        let slopes = frame.iter().map(|axis| apply(&axis.operator, x)).collect_vec();
        if self.glossary.rank(x) == 0 && !x.mentions(OPERAND) {
            return Term::combination(&slopes, &frame.into_iter().map(|axis| axis.vector).collect_vec());
        }
        let entry =
            |i| Term::combination(&frame.iter().map(|axis| axis.vector.entry(i)).collect_vec(), &slopes);
        Term::vector((0..self.shape.ambient).map(entry).collect())
    }

    /// The same, as the operator ∇ₓ.
    fn gradient(&mut self, x: &Term) -> Term {
        if !self.varies(x) {
            return Term::number(0);
        }
        let words = if self.symbols.component.is_in_space() {
            "$∇_{x}$ is the gradient in $x$, which gives a tensor a new first index."
        } else {
            "$∇_{x}$ is the gradient along the chart, which gives a tensor a new first index. It is the sum \
                of each $f_{i}$ times the derivative along it."
        };
        let entry = Entry::new("∇_{x}", Topic::Frame, words).with(self.written_gradient(&OPERAND.into()));
        x.along(self.glossary.add(entry.role(Role::Operator).evident()))
    }

    /// What is left of `vector` without its parts along the orthonormal `earlier`. It gets a name of its own.
    fn orthogonal_part(&mut self, vector: &Term, earlier: &[Term], tag: &str) -> Term {
        let mut rest = vector.clone();
        for unit in earlier {
            let overlap = vector.dot(unit);
            if !self.vanishes(&overlap, EVERYWHERE) {
                rest = rest - overlap * unit.clone();
            }
        }
        if rest == *vector {
            return rest;
        }
        let words = "The $ν$ are the vectors that Gram-Schmidt leaves, before it divides by their lengths.";
        self.define(Entry::new(format!("ν{tag}"), Topic::Auxiliary, words).with(rest))
    }

    /// Whether the stratum has a moving frame, if constraints cut it out.
    pub fn has_moving_frame(&self) -> bool {
        let has_tangent = self.shape.along == 0 || self.has_cross_product();
        self.implicit.is_none() || (self.shape.dimension() <= 2 && has_tangent)
    }

    fn has_cross_product(&self) -> bool {
        self.shape.along == 1 && self.symbols.coordinates.len() <= MAX_CROSS_PRODUCT
    }

    /// The term of an object, where it is not that which a moving frame would give.
    pub fn implicit_object(&mut self, object: &Object) -> Option<Term> {
        let equalities = self.implicit.as_ref()?.equalities;
        let value = match *object {
            Object::Tangent(index) => return Some(self.stratum_tangent(index)),
            Object::Inward(face) => return Some(self.face_constraint(face).normal),
            Object::Edge(face) => return Some(self.implicit_edge(face)),
            Object::Normal if equalities == 1 => return Some(self.cut().constraints[0].normal.clone()),
            Object::Component(tensor, ref indices) if !self.has_moving_frame() => {
                return Some(self.tensor_component(tensor, indices));
            }
            Object::NormalProjector => self.normal_projector(),
            Object::Cosine(i, j) => {
                let cosine = self.face_constraint(i).normal.dot(&self.face_constraint(j).normal);
                if self.shape.faces == 2 { -cosine } else { cosine }
            }
            _ => return None,
        };
        Some(self.define(self.shape.entry(object).with(value)))
    }
}

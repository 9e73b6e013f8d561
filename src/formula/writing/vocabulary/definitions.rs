//! The symbol of each quantity, with its definition and its words.

use super::{Vocabulary, object_value};
use crate::algebra::term::{Gaussian, Syntax, Term};
use crate::formula::derivation::invariants::ACROSS;
use crate::formula::derivation::{Pattern, Quantity, correlation};
use crate::formula::objects::{Object, Shape, derivative_name};
use crate::formula::{Entry, Role, Spelling, Topic};

const MOMENTS: &str = "$I_{q} = 𝔼 ∏_{j} ψ_{q_{j}}(τ_{j})$ are the cone moments, where $τ$ is normal with \
    mean $b$, and covariances $⟨n_{i}, n_{j}⟩$. For $i ≥ 0$, $ψ_{i}(τ)$ is $τ^{i}/i!$ where $τ > 0$ and \
    zero elsewhere. Always $ψ_{i−1} = ψ_{i}'$, so $ψ_{−1}$ is Dirac's delta. Thus $I_{0}$ is the \
    probability of the orthant, an index $−1$ gives the normal density on that face times the \
    probability of the other faces given it, and $∂I_{q}/∂b_{j} = I_{q−1_{j}}$. All moments follow from \
    those through $(q_{j} + 1) I_{q+1_{j}} = b_{j} I_{q} + ∑_{i} ⟨n_{i}, n_{j}⟩ I_{q−1_{i}}$.";

const SYMMETRIC_PART: &str = "\nThe symmetric part of a matrix is written $sym$.";

impl Vocabulary<'_> {
    /// The offset w, an ambient vector.
    pub fn offset(&mut self) -> Term {
        self.define(Entry { rank: 1, ..Entry::new("w", Topic::Offset, "") })
    }

    /// The offset's component on a unit vector.
    pub fn offset_along(&mut self, name: String, words: &str, direction: &Term) -> Term {
        let value = direction.dot(&self.offset());
        self.define(Entry::new(name, Topic::Offset, words).with(value).role(Role::Variable))
    }

    pub fn term(&mut self, quantity: &Quantity) -> Term {
        if let Some(known) = self.terms.get(quantity) {
            return known.clone();
        }
        let term = match *quantity {
            Quantity::Printed(ref term) | Quantity::Laplacian(ref term) => term.clone(),
            // On a line, vectors and matrices are written as numbers.
            Quantity::Object(ref object) if self.shape.ambient == 1 && quantity.probes() > 0 => {
                self.support.object(object).entry(0)
            }
            Quantity::Object(ref object) => self.support.object(object),
            Quantity::Inner(ref pair) => self.inner(pair),
            Quantity::Invariant(ref pattern) => self.invariant(pattern),
            Quantity::NormalOffset | Quantity::Probe => self.normal_offset(),
            Quantity::Offset(face) => self.face_offset(face),
            Quantity::AlongOffset(i) => self.along_offset(i),
            Quantity::Mills(face, order) => self.mills(face, order),
            Quantity::Moment(ref q) => self.moment(q),
        };
        self.terms.insert(quantity.clone(), term.clone());
        term
    }

    fn normal_offset(&mut self) -> Term {
        let alone = self.shape.faces == 0;
        if !self.shape.normal_vectors {
            let (name, normal) = (if alone { "a" } else { "a_{N}" }, self.support.object(&Object::Normal));
            let words = format!("${name}$ is the offset from the support.");
            return self.offset_along(name.into(), &words, &normal);
        }
        if alone {
            return self.offset();
        }
        let value = self.support.object(&Object::NormalProjector).act(&self.offset());
        let words = "$w_{N}$ is the part of the offset that is normal to the support.";
        self.define(Entry::new("w_{N}", Topic::Offset, words).with(value))
    }

    /// The squared length of the part of the offset that is normal to the support.
    pub fn squared_normal_offset(&mut self) -> Term {
        match self.shape.codimension() {
            0 => Term::number(0),
            _ if self.shape.normal_vectors => {
                self.term(&Quantity::inner(Quantity::NormalOffset, Quantity::NormalOffset))
            }
            _ => self.term(&Quantity::NormalOffset).powi(2),
        }
    }

    fn face_offset(&mut self, face: usize) -> Term {
        let (letter, normal) =
            (if self.shape.oblique { "b" } else { "a" }, self.support.object(&Object::Inward(face)));
        let words = match self.shape.faces {
            1 => "$a$ is the offset from the face, positive inside.".into(),
            _ => format!("${letter}_{{j}}$ is the offset from face $j$, positive inside."),
        };
        self.offset_along(format!("{letter}{}", self.shape.face_suffix(face)), &words, &normal)
    }

    fn mills(&mut self, face: usize, order: usize) -> Term {
        let value = if order == 0 {
            let a = self.term(&Quantity::Offset(face));
            Term::from(Syntax::Gaussian(Gaussian::Density, a.clone()))
                / Syntax::Gaussian(Gaussian::Distribution, a).into()
        } else {
            // Leibniz's rule, applied to λ' = −λ(a + λ).
            let [a, lower] =
                [Quantity::Offset(face), Quantity::Mills(face, order - 1)].map(|x| self.term(&x));
            let mut mills = |order: usize| self.term(&Quantity::Mills(face, order));
            let mut terms = vec![lower * (a + Term::number(order.min(2)) * mills(0))];
            let mut binomial = order - 1;
            terms.push(Term::number(binomial) * mills(order.saturating_sub(2)));
            for i in 1..order - 1 {
                terms
                    .push(Term::number(binomial) * mills(i.min(order - 1 - i)) * mills(i.max(order - 1 - i)));
                binomial = binomial * (order - 1 - i) / (i + 1);
            }
            Term::sum(terms.into_iter().map(|term| -term))
        };
        let words = match order {
            0 => {
                "$λ$ is the inverse Mills ratio, where $φ$ and $Φ$ are the standard normal density \
                    and distribution function."
            }
            _ => "Primes on $λ$ are derivatives.",
        };
        let name = derivative_name(&format!("λ{}", self.shape.face_suffix(face)), order);
        self.define(Entry::new(name, Topic::Layer, words).with(value))
    }

    fn inner(&mut self, pair: &[Quantity; 2]) -> Term {
        let name = |x: &Quantity| match x {
            Quantity::Object(Object::Component(tensor, indices)) => {
                self.shape.component_name(*tensor, indices)
            }
            _ if self.shape.faces > 0 && pair[0] == pair[1] => "w_{N}".into(),
            _ => "w".into(),
        };
        let name = if pair[0] == pair[1] {
            Spelling::SquaredNorm(name(&pair[0]))
        } else {
            format!("⟨{},{}⟩", name(&pair[0]), name(&pair[1])).into()
        };
        match pair {
            [Quantity::Probe, Quantity::Probe] => self.support.object(&Object::NormalProjector),
            [Quantity::Probe, vector] | [vector, Quantity::Probe] => self.term(vector),
            [Quantity::NormalOffset, vector @ Quantity::Object(_)] => {
                let value = self.offset().dot(&self.term(vector));
                self.define(Entry::new(name, Topic::Offset, "").with(value).role(Role::Variable).evident())
            }
            [x, y] => {
                let value = self.term(x).dot(&self.term(y));
                self.define(Entry::new(name, Topic::Invariant, "").with(value).evident())
            }
        }
    }

    /// P_S as the identity less the other directions, where those are fewer.
    fn projector_by_complement(&mut self) -> Option<Term> {
        let Shape { along, faces, ambient, .. } = self.shape;
        if self.support.is_general() || self.shape.normal_vectors || ambient >= 2 * along {
            return None;
        }
        let others =
            (0..faces).map(Object::Inward).chain((ambient > along + faces).then_some(Object::Normal));
        let squares = Term::sum(others.map(|object| self.support.object(&object)).map(|v| -v.outer(&v)));
        let value = self.shape.identity(self.support.glossary()) + squares;
        let words = "$P_{S}$ projects on the tangent space of the stratum.";
        Some(self.define(Entry::new("P_{S}", Topic::Frame, words).with(value)))
    }

    /// An invariant of a stratum that has no frame.
    fn ambient_invariant(&mut self, pattern: &Pattern) -> Option<Term> {
        let tensors = self.support.ambient_tensors()?;
        if *pattern == Pattern::projector() {
            return Some(tensors.stratum_projector());
        }
        let (usual, in_indices) = (pattern.usual_name(self.shape), pattern.in_indices(self.shape));
        if let Some(gradient) = self.gradient_of_trace(pattern) {
            return Some(self.define(Entry::new(usual?, Topic::Invariant, "").with(gradient)));
        }
        let mut words =
            "Repeated indices run over any orthonormal frame $e_{i}$ along the stratum.".to_string();
        let mut meanings = String::new();
        for (tensor, indices) in pattern.tensors() {
            if indices.iter().any(|&index| index >= ACROSS) {
                words += &format!("\n{}", self.shape.index_words());
            }
            meanings += &format!("\n{}", self.shape.ambient_tensor_words(tensor, indices.len()));
        }
        words += &meanings;
        match &usual {
            Some(name) => words += &format!("\n${name} = {in_indices}$."),
            None if pattern.is_asymmetric() => words += SYMMETRIC_PART,
            None => {}
        }
        // A tensor that has this name already is this invariant.
        let entry = Entry::new(usual.unwrap_or(in_indices.into()), Topic::Invariant, words);
        let value = self.contraction(pattern)?;
        Some(self.define(entry.with(value).evident()))
    }

    fn invariant(&mut self, pattern: &Pattern) -> Term {
        if let Some(invariant) = self.ambient_invariant(pattern) {
            return invariant;
        }
        if *pattern == Pattern::projector()
            && let Some(projector) = self.projector_by_complement()
        {
            return projector;
        }
        let sum = self.written_out(pattern);
        let has_probe = sum.variables().iter().any(|&v| self.ring[v].probes() > 0);
        let value = if has_probe { self.arrange(&sum) } else { self.plain(&sum) };
        let (usual, in_indices) = (pattern.usual_name(self.shape), pattern.in_indices(self.shape));
        let general = self.support.is_general();
        let mut words =
            format!("Repeated indices run over the {} directions along the stratum.", self.shape.along);
        match &usual {
            Some(name) if general => words += &format!("\n${name} = {in_indices}$."),
            Some(_) => words = "Traces, norms and gradients are written out in the frame.".into(),
            None if pattern.is_asymmetric() => words += SYMMETRIC_PART,
            None => {}
        }
        let name = usual.unwrap_or(in_indices.into());
        self.define(Entry { evident: general, ..Entry::new(name, Topic::Invariant, words).with(value) })
    }

    fn along_offset(&mut self, index: usize) -> Term {
        let words = "The offset along the stratum is kept to second order, and set to zero once the \
            derivatives are taken.";
        let name = format!("a{}", self.shape.subscript(&[index]));
        self.define(Entry::new(name, Topic::Offset, words).with(Term::number(0)).role(Role::Variable))
    }

    fn moment(&mut self, q: &[i32]) -> Term {
        let rows = correlation(&mut self.ring, self.shape, &mut |ring, object| {
            object_value(self.support, ring, object)
        });
        let means = (0..rows.len()).map(|face| self.term(&Quantity::Offset(face)));
        let mut table = vec![Term::vector(means.collect())];
        for row in &rows {
            table.push(Term::vector(row.iter().map(|entry| self.plain(entry)).collect()));
        }
        let entry =
            Entry::new("I", Topic::Layer, MOMENTS).with(Term::vector(table)).role(Role::Cone).evident();
        Syntax::Moment(self.support.glossary().add(entry), q.to_vec()).into()
    }
}

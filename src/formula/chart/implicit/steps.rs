//! The first steps of a derivation by hand, with the tangent space as the chart.

use itertools::Itertools;

use crate::algebra::term::Term;
use crate::formula::chart::Chart;
use crate::formula::chart::steps::AMPLITUDE;
use crate::formula::document::{Entry, Topic};
use crate::formula::objects::{AmbientTensors, NamedGeometry, Object, Tensor};
use crate::formula::writing::Vocabulary;

const COORDINATES: &str = "Near $x$, let $X(σζ)$ be the point of the support for which $X − x$ has the \
    projection $σζ$ on the tangent space at $x$.";
const PHASE: &str = "The phase is $‖y − X(σζ)‖²/2σ² = Ψ + σΛ/2 + O(σ²)$, with $Ψ = ‖ζ − w‖²/2$ and";

impl Chart<'_> {
    pub fn implicit_steps(&mut self) -> Vec<Term> {
        let zeta = self.define(Entry { rank: 1, ..Entry::new("ζ", Topic::Step, COORDINATES) });
        let offset = Vocabulary::new(self, 0).offset();
        let bend = match self.shape.codimension() {
            0 => Term::number(0),
            _ if self.shape.normal_vectors => self.quadratic_form(Tensor::Support, &zeta, Some(&offset)),
            _ => {
                offset.dot(&self.object(&Object::Normal)) * self.quadratic_form(Tensor::Support, &zeta, None)
            }
        };
        let gap = zeta.clone() - offset;
        let density = self.object(&Object::Density);
        let slope = self.gradient(&density).dot(&zeta);
        let step = |name: &str, words: &str, value| Entry::new(name, Topic::Step, words).with(value);
        let mut steps = vec![
            step("Ψ", PHASE, gap.dot(&gap) / Term::number(2)).evident(),
            step("Λ", PHASE, -bend),
            step("A_{0}", AMPLITUDE, density),
            step("A_{1}", AMPLITUDE, slope),
        ];
        let (j, which) = if self.shape.faces == 1 { ("", "The face") } else { ("_{j}", "Face $j$") };
        let words = format!("{which} is $⟨n{j}, ζ⟩ = σΘ{j} + O(σ²)$, with");
        let mut shown = vec![zeta.clone()];
        for face in 0..self.shape.faces {
            let height = self.quadratic_form(Tensor::Face(face), &zeta, None) / Term::number(2);
            steps.push(step(&format!("Θ{}", self.shape.face_suffix(face)), &words, height));
            shown.push(self.object(&Object::Inward(face)));
        }
        shown.extend(steps.into_iter().map(|entry| self.define(entry)));
        shown
    }

    /// A curvature at (ζ, ζ). One whose values are vectors is taken along `normal`.
    fn quadratic_form(&mut self, tensor: Tensor, zeta: &Term, normal: Option<&Term>) -> Term {
        if !self.has_moving_frame() {
            let whole = self.tensor(tensor, 2);
            let matrix = self.chain(&[&whole].into_iter().chain(normal).collect_vec());
            return zeta.dot(&self.chain(&[&matrix, zeta]));
        }
        let directions = self.directions_of(tensor);
        let shares = self.frame(&directions).iter().map(|axis| axis.vector.dot(zeta)).collect_vec();
        let mut terms = Vec::new();
        for (i, j) in itertools::iproduct!(0..shares.len(), 0..shares.len()) {
            let component = self.in_frame(tensor, &[directions[i.min(j)], directions[i.max(j)]]);
            let component = normal.map_or(component.clone(), |normal| normal.dot(&component));
            terms.push(component * shares[i.min(j)].clone() * shares[i.max(j)].clone());
        }
        Term::sum(terms)
    }
}

//! What invariants are called: by a usual name such as tr K, or else in index notation.

use itertools::Itertools;

use crate::formula::Spelling;
use crate::formula::derivation::invariants::ACROSS;
use crate::formula::derivation::{Pattern, Quantity};
use crate::formula::objects::{Object, Shape, Tensor, subscript};

/// The factors of each invariant that has a usual name on such a stratum, with that name.
fn usual_names(shape: Shape) -> Vec<(Vec<Quantity>, Spelling)> {
    let [i, j, k] = [0, 1, 2];
    let e = |index| Quantity::Object(Object::Tangent(index));
    let [ell, face, ii] = [Tensor::LogDensity, Tensor::Face(0), Tensor::Support]
        .map(|tensor| move |indices: &[usize]| Quantity::component(tensor, indices));
    let on_offset = |vector| Quantity::inner(Quantity::NormalOffset, vector);
    let square = |inside: &str| Spelling::SquaredNorm(inside.into());

    let gradient = if shape.faces == 0 { "∇ℓ" } else { "∇_{S}ℓ" };
    let mut names = vec![
        (vec![e(i), e(i)], "P_{S}".into()),
        (vec![ell(&[i]), e(i)], gradient.into()),
        (vec![ell(&[i]); 2], square(gradient)),
    ];
    match shape.faces {
        0 => names.extend([
            (vec![ell(&[i, i])], "Δℓ".into()),
            (vec![ell(&[i, j]), e(i), e(j)], "∇²ℓ".into()),
            (vec![ii(&[i, i])], "h".into()),
            (vec![ii(&[i, j]); 2], square("II")),
            (vec![ii(&[i, j]), e(i), e(j)], "II".into()),
            (vec![ii(&[i, k]), ii(&[j, k]), e(i), e(j)], "II²".into()),
            (vec![ii(&[i, j]), ell(&[j]), e(i)], "II ∇ℓ".into()),
            (vec![ii(&[i, j, j]), e(i)], "∇h".into()),
            // Where II is a vector.
            (vec![Quantity::inner(Quantity::Probe, ii(&[i, i]))], "h".into()),
            (vec![Quantity::inner(ii(&[i, j]), ii(&[i, j]))], square("II")),
            (vec![Quantity::inner(ii(&[i, i]), ii(&[j, j]))], square("h")),
            (vec![on_offset(ii(&[i, i]))], "⟨w,h⟩".into()),
            (vec![on_offset(ii(&[i, j])), e(i), e(j)], "⟨w,II⟩".into()),
            (vec![on_offset(ii(&[i, j])); 2], square("⟨w,II⟩")),
        ]),
        1 => names.extend([
            (vec![face(&[i, i])], "tr K".into()),
            (vec![face(&[i, j]); 2], square("K")),
            (vec![face(&[i, j]), e(i), e(j)], "K".into()),
            (vec![face(&[i, k]), face(&[j, k]), e(i), e(j)], "K²".into()),
            (vec![face(&[i, j]), ell(&[j]), e(i)], "K ∇_{S}ℓ".into()),
        ]),
        _ => {}
    }
    // Codazzi's equation makes ∇K symmetric in a flat space.
    if shape.faces == 1 && shape.codimension() == 0 {
        names.push((vec![face(&[i, j, j]), e(i)], "∇_{S} tr K".into()));
    }
    names
}

impl Pattern {
    pub fn usual_name(&self, shape: Shape) -> Option<Spelling> {
        let is_this =
            |factors: &[Quantity]| factors.len() == self.0.len() && Self::canonical(factors) == *self;
        usual_names(shape).into_iter().find_map(|(factors, name)| is_this(&factors).then_some(name))
    }

    /// The sum in index notation.
    pub fn in_indices(&self, shape: Shape) -> String {
        let label = |index: usize| match index.checked_sub(ACROSS) {
            Some(face) => shape.label(shape.along + face),
            None => ["i", "j", "k", "l"][index].into(),
        };
        let write = |factor: &Quantity| match factor {
            Quantity::Object(Object::Component(tensor, indices)) => {
                shape.letter(*tensor) + &subscript(indices.iter().map(|&i| label(i)))
            }
            Quantity::Object(Object::Tangent(index)) => format!("e_{{{}}}", label(*index)),
            _ => "w".into(),
        };
        let (mut scalars, mut vectors) = (Vec::new(), Vec::new());
        for factor in &self.0 {
            match factor {
                Quantity::Inner(pair) if pair[0] == Quantity::Probe => vectors.push(write(&pair[1])),
                Quantity::Inner(pair) => scalars.push(format!("⟨{},{}⟩", write(&pair[0]), write(&pair[1]))),
                _ if factor.probes() > 0 => vectors.push(write(factor)),
                _ => scalars.push(write(factor)),
            }
        }
        let transpose = if vectors.len() == 2 { "ᵀ" } else { "" };
        let product = [scalars, vectors].concat().join(" ") + transpose;
        if self.is_asymmetric() { format!("sym({product})") } else { product }
    }

    /// Whether this is a matrix that changes when its two vectors are exchanged.
    pub fn is_asymmetric(&self) -> bool {
        let marked = |place: usize| {
            let mut factors = self.0.clone();
            factors[place] = Quantity::inner(self.0[place].clone(), Quantity::Offset(0));
            Self::canonical(&factors)
        };
        !self.0.iter().positions(|factor| factor.probes() > 0).map(marked).all_equal()
    }
}
